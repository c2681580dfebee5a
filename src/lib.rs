//! Rolls and prints people, creatures and treasure for Stormbringer and Elric!. `docs/architecture.md` maps the modules.

pub mod batch;
pub mod book;
pub mod campaign;
pub mod characteristics;
pub mod check;
pub mod cli;
pub mod content;
pub mod data;
pub mod diagnostic;
pub mod dice;
mod embedded;
pub mod fight;
pub mod generate;
pub mod input;
pub mod lazy;
pub mod markdown;
pub mod money;
pub mod output;
pub mod prep;
pub mod print;
mod progress;
pub mod reference;
pub mod render;
pub mod resolve;
pub mod rules;
pub mod saved;
pub mod secrecy;
pub mod serve;
pub mod site;
pub mod table;
pub mod thing;
pub mod words;

pub use diagnostic::{Diagnostic, Error, Result};
