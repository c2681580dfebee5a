//! Seeded generators. Each takes options and a seed, and gives a thing; none touches a file, a clock or a thread.

pub mod npc;
pub mod rolls;
pub mod subject;

use serde::Serialize;
use serde_json::Value;

use crate::content::Content;
use crate::diagnostic::Result;
use crate::dice::Seed;
use crate::thing::{Edition, Thing};
use npc::NpcOptions;

/// A kind of thing with its options: the one definition behind the commands, a plan's entries and the generator page.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Npc(Box<NpcOptions>),
}

enum Request<'c> {
    Npc(npc::Request<'c>),
}

/// An order that has been checked, and can be rolled any number of times.
pub struct Generator<'c> {
    content: &'c Content,
    request: Request<'c>,
    command: String,
}

impl<'c> Generator<'c> {
    pub fn new(content: &'c Content, edition: Edition, order: &Order) -> Result<Self> {
        let request = match order {
            Order::Npc(options) => Request::Npc(npc::Request::new(content, edition, options)?),
        };
        Ok(Self { content, request, command: order.command(edition) })
    }

    /// One thing, or a pack of them.
    pub fn roll(&self, seed: &Seed) -> Result<Vec<Thing>> {
        let command = self.command.clone();
        Ok(vec![match &self.request {
            Request::Npc(request) => {
                Thing::Npc(Box::new(crate::thing::Npc { command, ..npc::roll(self.content, request, seed)? }))
            }
        }])
    }
}

impl Order {
    /// The order as it would be typed after `runescribe`.
    pub fn command(&self, edition: Edition) -> String {
        let Ok(Value::Object(order)) = serde_json::to_value(self) else { return String::new() };
        let mut words: Vec<String> = order.keys().cloned().collect();
        words.extend((edition != Edition::default()).then(|| format!("--edition {}", edition.tag())));
        for (option, value) in order.values().filter_map(Value::as_object).flatten() {
            for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                words.extend(match value {
                    Value::Null | Value::Bool(false) => None,
                    Value::Bool(true) => Some(format!("--{option}")),
                    Value::String(text) => Some(crate::words::option(option, text)),
                    number => Some(format!("--{option} {number}")),
                });
            }
        }
        words.join(" ")
    }
}
