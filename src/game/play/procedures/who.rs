//! Whom a procedure is about: a saved character, plain numbers, or the one with the other on top.

use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::{Named, words};
use crate::dice::Dice;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::Npc;
use crate::game::rules::{Profile, Strike, outcomes};
use crate::game::saved;
use crate::table::Trait;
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
    /// Times at which effects hold, by some of their words, and after `=` with a spell's points.
    pub when: Vec<String>,
    pub unless: Vec<String>,
}

pub struct Who<'w> {
    pub thing: Option<&'w Thing>,
    pub numbers: &'w Numbers,
    pub profile: Profile,
    pub occasions: Vec<Occasion>,
}

/// A time at which some of the character's effects hold.
pub struct Occasion {
    pub when: String,
    pub holds: bool,
    /// What their figures would be if it were the other way.
    pub otherwise: Profile,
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
    pub fn new(thing: Option<&'w Thing>, numbers: &'w Numbers) -> Result<Self> {
        let printed = thing.map(|thing| Profile::of(thing.model())).unwrap_or_default();
        let times = printed.occasions();
        let meant = |asked: &str| match times[..] {
            [] => {
                Err(Diagnostic::new(format!("no effect holds “{asked}”")).hint("name a character who has one").into())
            }
            _ => Ok::<_, Error>(times[saved::find_named(&times, asked, "time")?[0]]),
        };
        // Each time that holds, with its points.
        let mut holding: Named<u32> =
            printed.at_times.iter().filter(|it| it.usually).map(|it| (it.when.clone(), 1)).collect();
        for asked in &numbers.when {
            let with_points =
                asked.rsplit_once('=').and_then(|(words, points)| Some((words, points.trim().parse().ok()?)));
            let (words, points) = with_points.unwrap_or((asked, 1));
            let when = meant(words)?;
            let most =
                printed.at_times.iter().filter(|it| it.when == when).filter_map(|it| it.points).max().unwrap_or(1);
            if !(1..=most).contains(&points) {
                return Err(Diagnostic::new(format!("“{when}” takes from 1 to {most} points, not {points}")).into());
            }
            holding.insert(when.into(), points);
        }
        for asked in &numbers.unless {
            holding.shift_remove(meant(asked)?);
        }
        let under = |holding: &Named<u32>| {
            let effects =
                printed.at_times.iter().filter_map(|effect| Some(effect.with_points(*holding.get(&effect.when)?)));
            thing.map(|thing| Profile::under(thing.model(), effects.collect())).unwrap_or_default()
        };
        let occasion = |&when: &&str| {
            let mut others = holding.clone();
            let holds = others.shift_remove(when).is_some();
            others.extend((!holds).then(|| (when.into(), 1)));
            Occasion { when: when.into(), holds, otherwise: under(&others) }
        };
        Ok(Self { thing, numbers, profile: under(&holding), occasions: times.iter().map(occasion).collect() })
    }

    pub fn npc(&self) -> Option<&'w Npc> {
        if let Some(Thing::Npc(npc)) = self.thing { Some(npc) } else { None }
    }

    pub fn score(&self, stat: Stat) -> Result<i32> {
        self.score_in(&self.profile, stat)
    }

    fn score_in(&self, profile: &Profile, stat: Stat) -> Result<i32> {
        let scores = [&self.numbers.scores, &profile.scores].into_iter().find(|scores| scores.has(stat));
        scores.map(|scores| scores[stat]).ok_or_else(|| missing(&stat.name().to_lowercase()))
    }

    /// Whether it is a person's own figure, and not a number given in its place.
    pub fn owns(&self, ability: &Ability) -> bool {
        match ability {
            Ability::Plain => false,
            Ability::Characteristic(stat) => !self.numbers.scores.has(*stat),
            _ => true,
        }
    }

    /// The total, and the size of a major wound.
    pub fn hit_points(&self) -> Option<(i32, i32)> {
        let given = self.numbers.hit_points.map(|points| (points, outcomes::major_wound(points)));
        given.or(self.profile.figures.hit_points.zip(self.profile.figures.major_wound))
    }

    pub fn armor_in(&self, profile: &Profile) -> Dice {
        self.numbers.armor.clone().unwrap_or_else(|| profile.armor())
    }

    pub fn is_in_plate(&self) -> bool {
        self.numbers.plate || self.profile.having(Trait::Plate).is_some()
    }

    /// A number, a characteristic such as `POW` or `POWx3`, or the name of one of the character's skills or weapons.
    pub fn ability(&self, profile: &Profile, asked: &str) -> Result<(Ability, i32)> {
        if let Some(number) =
            asked.trim().trim_end_matches('%').parse().ok().filter(|number| (0..=10_000).contains(number))
        {
            return Ok((Ability::Plain, number));
        }
        if let Ok(stat) = asked.parse() {
            return Ok((Ability::Characteristic(stat), self.score_in(profile, stat)?));
        }
        if let Some((stat, times)) = asked
            .rsplit_once(['x', 'X', '×', '*'])
            .and_then(|(stat, times)| stat.parse().ok().zip(times.trim().parse::<u8>().ok()))
        {
            return Ok((Ability::Plain, self.score_in(profile, stat)? * i32::from(times)));
        }
        let Some(thing) = self.thing else {
            return Err(Diagnostic::new(format!("“{}” is not a number", words::shorten(asked)))
                .hint("to use a skill by its name, pass --character FILE")
                .into());
        };
        let of = |figures: &Named<i32>, ending: &str, ability: fn(String) -> Ability| -> Vec<(String, Ability, i32)> {
            figures.iter().map(|(name, &chance)| (format!("{name}{ending}"), ability(name.clone()), chance)).collect()
        };
        let figures = &profile.figures;
        let of_strikes = |ending: &str, chance: fn(&Strike) -> Option<i32>, ability: fn(String) -> Ability| {
            of(
                &profile.strikes.iter().filter_map(|it| Some((it.label.clone(), chance(it)?))).collect(),
                ending,
                ability,
            )
        };
        let all = [
            of(&figures.skills, "", Ability::Skill),
            of_strikes("", |it| Some(it.attack), Ability::Attack),
            of_strikes(" attack", |it| Some(it.attack), Ability::Attack),
            of_strikes(" parry", |it| it.parry, Ability::Parry),
            of(&figures.summoning, "", Ability::Summoning),
            of(&figures.rolls, "", |_| Ability::Plain),
        ];
        let is_unarmed = |name: &str| {
            profile.strikes.iter().any(|it| words::same(&format!("{} parry", it.label), name) && it.parry.is_none())
        };
        if is_unarmed(asked) {
            return Err(
                Diagnostic::new(format!("there is no {asked}: only a melee weapon or a shield can parry")).into()
            );
        }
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
