//! The tables and lists in one file, and the names by which they can be asked for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{extension, is_page, stem};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::markdown::{self, Block, FrontMatter, Grid, Inline, Reading};
use crate::table::read::{self, Line, Sheet};
use crate::words;

const MOST_REPEATS: usize = 100;

pub struct Found {
    pub sheet: Sheet,
    pub heading: String,
    pub block_id: String,
    pub is_list: bool,
}

pub struct TableFile {
    pub source: Source,
    pub sheets: Vec<Found>,
    /// Positions in `sheets`, by the key of each heading, title and block id.
    pub named: FxHashMap<String, usize>,
}

impl TableFile {
    pub fn read(file: &str, source: Source, secrets: bool) -> Result<Self> {
        let title = words::capitalized(&stem(file).replace(['-', '_'], " "));
        let as_lines = |start: usize| {
            let lines = source.text[start..]
                .split_inclusive(['\n', '\r'])
                .scan(start, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)));
            read::listed(lines, title.clone())
        };
        let whole = |sheet| vec![Found { sheet, heading: String::new(), block_id: String::new(), is_list: false }];
        let is_tabbed = || {
            2 * source.text.lines().take(200).filter(|line| line.trim().contains('\t')).count()
                > source.text.lines().take(200).filter(|line| !line.trim().is_empty()).count()
        };
        let sheets = match extension(file).as_str() {
            "csv" | "tsv" => whole(read::delimited(&source.text, title.clone())),
            _ if is_page(file) || source.text.lines().any(|line| line.contains("|--") || line.contains("| --")) => {
                let start = FrontMatter::read(&source).map_or(0, |front| front.end);
                let blocks = markdown::parse(&source, start, Reading { secrets, comments: false, line_breaks: true })?;
                sheets_in(&blocks, &title, &source.text)
            }
            _ if is_tabbed() => whole(read::delimited(&source.text, title.clone())),
            _ => whole(as_lines(0)),
        };
        let mut named = FxHashMap::default();
        // A table before a list, and the first of each.
        for is_list in [false, true] {
            for (at, found) in sheets.iter().enumerate().filter(|(_, found)| found.is_list == is_list) {
                for name in [&found.block_id, &found.heading].into_iter().filter(|name| !name.is_empty()) {
                    named.entry(words::key(name)).or_insert(at);
                    // “Rumours (d6)” is also just “Rumours”.
                    named.entry(words::key(name.split('(').next().unwrap_or(name))).or_insert(at);
                }
            }
        }
        Ok(Self { source, sheets, named })
    }

    /// The positions that numbers count: the tables, or if there are none, the lists.
    pub fn numbered(&self) -> impl Iterator<Item = usize> {
        let counts_lists = self.sheets.iter().all(|found| found.is_list);
        self.sheets.iter().enumerate().filter(move |(_, found)| found.is_list == counts_lists).map(|(at, _)| at)
    }

    pub fn select(&self, selector: &str) -> Result<usize> {
        let names = || {
            self.numbered().zip(1..).map(|(at, number)| {
                [&self.sheets[at].block_id, &self.sheets[at].heading]
                    .into_iter()
                    .find(|name| !name.is_empty())
                    .cloned()
                    .unwrap_or(number.to_string())
            })
        };
        if selector.is_empty() {
            let has_dice =
                |&at: &usize| !read::Shape::of(&self.sheets[at].sheet).is_ok_and(|shape| shape.dice.is_none());
            let (all, rolled): (Vec<usize>, Vec<usize>) =
                (self.numbered().collect(), self.numbered().filter(has_dice).take(2).collect());
            return match (&all[..], &rolled[..]) {
                ([], _) => Err(Diagnostic::new(format!("{} holds no table or list", self.source.name)).into()),
                ([only], _) | (_, [only]) => Ok(*only),
                _ => {
                    let several = Diagnostic::new(format!("{} holds {} tables", self.source.name, all.len()));
                    Err(several
                        .hint(format!("add # and one of {}", words::list(&names().take(20).collect::<Vec<_>>(), "or")))
                        .into())
                }
            };
        }
        let by_number = || self.numbered().nth(selector.parse::<usize>().ok()?.checked_sub(1)?);
        let found = self.named.get(&words::key(selector)).copied().or_else(by_number);
        found.ok_or_else(|| {
            Diagnostic::unknown(
                &format!("table in {}:", self.source.name),
                selector,
                self.sheets
                    .iter()
                    .take(2000)
                    .flat_map(|found| [&found.heading, &found.block_id])
                    .filter(|name| !name.is_empty()),
            )
            .into()
        })
    }
}

