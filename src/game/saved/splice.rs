//! Turns the difference between two values into the fewest changes to the text that holds the first.

use std::ops::Range;

use serde_json::{Map, Value};

use super::layout::{Spot, SpotShape};

const LOOKED_UP: &str = "from_tables";

pub struct Splicer<'s> {
    pub text: &'s str,
    pub is_json: bool,
    /// Write every field, even an empty one, as programs that read JSON expect.
    pub is_full: bool,
    /// Anything but ASCII is escaped.
    pub is_ascii: bool,
    /// Whether a key as it was typed means this one.
    pub means: &'s dyn Fn(&str, &str) -> bool,
    pub changes: Vec<(Range<usize>, String)>,
}

/// What becomes of the parts of a list or a map, in their new order.
enum Step<'s> {
    Keep(&'s Spot),
    Drop(&'s Spot),
    /// With its key, or none in a list.
    Add(&'s str, Value),
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.values().all(is_empty),
        _ => false,
    }
}

/// What must be said of `after`, where `before` goes without saying.
fn difference(before: &Value, after: &Value) -> Value {
    match after.as_object().filter(|_| before.is_object() && before["name"] == after["name"]) {
        Some(entries) => {
            let differing = entries.iter().filter(|&(key, value)| before[key] != *value || key == "name");
            Value::Object(differing.map(|(key, value)| (key.clone(), difference(&before[key], value))).collect())
        }
        None => after.clone(),
    }
}

impl<'s> Splicer<'s> {
    pub fn finish(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut from) = (String::with_capacity(self.text.len()), 0);
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        for (range, new) in &self.changes {
            edited.extend([&self.text[from..range.start.max(from)], &new.replace('\n', line_end)]);
            from = from.max(range.end);
        }
        edited + &self.text[from..]
    }

    /// A file may leave out what the tables give. With `is_new`, it is now another item, and nothing goes without saying.
    pub fn map(&mut self, spot: &Spot, before: &Value, after: &Value, is_new: bool) {
        let keys = [after, before].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
        let mut steps: Vec<Step> = spot.parts.iter().map(Step::Keep).collect();
        for key in keys.collect::<indexmap::IndexSet<_>>() {
            let (old, new) = (&before[key], &after[key]);
            let exact = spot.parts.iter().position(|part| part.key == *key);
            match exact.or_else(|| spot.parts.iter().position(|part| (self.means)(&part.key, key))) {
                Some(_) if old == new => {}
                Some(at)
                    if (after.get(key).is_some() || (spot.parts[at].shape != SpotShape::Single && !self.is_full))
                        && self.change(&spot.parts[at], old, new) => {}
                Some(at) => {
                    steps[at] = Step::Drop(&spot.parts[at]);
                    steps.extend((!is_empty(new)).then(|| Step::Add(key, new.clone())));
                }
                // What the tables gave, they will give again.
                None if is_empty(new) || (old == new && !is_new) || key == LOOKED_UP || spot.key == LOOKED_UP => {}
                None => steps.push(Step::Add(key, if is_new { new.clone() } else { difference(old, new) })),
            }
        }
        self.take_steps(spot, steps);
    }

    /// False if it cannot be changed where it stands.
    fn change(&mut self, spot: &Spot, before: &Value, after: &Value) -> bool {
        let (old, new) =
            (before.as_array().map_or(&[][..], Vec::as_slice), after.as_array().map_or(&[][..], Vec::as_slice));
        if spot.is_list() && old.len() == spot.parts.len() {
            self.list(spot, old, new);
        } else if let ([old], [new], false) = (old, new, spot.is_list()) {
            return self.change(spot, old, new);
        } else if spot.is_map() && (after.is_object() || (after.is_null() && !self.is_full)) {
            self.map(spot, before, after, before["name"] != after["name"]);
        } else if matches!(spot.shape, SpotShape::Lines { .. } | SpotShape::HeadedList)
            || (after.is_null() && !self.is_json)
        {
            return false;
        } else {
            let mut new = if self.is_full { after.clone() } else { difference(before, after) };
            if spot.shape == SpotShape::Single && is_only_a_name(&new) && !self.is_full {
                new = new["name"].take();
            }
            self.changes.push((spot.value.clone(), self.written(&new, self.indent(spot.start))));
        }
        true
    }

    /// Items that are the same stay as they are. Between those, the old ones become the new ones in turn.
    fn list(&mut self, spot: &Spot, before: &[Value], after: &[Value]) {
        let (mut steps, mut from, mut waiting) = (Vec::new(), 0, Vec::new());
        for new in after.iter().map(Some).chain([None]) {
            let same =
                new.map_or(Some(before.len()), |new| Some(from + before[from..].iter().position(|old| old == new)?));
            let Some(same) = same else {
                waiting.extend(new);
                continue;
            };
            let mut waiting = waiting.drain(..);
            for (item, old) in spot.parts[from..same].iter().zip(&before[from..same]) {
                match waiting.next() {
                    Some(new) if self.change(item, old, new) => steps.push(Step::Keep(item)),
                    new => {
                        steps.extend([Step::Drop(item)].into_iter().chain(new.map(|new| Step::Add("", new.clone()))))
                    }
                }
            }
            steps.extend(waiting.map(|new| Step::Add("", new.clone())).chain(spot.parts.get(same).map(Step::Keep)));
            from = before.len().min(same + 1);
        }
        self.take_steps(spot, steps);
    }

    fn take_steps(&mut self, spot: &Spot, steps: Vec<Step>) {
        if steps.iter().all(|step| matches!(step, Step::Keep(_))) {
            return;
        }
        if matches!(spot.shape, SpotShape::List | SpotShape::Map) {
            return self.between_commas(spot, steps);
        }
        let mut last = None;
        for step in steps {
            match (step, &spot.shape) {
                (Step::Keep(part), _) => last = Some(part),
                (Step::Drop(part), _) => self.drop_lines(part),
                (Step::Add(key, value), SpotShape::Lines { end, prefix }) => {
                    let indent = self.indent(*end).filter(|_| !self.text[..*end].ends_with([']', '}'])).unwrap_or("");
                    let line = format!("\n{indent}{prefix}{}", self.entry(key, &value, Some(indent)));
                    self.insert(self.line_end(*end), line);
                }
                (Step::Add(_, value), _) => {
                    let entries = value.as_object().into_iter().flatten().filter(|(_, value)| !is_empty(value));
                    let lines: String =
                        entries.map(|(key, value)| format!("\n{}", self.entry(key, value, None))).collect();
                    let table = format!("{}{lines}", &self.text[spot.parts[0].value.clone()]);
                    match last.map(|last| &last.shape) {
                        Some(SpotShape::Lines { end, .. }) => self.insert(self.line_end(*end), format!("\n\n{table}")),
                        _ => self.insert(spot.start, table + "\n\n"),
                    }
                }
            }
        }
    }

    fn between_commas(&mut self, spot: &Spot, steps: Vec<Step>) {
        let ends_in_a_comma = spot.parts.last().is_some_and(|last| self.comma_after(last).is_some());
        let first = spot.parts.first().filter(|first| self.text[spot.value.start..first.start].contains('\n'));
        let indent = first.and_then(|first| self.indent(first.start));
        let last = steps.iter().rposition(|step| !matches!(step, Step::Drop(_)));
        let (mut end, mut is_first) = (spot.value.start + 1, true);
        for (at, step) in steps.iter().enumerate() {
            let needs_comma = Some(at) < last || ends_in_a_comma;
            match step {
                Step::Keep(part) => {
                    let comma = self.comma_after(part);
                    match comma {
                        None if needs_comma => self.insert(part.value.end, ",".into()),
                        Some(comma) if !needs_comma => self.changes.push((comma..comma + 1, String::new())),
                        _ => {}
                    }
                    (end, is_first) = (comma.map_or(part.value.end, |comma| comma + 1), false);
                }
                Step::Drop(part) => match self.comma_after(part) {
                    Some(comma) if comma > part.value.end => {
                        self.erase(part.start..part.value.end, is_first);
                        self.erase(comma..comma + 1, false);
                    }
                    comma => self.erase(part.start..comma.map_or(part.value.end, |comma| comma + 1), is_first),
                },
                Step::Add(key, value) => {
                    let new = format!("{}{}", self.entry(key, value, indent), if needs_comma { "," } else { "" });
                    match indent {
                        Some(indent) if self.is_only_comment(end) => {
                            self.insert(self.line_end(end), format!("\n{indent}{new}"))
                        }
                        _ if is_first => self.insert(end, new + if Some(at) < last { " " } else { "" }),
                        _ => self.insert(end, format!(" {new}")),
                    }
                }
            }
        }
    }

    /// Its comments stay.
    fn drop_lines(&mut self, spot: &Spot) {
        if matches!(spot.shape, SpotShape::Lines { .. } | SpotShape::HeadedList) {
            spot.parts.iter().for_each(|part| self.drop_lines(part));
        }
        if !spot.value.is_empty() {
            self.erase(spot.start..spot.value.end, true);
        }
    }

    /// With its line, if it had that to itself, and else with the spaces after it or before it.
    fn erase(&mut self, range: Range<usize>, and_after: bool) {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let next_line = after.strip_prefix('\n').or(after.strip_prefix("\r\n"));
        let range = match next_line {
            Some(next) if starts_line => before.len()..self.text.len() - next.len(),
            _ if and_after || starts_line => range.start..self.text.len() - after.len(),
            _ => before.len()..range.end,
        };
        self.changes.push((range, String::new()));
    }

    fn insert(&mut self, at: usize, new: String) {
        self.changes.push((at..at, new));
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |end| at + end)
    }

    fn is_only_comment(&self, from: usize) -> bool {
        let rest = self.text[from..self.line_end(from)].trim();
        rest.is_empty() || rest.starts_with('#') || rest.starts_with("//")
    }

    /// That of the line which holds `at`, unless the text is all one line.
    fn indent(&self, at: usize) -> Option<&'s str> {
        const NEAR: usize = 4096;
        let near = &self.text[self.text.ceil_char_boundary(at.saturating_sub(NEAR))..at];
        let line = near.rsplit_once('\n')?.1;
        Some(&line[..line.len() - line.trim_start().len()])
    }

    fn comma_after(&self, spot: &Spot) -> Option<usize> {
        let mut rest = &self.text[spot.value.end..];
        loop {
            rest = rest.trim_start();
            rest = match rest.strip_prefix("/*") {
                Some(comment) => comment.split_once("*/")?.1,
                None if rest.starts_with('#') || rest.starts_with("//") => rest.split_once('\n')?.1,
                None => return rest.starts_with(',').then_some(self.text.len() - rest.len()),
            };
        }
    }

    fn entry(&self, key: &str, value: &Value, indent: Option<&str>) -> String {
        let is_bare = !self.is_json && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        let value = self.written(value, indent);
        match (key, self.is_json) {
            ("", _) => value,
            (_, true) => format!("{}: {value}", self.quoted(key)),
            _ => format!("{} = {value}", if is_bare { key.into() } else { self.quoted(key) }),
        }
    }

    /// With an indent, full JSON has a line for each part.
    fn written(&self, value: &Value, indent: Option<&str>) -> String {
        let inner = indent.filter(|_| self.is_full).map(|indent| format!("{indent}  "));
        let (parts, open, close): (Vec<String>, _, _) = match value {
            Value::String(text) => return self.quoted(text),
            Value::Array(items) => (items.iter().map(|item| self.written(item, inner.as_deref())).collect(), "[", "]"),
            Value::Object(entries) => {
                let entries = entries.iter().filter(|(_, value)| self.is_full || !is_empty(value));
                (entries.map(|(key, value)| self.entry(key, value, inner.as_deref())).collect(), "{ ", " }")
            }
            other => return other.to_string(),
        };
        match inner.zip(indent).filter(|_| !parts.is_empty()) {
            Some((inner, indent)) => {
                format!("{}\n{inner}{}\n{indent}{}", open.trim(), parts.join(&format!(",\n{inner}")), close.trim())
            }
            None => format!("{open}{}{close}", parts.join(", ")),
        }
    }

    /// JSON's escapes are TOML's too, but for those of characters past U+FFFF.
    fn quoted(&self, text: &str) -> String {
        let escaped = |c: char| match u32::from(c) {
            code if code != 0x7f && (c.is_ascii() || !self.is_ascii) => c.to_string(),
            code if code > 0xffff && !self.is_json => format!("\\U{code:08x}"),
            _ => c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
        };
        Value::from(text).to_string().chars().map(escaped).collect()
    }
}

fn is_only_a_name(value: &Value) -> bool {
    let says_nothing = |(key, value): (&String, &Value)| key == "name" || is_empty(value) || *value == 0;
    value.as_object().is_some_and(|entries| entries.contains_key("name") && entries.iter().all(says_nothing))
}
