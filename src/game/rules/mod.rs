//! The game's formulas, each once. Nothing here rolls a thing or reads a table: figures go in and figures come out.

mod being;
pub mod classic;
pub mod common;
pub mod elric;
mod figures;
pub mod outcomes;
mod person;
mod profile;
mod reckoner;
mod skills;
pub mod target;

pub use being::being_profile;
pub use figures::{Figures, Modifier, first_of, labels};
pub use person::{encumbrance, person_profile};
pub use profile::{Profile, Strike, final_scores};
pub use reckoner::{Account, Reckoner};
pub use skills::{skill_bonus, skill_chance, weapon_bonuses};
pub use target::Target;

use crate::game::kinds::Thing;

pub fn figures(thing: &Thing) -> Figures {
    Profile::of(thing.model()).figures
}
