//! The only code that touches the disk, a socket, the clock or a terminal.

mod disk;
pub mod output;
pub mod serve;
pub mod terminal;

pub use disk::Disk;

const SEED_WORDS: [&str; 16] = [
    "amber", "ash", "brine", "cinder", "dirge", "ember", "gull", "heron", "jade", "moth", "onyx", "raven", "reed",
    "sable", "thorn", "wrack",
];

/// A seed that is short enough to type.
pub fn fresh_seed() -> String {
    format!("{}{}", SEED_WORDS[rand::random_range(0..SEED_WORDS.len())], rand::random_range(10_000..100_000))
}
