//! Finds what an editor or a browser would not show: comments, and HTML that is hidden.

use std::ops::Range;

use super::{is_a_label, is_a_secret_title, names_a_secret};

const LONGEST_TAG: usize = 4096;
const NEVER_SHOWN: [&str; 5] = ["script", "style", "template", "noscript", "dialog"];
const NEVER_CLOSED: [&str; 4] = ["img", "br", "hr", "input"];
const HIDING_CLASSES: [&str; 4] = ["hide", "invisible", "d-none", "sr-only"];

pub struct Aside {
    pub whole: Range<usize>,
    pub inside: Range<usize>,
}

pub struct Unclosed {
    pub at: usize,
    pub opener: String,
    pub closer: String,
}

/// Each aside up to the first that is never closed. For Markdown, `is_code` tells where a mark is only being quoted.
pub fn asides(text: &str, is_code: Option<&dyn Fn(usize) -> bool>) -> (Vec<Aside>, Option<Unclosed>) {
    let counts = |at: usize| is_code.is_none_or(|is_code| !is_code(at));
    let next = |mark: &str, from: usize| {
        let mut all = memchr::memmem::find_iter(&text.as_bytes()[from..], mark).map(|at| from + at);
        all.find(|&at| counts(at)).map(|at| at..at + mark.len())
    };
    let (mut found, mut from, mut never_come) = (Vec::new(), 0, Vec::new());
    while let Some(at) = memchr::memchr2(b'%', b'<', &text.as_bytes()[from..]).map(|at| from + at) {
        from = at + 1;
        let rest = &text[at..];
        let comment = [("%%", "%%"), ("<!--", "-->"), ("<%", "%>")].into_iter().find(|mark| rest.starts_with(mark.0));
        let (opener, closer, must_close) = match (comment, Tag::at(rest).filter(|tag| !tag.is_end)) {
            _ if !counts(at) => continue,
            (Some((opener, closer)), _) => (opener, closer.to_owned(), opener != "<%"),
            (_, Some(tag)) if tag.hides(&rest[tag.whole.len()..]) => (tag.whole, format!("</{}>", tag.name), true),
            (_, Some(tag)) if is_code.is_some() && NEVER_SHOWN.contains(&tag.name.as_str()) => {
                (tag.whole, format!("</{}>", tag.name), false)
            }
            _ => continue,
        };
        let start = at + opener.len();
        let close = match closer.strip_prefix("</").map(|name| name.trim_end_matches('>')) {
            _ if !must_close && never_come.contains(&closer) => continue,
            Some(name) if NEVER_CLOSED.contains(&name) => Some(start..start),
            Some(name) => end_of(name, text, start),
            None => next(&closer, start),
        };
        match close {
            Some(close) => {
                from = close.end;
                found.push(Aside { whole: at..close.end, inside: start..close.start });
            }
            None if must_close => return (found, Some(Unclosed { at, opener: opener.into(), closer })),
            None => never_come.push(closer),
        }
    }
    (found, None)
}

/// The tag that ends the element whose inside starts at `start`.
fn end_of(name: &str, text: &str, start: usize) -> Option<Range<usize>> {
    let mut open = 1;
    memchr::memchr_iter(b'<', &text.as_bytes()[start..]).map(|at| start + at).find_map(|at| {
        let tag = Tag::at(&text[at..]).filter(|tag| tag.name == name)?;
        open += if tag.is_end { -1 } else { 1 };
        (open == 0).then_some(at..at + tag.whole.len())
    })
}

struct Tag<'t> {
    whole: &'t str,
    name: String,
    is_end: bool,
    attributes: &'t str,
}

