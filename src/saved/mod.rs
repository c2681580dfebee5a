//! Things as files that a GM can keep and edit. `docs/saved-files.md` describes the format.

mod complete;
mod edit;
mod layout;
mod pick;
mod read;
mod record;
mod sense;
mod splice;
mod stated;
mod write;

pub use edit::with_changes;
pub use pick::{attach_summoner, find_named, open_all, open_some, pick};
pub use read::{open, parse};
pub use record::Record;
pub use write::{json, toml};

/// Raised only with a migration from every earlier one.
pub const FORMAT: u32 = 1;
