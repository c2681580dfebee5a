//! Finds things in a file by what a GM calls them.

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::game::kinds::Thing;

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
    let holds = |part: &str, own: &str| words::key(own).contains(&words::key(part));
    let mut partial = matching(&|own| !key.is_empty() && holds(name, own));
    if partial.is_empty() {
        partial = matching(&|own| !key.is_empty() && name.split_whitespace().all(|word| holds(word, own)));
    }
    match partial {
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
