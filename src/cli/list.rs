use clap::ValueEnum;

use super::deliver::Destination;
use super::settings::Settings;
use crate::content::{Catalog, Content};
use crate::diagnostic::{Diagnostic, Result};
use crate::render::{self, Format, Rendered, Templates};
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Listing {
    Archetypes,
    Nations,
    #[value(alias = "classes")]
    Occupations,
    Kindreds,
    #[value(alias = "cults")]
    Gods,
    Creatures,
    Habitats,
    Demons,
    Skills,
    Weapons,
    #[value(alias = "armour")]
    Armor,
    Spells,
    Tables,
    Templates,
}

impl List {
    pub fn run(self) -> Result<()> {
        let settings = Settings::load()?;
        let (content, edition) = (settings.content()?, settings.edition(self.edition));
        let rows: Vec<Vec<String>> = match self.what {
            Some(listing) => listing.rows(&content, edition),
            None => Listing::value_variants().iter().map(|listing| listing.summary(&content, edition)).collect(),
        };
        self.to.write(Format::Text, |format, _| {
            let bytes = match format {
                Format::Text => format!("{}\n", words::printable(&render::line_up(&rows))).into_bytes(),
                Format::Json => render::json(&rows.iter().map(|row| &row[0]).collect::<Vec<_>>()),
                _ => return Err(Diagnostic::new("a list is written as text or JSON").into()),
            };
            Ok(Rendered { bytes, warnings: Vec::new() })
        })
    }
}

impl Listing {
    /// Each row starts with the name to type.
    fn rows(self, content: &Content, edition: Edition) -> Vec<Vec<String>> {
        let own = content.of(edition);
        match self {
            Self::Archetypes => content
                .archetypes
                .iter()
                .map(|archetype| vec![archetype.name().into(), archetype.title.clone()])
                .collect(),
            Self::Nations => names(&content.nations),
            Self::Occupations => [names(&own.occupations), names(&own.variants)].concat(),
            Self::Kindreds => names(&content.kindreds),
            Self::Gods => content.gods.iter().map(|god| vec![god.name().into(), god.church.tag().into()]).collect(),
            Self::Creatures => {
                content.beings.creatures.iter().map(|kind| vec![kind.name().into(), kind.habitats.join(", ")]).collect()
            }
            Self::Habitats => content.beings.habitats().into_iter().map(|habitat| vec![habitat.into()]).collect(),
            Self::Demons => {
                content.demon_types.iter().map(|kind| vec![kind.name().into(), kind.forms.join(", ")]).collect()
            }
            Self::Skills => names(&own.skills),
            Self::Weapons => names(&own.weapons),
            Self::Armor => names(&own.armor),
            Self::Spells => names(&content.spells),
            Self::Tables => {
                let mut rows: Vec<_> = content
                    .tables
                    .0
                    .iter()
                    .map(|(id, table)| vec![id.clone(), table.origin.name().into(), table.title.clone()])
                    .collect();
                rows.sort();
                rows
            }
            Self::Templates => Templates::built_in().names().map(|name| vec![name.into()]).collect(),
        }
    }

    fn summary(self, content: &Content, edition: Edition) -> Vec<String> {
        let rows = self.rows(content, edition);
        let first: Vec<&str> = rows.iter().take(3).map(|row| row[0].as_str()).collect();
        let name = self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        vec![name, rows.len().to_string(), format!("{}, …", first.join(", "))]
    }
}

fn names<T>(catalog: &Catalog<T>) -> Vec<Vec<String>> {
    let also =
        |aliases: &[String]| if aliases.is_empty() { String::new() } else { format!("or {}", aliases.join(", ")) };
    catalog.iter().map(|listed| vec![listed.name().into(), also(&listed.row.aliases)]).collect()
}
