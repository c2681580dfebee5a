//! Random tables: ranged or weighted rows whose text may hold dice and rolls on other tables.

mod check;
mod condition;
mod range;
mod roll;
mod text;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

pub use check::{Fault, Vocabulary};
pub use condition::Condition;
pub use range::Range;
pub use roll::{Roller, Subject, Word};
pub use text::Text;

use crate::diagnostic::{Diagnostic, Result};
use crate::dice::{Dice, Rng};
use crate::words;

/// Tells a GM what is canon.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Rules,
    Community,
    #[default]
    Original,
}

impl Origin {
    pub fn name(self) -> &'static str {
        ["rules", "community", "original"][self as usize]
    }
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub title: String,
    pub origin: Origin,
    /// With dice, rows come up by their `roll`; without, by their `weight`.
    pub dice: Option<Dice>,
    /// The keys of the rows' other figures, each with its heading.
    pub columns: IndexMap<String, String>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Row {
    pub text: Text,
    pub name: Option<Text>,
    pub aliases: Vec<String>,
    /// Where it differs from the table's.
    pub origin: Option<Origin>,
    pub roll: Option<Range>,
    pub weight: Option<u32>,
    pub when: Condition,
    /// Tags that the row gives to its subject.
    pub tags: Vec<String>,
    /// A possession that comes with the row.
    pub item: Option<Text>,
    /// It stands for two other rows.
    pub twice: bool,
    /// One for each of the table's columns.
    #[serde(skip)]
    pub cells: Vec<String>,
}

impl Row {
    pub const KEYS: [&str; 10] =
        ["text", "name", "aliases", "origin", "roll", "weight", "when", "tags", "item", "twice"];

    /// Its name, or its text if that is only a name.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.text).as_plain().unwrap_or_default()
    }

    pub fn weight(&self) -> u64 {
        self.weight.unwrap_or(1).into()
    }
}

impl Table {
    /// The dice that a GM would roll: for a weighted table, one die with a side for each unit of weight.
    pub fn die(&self) -> Dice {
        let weight: u64 = self.rows.iter().map(Row::weight).sum();
        self.dice.clone().unwrap_or_else(|| Dice::new(1, weight.min(i32::MAX as u64) as i32))
    }

    /// The rolls on [`Self::die`] that give each row.
    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        self.rows.iter().scan(0, |before, row| {
            let low = *before + 1;
            *before += row.weight() as i64;
            Some(row.roll.unwrap_or(Range { low, high: *before }))
        })
    }

    pub fn index_at(&self, roll: i64) -> Option<usize> {
        self.ranges().position(|range| range.contains(roll))
    }

    /// Rolls among the rows that `fits` allows, which keep their odds against one another.
    pub fn pick(&self, rng: &mut Rng, fits: impl Fn(usize, &Row) -> bool) -> Option<usize> {
        const REROLLS: usize = 24;
        let rolled = |dice: &Dice| {
            (0..REROLLS).find_map(|_| self.index_at(dice.roll(rng)).filter(|&at| fits(at, &self.rows[at])))
        };
        self.dice.as_ref().and_then(rolled).or_else(|| {
            let width = |row: &Row| row.roll.map_or(row.weight(), Range::width);
            rng.pick_weighted(
                self.rows.iter().enumerate().filter(|&(at, row)| fits(at, row)).map(|(at, row)| (at, width(row))),
            )
        })
    }
}

/// Tables by id.
#[derive(Debug, Clone, Default)]
pub struct Tables(pub IndexMap<String, Arc<Table>, FxBuildHasher>);

impl Tables {
    pub fn find(&self, id: &str) -> Option<&Table> {
        self.0
            .get(id)
            .or_else(|| self.0.iter().find(|(known, _)| words::same(known, id)).map(|found| found.1))
            .map(Arc::as_ref)
    }

    pub fn get(&self, id: &str) -> Result<&Table> {
        self.find(id).ok_or_else(|| Diagnostic::unknown("table", id, self.0.keys()).into())
    }
}
