//! An evening as one document: contents, and for each scene its notes, danger, tracker, rolls and stat blocks.

use std::cmp::Reverse;

use base64::Engine as _;
use serde::Serialize;
use tera::{Context, Value};

use super::{Evening, Lot, Scene, Stance};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::parallel;
use crate::campaign::Campaign;
use crate::dice::Seed;
use crate::game::batch::Batch;
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::play::fight::{self, Fight, Fighter, Report};
use crate::game::play::rolls::Rolled;
use crate::publish::reference::{Assets, Contents, Resolver, Surroundings};
use crate::render::document::{self, Fragment};
use crate::render::markdown::{self, Block, FrontMatter, Parsed, Readers, boxes, html};
use crate::render::{self, Engine, Format, Medium, Options, Rendered, Templates, View};

/// Enough for a margin of about two points.
const FIGHTS_FOR_DANGER: usize = 2500;

#[derive(Serialize)]
struct Turn {
    name: String,
    dexterity: i32,
    hit_points: i32,
    armor: String,
    attack: String,
    is_party: bool,
}

enum EveningPiece<'e> {
    Opening,
    Scene(usize),
    Rolls(&'e str, &'e [Rolled]),
    Block(Vec<Thing>),
}

/// `contents` are those that the evening was rolled from.
pub fn write(
    evening: &Evening,
    campaign: &Campaign,
    contents: &Contents,
    format: Format,
    templates: &Templates,
    options: &Options,
) -> Result<Rendered> {
    let content = contents.whole();
    let Some(medium) = format.medium(options.terminal) else {
        return render::things(
            &Batch::Listed(&evening.things().cloned().collect::<Vec<_>>()),
            format,
            templates,
            options,
        );
    };
    let engine = Engine::for_options(templates, medium, options, &["prep"])?;
    let (assets, campaign) = (Assets::default(), evening.elsewhere.as_ref().unwrap_or(campaign));
    let around = Surroundings::new(campaign, contents, &assets);
    let texts =
        std::iter::once(&evening.notes).chain(evening.scenes.iter().map(|scene| &scene.notes)).enumerate().collect();
    let (notes, warnings): (Vec<Value>, Vec<_>) =
        parallel::each(texts, |(at, text)| notes(text, at, &evening.file, &around, &engine))?.into_iter().unzip();
    let dangers = evening
        .scenes
        .iter()
        .map(|scene| danger(scene, evening, content).filter(|_| options.view == View::Gm))
        .collect::<Vec<_>>();
    let options = &Options {
        pictures: if medium == Medium::Print { assets.for_print()? } else { Vec::new() },
        ..options.clone()
    };

    let shown = |thing: &Thing| campaign.shown(thing.clone(), options.view, &evening.file);
    let mut pieces = vec![EveningPiece::Opening];
    for (at, scene) in evening.scenes.iter().enumerate() {
        pieces.push(EveningPiece::Scene(at));
        let things = scene.things(|_| true).map(shown);
        pieces.extend(render::blocks(things).into_iter().map(EveningPiece::Block));
        let rolls = scene.lots.iter().filter_map(|lot| {
            if let Lot::Rolls { title, rolls } = lot { Some(EveningPiece::Rolls(title, rolls)) } else { None }
        });
        pieces.extend(rolls.filter(|_| options.view == View::Gm));
    }
    let part = |piece: EveningPiece| {
        let mut context = Context::new();
        let template = match piece {
            EveningPiece::Block(things) => {
                return Ok(render::part(medium, options, 0, things, Some(render::ANY_COMMAND)));
            }
            EveningPiece::Opening => {
                context.insert("title", &evening.title);
                context.insert_value("notes", notes[0].clone());
                context.insert(
                    "scenes",
                    &evening
                        .scenes
                        .iter()
                        .zip(&dangers)
                        .map(|(scene, danger)| (&scene.title, danger))
                        .collect::<Vec<_>>(),
                );
                "opening"
            }
            EveningPiece::Scene(at) => {
                context.insert("number", &(at + 1));
                context.insert("title", &evening.scenes[at].title);
                context.insert_value("notes", notes[at + 1].clone());
                context.insert("danger", &dangers[at]);
                context.insert("turns", &turns(&evening.scenes[at], evening, content, &shown));
                "scene"
            }
            EveningPiece::Rolls(title, rolls) => {
                context.insert("title", title);
                context.insert("rolls", rolls);
                "rolls"
            }
        };
        Ok(Fragment { template: medium.template(&format!("prep/{template}")), context })
    };
    let frame =
        render::frame(if medium == Medium::Print { "roster" } else { "document" }, medium, &evening.title, 0, None);
    let mut pieces = pieces.into_iter().peekable();
    let chunks = std::iter::from_fn(|| pieces.peek().is_some().then(|| Ok(pieces.by_ref().take(256).collect())));
    let mut rendered = document::write(&engine, templates, options, frame, chunks, part)?;
    rendered.warnings.extend(warnings.into_iter().flatten().chain(evening.warnings.iter().cloned()));
    Ok(rendered)
}

