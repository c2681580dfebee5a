//! Blocks as box markup. How each looks is up to the theme's styles.

use std::fmt::Write;

use super::html::{escape, footnote_number, text_of};
use super::{Block, Grid, GridRow, Inline, SECRET, is_external, plain};

/// A column of text no longer than this is made as wide as it needs; longer ones share what is left.
const SHORT_COLUMN: usize = 16;
/// About how many letters of a table fit across one column of the page.
const LETTERS_ACROSS: usize = 62;

pub struct BoxWriter<'w> {
    /// This text's URL, which the ids in it and the links to it share.
    url: &'w str,
    insets: &'w [String],
    /// A wide table runs across the page's columns.
    pub may_span: bool,
    /// Headings of the top level get bookmarks at this level.
    pub bookmark_level: Option<usize>,
    out: String,
    footnotes: Vec<(&'w str, &'w [Block])>,
    top_heading: u8,
}

impl<'w> BoxWriter<'w> {
    pub fn new(url: &'w str, insets: &'w [String]) -> Self {
        Self {
            url,
            insets,
            may_span: false,
            bookmark_level: None,
            out: String::new(),
            footnotes: Vec::new(),
            top_heading: 1,
        }
    }

    pub fn write(mut self, blocks: &'w [Block]) -> String {
        let levels = blocks
            .iter()
            .filter_map(|block| if let Block::Heading { level, .. } = block { Some(*level) } else { None });
        self.top_heading = levels.min().unwrap_or(1);
        let spans = |block: &Block| self.may_span && matches!(block, Block::Table(grid) if is_wide(grid));
        let spanning: Vec<bool> = blocks.iter().map(spans).collect();
        for (at, block) in blocks.iter().enumerate() {
            // A heading goes across the page with the table under it.
            let heads_a_wide_one = matches!(block, Block::Heading { .. }) && spanning.get(at + 1) == Some(&true);
            self.block(block, if spanning[at] || heads_a_wide_one { " column-span=\"all\"" } else { "" });
        }
        let mut at = 0;
        while let Some(&(_, note)) = self.footnotes.get(at) {
            at += 1;
            self.item(&format!("[{at}]"), note, "footnote");
        }
        self.out
    }

    fn blocks(&mut self, blocks: &'w [Block]) {
        blocks.iter().for_each(|block| self.block(block, ""));
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.out.extend([" ", name, "=\""]);
        escape(value, &mut self.out);
        self.out.push('"');
    }

    fn id(&mut self, id: &str) {
        if !id.is_empty() {
            self.attribute("id", &format!("{}#{id}", self.url));
        }
    }

    fn around(&mut self, open: &str, inside: impl FnOnce(&mut Self), close: &str) {
        self.out.push_str(open);
        inside(self);
        self.out.push_str(close);
    }

