use std::path::PathBuf;

use super::deliver::Looks;
use super::{shared, tell, warn_of};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::campaign::Campaign;
use crate::game::terms::Edition;
use crate::host::output::{self, SiteFolder};
use crate::publish::reference::{Reference, Selection};
use crate::publish::site::{self, SiteOptions};
use crate::render::{Options, Templates, View};

const USUAL_SITE: &str = "output/site";

/// Build the rules and your campaign as a website
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe site
  runescribe site --edition elric --base-url https://example.org/rules/
  runescribe site --gm")]
pub struct SiteCommand {
    /// The folder to build in [default: output/site; with --gm, output/site-gm]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Where it will be published; adds a sitemap and a 404 page
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Leave out the PDF downloads
    #[arg(long)]
    no_pdf: bool,
    #[command(flatten)]
    pages: Pages,
}

/// Which pages go into a site or a book, and how they look.
#[derive(clap::Args)]
pub struct Pages {
    /// Only this edition's rules [default: both]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Edition>())]
    pub edition: Option<Edition>,
    /// Only the campaign's own pages
    #[arg(long)]
    pub no_rules: bool,
    #[command(flatten)]
    pub looks: Looks,
}

impl Pages {
    pub fn gather(&self, campaign: &Campaign, has_notices: bool) -> Result<(Reference, Templates, Options)> {
        let (templates, options) =
            (self.looks.templates(&campaign.settings)?, self.looks.options(&campaign.settings, View::Player));
        let edition = self.edition.or(campaign.settings.edition);
        let selection = Selection { edition, is_campaign_only: self.no_rules, has_notices };
        let reference = Reference::gather(campaign, options.view, selection)?;
        if reference.pages.is_empty() {
            let found = Diagnostic::new("without the rules there is no page to publish");
            let advice = reference.disclosure.choosing.as_ref().map(|choosing| choosing.advice().to_string());
            return Err(found.hint(advice.unwrap_or("name a folder of notes with --content".into())).into());
        }
        Ok((reference, templates, options))
    }
}

impl SiteCommand {
    pub fn run(self, mut campaign: Campaign) -> Result<()> {
        let is_gm = self.pages.looks.audience.gm;
        let root = self.output.unwrap_or_else(|| if is_gm { "output/site-gm" } else { USUAL_SITE }.into());
        campaign.was_choosing =
            if is_gm { usual_site_was_choosing(&campaign) } else { output::had_chosen_pages(&root) };
        let campaign = &campaign;
        let pages: Vec<String> = campaign.files.iter().filter(|file| crate::campaign::is_page(file)).cloned().collect();
        let sources =
            Some((campaign.root.as_path(), pages.as_slice())).filter(|(root, _)| !root.as_os_str().is_empty());
        let folder = SiteFolder::open(&root, is_gm, sources)?;
        let (reference, templates, options) = self.pages.gather(campaign, false)?;
        let base_url = self.base_url.or(campaign.settings.base_url.clone().filter(|_| !is_gm));
        let site = site::build(
            &reference,
            campaign,
            &templates,
            &options,
            &SiteOptions { base_url, has_pdfs: !self.no_pdf, is_served: false },
        )?;
        folder.write(&site.files, !is_gm && campaign.choosing().is_some())?;
        warn_of(&site.warnings);
        tell_what_is_public(&reference, campaign);
        if reference.has_rules && !reference.has_whole_content {
            tell("The site’s generators leave out your secret house rules, and so show no command. --gm has them.");
        }
        if !is_gm && !site.rolled_tables.is_empty() {
            let titles: indexmap::IndexSet<&str> = site.rolled_tables.iter().map(String::as_str).collect();
            tell(&format!("Tables of yours that the site can roll on: {}", Vec::from_iter(titles).join("; ")));
        }

        tell(&format!(
            "Wrote {}; open {}",
            words::counted(reference.pages.len() as i64, "pages"),
            root.join("index.html").display()
        ));
        // The process is about to end, and freeing these piece by piece would take a tenth of the run.
        std::mem::forget((site, reference));
        Ok(())
    }
}

pub fn tell_what_is_public(reference: &Reference, campaign: &Campaign) {
    if reference.view == View::Gm {
        tell("This is the GM’s view, with every secret. Do not publish it.");
    } else if !campaign.files.is_empty() {
        tell(&reference.disclosure.to_string());
    }
}

/// A book or a preview shows no more than the site does.
pub fn usual_site_was_choosing(campaign: &Campaign) -> bool {
    [campaign.root.join(USUAL_SITE), USUAL_SITE.into()].iter().any(|site| output::had_chosen_pages(site))
}
