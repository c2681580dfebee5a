//! The kinds of things. Each has a folder, with its model, its options, its rolling and what of it is secret.

pub mod being;
mod brief;
pub mod chaos_beast;
pub mod creature;
pub mod demon;
mod generator;
mod kind;
pub mod mishap;
pub mod npc;
pub mod options;
mod order;
pub mod potion;
mod public;
mod sigil;
pub mod subject;
pub mod treasure;

pub use brief::Brief;
pub use generator::Generator;
pub use kind::{About, Model};
pub use order::Order;

use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::game::content::{Checker, Loader};
use crate::game::rules::Figures;
use crate::game::terms::Edition;
use being::Being;
use kind::{Kind, Roll, kinds};

kinds! {
    Npc(npc::NpcOptions),
    Creature(creature::CreatureOptions),
    ChaosBeast(chaos_beast::BeastOptions),
    Demon(demon::DemonOptions),
    Treasure(treasure::TreasureOptions),
    Mishap(mishap::MishapOptions),
    Potion(potion::PotionOptions),
}

pub fn unknown(kind: &str) -> Diagnostic {
    Diagnostic::unknown("kind", kind, Thing::kinds())
}

impl Thing {
    pub fn kinds() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|about| about.name)
    }

    pub fn kind(&self) -> &'static str {
        self.about().name
    }

    /// For when its command would no longer give it.
    pub(crate) fn forget_command(&mut self) {
        self.set_roll(self.roll().0.into(), String::new());
    }

    /// Whether the two are of one pack.
    pub(crate) fn runs_with(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Creature(one), Self::Creature(other)) if one.runs_with(other))
    }

    pub fn rename(&mut self, name: String) {
        // A creature's name is also its kind, and a pack goes by the plural of that.
        if let Self::Creature(creature) = self {
            creature.plural.clear();
            if creature.nature.is_empty() {
                creature.nature.clone_from(&creature.name);
            }
        }
        *self.name_mut() = name;
    }

    pub(crate) fn being(&self) -> Option<&Being> {
        if let Self::Creature(being) | Self::ChaosBeast(being) | Self::Demon(being) = self { Some(being) } else { None }
    }
}
