//! Seeded generators. Each takes options and a seed, and gives things; none touches a file, a clock or a thread.

pub mod beast;
pub mod creature;
pub mod demon;
pub mod mishap;
pub mod npc;
pub mod potion;
pub mod rolls;
mod sigil;
pub mod subject;
pub mod treasure;

use serde::Serialize;
use serde_json::Value;

use crate::content::Content;
use crate::data::Node;
use crate::diagnostic::{Diagnostic, Result};
use crate::dice::Seed;
use crate::thing::{Edition, OptionalRule, Thing};
use crate::words;

/// A kind of thing with its options: the one definition behind the commands, a plan's entries and the generator page.
#[derive(Debug, Clone, Serialize, clap::Subcommand)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Npc(Box<npc::NpcOptions>),
    Creature(creature::CreatureOptions),
    ChaosBeast(beast::BeastOptions),
    Demon(demon::DemonOptions),
    Treasure(treasure::TreasureOptions),
    Mishap(mishap::MishapOptions),
    Potion(potion::PotionOptions),
}

type Roll<'g> = Box<dyn Fn(&Seed) -> Result<Vec<Thing>> + Send + Sync + 'g>;

/// An order that has been checked, and can be rolled any number of times.
pub struct Generator<'g> {
    roll: Roll<'g>,
    command: String,
    rules_off: &'g [OptionalRule],
}

impl<'g> Generator<'g> {
    pub fn new(content: &'g Content, edition: Edition, order: &'g Order) -> Result<Self> {
        fn one<'g, T>(kind: fn(Box<T>) -> Thing, roll: impl Fn(&Seed) -> Result<T> + Send + Sync + 'g) -> Roll<'g>
        where
            T: 'g,
        {
            Box::new(move |seed| Ok(vec![kind(Box::new(roll(seed)?))]))
        }
        let roll: Roll = match order {
            Order::Npc(options) => {
                let request = npc::Request::new(content, edition, options)?;
                one(Thing::Npc, move |seed| npc::roll(content, &request, seed))
            }
            Order::Creature(options) => {
                let request = creature::Request::new(content, options)?;
                Box::new(move |seed| {
                    Ok(request.roll(content, edition, seed)?.into_iter().map(Box::new).map(Thing::Creature).collect())
                })
            }
            Order::ChaosBeast(options) => {
                one(Thing::ChaosBeast, move |seed| beast::roll(content, edition, options, seed))
            }
            Order::Demon(options) => {
                let request = demon::Request::new(content, options)?;
                one(Thing::Demon, move |seed| request.roll(content, edition, seed))
            }
            Order::Treasure(options) => options
                .check(content)
                .map(|()| one(Thing::Treasure, move |seed| treasure::roll(content, edition, options, seed)))?,
            Order::Mishap(options) => options
                .check(content)
                .map(|()| one(Thing::Mishap, move |seed| mishap::roll(content, edition, options, seed)))?,
            Order::Potion(options) => options
                .check(content)
                .map(|()| one(Thing::Potion, move |seed| potion::roll(content, edition, options, seed)))?,
        };
        Ok(Self { roll, command: order.command(edition), rules_off: &content.rules_off })
    }

    /// One thing, or a pack of them.
    pub fn roll(&self, seed: &Seed) -> Result<Vec<Thing>> {
        let mut things = (self.roll)(seed)?;
        for thing in &mut things {
            thing.set_roll(seed.to_string(), self.command.clone());
            thing.play_without(self.rules_off);
            // A GM's table of names may have an empty row, and a saved thing must have one.
            if thing.name().trim().is_empty() {
                thing.rename("Nameless".into());
            }
        }
        Ok(things)
    }
}

impl Order {
    /// From a table of options. The keys in `taken` were the caller's, and are still suggested for a misspelt key.
    pub fn read(kind: &str, options: &Node, taken: &[&str]) -> Result<Self> {
        match words::key(kind).as_str() {
            "npc" => options.read_hinting(taken).map(Self::Npc),
            "creature" => options.read_hinting(taken).map(Self::Creature),
            "chaosbeast" => options.read_hinting(taken).map(Self::ChaosBeast),
            "demon" => options.read_hinting(taken).map(Self::Demon),
            "treasure" => options.read_hinting(taken).map(Self::Treasure),
            "mishap" => options.read_hinting(taken).map(Self::Mishap),
            "potion" => options.read_hinting(taken).map(Self::Potion),
            _ => Err(options.blame(Diagnostic::unknown("kind", kind, Thing::KINDS))),
        }
    }

    /// The order as it would be typed after `runescribe`.
    pub fn command(&self, edition: Edition) -> String {
        let Ok(Value::Object(order)) = serde_json::to_value(self) else { return String::new() };
        let mut typed: Vec<String> = order.keys().cloned().collect();
        for (option, value) in order.values().filter_map(Value::as_object).flatten() {
            for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                typed.extend(match value {
                    Value::Null | Value::Bool(false) => None,
                    Value::Bool(true) => Some(format!("--{option}")),
                    // An option without a name is positional.
                    Value::String(text) if option.is_empty() => Some(words::shell_quoted(text)),
                    Value::String(text) => Some(words::option(option, text)),
                    number => Some(format!("--{option} {number}")),
                });
            }
        }
        typed.extend((edition != Edition::default()).then(|| format!("--edition {}", edition.tag())));
        typed.join(" ")
    }
}
