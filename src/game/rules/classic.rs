//! Stormbringer, first edition.

use super::common::half_rounded_up;
use crate::base::Named;
use crate::game::kinds::npc::{Group, Pact, Summoning};
use crate::table::characteristics::Stat::{Cha, Con, Dex, Int, Pow, Siz, Str};
use crate::table::characteristics::{Characteristics, Stat};

pub const STATS: [Stat; 7] = [Str, Con, Siz, Int, Pow, Dex, Cha];
pub const LEAST_TOTAL: i32 = 64;
pub const LEAST_SCORE: i32 = 3;
pub const SORCERER_INT: i32 = 16;
pub const FIRST_ELEMENTAL_CHANCE: i32 = 50;
pub const MOST_ELAN: i32 = 99;
pub const COMMON_TONGUE: &str = "Common";
/// Knowledge grows with each year beyond this.
const SCHOOLING_ENDS: i32 = 25;

/// +1 for each point above 12, and −1 for each below 9.
pub fn deviation(score: i32) -> i32 {
    score - score.clamp(9, 12)
}

pub fn hit_points(scores: &Characteristics) -> i32 {
    (scores[Con] + deviation(scores[Siz])).max(half_rounded_up(scores[Con]))
}

pub fn creature_hit_points(scores: &Characteristics) -> i32 {
    (scores[Con] + scores[Siz] - 12).max(half_rounded_up(scores[Con]))
}

pub fn sanity(power: i32, nation_modifier: i32) -> i32 {
    (power * 5 + nation_modifier).clamp(1, 99)
}

pub const BONUSES: [&str; 8] =
    ["attack", "parry", "agility", "manipulation", "perception", "stealth", "knowledge", "communication"];

/// In the order of [`BONUSES`].
pub fn bonuses(scores: &Characteristics) -> [i32; 8] {
    let [strength, size, wits, power, dexterity, charm] =
        [Str, Siz, Int, Pow, Dex, Cha].map(|stat| deviation(scores[stat]));
    let (deft, nimble) = (strength + wits + power + dexterity, strength + power + dexterity - size);
    [deft, nimble, nimble, deft, wits + power, wits + dexterity - size, wits + wits.max(0), charm + wits + power]
}

/// The bonus that a group of skills gets.
pub fn bonus_of(group: Group) -> Option<&'static str> {
    Some(match group {
        Group::Agility => "agility",
        Group::Manipulation => "manipulation",
        Group::Perception => "perception",
        Group::Stealth => "stealth",
        Group::Knowledge | Group::Lore | Group::Languages => "knowledge",
        Group::Communication => "communication",
        Group::General => return None,
    })
}

pub fn years_of_experience(age: u32) -> i32 {
    (age as i32 - SCHOOLING_ENDS).max(0)
}

/// What is added to a trained skill of this group. `experience` is the years over 25 times the class's rate.
pub fn trained_bonus(group: Group, bonuses: &Named<i32>, experience: i32) -> i32 {
    let bonus = bonus_of(group);
    bonus.and_then(|name| bonuses.get(name)).unwrap_or(&0) + if bonus == Some("knowledge") { experience } else { 0 }
}

pub fn skill(group: Group, training: i32, bonuses: &Named<i32>, experience: i32) -> i32 {
    let chance = match (training > 0, group) {
        (true, _) => training + trained_bonus(group, bonuses, experience),
        (false, Group::Lore | Group::Languages) => 0,
        (false, _) => training + trained_bonus(group, bonuses, 0),
    };
    chance.clamp(0, 100)
}

/// The least chance that someone whose native tongue is `native` has to speak `language`.
pub fn spoken(language: &str, native: &str, intelligence: i32) -> i32 {
    match language {
        _ if language == native => (intelligence * 5).clamp(80, 100),
        COMMON_TONGUE => (intelligence * 3).min(100),
        _ => 0,
    }
}

pub fn summoning(summoning: &Summoning, scores: &Characteristics) -> i32 {
    summoning.training.saturating_add(summoning.per_int.saturating_mul(scores[Int])).clamp(0, 99)
}

/// A Lord of Chaos adds 1 for each sacrifice.
pub fn calling_a_lord(pact: &Pact, scores: &Characteristics) -> i32 {
    (scores[Pow] + if pact.of_chaos { 0 } else { scores[Int] }).min(99)
}
