use std::path::{Path, PathBuf};

use super::deliver::{Destination, Looks};
use crate::campaign::Campaign;
use crate::diagnostic::Result;
use crate::prep::{self, Evening, Overrides};
use crate::render::{Format, Options, View};
use crate::saved;
use crate::thing::Edition;

/// Turn a plan into one document for the evening
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe prep gm/the-drowned-bell.toml -o output/evening.pdf
  runescribe prep gm/the-drowned-bell.toml -o output/evening.html -o output/rolled.toml")]
pub struct Prep {
    /// A plan; `runescribe init` writes an example
    plan: PathBuf,
    /// The players' saved characters, for each scene's danger; repeat it for more [default: the plan's]
    #[arg(long, value_name = "FILE")]
    party: Vec<String>,
    /// [default: the plan's, or classic]
    #[arg(long, ignore_case = true)]
    edition: Option<Edition>,
    /// Roll a different evening from the same plan
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    looks: Looks,
}

impl Prep {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let content = campaign.content()?;
        let party = saved::open_all(&self.party, Path::new(""), &content)?;
        let evening =
            Evening::roll(&self.plan, campaign, &content, Overrides { seed: self.seed, edition: self.edition, party })?;
        let (templates, options) =
            (self.looks.templates(&campaign.settings)?, self.looks.options(&campaign.settings, View::Gm));
        self.to.check_view(options.view)?;
        self.to.write(Format::Text, |format, terminal| {
            prep::write(&evening, &content, format, &templates, &Options { terminal, ..options.clone() })
        })
    }
}
