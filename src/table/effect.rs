//! What a row does to the figures of whoever gets it. `docs/effects.md` describes the keys.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice;
use crate::base::diagnostic::Diagnostic;
use crate::dice::Dice;

const MOST_POINTS: u32 = 100;
const LARGEST_FIGURE: i32 = 1_000_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effect {
    /// The figures that it touches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub on: Vec<String>,
    /// Only with this weapon or kind of weapon, or this way of moving.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub with: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gives: Option<Trait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub add: Option<Dice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<Dice>,
    /// It holds only then, as in “in total darkness”.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub when: String,
    /// Procedures take it to hold unless they are told otherwise.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub usually: bool,
    /// `add` is for each of up to so many magic points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    /// What it comes from, unless that is what holds it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    /// The part of a person that it goes with when that is rerolled.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub part: String,
}

choice! {
    /// What procedures and fights ask about, besides figures.
    pub enum Trait {
        Plate = "plate",
        Regenerates = "regenerates",
        Elusive = "elusive",
        Teleports = "teleports",
        Protected = "protected",
        Repulsive = "repulsive",
        Immaterial = "immaterial",
    }
}

impl Effect {
    pub fn adding(amount: Dice, on: &str) -> Self {
        Self { on: vec![on.into()], add: Some(amount), ..Self::default() }
    }

    pub fn always_holds(&self) -> bool {
        self.when.is_empty()
    }

    /// Named for `source`, unless it names its own.
    pub fn from(&self, source: &str) -> Self {
        Self { source: if self.source.is_empty() { source } else { &self.source }.into(), ..self.clone() }
    }

    pub fn with_points(&self, points: u32) -> Self {
        let points = points.min(self.points.unwrap_or(1)) as i32;
        Self { add: self.add.as_ref().map(|add| add.repeated(points)), points: None, ..self.clone() }
    }

    /// Of several, sums come first, then shares, then caps, and last what sets a figure outright.
    pub fn turn(&self) -> u8 {
        [self.set.is_some(), self.most.is_some(), self.times.is_some()]
            .iter()
            .fold(0, |turn, &has| 2 * turn + u8::from(has))
    }

    /// A share is rounded up.
    pub fn on_number(&self, figure: i32) -> i32 {
        let sum =
            (figure + self.add.as_ref().and_then(Dice::number).unwrap_or(0)).clamp(-LARGEST_FIGURE, LARGEST_FIGURE);
        let share = (i64::from(sum) * self.hundredths() + 99).div_euclid(100) as i32;
        self.set.as_ref().and_then(Dice::number).unwrap_or(share.min(self.most.unwrap_or(LARGEST_FIGURE)))
    }

    pub fn on_dice(&self, figure: &Dice) -> Dice {
        let (sum, hundredths) = (figure.plus(&self.add.clone().unwrap_or_default()).tidy(), self.hundredths());
        let common = (1..=100).rfind(|part| 100 % part == 0 && hundredths % part == 0).unwrap_or(1);
        self.set.clone().unwrap_or_else(|| sum.scaled(hundredths / common, 100 / common))
    }

    fn hundredths(&self) -> i64 {
        self.times.map_or(100, |times| (times * 100.0).round() as i64)
    }

    /// As in “+20%”, “halved” or “at most 25%”.
    pub fn change(&self, unit: &str) -> String {
        let each = self.points.map(|most| format!(" for each magic point, up to {most},")).unwrap_or_default();
        let parts = [
            self.add.as_ref().map(|add| format!("{}{unit}{each}", add.signed().replace('-', "−"))),
            self.times.map(|times| if times == 0.5 { "halved".into() } else { format!("× {times}") }),
            self.most.map(|most| format!("at most {most}{unit}")),
            self.set.as_ref().map(|set| format!("set to {set}{unit}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
    }

    pub fn trait_in_words(&self) -> Option<String> {
        let figure = self.add.clone().unwrap_or_default();
        Some(match self.gives? {
            Trait::Plate => "falls hard and seldom catches fire, as in plate".into(),
            Trait::Regenerates => format!("heals {figure} each round"),
            Trait::Elusive => "halves the chance to hit".into(),
            Trait::Teleports => "first attack of a round meets no defence, unless the foe rolls POW × 3".into(),
            Trait::Protected => "harmed only by demon weapons and things of Chaos".into(),
            Trait::Repulsive => format!("a foe who fails to face it is at {}%", figure.signed().replace('-', "−")),
            Trait::Immaterial => format!("harmed only by a foe who wins a struggle of POW, for {figure}"),
        })
    }

    /// What is wrong with it, whatever it touches.
    pub fn fault(&self) -> Option<Diagnostic> {
        let changes = self.add.is_some() || self.turn() > 0;
        let (key, fault) = match self.gives {
            Some(_) if !self.on.is_empty() || self.turn() > 0 => ("gives", "goes only with “add” and “when”"),
            Some(Trait::Regenerates | Trait::Repulsive | Trait::Immaterial) if !changes => {
                ("gives", "needs “add” for this trait")
            }
            None if self.on.is_empty() => ("effects", "each need “on” or “gives”"),
            None if !changes => ("on", "needs one of “add”, “times”, “most” and “set”"),
            _ if self.times.is_some_and(|times| !(0.0..=10.0).contains(&times)) => ("times", "must be from 0 to 10"),
            _ if self.usually && self.always_holds() => ("usually", "needs “when”"),
            _ if self.points.is_some() && self.always_holds() => ("points", "needs “when”"),
            _ if self.points.is_some_and(|most| !(1..=MOST_POINTS).contains(&most)) => {
                ("points", "must be from 1 to 100")
            }
            _ => return None,
        };
        let hint = "write an effect as in { on = \"Listen\", add = 20, when = \"in the dark\" }";
        Some(Diagnostic::new(format!("“{key}” {fault}")).about(key).hint(hint))
    }
}
