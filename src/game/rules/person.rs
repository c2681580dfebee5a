//! Works out a person's figures. An override stands, and whatever depends on it follows from it.

use super::common::{self, Load, half_rounded_up};
use super::{Figures, Modifier, classic, elric};
use crate::base::Named;
use crate::game::kinds::npc::{Group, Npc, Weapon, WeaponKind};
use crate::game::terms::Edition;
use crate::table::OptionalRule;
use crate::table::characteristics::Stat::{Int, Pow, Siz, Str};

pub fn person_figures(npc: &Npc) -> Figures {
    let (scores, tables, set) = (&npc.characteristics, &npc.from_tables, &npc.overrides);
    let mut figures = set.clone();
    let natural_hit_points = match npc.edition {
        Edition::Classic => {
            let sanity = *figures.sanity.get_or_insert(classic::sanity(scores[Pow], tables.sanity_modifier));
            figures.madness_threshold.get_or_insert(half_rounded_up(sanity));
            figures.bonuses = bonuses(npc);
            classic::hit_points(scores)
        }
        Edition::Elric => {
            figures.magic_points.get_or_insert(scores[Pow]);
            figures.rolls = overridden(
                elric::ROLLS.map(|(name, stat)| (name, elric::characteristic_roll(scores[stat]))),
                &set.rolls,
            );
            elric::hit_points(scores)
        }
    };
    let hit_points = *figures.hit_points.get_or_insert(natural_hit_points + tables.extra_hit_points);
    figures.major_wound.get_or_insert(half_rounded_up(hit_points));

    let band = tables.damage_band.as_ref();
    let melee =
        figures.damage_bonus.get_or_insert_with(|| Modifier(band.map(|band| band.melee.clone()).unwrap_or_default()));
    let missile = band.and_then(|band| band.missile.clone()).unwrap_or_else(|| common::half_bonus(&melee.0));
    figures.missile_bonus.get_or_insert(Modifier(missile));

    let trained = npc
        .training
        .iter()
        .flat_map(|(&group, skills)| skills.iter().map(move |(name, &training)| (group, name, training)));
    figures.skills = overridden(
        trained.map(|(group, name, training)| (name.as_str(), chance(npc, &figures.bonuses, group, name, training))),
        &set.skills,
    );
    for (label, weapon) in npc.arms() {
        let (attack, parry) = weapon_chances(npc, weapon, &figures);
        // A second weapon of a name, with no training of its own, shares the skill of the first.
        let is_untrained =
            |first: &Weapon| weapon.parry_training.is_none() && [0, first.training].contains(&weapon.training);
        let is_spare = label != weapon.name
            && npc.weapons.iter().find(|first| first.name == weapon.name).is_some_and(is_untrained);
        let shared =
            |chances: &Named<i32>, own: i32| chances.get(&weapon.name).copied().filter(|_| is_spare).unwrap_or(own);
        let (attack, parry) = (shared(&figures.attack, attack), shared(&figures.parry, parry));
        let attack = *figures.attack.entry(label.clone()).or_insert(attack);
        if !weapon.is(WeaponKind::Missile) {
            // In Elric! one skill serves for both.
            let is_one_skill = npc.edition == Edition::Elric && weapon.parry_training.is_none();
            figures.parry.entry(label).or_insert(if is_one_skill { attack } else { parry });
        }
    }
    if let Some(sorcery) = &npc.sorcery {
        let spirits =
            sorcery.summonings.iter().map(|summoning| (summoning.name.as_str(), classic::summoning(summoning, scores)));
        let lords = sorcery.pacts.iter().map(|pact| (pact.lord.as_str(), classic::calling_a_lord(pact, scores)));
        figures.summoning = overridden(spirits.chain(lords), &set.summoning);
    }

    let is_played = |rule| !npc.rules_off.contains(&rule);
    figures.encumbrance =
        is_played(OptionalRule::Encumbrance).then(|| set.encumbrance.unwrap_or_else(|| encumbrance(npc)));
    figures.movement.get_or_insert(common::movement(
        common::HUMAN_MOVE + tables.extra_move,
        figures.encumbrance.unwrap_or(0),
        scores[Str],
    ));
    figures.income =
        is_played(OptionalRule::Income).then(|| set.income.unwrap_or(common::income(tables.income_coin, scores[Int])));
    if !is_played(OptionalRule::Sanity) {
        (figures.sanity, figures.madness_threshold) = (None, None);
    }
    let height = *figures
        .height
        .get_or_insert(common::height(scores[Siz]) + npc.stature - npc.age.map_or(0, common::growth_to_come));
    figures.weight.get_or_insert(common::weight(height, scores[Siz], npc.build));
    figures
}

