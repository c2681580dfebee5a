//! Demons, free or bound.

mod roll;

use serde::{Deserialize, Serialize};

pub use roll::{DemonRequest, Form, as_bound, can_summon, summoning_name};

use super::being::{Being, BodyPart};
use super::kind::{About, Kind, Roll};
use super::npc::Npc;
use super::options::{Setting, Takes};
use crate::base::choice::Choice;
use crate::base::diagnostic::Result;
use crate::game::content::{Catalog, Checker, Content, Listing, Loader};
use crate::game::terms::{Edition, Tier};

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
                "A saved character, as FILE or FILE#NAME, whose scores set the demon's and the chance to bind it",
            )
            .shown_as("FILE"),
        ],
    };
    type Model = Being;
    type Tables = Catalog<BodyPart>;

    fn tables(loader: &mut Loader) -> Self::Tables {
        loader.catalog("demon-shape", "shape")
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        BodyPart::check_all(tables, checker);
    }

    fn prepare<'c>(&'c self, content: &'c Content, edition: Edition) -> Result<Roll<'c, Being>> {
        let request = DemonRequest::new(content, self)?;
        Ok(Box::new(move |seed| Ok(vec![request.roll(content, edition, seed)?])))
    }
}
