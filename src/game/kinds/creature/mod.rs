//! Animals, monsters and elementals from the bestiary.

mod roll;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(super) use roll::{member, power};

use super::Brief;
use super::being::{Attack, Being, PowerText};
use super::kind::{About, Kind, Roll};
use super::npc::Armor;
use super::options::{Setting, Takes};
use crate::base::Named;
use crate::base::diagnostic::Result;
use crate::dice::Dice;
use crate::game::content::{Catalog, Checker, Content, Listing, Loader};
use crate::table::Text;
use crate::table::characteristics::Stat;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CreatureOptions {
    #[serde(rename(serialize = ""), alias = "creature")]
    pub name: Option<String>,
    pub habitat: Option<String>,
    pub pack: bool,
}

impl Kind for CreatureOptions {
    const ABOUT: About = About {
        name: "creature",
        title: "Creatures",
        summary: "Roll animals, monsters and elementals",
        examples: &["wolf -n 6", "--habitat marsh --pack"],
        template: "being",
        settings: &[
            Setting::new("creature", Takes::Name(Listing::Creatures, &[]), "Which kind")
                .usually("a random one")
                .shown_as("NAME")
                .positional(),
            Setting::new(
                "habitat",
                Takes::Name(Listing::Habitats, &[]),
                "Where it lives: sea, marsh, desert, steppe, forest, mountain, ruin or city",
            ),
            Setting::new("pack", Takes::Nothing, "Roll the number met, and give that many"),
        ],
    };
    type Model = Being;
    type Tables = Catalog<Creature>;

    fn tables(loader: &mut Loader) -> Self::Tables {
        loader.catalog("creature", "creature")
    }

    fn check_tables<'c>(tables: &'c Self::Tables, checker: &mut Checker<'c, '_>) {
        checker.each(tables, |check, creature| {
            check.powers(&creature.powers);
            check.texts([&creature.description, &creature.tactics, &creature.mark]);
            check.within("characteristics", creature.characteristics.values(), -1000..=1000);
            check.body(&creature.attacks, &creature.armor, creature.movement.values());
        });
    }

    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Being>> {
        let request = roll::CreatureRequest::new(brief.content, self)?;
        Ok(Box::new(move |seed| request.roll(brief, seed)))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Creature {
    pub plural: Option<String>,
    pub habitats: Vec<String>,
    pub number: Option<Dice>,
    /// In the classic game it has only its powers.
    pub elemental: bool,
    pub characteristics: BTreeMap<Stat, Dice>,
    pub attacks: Vec<Attack>,
    pub armor: Option<Armor>,
    pub movement: Named<i32>,
    pub sanity_loss: String,
    pub powers: Vec<PowerText>,
    pub description: Text,
    pub tactics: Text,
    pub mark: Text,
}

pub fn habitats(content: &Content) -> indexmap::IndexSet<&str> {
    content.kinds.creature.iter().flat_map(|creature| &creature.entry.habitats).map(String::as_str).collect()
}
