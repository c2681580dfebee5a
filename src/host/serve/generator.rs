//! What the generator page asks for. The server keeps nothing: each card holds the order and seed that give it again.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Preview;
use super::http::{self, Response};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{parallel, words};
use crate::dice::Seed;
use crate::game::batch::Batch;
use crate::game::kinds::{Generator, KindOptions, Order, Thing};
use crate::game::terms::Edition;
use crate::render::{self, Engine, Format, Layout, Medium, Options, View};

const MOST_CARDS: usize = 200;

#[derive(Clone, Deserialize)]
struct Card {
    kind: String,
    edition: Edition,
    options: Map<String, Value>,
    #[serde(default)]
    seed: String,
    #[serde(default)]
    rename: String,
}

#[derive(Deserialize)]
struct RollRequest {
    #[serde(flatten)]
    card: Card,
    count: String,
}

#[derive(Deserialize)]
struct DownloadRequest {
    cards: Vec<Card>,
    format: Format,
    layout: Layout,
}

impl Card {
    fn order(&self) -> Result<Order> {
        let order = Order::new(&self.kind, self.options.clone())?;
        match &order.options {
            KindOptions::Demon(options) if options.summoner.is_some() => {
                Err(Diagnostic::new("this page reads no files, so it takes no summoner").into())
            }
            _ => Ok(order),
        }
    }

    fn things(&self, seed: &Seed, build: &Preview) -> Result<Vec<Thing>> {
        let mut things = Generator::new(&build.content, self.edition, &self.order()?)?.roll(seed)?;
        if !self.rename.trim().is_empty() {
            for thing in &mut things {
                thing.rename(self.rename.trim().to_owned());
                // Its command would no longer give it.
                thing.set_roll(thing.roll().0.into(), String::new());
            }
        }
        Ok(things)
    }

    /// The option that fails by itself, or else the last whose absence would mend the order.
    fn culprit(&self, seed: &Seed, build: &Preview) -> Option<&str> {
        let works = |keep: &dyn Fn(&String) -> bool| {
            let options = self
                .options
                .iter()
                .filter(|(key, _)| keep(key))
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            Self { options, ..self.clone() }.things(seed, build).is_ok()
        };
        let keys = || self.options.keys().take(32);
        keys()
            .find(|&key| !works(&|other| other == key))
            .or_else(|| keys().rfind(|&key| works(&|other| other != key)))
            .map(String::as_str)
    }
}

fn refusal(field: Option<&str>, found: &[Diagnostic]) -> Response {
    let sentence = |text: &String| {
        format!("{}{}", words::capitalized(&text.replace("--", "")), if text.ends_with('?') { "" } else { "." })
    };
    let message: Vec<String> = found
        .iter()
        .take(1)
        .flat_map(|found| std::iter::once(&found.message).chain(&found.hint))
        .map(sentence)
        .collect();
    Response::json(422, &json!({ "field": field, "message": message.join(" ") }))
}

fn too_many(field: Option<&str>) -> Response {
    refusal(field, &[Diagnostic::new(format!("give from 1 to {MOST_CARDS} at a time"))])
}

pub fn roll(body: &[u8], build: &Preview) -> Response {
    let Ok(RollRequest { card, count }) = serde_json::from_slice(body) else {
        return Response::plain(400, "That is not a roll.");
    };
    let Some(count) = count.trim().parse().ok().filter(|count| (1..=MOST_CARDS).contains(count)) else {
        return too_many(Some("count"));
    };
    let seed_text = if card.seed.trim().is_empty() { crate::host::fresh_seed() } else { card.seed.trim().to_owned() };
    let seed = Seed::new(&seed_text);
    let rolled = || {
        let engine = Engine::for_options(&build.templates, Medium::Html, &Options::default(), &[])?;
        let command = format!(
            "runescribe {} -n {count} {}",
            card.order()?.command(&build.content, card.edition),
            words::option("seed", &seed_text)
        );
        let cards = parallel::each((0..count).map(|at| seed.after(at)).collect(), |seed| {
            let things = card.things(&seed, build)?;
            Ok(
                json!({ "seed": seed.to_string(), "name": things.first().map(Thing::name), "html": render::inset(&engine, &things)? }),
            )
        })?;
        Result::Ok(Response::json(200, &json!({ "command": command, "cards": cards })))
    };
    rolled().unwrap_or_else(|error| refusal(card.culprit(&seed, build), &error.0))
}

pub fn download(body: &[u8], build: &Preview) -> Response {
    let Ok(DownloadRequest { cards, format, layout }) = serde_json::from_slice(body) else {
        return Response::plain(400, "That is not a download.");
    };
    if !(1..=MOST_CARDS).contains(&cards.len()) {
        return too_many(None);
    }
    let rendered = || {
        let things = parallel::each(cards, |card| card.things(&Seed::new(&card.seed), build))?.concat();
        let options = Options { layout, view: View::usual_for(layout), ..build.options.clone() };
        render::things(&Batch::Listed(&things), format, &build.templates, &options)
    };
    rendered().map_or_else(
        |error| refusal(None, &error.0),
        |rendered| Response { status: 200, media_type: http::media_type(format.extension()), body: rendered.bytes },
    )
}
