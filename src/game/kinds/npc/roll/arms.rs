//! Weapons that a person can wield, and their skill with them.

use std::cmp::Reverse;

use super::Maker;
use crate::dice::Rng;
use crate::game::content::{Listed, WeaponFigures};
use crate::game::kinds::npc::{Weapon, WeaponKind};
use crate::game::rules;
use crate::table::Roller;

/// A weapon still to be chosen, and the figure that goes with it.
#[derive(Clone, Copy, Default)]
struct WantedWeapon<'c> {
    of: &'c str,
    figure: i32,
    flat: bool,
    not_carried: bool,
}

impl<'c> Maker<'c> {
    pub(super) fn is_fighter(&self) -> bool {
        self.has_trade("warrior") || self.has_trade("assassin") || self.has_trade("nomad")
    }

    pub(super) fn lives_by_a_weapon(&self) -> bool {
        self.is_fighter()
            || self.occupations().any(|trade| trade.martial)
            || self.archetype.is_some_and(|it| it.martial)
    }

    pub(super) fn arm(&mut self) {
        let mut roller = self.roller("arms");
        let wanted = self.wanted_weapons(&mut roller.rng);
        let named: Vec<_> = wanted.iter().filter_map(|wanted| self.own.weapons.find(wanted.of)).collect();
        let mut held: Vec<Listed<WeaponFigures>> = Vec::new();
        for wanted in wanted {
            let Some(weapon) = self.choose(wanted.of, &held, &named, &mut roller) else { continue };
            match held.iter().position(|&other| weapon.is(other)).map(|at| &mut self.npc.weapons[at]) {
                Some(own) => own.training = own.training.max(wanted.figure),
                None => {
                    held.push(weapon);
                    let WantedWeapon { figure, flat, not_carried, .. } = wanted;
                    self.npc.weapons.push(Weapon {
                        training: weapon.base.max(figure),
                        flat,
                        not_carried,
                        ..weapon.issue()
                    });
                }
            }
        }
        let unarmed = self
            .own
            .weapons
            .iter()
            .find(|weapon| !weapon.skill.is_empty() && !held.iter().any(|&other| weapon.is(other)));
        self.npc.weapons.extend(unarmed.map(|weapon| weapon.issue()));
    }

