use super::deliver::Destination;
use super::site::{self, Pages};
use super::warn_of;
use crate::base::diagnostic::Result;
use crate::campaign::Campaign;
use crate::host::Disk;
use crate::publish::book;
use crate::render::seal::Stamp;
use crate::render::{Format, reports};

/// Print the rules and your campaign as a book, or a GM's screen
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe book -o output/rules.pdf
  runescribe book --edition elric --paper letter -o output/elric.pdf
  runescribe book --screen -o output/screen.pdf")]
pub struct BookCommand {
    /// Only the tables most used in play, on landscape pages, for one edition [default: classic]
    #[arg(long)]
    screen: bool,
    #[command(flatten)]
    pages: Pages,
    #[command(flatten)]
    to: Destination,
}

impl BookCommand {
    pub fn run(self, mut campaign: Campaign) -> Result<()> {
        campaign.was_choosing = site::usual_site_was_choosing(&campaign)
            || self.to.output.iter().any(|path| Stamp::ChosenPages.is_on(&Disk, path));
        let (reference, templates, options) = self.pages.gather(&campaign, false)?;
        self.to.write(Format::Pdf, options.view, |format, _| match format {
            Format::Pdf if self.screen => {
                book::screen(&reference.content, reference.edition.unwrap_or_default(), &templates, &options)
            }
            Format::Pdf => book::book(&reference, &templates, &options).map(|mut book| {
                if campaign.choosing().is_some() {
                    book.bytes = Stamp::ChosenPages.on_pdf(book.bytes);
                }
                book
            }),
            _ => Err(reports::only("a PDF; for web pages, use `runescribe site`")),
        })?;
        if !self.screen {
            warn_of(&reference.warnings);
            site::tell_what_is_public(&reference, &campaign);
        }
        Ok(())
    }
}
