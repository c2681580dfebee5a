//! Demons, free or bound.

mod roll;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use roll::{DemonRequest, Form, as_bound, can_summon, summoning_name};

use super::Brief;
use super::being::{Being, BodyPart, PowerText};
use super::kind::{About, Kind, Roll};
use super::npc::{Armor, Npc};
use super::options::{Setting, Takes};
use crate::base::choice::Choice;
use crate::base::diagnostic::Result;
use crate::dice::Dice;
use crate::game::content::{Catalog, Checker, Listing, Loader};
use crate::game::terms::Tier;
use crate::table::characteristics::{Characteristics, Stat};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DemonOptions {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub form: Option<Form>,
    pub tier: Option<Tier>,
    pub summoner: Option<String>,
    /// The character that `summoner` names, once someone has read the file.
    #[serde(skip)]
    pub master: Option<Box<Npc>>,
}

impl Kind for DemonOptions {
    const ABOUT: About = About {
        name: "demon",
        title: "Demons",
        summary: "Roll demons, free or bound",
        examples: &["--type combat --form weapon", "--summoner villain.toml"],
        template: "being",
        settings: &[
            Setting::new(
                "type",
                Takes::Name(Listing::Demons, &[]),
                "Combat, protection, knowledge, travel, desire or possession",
            ),
            Setting::new("form", Takes::Choice(Form::SPELLINGS), "Free, or what it is bound into").or(&["bound"]),
            Setting::new("tier", Takes::Choice(Tier::SPELLINGS), "How strong it is, when no summoner decides that")
                .usually("adventurer"),
            Setting::new(
                "summoner",
                Takes::SavedFile,
                "A saved character, whose scores set the demon's and the chance to bind it",
            )
            .shown_as("FILE[#NAME]"),
        ],
    };
    type Model = Being;
    type Tables = DemonTables;

    fn tables(loader: &mut Loader) -> Self::Tables {
        DemonTables { shapes: loader.catalog("demon-shape", "shape"), forms: loader.catalog("demon-form", "form") }
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        BodyPart::check_all(&tables.shapes, checker);
        checker.needs_rows(&tables.forms, Form::ALL.map(Form::tag));
        checker.each(&tables.forms, |check, form| {
            check.powers(&form.power);
            check.body(&None, &form.armor, []);
            check.within("size", &form.size, 1..=100);
            check.within("for_each", form.for_each.values(), 1..=100);
            check.within("adds", [&form.adds], 0..=100);
            check.within("attack", form.attack.values(), 0..=100);
        });
    }

    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Being>> {
        let request = DemonRequest::new(brief.content, self)?;
        Ok(Box::new(move |seed| Ok(vec![request.roll(brief, seed)?])))
    }
}

pub struct DemonTables {
    shapes: Catalog<BodyPart>,
    pub forms: Catalog<FormFigures>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FormFigures {
    /// Its SIZ, where the vessel decides that.
    size: Option<i32>,
    /// To the vessel's damage or protection: at least once, and once for each so much of a characteristic.
    adds: Dice,
    for_each: BTreeMap<Stat, i32>,
    or_part: bool,
    /// Its own chance to hit, as multiples of characteristics.
    attack: BTreeMap<Stat, i32>,
    armor: Option<Armor>,
    power: Option<PowerText>,
    /// Its weight among the demons that are found in a treasure.
    pub in_treasure: u32,
}

impl FormFigures {
    fn added_by(&self, scores: &Characteristics) -> Dice {
        let times = |(&stat, &each): (&Stat, &i32)| (scores[stat] + if self.or_part { each - 1 } else { 0 }) / each;
        self.adds.repeated(self.for_each.iter().map(times).sum::<i32>().clamp(1, 100))
    }
}
