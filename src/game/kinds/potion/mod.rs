//! Healing draughts, poisons and enhancers.

mod roll;

use serde::{Deserialize, Serialize};

pub(super) use roll::roll;

use super::Brief;
use super::kind::{About, Kind, Model, Roll, keep_only};
use super::options::{Setting, Takes};
use crate::base::choice::{Choice, choice};
use crate::base::diagnostic::Result;
use crate::dice::Dice;
use crate::game::content::{Catalog, Checker, Content, FIGURE, Loader, MOST_VALUE};
use crate::game::money::Money;
use crate::game::rules::Figures;
use crate::game::saved::Bounds;
use crate::game::terms::Edition;
use crate::table::Range;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PotionOptions {
    pub skill: Option<i32>,
    pub herbs: Option<i32>,
    #[serde(rename = "type")]
    pub draught: Option<Draught>,
}

impl Kind for PotionOptions {
    const ABOUT: About = About {
        name: "potion",
        title: "Potions",
        summary: "Roll healing draughts, poisons and enhancers",
        examples: &["-n 5", "--skill 80 --type poison"],
        template: "potion",
        settings: &[
            Setting::new("skill", Takes::Number, "The brewer's Potions skill, from 1 to 220").shown_as("N"),
            Setting::new(
                "herbs",
                Takes::Number,
                "The Natural World skill of whoever found the herbs, if that is the lower",
            )
            .shown_as("N"),
            Setting::new("type", Takes::Choice(Draught::SPELLINGS), ""),
        ],
    };
    type Model = Potion;
    type Tables = Catalog<Brew>;

    fn tables(loader: &mut Loader) -> Self::Tables {
        loader.catalog("potion", "potion")
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        checker.each(tables, |check, brew| {
            check.within("skill", [&brew.skill], FIGURE);
            check.within("price", &brew.price, 0..=MOST_VALUE);
        });
    }

    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Potion>> {
        self.check(brief.content)?;
        Ok(Box::new(move |seed| Ok(vec![roll(brief, self, seed)?])))
    }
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
    /// In bronzes. A row without one has that of the row before.
    pub price: Option<Dice>,
    #[serde(default)]
    pub fatal: bool,
    #[serde(default)]
    pub symptoms: String,
}

choice! {
    #[derive(Default)]
    pub enum Draught {
        #[default]
        Healing = "healing",
        Poison = "poison",
        Enhancer = "enhancer",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Potion {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    #[serde(rename = "type")]
    pub draught: Draught,
    /// The brewer's.
    pub skill: i32,
    /// The dice of its POT.
    pub pot: Dice,
    pub effect: String,
    pub look: String,
    pub taste: String,
    pub price: Money,
    pub notes: String,
    pub gm_notes: String,
    pub overrides: Figures,
}

impl Model for Potion {
    fn keep_public(&mut self) {
        keep_only!(self, Potion: name edition draught skill pot effect look taste price notes overrides);
    }

    fn check(&self, bounds: &mut Bounds, _: &Content) {
        bounds.not_negative("skill", self.skill);
        bounds.worth("price", self.price);
    }
}
