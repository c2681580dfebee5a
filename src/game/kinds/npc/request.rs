//! What a GM can ask of a person, and the check that it can be had.

use std::collections::BTreeMap;

use super::NpcOptions;
use crate::base::choice::choice;
use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::words;
use crate::dice::Rng;
use crate::game::content::{Archetype, Content, God, Kindred, Listed, Nation, Occupation, Skill, TierRules};
use crate::game::kinds::Brief;
use crate::game::rules::{classic, elric};
use crate::game::terms::{Church, Edition};
use crate::table::characteristics::Stat;

const AGES: std::ops::RangeInclusive<u32> = 12..=120;
const HIGHEST_SCORE: i32 = 50;
const HUMAN: &str = "Human";

choice! {
    pub enum Column {
        Straight = "straight" | "straight-line",
        Relative = "relative",
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sorcerer {
    AsRolled,
    Never,
    /// Of whatever rank their scores allow.
    Able,
    /// Of their tier's rank, and no less than this.
    ByTier(usize),

    Rank(usize),
}

impl Sorcerer {
    pub fn is_wanted(self) -> bool {
        !matches!(self, Self::AsRolled | Self::Never)
    }
}

/// A class, with the kind within it if one is asked for or has been rolled.
#[derive(Clone, Copy)]
pub struct Trade<'c> {
    pub class: Listed<'c, Occupation>,
    pub variant: Option<Listed<'c, Occupation>>,
}

impl<'c> Trade<'c> {
    pub fn find(content: &'c Content, edition: Edition, name: &str) -> Result<Self> {
        let own = content.of(edition);
        match (own.occupations.find(name), own.variants.find(name)) {
            (Some(class), _) => Ok(Self { class, variant: None }),
            (_, Some(variant)) => Ok(Self {
                class: own.occupations.find(&variant.of).unwrap_or(variant),
                variant: Some(variant).filter(|variant| !variant.of.is_empty()),
            }),
            _ => {
                Err(Diagnostic::unknown("occupation", name, own.occupations.names().chain(own.variants.names())).into())
            }
        }
    }

    /// The class's figures, and then the kind's.
    pub fn parts(self) -> impl DoubleEndedIterator<Item = &'c Occupation> + Clone {
        std::iter::once(self.class.entry).chain(self.variant.map(|variant| variant.entry))
    }
}

/// Options with every name looked up.
pub struct NpcRequest<'c> {
    pub options: NpcOptions,
    pub brief: Brief<'c>,

    pub archetype: Option<Listed<'c, Archetype>>,
    pub nation: Option<Listed<'c, Nation>>,
    pub trades: Vec<Trade<'c>>,
    pub custom_name: Option<String>,
    pub custom_skills: Vec<Listed<'c, Skill>>,
    /// `Some(None)` asks for a human.
    pub kindred: Option<Option<Listed<'c, Kindred>>>,
    pub church: Option<Church>,
    pub god: Option<Listed<'c, God>>,
    pub sorcerer: Sorcerer,
    pub fixed: BTreeMap<Stat, i32>,
}

impl<'c> NpcRequest<'c> {
    pub fn new(brief: Brief<'c>, options: &NpcOptions) -> Result<Self> {
        let Brief { content, edition, .. } = brief;
        let mut mistakes = Error::default();
        let archetype = options.archetype.as_ref().and_then(|name| mistakes.note(content.archetypes.get(name)));
        let nation = options
            .nation
            .as_ref()
            .and_then(|name| mistakes.note(content.nations.find(name).map_or_else(|| by_people(content, name), Ok)));

        let custom =
            options.occupation.as_ref().and_then(|name| name.split_once(':')).filter(|_| edition == Edition::Elric);
        let asked = custom.map(|(occupation, _)| occupation).or(options.occupation.as_deref());
        let of_archetype =
            archetype.map(
                |archetype| if edition == Edition::Classic { &archetype.entry.classic } else { &archetype.entry.elric },
            );
        let name = asked.or(of_archetype.map(String::as_str).filter(|name| !name.is_empty()));
        let trades = name.and_then(|name| mistakes.note(Trade::find(content, edition, name))).into_iter().collect();

        let cult = options.cult.as_ref().or(archetype.and_then(|archetype| archetype.entry.cult.as_ref()));
        let (church, god) = cult.and_then(|name| mistakes.note(content.cult(name))).unzip();
        let sorcerer = match &options.sorcerer {
            Some(rank) => mistakes.note(sorcerer(content, rank)),
            None => archetype
                .and_then(|archetype| archetype.sorcerer)
                .and_then(|rank| mistakes.note(sorcerer(content, &rank.to_string())))
                .map(|asked| if let Sorcerer::Rank(least) = asked { Sorcerer::ByTier(least) } else { asked }),
        };
        let request = Self {
            fixed: options.set.iter().filter_map(|setting| mistakes.note(fixed_score(edition, setting))).collect(),
            kindred: options.kindred.as_ref().and_then(|name| mistakes.note(kindred(content, name))),
            custom_skills: options
                .skills
                .iter()
                .filter_map(|name| mistakes.note(content.of(edition).skills.get(name)))
                .collect(),
            custom_name: custom.map(|(_, name)| name.trim().to_owned()).filter(|name| !name.is_empty()),
            sorcerer: sorcerer.unwrap_or(Sorcerer::AsRolled),
            god: god.flatten(),
            options: options.clone(),
            brief,
            archetype,
            nation,
            trades,
            church,
        };
        mistakes.or(())?;
        request.impossibility(content).map_or(Ok(request), |reason| Err(Diagnostic::new(reason).into()))
    }

