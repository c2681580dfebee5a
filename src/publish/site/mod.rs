//! The reference as a static site. It is built whole in memory and checked, and only then written.

mod broken_links;
mod extras;
mod forms;
mod generator;
mod navigation;
mod offline;
mod search;

use std::collections::BTreeMap;

use serde::Serialize;
use tera::{Context, Value};

use super::reference::{self, HOME, Page, Reference, tables};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{files, parallel};
use crate::campaign::Campaign;
use crate::game::kinds::KINDS;
use crate::render::markdown::{self, Block, html};
use crate::render::{self, Engine, Medium, Options, Templates};
use extras::Downloads;
pub use generator::GENERATOR_PAGE;
use navigation::Navigation;

const LARGEST_ATTACHMENT: u64 = 256 * files::MEBIBYTE;

#[derive(Debug, Clone, Default)]
pub struct SiteOptions {
    /// Where it will be published, for the sitemap and the 404 page.
    pub base_url: Option<String>,
    pub has_pdfs: bool,
    /// It is being previewed, so no browser is to store it.
    pub is_served: bool,
}

pub struct Site {
    /// By path from the root.
    pub files: BTreeMap<String, Vec<u8>>,
    pub warnings: Vec<Diagnostic>,
    /// The titles of the GM's tables that a browser is given to roll on.
    pub rolled_tables: Vec<String>,
}

struct SiteBuilder<'b> {
    reference: &'b Reference,
    templates: &'b Templates,
    options: &'b Options,
    site: &'b SiteOptions,
    engine: Engine<'b>,
    navigation: Navigation<'b>,
}

type File = (String, Vec<u8>);

#[derive(Serialize)]
struct Section {
    id: String,
    title: String,
}

pub fn build(
    reference: &Reference,
    campaign: &Campaign,
    templates: &Templates,
    options: &Options,
    site: &SiteOptions,
) -> Result<Site> {
    if site.base_url.as_ref().is_some_and(|url| {
        !url.starts_with("https://") && !url.starts_with("http://")
            || url.ends_with(".html")
            || url.contains(['"', '<', '>', '#', '?'])
    }) {
        return Err(Diagnostic::new("the base URL is not a plain web address")
            .hint("write it as in https://example.org/rules/")
            .into());
    }
    let navigation = Navigation::new(reference);
    let mut engine = Engine::for_options(templates, Medium::Html, options, &["site"])?;
    engine.globals().insert("site_title", &reference.title);
    engine.globals().insert("sections", &navigation.sections(site.has_pdfs));
    engine.globals().insert("is_served", &site.is_served);
    let builder = SiteBuilder { reference, templates, options, site, engine, navigation };

    let downloads_and_index = || {
        let downloads = builder.downloads()?;
        Result::Ok((search::index(&reference.pages, &search::tools(reference, &downloads.listed)), downloads))
    };
    let ((pages, generator), ((scripts, rolled_tables), indexed)) = rayon::join(
        || (parallel::each((0..reference.pages.len()).collect(), |at| builder.page(at)), builder.generator_page()),
        || rayon::join(|| builder.engine_scripts(), downloads_and_index),
    );
    let (index, Downloads { files: downloads, mut warnings, .. }) = indexed?;
    let pictures = reference.assets.pictures(|url, picture| Ok((url.to_owned(), picture.bytes.clone())))?;
    let attachments = reference
        .assets
        .attachments()
        .into_iter()
        .map(|(url, file)| Ok((url, campaign.disk.bytes(&campaign.path(&file), LARGEST_ATTACHMENT)?)));
    let others = [
        builder.listings()?,
        generator?.into_iter().collect(),
        scripts,
        builder.assets()?,
        attachments.collect::<Result<_>>()?,
    ];
    let mut files: BTreeMap<String, Vec<u8>> =
        [pages?, index, downloads, pictures].into_iter().chain(others).flatten().collect();
    broken_links::links(&files)?;
    files.extend(builder.for_hosts(&files)?);
    if !site.is_served {
        files.extend([builder.service_worker(&files)?]);
    }
    warnings.splice(0..0, reference.warnings.iter().cloned());
    Ok(Site { files, warnings, rolled_tables })
}

fn root_of(url: &str) -> String {
    "../".repeat(url.matches('/').count())
}

impl SiteBuilder<'_> {
    /// A page at `url`, from one of the site's templates.
    fn render(&self, template: &str, url: &str, title: &str, mut context: Context) -> Result<File> {
        if !context.contains_key("root") {
            context.insert("root", &root_of(url));
        }
        context.insert("url", url);
        context.insert("title", title);
        Ok((url.to_owned(), self.engine.render(&format!("html/site/{template}.html"), &context)?.into_bytes()))
    }

    fn page(&self, at: usize) -> Result<File> {
        let page: &Page = &self.reference.pages[at];
        let inset = |things: &Vec<_>| Ok(html::with_dice_marked(&render::inset(&self.engine, things)?));
        let insets: Vec<String> = page.insets.iter().map(inset).collect::<Result<_>>()?;
        let mut blocks = std::borrow::Cow::Borrowed(&page.blocks);
        if let Some(at) = tables::index_position(&page.blocks) {
            blocks.to_mut()[at] = tables::index_grid(&self.reference.tables);
        }
        let is_home = page.url == HOME;
        let mut context = if is_home { self.home() } else { self.navigation.around_page(at) };
        context.insert("secrecy", &page.secrecy);
        context.insert_value(
            "text",
            Value::safe_string(&html::HtmlWriter::page(&root_of(&page.url), &insets).write(&blocks)),
        );
        context.insert("headings", &sections(&page.blocks));
        context.insert("summary", &page.summary);
        context.insert("edition", page.edition_label());
        if is_home {
            context.insert(
                "heading",
                Some(&page.title).filter(|&title| *title != self.reference.title).map_or("", String::as_str),
            );
            return self.render("home", HOME, &self.reference.title, context);
        }
        self.render("page", &page.url, &page.title, context)
    }

    fn home(&self) -> Context {
        let mut home = Context::new();
        home.insert("parts", &self.navigation.parts());
        home.insert("has_rules", &self.reference.has_rules);
        home.insert("generators", &KINDS.iter().map(|about| (about.name, about.title)).collect::<Vec<_>>());
        home.insert("editions", &self.reference.edition.map(|edition| reference::edition_name(Some(edition))));
        home
    }

    /// Each folder's list of what it holds, and the home page if the campaign has none of its own.
    fn listings(&self) -> Result<Vec<File>> {
        let mut listings = parallel::each(self.navigation.listings(), |(url, title, context)| {
            self.render("listing", &url, title, context)
        })?;
        if self.reference.pages.iter().all(|page| page.url != HOME) {
            listings.push(self.render("home", HOME, &self.reference.title, self.home())?);
        }
        Ok(listings)
    }
}

/// The page's top level of headings.
fn sections(blocks: &[Block]) -> Vec<Section> {
    let headings = || {
        blocks
            .iter()
            .filter_map(
                |block| if let Block::Heading { level, id, text } = block { Some((*level, id, text)) } else { None },
            )
            .filter(|heading| !heading.1.is_empty())
    };
    let top = headings().map(|heading| heading.0).min();
    headings()
        .filter(|heading| Some(heading.0) == top)
        .map(|(_, id, text)| Section { id: id.clone(), title: markdown::plain(text) })
        .collect()
}
