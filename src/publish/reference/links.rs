//! Finds the page, and the place in it, that a link means.

use rustc_hash::FxHashMap;

use super::Page;
use crate::base::words;
use crate::campaign;
use crate::render::markdown::{self, Block};

pub struct Index<'p> {
    pages: &'p [Page],
    by_file: FxHashMap<(bool, &'p str), usize>,
    /// By the key of a title or an alias. A campaign's pages come first.
    by_title: FxHashMap<String, usize>,
}

impl<'p> Index<'p> {
    pub fn new(pages: &'p [Page]) -> Self {
        let by_file = pages.iter().enumerate().map(|(at, page)| ((page.is_own, page.file.as_str()), at)).collect();
        let mut by_title = FxHashMap::default();
        for (at, page) in pages.iter().enumerate() {
            for name in page.aliases.iter().map(String::as_str).chain([page.title.as_str(), campaign::stem(&page.file)])
            {
                by_title.entry(words::key(name)).or_insert(at);
            }
        }
        by_title.remove("");
        Self { pages, by_file, by_title }
    }

    pub fn page(&self, is_own: bool, file: &str) -> Option<&'p Page> {
        self.by_file.get(&(is_own, file)).map(|&at| &self.pages[at])
    }

    pub fn titled(&self, name: &str) -> Option<&'p Page> {
        self.by_title.get(&words::key(name)).map(|&at| &self.pages[at])
    }
}

/// Splits `Note#Heading` or `Note^block` at its place.
pub fn split(target: &str) -> (&str, &str) {
    let (name, place) = target.split_at(target.find(['#', '^']).unwrap_or(target.len()));
    (name.trim(), place.trim_start_matches('#'))
}

/// A heading with its section, or a block that an id names.
pub struct LinkTarget<'b> {
    pub id: String,
    /// Empty for a block.
    pub heading: String,
    pub blocks: &'b [Block],
    /// They are an item of a list.
    pub is_item: bool,
    /// They are in a secret callout.
    pub is_secret: bool,
}

/// Each step of `Town#Inn#Looks` is looked for under the one before it.
pub fn locate<'b>(blocks: &'b [Block], place: &str) -> Option<LinkTarget<'b>> {
    let mut found = LinkTarget { id: String::new(), heading: String::new(), blocks, is_item: false, is_secret: false };
    for step in place.split('#').map(str::trim).filter(|step| !step.is_empty()) {
        let within = &found.blocks[usize::from(!found.heading.is_empty())..];
        let id = step
            .strip_prefix('^')
            .map_or_else(|| words::slug(&words::shorten(step)), |id| format!("block-{}", id.to_lowercase()));
        // “Room 12” must not find “Room 1.2” while there is a better.
        found = search(within, false, &|_, heading| heading.trim().to_lowercase() == step.to_lowercase())
            .or_else(|| {
                search(within, false, &|own, heading| {
                    own == id || (!heading.is_empty() && words::slug(heading) == words::slug(step))
                })
            })
            .or_else(|| {
                search(within, false, &|own, _| !id.contains(|c: char| c.is_ascii_digit()) && words::same(own, &id))
            })?;
    }
    Some(found)
}

/// `is_meant` is given an id, and the text of its heading if it has one.
fn search<'b>(blocks: &'b [Block], is_item: bool, is_meant: &dyn Fn(&str, &str) -> bool) -> Option<LinkTarget<'b>> {
    blocks.iter().enumerate().find_map(|(at, block)| {
        let place = |id: &str, heading: String, length: usize, is_item| {
            is_meant(id, &heading).then(|| LinkTarget {
                id: id.into(),
                heading,
                blocks: &blocks[at..blocks.len().min(at + length)],
                is_item,
                is_secret: false,
            })
        };
        match block {
            Block::Heading { level, id, text } => {
                let heading = Some(markdown::plain(text)).filter(|heading| is_meant(id, heading))?;
                let is_below = |block: &&Block| !matches!(block, Block::Heading { level: next, .. } if next <= level);
                place(id, heading, 1 + blocks[at + 1..].iter().take_while(is_below).count(), false)
            }
            Block::Anchor(id) if id.starts_with("block-") && !is_item => place(id, String::new(), 2, false),
            // An item's id names all of the item, and the id of a title all of the page.
            Block::Anchor(id) => place(id, String::new(), blocks.len(), is_item),
            Block::Embed { target, .. } => {
                place(&super::tables::anchor(target.strip_prefix("table:")?), String::new(), 1, false)
            }
            Block::Quote(inner) => search(inner, false, is_meant),
            Block::Callout { kind, blocks: inner, .. } => search(inner, false, is_meant)
                .map(|found| LinkTarget { is_secret: found.is_secret || kind == markdown::SECRET, ..found }),
            Block::List { items, .. } => items.iter().find_map(|(_, item)| search(item, true, is_meant)),
            _ => None,
        }
    })
}
