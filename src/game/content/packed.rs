//! The content as it travels to a browser: the built-in tables, and of a GM's only those that something there can roll.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::load::{ChangedKeys, Loader};
use super::{Content, Listed, TABLES};
use crate::base::data::Node;
use crate::base::diagnostic::{Result, Source};
use crate::base::words;
use crate::game::kinds::{subject, treasure};
use crate::game::terms::Edition;
use crate::table::{OptionalRule, Origin, PackedTable, Table, Tables, Tone};

/// The keys of a row whose bare words may be the ids of tables.
const KEYS_OF_TABLES: [&str; 4] = ["weapons", "armor", "of", "lasts"];

/// What house rules made of the tables that they touched.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Merged {
    tables: IndexMap<String, Value>,
    changed: Vec<((String, String), ChangedKeys)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct PackedContent {
    /// As TOML, by id.
    built_in: Vec<(String, String)>,
    merged: Merged,
    sheets: IndexMap<String, PackedTable>,
    rules_off: Vec<OptionalRule>,
    edition: Edition,
    tone: Tone,
}

impl Merged {
    pub(super) fn of(loader: &Loader) -> Self {
        let given = loader.givers.keys().filter(|id| !loader.blanks.contains(id));
        Self {
            tables: given.map(|id| (id.clone(), loader.nodes[id].to_json())).collect(),
            changed: loader.changed.clone().into_iter().collect(),
        }
    }

    /// Files of tables have taken the place of these.
    pub(super) fn without(mut self, replaced: &[String]) -> Self {
        self.tables.retain(|id, _| !replaced.contains(id));
        self
    }
}

/// Follows rolls from table to table.
pub struct Packer<'c> {
    content: &'c Content,
    tables: &'c Tables,
    /// The GM's tables that have been reached, each with the id that it travels under.
    reached: IndexMap<&'c str, String>,
}

impl<'c> Packer<'c> {
    /// `tables` are the content's own, and any more that pages show.
    pub fn new(content: &'c Content, tables: &'c Tables) -> Self {
        let mut packer = Self { content, tables, reached: IndexMap::new() };
        if content.merged.is_some() {
            // The generators find these by the name of a nation, a size, a god or an element.
            let regional = |nation| ["name", "town"].map(|kind| subject::regional(content, kind, nation));
            let of_size = |size| ["setting", "name"].map(|kind| treasure::table_of_size(kind, size));
            let taboos = content.gods.iter().map(Listed::taboo_table);
            let named = content.nations.iter().map(regional).chain(content.kinds.treasure.sizes.names().map(of_size));
            named
                .chain(content.elements.iter().map(Listed::tables))
                .flatten()
                .chain(taboos)
                .chain(Content::built_in().tables.0.into_keys())
                .for_each(|id| _ = packer.reach(&id));
        }
        packer
    }

    /// Takes a table along, and returns the id that it will have. That of a secret table, or of one with a file's
    /// name in it, tells nothing.
    pub fn reach(&mut self, name: &str) -> String {
        let Some((id, table)) = self.tables.with_id(name) else { return name.into() };
        let is_merged = self.content.merged.as_ref().is_some_and(|merged| merged.tables.contains_key(id));
        if !is_merged && table.origin != Origin::Campaign {
            return id.into();
        }
        let is_telling = (table.is_withheld && !is_merged) || words::slug(id) != id;
        let packed_id = if is_telling { format!("#{}", self.reached.len()) } else { id.into() };
        self.reached.entry(id).or_insert(packed_id).clone()
    }

    /// The content, and the GM's new tables in it.
    pub fn finish(mut self) -> (PackedContent, Vec<&'c Table>) {
        let Content { rules_off, edition, tone, merged: whole, .. } = self.content;
        let (whole, mut sheets) = (whole.clone().unwrap_or_default(), IndexMap::new());
        let mut merged = Merged { tables: IndexMap::new(), changed: whole.changed };
        let mut done = 0;
        while let Some((&id, packed_id)) = self.reached.get_index(done) {
            let packed_id = packed_id.clone();
            match whole.tables.get(id).cloned() {
                Some(mut table) => {
                    self.follow(&mut table, false);
                    merged.tables.insert(packed_id, table);
                }
                None => _ = sheets.insert(packed_id, PackedTable::of(&self.tables.0[id], &mut |name| self.reach(name))),
            }
            done += 1;
        }
        let untouched = TABLES.iter().filter(|(id, _)| !merged.tables.contains_key(*id));
        let built_in = untouched.map(|(id, source)| (id.to_string(), source.text.to_string())).collect();
        let own = self.reached.into_keys().filter(|id| Content::source_of(id).is_none()).map(|id| &*self.tables.0[id]);
        let own = own.filter(|table| !table.is_withheld).collect();
        (PackedContent { built_in, merged, sheets, rules_off: rules_off.clone(), edition: *edition, tone: *tone }, own)
    }

    fn follow(&mut self, value: &mut Value, may_be_an_id: bool) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.follow(item, may_be_an_id)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| {
                self.follow(field, KEYS_OF_TABLES.iter().any(|known| words::same_key(known, key)))
            }),
            Value::String(text) if text.contains('@') => {
                let mut pieces = text.split('@');
                let start = pieces.next().unwrap_or_default().to_owned();
                *text = pieces.fold(start, |text, piece| {
                    let (name, rest) = piece.split_at(piece.find('}').unwrap_or(piece.len()));
                    format!("{text}@{}{rest}", self.reach(name))
                });
            }
            Value::String(text) if may_be_an_id && self.tables.0.contains_key(text) => *text = self.reach(text),
            _ => {}
        }
    }
}

impl Content {
    /// Whether every generator would give the same from both.
    pub fn rolls_like(&self, other: &Self) -> bool {
        let packed = |content: &Self| Packer::new(content, &content.tables).finish().0;
        packed(self) == packed(other)
    }
}

impl PackedContent {
    /// Whether it is just what runescribe has with no campaign.
    pub fn is_built_in(&self) -> bool {
        self.merged.tables.is_empty() && self.sheets.is_empty() && self.rules_off.is_empty()
    }

    /// It was checked before it was packed. Its text is kept for good, since tables are read when first used.
    pub fn unpacked(self) -> Result<Content> {
        let lasting = |(id, text): (String, String)| (&*id.leak(), Source::new("content", text));
        let merged = Source::new("house rules", Value::from_iter(self.merged.tables).to_string());
        let mut loader = Loader::lazy(self.built_in.into_iter().map(lasting).collect::<Vec<_>>().leak());
        for entry in Node::from_json(&merged)?.entries() {
            loader.givers.insert(entry.key.to_string(), String::new());
            loader.nodes.insert(entry.key.to_string(), entry.node.clone());
        }
        loader.changed = self.merged.changed.into_iter().collect();
        let mut content = Content::gather(&mut loader);
        content.tables.0.extend(self.sheets.into_iter().map(|(id, table)| (id, table.unpacked().into())));
        content.share_homelands(&mut loader);
        (content.rules_off, content.edition, content.tone) = (self.rules_off, self.edition, self.tone);
        loader.mistakes.or(content)
    }
}
