//! A creature, a Chaos beast or a demon.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::kind::{Model, keep_only};
use super::npc::{Armor, DamageBand};
use crate::base::Named;
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::dice::Dice;
use crate::game::content::{Catalog, Checker, Content, MODIFIER};
use crate::game::rules::{self, Figures};
use crate::game::saved::Bounds;
use crate::game::terms::{Edition, Tier};
use crate::table::characteristics::{Characteristics, Stat};
use crate::table::{OptionalRule, Origin, Text};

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
    /// Left out when empty, since a [`Record`](crate::game::saved::Record) writes them itself.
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
        crate::game::rules::labels(self.attacks.iter().map(|attack| attack.name.as_str()))
            .into_iter()
            .zip(&self.attacks)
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

impl BodyPart {
    pub fn check_all<'c>(parts: &'c Catalog<Self>, checker: &mut Checker<'c, '_>) {
        checker.each(parts, |check, part| {
            check.texts(part.power.iter().map(|power| &power.text));
            check.within("characteristics", part.characteristics.values(), MODIFIER);
            check.body(&part.attack, &part.armor, part.movement.values());
        });
    }
}

impl Model for Being {
    fn keep_public(&mut self) {
        keep_only!(self, Being:
            name edition tier nature origin plural mark habitats number description characteristics attacks armor
            movement sanity_loss faculties powers tactics demon_type form vessel adds need binder chaos_born sigil notes
            damage_band overrides);
    }

    fn figures(&self) -> Figures {
        rules::being_figures(self)
    }

    fn complete(&mut self, node: &Node, content: &Content) -> Result<()> {
        self.characteristics.check(node.get("characteristics").unwrap_or(node))?;
        if svgtypes::PathParser::from(self.sigil.as_str()).any(|segment| segment.is_err()) {
            let found = Diagnostic::new("the sigil is not an SVG path").hint("restore it, or delete the line");
            return Err(node.mention("sigil").blame(found));
        }
        if !self.characteristics.is_empty() {
            content.of(self.edition).refresh_band(&mut self.damage_band, &self.characteristics);
        }
        Ok(())
    }

    fn check(&self, bounds: &mut Bounds, _: &Content) {
        self.movement.iter().for_each(|(way, &speed)| bounds.not_negative(way, speed));
        for attack in &self.attacks {
            bounds.not_negative(&attack.name, attack.attack.min(attack.parry.unwrap_or(0)));
        }
    }

    fn play_without(&mut self, rules_off: &[OptionalRule]) {
        if rules_off.contains(&OptionalRule::Sanity) {
            self.sanity_loss.clear();
        }
    }
}
