//! The tables that each edition has its own version of.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::load::Loader;
use super::{Catalog, Listed, Occupation};
use crate::base::Named;
use crate::dice::Dice;
use crate::game::kinds::npc::{Armor, DamageBand, Group, Npc, Weapon, WeaponKind};
use crate::game::rules::elric;
use crate::game::terms::Edition;
use crate::table::characteristics::{Characteristics, Stat};

pub struct EditionContent {
    pub occupations: Catalog<Occupation>,
    /// Classic's kinds within a class; Elric!'s custom occupation.
    pub variants: Catalog<Occupation>,
    pub skills: Catalog<Skill>,
    pub weapons: Catalog<WeaponFigures>,
    pub armor: Catalog<ArmorFigures>,
    pub damage_bonus: Catalog<DamageBand>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Skill {
    pub group: Group,
    pub base: i32,
    pub per: BTreeMap<Stat, i32>,
    /// The table that says which craft, art or tongue.
    pub specialty: Option<String>,
    pub only_in_play: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WeaponFigures {
    pub damage: Dice,
    pub kind: WeaponKind,
    pub base: i32,
    pub str: i32,
    pub dex: i32,
    pub range: String,
    pub enc: i32,
    pub two_handed: bool,
    pub fallback: Option<String>,
    pub ammunition: Option<String>,
    pub skill: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ArmorFigures {
    pub protection: Dice,
    pub enc: i32,
    pub note: String,
}

impl EditionContent {
    pub(super) fn load(loader: &mut Loader, edition: Edition) -> Self {
        let id = |table: &str| format!("{}-{table}", edition.tag());
        let (occupations, variants) =
            if edition == Edition::Classic { ("class", "variant") } else { ("occupation", "custom") };
        Self {
            occupations: loader.catalog(&id(occupations), "occupation"),
            variants: loader.catalog(&id(variants), "occupation"),
            skills: loader.catalog(&id("skill"), "skill"),
            weapons: loader.catalog(&id("weapon"), "weapon"),
            armor: loader.catalog(&id("armor"), "armour"),
            damage_bonus: loader.catalog(&id("damage-bonus"), "damage bonus"),
        }
    }

    /// The skill of this name, in this printing or another.
    pub fn skill_called(&self, name: &str) -> Option<Listed<'_, Skill>> {
        self.skills
            .find(name)
            .filter(|skill| !skill.row.covers.iter().any(|other| crate::base::words::same(other, name)))
    }

    /// Gives a person every skill that they lack, at its base chance.
    pub fn add_base_skills(&self, npc: &mut Npc) {
        for skill in self.skills.iter() {
            let group = npc
                .training
                .entry(skill.group)
                .or_insert_with(|| Named::with_capacity_and_hasher(16, Default::default()));
            group.entry(skill.name().into()).or_insert(skill.base);
            if !skill.per.is_empty() {
                npc.from_tables.multiples.entry(skill.name().into()).or_insert_with(|| skill.per.clone());
            }
        }
    }

    pub fn refresh_band(&self, band: &mut Option<DamageBand>, scores: &Characteristics) {
        if band.as_ref().is_none_or(|band| !band.total.contains(scores.sum(&[Stat::Str, Stat::Siz]).into())) {
            *band = self.damage_band(scores);
        }
    }

    pub fn damage_band(&self, scores: &Characteristics) -> Option<DamageBand> {
        let total = scores.sum(&[Stat::Str, Stat::Siz]).into();
        let listed = self.damage_bonus.iter().find(|band| band.total.contains(total)).map(|band| band.entry.clone());
        let last = self.damage_bonus.iter().next_back().filter(|last| total > last.total.high);
        listed.or_else(|| last.map(|last| elric::band_beyond(&last, total)))
    }
}

impl WeaponFigures {
    pub fn suits(&self, scores: &Characteristics) -> bool {
        scores[Stat::Str] >= self.str && scores[Stat::Dex] >= self.dex
    }
}

impl Listed<'_, WeaponFigures> {
    /// The weapon in untrained hands.
    pub fn issue(self) -> Weapon {
        Weapon {
            name: self.name().into(),
            kind: Some(self.kind),
            damage: Some(self.damage.clone()),
            range: self.range.clone(),
            enc: Some(self.enc),
            training: self.base,
            skill: self.skill.clone(),
            tags: self.row.tags.iter().cloned().chain(self.ammunition.as_ref().map(|_| Weapon::SHOT.into())).collect(),
            effects: self.row.effects.clone(),
            ..Weapon::default()
        }
    }
}

impl Listed<'_, ArmorFigures> {
    pub fn issue(self) -> Armor {
        Armor {
            name: self.name().into(),
            protection: Some(self.protection.clone()),
            enc: Some(self.enc),
            note: self.note.clone(),
            effects: self.row.effects.clone(),
        }
    }
}
