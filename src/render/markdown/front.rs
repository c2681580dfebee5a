//! Front matter, in YAML or TOML, and the other marks that a whole page bears. Keys of other tools are left alone.

use std::ops::Range;

use serde_json::Value;

use super::prepare::code_in;
use crate::base::diagnostic::Source;
use crate::base::{secrecy, words};

/// `true` makes a page public, and anything else keeps it back.
const INVITATIONS: [&str; 2] = ["publish", "dgpublish"];
/// `false` keeps a page back. Other tools put a date under `published`.
const CONSENTS: [&str; 3] = ["published", "public", "visible"];
/// Their values are names, which are read as tags are.
const NAMINGS: [&str; 10] =
    ["tags", "tag", "visibility", "access", "audience", "status", "type", "category", "cssclass", "cssclasses"];

#[derive(Debug, Clone, Default)]
pub struct FrontMatter {
    /// Where the page's own text starts.
    pub end: usize,
    pub title: Option<String>,
    pub summary: Option<String>,
    pub aliases: Vec<String>,
    pub order: Option<i64>,
    pub edition: Option<String>,
    /// The optional rule that the page is about.
    pub rule: Option<String>,
    /// What keeps the page from the players, and its offset.
    pub mark: Option<(PageMark, usize)>,
    /// It says `publish: true`.
    pub is_invited: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PageMark {
    Secret,
    /// It might hold a mark.
    Unreadable,
    /// Excalidraw keeps a drawing as a page, with all its text.
    Drawing,
}

fn truth(value: &str) -> Option<bool> {
    match words::key(value).as_str() {
        "true" | "yes" | "y" | "on" | "1" => Some(true),
        "false" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// `value` is empty where Obsidian has a box that was never ticked.
fn keeps_back(key: &str, value: &str) -> bool {
    let plain = words::key(key);
    let is_slip = |known: &&str| strsim::damerau_levenshtein(known, &plain) == 1;
    match plain.as_str() {
        plain if INVITATIONS.contains(&plain) => truth(value) != Some(true),
        plain if CONSENTS.contains(&plain) || INVITATIONS.iter().any(is_slip) => truth(value) == Some(false),
        plain if NAMINGS.contains(&plain) => secrecy::names_a_secret(value),
        "title" => secrecy::is_a_secret_title(value),
        "draft" => !value.is_empty() && truth(value) != Some(false),
        _ => secrecy::is_a_mark(key) && truth(value) != Some(false),
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The first key, at any depth, that keeps the page back.
fn marking_key(value: &Value) -> Option<&str> {
    match value {
        Value::Array(items) => items.iter().find_map(marking_key),
        Value::Object(entries) => entries.iter().find_map(|(key, value)| {
            let by_item = |item: &Value| keeps_back(key, &text_of(item));
            let items = value.as_array().filter(|items| !items.is_empty());
            let is_mark = items.map_or_else(|| by_item(value), |items| items.iter().any(by_item));
            if is_mark { Some(key.as_str()) } else { marking_key(value) }
        }),
        _ => None,
    }
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split_inclusive(['\n', '\r'])
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
}

/// A line such as `secret: true`, whose key is one bare word.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    const LONGEST_KEY: usize = 40;
    let line = line.trim();
    let split = line.bytes().take(LONGEST_KEY).position(|byte| matches!(byte, b':' | b'='))?;
    let key = line[..split].trim().trim_matches(['"', '\'']);
    let is_bare = key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_bare.then(|| (key, line[split + 1..].trim()))
}

/// Three dashes, as they are typed or as an editor has mangled them.
fn is_fence(line: &str) -> bool {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    line == "+++" || (line.chars().all(words::is_dash) && line.len() > 1)
}

impl FrontMatter {
    pub fn read(source: &Source) -> Self {
        let text = &*source.text;
        let mut front = Self::default();
        let mut filled = lines(text).filter(|(_, line)| !line.trim().is_empty());
        if let Some((open, fence)) = filled.next().filter(|(_, line)| is_fence(line)) {
            let close = filled.find(|(_, line)| line.trim_end() == fence.trim() || line.trim_end() == "...");
            let inside = open + fence.len()..close.map_or(text.len(), |(close, _)| close);
            front.read_block(text, inside, fence.trim() == "+++", close.map(|(close, line)| close + line.len()));
        }
        let body = text[front.end..].trim_start();
        let title = body.lines().next().and_then(|line| line.strip_prefix("# ")).filter(|_| !body.contains("\n# "));
        let by_title = title.is_some_and(secrecy::is_a_secret_title).then_some(text.len() - body.len());
        front.mark =
            front.mark.or_else(|| Some((PageMark::Secret, by_title.or_else(|| mark_in_text(text, front.end))?)));
        front
    }

    fn read_block(&mut self, text: &str, inside: Range<usize>, is_toml: bool, end: Option<usize>) {
        let block = &text[inside.clone()];
        let parsed: Result<Value, usize> = match end {
            None => Err(0),
            _ if block.trim().is_empty() => Ok(Value::Object(Default::default())),
            _ if is_toml => toml::from_str(block).map_err(|fault| fault.span().map_or(0, |span| span.start)),
            _ => serde_saphyr::from_str(block).map_err(|fault| {
                let line = fault.location().map_or(0, |place| place.line() as usize).saturating_sub(1);
                block.split_inclusive('\n').take(line).map(str::len).sum::<usize>().min(block.trim_end().len())
            }),
        };
        let Some(entries) = parsed.as_ref().ok().and_then(Value::as_object) else {
            // With no line like a key's, the dashes were only a rule across the page.
            let head =
                || lines(block.trim_start()).map(|line| line.1).take_while(|line| end.is_some() || *line != "\n");
            let first_paragraph = block.trim_start().split("\n\n").next().unwrap_or_default();
            if first_paragraph.lines().any(|line| key_and_value(line).is_some() || secrecy::is_a_label(line)) {
                self.end = end.unwrap_or(0);
                self.mark = Some((PageMark::Unreadable, inside.start + parsed.err().unwrap_or(0)));
                self.is_invited = head().filter_map(key_and_value).any(|(key, value)| invites(key, value));
            }
            return;
        };
        self.end = end.unwrap_or(0);
        for (key, value) in entries {
            let given = Some(text_of(value)).filter(|text| !text.is_empty() && !value.is_array() && !value.is_object());
            self.is_invited |= invites(key, given.as_deref().unwrap_or_default());
            match key.to_lowercase().as_str() {
                "title" => self.title = given,
                "summary" => self.summary = given,
                "order" | "weight" => self.order = value.as_i64(),
                "edition" => self.edition = given,
                "rule" => self.rule = given,
                "aliases" | "alias" => {
                    self.aliases =
                        value.as_array().map_or(Vec::from_iter(given), |all| all.iter().map(text_of).collect())
                }
                "excalidraw-plugin" => self.mark = Some((PageMark::Drawing, inside.start)),
                _ => {}
            }
        }
        let key = parsed.as_ref().ok().and_then(marking_key);
        self.mark = self.mark.or(key.map(|key| (PageMark::Secret, inside.start + block.find(key).unwrap_or(0))));
    }
}

fn invites(key: &str, value: &str) -> bool {
    INVITATIONS.contains(&words::key(key).as_str()) && truth(value) == Some(true)
}

/// A tag anywhere, even where YAML takes it for a comment; a Dataview field; or a key that has missed its front matter.
fn mark_in_text(text: &str, start: usize) -> Option<usize> {
    let fields = secrecy::fields_in(text).filter(|&(at, key, value)| at >= start && keeps_back(key, value));
    let loose = lines(text).filter(|&(at, line)| {
        at >= start
            && key_and_value(line).is_some_and(|(key, value)| {
                let is_a_list = NAMINGS[..2].contains(&words::key(key).as_str());
                let value = value.split(" #").next().unwrap_or(value);
                (is_a_list || truth(value).is_some()) && keeps_back(key, value)
            })
    });
    let marks: Vec<usize> =
        secrecy::tags_in(text).chain(fields.map(|field| field.0)).chain(loose.map(|(at, _)| at)).collect();
    let is_code = code_in(if marks.is_empty() { "" } else { &text[start..] });
    marks.into_iter().find(|&at| at < start || !is_code(at - start))
}
