//! Finds things in a file by what a GM calls them.

use std::path::Path;

use crate::content::Content;
use crate::diagnostic::{Diagnostic, Result};
use crate::generate::Order;
use crate::thing::{Edition, Thing};
use crate::words;

/// The things that `FILE` or `FILE#NAME` means, with the file looked for from `folder`.
pub fn open_some(reference: &str, folder: &Path, content: &Content) -> Result<Vec<Thing>> {
    let Some((file, name)) = reference.split_once('#').filter(|_| !folder.join(reference).exists()) else {
        return super::open(&folder.join(reference), content);
    };
    let things = super::open(&folder.join(file), content)?;
    Ok(find(&things, name)?.into_iter().map(|at| things[at].clone()).collect())
}

/// Reads the summoner that a demon's order names, and returns their edition.
pub fn attach_summoner(order: &mut Order, folder: &Path, content: &Content) -> Result<Option<Edition>> {
    let Order::Demon(options) = order else { return Ok(None) };
    let Some(reference) = &options.summoner else { return Ok(None) };
    let mut things = open_some(reference, folder, content)?;
    let (Some(Thing::Npc(summoner)), true) = (things.pop(), things.is_empty()) else {
        return Err(Diagnostic::new(format!("{reference} is not one person"))
            .hint("name the summoner, as in FILE#NAME or FILE#2")
            .into());
    };
    Ok(Some(options.master.insert(summoner).edition))
}

/// The positions of the things that `names` mean. Each is a whole name, a part of only one name, or a number from 1.
pub fn pick(things: &[Thing], names: &[String]) -> Result<Vec<usize>> {
    let mut picked = indexmap::IndexSet::new();
    for name in names {
        picked.extend(find(things, name)?);
    }
    Ok(picked.into_iter().collect())
}

fn find(things: &[Thing], name: &str) -> Result<Vec<usize>> {
    let key = words::key(name);
    let matching = |is_match: &dyn Fn(&str) -> bool| {
        (0..things.len()).filter(|&at| is_match(things[at].name())).collect::<Vec<_>>()
    };
    let whole = matching(&|own| own == name || (!key.is_empty() && words::same(own, name)));
    if !whole.is_empty() {
        return Ok(whole);
    }
    if let Ok(number) = name.trim().parse::<usize>() {
        let position = number.checked_sub(1).filter(|&at| at < things.len());
        return Ok(vec![
            position
                .ok_or_else(|| Diagnostic::new(format!("there is no number {number} among these {}", things.len())))?,
        ]);
    }
    match matching(&|own| !key.is_empty() && words::key(own).contains(&key)) {
        partial if partial.len() == 1 => Ok(partial),
        partial if partial.is_empty() => Err(Diagnostic::unknown("name", name, things.iter().map(Thing::name)).into()),
        partial => {
            let names: Vec<&str> = partial.iter().take(6).map(|&at| things[at].name()).collect();
            Err(Diagnostic::new(format!("“{name}” could be {}", words::list(&names, "or")))
                .hint("give more of the name, or its number in the file")
                .into())
        }
    }
}
