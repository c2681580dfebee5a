use super::deliver::{Destination, Looks};
use crate::base::diagnostic::Result;
use crate::campaign::Campaign;
use crate::game::play::rolls::Rollable;
use crate::publish::reference;
use crate::render::{Format, Options, View, reports};

/// Show the exact chance of each result of dice or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe odds 3D6
  runescribe odds nation -o output/nations.html
  runescribe odds tables/rumours.md --format json")]
pub struct OddsCommand {
    /// Dice, a table's id or a file, as for `roll`
    #[arg(allow_hyphen_values = true)]
    what: String,
    /// Only the table's own rows, without following rolls on other tables
    #[arg(long)]
    shallow: bool,
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    looks: Looks,
}

impl OddsCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let (templates, mut options) =
            (self.looks.templates(&campaign.settings)?, self.looks.options(&campaign.settings, View::Gm));
        let (_, tables, named) = reference::rollable_for(campaign, &self.what, options.view)?;
        let rollable = Rollable::new(&tables, &named)?;
        options.view = rollable.view(options.view);
        self.to.write(Format::Text, options.view, |format, terminal| {
            reports::odds(&rollable, !self.shallow, format, &templates, &Options { terminal, ..options.clone() })
        })
    }
}
