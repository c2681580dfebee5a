//! The exact chance of each row, and of each result once nested tables are followed.

use indexmap::IndexMap;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::text::Segment;
use super::{Row, Table, Tables, Text};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::dice::{Chance, Odds};

const MOST_RESULTS: usize = 20_000;
const MOST_STEPS: usize = 400_000;

type Results = IndexMap<String, Chance>;

impl Table {
    /// The chance of each row, with nothing ruled out.
    pub fn chances(&self) -> Result<Vec<Chance>> {
        let Some(dice) = &self.dice else {
            let all: u64 = self.rows.iter().map(Row::weight).sum();
            return Ok(self
                .rows
                .iter()
                .map(|row| Chance::new_raw(row.weight().into(), BigUint::from(all.max(1))))
                .collect());
        };
        let odds = Odds::of(dice)?;
        Ok(self.ranges().map(|range| odds.chance(range.low, range.high)).collect())
    }
}

impl Tables {
    /// Each different result of `table` with its chance. Dice and choices within a result are left as they are written.
    pub fn results(&self, table: &Table, follow: bool) -> Result<Results> {
        Follower { tables: self, follow, path: Vec::new(), steps: 0 }.table(table, true)
    }
}

struct Follower<'t> {
    tables: &'t Tables,
    follow: bool,
    path: Vec<&'t Table>,
    steps: usize,
}

fn too_many(reason: &str) -> crate::base::diagnostic::Error {
    Diagnostic::new(reason).hint("pass --shallow for the chance of each row alone").into()
}

impl<'t> Follower<'t> {
    fn table(&mut self, table: &'t Table, is_outermost: bool) -> Result<Results> {
        if self.path.iter().any(|&outer| std::ptr::eq(outer, table)) || self.path.len() > super::roll::DEEPEST {
            return Err(too_many(&format!(
                "“{}” leads back to itself or too deep, so its results cannot all be listed",
                table.title
            )));
        }
        self.path.push(table);
        let mut results = Results::new();
        let mut rows: Vec<(&Row, Chance)> =
            table.rows.iter().zip(table.chances()?).filter(|(_, chance)| !chance.is_zero()).collect();
        // The chance of “roll again” goes to the rows that it may lead to.
        let is_result = |(row, _): &&mut (&Row, Chance)| row.stands_for() == 0;
        if self.follow
            && rows.iter().any(|(row, _)| row.stands_for() == 0)
            && rows.iter().any(|(row, _)| row.stands_for() == 1)
        {
            let again: Chance = rows.extract_if(.., |(row, _)| row.stands_for() == 1).map(|(_, chance)| chance).sum();
            let results: Chance = rows.iter_mut().filter(is_result).map(|(_, chance)| chance.clone()).sum();
            rows.iter_mut().filter(is_result).for_each(|(_, chance)| *chance *= (&results + &again) / &results);
        }
        for (row, chance) in rows {
            let mut texts = self.text(row.name.as_ref().unwrap_or(&row.text))?;
            if texts.contains_key("") && is_outermost && !row.cells.is_empty() {
                texts = Results::from([(row.cells.join(", "), Chance::one())]);
            }
            for (text, within) in texts {
                *results.entry(text).or_insert_with(Chance::zero) += within * &chance;
            }
            self.check(results.len().saturating_sub(table.rows.len()), 0)?;
        }
        self.path.pop();
        Ok(results)
    }

    fn text(&mut self, text: &Text) -> Result<Results> {
        let mut results = Results::from([(String::new(), Chance::one())]);
        for part in &text.0 {
            let endings = match part {
                Segment::Table(id) if self.follow => self.table(self.tables.get(id)?, false)?,
                _ => Results::from([(part.outline(self.tables), Chance::one())]),
            };
            let count = results.len() * endings.len();
            self.check(count, if count > 1 || self.path.len() > 1 { count } else { 0 })?;
            let mut longer = Results::new();
            for ((start, chance), (ending, within)) in
                results.iter().flat_map(|start| endings.iter().map(move |ending| (start, ending)))
            {
                *longer.entry(format!("{start}{ending}")).or_insert_with(Chance::zero) += chance * within;
            }
            results = longer;
        }
        Ok(results)
    }

    fn check(&mut self, results: usize, steps: usize) -> Result<()> {
        self.steps += steps;
        if results > MOST_RESULTS || self.steps > MOST_STEPS {
            Err(too_many("the table is past the limit of 20,000 different nested results"))
        } else {
            Ok(())
        }
    }
}
