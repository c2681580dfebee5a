//! Rolls made by hand: dice, or a table.

use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::secrecy::View;
use crate::base::words;
use crate::dice::{Allowance, Dice, Seed, probability};
use crate::game::content::Content;
use crate::game::kinds::subject;
use crate::table::{Roller, Table, Tables};

const MOST_TEXT_IN_ALL: usize = 64 << 20;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rolled {
    pub roll: i64,
    pub text: String,
}

/// Dice, or the id of a table.
#[derive(Debug, Clone)]
pub enum RollTarget {
    Dice(Dice),
    Table(String),
}

pub enum Rollable<'t> {
    Dice(&'t Dice),
    Table(&'t Table, &'t Tables),
}

impl<'t> Rollable<'t> {
    pub fn new(tables: &'t Tables, named: &'t RollTarget) -> Result<Self> {
        Ok(match named {
            RollTarget::Dice(dice) => Self::Dice(dice),
            RollTarget::Table(id) => Self::Table(tables.get(id)?, tables),
        })
    }

    pub fn title(&self) -> String {
        match self {
            Self::Dice(dice) => dice.to_string(),
            Self::Table(table, _) => table.title.clone(),
        }
    }

    /// Bare dice hold no secret.
    pub fn view(&self, asked: View) -> View {
        if matches!(self, Self::Dice(_)) { View::Player } else { asked }
    }

    fn dice(&self) -> &'t Dice {
        match self {
            Self::Dice(dice) => dice,
            Self::Table(table, _) => table.die(),
        }
    }

    /// `at` stands for a roll that was made with real dice. With `unique`, no row comes up twice.
    pub fn roll_many(
        &self,
        content: &'t Content,
        seed: &Seed,
        count: usize,
        at: Option<i64>,
        unique: bool,
    ) -> Result<Vec<Rolled>> {
        Allowance::expect(self.dice().count(), count)?;
        let rolls = if unique {
            self.draw(seed, count)?
        } else {
            (0..count)
                .map(|position| at.unwrap_or_else(|| self.dice().roll(&mut seed.after(position).rng("dice"))))
                .collect()
        };
        let (mut written, allowance) = (0, Allowance::default());
        let mut one = |(position, roll)| {
            let rolled = allowance.spend(|| self.look_up(content, &seed.after(position), roll))?;
            written += rolled.text.len();
            if written > MOST_TEXT_IN_ALL {
                Err(Diagnostic::new("the results are longer than the limit of 64 MiB").into())
            } else {
                Ok(rolled)
            }
        };
        rolls.into_iter().enumerate().map(&mut one).collect()
    }

    fn look_up(&self, content: &'t Content, seed: &Seed, roll: i64) -> Result<Rolled> {
        let (low, high) = self.dice().range().into_inner();
        let missing =
            || Diagnostic::new(format!("nothing is at {roll}")).hint(format!("{} gives {low} to {high}", self.dice()));
        let text = match *self {
            Self::Dice(_) if (low..=high).contains(&roll) => roll.to_string(),
            Self::Dice(_) => return Err(missing().into()),
            Self::Table(table, tables) => {
                // On a table numbered from nought, 00 is its first row.
                let at = table
                    .index_at(roll)
                    .or(table.index_at(0).filter(|_| roll == 100 && high == 99))
                    .ok_or_else(missing)?;
                match table.rows[at].text.as_plain().filter(|_| {
                    table.columns.is_empty() && table.rows[at].name.is_none() && table.rows[at].stands_for() == 0
                }) {
                    Some(plain) => plain.to_owned(),
                    None => describe(table, at, &mut Roller { tables, ..subject::anyone(content, seed)? })?,
                }
            }
        };
        Ok(Rolled { roll, text })
    }

    /// A roll for each of `count` different rows. Ordering rows by a random key that grows with their chance is the same
    /// as drawing them one after another.
    fn draw(&self, seed: &Seed, count: usize) -> Result<Vec<i64>> {
        let Self::Table(table, _) = self else {
            return Err(Diagnostic::new("--unique is for tables, not dice").into());
        };
        let (mut rng, (low, high)) = (seed.rng("unique"), table.die().range().into_inner());
        let mut keyed: Vec<(f64, i64)> = Vec::new();
        for (range, chance) in
            table.ranges().zip(table.chances()?.iter().map(probability)).filter(|&(_, chance)| chance > 0.0)
        {
            let uniform = rng.between(1, 1 << 53) as f64 / (1_u64 << 53) as f64;
            keyed.push((-uniform.ln() / chance, rng.between(range.low.max(low), range.high.min(high))));
        }
        if keyed.len() < count {
            return Err(Diagnostic::new(format!(
                "“{}” has only {} to draw",
                table.title,
                words::counted(keyed.len() as i64, "rows")
            ))
            .into());
        }
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(keyed.into_iter().take(count).map(|(_, roll)| roll).collect())
    }
}

/// A row's text, and then whatever its other columns say.
fn describe<'t>(table: &'t Table, at: usize, roller: &mut Roller<'t>) -> Result<String> {
    let row = &table.rows[at];
    let text = roller.result(table, row)?;
    let text = if text.ends_with('.') && table.origin != crate::table::Origin::Campaign {
        words::capitalized(&text)
    } else {
        text
    };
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
