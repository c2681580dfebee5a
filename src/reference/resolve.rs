//! Replaces the links, pictures and embeds in a text with what they lead to, as far as its readers may know it.

use super::links::{self, Index};
use super::{Assets, Page, bestiary, tables};
use crate::campaign::{self, Campaign, Shelf};
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::dice::Seed;
use crate::generate::npc::NpcOptions;
use crate::generate::{Generator, Order};
use crate::markdown::{self, Block, Image, Inline, Link};
use crate::render::View;
use crate::table::WITHHELD;
use crate::thing::{Edition, Thing};
use crate::{saved, words};

/// Files that a page may link to. None of them can run, or hold a secret that we would have to find.
const ATTACHMENTS: [&str; 7] = ["pdf", "mp3", "ogg", "m4a", "wav", "flac", "epub"];
const DEEPEST_EMBED: usize = 4;
const MOST_EMBEDS: usize = 500;

pub struct Surroundings<'s> {
    pub campaign: &'s Campaign,
    pub content: &'s Content,
    pub view: View,
    pub edition: Option<Edition>,
    pub has_file: &'s (dyn Fn(&str) -> bool + Sync),
    /// None for a text that stands alone, whose links lead nowhere.
    pub index: Option<&'s Index<'s>>,
    pub assets: &'s Assets,
}

#[derive(Default)]
pub struct Resolved {
    pub blocks: Vec<Block>,
    pub insets: Vec<Vec<Thing>>,
    pub tables: Vec<tables::Placed>,
    pub problems: Vec<Diagnostic>,
}

pub struct Resolver<'s> {
    around: &'s Surroundings<'s>,
    /// The text being read, which is another's while an embed is followed.
    file: &'s str,
    is_own: bool,
    source: &'s Source,
    embedding: Vec<&'s str>,
    embeds: usize,
    grids: usize,
    done: Resolved,
}

