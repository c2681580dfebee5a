//! Reads a plan: titled scenes with notes and entries. `docs/plans.md` describes the format.

use serde::Deserialize;

use crate::base::data::{Node, Value};
use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::game::kinds::{Order, Thing};
use crate::game::terms::Edition;
use crate::table::Tone;

const ENTRY_KEYS: [&str; 8] = ["kind", "count", "edition", "seed", "side", "file", "table", "unique"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PlanHeading {
    pub title: String,
    pub notes: String,
    pub edition: Option<Edition>,
    pub tone: Option<Tone>,
    pub seed: Option<String>,
    /// Saved files.
    pub party: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SceneHeading {
    pub title: String,
    pub notes: String,
    /// Stands for the title in the entries' seeds, so that the scene can be renamed.
    pub id: Option<String>,
    pub volley: bool,
    pub ambush: Option<crate::game::play::fight::Side>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase", rename = "Side")]
pub enum Stance {
    #[default]
    #[serde(alias = "foes")]
    Foe,
    #[serde(alias = "party")]
    Ally,
    Neutral,
}

pub enum Wanted {
    Rolled(Order),
    Saved(String),
    Rolls { table: String, unique: bool },
}

pub struct PlanEntry<'p> {
    pub node: Node<'p>,
    pub wanted: Wanted,
    pub count: usize,
    pub edition: Option<Edition>,
    pub seed: Option<String>,
    pub stance: Stance,
}

pub struct PlannedScene<'p> {
    pub node: Node<'p>,
    pub heading: SceneHeading,
    pub entries: Vec<PlanEntry<'p>>,
}

pub struct Plan<'p> {
    pub node: Node<'p>,
    pub heading: PlanHeading,
    pub scenes: Vec<PlannedScene<'p>>,
}

fn take_list<'p>(node: &mut Node<'p>, keys: [&str; 2]) -> Vec<Node<'p>> {
    keys.into_iter().filter_map(|key| node.take(key)).flat_map(Node::into_items).collect()
}

impl<'p> Plan<'p> {
    /// Reads all that it can, and notes every mistake.
    pub fn read(mut node: Node<'p>, mistakes: &mut Error) -> Self {
        let scenes = take_list(&mut node, ["scene", "scenes"]);
        let heading = mistakes.note(node.read_hinting(&["scene"])).unwrap_or_default();
        if scenes.is_empty() {
            mistakes.add(
                node.blame(Diagnostic::new("the plan has no scene").hint("start each with [[scene]] and a title")),
            );
        }
        let scene = |mut node: Node<'p>| {
            let entries = take_list(&mut node, ["entries", "entry"])
                .into_iter()
                .filter_map(|node| mistakes.note(entry(node)))
                .collect();
            let heading: Option<SceneHeading> = mistakes.note(node.read_hinting(&["entries"]));
            if heading.as_ref().is_some_and(|heading| heading.title.trim().is_empty()) {
                mistakes.add(node.blame(Diagnostic::new("the scene has no title")));
            }
            PlannedScene { heading: heading.unwrap_or_default(), node, entries }
        };
        Self { scenes: scenes.into_iter().map(scene).collect(), node, heading }
    }
}

fn entry(mut node: Node) -> Result<PlanEntry> {
    let shape = || {
        Diagnostic::new("an entry needs one of kind, file and table")
            .hint("as in { kind = \"npc\", count = 6, archetype = \"city-guard\" }")
    };
    if !matches!(node.value, Value::Map(_)) {
        return Err(node.blame(shape()));
    }
    let mut take = |key: &str| node.take(key);
    let count = take("count").or_else(|| take("n")).map_or(Ok(1), |count| count.read::<u32>())? as usize;
    let edition = take("edition").map(|edition| edition.read()).transpose()?;
    let seed = take("seed").map(|seed| seed.read()).transpose()?;
    let stance = take("side").map(|side| side.read()).transpose()?.unwrap_or_default();
    let unique = take("unique").map_or(Ok(false), |unique| unique.read())?;
    let wanted = match (take("kind"), take("file"), take("table")) {
        (Some(kind), None, None)
            if kind.text().is_some_and(|name| !Thing::kinds().any(|known| crate::base::words::same(known, name))) =>
        {
            return Err(kind.blame(Diagnostic::unknown("kind", kind.text().unwrap_or_default(), Thing::kinds())));
        }
        (Some(kind), None, None) => Wanted::Rolled(Order::read(&kind.read::<String>()?, &node, &ENTRY_KEYS)?),
        (None, Some(file), None) => Wanted::Saved(file.read()?),
        (None, None, Some(table)) => Wanted::Rolls { table: table.read()?, unique },
        (None, None, None) => {
            let slip = node
                .entries()
                .iter()
                .find(|entry| !crate::base::words::nearest(&entry.key, &["kind", "file", "table"]).is_empty());
            return Err(slip.map_or_else(
                || node.blame(shape()),
                |slip| slip.node.blame(Diagnostic::unknown_key(&slip.key, ENTRY_KEYS)),
            ));
        }
        _ => return Err(node.blame(shape())),
    };
    if let Some(stray) = node.entries().first().filter(|_| !matches!(wanted, Wanted::Rolled(_))) {
        return Err(stray.node.blame(Diagnostic::unknown_key(&stray.key, ENTRY_KEYS)));
    }
    Ok(PlanEntry { node, wanted, count, edition, seed, stance })
}
