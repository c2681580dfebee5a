//! Exact odds: how many of all the ways that the dice can fall give each total.

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::Zero;

use super::Dice;
use crate::base::diagnostic::Diagnostic;

/// The most totals, and the most additions of one machine word, that a problem may take.
const MOST_TOTALS: u64 = 200_000;
const MOST_WORK: f64 = 2.5e8;

pub type Chance = Ratio<BigUint>;

pub struct Odds {
    low: i64,
    /// The distance between one total and the next.
    step: i64,
    /// The ways to roll less than each total, and at the end, all the ways.
    below: Vec<BigUint>,
}

impl Odds {
    pub fn of(dice: &Dice) -> Result<Self, Diagnostic> {
        let (low, high) = dice.range().into_inner();
        let terms = || dice.terms().filter(|&[count, sides, _]| count > 0 && sides > 1);
        let step = terms().map(|[.., times]| times.abs()).reduce(gcd).unwrap_or(1);
        let totals = high.abs_diff(low) / step as u64 + 1;
        let (count, bits) = terms().fold((0.0, 0.0), |(all, bits), [count, sides, _]| {
            (all + count as f64, bits + count as f64 * (sides as f64).log2())
        });
        if totals > MOST_TOTALS || count * totals as f64 * (bits / 64.0 + 4.0) > MOST_WORK {
            return Err(Diagnostic::new(format!("{dice} is past the limit on the size of an odds problem"))
                .hint("the limit is about 250D100, 1000D6, or 200,000 different totals"));
        }
        let mut ways = vec![BigUint::from(1_u8)];
        for [count, sides, times] in terms() {
            // A die's odds are symmetrical, so a subtracted one adds the same shape from a lower start.
            (0..count).for_each(|_| add_die(&mut ways, sides as usize, (times.abs() / step) as usize));
        }
        let mut below = vec![BigUint::zero()];
        for ways in ways {
            below.push(ways + &below[below.len() - 1]);
        }
        Ok(Self { low, step, below })
    }

    pub fn all_ways(&self) -> &BigUint {
        &self.below[self.below.len() - 1]
    }

    /// The ways to roll from `low` to `high`.
    pub fn ways(&self, low: i64, high: i64) -> BigUint {
        let below = |total: i64| {
            &self.below[(total.saturating_sub(self.low).saturating_add(self.step - 1) / self.step)
                .clamp(0, self.below.len() as i64 - 1) as usize]
        };
        if low > high { BigUint::zero() } else { below(high.saturating_add(1)) - below(low) }
    }

    /// Not in its lowest terms, since reducing large fractions is slow.
    pub fn chance(&self, low: i64, high: i64) -> Chance {
        Ratio::new_raw(self.ways(low, high), self.all_ways().clone())
    }

    /// Every total that can come up.
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        self.below
            .windows(2)
            .enumerate()
            .filter(|(_, pair)| pair[0] != pair[1])
            .map(|(at, _)| self.low + at as i64 * self.step)
    }
}

/// Each total gathers the `sides` totals below it that lie `stride` apart, as a running sum less what has fallen behind.
fn add_die(ways: &mut Vec<BigUint>, sides: usize, stride: usize) {
    ways.resize(ways.len() + (sides - 1) * stride, BigUint::zero());
    for at in stride..ways.len() {
        let (before, from) = ways.split_at_mut(at);
        from[0] += &before[at - stride];
    }
    for at in (sides * stride..ways.len()).rev() {
        let (before, from) = ways.split_at_mut(at);
        from[0] -= &before[at - sides * stride];
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The nearest number, from 0 to 1.
pub fn probability(chance: &Chance) -> f64 {
    use num_traits::ToPrimitive;
    let excess = chance.denom().bits().saturating_sub(1000);
    let [ways, all] = [chance.numer(), chance.denom()].map(|number| (number >> excess).to_f64().unwrap_or(0.0));
    ways / all
}

/// As a percentage, with as many decimals as it takes to say something.
pub fn percentage(probability: f64) -> String {
    match probability * 100.0 {
        percent if percent > 0.0 && percent < 0.005 => "<0.01%".into(),
        percent if percent > 99.95 && percent < 100.0 => ">99.9%".into(),
        percent if (percent - percent.round()).abs() < 1e-9 => format!("{percent:.0}%"),
        percent if percent < 1.0 => format!("{percent:.2}%"),
        percent => format!("{percent:.1}%"),
    }
}
