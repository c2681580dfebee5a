//! The rolls that give a row: `7`, `01–14`, `96-00`, `-3 to -1`, `19+`, `2 or less`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use crate::diagnostic::Diagnostic;
use crate::words;

/// Stands for "no end", far past any roll in a table.
const OPEN: i64 = i64::MAX / 4;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub fn contains(self, roll: i64) -> bool {
        (self.low..=self.high).contains(&roll)
    }

    /// How many results it covers; an open end counts as one.
    pub(super) fn width(self) -> u64 {
        if self.low == -OPEN || self.high == OPEN { 1 } else { self.high.abs_diff(self.low) + 1 }
    }

    fn parse(text: &str) -> Option<Self> {
        let text: String = text.to_lowercase().replace(words::is_dash, "-").split_whitespace().collect();
        let number = |digits: &str| if digits == "00" { Some(100) } else { digits.parse::<i32>().ok().map(i64::from) };
        let ending = |endings: &[&str]| endings.iter().find_map(|ending| number(text.strip_suffix(ending)?));
        let pair = |(low, high): (&str, &str)| Some((number(low)?, number(high)?));
        let dash =
            || text.char_indices().skip(1).find(|&(_, c)| c == '-').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let (low, high) = None
            .or_else(|| number(&text).map(|only| (only, only)))
            .or_else(|| ending(&["+", "ormore"]).map(|low| (low, OPEN)))
            .or_else(|| ending(&["orless"]).map(|high| (-OPEN, high)))
            .or_else(|| text.split_once("to").or_else(dash).and_then(pair))?;
        (low <= high).then_some(Self { low, high })
    }
}

impl FromStr for Range {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text).ok_or_else(|| {
            Diagnostic::new(format!("cannot read “{}” as a roll", words::shorten(text)))
                .hint("write it as 7, 01-14, 19+ or 2 or less")
        })
    }
}

impl TryFrom<String> for Range {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        text.parse()
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low, self.high) {
            (low, high) if low == high => write!(f, "{low}"),
            (low, OPEN) => write!(f, "{low}+"),
            (low, high) if low == -OPEN => write!(f, "{high} or less"),
            (low, high) if low < 0 => write!(f, "{low} to {high}"),
            (low, high) => write!(f, "{low}–{high}"),
        }
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
