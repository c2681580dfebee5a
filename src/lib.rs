//! Rolls and prints people, creatures and treasure for Stormbringer and Elric!. `docs/architecture.md` maps the folders.

// Some of the library has no caller but the command line, and some none but a browser.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]

mod base;
mod campaign;
#[cfg(feature = "cli")]
mod cli;
mod dice;
#[cfg(test)]
mod fuzzing;
mod game;
#[cfg(feature = "cli")]
mod host;
mod print;
mod publish;
mod render;
mod table;
#[cfg(feature = "web")]
mod web;

pub use base::diagnostic::{Diagnostic, Error, Result, Source};
pub use base::files::Files;
pub use campaign::Campaign;
#[cfg(feature = "cli")]
pub use cli::run;
pub use dice::{Dice, Odds, Seed};
pub use game::batch::Batch;
pub use game::content::Content;
pub use game::kinds::{Generator, Order, Thing};
pub use game::terms::Edition;
pub use render::{Format, Options, Rendered, Templates, things as render};
