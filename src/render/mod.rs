//! Any list of things, in any format.

mod csv;
pub mod document;
mod engine;
pub mod export;
mod filters;
pub mod kit;
pub mod markdown;
pub mod reports;
pub mod seal;
mod templates;
pub mod view;

use tera::Context;

pub use crate::base::secrecy::View;
pub use engine::{Engine, Medium};
pub use filters::{Terminal, line_up};
pub use templates::Templates;

use crate::base::choice::choice;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{secrecy, words};
use crate::dice::Seed;
use crate::game::batch::Batch;
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::saved;
use crate::game::terms::Edition;
use crate::print::{Jpeg, Paper};
use document::Fragment;

choice! {
    #[derive(Default)]
    pub enum Format {
        #[default]
        Text = "text" | "txt",
        Md = "md" | "markdown",
        Html = "html" | "htm",
        Pdf = "pdf",
        Json = "json",
        Toml = "toml",
        Csv = "csv",
    }
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["txt", "md", "html", "pdf", "json", "toml", "csv"][self as usize]
    }

    /// A saved file keeps its secrets in either view.
    pub fn is_saved(self) -> bool {
        matches!(self, Self::Json | Self::Toml)
    }

    /// The medium of a format that goes through templates.
    pub fn medium(self, terminal: Terminal) -> Option<Medium> {
        match self {
            Self::Text => Some(Medium::Text(terminal)),
            Self::Md => Some(Medium::Markdown),
            Self::Html => Some(Medium::Html),
            Self::Pdf => Some(Medium::Print),
            Self::Json | Self::Toml | Self::Csv => None,
        }
    }
}

choice! {
    #[derive(Default)]
    pub enum Layout {
        #[default]
        Roster = "roster" => "Two columns of stat blocks",
        Sheet = "sheet" | "sheets" => "A full page for each",
        Cards = "cards" | "card" => "Index cards with cut marks",
    }
}

impl View {
    /// A sheet goes to a player; a roster or a card stays with the GM.
    pub fn usual_for(layout: Layout) -> Self {
        if layout == Layout::Sheet { Self::Player } else { Self::Gm }
    }

    pub fn of(self, thing: Thing) -> Thing {
        if self == Self::Player { thing.for_players() } else { thing }
    }

    /// The same for one whose texts may link to notes, with `public` for what the players get of such a text.
    pub fn of_typed(self, thing: Thing, public: &dyn Fn(&str) -> String) -> Thing {
        let may_change = |json: &[u8]| secrecy::may_hold_marks(json) || memchr::memmem::find(json, b"[[").is_some();
        if self == Self::Player { thing.with_texts(public, may_change) } else { thing }
    }
}

#[derive(Clone, Default)]
pub struct Options {
    pub layout: Layout,
    pub view: View,
    pub paper: Paper,
    pub theme: Option<String>,
    pub fillable: bool,
    pub duplex: bool,
    /// Give every sheet its second page, even with nothing to put on it.
    pub magic_page: bool,
    pub terminal: Terminal,
    /// The folder that a replay command must name.
    pub campaign: Option<String>,

    /// What a PDF's pages may show, by name.
    pub pictures: Vec<(String, Jpeg)>,
}

pub struct Rendered {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Diagnostic>,
}

