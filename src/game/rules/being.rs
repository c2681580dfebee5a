//! Works out the profile of a creature, beast or demon.

use super::profile::{self, Profile, Strike};
use super::reckoner::{ANY, Reckoner};
use super::target::{Means, Target};
use super::{Modifier, classic, common, elric};
use crate::dice::Dice;
use crate::game::kinds::being::{Being, Bonus};
use crate::game::kinds::npc::WeaponKind;
use crate::game::terms::Edition;
use crate::table::characteristics::Stat::{Pow, Siz, Str};

pub fn being_profile(being: &Being, reckoner: &mut Reckoner) -> Profile {
    let (scores, is_classic) = (profile::scores(&being.characteristics, reckoner), being.edition == Edition::Classic);
    let mut figures = being.overrides.clone();
    if !scores.is_empty() || figures.hit_points.is_some() {
        let parts =
            if is_classic { classic::creature_hit_points(&scores).into() } else { vec![elric::hit_points(&scores)] };
        profile::hit_points(&mut figures, &parts, reckoner);
    }
    if !scores.is_empty() {
        let bonus = being.damage_band.as_ref().map(|band| band.melee.clone()).unwrap_or_default();
        let bonus = Modifier(if being.chaos_born && !is_classic { elric::chaotic_bonus(&bonus) } else { bonus });
        let why = format_args!("for STR + SIZ of {}", scores.sum(&[Str, Siz]));
        figures.damage_bonus = Some(reckoner.plain("Damage bonus", figures.damage_bonus.take(), bonus, why));
    }
    let bonus = figures.damage_bonus.clone().unwrap_or_default().0;
    let mut strikes = Vec::new();
    for (label, attack) in being.arms() {
        let means = Means { label: &label, kind: WeaponKind::Natural, tags: &[] };
        let mut chance = |target, own| {
            let chance = reckoner.number(target, None, ANY, &[(own, "of its own")]);
            reckoner.unless_obvious();
            chance
        };
        let (chance, parry) =
            (chance(Target::Attack(means), attack.attack), attack.parry.map(|own| chance(Target::Parry(means), own)));
        let (added, why) = match attack.bonus {
            Bonus::Full => (bonus.clone(), "for STR and SIZ"),
            Bonus::Half => (common::half_bonus(&bonus), "as half the bonus for STR and SIZ"),
            Bonus::None => (Dice::default(), ""),
        };
        let stated = figures.damage.get(&label).cloned();
        figures.damage.entry(label.clone()).or_insert_with(|| attack.dice.plus(&added));
        let (own, added) = stated.map_or((attack.dice.clone(), added), |stated| (stated, Dice::default()));
        let damage =
            reckoner.dice(Target::Damage(means), figures.total_damage.get(&label), (&attack.name, &own), (&added, why));
        figures.total_damage.insert(label.clone(), damage.clone());
        let count = if attack.occasional { 0 } else { attack.count.unwrap_or(1) };
        strikes.push(Strike {
            label,
            kind: WeaponKind::Natural,
            attack: chance,
            parry,
            damage,
            count,
            ..Strike::default()
        });
    }
    figures.total_armor = Some(profile::armor(being.armor.as_ref(), figures.total_armor.as_ref(), reckoner));
    let way = |(way, &speed): (&String, &i32)| {
        let speed = reckoner.number(Target::Move(way), None, ANY, &[(speed, "of its own")]);
        reckoner.unless_obvious();
        (way.clone(), speed)
    };
    let ways = being.movement.iter().map(way).collect();
    if let Some(binder) = &being.binder {
        let chance = common::binding(binder.power, scores[Pow], binder.agent_of_chaos);
        let why = format_args!("POW {} against its POW {}", binder.power, scores[Pow]);
        figures.bind_chance = Some(reckoner.plain("Chance to bind", figures.bind_chance, chance, why));
    }
    Profile { scores, figures, strikes, ways, ..Profile::default() }
}
