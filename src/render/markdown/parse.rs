//! pulldown-cmark's events as a tree of blocks.

use std::iter::Peekable;

use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag, TextMergeWithOffset};
use rustc_hash::FxHashMap;

use super::prepare::{self, Cut, CutKind, PIPE, Prepared};
use super::{Block, Grid, GridRow, Inline, Readers, SECRET, html, plain, text};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::{secrecy, words};

const DEEPEST: usize = 24;
const DEEPEST_FOLD: usize = 4;
pub(super) const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_WIKILINKS);

#[derive(Default)]
pub struct Parsed {
    pub blocks: Vec<Block>,
    pub cuts: Vec<Cut>,
}

pub(super) struct EventReader<'t> {
    pub source: &'t Source,
    pub prepared: &'t Prepared,
    pub events: Peekable<TextMergeWithOffset<'t, OffsetIter<'t>>>,
    pub is_for_gm: bool,
    pub line_breaks: bool,
    pub depth: usize,
    pub mistakes: Error,
    footnotes: FxHashMap<String, Vec<Block>>,
    ids: FxHashMap<String, usize>,
    cuts: Vec<Cut>,
}

/// Parses the text from `start` on. With `line_breaks`, a line end within a paragraph breaks the line, as in Obsidian.
pub fn parse(source: &Source, start: usize, readers: Readers, line_breaks: bool) -> Result<Parsed> {
    let prepared = Prepared::markdown(source, start, readers)?;
    let events = TextMergeWithOffset::new(Parser::new_ext(&prepared.text, OPTIONS).into_offset_iter()).peekable();
    let (footnotes, ids, mistakes) = Default::default();
    let mut reader = EventReader {
        source,
        prepared: &prepared,
        events,
        is_for_gm: matches!(readers, Readers::Gm { .. }),
        line_breaks,
        depth: 0,
        mistakes,
        footnotes,
        ids,
        cuts: prepared.cuts.clone(),
    };
    let mut blocks = with_secret_sections(reader.blocks(), reader.is_for_gm);
    // Only now, so that a footnote that only secrets cite is never brought in.
    if !reader.footnotes.is_empty() {
        attach_footnotes(&mut blocks, &mut reader.footnotes, 0);
    }
    reader.cuts.sort_by_key(|cut| cut.offset);
    reader.mistakes.or(Parsed { blocks, cuts: reader.cuts })
}

fn attach_footnotes(blocks: &mut [Block], footnotes: &mut FxHashMap<String, Vec<Block>>, depth: usize) {
    fn in_text(inlines: &mut [Inline], footnotes: &mut FxHashMap<String, Vec<Block>>, depth: usize) {
        for inline in inlines {
            match inline {
                Inline::Styled(_, inner) | Inline::Link(super::Link { text: inner, .. }) => {
                    in_text(inner, footnotes, depth)
                }
                Inline::Footnote { label, blocks } if blocks.is_empty() && depth < 4 => {
                    *blocks = footnotes.remove(label).unwrap_or_default();
                    attach_footnotes(blocks, footnotes, depth + 1);
                }
                _ => {}
            }
        }
    }
    for (texts, inner) in blocks.iter_mut().map(Block::parts_mut) {
        texts.into_iter().for_each(|text| in_text(text, footnotes, depth));
        inner.into_iter().for_each(|blocks| attach_footnotes(blocks, footnotes, depth));
    }
}

/// From the source of a quote such as `> [!kind]-`: the kind of its callout, and how it is folded.
fn callout_of(quote: &str) -> Option<(String, Option<bool>)> {
    let line = quote.trim_start().strip_prefix('>')?.lines().next()?.trim_start();
    let (kind, rest) = line.split_once(']').unwrap_or_default();
    let fold = rest.starts_with(['+', '-']).then(|| rest.starts_with('+'));
    if prepare::is_secret_callout(quote) {
        return Some((SECRET.into(), fold));
    }
    Some((words::slug(kind.strip_prefix("[!")?.split(['|', PIPE]).next()?), fold))
}

