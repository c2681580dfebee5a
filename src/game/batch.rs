//! Things to be written. They are made a chunk at a time, in parallel, so that memory does not grow with the batch.

use rayon::prelude::*;

use super::kinds::{Generator, Thing};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{progress, words};
use crate::dice::Seed;

pub const MOST_THINGS: usize = 100_000;
const CHUNK: usize = 48;
pub enum Batch<'b> {
    Rolled { generator: &'b Generator<'b>, seed: Seed, count: usize },
    Listed(&'b [Thing]),
}

impl<'b> Batch<'b> {
    pub fn rolled(generator: &'b Generator<'b>, seed: Seed, count: usize) -> Result<Self> {
        check_count(count)?;
        let ahead = generator.long_tables.clone();
        rayon::spawn(move || ahead.iter().for_each(|table| _ = table.rows.len()));
        Ok(Self::Rolled { generator, seed, count })
    }

    /// How many rolls or things it holds. A roll may give a pack.
    pub fn count(&self) -> usize {
        match self {
            Self::Rolled { count, .. } => *count,
            Self::Listed(things) => things.len(),
        }
    }

    pub fn at(&self, position: usize) -> Result<Vec<Thing>> {
        match self {
            Self::Rolled { generator, seed, .. } => generator.roll(&seed.after(position)),
            Self::Listed(things) => Ok(things.get(position).cloned().into_iter().collect()),
        }
    }

    pub fn chunks(&self) -> impl Iterator<Item = Result<Vec<Thing>>> {
        let mut total = 0;
        (0..self.count()).step_by(CHUNK).map(move |start| {
            progress::report(start, self.count());
            let made: Vec<_> =
                (start..self.count().min(start + CHUNK)).into_par_iter().map(|position| self.at(position)).collect();
            let things: Vec<Thing> = made.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
            total += things.len();
            check_count(total).map(|()| things)
        })
    }

    pub fn to_vec(&self) -> Result<Vec<Thing>> {
        Ok(self.chunks().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }
}

pub fn check_count(count: usize) -> Result<()> {
    if count > MOST_THINGS {
        let [count, most] = [count, MOST_THINGS].map(|number| words::grouped(number.try_into().unwrap_or(i64::MAX)));
        return Err(Diagnostic::new(format!("{count} is more than the limit of {most} things in one run")).into());
    }
    Ok(())
}
