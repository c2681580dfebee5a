//! The shapes of the tables from which people are made. The content files explain their keys.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::Named;
use crate::dice::Dice;
use crate::game::kinds::npc::Build;
use crate::table::characteristics::Stat;
use crate::table::{Condition, Range, Text};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Nation {
    /// What its people are called.
    pub people: String,
    /// The nation whose names and places it uses, if it has no tables of its own.
    pub names: Option<String>,
    pub in_prose: Option<String>,
    /// Its name in Elric!, where that differs.
    pub elric: Option<String>,
    pub builds: Vec<Build>,
    pub modifiers: BTreeMap<Stat, ScoreModifier>,
    pub sanity: i32,
    pub skills: Named<SkillFigure>,
    /// The classes that can be rolled, if not all.
    pub only: Vec<String>,
    pub instead: Named<String>,
    pub gifted: Option<Gifted>,
    pub noble: Option<Nobility>,
    pub noble_income: Option<String>,
    /// Whoever qualifies is a sorcerer.
    pub sorcerous: bool,
    /// Its sorcerers have the old pacts with the Beast Lords.
    pub beast_lords: bool,
    pub tongue: Option<String>,
    pub afflictions: Option<Dice>,
    pub gods: Vec<String>,
}

#[derive(Deserialize)]
pub struct ScoreModifier {
    pub by: Dice,
    #[serde(default)]
    pub when: Condition,
}

/// The class that is forced on those whose scores meet a condition.
#[derive(Deserialize)]
pub struct Gifted {
    #[serde(rename = "become")]
    pub class: String,
    pub when: Condition,
}

#[derive(Deserialize)]
pub struct Nobility {
    pub chance: i32,
    /// As well as the other class, rather than instead of it.
    #[serde(default)]
    pub besides: bool,
}

/// A classic class, a kind within one, or an Elric! occupation.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Occupation {
    /// The tag by which tables know it.
    pub trade: String,
    /// What one who has it is called, where that is not its name.
    pub title: Option<String>,
    pub female: Option<String>,
    pub relative: Option<Range>,
    /// For a kind within a class: the class, and the rolls of 1D10 that give it.
    pub of: String,
    pub on: Option<Range>,
    /// The kind counts as a class of its own.
    pub is_class: bool,
    /// Added to each of the class's figures.
    pub bonus: i32,
    pub weapons: Vec<WeaponSlot>,
    pub skills: Named<SkillFigure>,
    pub main: Vec<String>,
    pub picks: Vec<String>,
    pub spells: Vec<String>,
    pub second_class: Option<SecondClass>,
    pub armor: Option<String>,
    pub rich_armor: Option<RichArmor>,
    pub kit: Vec<Kit>,
    pub money: Option<Wealth>,
    pub property: Option<Dice>,
    pub income: Option<String>,
    pub learning: Option<i32>,
    pub sorcery: i32,
    pub elan: Option<Dice>,
    pub afflictions: Option<Dice>,
    /// One pick teaches both the speech and the writing of a language.
    pub educated: bool,
    /// The least scores and age of anyone but a player's character.
    pub least: BTreeMap<Stat, i32>,
    pub age: u32,
    /// It lives by a weapon, though it is not a fighter's trade.
    pub martial: bool,
    /// It suits someone who is asked to be a sorcerer.
    pub calling: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WeaponSlot {
    /// A weapon, or a table of them.
    pub of: String,
    pub figure: Dice,
    pub flat: bool,
    pub not_carried: bool,
}

#[derive(Deserialize)]
pub struct SkillFigure {
    pub figure: Dice,
    pub chance: Option<i32>,
    #[serde(default)]
    pub otherwise: i32,
}

#[derive(Deserialize)]
pub struct SecondClass {
    pub when: Condition,
    pub never: Vec<String>,
}

/// Armour that takes a successful skill roll to afford.
#[derive(Deserialize)]
pub struct RichArmor {
    pub of: String,
    pub roll: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Kit {
    pub name: Text,
    pub enc: i32,
    pub packed: bool,
}

#[derive(Deserialize)]
pub struct Wealth {
    pub dice: Dice,
    pub per: Option<Stat>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Archetype {
    pub title: String,
    pub female: Option<String>,
    pub classic: String,
    pub elric: String,
    pub nations: Vec<String>,
    pub cult: Option<String>,
    pub sorcerer: Option<u32>,
    pub age: u32,
    pub martial: bool,

    pub least: BTreeMap<Stat, i32>,
    pub skills: Named<i32>,
    pub weapon_skill: i32,
    pub weapons: Vec<String>,
    pub armor: Option<String>,
    pub kit: Vec<Kit>,
    /// It has none of its trade's kit.
    pub only_kit: bool,
    pub hit_points_per_tier: i32,
    pub abilities: Vec<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Kindred {
    pub nation: String,
    pub occupation: Option<String>,
    pub blood: i32,
    pub modifiers: BTreeMap<Stat, ScoreModifier>,
    pub tongue: String,
    pub chaos: i32,
    pub skills: Vec<String>,
    pub points: i32,
    pub weapon_points: i32,
    pub weapon: Option<String>,
    /// A caster knows half their INT in spells.
    pub spells_by_int: bool,
    pub spells: Dice,
    pub innate: Vec<String>,
    pub demons: Dice,
    pub wings: Option<Wings>,
    pub armor: Option<String>,
    pub kit: Vec<Kit>,
    pub money: Option<Wealth>,
    pub property: Option<Dice>,
    pub abilities: Vec<Text>,
    /// An ability that a caster has on a Luck roll.
    pub lucky: Option<Text>,
}

#[derive(Deserialize)]
pub struct Wings {
    /// The Fly skill of those who have them, and the MOV of those who do not.
    pub fly: i32,
    pub run: i32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TierRules {
    pub classic_age: Dice,
    pub elric_age: Dice,
    pub player_age: Option<u32>,
    pub extra_skills: Dice,
    pub skill: Option<Range>,
    /// The least chances that anyone has.
    pub skills: Named<i32>,
    /// Of someone who is asked to be a sorcerer.
    pub rank: Option<Range>,
    /// What money and income are multiplied by.
    pub wealth: Option<i32>,
    pub raises: u32,

    pub valuables: u32,
    pub bound: Dice,
    pub favor: Dice,
    pub agent: i32,
    pub demon_total: i32,
    pub demon_powers: u32,
    pub beast_dice: i32,
    /// Added to the attacks of beasts and demons.
    pub beast_skill: i32,
    pub beast_faculties: Dice,
    pub beast_sanity_loss: String,
}

#[derive(Deserialize)]
pub struct FeatureCount {
    pub app: Range,
    pub count: u32,
}
