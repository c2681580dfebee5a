//! From an order to things. Nothing here or in a kind's folder touches a file, a clock or a thread.

use super::kind::Roll;
use super::{Brief, Order, Thing};
use crate::base::diagnostic::Result;
use crate::base::lazy::Lazy;
use crate::dice::{Allowance, Seed};
use crate::game::content::Content;
use crate::game::terms::Edition;
use crate::table::{OptionalRule, Table};

/// An order that has been checked, and can be rolled any number of times.
pub struct Generator<'g> {
    roll: Roll<'g, Thing>,
    command: String,
    allowance: Allowance,
    rules_off: &'g [OptionalRule],
    /// A caller with a thread to spare may have them read ahead.
    pub(crate) long_tables: Vec<Lazy<Table>>,
}

impl<'g> Generator<'g> {
    pub fn new(content: &'g Content, edition: Edition, order: &'g Order) -> Result<Self> {
        Self::with(Brief::new(content, edition), order)
    }

    pub(crate) fn with(brief: Brief<'g>, order: &'g Order) -> Result<Self> {
        let Brief { content, edition, .. } = brief;
        Ok(Self {
            roll: order.options.prepare(Brief { tone: order.tone.unwrap_or(content.tone), ..brief })?,
            command: order.command(content, edition),
            allowance: Allowance::default(),
            rules_off: &content.rules_off,
            long_tables: order
                .options
                .long_tables()
                .iter()
                .filter_map(|&id| content.tables.0.get(id).cloned())
                .collect(),
        })
    }

    /// One thing, or a pack of them.
    pub fn roll(&self, seed: &Seed) -> Result<Vec<Thing>> {
        let mut things = self.allowance.spend(|| (self.roll)(seed))?;
        for thing in &mut things {
            thing.set_roll(seed.to_string(), self.command.clone());
            thing.model_mut().play_without(self.rules_off);
            // A GM's table of names may have an empty row, and a saved thing must have one.
            if thing.name().trim().is_empty() {
                thing.rename("Nameless".into());
            }
        }
        Ok(things)
    }
}
