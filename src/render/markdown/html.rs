//! Blocks as HTML. Everything is escaped, and a GM's raw HTML is sanitised.

use std::fmt::Write;
use std::sync::LazyLock;

use super::{Block, Grid, GridRow, Image, Inline, SECRET, is_external, plain};
use crate::base::words;
use crate::dice::{Dice, find_dice};
use crate::table::Range;

const SECRET_LABEL: &str = " <span class=\"label secret\">secret</span>";

/// No pictures and no relative links, since those are not checked, and would reach other hosts or secret files.
static SANITIZER: LazyLock<ammonia::Builder> = LazyLock::new(|| {
    let mut sanitizer = ammonia::Builder::default();
    sanitizer
        .rm_tags(["img", "area", "map", "header", "footer", "nav", "aside", "h1"])
        .url_relative(ammonia::UrlRelative::Deny)
        .url_schemes(["http", "https", "mailto"].into());
    sanitizer
});

pub(super) fn is_tag(name: &str) -> bool {
    const OTHERS: [&str; 12] =
        ["img", "script", "style", "iframe", "font", "svg", "object", "embed", "video", "audio", "input", "button"];
    static KNOWN: LazyLock<Vec<&str>> = LazyLock::new(|| SANITIZER.clone_tags().into_iter().chain(OTHERS).collect());
    KNOWN.contains(&name)
}

/// The words of raw HTML.
pub fn text_of(raw: &str) -> String {
    let spaced = raw.replace('<', " <");
    let escaped = ammonia::Builder::empty().clean_content_tags(["script", "style"].into()).clean(&spaced).to_string();
    let text = escaped.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ").replace("&amp;", "&");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn escape(text: &str, out: &mut String) {
    let text = words::printable(text);
    let mut rest = &*text;
    let is_special = |byte: u8| (byte == b'&') | (byte == b'<') | (byte == b'>') | (byte == b'"');
    let has_any = rest.bytes().fold(false, |found, byte| found | is_special(byte));
    while let Some(at) = has_any.then(|| rest.bytes().position(is_special)).flatten() {
        out.push_str(&rest[..at]);
        out.push_str(match rest.as_bytes()[at] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            _ => "&quot;",
        });
        rest = &rest[at + 1..];
    }
    out.push_str(rest);
}

/// What each row of a table needs to know of it.
struct Columns {
    /// For each that holds further rolls.
    dice: Vec<Option<Dice>>,
    name: usize,
    has_chances: bool,
}

pub struct HtmlWriter<'w> {
    /// The way from this page to the root of the site.
    root: &'w str,
    /// Put before each id, where several texts share a page.
    prefix: &'w str,
    insets: &'w [String],
    /// Dice are marked for a script to roll.
    has_script: bool,
    out: String,
    footnotes: Vec<(&'w str, &'w [Block])>,
    /// The levels of the headings above, as written, so that none is skipped in the page.
    levels: Vec<u8>,
    top_level: usize,
}

impl<'w> HtmlWriter<'w> {
    /// For a page of the site, whose title is its only `h1`.
    pub fn page(root: &'w str, insets: &'w [String]) -> Self {
        Self {
            root,
            prefix: "",
            insets,
            has_script: true,
            out: String::new(),
            footnotes: Vec::new(),
            levels: Vec::new(),
            top_level: 2,
        }
    }

    /// For notes under an `h2` of a larger document.
    pub fn notes(prefix: &'w str, insets: &'w [String]) -> Self {
        Self { prefix, has_script: false, top_level: 3, ..Self::page("", insets) }
    }

    pub fn write(mut self, blocks: &'w [Block]) -> String {
        self.blocks(blocks);
        if !self.footnotes.is_empty() {
            self.out.push_str("<ol class=\"footnotes\">");
            let mut at = 0;
            while let Some(&(_, note)) = self.footnotes.get(at) {
                at += 1;
                let _ = write!(self.out, "<li id=\"{}note_{at}\">", self.prefix);
                self.blocks(note);
                self.out.push_str("</li>");
            }
            self.out.push_str("</ol>\n");
        }
        self.out
    }

