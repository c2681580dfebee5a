//! One fight: the opening, the rounds, and who strikes whom.

use std::cmp::Reverse;

use super::{Fight, Fighter, Side};
use crate::dice::Rng;
use crate::game::rules::outcomes::{self, MASTERY, MOST_ON_ONE};
use crate::table::Trait;

/// A fight that nobody can end is a draw after this many.
const MOST_ROUNDS: i32 = 100;

#[derive(Clone, Default)]
pub struct State {
    pub hit_points: i32,
    /// Before what wounds take from it for the time being.
    pub dexterity: i32,
    pub lost_to_minor_wounds: i32,
    pub has_major_wound: bool,
    /// Dead, senseless, stunned or collapsed.
    pub is_out: bool,
    /// The last round that someone with a major wound can fight.
    pub collapses_after: Option<i32>,
    /// A person's weapon in hand. Those before it are broken or lost.
    pub arm: usize,
    pub has_lost_shield: bool,
    pub has_dropped_weapon: bool,
    /// How many attacks are still to be made at half chance.
    pub hampered: i32,
    /// What revulsion takes from their chances, once they have met its cause.
    pub revulsion: Option<i32>,
    pub target: Option<usize>,
    pub attackers: usize,
    pub parries: i32,
    pub has_attacked: bool,
    /// The first round in which they can defend, and attack.
    pub defends_from: i32,
    pub attacks_from: i32,
}

pub struct Bout<'b> {
    pub fight: &'b Fight<'b>,
    pub rng: Rng,
    pub states: Vec<State>,
    pub round: i32,
    pub log: Option<Vec<String>>,
}

impl<'b> Bout<'b> {
    pub fn new(fight: &'b Fight<'b>, rng: Rng, log: Option<Vec<String>>) -> Self {
        let states = fight
            .fighters
            .iter()
            .map(|fighter| State { hit_points: fighter.hit_points, dexterity: fighter.dexterity, ..State::default() })
            .collect();
        Self { fight, rng, states, round: 0, log }
    }

    pub fn tell(&mut self, line: impl FnOnce() -> String) {
        if let Some(log) = &mut self.log {
            log.push(line());
        }
    }

