//! Rules that a campaign can switch off. A table, a row or part of a text may belong to one.

use crate::base::choice::choice;

choice! {
    #[serde(rename = "Rule")]
    pub enum OptionalRule {
        Sanity = "sanity",
        Encumbrance = "encumbrance",
        Income = "income",
        HouseMagic = "house-magic" | "magic" | "magic-house-rules",
    }
}
