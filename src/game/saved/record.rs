//! A thing together with its figures, as JSON, CSV and templates see it.

use std::mem::take;

use serde::Serialize;

use super::stated;
use crate::base::Named;
use crate::dice::Dice;
use crate::game::kinds::Thing;
use crate::game::kinds::being::Attack;
use crate::game::kinds::npc::Weapon;
use crate::game::rules::{Figures, Profile, Strike, Target};

/// What a saved file shows for its readers, and is not read back.
pub(super) const DERIVED: [&str; 2] = ["at_times", "affected"];

#[derive(Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub thing: Thing,
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    weapons: Option<Vec<Armed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attacks: Option<Vec<Striking>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    at_times: Vec<String>,
    /// The final figure of each input that an effect changes.
    #[serde(skip_serializing_if = "Named::is_empty")]
    affected: Named<i32>,
    /// Writes `null` for a being that has none.
    #[serde(skip_serializing_if = "Option::is_none", rename = "hit_points")]
    no_hit_points: Option<()>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summoned: Option<Vec<Record>>,
    /// In a saved file, it tells figures that were edited from figures that were left as written.
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
}

#[derive(Serialize)]
struct Striking {
    #[serde(flatten)]
    attack: Attack,
    damage: Dice,
    total_damage: Dice,
    /// For the block of a pack, whose members' bonuses differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pack_damage: Option<String>,
}

#[derive(Serialize)]
struct Armed {
    #[serde(flatten)]
    weapon: Weapon,
    attack: i32,
    parry: Option<i32>,
    total_damage: Dice,
}

impl Record {
    /// Every figure in it is final, even one that a file holds as an input.
    pub fn shown(thing: Thing, profile: Profile) -> Self {
        Self::build(thing, profile, false)
    }

    pub(super) fn for_saving(thing: Thing) -> Self {
        let profile = Profile::of(thing.model());
        Self::build(thing, profile, true)
    }

    fn build(mut thing: Thing, profile: Profile, is_saved: bool) -> Self {
        let (check, at_times) = (is_saved.then(|| stated::check(&profile.figures)), profile.notes(true));
        let Profile { scores, mut figures, strikes, ways, holding, .. } = profile;
        let damage = take(&mut figures.damage);
        (figures.attack, figures.parry, figures.total_damage) = Default::default();
        let mut affected = Named::default();
        let mut settle = |name: &dyn std::fmt::Display, input: &mut i32, figure: i32| match is_saved {
            _ if *input == figure => {}
            true => _ = affected.insert(name.to_string(), figure),
            false => *input = figure,
        };
        let (mut weapons, mut attacks) = (None, None);
        match &mut thing {
            Thing::Npc(npc) => {
                npc.characteristics.0.iter_mut().for_each(|(stat, score)| settle(stat, score, scores[*stat]));
                let armed = |(weapon, Strike { attack, parry, damage, .. })| Armed {
                    weapon,
                    attack,
                    parry,
                    total_damage: damage,
                };
                weapons = Some(take(&mut npc.weapons).into_iter().zip(strikes).map(armed).collect());
            }
            Thing::Creature(being) | Thing::ChaosBeast(being) | Thing::Demon(being) => {
                being.characteristics.0.iter_mut().for_each(|(stat, score)| settle(stat, score, scores[*stat]));
                being.movement.iter_mut().for_each(|(way, speed)| settle(way, speed, ways[way]));
                let is_fixed = !(being.overrides.damage.is_empty() && being.overrides.total_damage.is_empty());
                let striking = |(mut attack, strike): (Attack, Strike)| {
                    settle(&format_args!("{} attack", strike.label), &mut attack.attack, strike.attack);
                    if let Some((own, parry)) = attack.parry.as_mut().zip(strike.parry) {
                        settle(&format_args!("{} parry", strike.label), own, parry);
                    }
                    let in_a_pack = || match is_fixed {
                        true => strike.damage.to_string(),
                        false => {
                            attack.with_any_bonus(&Target::Damage(strike.means()).changed_dice(&attack.dice, &holding))
                        }
                    };
                    let pack_damage = (!is_saved).then(in_a_pack);
                    Striking { attack, damage: damage[&strike.label].clone(), total_damage: strike.damage, pack_damage }
                };
                attacks = Some(take(&mut being.attacks).into_iter().zip(strikes).map(striking).collect());
            }
            _ => {}
        }
        let follower = |thing: Thing| {
            let profile = Profile::of(thing.model());
            Self::build(thing, profile, is_saved)
        };
        let summoned = thing.model_mut().followers().map(|things| take(things).into_iter().map(follower).collect());
        let no_hit_points = (attacks.is_some() && figures.hit_points.is_none()).then_some(());
        Self { thing, figures, weapons, attacks, at_times, affected, no_hit_points, summoned, check }
    }
}
