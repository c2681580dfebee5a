//! Tells whoever is watching how far a long job has come.

use std::sync::OnceLock;

/// It is given how many are done, and of how many.
pub static WATCHER: OnceLock<fn(usize, usize)> = OnceLock::new();

pub fn report(done: usize, total: usize) {
    WATCHER.get().into_iter().for_each(|watcher| watcher(done, total));
}
