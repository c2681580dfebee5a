//! The tables and lists in one file, and the names by which they can be asked for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shelf::COLUMN;
use super::{extension, is_page, stem};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::{secrecy, words};
use crate::render::markdown::{self, Block, Grid, Inline, Prepared, Readers, RollerCode};
use crate::table::MOST_REPEATS;
use crate::table::read::{self, Sheet, SheetLine};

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
    /// `start` is where the text after any front matter starts.
    pub fn read(file: &str, source: &Source, start: usize, readers: Readers) -> Result<Self> {
        let title = words::capitalized(&stem(file).replace(['-', '_'], " "));
        let is_delimited = matches!(extension(file).as_str(), "csv" | "tsv");
        let sheets = match extension(file).as_str() {
            "toml" | "json" => {
                let found = Diagnostic::new(format!("{} is not a file of tables", source.name));
                return Err(found
                    .hint("a table of a house-rules file goes by its id, and `sheet` prints a saved file")
                    .into());
            }
            _ if is_page(file) || (!is_delimited && ["|--", "| --"].iter().any(|rule| source.text.contains(rule))) => {
                sheets_in(&markdown::parse(source, start, readers, true)?.blocks, &title, &source.text)
            }
            _ => {
                let sheet = plain_sheet(source, is_delimited, title, readers)?;
                vec![Found { sheet, heading: String::new(), block_id: String::new(), is_list: false }]
            }
        };
        let sheets: Vec<Found> = sheets.into_iter().flat_map(Found::apart).collect();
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
        Ok(Self { source: source.clone(), sheets, named })
    }

    /// The positions that numbers count: the tables, or if there are none, the lists.
    pub fn numbered(&self) -> impl Iterator<Item = usize> {
        let counts_lists = self.sheets.iter().all(|found| found.is_list);
        self.sheets.iter().enumerate().filter(move |(_, found)| found.is_list == counts_lists).map(|(at, _)| at)
    }

    /// The position of the table that has a row at `offset`.
    pub fn holding(&self, offset: usize) -> Option<usize> {
        self.sheets
            .iter()
            .position(|found| !found.is_list && found.sheet.lines.iter().any(|line| line.offset == offset))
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

impl Found {
    /// Each table, where one follows another under a header of its own.
    fn apart(self) -> Vec<Self> {
        let parts = self.sheet.parts();
        if parts.len() < 2 {
            return vec![self];
        }
        let part = |(at, lines): (usize, std::ops::Range<usize>)| {
            let lines = self.sheet.lines[lines].to_vec();
            let cells = lines.iter().take(2).flat_map(|line| &line.cells).map(|cell| cell.trim());
            let name = cells
                .into_iter()
                .find(|cell| !cell.is_empty() && !read::names_rolls(cell))
                .unwrap_or_default()
                .to_owned();
            let is_named = at == 0 && !self.heading.is_empty();
            let heading = if is_named { self.heading.clone() } else { name };
            let block_id = if at == 0 { self.block_id.clone() } else { String::new() };
            Self { sheet: Sheet { title: heading.clone(), lines, has_header: true }, heading, block_id, is_list: false }
        };
        parts.into_iter().enumerate().map(part).collect()
    }
}

fn plain_sheet(source: &Source, is_delimited: bool, title: String, readers: Readers) -> Result<Sheet> {
    let prepared = Prepared::plain(source, readers)?;
    let text = &prepared.text;
    let filled = || text.lines().take(200).map(str::trim).filter(|line| !line.is_empty());
    let is_for_players = matches!(readers, Readers::Players(_));
    let mut sheet = if is_delimited || 2 * filled().filter(|line| line.contains('\t')).count() > filled().count() {
        read::delimited(text, title)
    } else {
        let lines = text
            .split_inclusive(['\n', '\r'])
            .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)));
        // In a list, a quote can only be the rest of a callout.
        let has_callouts = is_for_players && text.lines().any(|line| secrecy::callout_in(line).is_some());
        read::listed(lines.filter(|(_, line)| !(has_callouts && line.trim_start().starts_with('>'))), title)
    };
    let is_wide = |line: &&SheetLine| line.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let header = sheet.lines.iter().find(is_wide).filter(|_| is_for_players);
    let is_secret = header.map(|line| secrecy::secret_columns(&line.cells)).unwrap_or_default();
    for line in &mut sheet.lines {
        secrecy::drop_columns(&mut line.cells, &is_secret);
        line.offset = prepared.source_offset(line.offset);
        // A comma in a callout may have carried it on into the next cells.
        if let Some(at) = line.cells.iter().position(|cell| is_for_players && secrecy::callout_in(cell).is_some()) {
            line.cells.truncate(at + 1);
            line.cells[at] = secrecy::public_text(&line.cells[at]).into_owned();
        }
    }
    Ok(sheet)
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
                let bullet = if matches!(block, Block::List { start: None, .. }) { "- " } else { "" };
                texts.retain(|(_, text)| !text.trim().is_empty());
                texts.iter_mut().for_each(|(_, text)| *text = format!("{bullet}{}", text.replace('\n', " ")));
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
    let line = |row: &markdown::GridRow| SheetLine {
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
        Inline::Code(code) => match RollerCode::read(code) {
            None => code.clone(),
            Some(RollerCode::Dice(formula)) => formula,
            Some(RollerCode::Table { count, target, column }) => {
                let column = column.map(|column| format!("{COLUMN}{column}")).unwrap_or_default();
                match if count.is_empty() { Ok(1) } else { count.parse::<usize>() } {
                    Ok(count) => vec![format!("{{@{target}{column}}}"); count.min(MOST_REPEATS)].join(", "),
                    Err(_) => format!("{{{count} @{target}{column}}}"),
                }
            }
        },
        Inline::Styled(_, inner) => marked(inner),
        other => markdown::plain(std::slice::from_ref(other)),
    };
    inlines.iter().map(of_one).collect()
}
