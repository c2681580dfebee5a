//! A GM's table from a file of tables, as it travels to a browser.

use serde::{Deserialize, Serialize};

use super::{Origin, Range, Row, Table, Text};
use crate::base::diagnostic::Diagnostic;
use crate::dice::Dice;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct PackedTable {
    dice: Option<Dice>,
    /// None if it cannot be rolled. Why not is left behind, since that quotes the GM's file.
    rows: Option<Vec<PackedRow>>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct PackedRow {
    text: String,
    roll: Option<[i64; 2]>,
    weight: Option<u32>,
    again: usize,
}

impl PackedTable {
    /// `rename` is given each table that a row rolls on.
    pub fn of(table: &Table, rename: &mut impl FnMut(&str) -> String) -> Self {
        let row = |row: &Row| {
            let mut text = row.text.clone();
            text.rename_references(rename);
            let roll = row.roll.map(|roll| [roll.low, roll.high]);
            PackedRow { text: text.as_typed(), roll, weight: row.weight, again: row.again }
        };
        Self { dice: table.dice.clone(), rows: table.fault.is_none().then(|| table.rows.iter().map(row).collect()) }
    }

    pub fn unpacked(self) -> Table {
        let fault = Diagnostic::new("a table of this campaign has a mistake in it, and cannot be rolled");
        let fault = self.rows.is_none().then(|| fault.into());
        let row = |PackedRow { text, roll, weight, again }| {
            let roll = roll.map(|[low, high]: [i64; 2]| Range { low, high });
            Row { text: Text::lenient(&text), roll, weight, again, ..Row::default() }
        };
        let rows = self.rows.into_iter().flatten().map(row).collect();
        Table { fault, ..Table::new("A table of this campaign".into(), Origin::Campaign, self.dice, rows) }
    }
}
