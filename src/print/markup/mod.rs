//! Reads box markup into a tree of styled elements.

mod graphic;

use roxmltree::{Document, Node};

pub use graphic::Graphic;

use super::cascade::{Cascade, StyleId};
use super::mistake::{MarkupError, MarkupResult};
use super::paragraph::Paragraph;
use super::style::length;
use crate::base::diagnostic::Diagnostic;

const DEEPEST: usize = 100;
const MOST_TICKS: usize = 1000;
const INLINE: &[&str] = &["b", "i", "a", "span", "br", "page-number", "running-head"];
const BLOCKS: &[&str] = &[
    "section",
    "div",
    "p",
    "h1",
    "h2",
    "h3",
    "h4",
    "row",
    "table",
    "col",
    "thead",
    "tr",
    "td",
    "th",
    "ticks",
    "svg",
    "img",
    "page-of",
    "continued",
];

pub struct MarkupBox<'m> {
    pub style: StyleId,
    pub content: Inside<'m>,
    /// The name of the form field that it is in a fillable PDF.
    pub field: Option<&'m str>,
    pub marks: Option<Box<Marks<'m>>>,
    pub repeat: Repeat,
    /// Set by `measure`. The height is the least that it needs.
    pub width: f32,
    pub height: f32,
    pub content_height: f32,
    /// For a cell in an `auto` column, the width of the column’s widest cell.
    pub column_width: f32,
}

/// Whether an element is shown at the top of each further frame that its parent runs into.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Never,
    Also,
    Only,
}

#[derive(Default)]
pub struct Marks<'m> {
    pub id: Option<&'m str>,
    pub href: Option<&'m str>,
    pub bookmark: Option<(&'m str, usize)>,
    pub running_head: Option<&'m str>,
}

