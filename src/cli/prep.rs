use std::path::{Path, PathBuf};

use super::deliver::{Destination, Looks};
use super::shared;
use crate::base::diagnostic::Result;
use crate::campaign::{Campaign, Uses};
use crate::game::terms::Edition;
use crate::publish::evening::{self, Evening, Overrides};
use crate::publish::reference::Contents;
use crate::render::{Format, Options, View};
use crate::table::Tone;

/// Turn a plan into one document for the evening
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe prep gm/the-drowned-bell.toml -o output/evening.pdf
  runescribe prep gm/the-drowned-bell.toml -o output/evening.html -o output/rolled.toml")]
pub struct PrepCommand {
    /// A plan; `runescribe init` writes an example
    plan: PathBuf,
    /// The players' saved characters, for each scene's danger; repeat it for more [default: the plan's]
    #[arg(long, value_name = "FILE")]
    party: Vec<String>,
    /// [default: the plan's, or classic]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Edition>())]
    edition: Option<Edition>,
    /// The voice of the prose [default: the plan's, or grim]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Tone>())]
    tone: Option<Tone>,
    /// Roll a different evening from the same plan
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    looks: Looks,
}

impl PrepCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let (templates, options) =
            (self.looks.templates(&campaign.settings)?, self.looks.options(&campaign.settings, View::Gm));
        let prepare = |view: View| {
            let whole = shared::content(campaign, View::Gm)?;
            let party =
                shared::warned(|warnings| campaign.saved(Path::new(""), &whole).open_all(&self.party, warnings))?;
            let contents = if view == View::Gm {
                Contents::only(whole)
            } else {
                Contents::new(campaign, whole, view, &Uses::default())?
            };
            let overrides = Overrides { seed: self.seed.clone(), edition: self.edition, tone: self.tone, party };
            Result::Ok((Evening::roll(&self.plan, campaign, &contents, overrides)?, contents))
        };
        let (shown, view) = (prepare(options.view)?, self.to.view_with_saves(options.view));
        let saved = (view != options.view).then(|| prepare(view)).transpose()?;
        self.to.write(Format::Text, view, |format, terminal| {
            let (evening, contents) = saved.as_ref().filter(|_| format.is_saved()).unwrap_or(&shown);
            evening::write(evening, campaign, contents, format, &templates, &Options { terminal, ..options.clone() })
        })
    }
}
