//! An evening's material, rolled from a plan.

mod plan;
mod write;

use std::path::Path;

use rustc_hash::FxHashMap;

pub use plan::Stance;
pub use write::write;

use super::reference::Contents;
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::secrecy::View;
use crate::base::{files, words};
use crate::campaign::{self, Campaign, Uses};
use crate::dice::Seed;
use crate::game::batch::{self, Batch};
use crate::game::content::Content;
use crate::game::kinds::{Brief, Generator, Thing};
use crate::game::play::fight::Opening;
use crate::game::play::rolls::{Rollable, Rolled};
use crate::game::saved;
use crate::game::terms::Edition;
use crate::table::{Dealt, Tone};
use plan::{Plan, PlanEntry, PlannedScene, Wanted};

/// With no campaign, a plan's notes reach this many folders down.
const DEEPEST_FOLDER: usize = 3;
/// An entry is rolled in turn, so that it can avoid the lines of its scene. A larger one would use the tables up.
const MOST_WITHOUT_REPEATS: usize = 200;

pub struct Evening {
    pub title: String,
    pub notes: Source,
    pub party: Vec<Thing>,
    pub scenes: Vec<Scene>,
    /// The plan's campaign, if it is not the one that the command was run in, and its name there.
    pub elsewhere: Option<Campaign>,
    pub file: String,
    pub warnings: Vec<Diagnostic>,
}

pub struct Scene {
    pub title: String,
    pub notes: Source,
    pub opening: Opening,
    pub lots: Vec<Lot>,
}

pub enum Lot {
    Things(Vec<Thing>, Stance),
    Rolls { title: String, rolls: Vec<Rolled> },
}

/// What the command line says, over what the plan does.
#[derive(Default)]
pub struct Overrides {
    pub seed: Option<String>,
    pub edition: Option<Edition>,
    pub tone: Option<Tone>,

    pub party: Vec<Thing>,
}

struct Preparer<'p> {
    campaign: &'p Campaign,
    contents: &'p Contents,
    folder: &'p Path,
    seed: String,
    edition: Edition,
    tone: Option<Tone>,
}

impl Evening {
    pub fn roll(path: &Path, campaign: &Campaign, contents: &Contents, overrides: Overrides) -> Result<Self> {
        let source = campaign.disk.text(path, files::LARGEST_TEXT)?;
        let (mut mistakes, mut warnings) = (Error::default(), Vec::new());
        let elsewhere = campaign.other_holding(path, DEEPEST_FOLDER)?;
        let home = elsewhere.as_ref().unwrap_or(campaign);
        let file = home.file_at(path).unwrap_or_default().to_owned();
        let shown =
            |title: &String| if contents.view == View::Gm { title.clone() } else { home.public_text(title, &file) };
        let plan = Plan::read(Node::from_toml(&source)?, &mut mistakes);
        batch::check_count(plan.scenes.iter().flat_map(|scene| &scene.entries).map(|entry| entry.count).sum())?;
        let preparer = Preparer {
            campaign,
            contents,
            folder: path.parent().unwrap_or(Path::new("")),
            // With no seed given, a plan still gives the same evening each time.
            seed: overrides.seed.or(plan.heading.seed).unwrap_or_else(|| "plan".into()),
            edition: campaign.settings.edition(overrides.edition.or(plan.heading.edition)),
            tone: overrides.tone.or(plan.heading.tone),
        };
        let of_plan = plan.heading.party.iter().filter(|_| overrides.party.is_empty());
        let mut party: Vec<Thing> = of_plan
            .filter_map(|file| {
                mistakes.note(
                    campaign
                        .saved(preparer.folder, contents.whole())
                        .open(file, &mut warnings)
                        .map_err(|error| plan.node.mention(file).blame(error)),
                )
            })
            .flatten()
            .collect();
        party.extend(overrides.party);
        let mut scenes: Vec<Scene> =
            plan.scenes.into_iter().map(|scene| preparer.scene(scene, &source, &mut mistakes, &mut warnings)).collect();
        scenes.iter_mut().for_each(|scene| scene.title = shown(&scene.title));
        let title = Some(shown(&plan.heading.title))
            .filter(|title| !title.is_empty())
            .unwrap_or_else(|| words::capitalized(&campaign::stem(&source.name).replace(['-', '_'], " ")));
        let notes = notes_of(&plan.node, plan.heading.notes, &source);
        let evening = Self { title, notes, party, scenes, elsewhere, file, warnings };
        batch::check_count(evening.things().count())?;
        mistakes.or(evening)
    }

    /// Everything that was rolled or brought in, but for the party.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.scenes.iter().flat_map(|scene| scene.things(|_| true))
    }

    /// A scene by its title, a part of it, or its number.
    pub fn scene(&self, name: &str) -> Result<&Scene> {
        let titles: Vec<&str> = self.scenes.iter().map(|scene| scene.title.as_str()).collect();
        if name.is_empty() && titles.len() > 1 {
            return Err(Diagnostic::new(format!("{} has {} scenes", self.title, titles.len()))
                .hint("add # and a scene’s title or number")
                .into());
        }
        Ok(&self.scenes
            [if name.is_empty() && titles.len() == 1 { 0 } else { saved::find_named(&titles, name, "scene")?[0] }])
    }
}

/// Notes as a text of their own, on the lines that they have in the plan, so that a mistake in them is placed rightly.
fn notes_of(owner: &Node, notes: String, plan: &Source) -> Source {
    let offset = owner.get("notes").map_or(0, |notes| notes.offset);
    let starts_below = plan.text[offset..]
        .lines()
        .next()
        .is_some_and(|line| ["\"\"\"", "'''"].iter().any(|quotes| line.trim_end().ends_with(quotes)));
    let lines_above = if notes.is_empty() { 0 } else { plan.place(offset).line - usize::from(!starts_below) };
    Source::new(plan.name.clone(), "\n".repeat(lines_above) + &textwrap::dedent(&notes))
}

