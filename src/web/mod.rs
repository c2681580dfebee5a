//! The engine's calls for a browser. A call and its answer are JSON, with the bytes of any file beside them.

mod card;
mod download;
mod order;
mod refusal;

use std::cell::OnceCell;

use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::base::diagnostic::Result;
use crate::dice::Seed;
use crate::game::content::Content;
use crate::game::kinds::npc::Part;
use crate::game::play::rolls::Rollable;
use crate::game::terms::Edition;
use crate::render::kit::{EngineKit, PageTable};
use crate::render::{Engine, Options, Templates, View};
use card::Card;
use download::FileWanted;
use order::Typed;
use refusal::Refusal;

const MOST_CARDS: usize = 1000;

#[wasm_bindgen]
pub struct Workbench {
    content: Content,
    templates: Templates,
    /// For each view. Compiling them would take a fifth of every roll.
    card_engines: [OnceCell<Result<Engine<'static>>>; 2],
    card_templates: &'static Templates,
    options: Options,

    editions: Vec<Edition>,
    has_commands: bool,
    /// Tells the cards of this very engine and kit from those that an earlier one rolled.
    stamp: String,
}

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "lowercase")]
enum Call {
    Roll { order: Typed, summoner: Option<Card>, view: View },
    Show { cards: Vec<Card>, view: View },
    Reroll { card: Card, part: Part },
    Open { name: String },
    Download(FileWanted),
    Finish { table: PageTable, roll: i64 },
}

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub json: String,
    pub bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new(kit: &[u8]) -> std::result::Result<Self, JsError> {
        let EngineKit { content, templates, editions, theme, code_checksum, has_commands, campaign } =
            serde_json::from_slice(kit)?;
        let stamp = format!("{code_checksum:08x}{:08x}", crc32fast::hash(kit));
        let content = content.unpacked().map_err(|error| JsError::new(&error.to_string()))?;
        let options = Options { theme, campaign, ..Options::default() };
        let (templates, card_engines) = (templates.unpacked(), Default::default());
        let card_templates = Box::leak(Box::new(templates.clone()));
        Ok(Self { content, templates, card_engines, card_templates, options, editions, has_commands, stamp })
    }

    pub fn add_font(&mut self, name: String, bytes: Vec<u8>) {
        self.templates.add_font(name, bytes);
    }

    /// `entropy` is a random number, for a call that needs a fresh seed.
    pub fn ask(&mut self, call: &str, file: &[u8], entropy: u32) -> std::result::Result<Answer, JsError> {
        let (mut bytes, fresh) = (Vec::new(), Seed::easy_to_type(entropy));
        let answer = match serde_json::from_str(call)? {
            Call::Roll { order, summoner, view } => self.roll(&order, summoner.as_ref(), view, &fresh),
            Call::Show { cards, view } => self.show(&cards, view).map_err(Refusal::from),
            Call::Reroll { card, part } => self.reroll(card, part, &Seed::new(&fresh)).map_err(Refusal::from),
            Call::Open { name } => self.open(&name, file).map_err(Refusal::from),
            Call::Download(wanted) => self.download(&wanted, &mut bytes).map_err(Refusal::from),
            Call::Finish { table, roll } => self.finish(&table, roll, &Seed::new(&fresh)).map_err(Refusal::from),
        };
        Ok(Answer { json: answer.unwrap_or_else(|refusal| json!({ "refusal": refusal })).to_string(), bytes })
    }
}

impl Workbench {
    /// The row that a page has rolled, with the tables that it leads to rolled too.
    fn finish(&self, table: &PageTable, roll: i64, seed: &Seed) -> Result<Value> {
        let Content { tables, tone, .. } = &self.content;
        let rules_off = self.content.rules_off_in(table.edition.unwrap_or(Edition::Classic));
        let played = tables.get(&table.id)?.as_played(&rules_off, *tone);
        let rolled = Rollable::Table(&played, tables).roll_many(&self.content, seed, 1, Some(roll), false)?;
        Ok(json!({ "text": rolled[0].text }))
    }
}