    fn block(&mut self, block: &'w Block, span: &str) {
        match block {
            Block::Heading { level, id, text } => {
                let is_top = *level <= self.top_heading;
                let _ = write!(self.out, "<p class=\"{}\"{span}", if is_top { "heading" } else { "subheading" });
                self.id(id);
                if let Some(level) = self.bookmark_level.filter(|_| is_top) {
                    self.attribute("bookmark", &plain(text));
                    self.attribute("level", &level.to_string());
                }
                self.around(">", |own| own.inlines(text), "</p>");
            }
            Block::Paragraph(text) => self.around("<p class=\"text\">", |own| own.inlines(text), "</p>"),
            Block::Quote(inner) => self.around("<div class=\"quote\">", |own| own.blocks(inner), "</div>"),
            Block::Callout { kind, title, blocks, .. } => {
                let is_unlabelled = kind == SECRET && !crate::base::words::same(&plain(title), SECRET);
                let class =
                    if kind == SECRET || kind == "ruling" { "callout callout-edged" } else { "callout callout-tinted" };
                self.around(
                    &format!("<div class=\"{class}\"><p class=\"callout-title\">"),
                    |own| own.inlines(title),
                    if is_unlabelled { " (secret)</p>" } else { "</p>" },
                );
                self.around("", |own| own.blocks(blocks), "</div>");
            }
            Block::List { start, items } => {
                self.out.push_str("<div class=\"list\">");
                for (at, (_, item)) in items.iter().enumerate() {
                    self.item(
                        &start.map_or("•".into(), |start| format!("{}.", start.saturating_add(at as u64))),
                        item,
                        "item",
                    );
                }
                self.out.push_str("</div>");
            }
            Block::Code(code) => {
                let lines = |own: &mut Self| {
                    code.lines().for_each(|line| {
                        own.around("", |own| escape(&line.replace("  ", "\u{a0} "), &mut own.out), "<br/>")
                    })
                };
                self.around("<p class=\"code\">", lines, "</p>");
            }
            Block::Rule => self.out.push_str("<div class=\"divider\"/>"),
            Block::Html(raw) => self.around("<p class=\"text\">", |own| escape(&text_of(raw), &mut own.out), "</p>"),
            Block::Table(grid) => self.table(grid, span),
            Block::Gallery(images) => {
                for row in images.chunks(2) {
                    self.out.push_str("<row class=\"pictures\">");
                    for image in row {
                        self.around("<div><img class=\"picture\"", |own| own.picture(image), "/>");
                        self.around("<p class=\"caption\">", |own| escape(&image.alt, &mut own.out), "</p></div>");
                    }
                    self.out.push_str("</row>");
                }
            }
            Block::Anchor(id) => self.around("<div break-after=\"avoid\"", |own| own.id(id), "/>"),
            Block::Inset(at) => self.out.push_str(self.insets.get(*at).map_or("", String::as_str)),
            Block::Embed { .. } => {}
        }
    }

    fn picture(&mut self, image: &super::Image) {
        self.attribute("src", &image.target);
        if let Some(points) = image.asked.map(|(pixels, _)| pixels * 3 / 4) {
            self.attribute("width", &points.clamp(1, 1000).to_string());
        }
    }

    fn item(&mut self, mark: &str, blocks: &'w [Block], class: &str) {
        let width = 4 + 4 * mark.chars().count();
        let first =
            blocks.iter().find_map(|block| if let Block::Paragraph(text) = block { text.first() } else { None });
        let mark = match first {
            Some(Inline::Task(is_done)) => {
                format!("<div width=\"11\"><div class=\"task{}\"/></div>", if *is_done { " task-done" } else { "" })
            }
            _ => format!("<p class=\"accent\" width=\"{width}\">{mark}</p>"),
        };
        self.around(&format!("<row class=\"{class}\">{mark}<div>"), |own| own.blocks(blocks), "</div></row>");
    }

    fn table(&mut self, grid: &'w Grid, span: &str) {
        let size = if grid.rows.len() <= 12 { " break-inside=\"avoid\"" } else { "" };
        self.around(&format!("<div class=\"figure-table\"{span}{size}"), |own| own.id(&grid.id), ">");
        if !grid.title.is_empty() || !grid.labels.is_empty() {
            self.around("<row class=\"table-title\"><p>", |own| escape(&grid.title, &mut own.out), "</p>");
            self.around(
                "<p class=\"table-labels\">",
                |own| escape(&grid.labels.join(" · "), &mut own.out),
                "</p></row>",
            );
        }
        self.out.push_str("<table>");
        let lengths = column_lengths(grid);
        let longest = lengths.iter().map(|column| column.longest).max().unwrap_or(0);
        for column in &lengths {
            // The longest column is flexible even if it is short, so that the table fills its width.
            let _ = match column.longest {
                short if short <= SHORT_COLUMN && short < longest => write!(self.out, "<col width=\"auto\"/>"),
                _ => write!(self.out, "<col flex=\"{}\"/>", column.usual.clamp(18, 64)),
            };
        }
        if !grid.head.plain().is_empty() {
            self.around("<thead class=\"table-head\">", |own| own.cells(&grid.head, lengths.len()), "</thead>");
        }
        for (at, row) in grid.rows.iter().enumerate() {
            // Neither the first row nor the last is left alone at a cut.
            let glue = if at + 1 < grid.rows.len() && (at == 0 || at + 2 == grid.rows.len()) {
                " break-after=\"avoid\""
            } else {
                ""
            };
            self.around(
                &format!("<tr class=\"table-row{}\"{glue}>", if at % 2 == 1 { " table-stripe" } else { "" }),
                |own| own.cells(row, lengths.len()),
                "</tr>",
            );
        }
        self.out.push_str("</table></div>");
    }

