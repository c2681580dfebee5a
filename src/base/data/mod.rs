//! TOML and JSON as people type them: one tree that knows where each value stands, and one forgiving way to read it.

mod read;

use std::borrow::Cow;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::diagnostic::{Diagnostic, Error, Result, Source};
use super::words;

#[derive(Debug, Clone)]
pub struct Node<'a> {
    pub source: &'a Source,
    pub offset: usize,
    pub value: Value<'a>,
}

#[derive(Debug, Clone)]
pub enum Value<'a> {
    Nothing,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Map(Vec<Entry<'a>>),
}

#[derive(Debug, Clone)]
pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    /// Its offset is the key's, which is where a reader looks for the entry.
    pub node: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn from_toml(source: &'a Source) -> Result<Self> {
        Self::from_part_of_toml(source, 0..source.text.len())
    }

    pub fn from_part_of_toml(source: &'a Source, part: std::ops::Range<usize>) -> Result<Self> {
        let start = part.start;
        match DeTable::parse(&source.text[part]) {
            Ok(table) => Ok(Self::of_toml(source, start, Spanned::new(0..0, DeValue::Table(table.into_inner())))),
            Err(error) => {
                let offset = start + error.span().map_or(0, |span| span.start);
                let mut found = Diagnostic::new(error.message()).at(source, offset);
                if source.text.get(offset..).is_some_and(|rest| rest.starts_with(['“', '‘', '„'])) {
                    found = found.hint("put straight quotes (\") around text, not curly ones");
                }
                Err(found.into())
            }
        }
    }

    fn of_toml(source: &'a Source, start: usize, value: Spanned<DeValue<'a>>) -> Self {
        let offset = start + value.span().start;
        let value = match value.into_inner() {
            DeValue::String(text) => Value::Text(text),
            DeValue::Boolean(truth) => Value::Bool(truth),
            DeValue::Integer(whole) => {
                number(i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64))
            }
            DeValue::Float(float) => number(float.as_str().parse().ok()),
            DeValue::Datetime(date) => Value::Text(date.to_string().into()),
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(|item| Self::of_toml(source, start, item)).collect())
            }
            DeValue::Table(table) => Value::Map(
                table
                    .into_iter()
                    .map(|(key, value)| {
                        Entry::new(start + key.span().start, key.into_inner(), Self::of_toml(source, start, value))
                    })
                    .collect(),
            ),
        };
        Self { source, offset, value }
    }

    pub fn from_json(source: &'a Source) -> Result<Self> {
        let parsed = jsonc_parser::parse_to_ast(&source.text, &Default::default(), &Default::default())
            .map_err(|error| Diagnostic::new(error.kind().to_string()).at(source, error.range().start))?;
        Ok(parsed.value.map_or(Self { source, offset: 0, value: Value::Nothing }, |value| Self::of_json(source, value)))
    }

    fn of_json(source: &'a Source, value: ast::Value<'a>) -> Self {
        let offset = value.start();
        let entry = |property: ast::ObjectProp<'a>| {
            let start = property.start();
            let key = match property.name {
                ast::ObjectPropName::String(text) => text.value,
                ast::ObjectPropName::Word(word) => word.value.into(),
            };
            Entry::new(start, key, Self::of_json(source, property.value))
        };
        let value = match value {
            ast::Value::StringLit(text) => Value::Text(text.value),
            ast::Value::NumberLit(digits) => number(digits.value.parse().ok()),
            ast::Value::BooleanLit(truth) => Value::Bool(truth.value),
            ast::Value::NullKeyword(_) => Value::Nothing,
            ast::Value::Array(list) => {
                Value::List(list.elements.into_iter().map(|item| Self::of_json(source, item)).collect())
            }
            ast::Value::Object(map) => Value::Map(map.properties.into_iter().map(entry).collect()),
        };
        Self { source, offset, value }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Nothing => ().into(),
            Value::Bool(truth) => (*truth).into(),
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.as_ref().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(entries) => entries.iter().map(|entry| (entry.key.as_ref(), entry.node.to_json())).collect(),
        }
    }

    /// Another value that stands in the same place.
    pub fn with(&self, value: Value<'a>) -> Self {
        Self { source: self.source, offset: self.offset, value }
    }

    pub fn entries(&self) -> &[Entry<'a>] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// A list's items. Anything else counts as a list of one, since people leave out the brackets.
    pub fn items(&self) -> &[Node<'a>] {
        match &self.value {
            Value::List(items) => items,
            Value::Nothing => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn items_mut(&mut self) -> &mut [Node<'a>] {
        match self.value {
            Value::List(ref mut items) => items,
            _ => std::slice::from_mut(self),
        }
    }

    pub fn into_items(self) -> Vec<Node<'a>> {
        match self.value {
            Value::List(items) => items,
            Value::Nothing => Vec::new(),
            _ => vec![self],
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.entries().iter().find(|entry| words::same(&entry.key, key)).map(|entry| &entry.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node<'a>> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| words::same(&entry.key, key)).map(|entry| &mut entry.node)
    }

    pub fn take(&mut self, key: &str) -> Option<Node<'a>> {
        let Value::Map(entries) = &mut self.value else { return None };
        let at = entries.iter().position(|entry| words::same(&entry.key, key))?;
        Some(entries.remove(at).node)
    }

    /// Changes every key and text. An item of a list that is left empty goes.
    pub fn map_texts(&mut self, change: &dyn Fn(&str) -> String) {
        match &mut self.value {
            Value::Text(text) => *text = change(text).into(),
            Value::List(items) => items.retain_mut(|item| {
                let was_empty = item.text() == Some("");
                item.map_texts(change);
                was_empty || item.text() != Some("")
            }),
            Value::Map(entries) => entries.iter_mut().for_each(|entry| {
                entry.key = change(&entry.key).into();
                entry.node.map_texts(change);
            }),
            _ => {}
        }
    }

    /// Lays `other` over this, key by key.
    pub fn overlay(&mut self, other: Node<'a>) {
        match (&mut self.value, other.value) {
            (Value::Map(own), Value::Map(entries)) => {
                for entry in entries {
                    match own.iter_mut().find(|known| words::same_key(&known.key, &entry.key)) {
                        Some(known) => known.node.overlay(entry.node),
                        None => own.push(entry),
                    }
                }
            }
            (_, value) => *self = Node { value, ..other },
        }
    }

    /// The first key or text within that holds `word`, or else this node: where to point when `word` is wrong.
    pub fn mention(&self, word: &str) -> &Node<'a> {
        self.find(&|text| text == word).or_else(|| self.find(&|text| text.contains(word))).unwrap_or(self)
    }

    /// Where within this node a mistake's subject stands.
    pub fn place_of(&self, found: &Diagnostic) -> &Node<'a> {
        found.subject.as_ref().map_or(self, |subject| self.mention(&subject.name))
    }

    fn find(&self, matches: &dyn Fn(&str) -> bool) -> Option<&Node<'a>> {
        match &self.value {
            Value::Text(text) => matches(text).then_some(self),
            Value::List(items) => items.iter().find_map(|item| item.find(matches)),
            Value::Map(entries) => entries
                .iter()
                .find_map(|Entry { key, node }| if matches(key) { Some(node) } else { node.find(matches) }),
            _ => None,
        }
    }

    pub fn blame(&self, found: impl Into<Error>) -> Error {
        found.into().at(self.source, self.offset)
    }
}

impl<'a> Entry<'a> {
    fn new(offset: usize, key: Cow<'a, str>, node: Node<'a>) -> Self {
        Self { key, node: Node { offset, ..node } }
    }
}

/// A number that cannot be held reads as infinite, which every field refuses.
fn number<'a>(parsed: Option<f64>) -> Value<'a> {
    Value::Number(parsed.unwrap_or(f64::INFINITY))
}
