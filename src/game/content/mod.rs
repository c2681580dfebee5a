//! The game's data, loaded and checked.

mod catalog;
mod cells;
mod consistency;
mod edition;
mod homelands;
mod listing;
mod load;
mod magic;
mod needs;
mod overlay;
mod packed;
mod people;
mod refresh;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

pub use catalog::{Catalog, Listed, Wish};
pub use consistency::Checker;
pub use edition::{ArmorFigures, EditionContent, Skill, WeaponFigures};
pub use listing::Listing;
pub use load::Loader;
pub use magic::*;
pub use needs::{FIGURE, MODIFIER, MOST_VALUE, NOBLE};
pub use overlay::{HouseFile, HouseRules, Reach, Sheets, holds_secrets};
pub use packed::{PackedContent, Packer};
pub use people::*;

use super::kinds::KindTables;
use super::kinds::npc::Purse;
use super::money::Money;
use super::rules::elric;
use super::terms::{Church, Edition, Tier};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::embedded;
use crate::table::{OptionalRule, Row, Table, Tables, Text, Tone};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

/// Each built-in table's id and its own part of its file, which starts at a line such as `[nation]`.
static TABLES: LazyLock<Vec<(&str, Source)>> = LazyLock::new(|| {
    let files = embedded::files(&BUILT_IN)
        .into_iter()
        .filter(|(name, _)| name.ends_with(".toml"))
        .filter_map(|(_, file)| file.contents_utf8());
    let cut = |text: &'static str| {
        let line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
        let starts: Vec<usize> = line_starts
            .filter(|&at| text[at..].starts_with('[') && !text[at..].starts_with("[["))
            .chain([text.len()])
            .collect();
        starts
            .windows(2)
            .map(|part| &text[part[0]..part[1]])
            .map(|part| (part[1..].split(']').next().unwrap_or_default(), Source::new("content", part)))
            .collect::<Vec<_>>()
    };
    files.flat_map(cut).collect()
});

/// Stands where armour could be named.
pub const NO_ARMOR: &str = "none";

pub struct Content {
    pub tables: Tables,
    pub rules_off: Vec<OptionalRule>,
    /// What a command that names none gets in this campaign.
    pub edition: Edition,
    pub tone: Tone,

    pub warnings: Vec<Diagnostic>,
    /// The GM's files that it was made from.
    pub files: BTreeSet<String>,
    /// In the player's view: those whose changes it lacks, but for changes to what that view hides anyway.
    pub left_out: BTreeSet<String>,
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
    pub kinds: KindTables,
    /// None if there is no campaign to change anything.
    merged: Option<packed::Merged>,
    tiers: Catalog<TierRules>,
    editions: [EditionContent; 2],
}

#[derive(Deserialize)]
pub struct Coin {
    pub worth: Money,
    pub called: String,
    /// Where it is not the name with an s.
    pub plural: Option<String>,
    #[serde(default)]
    pub unique: bool,
    /// The chance that a treasure has any, where it is not certain.
    pub found: Option<i32>,
}

impl Content {
    pub fn built_in() -> Self {
        Self::gather(&mut Loader::lazy(&TABLES))
    }

    pub fn built_in_files() -> impl Iterator<Item = Source> {
        embedded::texts(&BUILT_IN, "content")
    }