/// Markdown cuts a `<details>` at each blank line. This puts what stands between its tags back inside it.
fn with_folds(blocks: Vec<Block>) -> Vec<Block> {
    let mut open: Vec<(Vec<Block>, String, bool)> = Vec::new();
    let mut out = Vec::with_capacity(blocks.len());
    let close = |out: &mut Vec<Block>, (outer, title, is_open): (Vec<Block>, String, bool)| {
        let blocks = std::mem::replace(out, outer);
        out.push(Block::Callout { kind: "fold".into(), title: text(title), blocks, fold: Some(is_open) });
    };
    let push_html =
        |out: &mut Vec<Block>, raw: &str| out.extend((!raw.trim().is_empty()).then(|| Block::Html(raw.into())));
    for block in blocks {
        let Block::Html(raw) = &block else {
            out.push(block);
            continue;
        };
        let (lower, mut from) = (raw.to_ascii_lowercase(), 0);
        for (at, _) in lower.match_indices('<') {
            let is_start = lower[at..].starts_with("<details") && open.len() < DEEPEST_FOLD;
            if at < from || !(is_start || (lower[at..].starts_with("</details") && !open.is_empty())) {
                continue;
            }
            push_html(&mut out, &raw[from..at]);
            from = lower[at..].find('>').map_or(raw.len(), |end| at + end + 1);
            if is_start {
                let is_open = lower[at..from].contains(" open");
                let summary = lower[from..]
                    .trim_start()
                    .starts_with("<summary")
                    .then(|| lower[from..].find("</summary>"))
                    .flatten();
                let title = summary.map_or("Details".into(), |end| html::text_of(&raw[from..from + end]));
                from += summary.map_or(0, |end| end + "</summary>".len());
                open.push((std::mem::take(&mut out), title, is_open));
            } else if let Some(fold) = open.pop() {
                close(&mut out, fold);
            }
        }
        push_html(&mut out, &raw[from..]);
    }
    open.into_iter().rev().for_each(|fold| close(&mut out, fold));
    out
}

/// Shows the GM the sections that the players' text is without.
fn with_secret_sections(blocks: Vec<Block>, is_for_gm: bool) -> Vec<Block> {
    let (mut out, mut blocks) = (Vec::with_capacity(blocks.len()), blocks.into_iter().peekable());
    while let Some(block) = blocks.next() {
        match &block {
            Block::Heading { level, text, .. } if is_for_gm && secrecy::is_a_label(&plain(text)) => {
                let level = *level;
                let is_below = |next: &Block| !matches!(next, Block::Heading { level: next, .. } if *next <= level);
                let section = std::iter::once(block).chain(std::iter::from_fn(|| blocks.next_if(is_below)));
                out.push(Block::secret("Secret", section.collect()));
            }
            _ => out.push(block),
        }
    }
    out
}

/// Obsidian takes any sign between a task's brackets for a tick.
fn with_task(mut item: Vec<Block>) -> Vec<Block> {
    if let Some(Block::Paragraph(inlines)) = item.first_mut()
        && let Some(Inline::Text(first)) = inlines.first_mut()
        && let [b'[', sign, b']', b' ', ..] = first.as_bytes()
        && sign.is_ascii_punctuation()
    {
        first.drain(..4);
        inlines.insert(0, Inline::Task(true));
    }
    item
}

