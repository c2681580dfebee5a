//! Replaces the links, pictures and embeds in a text with what they lead to, as far as its readers may know it.

use std::sync::OnceLock;

use super::finishing::Unfinished;
use super::links::{self, Index};
use super::{Assets, Contents, Page, load, tables};
use crate::base::diagnostic::{Diagnostic, Error, MOST_REPORTED, Result, Source};
use crate::base::secrecy::View;
use crate::base::words;
use crate::campaign::{self, Campaign, TablePlace, Visibility};
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::terms::Edition;
use crate::render::markdown::{self, Block, Cut, CutKind, Image, Inline, Link, RollerCode};
use crate::table::WITHHELD;

/// Files that a page may link to. None of them can run.
const ATTACHMENTS: [&str; 7] = ["pdf", "mp3", "ogg", "m4a", "wav", "flac", "epub"];

pub struct Surroundings<'s> {
    pub campaign: &'s Campaign,
    pub contents: &'s Contents,
    pub assets: &'s Assets,
    pub(super) edition: Option<Edition>,
    /// None for a text that stands alone, whose links lead nowhere.
    pub(super) index: Option<&'s Index<'s>>,
    pub(super) has_notices: bool,
    /// Notes that are embedded without being pages, by their positions in the campaign.
    unlisted: Vec<OnceLock<Box<Result<Page>>>>,
}

impl<'s> Surroundings<'s> {
    pub fn new(campaign: &'s Campaign, contents: &'s Contents, assets: &'s Assets) -> Self {
        let unlisted = campaign.files.iter().map(|_| OnceLock::new()).collect();
        Self { campaign, contents, assets, edition: None, index: None, has_notices: false, unlisted }
    }

    pub(super) fn unlisted(&self, file: &str) -> Result<&Page> {
        let note = self.campaign.note(file)?;
        let read = || Box::new(load::page(self.campaign, file, true, note, self.contents.view));
        Result::as_ref(self.unlisted[self.campaign.position(file).unwrap_or(0)].get_or_init(read)).map_err(Error::clone)
    }
}

#[derive(Default)]
pub struct Resolved {
    pub blocks: Vec<Block>,
    pub insets: Vec<Vec<Thing>>,
    pub tables: Vec<tables::Placed>,
    pub unfinished: Vec<Unfinished>,
    pub problems: Vec<Diagnostic>,
    /// What the text asks for and the players do not get, each with its file and line.
    pub withheld: Vec<String>,
}

pub struct Resolver<'s> {
    pub(super) around: &'s Surroundings<'s>,
    /// The text being read, which is another's while an embed is followed.
    pub(super) file: &'s str,
    pub(super) is_own: bool,
    pub(super) source: &'s Source,
    pub(super) embedding: Vec<&'s str>,
    pub(super) embeds: usize,
    pub(super) grids: usize,
    /// The GM has already been shown that this part is secret.
    pub(super) is_marked: bool,
    /// For the block being read.
    notices: Vec<Inline>,
    pub(super) done: Resolved,
}

