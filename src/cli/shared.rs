//! Options that many commands share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::choice::{Choice, Spelling};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::secrecy::View;
use crate::campaign::{Campaign, Uses};
use crate::dice::Seed;
use crate::game::batch;
use crate::game::content::Content;

#[derive(clap::Args)]
pub struct Seeded {
    /// A number or any word. The same seed gives the same results, and `heron/3` gives the third of `heron`
    #[arg(long, allow_hyphen_values = true, global = true)]
    pub seed: Option<String>,
}

impl Seeded {
    pub fn seed(&self) -> Seed {
        Seed::new(&self.seed.clone().unwrap_or_else(crate::host::fresh_seed))
    }
}

/// For `-n`.
pub fn count(text: &str) -> std::result::Result<usize, String> {
    let count = text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number from 1 to 100000")?;
    batch::check_count(count).map(|()| count).map_err(|error| error.to_string())
}

/// A total from real dice.
pub fn roll_by_hand(text: &str) -> std::result::Result<i64, std::num::ParseIntError> {
    if text == "00" { Ok(100) } else { text.trim().replace(crate::base::words::is_dash, "-").parse() }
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

pub fn one_of(spellings: &[Spelling]) -> PossibleValuesParser {
    let value = |&Spelling { tag, aliases, help }: &Spelling| {
        let value = PossibleValue::new(tag).aliases(aliases);
        if help.is_empty() { value } else { value.help(help) }
    };
    PossibleValuesParser::new(spellings.iter().map(value))
}

pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    one_of(T::SPELLINGS).try_map(|name| T::named(&name).ok_or("it is not one of the choices"))
}