impl EventReader<'_> {
    pub fn refuse(&mut self, found: Diagnostic, offset: usize) {
        if !self.mistakes.is_full() {
            self.mistakes.add(found.at(self.source, self.prepared.source_offset(offset)));
        }
    }

    /// Skips to the end of the element that has just started, if it is nested too deep to follow.
    pub fn is_too_deep(&mut self, offset: usize) -> bool {
        if self.depth >= DEEPEST {
            self.refuse(Diagnostic::new(format!("the text is nested more than {DEEPEST} deep")), offset);
            let mut open = 1;
            while open > 0
                && let Some((event, _)) = self.events.next()
            {
                open += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
            }
        }
        self.depth >= DEEPEST
    }

    /// Reads to the end of the enclosing element.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        while let Some((event, _)) = self.events.peek() {
            if super::inlines::is_inline(event) {
                let loose = self.inlines(false);
                push_paragraph(&mut blocks, loose);
                continue;
            }
            match self.events.next() {
                Some((Event::Start(tag), range)) if !self.is_too_deep(range.start) => {
                    self.depth += 1;
                    self.block(tag, range, &mut blocks);
                    self.depth -= 1;
                }
                Some((Event::Rule, _)) => blocks.push(Block::Rule),
                Some((Event::End(_), _)) => break,
                _ => {}
            }
        }
        if blocks.iter().any(|block| matches!(block, Block::Html(_))) { with_folds(blocks) } else { blocks }
    }

    fn block(&mut self, tag: Tag, range: std::ops::Range<usize>, blocks: &mut Vec<Block>) {
        match tag {
            Tag::Paragraph => push_paragraph(blocks, self.inlines(true)),
            Tag::Heading { level, .. } => {
                let text = self.inlines(true);
                let id = Some(words::slug(&words::shorten(&plain(&text))))
                    .filter(|id| !id.is_empty())
                    .unwrap_or_else(|| "section".into());
                let uses = *self.ids.entry(id.clone()).and_modify(|uses| *uses += 1).or_insert(1);
                blocks.push(Block::Heading {
                    level: level as u8,
                    id: if uses > 1 { format!("{id}--{uses}") } else { id },
                    text,
                });
            }
            Tag::BlockQuote(_) => blocks.extend(self.quote(range)),
            Tag::List(start) => {
                let mut items = Vec::new();
                while let Some((Event::Start(Tag::Item), item)) = self.events.next() {
                    items.push((self.prepared.source_offset(item.start), with_task(self.blocks())));
                }
                blocks.push(Block::List { start, items });
            }
            Tag::CodeBlock(kind) => match Block::Code(self.raw()) {
                code if !prepare::is_a_plugins(&kind) => blocks.push(code),
                code => blocks.extend(self.is_for_gm.then(|| Block::secret("A plugin’s block", vec![code]))),
            },
            Tag::HtmlBlock => blocks.push(Block::Html(self.raw())),
            Tag::FootnoteDefinition(label) => {
                let note = self.blocks();
                self.footnotes.entry(label.to_lowercase()).or_insert(note);
            }
            Tag::Table(_) => self.table(blocks),
            _ => blocks.extend(self.blocks()),
        }
    }

    fn raw(&mut self) -> String {
        let mut raw = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.events.next() {
            raw.push_str(&text.replace(PIPE, "|"));
        }
        raw
    }

    fn quote(&mut self, range: std::ops::Range<usize>) -> Option<Block> {
        let Some((kind, fold)) = callout_of(&self.prepared.text[range]) else {
            return Some(Block::Quote(self.blocks()));
        };
        let mut blocks = self.blocks_with_title();
        let mut title = if let Some(Block::Paragraph(_)) = blocks.first() {
            blocks.remove(0).parts_mut().0.pop().map(std::mem::take).unwrap_or_default()
        } else {
            Vec::new()
        };
        if let Some(Inline::Text(first)) = title.first_mut() {
            *first = first
                .split_once(']')
                .map_or("", |(_, rest)| rest)
                .trim_start_matches(['+', '-'])
                .trim_start()
                .to_owned();
        }
        if plain(&title).is_empty() {
            title = text(words::capitalized(&kind.replace('-', " ")));
        }
        (self.is_for_gm || kind != SECRET).then_some(Block::Callout { kind, title, blocks, fold })
    }

    /// A callout's blocks, with its first line as a paragraph of its own.
    fn blocks_with_title(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        if self.events.next_if(|(event, _)| matches!(event, Event::Start(Tag::Paragraph))).is_some() {
            blocks.push(Block::Paragraph(self.first_line()));
            push_paragraph(&mut blocks, self.inlines(true));
        }
        blocks.extend(self.blocks());
        blocks
    }

    fn table(&mut self, blocks: &mut Vec<Block>) {
        let mut rows = Vec::new();
        while let Some((Event::Start(Tag::TableHead | Tag::TableRow), range)) = self.events.next() {
            let (mut cells, mut end) = (Vec::new(), range.start);
            while let Some((Event::Start(Tag::TableCell), cell)) = self.events.next() {
                cells.push(self.inlines(true));
                end = cell.end;
            }
            // pulldown-cmark drops cells beyond the header's. They are most often text with a pipe in it.
            let surplus = self
                .prepared
                .text
                .get(end..range.end)
                .unwrap_or_default()
                .trim_matches(|c: char| c == '|' || c.is_whitespace());
            if let Some(last) = cells.last_mut().filter(|_| !surplus.is_empty()) {
                last.push(Inline::Text(format!(" | {}", surplus.replace(PIPE, "|"))));
            }
            rows.push(GridRow { cells, offset: self.prepared.source_offset(range.start), ..GridRow::default() });
        }
        // It also reads a `^block-id` under the table as one more row.
        let id = rows
            .last()
            .map(GridRow::plain)
            .and_then(|row| block_id(&row).filter(|(before, _)| before.is_empty()).map(|(_, id)| id));
        rows.truncate(rows.len() - usize::from(id.is_some()));
        let header = rows.iter().find(|row| !row.plain().is_empty()).filter(|_| !self.is_for_gm);
        let headings: Vec<String> = header.into_iter().flat_map(|row| &row.cells).map(|cell| plain(cell)).collect();
        let is_secret = secrecy::secret_columns(&headings);
        if let Some((name, _)) = headings.iter().zip(&is_secret).find(|(_, is_secret)| **is_secret) {
            self.cuts
                .push(Cut { offset: rows[0].offset, name: format!("the column “{name}”"), kind: CutKind::Guess });
            rows.iter_mut().for_each(|row| secrecy::drop_columns(&mut row.cells, &is_secret));
            // Rolls with no results are no table.
            if rows.iter().skip(1).all(|row| !row.plain().contains(char::is_alphabetic)) {
                return;
            }
        }
        blocks.extend(id.map(Block::Anchor));
        let head = if rows.is_empty() { GridRow::default() } else { rows.remove(0) };
        blocks.push(Block::Table(Box::new(Grid { head, rows, ..Grid::default() })));
    }
}

