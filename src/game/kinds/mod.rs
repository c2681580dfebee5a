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

    pub(crate) fn being(&self) -> Option<&Being> {
        if let Self::Creature(being) | Self::ChaosBeast(being) | Self::Demon(being) = self { Some(being) } else { None }
    }
}
