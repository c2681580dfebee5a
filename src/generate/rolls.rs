//! Rolls made by hand: dice, or a table.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Result};
use crate::dice::Dice;
use crate::table::{Roller, Table};
use crate::words;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rolled {
    pub roll: i64,
    pub text: String,
}

pub enum Rollable<'t> {
    Dice(Dice),
    Table(&'t Table),
}

impl<'t> Rollable<'t> {
    /// `at` stands for a roll that was made with real dice.
    pub fn roll(&self, roller: &mut Roller<'t>, at: Option<i64>) -> Result<Rolled> {
        let dice = match self {
            Self::Dice(dice) => dice,
            Self::Table(table) => table.die(),
        };
        let roll = at.unwrap_or_else(|| dice.roll(&mut roller.rng));
        let (low, high) = dice.range().into_inner();
        let missing = || Diagnostic::new(format!("nothing is at {roll}")).hint(format!("{dice} gives {low} to {high}"));
        let text = match self {
            Self::Dice(_) if (low..=high).contains(&roll) => roll.to_string(),
            Self::Dice(_) => return Err(missing().into()),
            Self::Table(table) => describe(table, table.index_at(roll).ok_or_else(missing)?, roller)?,
        };
        Ok(Rolled { roll, text })
    }
}

/// A row's text, and then whatever its other columns say.
fn describe<'t>(table: &'t Table, at: usize, roller: &mut Roller<'t>) -> Result<String> {
    let row = &table.rows[at];
    let text = words::capitalized(&roller.result(table, row)?);
    let figures = table
        .columns
        .iter()
        .zip(&row.cells)
        .filter(|((key, _), cell)| !cell.is_empty() && !matches!(key.as_str(), "name" | "text"));
    let figures: Vec<String> = figures.map(|((_, heading), cell)| format!("{heading}: {cell}")).collect();
    Ok(match (text.is_empty(), figures.is_empty()) {
        (_, true) => text,
        (true, _) => figures.join("; "),
        _ => format!("{text} ({})", figures.join("; ")),
    })
}
