use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::deliver::Destination;
use super::shared::{self, Seeded};
use super::{reroll, tell};
use crate::batch::Batch;
use crate::campaign::Campaign;
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::render::{self, Format, Options, Rendered, Templates, Terminal, reports};
use crate::resolve::{Numbers, Procedure, Resolver, Working};
use crate::thing::{Edition, Thing};
use crate::{input, saved};

/// Carry out a procedure of the rules, and show the working
#[derive(clap::Args)]
#[command(
    subcommand_value_name = "PROCEDURE",
    subcommand_help_heading = "Procedures",
    after_help = "Examples:
  runescribe resolve skill 65
  runescribe resolve resistance 14 11
  runescribe resolve wound 1D8+1 --character party/hero.toml
  runescribe resolve improve Climb --character party/hero.toml --write"
)]
pub struct Resolve {
    #[command(subcommand)]
    procedure: Procedure,
    /// A saved character or creature, as FILE or FILE#NAME
    #[arg(short, long, global = true, value_name = "FILE")]
    character: Option<String>,
    /// Save an improvement in the character's file
    #[arg(long, global = true, conflicts_with = "count")]
    write: bool,
    /// [default: the character's, or classic]
    #[arg(long, global = true, ignore_case = true)]
    edition: Option<Edition>,
    /// Totals that you rolled by hand, in the order of the working; any further roll is made for you
    #[arg(long, global = true, value_name = "N,N", alias = "at", value_delimiter = ',', allow_negative_numbers = true, value_parser = shared::roll_by_hand)]
    rolls: Vec<i64>,
    /// How many times
    #[arg(short = 'n', long, global = true, value_parser = shared::count)]
    count: Option<usize>,
    #[command(flatten)]
    seeded: Seeded,
    #[command(flatten)]
    numbers: Numbers,
    #[command(flatten)]
    to: Destination,
}

/// One thing of a saved file.
struct Opened {
    path: PathBuf,
    source: Source,
    position: usize,
    thing: Thing,
}

impl Resolve {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let content = campaign.content()?;
        let opened = self.character.as_deref().map(|reference| open(reference, &content)).transpose()?;
        let character = opened.as_ref().map(|opened| &opened.thing);
        if self.write && (character.is_none() || !matches!(self.procedure, Procedure::Improve(_) | Procedure::Train(_)))
        {
            return Err(Diagnostic::new("--write is for improve and train, with --character").into());
        }
        let (edition, seed) =
            (campaign.settings.edition(self.edition.or(character.map(Thing::edition))), self.seeded.seed());
        let once = |at| {
            Resolver::new(&content, edition, character, &self.numbers, &seed.after(at), &self.rolls)
                .run(&self.procedure)
        };
        let workings: Vec<Working> = (0..self.count.unwrap_or(1)).map(once).collect::<Result<_>>()?;
        self.to.write(Format::Text, |format, terminal| match format {
            Format::Text => as_text(&workings, terminal),
            Format::Json => Ok(reports::json(&workings)),
            _ => Err(reports::only("text or JSON")),
        })?;
        match (opened.as_ref().filter(|_| self.write), workings.into_iter().find_map(|working| working.improved)) {
            (Some(Opened { path, source, position, thing }), Some(improved)) => {
                reroll::write_back(source, &BTreeMap::from([(*position, (thing, improved))]), path, true, &content)?;
                tell(&format!("Wrote {}", path.display()));
            }
            (Some(opened), None) => tell(&format!("Nothing changed, so {} is as it was.", opened.path.display())),
            (None, _) => {}
        }
        Ok(())
    }
}

fn open(reference: &str, content: &Content) -> Result<Opened> {
    let (path, name) = saved::split_reference(reference, Path::new(""));
    let source = input::text(&path, input::LARGEST_SAVE)?;
    let mut things = saved::parse(&source, content)?;
    let positions =
        if name.is_empty() { (0..things.len()).collect() } else { saved::pick(&things, &[name.to_owned()])? };
    let [position] = positions[..] else {
        return Err(Diagnostic::new(format!("{reference} holds {} things", positions.len()))
            .hint("say which, as in FILE#NAME or FILE#2")
            .into());
    };
    Ok(Opened { path, source, position, thing: things.swap_remove(position) })
}

fn as_text(workings: &[Working], terminal: Terminal) -> Result<Rendered> {
    let mut paragraphs = Vec::new();
    for working in workings {
        paragraphs.push(reports::lines(&working.steps, terminal));
        if !working.summoned.is_empty() {
            let blocks = render::things(
                &Batch::Listed(&working.summoned),
                Format::Text,
                &Templates::built_in(),
                &Options { terminal, ..Options::default() },
            )?;
            paragraphs.push(String::from_utf8_lossy(&blocks.bytes).into_owned());
        }
    }
    Ok(reports::text(paragraphs.join("\n")))
}
