//! The game: its content, its rules, the kinds of things, saved files, and play.

pub mod batch;
pub mod content;
pub mod kinds;
pub mod money;
pub mod play;
pub mod rules;
pub mod saved;
pub mod terms;