    pub fn fighter(&self, who: usize) -> &'b Fighter {
        self.fight.fighters[who]
    }

    fn members(&self, side: Side) -> std::ops::Range<usize> {
        if side == Side::Party { 0..self.fight.party_size } else { self.fight.party_size..self.states.len() }
    }

    pub fn friends_of(&self, who: usize) -> std::ops::Range<usize> {
        self.members(if who < self.fight.party_size { Side::Party } else { Side::Foes })
    }

    fn foes_of(&self, who: usize) -> std::ops::Range<usize> {
        self.members(if who < self.fight.party_size { Side::Foes } else { Side::Party })
    }

    fn stands(&self, side: Side) -> bool {
        self.states[self.members(side)].iter().any(|state| !state.is_out)
    }

    /// Returns the side that is left standing.
    pub fn play(&mut self) -> Option<Side> {
        if let Some(side) = self.fight.opening.ambush {
            self.ambush(side);
        }
        let mut order = Vec::with_capacity(self.states.len());
        while self.stands(Side::Party) && self.stands(Side::Foes) && self.round < MOST_ROUNDS {
            self.round += 1;
            let (round, is_volley) = (self.round, self.round == 1 && self.fight.opening.volley);
            self.tell(|| format!("Round {round}{}", if is_volley { ": the volley" } else { "" }));
            self.play_round(is_volley, &mut order);
        }
        let winner = match (self.stands(Side::Party), self.stands(Side::Foes)) {
            (true, false) => Some(Side::Party),
            (false, true) => Some(Side::Foes),
            _ => None,
        };
        self.tell(|| {
            winner
                .map_or(
                    "Neither side wins.",
                    |side| if side == Side::Party { "The party wins." } else { "The party loses." },
                )
                .into()
        });
        winner
    }

    fn ambush(&mut self, side: Side) {
        let skill = self.members(side).map(|who| self.fighter(who).ambush).max().unwrap_or(0);
        let surprise = self.rng.percent(skill.min(99)).then(|| self.rng.die(4) - 1);
        self.tell(|| {
            surprise.map_or("The Ambush roll fails, so each victim may See it coming.".into(), |rounds| {
                format!("The ambush gives {} of surprise.", crate::base::words::counted(rounds.into(), "rounds"))
            })
        });
        for who in self.foes_of(self.members(side).start) {
            let fighter = self.fighter(who);
            let is_master = fighter.arms.first().is_some_and(|arm| arm.attack.min(arm.parry) >= MASTERY);
            (self.states[who].defends_from, self.states[who].attacks_from) = match surprise {
                Some(rounds) => (rounds + 1, rounds + 1),
                None if self.rng.percent(fighter.see.min(99)) => (1, if is_master { 1 } else { 2 }),
                None => (2, 3),
            };
            let State { defends_from, attacks_from, .. } = self.states[who];
            self.tell(|| {
                format!(
                    "  {} can defend from round {defends_from}, and attack from round {attacks_from}.",
                    fighter.name
                )
            });
        }
    }

    fn play_round(&mut self, is_volley: bool, order: &mut Vec<(Reverse<i32>, i32, usize)>) {
        order.clear();
        for (who, state) in self.states.iter_mut().enumerate().filter(|(_, state)| !state.is_out) {
            (state.parries, state.has_attacked) = (0, false);
            // Ties are shuffled, so that neither side gains by being listed first.
            order.push((
                Reverse(outcomes::wounded_dexterity(
                    state.dexterity,
                    state.lost_to_minor_wounds,
                    state.has_major_wound,
                )),
                self.rng.die(1 << 30),
                who,
            ));
        }
        order.sort_unstable();
        if self.log.is_some() {
            let turns: Vec<String> = order
                .iter()
                .map(|&(dexterity, _, who)| format!("{} {}", self.fighter(who).name, dexterity.0))
                .collect();
            self.tell(|| format!("  DEX: {}.", turns.join(", ")));
        }
        for together in order.chunk_by_mut(|a, b| a.0 == b.0) {
            // Those of equal DEX strike at the same moment, so each chooses a target before any blow lands.
            for (_, strikes, who) in together.iter_mut() {
                *strikes = i32::from(
                    !self.states[*who].is_out
                        && self.round >= self.states[*who].attacks_from
                        && self.choose_target(*who),
                );
            }
            for &(_, _, who) in together.iter().filter(|entry| entry.1 == 1) {
                if is_volley { self.shoot(who) } else { self.attack(who) }
            }
        }
        (0..self.states.len()).for_each(|who| self.end_round(who));
    }

    /// They keep their foe while that one fights, and then turn on whichever has fewest against it.
    fn choose_target(&mut self, who: usize) -> bool {
        if self.states[who].target.is_none_or(|target| self.states[target].is_out) {
            let foes = self.foes_of(who);
            let first = self.rng.die(foes.len() as i32) as usize - 1;
            let is_open = |&foe: &usize| {
                !self.states[foe].is_out && (!self.fighter(foe).is_person || self.states[foe].attackers < MOST_ON_ONE)
            };
            let target = (foes.start + first..foes.end)
                .chain(foes.start..foes.start + first)
                .filter(is_open)
                .min_by_key(|&foe| self.states[foe].attackers);
            target.into_iter().for_each(|target| self.states[target].attackers += 1);
            self.states[who].target = target;
        }
        self.states[who].target.is_some()
    }

    pub fn put_out(&mut self, who: usize, how: &str) {
        if !std::mem::replace(&mut self.states[who].is_out, true) {
            self.states[who].target.into_iter().for_each(|target| self.states[target].attackers -= 1);
        }
        let name = &self.fighter(who).name;
        self.tell(|| format!("    {name} {how}."));
    }

    fn end_round(&mut self, who: usize) {
        let fighter = self.fighter(who);
        if self.states[who].is_out {
            return;
        }
        if let Some(regained) = fighter.having(Trait::Regenerates).next()
            && self.states[who].hit_points < fighter.hit_points
        {
            let state = &mut self.states[who];
            let healed = (state.hit_points + regained.score(&mut self.rng).max(0)).min(fighter.hit_points);
            (state.hit_points, state.lost_to_minor_wounds) =
                (healed, state.lost_to_minor_wounds.min(fighter.hit_points - healed));
            self.tell(|| format!("  {} knits together, to {healed} hit points.", fighter.name));
        }
        if self.states[who].collapses_after.is_some_and(|last| self.round >= last) {
            self.put_out(who, "collapses from the major wound");
        }
    }
}
