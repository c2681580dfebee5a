//! The shapes of the tables of treasure, potions and mishaps.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Catalog;
use super::load::Loader;
use crate::dice::Dice;
use crate::table::Range;

const GOODS: [&str; 3] = ["curio", "gem", "trade-good"];
const MISHAPS: [&str; 7] = [
    "mishap-flesh",
    "mishap-mind",
    "mishap-magic",
    "mishap-location",
    "mishap-manifestation",
    "summoning-fumble",
    "necromantic-mishap",
];

pub struct Finds {
    pub sizes: Catalog<TreasureSize>,
    pub goods: BTreeMap<&'static str, Catalog<Goods>>,
    pub prices: Catalog<Goods>,
    pub potions: Catalog<Brew>,
    pub motifs: Catalog<Motifs>,
    pub mishaps: BTreeMap<&'static str, Catalog<Lasting>>,
}

#[derive(Deserialize)]
pub struct TreasureSize {
    pub value: Dice,
    pub items: Dice,
}

#[derive(Deserialize)]
pub struct Goods {
    pub value: Dice,
    #[serde(default)]
    pub enc: i32,
}

#[derive(Deserialize)]
pub struct Brew {
    pub skill: Range,
    pub pot: Dice,
    pub healing: Dice,
    pub gain: Option<Dice>,
    /// A word, or in a fatal row the time until death.
    pub effect: Option<String>,
    pub time: Dice,
    #[serde(default)]
    pub fatal: bool,
    #[serde(default)]
    pub symptoms: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Motifs {
    being: Vec<String>,
    beast: Vec<String>,
    plant: Vec<String>,
    object: Vec<String>,
    element: Vec<String>,
    concept: Vec<String>,
    fluid: Vec<String>,
    vermin: Vec<String>,
    folk: Vec<String>,
    lords: Vec<String>,
    realm: Vec<String>,
}

impl Motifs {
    /// Each marker, with the words that it may become.
    pub fn words(&self) -> [(&'static str, &[String]); 11] {
        [
            ("being", &self.being),
            ("beast", &self.beast),
            ("plant", &self.plant),
            ("object", &self.object),
            ("element", &self.element),
            ("concept", &self.concept),
            ("fluid", &self.fluid),
            ("vermin", &self.vermin),
            ("folk", &self.folk),
            ("lords", &self.lords),
            ("realm", &self.realm),
        ]
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Lasting {
    /// Dice and a unit, `@` and a table of such, or `moment`.
    pub lasts: Option<String>,
}

impl Finds {
    pub(super) fn load(loader: &mut Loader) -> Self {
        Self {
            sizes: loader.catalog("treasure-size", "size"),
            goods: GOODS.into_iter().map(|id| (id, loader.catalog(id, id))).collect(),
            prices: loader.catalog("treasure-price", "price"),
            potions: loader.catalog("potion", "potion"),
            motifs: loader.catalog("motif", "god with motifs"),
            mishaps: MISHAPS.into_iter().map(|id| (id, loader.catalog(id, "mishap"))).collect(),
        }
    }
}
