//! Stormbringer, first edition.

use super::common::half_rounded_up;
use crate::game::kinds::npc::{Group, Summoning};
use crate::table::characteristics::Stat::{Cha, Con, Dex, Int, Pow, Siz, Str};
use crate::table::characteristics::{Characteristics, Stat};

pub const STATS: [Stat; 7] = [Str, Con, Siz, Int, Pow, Dex, Cha];
pub const LEAST_TOTAL: i32 = 64;
pub const LEAST_SCORE: i32 = 3;
pub const SORCERER_INT: i32 = 16;
pub const FIRST_ELEMENTAL_CHANCE: i32 = 50;
pub const MOST_SUMMONING: i32 = 99;
pub const MOST_ELAN: i32 = 99;
pub const COMMON_TONGUE: &str = "Common";
/// Knowledge grows with each year beyond this.
const SCHOOLING_ENDS: i32 = 25;

/// +1 for each point above 12, and −1 for each below 9.
pub fn deviation(score: i32) -> i32 {
    score - score.clamp(9, 12)
}

/// A figure's parts, each with its reason.
pub type Addends<const N: usize> = [(i32, &'static str); N];

pub fn sum(parts: &[(i32, &str)]) -> i32 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.0))
}

pub fn hit_points(scores: &Characteristics) -> Addends<3> {
    sized(scores[Con], deviation(scores[Siz]))
}

pub fn creature_hit_points(scores: &Characteristics) -> Addends<3> {
    sized(scores[Con], scores[Siz] - 12)
}

fn sized(constitution: i32, size: i32) -> Addends<3> {
    let short = half_rounded_up(constitution) - constitution - size;
    [(constitution, "for CON"), (size, "for SIZ"), (short.max(0), "to make half of CON")]
}

pub fn sanity(power: i32, nation_modifier: i32) -> i32 {
    (power * 5 + nation_modifier).clamp(1, 99)
}

pub const BONUSES: [&str; 8] =
    ["attack", "parry", "agility", "manipulation", "perception", "stealth", "knowledge", "communication"];

/// In the order of [`BONUSES`].
pub fn bonuses(scores: &Characteristics) -> [Addends<4>; 8] {
    let named =
        [(Str, "for STR"), (Siz, "for SIZ"), (Int, "for INT"), (Pow, "for POW"), (Dex, "for DEX"), (Cha, "for CHA")];
    let [strength, size, wits, power, dexterity, charm] = named.map(|(stat, why)| (deviation(scores[stat]), why));
    let (small, learned, none) = ((-size.0, size.1), (wits.0 + wits.0.max(0), wits.1), (0, ""));
    let (deft, nimble) = ([strength, wits, power, dexterity], [strength, small, power, dexterity]);
    let (alert, quiet, charming) =
        ([wits, power, none, none], [small, wits, dexterity, none], [wits, power, charm, none]);
    [deft, nimble, nimble, deft, alert, quiet, [learned, none, none, none], charming]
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

/// The language of a skill such as “Speak Mabden”, and whether the skill is in writing it.
pub fn language_of(skill: &str) -> Option<(&str, bool)> {
    skill
        .strip_prefix("Speak ")
        .map(|name| (name, false))
        .or(skill.strip_prefix("Read/Write ").map(|name| (name, true)))
}

/// The least chance that someone whose native tongue is `native` has to speak `language`.
pub fn spoken(language: &str, native: &str, intelligence: i32) -> (i32, &'static str) {
    match language {
        _ if language == native => ((intelligence * 5).max(80), "for a native tongue: INT × 5, and at least 80"),
        COMMON_TONGUE => (intelligence * 3, "for a foreigner: INT × 3"),
        _ => (0, ""),
    }
}

pub fn summoning(summoning: &Summoning, scores: &Characteristics) -> Addends<2> {
    [(summoning.per_int.saturating_mul(scores[Int]), "for INT"), (summoning.training, "learnt")]
}

/// A Lord of Chaos adds 1 for each sacrifice.
pub fn calling_a_lord(is_of_chaos: bool, scores: &Characteristics) -> Addends<2> {
    [(scores[Pow], "for POW"), (if is_of_chaos { 0 } else { scores[Int] }, "for INT")]
}