    fn blocks(&mut self, blocks: &'w [Block]) {
        blocks.iter().for_each(|block| self.block(block));
    }

    fn id(&mut self, id: &str) {
        if !id.is_empty() {
            self.out.extend([" id=\"", self.prefix, id, "\""]);
        }
    }

    fn around(&mut self, open: &str, inside: impl FnOnce(&mut Self), close: &str) {
        self.out.push_str(open);
        inside(self);
        self.out.push_str(close);
    }

    fn block(&mut self, block: &'w Block) {
        match block {
            Block::Heading { level, id, text } => {
                self.levels.retain(|above| above < level);
                let shown = (self.top_level + self.levels.len()).min(6);
                self.levels.push(*level);
                let _ = write!(self.out, "<h{shown}");
                self.id(id);
                self.around(">", |own| own.inlines(text, false), &format!("</h{shown}>\n"));
            }
            Block::Paragraph(text) => self.around("<p>", |own| own.inlines(text, true), "</p>\n"),
            Block::Quote(inner) => self.around("<blockquote>", |own| own.blocks(inner), "</blockquote>\n"),
            Block::Callout { kind, title, blocks, fold } => {
                let (outer, inner) = if fold.is_some() { ("details", "summary") } else { ("div", "p") };
                let open = if *fold == Some(true) { " open" } else { "" };
                let is_unlabelled = kind == SECRET && !words::same(&plain(title), SECRET);
                let label = if is_unlabelled { SECRET_LABEL } else { "" };
                self.around(
                    &format!("<{outer} class=\"callout callout-{kind}\"{open}><{inner} class=\"callout-title\">"),
                    |own| own.inlines(title, fold.is_none()),
                    &format!("{label}</{inner}>"),
                );
                self.around("", |own| own.blocks(blocks), &format!("</{outer}>\n"));
            }
            Block::List { start, items } => {
                let open = start.map_or("<ul>".into(), |start| format!("<ol start=\"{start}\">"));
                let list = |own: &mut Self| {
                    items.iter().for_each(|(_, item)| own.around("<li>", |own| own.blocks(item), "</li>"))
                };
                self.around(&open, list, if start.is_some() { "</ol>\n" } else { "</ul>\n" });
            }
            Block::Code(code) => self.around("<pre><code>", |own| escape(code, &mut own.out), "</code></pre>\n"),
            Block::Rule => self.out.push_str("<hr>\n"),
            Block::Html(raw) => self.out.push_str(&SANITIZER.clean(raw).to_string()),
            Block::Table(grid) => self.table(grid),
            Block::Gallery(images) => {
                let pictures = |own: &mut Self| images.iter().for_each(|image| own.enlargeable(image));
                self.around(
                    if images.len() > 1 { "<div class=\"gallery\">" } else { "<div class=\"picture\">" },
                    pictures,
                    "</div>\n",
                );
            }
            Block::Anchor(id) => self.around("<span", |own| own.id(id), "></span>"),
            Block::Inset(at) => self.out.push_str(self.insets.get(*at).map_or("", String::as_str)),
            Block::Embed { .. } => {}
        }
    }

    fn url(&mut self, target: &str) {
        if !is_external(target) && !target.starts_with("data:") {
            self.out.push_str(if target.starts_with('#') { "" } else { self.root });
        }
        escape(target, &mut self.out);
    }

    fn enlargeable(&mut self, image: &Image) {
        self.out.push_str("<figure>");
        if self.has_script {
            self.around(
                "<a class=\"enlarge\" href=\"",
                |own| own.url(&image.target),
                "\" aria-label=\"Enlarge the picture\">",
            );
        }
        self.image(image);
        self.out.push_str(if self.has_script { "</a>" } else { "" });
        if !image.alt.is_empty() {
            self.around("<figcaption aria-hidden=\"true\">", |own| escape(&image.alt, &mut own.out), "</figcaption>");
        }
        self.out.push_str("</figure>");
    }

