//! The shapes of the tables of creatures, and of the parts of beasts and demons.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Catalog;
use super::load::Loader;
use crate::characteristics::Stat;
use crate::dice::Dice;
use crate::table::Text;
use crate::thing::{Armor, Attack, Named};

/// In the order in which they are chosen, since a gait must suit its body.
pub const BEAST_PARTS: [&str; 6] = ["body", "head", "limb", "hide", "voice", "gait"];

pub struct Beings {
    pub creatures: Catalog<Creature>,
    pub beast_parts: [Catalog<BodyPart>; 6],
    pub demon_shapes: Catalog<BodyPart>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Creature {
    pub plural: Option<String>,
    pub habitats: Vec<String>,
    pub number: Option<Dice>,
    /// In the classic game it has only its powers.
    pub elemental: bool,
    pub characteristics: BTreeMap<Stat, Dice>,
    pub attacks: Vec<Attack>,
    pub armor: Option<Armor>,
    pub movement: Named<i32>,
    pub sanity_loss: String,
    pub powers: Vec<PowerText>,
    pub description: Text,
    pub tactics: Text,
    pub mark: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BodyPart {
    pub attack: Option<Attack>,
    pub armor: Option<Armor>,
    pub movement: Named<i32>,
    pub power: Option<PowerText>,
    /// Added to the scores.
    pub characteristics: BTreeMap<Stat, Dice>,
}

#[derive(Deserialize)]
pub struct PowerText {
    pub name: String,
    pub text: Text,
}

impl Beings {
    pub(super) fn load(loader: &mut Loader) -> Self {
        Self {
            creatures: loader.catalog("creature", "creature"),
            beast_parts: BEAST_PARTS.map(|part| loader.catalog(&format!("beast-{part}"), part)),
            demon_shapes: loader.catalog("demon-shape", "shape"),
        }
    }

    pub fn habitats(&self) -> indexmap::IndexSet<&str> {
        self.creatures.iter().flat_map(|creature| &creature.entry.habitats).map(String::as_str).collect()
    }
}