    /// The built-in table `id`, as the TOML that defines it.
    pub fn source_of(id: &str) -> Option<&'static str> {
        let text = &TABLES.iter().find(|(own, _)| *own == id)?.1.text;
        // What follows the last row introduces the next table.
        let trailing = text.lines().rev().take_while(|line| line.is_empty() || line.starts_with('#')).last();
        Some(trailing.map_or(text, |line| &text[..line.as_ptr().addr() - text.as_ptr().addr()]))
    }

    pub fn has_page(file: &str) -> bool {
        BUILT_IN.contains(format!("pages/{file}"))
    }

    /// The built-in content under a GM's own. `add_sheets` may add or replace plain tables, and is told which ids are not plain.
    pub fn load(house: &HouseRules, add_sheets: impl FnOnce(&mut Tables, &[String]) -> Result<Sheets>) -> Result<Self> {
        let sources: Vec<Source> = Self::built_in_files().filter(|source| source.name.ends_with(".toml")).collect();
        let mut loader = Loader::new(&sources);
        overlay::apply(&mut loader, house);
        let merged = packed::Merged::of(&loader);
        let mut content = Self::gather(&mut loader);
        let before = content.tables.clone();
        let mut mistakes = Error::default();
        let sheets = mistakes.note(add_sheets(&mut content.tables, &loader.catalogs)).unwrap_or_default();
        loader.replaced =
            before.0.into_iter().filter(|(id, table)| !table.is(&content.tables.0[id])).map(|(id, _)| id).collect();
        content.merged = Some(merged.without(&loader.replaced));
        content.share_homelands(&mut loader);
        mistakes.add(loader.mistakes.clone());
        mistakes.add(overlay::blame_removals(consistency::check(&content, &loader), &loader.removed));
        content.take_notes(loader, sheets);
        mistakes.or(content)
    }

    fn take_notes(&mut self, loader: Loader, sheets: Sheets) {
        let twice = |(id, file): &(String, String)| Some(overlay::given_twice(id, loader.givers.get(id)?, file));
        self.warnings = sheets.given.iter().filter_map(twice).chain(loader.warnings).collect();
        let is_built_in = |id: &String| Self::source_of(id).is_some();
        self.files = loader
            .givers
            .into_iter()
            .chain(sheets.given)
            .filter(|(id, _)| is_built_in(id))
            .map(|(_, file)| file)
            .collect();
        for id in loader.blanks {
            self.tables.0.insert(id, Table::blank().into());
        }
        for (id, file) in loader.left_out.into_iter().chain(sheets.left_out) {
            if holds_secrets(&id) {
                // The generators still roll on the built-in one.
                let mut table = Table::clone(&self.tables.0[&id]);
                table.is_withheld = true;
                self.tables.0.insert(id, table.into());
            } else {
                self.left_out.insert(file);
            }
        }
    }

    fn gather(loader: &mut Loader) -> Self {
        let mut content = Self {
            rules_off: Vec::new(),
            edition: Edition::default(),
            tone: Tone::default(),
            warnings: Vec::new(),
            files: BTreeSet::new(),
            left_out: BTreeSet::new(),
            merged: None,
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
            kinds: KindTables::load(loader),
            tiers: loader.catalog("tier", "tier"),
            editions: Edition::ALL.map(|edition| EditionContent::load(loader, edition)),
            tables: Tables::default(),
        };
        loader.plain_tables();
        content.tables = std::mem::take(&mut loader.tables);
        content.add_church_tables();
        content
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
            self.tables.0.entry(id.into()).or_insert(table.into());
        }
    }

    pub fn of(&self, edition: Edition) -> &EditionContent {
        &self.editions[edition as usize]
    }

    pub fn rules_off_in(&self, edition: Edition) -> Vec<OptionalRule> {
        self.rules_off.iter().chain(edition.lacks()).copied().collect()
    }

    /// Of both editions, with the two that only some people have.
    pub fn skill_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.editions.iter().flat_map(|own| own.skills.iter().map(Listed::name)).chain([elric::FLY, elric::SUMMONING])
    }

    /// What an effect's `with` may name: weapons, their tags, and creatures' attacks and ways of moving.
    pub fn means(&self) -> Vec<&str> {
        let weapons = self.editions.iter().flat_map(|own| own.weapons.iter());
        let of_weapons = weapons.flat_map(|it| it.row.tags.iter().map(String::as_str).chain([it.name()]));
        let creatures = self.kinds.creature.iter().map(|it| it.entry);
        let of_creatures = creatures.flat_map(|it| it.attacks.iter().map(|it| &it.name).chain(it.movement.keys()));
        of_weapons.chain(of_creatures.map(String::as_str)).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    pub fn tier(&self, tier: Tier) -> Result<&TierRules> {
        Ok(self.tiers.get(tier.tag())?.entry)
    }

    /// A church by its own name, or a god and their church.
    pub fn cult(&self, name: &str) -> Result<(Church, Option<Listed<'_, God>>)> {
        let church = Church::ALL.into_iter().find(|church| crate::base::words::same(church.tag(), name));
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
