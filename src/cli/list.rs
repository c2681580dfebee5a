use clap::ValueEnum;

use super::deliver::Destination;
use crate::campaign::Campaign;
use crate::content::Listing;
use crate::diagnostic::Result;
use crate::render::{self, Format, Templates, View, reports};
use crate::thing::Edition;
use crate::words;

/// Show the names that options accept
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe list
  runescribe list archetypes
  runescribe list occupations --edition elric")]
pub struct List {
    /// What to list [default: a summary]
    #[arg(ignore_case = true)]
    what: Option<Listing>,
    /// [default: classic]
    #[arg(long, ignore_case = true)]
    edition: Option<Edition>,
    #[command(flatten)]
    to: Destination,
}

impl List {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let (content, edition) = (campaign.content()?, campaign.settings.edition(self.edition));
        let rows_of = |listing: Listing| match listing {
            Listing::Templates => Templates::built_in().names().map(|name| vec![name.to_owned()]).collect(),
            _ => listing.rows(&content, edition),
        };
        let summary = |&listing: &Listing| {
            let rows = rows_of(listing);
            let first: Vec<&str> = rows.iter().take(3).map(|row| row[0].as_str()).collect();
            vec![format!("{listing:?}").to_lowercase(), rows.len().to_string(), format!("{}, …", first.join(", "))]
        };
        let rows = self.what.map_or_else(|| Listing::value_variants().iter().map(summary).collect(), rows_of);
        self.to.write(Format::Text, View::Gm, |format, _| match format {
            Format::Text => Ok(reports::text(format!("{}\n", words::printable(&render::line_up(&rows))))),
            Format::Json => Ok(reports::json(&rows.iter().map(|row| &row[0]).collect::<Vec<_>>())),
            _ => Err(reports::only("text or JSON")),
        })
    }
}