    fn cells(&mut self, row: &'w GridRow, count: usize) {
        for at in 0..count {
            let close = if row.is_own && at + 1 == count { " <i class=\"accent\">campaign</i></td>" } else { "</td>" };
            self.around("<td>", |own| own.inlines(row.cells.get(at).map_or(&[], Vec::as_slice)), close);
        }
    }

    fn inlines(&mut self, inlines: &'w [Inline]) {
        for inline in inlines {
            match inline {
                Inline::Text(text) | Inline::Code(text) | Inline::Image(super::Image { alt: text, .. }) => {
                    escape(text, &mut self.out)
                }
                Inline::Styled("strong" | "b" | "mark", inner) => self.around("<b>", |own| own.inlines(inner), "</b>"),
                Inline::Styled("em" | "i" | "u", inner) => self.around("<i>", |own| own.inlines(inner), "</i>"),
                Inline::Styled("s", inner) => {
                    self.around("<span class=\"muted\">[struck out: ", |own| own.inlines(inner), "]</span>")
                }
                Inline::Styled(_, inner) => self.inlines(inner),
                Inline::Link(link) => {
                    let within = if link.target.starts_with('#') { self.url } else { "" };
                    let href = if is_external(&link.target) {
                        link.target.clone()
                    } else {
                        format!("#{within}{}", link.target)
                    };
                    self.around("<a", |own| own.attribute("href", &href), ">");
                    self.around("", |own| own.inlines(&link.text), "</a>");
                }
                Inline::Break => self.out.push_str("<br/>"),
                Inline::Task(_) | Inline::Notice(_) => {}
                Inline::Footnote { label, blocks } => {
                    if let Some(number) = footnote_number(&mut self.footnotes, label, blocks) {
                        let _ = write!(self.out, "<span class=\"small\">[{number}]</span>");
                    }
                }
            }
        }
    }
}

struct ColumnLength {
    longest: usize,
    /// Between the mean and the longest.
    usual: usize,
}

fn column_lengths(grid: &Grid) -> Vec<ColumnLength> {
    let count = grid.rows.iter().chain([&grid.head]).map(|row| row.cells.len()).max().unwrap_or(0);
    let column = |at: usize| {
        let lengths = grid.rows.iter().map(|row| row.cells.get(at).map_or(0, |cell| plain(cell).chars().count()));
        let (longest, total) = lengths.fold((0, 0), |(longest, total), length| (length.max(longest), total + length));
        // A long heading may wrap, so it counts only as its longest word.
        let heading = grid.head.cells.get(at).map(|cell| plain(cell)).unwrap_or_default();
        let heading = if heading.len() > SHORT_COLUMN { SHORT_COLUMN + 1 } else { heading.chars().count() };
        ColumnLength { longest: longest.max(heading), usual: (longest + 2 * total / grid.rows.len().max(1)) / 3 }
    };
    (0..count).map(column).collect()
}

fn is_wide(grid: &Grid) -> bool {
    let lengths = column_lengths(grid);
    let needs = |column: &ColumnLength| {
        2 + if column.longest <= SHORT_COLUMN { column.longest } else { (column.usual / 2).clamp(12, 30) }
    };
    lengths.len() > 2 && lengths.iter().map(needs).sum::<usize>() > LETTERS_ACROSS
}
