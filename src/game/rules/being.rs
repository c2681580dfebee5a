//! Works out the figures of a creature, beast or demon.

use super::common::{self, half_rounded_up};
use super::{Figures, Modifier, classic, elric};
use crate::dice::Dice;
use crate::game::kinds::being::{Being, Bonus};
use crate::game::terms::Edition;
use crate::table::characteristics::Stat::Pow;

pub fn being_figures(being: &Being) -> Figures {
    let (scores, is_classic) = (&being.characteristics, being.edition == Edition::Classic);
    let mut figures = being.overrides.clone();
    if !scores.is_empty() {
        figures.hit_points.get_or_insert(if is_classic {
            classic::creature_hit_points(scores)
        } else {
            elric::hit_points(scores)
        });
        let bonus = being.damage_band.as_ref().map(|band| band.melee.clone()).unwrap_or_default();
        figures.damage_bonus.get_or_insert(Modifier(if being.chaos_born && !is_classic {
            elric::chaotic_bonus(&bonus)
        } else {
            bonus
        }));
    }
    figures.major_wound = figures.major_wound.or(figures.hit_points.map(half_rounded_up));
    let bonus = figures.damage_bonus.clone().unwrap_or_default().0;
    for (label, attack) in being.arms() {
        let added = match attack.bonus {
            Bonus::Full => bonus.clone(),
            Bonus::Half => common::half_bonus(&bonus),
            Bonus::None => Dice::default(),
        };
        figures.damage.entry(label).or_insert_with(|| attack.dice.plus(&added));
    }
    if let Some(binder) = &being.binder {
        figures.bind_chance.get_or_insert(common::binding(binder.power, scores[Pow], binder.agent_of_chaos));
    }
    figures
}
