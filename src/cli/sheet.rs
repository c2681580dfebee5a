use std::path::Path;

use super::deliver::Delivery;
use super::shared;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::campaign::Campaign;
use crate::game::batch::Batch;
use crate::game::saved;
use crate::game::terms::Edition;
use crate::render::{self, Format, Layout, Options, View};

/// Print saved things, or a blank character sheet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe sheet guards.toml hero.json -o sheets.pdf
  runescribe sheet guards.toml --layout cards -o cards.pdf
  runescribe sheet hero.json --explain
  runescribe sheet --blank --fillable --edition elric -o blank.pdf")]
pub struct SheetCommand {
    /// Saved files, in TOML or JSON; FILE#NAME is one thing of a file
    #[arg(value_name = "FILE", required_unless_present = "blank")]
    files: Vec<String>,
    /// Only the one of this name or number; repeat it for more
    #[arg(long, value_name = "NAME")]
    pick: Vec<String>,
    /// Show where each figure comes from
    #[arg(long, conflicts_with_all = ["blank", "split", "layout", "fillable"])]
    explain: bool,
    /// An empty sheet to fill in
    #[arg(long, conflicts_with_all = ["files", "pick", "split", "layout"])]
    blank: bool,
    /// How many blank sheets
    #[arg(short = 'n', long, conflicts_with = "files", value_parser = shared::count)]
    count: Option<usize>,
    /// The edition of a blank sheet [default: classic]
    #[arg(long, conflicts_with = "files", ignore_case = true, value_parser = shared::choice::<Edition>())]
    edition: Option<Edition>,
    #[command(flatten)]
    delivery: Delivery,
}

impl SheetCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let settings = &campaign.settings;
        if self.blank {
            let (templates, options) =
                (self.delivery.looks.templates(settings)?, self.delivery.options(settings, Layout::Sheet)?);
            let (count, content) = (self.count.unwrap_or(1), shared::content(campaign, options.view)?);
            return self.delivery.to.write(Format::Pdf, options.view, |format, _| match format {
                Format::Pdf => {
                    render::blank_sheets(&content, settings.edition(self.edition), count, &templates, &options)
                }
                _ => Err(Diagnostic::new("a blank sheet is a PDF").hint("name a file such as blank.pdf").into()),
            });
        }
        let content = shared::content(campaign, View::Gm)?;
        let things =
            shared::warned(|warnings| campaign.saved(Path::new(""), &content).open_all(&self.files, warnings))?;
        let things = if self.pick.is_empty() {
            things
        } else {
            saved::pick(&things, &self.pick)?.into_iter().map(|at| things[at].clone()).collect()
        };
        if self.explain {
            let (templates, options) =
                (self.delivery.looks.templates(settings)?, self.delivery.options(settings, Layout::Sheet)?);
            let with_followers =
                render::blocks(things.into_iter().map(|thing| campaign.shown(thing, options.view, ""))).concat();
            return self.delivery.to.write(Format::Text, options.view, |format, terminal| {
                render::explained(&with_followers, format, &templates, &Options { terminal, ..options.clone() })
            });
        }
        self.delivery.deliver(&Batch::Listed(&things), campaign, Layout::Sheet, Format::Pdf)
    }
}
