use std::collections::BTreeMap;
use std::path::Path;

use super::deliver::Destination;
use super::procedures::{NumberOptions, Procedure};
use super::shared::{self, Seeded};
use super::tell;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::files::Files;
use crate::campaign::Campaign;
use crate::dice::Allowance;
use crate::game::batch::Batch;
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::play::procedures::{Referee, Who, Working};
use crate::game::saved;
use crate::game::terms::Edition;
use crate::host::Disk;
use crate::host::output::Editable;
use crate::render::{self, Format, Options, Rendered, Templates, Terminal, View, reports};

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
pub struct ResolveCommand {
    #[command(subcommand)]
    procedure: Procedure,
    /// A saved character or creature, as FILE or FILE#NAME
    #[arg(short, long, global = true, value_name = "FILE")]
    character: Option<String>,
    /// Save an improvement or lasting harm in the character's file
    #[arg(long, global = true, conflicts_with = "count")]
    write: bool,
    /// [default: the character's, or classic]
    #[arg(long, global = true, ignore_case = true, value_parser = shared::choice::<Edition>())]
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
    numbers: NumberOptions,
    #[command(flatten)]
    to: Destination,
}

/// One thing of a saved file.
struct Opened {
    file: Editable,
    things: Vec<Thing>,
    position: usize,
}

impl ResolveCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let content = shared::content(campaign, View::Gm)?;
        let opened = self.character.as_deref().map(|reference| open(reference, &content)).transpose()?;
        let character = opened.as_ref().map(|opened| &opened.things[opened.position]);
        if self.write && (character.is_none() || !(self.procedure.teaches() || self.procedure.harms())) {
            return Err(Diagnostic::new(
                "--write is for improve, train and the procedures that harm, with --character",
            )
            .into());
        }
        let (edition, seed) =
            (campaign.settings.edition(self.edition.or(character.map(Thing::edition))), self.seeded.seed());
        let (numbers, allowance) = (self.numbers.numbers(), Allowance::default());
        let who = Who::new(character, &numbers)?;
        let once = |at| self.procedure.run(Referee::new(&content, edition, &who, &seed.after(at), &self.rolls));
        let workings: Vec<Working> =
            (0..self.count.unwrap_or(1)).map(|at| allowance.spend(|| once(at))).collect::<Result<_>>()?;
        // The file comes first, so that no gain is shown that could not be saved.
        let saved = opened
            .as_ref()
            .filter(|_| self.write)
            .map(|opened| opened.save(&workings[0], self.procedure.harms(), &content))
            .transpose()?;
        self.to.write(Format::Text, View::Gm, |format, terminal| match format {
            Format::Text => as_text(&workings, terminal),
            Format::Json => Ok(reports::json(&workings)),
            _ => Err(reports::only("text or JSON")),
        })?;
        saved.iter().for_each(|message| tell(message));
        Ok(())
    }
}

impl Opened {
    /// Returns what to tell the GM.
    fn save(&self, working: &Working, is_of_harm: bool, content: &Content) -> Result<String> {
        if is_of_harm && !working.results.contains_key("effects") {
            return Ok(format!("No harm lasts, so {} is as it was.", self.file.path.display()));
        }
        let (improved, change) = working.improved.clone().ok_or_else(|| {
            Diagnostic::new("--write saves only a person’s own skill, characteristic or harm, so nothing was written")
                .hint("name it, and give no number in its place")
        })?;
        let (name, path) = (improved.name().to_owned(), self.file.path.display());
        if improved == self.things[self.position] {
            return Ok(format!("Nothing changed, so {path} is as it was."));
        }
        self.file.replace(&saved::with_changes(
            &self.file.source,
            self.file.is_unicode(),
            &self.things,
            &BTreeMap::from([(self.position, improved)]),
            content,
        )?)?;
        Ok(format!("Wrote {path}: {name}’s {change}."))
    }
}

fn open(reference: &str, content: &Content) -> Result<Opened> {
    let (path, name) = Disk.split_reference(reference, Path::new(""));
    let file = Editable::open(Path::new(path))?;
    let things = shared::warned(|warnings| saved::parse(&file.source, content, warnings))?;
    let positions =
        if name.is_empty() { (0..things.len()).collect() } else { saved::pick(&things, &[name.to_owned()])? };
    let [position] = positions[..] else {
        return Err(Diagnostic::new(format!("{reference} holds {} things", positions.len()))
            .hint("say which, as in FILE#NAME or FILE#2")
            .into());
    };
    Ok(Opened { file, things, position })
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
