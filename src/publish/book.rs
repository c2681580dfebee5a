//! The reference as a book, and its most used tables as a GM's screen.

use serde::Serialize;
use tera::{Context, Value};

use super::reference::{self, FolderItem, Page, Reference, tables};
use crate::base::diagnostic::Result;
use crate::game::content::Content;
use crate::game::terms::Edition;
use crate::render::document::{self, Fragment};
use crate::render::markdown::{self, Block, boxes};
use crate::render::{self, Engine, Medium, Options, Rendered, Templates};

/// A line of the contents: a part of the book, a folder in one, or a chapter.
#[derive(Serialize)]
struct ContentsLine<'r> {
    title: &'r str,
    url: &'r str,
    /// 1 for a part.
    level: usize,
    #[serde(skip)]
    page: Option<&'r Page>,
    is_chapter: bool,
}

fn outline<'r>(reference: &'r Reference, folder: usize, level: usize, lines: &mut Vec<ContentsLine<'r>>) {
    let listings = &reference.folders[folder].listings;
    // A folder's own pages come before its folders, or they would seem to belong to the last of those.
    for page in listings
        .iter()
        .filter_map(|listing| if let FolderItem::Page(at) = listing { Some(&reference.pages[*at]) } else { None })
    {
        lines.push(ContentsLine { title: &page.title, url: &page.url, level, page: Some(page), is_chapter: true });
    }
    for at in listings.iter().filter_map(|listing| if let FolderItem::Folder(at) = listing { Some(*at) } else { None })
    {
        lines.push(ContentsLine {
            title: &reference.folders[at].title,
            url: &reference.folders[at].path,
            level,
            page: None,
            is_chapter: false,
        });
        outline(reference, at, level + 1, lines);
    }
}

pub fn book(reference: &Reference, templates: &Templates, options: &Options) -> Result<Rendered> {
    let options = &Options { pictures: reference.assets.for_print()?, ..options.clone() };
    let engine = Engine::for_options(templates, Medium::Print, options, &["book"])?;
    let mut lines = Vec::new();
    outline(reference, 0, 1, &mut lines);
    let part = |line: Option<&ContentsLine>| {
        let mut context = Context::new();
        let Some(line) = line else {
            context.insert("title", &reference.title);
            context.insert("editions", &reference.editions().into_iter().map(Edition::title).collect::<Vec<_>>());
            context.insert("contents", &lines);
            return Ok(Fragment { template: "print/book/opening.xml".into(), context });
        };
        context.insert("line", line);
        if let Some(page) = line.page {
            context.insert("edition", page.edition_label());
            context.insert("secrecy", &page.secrecy);
            context.insert_value("text", Value::safe_string(&chapter(page, line.level, reference, &engine)?));
        }
        Ok(Fragment {
            template: format!("print/book/{}.xml", if line.is_chapter { "chapter" } else { "part" }),
            context,
        })
    };
    let pieces: Vec<Option<&ContentsLine>> = std::iter::once(None).chain(lines.iter().map(Some)).collect();
    let frame = render::frame("book/document", Medium::Print, &reference.title, 0, None);
    document::write(&engine, templates, options, frame, pieces.chunks(128).map(|chunk| Ok(chunk.to_vec())), part)
}

fn chapter(page: &Page, level: usize, reference: &Reference, engine: &Engine) -> Result<String> {
    let mut insets: Vec<String> =
        page.insets.iter().map(|things| render::inset(engine, things)).collect::<Result<_>>()?;
    let mut blocks = std::borrow::Cow::Borrowed(&page.blocks);
    if let Some(at) = tables::index_position(&page.blocks) {
        let mut context = Context::new();
        context.insert("tables", &reference.tables);
        blocks.to_mut()[at] = Block::Inset(insets.len());
        insets.push(engine.render("print/book/tables.xml", &context)?);
    }
    let mut writer = boxes::BoxWriter::new(&page.url, &insets);
    (writer.may_span, writer.bookmark_level) = (true, Some(level + 1));
    Ok(writer.write(&blocks))
}

/// The tables that the table `EDITION-screen` lists.
pub fn screen(content: &Content, edition: Edition, templates: &Templates, options: &Options) -> Result<Rendered> {
    let engine = Engine::for_options(templates, Medium::Print, options, &["book"])?;
    let listed = &content.tables.get(&format!("{}-screen", edition.tag()))?.rows;
    let rules_off = content.rules_off_in(edition);
    let is_played =
        |row: &&crate::table::Row| content.tables.find(row.label()).is_none_or(|table| table.is_played(&rules_off));
    let part = |row: &crate::table::Row| {
        let mut grid =
            tables::grid(&content.tables.get(row.label())?.as_played(&rules_off, content.tone), &content.tables);
        let left_out = row.cells.first().map_or("", String::as_str);
        let is_shown: Vec<bool> = grid
            .head
            .cells
            .iter()
            .map(|heading| !left_out.split(", ").any(|name| name == markdown::plain(heading)))
            .collect();
        for row in grid.rows.iter_mut().chain([&mut grid.head]) {
            let mut is_shown = is_shown.iter();
            row.cells.retain(|_| is_shown.next() != Some(&false));
        }
        let mut context = Context::new();
        context.insert("title", &grid.title);
        context.insert_value(
            "text",
            Value::safe_string(&boxes::BoxWriter::new("", &[]).write(&[Block::Table(Box::new(grid))])),
        );
        Ok(Fragment { template: "print/book/panel.xml".into(), context })
    };
    let frame = render::frame(
        "book/screen",
        Medium::Print,
        &format!("{}: the GM’s screen", reference::edition_name(Some(edition))),
        0,
        None,
    );
    document::write(
        &engine,
        templates,
        options,
        frame,
        std::iter::once(Ok(listed.iter().filter(is_played).collect())),
        part,
    )
}
