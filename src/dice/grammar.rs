//! The one reader of dice, for commands, tables, running text and the site.
//!
//! ```text
//! sum     = [sign] product {sign product}
//! product = factor {("x" | "/") factor}
//! factor  = number | [count] "d" sides [("k" | "kh" | "kl" | "dh" | "dl") [count]] | "(" sum ")"
//! ```

use std::str::FromStr;

use super::Rng;
use super::expression::{Atom, Dice, LARGEST_NUMBER, Pool, Term};
use crate::base::diagnostic::Diagnostic;
use crate::base::words;

const MOST_DICE: i64 = 10_000;
const MOST_TERMS: usize = 100;
pub(super) const DEEPEST_BRACKETS: usize = 8;
/// Sums of totals below this cannot overflow.
const LARGEST_TOTAL: u64 = 10_u64.pow(16);
const FINEST_SCALE: i64 = 1000;

/// Dice that may have a fraction in them, as in `1D20 × 1.5`.
#[derive(Debug, Clone, PartialEq)]
pub struct Amount {
    /// They give `scale` times the amount.
    pub dice: Dice,
    pub scale: i64,
}

impl Amount {
    pub fn roll(&self, rng: &mut Rng) -> String {
        let total = self.dice.roll(rng);
        let sign = if total < 0 { "-" } else { "" };
        let fraction = format!(".{}", &(self.scale + total.abs() % self.scale).to_string()[1..]);
        let whole = words::grouped(total.abs() / self.scale);
        format!("{sign}{whole}{}", fraction.trim_end_matches('0').trim_end_matches('.'))
    }

    pub(super) fn read(text: &str) -> Result<Self, String> {
        let plain = text.to_ascii_lowercase().replace(words::is_dash, "-").replace(['×', 'x'], "*").replace('÷', "/");
        let mut parser = DiceParser { rest: &plain, factors: 0, depth: 0 };
        let amount = parser.sum()?;
        match parser.rest.trim() {
            "" => Ok(amount),
            rest => Err(format!("“{}” is left over", words::shorten(rest))),
        }
    }

    fn checked(dice: Dice, scale: i64) -> Result<Self, String> {
        let (low, high) = dice.range().into_inner();
        if dice.0.iter().any(|term| term.times.abs() > LARGEST_NUMBER)
            || low.unsigned_abs().max(high.unsigned_abs()) > LARGEST_TOTAL
        {
            Err(too_large())
        } else if scale > FINEST_SCALE {
            Err("it has more than three decimals".into())
        } else {
            Ok(Self { dice, scale })
        }
    }

    fn plus(self, other: Self) -> Result<Self, String> {
        let scale = self.scale.max(other.scale);
        let terms = [self, other].into_iter().flat_map(|part| part.dice.scaled(scale / part.scale, 1).0);
        Self::checked(Dice::of(terms), scale)
    }

    fn times(self, other: Self) -> Result<Self, String> {
        let (dice, number) = if other.dice.has_dice() { (other.dice, self.dice) } else { (self.dice, other.dice) };
        if number.has_dice() {
            return Err("dice can be multiplied only by a number".into());
        }
        Self::checked(dice.scaled(*number.range().start(), 1), self.scale * other.scale)
    }

    fn over(self, other: Self) -> Result<Self, String> {
        let by = other.dice.number().filter(|&by| by > 0 && self.scale * other.scale == 1);
        Self::checked(self.dice.scaled(1, by.ok_or("dice can be divided only by a whole number above 0")?.into()), 1)
    }
}

struct DiceParser<'t> {
    rest: &'t str,
    factors: usize,
    depth: usize,
}

