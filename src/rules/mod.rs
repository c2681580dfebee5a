//! The game's formulas. Nothing here rolls a thing or reads a table: figures go in and figures come out.

pub mod classic;
pub mod common;
pub mod elric;
mod person;

pub use person::{encumbrance, person_figures, skill_bonus, skill_chance, weapon_bonuses};

use crate::thing::{Figures, Thing};

pub fn figures(thing: &Thing) -> Figures {
    match thing {
        Thing::Npc(npc) => person_figures(npc),
    }
}
