//! Options that many commands share.

use crate::batch;
use crate::campaign::{Campaign, Uses};
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Result};
use crate::dice::Seed;
use crate::secrecy::View;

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
pub fn count(text: &str) -> std::result::Result<usize, String> {
    let count = text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number from 1 to 100000")?;
    batch::check_count(count).map(|()| count).map_err(|error| error.to_string())
}

/// A total from real dice.
pub fn roll_by_hand(text: &str) -> std::result::Result<i64, std::num::ParseIntError> {
    if text == "00" { Ok(100) } else { text.trim().replace(crate::words::is_dash, "-").parse() }
}

/// The campaign's content, once the GM has been told what is odd in it or missing from this view of it.
pub fn content(campaign: &Campaign, view: View) -> Result<Content> {
    let content = campaign.content_for(view, &Uses::default())?;
    super::warn_of(&content.warnings);
    for file in &content.left_out {
        let found = Diagnostic::new(format!("{file} is secret, so its rules are not used in the player’s view"));
        super::warn(&found.hint("to use them, pass --gm, or save with -o FILE.toml and print that with `sheet`"));
    }
    Ok(content)
}

/// Whatever `open` gives, once the GM has been told what was odd in the files.
pub fn warned<T>(open: impl FnOnce(&mut Vec<Diagnostic>) -> Result<T>) -> Result<T> {
    let mut warnings = Vec::new();
    let opened = open(&mut warnings);
    super::warn_of(&warnings);
    opened
}
