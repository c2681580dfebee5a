//! Front matter, in YAML or TOML. Keys that belong to other tools are left alone, but a mark of secrecy must be readable.

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::words;

/// Each with the value that hides a page.
const SECRECY: [(&str, bool); 6] = [
    ("secret", true),
    ("draft", true),
    ("private", true),
    ("publish", false),
    ("published", false),
    ("dg-publish", false),
];
/// Front matter that is never closed, or that something precedes, is looked for in this many lines.
const NEAR_THE_TOP: usize = 30;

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
    pub is_secret: bool,
    /// It says `publish: true`.
    pub is_published: bool,
}

/// The key of a line such as `secret: true`, if it is a mark of secrecy.
fn secrecy_key(line: &str) -> Option<&'static str> {
    let key = line.split_once([':', '='])?.0.trim_matches(|c: char| !c.is_alphanumeric());
    SECRECY.iter().map(|mark| mark.0).find(|known| known.eq_ignore_ascii_case(key))
}

fn truth(value: &str) -> Option<bool> {
    match words::key(value).as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

impl FrontMatter {
    pub fn read(source: &Source) -> Result<Self> {
        let lines = source
            .text
            .split_inclusive('\n')
            .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)));
        let mut from_first = lines.clone().skip_while(|(_, line)| line.trim().is_empty());
        let fence = from_first
            .next()
            .map(|(offset, line)| (offset + line.len(), line.trim()))
            .filter(|(_, line)| matches!(*line, "---" | "+++"));
        let block = fence.and_then(|(start, fence)| {
            Some((start, fence, from_first.find(|(_, line)| line.trim_end() == fence || line.trim_end() == "...")?))
        });
        let parsed = block.and_then(|(start, fence, (close, _))| match (fence, &source.text[start..close]) {
            (_, blank) if blank.trim().is_empty() => Some(Value::Object(Default::default())),
            ("+++", text) => toml::from_str(text).ok(),
            (_, text) => serde_saphyr::from_str(text).ok().filter(Value::is_object),
        });
        // A block of `key: value` lines is front matter even if it is not valid YAML, as with a template's placeholders.
        let is_meant =
            |&(start, _, (close, _)): &(usize, &str, (usize, &str))| {
                parsed.is_some()
                    || source.text[start..close].trim_start().lines().next().is_some_and(|line| {
                        line.split_once(": ").is_some_and(|(key, _)| !key.contains([' ', '*', '#']))
                    })
            };
        let end = block.filter(is_meant).map_or(0, |(_, _, (close, line))| close + line.len());
        let mut front = Self { end, ..Self::default() };

        let unreadable = |offset| {
            let found = Diagnostic::new("this mark of secrecy cannot be read, so nothing was published");
            found
                .hint(if end > 0 && parsed.is_none() {
                    "the front matter is not valid YAML: put quotes around any value that holds a colon"
                } else {
                    "at the very top of the file, write three lines: --- then secret: true then ---"
                })
                .at(source, offset)
        };
        let mut read = Vec::new();
        for (key, value) in parsed.iter().filter_map(Value::as_object).flatten() {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let given = Some(text.clone())
                .filter(|text| !text.is_empty() && !value.is_null() && !value.is_array() && !value.is_object());
            match key.to_lowercase().as_str() {
                "title" => front.title = given,
                "summary" => front.summary = given,
                "order" | "weight" => front.order = value.as_i64(),
                "edition" => front.edition = given,
                "rule" => front.rule = given,
                "tags" => {
                    front.is_secret |=
                        text.to_lowercase().split(|c: char| !c.is_alphanumeric() && c != '-').any(|tag| tag == "secret")
                }
                // Obsidian leaves a box that was never ticked empty.
                "draft" if value.is_null() => read.push("draft"),
                "aliases" | "alias" => {
                    front.aliases = value.as_array().map_or(Vec::from_iter(given), |all| {
                        all.iter().filter_map(Value::as_str).map(str::to_owned).collect()
                    })
                }
                key => {
                    let Some(&(known, hides)) = SECRECY.iter().find(|mark| mark.0 == key) else { continue };
                    // Other tools put a date under `published`.
                    let Some(is_set) = given.as_deref().and_then(truth).or((known == "published").then_some(true))
                    else {
                        return Err(unreadable(
                            lines.clone().find(|(_, line)| secrecy_key(line) == Some(known)).map_or(0, |line| line.0),
                        )
                        .into());
                    };
                    front.is_secret |= is_set == hides;
                    front.is_published |= known == "publish" && is_set;
                    read.push(known);
                }
            }
        }
        // Whatever looks like a mark and was not read as one: indented, unclosed, misspelt, or after other text.
        let is_loose = |&(at, (offset, line)): &(usize, (usize, &str))| {
            let Some(split) = memchr::memchr2(b':', b'=', line.as_bytes()) else { return false };
            let (key, value) = (&line[..split], &line[split + 1..]);
            let is_slip = offset < end
                && ["secret", "publish"]
                    .iter()
                    .any(|known| strsim::damerau_levenshtein(known, &key.trim().to_lowercase()) == 1);
            let is_unread = secrecy_key(line).is_some_and(|key| !(offset < end && read.contains(&key)));
            (is_unread || is_slip)
                && ((offset < end && parsed.is_none() && !is_slip) || truth(value).is_some())
                && (offset < end || at < NEAR_THE_TOP)
        };
        let mut is_in_code = false;
        let mut prose = lines.enumerate().take_while(|&(at, (offset, _))| offset < end || at < NEAR_THE_TOP).filter(
            |(_, (_, line))| {
                is_in_code ^= line.starts_with("```");
                !is_in_code
            },
        );
        match prose.find(is_loose).filter(|_| !front.is_secret) {
            Some((_, (offset, _))) => Err(unreadable(offset).into()),
            None => Ok(front),
        }
    }
}
