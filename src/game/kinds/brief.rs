//! What every roll of one order shares.

use crate::dice::Seed;
use crate::game::content::Content;
use crate::game::terms::Edition;
use crate::table::{Dealt, Roller, Subject, Tone};

#[derive(Clone, Copy)]
pub struct Brief<'c> {
    pub content: &'c Content,
    pub edition: Edition,
    pub tone: Tone,
    pub dealt: Option<&'c Dealt>,
}

impl<'c> Brief<'c> {
    /// In the campaign's tone, and in no scene.
    pub fn new(content: &'c Content, edition: Edition) -> Self {
        Self { content, edition, tone: content.tone, dealt: None }
    }

    /// Dice for one step of making a thing that is not a person.
    pub fn roller(self, seed: &Seed, step: &str) -> Roller<'c> {
        let mut roller = self.roller_for(Subject::default(), seed, step);
        // Whoever a row names, such as the maker of a curio, may be of either sex.
        roller.subject.tag(if roller.rng.percent(50) { "male" } else { "female" });
        roller
    }

    pub fn roller_for(self, mut subject: Subject, seed: &Seed, step: &str) -> Roller<'c> {
        subject.tag(self.edition.tag());
        (subject.rules_off, subject.tone) = (self.content.rules_off_in(self.edition), self.tone);
        Roller { tables: &self.content.tables, subject, rng: seed.rng(step), dealt: self.dealt }
    }
}
