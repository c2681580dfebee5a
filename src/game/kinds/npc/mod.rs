//! People: NPCs, and the players’ own characters.

mod format_1;
mod gear;
mod model;
mod request;
mod roll;
mod typed;

use serde::{Deserialize, Serialize};

pub use gear::{Armor, Bound, Possession, Weapon, WeaponKind};
pub use model::*;
pub use roll::{Part, reroll};

use super::Brief;
use super::kind::{About, Kind, Model, Roll, keep_only};
use super::options::{Setting, Takes};
use crate::base::choice::Choice;
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::game::content::{Content, Listing, Loader};
use crate::game::rules::{self, Profile, Reckoner};
use crate::game::saved::Bounds;
use crate::game::terms::{Edition, Tier};
use crate::table::{Effect, OptionalRule};
use request::{Column, NpcRequest};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NpcOptions {
    pub archetype: Option<String>,
    pub nation: Option<String>,
    pub occupation: Option<String>,
    pub tier: Option<Tier>,
    pub sex: Option<Sex>,
    pub age: Option<u32>,
    pub name: Option<String>,
    pub cult: Option<String>,
    pub sorcerer: Option<String>,
    pub agent: bool,
    pub set: Vec<String>,
    pub pc: bool,
    pub kindred: Option<String>,
    pub column: Option<Column>,
    pub skills: Vec<String>,
}

impl Kind for NpcOptions {
    const ABOUT: About = About {
        name: "npc",
        title: "People of the Young Kingdoms",
        summary: "Roll people",
        examples: &[
            "-n 6 --archetype city-guard",
            "--nation melnibone --sorcerer=4 --tier master -o prince.pdf -o prince.toml",
            "--edition elric --pc -n 5 --split",
        ],
        template: "npc",
        settings: &[
            Setting::new("archetype", Takes::Name(Listing::Archetypes, &[]), "A ready-made role, such as city-guard"),
            Setting::new("nation", Takes::Name(Listing::Nations, &[]), "Homeland"),
            Setting::new(
                "occupation",
                Takes::Name(Listing::Occupations, &[]),
                "Class or occupation; in Elric! also custom, or custom:NAME",
            )
            .open()
            .or(&["class"]),
            Setting::new("tier", Takes::Choice(Tier::SPELLINGS), "How seasoned they are").usually("adventurer"),
            Setting::new("sex", Takes::Choice(Sex::SPELLINGS), ""),
            Setting::new("age", Takes::Number, "From 12 to 120"),
            Setting::new("name", Takes::Text, ""),
            Setting::new("cult", Takes::Cult, "A god, or law, chaos or elements"),
            Setting::new("sorcerer", Takes::Rank, "A sorcerer, of rank 1 to 5 if given; 0 for no sorcerer")
                .shown_as("RANK"),
            Setting::new("agent", Takes::Nothing, "An Agent of a god; in Elric!, a Champion").or(&["champion"]),
            Setting::new("set", Takes::Texts, "Fix characteristics, as in STR=18,DEX=15").shown_as("STAT=SCORE"),
            Setting::new("pc", Takes::Nothing, "A player's character: no secret or motive"),
            Setting::new("kindred", Takes::Name(Listing::Kindreds, &["Human"]), "Human, or another kindred")
                .only_in(Edition::Elric),
            Setting::new("column", Takes::Choice(Column::SPELLINGS), "The column on which to roll occupations")
                .usually("straight; relative at the common tier")
                .only_in(Edition::Elric),
            Setting::new("skills", Takes::Texts, "Skills that a custom occupation must have").only_in(Edition::Elric),
        ],
    };
    const LONG_TABLES: &[&str] = &["secret", "motive", "manner", "look", "history"];
    type Model = Npc;
    type Tables = ();

    fn tables(_: &mut Loader) {}

    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Npc>> {
        let request = NpcRequest::new(brief, self)?;
        Ok(Box::new(move |seed| Ok(vec![roll::roll(&request, seed)?])))
    }
}

impl Model for Npc {
    fn keep_public(&mut self) {
        keep_only!(self, Npc:
            name player edition tier sex age nation kindred occupations title archetype characteristics build stature
            look manner history features afflictions abilities effects tags house_rules rules_off notes tongue money property
            weapons armor possessions cult allegiance sorcery spells bound specialties training from_tables overrides);
        for bound in &mut self.bound {
            keep_only!(bound, Bound: name nature vessel form adds weapon effects characteristics powers need);
        }
    }

    fn effects(&self) -> Vec<Effect> {
        let mut all: Vec<Effect> = self.effects.iter().map(|effect| effect.from("an effect")).collect();
        let mut add = |effects: &[Effect], source: &str| all.extend(effects.iter().map(|effect| effect.from(source)));
        self.armor.iter().for_each(|armor| add(&armor.effects, &armor.name));
        self.spells.iter().for_each(|spell| add(&spell.effects, &spell.name));
        for bound in &self.bound {
            add(bound.effect_on_vessel().as_slice(), &bound.name);
            add(&bound.effects, &bound.name);
        }
        if self.weapons.iter().any(|weapon| !weapon.effects.is_empty()) {
            for (label, weapon) in self.arms().filter(|(_, weapon)| !weapon.not_carried) {
                let own = |effect: &Effect| Effect { with: label.clone(), ..effect.from(&label) };
                all.extend(weapon.effects.iter().map(own));
            }
        }
        all
    }

    fn profile(&self, reckoner: &mut Reckoner) -> Profile {
        rules::person_profile(self, reckoner)
    }

    fn upgrade(&mut self, content: &Content) {
        format_1::upgrade(self, content);
    }

    fn complete(&mut self, node: &Node, content: &Content) -> Result<()> {
        typed::complete(self, node, content)
    }

    fn check(&self, bounds: &mut Bounds, content: &Content) {
        let rank = self.sorcery.as_ref().map(|sorcery| sorcery.rank as i32);
        bounds.hold("rank", rank, 0..=content.ranks.iter().count() as i64);
        let own = self.training.values().flat_map(|skills| skills.keys()).chain(self.overrides.skills.keys());
        bounds.effects(self.effects(), own.map(String::as_str).chain(content.skill_names()));
        bounds.hold("stature", self.stature, -100..=100);
        bounds.not_negative("elan", self.cult.as_ref().map(|cult| cult.elan));
        let loads = self.weapons.iter().map(|weapon| weapon.enc).chain(self.armor.iter().map(|armor| armor.enc));
        loads.chain(self.possessions.iter().map(|item| Some(item.enc))).for_each(|enc| bounds.not_negative("enc", enc));
        self.possessions.iter().for_each(|item| bounds.worth("value", item.value));
    }

    fn doubts(&self, content: &Content) -> Vec<Diagnostic> {
        typed::doubts(self, content)
    }

    fn play_without(&mut self, rules_off: &[OptionalRule]) {
        self.rules_off.extend(rules_off);
    }
}
