//! A kind of thing with its options: the one definition behind the commands, plans and the generator page.

use serde_json::{Map, Value};

use super::{KindOptions, Thing};
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::words;
use crate::game::content::Content;
use crate::game::terms::Edition;
use crate::table::Tone;

#[derive(Debug, Clone)]
pub struct Order {
    pub(crate) options: KindOptions,
    /// With none, it is the campaign's.
    pub(crate) tone: Option<Tone>,
}

impl Order {
    /// `options` are by their names, as in a plan.
    pub fn new(kind: &str, options: Map<String, Value>) -> Result<Self> {
        let source = Source::new("", Value::from(options).to_string());
        let unplaced =
            |error: Error| Error(error.0.into_iter().map(|found| Diagnostic { place: None, ..found }).collect());
        Self::read(kind, &Node::from_json(&source)?, &[]).map_err(unplaced)
    }

    /// The keys in `taken` were the caller's, and are still suggested for a misspelt key.
    pub(crate) fn read(kind: &str, options: &Node, taken: &[&str]) -> Result<Self> {
        let mut options = options.clone();
        let tone = options.take("tone").map(|tone| tone.read()).transpose()?;
        Ok(Self { options: KindOptions::read(kind, &options, &[taken, &["tone"]].concat())?, tone })
    }

    /// Gives a demon's order the summoner that it names, and returns their edition.
    pub(crate) fn attach_summoner(&mut self, open: impl FnOnce(&str) -> Result<Vec<Thing>>) -> Result<Option<Edition>> {
        let KindOptions::Demon(options) = &mut self.options else { return Ok(None) };
        let Some(reference) = &options.summoner else { return Ok(None) };
        let mut things = open(reference)?;
        let (Some(Thing::Npc(summoner)), true) = (things.pop(), things.is_empty()) else {
            let refusal = Diagnostic::new(format!("{reference} is not one person"));
            return Err(refusal.hint_for_commands("name the summoner, as in FILE#NAME or FILE#2").into());
        };
        Ok(Some(options.master.insert(summoner).edition))
    }

    /// What would be typed after `runescribe`, in the campaign that `content` is from.
    pub fn command(&self, content: &Content, edition: Edition) -> String {
        let (mut command, tone) = (self.asks_for(edition), self.tone.unwrap_or(content.tone));
        if edition == Edition::default() && edition != content.edition {
            command += &format!(" --edition {}", edition.tag());
        }
        if tone != Tone::default() || tone != content.tone {
            command += &format!(" --tone {}", tone.tag());
        }
        command
    }

    /// The kind and its own options as they would be typed, and any edition but the first.
    pub(crate) fn asks_for(&self, edition: Edition) -> String {
        let Ok(Value::Object(order)) = serde_json::to_value(&self.options) else { return String::new() };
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