/// Markup for HTML and print, and a list of lines for the rest.
fn notes(
    text: &Source,
    number: usize,
    file: &str,
    around: &Surroundings,
    engine: &Engine,
) -> Result<(Value, Vec<Diagnostic>)> {
    let (is_gm, assets) = (around.contents.view == View::Gm, around.assets);
    let is_secret = |name: &str| around.campaign.names_a_secret(name, file);
    let readers = if is_gm { Readers::Gm { comments: false } } else { Readers::Players(&is_secret) };
    let Parsed { mut blocks, cuts } = markdown::parse(text, 0, readers, false)?;
    // Notes are the GM's, but for what is read aloud or shown.
    let is_marked = FrontMatter::read(text).mark.is_some();
    blocks.retain(|block| is_gm || (!is_marked && matches!(block, Block::Quote(_) | Block::Gallery(_))));
    let mut resolved = Resolver::new(around, file, true, text).run(blocks, &cuts);
    let left_out = |what: String| Diagnostic::new(format!("{what} is secret, so the players’ copy leaves it out"));
    resolved.problems.extend(std::mem::take(&mut resolved.withheld).into_iter().map(left_out));
    let insets: Vec<String> =
        resolved.insets.iter().map(|things| render::inset(engine, things)).collect::<Result<_>>()?;
    let prefix = format!("notes-{number}-");
    let written = match engine.medium {
        Medium::Print => Value::safe_string(&boxes::BoxWriter::new(&prefix, &insets).write(&resolved.blocks)),
        Medium::Html => {
            let encoded = assets.pictures(|url, picture| {
                let kind = if picture.is_jpeg { "jpeg" } else { "png" };
                Ok((
                    url.to_owned(),
                    format!("data:image/{kind};base64,{}", base64::prelude::BASE64_STANDARD.encode(&picture.bytes)),
                ))
            })?;
            let encoded: std::collections::BTreeMap<String, String> = encoded.into_iter().collect();
            markdown::for_each_picture(&mut resolved.blocks, &mut |image| {
                image.target = encoded.get(&image.target).cloned().unwrap_or_default()
            });
            Value::safe_string(&html::HtmlWriter::notes(&prefix, &insets).write(&resolved.blocks))
        }
        Medium::Text(_) | Medium::Markdown => {
            let of_block = |block: &Block| match block {
                Block::Inset(at) => vec![Value::safe_string(&insets[*at])],
                Block::Table(grid) => vec![grid_of(grid)],
                _ => markdown::lines(std::slice::from_ref(block)).into_iter().map(Value::from).collect(),
            };
            resolved.blocks.iter().flat_map(of_block).collect::<Vec<Value>>().into()
        }
    };
    Ok((written, resolved.problems))
}

/// For the `grid` component.
fn grid_of(grid: &markdown::Grid) -> Value {
    let cells = |row: &markdown::GridRow| {
        row.cells.iter().map(|cell| Value::from(markdown::plain(cell))).collect::<Vec<_>>().into()
    };
    std::iter::once(&grid.head).chain(&grid.rows).map(cells).collect::<Vec<Value>>().into()
}

/// None if there is no party, or nobody for it to fight, or too many.
fn danger(scene: &Scene, evening: &Evening, content: &Content) -> Option<Report> {
    let (party, foes) = (
        fight::muster(evening.party.iter().chain(scene.on_side(Stance::Ally)), content),
        fight::muster(scene.on_side(Stance::Foe), content),
    );
    let fight = Fight::new(&party, &foes, scene.opening, content).ok().filter(|_| !evening.party.is_empty())?;
    fight.simulate(FIGHTS_FOR_DANGER, &Seed::new("danger")).ok()
}

/// Everyone who could fight, from the highest DEX down. A scene with no such person of its own has none.
fn turns(scene: &Scene, evening: &Evening, content: &Content, shown: &dyn Fn(&Thing) -> Thing) -> Vec<Turn> {
    let muster = |things: Vec<&Thing>| fight::muster(&things.into_iter().map(shown).collect::<Vec<_>>(), content);
    let turn = |fighter: Fighter, is_party| {
        let attack = fighter
            .arms
            .first()
            .map(|arm| format!("{} {}%, {}", crate::base::words::capitalized(&arm.name), arm.attack, arm.damage))
            .unwrap_or_default();
        let armor = if fighter.armor.is_zero() { "–".into() } else { fighter.armor.to_string() };
        Turn {
            name: fighter.name,
            dexterity: fighter.dexterity,
            hit_points: fighter.hit_points,
            armor,
            attack,
            is_party,
        }
    };
    let mut turns: Vec<Turn> =
        muster(scene.things(|_| true).collect()).into_iter().map(|fighter| turn(fighter, false)).collect();
    if !turns.is_empty() {
        turns.extend(muster(evening.party.iter().collect()).into_iter().map(|fighter| turn(fighter, true)));
    }
    turns.sort_by_key(|turn| Reverse(turn.dexterity));
    turns
}
