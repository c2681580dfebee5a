//! Reads tables and catalogs out of parsed content files.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Catalog, cells};
use crate::base::data::{Node, Value};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::lazy::Lazy;
use crate::dice::Dice;
use crate::table::{OptionalRule, Origin, Row, Table, Tables};

const SOUND: &str = "the tests load all the built-in content";

#[derive(Deserialize)]
struct TableHeading {
    title: String,
    origin: Origin,
    dice: Option<Dice>,
    rule: Option<OptionalRule>,
    #[serde(default)]
    columns: IndexMap<String, String>,
}

/// The keys of a row that house rules changed, and its origin before that.
pub type ChangedKeys = (Vec<String>, Option<Origin>);

#[derive(Default)]
pub struct Loader<'a> {
    /// Built-in tables that are read only if they are used.
    unread: IndexMap<&'static str, Lazy<Node<'static>>>,
    pub nodes: IndexMap<String, Node<'a>>,
    pub tables: Tables,
    /// The ids of the catalogs, and of the tables that are no longer what their nodes say.
    pub catalogs: Vec<String>,
    pub replaced: Vec<String>,
    /// Those that the built-in rows give. Other rows may ask about them, even once house rules have replaced their givers.
    pub tags: Vec<String>,
    /// The names of the rows that house rules took out, each at its place in them.
    pub removed: Vec<Node<'a>>,
    /// By a table's id and a row's name.
    pub changed: BTreeMap<(String, String), ChangedKeys>,
    /// The last file of house rules to give each table anything.
    pub givers: BTreeMap<String, String>,
    /// For the player's view: the ids of secret tables, and each change that was not made, by its id and file.
    pub blanks: Vec<String>,
    pub left_out: Vec<(String, String)>,
    pub mistakes: Error,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a [Source]) -> Self {
        let mut loader = Self::default();
        for file in sources.par_iter().map(Node::from_toml).collect::<Vec<_>>() {
            let Some(Node { value: Value::Map(entries), .. }) = loader.mistakes.note(file) else { continue };
            for entry in entries {
                if let Some(first) = loader.nodes.get(&*entry.key) {
                    let twice = Diagnostic::new(format!("the table “{}” is also in {}", entry.key, first.source.name));
                    loader.mistakes.add(entry.node.blame(twice));
                }
                loader.nodes.insert(entry.key.into_owned(), entry.node);
            }
        }
        let given = loader.nodes.values().flat_map(rows_of).filter_map(|row| row.get("tags")).flat_map(Node::items);
        loader.tags = given.filter_map(|tag| Some(tag.text()?.to_owned())).collect();
        loader
    }

    /// For the built-in content alone, which the tests have checked. A command seldom uses a tenth of it.
    pub fn lazy(tables: &'static [(&'static str, Source)]) -> Self {
        let unread = |(id, source): &'static (&'static str, Source)| {
            (*id, Lazy::new(|| Node::from_toml(source).ok().and_then(|mut root| root.take(id)).expect(SOUND)))
        };
        Self { unread: tables.iter().map(unread).collect(), ..Self::default() }
    }

    /// A faulty catalog comes back empty, with its mistakes noted.
    pub fn catalog<T: DeserializeOwned + Send + 'static>(&mut self, id: &str, noun: &'static str) -> Catalog<T> {
        let (table, entries) = if let Some(node) = self.unread.shift_remove(id) {
            let table = lazy_table(node.clone(), true);
            (table.clone(), Lazy::new(move || read_entries(&node, &table).expect(SOUND)))
        } else {
            let node = self.nodes.get(id).ok_or_else(|| Diagnostic::new(format!("the table “{id}” is missing")).into());
            let read =
                node.and_then(|node| read_table(node, true).and_then(|table| Ok((read_entries(node, &table)?, table))));
            let (entries, mut table) = self.mistakes.note(read).unwrap_or_default();
            for row in table.rows.iter_mut().filter(|row| row.origin == Some(Origin::Campaign)) {
                (row.changed, row.first_origin) =
                    self.changed.remove(&(id.to_owned(), row.label().to_owned())).unwrap_or_default();
            }
            (table.into(), entries.into())
        };
        self.catalogs.push(id.to_owned());
        self.tables.0.insert(id.to_owned(), table.clone());
        Catalog::new(noun, table, entries)
    }

    /// Reads every table that no catalog has claimed.
    pub fn plain_tables(&mut self) {
        self.tables.0.extend(self.unread.drain(..).map(|(id, node)| (id.to_owned(), lazy_table(node, false))));
        let unread: Vec<_> = self.nodes.iter().filter(|(id, _)| !self.tables.0.contains_key(*id)).collect();
        for (id, read) in unread.into_par_iter().map(|(id, node)| (id, read_table(node, false))).collect::<Vec<_>>() {
            self.tables.0.insert(id.clone(), self.mistakes.note(read).unwrap_or_default().into());
        }
    }
}

pub fn rows_of<'n, 'a>(table: &'n Node<'a>) -> &'n [Node<'a>] {
    table.get("rows").map_or(&[], Node::items)
}

fn lazy_table(node: Lazy<Node<'static>>, is_catalog: bool) -> Lazy<Table> {
    Lazy::new(move || read_table(&node, is_catalog).expect(SOUND))
}

fn read_entries<T: DeserializeOwned>(node: &Node, table: &Table) -> Result<Vec<T>> {
    let shared: Vec<&str> = Row::KEYS.into_iter().chain(table.columns.keys().map(String::as_str)).collect();
    let is_shared =
        |key: &str| shared.contains(&key) || shared.iter().any(|own| crate::base::words::same_key(own, key));
    let hints = [&shared[..], &["like", "remove"]].concat();
    let mut mistakes = Error::default();
    let entries = rows_of(node).iter().filter_map(|row| mistakes.note(row.read_beside(&is_shared, &hints))).collect();
    mistakes.or(entries)
}

fn read_table(node: &Node, is_catalog: bool) -> Result<Table> {
    let TableHeading { title, origin, dice, rule, columns } =
        node.read_beside(&|key| key.eq_ignore_ascii_case("rows"), &["rows", "more", "replace"])?;
    let mut mistakes = Error::default();
    let read_row = |node: &Node| {
        let row: Row = node.read_beside(&|key| is_catalog || columns.contains_key(key), &[])?;
        let cell = |key: &String| {
            node.entries()
                .iter()
                .find(|entry| entry.key == *key)
                .map(|entry| cells::text(&entry.key, &entry.node))
                .unwrap_or_default()
        };
        Ok::<_, Error>(Row { cells: columns.keys().map(cell).collect(), ..row })
    };
    let rows = rows_of(node).iter().filter_map(|row| mistakes.note(read_row(row))).collect();
    let mut table = Table::new(title, origin, dice, rows);
    (table.columns, table.rule) = (columns, rule);
    mistakes.or(table)
}
