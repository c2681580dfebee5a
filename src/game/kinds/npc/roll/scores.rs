//! Characteristics: rolled, modified, and then moved as far as the request needs.

use std::collections::BTreeMap;

use super::Maker;
use crate::dice::{Dice, Rng};
use crate::game::content::ScoreModifier;
use crate::game::kinds::npc::request::Sorcerer;
use crate::game::rules::{classic, common, elric, target};
use crate::table::characteristics::Stat::{Int, Pow};
use crate::table::characteristics::{Characteristics, Stat};
use crate::table::{Effect, Roller};

/// Sets of scores to try for one that suits the class, before the request simply wins.
const ATTEMPTS: usize = 40;

impl Maker<'_> {
    pub(super) fn roll_scores(&mut self) {
        let mut roller = self.roller("scores");
        for _ in 0..ATTEMPTS {
            roller.subject.scores =
                if self.is_classic() { self.classic_scores(&mut roller) } else { self.elric_scores(&mut roller) };
            self.adjust(&mut roller.subject.scores, &mut roller.rng);
            if self.suits_the_class(&roller) {
                break;
            }
        }
        self.npc.characteristics = roller.subject.scores;
        if let Some(wings) = self.kindred.and_then(|kindred| kindred.wings.as_ref()) {
            match roller.rng.percent(elric::characteristic_roll(self.npc.characteristics[Pow])) {
                true => self.npc.tags.push("winged".into()),
                false => self.affect(
                    [Effect::adding((wings.run - common::HUMAN_MOVE).into(), target::MOVE)],
                    "a wingless birth",
                    None,
                ),
            }
        }
    }

    fn classic_scores(&self, roller: &mut Roller) -> Characteristics {
        let dice = Dice::new(3, 6);
        roller.subject.scores = Characteristics::default();
        while roller.subject.scores.total() < classic::LEAST_TOTAL {
            roller.subject.scores =
                classic::STATS.map(|stat| (stat, dice.score(&mut roller.rng))).into_iter().collect();
        }
        modified(roller, &self.nation.modifiers, 100)
    }

    fn elric_scores(&self, roller: &mut Roller) -> Characteristics {
        let dice = Dice::new(2, 6);
        roller.subject.scores = elric::STATS.map(|stat| (stat, dice.score(&mut roller.rng) + 6)).into_iter().collect();
        if let Some(kindred) = self.kindred {
            // In this edition the modifiers are the same for both sexes.
            roller.subject.tag("female");
            if let Some(homeland) = self.content.nations.find(&kindred.nation) {
                roller.subject.scores = modified(roller, &homeland.modifiers, kindred.blood);
            }
            roller.subject.scores = modified(roller, &kindred.modifiers, 100);
        }
        let mut scores = roller.subject.scores.clone();
        elric::AGEING
            .iter()
            .cycle()
            .take(elric::points_lost_to_age(self.npc.age.unwrap_or(0)))
            .for_each(|&stat| scores[stat] -= 1);
        scores
    }

    fn adjust(&self, scores: &mut Characteristics, rng: &mut Rng) {
        let fixed = &self.request.fixed;
        let ceiling = |stat| self.ceiling(stat);
        scores.0.iter_mut().for_each(|(&stat, score)| *score = (*score).clamp(classic::LEAST_SCORE, ceiling(stat)));
        let open = rng.shuffled(
            scores
                .0
                .iter()
                .filter(|&(&stat, &score)| !fixed.contains_key(&stat) && score < ceiling(stat))
                .map(|(&stat, _)| stat),
        );
        open.into_iter().take(self.tier.raises as usize).for_each(|stat| scores[stat] += 1);
        self.raise_to_least(scores, rng);
        fixed.iter().for_each(|(&stat, &score)| scores[stat] = score);
        if self.sorcerer.is_wanted() {
            self.make_fit_for_sorcery(scores, rng);
        }
    }

    /// To what their archetype and their trades need, as far as those are known yet.
    pub(super) fn raise_to_least(&self, scores: &mut Characteristics, rng: &mut Rng) {
        let of_trades = self.occupations().filter(|_| !self.request.options.pc).flat_map(|trade| &trade.least);
        for (&stat, &least) in self.archetype.iter().flat_map(|archetype| &archetype.least).chain(of_trades) {
            // A little above the floor, so that a squad is not all of one strength.
            if scores[stat] < least && !self.request.fixed.contains_key(&stat) {
                scores[stat] = (least + rng.die(3) - 1).min(self.ceiling(stat));
            }
        }
    }

    fn ceiling(&self, stat: Stat) -> i32 {
        if self.is_classic() { i32::MAX } else { elric::ceiling(stat) }
    }

    fn make_fit_for_sorcery(&self, scores: &mut Characteristics, rng: &mut Rng) {
        let is_open = |stat: Stat| !self.request.fixed.contains_key(&stat);
        let asked = if let Sorcerer::Rank(rank) = self.sorcerer { Some(rank) } else { None };
        let (key, least) = if self.is_classic() { (Int, classic::SORCERER_INT) } else { (Pow, elric::CASTER_POW) };
        if scores[key] < least {
            scores[key] = least + rng.die(3) - 1;
        }
        let total_for = |rank: usize| self.content.ranks.at(rank - 1).map(|rank| rank.least);
        let Some(lowest) = total_for(asked.unwrap_or(1)).filter(|_| self.is_classic() || asked.is_some()) else {
            return;
        };
        let highest = asked.and_then(|rank| total_for(rank + 1)).map_or(i32::MAX, |next| next - 1).max(lowest);
        if (lowest..=highest).contains(&scores.sum(&[Int, Pow])) {
            return;
        }
        let target = (lowest + rng.die(4) - 1).min(highest);
        while scores.sum(&[Int, Pow]) != target {
            let step = (target - scores.sum(&[Int, Pow])).signum();
            let floor = |stat| if stat == key { least } else { classic::LEAST_SCORE };
            let movable = [Pow, Int].into_iter().filter(|&stat| is_open(stat) && scores[stat] + step >= floor(stat));
            // The lower score rises first, and the higher falls first.
            let Some(stat) = movable.min_by_key(|&stat| scores[stat] * step) else { return };
            scores[stat] += step;
        }
    }

    /// Some nations force a class on the gifted, and make a sorcerer of everyone who qualifies.
    fn suits_the_class(&self, roller: &Roller) -> bool {
        let gift_agrees = self.nation.gifted.as_ref().zip(self.request.trades.first()).is_none_or(|(gifted, trade)| {
            let (is_gifted, wants_gift) = (gifted.when.holds(&roller.subject), trade.class.name() == gifted.class);
            if wants_gift { is_gifted || self.nation.only.is_empty() } else { !is_gifted || self.sorcerer.is_wanted() }
        });
        let would_be_sorcerer = self.nation.sorcerous && self.rank_for(&roller.subject.scores) > 0;
        !self.is_classic() || (gift_agrees && !(self.sorcerer == Sorcerer::Never && would_be_sorcerer))
    }
}

/// The subject's scores with `share` per cent of each modifier. Conditions read the scores as they were.
fn modified(roller: &mut Roller, modifiers: &BTreeMap<Stat, ScoreModifier>, share: i32) -> Characteristics {
    let mut scores = roller.subject.scores.clone();
    for (&stat, modifier) in modifiers.iter().filter(|(_, modifier)| modifier.when.holds(&roller.subject)) {
        scores[stat] += modifier.by.score(&mut roller.rng).saturating_mul(share) / 100;
    }
    scores
}
