//! Sums of dice and numbers: `3D6`, `1D8+1`, `100 × 1D100`, `4D6kh3`, `1D100/2`.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use super::{Rng, allowance};

/// The largest number that can be written, and the largest game figure.
pub(super) const LARGEST_NUMBER: i64 = 1_000_000;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Term {
    pub atom: Atom,
    pub times: i64,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Atom {
    One,
    Pool(Pool),
    /// Rounded up, as the rules round.
    Quotient(Dice, i64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pool {
    pub count: i64,
    pub sides: i64,
    /// How many of them count.
    pub kept: i64,
    pub keeps_lowest: bool,
}

impl Pool {
    pub fn plain(count: i64, sides: i64) -> Self {
        Self { count, sides, kept: count, keeps_lowest: false }
    }

    pub fn is_plain(self) -> bool {
        self.kept == self.count
    }

    fn roll(self, rng: &mut Rng) -> i64 {
        let faces = (0..self.count).map(|_| rng.between(1, self.sides));
        if self.is_plain() {
            return faces.sum();
        }
        let mut faces: Vec<i64> = faces.collect();
        faces.sort_unstable_by_key(|&face| if self.keeps_lowest { face } else { -face });
        faces[..self.kept as usize].iter().sum()
    }
}

pub(super) fn divided(total: i64, by: i64) -> i64 {
    (total + by - 1).div_euclid(by)
}

impl Atom {
    pub fn range(&self) -> [i64; 2] {
        match self {
            Self::One => [1, 1],
            Self::Pool(pool) => [pool.kept, pool.kept * pool.sides],
            Self::Quotient(dice, by) => <[i64; 2]>::from(dice.range().into_inner()).map(|end| divided(end, *by)),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Dice(pub(super) Vec<Term>);

impl Dice {
    pub fn new(count: i32, sides: i32) -> Self {
        Self::of([Term {
            atom: Atom::Pool(Pool::plain(count.abs().into(), sides.into())),
            times: count.signum().into(),
        }])
    }

    pub fn single(sides: i64) -> Self {
        Self::of([Term { atom: Atom::Pool(Pool::plain(1, sides)), times: 1 }])
    }

    pub(super) fn of(terms: impl IntoIterator<Item = Term>) -> Self {
        Self(terms.into_iter().filter(|term| term.times != 0).collect())
    }

    pub fn roll(&self, rng: &mut Rng) -> i64 {
        if allowance::take(self.count()) { self.total(rng) } else { *self.range().start() }
    }

    fn total(&self, rng: &mut Rng) -> i64 {
        let roll = |Term { atom, times }: &Term| {
            times
                * match atom {
                    Atom::One => 1,
                    Atom::Pool(pool) => pool.roll(rng),
                    Atom::Quotient(dice, by) => divided(dice.total(rng), *by),
                }
        };
        self.0.iter().map(roll).sum()
    }

    /// A roll for a game figure, held to a size that further sums cannot overflow.
    pub fn score(&self, rng: &mut Rng) -> i32 {
        self.roll(rng).clamp(-LARGEST_NUMBER, LARGEST_NUMBER) as i32
    }

    /// The game figure that it is, if it has no dice.
    pub fn number(&self) -> Option<i32> {
        (!self.has_dice()).then(|| self.constant())
    }

    /// The sum of its plain numbers.
    pub fn constant(&self) -> i32 {
        let sum: i64 = self.0.iter().filter(|term| term.atom == Atom::One).map(|term| term.times).sum();
        sum.clamp(-LARGEST_NUMBER, LARGEST_NUMBER) as i32
    }

    pub fn range(&self) -> RangeInclusive<i64> {
        let (mut low, mut high) = (0_i64, 0_i64);
        for term in &self.0 {
            let [one, other] = term.atom.range().map(|end| end.saturating_mul(term.times));
            (low, high) = (low.saturating_add(one.min(other)), high.saturating_add(one.max(other)));
        }
        low..=high
    }

    /// How many dice one roll takes.
    pub fn count(&self) -> i64 {
        let count = |term: &Term| match &term.atom {
            Atom::One => 0,
            Atom::Pool(pool) => pool.count,
            Atom::Quotient(dice, _) => dice.count(),
        };
        self.0.iter().map(count).sum()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_dice(&self) -> bool {
        self.0.iter().any(|term| term.atom != Atom::One)
    }

    pub fn divides(&self) -> bool {
        self.0.iter().any(|term| matches!(term.atom, Atom::Quotient(..)))
    }

    /// Whether some total within its range might never come up, as on a D66.
    pub fn may_skip(&self) -> bool {
        self.divides() || self.0.iter().any(|term| term.atom != Atom::One && term.times.abs() > 1)
    }

    /// For the site's script: each term is `[count, sides, times, kept]`, with `kept` below nought for the lowest dice,
    /// or `[terms, divisor, times]`.
    pub fn for_script(&self) -> Value {
        let term = |Term { atom, times }: &Term| match atom {
            Atom::One => json!([0, 0, times]),
            Atom::Pool(pool) if pool.is_plain() => json!([pool.count, pool.sides, times]),
            Atom::Pool(pool) => {
                json!([pool.count, pool.sides, times, if pool.keeps_lowest { -pool.kept } else { pool.kept }])
            }
            Atom::Quotient(dice, by) => json!([dice.for_script(), by, times]),
        };
        self.0.iter().map(term).collect()
    }

    /// The same dice with other numbers of sides.
    pub fn resized(&self, sides: impl Fn(i64) -> i64) -> Self {
        let resize = |term: &Term| match term.atom {
            Atom::Pool(pool) => Term { atom: Atom::Pool(Pool { sides: sides(pool.sides).max(1), ..pool }), ..*term },
            _ => term.clone(),
        };
        Self::of(self.0.iter().map(resize))
    }

    /// The sum of both, with its plain numbers gathered at the end.
    pub fn plus(&self, other: &Dice) -> Self {
        let terms = || self.0.iter().chain(&other.0);
        let number = terms().filter(|term| term.atom == Atom::One).map(|term| term.times).sum();
        Self::of(
            terms().filter(|term| term.atom != Atom::One).cloned().chain([Term { atom: Atom::One, times: number }]),
        )
    }

    /// So many rolls of them, added up.
    pub fn repeated(&self, count: i32) -> Self {
        (0..count).fold(Self::default(), |sum, _| sum.plus(self)).tidy()
    }

    /// Multiplied by `times / by`, and rounded up.
    pub fn scaled(&self, times: i64, by: i64) -> Self {
        let product =
            Self::of(self.0.iter().map(|term| Term { times: term.times.saturating_mul(times), ..term.clone() }));
        match by {
            1 => product,
            _ if product.has_dice() => Self::of([Term { atom: Atom::Quotient(product, by), times: 1 }]),
            _ => Self::of([Term { atom: Atom::One, times: divided(*product.range().start(), by) }]),
        }
    }

    /// With like dice joined: first those that are added, then those that are taken away, and then the number.
    pub fn tidy(&self) -> Self {
        let mut terms: Vec<Term> = Vec::new();
        for term in self.plus(&Self::default()).0 {
            let joined = terms.iter_mut().find_map(|earlier| match (&mut earlier.atom, &term.atom) {
                (Atom::Pool(pool), Atom::Pool(more))
                    if earlier.times == term.times
                        && pool.sides == more.sides
                        && pool.is_plain()
                        && more.is_plain() =>
                {
                    *pool = Pool::plain(pool.count + more.count, pool.sides);
                    Some(())
                }
                _ => None,
            });
            terms.extend(joined.is_none().then_some(term));
        }
        terms.sort_by_key(|term| (term.atom == Atom::One, term.times < 0));
        Self(terms)
    }

    /// As a modifier: `+1D4`, `-1D6` or `0`.
    pub fn signed(&self) -> String {
        if self.0.first().is_some_and(|term| term.times > 0) { format!("+{self}") } else { self.to_string() }
    }
}

impl From<i32> for Dice {
    fn from(number: i32) -> Self {
        Self::of([Term { atom: Atom::One, times: number.into() }])
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}D{}", self.count, self.sides)?;
        if self.is_plain() { Ok(()) } else { write!(f, "k{}{}", if self.keeps_lowest { 'l' } else { 'h' }, self.kept) }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("0");
        }
        for (at, Term { atom, times }) in self.0.iter().enumerate() {
            if *times < 0 || at > 0 {
                f.write_str(if *times < 0 { "-" } else { "+" })?;
            }
            match atom {
                Atom::One => write!(f, "{}", times.abs())?,
                Atom::Pool(pool) => pool.fmt(f)?,
                Atom::Quotient(dice, by) if matches!(dice.0[..], [Term { times: 1.., .. }]) => {
                    write!(f, "{dice}/{by}")?
                }
                Atom::Quotient(dice, by) => write!(f, "({dice})/{by}")?,
            }
            if *atom != Atom::One && times.abs() > 1 {
                write!(f, "×{}", times.abs())?;
            }
        }
        Ok(())
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
