//! pulldown-cmark's events as a tree of blocks.

use std::iter::Peekable;

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TextMergeWithOffset};
use rustc_hash::FxHashMap;

use super::comments::{PIPE, Prepared};
use super::{Block, Grid, GridRow, Inline, plain, text};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::words;

const DEEPEST: usize = 24;
const SECRET_CALLOUTS: [&str; 4] = ["secret", "secrets", "gm", "private"];
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_WIKILINKS);

#[derive(Debug, Clone, Copy, Default)]
pub struct Reading {
    /// Keep secret callouts.
    pub secrets: bool,
    pub comments: bool,
    /// A line end within a paragraph breaks the line, as in Obsidian.
    pub line_breaks: bool,
}

pub(super) struct Reader<'t> {
    pub source: &'t Source,
    pub prepared: &'t Prepared,
    pub events: Peekable<TextMergeWithOffset<'t, OffsetIter<'t>>>,
    pub reading: Reading,
    pub depth: usize,
    pub within_secret: bool,
    pub mistakes: Error,
    footnotes: FxHashMap<String, Vec<Block>>,
    ids: FxHashMap<String, usize>,
}

/// Parses the text from `start` on.
pub fn parse(source: &Source, start: usize, reading: Reading) -> Result<Vec<Block>> {
    let prepared = Prepared::new(source, start, reading.comments)?;
    let events = TextMergeWithOffset::new(Parser::new_ext(&prepared.text, OPTIONS).into_offset_iter()).peekable();
    let (footnotes, ids, mistakes) = Default::default();
    let mut reader = Reader {
        source,
        prepared: &prepared,
        events,
        reading,
        depth: 0,
        within_secret: false,
        mistakes,
        footnotes,
        ids,
    };
    let mut blocks = reader.blocks();
    // Only now, so that a footnote that only secrets cite is never brought in.
    if !reader.footnotes.is_empty() {
        attach_footnotes(&mut blocks, &mut reader.footnotes, 0);
    }
    reader.mistakes.or(blocks)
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

/// The kind of a callout, from the source of a quote: `> [!kind]`.
fn callout_kind(quote: &str) -> Option<String> {
    let (kind, _) = quote
        .trim_start()
        .strip_prefix('>')?
        .trim_start_matches([' ', '\t'])
        .strip_prefix("[!")?
        .lines()
        .next()?
        .split_once(']')?;
    Some(words::slug(kind.split(['|', PIPE]).next().unwrap_or(kind)))
}

impl Reader<'_> {
    pub fn refuse(&mut self, found: Diagnostic, offset: usize) {
        if !self.mistakes.is_full() {
            self.mistakes.add(found.at(self.source, self.prepared.source_offset(offset)));
        }
    }

    /// Text that names a secret callout without being one was surely meant to be.
    pub fn check_for_stray_secret(&mut self, text: &str, offset: usize) {
        let is_secret = |(at, _): (usize, &str)| {
            text[at + 2..].trim_start().get(..6).is_some_and(|kind| kind.eq_ignore_ascii_case("secret"))
        };
        if !self.within_secret && text.match_indices("[!").chain(text.match_indices("![")).any(is_secret) {
            self.refuse_secret(offset);
        }
    }

    fn refuse_secret(&mut self, offset: usize) {
        let found = Diagnostic::new("this looks like a secret callout, but is not one, so nothing was published");
        self.refuse(
            found.hint("after a blank line, start it with > [!secret] and put > before each of its lines"),
            offset,
        );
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
        blocks
    }

    fn block(&mut self, tag: Tag, range: std::ops::Range<usize>, blocks: &mut Vec<Block>) {
        match tag {
            Tag::Paragraph => push_paragraph(blocks, self.inlines(true)),
            Tag::Heading { level, .. } => {
                let text = self.inlines(true);
                let id = Some(words::slug(&words::shorten(&plain(&text))))
                    .filter(|id| !id.is_empty())
                    .unwrap_or_else(|| "section".into());
                // A heading inside a secret must not change the ids of public ones.
                let uses = if self.within_secret && !self.reading.secrets {
                    1
                } else {
                    *self.ids.entry(id.clone()).and_modify(|uses| *uses += 1).or_insert(1)
                };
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
                    items.push((self.prepared.source_offset(item.start), self.blocks()));
                }
                blocks.push(Block::List { start, items });
            }
            Tag::CodeBlock(kind) => {
                let code = self.raw();
                if kind == CodeBlockKind::Indented {
                    self.check_for_stray_secret(&code, range.start);
                }
                // Obsidian's Admonition plug-in writes a callout as a fenced block.
                let is_secret = matches!(&kind, CodeBlockKind::Fenced(info) if SECRET_CALLOUTS.contains(&info.to_lowercase().trim_start_matches("ad-")));
                blocks.extend((self.reading.secrets || !is_secret).then_some(Block::Code(code)));
            }
            Tag::HtmlBlock => {
                let raw = self.raw();
                self.check_for_stray_secret(&raw, range.start);
                blocks.push(Block::Html(raw));
            }
            Tag::FootnoteDefinition(label) => {
                let note = self.blocks();
                if self.reading.secrets || !self.within_secret {
                    self.footnotes.entry(label.to_lowercase()).or_insert(note);
                }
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
        let Some(kind) = callout_kind(&self.prepared.text[range.clone()]) else {
            return Some(Block::Quote(self.blocks()));
        };
        let is_secret = SECRET_CALLOUTS.contains(&kind.as_str());
        if !is_secret
            && !self.within_secret
            && (kind.contains("secret") || strsim::damerau_levenshtein(&kind, "secret") <= 2)
        {
            self.refuse_secret(range.start);
        }
        let was_secret = self.within_secret;
        self.within_secret |= is_secret;
        let mut blocks = self.blocks_with_title();
        self.within_secret = was_secret;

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
        (self.reading.secrets || !is_secret).then(|| Block::Callout {
            kind: if is_secret { "secret".into() } else { kind },
            title,
            blocks,
        })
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
                self.check_for_stray_secret(surplus, end);
            }
            rows.push(GridRow { cells, offset: self.prepared.source_offset(range.start), ..GridRow::default() });
        }
        // It also reads a `^block-id` under the table as one more row.
        let id = rows
            .last()
            .map(GridRow::plain)
            .and_then(|row| block_id(&row).filter(|(before, _)| before.is_empty()).map(|(_, id)| id));
        rows.truncate(rows.len() - usize::from(id.is_some()));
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
