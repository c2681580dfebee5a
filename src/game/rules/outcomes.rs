//! The small rules of play, shared by `resolve` and `fight`. Each takes the dice as they fell.

use serde::Serialize;

use super::Profile;
use super::common::half_rounded_up;
use crate::dice::Dice;
use crate::game::terms::Edition;
use crate::table::Trait;
use crate::table::characteristics::Stat;

pub const PARRY_PENALTY: i32 = 20;
/// CON times this avoids a disease, and POW times this recovers from it.
pub const AGAINST_DISEASE: i32 = 2;
pub const MASTERY: i32 = 90;
pub const MOST_ON_ONE: usize = 5;
/// In Elric!, anyone at or below this many hit points is senseless.
const KNOCKED_OUT_AT: i32 = 2;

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

pub fn most_skill(edition: Edition) -> i32 {
    if edition == Edition::Classic { 100 } else { 999 }
}

/// What is added to a roll for experience.
pub fn quickness(intelligence: i32) -> i32 {
    super::classic::deviation(intelligence).max(0)
}

/// Whether experience raises a skill. Those of Elric! pass 100, so there 00 always teaches something.
pub fn improves(edition: Edition, skill: i32, intelligence: i32, roll: i32) -> bool {
    roll + quickness(intelligence) > skill || (edition == Edition::Elric && roll == 100)
}

/// What a week under a master adds, if that is above nought.
pub fn week_of_training() -> Dice {
    Dice::new(1, 6).plus(&(-2).into())
}

pub fn major_wound(hit_points: i32) -> i32 {
    half_rounded_up(hit_points)
}

pub fn madness_threshold(starting_sanity: i32) -> i32 {
    half_rounded_up(starting_sanity)
}

pub fn is_knocked_out(edition: Edition, hit_points: i32) -> bool {
    edition == Edition::Elric && hit_points <= KNOCKED_OUT_AT
}

/// Above CON, a major wound that is not tended kills.
pub fn untended_roll() -> Dice {
    Dice::new(1, 20)
}

/// The CON that it takes from one who lives.
pub fn untended_loss() -> Dice {
    Dice::new(1, 6)
}

pub fn major_burn() -> Dice {
    Dice::new(1, 10)
}

/// The CON that a disease takes.
pub fn wasting() -> Dice {
    Dice::new(1, 4)
}

/// What First Aid restores. A fumble costs half of what was `lost`.
pub fn first_aid(outcome: Outcome, lost: i32) -> Dice {
    match outcome {
        Outcome::Critical => Dice::new(1, 3).plus(&3.into()),
        Outcome::Success => Dice::new(1, 3),
        Outcome::Failure => Dice::default(),
        Outcome::Fumble => (-half_rounded_up(lost)).into(),
    }
}

/// The chance not to give way to revulsion: a Sanity roll, or without Sanity, POW × 5.
pub fn nerve(profile: &Profile) -> i32 {
    profile.figures.sanity.map_or(profile.scores[Stat::Pow] * 5, |sanity| sanity + profile.sanity_roll)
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

/// A point for every 4 hit points that minor wounds have taken.
pub fn dexterity_lost(to_minor_wounds: i32) -> i32 {
    to_minor_wounds / 4
}

/// A major wound halves what the minor ones have left.
pub fn wounded_dexterity(dexterity: i32, lost_to_minor_wounds: i32, has_major_wound: bool) -> i32 {
    let left = (dexterity - dexterity_lost(lost_to_minor_wounds)).max(0);
    if has_major_wound { half_rounded_up(left) } else { left }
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
    if roll <= elan { elan - roll } else { half_rounded_up(elan) }
}

/// A tenth of the allegiance, rounded up; for a Champion, POW × 3.
pub fn invocation(allegiance: i32, champion_power: Option<i32>) -> i32 {
    champion_power.map_or((allegiance + 9) / 10, |power| power * 3)
}

/// By a blow, which is magical if it is from a demon weapon or a thing of Chaos.
pub fn can_be_hurt(traits: &[(Trait, Dice)], is_magical: bool) -> bool {
    !traits.iter().any(|&(own, _)| own == Trait::Immaterial || (own == Trait::Protected && !is_magical))
}
