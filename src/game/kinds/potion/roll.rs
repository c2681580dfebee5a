//! Brews a potion, by the brewer's skill.

use super::{Brew, Draught, Potion, PotionOptions};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::{Dice, Seed};
use crate::game::content::Content;
use crate::game::kinds::Brief;
use crate::game::money::Money;
use crate::game::rules::{classic, elric};
use crate::game::terms::Edition;
use crate::table::{Roller, Subject};

fn brew_at(content: &Content, skill: i32) -> Option<&Brew> {
    content.kinds.potion.iter().map(|brew| brew.entry).find(|brew| brew.skill.contains(skill.into()))
}

/// House rules may leave a rolled skill with no row.
fn nearest_with_a_row(content: &Content, skill: i32) -> i32 {
    let nearest = content.kinds.potion.iter().map(|brew| i64::from(skill).clamp(brew.skill.low, brew.skill.high));
    nearest.min_by_key(|nearest| nearest.abs_diff(skill.into())).map_or(skill, |nearest| nearest as i32)
}

impl PotionOptions {
    pub fn check(&self, content: &Content) -> Result<()> {
        let highest = content.kinds.potion.iter().map(|brew| brew.skill.high).max().unwrap_or(0);
        for skill in [self.skill, self.herbs].into_iter().flatten() {
            let brew = brew_at(content, skill).ok_or_else(|| {
                Diagnostic::new(format!("a skill in brewing or in herbs is from 1 to {highest}, not {skill}"))
            })?;
            if self.draught == Some(Draught::Enhancer) && brew.gain.is_none() {
                return Err(Diagnostic::new(format!("a skill of {skill} is too low to brew an enhancer")).into());
            }
        }
        Ok(())
    }
}

/// So many neighbours in a batch do different things, as far as the options allow.
const SEATS: usize = 12;
const ATTEMPTS: usize = 12;

#[derive(Clone, Copy)]
struct Recipe<'c> {
    brew: &'c Brew,
    skill: i32,
    draught: Draught,
    /// Which characteristic an enhancer raises.
    stat: usize,
}

impl Recipe<'_> {
    fn does_the_same(&self, other: &Self, content: &Content) -> bool {
        self.draught == other.draught
            && match self.draught {
                Draught::Healing => self.brew.healing == other.brew.healing,
                Draught::Poison => poison_of(content, self.brew).symptoms == poison_of(content, other.brew).symptoms,
                Draught::Enhancer => self.stat == other.stat,
            }
    }
}

/// Neighbours roll the same run of recipes, and each takes its own.
fn deal_recipe<'c>(brief: Brief<'c>, options: &PotionOptions, seed: &Seed) -> Result<Recipe<'c>> {
    let (rng, seat) = seed.deal("recipe", SEATS);
    let mut roller = Roller { rng, ..brief.roller_for(Subject::default(), seed, "recipe") };
    let mut run: Vec<Recipe> = Vec::new();
    while run.len() <= seat {
        let mut next = recipe(brief.content, options, &mut roller)?;
        for _ in 0..ATTEMPTS {
            if run.iter().any(|earlier| earlier.does_the_same(&next, brief.content)) {
                next = recipe(brief.content, options, &mut roller)?;
            }
        }
        run.push(next);
    }
    Ok(run[seat])
}

fn recipe<'c>(content: &'c Content, options: &PotionOptions, roller: &mut Roller) -> Result<Recipe<'c>> {
    let first_gain =
        content.kinds.potion.iter().find(|brew| brew.gain.is_some()).map_or(1, |brew| brew.skill.low as i32);
    let rolled = roller
        .phrase("potion-skill")?
        .parse()
        .unwrap_or(1)
        .max(if options.draught == Some(Draught::Enhancer) { first_gain } else { 1 });
    let skill = options.skill.unwrap_or(nearest_with_a_row(content, rolled)).min(options.herbs.unwrap_or(i32::MAX));
    let brew = brew_at(content, skill)
        .ok_or_else(|| Diagnostic::new(format!("the potion table has no row for a skill of {skill}")))?;
    let possible = &[Draught::Healing, Draught::Poison, Draught::Enhancer][..if brew.gain.is_some() { 3 } else { 2 }];
    let draught = options.draught.or(roller.rng.pick(possible).copied()).unwrap_or_default();
    Ok(Recipe { brew, skill, draught, stat: roller.rng.die(classic::STATS.len() as i32) as usize - 1 })
}

pub fn roll(brief: Brief, options: &PotionOptions, seed: &Seed) -> Result<Potion> {
    let Brief { content, edition, .. } = brief;
    let mut roller = brief.roller(seed, "potion");
    let Recipe { brew, skill, draught, stat } = deal_recipe(brief, options, seed)?;
    let maker = roller.deal_phrase("potion-maker", seed)?;
    roller.subject.say("maker", maker);
    roller.subject.tag(draught.tag());
    let hours = words::counted(brew.time.roll(&mut roller.rng), "hours");
    let effect = match draught {
        Draught::Healing => format!(
            "Restores {} hit point{} within {hours}.",
            brew.healing,
            if brew.healing == Dice::from(1) { "" } else { "s" }
        ),
        Draught::Poison => poison(content, brew, &hours, &mut roller),
        Draught::Enhancer => {
            let stats = if edition == Edition::Classic { classic::STATS } else { elric::STATS };
            roller.subject.tag(classic::STATS[stat].name().to_lowercase());
            format!(
                "Raises {} by {} for {hours}.",
                stats[stat],
                brew.gain.as_ref().map_or(0, |gain| gain.roll(&mut roller.rng))
            )
        }
    };
    Ok(Potion {
        name: roller.deal_sentence("potion-name", seed)?,
        look: roller.deal_sentence("potion-look", seed)?,
        taste: roller.deal_sentence("potion-taste", seed)?,
        price: price(content, brew).map_or(Money::default(), |price| Money::bronzes(price.roll(&mut roller.rng))),
        pot: brew.pot.clone(),
        edition,
        draught,
        skill,
        effect,
        ..Potion::default()
    })
}

fn price<'c>(content: &'c Content, brew: &Brew) -> Option<&'c Dice> {
    content
        .kinds
        .potion
        .iter()
        .rev()
        .filter(|row| row.skill.low <= brew.skill.low)
        .find_map(|row| row.entry.price.as_ref())
}

/// Where the brewer's own row has no effect, they take the worst below it.
fn poison_of<'c>(content: &'c Content, brew: &'c Brew) -> &'c Brew {
    let mut rows = content.kinds.potion.iter().map(|row| row.entry);
    rows.rfind(|row| row.skill.low <= brew.skill.low && row.effect.is_some()).unwrap_or(brew)
}

fn poison(content: &Content, brew: &Brew, hours: &str, roller: &mut Roller) -> String {
    let below = poison_of(content, brew);
    let outcome = match below.effect.as_deref().and_then(|effect| effect.split_once(' ')) {
        _ if !below.fatal => format!("It lasts {hours}."),
        Some((dice, unit)) => format!(
            "Death comes in {}.",
            words::counted(dice.parse::<Dice>().map_or(1, |dice| dice.roll(&mut roller.rng)), unit)
        ),
        None => "Death is instant.".into(),
    };
    format!(
        "It takes hold if POT {} overcomes the drinker’s CON. {} {outcome}",
        brew.pot.roll(&mut roller.rng),
        below.symptoms
    )
}
