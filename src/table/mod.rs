//! Random tables: ranged or weighted rows whose text may hold dice and rolls on other tables.

pub mod characteristics;
mod condition;
mod deal;
mod effect;
mod faults;
mod markers;
mod odds;
mod optional;
mod packed;

mod range;
pub mod read;
mod roll;
mod text;
mod tone;

use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

pub use condition::Condition;
pub use deal::Dealt;
pub use effect::{Effect, Trait};
pub use faults::{Fault, Vocabulary};
pub use optional::OptionalRule;
pub use packed::PackedTable;
pub use range::Range;
pub use roll::{MOST_REPEATS, Roller, Subject, Word};
pub use text::Text;
pub use tone::Tone;

use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::lazy::Lazy;
use crate::base::words;
use crate::dice::{Dice, Rng};

/// Stands for the name of a secret table or page.
pub const WITHHELD: &str = "…";

/// Tells a GM what is canon.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Rules,
    Community,
    #[default]
    Original,
    /// A GM's own.
    Campaign,
}

impl Origin {
    pub fn name(self) -> &'static str {
        ["rules", "community", "original", "campaign"][self as usize]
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
    /// The optional rule that it is about.
    pub rule: Option<OptionalRule>,
    /// Why it cannot be rolled. A GM's faulty table is refused only when a roll reaches it.
    pub fault: Option<Error>,
    /// In the player's view, it only stands where a secret table would be.
    pub is_withheld: bool,
    lookup: OnceLock<Lookup>,
    decks: [OnceLock<deal::Deck>; Tone::ALL.len()],
}

#[derive(Debug, Clone)]
struct Lookup {
    die: Dice,
    /// In order of their rolls.
    rows: Vec<(Range, usize)>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Row {
    pub text: Text,
    pub name: Option<Text>,
    pub aliases: Vec<String>,
    /// Other things that it does the work of. Their names find it, but are not its own.
    pub covers: Vec<String>,
    /// Where it differs from the table's.
    pub origin: Option<Origin>,
    pub roll: Option<Range>,
    pub weight: Option<u32>,
    pub when: Condition,
    pub tone: Tone,

    /// Tags that the row gives to its subject.
    pub tags: Vec<String>,
    /// What it settles, such as `mother` or `hair`. No other row of the same result is about that.
    pub about: Vec<String>,
    /// A possession that comes with the row.
    pub item: Option<Text>,
    pub effects: Vec<Effect>,
    /// The optional rule that it is about.
    pub rule: Option<OptionalRule>,
    /// It stands for two other rows.
    pub twice: bool,
    /// One for each of the table's columns.
    #[serde(skip)]
    pub cells: Vec<String>,
    /// How many other rows a GM's “roll again” or “roll three times” stands for.
    #[serde(skip)]
    pub again: usize,
    /// The keys that house rules changed, in a row that they did not add.
    #[serde(skip)]
    pub changed: Vec<String>,
    /// Its own origin before they did.
    #[serde(skip)]
    pub first_origin: Option<Origin>,
}

impl Row {
    pub const KEYS: [&str; 15] = [
        "text", "name", "aliases", "covers", "origin", "roll", "weight", "when", "tags", "item", "effects", "rule",
        "twice", "tone", "about",
    ];

    /// Its name, or its text if that is only a name.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.text).as_plain().unwrap_or_default()
    }

    /// By its name or an alias, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        self.aliases.iter().map(String::as_str).chain([self.label()]).any(|own| words::same(own, name))
    }

    /// How many other rows it stands for.
    pub fn stands_for(&self) -> usize {
        if self.twice { 2 } else { self.again }
    }

    /// Whether a printed table leaves some of it to be rolled or filled in.
    pub fn is_unfinished(&self) -> bool {
        self.stands_for() > 0 || self.name.iter().chain([&self.text]).any(Text::has_gaps)
    }

    /// Whether house rules added it, or changed any of `keys` in it.
    pub fn is_own_in(&self, keys: &[&str]) -> bool {
        let is_among = |changed: &String| keys.iter().any(|key| words::same_key(key, changed));
        self.origin == Some(Origin::Campaign) && (self.changed.is_empty() || self.changed.iter().any(is_among))
    }

    pub fn weight(&self) -> u64 {
        self.weight.unwrap_or(1).into()
    }
}

