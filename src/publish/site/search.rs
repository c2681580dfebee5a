//! The search index: an entry for each section and each table row, and for each word the entries that hold it.
//!
//! It is cut into scripts, because a page opened from disk may load a script but may not fetch, and so that a search
//! loads only the words of its own initials and the entries that it shows.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::extras::Download;
use super::{File, GENERATOR_PAGE};
use crate::game::kinds::{About, KINDS};
use crate::publish::reference::{Page, Reference};
use crate::render::markdown::{self, Block, Grid, html};

/// `search.js` has these too.
const WORD_SHARDS: usize = 32;
const ENTRIES_IN_A_SHARD: usize = 500;

const LONGEST_EXCERPT: usize = 170;
const LONGEST_NAME: usize = 48;
const LONGEST_WORD: usize = 40;
const PAGES_IN_A_TASK: usize = 256;

/// How much a word counts, by where it stands. It is kept in the low two bits of a posting.
#[derive(Clone, Copy)]
enum Weight {
    Text = 0,
    Row = 1,
    Heading = 2,
    Title = 3,
}

/// Something to use, rather than to read.
pub struct SiteTool {
    url: String,
    title: String,
    label: &'static str,
    about: &'static str,
    /// What else it may be looked for by.
    words: String,
}

/// The entries and words of a run of pages.
#[derive(Default)]
struct Gathered {
    /// Each is already JSON.
    entries: Vec<String>,
    postings: FxHashMap<Box<str>, Vec<u32>>,
}

/// Without case, accents or apostrophes. `search.js` folds a query in the same way.
fn folded(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase() && byte != b'\'') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars().filter(|c| !matches!(c, '\'' | '’')) {
        if c.is_ascii() {
            plain.push(c);
        } else {
            decompose_canonical(c, |part| plain.extend(Some(part).filter(|&part| !is_combining_mark(part))));
        }
    }
    plain.to_lowercase().into()
}

impl Gathered {
    fn start(&mut self, page: &Page, id: &str, heading: &str, excerpt: &str) -> u32 {
        let url = if id.is_empty() { page.url.clone() } else { format!("{}#{id}", page.url) };
        self.entry(&url, &page.title, heading, page.edition_label(), excerpt)
    }

    fn tool(&mut self, tool: &SiteTool) {
        let entry = self.entry(&tool.url, &tool.title, "", tool.label, tool.about);
        self.add(entry, &format!("{} {}", tool.title, tool.words), Weight::Title);
        self.add(entry, tool.about, Weight::Text);
    }

    fn entry(&mut self, url: &str, title: &str, heading: &str, edition: &str, excerpt: &str) -> u32 {
        let cut = excerpt.floor_char_boundary(LONGEST_EXCERPT);
        let excerpt = if cut < excerpt.len() {
            format!("{}…", excerpt[..cut].rsplit_once(' ').map_or(&excerpt[..cut], |(words, _)| words))
        } else {
            excerpt.to_owned()
        };
        self.entries
            .push(serde_json::to_string(&(url, title, heading, edition, excerpt)).expect("text is always JSON"));
        self.entries.len() as u32 - 1
    }

    fn add(&mut self, entry: u32, text: &str, weight: Weight) {
        let posting = entry << 2 | weight as u32;
        for word in
            folded(text).split(|c: char| !c.is_alphanumeric()).filter(|word| (1..=LONGEST_WORD).contains(&word.len()))
        {
            match self.postings.get_mut(word) {
                Some(postings) if postings.last().is_some_and(|last| last >> 2 == entry) => {}
                Some(postings) => postings.push(posting),
                None => _ = self.postings.insert(word.into(), vec![posting]),
            }
        }
    }

    fn page(&mut self, page: &Page) {
        let starts_section = |block: &Block| matches!(block, Block::Heading { id, .. } if !id.is_empty());
        let opening = page.blocks.iter().position(starts_section).unwrap_or(page.blocks.len());
        for section in std::iter::once(&page.blocks[..opening])
            .chain(page.blocks[opening..].chunk_by(|_, next| !starts_section(next)))
        {
            let (id, heading, body) = match section.split_first() {
                Some((first @ Block::Heading { id, text, .. }, body)) if starts_section(first) => {
                    (id.as_str(), markdown::plain(text), body)
                }
                _ => ("", String::new(), section),
            };
            let (mut prose, mut grids) = (Vec::new(), Vec::new());
            markdown::walk(body, &mut |block| match block {
                Block::Table(grid) => grids.push(grid),
                Block::Quote(_) | Block::List { .. } => {}
                Block::Callout { title, .. } => prose.push(markdown::plain(title)),
                Block::Inset(at) => prose.extend(page.insets[*at].iter().map(|thing| thing.name().to_owned())),
                _ => prose.extend(markdown::lines(std::slice::from_ref(block))),
            });
            let entry = self.start(page, id, &heading, prose.first().unwrap_or(&page.summary));
            if id.is_empty() {
                // A GM's front matter is not published.
                page.aliases.iter().filter(|_| !page.is_own).for_each(|alias| self.add(entry, alias, Weight::Row));
                self.add(entry, &page.title, Weight::Title)
            } else {
                self.add(entry, &heading, Weight::Heading)
            }
            grids.iter().for_each(|grid| self.add(entry, &grid.title, Weight::Row));
            grids.iter().for_each(|grid| self.add(entry, &grid.head.plain(), Weight::Text));
            prose.iter().for_each(|text| self.add(entry, text, Weight::Text));
            for grid in grids.into_iter().filter(|grid| !grid.id.is_empty()) {
                self.rows(page, grid, if grid.title.is_empty() { &heading } else { &grid.title });
            }
        }
    }

