//! What both editions share.

use crate::dice::Dice;
use crate::game::kinds::npc::Build;
use crate::game::money::Money;

pub const HUMAN_MOVE: i32 = 8;
pub const LEAST_MOVE: i32 = 1;

pub fn half_rounded_up(number: i32) -> i32 {
    (number + 1).div_euclid(2)
}

pub fn resistance(active: i32, passive: i32) -> i32 {
    (50 + 5 * (active - passive)).clamp(5, 95)
}

/// The chance to bind a demon. An Agent of Chaos never has less than an even one.
pub fn binding(power: i32, demon_power: i32, agent_of_chaos: bool) -> i32 {
    resistance(power, demon_power).max(if agent_of_chaos { 50 } else { 0 })
}

/// Half a damage bonus has dice of half the size.
pub fn half_bonus(bonus: &Dice) -> Dice {
    bonus.resized(|sides| sides / 2)
}

/// A load in halves of ENC, since packed things count half.
#[derive(Debug, Clone, Copy, Default)]
pub struct Load(i64);

impl Load {
    pub fn add(&mut self, enc: i64, packed: bool) {
        self.0 += enc * if packed { 1 } else { 2 };
    }

    /// Coins count 1 ENC for each full STR of them.
    pub fn add_coins(&mut self, count: i64, strength: i32, packed: bool) {
        self.add(count / i64::from(strength.max(1)), packed);
    }

    /// An odd half is not counted.
    pub fn enc(self) -> i32 {
        (self.0 / 2).clamp(0, 1_000_000) as i32
    }
}

/// For a month: INT coins of the rank's kind.
pub fn income(coin: Money, intelligence: i32) -> Money {
    coin.times(intelligence.into())
}

pub fn movement(encumbrance: i32, strength: i32) -> [(i32, &'static str); 2] {
    [(HUMAN_MOVE, "unburdened"), (-(encumbrance - strength).max(0), "for ENC above STR")]
}

/// In centimetres: 140 at SIZ 3, 170 at 11 and 195 at 18. Beyond that, SIZ is more bulk than height.
pub fn height(size: i32) -> i32 {
    match size {
        ..=11 => 140 + (size - 3) * 30 / 8,
        12..=18 => 170 + (size - 11) * 25 / 7,
        19.. => 195 + (size - 18) * 2,
    }
}

/// The centimetres by which a child falls short of that.
pub fn growth_to_come(age: u32) -> i32 {
    5 * 16_u32.saturating_sub(age) as i32
}

/// In kilograms, from a body-mass index that rises with build and SIZ.
pub fn weight(height: i32, size: i32, build: Build) -> i32 {
    let index = match build {
        Build::Slight => 19.5,
        Build::Average => 23.0,
        Build::Heavy => 27.5,
    };
    ((index + f64::from(size - 11) * 0.15) * (f64::from(height) / 100.0).powi(2)).round() as i32
}
