//! Sums of money, exact to the smallest coin of either edition.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::base::words;

const GROATS_IN_A_BRONZE: i64 = 20;

/// Written and read in bronzes (the classic large bronze), and kept as a whole number of groats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "f64")]
pub struct Money(i64);

impl Money {
    pub const GROAT: Self = Self(1);

    pub fn bronzes(count: i64) -> Self {
        Self(count.saturating_mul(GROATS_IN_A_BRONZE))
    }

    pub fn whole_bronzes(self) -> i64 {
        self.0 / GROATS_IN_A_BRONZE
    }

    pub fn times(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// How many of `coin` it holds, and what is left.
    pub fn in_coins_of(self, coin: Money) -> (i64, Money) {
        if coin.0 <= 0 { (0, self) } else { (self.0 / coin.0, Self(self.0 % coin.0)) }
    }

    fn fraction(self) -> Option<f64> {
        (self.0 % GROATS_IN_A_BRONZE != 0).then(|| self.0 as f64 / GROATS_IN_A_BRONZE as f64)
    }
}

impl From<f64> for Money {
    fn from(bronzes: f64) -> Self {
        Self((bronzes * GROATS_IN_A_BRONZE as f64).round() as i64)
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        Self(sums.fold(0, |total, sum| total.saturating_add(sum.0)))
    }
}

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.fraction() {
            Some(bronzes) => serializer.serialize_f64(bronzes),
            None => serializer.serialize_i64(self.whole_bronzes()),
        }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        if self.0 == GROATS_IN_A_BRONZE / 2 {
            return f.write_str("½");
        }
        write!(f, "{sign}{}", words::grouped(self.whole_bronzes().abs()))?;
        match self.0.abs() % GROATS_IN_A_BRONZE {
            0 => Ok(()),
            10 => f.write_str("½"),
            groats => write!(f, ".{:02}", groats * 100 / GROATS_IN_A_BRONZE),
        }
    }
}
