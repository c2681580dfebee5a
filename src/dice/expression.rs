//! Sums of dice and numbers, as the rules write them: `3D6`, `1D8+1`, `−1D4`, `100 × 1D100`, `d%`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::Rng;
use crate::base::diagnostic::Diagnostic;
use crate::base::words;

const MOST_DICE: i64 = 10_000;
// With these two, no total can overflow.
const LARGEST_NUMBER: i64 = 1_000_000;
const MOST_TERMS: usize = 100;

/// `count` dice of `sides`, multiplied by `times`. A plain number has no dice, and is its `times`.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Term {
    count: i64,
    sides: i64,
    times: i64,
}

impl Term {
    /// A D66 is two D6s, read as tens and units, and a D666 is three.
    fn by_digits(self) -> Vec<Self> {
        let places: &[i64] = match self.sides {
            66 => &[10, 1],
            666 => &[100, 10, 1],
            _ => return vec![self],
        };
        places.iter().map(|place| Self { sides: 6, times: self.times * place, ..self }).collect()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Dice(Vec<Term>);

impl Dice {
    pub fn new(count: i32, sides: i32) -> Self {
        Self(vec![Term { count: count.abs().into(), sides: sides.into(), times: count.signum().into() }]).tidied()
    }

    pub fn single(sides: i64) -> Self {
        Self(vec![Term { count: 1, sides, times: 1 }])
    }

    pub fn roll(&self, rng: &mut Rng) -> i64 {
        let roll = |term: &Term| match term.count {
            0 => term.times,
            count => (0..count).map(|_| rng.between(1, term.sides)).sum::<i64>() * term.times,
        };
        self.0.iter().map(roll).sum()
    }

    /// A roll for a game figure, held to a size that further sums cannot overflow.
    pub fn score(&self, rng: &mut Rng) -> i32 {
        self.roll(rng).clamp(-LARGEST_NUMBER, LARGEST_NUMBER) as i32
    }

    pub fn range(&self) -> RangeInclusive<i64> {
        let (mut low, mut high) = (0, 0);
        for term in &self.0 {
            let ends = [term.count.max(1) * term.times, (term.count * term.sides).max(1) * term.times];
            low += ends[0].min(ends[1]);
            high += ends[0].max(ends[1]);
        }
        low..=high
    }

    /// Each term as its count, sides and multiplier. A plain number has a count of 0, and is its multiplier.
    pub fn terms(&self) -> impl Iterator<Item = [i64; 3]> + Clone {
        self.0.iter().map(|term| [term.count, term.sides, term.times])
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_dice(&self) -> bool {
        self.0.iter().any(|term| term.count > 0)
    }

    /// The same dice with other numbers of sides.
    pub fn resized(&self, sides: impl Fn(i64) -> i64) -> Self {
        Self(self.0.iter().map(|&term| Term { sides: sides(term.sides).max(1), ..term }).collect())
    }

    /// The sum of both, with its plain numbers gathered at the end.
    pub fn plus(&self, other: &Dice) -> Self {
        let (mut terms, numbers): (Vec<Term>, Vec<Term>) =
            self.0.iter().chain(&other.0).partition(|term| term.count > 0);
        terms.push(Term { count: 0, sides: 0, times: numbers.iter().map(|number| number.times).sum() });
        Self(terms).tidied()
    }

    /// As a modifier: `+1D4`, `-1D6` or `0`.
    pub fn signed(&self) -> String {
        if self.0.first().is_some_and(|term| term.times > 0) { format!("+{self}") } else { self.to_string() }
    }

    fn tidied(mut self) -> Self {
        self.0.retain(|term| term.times != 0);
        self
    }
}

impl From<i32> for Dice {
    fn from(number: i32) -> Self {
        Self(vec![Term { count: 0, sides: 0, times: number.into() }]).tidied()
    }
}

impl FromStr for Dice {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        parse(text).map_err(|cause| {
            Diagnostic::new(format!("cannot read “{}” as dice: {cause}", words::shorten(text)))
                .hint("write dice as in 3D6, 1D8+1, 2D6-1D4 or 100 x 1D100")
        })
    }
}

fn parse(text: &str) -> Result<Dice, String> {
    let plain = text.trim().to_ascii_lowercase().replace(words::is_dash, "-").replace(['×', 'x'], "*");
    let mut rest = plain.as_str();

    let mut terms = Vec::new();
    loop {
        let negative = rest.starts_with('-');
        rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let (product, after) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        terms.extend(parse_product(product, negative)?.by_digits());
        if terms.len() > MOST_TERMS {
            return Err(format!("it has more than {MOST_TERMS} terms"));
        }
        if after.is_empty() {
            return Ok(Dice(terms).tidied());
        }
        rest = after;
    }
}

fn parse_product(product: &str, negative: bool) -> Result<Term, String> {
    let mut term = Term { count: 0, sides: 0, times: if negative { -1 } else { 1 } };
    for factor in product.split('*') {
        let Some((count, sides)) = factor.split_once('d') else {
            term.times *= parse_number(factor.trim().trim_end_matches('%'))?;
            if term.times.abs() > LARGEST_NUMBER {
                return Err(too_large());
            }
            continue;
        };
        if term.count > 0 {
            return Err("dice can be multiplied only by a number".into());
        }
        term.count = if count.trim().is_empty() { 1 } else { parse_number(count)? };
        term.sides = if matches!(sides.trim(), "%" | "00") { 100 } else { parse_number(sides)? };
        if term.count == 0 || term.sides == 0 {
            return Err("it needs at least one die of at least one side".into());
        }
        if term.count > MOST_DICE {
            return Err(format!("the limit is {} dice in a term", words::grouped(MOST_DICE)));
        }
    }
    Ok(term)
}

fn parse_number(text: &str) -> Result<i64, String> {
    let text = text.trim();
    if text.is_empty() {
        return Err("a number is missing".into());
    }
    let digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    if !text.split(',').enumerate().all(|(at, group)| digits(group) && (at == 0 || group.len() == 3)) {
        return Err(format!("“{}” is not a number", words::shorten(text)));
    }
    text.replace(',', "").parse().ok().filter(|&number| number <= LARGEST_NUMBER).ok_or_else(too_large)
}

fn too_large() -> String {
    format!("the limit on a number is {}", words::grouped(LARGEST_NUMBER))
}

impl TryFrom<String> for Dice {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        text.parse()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("0");
        }
        for (at, &Term { count, sides, times }) in self.0.iter().enumerate() {
            if times < 0 || at > 0 {
                f.write_str(if times < 0 { "-" } else { "+" })?;
            }
            match (count, times.abs()) {
                (0, number) => write!(f, "{number}")?,
                (_, 1) => write!(f, "{count}D{sides}")?,
                (_, times) => write!(f, "{count}D{sides}×{times}")?,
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
