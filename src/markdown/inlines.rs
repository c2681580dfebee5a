//! The text within a block.

use pulldown_cmark::{Event, LinkType, Tag};

use super::comments::PIPE;
use super::parse::Reader;
use super::{Image, Inline, Link, plain, text};

/// The only tags of inline HTML that are kept, and without their attributes.
const KEPT_TAGS: [&str; 11] = ["b", "strong", "i", "em", "u", "s", "sub", "sup", "mark", "small", "kbd"];
const MOST_OPEN_TAGS: usize = 4;

pub(super) fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. })
        }
        Event::End(_) | Event::Rule | Event::Html(_) => false,
        _ => true,
    }
}

impl Reader<'_> {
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
        let mut out = Vec::new();
        // HTML tags still open, each with the position in `out` where it began.
        let mut open: Vec<(&'static str, usize)> = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| goes_on(event)) {
            match event {
                Event::Text(text) => {
                    self.check_for_stray_secret(&text, range.start);
                    push_text(&mut out, if text.contains(PIPE) { text.replace(PIPE, "|") } else { text.into_string() });
                }
                Event::Code(code) => out.push(Inline::Code(code.replace(PIPE, "|"))),
                Event::SoftBreak if !self.reading.line_breaks => out.push(Inline::Text(" ".into())),
                Event::SoftBreak | Event::HardBreak => out.push(Inline::Break),
                Event::TaskListMarker(done) => out.push(Inline::Text(if done { "Done: " } else { "To do: " }.into())),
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
                        (None, _) if !super::html::is_tag(&name) => out.push(Inline::Text(tag.into_string())),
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
        out
    }
}

/// With Obsidian's `==highlight==`.
fn push_text(out: &mut Vec<Inline>, text: String) {
    let pieces: Vec<&str> = text.split("==").collect();
    let is_marked = |piece: &str| !piece.is_empty() && piece.trim() == piece;
    if pieces.len().is_multiple_of(2)
        || pieces.len() == 1
        || !pieces.iter().skip(1).step_by(2).all(|piece| is_marked(piece))
    {
        return out.push(Inline::Text(text));
    }
    out.extend(pieces.into_iter().enumerate().map(|(at, piece)| {
        if at % 2 == 1 { Inline::Styled("mark", super::text(piece)) } else { Inline::Text(piece.into()) }
    }));
}

fn enclosed(tag: Tag, inner: Vec<Inline>, offset: usize) -> Inline {
    let wiki_parts = |target: &str| {
        let (target, label) = target.split_once(PIPE).unwrap_or((target, ""));
        (target.trim_end_matches('\\').trim().to_owned(), label.trim().replace(PIPE, "|"))
    };
    let decoded = |url: &str| {
        if super::is_external(url) {
            url.to_owned()
        } else {
            percent_encoding::percent_decode_str(url).decode_utf8_lossy().into_owned()
        }
    };
    match tag {
        Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. } => {
            let (target, label) = wiki_parts(&dest_url);
            let name = target
                .split('#')
                .find(|part| !part.is_empty())
                .and_then(|path| path.rsplit('/').next())
                .unwrap_or_default();
            Inline::Link(Link {
                text: text(if label.is_empty() { name } else { &label }),
                is_bare: label.is_empty(),
                target,
                offset,
            })
        }
        Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
            Inline::Link(Link { target: format!("mailto:{dest_url}"), text: inner, is_bare: false, offset })
        }
        Tag::Link { dest_url, .. } => {
            Inline::Link(Link { target: decoded(&dest_url), text: inner, is_bare: false, offset })
        }
        Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. } => {
            let (target, label) = wiki_parts(&dest_url);
            // Obsidian puts a picture's size where its label would be.
            let is_size = label.chars().all(|c| c.is_ascii_digit() || c == 'x');
            Inline::Image(Image {
                target,
                alt: if is_size { String::new() } else { label },
                offset,
                ..Image::default()
            })
        }
        Tag::Image { dest_url, .. } => {
            Inline::Image(Image { target: decoded(&dest_url), alt: plain(&inner), offset, ..Image::default() })
        }
        Tag::Strong => Inline::Styled("strong", inner),
        Tag::Strikethrough => Inline::Styled("s", inner),
        _ => Inline::Styled("em", inner),
    }
}
