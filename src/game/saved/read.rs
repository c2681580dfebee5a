//! Opens saved and hand-typed files.

use rayon::prelude::*;

use super::{Bounds, FORMAT, overrides, stated};
use crate::base::data::{Node, Value};
use crate::base::diagnostic::{Diagnostic, Error, MOST_REPORTED, Result, Source};
use crate::base::words;
use crate::game::batch;
use crate::game::content::Content;
use crate::game::kinds::{self, Thing};
use crate::game::rules::{Figures, Profile, target};

/// Warnings, each with its offset.
type Doubts = Vec<(usize, Diagnostic)>;

/// What the list of things may be called in TOML.
pub(super) const LISTS: [&str; 4] = ["thing", "things", "character", "npc"];

pub(super) fn is_json(source: &Source) -> bool {
    source.name.to_lowercase().ends_with(".json")
}

/// `warnings` gets what is odd in the file without being wrong.
pub fn parse(source: &Source, content: &Content, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Thing>> {
    let read =
        if is_json(source) { things_in(Node::from_json(source)?, 1, content)? } else { toml_things(source, content)? };
    let (things, doubts): (Vec<Thing>, Vec<Doubts>) = read.into_iter().unzip();
    let placed = |(offset, found): (usize, Diagnostic)| found.at(source, offset);
    warnings.extend(doubts.into_iter().flatten().take(MOST_REPORTED).map(placed));
    batch::check_count(things.len())?;
    if things.is_empty() {
        Err(Diagnostic::new(format!("{} holds nothing to print", source.name)).into())
    } else {
        Ok(things)
    }
}

/// A long file is parsed in parts, since parsed TOML takes twenty times the room of its text.
fn toml_things(source: &Source, content: &Content) -> Result<Vec<(Thing, Doubts)>> {
    const THINGS_IN_A_PART: usize = 64;
    let headings = memchr::memmem::find_iter(source.text.as_bytes(), "\n[[thing]]")
        .skip(THINGS_IN_A_PART)
        .step_by(THINGS_IN_A_PART);
    let cuts: Vec<usize> = std::iter::once(0).chain(headings).chain([source.text.len()]).collect();
    batch::check_count((cuts.len() - 2) * THINGS_IN_A_PART)?;
    // The first part states the format for them all.
    let first = (cuts.len() > 2).then(|| Node::from_part_of_toml(source, 0..cuts[1]).ok()).flatten();
    let format = first.map_or(Ok(1), |mut first| take_format(&mut first, 1))?;
    let (mut things, mut mistakes) = (Vec::new(), Error::default());
    for parts in cuts.windows(2).collect::<Vec<_>>().chunks(16) {
        let read = |part: &&[usize]| {
            Node::from_part_of_toml(source, part[0]..part[1]).map(|root| things_in(root, format, content))
        };
        // A cut may have fallen inside a long text, and only the whole file can tell.
        let Ok(read) = parts.par_iter().map(read).collect::<Result<Vec<_>>>() else {
            return things_in(Node::from_toml(source)?, 1, content);
        };
        things.extend(read.into_iter().filter_map(|part| mistakes.note(part)).flatten());
        if mistakes.is_full() {
            break;
        }
    }
    mistakes.or(things)
}

fn things_in(mut root: Node, format: u32, content: &Content) -> Result<Vec<(Thing, Doubts)>> {
    let format = take_format(&mut root, format)?;
    if let Some(scene) = root.get("scene") {
        return Err(scene.blame(
            Diagnostic::new("this is a plan, not a saved file")
                .hint_for_commands("use it with `prep`, or after `fight --against`"),
        ));
    }
    let mut lists: Vec<Node> = LISTS.iter().filter_map(|list| root.take(list)).collect();
    if lists.is_empty() {
        lists.push(root);
    } else if let Some(stray) = root.entries().first() {
        let found = Diagnostic::new(format!("“{}” belongs to no thing", stray.key)).hint(
            if stray.node.offset < lists[0].offset {
                "in a file with no [[thing]] line, write a heading as [skills], not [thing.skills]".into()
            } else {
                format!("under [[thing]], a heading is written [thing.{}]", stray.key)
            },
        );
        return Err(stray.node.blame(found));
    }
    lists.sort_by_key(|list| list.offset);
    let nodes: Vec<Node> = lists
        .into_iter()
        .flat_map(Node::into_items)
        .filter(|node| !matches!(&node.value, Value::Map(entries) if entries.is_empty()))
        .collect();
    batch::check_count(nodes.len())?;
    // In chunks, so that a large file with a mistake in every thing is given up on early.
    let (mut things, mut mistakes, mut nodes) = (Vec::new(), Error::default(), nodes.into_iter().peekable());
    while nodes.peek().is_some() && !mistakes.is_full() {
        let read: Vec<_> = nodes
            .by_ref()
            .take(256)
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|node| thing(node, format, content))
            .collect();
        things.extend(read.into_iter().filter_map(|thing| mistakes.note(thing)));
    }
    mistakes.or(things)
}

