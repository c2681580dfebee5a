//! Elric!

use super::common::half_rounded_up;
use crate::dice::Dice;
use crate::game::kinds::npc::{Allegiance, DamageBand};
use crate::table::Range;
use crate::table::characteristics::Stat::{App, Con, Dex, Int, Pow, Siz, Str};
use crate::table::characteristics::{Characteristics, Stat};

pub const STATS: [Stat; 7] = [Str, Con, Siz, Int, Pow, Dex, App];
pub const ROLLS: [(&str, Stat); 4] = [("idea", Int), ("luck", Pow), ("dexterity", Dex), ("charisma", App)];
pub const OTHER_LANGUAGE: &str = "Other Language";
pub const FLY: &str = "Fly";
pub const SUMMONING: &str = "Summoning";
pub const CASTER_POW: i32 = 16;
pub const OCCUPATION_POINTS: i32 = 250;
/// How many skills get the points of personal interest, or of a custom occupation.
pub const CHOSEN_SKILLS: usize = 13;
pub const INTEREST_POINTS: i32 = 20;
pub const CUSTOM_POINTS: i32 = 40;
pub const CHAMPION_SCORE: i32 = 100;
/// What a critical summoning adds to one roll in the bargaining, and to POW in the binding.
pub const CRITICAL_BARGAIN: i32 = 25;
pub const CRITICAL_BINDING: i32 = 5;
pub const TRUE_NAME_BONUS: i32 = 20;
pub const KNOWN_BREED_BONUS: i32 = 10;
/// Whatever the POW.
pub const SPELL_FUMBLES_ON: i32 = 99;
/// Age takes these in turn.
pub const AGEING: [Stat; 5] = [Str, Con, Pow, Int, Dex];
pub const POINTS_PER_AGEING: i32 = 20;
const ALLEGIANCE_LEAD: i32 = 20;

/// INT and POW have no ceiling.
pub fn ceiling(stat: Stat) -> i32 {
    if matches!(stat, Int | Pow) { i32::MAX } else { 21 }
}

pub fn hit_points(scores: &Characteristics) -> (i32, &'static str) {
    (half_rounded_up(scores[Con] + scores[Siz]), "for half of CON + SIZ")
}

pub fn characteristic_roll(score: i32) -> i32 {
    score * 5
}

/// One point is lost at 50, and one more every five years.
pub fn points_lost_to_age(age: u32) -> usize {
    age.saturating_sub(45) as usize / 5
}

/// The band for a STR + SIZ above the table's `last` row: one more D6 for each further 16 or part.
pub fn band_beyond(last: &DamageBand, total: i64) -> DamageBand {
    let steps = (total - last.total.high + 15) / 16;
    let dice = (last.melee.range().start() + steps).min(10_000);
    let high = last.total.high + 16 * steps;
    DamageBand { total: Range { low: high - 15, high }, melee: Dice::new(dice as i32, 6), missile: None }
}

/// Chaos-born things roll a positive bonus in D8s.
pub fn chaotic_bonus(bonus: &Dice) -> Dice {
    if *bonus.range().start() > 0 { bonus.resized(|_| 8) } else { bonus.clone() }
}

/// The force that leads both others by 20 or more.
pub fn allied_with(allegiance: &Allegiance) -> Option<&'static str> {
    let mut forces = [(allegiance.chaos, "Chaos"), (allegiance.balance, "the Balance"), (allegiance.law, "Law")];
    forces.sort_unstable();
    (forces[2].0 - forces[1].0 >= ALLEGIANCE_LEAD).then_some(forces[2].1)
}
