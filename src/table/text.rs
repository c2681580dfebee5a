//! A row's text, with its markers parsed once: `{1D6}`, `{@table}`, `{one|other}`, `{word}`.

use serde::Deserialize;

use crate::diagnostic::Diagnostic;
use crate::dice::Dice;

const DEEPEST_CHOICE: usize = 16;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Text(pub(super) Vec<Part>);

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Part {
    Plain(Box<str>),
    Dice(Dice),
    Table(Box<str>),
    Word(Box<str>),
    Choice(Vec<Text>),
}

impl Text {
    /// Text that is taken as it stands, braces and all.
    pub fn plain(text: &str) -> Self {
        Self(vec![Part::Plain(text.into())])
    }

    /// The text, if it has no markers.
    pub fn as_plain(&self) -> Option<&str> {
        if let [Part::Plain(text)] = self.0.as_slice() { Some(text) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Part)) {
        for part in &self.0 {
            visit(part);
            if let Part::Choice(choices) = part {
                choices.iter().for_each(|choice| choice.visit(visit));
            }
        }
    }
}

/// Reads to the end of `rest` or, inside a marker, to its next `|` or `}`.
fn parse_parts(rest: &mut &str, depth: usize) -> Result<Text, Diagnostic> {
    let mut parts = Vec::new();
    loop {
        let stop = rest.bytes().position(|byte| byte == b'{' || (depth > 0 && matches!(byte, b'|' | b'}')));
        let (plain, after) = rest.split_at(stop.unwrap_or(rest.len()));
        if !plain.is_empty() {
            parts.push(Part::Plain(plain.into()));
        }
        *rest = after;
        if depth == 0 && after.starts_with("{{") {
            parts.push(Part::Plain("{".into()));
            *rest = &after[2..];
        } else if let Some(inside) = after.strip_prefix('{') {
            *rest = inside;
            parts.push(parse_marker(rest, depth + 1)?);
        } else {
            return Ok(Text(parts));
        }
    }
}

fn parse_marker(rest: &mut &str, depth: usize) -> Result<Part, Diagnostic> {
    if depth > DEEPEST_CHOICE {
        return Err(Diagnostic::new(format!("choices are nested more than {DEEPEST_CHOICE} deep")));
    }
    let mut choices = vec![parse_parts(rest, depth)?];
    while let Some(next) = rest.strip_prefix('|') {
        *rest = next;
        choices.push(parse_parts(rest, depth)?);
    }
    *rest = rest
        .strip_prefix('}')
        .ok_or_else(|| Diagnostic::new("a “{” is never closed").hint("write {{ for a literal brace"))?;
    let [only] = choices.as_slice() else { return Ok(Part::Choice(choices)) };
    let marker =
        only.as_plain().map(str::trim).ok_or_else(|| Diagnostic::new("a marker holds dice, @table, a word or a|b"))?;
    Ok(if let Some(id) = marker.strip_prefix('@') {
        Part::Table(id.into())
    } else if marker.contains(|c: char| c.is_ascii_digit() || c == '%') {
        Part::Dice(marker.parse()?)
    } else {
        Part::Word(marker.to_lowercase().into())
    })
}

impl TryFrom<String> for Text {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        parse_parts(&mut text.as_str(), 0)
    }
}
