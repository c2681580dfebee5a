//! What a person carries or keeps bound.

use serde::{Deserialize, Serialize};

use crate::base::choice::{Choice, choice};
use crate::dice::Dice;
use crate::game::kinds::demon::Form;
use crate::game::rules::target;
use crate::table::Effect;
use crate::table::characteristics::Characteristics;

choice! {
    #[derive(Default)]
    pub enum WeaponKind {
        #[default]
        Melee = "melee",
        Missile = "missile",
        Shield = "shield",
        Natural = "natural",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weapon {
    pub name: String,
    pub kind: Option<WeaponKind>,
    /// Without the damage bonus.
    pub damage: Option<Dice>,
    pub range: String,
    pub enc: Option<i32>,
    /// Attack and Parry before any bonus. Parry is the same as Attack unless it is given.
    pub training: i32,
    pub parry_training: Option<i32>,
    /// No bonus is added.
    pub flat: bool,
    /// The skill that it uses, if it has none of its own.
    pub skill: String,
    /// They know its use, but do not have it with them.
    pub not_carried: bool,
    /// Such as `edged`, for effects to name it by.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Those on Attack, Parry and damage touch only its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

impl Weapon {
    /// The tag of one that shoots, so that only a shield can stop it.
    pub const SHOT: &str = "shot";

    pub fn is(&self, kind: WeaponKind) -> bool {
        self.kind.unwrap_or_default() == kind
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Armor {
    pub name: String,
    pub protection: Option<Dice>,
    pub enc: Option<i32>,
    pub note: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Possession {
    pub name: String,
    pub enc: i32,
    /// Stowed in a bag, where it counts half.
    pub packed: bool,
    /// It came with their history, and goes with it.
    pub from_history: bool,
    /// In bronzes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<crate::game::money::Money>,
}

impl From<String> for Possession {
    fn from(name: String) -> Self {
        Self { name, ..Self::default() }
    }
}

/// An elemental, demon or Virtue in someone's service.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bound {
    pub name: String,
    pub nature: String,
    pub vessel: String,
    /// For a demon in its master's own `weapon` or `armor`: which, and what it adds to the damage or the protection.
    pub form: String,
    pub adds: Option<Dice>,
    /// Which of their weapons it is in.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub weapon: String,
    /// On its master.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    pub characteristics: Characteristics,
    pub powers: String,
    pub need: String,
    pub true_name: String,
}

impl Bound {
    pub fn is_in(&self, form: Form) -> bool {
        Form::named(&self.form) == Some(form)
    }

    pub(super) fn effect_on_vessel(&self) -> Option<Effect> {
        let on = if self.is_in(Form::Armor) { target::ARMOR } else { target::DAMAGE };
        let effect = Effect { with: self.weapon.clone(), ..Effect::adding(self.adds.clone()?, on) };
        (self.is_in(Form::Armor) || (self.is_in(Form::Weapon) && !self.weapon.is_empty())).then_some(effect)
    }
}
