//! Gives each page its URL, and sorts pages into folders for navigation.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::Page;
use crate::base::words;
use crate::campaign;

/// The top-level folders, in order.
const SECTIONS: [(&str, &str); 5] = [
    (CAMPAIGN, "The campaign"),
    ("classic", "Stormbringer"),
    ("elric", "Elric!"),
    ("optional", "Optional rules"),
    ("reference", "Reference"),
];
pub const HOME: &str = "index.html";
const CAMPAIGN: &str = "campaign";
const LONGEST_SLUG: usize = 80;

pub struct Folder {
    pub title: String,
    /// Empty, or ending in `/`.
    pub path: String,
    pub parent: Option<usize>,
    /// Folders first, and then pages.
    pub listings: Vec<FolderItem>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FolderItem {
    Folder(usize),
    Page(usize),
}

/// Letters in any case and with any accents, and numbers by their size, so that Session 2 comes before Session 10.
fn natural(name: &str) -> String {
    let slug = words::slug(name);
    let runs = slug.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_utf8_lossy);
    runs.map(|run| if run.starts_with(|c: char| c.is_ascii_digit()) { format!("{run:0>12}") } else { run.into_owned() })
        .collect()
}

fn parts_of(page: &Page) -> Vec<&str> {
    page.is_own.then_some(CAMPAIGN).into_iter().chain(page.file.split('/')).collect()
}

pub fn arrange(pages: &mut [Page]) -> Vec<Folder> {
    pages.sort_by_cached_key(|page| {
        let parts = parts_of(page);
        let folders: Vec<(String, String)> =
            parts[1..parts.len() - 1].iter().map(|&part| (natural(part), part.nfc().collect())).collect();
        (
            SECTIONS.iter().position(|section| section.0 == parts[0]),
            folders,
            !page.is_front_page(),
            page.order,
            natural(campaign::stem(&page.file)),
        )
    });
    let mut folders =
        vec![Folder { title: "Contents".into(), path: String::new(), parent: None, listings: Vec::new() }];
    let mut known: FxHashMap<(usize, String), usize> = FxHashMap::default();
    let mut taken = Names::default();
    for (at, page) in pages.iter_mut().enumerate() {
        let parts = parts_of(page);
        let mut current = 0;
        for &part in &parts[..parts.len() - 1] {
            let parent = current;
            current = *known.entry((parent, part.nfc().collect())).or_insert_with(|| {
                let section = SECTIONS.iter().find(|section| parent == 0 && section.0 == part);
                let path = taken.free(&folders[parent].path, part, "/");
                folders.push(Folder {
                    title: section.map_or_else(
                        || words::capitalized(&part.nfc().collect::<String>()),
                        |section| section.1.into(),
                    ),
                    path,
                    parent: Some(parent),
                    listings: Vec::new(),
                });
                let new = FolderItem::Folder(folders.len() - 1);
                folders[parent].listings.push(new);
                folders.len() - 1
            });
        }
        page.url = if page.is_front_page() && taken.taken.insert(HOME.into()) {
            HOME.into()
        } else {
            taken.free(&folders[current].path, campaign::stem(&page.file), ".html")
        };
        folders[current].listings.push(FolderItem::Page(at));
    }
    folders.iter_mut().for_each(|folder| folder.listings.sort_by_key(|listing| matches!(listing, FolderItem::Page(_))));
    folders
}

#[derive(Default)]
struct Names {
    taken: FxHashSet<String>,
    uses: FxHashMap<String, usize>,
}

impl Names {
    fn free(&mut self, folder: &str, name: &str, ending: &str) -> String {
        let slug = words::file_stem(name, LONGEST_SLUG, "page");
        let slug = if slug.starts_with("index") { format!("page-{slug}") } else { slug };
        loop {
            let uses = self.uses.entry(format!("{folder}{slug}{ending}")).and_modify(|uses| *uses += 1).or_insert(1);
            let url =
                if *uses == 1 { format!("{folder}{slug}{ending}") } else { format!("{folder}{slug}-{uses}{ending}") };
            if self.taken.insert(url.clone()) {
                return url;
            }
        }
    }
}
