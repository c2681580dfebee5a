//! Spells, and the help of the gods.

use super::Referee;
use super::who::missing;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::game::kinds::npc::Standing;
use crate::game::rules::outcomes::{self, Outcome};
use crate::game::rules::{classic, elric};
use crate::table::OptionalRule;
use crate::table::characteristics::Stat::{Cha, Pow};

impl Referee<'_> {
    pub fn cast(&mut self, name: Option<&str>) -> Result<()> {
        let power = self.who.score(Pow)?;
        if power < elric::CASTER_POW {
            return Err(Diagnostic::new(format!("casting a spell needs POW {}, not {power}", elric::CASTER_POW)).into());
        }
        let spell = name.map(|name| self.content.spells.get(name)).transpose()?;
        if let Some((spell, summons)) = spell.map(|spell| (spell.name(), &spell.entry.summons)) {
            if !summons.is_empty() && self.needs_rule(OptionalRule::HouseMagic).is_ok() {
                return Err(Diagnostic::new(format!("{spell} is cast with the Summoning skill"))
                    .hint("see `resolve summon`")
                    .into());
            }
            if let Some(npc) = self.who.npc().filter(|npc| npc.spells.iter().all(|known| known.name != spell)) {
                self.say(format!("{} does not know {spell}, so this needs the GM’s leave.", npc.name));
            }
        }
        let chance = elric::characteristic_roll(power);
        // A spell has no criticals.
        let judge = |_, roll| {
            if roll >= elric::SPELL_FUMBLES_ON {
                Outcome::Fumble
            } else if roll <= chance {
                Outcome::Success
            } else {
                Outcome::Failure
            }
        };
        let outcome = if self.needs_rule(OptionalRule::HouseMagic).is_ok() {
            self.check_as("Luck", chance, judge)?
        } else {
            Outcome::Success
        };
        let cost = spell
            .map_or("Its magic points are spent".into(), |spell| format!("{} costs {} MP", spell.name(), spell.cost));
        match outcome {
            Outcome::Fumble => _ = self.roll_on("spell-fumble", 0)?,
            Outcome::Failure => self.say(format!("{cost}, and nothing happens.")),
            _ => self.say(
                format!("{cost}, and it works. {}", spell.map_or("", |spell| &spell.entry.effect))
                    .trim_end()
                    .to_owned(),
            ),
        }
        Ok(())
    }

    pub fn intervention(&mut self) -> Result<()> {
        let elan = self
            .who
            .numbers
            .elan
            .or(self.who.npc().and_then(|npc| npc.cult.as_ref()).map(|cult| cult.elan))
            .ok_or_else(|| missing("elan"))?
            .min(classic::MOST_ELAN);
        let mut left = elan;
        let outcome = self.check_as("Elan", elan, |_, roll| {
            left = outcomes::elan_after_calling(elan, roll);
            if roll <= elan { Outcome::Success } else { Outcome::Failure }
        })?;
        self.record("elan", left);
        self.say(format!(
            "{}, and Elan falls to {left}.",
            if outcome.succeeds() { "The god grants the least that will serve" } else { "The god is silent" }
        ));
        Ok(())
    }

    pub fn invocation(&mut self, score: Option<i32>, as_champion: bool) -> Result<()> {
        let npc = self.who.npc();
        let is_champion = as_champion
            || npc.and_then(|npc| npc.cult.as_ref()).is_some_and(|cult| cult.standing == Standing::Champion);
        let own = npc.and_then(|npc| npc.allegiance.as_ref());
        if !is_champion && score.is_none() && own.is_none_or(|own| elric::allied_with(own).is_none()) {
            return Err(Diagnostic::new("an invocation needs an allegiance")
                .hint("give its score, --champion, or a character who leads by 20 with one force")
                .into());
        }
        let allegiance = score.or(own.map(|own| own.chaos.max(own.balance).max(own.law))).unwrap_or(0);
        let is_house_rule = is_champion || self.needs_rule(OptionalRule::HouseMagic).is_ok();
        let chance = if is_house_rule {
            outcomes::invocation(allegiance, is_champion.then(|| self.who.score(Pow)).transpose()?)
        } else {
            1
        };
        let is_heard = self.passes("invocation", chance)?;
        self.say(if is_heard { "The Lord hears, and answers in its own way." } else { "There is no answer." });
        Ok(())
    }

    pub fn agent(&mut self, sacrifice: i32) -> Result<()> {
        let (power, charm) = (self.who.score(Pow)?, self.who.score(Cha)?);
        if sacrifice == 0 {
            return Err(Diagnostic::new("an Agent must give up at least 1 POW").into());
        }
        let (left, raised) = (power - sacrifice, charm + sacrifice);
        if left < classic::LEAST_SCORE {
            return Err(Diagnostic::new(format!(
                "POW {power} cannot spare {}: it may not fall below {}",
                sacrifice,
                classic::LEAST_SCORE
            ))
            .into());
        }
        let is_accepted = self.passes(&format!("CHA {charm} + {} POW", sacrifice), raised)?;
        self.record("pow", left);
        self.record("cha", raised);
        self.say(format!(
            "{} POW is {left} and CHA is {raised}, for good.",
            if is_accepted {
                "They are an Agent, and are given an amulet."
            } else {
                "The god refuses them, and always will."
            }
        ));
        Ok(())
    }
}
