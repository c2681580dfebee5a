//! The one step between a thing and the players. It lists what they may see, so any other field is the GM's.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Being, Bound, Item, Mishap, Npc, Potion, Thing, Treasure};
use crate::secrecy;

/// A new `$kind` with only these fields of `$it`.
macro_rules! only {
    ($kind:ident from $it:ident: $($field:ident)+) => {
        $kind { $($field: $it.$field,)+ ..Default::default() }
    };
}

impl Thing {
    pub fn for_players(self) -> Self {
        self.with_texts(&|text| secrecy::public_text(text).into_owned(), secrecy::may_hold_marks)
    }

    /// The same, with `public` for what is left of each text. It is asked only if the thing as JSON `may_change`.
    pub fn with_texts(self, public: &dyn Fn(&str) -> String, may_change: fn(&[u8]) -> bool) -> Self {
        let being = |it: Box<Being>| {
            let shown = only!(Being from it:
                name edition tier nature origin plural mark habitats number description characteristics attacks armor
                movement sanity_loss faculties powers tactics demon_type form vessel adds need binder chaos_born sigil
                notes damage_band overrides);
            rewritten(shown, public, may_change)
        };
        match self {
            Self::Npc(it) => {
                let bound = |it: Bound| only!(Bound from it: name nature vessel form adds characteristics powers need);
                let mut shown = only!(Npc from it:
                    name player edition tier sex age nation kindred occupations title archetype characteristics build
                    stature look manner history features afflictions abilities tags house_rules rules_off notes tongue
                    money property weapons armor possessions cult allegiance sorcery spells specialties training
                    from_tables overrides);
                shown.bound = it.bound.into_iter().map(bound).collect();
                Self::Npc(rewritten(shown, public, may_change))
            }
            Self::Creature(it) => Self::Creature(being(it)),
            Self::ChaosBeast(it) => Self::ChaosBeast(being(it)),
            Self::Demon(it) => Self::Demon(being(it)),
            Self::Treasure(it) => {
                let mut shown = only!(Treasure from it: name edition size description rules_off notes overrides);
                shown.items =
                    it.items.into_iter().map(|it| only!(Item from it: name kind value enc coins text)).collect();
                Self::Treasure(rewritten(shown, public, may_change))
            }
            Self::Mishap(it) => {
                let shown = only!(Mishap from it: name edition nature god changes notes overrides);
                let mut shown = rewritten(shown, public, may_change);
                shown.summoned = it.summoned.into_iter().map(|being| being.with_texts(public, may_change)).collect();
                Self::Mishap(shown)
            }
            Self::Potion(it) => {
                let shown =
                    only!(Potion from it: name edition draught skill pot effect look taste price notes overrides);
                Self::Potion(rewritten(shown, public, may_change))
            }
        }
    }
}

/// Any text may hold a comment, even the name of a skill. A thing that cannot be read back is left empty.
fn rewritten<T>(thing: T, public: &dyn Fn(&str) -> String, may_change: fn(&[u8]) -> bool) -> Box<T>
where
    T: Serialize + DeserializeOwned + Default,
{
    if !may_change(&serde_json::to_vec(&thing).expect("things have only text keys")) {
        return Box::new(thing);
    }
    let value = serde_json::to_value(&thing).expect("things have only text keys");
    serde_json::from_value(rewrite(value, public).unwrap_or_default()).unwrap_or_default()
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
