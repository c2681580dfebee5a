//! The rolls that give a row: `7`, `01–14`, `96-00`, `-3 to -1`, `19+`, `2 or less`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use crate::base::diagnostic::Diagnostic;
use crate::base::words;

/// Stands for "no end", far past any roll in a table.
const OPEN: i64 = i64::MAX / 4;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    /// For a row that no roll gives.
    pub const NONE: Self = Self { low: 1, high: 0 };

    pub fn contains(self, roll: i64) -> bool {
        (self.low..=self.high).contains(&roll)
    }

    /// With an open end brought in to the other.
    pub fn closed(self) -> Self {
        Self {
            low: if self.low == -OPEN { self.high } else { self.low },
            high: if self.high == OPEN { self.low } else { self.high },
        }
    }

    /// How many results it covers; an open end counts as one.
    pub fn width(self) -> u64 {
        (self.closed().high - self.closed().low + 1).max(0) as u64
    }

    fn parse(text: &str) -> Option<Self> {
        const LONGEST: usize = 48;
        if text.len() > LONGEST || !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let text: String = text.to_lowercase().replace(words::is_dash, "-").split_whitespace().collect();
        let number = |digits: &str| match digits.trim_end_matches('%') {
            "00" => Some(100),
            "000" => Some(1000),
            // A spreadsheet may save 3 as 3.0.
            digits => digits.strip_suffix(".0").unwrap_or(digits).parse::<i32>().ok().map(i64::from),
        };
        let ending = |endings: &[&str]| endings.iter().find_map(|ending| number(text.strip_suffix(ending)?));
        let pair = |(low, high): (&str, &str)| Some((number(low)?, number(high)?));
        let dash =
            || text.char_indices().skip(1).find(|&(_, c)| c == '-').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let starting = |starts: &[&str]| starts.iter().find_map(|start| number(text.strip_prefix(start)?));
        // Dice Roller lists a short range as 13,14.
        let listed = || {
            let numbers: Vec<i64> = text.replace("or", ",").split([',', '&']).map(number).collect::<Option<_>>()?;
            numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]).then(|| (numbers[0], numbers[numbers.len() - 1]))
        };
        let (low, high) = None
            .or_else(listed)
            .or_else(|| {
                ending(&["+", "ormore", "orhigher", "orabove", "andup", "andabove"])
                    .or(starting(&["≥", ">="]))
                    .map(|low| (low, OPEN))
            })
            .or_else(|| {
                ending(&["-", "orless", "orlower", "orbelow", "andbelow"])
                    .or(starting(&["≤", "<=", "upto"]))
                    .map(|high| (-OPEN, high))
            })
            .or_else(|| starting(&[">", "above", "over"]).map(|below| (below + 1, OPEN)))
            .or_else(|| starting(&["<", "below", "under"]).map(|above| (-OPEN, above - 1)))
            .or_else(|| dash().and_then(pair).filter(|(low, high)| low <= high))
            .or_else(|| {
                ["to", "--", "..", "~"]
                    .iter()
                    .find_map(|joint| pair(text.split_once(joint)?).filter(|(low, high)| low <= high))
            })
            .or_else(|| dash().and_then(pair))?;
        // 00-09 starts a table that counts from nought.
        let low = if low >= 100 && high < low && text.starts_with("00") { 0 } else { low };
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
