//! Classic skills by class and by choice, and the seasoning that tiers and archetypes add in both editions.

use super::Maker;
use crate::base::diagnostic::Result;
use crate::dice::Rng;
use crate::game::content::{Listed, Skill, SkillFigure};
use crate::game::kinds::npc::Group;
use crate::game::rules::{self, classic, common, elric};
use crate::table::characteristics::Stat::Int;
use crate::table::{Range, Roller};

/// Nobles and sorcerers read at this many times their INT.
const LITERACY: i32 = 4;
/// With this much training, a person has the tags of a skill.
const LEAST_USEFUL: i32 = 20;
const FIRST_PICK: &str = "See";
const SORCERERS_TONGUE: &str = "High Melnibonéan";

impl<'c> Maker<'c> {
    pub(super) fn train(&mut self) {
        let mut roller = self.roller("skills");
        self.own.add_base_skills(&mut self.npc);
        for trade in self.trades.clone() {
            let rank_bonus = trade.variant.map_or(0, |kind| kind.bonus);
            self.teach_figures(&trade.class.entry.skills, rank_bonus, &mut roller);
            trade.variant.iter().for_each(|kind| self.teach_figures(&kind.entry.skills, 0, &mut roller));
        }
        self.teach_figures(&self.nation.entry.skills, 0, &mut roller);

        let (literacy, is_sorcerer) = (LITERACY * self.npc.characteristics[Int], self.npc.sorcery.is_some());
        if is_sorcerer || self.has_trade("noble") {
            self.teach(&format!("Read/Write {}", self.npc.tongue), literacy, &roller);
        }
        if is_sorcerer {
            self.teach(&format!("Read/Write {SORCERERS_TONGUE}"), literacy, &roller);
        }
        self.pick_extra_skills(&mut roller);
    }

    fn teach_figures(&mut self, figures: &crate::base::Named<SkillFigure>, bonus: i32, roller: &mut Roller) {
        for (name, skill) in figures {
            let figure = if skill.chance.is_none_or(|chance| roller.rng.percent(chance)) {
                skill.figure.score(&mut roller.rng)
            } else {
                skill.otherwise
            };
            self.teach(name, figure + bonus, roller);
        }
    }

    /// The higher figure stands. A skill whose condition they do not meet is not learnt.
    fn teach(&mut self, name: &str, figure: i32, roller: &Roller) {
        if let Some(skill) = self.learnable(name, roller) {
            let training = self.training(skill);
            *training = figure.max(*training);
        }
    }