/// Splits `text ^id` into its text and the id of an anchor.
fn block_id(text: &str) -> Option<(&str, String)> {
    let (before, id) = text.trim_end().rsplit_once('^')?;
    let is_id = !id.is_empty()
        && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        && (before.is_empty() || before.ends_with(char::is_whitespace));
    is_id.then(|| (before.trim_end(), format!("block-{}", id.to_lowercase())))
}

/// Adds a paragraph, with its pictures and embeds as blocks of their own.
fn push_paragraph(blocks: &mut Vec<Block>, mut inlines: Vec<Inline>) {
    let is_blank = |inlines: &[Inline]| {
        inlines.iter().all(|inline| {
            matches!(inline, Inline::Break) || matches!(inline, Inline::Text(text) if text.trim().is_empty())
        })
    };
    if let Some(Inline::Text(last)) = inlines.last_mut()
        && let Some((before, id)) = block_id(last)
    {
        last.truncate(before.len());
        // On a line of its own, it names the block above.
        blocks
            .insert(if is_blank(&inlines) { blocks.len().saturating_sub(1) } else { blocks.len() }, Block::Anchor(id));
    }
    let mut run = Vec::new();
    for inline in inlines {
        let Inline::Image(image) = inline else {
            run.push(inline);
            continue;
        };
        let before = std::mem::take(&mut run);
        blocks.extend((!is_blank(&before)).then_some(Block::Paragraph(before)));
        let is_picture = super::is_image(&image.target) || super::is_external(&image.target);
        match blocks.last_mut() {
            _ if !is_picture => blocks.push(Block::Embed { target: image.target, offset: image.offset }),
            Some(Block::Gallery(images)) => images.push(image),
            _ => blocks.push(Block::Gallery(vec![image])),
        }
    }
    blocks.extend((!is_blank(&run)).then_some(Block::Paragraph(run)));
}
