//! A result as a page holds it: the things themselves, as a saved file, so that any later release opens them.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{MOST_CARDS, Workbench, refusal};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::{files, words};
use crate::dice::Seed;
use crate::game::batch::Batch;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::{self, Part};
use crate::game::saved;
use crate::render::markdown::{self, html};
use crate::render::{self, Engine, Medium, Options, View};
use crate::table::Tone;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub saved: String,
    /// As it is being typed, in place of their own.
    pub name: String,
    /// Of the workbench that rolled it.
    pub stamp: String,
    pub tone: Option<Tone>,
}

#[derive(Default, Serialize)]
pub struct CardFace {
    title: String,
    html: String,
    is_person: bool,
    /// Why it cannot be shown.
    faults: Vec<String>,
}

impl Card {
    pub fn of(things: &[Thing]) -> Result<Self> {
        let saved = String::from_utf8_lossy(&saved::toml(&Batch::Listed(things))?).into_owned();
        Ok(Self { saved, ..Self::default() })
    }
}

/// The engine knows no campaign's pages, so the players see the name of none.
pub fn shown(thing: Thing, view: View) -> Thing {
    view.of_typed(thing, &|text| markdown::public_text(text, &|_| true))
}

impl Workbench {
    pub(super) fn things_of(&self, card: &Card) -> Result<Vec<Thing>> {
        let mut things = saved::parse(&Source::new("A card", card.saved.clone()), &self.content, &mut Vec::new())?;
        for thing in things.iter_mut().filter(|_| !card.name.trim().is_empty()) {
            thing.rename(card.name.trim().into());
            thing.forget_command();
        }
        Ok(things)
    }

    pub(super) fn card_engine(&self, view: View) -> Result<&Engine<'static>> {
        let compile =
            || Engine::for_options(self.card_templates, Medium::Html, &Options { view, ..Options::default() }, &[]);
        self.card_engines[view as usize].get_or_init(compile).as_ref().map_err(Error::clone)
    }

    pub(super) fn face(&self, engine: &Engine, things: Vec<Thing>, view: View) -> Result<CardFace> {
        let things: Vec<Thing> = things.into_iter().map(|thing| shown(thing, view)).collect();
        Ok(CardFace {
            title: things.first().map_or("", Thing::name).into(),
            html: html::with_dice_marked(&render::inset(engine, &things)?),
            is_person: matches!(things[..], [Thing::Npc(_)]),
            faults: Vec::new(),
        })
    }

    /// A card that cannot be read spoils no other.
    pub(super) fn show(&self, cards: &[Card], view: View) -> Result<Value> {
        let engine = self.card_engine(view)?;
        let face = |card| {
            let face = self.things_of(card).and_then(|things| self.face(engine, things, view));
            face.unwrap_or_else(|error| CardFace { faults: refusal::messages(&error.0), ..CardFace::default() })
        };
        Ok(json!({ "faces": cards.iter().map(face).collect::<Vec<_>>() }))
    }

    pub(super) fn reroll(&mut self, card: Card, part: Part, seed: &Seed) -> Result<Value> {
        let [Thing::Npc(before)] = &self.things_of(&card)?[..] else {
            return Err(Diagnostic::new("only people have parts to reroll").into());
        };
        let usual = self.content.tone;
        self.content.tone = card.tone.unwrap_or(usual);
        let after = npc::reroll(&self.content, before, part, seed);
        self.content.tone = usual;
        let saved = Card::of(&[Thing::Npc(Box::new(after?))])?.saved;
        Ok(json!({ "card": Card { saved, name: String::new(), ..card } }))
    }

    /// A card for each thing of a saved file, or for each pack.
    pub(super) fn open(&self, name: &str, bytes: &[u8]) -> Result<Value> {
        if ![".toml", ".json"].iter().any(|ending| name.to_lowercase().ends_with(ending)) {
            let refusal = Diagnostic::new(format!("“{name}” is not a saved file"));
            return Err(refusal.hint("those end in .toml or .json").into());
        }
        let mut warnings = Vec::new();
        let things = saved::parse(&files::decoded(Path::new(name), bytes).0, &self.content, &mut warnings)?;
        let packs: Vec<&[Thing]> = things.chunk_by(Thing::runs_with).collect();
        if packs.len() > MOST_CARDS {
            let most = words::grouped(MOST_CARDS as i64);
            return Err(Diagnostic::new(format!("“{name}” holds more than the limit of {most} things")).into());
        }
        let cards: Vec<Card> = packs.into_iter().map(Card::of).collect::<Result<_>>()?;
        Ok(json!({ "cards": cards, "warnings": refusal::messages(&warnings) }))
    }
}
