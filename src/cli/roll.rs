use super::deliver::{Audience, Destination};
use super::shared::{self, Seeded};
use crate::base::diagnostic::Result;
use crate::campaign::Campaign;
use crate::game::play::rolls::Rollable;
use crate::publish::reference;
use crate::render::{Format, View, reports};

/// Roll dice or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe roll 3D6+2 -n 7
  runescribe roll nation --at=42
  runescribe roll tables/rumours.md -n 3 --unique")]
pub struct RollCommand {
    /// Dice, a table's id (see `list tables`), or a file, as FILE or FILE#heading, #^block-id or #number
    #[arg(allow_hyphen_values = true)]
    what: String,
    /// How many times
    #[arg(short = 'n', long, default_value = "1", value_parser = shared::count)]
    count: usize,
    /// Look up a roll that you made by hand
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = shared::roll_by_hand)]
    at: Option<i64>,
    /// Draw no row twice
    #[arg(long, conflicts_with = "at")]
    unique: bool,
    #[command(flatten)]
    seeded: Seeded,
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    audience: Audience,
}

impl RollCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let view = self.audience.view(View::Gm);
        let (content, tables, named) = reference::rollable_for(campaign, &self.what, view)?;
        super::warn_of(&content.warnings);
        let rollable = Rollable::new(&tables, &named)?;
        let rolls = rollable.roll_many(&content, &self.seeded.seed(), self.count, self.at, self.unique)?;
        self.to.write(Format::Text, rollable.view(view), |format, _| reports::rolls(&rolls, format))
    }
}
