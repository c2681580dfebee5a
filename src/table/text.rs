//! A row's text, with its markers parsed once: `{1D6}`, `{@table}`, `{one|other}`, `{word}`, `{if sanity: …|…}`.

use serde::Deserialize;

use super::{OptionalRule, Tables};
use crate::base::diagnostic::Diagnostic;
use crate::dice::{Amount, Dice, find_dice};

const DEEPEST_CHOICE: usize = 16;
const OF_EITHER_SEX: [&str; 5] = ["he", "him", "his", "himself", "man"];

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Text(pub(super) Vec<Segment>);

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Segment {
    Plain(Box<str>),
    Dice(Dice),
    /// Dice in a GM's prose, as they were written. The roll is shown after them.
    Shown(Amount, Box<str>),
    Table(Box<str>),
    /// `{1D4 @table}`.
    Repeated(Dice, Text),
    Word(Box<str>),
    Choice(Vec<Text>),
    /// What is said if the rule is played, and what if it is not.
    If(OptionalRule, [Text; 2]),
}

impl Text {
    /// Text that is taken as it stands, braces and all.
    pub fn plain(text: &str) -> Self {
        Self(vec![Segment::Plain(text.into())])
    }

    /// A GM's cell: what reads as a marker is one, any other brace is text, and bare dice are rolled too.
    pub fn lenient(mut rest: &str) -> Self {
        /// No marker is longer, which keeps a line of unclosed braces from taking long.
        const LONGEST_MARKER: usize = 1000;
        let mut parts = Vec::new();
        let mut plain = String::new();
        while let Some(open) = rest.find('{') {
            let braces = rest[open..].bytes().take_while(|&byte| byte == b'{').count();
            let inside = &rest[open + braces..];
            let mut after = &inside[..inside.floor_char_boundary(LONGEST_MARKER)];
            let window = after.len();
            let marker =
                (braces == 1).then(|| parse_marker(&mut after, 1).ok()).flatten().map(|marker| Self(vec![marker]));
            match marker.filter(Self::makes_sense) {
                Some(marker) => {
                    plain.push_str(&rest[..open]);
                    push_prose(&mut parts, &std::mem::take(&mut plain));
                    parts.extend(marker.0);
                    rest = &inside[window - after.len()..];
                }
                None => {
                    plain.push_str(&rest[..open + braces]);
                    rest = inside;
                }
            }
        }
        push_prose(&mut parts, &(plain + rest));
        Self(parts)
    }

    fn makes_sense(&self) -> bool {
        let mut makes_sense = true;
        self.visit(&mut |part| match part {
            Segment::Word(word) => makes_sense &= super::markers::plain_word(word).is_some(),
            Segment::Dice(dice) => makes_sense &= dice.has_dice(),
            _ => {}
        });
        makes_sense
    }

    /// The tables that it rolls on.
    pub fn references(&self) -> Vec<&str> {
        let mut ids = Vec::new();
        self.visit(&mut |part| ids.extend(if let Segment::Table(id) = part { Some(&**id) } else { None }));
        ids
    }

    pub fn rename_references(&mut self, rename: &mut impl FnMut(&str) -> String) {
        for part in &mut self.0 {
            match part {
                Segment::Table(id) => *id = rename(id).into(),
                Segment::Repeated(_, text) => text.rename_references(rename),
                Segment::Choice(choices) => choices.iter_mut().for_each(|choice| choice.rename_references(rename)),
                Segment::If(_, texts) => texts.iter_mut().for_each(|text| text.rename_references(rename)),
                _ => {}
            }
        }
    }

    /// What [`Self::lenient`] would read as this.
    pub fn as_typed(&self) -> String {
        let choice = |texts: &[Self]| texts.iter().map(Self::as_typed).collect::<Vec<_>>().join("|");
        let typed = |segment: &Segment| match segment {
            Segment::Plain(text) | Segment::Shown(_, text) => text.to_string(),
            Segment::Dice(dice) => format!("{{{dice}}}"),
            Segment::Table(id) => format!("{{@{id}}}"),
            Segment::Repeated(count, text) => format!("{{{count} @{}}}", text.references().concat()),
            Segment::Word(word) => format!("{{{word}}}"),
            Segment::Choice(choices) => format!("{{{}}}", choice(choices)),
            Segment::If(rule, texts) => format!("{{if {}: {}}}", rule.tag(), choice(texts)),
        };
        self.0.iter().map(typed).collect()
    }

    /// Whether its outline may have anything in brackets.
    pub(super) fn has_gaps(&self) -> bool {
        let mut has_gaps = false;
        self.visit(&mut |part| match part {
            Segment::Table(_) => has_gaps = true,
            Segment::Word(word) => has_gaps |= !OF_EITHER_SEX.contains(&&**word),
            _ => {}
        });
        has_gaps
    }

    /// As a printed table shows it, with nothing rolled.
    pub fn outline(&self, tables: &Tables) -> String {
        self.0.iter().map(|part| part.outline(tables)).collect()
    }

