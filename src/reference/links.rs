//! Finds the page, and the place in it, that a link means.

use rustc_hash::FxHashMap;

use super::Page;
use crate::campaign;
use crate::markdown::{self, Block};
use crate::words;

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
    // Of `#Chapter#Scene`, the last is the one that is meant.
    (name.trim(), place.rsplit('#').next().unwrap_or_default())
}

fn id_of(place: &str) -> String {
    place
        .strip_prefix('^')
        .map_or_else(|| words::slug(&words::shorten(place)), |id| format!("block-{}", id.to_lowercase()))
}

fn is_place(block: &Block, id: &str) -> Option<String> {
    match block {
        Block::Heading { id: own, .. } | Block::Anchor(own) => words::same(own, id).then(|| own.clone()),
        Block::Embed { target, .. } => target.strip_prefix("table:").map(super::tables::anchor).filter(|own| own == id),
        _ => None,
    }
}

/// The id of a heading or a block in `blocks`.
pub fn anchor(blocks: &[Block], place: &str) -> Option<String> {
    let (id, mut found) = (id_of(place), None);
    markdown::walk(blocks, &mut |block| found = found.take().or_else(|| is_place(block, &id)));
    found
}

/// What an embed shows: everything, a heading's section, or the block that an id names.
pub fn section<'b>(blocks: &'b [Block], place: &str) -> Option<&'b [Block]> {
    if place.is_empty() {
        return Some(blocks);
    }
    let id = id_of(place);
    let from = &blocks[blocks.iter().position(|block| is_place(block, &id).is_some())?..];
    let length = match &from[0] {
        Block::Heading { level, .. } => {
            1 + from[1..]
                .iter()
                .take_while(|block| !matches!(block, Block::Heading { level: next, .. } if next <= level))
                .count()
        }
        _ if place.starts_with('^') => 2.min(from.len()),
        _ => from.len(),
    };
    Some(&from[..length])
}
