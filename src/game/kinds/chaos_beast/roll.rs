//! Beasts of Chaos, put together from parts.

use super::{BEAST_PARTS, BeastDice, BeastOptions};
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::{Dice, Seed};
use crate::game::content::{Content, Listed, TierRules};
use crate::game::kinds::being::{Being, BodyPart, Power};
use crate::game::kinds::{Brief, creature, sigil};
use crate::table::characteristics::Stat::{Siz, Str};
use crate::table::characteristics::{Characteristics, HIGHEST_SCORE};
use crate::table::{Roller, Row, Trait};

/// The first so many of `BEAST_PARTS` are what meets the eye.
const PARTS_SEEN: usize = 4;

pub fn roll(brief: Brief, options: &BeastOptions, seed: &Seed) -> Result<Being> {
    let Brief { content, edition, .. } = brief;
    let tier = options.tier.unwrap_or_default();
    let rules = content.tier(tier)?;
    let mut roller = brief.roller(seed, "beast");
    let score = |dice: Listed<BeastDice>| {
        let count = dice.count + rules.beast_dice.saturating_mul(dice.share) / 100;
        Ok((dice.name().parse()?, Dice::new(count.clamp(1, 100), dice.sides).score(&mut roller.rng)))
    };
    let characteristics = content.kinds.chaos_beast.scores.iter().map(score).collect::<Result<_>>()?;
    let mut being = Being {
        edition,
        tier: Some(tier),
        nature: "Beast of Chaos".into(),
        characteristics,
        sanity_loss: rules.beast_sanity_loss.clone(),
        chaos_born: true,
        sigil: sigil::draw(&mut seed.rng("sigil")),
        ..Being::default()
    };
    let count = rules.beast_faculties.score(&mut roller.rng).max(0) as usize;
    being.faculties = powers(&mut roller, "chaos-faculty", count)?;
    let mut sights = Vec::new();
    for (slot, parts) in BEAST_PARTS.into_iter().zip(&content.kinds.chaos_beast.parts) {
        roller.subject.scores = being.characteristics.clone();
        let part = parts.roll(&mut roller)?;
        let text = roller.write(&part.row.text)?;
        if sights.len() < PARTS_SEEN {
            sights.push(part.sight.as_ref().map_or(Ok(format!("It has {text}.")), |sight| roller.sentence(sight))?);
        }
        roller.subject.say(slot, text);
        roller.subject.take_tags(part.row);
        attach(&mut being, part, rules, &mut roller)?;
    }
    // The body comes first, since the rest is on it.
    let others = roller.rng.shuffled(sights.split_off(1));
    roller.subject.say("sight", [sights, others].concat().join(" "));
    outgrow_penalty(&mut being, content, |_| ());
    roller.subject.scores = being.characteristics.clone();
    let mut traits = being.faculties.iter().flat_map(|faculty| &faculty.effects).filter_map(|effect| effect.gives);
    if traits.any(|given| given == Trait::Immaterial) {
        being.armor = None;
    }
    being.name = words::capitalized(&roller.phrase("beast-name")?);
    being.description = roller.deal_sentence("beast-description", seed)?;
    being.tactics = roller.deal_sentence("beast-tactics", seed)?;
    being.weakness = roller.deal_sentence("beast-weakness", seed)?;
    Ok(being.finished(content, &mut roller.rng))
}

/// Gives a being whatever a part or a shape brings.
pub fn attach(being: &mut Being, part: Listed<BodyPart>, tier: &TierRules, roller: &mut Roller) -> Result<()> {
    part.characteristics.iter().for_each(|(&stat, dice)| {
        being.characteristics[stat] =
            (being.characteristics[stat] + dice.score(&mut roller.rng)).clamp(1, HIGHEST_SCORE)
    });
    if let Some(mut attack) = part.attack.clone() {
        attack.attack = (attack.attack + tier.beast_skill).min(95);
        if being.attacks.iter().any(|other| other.name == attack.name) {
            attack.name = format!("Second {}", attack.name.to_lowercase());
        }
        being.attacks.push(attack);
    }
    being.effects.extend(part.row.effects.iter().map(|effect| effect.from("its body")));
    being.armor = part.armor.clone().or(being.armor.take());
    being.movement.extend(part.movement.iter().map(|(way, &speed)| (way.clone(), speed)));
    being.powers.extend(part.power.as_ref().map(|text| creature::power(text, roller)).transpose()?);
    Ok(())
}

/// Raises STR and SIZ until its blows have no penalty, and has it `pay` for each point.
pub fn outgrow_penalty(being: &mut Being, content: &Content, pay: impl Fn(&mut Characteristics)) {
    let scores = &mut being.characteristics;
    let is_feeble = |scores: &Characteristics| {
        content.of(being.edition).damage_band(scores).is_some_and(|band| *band.melee.range().start() < 0)
    };
    while !being.attacks.is_empty() && scores.sum(&[Str, Siz]) < HIGHEST_SCORE && is_feeble(scores) {
        pay(scores);
        let lower = if scores[Str] <= scores[Siz] { Str } else { Siz };
        scores[lower] += 1;
    }
}

/// `count` different rows of a table of named powers, whose tags go to the subject.
pub fn powers(roller: &mut Roller, table: &str, count: usize) -> Result<Vec<Power>> {
    let (table, mut rows) = (roller.tables.get(table)?, Vec::<&Row>::new());
    while rows.len() < count
        && let Some(row) = roller.row_where(table, |row| !rows.iter().any(|&had| std::ptr::eq(had, row)))
    {
        roller.subject.take_tags(row);
        rows.push(row);
    }
    let power = |row: &Row| {
        Ok(Power { name: row.label().into(), text: roller.sentence(&row.text)?, effects: roller.effects_with(row) })
    };
    rows.into_iter().map(power).collect()
}
