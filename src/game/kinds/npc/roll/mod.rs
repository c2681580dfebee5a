//! Rolls a person, one step after another. Each step has its own stream of dice.

mod arms;
mod bound;
mod faith;
mod kit;
mod origin;
mod points;
mod reroll;
mod scores;
mod skills;
mod sorcery;
mod spells;
mod story;
mod trade;

pub use reroll::{Part, reroll};

use super::Npc;
use super::request::{NpcRequest, Sorcerer, Trade};
use crate::base::diagnostic::Result;
use crate::dice::Seed;
use crate::game::content::{Archetype, Content, EditionContent, Kindred, Listed, Nation, Occupation, TierRules};
use crate::game::kinds::subject;
use crate::game::rules::target;
use crate::game::terms::Edition;
use crate::table::{Effect, Roller, Row};

/// A person in the making, with the table rows that they were drawn from.
struct Maker<'c> {
    content: &'c Content,
    own: &'c EditionContent,
    request: &'c NpcRequest<'c>,
    seed: &'c Seed,
    tier: &'c TierRules,
    sorcerer: Sorcerer,

    archetype: Option<&'c Archetype>,
    nation: Listed<'c, Nation>,
    kindred: Option<&'c Kindred>,
    trades: Vec<Trade<'c>>,
    /// What their lines so far are about.
    settled: Vec<String>,
    npc: Npc,
}

pub fn roll(request: &NpcRequest, seed: &Seed) -> Result<Npc> {
    let mut maker = Maker::begin(request, seed)?;
    maker.roll_scores();
    maker.roll_trades()?;
    maker.roll_faith()?;
    match request.brief.edition {
        Edition::Classic => {
            maker.roll_sorcery()?;
            maker.roll_afflictions()?;
            maker.train();
            maker.arm();
        }
        Edition::Elric => {
            maker.roll_spells()?;
            maker.roll_allegiance()?;
            maker.arm();
            maker.spend_points();
        }
    }
    maker.season()?;
    maker.roll_gear()?;
    maker.bind_spirits()?;
    maker.roll_story()?;
    maker.add_effects_of_rows();
    maker.settle_effects();
    maker.note_house_rules();
    Ok(maker.npc)
}

impl<'c> Maker<'c> {
    /// Dice for one step, on behalf of the person as they stand so far.
    fn roller(&self, step: &str) -> Roller<'c> {
        let mut subject = subject::person(self.content, self.nation, &self.npc);
        self.occupations()
            .filter(|occupation| !occupation.trade.is_empty())
            .for_each(|occupation| subject.tag(occupation.trade.clone()));
        subject.settled.clone_from(&self.settled);
        self.request.brief.roller_for(subject, self.seed, step)
    }

    fn affect(&mut self, effects: impl IntoIterator<Item = Effect>, source: &str, part: Option<Part>) {
        let part = part.map_or("", Part::tag);
        self.npc.effects.extend(effects.into_iter().map(|effect| Effect { part: part.into(), ..effect.from(source) }));
    }

    fn add_effects_of_rows(&mut self) {
        let trades = self.trades.iter().flat_map(|trade| [Some(trade.class), trade.variant]).flatten().map(|it| it.row);
        let kindred = self.kindred.and_then(|_| self.content.kindreds.find(&self.npc.kindred)).map(|it| it.row);
        let rows: Vec<&Row> = [self.nation.row].into_iter().chain(kindred).chain(trades).collect();
        rows.into_iter().for_each(|row| self.affect(row.effects.clone(), row.label(), None));
        if let Some(archetype) = self.request.archetype {
            let extra = archetype.hit_points_per_tier * (self.npc.tier as i32 + 1);
            let hardy = (extra != 0).then(|| Effect::adding(extra.into(), target::HIT_POINTS));
            self.affect(archetype.row.effects.iter().cloned().chain(hardy), &archetype.title, None);
        }
    }

    fn settle_effects(&mut self) {
        target::roll_once(self.npc.effects_mut(), &mut self.seed.rng("effects"));
        self.content.refresh(&mut self.npc);
    }

    /// Names the campaign's rows that changed a figure of theirs. A price, or the odds of a nation, is not one.
    fn note_house_rules(&mut self) {
        const OF_A_TRADE: [&str; 18] = [
            "bonus",
            "weapons",
            "skills",
            "main",
            "picks",
            "spells",
            "armor",
            "rich_armor",
            "kit",
            "money",
            "property",
            "income",
            "learning",
            "sorcery",
            "elan",
            "afflictions",
            "educated",
            "second_class",
        ];
        const OF_AN_ARCHETYPE: [&str; 9] = [
            "least",
            "skills",
            "weapon_skill",
            "weapons",
            "armor",
            "kit",
            "hit_points_per_tier",
            "abilities",
            "sorcerer",
        ];
        const OF_A_KINDRED: [&str; 9] =
            ["modifiers", "blood", "skills", "points", "weapon_points", "chaos", "money", "property", "wings"];
        let (npc, content, own) = (&self.npc, self.content, self.own);
        let of_a_nation: &[&str] = match self.kindred {
            _ if self.is_classic() => &["modifiers", "sanity", "skills", "builds", "afflictions"],
            Some(kindred) if kindred.blood > 0 => &["modifiers", "builds"],
            _ => &["builds"],
        };
        let trades = self.trades.iter().flat_map(|trade| [Some(trade.class), trade.variant]).flatten();
        let mut rows: Vec<(&Row, &[&str])> = vec![(self.nation.row, of_a_nation)];
        rows.extend(self.request.archetype.map(|archetype| (archetype.row, &OF_AN_ARCHETYPE[..])));
        rows.extend(
            self.kindred
                .and_then(|_| content.kindreds.find(&npc.kindred))
                .map(|kindred| (kindred.row, &OF_A_KINDRED[..])),
        );
        rows.extend(
            npc.cult.as_ref().and_then(|cult| content.gods.find(&cult.god)).map(|god| (god.row, &["church"][..])),
        );
        rows.extend(
            npc.armor
                .as_ref()
                .and_then(|armor| own.armor.find(&armor.name))
                .map(|armor| (armor.row, &["protection", "enc", "note"][..])),
        );
        rows.extend(trades.map(|trade| (trade.row, &OF_A_TRADE[..])));
        let weapons = npc.weapons.iter().filter_map(|weapon| own.weapons.find(&weapon.name));
        rows.extend(weapons.map(|weapon| (weapon.row, &["damage", "kind", "base", "range", "enc"][..])));
        rows.extend(
            npc.spells
                .iter()
                .filter_map(|spell| content.spells.find(&spell.name))
                .map(|spell| (spell.row, &["cost"][..])),
        );
        let marked = rows
            .into_iter()
            .filter(|(row, keys)| row.is_own_in(keys) || row.is_own_in(&["effects"]))
            .map(|(row, _)| row.label().to_owned());
        self.npc.house_rules = marked.collect::<indexmap::IndexSet<_>>().into_iter().collect();
    }

    fn occupations(&self) -> impl DoubleEndedIterator<Item = &'c Occupation> + Clone + use<'c> {
        self.trades.clone().into_iter().flat_map(Trade::parts)
    }

    fn has_trade(&self, trade: &str) -> bool {
        self.occupations().any(|occupation| occupation.trade == trade)
    }

    fn is_classic(&self) -> bool {
        self.npc.edition == Edition::Classic
    }
}
