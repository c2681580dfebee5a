//! Rolls and prints people, creatures and treasure for Stormbringer and Elric!. `docs/architecture.md` maps the modules.

pub mod batch;
pub mod characteristics;
pub mod cli;
pub mod content;
pub mod data;
pub mod diagnostic;
pub mod dice;
mod embedded;
pub mod generate;
pub mod input;
pub mod markdown;
pub mod money;
pub mod output;
pub mod print;
pub mod render;
pub mod rules;
pub mod saved;
pub mod table;
pub mod thing;
pub mod words;

pub use diagnostic::{Diagnostic, Error, Result};
