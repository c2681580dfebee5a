//! The figures that an effect can touch, and the words by which it names them.

use super::classic;
use crate::base::diagnostic::Diagnostic;
use crate::base::words;
use crate::dice::{Dice, Rng};
use crate::game::kinds::npc::{Group, WeaponKind};
use crate::table::Effect;
use crate::table::characteristics::Stat;

const EVERY_SKILL: &str = "skills";
pub const DAMAGE: &str = "damage";
pub const ARMOR: &str = "armor";
pub const HIT_POINTS: &str = "hit points";
pub const MOVE: &str = "move";
const ATTACK: &str = "attack";
const PARRY: &str = "parry";
const SUMMONING: &str = "summoning";
const MAGIC_POINTS: &str = "magic points";
const SANITY_ROLL: &str = "sanity roll";
pub const CURRENT_HIT_POINTS: &str = "current hit points";
/// Each with its name in a sentence, and its unit.
const WORDS: [(&str, &str, &str); 11] = [
    (EVERY_SKILL, "all skills", "%"),
    (ATTACK, "Attack", "%"),
    (PARRY, "Parry", "%"),
    (SUMMONING, "Summoning", "%"),
    (SANITY_ROLL, "Sanity rolls", "%"),
    (DAMAGE, "damage", ""),
    (ARMOR, "armour", ""),
    (HIT_POINTS, "hit points", ""),
    (CURRENT_HIT_POINTS, "hit points", ""),
    (MAGIC_POINTS, "magic points", ""),
    (MOVE, "MOV", ""),
];

/// A weapon or an attack, as an effect's `with` knows it.
#[derive(Debug, Clone, Copy)]
pub struct Means<'m> {
    pub label: &'m str,
    pub kind: WeaponKind,
    pub tags: &'m [String],
}

#[derive(Debug, Clone, Copy)]
pub enum Target<'t> {
    Score(Stat),
    Bonus(&'t str),
    Skill(&'t str, Group),
    Attack(Means<'t>),
    Parry(Means<'t>),
    Damage(Means<'t>),
    Summoning(&'t str),
    Armor,
    HitPoints,
    /// What a wound takes at once. No profile has it.
    CurrentHitPoints,
    MagicPoints,
    /// By the way of moving, which for a person has no name.
    Move(&'t str),
    SanityRoll,
}

impl Target<'_> {
    pub fn is_touched_by(self, effect: &Effect) -> bool {
        let is_with = |name: &str| effect.with.is_empty() || words::same(&effect.with, name);
        let fits = match self {
            Self::Attack(it) | Self::Parry(it) | Self::Damage(it) => {
                is_with(it.label) || is_with(it.kind.tag()) || it.tags.iter().any(|tag| is_with(tag))
            }
            Self::Move(way) => is_with(way),
            _ => true,
        };
        fits && effect
            .on
            .iter()
            .any(|name| self.is_called(name) || (self.is_a_skill() && words::same(name, EVERY_SKILL)))
    }

    /// By its own name or its group's, and not merely as one of all the skills.
    pub fn is_called(self, name: &str) -> bool {
        let is = |word| words::same_key(word, name);
        match self {
            Self::Score(Stat::Cha | Stat::App) => is("CHA") || is("APP"),
            Self::Score(stat) => is(stat.name()),
            Self::Bonus(bonus) => words::key(name).strip_suffix("bonus") == Some(bonus),
            Self::Skill(skill, group) => is(skill) || is(group.tag()) || classic::bonus_of(group).is_some_and(is),
            Self::Attack(_) => is(ATTACK),
            Self::Parry(_) => is(PARRY),
            Self::Damage(_) => is(DAMAGE),
            Self::Summoning(_) => is(SUMMONING),
            Self::Armor => is(ARMOR),
            Self::HitPoints => is(HIT_POINTS),
            Self::CurrentHitPoints => is(CURRENT_HIT_POINTS),
            Self::MagicPoints => is(MAGIC_POINTS),
            Self::Move(_) => is(MOVE) || is("MOV"),
            Self::SanityRoll => is(SANITY_ROLL),
        }
    }

    fn is_a_skill(self) -> bool {
        matches!(self, Self::Skill(..) | Self::Attack(_) | Self::Parry(_) | Self::Summoning(_))
    }

    pub fn unit(self) -> &'static str {
        if self.is_a_skill() || matches!(self, Self::Bonus(_) | Self::SanityRoll) { "%" } else { "" }
    }

    pub fn name(self) -> String {
        match self {
            Self::Score(stat) => stat.name().into(),
            Self::Bonus(bonus) => format!("{} bonus", words::capitalized(bonus)),
            Self::Skill(name, _) | Self::Summoning(name) => name.into(),
            Self::Attack(it) => format!("{} attack", it.label),
            Self::Parry(it) => format!("{} parry", it.label),
            Self::Damage(it) => format!("{} damage", it.label),
            Self::Armor => "Armour".into(),
            Self::HitPoints | Self::CurrentHitPoints => "Hit points".into(),
            Self::MagicPoints => "Magic points".into(),
            Self::Move(way) => format!("MOV {way}").trim_end().into(),
            Self::SanityRoll => "Sanity rolls".into(),
        }
    }

    /// `figure` after those of `effects` that touch it.
    pub fn changed<'e>(self, figure: i32, effects: impl IntoIterator<Item = &'e Effect>) -> i32 {
        self.in_turn(effects).into_iter().fold(figure, |figure, effect| effect.on_number(figure))
    }

    pub fn changed_dice<'e>(self, figure: &Dice, effects: impl IntoIterator<Item = &'e Effect>) -> Dice {
        self.in_turn(effects).into_iter().fold(figure.clone(), |figure, effect| effect.on_dice(&figure))
    }

    pub(super) fn in_turn<'e>(self, effects: impl IntoIterator<Item = &'e Effect>) -> Vec<&'e Effect> {
        let mut touching: Vec<&Effect> = effects.into_iter().filter(|effect| self.is_touched_by(effect)).collect();
        touching.sort_by_key(|effect| effect.turn());
        touching
    }
}

