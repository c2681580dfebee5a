//! Rolls a person, one step after another. Each step has its own stream of dice.

mod arms;
mod bound;
mod faith;
mod kit;
mod options;
mod origin;
mod points;
mod reroll;
mod scores;
mod skills;
mod sorcery;
mod spells;
mod story;
mod trade;

pub use options::{Column, NpcOptions, Request};
pub use reroll::{Part, reroll};

use super::subject;
use crate::content::{Archetype, Content, EditionContent, Kindred, Listed, Nation, Occupation, TierRules};
use crate::diagnostic::Result;
use crate::dice::Seed;
use crate::table::{Origin, Roller};
use crate::thing::{Edition, Npc};
use options::Trade;

/// A person in the making, with the table rows that they were drawn from.
struct Maker<'c> {
    content: &'c Content,
    own: &'c EditionContent,
    request: &'c Request<'c>,
    seed: &'c Seed,
    tier: &'c TierRules,
    archetype: Option<&'c Archetype>,
    nation: Listed<'c, Nation>,
    kindred: Option<&'c Kindred>,
    trades: Vec<Trade<'c>>,
    npc: Npc,
}

pub fn roll(content: &Content, request: &Request, seed: &Seed) -> Result<Npc> {
    let mut maker = Maker::begin(content, request, seed)?;
    maker.roll_scores();
    maker.roll_trades()?;
    maker.roll_faith()?;
    match request.edition {
        Edition::Classic => {
            maker.roll_sorcery()?;
            maker.roll_afflictions()?;
            maker.train();
            maker.arm();
        }
        Edition::Elric => {
            maker.roll_spells()?;
            maker.roll_allegiance();
            maker.arm();
            maker.spend_points();
        }
    }
    maker.season()?;
    maker.roll_gear()?;
    maker.bind_spirits()?;
    maker.roll_story()?;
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
        Roller { tables: &self.content.tables, subject, rng: self.seed.rng(step) }
    }

    fn note_house_rules(&mut self) {
        let npc = &self.npc;
        let trades =
            self.trades.iter().flat_map(|trade| [Some(trade.class), trade.variant]).flatten().map(|trade| trade.row);
        let weapons =
            npc.weapons.iter().filter_map(|weapon| self.own.weapons.find(&weapon.name)).map(|weapon| weapon.row);
        let armor = npc.armor.as_ref().and_then(|armor| self.own.armor.find(&armor.name)).map(|armor| armor.row);
        let god = npc.cult.as_ref().and_then(|cult| self.content.gods.find(&cult.god)).map(|god| god.row);
        let rows = [Some(self.nation.row), self.request.archetype.map(|archetype| archetype.row), god, armor]
            .into_iter()
            .flatten()
            .chain(trades)
            .chain(weapons);
        self.npc.house_rules =
            rows.filter(|row| row.origin == Some(Origin::Campaign)).map(|row| row.label().to_owned()).collect();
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
