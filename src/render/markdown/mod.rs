//! Markdown as GMs write it, with Obsidian's additions. It is parsed into one tree, from which secrets are removed
//! before anything else sees it, and written as HTML, box markup or plain text. It never goes through Tera.

pub mod boxes;

mod front;
pub mod html;
mod inlines;
mod parse;
mod prepare;

pub use front::{FrontMatter, PageMark};
pub use parse::{Parsed, parse};
pub use prepare::{Cut, CutKind, Prepared, public_text};

use crate::dice::Dice;
use crate::table::Range;

/// The kind of callout that only the GM reads.
pub const SECRET: &str = "secret";

/// Whom a text is read for.
#[derive(Clone, Copy)]
pub enum Readers<'r> {
    Gm {
        /// Show comments, between brackets.
        comments: bool,
    },
    /// With the test of whether a link's target is secret.
    Players(&'r dyn Fn(&str) -> bool),
}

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
        /// If it can be folded, whether it starts open.
        fold: Option<bool>,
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
    /// A task's box, and whether it is ticked.
    Task(bool),
    /// In a preview, what is wrong at this place.
    Notice(String),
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
    /// The width that the text asks for, and perhaps the height.
    pub asked: Option<(u32, Option<u32>)>,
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
    /// For one with rows that only the engine can finish.
    pub in_the_engine: Option<super::kit::PageTable>,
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
    pub is_unfinished: bool,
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
            Inline::Footnote { .. } | Inline::Task(_) | Inline::Notice(_) => {}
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
        Block::Paragraph(text) if let [Inline::Task(is_done), ..] = text[..] => {
            lines.push(format!("{} {}", if is_done { '☒' } else { '☐' }, plain(text)))
        }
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

impl Grid {
    /// A row is about its first cell that is not a roll.
    pub fn name_column(&self) -> usize {
        let is_roll = |&column: &usize| (column == 0 && self.dice.is_some()) || self.dice_of(column).is_some();
        (0..self.head.cells.len()).find(|column| !is_roll(column)).unwrap_or(usize::from(self.dice.is_some()))
    }

    /// For a further column of rolls: the dice that head it, or the table's own if it covers just what they give.
    pub fn dice_of(&self, column: usize) -> Option<Dice> {
        let cells = self.rows.iter().filter_map(|row| row.cells.get(column)).map(|cell| plain(cell));
        let rolls = cells.filter(|cell| !cell.chars().all(crate::base::words::is_dash)).map(|cell| cell.parse().ok());
        let mut rolls: Vec<Range> = rolls.collect::<Option<_>>().filter(|_| column > 0)?;
        rolls.sort_by_key(|roll| roll.low);
        let ends = rolls.first()?.low..=rolls.last()?.high;
        let is_whole =
            rolls.windows(2).all(|pair| pair[0].high + 1 == pair[1].low) && rolls.iter().any(|it| it.width() > 1);
        let headed = plain(self.head.cells.get(column)?).parse().ok().filter(Dice::has_dice);
        headed.or(self.dice.clone().filter(|dice| is_whole && dice.range() == ends))
    }
}

impl GridRow {
    pub fn plain(&self) -> String {
        self.cells.iter().map(|cell| plain(cell)).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ")
    }
}

impl Image {
    /// In pixels.
    pub fn shown_size(&self) -> (u32, u32) {
        let in_proportion =
            |width: u32| (u64::from(width) * u64::from(self.size.1) / u64::from(self.size.0.max(1))) as u32;
        self.asked.map_or(self.size, |(width, height)| (width, height.unwrap_or(in_proportion(width)).max(1)))
    }
}

impl Block {
    /// Shows the GM that the players do not see `blocks`.
    pub fn secret(title: &str, blocks: Vec<Block>) -> Self {
        Self::Callout { kind: SECRET.into(), title: text(title), blocks, fold: None }
    }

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
        ["png", "jpg", "jpeg", "gif", "webp", "svg"].iter().any(|known| known.eq_ignore_ascii_case(extension))
    })
}

/// A span of code that Obsidian's Dice Roller would roll.
pub enum RollerCode<'c> {
    /// `dice: 2d6 + 1`, without its spaces.
    Dice(String),
    /// `dice: 3[[Note^block]]|Column`, where the count may be dice.
    Table { count: &'c str, target: String, column: Option<&'c str> },
}

impl<'c> RollerCode<'c> {
    pub fn read(code: &'c str) -> Option<Self> {
        const FLAGS: [&str; 14] = [
            "nodice", "render", "norender", "form", "noform", "avg", "none", "paren", "noparen", "signed", "round",
            "noround", "floor", "ceil",
        ];
        let (_, formula) =
            code.split_once(':').filter(|(kind, _)| ["dice", "dice+", "dice-", "dice-mod"].contains(&kind.trim()))?;
        let Some((count, link)) = formula.split_once('[') else {
            return Some(Self::Dice(formula.split('|').next().unwrap_or(formula).split_whitespace().collect()));
        };
        let (target, options) = match link.strip_prefix('[') {
            Some(link) => link
                .split_once("]]")
                .map(|(link, options)| (link.split('|').next().unwrap_or(link).to_owned(), options))?,
            None => {
                link.split_once("](")?.1.split_once(')').map(|(url, options)| (inlines::target_of(url), options))?
            }
        };
        let is_column = |option: &&str| !option.is_empty() && !FLAGS.contains(option) && !option.ends_with(')');
        let column = options.split('|').map(|option| option.trim_end_matches('\\').trim()).find(is_column);
        Some(Self::Table { count: count.trim().trim_end_matches('d'), target, column })
    }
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
