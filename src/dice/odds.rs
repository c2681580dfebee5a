//! Exact odds: how many of all the ways that the dice can fall give each total.

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::Zero;

use super::Dice;
use super::expression::{Atom, Pool, Term, divided};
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
        let (low, step, ways) = spread(dice, &mut 0.0).ok_or_else(|| {
            Diagnostic::new(format!("{dice} is past the limit on the size of an odds problem"))
                .hint("the limit is about 250D100, 1000D6, 30D20kh20, or 200,000 different totals")
        })?;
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

    pub fn mean(&self) -> f64 {
        self.totals().map(|total| total as f64 * probability(&self.chance(total, total))).sum()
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

/// The lowest total, the distance between totals, and the ways to roll each. None once `work` passes its limit.
fn spread(dice: &Dice, work: &mut f64) -> Option<(i64, i64, Vec<BigUint>)> {
    let (low, high) = dice.range().into_inner();
    let terms = || dice.0.iter().filter(|term| matches!(term.atom.range(), [low, high] if low < high));
    let step = terms().map(|term| term.times.abs()).reduce(gcd).unwrap_or(1);
    let totals = Some(high.abs_diff(low) / step as u64 + 1).filter(|&totals| totals <= MOST_TOTALS)?;
    let words = bits(dice) / 64.0 + 4.0;
    let mut ways = vec![BigUint::from(1_u8)];
    for Term { atom, times } in terms() {
        let stride = (times.abs() / step) as usize;
        let mut own = match *atom {
            Atom::Pool(pool) if pool.is_plain() => {
                afford(work, pool.count as f64 * totals as f64 * words)?;
                // A die's odds are symmetrical, so a subtracted one adds the same shape from a lower start.
                (0..pool.count).for_each(|_| add_die(&mut ways, pool.sides as usize, stride));
                continue;
            }
            Atom::Pool(pool) => {
                let [count, kept, sides] = [pool.count, pool.kept, pool.sides].map(|number| number as f64);
                afford(work, kept * kept * sides * (kept * sides / 2.0 + count.log2() * words) * words)?;
                kept_dice(pool)
            }
            Atom::Quotient(ref dice, by) => quotient(spread(dice, work)?, by),
            Atom::One => continue,
        };
        if *times < 0 {
            own.reverse();
        }
        afford(work, (ways.len() * own.len()) as f64 * words * words)?;
        ways = combined(&ways, &own, stride);
    }
    Some((low, step, ways))
}

fn afford(work: &mut f64, more: f64) -> Option<()> {
    *work += more;
    (*work <= MOST_WORK).then_some(())
}

/// The length in bits of the number of all the ways.
fn bits(dice: &Dice) -> f64 {
    let of_term = |term: &Term| match &term.atom {
        Atom::One => 0.0,
        Atom::Pool(pool) => pool.count as f64 * (pool.sides as f64).log2(),
        Atom::Quotient(dice, _) => bits(dice),
    };
    dice.0.iter().map(of_term).sum()
}

fn combined(one: &[BigUint], other: &[BigUint], stride: usize) -> Vec<BigUint> {
    let mut ways = vec![BigUint::zero(); one.len() + (other.len() - 1) * stride];
    for (at, other) in other.iter().enumerate() {
        ways[at * stride..].iter_mut().zip(one).for_each(|(sum, one)| *sum += one * other);
    }
    ways
}

fn quotient((low, step, ways): (i64, i64, Vec<BigUint>), by: i64) -> Vec<BigUint> {
    let position = |at: usize| (divided(low + at as i64 * step, by) - divided(low, by)) as usize;
    let mut divided = vec![BigUint::zero(); position(ways.len() - 1) + 1];
    ways.into_iter().enumerate().for_each(|(at, ways)| divided[position(at)] += ways);
    divided
}

/// Goes through the faces from the best down, and counts the ways in which each can complete the kept dice.
fn kept_dice(pool: Pool) -> Vec<BigUint> {
    let [count, kept, sides] = [pool.count, pool.kept, pool.sides].map(|number| number as usize);
    let empty = vec![BigUint::zero(); kept * (sides - 1) + 1];
    // By how many dice show a better face, and by their sum. Faces count from 0.
    let (mut open, mut ways) = (vec![empty.clone(); kept], empty);
    open[0][0] = 1_u8.into();
    for face in (0..sides).rev() {
        for placed in (0..kept).rev() {
            let (left, needed) = (count - placed, kept - placed);
            let (mut choices, mut completions) = (BigUint::from(1_u8), BigUint::from(face + 1).pow(left as u32));
            let (own, later) = open[placed..].split_first_mut().expect("fewer are placed than are kept");
            for showing in 0..needed {
                completions -= &choices * BigUint::from(face).pow((left - showing) as u32);
                if showing > 0 {
                    later[showing - 1][showing * face..]
                        .iter_mut()
                        .zip(&*own)
                        .for_each(|(sum, own)| *sum += own * &choices);
                }
                choices = choices * (left - showing) / (showing + 1);
            }
            ways[needed * face..].iter_mut().zip(&*own).for_each(|(sum, own)| *sum += own * &completions);
        }
    }
    if pool.keeps_lowest {
        ways.reverse();
    }
    ways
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