    fn image(&mut self, image: &Image) {
        let (width, height) = image.shown_size();
        self.around("<img src=\"", |own| own.url(&image.target), "\" loading=\"lazy\"");
        self.around(
            " alt=\"",
            |own| escape(&image.alt, &mut own.out),
            &format!("\" width=\"{width}\" height=\"{height}\">"),
        );
    }

    fn table(&mut self, grid: &'w Grid) {
        self.around("<figure class=\"table\"", |own| own.id(&grid.id), "");
        if let Some(dice) = grid.dice.as_ref().filter(|_| self.has_script) {
            let _ = write!(self.out, " data-dice=\"{}\"", dice.for_script());
            if let Some(table) = grid.in_the_engine.as_ref().and_then(|table| serde_json::to_string(table).ok()) {
                self.around(" data-table=\"", |own| escape(&table, &mut own.out), "\"");
            }
        }
        self.out.push('>');
        if !grid.title.is_empty() || !grid.labels.is_empty() {
            self.around("<figcaption><span class=\"title\">", |own| escape(&grid.title, &mut own.out), "</span>");
            grid.labels
                .iter()
                .for_each(|label| self.around(" <span class=\"label\">", |own| escape(label, &mut own.out), "</span>"));
            self.out.push_str("</figcaption>");
        }
        let has_chances = grid.rows.iter().any(|row| !row.chance.is_empty());
        let dice = (0..grid.head.cells.len()).map(|column| grid.dice_of(column).filter(|_| self.has_script));
        let columns = Columns { dice: dice.collect(), name: grid.name_column(), has_chances };
        self.out.push_str("<div class=\"scroll\" tabindex=\"0\"><table>");
        if !grid.head.plain().is_empty() {
            self.out.push_str("<thead><tr>");
            for (at, cell) in grid.head.cells.iter().enumerate() {
                let tag = if plain(cell).is_empty() { "td" } else { "th" };
                let label = if grid.labels.is_empty() && crate::base::secrecy::is_a_secret_title(&plain(cell)) {
                    SECRET_LABEL
                } else {
                    ""
                };
                let dice = columns.dice[at].as_ref().map(|dice| format!(" data-dice=\"{}\"", dice.for_script()));
                let class = if at == columns.name { " class=\"name\"" } else { "" };
                let open = format!("<{tag}{class}{}>", dice.unwrap_or_default());
                self.around(&open, |own| own.inlines(cell, false), &format!("{label}</{tag}>"));
            }
            self.out.push_str(if has_chances {
                "<th class=\"chance\">Chance</th></tr></thead>"
            } else {
                "</tr></thead>"
            });
        }
        self.out.push_str("<tbody>\n");
        grid.rows.iter().enumerate().for_each(|(at, row)| self.row(row, &row_id(grid, at), &columns));
        self.out.push_str("</tbody></table></div></figure>\n");
    }

    fn roll_attributes(&mut self, roll: Option<Range>) {
        if let Some(Range { low, high }) = roll.filter(|_| self.has_script) {
            let _ = write!(self.out, " data-low=\"{low}\" data-high=\"{high}\"");
        }
    }

    fn row(&mut self, row: &'w GridRow, id: &str, columns: &Columns) {
        self.around("<tr", |own| own.id(id), "");
        self.roll_attributes(row.roll);
        self.out.push_str(if row.is_unfinished && self.has_script { " data-unfinished" } else { "" });
        self.out.push('>');
        for (at, cell) in row.cells.iter().enumerate() {
            let is_short = matches!(cell.as_slice(), [Inline::Text(text)] if text.len() <= 14);
            let own_mark = if row.is_own && at + 1 == row.cells.len() {
                " <span class=\"label\">campaign</span></td>"
            } else {
                "</td>"
            };
            self.out.push_str(match (is_short, at == columns.name) {
                (true, true) => "<td class=\"short name\"",
                (true, false) => "<td class=\"short\"",
                (false, true) => "<td class=\"name\"",
                (false, false) => "<td",
            });
            let roll = columns.dice.get(at).into_iter().flatten().find_map(|_| plain(cell).parse().ok());
            self.roll_attributes(roll);
            self.around(">", |own| own.inlines(cell, true), own_mark);
        }
        if columns.has_chances {
            self.around("<td class=\"chance\">", |own| escape(&row.chance, &mut own.out), "</td>");
        }
        self.out.push_str("</tr>\n");
    }

