//! A creature, a Chaos beast or a demon.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::demon::Form;
use super::kind::{Model, keep_only};
use super::npc::{Armor, DamageBand};
use crate::base::choice::Choice;
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{Named, words};
use crate::dice::{Dice, Rng};
use crate::game::content::{Catalog, Checker, Content, MODIFIER};
use crate::game::rules::{self, Figures, Profile, Reckoner, target};
use crate::game::saved::Bounds;
use crate::game::terms::{Edition, Tier};
use crate::table::characteristics::{Characteristics, Stat};
use crate::table::{Effect, OptionalRule, Origin, Row, Text};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Being {
    pub name: String,
    pub seed: String,
    pub command: String,
    pub edition: Edition,
    pub tier: Option<Tier>,
    /// What it is, in a few words.
    pub nature: String,
    pub origin: Origin,
    pub plural: String,
    /// What tells it from the rest of its pack.
    pub mark: String,
    pub habitats: Vec<String>,
    /// How many are met.
    pub number: Option<Dice>,
    pub description: String,
    /// Empty for a classic elemental.
    pub characteristics: Characteristics,
    /// Left out when empty, since a [`Record`](crate::game::saved::Record) writes them itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attacks: Vec<Attack>,
    pub armor: Option<Armor>,
    pub movement: Named<i32>,
    pub sanity_loss: String,
    pub faculties: Vec<Power>,
    pub powers: Vec<Power>,
    /// Besides those of its faculties, powers and armour.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    pub tactics: String,
    pub weakness: String,
    /// A demon's type.
    #[serde(rename = "type")]
    pub demon_type: String,
    /// Free, or what a demon is bound into: weapon, armor, door or ring.
    pub form: String,
    pub vessel: String,
    /// What it adds to its weapon's damage, or to its armour's protection.
    pub adds: Option<Dice>,
    pub need: String,
    pub true_name: String,
    pub binder: Option<Binder>,
    pub chaos_born: bool,
    /// An SVG path in a square of 100.
    pub sigil: String,
    pub notes: String,
    pub gm_notes: String,
    pub damage_band: Option<DamageBand>,
    pub overrides: Figures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attack {
    pub name: String,
    pub attack: i32,
    pub parry: Option<i32>,
    /// Without the damage bonus.
    pub dice: Dice,
    pub bonus: Bonus,
    /// How many are made in a round, if more than one.
    pub count: Option<u32>,
    /// It is not made every round.
    pub occasional: bool,
}

impl Attack {
    /// `dice` as they are written for a whole kind, whose members' bonuses differ.
    pub fn with_any_bonus(&self, dice: &Dice) -> String {
        format!("{dice}{}", [" + DB", " + ½ DB", ""][self.bonus as usize])
    }
}

/// How much of the damage bonus an attack adds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bonus {
    #[default]
    Full,
    Half,
    None,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Power {
    pub name: String,
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// Whoever would bind a demon.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Binder {
    pub name: String,
    pub power: i32,
    pub agent_of_chaos: bool,
}

impl Being {
    /// Each attack, with the name that its figures go by.
    pub fn arms(&self) -> impl Iterator<Item = (String, &Attack)> {
        crate::game::rules::labels(self.attacks.iter().map(|attack| attack.name.as_str()))
            .into_iter()
            .zip(&self.attacks)
    }

    /// A demon in a weapon, a ring or the like is its bearer's gear, and no fighter.
    pub fn is_gear(&self) -> bool {
        Form::named(&self.form).is_some_and(|form| form != Form::Free)
    }

    pub fn refresh(&mut self, content: &Content) {
        if !self.characteristics.is_empty() {
            let scores = rules::final_scores(self, &self.characteristics);
            content.of(self.edition).refresh_band(&mut self.damage_band, &scores);
        }
    }

    /// The last step of rolling one.
    pub(super) fn finished(mut self, content: &Content, rng: &mut Rng) -> Self {
        let of_powers = self.faculties.iter_mut().chain(&mut self.powers).map(|power| &mut power.effects);
        let all = of_powers.chain(self.armor.iter_mut().map(|armor| &mut armor.effects)).chain([&mut self.effects]);
        target::roll_once(all.flatten(), rng);
        self.play_without(self.edition.lacks());
        self.refresh(content);
        self
    }

    /// Whether the two differ only in what a pack's block shows for each member.
    pub fn runs_with(&self, other: &Being) -> bool {
        let shared = |being: &Being| Being {
            seed: String::new(),
            mark: String::new(),
            characteristics: being.characteristics.0.keys().map(|&stat| (stat, 0)).collect(),
            damage_band: None,
            overrides: Figures { hit_points: None, ..being.overrides.clone() },
            ..being.clone()
        };
        self.name == other.name && shared(self) == shared(other)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BodyPart {
    /// A beast's part in a sentence of its own.
    pub sight: Option<Text>,
    pub attack: Option<Attack>,
    pub armor: Option<Armor>,
    pub movement: Named<i32>,
    pub power: Option<PowerText>,
    /// Added to the scores.
    pub characteristics: BTreeMap<Stat, Dice>,
}

#[derive(Deserialize)]
pub struct PowerText {
    pub name: String,
    pub text: Text,
    /// For a creature's power that only one edition has.
    pub edition: Option<Edition>,
    /// What we added to a power of the rules, for the bestiary to say.
    pub ours: Option<String>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

impl BodyPart {
    pub fn check_all<'c>(parts: &'c Catalog<Self>, checker: &mut Checker<'c, '_>) {
        checker.each(parts, |check, part| {
            check.powers(&part.power);
            check.texts(&part.sight);
            check.within("characteristics", part.characteristics.values(), MODIFIER);
            check.body(&part.attack, &part.armor, part.movement.values());
        });
    }
}

fn faculty_row<'c>(name: &str, content: &'c Content) -> Option<&'c Row> {
    content.tables.find("chaos-faculty")?.rows.iter().find(|row| row.is_called(name))
}

impl Model for Being {
    fn keep_public(&mut self) {
        keep_only!(self, Being:
            name edition tier nature origin plural mark habitats number description characteristics attacks armor
            movement sanity_loss faculties powers effects tactics demon_type form vessel adds need binder chaos_born sigil notes
            damage_band overrides);
    }

    fn effects(&self) -> Vec<Effect> {
        // The powers of a demon in a vessel touch its bearer.
        let own_powers = self.powers.iter().filter(|_| !self.is_gear());
        let of_powers = self.faculties.iter().chain(own_powers).map(|power| (&power.effects, power.name.as_str()));
        let all = of_powers.chain(self.armor.iter().map(|armor| (&armor.effects, armor.name.as_str())));
        let all = all.chain([(&self.effects, "an effect")]);
        all.flat_map(|(effects, source)| effects.iter().map(|effect| effect.from(source))).collect()
    }

    fn profile(&self, reckoner: &mut Reckoner) -> Profile {
        rules::being_profile(self, reckoner)
    }

    /// A faculty was known by its name alone.
    fn upgrade(&mut self, content: &Content) {
        for faculty in self.faculties.iter_mut().filter(|faculty| faculty.effects.is_empty()) {
            let effects = faculty_row(&faculty.name, content).into_iter().flat_map(|row| &row.effects);
            faculty.effects = effects.filter(|effect| effect.gives.is_some()).cloned().collect();
        }
    }

    fn complete(&mut self, node: &Node, content: &Content) -> Result<()> {
        self.characteristics.check(node.get("characteristics").unwrap_or(node))?;
        if svgtypes::PathParser::from(self.sigil.as_str()).any(|segment| segment.is_err()) {
            let found = Diagnostic::new("the sigil is not an SVG path").hint("restore it, or delete the line");
            return Err(node.mention("sigil").blame(found));
        }
        for faculty in self.faculties.iter_mut().filter(|faculty| faculty.text.is_empty() && faculty.effects.is_empty())
        {
            let Some(row) = faculty_row(&faculty.name, content) else { continue };
            faculty.text =
                words::capitalized(&row.text.without(&content.rules_off_in(self.edition)).example(&content.tables));
            faculty.effects.clone_from(&row.effects);
        }
        self.refresh(content);
        Ok(())
    }

    fn check(&self, bounds: &mut Bounds, content: &Content) {
        bounds.effects(self.effects(), content.skill_names());
        self.movement.iter().for_each(|(way, &speed)| bounds.not_negative(way, speed));
        for attack in &self.attacks {
            bounds.not_negative(&attack.name, attack.attack.min(attack.parry.unwrap_or(0)));
        }
    }

    fn play_without(&mut self, rules_off: &[OptionalRule]) {
        if rules_off.contains(&OptionalRule::Sanity) {
            self.sanity_loss.clear();
        }
    }
}
