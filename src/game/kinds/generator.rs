//! From an order to things. Nothing here or in a kind's folder touches a file, a clock or a thread.

use serde_json::{Map, Value};

use super::kind::Roll;
use super::{Order, Thing};
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::words;
use crate::dice::{Allowance, Seed};
use crate::game::content::Content;
use crate::game::terms::Edition;
use crate::table::OptionalRule;

/// An order that has been checked, and can be rolled any number of times.
pub struct Generator<'g> {
    roll: Roll<'g, Thing>,
    command: String,
    allowance: Allowance,
    rules_off: &'g [OptionalRule],
}

impl<'g> Generator<'g> {
    pub fn new(content: &'g Content, edition: Edition, order: &'g Order) -> Result<Self> {
        Ok(Self {
            roll: order.prepare(content, edition)?,
            command: order.command_in(content, edition),
            allowance: Allowance::default(),
            rules_off: &content.rules_off,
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

impl Order {
    /// `options` are by their names, as in a plan.
    pub fn new(kind: &str, options: Map<String, Value>) -> Result<Self> {
        let source = Source::new("", Value::from(options).to_string());
        let unplaced =
            |error: Error| Error(error.0.into_iter().map(|found| Diagnostic { place: None, ..found }).collect());
        Self::read(kind, &Node::from_json(&source)?, &[]).map_err(unplaced)
    }

    /// With whatever must be said to overrule the campaign's settings.
    pub(crate) fn command_in(&self, content: &Content, edition: Edition) -> String {
        let overrules = edition != content.edition && edition == Edition::default();
        self.command(edition) + &if overrules { format!(" --edition {}", edition.tag()) } else { String::new() }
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