pub enum Inside<'m> {
    Stack(Vec<MarkupBox<'m>>),
    Row(Vec<MarkupBox<'m>>),
    /// Rows whose `auto` columns line up.
    Table(Vec<MarkupBox<'m>>),
    Text(Paragraph<'m>),
    Ticks(Ticks),
    Graphic(Graphic),
    /// The number of the page that holds this id.
    PageOf(&'m str),
}

pub struct Ticks {
    pub count: usize,
    pub size: f32,
    /// A wider gap follows every so many.
    pub group: usize,
    pub numbered: bool,
}

pub fn parse<'m>(markup: &'m str, root: &str) -> MarkupResult<Document<'m>> {
    let xml = Document::parse(markup).map_err(|error| {
        let position = error.pos();
        let line_start: usize = markup.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
        let column: usize = markup[line_start..].chars().take(position.col as usize - 1).map(char::len_utf8).sum();
        let message = error.to_string().replace(&format!(" at {position}"), "");
        MarkupError {
            offset: line_start + column,
            found: Diagnostic::new(format!("the markup is not well formed: {message}")),
        }
    })?;
    if !xml.root_element().has_tag_name(root) {
        return Err(MarkupError::at(
            xml.root_element(),
            Diagnostic::new(format!("the outermost element must be <{root}>")),
        ));
    }
    Ok(xml)
}

pub struct TreeBuilder<'c, 't> {
    pub cascade: &'c mut Cascade<'t>,
    /// What `<page-number/>` and `<running-head/>` say.
    pub page: (&'c str, &'c str),
}

impl TreeBuilder<'_, '_> {
    /// The blocks inside `node`, with any loose text between them made into paragraphs.
    pub fn blocks<'m>(
        &mut self,
        node: Node<'m, '_>,
        style: StyleId,
        columns: &[Node],
        depth: usize,
    ) -> MarkupResult<Vec<MarkupBox<'m>>> {
        let mut blocks = Vec::with_capacity(node.children().count());
        let mut loose: Option<Paragraph> = None;
        let mut children = node.children().filter(|child| !matches!(child.tag_name().name(), "col")).peekable();
        while let Some(child) = children.next() {
            if is_block(child) {
                blocks.push(self.element(child, style, columns, blocks.len(), depth + 1)?);
            } else if loose.is_some() || child.is_element() || (child.is_text() && !is_blank(child)) {
                self.inline(child, style, None, loose.get_or_insert_default(), depth + 1)?;
            }
            if let Some(text) = loose.take_if(|_| children.peek().is_none_or(|&next| is_block(next))) {
                blocks.push(MarkupBox::new(self.cascade.text_only(style), Inside::Text(text)));
            }
        }
        Ok(blocks)
    }

    /// `columns` are the `<col>` elements of the table that it is in, and `position` its place among its siblings.
    pub fn element<'m>(
        &mut self,
        node: Node<'m, '_>,
        parent: StyleId,
        columns: &[Node],
        position: usize,
        depth: usize,
    ) -> MarkupResult<MarkupBox<'m>> {
        let fault = |found| MarkupError::at(node, found);
        let tag = node.tag_name().name();
        if depth > DEEPEST {
            return Err(fault(Diagnostic::new(format!("boxes are nested more than {DEEPEST} deep"))));
        }
        let is_row = matches!(tag, "tr" | "thead");
        let in_row =
            !columns.is_empty() && node.parent().is_some_and(|parent| !matches!(parent.tag_name().name(), "table"));
        let style = self.cascade.resolve(node, parent, columns.get(position).copied().filter(|_| in_row))?;
        let content = match tag {
            "table" => {
                let columns: Vec<Node> = node.children().filter(|child| child.has_tag_name("col")).collect();
                Inside::Table(self.blocks(node, style, &columns, depth)?)
            }
            "row" | "tr" | "thead" => {
                Inside::Row(self.blocks(node, style, if is_row { columns } else { &[] }, depth)?)
            }
            "ticks" => Inside::Ticks(ticks(node).map_err(fault)?),
            "svg" => Inside::Graphic(Graphic::read(node, self.cascade.theme)?),
            "img" => Inside::Graphic(
                Graphic::picture(node.attribute("src").unwrap_or_default(), self.cascade.theme).map_err(fault)?,
            ),
            "page-of" => Inside::PageOf(node.attribute("href").unwrap_or_default().trim_start_matches('#')),
            _ if !matches!(tag, "p" | "td" | "div") && !BLOCKS.contains(&tag) && depth > 0 => {
                return Err(fault(Diagnostic::unknown("element", tag, BLOCKS.iter().chain(INLINE))));
            }
            _ if node.children().any(is_block) => Inside::Stack(self.blocks(node, style, &[], depth)?),
            _ => {
                let mut text = Paragraph::default();
                node.children().try_for_each(|child| self.inline(child, style, None, &mut text, depth + 1))?;
                Inside::Text(text)
            }
        };
        let mut element = MarkupBox::new(style, content);
        element.repeat = match tag {
            "thead" => Repeat::Also,
            "continued" => Repeat::Only,
            _ => Repeat::Never,
        };
        for attribute in node.attributes() {
            let value = Some(attribute.value());
            match attribute.name() {
                "field" => element.field = value,
                "id" => element.marks.get_or_insert_default().id = value,
                "href" => element.marks.get_or_insert_default().href = value,
                "running-head" => element.marks.get_or_insert_default().running_head = value,
                "bookmark" => {
                    let level = whole(node, "level", 1).map_err(fault)?;
                    element.marks.get_or_insert_default().bookmark = Some((attribute.value(), level));
                }
                _ => {}
            }
        }
        Ok(element)
    }

    fn inline<'m>(
        &mut self,
        node: Node<'m, '_>,
        style: StyleId,
        href: Option<&'m str>,
        text: &mut Paragraph<'m>,
        depth: usize,
    ) -> MarkupResult<()> {
        match node.tag_name().name() {
            _ if node.is_text() => text.push(node.text().unwrap_or_default(), style, href),
            _ if !node.is_element() => {}
            "br" => text.push_break(style),
            "page-number" => text.push(self.page.0.to_owned(), style, href),
            "running-head" => text.push(self.page.1.to_owned(), style, href),
            tag if is_block(node) || depth > DEEPEST => {
                return Err(MarkupError::at(
                    node,
                    Diagnostic::new(format!("<{tag}> cannot stand inside a line of text")),
                ));
            }
            _ => {
                let (style, href) = (self.cascade.resolve(node, style, None)?, node.attribute("href").or(href));
                node.children().try_for_each(|child| self.inline(child, style, href, text, depth + 1))?;
            }
        }
        Ok(())
    }
}

impl<'m> MarkupBox<'m> {
    pub fn new(style: StyleId, content: Inside<'m>) -> Self {
        Self {
            style,
            content,
            field: None,
            marks: None,
            repeat: Repeat::Never,
            width: 0.0,
            height: 0.0,
            content_height: 0.0,
            column_width: 0.0,
        }
    }
}

fn is_block(node: Node) -> bool {
    node.is_element()
        && !matches!(node.tag_name().name(), "b" | "i" | "a" | "span" | "br" | "page-number" | "running-head")
}

fn is_blank(node: Node) -> bool {
    node.text().is_none_or(|text| text.trim_ascii().is_empty())
}

fn whole(node: Node, name: &str, default: usize) -> std::result::Result<usize, Diagnostic> {
    let Some(value) = node.attribute(name) else { return Ok(default) };
    let number = value
        .trim()
        .parse::<i64>()
        .map_err(|_| Diagnostic::new(format!("{name} must be a whole number, not “{value}”")))?;
    Ok(number.max(0) as usize)
}

fn ticks(node: Node) -> std::result::Result<Ticks, Diagnostic> {
    Ok(Ticks {
        count: whole(node, "count", 1)?.min(MOST_TICKS),
        size: node.attribute("size").map_or(Ok(5.5), length)?.max(1.0),
        group: whole(node, "group", MOST_TICKS)?.max(1),
        numbered: node.attribute("numbered") == Some("true"),
    })
}
