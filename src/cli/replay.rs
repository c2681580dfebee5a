//! A saved thing shows its command only if that still gives it: not once it is edited, or the tables have changed.

use std::sync::OnceLock;

use clap::Parser;
use rayon::prelude::*;

use super::{Cli, Command};
use crate::campaign::Campaign;
use crate::dice::Seed;
use crate::game::content::Content;
use crate::game::kinds::{Generator, Thing};

pub struct Replayer<'c> {
    campaign: &'c Campaign,
    content: OnceLock<Option<Content>>,
}

impl<'c> Replayer<'c> {
    pub fn new(campaign: &'c Campaign) -> Self {
        Self { campaign, content: OnceLock::new() }
    }

    /// The same things, without each command that would not give its own.
    pub fn verified(&self, things: &[Thing]) -> Vec<Thing> {
        let mut shown = things.to_vec();
        for run in shown.chunk_by_mut(|one, next| one.roll().1 == next.roll().1) {
            let is_given = self.given(run).unwrap_or_else(|| vec![false; run.len()]);
            for (thing, _) in run.iter_mut().zip(is_given).filter(|(_, is_given)| !is_given) {
                thing.forget_command();
            }
        }
        shown
    }

    /// For things that share a command.
    fn given(&self, things: &[Thing]) -> Option<Vec<bool>> {
        let words = shlex::split(things[0].roll().1).filter(|words| !words.is_empty())?;
        let Command::Generate(command) = Cli::try_parse_from([vec![String::new()], words].concat()).ok()?.command
        else {
            return None;
        };
        let content = self.content.get_or_init(|| self.campaign.content().ok()).as_ref()?;
        let (order, edition) = command.order(self.campaign, content, &mut Vec::new()).ok()?;
        let generator = Generator::new(content, edition, &order).ok()?;
        let is_given =
            |thing: &Thing| generator.roll(&Seed::new(thing.roll().0)).is_ok_and(|again| again.contains(thing));
        Some(things.par_iter().map(is_given).collect())
    }
}
