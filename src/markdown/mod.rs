//! Markdown as GMs write it, with Obsidian's additions. It is parsed into one tree, from which secrets are removed
//! before anything else sees it, and written as HTML, box markup or plain text. It never goes through Tera.

pub mod boxes;
mod comments;
mod front;
pub mod html;
mod inlines;
mod parse;

pub use front::FrontMatter;
pub use parse::{Reading, parse};

use crate::dice::Dice;
use crate::table::Range;

#[derive(Debug, Clone)]
pub enum Block {
    Heading {
        level: u8,
        id: String,
        text: Vec<Inline>,
    },
    Paragraph(Vec<Inline>),
    Quote(Vec<Block>),
    Callout {
        kind: String,
        title: Vec<Inline>,
        blocks: Vec<Block>,
    },
    List {
        start: Option<u64>,
        items: Vec<(usize, Vec<Block>)>,
    },
    Code(String),
    Rule,
    /// Raw, until it is written.
    Html(String),
    Table(Box<Grid>),
    Gallery(Vec<Image>),
    /// `![[target]]`, until whoever knows the targets replaces it.
    Embed {
        target: String,
        offset: usize,
    },
    /// `^id`, which names the block after it.
    Anchor(String),
    /// Something that the caller writes itself, by its number.
    Inset(usize),
}

#[derive(Debug, Clone)]
pub enum Inline {
    Text(String),
    Code(String),
    /// By its HTML tag.
    Styled(&'static str, Vec<Inline>),
    Link(Link),
    Image(Image),
    Break,
    /// The first mention of a footnote holds its text.
    Footnote {
        label: String,
        blocks: Vec<Block>,
    },
}

#[derive(Debug, Clone, Default)]
pub struct Link {
    /// As typed, until it is resolved to a URL from the root of the site.
    pub target: String,
    pub text: Vec<Inline>,
    /// A wikilink with no label: its text only repeats its target.
    pub is_bare: bool,
    pub offset: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Image {
    pub target: String,
    pub alt: String,
    /// In pixels, once it is resolved.
    pub size: (u32, u32),
    pub offset: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Grid {
    pub id: String,
    pub title: String,
    /// Shown beside the title, such as its origin.
    pub labels: Vec<String>,
    /// With dice, it can be rolled.
    pub dice: Option<Dice>,
    pub head: GridRow,
    pub rows: Vec<GridRow>,
}

#[derive(Debug, Clone, Default)]
pub struct GridRow {
    pub cells: Vec<Vec<Inline>>,
    pub offset: usize,
    pub roll: Option<Range>,
    pub chance: String,
    /// It is a GM's own, in a table that is not.
    pub is_own: bool,
}

pub fn text(text: impl Into<String>) -> Vec<Inline> {
    vec![Inline::Text(text.into())]
}

pub fn plain(inlines: &[Inline]) -> String {
    let mut out = String::new();
    push_plain(inlines, &mut out);
    out
}

fn push_plain(inlines: &[Inline], out: &mut String) {
    for inline in inlines {
        match inline {
            Inline::Text(text) | Inline::Code(text) | Inline::Image(Image { alt: text, .. }) => out.push_str(text),
            Inline::Styled(_, inner) | Inline::Link(Link { text: inner, .. }) => push_plain(inner, out),
            Inline::Break => out.push(' '),
            Inline::Footnote { .. } => {}
        }
    }
}

/// Calls `visit` on every block, outer ones first.
pub fn walk<'b>(blocks: &'b [Block], visit: &mut impl FnMut(&'b Block)) {
    for block in blocks {
        visit(block);
        match block {
            Block::Quote(inner) | Block::Callout { blocks: inner, .. } => walk(inner, visit),
            Block::List { items, .. } => items.iter().for_each(|(_, item)| walk(item, visit)),
            _ => {}
        }
    }
}

/// Each paragraph, heading and row as a line of plain text.
pub fn lines(blocks: &[Block]) -> Vec<String> {
    let mut lines = Vec::new();
    walk(blocks, &mut |block| match block {
        Block::Heading { text, .. } | Block::Paragraph(text) | Block::Callout { title: text, .. } => {
            lines.push(plain(text))
        }
        Block::Code(code) => lines.extend(code.lines().map(str::to_owned)),
        Block::Html(raw) => lines.push(html::text_of(raw)),
        Block::Table(grid) => lines.extend(std::iter::once(&grid.head).chain(&grid.rows).map(GridRow::plain)),
        _ => {}
    });
    lines
}

impl GridRow {
    pub fn plain(&self) -> String {
        self.cells.iter().map(|cell| plain(cell)).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ")
    }
}

impl Block {
    /// The runs of text that belong to this block itself, and the lists of blocks inside it.
    pub fn parts_mut(&mut self) -> (Vec<&mut Vec<Inline>>, Vec<&mut Vec<Block>>) {
        match self {
            Self::Heading { text, .. } | Self::Paragraph(text) => (vec![text], Vec::new()),
            Self::Quote(blocks) => (Vec::new(), vec![blocks]),
            Self::Callout { title, blocks, .. } => (vec![title], vec![blocks]),
            Self::List { items, .. } => (Vec::new(), items.iter_mut().map(|(_, item)| item).collect()),
            Self::Table(grid) => (
                std::iter::once(&mut grid.head).chain(&mut grid.rows).flat_map(|row| &mut row.cells).collect(),
                Vec::new(),
            ),
            _ => Default::default(),
        }
    }
}

/// Whether a link leads off the site, by a scheme that is safe to follow.
pub fn is_external(target: &str) -> bool {
    ["https://", "http://", "mailto:"]
        .iter()
        .any(|scheme| target.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)))
}

pub fn is_image(target: &str) -> bool {
    target.rsplit_once('.').is_some_and(|(_, extension)| {
        ["png", "jpg", "jpeg", "gif", "webp"].iter().any(|known| known.eq_ignore_ascii_case(extension))
    })
}

/// What Obsidian's Dice Roller would roll for a span of code such as `dice: 2d6`.
pub fn roller_formula(code: &str) -> Option<&str> {
    let (kind, formula) = code.split_once(':')?;
    ["dice", "dice+", "dice-", "dice-mod"].contains(&kind.trim()).then(|| formula.trim())
}

pub fn for_each_picture(blocks: &mut [Block], visit: &mut impl FnMut(&mut Image)) {
    fn in_text(inlines: &mut [Inline], visit: &mut impl FnMut(&mut Image)) {
        for inline in inlines {
            match inline {
                Inline::Image(image) => visit(image),
                Inline::Styled(_, inner) | Inline::Link(Link { text: inner, .. }) => in_text(inner, visit),
                Inline::Footnote { blocks, .. } => for_each_picture(blocks, visit),
                _ => {}
            }
        }
    }
    for block in blocks {
        if let Block::Gallery(images) = block {
            images.iter_mut().for_each(&mut *visit);
        }
        let (texts, inner) = block.parts_mut();
        texts.into_iter().for_each(|text| in_text(text, visit));
        inner.into_iter().for_each(|blocks| for_each_picture(blocks, visit));
    }
}
