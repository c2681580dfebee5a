//! Gods, Elan, Agents, and Elric!'s allegiance.

use super::Maker;
use crate::base::choice::Choice;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::Dice;
use crate::game::content::{God, Listed};
use crate::game::kinds::npc::{Allegiance, Cult, Standing};
use crate::game::rules::{classic, elric};
use crate::game::terms::Church;

const BALANCE: &str = "the Balance";

impl Maker<'_> {
    pub(super) fn roll_faith(&mut self) -> Result<()> {
        let mut roller = self.roller("faith");
        let (request, gods) = (self.request, &self.content.gods);
        let is_agent = roller.rng.percent(self.tier.agent) || request.options.agent;
        let is_priest = self.has_trade("priest");
        if self.nation.gods.is_empty() && !is_agent && !is_priest && request.church.is_none() {
            return Ok(());
        }
        let is_of_church = |god: Listed<God>| request.church.is_none_or(|church| church == god.church);
        let is_national = |god: Listed<God>| self.nation.gods.iter().any(|own| words::same(own, god.name()));
        // The elements have no Champions.
        let is_champion = is_agent && !self.is_classic();
        let can_choose = |god: Listed<God>| !is_champion || god.church != Church::Elements;
        let god = request
            .god
            .map_or_else(|| gods.roll_preferring(&mut roller, &[&is_of_church, &is_national, &can_choose]), Ok)?;
        if !can_choose(god) {
            self.npc.cult = Some(Cult { god: BALANCE.into(), standing: Standing::Champion, ..Cult::default() });
            return Ok(());
        }
        let standing = match (is_agent, is_priest) {
            (true, _) if self.is_classic() => Standing::Agent,
            (true, _) => Standing::Champion,
            (false, true) => Standing::Priest,
            (false, false) => Standing::Worshipper,
        };
        let mut cult = Cult { god: god.name().into(), church: Some(god.church), standing, ..Cult::default() };
        if self.is_classic() && standing != Standing::Worshipper {
            let of_class = self.occupations().find_map(|occupation| occupation.elan.clone());
            let elan = of_class.unwrap_or_else(|| Dice::new(2, 6)).plus(&self.tier.favor).score(&mut roller.rng);
            cult.elan = elan.clamp(0, classic::MOST_ELAN);
        }
        self.npc.cult = Some(cult.clone());
        if is_agent {
            let mut roller = self.roller("agent");
            let taboo = [god.taboo_table(), format!("taboo-{}", god.church.tag())]
                .into_iter()
                .find(|id| self.content.tables.find(id).is_some());
            cult.vow = taboo.map(|id| roller.phrase(&id)).transpose()?.unwrap_or_default();
            let gifts = if self.is_classic() { "agent-gift" } else { "champion-gift" };
            cult.gift = words::capitalized(&roller.phrase(gifts)?);
            self.affect(std::mem::take(&mut roller.subject.effects), god.name(), None);
            self.settled.clone_from(&roller.subject.settled);

            if self.is_classic() {
                cult.amulet = roller.phrase(&format!("amulet-{}", god.church.tag()))?;
            }
            self.npc.cult = Some(cult);
        }
        Ok(())
    }

    pub(super) fn roll_allegiance(&mut self) -> Result<()> {
        let mut roller = self.roller("allegiance");
        let (leaning, rng) = (roller.row("elric-leaning")?.label(), &mut roller.rng);
        let mut scores = [(); 3].map(|()| rng.die(6) - 1);
        let champion_of = self.npc.cult.as_ref().filter(|_| self.npc.is_agent()).map(|cult| cult.church);
        let leading = match champion_of.unwrap_or(Church::named(leaning)) {
            Some(Church::Chaos) => 0,
            Some(Church::Law) => 2,
            _ => 1,
        };
        // The best of the three rolls goes to the force that they have served.
        let best = (0..3).max_by_key(|&at| scores[at]).unwrap_or(leading);
        scores.swap(leading, best);
        scores[leading] += self.tier.favor.score(rng) + if self.npc.is_agent() { elric::CHAMPION_SCORE } else { 0 };
        let [chaos, balance, law] = scores;
        let chaos = chaos + self.npc.spells.len() as i32 + self.kindred.map_or(0, |kindred| kindred.chaos);
        self.npc.allegiance = Some(Allegiance { chaos, balance, law });
        Ok(())
    }
}
