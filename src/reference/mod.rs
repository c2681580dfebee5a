//! The pages behind both the site and the book: the built-in rules and a campaign's notes, with every link and embed resolved.

mod assets;
mod bestiary;
mod folders;
mod links;
mod load;
mod resolve;
pub mod tables;

use rayon::prelude::*;

pub use assets::Assets;
pub use folders::{Folder, Listing};
pub use resolve::{Resolver, Surroundings};

use crate::campaign::{Campaign, Public};
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::markdown::{self, Block};
use crate::render::View;
use crate::thing::{Edition, Thing};
use crate::words;

pub struct Page {
    /// From the root of the built-in pages, or of the campaign.
    pub file: String,
    pub is_own: bool,
    /// From the root of the site.
    pub url: String,
    pub title: String,
    pub summary: String,
    pub aliases: Vec<String>,
    pub order: i64,
    /// None for a page of both.
    pub edition: Option<Edition>,
    pub source: Source,
    pub blocks: Vec<Block>,
    /// The stat blocks that its `Inset`s stand for.
    pub insets: Vec<Vec<Thing>>,
}

pub struct Reference {
    pub title: String,
    pub view: View,
    pub edition: Option<Edition>,
    pub content: Content,
    pub pages: Vec<Page>,
    /// The first is the root.
    pub folders: Vec<Folder>,
    pub assets: Assets,
    pub tables: Vec<tables::Placed>,
    pub warnings: Vec<Diagnostic>,
}

pub fn edition_name(edition: Option<Edition>) -> &'static str {
    match edition {
        Some(Edition::Classic) => "Stormbringer",
        Some(Edition::Elric) => "Elric!",
        None => "Both editions",
    }
}

impl Page {
    /// Its edition's name, or for a GM's page of no edition, “Campaign”.
    pub fn edition_label(&self) -> &'static str {
        if self.is_own && self.edition.is_none() { "Campaign" } else { edition_name(self.edition) }
    }
}

impl Reference {
    /// In the player's view nothing secret is ever loaded, so nothing later can leak it.
    pub fn gather(campaign: &Campaign, view: View, edition: Option<Edition>) -> Result<Self> {
        let (mut loaded, whole) = rayon::join(|| load::pages(campaign, view, edition), || campaign.content());
        let Some(whole) = loaded.mistakes.note(whole).filter(|_| loaded.mistakes.0.is_empty()) else {
            return Err(loaded.mistakes);
        };
        let has_file = |file: &str| !loaded.hidden.contains(file);
        let has_house_rules = campaign.files.iter().any(|file| crate::campaign::may_change_content(file));
        let content = if view == View::Player && has_house_rules {
            campaign.content_for(Some(Public { has_file: &has_file, known: used_by(&loaded.pages) }))?
        } else {
            whole
        };
        let (reference, mistakes) = Self::resolve(campaign, view, edition, loaded, content);
        mistakes.or(reference)
    }

    /// The mistakes and the warnings of every page, secret or not.
    pub fn problems(campaign: &Campaign, content: Content) -> (Error, Vec<Diagnostic>) {
        let (reference, mistakes) =
            Self::resolve(campaign, View::Gm, None, load::pages(campaign, View::Gm, None), content);
        (mistakes, reference.warnings)
    }

    fn resolve(
        campaign: &Campaign,
        view: View,
        edition: Option<Edition>,
        loaded: load::Loaded,
        content: Content,
    ) -> (Self, Error) {
        let load::Loaded { mut pages, hidden, mut warnings, mut mistakes } = loaded;
        let has_file = |file: &str| !hidden.contains(file);
        let folders = folders::arrange(&mut pages);
        let assets = Assets::default();
        let index = links::Index::new(&pages);
        let surroundings = Surroundings {
            campaign,
            content: &content,
            view,
            edition,
            has_file: &has_file,
            index: Some(&index),
            assets: &assets,
        };
        // Notes may embed one another, so each is resolved from the others as they were written.
        let resolve =
            |page: &Page| Resolver::new(&surroundings, &page.file, page.is_own, &page.source).run(page.blocks.clone());
        let mut resolved: Vec<_> = pages.par_iter().map(resolve).collect();
        drop(index);
        pages
            .par_iter_mut()
            .zip(&mut resolved)
            .for_each(|(page, resolved)| page.blocks = std::mem::take(&mut resolved.blocks));
        let mut placed = Vec::new();
        for (page, resolved) in pages.iter_mut().zip(resolved) {
            page.insets = resolved.insets;
            placed.extend(resolved.tables.into_iter().map(|table| tables::Placed {
                url: format!("{}#{}", page.url, table.url),
                page: page.title.clone(),
                edition: page.edition,
                ..table
            }));
            // A GM may link to a note not yet written, but the built-in pages must be whole.
            if page.is_own { warnings.extend(resolved.problems) } else { mistakes.0.extend(resolved.problems) }
        }
        let tables = tables::index(placed);
        let title = campaign.settings.title.clone().unwrap_or_else(|| "The Young Kingdoms".into());
        (Self { title, view, edition, content, pages, folders, assets, tables, warnings }, mistakes)
    }

    pub fn editions(&self) -> Vec<Edition> {
        self.edition.map_or(Edition::ALL.to_vec(), |edition| vec![edition])
    }

    pub fn edition_names(&self) -> Vec<&'static str> {
        self.editions().into_iter().map(Some).map(edition_name).collect()
    }

    /// The campaign's pages that are in it.
    pub fn own_files(&self) -> impl Iterator<Item = &str> {
        self.pages.iter().filter(|page| page.is_own).map(|page| page.file.as_str())
    }
}

/// The creatures and archetypes that public pages use.
pub fn known_to_players(campaign: &Campaign) -> Result<std::collections::BTreeSet<String>> {
    let loaded = load::pages(campaign, View::Player, None);
    loaded.mistakes.or(used_by(&loaded.pages))
}

/// The creatures and archetypes that the pages embed.
fn used_by(pages: &[Page]) -> std::collections::BTreeSet<String> {
    let mut used = std::collections::BTreeSet::new();
    for page in pages {
        markdown::walk(&page.blocks, &mut |block| {
            if let Block::Embed { target, .. } = block {
                used.extend(
                    target.split_once(':').map(|(kind, name)| format!("{}:{}", words::key(kind), words::key(name))),
                );
            }
        });
    }
    used
}
