//! Writes changes back into a saved file, and leaves the rest of it as it was typed.

use std::collections::BTreeMap;

use jsonc_parser::common::Ranged;
use serde_json::Value;
use toml_edit::{DocumentMut, Item, TableLike};

use super::read::{LISTS, is_json};
use super::write::{item_of, json_of, value_of};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::thing::Thing;
use crate::words;

/// The file's new text. `changes` gives a thing as it was read and as it should be, by its position in the file.
pub fn with_changes(source: &Source, changes: &BTreeMap<usize, (&Thing, Thing)>) -> Result<String> {
    let edited = if is_json(source) { edit_json(source, changes) } else { edit_toml(source, changes) };
    let edited = edited.map_err(|cause| Diagnostic::new(format!("cannot edit {}: {cause}", source.name)))?;
    Ok(if source.text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}

type Edited = std::result::Result<String, Box<dyn std::error::Error>>;

/// A changed thing is written anew, since its figures change with it.
fn edit_json(source: &Source, changes: &BTreeMap<usize, (&Thing, Thing)>) -> Edited {
    let root = jsonc_parser::parse_to_ast(&source.text, &Default::default(), &Default::default())?
        .value
        .ok_or("it is empty")?;
    let things = root.as_array().map_or(std::slice::from_ref(&root), |list| &list.elements);
    let (mut text, mut copied) = (String::new(), 0);
    for (&position, (_, changed)) in changes {
        let place = things
            .get(position)
            .filter(|thing| thing.as_object().is_some_and(|thing| thing.get("thing").is_none()))
            .ok_or("it is not a list of things")?;
        text.push_str(&source.text[copied..place.start()]);
        text.push_str(&String::from_utf8(json_of(changed.clone()))?);
        copied = place.end();
    }
    Ok(text + &source.text[copied..])
}

fn edit_toml(source: &Source, changes: &BTreeMap<usize, (&Thing, Thing)>) -> Edited {
    let mut document: DocumentMut = source.text.parse()?;
    let is_list = |key: &str| LISTS.iter().any(|list| words::same(list, key));
    let mut things: Vec<&mut dyn TableLike> = Vec::new();
    if document.iter().any(|(key, _)| is_list(key)) {
        for (_, list) in document.iter_mut().filter(|(key, _)| is_list(key)) {
            match list {
                Item::ArrayOfTables(tables) => {
                    things.extend(tables.iter_mut().map(|table| table as &mut dyn TableLike))
                }
                Item::Value(toml_edit::Value::Array(items)) => things.extend(
                    items.iter_mut().filter_map(|item| Some(item.as_inline_table_mut()? as &mut dyn TableLike)),
                ),
                one => things.extend(one.as_table_like_mut()),
            }
        }
    } else {
        things.push(document.as_table_mut());
    }
    things.retain(|thing| !thing.is_empty());
    for (&position, (before, after)) in changes {
        let thing = things.get_mut(position).ok_or("a thing has moved")?;
        let [before, after] = [before, &after].map(|version| as_typed(value_of(version), *thing));
        apply(*thing, &before, &after);
    }
    Ok(document.to_string())
}

/// Moves overrides to where a person states them: under the name, and in each weapon. Those that the file keeps under
/// `overrides` stay there.
fn as_typed(mut thing: Value, file: &dyn TableLike) -> Value {
    let kept = file.get("overrides").and_then(Item::as_table_like);
    let is_stated = |key: &str| {
        file.iter().any(|(typed, _)| words::same_key(key, typed)) || !kept.is_some_and(|kept| kept.contains_key(key))
    };
    let Some(Value::Object(overrides)) = thing.get_mut("overrides").map(Value::take) else { return thing };
    let (stated, others): (serde_json::Map<_, _>, _) =
        overrides.into_iter().partition(|(key, _)| is_stated(key) && key != "damage");
    thing["overrides"] = others.into();
    for (key, figure) in stated {
        if matches!(key.as_str(), "attack" | "parry") {
            for weapon in thing["weapons"].as_array_mut().into_iter().flatten() {
                weapon[&key] = figure[weapon["name"].as_str().unwrap_or_default()].clone();
            }
        } else {
            thing[key] = figure;
        }
    }
    thing
}

/// Changes only the keys whose values differ, and keeps the comments around them.
fn apply(table: &mut dyn TableLike, before: &Value, after: &Value) {
    let keys = [after, before].into_iter().filter_map(Value::as_object).flat_map(|entries| entries.keys());
    let keys: indexmap::IndexSet<&String> = keys.filter(|&key| before[key] != after[key]).collect();
    for key in keys {
        let typed = table.iter().map(|(typed, _)| typed).find(|typed| words::same_key(key, typed));
        let typed = typed.unwrap_or(key).to_owned();
        match (table.get_mut(&typed), item_of(key, &after[key])) {
            (Some(Item::Table(section)), _) if after[key].is_object() => apply(section, &before[key], &after[key]),
            (Some(Item::Value(old)), Some(Item::Value(mut new))) => {
                keep_inner_comments(old, &mut new);
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            // An empty value keeps the line, and so the comments on it.
            (Some(Item::Value(old)), None) => {
                let decor = old.decor().clone();
                *old = if after[key].is_array() { toml_edit::Array::new().into() } else { "".into() };
                *old.decor_mut() = decor;
            }
            (_, Some(new)) => _ = table.insert(&typed, new),
            (_, None) => _ = table.remove(&typed),
        }
    }
}

/// Comments among a list's items move to the end of the new list.
fn keep_inner_comments(old: &toml_edit::Value, new: &mut toml_edit::Value) {
    let (Some(old), Some(new)) = (old.as_array(), new.as_array_mut()) else { return };
    let around =
        old.iter().flat_map(|item| [item.decor().prefix(), item.decor().suffix()]).flatten().chain([old.trailing()]);
    let comments =
        around.filter_map(|raw| raw.as_str()).flat_map(str::lines).map(str::trim).filter(|line| line.starts_with('#'));
    let comments: String = comments.map(|comment| format!("\n  {comment}")).collect();
    if !comments.is_empty() {
        new.set_trailing(comments + "\n");
    }
}
