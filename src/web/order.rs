//! An order as a page's address holds it, and the cards that it gives.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::card::Card;
use super::{MOST_CARDS, Refusal, Workbench};
use crate::base::choice::Choice;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Seed;
use crate::game::kinds::options::{Setting, Takes};
use crate::game::kinds::{self, Generator, KINDS, Order, Thing};
use crate::game::terms::Edition;
use crate::render::{self, View};

/// A kind, and options by the names that its command has for them.
#[derive(Deserialize)]
pub struct Typed {
    kind: String,
    options: Vec<(String, String)>,
}

struct Asked {
    kind: &'static str,
    edition: Option<Edition>,
    count: usize,
    seed: Option<String>,
    options: Map<String, Value>,
}

impl Typed {
    fn read(&self, editions: &[Edition]) -> std::result::Result<Asked, Refusal> {
        let about = KINDS.iter().find(|about| words::same(about.name, &self.kind));
        let about = about.ok_or_else(|| Refusal::of("kind", kinds::unknown(&self.kind)))?;
        let mut asked = Asked { kind: about.name, edition: None, count: 1, seed: None, options: Map::new() };
        for (name, text) in self.options.iter().map(|(name, text)| (name.to_lowercase(), text.trim())) {
            let refuse = |found: Diagnostic| Refusal::of(&name, found);
            let is_meant = |setting: &&Setting| {
                setting.name == name
                    || (setting.is_positional && words::same(setting.placeholder, &name))
                    || setting.aliases.contains(&name.as_str())
            };
            match (name.as_str(), about.all_settings().find(is_meant)) {
                (_, Some(setting)) => {
                    let value = setting.value(text, asked.options.get(setting.name)).map_err(refuse)?;
                    asked.options.insert(setting.name.into(), value);
                }
                ("n" | "count", _) => {
                    let count = words::ungrouped(text).parse().ok().filter(|count| (1..=MOST_CARDS).contains(count));
                    let most = words::grouped(MOST_CARDS as i64);
                    asked.count = count
                        .ok_or_else(|| Refusal::of("n", Diagnostic::new(format!("ask for 1 to {most} at a time"))))?;
                }
                ("edition", _) => {
                    let edition = Edition::named(text).filter(|edition| editions.contains(edition));
                    let unknown = || Diagnostic::unknown("edition", text, editions.iter().map(|it| it.tag()));
                    asked.edition = Some(edition.ok_or_else(|| refuse(unknown()))?);
                }
                ("seed", _) => asked.seed = Some(text.into()),
                _ => {
                    let names = about.all_settings().map(|setting| setting.name).chain(["n", "edition", "seed"]);
                    return Err(refuse(Diagnostic::unknown("option", &name, names)));
                }
            }
        }
        Ok(asked)
    }
}

impl Workbench {
    pub(super) fn roll(
        &self,
        typed: &Typed,
        summoner: Option<&Card>,
        view: View,
        fresh: &str,
    ) -> std::result::Result<Value, Refusal> {
        let asked = typed.read(&self.editions)?;
        let summoner = summoner.map(|card| self.things_of(card)).transpose()?.unwrap_or_default();
        let seed = asked.seed.as_deref().unwrap_or(fresh);
        let rolls = |options: &Map<String, Value>, count| self.rolls(&asked, options, &summoner, seed, count);
        let (order, rolled) = rolls(&asked.options, asked.count).map_err(|error| Refusal {
            field: culprit(&asked.options, |options| rolls(options, 1).is_ok()),
            ..error.into()
        })?;
        let engine = self.card_engine(view)?;
        let card = |things: &Vec<Thing>| {
            let card = Card { stamp: self.stamp.clone(), tone: order.tone, ..Card::of(things)? };
            Ok(json!({ "card": card, "face": self.face(engine, things.clone(), view)? }))
        };
        let cards: Vec<Value> = rolled.iter().map(card).collect::<Result<_>>()?;
        let command = render::replay(rolled.iter().flatten().map(Thing::roll), &self.options);
        Ok(json!({ "seed": seed, "command": command, "cards": cards }))
    }

    /// Each roll is one thing, or a pack.
    fn rolls(
        &self,
        asked: &Asked,
        options: &Map<String, Value>,
        summoner: &[Thing],
        seed: &str,
        count: usize,
    ) -> Result<(Order, Vec<Vec<Thing>>)> {
        let mut order = Order::new(asked.kind, options.clone())?;
        let gone = || Diagnostic::new("that summoner is not kept in this browser").hint("choose another, or none");
        let of_summoner =
            order.attach_summoner(|_| if summoner.is_empty() { Err(gone().into()) } else { Ok(summoner.to_vec()) })?;
        let generator =
            Generator::new(&self.content, asked.edition.or(of_summoner).unwrap_or(self.editions[0]), &order)?;
        let seed = Seed::new(seed);
        let mut rolled = (0..count).map(|at| generator.roll(&seed.after(at))).collect::<Result<Vec<_>>>()?;
        // A summoner who is kept here is in no file that a command could name.
        if !self.has_commands || of_summoner.is_some() {
            rolled.iter_mut().flatten().for_each(Thing::forget_command);
        }
        drop(generator);
        Ok((order, rolled))
    }
}

/// The last option whose absence would mend the order, or else one that fails by itself.
fn culprit(options: &Map<String, Value>, works: impl Fn(&Map<String, Value>) -> bool) -> Option<String> {
    let works_with =
        |keep: &dyn Fn(&String) -> bool| works(&options.clone().into_iter().filter(|it| keep(&it.0)).collect());
    let needless = options.keys().rfind(|&key| works_with(&|other| other != key));
    needless.or_else(|| options.keys().find(|&key| !works_with(&|other| other == key))).cloned()
}

impl Setting {
    /// What `text` means for it, after any `earlier` value.
    fn value(&self, text: &str, earlier: Option<&Value>) -> std::result::Result<Value, Diagnostic> {
        let no_number = || Diagnostic::new(format!("“{}” is not a number", words::shorten(text))).hint("use digits");
        Ok(match self.takes {
            Takes::Nothing if text.is_empty() => true.into(),
            Takes::Rank if text.is_empty() => kinds::options::ANY_RANK.into(),
            Takes::Number => words::ungrouped(text).parse::<i32>().map_err(|_| no_number())?.into(),
            Takes::Money => words::ungrouped(text).parse::<f64>().map_err(|_| no_number())?.to_string().into(),
            Takes::Texts => {
                let items = text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(Value::from);
                earlier.and_then(Value::as_array).into_iter().flatten().cloned().chain(items).collect()
            }
            _ => text.into(),
        })
    }
}
