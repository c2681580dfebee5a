use std::path::{Path, PathBuf};

use super::deliver::{Destination, Looks};
use super::shared;
use crate::campaign::{Campaign, Uses};
use crate::diagnostic::Result;
use crate::prep::{self, Evening, Overrides};
use crate::reference::Contents;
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
        let (templates, options) =
            (self.looks.templates(&campaign.settings)?, self.looks.options(&campaign.settings, View::Gm));
        let prepare = |view: View| {
            let whole = shared::content(campaign, View::Gm)?;
            let party = shared::warned(|warnings| saved::open_all(&self.party, Path::new(""), &whole, warnings))?;
            let contents = if view == View::Gm {
                Contents::only(whole)
            } else {
                Contents::new(campaign, whole, view, &Uses::default())?
            };
            let overrides = Overrides { seed: self.seed.clone(), edition: self.edition, party };
            Result::Ok((Evening::roll(&self.plan, campaign, &contents, overrides)?, contents))
        };
        let (shown, view) = (prepare(options.view)?, self.to.view_with_saves(options.view));
        let saved = (view != options.view).then(|| prepare(view)).transpose()?;
        self.to.write(Format::Text, view, |format, terminal| {
            let (evening, contents) = saved.as_ref().filter(|_| format.is_saved()).unwrap_or(&shown);
            prep::write(evening, campaign, contents, format, &templates, &Options { terminal, ..options.clone() })
        })
    }
}
