//! Classic sorcerers: rank, summoning skills and pacts.

use super::Maker;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::game::content::{Element, God, Listed, Rank};
use crate::game::kinds::demon;
use crate::game::kinds::npc::request::Sorcerer;
use crate::game::kinds::npc::{Pact, Sorcery, Summoning};
use crate::game::rules::classic;
use crate::game::terms::Church;
use crate::table::Roller;
use crate::table::characteristics::Characteristics;
use crate::table::characteristics::Stat::{Int, Pow};

impl Maker<'_> {
    /// The highest rank that these scores allow, or 0.
    pub(super) fn rank_for(&self, scores: &Characteristics) -> usize {
        self.content
            .ranks
            .iter()
            .filter(|rank| scores[Int] >= classic::SORCERER_INT && scores.sum(&[Int, Pow]) >= rank.least)
            .count()
    }

    pub(super) fn roll_sorcery(&mut self) -> Result<()> {
        let mut roller = self.roller("sorcery");
        let chance = if self.nation.sorcerous {
            100
        } else {
            self.occupations().map(|occupation| occupation.sorcery).max().unwrap_or(0)
        };
        let rank = match self.sorcerer {
            Sorcerer::Rank(rank) => rank,
            Sorcerer::AsRolled if !roller.rng.percent(chance) => 0,
            Sorcerer::AsRolled | Sorcerer::Able | Sorcerer::ByTier(_) => self.rank_for(&self.npc.characteristics),
            Sorcerer::Never => 0,
        };
        let Some(attained) = rank.checked_sub(1).and_then(|at| self.content.ranks.at(at)) else { return Ok(()) };
        let mut elements = roller.rng.shuffled(self.content.elements.iter());
        // The element of their own god comes first.
        elements.sort_by_key(|element| self.npc.cult.as_ref().is_none_or(|cult| cult.god != element.lord));
        let summonings = self.summonings(rank, &elements, &mut roller);
        let pacts = self.pacts(&attained, &elements, &mut roller)?;
        self.npc.sorcery = Some(Sorcery { rank: rank as u32, summonings, pacts });
        Ok(())
    }

    fn summonings(&self, rank: usize, elements: &[Listed<Element>], roller: &mut Roller) -> Vec<Summoning> {
        let mut elements = elements.iter();
        let mut demons = roller.rng.shuffled(self.content.demon_types.names()).into_iter();
        let mut known: Vec<Summoning> = Vec::new();
        for step in self.content.ranks.iter().take(rank) {
            known.iter_mut().for_each(|summoning| summoning.training += roller.rng.die(10));
            let spirits = elements.by_ref().take(step.elementals as usize);
            known.extend(spirits.map(|element| Summoning {
                name: element.spirit.clone(),
                training: classic::FIRST_ELEMENTAL_CHANCE,
                per_int: 0,
            }));
            known.extend(step.demons.iter().zip(&mut demons).map(|(&per_int, kind)| Summoning {
                name: demon::summoning_name(kind),
                training: 0,
                per_int,
            }));
        }
        known.sort_by_key(|summoning| summoning.per_int > 0);
        known
    }

    fn pacts(&self, rank: &Rank, elements: &[Listed<Element>], roller: &mut Roller) -> Result<Vec<Pact>> {
        let mut pacts = Vec::new();
        for element in elements.iter().take(rank.lords as usize) {
            pacts.push(Pact {
                lord: element.lord.clone(),
                of_chaos: false,
                price: roller.phrase(&format!("price-{}", words::slug(&element.lord)))?,
            });
        }
        let count = if self.nation.beast_lords { rank.beast_lords as usize } else { 0 };
        for (lord, price) in roller.rows("beast-lord", count)?.into_iter().zip(roller.rows("price-beast-lord", count)?)
        {
            pacts.push(Pact { lord: roller.write(&lord.text)?, of_chaos: false, price: roller.write(&price.text)? });
        }
        if rank.gods > 0 {
            let is_higher = |god: Listed<God>| god.church != Church::Elements;
            let is_own = |god: Listed<God>| self.npc.cult.as_ref().is_some_and(|cult| cult.god == god.name());
            let god = self.content.gods.roll_preferring(roller, &[&is_higher, &is_own])?;
            let price = roller.phrase(&format!("price-{}-lord", god.church.tag()))?;
            pacts.push(Pact { lord: god.name().into(), of_chaos: god.church == Church::Chaos, price });
        }
        Ok(pacts)
    }
}
