//! The small rules of play, shared by `resolve` and `fight`. Each takes the dice as they fell.

use serde::Serialize;

use crate::dice::Dice;
use crate::game::terms::Edition;

pub const PARRY_PENALTY: i32 = 20;
pub const MASTERY: i32 = 90;
pub const MOST_ON_ONE: usize = 5;
/// In Elric!, anyone at or below this many hit points is senseless.
pub const KNOCKED_OUT_AT: i32 = 2;

/// From worst to best.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Fumble,
    Failure,
    Success,
    Critical,
}

impl Outcome {
    pub fn succeeds(self) -> bool {
        self >= Self::Success
    }

    pub fn name(self) -> &'static str {
        ["fumble", "failure", "success", "critical"][self as usize]
    }
}

/// The highest roll that is a critical: a tenth rounded down, or in Elric! a fifth rounded up.
pub fn critical_on(edition: Edition, chance: i32) -> i32 {
    if edition == Edition::Classic { chance.max(0) / 10 } else { (chance.max(0) + 4) / 5 }
}

/// The lowest roll that is a fumble.
pub fn fumble_on(edition: Edition, chance: i32) -> i32 {
    let is_steady = if edition == Edition::Classic { chance >= 50 } else { chance > 100 };
    if is_steady { 100 } else { 99 }
}

pub fn outcome(edition: Edition, chance: i32, roll: i32) -> Outcome {
    match roll {
        _ if roll >= fumble_on(edition, chance) => Outcome::Fumble,
        _ if roll <= critical_on(edition, chance) => Outcome::Critical,
        _ if roll <= chance => Outcome::Success,
        _ => Outcome::Failure,
    }
}

/// Whether experience raises a skill: the roll, with any INT above 12, must beat it.
pub fn improves(skill: i32, intelligence: i32, roll: i32) -> bool {
    roll + (intelligence - 12).max(0) > skill
}

/// A characteristic's change on 2D6.
pub fn characteristic_change(roll: i32) -> i32 {
    i32::from(roll == 7) - i32::from(roll == 2)
}

/// A critical hit does double, and armour stops none of it.
pub fn damage_taken(damage: i32, armor: i32, is_critical: bool) -> i32 {
    if is_critical { 2 * damage.max(0) } else { (damage - armor.max(0)).max(0) }
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Wound {
    None,
    Minor,
    Major,
    Fatal,
}

/// `left` is the hit points before the blow, and `major` the size of a major wound.
pub fn wound(damage: i32, left: i32, major: i32, is_critical: bool) -> Wound {
    match damage {
        _ if damage >= left => Wound::Fatal,
        _ if damage >= major || is_critical => Wound::Major,
        1.. => Wound::Minor,
        _ => Wound::None,
    }
}

/// A point is lost for every 4 hit points, and a major wound halves what remains.
pub fn wounded_dexterity(dexterity: i32, lost: i32, has_major_wound: bool) -> i32 {
    let left = (dexterity - lost / 4).max(0);
    if has_major_wound { super::common::half_rounded_up(left) } else { left }
}

/// A D6 for each 3 metres or part, one more in plate, and two fewer onto something soft.
pub fn falling(metres: f64, in_plate: bool, is_soft: bool) -> Dice {
    let dice = ((metres / 3.0).ceil() as i32).max(1) + i32::from(in_plate);
    Dice::new(dice, 6).plus(&Dice::new(if is_soft { -2 } else { 0 }, 6))
}

pub fn chance_not_to_catch_fire(power: i32, in_plate: bool) -> i32 {
    power * if in_plate { 5 } else { 3 }
}

/// Elan after a call for help: less the roll if it was answered, and halved if not.
pub fn elan_after_calling(elan: i32, roll: i32) -> i32 {
    if roll <= elan { elan - roll } else { super::common::half_rounded_up(elan) }
}

/// A tenth of the allegiance, rounded up; for a Champion, POW × 3.
pub fn invocation(allegiance: i32, champion_power: Option<i32>) -> i32 {
    champion_power.map_or((allegiance + 9) / 10, |power| power * 3)
}
