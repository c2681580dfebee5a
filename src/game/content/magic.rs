//! The shapes of the tables of gods and sorcery.

use serde::Deserialize;

use super::Listed;
use crate::dice::Dice;
use crate::game::kinds::npc::Spell;
use crate::game::terms::Church;
use crate::table::characteristics::Stat;

#[derive(Deserialize)]
pub struct God {
    pub church: Church,
}

#[derive(Deserialize)]
pub struct Element {
    pub spirit: String,
    pub lord: String,
    pub powers: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Rank {
    /// INT + POW.
    pub least: i32,
    pub elementals: u32,
    pub demons: Vec<i32>,
    pub lords: u32,
    pub beast_lords: u32,
    pub gods: u32,
    /// In Elric!: how many spells are known, and what is added to the Summoning skill.
    pub spells: u32,
    pub summoning: i32,
}

#[derive(Deserialize)]
pub struct DemonType {
    pub forms: Vec<String>,
    pub sanity_loss: String,
    /// The characteristics that get the larger shares.
    #[serde(default)]
    pub favors: Vec<Stat>,
    /// What a free one adds to its attack, and the armour that it has if its shape gives less.
    #[serde(default)]
    pub attack: i32,
    pub hide: Option<Dice>,
    /// A free one parries as well as it attacks.
    #[serde(default)]
    pub parries: bool,
}

#[derive(Deserialize)]
pub struct SpellFigures {
    pub cost: String,
    pub effect: String,
    #[serde(default)]
    pub summons: String,
    /// From this rank a sorcerer is sure to know it.
    pub rank: Option<u32>,
}

impl Listed<'_, SpellFigures> {
    pub fn issue(self) -> Spell {
        Spell {
            name: self.name().into(),
            cost: self.cost.clone(),
            effect: self.effect.clone(),
            summons: self.summons.clone(),
            effects: self.row.effects.clone(),
        }
    }
}

impl super::Listed<'_, Element> {
    /// The ids of its tables of vessels, and of what its Lord asks.
    pub fn tables(self) -> [String; 2] {
        [("vessel", self.name()), ("price", &self.lord)]
            .map(|(kind, name)| format!("{kind}-{}", crate::base::words::slug(name)))
    }
}

impl super::Listed<'_, God> {
    /// The id of the table of this god's own vows, which few have.
    pub fn taboo_table(self) -> String {
        format!("taboo-{}", crate::base::words::slug(self.name()))
    }
}