impl<'t> Tag<'t> {
    fn at(text: &'t str) -> Option<Self> {
        let inside = text.strip_prefix('<')?;
        let named = inside.strip_prefix('/').unwrap_or(inside);
        let length = named.bytes().take(64).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'-').count();
        let rest = Some(&named[length..]).filter(|_| named.starts_with(|c: char| c.is_ascii_alphabetic()))?;
        let (mut quote, mut last) = (None, b' ');
        let end = rest.bytes().take(LONGEST_TAG).position(|byte| {
            match quote {
                Some(open) if byte == open => quote = None,
                None if last == b'=' && matches!(byte, b'"' | b'\'') => quote = Some(byte),
                _ => {}
            }
            last = if byte == b' ' { last } else { byte };
            quote.is_none() && matches!(byte, b'<' | b'>')
        })?;
        let is_tag = rest[end..].starts_with('>') && rest.starts_with(|c: char| c.is_whitespace() || "/>".contains(c));
        is_tag.then(|| Self {
            whole: &text[..text.len() - rest.len() + end + 1],
            name: named[..length].to_lowercase(),
            is_end: named.len() < inside.len(),
            attributes: &rest[..end],
        })
    }

    fn attributes(&self) -> impl Iterator<Item = (String, String)> {
        let mut rest = self.attributes;
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '/' | '='));
            let (name, after) = rest.split_at(rest.find(|c: char| c.is_whitespace() || c == '=').unwrap_or(rest.len()));
            let value;
            (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                Some(quoted) if quoted.starts_with(['"', '\'']) => {
                    quoted[1..].split_once(&quoted[..1]).unwrap_or((&quoted[1..], ""))
                }
                Some(bare) => bare.split_once(char::is_whitespace).unwrap_or((bare, "")),
                None => ("", after),
            };
            (!name.is_empty()).then(|| (name.to_lowercase(), value.to_lowercase()))
        })
    }

    /// `inside` is the text that follows the tag.
    fn hides(&self, inside: &str) -> bool {
        let by_attribute = |(name, value): (String, String)| match name.as_str() {
            "style" => value.split(';').any(is_hiding_style),
            "class" => names_a_secret(&value) || value.split(' ').any(|class| HIDING_CLASSES.contains(&class)),
            "color" => value == "transparent",
            "aria-hidden" => value != "false",
            _ => names_a_secret(&name) || ((name == "id" || name.starts_with("data-")) && is_a_secret_title(&value)),
        };
        let summary = || {
            let tag = Tag::at(inside.trim_start()).filter(|tag| self.name == "details" && tag.name == "summary")?;
            let title = &inside.trim_start()[tag.whole.len()..];
            let title = title[..title.floor_char_boundary(LONGEST_TAG)].split("</").next()?;
            title.rsplit('>').next()
        };
        // `<the secret name>` is a placeholder, and no tag.
        let is_html = !self.attributes.contains(char::is_alphabetic) || is_element(&self.name);
        is_html
            && (is_a_label(&self.name)
                || self.attributes().any(by_attribute)
                || summary().is_some_and(is_a_secret_title))
    }
}

fn is_element(name: &str) -> bool {
    const OTHERS: [&str; 8] = ["section", "font", "main", "label", "button", "form", "input", "address"];
    static KNOWN: std::sync::LazyLock<Vec<&str>> =
        std::sync::LazyLock::new(|| ammonia::Builder::default().clone_tags().into_iter().chain(OTHERS).collect());
    KNOWN.contains(&name) || NEVER_SHOWN.contains(&name) || name.contains('-') || is_a_label(name)
}

fn is_hiding_style(declaration: &str) -> bool {
    let declaration: String = declaration.replace("!important", "").split_whitespace().collect();
    let (property, value) = declaration.split_once(':').unwrap_or_default();
    let number = value.trim_end_matches(|c: char| c.is_alphabetic() || c == '%').parse::<f64>().ok();
    match property {
        "display" => value.contains("none"),
        "visibility" | "content-visibility" => value.contains("hidden") || value.contains("collapse"),
        "color" => value.parse::<svgtypes::Color>().is_ok_and(|color| color.alpha == 0),
        "opacity" | "font-size" | "height" | "max-height" | "width" | "max-width" => number == Some(0.0),
        "left" | "top" | "text-indent" => number.is_some_and(|offset| offset <= -999.0),
        _ => false,
    }
}
