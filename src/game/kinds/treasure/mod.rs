//! Treasure, from a purse to a hoard.

mod roll;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Brief;
use super::kind::{About, Kind, Model, Roll, keep_only};
use super::options::{Setting, Takes};
use crate::base::diagnostic::Result;
use crate::dice::Dice;
use crate::game::content::{Catalog, Checker, Coin, Content, FIGURE, Listing, Loader, MOST_VALUE};
use crate::game::money::Money;
use crate::game::rules::common::Load;
use crate::game::rules::{Figures, Profile, Reckoner};
use crate::game::saved::Bounds;
use crate::game::terms::Edition;
use crate::table::{OptionalRule, Range};

const GOODS: [&str; 3] = ["curio", "gem", "trade-good"];
const PRICES: [&str; 4] = ["Classic grimoire", "Elric grimoire", "Demon", "Gold bar"];
/// A treasure's ENC is for a bearer of this STR, with sacks.
const BEARER_STR: i32 = 12;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TreasureOptions {
    pub size: Option<String>,
    pub value: Option<Money>,
}

impl Kind for TreasureOptions {
    const ABOUT: About = About {
        name: "treasure",
        title: "Treasures",
        summary: "Roll treasure",
        examples: &["--size hoard", "--value 5000 --edition elric"],
        template: "treasure",
        settings: &[
            Setting::new("size", Takes::Name(Listing::Treasures, &[]), "Purse, chest or hoard"),
            Setting::new("value", Takes::Money, "What it is worth in all").shown_as("BRONZES"),
        ],
    };
    type Model = Treasure;
    type Tables = TreasureTables;

    fn tables(loader: &mut Loader) -> Self::Tables {
        TreasureTables {
            sizes: loader.catalog("treasure-size", "size"),
            goods: GOODS.into_iter().map(|id| (id, loader.catalog(id, id))).collect(),
            prices: loader.catalog("treasure-price", "price"),
            coinages: loader.catalog("treasure-coinage", "edition"),
            elric_coins: loader.catalog("elric-coin", "coin"),
        }
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        checker.needs_rows(&tables.prices, PRICES);
        checker.needs_rows(&tables.coinages, Edition::ALL.map(Edition::tag));
        checker.each(&tables.coinages, |check, coinage| check.within("in_goods", [&coinage.in_goods], 0..=100));
        checker.coins(&tables.elric_coins);
        checker.each(&tables.sizes, |check, size| check.within("value", [&size.value], 1..=MOST_VALUE));
        for goods in tables.goods.values().chain([&tables.prices]) {
            checker.each(goods, |check, goods| {
                check.within("value", [&goods.value], 0..=MOST_VALUE);
                check.within("enc", [&goods.enc], FIGURE);
            });
        }
    }

    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Treasure>> {
        self.check(brief.content)?;
        Ok(Box::new(move |seed| Ok(vec![roll::roll(brief, self, seed)?])))
    }
}

/// The id of a size's table of settings or names.
pub fn table_of_size(kind: &str, size: &str) -> String {
    format!("treasure-{kind}-{}", crate::base::words::slug(size))
}

pub struct TreasureTables {
    pub sizes: Catalog<TreasureSize>,
    pub goods: BTreeMap<&'static str, Catalog<Goods>>,
    pub prices: Catalog<Goods>,
    pub coinages: Catalog<Coinage>,
    pub elric_coins: Catalog<Coin>,
}

#[derive(Deserialize)]
pub struct TreasureSize {
    pub value: Dice,
    pub items: Dice,
    /// For one so small that it has room for only about so many of a coin.
    pub most_coins: Option<i64>,
}

#[derive(Deserialize)]
pub struct Goods {
    pub value: Dice,
    #[serde(default)]
    pub enc: i32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Treasure {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    pub size: String,
    pub description: String,
    pub items: Vec<Item>,
    /// The catch.
    pub secret: String,
    pub rules_off: BTreeSet<OptionalRule>,
    pub notes: String,
    pub gm_notes: String,
    pub overrides: Figures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// Of the whole lot, as is `enc`.
    pub value: Money,
    pub enc: i32,
    /// How many coins it is, which gives their weight.
    pub coins: Option<u32>,
    pub text: String,
    pub true_name: String,
}

impl Model for Treasure {
    fn keep_public(&mut self) {
        keep_only!(self, Treasure: name edition size description items rules_off notes overrides);
        self.items.iter_mut().for_each(|item| keep_only!(item, Item: name kind value enc coins text));
    }

    fn profile(&self, reckoner: &mut Reckoner) -> Profile {
        let mut figures = self.overrides.clone();
        let mut load = Load::default();
        self.items.iter().for_each(|item| load.add(item.enc.into(), true));
        load.add_coins(self.items.iter().filter_map(|item| item.coins).map(i64::from).sum(), BEARER_STR, true);
        figures.encumbrance = (!self.rules_off.contains(&OptionalRule::Encumbrance)).then(|| {
            let why = format_args!("half of all its items and coins, in sacks, for a bearer of STR {BEARER_STR}");
            reckoner.plain("ENC", figures.encumbrance, load.enc(), why)
        });
        let value = self.items.iter().map(|item| item.value).sum();
        figures.value = Some(reckoner.plain("Value", figures.value, value, "bronzes, the sum of its items"));
        Profile { figures, ..Profile::default() }
    }

    fn check(&self, bounds: &mut Bounds, _: &Content) {
        self.items.iter().for_each(|item| bounds.not_negative("enc", item.enc));
    }

    fn play_without(&mut self, rules_off: &[OptionalRule]) {
        self.rules_off.extend(rules_off.iter().filter(|&&rule| rule == OptionalRule::Encumbrance));
    }
}

#[derive(Deserialize)]
pub struct Coinage {
    /// The percentage of a treasure's worth that is not coin.
    pub in_goods: Range,
    /// The chance that it holds some of each small coin.
    pub small_change: i32,
}
