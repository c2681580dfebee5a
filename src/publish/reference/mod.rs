//! The pages behind both the site and the book: the built-in rules and a campaign's notes, with every link and embed resolved.

mod assets;
mod bestiary;
mod embeds;
mod finishing;
mod folders;
mod links;
mod load;
mod optional;
mod public;
mod resolve;
pub mod tables;

use rayon::prelude::*;

pub use assets::Assets;
pub use folders::{Folder, FolderItem, HOME};
pub use public::{Contents, Disclosure, rollable_for};
pub use resolve::{Resolver, Surroundings};

use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::campaign::{Campaign, Uses};
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::terms::Edition;
use crate::render::View;
use crate::render::markdown::{Block, Cut};
use finishing::Finishing;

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
    /// In the GM's view, why the players do not see it, or nothing if they do.
    pub secrecy: String,
    pub source: Source,
    pub blocks: Vec<Block>,
    pub cuts: Vec<Cut>,
    /// The stat blocks that its `Inset`s stand for.
    pub insets: Vec<Vec<Thing>>,
}

pub struct Reference {
    pub title: String,
    pub view: View,
    pub edition: Option<Edition>,
    /// It has the built-in pages as well as the campaign's.
    pub has_rules: bool,
    pub content: Content,
    /// Nothing that a generator rolls on was kept back from `content`.
    pub has_whole_content: bool,
    pub finishing: Finishing,
    pub pages: Vec<Page>,
    /// The first is the root.
    pub folders: Vec<Folder>,
    pub assets: Assets,
    pub tables: Vec<tables::Placed>,
    pub warnings: Vec<Diagnostic>,
    pub disclosure: Disclosure,
}

/// Which pages to gather.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    pub edition: Option<Edition>,
    pub is_campaign_only: bool,
    /// A page shows what is missing from it.
    pub has_notices: bool,
}

pub fn edition_name(edition: Option<Edition>) -> &'static str {
    edition.map_or("Both editions", Edition::title)
}

impl Page {
    /// A campaign's `index.md`.
    pub fn is_front_page(&self) -> bool {
        self.is_own && !self.file.contains('/') && crate::campaign::stem(&self.file).eq_ignore_ascii_case("index")
    }

    /// Its edition's name, or for a GM's page of no edition, “Campaign”.
    pub fn edition_label(&self) -> &'static str {
        if self.is_own && self.edition.is_none() { "Campaign" } else { edition_name(self.edition) }
    }
}

impl Reference {
    /// In the player's view nothing secret is ever loaded, so nothing later can leak it.
    pub fn gather(campaign: &Campaign, view: View, selection: Selection) -> Result<Self> {
        let ((mut pages, mut mistakes), whole) =
            rayon::join(|| load::pages(campaign, view, selection.edition), || campaign.content());
        pages.retain(|page| page.is_own || !selection.is_campaign_only);
        let Some(whole) = mistakes.note(whole).filter(|_| mistakes.0.is_empty()) else { return Err(mistakes) };
        let uses = if view == View::Player { load::uses(campaign, &pages) } else { Uses::default() };
        let contents = Contents::new(campaign, whole, view, &uses)?;
        let (reference, mistakes) = Self::resolve(campaign, selection, pages, contents);
        mistakes.or(reference)
    }

    /// The mistakes and the warnings of every page, secret or not.
    pub fn problems(campaign: &Campaign, contents: Contents) -> (Error, Vec<Diagnostic>) {
        let (pages, mut mistakes) = load::pages(campaign, View::Gm, None);
        let (reference, more) = Self::resolve(campaign, Selection::default(), pages, contents);
        mistakes.add(more);
        (mistakes, reference.warnings)
    }

    fn resolve(campaign: &Campaign, selection: Selection, mut pages: Vec<Page>, contents: Contents) -> (Self, Error) {
        let Selection { edition, is_campaign_only, has_notices } = selection;
        let (view, mut mistakes) = (contents.view, Error::default());
        let title = campaign.settings.title.clone().unwrap_or_else(|| "The Young Kingdoms".into());
        for page in pages.iter_mut().filter(|page| page.is_front_page() && page.title.eq_ignore_ascii_case("index")) {
            page.title.clone_from(&title);
        }
        let folders = folders::arrange(&mut pages);
        let assets = Assets::default();
        let index = links::Index::new(&pages);
        let mut surroundings = Surroundings::new(campaign, &contents, &assets);
        (surroundings.edition, surroundings.index, surroundings.has_notices) = (edition, Some(&index), has_notices);
        // Notes may embed one another, so each is resolved from the others as they were written.
        let resolve = |page: &Page| {
            Resolver::new(&surroundings, &page.file, page.is_own, &page.source).run(page.blocks.clone(), &page.cuts)
        };
        let mut resolved: Vec<_> = pages.par_iter().map(resolve).collect();
        drop(surroundings);
        drop(index);
        pages
            .par_iter_mut()
            .zip(&mut resolved)
            .for_each(|(page, resolved)| page.blocks = std::mem::take(&mut resolved.blocks));
        let (mut placed, mut withheld, mut warnings) = (Vec::new(), Vec::new(), public::warnings(campaign));
        warnings.extend_from_slice(&contents.whole().warnings);
        let mut unfinished = Vec::new();
        for (page, resolved) in pages.iter_mut().zip(resolved) {
            page.insets = resolved.insets;
            withheld.extend(resolved.withheld);
            unfinished.extend(resolved.unfinished);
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
        let has_whole_content = contents.shows_the_whole();
        let content = contents.into_shown();
        let finishing = Finishing::new(campaign, &content, view, &unfinished);
        let disclosure = Disclosure::new(campaign, &pages, &assets, &content, withheld);
        let reference = Self {
            title,
            view,
            edition,
            has_rules: !is_campaign_only,
            content,
            has_whole_content,
            finishing,
            pages,
            folders,
            assets,
            tables,
            warnings,
            disclosure,
        };
        (reference, mistakes)
    }

    pub fn editions(&self) -> Vec<Edition> {
        self.edition.map_or(Edition::ALL.to_vec(), |edition| vec![edition])
    }
}
