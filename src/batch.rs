//! Things to be written. They are made a chunk at a time, in parallel, so that memory does not grow with the batch.

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Result};
use crate::dice::Seed;
use crate::generate::Generator;
use crate::thing::Thing;
use crate::{progress, words};

pub const MOST_THINGS: usize = 100_000;
const CHUNK: usize = 48;
const SEED_WORDS: [&str; 16] = [
    "amber", "ash", "brine", "cinder", "dirge", "ember", "gull", "heron", "jade", "moth", "onyx", "raven", "reed",
    "sable", "thorn", "wrack",
];

pub enum Batch<'b> {
    Rolled { generator: &'b Generator<'b>, seed: Seed, count: usize },
    Listed(&'b [Thing]),
}

impl<'b> Batch<'b> {
    pub fn rolled(generator: &'b Generator<'b>, seed: Seed, count: usize) -> Result<Self> {
        check_count(count)?;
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

/// A seed that is short enough to type.
pub fn fresh_seed() -> String {
    format!("{}{}", SEED_WORDS[rand::random_range(0..SEED_WORDS.len())], rand::random_range(10_000..100_000))
}

pub fn check_count(count: usize) -> Result<()> {
    if count > MOST_THINGS {
        let [count, most] = [count, MOST_THINGS].map(|number| words::grouped(number.try_into().unwrap_or(i64::MAX)));
        return Err(Diagnostic::new(format!("{count} is more than the limit of {most} things in one run")).into());
    }
    Ok(())
}

/// `work` on each item in parallel. The results keep their order, and the first failure is the one reported.
pub fn each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> Result<R> + Send + Sync) -> Result<Vec<R>> {
    items.into_par_iter().map(work).collect::<Vec<_>>().into_iter().collect()
}
