//! Deals rows as from a shuffled deck, so that neighbours in a batch, and those who share a scene, repeat none.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::text::Segment;
use super::{Roller, Row, Table, Text, Tone};
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::{Rng, Seed};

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

/// A table's rows in one tone, by their places.
#[derive(Debug, Clone)]
pub(super) struct Deck {
    /// By how narrowly they suit, so that each hand gets its share of those that suit anybody.
    piles: [Vec<usize>; 3],
    /// Its rolls are not equally likely, which dealing would hide.
    is_uneven: bool,
}

impl Table {
    /// The places of the rows that are this seed's own, which its neighbours in the batch do not hold.
    pub fn hand(&self, id: &str, tone: Tone, seed: &Seed) -> Vec<usize> {
        let (mut shuffle, seat) = seed.deal(id, SEATS);
        self.deck(tone).hand(&mut shuffle, seat)
    }

    fn deck(&self, tone: Tone) -> &Deck {
        self.decks[tone as usize].get_or_init(|| {
            let mut piles: [Vec<usize>; 3] = Default::default();
            for (at, row) in self.rows.iter().enumerate().filter(|(_, row)| row.tone <= tone) {
                piles[usize::from(row.when.narrowness())].push(at);
            }
            let widths = || self.ranges().map(|range| range.width());
            Deck { piles, is_uneven: self.dice.is_some() && widths().min() != widths().max() }
        })
    }
}

impl Deck {
    fn all(&self) -> impl Iterator<Item = usize> {
        self.piles.iter().flatten().copied()
    }

    /// Each pile is walked by a stride that meets every row once, which costs less than a shuffle.
    fn hand(&self, shuffle: &mut Rng, seat: usize) -> Vec<usize> {
        let (mut hand, mut first) = (Vec::new(), seat);
        for pile in self.piles.iter().filter(|pile| !pile.is_empty()) {
            let size = pile.len();
            let [start, stride] = [(); 2].map(|()| shuffle.between(1, size as i64) as usize);
            let stride = (stride..).find(|&stride| num_integer::gcd(stride, size) == 1).unwrap_or(1);
            hand.extend((first..size).step_by(SEATS).map(|turn| pile[(start + turn * stride) % size]));
            first = (first + SEATS - size % SEATS) % SEATS;
        }
        hand
    }
}

impl<'a> Roller<'a> {
    /// A row from this seed's own hand of the table, if one there suits.
    pub fn deal(&mut self, id: &str, seed: &Seed) -> Result<&'a Row> {
        let table = self.tables.get(id)?;
        let deck = table.deck(self.subject.tone);
        if deck.is_uneven {
            return self.row_of(table);
        }
        let subject = &self.subject;
        let weighted = |at: usize| {
            let row = &table.rows[at];
            row.suits(subject).then(|| (at, row.weight() * if row.when.names_a_kind() { PARTICULAR_WEIGHT } else { 1 }))
        };
        let of_hand = self.rng.pick_weighted(table.hand(id, subject.tone, seed).into_iter().filter_map(weighted));
        let Some(first) = of_hand.or_else(|| self.rng.pick_weighted(deck.all().filter_map(weighted))) else {
            return self.row_of(table);
        };
        let chosen = self.dealt.map_or(first, |dealt| {
            dealt.with(|had| {
                let is_new = |at: &usize| !had.contains(&(id.into(), *at));
                // A stand-in settles nothing more than the first, so that the later lines stay as they were.
                let is_like = |at: &usize| table.rows[*at].about.iter().all(|it| table.rows[first].about.contains(it));
                let others = deck.all().filter(is_new).filter(is_like).filter_map(weighted);
                let at =
                    Some(first).filter(is_new).or_else(|| seed.rng("clash").pick_weighted(others)).unwrap_or(first);
                had.insert((id.into(), at));
                at
            })
        });
        self.subject.settle(&table.rows[first]);
        Ok(&table.rows[chosen])
    }

    /// It has dice of its own, so that another row changes no later roll.
    pub fn deal_phrase(&mut self, id: &str, seed: &Seed) -> Result<String> {
        let rng = std::mem::replace(&mut self.rng, seed.rng(id));
        let phrase = self.deal(id, seed).and_then(|row| {
            self.subject.take_tags(row);
            self.write(&row.text)
        });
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
