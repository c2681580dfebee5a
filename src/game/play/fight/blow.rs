//! One attack, from the roll to the wound.

use super::Arm;
use super::bout::Bout;
use crate::dice::Dice;
use crate::game::kinds::npc::WeaponKind;
use crate::game::rules::outcomes::{self, MASTERY, Outcome, PARRY_PENALTY, Wound};
use crate::game::rules::{Target, common, target};
use crate::table::characteristics::Stat;
use crate::table::{Effect, Trait};

const RIPOSTE_PENALTY: i32 = 20;

#[derive(Clone, Copy)]
enum Defence<'b> {
    Dodge,
    Parry(&'b Arm),
}

impl<'b> Bout<'b> {
    fn check(&mut self, who: usize, chance: i32) -> (i32, Outcome) {
        let roll = self.rng.die(100);
        (roll, outcomes::outcome(self.fighter(who).edition, chance, roll))
    }

    fn in_hand(&self, who: usize) -> Option<&'b Arm> {
        self.fighter(who).arms.get(self.states[who].arm).filter(|_| !self.states[who].has_dropped_weapon)
    }

    pub fn shoot(&mut self, who: usize) {
        if let Some((missile, target)) = self.fighter(who).missile.as_ref().zip(self.states[who].target) {
            self.strike(who, target, missile, 0, false);
        }
    }

    pub fn attack(&mut self, who: usize) {
        let (fighter, Some(target)) = (self.fighter(who), self.states[who].target) else { return };
        if std::mem::take(&mut self.states[who].has_dropped_weapon) {
            return self.tell(|| format!("  {} picks up the weapon.", fighter.name));
        }
        let foe = self.fighter(target);
        if let Some(penalty) = foe.having(Trait::Repulsive).next().filter(|_| self.states[who].revulsion.is_none()) {
            let is_steady = self.rng.percent(fighter.nerve.min(99));
            self.tell(|| {
                format!(
                    "  {} {} revulsion ({}%).",
                    fighter.name,
                    if is_steady { "masters" } else { "gives way to" },
                    fighter.nerve
                )
            });
            self.states[who].revulsion = Some(if is_steady { 0 } else { -penalty.score(&mut self.rng) });
        }
        if let Some(harm) = foe.having(Trait::Immaterial).next() {
            return self.struggle(who, target, harm);
        }
        let mut is_unseen = fighter.is(Trait::Teleports) && !self.rng.percent(foe.power * 3);
        if is_unseen {
            self.tell(|| format!("  {} appears behind {}.", fighter.name, foe.name));
        }
        let arms =
            if fighter.is_person { self.in_hand(who).map_or(&[][..], std::slice::from_ref) } else { &fighter.arms };
        for arm in arms {
            self.strike(who, target, arm, 0, std::mem::take(&mut is_unseen));
        }
    }

    fn struggle(&mut self, who: usize, target: usize, harm: &Dice) {
        let (fighter, foe) = (self.fighter(who), self.fighter(target));
        let wins = self.rng.percent(common::resistance(fighter.power, foe.power));
        self.states[who].has_attacked = true;
        self.tell(|| {
            format!("  {} pits POW against {}, and {}.", fighter.name, foe.name, if wins { "wins" } else { "loses" })
        });
        if wins {
            let damage = harm.score(&mut self.rng).max(0);
            self.wound(target, damage, false);
        }
    }

    fn revulsion(&self, who: usize) -> i32 {
        self.states[who].revulsion.unwrap_or(0)
    }

    fn strike(&mut self, who: usize, target: usize, arm: &'b Arm, penalty: i32, is_unseen: bool) {
        let (fighter, foe) = (self.fighter(who), self.fighter(target));
        let halvings = foe.having(Trait::Elusive).count() + usize::from(self.states[who].hampered > 0);
        let chance = (0..halvings)
            .fold((arm.attack - penalty - self.revulsion(who)).max(0), |chance, _| common::half_rounded_up(chance));
        self.states[who].hampered = (self.states[who].hampered - 1).max(0);
        self.states[who].has_attacked = true;
        let (roll, hit) = self.check(who, chance);
        let verdict = ["a fumble", "a miss", "a hit", "a critical hit"][hit as usize];
        self.tell(|| {
            format!("  {} attacks {} ({}, {roll} against {chance}): {verdict}.", fighter.name, foe.name, arm.name)
        });
        if hit == Outcome::Fumble {
            self.fumble(who, arm);
        }
        if !hit.succeeds() || (!is_unseen && self.defend(target, who, arm, hit)) {
            return;
        }
        let is_critical = hit == Outcome::Critical;
        if !outcomes::can_be_hurt(&foe.traits, arm.demon.is_some() || fighter.is_chaos_born) {
            return self.tell(|| format!("    It does {} no harm.", foe.name));
        }
        let (damage, armor) = (arm.damage.score(&mut self.rng), foe.armor.score(&mut self.rng));
        self.wound(target, outcomes::damage_taken(damage, armor, is_critical), is_critical);
    }

    /// The defence with the best chance, if any has one.
    fn best_defence(&self, who: usize, against: &Arm) -> Option<(Defence<'b>, i32)> {
        let (fighter, state) = (self.fighter(who), &self.states[who]);
        if state.is_out || self.round < state.defends_from {
            return None;
        }
        let shield = fighter.shield.as_ref().filter(|_| !state.has_lost_shield);
        let weapon = if fighter.is_person { self.in_hand(who) } else { fighter.guard.as_ref() };
        let parries = weapon
            .filter(|_| !against.is_shot)
            .into_iter()
            .chain(shield)
            .map(|arm| (Defence::Parry(arm), arm.parry - PARRY_PENALTY * state.parries));
        let dodge = (!state.has_attacked && !against.is_shot).then_some((Defence::Dodge, fighter.dodge));
        parries
            .chain(dodge)
            .map(|(defence, chance)| (defence, chance - self.revulsion(who)))
            .filter(|&(_, chance)| chance > 0)
            .max_by_key(|&(_, chance)| chance)
    }

    /// Whether the blow is stopped.
    fn defend(&mut self, who: usize, attacker: usize, against: &'b Arm, hit: Outcome) -> bool {
        let Some((defence, chance)) = self.best_defence(who, against) else { return false };
        let (name, (roll, outcome)) = (&self.fighter(who).name, self.check(who, chance));
        let Defence::Parry(arm) = defence else {
            self.tell(|| {
                format!(
                    "    {name} dodges ({roll} against {chance}): {}.",
                    if outcome >= hit { "clear" } else { "too slow" }
                )
            });
            return outcome >= hit;
        };
        self.states[who].parries += 1;
        self.tell(|| format!("    {name} parries ({}, {roll} against {chance}): {}.", arm.name, outcome.name()));
        if outcome == Outcome::Fumble {
            self.fumble(who, arm);
        }
        if !outcome.succeeds() {
            return false;
        }
        if outcome == Outcome::Critical && (against.demon.is_none() || hit == Outcome::Critical) {
            self.shatter(attacker, against, 1);
        }
        let has_broken = hit == Outcome::Critical && self.shatter(who, arm, 1);
        if !has_broken
            && arm.kind == WeaponKind::Melee
            && against.kind != WeaponKind::Missile
            && arm.attack.min(arm.parry) >= MASTERY
            && !self.states[attacker].is_out
        {
            self.tell(|| format!("    {name} ripostes."));
            self.strike(who, attacker, arm, if self.states[who].has_attacked { RIPOSTE_PENALTY } else { 0 }, false);
        }
        true
    }

    /// Breaks a weapon or shield, unless a demon in it rolls its CON times `save`.
    fn shatter(&mut self, who: usize, arm: &Arm, save: i32) -> bool {
        let breaks = matches!(arm.kind, WeaponKind::Melee | WeaponKind::Shield)
            && !arm.demon.is_some_and(|constitution| self.rng.percent(constitution * save));
        if breaks {
            self.lose(who, arm, "breaks");
        }
        breaks
    }

    fn lose(&mut self, who: usize, arm: &Arm, how: &str) {
        let (name, state) = (&self.fight.fighters[who].name, &mut self.states[who]);
        if arm.kind == WeaponKind::Shield {
            state.has_lost_shield = true
        } else {
            state.arm += 1
        }
        self.tell(|| format!("    The {} of {name} {how}.", arm.name));
    }

    fn fumble(&mut self, who: usize, arm: &Arm) {
        let table = self.fight.fumbles[match arm.kind {
            WeaponKind::Melee | WeaponKind::Shield => 0,
            WeaponKind::Missile => 1,
            WeaponKind::Natural => 2,
        }];
        let row = table.pick(&mut self.rng, |_, _| true).map(|at| &table.rows[at]);
        let name = &self.fighter(who).name;
        match (row.and_then(|row| row.tags.first()).map_or("", String::as_str), arm.kind) {
            ("friend", _) => {
                let friends: Vec<usize> =
                    self.friends_of(who).filter(|&friend| friend == who || !self.states[friend].is_out).collect();
                let (friend, damage) = (
                    self.rng.pick(&friends).copied().unwrap_or(who),
                    common::half_rounded_up(arm.damage.score(&mut self.rng)),
                );
                self.hurt_by_accident(friend, damage);
            }
            // A missile weapon is not used again after the volley.
            (_, WeaponKind::Missile) => {}
            ("drop", WeaponKind::Melee) => {
                self.states[who].has_dropped_weapon = true;
                self.tell(|| format!("    {name} drops the {}.", arm.name));
            }
            ("drop" | "fling", _) => self.lose(who, arm, "flies out of reach"),
            ("break", _) => _ = self.shatter(who, arm, 5),
            (mishap @ ("fall" | "sprain"), _) => {
                let attacks = if mishap == "fall" { 1 } else { self.rng.die(6) };
                self.states[who].hampered = attacks;
                self.tell(|| {
                    format!(
                        "    A {mishap} leaves {name} at half chance for {}.",
                        crate::base::words::counted(attacks.into(), "attacks")
                    )
                });
            }
            ("self", _) => {
                let damage = arm.damage.score(&mut self.rng);
                self.hurt_by_accident(who, damage);
            }
            _ => {}
        }
    }

    fn hurt_by_accident(&mut self, who: usize, damage: i32) {
        let armor = self.fighter(who).armor.score(&mut self.rng);
        self.wound(who, outcomes::damage_taken(damage, armor, false), false);
    }

    fn wound(&mut self, who: usize, damage: i32, is_critical: bool) {
        let (fighter, state) = (self.fighter(who), &mut self.states[who]);
        let wound = outcomes::wound(damage, state.hit_points, fighter.major_wound, is_critical);
        state.hit_points -= damage;
        state.lost_to_minor_wounds += if wound == Wound::Minor { damage } else { 0 };
        let left = state.hit_points;

        self.tell(|| match wound {
            Wound::None => format!("    {} takes no damage.", fighter.name),
            _ => format!(
                "    {} takes {damage}{}, and has {} left.",
                fighter.name,
                if wound == Wound::Major { ", a major wound" } else { "" },
                left.max(0)
            ),
        });
        if wound == Wound::Major {
            self.major_wound(who);
        }
        match self.states[who].hit_points {
            _ if wound == Wound::None => {}
            ..=0 => self.put_out(who, "is dead"),
            left if outcomes::is_knocked_out(fighter.edition, left) => self.put_out(who, "is knocked out"),
            _ if wound == Wound::Major && is_critical => self.put_out(who, "is stunned"),
            _ => {}
        }
    }

    /// Of what the table of major wounds does, the hit points and the DEX count at once.
    fn major_wound(&mut self, who: usize) {
        let table = self.fight.major_wounds;
        let mut effects =
            table.pick(&mut self.rng, |_, _| true).map_or(Vec::new(), |at| table.rows[at].effects.clone());
        effects.retain(Effect::always_holds);
        target::roll_once(&mut effects, &mut self.rng);
        let (name, state) = (&self.fighter(who).name, &mut self.states[who]);
        state.dexterity = Target::Score(Stat::Dex).changed(state.dexterity, &effects);
        let left = Target::CurrentHitPoints.changed(state.hit_points, &effects);
        state.has_major_wound = true;
        state.collapses_after = Some(state.collapses_after.unwrap_or(i32::MAX).min(self.round + left));
        if std::mem::replace(&mut state.hit_points, left) != left {
            self.tell(|| format!("    The wound goes deep, and leaves {name} {}.", left.max(0)));
        }
    }
}
