//! Treasure, potions and mishaps.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Edition, Figures, OptionalRule, Thing};
use crate::dice::Dice;
use crate::money::Money;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Treasure {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    pub size: String,
    pub description: String,
    pub items: Vec<Item>,
    /// The catch.
    pub secret: String,
    pub rules_off: BTreeSet<OptionalRule>,
    pub notes: String,
    pub gm_notes: String,
    pub overrides: Figures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// Of the whole lot, as is `enc`.
    pub value: Money,
    pub enc: i32,
    /// How many coins it is, which gives their weight.
    pub coins: Option<u32>,
    pub text: String,
    pub true_name: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Draught {
    #[default]
    Healing,
    Poison,
    Enhancer,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Potion {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    #[serde(rename = "type")]
    pub draught: Draught,
    /// The brewer's.
    pub skill: i32,
    /// The dice of its POT.
    pub pot: Dice,
    pub effect: String,
    pub look: String,
    pub taste: String,
    pub price: Money,
    pub notes: String,
    pub gm_notes: String,
    pub overrides: Figures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mishap {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    /// What kind of mishap it is, in a few words.
    pub nature: String,
    pub god: String,
    pub changes: Vec<Change>,
    pub notes: String,
    pub gm_notes: String,
    pub overrides: Figures,
    /// Each is read as a thing of its own.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub summoned: Vec<Thing>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    /// The whole of it, with the resistance roll and how long it lasts.
    pub text: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub affected: String,
}