fn sheets_in(blocks: &[Block], file_title: &str, source: &str) -> Vec<Found> {
    let (mut sheets, mut heading, mut block_id, mut loose) = (Vec::new(), String::new(), String::new(), Vec::new());
    let mut nested = FxHashSet::default();
    markdown::walk(blocks, &mut |block| {
        let title = if heading.is_empty() { file_title.to_owned() } else { heading.clone() };
        let named = std::mem::take(&mut block_id);
        let mut add =
            |sheet, is_list| sheets.push(Found { sheet, heading: heading.clone(), block_id: named.clone(), is_list });
        match block {
            Block::Heading { text, .. } => heading = markdown::plain(text),
            Block::Anchor(id) => block_id = id.trim_start_matches("block-").to_owned(),
            Block::Table(grid) => add(Sheet { title, ..sheet_of(grid) }, false),
            Block::List { items, .. } if !nested.contains(&std::ptr::from_ref(block)) => {
                items.iter().for_each(|(_, item)| {
                    markdown::walk(item, &mut |inner| _ = nested.insert(std::ptr::from_ref(inner)))
                });
                let mut texts: Vec<(usize, String)> =
                    items.iter().map(|(offset, item)| (*offset, item_text(item))).collect();
                // To Markdown, “2-5. Rain” is more of the item above it. Such a list is read with its numbers as written.
                let hides_a_row =
                    |text: &String| text.lines().skip(1).any(|line| line.starts_with(|c: char| c.is_ascii_digit()));
                if matches!(block, Block::List { start: Some(_), .. })
                    && texts.iter().any(|(_, text)| hides_a_row(text))
                {
                    let as_written = |(offset, text): (usize, String)| {
                        let number =
                            source.get(offset..).and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
                        format!("{number} {text}").lines().map(|line| (offset, line.to_owned())).collect::<Vec<_>>()
                    };
                    texts = texts.into_iter().flat_map(as_written).collect();
                }
                texts.iter_mut().for_each(|(_, text)| *text = text.replace('\n', " "));
                add(read::listed(texts.iter().map(|(offset, text)| (*offset, text.as_str())), title), true);
            }
            Block::Paragraph(text) if !nested.contains(&std::ptr::from_ref(block)) => {
                loose.extend(text.split(|inline| matches!(inline, Inline::Break)).map(marked))
            }
            _ => {}
        }
    });
    // A note with neither a table nor a list may be one list, a line to a row.
    if sheets.is_empty() && loose.len() > 1 {
        let sheet = read::listed(
            loose.iter().map(|line| (0, line.as_str())),
            if heading.is_empty() { file_title.into() } else { heading.clone() },
        );
        sheets.push(Found { sheet, heading, block_id, is_list: true });
    }
    sheets
}

fn item_text(item: &[Block]) -> String {
    let mut parts = Vec::new();
    markdown::walk(item, &mut |block| {
        parts.extend(if let Block::Paragraph(text) = block {
            Some(text.split(|inline| matches!(inline, Inline::Break)).map(marked).collect::<Vec<_>>().join("\n"))
        } else {
            None
        })
    });
    parts.join("; ")
}

pub fn sheet_of(grid: &Grid) -> Sheet {
    let line = |row: &markdown::GridRow| Line {
        offset: row.offset,
        cells: row.cells.iter().map(|cell| marked(cell)).collect(),
    };
    Sheet {
        title: grid.title.clone(),
        has_header: true,
        lines: std::iter::once(&grid.head).chain(&grid.rows).map(line).collect(),
    }
}

/// A cell's text, with Dice Roller's inline rolls as markers.
fn marked(inlines: &[Inline]) -> String {
    let of_one = |inline: &Inline| match inline {
        Inline::Code(code) => {
            markdown::roller_formula(code).map_or(code.clone(), |formula| match formula.split_once("[[") {
                Some((count, link)) => vec![
                    format!("{{@{}}}", link.split([']', '|']).next().unwrap_or(link));
                    count.trim().trim_end_matches('d').parse().unwrap_or(1).min(MOST_REPEATS)
                ]
                .join(", "),
                None => formula.split('|').next().unwrap_or(formula).split_whitespace().collect(),
            })
        }
        Inline::Styled(_, inner) => marked(inner),
        other => markdown::plain(std::slice::from_ref(other)),
    };
    inlines.iter().map(of_one).collect()
}
