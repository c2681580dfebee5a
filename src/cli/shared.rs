//! Options that many commands share.

use crate::batch;
use crate::dice::Seed;

#[derive(clap::Args)]
pub struct Seeded {
    /// A number or any word. The same seed gives the same results, and `heron/3` gives the third of `heron`
    #[arg(long, allow_hyphen_values = true, global = true)]
    pub seed: Option<String>,
}

impl Seeded {
    pub fn seed(&self) -> Seed {
        Seed::new(&self.seed.clone().unwrap_or_else(batch::fresh_seed))
    }
}

/// For `-n`.
pub fn count(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number from 1 to 100000")?;
    batch::check_count(count).map(|()| count).map_err(|error| error.to_string())
}

/// A total from real dice.
pub fn roll_by_hand(text: &str) -> Result<i64, std::num::ParseIntError> {
    if text == "00" { Ok(100) } else { text.trim().replace(crate::words::is_dash, "-").parse() }
}
