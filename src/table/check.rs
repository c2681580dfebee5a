//! Finds what is wrong with tables before any is rolled.

use rustc_hash::FxHashSet;

use super::text::Part;
use super::{Condition, Range, Table, Tables, Text};
use crate::diagnostic::Diagnostic;

/// A mistake in a table, or in one of its rows.
#[derive(Debug)]
pub struct Fault {
    pub row: Option<usize>,
    pub found: Diagnostic,
}

/// What texts and conditions may refer to.
pub struct Vocabulary<'a> {
    pub tables: &'a Tables,
    pub tags: std::collections::BTreeSet<String>,
    pub words: &'a [&'a str],
}

impl Vocabulary<'_> {
    pub fn check_text(&self, text: &Text) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        text.visit(&mut |part| match part {
            Part::Table(id) => found.extend(self.tables.get(id).err().into_iter().flat_map(|error| error.0)),
            Part::Word(word) if !self.words.contains(&&**word) => {
                found.push(Diagnostic::unknown("marker", word, self.words))
            }
            _ => {}
        });
        found
    }

    pub fn check_condition(&self, condition: &Condition) -> impl Iterator<Item = Diagnostic> {
        condition.tags().filter(|&tag| !self.tags.contains(tag)).map(|tag| Diagnostic::unknown("tag", tag, &self.tags))
    }

    pub fn check(&self, table: &Table) -> Vec<Fault> {
        let mut faults = table.check_rolls();
        for (at, row) in table.rows.iter().enumerate() {
            let texts =
                std::iter::once(&row.text).chain(&row.name).chain(&row.item).flat_map(|text| self.check_text(text));
            faults.extend(texts.chain(self.check_condition(&row.when)).map(|found| Fault { row: Some(at), found }));
        }
        faults
    }
}

impl Table {
    /// Gaps and overlaps.
    pub fn check_rolls(&self) -> Vec<Fault> {
        let fault = |row, message: String| Fault { row, found: Diagnostic::new(message) };
        if self.rows.iter().all(|row| row.weight() == 0) {
            return vec![fault(None, "the table has no row that can come up".into())];
        }
        if let Some(at) = self.rows.iter().position(|row| row.roll.is_some() != self.dice.is_some()) {
            let message = if self.dice.is_some() {
                "this row has no “roll”"
            } else {
                "this row has a “roll”, but the table has no “dice”"
            };
            return vec![fault(Some(at), message.into())];
        }
        let Some(dice) = &self.dice else { return Vec::new() };
        let mut ranges: Vec<(usize, Range)> = self.ranges().enumerate().collect();
        ranges.sort_by_key(|(_, range)| range.low);
        let (low, high) = dice.range().into_inner();
        let gap = |at, low, high| fault(Some(at), format!("no row covers {} on {dice}", Range { low, high }));
        let mut faults = Vec::new();
        let mut covered = low.min(ranges[0].1.low) - 1;
        for &(at, range) in &ranges {
            if range.low <= covered {
                let both = Range { low: range.low, high: range.high.min(covered) };
                faults.push(fault(Some(at), format!("two rows cover {both}")));
            } else if range.low > covered + 1 {
                faults.push(gap(at, covered + 1, range.low - 1));
            }
            covered = covered.max(range.high);
        }
        if covered < high {
            faults.push(gap(ranges[ranges.len() - 1].0, covered + 1, high));
        }
        faults
    }
}

impl Tables {
    /// The ids of tables whose every row leads back into a loop.
    pub fn endless(&self) -> Vec<&str> {
        let mut open: Vec<(&str, &Table)> = self.0.iter().map(|(id, table)| (id.as_str(), &**table)).collect();
        let mut finite = FxHashSet::default();
        loop {
            let before = open.len();
            open.retain(|&(_, table)| {
                let ends = table.rows.is_empty() || table.rows.iter().any(|row| self.can_end(&row.text, &finite));
                !(ends && finite.insert(table as *const Table))
            });
            if open.len() == before {
                return open.into_iter().map(|(id, _)| id).collect();
            }
        }
    }

    fn can_end(&self, text: &Text, finite: &FxHashSet<*const Table>) -> bool {
        text.0.iter().all(|part| match part {
            Part::Table(id) => self.find(id).is_none_or(|table| finite.contains(&(table as *const Table))),
            Part::Choice(choices) => choices.iter().any(|choice| self.can_end(choice, finite)),
            _ => true,
        })
    }
}
