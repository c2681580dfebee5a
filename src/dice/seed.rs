//! A thing's seed is its batch's seed and its position, so no thing's rolls depend on another's.

use std::fmt;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

#[derive(Debug, Clone, PartialEq)]
pub struct Seed {
    batch: String,
    position: u64,
}

impl Seed {
    /// `heron` is the first of its batch, and `heron/3` the third.
    pub fn new(text: &str) -> Self {
        let numbered = text.rsplit_once('/').and_then(|(batch, position)| Some((batch, position.parse::<u32>().ok()?)));
        let (batch, position) = numbered.filter(|&(_, position)| position > 0).unwrap_or((text, 1));
        Self { batch: batch.to_owned(), position: position.into() }
    }

    /// The text of a seed, from a random number.
    pub fn easy_to_type(entropy: u32) -> String {
        const WORDS: [&str; 16] = [
            "amber", "ash", "brine", "cinder", "dirge", "ember", "gull", "heron", "jade", "moth", "onyx", "raven",
            "reed", "sable", "thorn", "wrack",
        ];
        let (word, rest) = (entropy as usize % WORDS.len(), entropy as usize / WORDS.len());
        format!("{}{}", WORDS[word], 10_000 + rest % 90_000)
    }

    /// The seed of the thing that comes `steps` later in the batch.
    pub fn after(&self, steps: usize) -> Self {
        Self { batch: self.batch.clone(), position: self.position + steps as u64 }
    }

    /// The first of its own batch.
    pub fn first(&self) -> Self {
        Self { batch: self.batch.clone(), position: 1 }
    }

    /// The first of a batch that belongs to this thing, such as a sorcerer's demons.
    pub fn within(&self, part: &str) -> Self {
        Self { batch: format!("{}-{}-{part}", self.batch, self.position), position: 1 }
    }

    /// Each part of a thing has its own stream, so that choosing one part leaves the rolls of the others alone.
    pub fn rng(&self, part: &str) -> Rng {
        Rng::new(&self.batch, self.position, part)
    }

    /// For dealing from a shuffle: a stream that `seats` neighbours in the batch share, and this one's seat among them.
    pub fn deal(&self, part: &str, seats: usize) -> (Rng, usize) {
        let (round, seat) = ((self.position - 1) / seats as u64, (self.position - 1) % seats as u64);
        (Rng::new(&self.batch, !round, part), seat as usize)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.batch, self.position)
    }
}

/// ChaCha, because its stream is the same on every platform and in every release of `rand`.
pub struct Rng(ChaCha8Rng);

impl Rng {
    fn new(batch: &str, position: u64, part: &str) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_mut(8).zip([fnv(batch), position, fnv(part)]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0.random_range(low..=high)
    }

    pub fn die(&mut self, sides: i32) -> i32 {
        self.0.random_range(1..=sides)
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.die(100) <= chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.0.random_range(0..items.len().max(1)))
    }

    pub fn pick_weighted<T>(&mut self, items: impl IntoIterator<Item = (T, u64)>) -> Option<T> {
        let items: Vec<(T, u64)> = items.into_iter().collect();
        let total: u64 = items.iter().map(|item| item.1).sum();
        let mut left = self.0.random_range(0..total.max(1));
        items.into_iter().find_map(|(item, weight)| {
            let hit = left < weight;
            left = left.saturating_sub(weight);
            hit.then_some(item)
        })
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        items.shuffle(&mut self.0);
        items
    }
}

/// FNV-1a: unlike the standard library's hash, it is the same everywhere.
fn fnv(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
