//! A thing's final figures. Templates, CSV, procedures and fights read these, and work out none.

use super::reckoner::{ANY, Account, Reckoner};
use super::target::{self, Means, Target};
use super::{Figures, classic};
use crate::base::{Named, words};
use crate::dice::Dice;
use crate::game::kinds::Model;
use crate::game::kinds::npc::{Armor, Group, WeaponKind};
use crate::table::characteristics::{Characteristics, HIGHEST_SCORE};
use crate::table::{Effect, Trait};

#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub scores: Characteristics,
    pub figures: Figures,
    pub strikes: Vec<Strike>,
    /// A being's MOV, by its ways of moving.
    pub ways: Named<i32>,
    /// Each with its own figure, if it has one.
    pub traits: Vec<(Trait, Dice)>,
    /// What is added to the chance of a Sanity roll.
    pub sanity_roll: i32,
    /// The effects that are in its figures.
    pub holding: Vec<Effect>,
    /// The effects that hold only at times.
    pub at_times: Vec<Effect>,
    /// Empty unless it is [explained](Profile::explained).
    pub accounts: Vec<Account>,
}

/// A weapon in someone's hands, or a being's attack.
#[derive(Debug, Clone, Default)]
pub struct Strike {
    pub label: String,
    pub kind: WeaponKind,
    pub tags: Vec<String>,
    pub attack: i32,
    pub parry: Option<i32>,
    /// With every bonus.
    pub damage: Dice,
    /// A demon's CON, if one is bound in it.
    pub demon: Option<i32>,
    /// How many are made in an ordinary round: none with a weapon left behind, or an attack made only at times.
    pub count: u32,
}

impl Strike {
    pub fn means(&self) -> Means<'_> {
        Means { label: &self.label, kind: self.kind, tags: &self.tags }
    }
}

impl Profile {
    /// As it is printed: no effect that holds only at times is in its figures.
    pub fn of(model: &dyn Model) -> Self {
        Self::reckon(model, Reckoner::default())
    }

    pub fn explained(model: &dyn Model) -> Self {
        Self::reckon(model, Reckoner { accounts: Some(Vec::new()), ..Reckoner::default() })
    }

    /// While these of its effects hold.
    pub fn under(model: &dyn Model, holding: Vec<Effect>) -> Self {
        Self::reckon(model, Reckoner { holding, ..Reckoner::default() })
    }

    /// While those hold that usually do.
    pub fn in_play(model: &dyn Model) -> Self {
        Self::under(model, model.effects().into_iter().filter(|effect| effect.usually).collect())
    }

    /// With no effect at all, which is what experience builds on.
    pub fn bare(model: &dyn Model) -> Self {
        model.profile(&mut Reckoner::default())
    }

    fn reckon(model: &dyn Model, mut reckoner: Reckoner) -> Self {
        let at_times;
        (reckoner.lasting, at_times) = model.effects().into_iter().partition(Effect::always_holds);
        let profile = model.profile(&mut reckoner);
        let holding: Vec<Effect> = reckoner.lasting.into_iter().chain(reckoner.holding).collect();
        let effects = || holding.iter();
        let traits =
            effects().filter_map(|effect| Some((effect.gives?, effect.add.clone().unwrap_or_default()))).collect();
        let sanity_roll = Target::SanityRoll.changed(0, effects());
        let of_trait = |effect: &Effect| {
            let parts = vec![format!("{}, from {}", effect.trait_in_words()?, effect.source)];
            Some(Account { figure: "Trait".into(), total: effect.gives?.tag().into(), parts })
        };
        reckoner.accounts.iter_mut().for_each(|accounts| accounts.extend(effects().filter_map(of_trait)));
        Self { traits, sanity_roll, holding, at_times, accounts: reckoner.accounts.unwrap_or_default(), ..profile }
    }

    pub fn armor(&self) -> Dice {
        self.figures.total_armor.clone().unwrap_or_default()
    }

    /// The figure of a trait that it has.
    pub fn having(&self, wanted: Trait) -> Option<&Dice> {
        self.traits.iter().find(|(own, _)| *own == wanted).map(|(_, figure)| figure)
    }

