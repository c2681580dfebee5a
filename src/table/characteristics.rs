//! The scores that people, creatures and demons share.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Error};

pub const HIGHEST_SCORE: i32 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Stat {
    Str,
    Con,
    Siz,
    Int,
    Pow,
    Dex,
    Cha,
    App,
}

impl Stat {
    pub const ALL: [Stat; 8] = [Self::Str, Self::Con, Self::Siz, Self::Int, Self::Pow, Self::Dex, Self::Cha, Self::App];

    pub fn name(self) -> &'static str {
        ["STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA", "APP"][self as usize]
    }
}

impl FromStr for Stat {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        let found = Self::ALL.into_iter().find(|stat| stat.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Diagnostic::unknown("characteristic", name, Self::ALL.map(Self::name)))
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A score that is absent reads as 0. CHA and APP stand in for each other, so that one table serves both editions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Characteristics(pub BTreeMap<Stat, i32>);

impl Characteristics {
    fn held_as(&self, stat: Stat) -> Stat {
        match stat {
            Stat::Cha if self.0.contains_key(&Stat::App) => Stat::App,
            Stat::App if self.0.contains_key(&Stat::Cha) => Stat::Cha,
            _ => stat,
        }
    }

    pub fn has(&self, stat: Stat) -> bool {
        self.0.contains_key(&self.held_as(stat))
    }

    pub fn total(&self) -> i32 {
        self.0.values().sum()
    }

    pub fn sum(&self, stats: &[Stat]) -> i32 {
        stats.iter().map(|&stat| self[stat]).sum()
    }

    /// `place` is where they were typed.
    pub fn check(&self, place: &Node) -> Result<(), Error> {
        let Some((stat, score)) = self.0.iter().find(|(_, score)| !(0..=HIGHEST_SCORE).contains(*score)) else {
            return Ok(());
        };
        let found = Diagnostic::new(format!("{stat} must be from 0 to {HIGHEST_SCORE}, not {score}"));
        Err(place.get(stat.name()).unwrap_or(place).blame(found))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Index<Stat> for Characteristics {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        self.0.get(&self.held_as(stat)).unwrap_or(&0)
    }
}

impl IndexMut<Stat> for Characteristics {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        self.0.entry(self.held_as(stat)).or_default()
    }
}

impl FromIterator<(Stat, i32)> for Characteristics {
    fn from_iter<I: IntoIterator<Item = (Stat, i32)>>(scores: I) -> Self {
        Self(scores.into_iter().collect())
    }
}
