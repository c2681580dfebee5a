//! Rolls one part of a saved person again.

use serde::Deserialize;

use super::options::Trade;
use super::{Maker, NpcOptions, Request};
use crate::content::Content;
use crate::diagnostic::Result;
use crate::dice::Seed;
use crate::thing::{Npc, labels};

/// Enough tries that a part with any choice in it comes out different.
const ATTEMPTS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Name,
    /// The look, and in Elric! the distinctive features
    #[value(alias = "look")]
    Looks,
    Manner,
    Motive,
    Secret,
    /// The personal history, and any possession that came with it
    History,
    /// Armour, possessions and money
    Gear,
    /// Which weapons; the skill with them stays
    Weapons,
    /// The scores; skills and other figures follow them
    Characteristics,
}

pub fn reroll(content: &Content, npc: &Npc, part: Part, seed: &Seed) -> Result<Npc> {
    let mut rerolled = npc.clone();
    for attempt in 0..ATTEMPTS {
        rerolled = attempt_reroll(content, npc, part, &seed.within("reroll").after(attempt))?;
        if rerolled != *npc {
            break;
        }
    }
    // The command that rolled them would no longer give them again.
    if rerolled != *npc {
        rerolled.command.clear();
    }
    Ok(rerolled)
}

fn attempt_reroll(content: &Content, npc: &Npc, part: Part, seed: &Seed) -> Result<Npc> {
    // What a player typed may be in no table, and is then left to the dice.
    let known = |name: &String, is_known: bool| is_known.then(|| name.clone());
    let options = NpcOptions {
        tier: Some(npc.tier),
        nation: known(&npc.nation, content.nations.find(&npc.nation).is_some()),
        archetype: known(&npc.archetype, content.archetypes.find(&npc.archetype).is_some()),
        sorcerer: npc
            .sorcery
            .as_ref()
            .map(|sorcery| sorcery.rank.min(5).to_string())
            .or((!npc.spells.is_empty()).then(|| "any".into())),
        ..NpcOptions::default()
    };
    let request = Request::new(content, npc.edition, &options)?;
    let mut maker = Maker::begin(content, &request, seed)?;
    maker.npc = npc.clone();
    maker.kindred = content.kindreds.find(&npc.kindred).map(|kindred| kindred.entry);
    let kinds = npc.title.split(" and ").filter_map(|name| content.of(npc.edition).variants.find(name));
    for trade in npc.occupations.iter().filter_map(|name| Trade::find(content, npc.edition, name).ok()) {
        maker.trades.retain(|earlier| !earlier.class.is(trade.class));
        maker.trades.push(Trade {
            variant: trade.variant.or(kinds.clone().find(|kind| kind.of == trade.class.name())),
            ..trade
        });
    }
    match part {
        Part::Name => maker.npc.name = maker.roll_name()?,
        Part::Looks => maker.roll_looks()?,
        Part::Manner => maker.npc.manner = maker.deal("manner")?,
        Part::Motive => maker.npc.motive = maker.deal("motive")?,
        Part::Secret => maker.npc.secret = maker.deal("secret")?,
        Part::History => maker.roll_history()?,
        Part::Gear => maker.roll_gear()?,
        Part::Weapons => maker.rearm(),
        Part::Characteristics => {
            maker.roll_scores();
            (maker.npc.tags, maker.npc.from_tables) = (npc.tags.clone(), npc.from_tables.clone());
        }
    }
    content.refresh(&mut maker.npc);
    Ok(maker.npc)
}

impl Maker<'_> {
    fn rearm(&mut self) {
        let old = std::mem::take(&mut self.npc.weapons);
        self.arm();
        for (weapon, old) in self
            .npc
            .weapons
            .iter_mut()
            .zip(&old)
            .filter(|(weapon, old)| weapon.skill.is_empty() && old.skill.is_empty())
        {
            (weapon.training, weapon.parry_training) = (old.training, old.parry_training);
        }
        // A weapon with a demon in it is not given up.
        for (at, kept) in
            old.iter().enumerate().filter(|(_, weapon)| self.npc.demon_in(weapon).is_some()).collect::<Vec<_>>()
        {
            self.npc.weapons.retain(|weapon| weapon.name != kept.name);
            self.npc.weapons.insert(at.min(self.npc.weapons.len()), kept.clone());
        }
        let [new_labels, old_labels] =
            [&self.npc.weapons, &old].map(|weapons| labels(weapons.iter().map(|weapon| weapon.name.as_str())));
        for fixed in [&mut self.npc.overrides.attack, &mut self.npc.overrides.parry] {
            *fixed = new_labels
                .iter()
                .zip(&old_labels)
                .filter_map(|(new, old)| Some((new.clone(), *fixed.get(old)?)))
                .collect();
        }
        let ammunition = |weapons: &[crate::thing::Weapon]| -> Vec<String> {
            weapons.iter().filter_map(|weapon| self.own.weapons.find(&weapon.name)?.ammunition.clone()).collect()
        };
        let (spent, fresh) = (ammunition(&old), ammunition(&self.npc.weapons));
        if spent != fresh {
            self.npc.possessions.retain(|possession| !spent.contains(&possession.name));
            self.npc.possessions.extend(fresh.into_iter().map(Into::into));
        }
    }
}