    /// Each different time at which some effect holds.
    pub fn occasions(&self) -> Vec<&str> {
        self.at_times.iter().map(|effect| effect.when.as_str()).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// What a skill becomes at times, as in “25% in the helm”. What touches every skill is left to [`Self::notes`].
    pub fn beside(&self, name: &str, group: Group, chance: i32, most: i32) -> Option<String> {
        let skill = Target::Skill(name, group);
        let is_named = |effect: &&Effect| effect.on.iter().any(|name| skill.is_called(name));
        self.at_times.iter().find(is_named)?;
        let note = |when: &str| {
            let own = self.at_times.iter().filter(is_named).find(|effect| effect.when == when)?;
            // As in a procedure, what usually holds still does.
            let changed = skill.changed(chance, self.at_times.iter().filter(|it| it.usually || it.when == own.when));
            Some(changed.clamp(0, most.max(chance)))
                .filter(|&changed| changed != chance)
                .map(|to| format!("{to}% {when}"))
        };
        Some(self.occasions().into_iter().filter_map(note).collect::<Vec<_>>().join("; "))
            .filter(|notes| !notes.is_empty())
    }

    /// A phrase for each time at which figures change, as in “Attack and Parry −20% aloft”.
    /// Without `of_skills`, it leaves out what [`Self::beside`] says.
    pub fn notes(&self, of_skills: bool) -> Vec<String> {
        let note = |when: &str| {
            let effects = self.at_times.iter().filter(|effect| effect.when == when);
            let changes: Vec<String> = effects.filter_map(|effect| self.change(effect, of_skills)).collect();
            (!changes.is_empty()).then(|| format!("{} {when}", changes.join(", ")))
        };
        self.occasions().into_iter().filter_map(note).collect()
    }

    /// None if it touches nothing that this one has.
    fn change(&self, effect: &Effect, of_skills: bool) -> Option<String> {
        if effect.gives.is_some() {
            return effect.trait_in_words();
        }
        let is_group =
            |name: &str| !self.figures.bonuses.is_empty() && Group::ALL.iter().any(|it| words::same(it.tag(), name));
        let is_skill = |name: &str| is_group(name) || self.figures.skills.keys().any(|skill| words::same(skill, name));
        let is_own = |name: &str| {
            let one = Effect { on: vec![name.into()], ..effect.clone() };
            self.targets().any(|target| target.is_touched_by(&one))
        };
        let names = effect.on.iter().filter(|name| if is_skill(name) { of_skills } else { is_own(name) });
        let (names, units): (Vec<String>, Vec<&str>) = names.map(|name| target::in_prose(name)).unzip();
        let with = if effect.with.is_empty() { String::new() } else { format!(" ({})", effect.with.to_lowercase()) };
        Some(format!("{}{with} {}", words::list(&names, "and"), effect.change(units.first()?)))
    }

    /// All but its skills.
    fn targets(&self) -> impl Iterator<Item = Target<'_>> {
        let (figures, arms) = (&self.figures, self.strikes.iter().map(Strike::means));
        let of_arms = arms.flat_map(|it| [Target::Attack(it), Target::Parry(it), Target::Damage(it)]);
        let others = [Target::Armor, Target::HitPoints, Target::Skill("", Group::General), Target::Move("")];
        of_arms
            .chain(others)
            .chain(self.scores.0.keys().map(|&stat| Target::Score(stat)))
            .chain(classic::BONUSES.into_iter().filter(|_| !figures.bonuses.is_empty()).map(Target::Bonus))
            .chain(figures.summoning.keys().map(|name| Target::Summoning(name)))
            .chain(self.ways.keys().map(|way| Target::Move(way)))
            .chain(figures.sanity.map(|_| Target::SanityRoll))
            .chain(figures.magic_points.map(|_| Target::MagicPoints))
    }
}

pub(super) fn scores(own: &Characteristics, reckoner: &mut Reckoner) -> Characteristics {
    let score = |(&stat, &score)| {
        let score = reckoner.number(Target::Score(stat), None, 0..=HIGHEST_SCORE, &[(score, "unharmed")]);
        reckoner.unless_obvious();
        (stat, score)
    };
    own.0.iter().map(score).collect()
}

/// The characteristics after whatever has changed them for good.
pub fn final_scores(model: &dyn Model, own: &Characteristics) -> Characteristics {
    let lasting = model.effects().into_iter().filter(Effect::always_holds).collect();
    scores(own, &mut Reckoner { lasting, ..Reckoner::default() })
}

pub(super) fn hit_points(figures: &mut Figures, parts: &[(i32, &str)], reckoner: &mut Reckoner) {
    let total = reckoner.number(Target::HitPoints, figures.hit_points, ANY, parts);
    let major = super::outcomes::major_wound(total);
    figures.major_wound = Some(reckoner.plain("Major wound", figures.major_wound, major, "half of hit points"));
    figures.hit_points = Some(total);
}

pub(super) fn armor(worn: Option<&Armor>, fixed: Option<&Dice>, reckoner: &mut Reckoner) -> Dice {
    let (name, protection) = worn.map_or(("Unarmoured", None), |armor| (&armor.name, armor.protection.clone()));
    let total = reckoner.dice(Target::Armor, fixed, (name, &protection.unwrap_or_default()), (&Dice::default(), ""));
    if total.is_zero() {
        reckoner.unless_obvious();
    }
    total
}
