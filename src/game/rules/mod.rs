//! The game's formulas. Nothing here rolls a thing or reads a table: figures go in and figures come out.

mod being;
pub mod classic;
pub mod common;
pub mod elric;
mod figures;
pub mod outcomes;
mod person;

pub use being::being_figures;
pub use figures::{Figures, Modifier, first_of, labels};
pub use person::{encumbrance, person_figures, skill_bonus, skill_chance, weapon_bonuses};

use super::kinds::Thing;

pub fn figures(thing: &Thing) -> Figures {
    thing.model().figures()
}
