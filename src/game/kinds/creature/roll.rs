//! Rolls a creature, or a pack.

use super::{Creature, CreatureOptions};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Seed;
use crate::game::content::{Content, Listed};
use crate::game::kinds::Brief;
use crate::game::kinds::being::{Being, Power, PowerText};
use crate::game::terms::Edition;
use crate::table::{Origin, Roller};

const LARGEST_PACK: i32 = 100;

pub struct CreatureRequest<'c> {
    kind: Option<Listed<'c, Creature>>,
    habitat: Option<&'c str>,
    pack: bool,
}

impl<'c> CreatureRequest<'c> {
    pub fn new(content: &'c Content, options: &CreatureOptions) -> Result<Self> {
        let creatures = &content.kinds.creature;
        let by_plural = |name: &str| {
            creatures.iter().find(|kind| kind.plural.as_ref().is_some_and(|plural| words::same(plural, name)))
        };
        let kind =
            options.name.as_ref().map(|name| by_plural(name).map_or_else(|| creatures.get(name), Ok)).transpose()?;
        let habitats = crate::game::kinds::creature::habitats(content);
        let known = |asked: &String| {
            habitats
                .iter()
                .copied()
                .find(|habitat| words::same(habitat, asked))
                .ok_or_else(|| Diagnostic::unknown("habitat", asked, &habitats))
        };
        let habitat = options.habitat.as_ref().map(known).transpose()?;
        if let Some((kind, habitat)) =
            kind.zip(habitat).filter(|(kind, habitat)| !kind.habitats.iter().any(|own| own == habitat))
        {
            let found = Diagnostic::new(format!(
                "{} is not found in the {habitat}",
                words::with_article(&kind.name().to_lowercase())
            ));
            return Err(found
                .hint(format!("its habitats are {}; or leave the habitat out", words::list(&kind.habitats, "and")))
                .into());
        }
        Ok(Self { kind, habitat, pack: options.pack })
    }

    pub fn roll(&self, brief: Brief, seed: &Seed) -> Result<Vec<Being>> {
        let (content, mut roller) = (brief.content, brief.roller(seed, "kind"));
        let lives_here =
            |kind: Listed<Creature>| self.habitat.is_none_or(|habitat| kind.habitats.iter().any(|own| own == habitat));
        let kind = self.kind.map_or_else(|| content.kinds.creature.roll_preferring(&mut roller, &[&lives_here]), Ok)?;
        if !self.pack {
            return Ok(vec![member(brief, kind, seed)?]);
        }
        let count = kind.number.as_ref().map_or(1, |number| number.score(&mut roller.rng)).clamp(1, LARGEST_PACK);
        (0..count as usize).map(|at| member(brief, kind, &seed.within("pack").after(at))).collect()
    }
}

/// All of one kind in a batch share their description and powers, so that they can share a stat block.
pub fn member(brief: Brief, kind: Listed<Creature>, seed: &Seed) -> Result<Being> {
    let Brief { content, edition, .. } = brief;
    let mut shared = brief.roller(&seed.first(), "description");
    let mut own = brief.roller(seed, "scores");
    const FIGURES: [&str; 9] =
        ["characteristics", "attacks", "armor", "movement", "sanity_loss", "powers", "number", "elemental", "effects"];
    let listed = kind.row.origin.filter(|&origin| origin != Origin::Campaign || kind.row.is_own_in(&FIGURES));
    let mut being = Being {
        name: kind.name().into(),
        edition,
        origin: listed.or(kind.row.first_origin).unwrap_or(content.kinds.creature.table.origin),
        plural: kind.plural.clone().unwrap_or_else(|| format!("{}s", kind.name())),
        habitats: kind.habitats.clone(),
        number: kind.number.clone(),
        description: shared.sentence(&kind.description)?,
        tactics: shared.sentence(&kind.tactics)?,
        powers: kind
            .powers
            .iter()
            .filter(|power| power.edition.is_none_or(|own| own == brief.edition))
            .map(|text| power(text, &mut shared))
            .collect::<Result<_>>()?,
        mark: own.deal_choice(&kind.mark, seed)?,
        movement: kind.movement.clone(),
        effects: kind.row.effects.iter().map(|effect| effect.from(kind.name())).collect(),
        sanity_loss: kind.sanity_loss.clone(),
        ..Being::default()
    };
    if !(kind.elemental && edition == Edition::Classic) {
        being.characteristics =
            kind.characteristics.iter().map(|(&stat, dice)| (stat, dice.score(&mut own.rng).max(1))).collect();
        being.attacks.clone_from(&kind.attacks);
        being.armor.clone_from(&kind.armor);
    }
    Ok(being.finished(content, &mut own.rng))
}

pub fn power(text: &PowerText, roller: &mut Roller) -> Result<Power> {
    Ok(Power { name: text.name.clone(), text: roller.sentence(&text.text)?, effects: text.effects.clone() })
}