impl Table {
    pub fn new(title: String, origin: Origin, dice: Option<Dice>, rows: Vec<Row>) -> Self {
        Self { title, origin, dice, rows, ..Self::default() }
    }

    /// Stands for a table that the players may not see.
    pub fn blank() -> Self {
        let row = Row { text: Text::plain("something"), ..Row::default() };
        Self { is_withheld: true, ..Self::new(WITHHELD.into(), Origin::Campaign, None, vec![row]) }
    }

    /// The dice that a GM would roll: for a weighted table, one die with a side for each unit of weight.
    pub fn die(&self) -> &Dice {
        self.dice.as_ref().unwrap_or(&self.lookup().die)
    }

    fn lookup(&self) -> &Lookup {
        self.lookup.get_or_init(|| {
            let mut rows: Vec<(Range, usize)> =
                self.ranges().zip(0..).filter(|(range, _)| range.low <= range.high).collect();
            rows.sort_by_key(|(range, _)| range.low);
            Lookup { die: Dice::single(self.rows.iter().map(Row::weight).sum::<u64>().max(1) as i64), rows }
        })
    }

    /// The rolls on [`Self::die`] that give each row.
    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        self.rows.iter().scan(0, |before, row| {
            let low = *before + 1;
            *before += row.weight() as i64;
            Some(row.roll.unwrap_or(if self.dice.is_some() { Range::NONE } else { Range { low, high: *before } }))
        })
    }

    pub fn index_at(&self, roll: i64) -> Option<usize> {
        let rows = &self.lookup().rows;
        let &(range, at) = rows[..rows.partition_point(|(range, _)| range.low <= roll)].last()?;
        range.contains(roll).then_some(at)
    }

    /// Rolls among the rows that `fits` allows, which keep their odds against one another.
    pub fn pick(&self, rng: &mut Rng, fits: impl Fn(usize, &Row) -> bool) -> Option<usize> {
        /// After this many, it is quicker to look at every row.
        const REROLLS: usize = 16;
        (0..REROLLS).find_map(|_| self.index_at(self.die().roll(rng)).filter(|&at| fits(at, &self.rows[at]))).or_else(
            || {
                let fitting: Vec<(usize, u64)> = self
                    .ranges()
                    .enumerate()
                    .filter(|&(at, _)| fits(at, &self.rows[at]))
                    .map(|(at, range)| (at, range.width()))
                    .collect();
                // A row with no roll comes up only when nothing else will do.
                let unrolled = fitting.first().map(|&(at, _)| at).filter(|_| self.dice.is_some());
                rng.pick_weighted(fitting).or(unrolled)
            },
        )
    }
}

/// Tables by id.
#[derive(Debug, Clone, Default)]
pub struct Tables(pub IndexMap<String, Lazy<Table>, FxBuildHasher>);

impl Tables {
    pub fn find(&self, id: &str) -> Option<&Table> {
        self.with_id(id).map(|found| found.1)
    }

    /// A table, and its id as it is spelt here.
    pub fn with_id(&self, id: &str) -> Option<(&str, &Table)> {
        let found = self.0.get_key_value(id).or_else(|| self.0.iter().find(|(known, _)| words::same(known, id)));
        found.map(|(id, table)| (id.as_str(), &**table))
    }

    /// A table that can be rolled.
    pub fn get(&self, id: &str) -> Result<&Table> {
        let table = self.find(id).ok_or_else(|| Diagnostic::unknown("table", id, self.0.keys()))?;
        table.fault.clone().map_or(Ok(table), Err)
    }
}
