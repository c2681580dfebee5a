//! The only code that touches the disk, a socket, the clock or a terminal.

mod disk;
pub mod output;
pub mod serve;
pub mod terminal;

pub use disk::Disk;

pub fn fresh_seed() -> String {
    crate::dice::Seed::easy_to_type(rand::random())
}
