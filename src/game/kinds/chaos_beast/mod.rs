//! Beasts of Chaos.

mod roll;

use serde::{Deserialize, Serialize};

pub(super) use roll::{attach, outgrow_penalty, powers};

use super::Brief;
use super::being::{Being, BodyPart};
use super::kind::{About, Kind, Roll};
use super::options::{Setting, Takes};
use crate::base::choice::Choice;
use crate::base::diagnostic::Result;
use crate::game::content::{Catalog, Checker, Loader};
use crate::game::terms::Tier;
use crate::table::characteristics::Stat;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BeastOptions {
    pub tier: Option<Tier>,
}

impl Kind for BeastOptions {
    const ABOUT: About = About {
        name: "chaos-beast",
        title: "Beasts of Chaos",
        summary: "Roll beasts of Chaos",
        examples: &["", "-n 4 --tier veteran --layout cards -o beasts.pdf"],
        template: "being",
        settings: &[
            Setting::new("tier", Takes::Choice(Tier::SPELLINGS), "How large and deadly it is").usually("adventurer")
        ],
    };
    type Model = Being;
    type Tables = BeastTables;

    fn tables(loader: &mut Loader) -> Self::Tables {
        let parts = BEAST_PARTS.map(|part| loader.catalog(&format!("beast-{part}"), part));
        BeastTables { scores: loader.catalog("beast-score", "characteristic"), parts }
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        tables.parts.iter().for_each(|parts| BodyPart::check_all(parts, checker));
        checker.each(&tables.scores, |check, dice| {
            check.expect(dice.name().parse::<Stat>().map_err(Into::into));
            check.within("sides", [&dice.sides], 1..=10);
        });
    }

    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Being>> {
        Ok(Box::new(move |seed| Ok(vec![roll::roll(brief, self, seed)?])))
    }
}

/// In the order in which they are chosen, since a gait must suit its body.
pub const BEAST_PARTS: [&str; 6] = ["body", "head", "limb", "hide", "voice", "gait"];

pub struct BeastTables {
    scores: Catalog<BeastDice>,
    parts: [Catalog<BodyPart>; 6],
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BeastDice {
    sides: i32,
    count: i32,
    /// In hundredths of the tier's `beast_dice`, which are rolled besides.
    share: i32,
}
