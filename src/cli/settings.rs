//! Options that many commands share, and `runescribe.toml`, which sets their defaults.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::content::Content;
use crate::data::Node;
use crate::diagnostic::Result;
use crate::dice::Seed;
use crate::input;
use crate::print::Paper;
use crate::render::Layout;
use crate::thing::Edition;

const FILE: &str = "runescribe.toml";
const SEED_WORDS: [&str; 16] = [
    "amber", "ash", "brine", "cinder", "dirge", "ember", "gull", "heron", "jade", "moth", "onyx", "raven", "reed",
    "sable", "thorn", "wrack",
];

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub edition: Option<Edition>,
    pub paper: Option<Paper>,
    pub layout: Option<Layout>,
    pub theme: Option<String>,
    pub templates: Option<PathBuf>,
}

impl Settings {
    pub fn load() -> Result<Self> {
        let path = Path::new(FILE);
        if path.exists() {
            Node::from_toml(&input::text(path, input::LARGEST_TEXT)?)?.read()
        } else {
            Ok(Self::default())
        }
    }

    pub fn content(&self) -> Result<Content> {
        Content::built_in()
    }

    pub fn edition(&self, asked: Option<Edition>) -> Edition {
        asked.or(self.edition).unwrap_or_default()
    }
}

#[derive(clap::Args)]
pub struct Seeded {
    /// A number or any word. The same seed gives the same results, and `heron/3` gives the third of `heron`
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
}

impl Seeded {
    pub fn seed(&self) -> Seed {
        let fresh = || {
            format!("{}{}", SEED_WORDS[rand::random_range(0..SEED_WORDS.len())], rand::random_range(10_000..100_000))
        };
        Seed::new(&self.seed.clone().unwrap_or_else(fresh))
    }
}

/// For `-n`: the upper limit is the library's to enforce.
pub fn count(text: &str) -> std::result::Result<usize, String> {
    text.parse().ok().filter(|&count| count > 0).ok_or_else(|| "give a whole number from 1 to 100000".into())
}