fn overridden<'n>(worked_out: impl IntoIterator<Item = (&'n str, i32)>, set: &Named<i32>) -> Named<i32> {
    let mut figures = Named::with_capacity_and_hasher(64, Default::default());
    figures.extend(worked_out.into_iter().map(|(name, figure)| (name.to_owned(), figure)));
    figures.extend(set.iter().map(|(name, &figure)| (name.clone(), figure)));
    figures
}

fn bonuses(npc: &Npc) -> Named<i32> {
    match npc.edition {
        Edition::Classic => {
            overridden(classic::BONUSES.into_iter().zip(classic::bonuses(&npc.characteristics)), &npc.overrides.bonuses)
        }
        Edition::Elric => Named::default(),
    }
}

/// The chance that `training` in a skill would give this person.
pub fn skill_chance(npc: &Npc, group: Group, name: &str, training: i32) -> i32 {
    chance(npc, &bonuses(npc), group, name, training)
}

/// What is added to this person's training in a skill.
pub fn skill_bonus(npc: &Npc, group: Group, name: &str) -> i32 {
    match npc.edition {
        Edition::Classic => classic::trained_bonus(group, &bonuses(npc), experience(npc)),
        Edition::Elric => {
            let multiples = npc.from_tables.multiples.get(name).into_iter().flatten();
            multiples.map(|(&stat, &times)| npc.characteristics[stat].saturating_mul(times).clamp(-1000, 1000)).sum()
        }
    }
}

fn experience(npc: &Npc) -> i32 {
    classic::years_of_experience(npc.age.unwrap_or(0)).saturating_mul(npc.from_tables.learning).clamp(0, 1000)
}

fn chance(npc: &Npc, bonuses: &Named<i32>, group: Group, name: &str, training: i32) -> i32 {
    if npc.edition == Edition::Elric {
        return (training + skill_bonus(npc, group, name)).clamp(0, 999);
    }
    let spoken = name
        .strip_prefix("Speak ")
        .map_or(0, |language| classic::spoken(language, &npc.tongue, npc.characteristics[Int]));
    classic::skill(group, training, bonuses, experience(npc)).max(spoken)
}

/// What is added to a weapon's training for Attack, and for Parry.
pub fn weapon_bonuses(npc: &Npc) -> (i32, i32) {
    attack_and_parry(&bonuses(npc))
}

fn attack_and_parry(bonuses: &Named<i32>) -> (i32, i32) {
    let bonus = |name| bonuses.get(name).copied().unwrap_or(0);
    (bonus("attack"), bonus("parry"))
}

fn weapon_chances(npc: &Npc, weapon: &Weapon, figures: &Figures) -> (i32, i32) {
    if let Some(&chance) = figures.skills.get(&weapon.skill) {
        return (chance, chance);
    }
    let (attack, parry) = if weapon.flat { (0, 0) } else { attack_and_parry(&figures.bonuses) };
    let most = if npc.edition == Edition::Classic { 100 } else { 999 };
    (
        (weapon.training + attack).clamp(0, most),
        (weapon.parry_training.unwrap_or(weapon.training) + parry).clamp(0, most),
    )
}

pub fn encumbrance(npc: &Npc) -> i32 {
    let mut load = Load::default();
    let carried = npc.weapons.iter().filter(|weapon| !weapon.not_carried).map(|weapon| weapon.enc);
    carried.chain(npc.armor.iter().map(|armor| armor.enc)).flatten().for_each(|enc| load.add(enc.into(), false));
    npc.possessions.iter().for_each(|possession| load.add(possession.enc.into(), possession.packed));
    let coins =
        npc.from_tables.purse.iter().flat_map(|purse| purse.coins.values()).map(|&count| i64::from(count)).sum();
    load.add_coins(coins, npc.characteristics[Str], true);
    load.enc()
}
