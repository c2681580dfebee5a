//! The game's formulas. Nothing here rolls a thing or reads a table: figures go in and figures come out.

mod being;
pub mod checks;
pub mod classic;
pub mod common;
pub mod elric;
mod person;

pub use being::being_figures;
pub use person::{encumbrance, person_figures, skill_bonus, skill_chance, weapon_bonuses};

use crate::thing::{Figures, OptionalRule, Thing, Treasure};

/// A treasure's ENC is for a bearer of this STR, with sacks.
const BEARER_STR: i32 = 12;

pub fn figures(thing: &Thing) -> Figures {
    match thing {
        Thing::Npc(npc) => person_figures(npc),
        Thing::Creature(being) | Thing::ChaosBeast(being) | Thing::Demon(being) => being_figures(being),
        Thing::Treasure(treasure) => treasure_figures(treasure),
        Thing::Mishap(_) | Thing::Potion(_) => Figures::default(),
    }
}

fn treasure_figures(treasure: &Treasure) -> Figures {
    let mut figures = treasure.overrides.clone();
    let mut load = common::Load::default();
    treasure.items.iter().for_each(|item| load.add(item.enc.into(), true));
    load.add_coins(treasure.items.iter().filter_map(|item| item.coins).map(i64::from).sum(), BEARER_STR, true);
    figures.encumbrance =
        figures.encumbrance.or(Some(load.enc())).filter(|_| !treasure.rules_off.contains(&OptionalRule::Encumbrance));
    figures.value.get_or_insert(treasure.items.iter().map(|item| item.value).sum());
    figures
}