    /// Best first. Two classes share their free choices, each at the higher figure, and keep the weapons that they name.
    fn wanted_weapons(&self, rng: &mut Rng) -> Vec<WantedWeapon<'c>> {
        let (mut free, mut named): (Vec<WantedWeapon>, Vec<WantedWeapon>) = Default::default();
        for trade in &self.trades {
            let bonus = trade.variant.map_or(0, |kind| kind.bonus);
            let slots = trade.parts().flat_map(|occupation| &occupation.weapons);
            let own = slots.map(|slot| WantedWeapon {
                of: &slot.of,
                figure: slot.figure.score(rng) + bonus,
                flat: slot.flat,
                not_carried: slot.not_carried,
            });
            if self.trades.len() == 1 {
                free.extend(own);
                continue;
            }
            let (own_free, own_named): (Vec<WantedWeapon>, Vec<WantedWeapon>) =
                own.partition(|wanted| self.own.weapons.find(wanted.of).is_none());
            named.extend(own_named);
            for (at, wanted) in own_free.into_iter().enumerate() {
                match free.get_mut(at) {
                    Some(shared) if wanted.figure > shared.figure => *shared = wanted,
                    Some(_) => {}
                    None => free.push(wanted),
                }
            }
        }
        free.extend(named);
        free.sort_by_key(|wanted| Reverse(wanted.figure));
        for (at, of) in self.archetype.iter().flat_map(|archetype| &archetype.weapons).enumerate() {
            let lesser = free.last().map_or(0, |last| last.figure * 3 / 4);
            match free.get_mut(at) {
                Some(wanted) => *wanted = WantedWeapon { of, figure: wanted.figure, ..WantedWeapon::default() },
                None => free.push(WantedWeapon { of, figure: lesser, ..WantedWeapon::default() }),
            }
        }
        free.extend(
            self.kindred
                .and_then(|kindred| kindred.weapon.as_ref())
                .map(|of| WantedWeapon { of, ..WantedWeapon::default() }),
        );
        free
    }

    /// The weapon named `of`, or one from the table of that id; failing that, the nearest that they can wield.
    fn choose(
        &self,
        of: &str,
        held: &[Listed<WeaponFigures>],
        named: &[Listed<WeaponFigures>],
        roller: &mut Roller<'c>,
    ) -> Option<Listed<'c, WeaponFigures>> {
        let (weapons, scores) = (&self.own.weapons, &self.npc.characteristics);
        let has_hands = |weapon: &WeaponFigures| {
            !self.npc.has_tag("one-handed")
                || !(weapon.two_handed || weapon.kind == WeaponKind::Shield || weapon.ammunition.is_some())
        };
        let can_wield = |weapon: Listed<WeaponFigures>| weapon.suits(scores) && has_hands(&weapon);
        let goes_with_the_rest = |weapon: Listed<WeaponFigures>| {
            let clashes = |other: &Listed<WeaponFigures>| {
                weapon.kind == WeaponKind::Shield && (other.two_handed || other.kind == WeaponKind::Shield)
            };
            !held.iter().any(clashes) && !held.iter().chain(named).any(|&other| weapon.is(other))
        };
        let first = match self.content.tables.0.get(of) {
            None => weapons.find(of),
            Some(table) => {
                let mut roll = |fits: &dyn Fn(Listed<WeaponFigures>) -> bool| {
                    roller.row_where(table, |row| weapons.find(row.label()).is_some_and(fits))
                };
                weapons.find(
                    roll(&|weapon| can_wield(weapon) && goes_with_the_rest(weapon))
                        .or_else(|| roll(&|_| true))?
                        .label(),
                )
            }
        };
        // `take` ends a chain of fallbacks that loops.
        std::iter::successors(first, |weapon| weapons.find(weapon.fallback.as_ref()?))
            .take(weapons.table.rows.len())
            .find(|&weapon| can_wield(weapon))
    }

    /// Brings the chief weapon up to the archetype's and the tier's figure, and the others part of the way.
    pub(super) fn season_weapons(&mut self, rng: &mut Rng) {
        let bonuses = rules::weapon_bonuses(&self.npc);
        let bonuses_of = |weapon: &Weapon| if weapon.flat { (0, 0) } else { bonuses };
        let both_ways = self.is_classic() && self.is_fighter();
        let of_tier = self.tier.skill.filter(|_| self.lives_by_a_weapon());
        let mut weapons = self.npc.weapons.iter_mut().filter(|weapon| weapon.skill.is_empty());
        let Some(chief) = weapons.next() else { return };
        let (before, (attack_bonus, parry_bonus)) = (chief.training, bonuses_of(chief));
        let least = self.archetype.map_or(0, |archetype| archetype.weapon_skill);
        if least > 0 && chief.training + attack_bonus < least {
            chief.training = least + rng.die(10) - 1 - attack_bonus;
        }
        let Some(range) = of_tier else { return };
        let mut figure = || rng.between(range.low, range.high) as i32;
        let (attack, parry) = (figure(), figure());
        chief.training = attack - attack_bonus;
        let is_classic = self.npc.edition == crate::game::terms::Edition::Classic;
        let parry = if both_ways { parry } else { (chief.training + parry_bonus).min(attack) };
        chief.parry_training = (is_classic && !chief.is(WeaponKind::Missile)).then_some(parry - parry_bonus);
        let gain = (chief.training - before).max(0);
        for weapon in weapons {
            let (attack_bonus, parry_bonus) = bonuses_of(weapon);
            weapon.training = (weapon.training + gain * 3 / 4).min(attack - 5 - attack_bonus.max(parry_bonus));
        }
    }
}
