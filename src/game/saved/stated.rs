//! Figures that a file states, such as `hit_points = 15`.
//!
//! A figure that someone typed is an override. JSON, though, is written with all its figures, and those must go on
//! following the inputs. So JSON carries a checksum of them, which tells whether any was touched.

use serde_json::{Map, Value};

use super::record::DERIVED;
use super::write::value_of;
use crate::base::data::{self, Entry, Node};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::WeaponKind;
use crate::game::rules::{self, Figures, first_of, labels};

/// The figures that are stated on each weapon or attack.
pub const OF_EACH_STRIKE: [(&str, &str); 5] = [
    ("weapons", "attack"),
    ("weapons", "parry"),
    ("weapons", "total_damage"),
    ("attacks", "damage"),
    ("attacks", "total_damage"),
];

/// The same whatever the order of the keys.
pub fn check(figures: &Figures) -> String {
    fn sum(path: u32, value: &Value) -> u32 {
        let extend = |bytes: &[u8]| {
            let mut checksum = crc32fast::Hasher::new_with_initial(path);
            checksum.update(bytes);
            checksum.finalize()
        };
        match value {
            Value::Object(entries) => {
                // In format 1, a second weapon of a name counts only where it differs from the first.
                let counts = |&(key, value): &(&String, &Value)| {
                    first_of(key).is_none_or(|first| entries.get(first) != Some(value))
                };
                entries
                    .iter()
                    .filter(counts)
                    .map(|(key, value)| sum(extend(key.as_bytes()), value))
                    .fold(0, u32::wrapping_add)
            }
            Value::String(text) => extend(text.as_bytes()),
            number => extend(&number.as_f64().unwrap_or(0.0).to_le_bytes()),
        }
    }
    format!("{:08x}", sum(0, &value_of(figures)))
}

/// Takes the figures out of a thing's node, leaving its inputs.
pub fn take<'a>(thing: &mut Node<'a>) -> Node<'a> {
    let mut stated: Vec<Entry> =
        Figures::KEYS.iter().filter_map(|&key| Some(Entry { key: key.into(), node: thing.take(key)? })).collect();
    DERIVED.into_iter().for_each(|key| _ = thing.take(key));
    for (list, key) in OF_EACH_STRIKE {
        let items = thing.get_mut(list).map_or(&mut [][..], Node::items_mut);
        let labels = labels(items.iter().map(|item| item.get("name").unwrap_or(item).text().unwrap_or_default()));
        let of_one = |(item, label): (&mut Node<'a>, String)| {
            let node = item.take(key).filter(|figure| !matches!(figure.value, data::Value::Nothing))?;
            Some(Entry { key: label.into(), node })
        };
        let figures: Vec<Entry> = items.iter_mut().zip(labels).filter_map(of_one).collect();
        if !figures.is_empty() {
            stated.push(Entry { key: key.into(), node: thing.with(data::Value::Map(figures)) });
        }
    }
    thing.with(data::Value::Map(stated))
}

/// Makes overrides of the `stated` figures that someone typed.
pub fn adopt(thing: &mut Thing, stated: &Figures, written_check: Option<&str>) -> Result<()> {
    if *stated == Figures::default() || written_check.is_some_and(|written| written == check(stated)) {
        return Ok(());
    }
    let mut typed = value_of(stated);
    if let Some(written) = written_check {
        let as_in_format_1 = Some(figures_of_format_1(thing))
            .filter(|figures| check(figures) == written || stated.total_armor.is_none());
        let worked_out = as_in_format_1.unwrap_or_else(|| rules::figures(thing));
        typed = differences(&typed, &value_of(&worked_out));
        if written != check(&worked_out) {
            let names: Vec<&String> = typed.as_object().into_iter().flat_map(Map::keys).collect();
            let unclear = Diagnostic::new(format!(
                "both the scores and the figures of {} were edited, so it is unclear which to keep of {}",
                thing.name(),
                words::list(&names, "and")
            ));
            return if names.is_empty() {
                Ok(())
            } else {
                Err(unclear
                    .hint("put the figures that you mean to fix under \"overrides\", and delete the others")
                    .into())
            };
        }
    }
    let mut overrides = value_of(thing.overrides_mut());
    merge(&mut overrides, typed);
    *thing.overrides_mut() = serde_json::from_value(overrides).map_err(|cause| Diagnostic::new(cause.to_string()))?;
    Ok(())
}

/// It had no totals, and gave fists a Parry.
fn figures_of_format_1(thing: &Thing) -> Figures {
    let mut thing = thing.clone();
    if let Thing::Npc(npc) = &mut thing {
        npc.weapons.iter_mut().filter(|weapon| weapon.is(WeaponKind::Natural)).for_each(|weapon| weapon.kind = None);
    }
    Figures { total_damage: Default::default(), total_armor: None, ..rules::figures(&thing) }
}

fn differences(stated: &Value, worked_out: &Value) -> Value {
    let Value::Object(entries) = stated else { return stated.clone() };
    let differing = entries
        .iter()
        .filter(|&(key, value)| *value != worked_out[key])
        .map(|(key, value)| (key.clone(), differences(value, &worked_out[key])));
    Value::Object(differing.filter(|(_, value)| value.as_object().is_none_or(|entries| !entries.is_empty())).collect())
}

fn merge(into: &mut Value, other: Value) {
    match other {
        Value::Object(entries) => entries.into_iter().for_each(|(key, value)| merge(&mut into[key], value)),
        figure => *into = figure,
    }
}
