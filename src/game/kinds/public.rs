//! The one step between a thing and the players.

use std::mem::take;

use serde_json::Value;

use super::Thing;
use crate::base::secrecy;

impl Thing {
    pub fn for_players(self) -> Self {
        self.with_texts(&|text| secrecy::public_text(text).into_owned(), secrecy::may_hold_marks)
    }

    /// The same, with `public` for what is left of each text. It is asked only if the thing as JSON `may_change`.
    pub(crate) fn with_texts(mut self, public: &dyn Fn(&str) -> String, may_change: fn(&[u8]) -> bool) -> Self {
        let followers = self.model_mut().followers().map(take).unwrap_or_default();
        self.model_mut().keep_public();
        // Any text may hold a comment, even the name of a skill.
        if may_change(&serde_json::to_vec(&self).expect("things have only text keys")) {
            let fields = serde_json::to_value(&self).expect("things have only text keys");
            self = self.with_fields(rewrite(fields, public).unwrap_or_default());
        }
        if let Some(shown) = self.model_mut().followers() {
            shown.extend(followers.into_iter().map(|follower| follower.with_texts(public, may_change)));
        }
        self
    }
}

/// None for what was secret as a whole.
fn rewrite(value: Value, public: &dyn Fn(&str) -> String) -> Option<Value> {
    let text = |text: &str| Some(public(text)).filter(|public| !public.is_empty() || text.is_empty());
    Some(match value {
        Value::String(typed) => text(&typed)?.into(),
        Value::Array(items) => items.into_iter().filter_map(|item| rewrite(item, public)).collect(),
        Value::Object(fields) => {
            let is_a_part = !fields.contains_key("edition");
            fields.get("name").and_then(Value::as_str).filter(|_| is_a_part).map_or(Some(String::new()), text)?;
            Value::Object(
                fields.into_iter().filter_map(|(key, value)| Some((text(&key)?, rewrite(value, public)?))).collect(),
            )
        }
        other => other,
    })
}