pub fn things(batch: &Batch, format: Format, templates: &Templates, options: &Options) -> Result<Rendered> {
    let Some(medium) = format.medium(options.terminal) else {
        let bytes = match format {
            Format::Json => saved::json(batch)?,
            Format::Toml => saved::toml(batch)?,
            _ => csv::write(batch, options.view)?,
        };
        return Ok(Rendered { bytes, warnings: Vec::new() });
    };
    let engine = engine_for(templates, medium, options, batch.count())?;
    let ends = [batch.at(0)?.into_iter().next(), batch.at(batch.count().saturating_sub(1))?.pop()]
        .map(|thing| thing.map(|thing| options.view.of(thing)));
    let replay = match batch {
        Batch::Listed(things) => replay(things.iter().map(Thing::roll), options),
        Batch::Rolled { seed, count, .. } => {
            ends[0].as_ref().and_then(|first| command_for(first.roll().1, &seed.to_string(), *count, options))
        }
    };
    let replay = replay.filter(|replay| options.view == View::Gm && replay.len() <= LONGEST_FOOTER);
    let frame =
        frame(frame_template(medium, options), medium, &title(&ends, batch.count()), batch.count(), replay.as_deref());

    let mut number = 0;
    let chunks = batch.chunks().map(|chunk| {
        let numbered = |block| {
            number += 1;
            (number, block)
        };
        Ok(blocks(chunk?.into_iter().map(|thing| options.view.of(thing))).into_iter().map(numbered).collect())
    });
    let shared_command = ends[0].as_ref().filter(|_| replay.is_some()).map(|first| first.roll().1);
    document::write(&engine, templates, options, frame, chunks, |(number, block)| {
        Ok(part(medium, options, number, block, shared_command))
    })
}

pub fn blank_sheets(
    content: &Content,
    edition: Edition,
    count: usize,
    templates: &Templates,
    options: &Options,
) -> Result<Rendered> {
    let options = &Options { layout: Layout::Sheet, ..options.clone() };
    let engine = engine_for(templates, Medium::Print, options, count)?;
    let blank = view::blank(content, edition);
    let numbers: Vec<usize> = (1..=count).collect();
    let chunks = numbers.chunks(256).map(|numbers| Ok(numbers.to_vec()));
    document::write(
        &engine,
        templates,
        options,
        frame("sheet", Medium::Print, "Character sheet", count, None),
        chunks,
        |number| {
            let mut context = blank.clone();
            context.insert("number", &number);
            Ok(Fragment { template: SHEET.into(), context })
        },
    )
}

/// For a file that is named after a thing.
pub const LONGEST_FILE_STEM: usize = 60;
/// A longer command would not fit in a page's footer, so each block shows its own.
const LONGEST_FOOTER: usize = 240;
/// As a document's shared command, it keeps every block from showing its own.
pub const ANY_COMMAND: &str = "*";
/// Each has some 250 fields, which weigh on viewers as much as on us.
const MOST_FORMS: usize = 200;
const SHEET: &str = "print/sheet/character.xml";

fn engine_for<'t>(templates: &'t Templates, medium: Medium, options: &Options, count: usize) -> Result<Engine<'t>> {
    if options.fillable && medium == Medium::Print && count > MOST_FORMS {
        return Err(Diagnostic::new(format!(
            "{count} is more than the limit of {MOST_FORMS} fillable sheets in one file"
        ))
        .hint_for_commands("pass --split")
        .into());
    }
    let has_sheets = medium == Medium::Print && options.layout == Layout::Sheet;
    Engine::for_options(templates, medium, options, if has_sheets { &["sheet"] } else { &[] })
}

/// Things by stat block: neighbours of one kind of creature share one, and what a mishap summons follows it in its own.
pub fn blocks(things: impl Iterator<Item = Thing>) -> Vec<Vec<Thing>> {
    const LARGEST_PACK: usize = 24;
    let mut blocks: Vec<Vec<Thing>> = Vec::new();
    for mut thing in things {
        let summoned = thing.model_mut().followers().map(std::mem::take).unwrap_or_default();
        match blocks.last_mut().filter(|pack| pack.len() < LARGEST_PACK && pack[0].runs_with(&thing)) {
            Some(pack) => pack.push(thing),
            None => blocks.push(vec![thing]),
        }
        blocks.extend(summoned.into_iter().map(|being| vec![being]));
    }
    blocks
}