/// What states none is read as `around` it, and a typed file as format 1.
fn take_format(node: &mut Node, around: u32) -> Result<u32> {
    let Some(format) = node.take("format") else { return Ok(around) };
    match format.read::<u32>()? {
        known @ 1..=FORMAT => Ok(known),
        0 => Err(format.blame(Diagnostic::new("there is no format 0").hint(format!("write format = {FORMAT}")))),
        newer => Err(format.blame(
            Diagnostic::new(format!("this file has format {newer}, and this runescribe reads up to {FORMAT}"))
                .hint_for_commands("upgrade runescribe to open it"),
        )),
    }
}

fn thing(mut node: Node, format: u32, content: &Content) -> Result<(Thing, Doubts)> {
    if !matches!(node.value, Value::Map(_)) {
        return Err(node.blame(Diagnostic::new("expected a thing with a name and characteristics")));
    }
    let format = take_format(&mut node, format)?;
    let check: Option<String> = node.take("check").map(|check| check.read()).transpose()?;
    let kind = node.take("kind");
    let followers = node.take("summoned").map_or(Vec::new(), Node::into_items);
    let followers = followers
        .into_iter()
        .map(|node| thing(node, format, content).map(|read| read.0))
        .collect::<Result<Vec<_>>>()?;
    let mut mistakes = Error::default();
    let stated = stated::take(&mut node);
    let figures = mistakes.note(stated.read::<Figures>());
    let taken = [&Figures::KEYS[..], &["kind"]].concat();
    let typed = kind.as_ref().map_or("npc", |kind| kind.text().unwrap_or_default());
    let name = if ["pc", "character"].iter().any(|person| words::same(person, typed)) { "npc" } else { typed };
    let thing = Thing::read(name, &node, &taken)
        .unwrap_or_else(|| Err(kind.as_ref().unwrap_or(&node).blame(kinds::unknown(typed))));
    let (Some(mut thing), Some(figures)) = (mistakes.note(thing), figures) else { return Err(mistakes) };
    thing.model_mut().followers().into_iter().zip([followers]).for_each(|(own, read)| *own = read);
    let named =
        if thing.name().trim().is_empty() { Err(node.blame(Diagnostic::new("“name” is missing"))) } else { Ok(()) };
    let is_complete = mistakes.note(named.and_then(|()| thing.model_mut().complete(&node, content))).is_some();
    let place = |found: &Diagnostic| std::cmp::max(node.place_of(found).offset, stated.place_of(found).offset);
    if format == 1 {
        thing.model_mut().upgrade(content);
    }
    if is_complete {
        stated::adopt(&mut thing, &figures, check.as_deref()).map_err(|found| node.blame(found))?;
    } else {
        *thing.overrides_mut() = figures;
    }
    let mut impossible = Bounds::default();
    impossible.figures(thing.overrides_mut());
    thing.model().check(&mut impossible, content);
    let unmatched = is_complete.then(|| overrides::settle(&mut thing, content).err()).flatten();
    for found in impossible.0.into_iter().chain(unmatched) {
        let offset = place(&found);
        mistakes.add(found.at(node.source, offset));
    }
    let doubts = [thing.model().doubts(content), idle_effects(&thing, content)].concat();
    let doubts = doubts.into_iter().map(|found| (place(&found), found)).collect();
    thing.model_mut().play_without(&content.rules_off);
    mistakes.or((thing, doubts))
}

/// Effects for a weapon that neither the thing nor the tables have.
fn idle_effects(thing: &Thing, content: &Content) -> Vec<Diagnostic> {
    let effects: Vec<_> = thing.model().effects().into_iter().filter(|effect| !effect.with.is_empty()).collect();
    if effects.is_empty() {
        return Vec::new();
    }
    let profile = Profile::bare(thing.model());
    let of_arms = profile.strikes.iter().flat_map(|strike| strike.tags.iter().chain([&strike.label]));
    let own: Vec<&str> = of_arms.chain(profile.ways.keys()).map(String::as_str).collect();
    let not_own = effects.iter().filter(|effect| target::unknown_means(effect, &own).is_some());
    not_own.filter_map(|effect| target::unknown_means(effect, &[&own[..], &content.means()].concat())).collect()
}
