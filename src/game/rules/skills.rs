//! What a person's training in a skill comes to.

use super::reckoner::Reckoner;
use super::{Target, classic, outcomes};
use crate::base::Named;
use crate::game::kinds::npc::{Group, Npc};
use crate::game::terms::Edition;
use crate::table::characteristics::Characteristics;
use crate::table::characteristics::Stat::Int;

pub(super) fn bonuses(npc: &Npc, scores: &Characteristics, reckoner: &mut Reckoner) -> Named<i32> {
    let bonus = |(name, parts): (&str, [(i32, &str); 4])| {
        let fixed = npc.overrides.bonuses.get(name).copied();
        (name.into(), reckoner.number(Target::Bonus(name), fixed, i32::MIN..=i32::MAX, &parts))
    };
    let of_classic = classic::BONUSES.into_iter().zip(classic::bonuses(scores));
    of_classic.filter(|_| npc.edition == Edition::Classic).map(bonus).collect()
}

pub(super) fn parts(
    npc: &Npc,
    scores: &Characteristics,
    bonuses: &Named<i32>,
    (group, name): (Group, &str),
    training: i32,
) -> [(i32, &'static str); 3] {
    let (learnt, nothing) = ((training, "base and learnt"), (0, ""));
    if npc.edition == Edition::Elric {
        let multiples = npc.from_tables.multiples.get(name).into_iter().flatten();
        let innate = multiples.map(|(&stat, &times)| scores[stat].saturating_mul(times).clamp(-1000, 1000)).sum();
        return [(innate, "from characteristics"), learnt, nothing];
    }
    let category = classic::bonus_of(group);
    let is_known = training > 0 || !group.must_be_taught();
    let bonus = category.and_then(|name| bonuses.get(name)).copied().filter(|_| is_known).unwrap_or(0);
    let years = classic::years_of_experience(npc.age.unwrap_or(0)).saturating_mul(npc.from_tables.learning);
    let experience =
        if training > 0 && category == classic::bonus_of(Group::Knowledge) { years.clamp(0, 1000) } else { 0 };
    let spoken = classic::language_of(name).filter(|&(_, is_written)| !is_written);
    match spoken.map(|(language, _)| classic::spoken(language, &npc.tongue, scores[Int])) {
        Some(least) if least.0 > training + bonus + experience => [least, nothing, nothing],
        _ => [learnt, (bonus, "category bonus"), (experience, "for years of experience")],
    }
}

/// The chance in a skill that the person has, before any effect on the skill itself.
pub(super) fn unaffected(npc: &Npc, scores: &Characteristics, bonuses: &Named<i32>, name: &str) -> Option<i32> {
    let (group, training) = Some(name).filter(|name| !name.is_empty()).and_then(|name| npc.training_in(name)).unzip();
    let sum = group
        .zip(training)
        .map(|(group, training)| classic::sum(&parts(npc, scores, bonuses, (group, name), training)));
    npc.overrides.skills.get(name).copied().or(sum)
}

fn own_bonuses(npc: &Npc) -> Named<i32> {
    bonuses(npc, &npc.characteristics, &mut Reckoner::default())
}

/// The chance that `training` in a skill would give this person, before any effect.
pub fn skill_chance(npc: &Npc, group: Group, name: &str, training: i32) -> i32 {
    let parts = parts(npc, &npc.characteristics, &own_bonuses(npc), (group, name), training);
    classic::sum(&parts).clamp(0, outcomes::most_skill(npc.edition))
}

/// What is added to this person's training in a skill, once they have any.
pub fn skill_bonus(npc: &Npc, group: Group, name: &str) -> i32 {
    /// Enough that no least chance comes into it.
    const AMPLE: i32 = 10_000;
    classic::sum(&parts(npc, &npc.characteristics, &own_bonuses(npc), (group, name), AMPLE)) - AMPLE
}

/// What is added to a weapon's training for Attack, and for Parry.
pub fn weapon_bonuses(npc: &Npc) -> (i32, i32) {
    let bonuses = own_bonuses(npc);
    ["attack", "parry"].map(|name| bonuses.get(name).copied().unwrap_or(0)).into()
}
