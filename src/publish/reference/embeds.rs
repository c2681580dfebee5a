//! What `![[…]]` shows: a note, a table, a saved thing, a creature or a sample person.

use super::finishing::Unfinished;
use super::resolve::{Referent, Resolver, names_a_part};
use super::{Page, bestiary, links, load, tables};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::secrecy::View;
use crate::base::words;
use crate::campaign::{self, Shelf, TablePlace};
use crate::dice::Seed;
use crate::game::content::Content;
use crate::game::kinds::{Generator, Order, Thing};
use crate::game::saved;
use crate::game::terms::Edition;
use crate::render::markdown::{Block, Grid, Link};
use crate::table::OptionalRule;

const DEEPEST_EMBED: usize = 4;
const MOST_EMBEDS: usize = 500;

/// Whether the content has a table, creature or archetype to show, or None for any other kind of embed.
fn has(content: &Content, kind: &str, name: &str) -> Option<bool> {
    Some(match kind {
        "table" => content.tables.find(name).is_some_and(|table| !table.is_withheld),
        "creature" => content.kinds.creature.find(name).is_some(),
        "archetype" => content.archetypes.find(name).is_some(),
        _ => return None,
    })
}

impl<'s> Resolver<'s> {
    pub(super) fn embed(&mut self, target: &str, offset: usize) -> Result<Vec<Block>> {
        self.embeds += 1;
        if self.embeds > MOST_EMBEDS {
            return Err(Diagnostic::new(format!("the page is past the limit of {MOST_EMBEDS} embeds")).into());
        }
        let contents = self.around.contents;
        let (kind, name) =
            target.split_once(':').map(|(kind, name)| (words::key(kind), name.trim())).unwrap_or_default();
        let is_secret =
            has(contents.whole(), &kind, name) == Some(true) && has(contents.public(), &kind, name) != Some(true);
        if is_secret && contents.view == View::Player {
            self.withhold(target, offset);
            return Ok(Vec::new());
        }
        let (file, place) = links::split(target);
        let is_a_part = campaign::extension(file) == "pdf" && names_a_part(place);
        let needs_mark = !self.is_marked && (is_secret || is_a_part || self.needs_mark(target));
        self.is_marked |= needs_mark;
        let blocks = match kind.as_str() {
            "table" => self.listed_table(name),
            "creature" => contents
                .shown()
                .kinds
                .creature
                .get(name)
                .map(|creature| bestiary::entry(contents.shown(), creature, &self.rules_off(), false)),
            "archetype" => self.sample(name),
            _ => self.file(target, offset),
        };
        self.is_marked &= !needs_mark;
        Ok(if needs_mark { vec![Block::secret("Secret", blocks?)] } else { blocks? })
    }

    /// The one that the text is read for, if it is not for both.
    fn edition(&self) -> Option<Edition> {
        load::edition_of(self.file, self.is_own, &Default::default()).or(self.around.edition)
    }

    fn rules_off(&self) -> Vec<OptionalRule> {
        load::rules_off(self.around.campaign, self.edition())
    }

    fn sample(&mut self, archetype: &str) -> Result<Vec<Block>> {
        let order = Order::new("npc", [("archetype".into(), archetype.into())].into_iter().collect())?;
        let edition = self.around.campaign.settings.edition(self.around.edition);
        Ok(self.inset(Generator::new(self.around.contents.shown(), edition, &order)?.roll(&Seed::new(archetype))?))
    }

