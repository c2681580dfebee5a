//! Elric! rolls a homeland on a table of its own, which follows what house rules do to the nations.

use super::Content;
use super::load::Loader;
use crate::dice::probability;
use crate::table::{Origin, Range, Row, Table, Text};

const HOMELANDS: &str = "elric-nation";
const SIDES: i64 = 100;

impl Content {
    /// A new nation gets the share that it has in the classic game, at the cost of the largest others. A GM's own table
    /// of homelands is left alone.
    pub(super) fn share_homelands(&mut self, loader: &mut Loader) {
        let (table, nations) = (&self.tables.0[HOMELANDS], &self.nations.table);
        if !loader.givers.contains_key("nation") || table.origin == Origin::Campaign || nations.rows.is_empty() {
            return;
        }
        let width = |range: Range| (range.high - range.low + 1).max(0);
        let kept = table.rows.iter().zip(table.ranges()).filter(|(row, _)| self.nations.find(row.label()).is_some());
        let mut rows: Vec<(Row, i64)> = kept.map(|(row, range)| (row.clone(), width(range))).collect();
        let old = rows.len();
        for (nation, chance) in self.nations.iter().zip(nations.chances().unwrap_or_default()) {
            let is_listed =
                |(row, _): &(Row, i64)| self.nations.find(row.label()).is_some_and(|listed| listed.is(nation));
            if nation.row.is_own_in(&[]) && !rows.iter().any(is_listed) {
                let row = Row { text: Text::plain(nation.name()), origin: Some(Origin::Campaign), ..Row::default() };
                rows.push((row, (probability(&chance) * SIDES as f64 - 1e-9).ceil() as i64));
            }
        }
        let total = |rows: &[(Row, i64)]| rows.iter().map(|row| row.1).sum::<i64>();
        while total(&rows) != SIDES {
            let step = (SIDES - total(&rows)).signum();
            let can_move = |&at: &usize| rows[at].1 + step > 0 && rows[at].1 > 0;
            let best = |among: std::ops::Range<usize>| among.filter(can_move).min_by_key(|&at| rows[at].1 * step);
            let Some(at) = best(0..old).or_else(|| best(0..rows.len())) else { break };
            rows[at].1 += step;
        }
        let (dice, mut high) = (crate::dice::Dice::single(total(&rows).max(1)), 0);
        let numbered = |(row, width): (Row, i64)| {
            high += width;
            Row { roll: (width > 0).then_some(Range { low: high - width + 1, high }), ..row }
        };
        let shared =
            Table::new(table.title.clone(), table.origin, Some(dice), rows.into_iter().map(numbered).collect());
        self.tables.0.insert(HOMELANDS.into(), shared.into());
        loader.replaced.push(HOMELANDS.into());
    }
}
