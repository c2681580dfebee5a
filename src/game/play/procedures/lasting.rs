//! Harm that outlasts a procedure: effects that are rolled, applied, and kept with the character.

use super::Referee;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::game::kinds::Thing;
use crate::game::rules::{Profile, Target, target};
use crate::game::terms::Edition;
use crate::table::Effect;
use crate::table::characteristics::Stat;

impl Referee<'_> {
    /// A characteristic after the harm done so far.
    pub(super) fn score_now(&self, stat: Stat) -> Result<i32> {
        let (score, target) = (self.who.score(stat)?, Target::Score(stat));
        let Some(thing) = self.who.thing.filter(|_| !self.who.numbers.scores.has(stat)) else {
            return Ok(target.changed(score, &self.lasting).max(0));
        };
        let effects = self.who.profile.holding.iter().chain(&self.lasting);
        Ok(target.changed(Profile::bare(thing.model()).scores[stat], effects).max(0))
    }

    pub(super) fn harm_for_good(&mut self, effects: impl IntoIterator<Item = Effect>, source: &str) -> Result<()> {
        for effect in effects {
            let (mut effect, mut rolled) = (effect.from(source), String::new());
            if self.edition == Edition::Elric {
                effect.on = effect.on.iter().filter_map(|name| target::in_elric(name)).collect();
                if effect.on.is_empty() && effect.gives.is_none() {
                    continue;
                }
            }
            for dice in target::unrolled(&mut effect) {
                // Real dice give the size of a loss, without its sign.
                let sign = if *dice.range().end() < 0 { -1 } else { 1 };
                let size = dice.scaled(sign.into(), 1);
                (*dice, rolled) = ((sign * self.roll(&size)?).into(), format!(" ({size})"));
            }
            let (names, units): (Vec<String>, Vec<&str>) = effect.on.iter().map(|name| target::in_prose(name)).unzip();
            let Some(unit) = units.first().filter(|_| effect.always_holds()) else {
                self.lasting.push(effect);
                continue;
            };
            let change = format!("For good: {} {}{rolled}", words::list(&names, "and"), effect.change(unit));
            let stats: Vec<Stat> = effect.on.iter().filter_map(|name| name.parse().ok()).collect();
            let takes_hit_points = Target::CurrentHitPoints.is_touched_by(&effect);
            self.health
                .iter_mut()
                .for_each(|health| health.left = Target::CurrentHitPoints.changed(health.left, [&effect]));
            effect.on.retain(|name| !Target::CurrentHitPoints.is_called(name));
            self.take_shares_now(&mut effect);
            self.lasting.extend(Some(effect).filter(|effect| !effect.on.is_empty()));
            let scores = stats.iter().filter_map(|&stat| Some(format!("{stat} {}", self.score_now(stat).ok()?)));
            let points =
                self.health.filter(|_| takes_hit_points).map(|it| words::counted(it.left.into(), "hit points"));
            let left: Vec<String> = scores.chain(points).collect();
            self.say(if left.is_empty() {
                change + "."
            } else {
                format!("{change}, leaving {}.", words::list(&left, "and"))
            });
            if stats.contains(&Stat::Con) && self.score_now(Stat::Con).is_ok_and(|score| score == 0) {
                self.die_of("No CON is left, and they die.");
            }
        }
        Ok(())
    }

    /// A share of a characteristic is of what there is now, so it is kept as a sum that later harm cannot change.
    fn take_shares_now(&mut self, effect: &mut Effect) {
        for name in std::mem::take(&mut effect.on) {
            match name.parse().ok().filter(|_| effect.turn() > 0).and_then(|stat| self.score_now(stat).ok()) {
                Some(now) => {
                    self.lasting.push(Effect::adding((effect.on_number(now) - now).into(), &name).from(&effect.source))
                }
                None => effect.on.push(name),
            }
        }
    }

    pub(super) fn keep_lasting(&mut self) {
        if self.lasting.is_empty() {
            return;
        }
        let lasting = std::mem::take(&mut self.lasting);
        self.record("effects", &lasting);
        let sources: indexmap::IndexSet<&str> = lasting.iter().map(|effect| effect.source.as_str()).collect();
        let change = format!("lasting harm from {}", words::list(&Vec::from_iter(sources), "and"));
        if let Some(mut npc) = self.who.npc().cloned() {
            npc.effects.extend(lasting);
            self.content.refresh(&mut npc);
            self.working.improved = Some((Thing::Npc(Box::new(npc)), change));
        }
    }
}
