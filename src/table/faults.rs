//! Finds what is wrong with tables before any is rolled.

use std::ptr::from_ref;

use rustc_hash::{FxHashMap, FxHashSet};

use super::text::Segment;
use super::{Condition, Range, Table, Tables, Text, markers};
use crate::base::diagnostic::Diagnostic;
use crate::dice::Odds;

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
}

impl Vocabulary<'_> {
    pub fn check_text(&self, text: &Text) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        text.visit(&mut |part| match part {
            Segment::Table(id) if self.tables.find(id).is_none() => {
                found.push(Diagnostic::unknown("table", id, self.tables.0.keys()))
            }
            Segment::Word(word) if markers::plain_word(word).is_none() => {
                found.push(Diagnostic::unknown("marker", word, markers::all()))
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
        // A named row may go without a roll, and is then had only by asking for it.
        if let Some(at) = self.rows.iter().position(|row| {
            if self.dice.is_some() { row.roll.is_none() && row.name.is_none() } else { row.roll.is_some() }
        }) {
            let message = if self.dice.is_some() {
                "this row has no “roll”"
            } else {
                "this row has a “roll”, but the table has no “dice”"
            };
            return vec![fault(Some(at), message.into())];
        }
        let Some(dice) = &self.dice else { return Vec::new() };
        let mut ranges: Vec<(usize, Range)> =
            self.ranges().enumerate().filter(|(_, range)| *range != Range::NONE).collect();
        if ranges.is_empty() {
            return vec![fault(None, "no row has a “roll”".into())];
        }
        ranges.sort_by_key(|(_, range)| range.low);
        let (low, high) = dice.range().into_inner();

        let odds = dice.may_skip().then(|| Odds::of(dice).ok()).flatten();
        let gap = |at, from: i64, to: i64| {
            let range = Range { low: from.max(low), high: to.min(high) };
            let can_come_up =
                range.low <= range.high && odds.as_ref().is_none_or(|odds| odds.ways(range.low, range.high).bits() > 0);
            can_come_up.then(|| fault(Some(at), format!("no row covers {range} on {dice}")))
        };
        let mut faults = Vec::new();
        let mut covered = low.min(ranges[0].1.low) - 1;
        for &(at, range) in &ranges {
            if range.low <= covered {
                let both = Range { low: range.low, high: range.high.min(covered) };
                faults.push(fault(Some(at), format!("two rows cover {both}")));
            } else if range.low > covered + 1 {
                faults.extend(gap(at, covered + 1, range.low - 1));
            }
            covered = covered.max(range.high);
        }
        if covered < high {
            faults.extend(gap(ranges[ranges.len() - 1].0, covered + 1, high));
        }
        faults
    }
}

impl Tables {
    /// The ids of tables whose every row leads back into a loop.
    pub fn endless(&self) -> Vec<&str> {
        let mut finite = FxHashSet::default();
        let mut waiting_on: FxHashMap<*const Table, Vec<&Table>> = FxHashMap::default();
        let mut to_try: Vec<&Table> = self.0.values().map(|table| &**table).collect();
        let mut tried = FxHashSet::default();
        // A table is tried again only when one that it refers to turns out to end.
        while let Some(table) = to_try.pop() {
            if finite.contains(&from_ref(table)) {
                continue;
            }
            if table.rows.is_empty() || table.rows.iter().any(|row| self.can_end(&row.text, &finite)) {
                finite.insert(from_ref(table));
                to_try.extend(waiting_on.remove(&from_ref(table)).unwrap_or_default());
            } else if tried.insert(from_ref(table)) {
                let referred: std::collections::BTreeSet<&str> =
                    table.rows.iter().flat_map(|row| row.text.references()).collect();
                referred
                    .into_iter()
                    .filter_map(|id| self.find(id))
                    .for_each(|inner| waiting_on.entry(inner).or_default().push(table));
            }
        }
        self.0.iter().filter(|(_, table)| !finite.contains(&from_ref(&***table))).map(|(id, _)| id.as_str()).collect()
    }

    fn can_end(&self, text: &Text, finite: &FxHashSet<*const Table>) -> bool {
        text.0.iter().all(|part| match part {
            Segment::Table(id) => self.find(id).is_none_or(|table| finite.contains(&from_ref(table))),
            Segment::Repeated(count, text) => *count.range().start() < 1 || self.can_end(text, finite),
            Segment::Choice(choices) => choices.iter().any(|choice| self.can_end(choice, finite)),
            _ => true,
        })
    }
}
