use super::deliver::Destination;
use super::shared;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::campaign::Campaign;
use crate::game::content::Listing;
use crate::game::terms::Edition;
use crate::render::{self, Format, Templates, View, reports};

/// Show the names that options accept
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe list
  runescribe list archetypes
  runescribe list occupations --edition elric")]
pub struct ListCommand {
    /// What to list [default: a summary]
    #[arg(ignore_case = true, value_parser = shared::choice::<Listing>())]
    what: Option<Listing>,
    /// [default: classic]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Edition>())]
    edition: Option<Edition>,
    #[command(flatten)]
    to: Destination,
}

impl ListCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let (content, edition) = (campaign.content()?, campaign.settings.edition(self.edition));
        let rows_of = |listing: Listing| match listing {
            Listing::Templates => Templates::built_in().names().map(|name| vec![name.to_owned()]).collect(),
            _ => listing.rows(&content, edition),
        };
        let summary = |&listing: &Listing| {
            let rows = rows_of(listing);
            let first: Vec<&str> = rows.iter().take(3).map(|row| row[0].as_str()).collect();
            vec![listing.tag().into(), rows.len().to_string(), format!("{}, …", first.join(", "))]
        };
        let rows = self.what.map_or_else(|| Listing::ALL.iter().map(summary).collect(), rows_of);
        self.to.write(Format::Text, View::Gm, |format, _| match format {
            Format::Text => Ok(reports::text(format!("{}\n", words::printable(&render::line_up(&rows))))),
            Format::Json => Ok(reports::json(&rows.iter().map(|row| &row[0]).collect::<Vec<_>>())),
            _ => Err(reports::only("text or JSON")),
        })
    }
}
