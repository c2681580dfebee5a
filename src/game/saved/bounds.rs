//! Figures that cannot be.

use std::ops::RangeInclusive;

use crate::base::diagnostic::Diagnostic;
use crate::base::words;
use crate::dice::Dice;
use crate::game::money::Money;
use crate::game::rules::{Figures, target};
use crate::table::Effect;

const ANY: RangeInclusive<i64> = 0..=i64::MAX;
const SOME: RangeInclusive<i64> = 1..=i64::MAX;
const PERCENT: RangeInclusive<i64> = 0..=100;

#[derive(Default)]
pub struct Bounds(pub Vec<Diagnostic>);

impl Bounds {
    pub fn hold(&mut self, name: &str, figure: impl Into<Option<i32>>, range: RangeInclusive<i64>) {
        let Some(figure) = figure.into().filter(|&figure| !range.contains(&figure.into())) else { return };
        let (shown, (low, high)) = (words::shorten(name), range.into_inner());
        let bounds = if high == i64::MAX { format!("{low} or more") } else { format!("from {low} to {high}") };
        self.0.push(Diagnostic::new(format!("“{shown}” must be {bounds}, not {figure}")).about(name));
    }

    pub fn not_negative(&mut self, name: &str, figure: impl Into<Option<i32>>) {
        self.hold(name, figure, ANY);
    }

    pub fn effects<'s>(&mut self, effects: Vec<Effect>, skills: impl Iterator<Item = &'s str> + Clone) {
        for mut effect in effects {
            self.0.extend(target::fault(&effect, skills.clone()));
            let found = |dice: &mut Dice| {
                Diagnostic::new(format!("{dice} must be rolled first, since only damage and armour take dice"))
            };
            self.0.extend(target::unrolled(&mut effect).map(found).map(|found| found.about("effects")));
        }
    }

    pub fn worth(&mut self, name: &str, sum: impl Into<Option<Money>>) {
        let found = |sum| Diagnostic::new(format!("“{name}” must be 0 or more, not {sum}")).about(name);
        self.0.extend(sum.into().filter(|&sum| sum < Money::default()).map(found));
    }

    pub fn figures(&mut self, set: &Figures) {
        let any = [
            ("hit_points", set.hit_points),
            ("major_wound", set.major_wound),
            ("magic_points", set.magic_points),
            ("encumbrance", set.encumbrance),
            ("move", set.movement),
        ];
        any.into_iter().for_each(|(name, figure)| self.hold(name, figure, ANY));
        self.hold("height", set.height, SOME);
        self.hold("weight", set.weight, SOME);
        self.hold("sanity", set.sanity, PERCENT);
        self.hold("madness_threshold", set.madness_threshold, PERCENT);
        self.hold("bind_chance", set.bind_chance, PERCENT);
        self.worth("income", set.income);
        self.worth("value", set.value);
        let chances = [&set.skills, &set.rolls, &set.summoning, &set.attack, &set.parry];
        chances.into_iter().flatten().for_each(|(name, &chance)| self.hold(name, chance, 0..=1000));
    }
}
