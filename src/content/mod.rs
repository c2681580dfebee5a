//! The game's data, loaded and checked.

mod beings;
mod catalog;
mod cells;
mod check;
mod edition;
mod finds;
mod listing;
mod load;
mod magic;
mod overlay;
mod people;
mod refresh;

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

pub use beings::*;
pub use catalog::{Catalog, Listed};
pub use check::WORDS;
pub use edition::{ArmorFigures, EditionContent, Skill, WeaponFigures};
pub use finds::*;
pub use listing::Listing;
pub use magic::*;
pub use overlay::HouseRules;
pub use people::*;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::embedded;
use crate::money::Money;
use crate::table::{Row, Table, Tables, Text};
use crate::thing::{Church, Edition, OptionalRule, Purse, Tier};
use load::Loader;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

/// Stands where armour could be named.
pub const NO_ARMOR: &str = "none";

pub struct Content {
    pub tables: Tables,
    pub rules_off: Vec<OptionalRule>,
    pub nations: Catalog<Nation>,
    pub archetypes: Catalog<Archetype>,
    pub kindreds: Catalog<Kindred>,
    pub feature_counts: Catalog<FeatureCount>,
    pub gods: Catalog<God>,
    pub elements: Catalog<Element>,
    pub ranks: Catalog<Rank>,
    pub demon_types: Catalog<DemonType>,
    pub spells: Catalog<SpellFigures>,
    pub coins: Catalog<Coin>,
    pub beings: Beings,
    pub finds: Finds,
    tiers: Catalog<TierRules>,
    editions: [EditionContent; 2],
}

#[derive(Deserialize)]
pub struct Coin {
    pub worth: Money,
    pub called: String,
    #[serde(default)]
    pub unique: bool,
}

impl Content {
    pub fn built_in() -> Result<Self> {
        Self::load(&HouseRules::default(), |_, _| Ok(()))
    }

    pub fn built_in_files() -> impl Iterator<Item = Source> {
        embedded::texts(&BUILT_IN, "content")
    }

    /// The built-in table `id`, as the TOML that defines it.
    pub fn source_of(id: &str) -> Option<String> {
        let mut files = Self::built_in_files()
            .filter(|source| source.name.ends_with(".toml") && source.text.contains(&format!("[{id}]")));
        let table = files.find_map(|source| source.text.parse::<toml_edit::DocumentMut>().ok()?.remove(id))?;
        Some(toml_edit::DocumentMut::from(toml_edit::Table::from_iter([(id, table)])).to_string())
    }

    pub fn has_page(file: &str) -> bool {
        BUILT_IN.contains(format!("pages/{file}"))
    }

    /// The built-in content under a GM's own. `add_sheets` may add or replace plain tables, and is told which ids are not plain.
    pub fn load(house: &HouseRules, add_sheets: impl FnOnce(&mut Tables, &[String]) -> Result<()>) -> Result<Self> {
        let sources: Vec<Source> = Self::built_in_files().filter(|source| source.name.ends_with(".toml")).collect();
        let mut loader = Loader::new(&sources);
        overlay::apply(&mut loader, house);
        let mut content = Self {
            rules_off: house.rules_off.clone(),
            nations: loader.catalog("nation", "nation"),
            archetypes: loader.catalog("archetype", "archetype"),
            kindreds: loader.catalog("kindred", "kindred"),
            feature_counts: loader.catalog("feature-count", "feature count"),
            gods: loader.catalog("god", "god"),
            elements: loader.catalog("element", "element"),
            ranks: loader.catalog("sorcery-rank", "rank"),
            demon_types: loader.catalog("demon-type", "type of demon"),
            spells: loader.catalog("spell", "spell"),
            coins: loader.catalog("coin", "coin"),
            beings: Beings::load(&mut loader),
            finds: Finds::load(&mut loader),
            tiers: loader.catalog("tier", "tier"),
            editions: Edition::ALL.map(|edition| EditionContent::load(&mut loader, edition)),
            tables: Tables::default(),
        };
        loader.plain_tables();
        content.tables = std::mem::take(&mut loader.tables);
        content.add_church_tables();
        let before = content.tables.clone();
        let mut mistakes = add_sheets(&mut content.tables, &loader.catalogs).err().unwrap_or_default();
        loader.replaced = before
            .0
            .into_iter()
            .filter(|(id, table)| !Arc::ptr_eq(table, &content.tables.0[id]))
            .map(|(id, _)| id)
            .collect();
        mistakes.add(loader.mistakes.clone());
        mistakes.add(check::check(&content, &loader));
        mistakes.or(content)
    }

    fn add_church_tables(&mut self) {
        let tables =
            [("law-lord", "Lords of Law"), ("chaos-lord", "Lords of Chaos"), ("elemental-lord", "Elemental Lords")];
        for (church, (id, title)) in Church::ALL.into_iter().zip(tables) {
            let rows = self
                .gods
                .iter()
                .filter(|god| god.church == church)
                .map(|god| Row { text: Text::plain(god.name()), ..Row::default() });
            let table = Table::new(title.into(), self.gods.table.origin, None, rows.collect());
            self.tables.0.entry(id.into()).or_insert(Arc::new(table));
        }
    }

    pub fn of(&self, edition: Edition) -> &EditionContent {
        &self.editions[edition as usize]
    }

    pub fn tier(&self, tier: Tier) -> Result<&TierRules> {
        Ok(self.tiers.get(tier.tag())?.entry)
    }

    /// A church by its own name, or a god and their church.
    pub fn cult(&self, name: &str) -> Result<(Church, Option<Listed<'_, God>>)> {
        let church = Church::ALL.into_iter().find(|church| crate::words::same(church.tag(), name));
        match (church, self.gods.find(name)) {
            (_, Some(god)) => Ok((god.church, Some(god))),
            (Some(church), _) => Ok((church, None)),
            _ => Err(Diagnostic::unknown("god", name, self.gods.names().chain(Church::ALL.map(Church::tag))).into()),
        }
    }

    /// `sum` in as few coins as can make it.
    pub fn purse(&self, sum: Money) -> Purse {
        let mut left = sum;
        let change = self.coins.iter().filter(|coin| !coin.unique).filter_map(|coin| {
            let count;
            (count, left) = left.in_coins_of(coin.worth);
            (count > 0).then(|| (coin.name().to_owned(), count.min(1_000_000) as i32))
        });
        Purse { sum, coins: change.collect() }
    }
}
