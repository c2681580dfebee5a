//! Elric!'s spells, and the Summoning skill that comes with some of them.

use super::Maker;
use crate::base::diagnostic::Result;
use crate::game::content::{Listed, SpellFigures};
use crate::game::kinds::npc::request::Sorcerer;
use crate::game::kinds::npc::{Group, Sorcery};
use crate::game::rules::elric;
use crate::table::OptionalRule;
use crate::table::characteristics::Stat::{Int, Pow};

impl Maker<'_> {
    pub(super) fn roll_spells(&mut self) -> Result<()> {
        let mut roller = self.roller("spells");
        let scores = &self.npc.characteristics;
        if scores[Pow] < elric::CASTER_POW || self.sorcerer == Sorcerer::Never {
            return Ok(());
        }
        let rank = match self.sorcerer {
            Sorcerer::Rank(rank) => rank,
            wanted => usize::from(wanted.is_wanted()) * roller.rng.die(2) as usize,
        };
        let menu: Vec<&str> =
            self.occupations().flat_map(|occupation| &occupation.spells).map(String::as_str).collect();
        let of_trade =
            if self.has_trade("priest") { menu.len() } else { roller.rng.die(menu.len() as i32 + 1) as usize - 1 };
        let of_blood = self.kindred.map_or(0, |kindred| {
            if kindred.spells_by_int { scores[Int] / 2 } else { kindred.spells.score(&mut roller.rng) }
        });
        let attained = rank.checked_sub(1).and_then(|at| self.content.ranks.at(at));
        let of_study = attained.map_or(0, |rank| rank.spells as usize);
        let (open_count, most) = (of_study.max(of_blood.max(0) as usize), scores[Int] as usize);

        let innate = self.kindred.iter().flat_map(|kindred| &kindred.innate).map(String::as_str);
        let is_born_to_it = self.kindred.is_some_and(|kindred| kindred.spells_by_int);
        let is_sure =
            |spell: &Listed<SpellFigures>| spell.rank.is_some_and(|from| is_born_to_it || from as usize <= rank);
        let of_rank = self.content.spells.iter().filter(is_sure).map(Listed::name);
        let named = innate.chain(of_rank).chain(roller.rng.shuffled(menu).into_iter().take(of_trade));
        let mut known = Vec::new();
        for spell in named.filter_map(|name| self.content.spells.find(name)) {
            if spell.row.suits(&roller.subject) && !known.iter().any(|&other| spell.is(other)) {
                known.push(spell);
            }
        }
        while known.len() < open_count
            && let Some(spell) =
                self.content.spells.roll_where(&mut roller, |spell| !known.iter().any(|&other| spell.is(other)))
        {
            known.push(spell);
        }
        known.truncate(most);
        known.sort_by_key(|spell| spell.name());
        self.npc.spells = known.into_iter().map(|spell| spell.issue()).collect();

        let summons = self.npc.spells.iter().any(|spell| !spell.summons.is_empty());
        if summons && !self.content.rules_off.contains(&OptionalRule::HouseMagic) {
            // Those with training start at INT + POW; those who only picked up a spell, at POW.
            let is_trained = rank > 0 || of_blood > 0 || self.has_trade("priest");
            let stats = if is_trained { &[Int, Pow][..] } else { &[Pow] };
            self.npc
                .from_tables
                .multiples
                .insert(elric::SUMMONING.into(), stats.iter().map(|&stat| (stat, 1)).collect());
            self.npc
                .training
                .entry(Group::General)
                .or_default()
                .insert(elric::SUMMONING.into(), attained.map_or(0, |rank| rank.summoning));
        }
        self.npc.sorcery = (rank > 0).then(|| Sorcery { rank: rank as u32, ..Sorcery::default() });
        Ok(())
    }
}
