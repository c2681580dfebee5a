//! The names that options accept.

use super::{Catalog, Content};
use crate::base::choice::choice;
use crate::game::terms::Edition;

choice! {
    pub enum Listing {
        Archetypes = "archetypes",
        Nations = "nations",
        Occupations = "occupations" | "classes",
        Kindreds = "kindreds",
        Gods = "gods" | "cults",
        Creatures = "creatures",
        Habitats = "habitats",
        Demons = "demons",
        Treasures = "treasures",
        Skills = "skills",
        Weapons = "weapons",
        Armor = "armor" | "armour",
        Spells = "spells",
        Tables = "tables",
        /// These are not content, so they have no rows here.
        Templates = "templates",
    }
}

impl Listing {
    /// Each row starts with the name to type.
    pub fn rows(self, content: &Content, edition: Edition) -> Vec<Vec<String>> {
        let own = content.of(edition);
        match self {
            Self::Archetypes => content
                .archetypes
                .iter()
                .map(|archetype| vec![archetype.name().into(), archetype.title.clone()])
                .collect(),
            Self::Nations => names(&content.nations),
            Self::Occupations => [names(&own.occupations), names(&own.variants)].concat(),
            Self::Kindreds => names(&content.kindreds),
            Self::Gods => content.gods.iter().map(|god| vec![god.name().into(), god.church.tag().into()]).collect(),
            Self::Creatures => {
                content.kinds.creature.iter().map(|kind| vec![kind.name().into(), kind.habitats.join(", ")]).collect()
            }
            Self::Habitats => crate::game::kinds::creature::habitats(content)
                .into_iter()
                .map(|habitat| vec![habitat.into()])
                .collect(),
            Self::Demons => {
                content.demon_types.iter().map(|kind| vec![kind.name().into(), kind.forms.join(", ")]).collect()
            }
            Self::Treasures => names(&content.kinds.treasure.sizes),
            Self::Skills => names(&own.skills),
            Self::Weapons => names(&own.weapons),
            Self::Armor => names(&own.armor),
            Self::Spells => {
                let played = content.spells.iter().map(|spell| spell.row.is_played(&content.rules_off));
                names(&content.spells)
                    .into_iter()
                    .zip(played)
                    .filter_map(|(row, is_played)| is_played.then_some(row))
                    .collect()
            }
            Self::Tables => {
                let mut rows: Vec<_> = content
                    .tables
                    .0
                    .iter()
                    .filter(|(id, table)| !id.contains(['#', '@']) && table.is_played(&content.rules_off))
                    .map(|(id, table)| vec![id.clone(), table.origin.name().into(), table.title.clone()])
                    .collect();
                rows.sort();
                rows
            }
            Self::Templates => Vec::new(),
        }
    }
}

fn names<T>(catalog: &Catalog<T>) -> Vec<Vec<String>> {
    let also =
        |aliases: &[String]| if aliases.is_empty() { String::new() } else { format!("or {}", aliases.join(", ")) };
    catalog
        .iter()
        .map(|listed| vec![listed.name().into(), also(&[&listed.row.aliases[..], &listed.row.covers].concat())])
        .collect()
}