    fn file(&mut self, target: &str, offset: usize) -> Result<Vec<Block>> {
        let (around, (name, place)) = (self.around, links::split(target));
        let content = around.contents.shown();
        let file = match (if self.is_own { self.find(name) } else { Referent::Unknown }, target) {
            (Referent::Unknown, "bestiary") => return Ok(bestiary::all(content, &self.rules_off())),
            // Only the whole reference knows its tables, so this one waits.
            (Referent::Unknown, tables::INDEX) => return Ok(vec![Block::Embed { target: target.into(), offset }]),
            (Referent::Unknown, _) => {
                return Err(Diagnostic::new(format!("there is no “{}” to embed", words::shorten(name))).into());
            }
            (Referent::Page(page), _) => return self.note(page, place, offset),
            (Referent::LeftOut, _) => return Ok(Vec::new()),
            (Referent::Secret, _) => {
                self.withhold(target, offset);
                return Ok(Vec::new());
            }
            (Referent::File(file), _) => file,
        };
        let blocks = if campaign::is_page(file) {
            self.note(around.unlisted(file)?, place, offset)?
        } else if matches!(campaign::extension(file).as_str(), "toml" | "json") {
            let things = around
                .campaign
                .saved(&around.campaign.root, content)
                .whole(&around.campaign.path(file), &mut self.done.problems)?;
            let picked =
                if place.is_empty() { (0..things.len()).collect() } else { saved::pick(&things, &[place.to_owned()])? };
            self.inset(picked.into_iter().map(|at| things[at].clone()).collect())
        } else if campaign::holds_tables(file) {
            let mut shelved = content.tables.clone();
            let id = Shelf::new(around.campaign, around.contents.view).add(file, place, &mut shelved)?;
            self.grids += 1;
            let mut grid = Grid { id: format!("table_{}", self.grids), ..tables::grid(shelved.get(&id)?, &shelved) };
            let table = Unfinished::in_file(file, TablePlace::Named(place.into()));
            self.done.unfinished.extend(table.shown_in(&mut grid, None));
            vec![Block::Table(Box::new(grid))]
        } else {
            return Ok(vec![Block::Paragraph(vec![self.link(Link::bare(target, offset))])]);
        };
        around.assets.embed(file);
        Ok(blocks)
    }

    fn listed_table(&mut self, id: &str) -> Result<Vec<Block>> {
        let all = &self.around.contents.shown().tables;
        let (table, rules_off) = (all.get(id)?, self.rules_off());
        if !table.is_played(&rules_off) {
            return Ok(Vec::new());
        }
        if self.is_own {
            self.around.assets.embed(&format!("table:{id}"));
        }
        let mut grid = tables::grid(&table.as_played(&rules_off, self.around.contents.shown().tone), all);
        if self.edition() == Some(Edition::Elric) {
            tables::with_app_for_cha(&mut grid);
        }
        let listed = Unfinished::listed(all.with_id(id).map_or(id, |found| found.0));
        self.done.unfinished.extend(listed.shown_in(&mut grid, self.edition()));
        let anchor = tables::anchor(id);
        if self.done.tables.iter().all(|placed| placed.url != anchor) {
            let (title, url) = (table.title.clone(), anchor.clone());
            self.done.tables.push(tables::Placed { title, url, origin: table.origin, ..tables::Placed::default() });
            grid.id = anchor;
        }
        Ok(vec![Block::Table(Box::new(grid))])
    }

    fn note(&mut self, page: &'s Page, place: &str, offset: usize) -> Result<Vec<Block>> {
        if (self.embedding.contains(&page.file.as_str()) && place.is_empty()) || self.embedding.len() > DEEPEST_EMBED {
            let found = format!("“{}” is embedded in itself, or more than {DEEPEST_EMBED} deep", page.title);
            return Err(Diagnostic::new(found).into());
        }
        let Some(found) = links::locate(&page.blocks, place) else {
            if !self.is_cut_from(page, place) {
                return Err(Diagnostic::new(format!("“{}” has no “{place}” to embed", page.title)).into());
            }
            self.withhold(&format!("{}#{place}", page.file), offset);
            return Ok(Vec::new());
        };
        let blocks = found.blocks.to_vec();
        let blocks = if found.is_item { vec![Block::List { start: None, items: vec![(0, blocks)] }] } else { blocks };
        let (outer, known) =
            ((self.file, self.is_own, self.source), (self.done.problems.len(), self.done.withheld.len()));
        (self.file, self.is_own, self.source) = (&page.file, page.is_own, &page.source);
        self.embedding.push(&page.file);
        self.note_cuts(&page.cuts);
        let blocks = self.blocks(blocks);
        self.embedding.pop();
        (self.file, self.is_own, self.source) = outer;
        // A note with a page of its own reports its problems there.
        if !page.url.is_empty() {
            self.done.problems.truncate(known.0);
            self.done.withheld.truncate(known.1);
        }
        Ok(if found.is_secret && !self.is_marked { vec![Block::secret("Secret", blocks)] } else { blocks })
    }

    fn inset(&mut self, things: Vec<Thing>) -> Vec<Block> {
        let shown = |thing: Thing| self.around.campaign.shown(thing, self.around.contents.view, self.file);
        let things = things.into_iter().map(shown).collect();
        self.done.insets.push(things);
        vec![Block::Inset(self.done.insets.len() - 1)]
    }
}
