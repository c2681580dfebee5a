use std::cell::Cell;
use std::path::{Path, PathBuf};

use super::site::{self as site_command, Pages};
use super::{report, tell, warn, warn_of};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::campaign::{Campaign, SETTINGS_FILE};
use crate::host::Disk;
use crate::host::serve::{Preview, Server};
use crate::publish::site::{self, SiteOptions};

const USUAL_PORT: u16 = 8181;

/// Preview the site as you edit, with a page for rolling things without a terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe serve --open
  runescribe serve --gm --content my-campaign --port 8000")]
pub struct ServeCommand {
    /// Open the generator page in your browser
    #[arg(long)]
    open: bool,
    /// [default: 8181, or any free one]
    #[arg(long)]
    port: Option<u16>,
    /// Leave out the PDF downloads, for quicker rebuilds
    #[arg(long)]
    no_pdf: bool,
    #[command(flatten)]
    pages: Pages,
}

impl ServeCommand {
    pub fn run(self, folder: Option<&Path>) -> Result<()> {
        let Campaign { root, settings, .. } = Campaign::open(std::sync::Arc::new(Disk), folder)?;
        let watched: Vec<PathBuf> =
            [Some(root), self.pages.looks.templates.clone().or(settings.templates), Some(SETTINGS_FILE.into())]
                .into_iter()
                .flatten()
                .collect();
        let server = self.port.map_or_else(|| Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)), Server::bind)?;
        let page = if self.pages.no_rules { "" } else { site::GENERATOR_PAGE };
        let generator =
            if page.is_empty() { String::new() } else { format!("Roll things at {}{page}\n", server.url()) };
        let ready = || {
            tell(&format!("The site is at {}\n{generator}Press Ctrl+C to stop.", server.url()));
            if self.open
                && let Err(cause) = server.open_in_browser(page)
            {
                warn(
                    &Diagnostic::new(format!("cannot start a browser: {cause}")).hint("open the address above by hand"),
                );
            }
        };
        let was_choosing = Cell::new(false);
        server.run(&watched, || self.build(folder, &was_choosing).inspect_err(report), ready)
    }

    fn build(&self, folder: Option<&Path>, was_choosing: &Cell<bool>) -> Result<Preview> {
        let mut campaign = Campaign::open(std::sync::Arc::new(Disk), folder)?;
        campaign.was_choosing = was_choosing.get() || site_command::usual_site_was_choosing(&campaign);
        let (reference, templates, options) = self.pages.gather(&campaign, true)?;
        was_choosing.set(campaign.choosing().is_some());
        let site = site::build(
            &reference,
            &campaign,
            &templates,
            &options,
            &SiteOptions { base_url: None, has_pdfs: !self.no_pdf, is_served: true },
        )?;
        warn_of(&site.warnings);
        site_command::tell_what_is_public(&reference, &campaign);
        Ok(site.files)
    }
}