/// What a name in a link stands for.
pub(super) enum Referent<'s> {
    Page(&'s Page),
    /// It may be a note that has no page of its own.
    File(&'s str),
    Secret,
    /// A page of another edition, or of a rule that is off.
    LeftOut,
    Unknown,
}

impl<'s> Resolver<'s> {
    pub fn new(around: &'s Surroundings<'s>, file: &'s str, is_own: bool, source: &'s Source) -> Self {
        let is_marked = around.contents.view == View::Player
            || around.index.is_none()
            || (is_own && around.campaign.is_withheld(file));
        let (notices, done) = Default::default();
        Self { around, file, is_own, source, embedding: vec![file], embeds: 0, grids: 0, is_marked, notices, done }
    }

    /// `cuts` are those that were made in reading the blocks.
    pub fn run(mut self, blocks: Vec<Block>, cuts: &[Cut]) -> Resolved {
        self.note_cuts(cuts);
        let blocks = self.blocks(blocks);
        Resolved { blocks, ..self.done }
    }

    pub(super) fn note_cuts(&mut self, cuts: &[Cut]) {
        for Cut { offset, name, kind } in cuts {
            match kind {
                CutKind::Embed => self.withhold(name, *offset),
                CutKind::Guess => self.withhold(&format!("{} (taken for a secret)", words::shorten(name)), *offset),
                CutKind::Plugin => self.withhold(&format!("{name} (a plugin’s block)"), *offset),
                CutKind::Link => {
                    let found =
                        Diagnostic::new(format!("“{name}” is not public, so the link is shown as “{WITHHELD}”"));
                    let found = found.hint("give it words that the players may read, as in [[Page|a stranger]]");
                    self.done.problems.push(found.at(self.source, *offset));
                }
            }
        }
    }

    pub(super) fn withhold(&mut self, what: &str, offset: usize) {
        if self.done.withheld.len() < MOST_REPORTED {
            self.done.withheld.push(format!(
                "{}:{}: {}",
                self.file,
                self.source.place(offset).line,
                &what[..what.floor_char_boundary(200)]
            ));
        }
    }

    pub(super) fn problem(&mut self, found: impl Into<Error>, offset: usize) {
        if self.done.problems.len() >= MOST_REPORTED {
            return;
        }
        for found in found.into().at(self.source, offset).0 {
            // Not its hint, which may offer the name of something secret.
            if let Some(place) = found.place.as_ref().filter(|_| self.around.has_notices) {
                self.notices.push(Inline::Notice(format!("{}:{}: {}", place.file, place.line, found.message)));
            }
            self.done.problems.push(found);
        }
    }

    /// Whether a heading or id that the readers cannot find is in the part of `page` that was cut.
    pub(super) fn is_cut_from(&self, page: &Page, place: &str) -> bool {
        let (text, last) = (words::key(&page.source.text), words::key(place.rsplit('#').next().unwrap_or(place)));
        self.around.contents.view == View::Player && text.matches(&last).count() > usize::from(page.file == self.file)
    }

    pub(super) fn blocks(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let mut out = Vec::with_capacity(blocks.len());
        let outer = std::mem::take(&mut self.notices);
        for block in blocks {
            self.block(block, &mut out);
            out.extend((!self.notices.is_empty()).then(|| Block::Paragraph(std::mem::take(&mut self.notices))));
        }
        self.notices = outer;
        out
    }

    fn block(&mut self, mut block: Block, out: &mut Vec<Block>) {
        let (is_embedded, was_marked) = (self.embedding.len() > 1, self.is_marked);
        match &mut block {
            Block::Embed { target, offset } => {
                let shown = self.embed(target, *offset).map_err(|error| self.problem(error, *offset));
                return out.extend(shown.unwrap_or_default());
            }
            Block::Gallery(images) => return self.gallery(std::mem::take(images), out),
            Block::Table(grid) => {
                for mut grid in tables::apart(std::mem::take(&mut **grid)) {
                    self.grids += 1;
                    grid.id = format!("table_{}", self.grids);
                    if let Err(fault) = tables::make_rollable(&mut grid, self.source) {
                        let plain = |found: Diagnostic| Diagnostic {
                            hint: found.hint.clone().or(Some("the table is shown as a plain one".into())),
                            ..found
                        };
                        self.problem(Error(fault.0.into_iter().map(plain).collect()), 0);
                    }
                    if let Some(row) = grid.rows.first().filter(|_| self.is_own) {
                        let table = Unfinished::in_file(self.file, TablePlace::Offset(row.offset));
                        self.done.unfinished.extend(table.shown_in(&mut grid, None));
                    }
                    let mut table = Block::Table(Box::new(grid));
                    table.parts_mut().0.into_iter().for_each(|text| self.inlines(text));
                    out.push(table);
                }
                return;
            }
            // The ids of an embedded note stay with its own page.
            Block::Anchor(_) if is_embedded => return,
            Block::Heading { id, .. } if is_embedded => id.clear(),
            Block::Html(raw) if raw.contains("<img") => self.problem(
                Diagnostic::new("a picture in raw HTML is left out").hint("write it as ![[picture.png]]"),
                self.offset_of(raw.lines().find(|line| line.contains("<img")).unwrap_or(raw)),
            ),
            Block::Callout { kind, .. } => self.is_marked |= kind == markdown::SECRET,
            _ => {}
        }
        let (texts, inner) = block.parts_mut();
        texts.into_iter().for_each(|text| self.inlines(text));
        inner.into_iter().for_each(|inner| *inner = self.blocks(std::mem::take(inner)));
        self.is_marked = was_marked;
        out.push(block);
    }

    /// For what keeps no offset of its own.
    fn offset_of(&self, written: &str) -> usize {
        self.source.text.find(written).unwrap_or(0)
    }

    fn gallery(&mut self, images: Vec<Image>, out: &mut Vec<Block>) {
        let (mut open, mut secret, mut links) = (Vec::new(), Vec::new(), Vec::new());
        for image in images {
            let is_secret = self.needs_mark(&image.target);
            match self.picture(image) {
                Some(Inline::Image(image)) => if is_secret { &mut secret } else { &mut open }.push(image),
                link => links.extend(link.map(|link| Block::Paragraph(vec![link]))),
            }
        }
        out.extend((!open.is_empty()).then_some(Block::Gallery(open)));
        out.extend((!secret.is_empty()).then(|| Block::secret("Secret", vec![Block::Gallery(secret)])));
        out.extend(links);
    }

    /// Whether the GM is to be shown that the players do not get what `target` names.
    pub(super) fn needs_mark(&self, target: &str) -> bool {
        let name = links::split(target).0;
        !self.is_marked
            && self.is_own
            && !name.is_empty()
            && !markdown::is_external(name)
            && self.around.campaign.names_a_secret(name, self.file)
    }

    fn inlines(&mut self, inlines: &mut [Inline]) {
        for inline in inlines {
            match inline {
                Inline::Text(text) if text.contains("{@") => *text = self.without_references(text),
                Inline::Code(code) => match RollerCode::read(code) {
                    Some(RollerCode::Dice(formula)) => *inline = Inline::Text(formula),
                    Some(RollerCode::Table { target, .. }) => {
                        *inline = self.link(Link::bare(&target, self.offset_of(&target)))
                    }
                    None => {}
                },
                Inline::Styled(_, inner) => self.inlines(inner),
                Inline::Footnote { label, blocks } => {
                    label.insert_str(0, self.file);
                    *blocks = self.blocks(std::mem::take(blocks));
                }
                Inline::Link(link) => {
                    self.inlines(&mut link.text);
                    *inline = self.link(std::mem::take(link));
                }
                Inline::Image(image) => {
                    let (is_secret, Image { target, offset, .. }) = (self.needs_mark(&image.target), &*image);
                    *inline = if markdown::is_image(target) || markdown::is_external(target) {
                        self.picture(std::mem::take(image)).unwrap_or(Inline::Text(String::new()))
                    } else {
                        self.link(Link::bare(target, *offset))
                    };
                    if is_secret {
                        *inline = Inline::Styled(
                            "span",
                            vec![inline.clone(), Inline::Styled("small", markdown::text(" (secret)"))],
                        );
                    }
                }
                Inline::Text(_) | Inline::Break | Inline::Task(_) | Inline::Notice(_) => {}
            }
        }
    }

    /// `{@table}` as the table's name in brackets, if the readers may know of it.
    fn without_references(&mut self, text: &str) -> String {
        let Surroundings { campaign, contents, index, .. } = *self.around;
        let own = index.and_then(|index| index.page(self.is_own, self.file));
        let mut pieces = text.split("{@");
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |shown, piece| {
            let Some((reference, rest)) = piece.split_once('}') else { return format!("{shown}{{@{piece}") };
            let (note, place) = links::split(reference);
            let file = campaign.find_table_file(note, self.file);
            let is_here = own.is_some_and(|own| links::locate(&own.blocks, reference).is_some());
            let is_public = is_here || file.is_some_and(|file| !campaign.is_withheld(file) && place.is_empty());
            let listed = contents.shown().tables.find(reference).map(|table| table.title.as_str());
            let is_known = is_here || file.is_some() || contents.whole().tables.find(reference).is_some();
            if !is_known && own.is_some_and(|own| !self.is_cut_from(own, reference)) {
                let found = Diagnostic::new(format!("there is no table “{}” to roll on", words::shorten(reference)));
                self.problem(found, self.offset_of(&format!("{{@{reference}")));
            }
            format!(
                "{shown}[{}]{rest}",
                listed.unwrap_or(if is_public || contents.view == View::Gm { reference } else { WITHHELD })
            )
        })
    }

    pub(super) fn find(&self, name: &str) -> Referent<'s> {
        let (campaign, index) = (self.around.campaign, self.around.index);
        let page = |is_own, file: &str| {
            index.and_then(|index| index.page(is_own, file)).map_or(Referent::LeftOut, Referent::Page)
        };
        if name.is_empty() {
            return page(self.is_own, self.file);
        }
        if !self.is_own {
            let file = campaign::relative_to(self.file, name).unwrap_or_default();
            return if Content::has_page(&file) { page(false, &file) } else { Referent::Unknown };
        }
        let title = name.trim_end_matches(".md");
        let titled = || index.and_then(|index| index.titled(title));
        match campaign.find(name, self.file).or_else(|| campaign.titled(title).next().filter(|_| titled().is_none())) {
            Some(file) if self.around.contents.view == View::Player && campaign.is_withheld(file) => Referent::Secret,
            Some(file) if campaign::is_page(file) && index.is_some() => match page(true, file) {
                Referent::LeftOut if *campaign.standing(file) == Visibility::WhereUsed => Referent::File(file),
                target => target,
            },
            Some(file) => Referent::File(file),
            None => titled().map_or(Referent::Unknown, Referent::Page),
        }
    }

    pub(super) fn link(&mut self, link: Link) -> Inline {
        if markdown::is_external(&link.target) {
            return Inline::Link(link);
        }
        let (name, place) = links::split(&link.target);
        let url = match self.find(name) {
            Referent::Page(page) => return self.link_to_page(page, link),
            Referent::Secret => return Inline::Text(WITHHELD.into()),
            _ if self.around.index.is_none() => Ok(None),
            Referent::File(file) => self.attachment(file, place, link.offset),
            Referent::LeftOut => Ok(None),
            Referent::Unknown => Err(Diagnostic::new(format!(
                "nothing is written for “{}”, so the link is plain text",
                words::shorten(name)
            ))
            .into()),
        };
        match url.map_err(|error| self.problem(error, link.offset)) {
            Ok(Some(target)) => Inline::Link(Link { target, ..link }),
            // In the GM's own notes, a link to a heading still says which.
            _ if link.is_bare
                && self.around.contents.view == View::Gm
                && !place.is_empty()
                && !place.starts_with('^') =>
            {
                Inline::Text(with_heading(name, place))
            }
            _ => Inline::Styled("span", link.text),
        }
    }

    fn link_to_page(&mut self, page: &Page, link: Link) -> Inline {
        let (name, place) = links::split(&link.target);
        let found = links::locate(&page.blocks, place);
        if found.is_none() && self.is_cut_from(page, place) {
            self.withhold(&link.target, link.offset);
        } else if found.is_none() {
            self.problem(Diagnostic::new(format!("“{}” has no “{place}” to link to", page.title)), link.offset);
        }
        let text = match found.as_ref().map(|found| &found.heading).filter(|heading| !heading.is_empty()) {
            Some(heading) if link.is_bare => markdown::text(with_heading(name, heading)),
            None if link.is_bare && name.is_empty() => markdown::text(&page.title),
            _ => link.text,
        };
        let id = found.map(|found| found.id).filter(|id| !id.is_empty());
        Inline::Link(Link { target: id.map_or(page.url.clone(), |id| format!("{}#{id}", page.url)), text, ..link })
    }

    fn attachment(&mut self, file: &'s str, place: &str, offset: usize) -> Result<Option<String>> {
        let Surroundings { campaign, contents, assets, .. } = *self.around;
        let extension = campaign::extension(file);
        if markdown::is_image(file) {
            Ok(Some(assets.picture(campaign, file)?.0))
        } else if campaign::is_page(file) {
            let found = Diagnostic::new(format!("{file} has no page of its own, so the link is plain text"));
            Err(found.hint("embed it with ![[…]], or put publish: true in its front matter").into())
        } else if !ATTACHMENTS.contains(&extension.as_str()) {
            let found =
                Diagnostic::new(format!("a .{extension} file is never published as it is, so the link is plain text"));
            Err(found
                .hint("![[FILE]] shows a table, a saved thing, or a picture in JPEG, PNG, GIF, WebP or SVG")
                .into())
        } else if contents.view == View::Player && names_a_part(place) {
            self.withhold(&format!("{file}#{place}"), offset);
            let found =
                Diagnostic::new(format!("a part of {file} cannot be published without the whole, so it is left out"));
            Err(found.hint("save that page as a file of its own, or leave out the # to publish all of it").into())
        } else {
            Ok(Some(assets.attach(file)))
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
            Referent::File(file) => self.around.assets.picture(self.around.campaign, file),
            Referent::Secret => {
                self.withhold(&image.target, image.offset);
                return None;
            }
            _ => Err(Diagnostic::new(format!(
                "the picture “{}” is not in the folder",
                words::shorten(image.target.trim_start_matches("./"))
            ))
            .into()),
        };
        let (target, size) = opened.map_err(|error| self.problem(error, image.offset)).ok()?;
        Some(Inline::Image(Image { target, size, ..image }))
    }
}

/// As Obsidian shows `[[Note#Heading]]`.
fn with_heading(name: &str, heading: &str) -> String {
    if name.is_empty() { heading.into() } else { format!("{} › {heading}", name.rsplit('/').next().unwrap_or(name)) }
}

/// `#page=3` does, and `#height=400` does not.
pub(super) fn names_a_part(place: &str) -> bool {
    place.split('&').any(|option| !option.is_empty() && !option.starts_with("height="))
}
