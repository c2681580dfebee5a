//! Dice expressions, and the seeds that make their rolls repeatable.

mod expression;
mod seed;

pub use expression::Dice;
pub use seed::{Rng, Seed};
