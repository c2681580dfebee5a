//! What happens when sorcery goes wrong.

mod roll;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use roll::roll;

use super::kind::{About, Kind, Model, Roll, keep_only};
use super::options::{Setting, Takes};
use super::{Brief, Thing};
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::game::content::{Catalog, Checker, Loader};
use crate::game::rules::Figures;
use crate::game::terms::Edition;
use crate::table::OptionalRule;

const MISHAP_TYPES: [&str; 5] = ["flesh", "mind", "magic", "location", "manifestation"];
const CHANGES: [&str; 7] = [
    "mishap-flesh",
    "mishap-mind",
    "mishap-magic",
    "mishap-location",
    "mishap-manifestation",
    "summoning-fumble",
    "necromantic-mishap",
];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MishapOptions {
    pub god: Option<String>,
    pub test: bool,
    pub summoning: bool,
    pub necromancy: bool,
}

impl Kind for MishapOptions {
    const ABOUT: About = About {
        name: "mishap",
        title: "Sorcerous Mishaps",
        summary: "Roll what happens when sorcery goes wrong",
        examples: &["--god straasha", "--summoning -n 3"],
        template: "mishap",
        settings: &[
            Setting::new("god", Takes::Cult, "The sorcerer's god, or law, chaos or elements"),
            Setting::new("test", Takes::Nothing, "A sorcery test: the lasting kind"),
            Setting::new("summoning", Takes::Nothing, "Roll on the summoning fumble table")
                .of_rule(OptionalRule::HouseMagic),
            Setting::new("necromancy", Takes::Nothing, "Roll on the necromantic mishap table")
                .of_rule(OptionalRule::HouseMagic),
        ],
    };
    type Model = Mishap;
    type Tables = MishapTables;

    fn tables(loader: &mut Loader) -> Self::Tables {
        MishapTables {
            motifs: loader.catalog("motif", "god with motifs"),
            changes: CHANGES.into_iter().map(|id| (id, loader.catalog(id, "mishap"))).collect(),
        }
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        let content = checker.content;
        checker.each(&tables.motifs, |check, motifs| check.names(&content.gods, [&motifs.name().to_owned()]));
        checker.needs_names("mishap-type", &words::list(&MISHAP_TYPES, "or"), |name| MISHAP_TYPES.contains(&name));
        for changes in tables.changes.values() {
            checker.each(changes, |check, change| {
                let table = change.lasts.as_deref().and_then(|lasts| lasts.strip_prefix('@'));
                table.into_iter().for_each(|id| check.expect(content.tables.get(id)));
            });
        }
    }

    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Mishap>> {
        self.check(brief.content)?;
        Ok(Box::new(move |seed| Ok(vec![roll(brief, self, seed)?])))
    }
}

pub struct MishapTables {
    pub motifs: Catalog<Motifs>,
    pub changes: BTreeMap<&'static str, Catalog<Lasting>>,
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

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mishap {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    /// What kind of mishap it is, in a few words.
    pub nature: String,
    pub god: String,
    pub changes: Vec<Change>,
    pub notes: String,
    pub gm_notes: String,
    pub overrides: Figures,
    /// Each is read as a thing of its own.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub summoned: Vec<Thing>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    /// The whole of it, with the resistance roll and how long it lasts.
    pub text: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub affected: String,
}

impl Model for Mishap {
    fn keep_public(&mut self) {
        keep_only!(self, Mishap: name edition nature god changes notes overrides);
    }

    fn play_without(&mut self, rules_off: &[OptionalRule]) {
        self.summoned.iter_mut().for_each(|being| being.model_mut().play_without(rules_off));
    }

    fn followers(&mut self) -> Option<&mut Vec<Thing>> {
        Some(&mut self.summoned)
    }
}