/// A name of `on` as it reads in a sentence, with its unit.
pub fn in_prose(name: &str) -> (String, &'static str) {
    match WORDS.into_iter().find(|word| words::same_key(word.0, name)) {
        Some((_, prose, unit)) => (prose.into(), unit),
        None if name.parse::<Stat>().is_ok() || words::same(name, "MOV") => (name.to_uppercase(), ""),
        None => (words::capitalized(name), "%"),
    }
}

/// A name of `on` as Elric! has it, if it does.
pub fn in_elric(name: &str) -> Option<String> {
    let is_a_bonus = classic::BONUSES.into_iter().any(|bonus| Target::Bonus(bonus).is_called(name));
    (!is_a_bonus).then(|| if Target::Score(Stat::App).is_called(name) { Stat::App.name() } else { name }.into())
}

/// A `with` that is no kind of weapon, and none of the `known` weapons, tags and ways of moving.
pub fn unknown_means(effect: &Effect, known: &[&str]) -> Option<Diagnostic> {
    let known = || WeaponKind::ALL.map(WeaponKind::tag).into_iter().chain(known.iter().copied());
    let is_unknown = !effect.with.is_empty() && !known().any(|name| words::same(name, &effect.with));
    is_unknown.then(|| Diagnostic::unknown("weapon", &effect.with, known()))
}

fn takes_dice(name: &str) -> bool {
    [DAMAGE, ARMOR].iter().any(|word| words::same_key(word, name))
}

/// The dice of an effect on a plain number. They are rolled once, when it is got.
pub fn unrolled(effect: &mut Effect) -> impl Iterator<Item = &mut Dice> {
    let is_on_numbers = !effect.on.iter().all(|name| takes_dice(name));
    effect.add.iter_mut().chain(&mut effect.set).filter(move |dice| is_on_numbers && dice.has_dice())
}

pub fn roll_once<'e>(effects: impl IntoIterator<Item = &'e mut Effect>, rng: &mut Rng) {
    effects.into_iter().flat_map(unrolled).for_each(|dice| *dice = dice.score(rng).into());
}

/// What is wrong with an effect, given the skills that there are.
pub fn fault<'s>(effect: &Effect, skills: impl Iterator<Item = &'s str> + Clone) -> Option<Diagnostic> {
    let fixed = WORDS.map(|word| word.0).into_iter().chain(Stat::ALL.map(Stat::name)).chain(Group::ALL.map(Group::tag));
    let known = fixed.chain(["MOV"]).map(str::to_owned).chain(classic::BONUSES.map(|bonus| format!("{bonus} bonus")));
    let known = known.chain(skills.map(str::to_owned));
    let unknown = effect.on.iter().find(|name| !known.clone().any(|known| words::same_key(&known, name)));
    let caps_dice = effect.most.is_some() && effect.on.iter().any(|name| takes_dice(name));
    let of_cap = || Diagnostic::new("“most” cannot cap damage or armour").about("most").hint("use set or times");
    effect.fault().or(unknown.map(|name| Diagnostic::unknown("figure", name, known))).or(caps_dice.then(of_cap))
}
