//! Beasts of Chaos.

mod roll;

use serde::{Deserialize, Serialize};

pub(super) use roll::{attach, powers};

use super::being::{Being, BodyPart};
use super::kind::{About, Kind, Roll};
use super::options::{Setting, Takes};
use crate::base::choice::Choice;
use crate::base::diagnostic::Result;
use crate::game::content::{Catalog, Checker, Content, Loader};
use crate::game::terms::{Edition, Tier};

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
    type Tables = [Catalog<BodyPart>; 6];

    fn tables(loader: &mut Loader) -> Self::Tables {
        BEAST_PARTS.map(|part| loader.catalog(&format!("beast-{part}"), part))
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        tables.iter().for_each(|parts| BodyPart::check_all(parts, checker));
    }

    fn prepare<'c>(&'c self, content: &'c Content, edition: Edition) -> Result<Roll<'c, Being>> {
        Ok(Box::new(move |seed| Ok(vec![roll::roll(content, edition, self, seed)?])))
    }
}

/// In the order in which they are chosen, since a gait must suit its body.
pub const BEAST_PARTS: [&str; 6] = ["body", "head", "limb", "hide", "voice", "gait"];
