//! Dice expressions, and the seeds that make their rolls repeatable.

mod allowance;
mod expression;
mod find;
mod grammar;
mod odds;
mod seed;

pub use allowance::Allowance;
pub use expression::Dice;
pub use find::{find_dice, named_dice};
pub use grammar::Amount;
pub use odds::{Chance, Odds, percentage, probability};
pub use seed::{Rng, Seed};