/// One stat block or sheet. It shows the command that replays it, unless that is the document's `shared_command`.
pub fn part(
    medium: Medium,
    options: &Options,
    number: usize,
    block: Vec<Thing>,
    shared_command: Option<&str>,
) -> Fragment {
    let is_sheet = options.layout == Layout::Sheet;
    let has_own_sheet = is_sheet && medium == Medium::Print && matches!(block.first(), Some(Thing::Npc(_)));
    let is_shared = shared_command.is_some_and(|shared| shared == block[0].roll().1 || shared == ANY_COMMAND);
    let replay = replay(block.iter().map(Thing::roll), options).filter(|_| !is_shared);
    let mut context = view::context(block, is_sheet);
    context.insert("number", &number);
    context.insert("replay", &replay);
    Fragment { template: if has_own_sheet { SHEET.into() } else { medium.template("thing") }, context }
}

/// The stat blocks of `things`, to stand within other text. `things` are already in the right view.
pub fn inset(engine: &Engine, things: &[Thing]) -> Result<String> {
    let block = |block| {
        let mut context = part(engine.medium, &Options::default(), 0, block, Some(ANY_COMMAND)).context;
        context.insert("layout", &Layout::Roster);
        engine.render(templates::BLOCK, &context)
    };
    blocks(things.iter().cloned()).into_iter().map(block).collect()
}

fn frame_template(medium: Medium, options: &Options) -> &'static str {
    if medium == Medium::Print { options.layout.tag() } else { "document" }
}

pub fn frame(template: &str, medium: Medium, title: &str, count: usize, replay: Option<&str>) -> Fragment {
    let mut context = Context::new();
    context.insert("title", title);
    context.insert("count", &count);
    context.insert("replay", &replay);
    Fragment { template: medium.template(template), context }
}

fn title(ends: &[Option<Thing>; 2], count: usize) -> String {
    match ends {
        [Some(only), _] if count == 1 => only.name().into(),
        [Some(first), Some(last)] if first.kind() == last.kind() => first.about().title.into(),
        _ => "For the table".into(),
    }
}

/// The command that gives them all, if their seeds run on without a break. A pack shares one.
pub fn replay<'t>(rolls: impl Iterator<Item = (&'t str, &'t str)>, options: &Options) -> Option<String> {
    let mut rolls: Vec<_> = rolls.collect();
    rolls.dedup();
    let &(seed, command) = rolls.first()?;
    let follows = |(at, roll): (usize, &(&str, &str))| *roll == (&*Seed::new(seed).after(at).to_string(), command);
    command_for(command, seed, rolls.len(), options).filter(|_| rolls.iter().enumerate().all(follows))
}

fn command_for(command: &str, first_seed: &str, count: usize, options: &Options) -> Option<String> {
    let campaign =
        options.campaign.as_ref().map_or(String::new(), |folder| format!(" {}", words::option("content", folder)));
    let batch = first_seed.strip_suffix("/1").filter(|batch| !batch.contains('/') && count > 1);
    let count = if count == 1 { String::new() } else { format!(" -n {count}") };
    (!command.is_empty()).then(|| {
        format!("runescribe {command}{count} {}{campaign}", words::option("seed", batch.unwrap_or(first_seed)))
    })
}

/// Where each figure of `things` comes from. They are already in the right view.
pub fn explained(things: &[Thing], format: Format, templates: &Templates, options: &Options) -> Result<Rendered> {
    let medium = match format.medium(options.terminal) {
        Some(medium) => medium,
        None if format == Format::Json => {
            return Ok(reports::json(&things.iter().map(view::explanation).collect::<Vec<_>>()));
        }
        None => return Err(reports::only("text, Markdown, HTML, PDF or JSON")),
    };
    let options = &Options { layout: Layout::Sheet, ..options.clone() };
    let engine = Engine::for_options(templates, medium, options, &[])?;
    let frame = frame(frame_template(medium, options), medium, "Where the figures come from", things.len(), None);
    let chunks = things.chunks(256).map(|chunk| Ok(chunk.iter().collect()));
    document::write(&engine, templates, options, frame, chunks, |thing| {
        let mut context = Context::new();
        context.insert("kind", templates::EXPLANATION);
        context.insert("it", &view::explanation(thing));
        Ok(Fragment { template: medium.template("thing"), context })
    })
}
