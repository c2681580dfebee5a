//! A creature, a Chaos beast or a demon.

use serde::{Deserialize, Serialize};

use super::{Armor, DamageBand, Edition, Figures, Named, Tier};
use crate::characteristics::Characteristics;
use crate::dice::Dice;
use crate::table::Origin;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Being {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    pub tier: Option<Tier>,
    /// What it is, in a few words.
    pub nature: String,
    pub origin: Origin,
    pub plural: String,
    /// What tells it from the rest of its pack.
    pub mark: String,
    pub habitats: Vec<String>,
    /// How many are met.
    pub number: Option<Dice>,
    pub description: String,
    /// Empty for a classic elemental.
    pub characteristics: Characteristics,
    /// Left out when empty, since a [`Record`](crate::saved::Record) writes them itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attacks: Vec<Attack>,
    pub armor: Option<Armor>,
    pub movement: Named<i32>,
    pub sanity_loss: String,
    pub faculties: Vec<Power>,
    pub powers: Vec<Power>,
    pub tactics: String,
    pub weakness: String,
    /// A demon's type.
    #[serde(rename = "type")]
    pub demon_type: String,
    /// Free, or what a demon is bound into: weapon, armor, door or ring.
    pub form: String,
    pub vessel: String,
    /// What it adds to its weapon's damage, or to its armour's protection.
    pub adds: Option<Dice>,
    pub need: String,
    pub true_name: String,
    pub binder: Option<Binder>,
    pub chaos_born: bool,
    /// An SVG path in a square of 100.
    pub sigil: String,
    pub notes: String,
    pub gm_notes: String,
    pub damage_band: Option<DamageBand>,
    pub overrides: Figures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attack {
    pub name: String,
    pub attack: i32,
    pub parry: Option<i32>,
    /// Without the damage bonus.
    pub dice: Dice,
    pub bonus: Bonus,
    /// How many are made in a round, if more than one.
    pub count: Option<u32>,
    /// It is not made every round.
    pub occasional: bool,
}

/// How much of the damage bonus an attack adds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bonus {
    #[default]
    Full,
    Half,
    None,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Power {
    pub name: String,
    pub text: String,
}

/// Whoever would bind a demon.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Binder {
    pub name: String,
    pub power: i32,
    pub agent_of_chaos: bool,
}

impl Being {
    /// Each attack, with the name that its figures go by.
    pub fn arms(&self) -> impl Iterator<Item = (String, &Attack)> {
        super::labels(self.attacks.iter().map(|attack| attack.name.as_str())).into_iter().zip(&self.attacks)
    }

    /// Whether the two differ only in what a pack's block shows for each member.
    pub fn runs_with(&self, other: &Being) -> bool {
        let shared = |being: &Being| Being {
            seed: String::new(),
            mark: String::new(),
            characteristics: being.characteristics.0.keys().map(|&stat| (stat, 0)).collect(),
            damage_band: None,
            overrides: Figures { hit_points: None, ..being.overrides.clone() },
            ..being.clone()
        };
        self.name == other.name && shared(self) == shared(other)
    }
}
