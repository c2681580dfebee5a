//! A thing together with its figures, as JSON, CSV and templates see it.

use std::mem::take;

use serde::Serialize;

use super::stated;
use crate::dice::Dice;
use crate::game::kinds::Thing;
use crate::game::kinds::being::Attack;
use crate::game::kinds::npc::Weapon;
use crate::game::rules::{self, Figures};

#[derive(Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub thing: Thing,
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapons: Option<Vec<Armed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks: Option<Vec<Striking>>,
    /// Writes `null` for a being that has none.
    #[serde(skip_serializing_if = "Option::is_none", rename = "hit_points")]
    no_hit_points: Option<()>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summoned: Option<Vec<Record>>,
    /// In a saved file, it tells figures that were edited from figures that were left as written.
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
}

/// An attack with its final damage.
#[derive(Serialize)]
pub struct Striking {
    #[serde(flatten)]
    pub attack: Attack,
    pub damage: Dice,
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
        Self::build(thing, false)
    }

    pub(super) fn for_saving(thing: Thing) -> Self {
        Self::build(thing, true)
    }

    fn build(mut thing: Thing, is_saved: bool) -> Self {
        let mut figures = rules::figures(&thing);
        let check = is_saved.then(|| stated::check(&figures));
        let (attack, parry, damage) = (take(&mut figures.attack), take(&mut figures.parry), take(&mut figures.damage));
        let armed = |(label, weapon): (String, &Weapon)| Armed {
            attack: attack.get(&label).copied().unwrap_or(0),
            parry: parry.get(&label).copied(),
            weapon: weapon.clone(),
        };
        let striking = |(label, attack): (String, &Attack)| Striking {
            damage: damage.get(&label).cloned().unwrap_or_default(),
            attack: attack.clone(),
        };
        let (mut weapons, mut attacks) = (None, None);
        match &mut thing {
            Thing::Npc(npc) => {
                weapons = Some(npc.arms().map(armed).collect());
                npc.weapons.clear();
            }
            Thing::Creature(being) | Thing::ChaosBeast(being) | Thing::Demon(being) => {
                attacks = Some(being.arms().map(striking).collect());
                being.attacks.clear();
            }
            _ => {}
        }
        let followers = thing.model_mut().followers().map(take);
        let summoned = followers.map(|things| things.into_iter().map(|thing| Self::build(thing, is_saved)).collect());
        let no_hit_points = (attacks.is_some() && figures.hit_points.is_none()).then_some(());
        Self { thing, figures, weapons, attacks, no_hit_points, summoned, check }
    }
}