    pub(super) fn learnable(&self, name: &str, roller: &Roller) -> Option<Listed<'c, Skill>> {
        self.own.skills.find(name).filter(|skill| skill.row.suits(&roller.subject))
    }

    pub(super) fn training(&mut self, skill: Listed<Skill>) -> &mut i32 {
        let group = self.npc.training.entry(skill.group).or_default();
        let at =
            group.get_index_of(skill.name()).unwrap_or_else(|| group.insert_full(skill.name().into(), skill.base).0);
        &mut group[at]
    }

    /// Skills in the order in which this person would choose them: those of their trade, and then any.
    pub(super) fn likely_skills(&self, roller: &mut Roller) -> Vec<Listed<'c, Skill>> {
        let main = self.occupations().flat_map(|occupation| &occupation.main).map(String::as_str);
        let picks =
            roller.rng.shuffled(self.occupations().flat_map(|occupation| &occupation.picks).map(String::as_str));
        let is_ordinary = |skill: &Listed<Skill>| {
            skill.group != Group::Languages && !skill.only_in_play && !skill.per.contains_key(&Int)
        };
        let others = roller.rng.shuffled(self.own.skills.iter().filter(is_ordinary).map(Listed::name));
        let mut likely: Vec<Listed<Skill>> = Vec::new();
        for skill in std::iter::once(FIRST_PICK)
            .chain(main)
            .chain(picks)
            .chain(others)
            .filter_map(|name| self.learnable(name, roller))
        {
            if !likely.iter().any(|&other| skill.is(other)) {
                likely.push(skill);
            }
        }
        likely
    }

    fn pick_extra_skills(&mut self, roller: &mut Roller) {
        let mut left = self.tier.extra_skills.score(&mut roller.rng);
        let is_educated = self.occupations().any(|occupation| occupation.educated);
        for skill in self.likely_skills(roller) {
            let language = skill.name().strip_prefix("Speak ");
            if left > 0 && *self.training(skill) == skill.base && language != Some(&self.npc.tongue) {
                let figure = skill.base + common::half_rounded_up(roller.rng.die(100));
                *self.training(skill) = figure;
                language
                    .filter(|_| is_educated)
                    .iter()
                    .for_each(|language| self.teach(&format!("Read/Write {language}"), figure, roller));
                left -= 1;
            }
        }
    }

    /// Raises skills and weapons to what the archetype and the tier promise, and names each craft, art and tongue.
    pub(super) fn season(&mut self) -> Result<()> {
        let mut roller = self.roller("seasoning");
        let of_archetype = || self.archetype.into_iter().flat_map(|archetype| &archetype.skills);
        let floors: Vec<(&String, i32)> =
            of_archetype().chain(&self.tier.skills).map(|(name, &least)| (name, least)).collect();
        let main: Vec<&String> = self
            .occupations()
            .flat_map(|occupation| &occupation.main)
            .chain(of_archetype().map(|(name, _)| name).take(1))
            .collect();
        for (name, least) in floors {
            self.raise(name, least, least + roller.rng.die(10) - 1, &roller);
        }
        if let Some(range) = self.tier.skill {
            for name in main {
                self.raise(name, range.low as i32, roller.rng.between(range.low, range.high) as i32, &roller);
            }
            self.season_summoning(range, &mut roller.rng);
        }
        self.season_weapons(&mut roller.rng);
        for skill in self.own.skills.iter() {
            if !skill.row.tags.is_empty() && *self.training(skill) >= LEAST_USEFUL {
                let new: Vec<_> = skill.row.tags.iter().filter(|tag| !self.npc.has_tag(tag)).cloned().collect();
                self.npc.tags.extend(new);
            }
            if let Some(table) = skill.entry.specialty.as_ref().filter(|_| *self.training(skill) > skill.base) {
                self.npc.specialties.insert(skill.name().into(), roller.phrase(table)?);
            }
        }
        if !self.is_classic() && self.npc.tongue != classic::COMMON_TONGUE {
            let (least, _) = classic::spoken(classic::COMMON_TONGUE, &self.npc.tongue, self.npc.characteristics[Int]);
            self.raise(elric::OTHER_LANGUAGE, least, least, &roller);
            self.npc.specialties.insert(elric::OTHER_LANGUAGE.into(), classic::COMMON_TONGUE.into());
        }
        Ok(())
    }

    /// A sorcerer's summoning skills are main skills.
    fn season_summoning(&mut self, range: Range, rng: &mut Rng) {
        let mut gain = |chance: i32| {
            if i64::from(chance) < range.low { rng.between(range.low, range.high) as i32 - chance } else { 0 }
        };
        let Some(sorcery) = &mut self.npc.sorcery else { return };
        for summoning in &mut sorcery.summonings {
            summoning.training +=
                gain(classic::summoning(summoning, &self.npc.characteristics).iter().map(|part| part.0).sum());
        }
        if let Some((group, training)) = self.npc.training_in(elric::SUMMONING) {
            let raised = training + gain(rules::skill_chance(&self.npc, group, elric::SUMMONING, training));
            self.npc.training.entry(group).or_default().insert(elric::SUMMONING.into(), raised);
        }
    }

    /// Makes a skill's final chance `target`, if it is below `least`.
    fn raise(&mut self, name: &str, least: i32, target: i32, roller: &Roller) {
        let Some(skill) = self.learnable(name, roller) else { return };
        let training = *self.training(skill);
        if rules::skill_chance(&self.npc, skill.group, skill.name(), training) < least {
            *self.training(skill) = (target - rules::skill_bonus(&self.npc, skill.group, skill.name())).max(1);
        }
    }
}
