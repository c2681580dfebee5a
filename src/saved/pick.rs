//! Finds things in a file by what a GM calls them.

use std::path::Path;

use crate::content::Content;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::generate::Order;
use crate::thing::{Edition, Thing};
use crate::{batch, input, words};

/// The things that `FILE` or `FILE#NAME` means, with the file looked for from `folder`.
pub fn open_some(
    reference: &str,
    folder: &Path,
    content: &Content,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Thing>> {
    let (file, name) = input::split_reference(reference, folder);
    let things = super::open(&folder.join(file), content, warnings)?;
    if name.is_empty() {
        Ok(things)
    } else {
        Ok(find(&things, name)?.into_iter().map(|at| things[at].clone()).collect())
    }
}

/// All that `references` mean, or every mistake in them.
pub fn open_all(
    references: &[String],
    folder: &Path,
    content: &Content,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Thing>> {
    let mut mistakes = Error::default();
    let things: Vec<Thing> = references
        .iter()
        .filter_map(|reference| mistakes.note(open_some(reference, folder, content, warnings)))
        .flatten()
        .collect();
    batch::check_count(things.len())?;
    mistakes.or(things)
}

/// Reads the summoner that a demon's order names, and returns their edition.
pub fn attach_summoner(
    order: &mut Order,
    folder: &Path,
    content: &Content,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Edition>> {
    let Order::Demon(options) = order else { return Ok(None) };
    let Some(reference) = &options.summoner else { return Ok(None) };
    let mut things = open_some(reference, folder, content, warnings)?;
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
    find_named(&things.iter().map(Thing::name).collect::<Vec<_>>(), name, "name")
}

/// The positions in `names` that `name` means. There is at least one.
pub fn find_named(names: &[&str], name: &str, what: &str) -> Result<Vec<usize>> {
    let key = words::key(name);
    let matching =
        |is_match: &dyn Fn(&str) -> bool| (0..names.len()).filter(|&at| is_match(names[at])).collect::<Vec<_>>();
    let whole = matching(&|own| own == name || (!key.is_empty() && words::same(own, name)));
    if !whole.is_empty() {
        return Ok(whole);
    }
    if let Ok(number) = name.trim().parse::<usize>() {
        let position = number.checked_sub(1).filter(|&at| at < names.len());
        return Ok(vec![
            position
                .ok_or_else(|| Diagnostic::new(format!("there is no number {number} among these {}", names.len())))?,
        ]);
    }
    match matching(&|own| !key.is_empty() && words::key(own).contains(&key)) {
        partial if partial.len() == 1 => Ok(partial),
        partial if partial.is_empty() => Err(Diagnostic::unknown(what, name, names).into()),
        partial => {
            let several: Vec<&str> = partial.iter().take(6).map(|&at| names[at]).collect();
            Err(Diagnostic::new(format!("“{name}” could be {}", words::list(&several, "or")))
                .hint("give more of the name, or its number in the file")
                .into())
        }
    }
}
