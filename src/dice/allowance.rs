//! The limit on the dice of one run, wherever they are rolled.

use std::cell::Cell;
use std::sync::atomic::{AtomicI64, Ordering};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;

const MOST_DICE: i64 = 200_000_000;
/// Rolls of no more than this are not counted: the other limits bound them.
const HANDFUL: i64 = 20;

thread_local! {
    /// What is left to the work that this thread is doing.
    static LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
}

/// False once they are used up. The work is then thrown away, so there is no need to roll.
pub(super) fn take(count: i64) -> bool {
    count <= HANDFUL || LEFT.with(|left| left.replace(left.get() - count) >= count)
}

#[derive(Default)]
pub struct Allowance {
    spent: AtomicI64,
}

impl Allowance {
    /// Refuses at once what is sure to be too much.
    pub fn expect(count: i64, times: usize) -> Result<()> {
        if count.saturating_mul(times as i64) <= MOST_DICE {
            return Ok(());
        }
        Err(Diagnostic::new(format!("that is more than the limit of {} dice in one run", words::grouped(MOST_DICE)))
            .into())
    }

    /// `work` must roll on this thread.
    pub fn spend<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let left = MOST_DICE - self.spent.load(Ordering::Relaxed);
        let outer = LEFT.replace(left);
        let done = work();
        let spent = left - LEFT.replace(outer);
        if spent > 0 {
            Self::expect(self.spent.fetch_add(spent, Ordering::Relaxed) + spent, 1)?;
        }
        done
    }
}
