//! A thing together with its figures, as JSON, CSV and templates see it.

use serde::Serialize;

use crate::rules;
use crate::thing::{Figures, Thing, Weapon};

#[derive(Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub thing: Thing,
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapons: Option<Vec<Armed>>,
}

/// A weapon with its final chances.
#[derive(Serialize)]
pub struct Armed {
    #[serde(flatten)]
    pub weapon: Weapon,
    pub attack: i32,
    pub parry: Option<i32>,
}

impl Record {
    pub fn new(thing: Thing) -> Self {
        let figures = rules::figures(&thing);
        Self::with_figures(thing, figures)
    }

    pub(super) fn with_figures(mut thing: Thing, mut figures: Figures) -> Self {
        let (attack, parry) = (std::mem::take(&mut figures.attack), std::mem::take(&mut figures.parry));
        let armed = |weapon: Weapon| Armed {
            attack: attack.get(&weapon.name).copied().unwrap_or(0),
            parry: parry.get(&weapon.name).copied(),
            weapon,
        };
        let weapons = match &mut thing {
            Thing::Npc(npc) => Some(std::mem::take(&mut npc.weapons).into_iter().map(armed).collect()),
        };
        Self { thing, figures, weapons }
    }
}
