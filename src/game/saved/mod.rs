//! Things as files that a GM can keep and edit. `docs/saved-files.md` describes the format.

mod bounds;
mod edit;
mod layout;
mod overrides;
mod pick;
mod read;
mod record;
mod splice;
mod stated;
mod write;

pub use bounds::Bounds;
pub use edit::with_changes;
pub use pick::{find_named, pick};
pub use read::parse;
pub use record::Record;
pub use write::{json, toml};

/// Raised only with a migration from every earlier one.
pub const FORMAT: u32 = 2;
