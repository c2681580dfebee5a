//! A person: what was rolled or chosen for them, and the table figures that went into it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Armor, Bound, Possession, Weapon};
use crate::base::choice::choice;
use crate::base::{Named, words};
use crate::dice::Dice;
use crate::game::kinds::demon::Form;
use crate::game::money::Money;
use crate::game::rules::Figures;
use crate::game::terms::{Church, Edition, Tier};
use crate::table::characteristics::{Characteristics, Stat};
use crate::table::{Effect, OptionalRule, Range};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Npc {
    pub name: String,
    pub seed: String,
    /// The command and options that, with the seed, roll this again.
    pub command: String,
    pub player: String,
    pub edition: Edition,
    pub tier: Tier,
    pub sex: Option<Sex>,
    pub age: Option<u32>,
    #[serde(alias = "nationality")]
    pub nation: String,
    pub kindred: String,
    #[serde(alias = "occupation", alias = "class")]
    pub occupations: Vec<String>,
    /// What they are called, where that says more than their occupations.
    pub title: String,
    pub archetype: String,
    pub characteristics: Characteristics,
    pub build: Build,
    /// Centimetres above or below the usual height for their SIZ.
    pub stature: i32,
    pub look: String,
    pub manner: String,
    pub motive: String,
    pub secret: String,
    pub history: String,
    pub features: Vec<String>,
    pub afflictions: Vec<String>,
    pub abilities: Vec<String>,
    /// Of their birth, trade, past and wounds. Gear, spells and what is bound hold their own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// Facts that tables look at, such as `winged`.
    pub tags: Vec<String>,
    /// The campaign's own rows that went into them.
    pub house_rules: Vec<String>,
    pub rules_off: BTreeSet<OptionalRule>,
    pub notes: String,
    pub gm_notes: String,
    pub tongue: String,
    pub money: Money,
    pub property: Money,
    /// Left out when empty, since a [`Record`](crate::game::saved::Record) writes them itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
    pub armor: Option<Armor>,
    pub possessions: Vec<Possession>,
    pub cult: Option<Cult>,
    pub allegiance: Option<Allegiance>,
    pub sorcery: Option<Sorcery>,
    pub spells: Vec<Spell>,
    pub bound: Vec<Bound>,
    pub specialties: Named<String>,
    /// Each skill's base chance plus what was learnt, before any bonus.
    pub training: BTreeMap<Group, Named<i32>>,
    pub from_tables: FromTables,
    pub overrides: Figures,
}

choice! {
    pub enum Sex {
        Male = "male" | "m" | "man",
        Female = "female" | "f" | "woman",
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    Slight,
    #[default]
    #[serde(alias = "normal")]
    Average,
    Heavy,
}

choice! {
    /// Decides which bonus a skill gets. Lores and languages are Knowledge skills that nobody has untaught.
    #[derive(Default)]
    pub enum Group {
        Agility = "agility",
        Manipulation = "manipulation",
        Perception = "perception",
        Stealth = "stealth",
        Knowledge = "knowledge",
        Lore = "lore",
        Communication = "communication",
        Languages = "languages",
        /// No bonus: every Elric! skill.
        #[default]
        General = "general",
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    #[default]
    Worshipper,
    Priest,
    Agent,
    Champion,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cult {
    pub god: String,
    pub church: Option<Church>,
    pub standing: Standing,
    pub elan: i32,
    pub amulet: String,
    pub vow: String,
    pub gift: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Allegiance {
    pub chaos: i32,
    pub balance: i32,
    pub law: i32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sorcery {
    pub rank: u32,
    pub summonings: Vec<Summoning>,
    pub pacts: Vec<Pact>,
}

/// Its chance is `training` plus INT times `per_int`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summoning {
    pub name: String,
    pub training: i32,
    pub per_int: i32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pact {
    pub lord: String,
    /// A Lord of Chaos is called on POW and sacrifices, any other on INT + POW.
    pub of_chaos: bool,
    pub price: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spell {
    pub name: String,
    pub cost: String,
    pub effect: String,
    /// What it calls, if it is cast with the Summoning skill.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub summons: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// Figures copied from the tables, so that a later change to a table does not change this person.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FromTables {
    pub damage_band: Option<DamageBand>,
    pub purse: Option<Purse>,
    /// The nation and occupations that the next four were looked up for. If they change, so do these.
    pub origin: String,
    /// The nation as a sentence names it.
    pub nation_in_prose: String,
    pub sanity_modifier: i32,
    /// What trained Knowledge skills gain for each year of experience.
    pub learning: i32,
    /// They earn INT of these a month.
    pub income_coin: Money,
    /// The kinds within their classes, such as Captain.
    pub variants: Vec<String>,
    /// Format 1 kept these two here. They are read, and become effects.
    #[serde(skip_serializing)]
    pub extra_hit_points: i32,
    #[serde(skip_serializing)]
    pub extra_move: i32,
    /// Skills whose base is a multiple of characteristics.
    pub multiples: Named<BTreeMap<Stat, i32>>,
}

/// A row of the damage bonus table. It is looked up again only when STR + SIZ leaves it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DamageBand {
    pub total: Range,
    pub melee: Dice,
    /// Where the table gives none, it is half the melee bonus.
    pub missile: Option<Dice>,
}

/// `sum`, changed into coins. It is changed again only when the money is no longer that sum.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Purse {
    pub sum: Money,
    #[serde(default)]
    pub coins: Named<i32>,
}

impl Group {
    pub fn must_be_taught(self) -> bool {
        matches!(self, Self::Lore | Self::Languages)
    }
}

impl Npc {
    /// Each weapon, with the name that its figures go by.
    pub fn arms(&self) -> impl Iterator<Item = (String, &Weapon)> {
        crate::game::rules::labels(self.weapons.iter().map(|weapon| weapon.name.as_str()))
            .into_iter()
            .zip(&self.weapons)
    }

    /// The demon in the weapon of this label.
    pub fn demon_in(&self, label: &str) -> Option<&Bound> {
        self.bound.iter().find(|bound| bound.is_in(Form::Weapon) && words::same(&bound.weapon, label))
    }

    pub fn can_summon(&self, what: &str) -> bool {
        self.spells.iter().any(|spell| spell.summons == what)
    }

    pub(super) fn effects_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        let of_gear =
            self.weapons.iter_mut().map(|it| &mut it.effects).chain(self.armor.iter_mut().map(|it| &mut it.effects));
        let of_magic =
            self.spells.iter_mut().map(|it| &mut it.effects).chain(self.bound.iter_mut().map(|it| &mut it.effects));
        self.effects.iter_mut().chain(of_gear.chain(of_magic).flatten())
    }

    pub fn training_in(&self, skill: &str) -> Option<(Group, i32)> {
        self.training.iter().find_map(|(&group, skills)| Some((group, *skills.get(skill)?)))
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    pub fn is_agent(&self) -> bool {
        self.cult.as_ref().is_some_and(|cult| matches!(cult.standing, Standing::Agent | Standing::Champion))
    }
}