    /// What is asked of one person, with the tier's rank rolled. Scores that are fixed decide it instead.
    pub fn roll_sorcerer(&self, tier: &TierRules, rng: &mut Rng) -> Sorcerer {
        let Sorcerer::ByTier(least) = self.sorcerer else { return self.sorcerer };
        let is_open = [Stat::Int, Stat::Pow].iter().all(|stat| !self.fixed.contains_key(stat));
        let highest = self.brief.content.ranks.iter().count() as i64;
        match tier.rank.filter(|_| is_open) {
            Some(range) => {
                Sorcerer::Rank(least.max(rng.between(range.low.min(highest), range.high.min(highest)).max(0) as usize))
            }
            None if least > 1 => Sorcerer::Rank(least),
            None => Sorcerer::Able,
        }
    }

    pub fn is_custom(&self) -> bool {
        self.brief.edition == Edition::Elric
            && self.trades.iter().any(|trade| trade.class.row.roll.is_none() && trade.class.name() == "Custom")
    }

    fn impossibility(&self, content: &Content) -> Option<String> {
        let options = &self.options;
        let fixed = |stat| self.fixed.get(&stat).copied();
        let homeland_of =
            self.nation.and_then(|nation| content.kindreds.iter().find(|kindred| kindred.nation == nation.name()));
        if options.age.is_some_and(|age| !AGES.contains(&age)) {
            Some(format!("the age must be from {} to {}", AGES.start(), AGES.end()))
        } else if options.name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            Some("the name is empty".into())
        } else if self.brief.edition == Edition::Classic
            && (options.kindred.is_some() || options.column.is_some() || !options.skills.is_empty())
        {
            Some("kindred, column and skills are for the edition elric; in the classic game, ask for the nation melnibone or myrrhyn".into())
        } else if !self.custom_skills.is_empty() && !self.is_custom() {
            Some("skills are for the occupation custom".into())
        } else if self.custom_skills.len() > elric::CHOSEN_SKILLS {
            Some(format!("a custom occupation has {} skills", elric::CHOSEN_SKILLS))
        } else if let Some(skill) = self.custom_skills.iter().find(|skill| skill.only_in_play) {
            Some(format!("{} can be learnt only in play", skill.name()))
        } else if let (Some(None), Some(kindred)) = (self.kindred, homeland_of) {
            Some(format!("nobody from {} is of the human kindred", kindred.nation))
        } else if !self.sorcerer.is_wanted() {
            None
        } else if self.brief.edition == Edition::Elric {
            fixed(Stat::Pow)
                .filter(|&power| power < elric::CASTER_POW)
                .map(|_| format!("a sorcerer needs POW {}", elric::CASTER_POW))
        } else {
            let rank = if let Sorcerer::Rank(rank) | Sorcerer::ByTier(rank) = self.sorcerer { rank } else { 1 };
            let least = content.ranks.at(rank - 1).map_or(0, |rank| rank.least);
            let (wits, power) = (fixed(Stat::Int).unwrap_or(HIGHEST_SCORE), fixed(Stat::Pow).unwrap_or(HIGHEST_SCORE));
            (wits < classic::SORCERER_INT || wits + power < least).then(|| {
                format!(
                    "a sorcerer of rank {rank} needs INT {} and INT + POW of {least}, which the scores that are set rule out",
                    classic::SORCERER_INT
                )
            })
        }
    }
}

fn by_people<'c>(content: &'c Content, name: &str) -> Result<Listed<'c, Nation>> {
    content
        .nations
        .iter()
        .find(|nation| words::same(&nation.people, name))
        .map_or_else(|| content.nations.get(name), Ok)
}

fn kindred<'c>(content: &'c Content, name: &str) -> Result<Option<Listed<'c, Kindred>>> {
    match content.kindreds.find(name) {
        None if !words::same(name, HUMAN) => {
            Err(Diagnostic::unknown("kindred", name, content.kindreds.names().chain([HUMAN])).into())
        }
        kindred => Ok(kindred),
    }
}

fn sorcerer(content: &Content, rank: &str) -> Result<Sorcerer> {
    let highest = content.ranks.iter().count();
    match (words::key(rank).as_str(), rank.trim().parse()) {
        ("any" | "true" | "yes", _) => Ok(Sorcerer::ByTier(1)),
        ("false" | "no", _) | (_, Ok(0)) => Ok(Sorcerer::Never),
        (_, Ok(rank)) if rank <= highest => Ok(Sorcerer::Rank(rank)),
        _ => {
            Err(Diagnostic::new(format!("a sorcerer’s rank is from 1 to {highest}, not “{}”", words::shorten(rank)))
                .into())
        }
    }
}

fn fixed_score(edition: Edition, setting: &str) -> Result<(Stat, i32)> {
    let unreadable =
        || Diagnostic::new(format!("cannot read “{}”", words::shorten(setting))).hint("write it as in STR=18");
    let (stat, score) = setting.split_once('=').ok_or_else(unreadable)?;
    let stat = match (stat.parse()?, edition) {
        (Stat::App, Edition::Classic) => Stat::Cha,
        (Stat::Cha, Edition::Elric) => Stat::App,
        (stat, _) => stat,
    };
    let score = score.trim().parse().map_err(|_| unreadable())?;
    let highest = if edition == Edition::Elric { elric::ceiling(stat).min(HIGHEST_SCORE) } else { HIGHEST_SCORE };
    if !(classic::LEAST_SCORE..=highest).contains(&score) {
        return Err(
            Diagnostic::new(format!("{stat} must be from {} to {highest}, not {score}", classic::LEAST_SCORE)).into()
        );
    }
    Ok((stat, score))
}