impl DiceParser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Result<Amount, String> {
        let mut sum: Option<Amount> = None;
        loop {
            let is_negative = self.take("-");
            let is_signed = is_negative || self.take("+");
            if let Some(sum) = sum.take_if(|_| !is_signed) {
                return Ok(sum);
            }
            let mut product = self.product()?;
            product.dice = product.dice.scaled(if is_negative { -1 } else { 1 }, 1);
            sum = Some(if let Some(sum) = sum { sum.plus(product)? } else { product });
            if sum.as_ref().is_some_and(|sum| sum.dice.0.len() > MOST_TERMS) {
                return Err(too_long());
            }
        }
    }

    fn product(&mut self) -> Result<Amount, String> {
        let mut product = self.factor()?;
        loop {
            product = if self.take("*") {
                product.times(self.factor()?)?
            } else if self.take("/") {
                product.over(self.factor()?)?
            } else {
                return Ok(product);
            }
        }
    }

    fn factor(&mut self) -> Result<Amount, String> {
        self.factors += 1;
        if self.factors > 3 * MOST_TERMS {
            return Err(too_long());
        }
        if self.take("(") {
            self.depth += 1;
            if self.depth > DEEPEST_BRACKETS {
                return Err(format!("its brackets are more than {DEEPEST_BRACKETS} deep"));
            }
            let inside = self.sum()?;
            self.depth -= 1;
            return if self.take(")") { Ok(inside) } else { Err("a bracket is never closed".into()) };
        }
        let count = self.whole()?;
        if self.take("d") {
            return Ok(Amount { dice: self.pool(count.unwrap_or(1))?, scale: 1 });
        }
        let (mut number, mut scale) = (count.ok_or("a number is missing")?, 1);
        if let Some(rest) = self.rest.strip_prefix('.') {
            let decimals = digits(rest).min(4);
            scale = 10_i64.pow(decimals as u32);
            number = number * scale + rest[..decimals].parse::<i64>().map_err(|_| "a number is missing")?;
            self.rest = &rest[decimals..];
        }
        self.take("%");
        Amount::checked(Dice::of([Term { atom: Atom::One, times: number }]), scale)
    }

    fn pool(&mut self, count: i64) -> Result<Dice, String> {
        let sides = if self.take("%") || self.take("00") { 100 } else { self.whole()?.ok_or("a number is missing")? };
        if count == 0 || sides == 0 {
            return Err("it needs at least one die of at least one side".into());
        }
        if count > MOST_DICE {
            return Err(format!("the limit is {} dice in a term", words::grouped(MOST_DICE)));
        }
        let mut pool = Pool::plain(count, sides);
        if let Some(way) = KEEPING.into_iter().find(|way| self.take(way)) {
            let named = self.whole()?.unwrap_or(1);
            pool.kept = if way.starts_with('k') { named } else { count - named };
            pool.keeps_lowest = matches!(way, "kl" | "dh") && !pool.is_plain();
            if !(1..=count).contains(&pool.kept) {
                return Err(format!("it must keep from 1 to {count} of its dice"));
            }
        }
        // A D66 is two D6s, read as tens and units, and a D666 is three.
        let places: &[i64] = match sides {
            66 if pool.is_plain() => &[10, 1],
            666 if pool.is_plain() => &[100, 10, 1],
            66 | 666 => return Err(format!("a D{sides} cannot be kept or dropped")),
            _ => return Ok(Dice::of([Term { atom: Atom::Pool(pool), times: 1 }])),
        };
        Ok(Dice::of(places.iter().map(|&times| Term { atom: Atom::Pool(Pool::plain(count, 6)), times })))
    }

    fn whole(&mut self) -> Result<Option<i64>, String> {
        let rest = self.rest.trim_start();
        let (written, after) = rest.split_at(grouped_digits(rest));
        if written.is_empty() {
            return Ok(None);
        }
        self.rest = after;
        written.replace(',', "").parse().ok().filter(|&number| number <= LARGEST_NUMBER).map(Some).ok_or_else(too_large)
    }
}

/// Longest first.
pub(super) const KEEPING: [&str; 5] = ["kh", "kl", "dh", "dl", "k"];

pub(super) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of a number such as `10,000`.
pub(super) fn grouped_digits(text: &str) -> usize {
    let mut end = digits(text);
    while end > 0 && text[end..].strip_prefix(',').is_some_and(|group| digits(group) == 3) {
        end += 4;
    }
    end
}

fn too_large() -> String {
    format!("the limit on a number is {}", words::grouped(LARGEST_NUMBER))
}

fn too_long() -> String {
    format!("it has more than {MOST_TERMS} terms")
}

impl FromStr for Dice {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let whole = |amount: Amount| if amount.scale == 1 { Ok(amount.dice) } else { Err("it has a fraction".into()) };
        Amount::read(text).and_then(whole).map_err(|cause| {
            Diagnostic::new(format!("cannot read “{}” as dice: {cause}", words::shorten(text)))
                .hint("write dice as in 3D6, 1D8+1, 100 x 1D100, (1D6+1)x10, 1D100/2 or 4D6kh3")
        })
    }
}

impl TryFrom<String> for Dice {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        text.parse()
    }
}