impl Scene {
    fn things(&self, has_stance: impl Fn(Stance) -> bool) -> impl Iterator<Item = &Thing> {
        self.lots.iter().flat_map(move |lot| match lot {
            Lot::Things(things, stance) if has_stance(*stance) => things.as_slice(),
            _ => &[],
        })
    }

    pub fn on_side(&self, side: Stance) -> impl Iterator<Item = &Thing> {
        self.things(move |stance| stance == side)
    }
}

impl Preparer<'_> {
    fn scene(&self, scene: PlannedScene, plan: &Source, mistakes: &mut Error, warnings: &mut Vec<Diagnostic>) -> Scene {
        let PlannedScene { node, heading, entries } = scene;
        let (mut twins, dealt) = (FxHashMap::default(), Dealt::default());
        let lots = entries.into_iter().filter_map(|mut entry| {
            let seed = self.seed_for(&entry, heading.id.as_ref().unwrap_or(&heading.title), &mut twins);
            // The players' copy is rolled again, and must meet the same clashes.
            let before = (self.contents.view == View::Player).then(|| dealt.clone());
            let whole = self.lot(&mut entry, seed.clone(), self.contents.whole(), &dealt, warnings);
            let lot = whole.and_then(|whole| match &before {
                None => Ok(Some(whole)),
                Some(before) => self.public_lot(&mut entry, seed, whole, before, warnings),
            });
            mistakes.note(lot.map_err(|error| {
                Error(error.0.into_iter().flat_map(|found| entry.node.place_of(&found).blame(found).0).collect())
            }))?
        });
        let (lots, opening) = (lots.collect(), Opening { volley: heading.volley, ambush: heading.ambush });
        Scene { notes: notes_of(&node, heading.notes, plan), title: heading.title, opening, lots }
    }

    /// From what the entry asks for and its scene, never from its place, so that no other entry can change it.
    fn seed_for(&self, entry: &PlanEntry, scene: &str, twins: &mut FxHashMap<String, usize>) -> Seed {
        let asked = match &entry.wanted {
            Wanted::Rolled(order) => order.asks_for(entry.edition.unwrap_or(self.edition)),
            Wanted::Saved(name) | Wanted::Rolls { table: name, .. } => name.clone(),
        };
        let asked = format!("{} {} {}", words::slug(scene), words::slug(&asked), entry.count);
        let twin = twins.entry(asked.clone()).and_modify(|twins| *twins += 1).or_insert(0);
        Seed::new(&entry.seed.clone().unwrap_or_else(|| {
            format!("{}-{:06x}", self.seed, crc32fast::hash(format!("{asked} {twin}").as_bytes()) >> 8)
        }))
    }

    /// None for what comes from a secret file or needs a secret house rule.
    fn public_lot(
        &self,
        entry: &mut PlanEntry,
        seed: Seed,
        whole: Lot,
        dealt: &Dealt,

        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Option<Lot>> {
        let lot = match &entry.wanted {
            Wanted::Rolls { .. } => return Ok(None),
            Wanted::Rolled(_) => self.lot(entry, seed, self.contents.public(), dealt, &mut Vec::new()).ok(),
            Wanted::Saved(reference) => {
                let path = self.folder.join(self.campaign.disk.split_reference(reference, self.folder).0);
                let other = self.campaign.other_holding(&path, 0)?;
                let home = other.as_ref().unwrap_or(self.campaign);
                home.file_at(&path).is_some_and(|file| !home.is_withheld(file)).then_some(whole)
            }
        };
        if lot.is_none() {
            warnings.extend(entry.node.blame(Diagnostic::new("this is secret, so the players’ copy leaves it out")).0);
        }
        Ok(lot)
    }

    fn lot(
        &self,
        entry: &mut PlanEntry,
        seed: Seed,
        content: &Content,
        dealt: &Dealt,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Lot> {
        let things = match &mut entry.wanted {
            Wanted::Saved(_) if entry.count != 1 => {
                return Err(Diagnostic::new("a saved file has no count").hint("list it once for each copy").into());
            }
            Wanted::Saved(file) => self.campaign.saved(self.folder, content).open(file, warnings)?,
            Wanted::Rolled(order) => {
                let of_summoner = self.campaign.saved(self.folder, content).attach_summoner(order, warnings)?;
                order.tone = order.tone.or(self.tone);
                let brief = Brief::new(content, entry.edition.or(of_summoner).unwrap_or(self.edition));
                if entry.count > MOST_WITHOUT_REPEATS {
                    Batch::rolled(&Generator::with(brief, order)?, seed, entry.count)?.to_vec()?
                } else {
                    let generator = Generator::with(Brief { dealt: Some(dealt), ..brief }, order)?;
                    (0..entry.count).map(|at| generator.roll(&seed.after(at))).collect::<Result<Vec<_>>>()?.concat()
                }
            }
            Wanted::Rolls { table, unique } => {
                let (tables, named) =
                    self.campaign.rollable(table, self.folder, content, (View::Gm, &Uses::default()))?;
                let rollable = Rollable::new(&tables, &named)?;
                return Ok(Lot::Rolls {
                    title: rollable.title(),
                    rolls: rollable.roll_many(content, &seed, entry.count, None, *unique)?,
                });
            }
        };
        Ok(Lot::Things(things, entry.stance))
    }
}
