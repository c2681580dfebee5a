//! Rules that a campaign can switch off. A table, a row or part of a text may belong to one.

use std::borrow::Cow;

use super::{Row, Subject, Table, Text, Tone};
use crate::base::choice::{Choice, choice};

choice! {
    #[serde(rename = "Rule")]
    pub enum OptionalRule {
        Sanity = "sanity",
        Encumbrance = "encumbrance",
        Income = "income",
        HouseMagic = "house-magic" | "magic" | "magic-house-rules",
    }
}

impl OptionalRule {
    /// Takes the start of a marker such as `{if sanity: `, after its brace.
    pub fn opening(rest: &mut &str) -> Option<Self> {
        let after = rest.strip_prefix("if ")?;
        let (name, after) = after.split_at(after.find(|c: char| !(c.is_ascii_alphabetic() || c == '-'))?);
        let (rule, after) = Self::named(name).zip(after.strip_prefix(':'))?;
        *rest = after.strip_prefix(' ').unwrap_or(after);
        Some(rule)
    }

    /// The keys of the columns that belong to it, in any table.
    pub fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Sanity => &["sanity", "sanity_loss", "beast_sanity_loss"],
            Self::Encumbrance => &["enc"],
            Self::Income => &["income", "noble_income"],
            Self::HouseMagic => &[],
        }
    }
}

impl Row {
    pub fn is_played(&self, rules_off: &[OptionalRule]) -> bool {
        self.rule.is_none_or(|rule| !rules_off.contains(&rule))
    }

    pub fn suits(&self, subject: &Subject) -> bool {
        self.tone <= subject.tone
            && self.when.holds(subject)
            && self.is_played(&subject.rules_off)
            && (subject.anyone || !self.about.iter().any(|topic| subject.settled.contains(topic)))
    }
}

impl Table {
    pub fn is_played(&self, rules_off: &[OptionalRule]) -> bool {
        self.rule.is_none_or(|rule| !rules_off.contains(&rule))
    }

    /// With no row of another tone, and nothing of the rules that are off. A row with a roll of its own keeps its place.
    pub fn as_played(&self, rules_off: &[OptionalRule], tone: Tone) -> Cow<'_, Self> {
        let stays = |row: &Row| row.is_played(rules_off) && row.tone <= tone;
        if rules_off.is_empty() && self.rows.iter().all(stays) {
            return Cow::Borrowed(self);
        }
        let is_kept = |key: &String| rules_off.iter().all(|rule| !rule.columns().contains(&key.as_str()));
        let row = |row: &Row| {
            let cells =
                self.columns.keys().zip(&row.cells).filter(|(key, _)| is_kept(key)).map(|(_, cell)| cell.clone());
            let text = if stays(row) { row.text.without(rules_off) } else { Text::plain("Roll again.") };
            let again = if stays(row) { row.again } else { 1 };
            Row { text, again, cells: cells.collect(), ..row.clone() }
        };
        let rows = self.rows.iter().filter(|row| stays(row) || row.roll.is_some()).map(row).collect();
        let mut table = Self { rows, lookup: Default::default(), decks: Default::default(), ..self.clone() };
        table.columns.retain(|key, _| is_kept(key));
        Cow::Owned(table)
    }
}
