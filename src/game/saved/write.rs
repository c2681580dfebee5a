//! JSON holds a thing with its figures. TOML holds only its inputs, laid out for a person to edit.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table};

use super::{FORMAT, Record};
use crate::base::diagnostic::Result;
use crate::game::batch::Batch;
use crate::game::kinds::Thing;

const PREAMBLE: &str = "\
# Edit freely, then print with: runescribe sheet FILE
# Hit points, bonuses and final chances are worked out from what is here, so they follow your edits.
# To fix one, state it: hit_points = 15 under a thing's name, or Climb = 80 under [thing.skills].
";
/// These are written under headings of their own, a line for each part.
const SECTIONS: [&str; 5] = ["cult", "sorcery", "training", "from_tables", "overrides"];
const LONGEST_LINE: usize = 100;

#[derive(Serialize)]
struct Saved {
    #[serde(flatten)]
    record: Record,
    format: u32,
}

pub fn json(batch: &Batch) -> Result<Vec<u8>> {
    let mut bytes = b"[".to_vec();
    for chunk in batch.chunks() {
        for thing in chunk?.into_par_iter().map(json_of).collect::<Vec<_>>() {
            bytes.extend(if bytes.len() == 1 { "\n" } else { ",\n" }.bytes());
            bytes.extend_from_slice(&thing);
        }
    }
    bytes.extend(b"\n]\n");
    Ok(bytes)
}

fn json_of(thing: Thing) -> Vec<u8> {
    let saved = Saved { record: Record::for_saving(thing), format: FORMAT };
    serde_json::to_vec_pretty(&saved).expect("things have only text keys")
}

pub fn toml(batch: &Batch) -> Result<Vec<u8>> {
    let mut text = format!("{PREAMBLE}format = {FORMAT}\n");
    for chunk in batch.chunks() {
        text.extend(chunk?.into_par_iter().map(|thing| toml_of(&thing)).collect::<Vec<_>>());
    }
    Ok(text.into_bytes())
}

fn toml_of(thing: &Thing) -> String {
    let mut document = DocumentMut::new();
    document.insert("thing", Item::ArrayOfTables(ArrayOfTables::from_iter([table_of(&value_of(thing))])));
    format!("\n{document}")
}

pub(super) fn value_of(of: &impl Serialize) -> Value {
    serde_json::to_value(of).expect("things have only text keys")
}

fn table_of(value: &Value) -> Table {
    value.as_object().into_iter().flatten().filter_map(|(key, value)| Some((key, item_of(key, value)?))).collect()
}

/// Nothing, for what is empty or false.
fn item_of(key: &str, value: &Value) -> Option<Item> {
    if SECTIONS.contains(&key) && value.is_object() {
        let mut section = table_of(value);
        section.decor_mut().set_prefix(match key {
            "training" => "\n# Base chance plus what was learnt. Bonuses are added to these.\n",
            "from_tables" => "\n# Copied from the tables, so that changing a table does not change this one.\n",
            _ => "\n",
        });
        return (!section.is_empty()).then_some(Item::Table(section));
    }
    if let ("summoned", Some(things)) = (key, value.as_array()) {
        return Some(Item::ArrayOfTables(things.iter().map(table_of).collect()));
    }
    let mut inline = inline_of(value)?;
    if let Some(list) = inline.as_array_mut().filter(|list| list.to_string().len() > LONGEST_LINE) {
        list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    Some(Item::Value(inline))
}

fn inline_of(value: &Value) -> Option<toml_edit::Value> {
    match value {
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => Some(true.into()),
        Value::Number(number) => number.as_i64().map(Into::into).or(number.as_f64().map(Into::into)),
        Value::String(text) => (!text.is_empty()).then(|| text.into()),
        Value::Array(items) => {
            Some(items.iter().filter_map(inline_of).collect::<Array>()).filter(|list| !list.is_empty()).map(Into::into)
        }
        Value::Object(entries) => {
            let table: InlineTable = entries.iter().filter_map(|(key, value)| Some((key, inline_of(value)?))).collect();
            (!table.is_empty()).then(|| table.into())
        }
    }
}
