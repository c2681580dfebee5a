//! Rolls one part of a saved person again.

use super::{Maker, NpcRequest};
use crate::base::choice::choice;
use crate::base::diagnostic::Result;
use crate::dice::Seed;
use crate::game::content::Content;
use crate::game::kinds::Brief;
use crate::game::kinds::npc::request::{Sorcerer, Trade};
use crate::game::kinds::npc::{Npc, NpcOptions, Weapon, WeaponKind};

/// Enough tries that a part with any choice in it comes out different.
const ATTEMPTS: usize = 20;

choice! {
    pub enum Part {
        Name = "name",
        Looks = "looks" | "look" => "The look, and in Elric! the distinctive features",
        Manner = "manner",
        Motive = "motive",
        Secret = "secret",
        History = "history" => "The personal history, and any possession that came with it",
        Gear = "gear" => "Armour, possessions and money",
        Weapons = "weapons" => "Which weapons; the skill with them stays",
        Characteristics = "characteristics" => "The scores; skills and other figures follow them",
    }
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
        sorcerer: npc.sorcery.as_ref().map(|sorcery| sorcery.rank.min(5).to_string()),
        pc: npc.motive.is_empty() && npc.secret.is_empty(),
        ..NpcOptions::default()
    };
    let mut request = NpcRequest::new(Brief::new(content, npc.edition), &options)?;
    if npc.sorcery.is_none() && !npc.spells.is_empty() {
        request.sorcerer = Sorcerer::Able;
    }
    let mut maker = Maker::begin(&request, seed)?;
    (maker.npc, maker.trades) = (npc.clone(), Vec::new());
    maker.kindred = content.kindreds.find(&npc.kindred).map(|kindred| kindred.entry);
    let kinds = npc.from_tables.variants.iter().filter_map(|name| content.of(npc.edition).variants.find(name));
    for trade in npc.occupations.iter().filter_map(|name| Trade::find(content, npc.edition, name).ok()) {
        maker.trades.retain(|earlier| !earlier.class.is(trade.class));
        maker.trades.push(Trade {
            variant: trade.variant.or(kinds.clone().find(|kind| kind.of == trade.class.name())),
            ..trade
        });
    }
    maker.npc.effects.retain(|effect| effect.part != part.tag());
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
            maker.npc = Npc { characteristics: maker.npc.characteristics, ..npc.clone() };
        }
    }
    maker.settle_effects();
    Ok(maker.npc)
}

impl Maker<'_> {
    /// Each new weapon takes the skill of an old one: of the same name, or else of its kind, or else any but a shield.
    /// An old one with nothing to take its place stays, and so does one with a demon in it.
    fn rearm(&mut self) {
        let (old_labels, old): (Vec<String>, Vec<Weapon>) =
            self.npc.arms().map(|(label, weapon)| (label, weapon.clone())).unzip();
        self.npc.weapons.clear();
        self.arm();
        let mut new = std::mem::take(&mut self.npc.weapons);
        // For each old weapon, what it becomes.
        let mut heirs: Vec<Option<Weapon>> = old
            .iter()
            .zip(&old_labels)
            .map(|(weapon, label)| self.npc.demon_in(label).map(|_| weapon.clone()))
            .collect();
        new.retain(|weapon| heirs.iter().flatten().all(|kept| kept.name != weapon.name));
        let is_plain = |weapon: &Weapon| weapon.skill.is_empty() && !weapon.is(WeaponKind::Shield);
        let is_like = |closeness: u8, old: &Weapon, new: &Weapon| match closeness {
            0 => old.name == new.name,
            1 => old.skill.is_empty() && new.skill.is_empty() && new.is(old.kind.unwrap_or_default()),
            _ => is_plain(old) && is_plain(new),
        };
        for closeness in 0..3 {
            for (old, heir) in old.iter().zip(&mut heirs).filter(|(_, heir)| heir.is_none()) {
                *heir = new.iter().position(|new| is_like(closeness, old, new)).map(|at| match new.remove(at) {
                    same if same.name == old.name => old.clone(),
                    other => Weapon { training: old.training, parry_training: old.parry_training, ..other },
                });
            }
        }
        self.npc.weapons =
            heirs.into_iter().zip(&old).map(|(heir, old)| heir.unwrap_or_else(|| old.clone())).chain(new).collect();
        let new_labels: Vec<String> = self.npc.arms().map(|(label, _)| label).collect();
        for fixed in [&mut self.npc.overrides.attack, &mut self.npc.overrides.parry] {
            *fixed = new_labels
                .iter()
                .zip(&old_labels)
                .filter_map(|(new, old)| Some((new.clone(), *fixed.get(old)?)))
                .collect();
        }
        self.npc.overrides.total_damage.retain(|label, _| new_labels.contains(label));
        let ammunition = |weapons: &[Weapon]| -> Vec<String> {
            weapons.iter().filter_map(|weapon| self.own.weapons.find(&weapon.name)?.ammunition.clone()).collect()
        };
        let (spent, fresh) = (ammunition(&old), ammunition(&self.npc.weapons));
        if spent != fresh {
            self.npc.possessions.retain(|possession| !spent.contains(&possession.name));
            self.npc.possessions.extend(fresh.into_iter().map(Into::into));
        }
    }
}