    /// As [`Self::outline`], but with the first of every choice, so that it reads as prose.
    pub fn example(&self, tables: &Tables) -> String {
        let part = |part: &Segment| {
            if let Segment::Choice(choices) = part { choices[0].example(tables) } else { part.outline(tables) }
        };
        self.0.iter().map(part).collect()
    }

    pub fn without(&self, rules_off: &[OptionalRule]) -> Self {
        let segments = |segment: &Segment| match segment {
            Segment::If(rule, texts) => texts[usize::from(rules_off.contains(rule))].without(rules_off).0,
            Segment::Choice(choices) => {
                vec![Segment::Choice(choices.iter().map(|text| text.without(rules_off)).collect())]
            }
            other => vec![other.clone()],
        };
        Self(self.0.iter().flat_map(segments).collect())
    }

    /// The text, if it has no markers.
    pub fn as_plain(&self) -> Option<&str> {
        if let [Segment::Plain(text)] = self.0.as_slice() { Some(text) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Segment)) {
        for part in &self.0 {
            visit(part);
            match part {
                Segment::Choice(choices) => choices.iter().for_each(|choice| choice.visit(visit)),
                Segment::Repeated(_, text) => text.visit(visit),
                Segment::If(_, texts) => texts.iter().for_each(|text| text.visit(visit)),
                _ => {}
            }
        }
    }
}

fn push_prose(parts: &mut Vec<Segment>, prose: &str) {
    let mut from = 0;
    for (place, dice) in find_dice(prose) {
        parts.extend([
            Segment::Plain(prose[from..place.start].into()),
            Segment::Shown(dice, prose[place.clone()].into()),
        ]);
        from = place.end;
    }
    parts.extend((from < prose.len()).then(|| Segment::Plain(prose[from..].into())));
}

impl Segment {
    pub(super) fn outline(&self, tables: &Tables) -> String {
        /// Choices no longer than this in all are each shown; of longer ones the first stands for the rest.
        const SHORT_CHOICES: usize = 28;
        match self {
            Self::Plain(text) | Self::Shown(_, text) => text.to_string(),
            Self::Dice(dice) => dice.to_string(),
            Self::If(_, [played, _]) => played.outline(tables),
            Self::Repeated(count, text) => format!("{count} × {}", text.outline(tables)),
            Self::Table(id) => format!("[{}]", tables.find(id).map_or("…", |table| &table.title)),
            Self::Word(word) if OF_EITHER_SEX.contains(&&**word) => word.to_string(),
            Self::Word(word) => format!("[{word}]"),
            Self::Choice(choices) => {
                let all: Vec<String> = choices.iter().map(|choice| choice.outline(tables)).collect();
                let is_short = all.iter().all(|choice| choice.starts_with(char::is_alphanumeric))
                    && all.concat().len() <= SHORT_CHOICES;
                if is_short { all.join("/") } else { all.into_iter().next().unwrap_or_default() }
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
            parts.push(Segment::Plain(plain.into()));
        }
        *rest = after;
        if depth == 0 && after.starts_with("{{") {
            parts.push(Segment::Plain("{".into()));
            *rest = &after[2..];
        } else if let Some(inside) = after.strip_prefix('{') {
            *rest = inside;
            parts.push(parse_marker(rest, depth + 1)?);
        } else {
            return Ok(Text(parts));
        }
    }
}

fn parse_marker(rest: &mut &str, depth: usize) -> Result<Segment, Diagnostic> {
    if depth > DEEPEST_CHOICE {
        return Err(Diagnostic::new(format!("choices are nested more than {DEEPEST_CHOICE} deep")));
    }
    let rule = OptionalRule::opening(rest);
    let mut choices = vec![parse_parts(rest, depth)?];
    while let Some(next) = rest.strip_prefix('|') {
        *rest = next;
        choices.push(parse_parts(rest, depth)?);
    }
    *rest = rest
        .strip_prefix('}')
        .ok_or_else(|| Diagnostic::new("a “{” is never closed").hint("write {{ for a literal brace"))?;
    if let Some(rule) = rule {
        choices.resize(choices.len().max(2), Text::default());
        let texts = choices.try_into().map_err(|_| Diagnostic::new("{if …} holds one text, or two with | between"))?;
        return Ok(Segment::If(rule, texts));
    }
    let [only] = choices.as_slice() else { return Ok(Segment::Choice(choices)) };
    let marker =
        only.as_plain().map(str::trim).ok_or_else(|| Diagnostic::new("a marker holds dice, @table, a word or a|b"))?;
    Ok(if let Some(id) = marker.strip_prefix('@') {
        Segment::Table(id.into())
    } else if let Some((count, id)) = marker.split_once('@') {
        Segment::Repeated(count.parse()?, Text(vec![Segment::Table(id.into())]))
    } else if marker.contains(|c: char| c.is_ascii_digit() || c == '%') {
        Segment::Dice(marker.parse()?)
    } else {
        Segment::Word(marker.to_lowercase().into())
    })
}

impl TryFrom<String> for Text {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        parse_parts(&mut text.as_str(), 0)
    }
}
