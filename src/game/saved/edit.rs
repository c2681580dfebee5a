//! Writes changes back into a saved file, and leaves every other byte of it as it was typed.

use std::collections::BTreeMap;

use serde_json::Value;

use super::layout::Spot;
use super::overrides::names_weapon;
use super::read::{LISTS, is_json};
use super::splice::Splicer;
use super::stated::OF_EACH_STRIKE;
use super::write::value_of;
use super::{Record, parse};
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::words;
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::rules::{self, Figures, labels};
use crate::game::terms::Edition;

/// The file's new text. `changes` gives each new thing by its position among `things`, which were read from the file.
pub fn with_changes(
    source: &Source,
    is_unicode: bool,
    things: &[Thing],
    changes: &BTreeMap<usize, Thing>,
    content: &Content,
) -> Result<String> {
    let root = if is_json(source) { Spot::of_json(&source.text) } else { Spot::of_toml(&source.text) };
    let root = root.map_err(|cause| Diagnostic::new(format!("cannot edit {}: {cause}", source.name)))?;
    let spots = things_in(&root);
    let means = |typed: &str, key: &str| {
        let is_skill = |edition| content.of(edition).skill_called(typed).is_some_and(|skill| skill.name() == key);
        let is_looks = |name: &str| ["CHA", "APP"].iter().any(|looks| words::same(looks, name));
        words::same_key(key, typed) || (is_looks(typed) && is_looks(key)) || Edition::ALL.into_iter().any(is_skill)
    };
    let mut splicer = Splicer {
        text: &source.text,
        is_json: is_json(source),
        is_full: false,
        is_ascii: !is_unicode,
        means: &means,
        changes: Vec::new(),
    };
    for (spot, before, after) in changes.iter().filter_map(|(&at, after)| Some((*spots.get(at)?, &things[at], after))) {
        splicer.is_full = splicer.is_json && spot.parts.iter().any(|part| words::same(&part.key, "check"));
        let [before, after] = if splicer.is_full {
            with_figures(before, after, &source.text[spot.value.clone()])?
        } else {
            [before, after].map(|version| as_typed(value_of(version), spot))
        };
        splicer.map(spot, &before, &after, false);
    }
    let edited = Source::new(source.name.clone(), splicer.finish());
    let is_as_meant = |(at, reread): (usize, &Thing)| match changes.get(&at) {
        Some(after) => reread.name() == after.name() && rules::figures(reread) == rules::figures(after),
        None => things.get(at) == Some(reread),
    };
    match parse(&edited, content, &mut Vec::new()) {
        Ok(reread) if reread.len() == things.len() && reread.iter().enumerate().all(is_as_meant) => {
            Ok(edited.text.into_owned())
        }
        _ => Err(Diagnostic::new(format!("{} would not read back as it should, so nothing was written", source.name))
            .hint("make the change by hand")
            .into()),
    }
}

/// In the order in which they are read.
fn things_in(root: &Spot) -> Vec<&Spot> {
    let is_list = |part: &&Spot| LISTS.iter().any(|list| words::same(list, &part.key));
    let mut lists: Vec<&Spot> = root.parts.iter().filter(is_list).collect();
    lists.sort_by_key(|list| list.start);
    let lists = if lists.is_empty() { vec![root] } else { lists };
    lists.into_iter().flat_map(Spot::items).filter(|thing| !thing.parts.is_empty()).collect()
}

/// JSON that runescribe wrote states every figure, under one checksum. If any changes, all are brought up to date, and
/// those that the GM had edited are kept as overrides.
fn with_figures(before: &Thing, after: &Thing, written: &str) -> Result<[Value; 2]> {
    let [mut old, new] = [before, after].map(|version| value_of(&Record::for_saving(version.clone())));
    if old["check"] != new["check"] {
        let source = Source::new("", written.to_owned());
        let typed: Value = Node::from_json(&source)?.read()?;
        for key in Figures::KEYS.into_iter().chain(["overrides", "check"]).filter(|key| new.get(key).is_some()) {
            old[key] = typed[key].clone();
        }
        for (list, key) in OF_EACH_STRIKE {
            for (at, strike) in old.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().enumerate() {
                strike[key] = typed[list][at][key].clone();
            }
        }
    }
    Ok([old, new])
}

/// Moves overrides to where a person states them: under the name, and in each weapon. Those that the file keeps under
/// `overrides` stay there.
fn as_typed(mut thing: Value, file: &Spot) -> Value {
    let has = |spot: &Spot, key: &str| spot.parts.iter().any(|part| words::same_key(key, &part.key));
    let kept = file.parts.iter().find(|part| words::same(&part.key, "overrides"));
    let is_stated = |key: &str| has(file, key) || !kept.is_some_and(|kept| has(kept, key));
    let Some(Value::Object(overrides)) = thing.get_mut("overrides").map(Value::take) else { return thing };
    let (stated, others): (serde_json::Map<_, _>, _) =
        overrides.into_iter().partition(|(key, _)| is_stated(key) && key != "damage");
    thing["overrides"] = others.into();
    // A weapon's chance among the skills goes when the weapon does.
    let skills = file.parts.iter().filter(|part| words::same(&part.key, "skills")).flat_map(|skills| &skills.parts);
    let weapons = || thing["weapons"].as_array().into_iter().flatten().filter_map(|weapon| weapon["name"].as_str());
    let of_weapons: Vec<&Spot> =
        skills.filter(|skill| weapons().any(|weapon| names_weapon(&skill.key, weapon).is_some())).collect();
    for (key, figure) in stated {
        match thing.get_mut("weapons").and_then(Value::as_array_mut) {
            Some(weapons) if matches!(key.as_str(), "attack" | "parry" | "total_damage") => {
                let labels = labels(weapons.iter().map(|weapon| weapon["name"].as_str().unwrap_or_default()));
                weapons.iter_mut().zip(labels).for_each(|(weapon, label)| weapon[&key] = figure[&label].clone());
            }
            _ => thing[key] = figure,
        }
    }
    for skill in of_weapons {
        if thing["skills"].get(&skill.key).is_none() {
            thing["skills"][&skill.key] = true.into();
        }
    }
    thing
}
