//! Whom a procedure is about: a saved character, plain numbers, or the one with the other on top.

use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::words;
use crate::dice::Dice;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::Npc;
use crate::game::rules::{self, Figures};
use crate::table::characteristics::{Characteristics, Stat};

/// Figures that are given in place of a character's own.
#[derive(Debug, Clone, Default)]
pub struct Numbers {
    pub scores: Characteristics,
    pub hit_points: Option<i32>,
    pub lost: Option<i32>,
    pub armor: Option<Dice>,
    pub plate: bool,
    pub sanity: Option<i32>,
    pub elan: Option<i32>,
}

pub struct Who<'w> {
    pub thing: Option<&'w Thing>,
    pub numbers: &'w Numbers,
    pub figures: Figures,
}

/// A number that a character has under some name.
#[derive(Debug, Clone, PartialEq)]
pub enum Ability {
    Plain,
    Characteristic(Stat),
    Skill(String),
    Attack(String),
    Parry(String),
    Summoning(String),
}

impl std::fmt::Display for Ability {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Plain => f.write_str("the chance"),
            Self::Characteristic(stat) => stat.fmt(f),
            Self::Skill(name) | Self::Summoning(name) => f.write_str(name),
            Self::Attack(name) => write!(f, "{name} attack"),
            Self::Parry(name) => write!(f, "{name} parry"),
        }
    }
}

pub fn missing(option: &str) -> Error {
    Diagnostic::new(format!("this needs --{option}"))
        .hint("give the number, or a saved character who has it with --character FILE")
        .into()
}

impl<'w> Who<'w> {
    pub fn new(thing: Option<&'w Thing>, numbers: &'w Numbers) -> Self {
        Self { thing, numbers, figures: thing.map(rules::figures).unwrap_or_default() }
    }

    pub fn npc(&self) -> Option<&'w Npc> {
        if let Some(Thing::Npc(npc)) = self.thing { Some(npc) } else { None }
    }

    pub fn score(&self, stat: Stat) -> Result<i32> {
        let given = self.numbers.scores.0.get(if stat == Stat::App { &Stat::Cha } else { &stat }).copied();
        let scores = self
            .npc()
            .map(|npc| &npc.characteristics)
            .or(self.thing.and_then(Thing::being).map(|being| &being.characteristics));
        let option = stat.name().to_lowercase();
        given.or(scores.filter(|scores| scores.has(stat)).map(|scores| scores[stat])).ok_or_else(|| missing(&option))
    }

    /// Whether it is a person's own figure, and not a number given in its place.
    pub fn owns(&self, ability: &Ability) -> bool {
        match ability {
            Ability::Plain => false,
            Ability::Characteristic(stat) => self.score(*stat).ok() == self.npc().map(|npc| npc.characteristics[*stat]),
            _ => true,
        }
    }

    /// The total, and the size of a major wound.
    pub fn hit_points(&self) -> Option<(i32, i32)> {
        let given = self.numbers.hit_points.map(|points| (points, rules::common::half_rounded_up(points)));
        given.or(self.figures.hit_points.zip(self.figures.major_wound))
    }

    fn worn(&self) -> Option<&'w crate::game::kinds::npc::Armor> {
        self.npc().map(|npc| &npc.armor).or(self.thing.and_then(Thing::being).map(|being| &being.armor))?.as_ref()
    }

    pub fn armor(&self) -> Dice {
        self.numbers.armor.clone().or(self.worn().and_then(|armor| armor.protection.clone())).unwrap_or_default()
    }

    /// Half-plate does not count.
    pub fn is_in_plate(&self) -> bool {
        self.numbers.plate
            || self
                .worn()
                .map(|armor| words::key(&armor.name))
                .is_some_and(|name| name.contains("plate") && !name.contains("half"))
    }

    /// A number, a characteristic such as `POW` or `POWx3`, or the name of one of the character's skills or weapons.
    pub fn ability(&self, asked: &str) -> Result<(Ability, i32)> {
        if let Some(number) =
            asked.trim().trim_end_matches('%').parse().ok().filter(|number| (0..=10_000).contains(number))
        {
            return Ok((Ability::Plain, number));
        }
        if let Ok(stat) = asked.parse() {
            return Ok((Ability::Characteristic(stat), self.score(stat)?));
        }
        if let Some((stat, times)) = asked
            .rsplit_once(['x', 'X', '×', '*'])
            .and_then(|(stat, times)| stat.parse().ok().zip(times.trim().parse::<u8>().ok()))
        {
            return Ok((Ability::Plain, self.score(stat)? * i32::from(times)));
        }
        let Some(thing) = self.thing else {
            return Err(Diagnostic::new(format!("“{}” is not a number", words::shorten(asked)))
                .hint("to use a skill by its name, pass --character FILE")
                .into());
        };
        let of = |figures: &crate::base::Named<i32>,
                  ending: &str,
                  ability: fn(String) -> Ability|
         -> Vec<(String, Ability, i32)> {
            figures.iter().map(|(name, &chance)| (format!("{name}{ending}"), ability(name.clone()), chance)).collect()
        };
        let figures = &self.figures;
        let attacks = thing
            .being()
            .into_iter()
            .flat_map(|being| &being.attacks)
            .map(|attack| (attack.name.clone(), Ability::Plain, attack.attack))
            .collect();
        let all = [
            of(&figures.skills, "", Ability::Skill),
            of(&figures.attack, "", Ability::Attack),
            of(&figures.attack, " attack", Ability::Attack),
            of(&figures.parry, " parry", Ability::Parry),
            of(&figures.summoning, "", Ability::Summoning),
            of(&figures.rolls, "", |_| Ability::Plain),
            attacks,
        ];
        let found = all
            .iter()
            .flatten()
            .find(|(name, ..)| words::same(name, asked))
            .map(|(_, ability, chance)| (ability.clone(), *chance));
        found.ok_or_else(|| {
            Diagnostic::unknown(
                &format!("skill or weapon of {}:", thing.name()),
                asked,
                all.iter().flatten().map(|(name, ..)| name),
            )
            .into()
        })
    }
}
