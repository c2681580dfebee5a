//! Dice expressions, and the seeds that make their rolls repeatable.

mod expression;
mod find;
mod odds;
mod seed;

pub use expression::Dice;
pub use find::{Amount, find_dice, named_dice};
pub use odds::{Chance, Odds, percentage, probability};
pub use seed::{Rng, Seed};