/// What a name in a link stands for.
enum Target<'s> {
    Page(&'s Page),
    File(&'s str),
    Secret,
    /// A page of another edition, or of a rule that is off.
    LeftOut,
    Unknown,
}

impl<'s> Resolver<'s> {
    pub fn new(around: &'s Surroundings<'s>, file: &'s str, is_own: bool, source: &'s Source) -> Self {
        Self { around, file, is_own, source, embedding: vec![file], embeds: 0, grids: 0, done: Resolved::default() }
    }

    pub fn run(mut self, blocks: Vec<Block>) -> Resolved {
        let blocks = self.blocks(blocks);
        Resolved { blocks, ..self.done }
    }

    fn problem(&mut self, found: impl Into<Error>, offset: usize) {
        if self.done.problems.len() < crate::diagnostic::MOST_REPORTED {
            self.done.problems.extend(found.into().at(self.source, offset).0);
        }
    }

    fn blocks(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let mut out = Vec::with_capacity(blocks.len());
        let is_embedded = self.embedding.len() > 1;
        for mut block in blocks {
            match &mut block {
                Block::Embed { target, offset } => {
                    let shown = self.embed(target, *offset).map_err(|error| self.problem(error, *offset));
                    out.extend(shown.unwrap_or_default());
                    continue;
                }
                Block::Gallery(images) => {
                    let (pictures, links): (Vec<_>, Vec<_>) = images
                        .drain(..)
                        .filter_map(|image| self.picture(image))
                        .partition(|shown| matches!(shown, Inline::Image(_)));
                    let pictures: Vec<Image> = pictures
                        .into_iter()
                        .filter_map(|shown| if let Inline::Image(image) = shown { Some(image) } else { None })
                        .collect();
                    out.extend((!pictures.is_empty()).then_some(Block::Gallery(pictures)));
                    out.extend(links.into_iter().map(|link| Block::Paragraph(vec![link])));
                    continue;
                }
                // The ids of an embedded note stay with its own page.
                Block::Anchor(_) if is_embedded => continue,
                Block::Heading { id, .. } if is_embedded => id.clear(),
                Block::Html(raw) if raw.contains("<img") => self.done.problems.push(
                    Diagnostic::new(format!("{}: a picture in raw HTML is left out", self.source.name))
                        .hint("write it as ![[picture.png]]"),
                ),
                Block::Table(grid) => {
                    self.grids += 1;
                    grid.id = format!("table_{}", self.grids);
                    if let Err(fault) = tables::make_rollable(grid, self.source) {
                        let plain = |found: Diagnostic| Diagnostic {
                            hint: found.hint.clone().or(Some("the table is shown as a plain one".into())),
                            ..found
                        };
                        self.problem(Error(fault.0.into_iter().map(plain).collect()), 0);
                    }
                }
                _ => {}
            }
            let (texts, inner) = block.parts_mut();
            texts.into_iter().for_each(|text| self.inlines(text));
            inner.into_iter().for_each(|inner| *inner = self.blocks(std::mem::take(inner)));
            out.push(block);
        }
        out
    }

    fn inlines(&mut self, inlines: &mut [Inline]) {
        for inline in inlines {
            match inline {
                Inline::Text(text) if text.contains("{@") => *text = self.without_references(text),
                Inline::Code(code) => {
                    if let Some(formula) = markdown::roller_formula(code) {
                        *inline = self.roller(formula);
                    }
                }
                Inline::Styled(_, inner) => self.inlines(inner),
                Inline::Footnote { label, blocks } => {
                    label.insert_str(0, self.file);
                    *blocks = self.blocks(std::mem::take(blocks));
                }
                Inline::Link(link) => {
                    self.inlines(&mut link.text);
                    *inline = self.link(std::mem::take(link));
                }
                Inline::Image(image) if markdown::is_image(&image.target) || markdown::is_external(&image.target) => {
                    *inline = self.picture(std::mem::take(image)).unwrap_or(Inline::Text(String::new()));
                }
                Inline::Image(Image { target, offset, .. }) => *inline = self.link(bare_link(target, *offset)),
                Inline::Text(_) | Inline::Break => {}
            }
        }
    }

    /// Dice Roller's inline roll: its dice as text, or a link to its table.
    fn roller(&mut self, formula: &str) -> Inline {
        match formula.split_once("[[").and_then(|(_, link)| link.split([']', '|']).next()) {
            Some(target) => self.link(bare_link(target, 0)),
            None => Inline::Text(formula.split('|').next().unwrap_or(formula).split_whitespace().collect()),
        }
    }

    /// `{@table}` as the table's name in brackets, if the readers may know of it.
    fn without_references(&self, text: &str) -> String {
        let own = self.around.index.and_then(|index| index.page(self.is_own, self.file));
        let mut pieces = text.split("{@");
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |shown, piece| {
            let Some((reference, rest)) = piece.split_once('}') else { return format!("{shown}{{@{piece}") };
            let (note, place) = links::split(reference);
            let is_public = own.is_some_and(|own| links::anchor(&own.blocks, reference).is_some())
                || self
                    .around
                    .campaign
                    .find_table_file(note, self.file)
                    .is_some_and(|file| (self.around.has_file)(file) && place.is_empty());
            let listed = self.around.content.tables.find(reference).map(|table| table.title.as_str());
            format!(
                "{shown}[{}]{rest}",
                listed.unwrap_or(if is_public || self.around.view == View::Gm { reference } else { WITHHELD })
            )
        })
    }

    fn find(&self, name: &str) -> Target<'s> {
        let (campaign, index) = (self.around.campaign, self.around.index);
        let page =
            |is_own, file: &str| index.and_then(|index| index.page(is_own, file)).map_or(Target::LeftOut, Target::Page);
        if name.is_empty() {
            return page(self.is_own, self.file);
        }
        if !self.is_own {
            let file = campaign::relative_to(self.file, name).unwrap_or_default();
            return if Content::has_page(&file) { page(false, &file) } else { Target::Unknown };
        }
        match campaign.find(name, self.file) {
            Some(file) if !(self.around.has_file)(file) => Target::Secret,
            Some(file) if campaign::is_page(file) => page(true, file),
            Some(file) => Target::File(file),
            None => {
                index.and_then(|index| index.titled(name.trim_end_matches(".md"))).map_or(Target::Unknown, Target::Page)
            }
        }
    }

    fn link(&mut self, link: Link) -> Inline {
        if markdown::is_external(&link.target) {
            return Inline::Link(link);
        }
        let (name, place) = links::split(&link.target);
        let (url, problem) = match self.find(name) {
            Target::Page(page) if place.is_empty() => (Some(page.url.clone()), None),
            Target::Page(page) => match links::anchor(&page.blocks, place) {
                Some(id) => (Some(format!("{}#{id}", page.url)), None),
                // The heading may be a secret one, so a link that only names it is given the page's title.
                None => {
                    self.problem(Diagnostic::new(format!("“{}” has no “{place}” to link to", page.title)), link.offset);
                    return Inline::Link(Link {
                        target: page.url.clone(),
                        text: if link.is_bare { markdown::text(&page.title) } else { link.text },
                        ..link
                    });
                }
            },
            Target::File(file) => self.attachment(file),
            Target::LeftOut => (None, None),
            Target::Secret
                if link.is_bare
                    || words::key(&markdown::plain(&link.text)).contains(&words::key(campaign::stem(name))) =>
            {
                self.problem(campaign::redact::withheld(name), link.offset);
                return Inline::Text(WITHHELD.into());
            }
            Target::Secret => (None, None),
            Target::Unknown if self.around.index.is_none() => (None, None),
            Target::Unknown => (
                None,
                Some(Diagnostic::new(format!(
                    "nothing is written for “{}”, so the link is plain text",
                    words::shorten(name)
                ))),
            ),
        };
        problem.into_iter().for_each(|found| self.problem(found, link.offset));
        match url {
            Some(target) => Inline::Link(Link { target, ..link }),
            None => Inline::Styled("span", link.text),
        }
    }

    fn attachment(&mut self, file: &'s str) -> (Option<String>, Option<Diagnostic>) {
        let extension = campaign::extension(file);
        if self.around.index.is_none() {
            (None, None)
        } else if markdown::is_image(file) {
            self.around
                .assets
                .picture(self.around.campaign, file)
                .map_or_else(|error| (None, error.0.into_iter().next()), |(url, _)| (Some(url), None))
        } else if ATTACHMENTS.contains(&extension.as_str()) {
            (Some(self.around.assets.attach(file)), None)
        } else {
            (
                None,
                Some(
                    Diagnostic::new(format!(
                        "a .{extension} file is never published as it is, so the link is plain text"
                    ))
                    .hint("![[FILE]] shows a table, a saved thing, or a picture in JPEG, PNG, GIF or WebP"),
                ),
            )
        }
    }

    /// A picture on another host becomes a link, so that reading the page asks nothing of that host.
    fn picture(&mut self, image: Image) -> Option<Inline> {
        if markdown::is_external(&image.target) {
            return Some(Inline::Link(Link {
                text: markdown::text(if image.alt.is_empty() { "A picture" } else { &image.alt }),
                target: image.target,
                ..Link::default()
            }));
        }
        let opened = match self.find(&image.target) {
            Target::File(file) => self.around.assets.picture(self.around.campaign, file),
            Target::Secret => return None,
            _ => {
                Err(Diagnostic::new(format!("the picture “{}” is not in the folder", words::shorten(&image.target)))
                    .into())
            }
        };
        let (target, size) = opened.map_err(|error| self.problem(error, image.offset)).ok()?;
        Some(Inline::Image(Image { target, size, ..image }))
    }

    fn embed(&mut self, target: &str, offset: usize) -> Result<Vec<Block>> {
        self.embeds += 1;
        if self.embeds > MOST_EMBEDS {
            return Err(Diagnostic::new(format!("the page is past the limit of {MOST_EMBEDS} embeds")).into());
        }
        let content = self.around.content;
        match target.split_once(':').map(|(kind, name)| (words::key(kind), name.trim())) {
            Some((kind, id)) if kind == "table" => return self.listed_table(id),
            Some((kind, name)) if kind == "creature" => {
                return Ok(bestiary::entry(content, content.beings.creatures.get(name)?, false));
            }
            Some((kind, name)) if kind == "archetype" => {
                let order = Order::Npc(Box::new(NpcOptions { archetype: Some(name.into()), ..NpcOptions::default() }));
                return Ok(self.inset(
                    Generator::new(content, self.around.campaign.settings.edition(self.around.edition), &order)?
                        .roll(&Seed::new(name))?,
                ));
            }
            _ => {}
        }
        let (name, place) = links::split(target);
        match (if self.is_own { self.find(name) } else { Target::Unknown }, target) {
            (Target::Unknown, "bestiary") => Ok(bestiary::all(content)),
            // Only the whole reference knows its tables, so this one waits.
            (Target::Unknown, tables::INDEX) => Ok(vec![Block::Embed { target: target.into(), offset }]),
            (Target::Page(page), _) => self.note(page, place),
            (Target::File(file), _) if matches!(campaign::extension(file).as_str(), "toml" | "json") => {
                let things = saved::open(&self.around.campaign.path(file), content)?;
                let picked = if place.is_empty() {
                    (0..things.len()).collect()
                } else {
                    saved::pick(&things, &[place.to_owned()])?
                };
                Ok(self.inset(picked.into_iter().map(|at| things[at].clone()).collect()))
            }
            (Target::File(file), _) if Shelf::holds_tables(file) => {
                let mut shelved = content.tables.clone();
                let id = Shelf::new(self.around.campaign, self.around.view == View::Gm, self.around.has_file).add(
                    file,
                    place,
                    &mut shelved,
                )?;
                self.grids += 1;
                Ok(vec![Block::Table(Box::new(markdown::Grid {
                    id: format!("table_{}", self.grids),
                    ..tables::grid(shelved.get(&id)?, &shelved)
                }))])
            }
            (Target::File(_), _) => Ok(vec![Block::Paragraph(vec![self.link(bare_link(target, offset))])]),
            (Target::Secret | Target::LeftOut, _) => Ok(Vec::new()),
            (Target::Unknown, _) => {
                Err(Diagnostic::new(format!("there is no “{}” to embed", words::shorten(name))).into())
            }
        }
    }

    fn listed_table(&mut self, id: &str) -> Result<Vec<Block>> {
        let all = &self.around.content.tables;
        let table = all.get(id)?;
        if table.title == WITHHELD {
            return Ok(Vec::new());
        }
        let mut grid = tables::grid(table, all);
        let anchor = tables::anchor(id);
        if self.done.tables.iter().all(|placed| placed.url != anchor) {
            self.done.tables.push(tables::Placed {
                title: table.title.clone(),
                url: anchor.clone(),
                origin: table.origin,
                ..tables::Placed::default()
            });
            grid.id = anchor;
        }
        Ok(vec![Block::Table(Box::new(grid))])
    }

    fn note(&mut self, page: &'s Page, place: &str) -> Result<Vec<Block>> {
        let depth = self.embedding.iter().filter(|&&file| file == page.file).count();
        if (depth > 0 && place.is_empty()) || self.embedding.len() > DEEPEST_EMBED {
            return Err(Diagnostic::new(format!(
                "“{}” is embedded in itself, or more than {DEEPEST_EMBED} deep",
                page.title
            ))
            .into());
        }
        let blocks = links::section(&page.blocks, place)
            .ok_or_else(|| Diagnostic::new(format!("“{}” has no “{place}” to embed", page.title)))?;
        let (outer, known) = ((self.file, self.is_own, self.source), self.done.problems.len());
        (self.file, self.is_own, self.source) = (&page.file, page.is_own, &page.source);
        self.embedding.push(&page.file);
        let blocks = self.blocks(blocks.to_vec());
        self.embedding.pop();
        (self.file, self.is_own, self.source) = outer;
        // The embedded note reports its own problems.
        self.done.problems.truncate(known);
        Ok(blocks)
    }

    fn inset(&mut self, things: Vec<Thing>) -> Vec<Block> {
        self.done.insets.push(things.into_iter().map(|thing| self.around.view.of(thing)).collect());
        vec![Block::Inset(self.done.insets.len() - 1)]
    }
}

fn bare_link(target: &str, offset: usize) -> Link {
    let (name, place) = links::split(target);
    let shown = if name.is_empty() { place } else { name.rsplit('/').next().unwrap_or(name) };
    Link { target: target.into(), text: markdown::text(shown.trim_start_matches('^')), is_bare: true, offset }
}