    fn rows(&mut self, page: &Page, grid: &Grid, title: &str) {
        let headings: Vec<String> = grid.head.cells.iter().map(|cell| markdown::plain(cell)).collect();
        let about = grid.name_column();
        for (at, row) in grid.rows.iter().enumerate() {
            let cells: Vec<String> = row.cells.iter().map(|cell| markdown::plain(cell)).collect();
            let labelled = |(column, cell): (usize, &String)| match headings.get(column) {
                Some(heading) if column != about && !heading.is_empty() => format!("{heading}: {cell}"),
                _ => cell.clone(),
            };
            let name = cells.iter().enumerate().skip(about).take(1);
            let filled = name.chain(cells.iter().enumerate().filter(|&(column, _)| column != about));
            let text = filled.filter(|(_, cell)| !cell.is_empty()).map(labelled).collect::<Vec<_>>().join(" · ");
            let entry = self.start(page, &html::row_id(grid, at), title, &text);
            // A long cell is prose, and names nothing.
            cells
                .get(about)
                .filter(|name| name.len() <= LONGEST_NAME)
                .into_iter()
                .for_each(|name| self.add(entry, name, Weight::Row));
            self.add(entry, &text, Weight::Text);
        }
    }
}

pub fn tools(reference: &Reference, downloads: &[Download]) -> Vec<SiteTool> {
    let generator = |about: &About| SiteTool {
        url: format!("{GENERATOR_PAGE}#{}", about.name),
        title: about.title.into(),
        label: "Generator",
        about: about.summary,
        words: format!("{} generator random roll", about.name),
    };
    let download = |download: &Download| SiteTool {
        url: format!("downloads/{}", download.file),
        title: download.title.clone(),
        label: "PDF",
        about: download.about,
        words: format!("pdf download print {}", download.words),
    };
    KINDS.iter().filter(|_| reference.has_rules).map(generator).chain(downloads.iter().map(download)).collect()
}

fn script(name: &str, json: &str) -> File {
    (format!("search/{name}.js"), format!("runescribeIndex(\"{name}\",{json});\n").into_bytes())
}

pub fn index(pages: &[Page], tools: &[SiteTool]) -> Vec<File> {
    let gather = |(pages, tools): (&[Page], &[SiteTool])| {
        let mut gathered = Gathered::default();
        pages.iter().for_each(|page| gathered.page(page));
        tools.iter().for_each(|tool| gathered.tool(tool));
        let mut shards: Vec<Vec<(Box<str>, Vec<u32>)>> = vec![Vec::new(); WORD_SHARDS];
        // In any order, since each shard's words are sorted when it is written.
        gathered.postings.into_iter().for_each(|(word, postings)| {
            shards[word.chars().next().map_or(0, |first| first as usize % WORD_SHARDS)].push((word, postings))
        });
        (gathered.entries, shards)
    };
    let runs: Vec<_> =
        pages.par_chunks(PAGES_IN_A_TASK).map(|pages| (pages, &[][..])).chain([(&[][..], tools)]).map(gather).collect();
    let firsts: Vec<u32> = runs
        .iter()
        .scan(0, |count, (entries, _)| Some(std::mem::replace(count, *count + entries.len() as u32)))
        .collect();

    // Each word's postings, as the steps from one to the next.
    let words = (0..WORD_SHARDS).into_par_iter().map(|shard| {
        let mut words: Vec<(&str, u32, &[u32])> = runs
            .iter()
            .zip(&firsts)
            .flat_map(|((_, shards), &first)| {
                shards[shard].iter().map(move |(word, postings)| (&**word, first << 2, &postings[..]))
            })
            .collect();
        words.sort_unstable_by_key(|&(word, first, _)| (word, first));
        let (mut json, mut number) = (String::from("["), itoa::Buffer::new());
        for parts in words.chunk_by(|a, b| a.0 == b.0) {
            json.extend([if json.len() > 1 { ",[\"" } else { "[\"" }, parts[0].0, "\""]);
            parts.iter().flat_map(|&(_, first, postings)| postings.iter().map(move |posting| first + posting)).fold(
                0,
                |last, posting| {
                    json.extend([",", number.format(posting - last)]);
                    posting
                },
            );
            json.push(']');
        }
        script(&format!("words-{shard}"), &(json + "]"))
    });
    let entries: Vec<&str> = runs.iter().flat_map(|(entries, _)| entries).map(String::as_str).collect();
    let entries = entries
        .par_chunks(ENTRIES_IN_A_SHARD)
        .enumerate()
        .map(|(shard, entries)| script(&format!("entries-{shard}"), &format!("[{}]", entries.join(","))));
    words.chain(entries).collect()
}
