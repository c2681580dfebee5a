//! Menus and listings. Each is bounded, so that no page grows with the number of pages.

use serde::Serialize;
use tera::Context;

use crate::publish::reference::{FolderItem, HOME, Reference};

/// How many neighbours a page's menu shows, how many entries a listing has to a page, and how many the home page shows.
const IN_A_MENU: usize = 20;
const IN_A_LISTING: usize = 100;
const ON_THE_HOME_PAGE: usize = 24;

#[derive(Serialize)]
pub struct NavEntry<'r> {
    title: &'r str,
    url: String,
    summary: &'r str,
    is_folder: bool,
    is_secret: bool,
}

#[derive(Serialize)]
pub struct Division<'r> {
    title: &'r str,
    url: String,
    entries: Vec<NavEntry<'r>>,
    has_more: bool,
}

pub struct Navigation<'r> {
    reference: &'r Reference,
    /// For each page, its folder and its position there.
    places: Vec<(usize, usize)>,
}

impl<'r> Navigation<'r> {
    pub fn new(reference: &'r Reference) -> Self {
        let mut places = vec![(0, 0); reference.pages.len()];
        for (at, folder) in reference.folders.iter().enumerate() {
            for (position, listing) in folder.listings.iter().enumerate() {
                if let FolderItem::Page(page) = listing {
                    places[*page] = (at, position);
                }
            }
        }
        Self { reference, places }
    }

    fn listing_url(&self, folder: usize, leaf: usize) -> String {
        let path = &self.reference.folders[folder].path;
        if leaf == 0 { format!("{path}index.html") } else { format!("{path}index-{}.html", leaf + 1) }
    }

    fn entry(&self, listing: FolderItem) -> NavEntry<'r> {
        match listing {
            FolderItem::Folder(at) => NavEntry {
                title: &self.reference.folders[at].title,
                url: self.listing_url(at, 0),
                summary: "",
                is_folder: true,
                is_secret: false,
            },
            FolderItem::Page(at) => {
                let page = &self.reference.pages[at];
                NavEntry {
                    title: &page.title,
                    url: page.url.clone(),
                    summary: &page.summary,
                    is_folder: false,
                    is_secret: !page.secrecy.is_empty(),
                }
            }
        }
    }

    fn entries(&self, listings: &[FolderItem]) -> Vec<NavEntry<'r>> {
        listings.iter().map(|&listing| self.entry(listing)).collect()
    }

    pub fn sections(&self, has_downloads: bool) -> Vec<NavEntry<'r>> {
        let own =
            |title, url: &str| NavEntry { title, url: url.into(), summary: "", is_folder: true, is_secret: false };
        let mut sections = self.entries(&self.reference.folders[0].listings);
        sections.extend(self.reference.has_rules.then(|| own("Generators", super::GENERATOR_PAGE)));
        sections.extend(has_downloads.then(|| own("Downloads", "downloads/index.html")));
        sections
    }

    pub fn parts(&self) -> Vec<Division<'r>> {
        let part = |&listing: &FolderItem| {
            let FolderItem::Folder(at) = listing else { return None };
            let folder = &self.reference.folders[at];
            let mut pages = self.pages_below(at).filter(|&page| self.reference.pages[page].url != HOME);
            Some(Division {
                title: &folder.title,
                url: self.listing_url(at, 0),
                entries: pages.by_ref().take(ON_THE_HOME_PAGE).map(|page| self.entry(FolderItem::Page(page))).collect(),
                has_more: pages.next().is_some(),
            })
        };
        self.reference.folders[0].listings.iter().filter_map(part).collect()
    }

    fn pages_below(&self, folder: usize) -> impl Iterator<Item = usize> {
        let (reference, places) = (self.reference, &self.places);
        let is_below =
            move |&page: &usize| reference.folders[places[page].0].path.starts_with(&reference.folders[folder].path);
        (0..places.len()).filter(is_below)
    }

    /// The folders from the section down to `folder`.
    fn trail(&self, folder: usize) -> Vec<NavEntry<'r>> {
        let mut trail: Vec<NavEntry> = std::iter::successors(Some(folder), |&at| self.reference.folders[at].parent)
            .filter(|&at| at > 0)
            .map(|at| self.entry(FolderItem::Folder(at)))
            .collect();
        trail.reverse();
        trail
    }

    pub fn around_page(&self, page: usize) -> Context {
        let (folder, position) = self.places[page];
        let listings = &self.reference.folders[folder].listings;
        let start = position.saturating_sub(IN_A_MENU / 2).min(listings.len().saturating_sub(IN_A_MENU));
        let neighbour = |position: Option<usize>| {
            position.and_then(|position| listings.get(position)).map(|&listing| self.entry(listing))
        };
        let mut context = Context::new();
        context.insert("trail", &self.trail(folder));
        context.insert("neighbours", &self.entries(&listings[start..listings.len().min(start + IN_A_MENU)]));
        context.insert(
            "all_url",
            &(listings.len() > IN_A_MENU).then(|| self.listing_url(folder, position / IN_A_LISTING)),
        );
        context.insert("previous", &neighbour(position.checked_sub(1)));
        context.insert("next", &neighbour(Some(position + 1)));
        context
    }

    /// The URL, title and context of each leaf of each folder's listing.
    pub fn listings(&self) -> Vec<(String, &'r str, Context)> {
        let mut all = Vec::new();
        for (at, folder) in self.reference.folders.iter().enumerate().skip(1) {
            let leaves = folder.listings.len().div_ceil(IN_A_LISTING);
            let turn_to = |leaf: Option<usize>, title| {
                leaf.filter(|&leaf| leaf < leaves).map(|leaf| NavEntry {
                    title,
                    url: self.listing_url(at, leaf),
                    summary: "",
                    is_folder: true,
                    is_secret: false,
                })
            };
            for (leaf, listings) in folder.listings.chunks(IN_A_LISTING).enumerate() {
                let mut context = Context::new();
                context.insert("trail", &self.trail(folder.parent.unwrap_or(0)));
                context.insert("entries", &self.entries(listings));
                context.insert("previous", &turn_to(leaf.checked_sub(1), "Earlier pages"));
                context.insert("next", &turn_to(Some(leaf + 1), "More pages"));
                all.push((self.listing_url(at, leaf), folder.title.as_str(), context));
            }
        }
        all
    }
}
