//! What every other folder needs, and none of the game: mistakes, data files, words, and the marks of a secret.

pub mod choice;
pub mod data;
pub mod diagnostic;
pub mod embedded;
pub mod files;
pub mod lazy;
pub mod parallel;
pub mod progress;
pub mod secrecy;
pub mod words;

/// Values by name, in the order given.
pub type Named<T> = indexmap::IndexMap<String, T, rustc_hash::FxBuildHasher>;
