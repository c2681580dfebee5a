//! The text within a block.

use pulldown_cmark::{Event, LinkType, Tag};

use super::parse::EventReader;
use super::prepare::PIPE;
use super::{Block, Image, Inline, Link, plain, text};

/// The only tags of inline HTML that are kept, and without their attributes.
const KEPT_TAGS: [&str; 11] = ["b", "strong", "i", "em", "u", "s", "sub", "sup", "mark", "small", "kbd"];
const MOST_OPEN_TAGS: usize = 4;
const HIGHLIGHT: &str = "==";
const FOOTNOTE: &str = "^[";
const WIDEST_PICTURE: u32 = 10_000;

/// Text as it is read, with the tags and marks that are still open.
#[derive(Default)]
struct Run {
    out: Vec<Inline>,
    /// Each with the position in `out` where it began. A mark stands there as text until it is closed.
    open: Vec<(&'static str, usize)>,
    /// Plain brackets that are open within a footnote.
    brackets: usize,
}

pub(super) fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. })
        }
        Event::End(_) | Event::Rule | Event::Html(_) => false,
        _ => true,
    }
}

impl EventReader<'_> {
    /// Reads text for as long as it lasts, and if `is_enclosed`, the end of the element around it.
    pub fn inlines(&mut self, is_enclosed: bool) -> Vec<Inline> {
        let inlines = self.inlines_while(is_inline);
        if is_enclosed {
            self.events.next();
        }
        inlines
    }

    pub fn first_line(&mut self) -> Vec<Inline> {
        let is_break = |event: &Event| matches!(event, Event::SoftBreak | Event::HardBreak);
        let line = self.inlines_while(|event| is_inline(event) && !is_break(event));
        self.events.next_if(|(event, _)| is_break(event));
        line
    }

    fn inlines_while(&mut self, goes_on: impl Fn(&Event) -> bool) -> Vec<Inline> {
        let mut run = Run::default();
        while let Some((event, range)) = self.events.next_if(|(event, _)| goes_on(event)) {
            let Run { out, open, .. } = &mut run;
            match event {
                Event::Text(text) => {
                    let text = if text.contains(PIPE) { text.replace(PIPE, "|") } else { text.into_string() };
                    let written = &self.prepared.text
                        [self.prepared.text.floor_char_boundary(range.start.saturating_sub(1))..range.end];
                    let is_escaped = ["\\=", "\\^", "\\["].iter().any(|escape| written.contains(escape));
                    if is_escaped { run.push_text(text) } else { run.push_marked(text, range.start) }
                }
                // Dataview's inline queries.
                Event::Code(code)
                    if !self.is_for_gm
                        && (code.starts_with("$=") || code.starts_with("= ") || code.starts_with("=this")) => {}
                Event::Code(code) => out.push(Inline::Code(code.replace(PIPE, "|"))),
                Event::InlineMath(maths) => out.push(Inline::Code(format!("${}$", maths.replace(PIPE, "|")))),
                Event::DisplayMath(maths) => out.push(Inline::Code(format!("$${}$$", maths.replace(PIPE, "|")))),
                Event::SoftBreak if !self.line_breaks => out.push(Inline::Text(" ".into())),
                Event::SoftBreak | Event::HardBreak => out.push(Inline::Break),
                Event::TaskListMarker(is_done) => out.push(Inline::Task(is_done)),
                Event::FootnoteReference(label) => {
                    out.push(Inline::Footnote { label: label.to_lowercase(), blocks: Vec::new() })
                }
                Event::InlineHtml(tag) => {
                    let name = tag
                        .trim_start_matches(['<', '/'])
                        .split(|c: char| !c.is_ascii_alphanumeric())
                        .next()
                        .unwrap_or_default()
                        .to_lowercase();
                    match (KEPT_TAGS.into_iter().find(|&kept| kept == name), tag.starts_with("</")) {
                        _ if name == "br" => out.push(Inline::Break),
                        (Some(kept), false) if open.len() < MOST_OPEN_TAGS => open.push((kept, out.len())),
                        (Some(kept), true) => {
                            if let Some((_, start)) = open.pop_if(|(last, _)| *last == kept) {
                                let inner = out.split_off(start);
                                out.push(Inline::Styled(kept, inner));
                            }
                        }
                        // `<Name>` is a placeholder that somebody typed, not a tag.
                        (None, _) if !name.is_empty() && !super::html::is_tag(&name) => {
                            out.push(Inline::Text(tag.into_string()))
                        }
                        _ => {}
                    }
                }
                Event::Start(tag) if !self.is_too_deep(range.start) => {
                    self.depth += 1;
                    let inner = self.inlines(true);
                    self.depth -= 1;
                    out.push(enclosed(tag, inner, self.prepared.source_offset(range.start)));
                }
                _ => {}
            }
        }
        run.out
    }
}

