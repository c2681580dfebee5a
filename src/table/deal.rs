//! Deals rows as from a shuffled deck, so that neighbours in a batch, and those who share a scene, repeat none.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::text::Segment;
use super::{Roller, Row, Text};
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::Seed;

/// This many neighbours in a batch are dealt from one shuffle.
const SEATS: usize = 24;
/// A row written for this very nation or trade says more than one that suits anybody.
const PARTICULAR_WEIGHT: u64 = 4;

/// The rows that a scene has had, each by its table's id and its place there.
#[derive(Default)]
pub struct Dealt(Mutex<FxHashSet<(String, usize)>>);

impl Dealt {
    fn with<T>(&self, act: impl FnOnce(&mut FxHashSet<(String, usize)>) -> T) -> T {
        act(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Clone for Dealt {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.with(|had| had.clone())))
    }
}

impl<'a> Roller<'a> {
    /// A row from this seed's own hand of the table, which its neighbours in the batch do not hold.
    pub fn deal(&mut self, id: &str, seed: &Seed) -> Result<&'a Row> {
        let table = self.tables.get(id)?;
        let widths = || table.ranges().map(|range| range.width());
        if table.dice.is_some() && widths().min() != widths().max() {
            return self.row_of(table);
        }
        let (mut shuffle, seat) = seed.deal(id, SEATS);
        let mut deck = shuffle.shuffled((0..table.rows.len()).filter(|&at| table.rows[at].tone <= self.subject.tone));
        // Each hand gets its share of the rows that suit anybody.
        deck.sort_by_key(|&at| table.rows[at].when.narrowness());
        let subject = &self.subject;
        let weighted = |&at: &usize| {
            let row = &table.rows[at];
            row.suits(subject)
                .then(|| (at, row.weight() * if row.when.is_particular() { PARTICULAR_WEIGHT } else { 1 }))
        };
        let of_hand = self.rng.pick_weighted(deck.iter().skip(seat).step_by(SEATS).filter_map(weighted));
        let mut chosen = of_hand.or_else(|| self.rng.pick_weighted(deck.iter().filter_map(weighted)));
        if let Some((dealt, first)) = self.dealt.zip(chosen) {
            chosen = dealt.with(|had| {
                let is_new = |at: &usize| !had.contains(&(id.into(), *at));
                let others =
                    || seed.rng("clash").pick_weighted(deck.iter().filter(|at| is_new(at)).filter_map(weighted));
                let at = Some(first).filter(is_new).or_else(others).unwrap_or(first);
                had.insert((id.into(), at));
                Some(at)
            });
        }
        chosen.map_or_else(|| self.row_of(table), |at| Ok(&table.rows[at]))
    }

    /// It has dice of its own, so that another row changes no later roll.
    pub fn deal_phrase(&mut self, id: &str, seed: &Seed) -> Result<String> {
        let rng = std::mem::replace(&mut self.rng, seed.rng(id));
        let phrase = self.deal(id, seed).and_then(|row| self.write(&row.text));
        self.rng = rng;
        phrase
    }

    pub fn deal_sentence(&mut self, id: &str, seed: &Seed) -> Result<String> {
        Ok(words::capitalized(&self.deal_phrase(id, seed)?))
    }

    /// Writes a text that is one choice, so that neighbours in a batch get different ones while they last.
    pub fn deal_choice(&mut self, text: &Text, seed: &Seed) -> Result<String> {
        let [Segment::Choice(choices)] = text.0.as_slice() else { return self.write(text) };
        let (mut shuffle, seat) = seed.deal("choice", choices.len());
        self.write(shuffle.shuffled(choices)[seat])
    }
}