    fn inlines(&mut self, inlines: &'w [Inline], may_roll: bool) {
        for inline in inlines {
            match inline {
                Inline::Text(text) => self.text(text, may_roll && self.has_script),
                Inline::Code(code) => self.around("<code>", |own| escape(code, &mut own.out), "</code>"),
                Inline::Styled(tag, inner) => {
                    self.around(&format!("<{tag}>"), |own| own.inlines(inner, may_roll), &format!("</{tag}>"))
                }
                Inline::Link(link) => {
                    self.around("<a href=\"", |own| own.url(&link.target), "\">");
                    self.around("", |own| own.inlines(&link.text, false), "</a>");
                }
                Inline::Image(image) => self.image(image),
                Inline::Break => self.out.push_str("<br>"),
                Inline::Task(true) => {
                    self.out.push_str("<input type=\"checkbox\" aria-label=\"Done\" checked disabled>")
                }
                Inline::Task(false) => self.out.push_str("<input type=\"checkbox\" aria-label=\"To do\" disabled>"),
                Inline::Notice(notice) => {
                    self.around("<span class=\"notice\" role=\"note\">", |own| escape(notice, &mut own.out), "</span>")
                }
                Inline::Footnote { label, blocks } => {
                    if let Some(number) = footnote_number(&mut self.footnotes, label, blocks) {
                        let _ = write!(self.out, "<sup><a href=\"#{}note_{number}\">{number}</a></sup>", self.prefix);
                    }
                }
            }
        }
    }

    fn text(&mut self, text: &str, may_roll: bool) {
        if may_roll { mark_dice(text, escape, &mut self.out) } else { escape(text, &mut self.out) }
    }
}

/// Marks dice for a script to roll. The text goes through `write`.
fn mark_dice(text: &str, write: fn(&str, &mut String), out: &mut String) {
    let mut from = 0;
    for (place, amount) in find_dice(text) {
        write(&text[from..place.start], out);
        let scale = if amount.scale > 1 { format!(" data-scale=\"{}\"", amount.scale) } else { String::new() };
        let _ = write!(out, "<span class=\"dice\" data-dice=\"{}\"{scale}>", amount.dice.for_script());
        write(&text[place.clone()], out);
        out.push_str("</span>");
        from = place.end;
    }
    write(&text[from..], out);
}

/// A stat block from a template, in which a bare `<` or `>` can only belong to a tag. Dice in a name or a seed are left.
pub fn with_dice_marked(html: &str) -> String {
    let (mut out, mut is_a_name) = (String::with_capacity(html.len()), false);
    for piece in html.split_inclusive('>') {
        let (text, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
        if is_a_name {
            out.push_str(text)
        } else {
            mark_dice(text, |text, out| out.push_str(text), &mut out)
        }
        out.push_str(tag);
        is_a_name = match tag {
            "<header>" | "<footer>" => true,
            "</header>" | "</footer>" => false,
            _ => is_a_name,
        };
    }
    out
}

pub fn row_id(grid: &Grid, row: usize) -> String {
    if grid.id.is_empty() { String::new() } else { format!("{}_{}", grid.id, row + 1) }
}

/// Numbers a footnote at its first mention. One whose text was secret gets none.
pub(super) fn footnote_number<'b>(
    footnotes: &mut Vec<(&'b str, &'b [Block])>,
    label: &'b str,
    blocks: &'b [Block],
) -> Option<usize> {
    if blocks.is_empty() {
        return footnotes.iter().rposition(|&(known, _)| known == label).map(|at| at + 1);
    }
    footnotes.push((label, blocks));
    Some(footnotes.len())
}
