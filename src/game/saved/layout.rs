//! Where each key and value of a TOML or JSON text stands, so that one can be changed and no other byte.

use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use toml_edit::{Item, Key, TableLike};

pub struct Spot {
    /// Empty for an item of a list.
    pub key: String,
    /// Where its key starts.
    pub start: usize,
    /// For a table under a heading, the heading. Empty for one that only its parts name, as in `a.b = 1`.
    pub value: Range<usize>,
    pub shape: SpotShape,
    pub parts: Vec<Spot>,
}

#[derive(Clone, PartialEq)]
pub enum SpotShape {
    Single,
    /// Between square brackets.
    List,
    /// Between braces.
    Map,
    /// Its parts each have a heading such as `[[weapons]]`.
    HeadedList,
    /// Its parts each have a line. A new one follows the line that holds `end`, with `prefix` before its key.
    Lines {
        end: usize,
        prefix: String,
    },
}

type Failure = Box<dyn std::error::Error>;

impl Spot {
    pub fn of_json(text: &str) -> Result<Self, Failure> {
        let root = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default())?.value;
        Ok(Self::json("", None, &root.ok_or("it is empty")?))
    }

    fn json(key: &str, start: Option<usize>, value: &ast::Value) -> Self {
        let entry = |entry: &ast::ObjectProp| Self::json(entry.name.as_str(), Some(entry.start()), &entry.value);
        let (shape, parts) = match value {
            ast::Value::Array(list) => {
                (SpotShape::List, list.elements.iter().map(|item| Self::json("", None, item)).collect())
            }
            ast::Value::Object(map) => (SpotShape::Map, map.properties.iter().map(entry).collect()),
            _ => (SpotShape::Single, Vec::new()),
        };
        Self { key: key.into(), start: start.unwrap_or(value.start()), value: value.start()..value.end(), shape, parts }
    }

    pub fn of_toml(text: &str) -> Result<Self, Failure> {
        let document = toml_edit::Document::parse(text)?;
        Ok(Self::section(text, "", document.as_table(), 0..0, String::new()))
    }

    /// `heading` is empty, and marks a place in the section above, for a table that has none.
    fn section(text: &str, key: &str, table: &toml_edit::Table, heading: Range<usize>, prefix: String) -> Self {
        let end = last_line(table).unwrap_or(heading.end);
        let heading_of = |table: &toml_edit::Table| {
            let start = table.span().filter(|_| !table.is_dotted() && !table.is_implicit())?.start;
            let line = text[start..].split(['\n', '#']).next()?;
            Some(start..start + line.trim_end().len())
        };
        let part = |(key, item): (&str, &Item)| match item {
            Item::Table(inner) => match heading_of(inner) {
                Some(heading) => Self::section(text, key, inner, heading, String::new()),
                None => Self::section(text, key, inner, end..end, format!("{prefix}{}.", Key::new(key))),
            },
            Item::ArrayOfTables(tables) => {
                let one = |inner| Self::section(text, "", inner, heading_of(inner).unwrap_or(end..end), String::new());
                let parts: Vec<Self> = tables.iter().map(one).collect();
                let start = parts.first().map_or(end, |first| first.start);
                Self { key: key.into(), start, value: start..start, shape: SpotShape::HeadedList, parts }
            }
            _ => {
                let mut spot = Self::inline(key, table, item.as_value());
                let line = text[..spot.start].rfind('\n').map_or(0, |at| at + 1);
                spot.start = text.len() - text[line..].trim_start().len();
                spot
            }
        };
        let parts = table.iter().map(part).collect();
        Self { key: key.into(), start: heading.start, value: heading, shape: SpotShape::Lines { end, prefix }, parts }
    }

    fn inline(key: &str, owner: &dyn TableLike, value: Option<&toml_edit::Value>) -> Self {
        let span = value.and_then(toml_edit::Value::span).unwrap_or_default();
        let (shape, parts) = match value {
            Some(toml_edit::Value::Array(items)) => (
                SpotShape::List,
                items.iter().map(|item| Self::inline("", &toml_edit::Table::new(), Some(item))).collect(),
            ),
            Some(toml_edit::Value::InlineTable(map)) => {
                (SpotShape::Map, map.iter().map(|(key, value)| Self::inline(key, map, Some(value))).collect())
            }
            _ => (SpotShape::Single, Vec::new()),
        };
        let start = owner.key(key).and_then(Key::span).map_or(span.start, |key| key.start);
        Self { key: key.into(), start, value: span, shape, parts }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.shape, SpotShape::Map | SpotShape::Lines { .. })
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shape, SpotShape::List | SpotShape::HeadedList)
    }

    /// Anything but a list counts as a list of one.
    pub fn items(&self) -> &[Spot] {
        if self.is_list() { &self.parts } else { std::slice::from_ref(self) }
    }
}

/// The end of the last value in a table's own section.
fn last_line(table: &toml_edit::Table) -> Option<usize> {
    let end = |(_, item): (&str, &Item)| match item {
        Item::Table(inner) if inner.is_dotted() => last_line(inner),
        item => Some(item.as_value()?.span()?.end),
    };
    table.iter().filter_map(end).max()
}