impl Run {
    /// With Obsidian's `==highlight==` and `^[footnote]`, either of which may hold other markup.
    fn push_marked(&mut self, text: String, offset: usize) {
        if self.open.is_empty() && !text.contains(HIGHLIGHT) && !text.contains(FOOTNOTE) {
            return self.push_text(text);
        }
        let mut from = 0;
        for (at, _) in text.match_indices(['=', '^', '[', ']']) {
            let (before, rest) = text.split_at(at);
            let innermost = self.open.last().map(|open| open.0);
            let has_room = self.open.len() < MOST_OPEN_TAGS;
            let (mark, closes) = match rest.strip_prefix(HIGHLIGHT) {
                _ if at < from => continue,
                Some(after) if after.starts_with('=') || text[from..at].ends_with('=') => continue,
                Some(_) if innermost == Some(HIGHLIGHT) && !before.ends_with(' ') => (HIGHLIGHT, true),
                Some(after) if has_room && !after.starts_with(' ') => (HIGHLIGHT, false),
                _ if has_room && rest.starts_with(FOOTNOTE) => (FOOTNOTE, false),
                _ if innermost != Some(FOOTNOTE) => continue,
                _ if rest.starts_with(']') && self.brackets == 0 => ("]", true),
                _ => {
                    self.brackets =
                        self.brackets + usize::from(rest.starts_with('[')) - usize::from(rest.starts_with(']'));
                    continue;
                }
            };
            self.push_text(text[from..at].into());
            from = at + mark.len();
            if let Some((opened, start)) = self.open.pop_if(|_| closes) {
                let inner = self.out.split_off(start + 1);
                self.out[start] = match opened {
                    HIGHLIGHT => Inline::Styled("mark", inner),
                    _ => Inline::Footnote { label: format!("^{}", offset + at), blocks: vec![Block::Paragraph(inner)] },
                };
            } else {
                self.open.push((mark, self.out.len()));
                self.out.push(Inline::Text(mark.into()));
            }
        }
        self.push_text(text[from..].into());
    }

    /// With each bare address as a link.
    fn push_text(&mut self, text: String) {
        if !text.contains("://") {
            return self.out.extend((!text.is_empty()).then_some(Inline::Text(text)));
        }
        self.out.extend(linkify::LinkFinder::new().kinds(&[linkify::LinkKind::Url]).spans(&text).map(|span| {
            match span.as_str() {
                url if span.kind().is_some() && super::is_external(url) => {
                    Inline::Link(Link { target: url.into(), text: super::text(url), ..Link::default() })
                }
                other => Inline::Text(other.into()),
            }
        }));
    }
}

/// What the address in a Markdown link means. One with a folder is looked for from its own page first.
pub(super) fn target_of(url: &str) -> String {
    if super::is_external(url) {
        return url.to_owned();
    }
    let (path, place) = url.split_once('#').unwrap_or((url, ""));
    let (path, query) = path.split_once('?').filter(|(_, query)| query.contains('=')).unwrap_or((path, ""));
    // Docsify names a heading in the query.
    let place = query.split('&').find_map(|part| part.strip_prefix("id=")).unwrap_or(place);
    let start = if path.contains('/') && !path.starts_with(['/', '.']) { "./" } else { "" };
    let target = format!("{start}{path}{}{place}", if place.is_empty() { "" } else { "#" });
    percent_encoding::percent_decode_str(&target).decode_utf8_lossy().into_owned()
}

/// Obsidian puts a picture's size at the end of its label, as in `The coast|120` or `120x80`.
fn picture(target: String, label: &str, offset: usize) -> Inline {
    let (alt, size) = label.rsplit_once('|').unwrap_or(("", label));
    let pixels = |digits: &str| digits.trim().parse().ok().filter(|pixels| (1..=WIDEST_PICTURE).contains(pixels));
    let asked = match size.split_once('x') {
        Some((width, height)) => pixels(width).zip(pixels(height).map(Some)),
        None => pixels(size).map(|width| (width, None)),
    };
    let alt = if asked.is_some() { alt.trim_end_matches('\\').trim() } else { label };
    Inline::Image(Image { target, alt: alt.into(), asked, offset, size: (0, 0) })
}

/// A link cannot hold another.
fn unlinked(inlines: Vec<Inline>) -> Vec<Inline> {
    let of_one = |inline| match inline {
        Inline::Link(link) => Inline::Styled("span", link.text),
        Inline::Styled(tag, inner) => Inline::Styled(tag, unlinked(inner)),
        other => other,
    };
    inlines.into_iter().map(of_one).collect()
}

fn enclosed(tag: Tag, inner: Vec<Inline>, offset: usize) -> Inline {
    let wiki_parts = |target: &str| {
        let (target, label) = target.split_once(PIPE).unwrap_or((target, ""));
        (target.trim_end_matches('\\').trim().to_owned(), label.trim().replace(PIPE, "|"))
    };
    match tag {
        Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. } => match wiki_parts(&dest_url) {
            (target, label) if label.is_empty() => Inline::Link(Link::bare(&target, offset)),
            (target, label) => Inline::Link(Link { text: text(label), is_bare: false, target, offset }),
        },
        Tag::Link { link_type, dest_url, .. } => {
            let target = if link_type == LinkType::Email { format!("mailto:{dest_url}") } else { target_of(&dest_url) };
            Inline::Link(Link { target, text: unlinked(inner), is_bare: false, offset })
        }
        Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. } => {
            let (target, label) = wiki_parts(&dest_url);
            picture(target, &label, offset)
        }
        Tag::Image { dest_url, .. } => picture(target_of(&dest_url), &plain(&inner), offset),
        Tag::Strong => Inline::Styled("strong", inner),
        Tag::Strikethrough => Inline::Styled("s", inner),
        _ => Inline::Styled("em", inner),
    }
}

impl Link {
    /// It names only its page, since its heading may prove to be a secret one.
    pub fn bare(target: &str, offset: usize) -> Self {
        let name = target.split(['#', '^']).next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        let shown = if name.is_empty() { crate::table::WITHHELD } else { name };
        Self { target: target.into(), text: text(shown), is_bare: true, offset }
    }
}
