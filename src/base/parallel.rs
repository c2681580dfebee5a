//! Work on many threads that gives what one would.

use rayon::prelude::*;

use super::diagnostic::Result;

/// `work` on each item in parallel. The results keep their order, and the first failure is the one reported.
pub fn each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> Result<R> + Send + Sync) -> Result<Vec<R>> {
    items.into_par_iter().map(work).collect::<Vec<_>>().into_iter().collect()
}
