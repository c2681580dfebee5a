use super::deliver::Destination;
use super::settings::{self, Seeded, Settings};
use crate::batch;
use crate::diagnostic::Result;
use crate::generate::rolls::Rollable;
use crate::generate::subject;
use crate::render::{self, Format};

/// Roll dice or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe roll 3D6+2 -n 7
  runescribe roll history
  runescribe roll nation --at=42")]
pub struct Roll {
    /// Dice, or a table's id (see `list tables`)
    #[arg(allow_hyphen_values = true)]
    what: String,
    /// How many times
    #[arg(short = 'n', long, default_value = "1", value_parser = settings::count)]
    count: usize,
    /// Look up a roll that you made by hand
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = roll_by_hand)]
    at: Option<i64>,
    #[command(flatten)]
    seeded: Seeded,
    #[command(flatten)]
    to: Destination,
}

fn roll_by_hand(text: &str) -> std::result::Result<i64, std::num::ParseIntError> {
    if text == "00" { Ok(100) } else { text.replace(crate::words::is_dash, "-").parse() }
}

impl Roll {
    pub fn run(self) -> Result<()> {
        batch::check_count(self.count)?;
        let content = Settings::load()?.content()?;
        let looks_like_dice = !self.what.contains(|c: char| c.is_alphabetic() && !"dDxX".contains(c))
            || self.what.starts_with(|c: char| c.is_ascii_digit());
        let rollable = match content.tables.find(&self.what) {
            None if looks_like_dice => Rollable::Dice(self.what.parse()?),
            _ => Rollable::Table(content.tables.get(&self.what)?),
        };
        let seed = self.seeded.seed();
        let rolls = batch::each((0..self.count).collect(), |at| {
            rollable.roll(&mut subject::anyone(&content, &seed.after(at))?, self.at)
        })?;
        self.to.write(Format::Text, |format, _| render::rolls(&rolls, format))
    }
}
