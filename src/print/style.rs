//! The properties that markup and themes can set, under their CSS names. Lengths are in points.

use super::palette::{Color, Palette};
use crate::base::diagnostic::Diagnostic;

/// No text is ever set smaller.
pub const SMALLEST_FONT: f32 = 7.0;
const LONGEST_LENGTH: f32 = 2000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub color: Color,
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Align {
    #[default]
    Start,
    Center,
    End,
    Justify,
}

impl Align {
    /// How much of the spare room goes before the content.
    pub fn share(self) -> f32 {
        match self {
            Self::Start | Self::Justify => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Width {
    /// A share of what the other boxes in the row leave.
    Flex(f32),
    Points(f32),
    Percent(f32),
    Auto,
}

impl Default for Width {
    fn default() -> Self {
        Self::Flex(1.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Break {
    #[default]
    Auto,
    Column,
    Page,
    /// The front of a sheet printed on both sides.
    Leaf,
}

/// What a box hands down to the boxes inside it.
#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    pub family: usize,
    pub bold: bool,
    pub italic: bool,
    pub tabular: bool,
    pub size: f32,
    pub line_height: f32,
    pub color: Color,
    pub align: Align,
    pub hyphens: bool,
}

impl TextStyle {
    pub fn size_at(&self, scale: f32) -> f32 {
        (f32::from((self.size * scale * 10.0 + 0.5) as u16) / 10.0).max(SMALLEST_FONT)
    }
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            family: 0,
            bold: false,
            italic: false,
            tabular: false,
            size: 10.0,
            line_height: 1.2,
            color: [0; 3],
            align: Align::Start,
            hyphens: false,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub text: TextStyle,
    pub width: Width,
    pub height: f32,
    pub grow: f32,
    /// Top, right, bottom, left.
    pub padding: [f32; 4],
    pub margin_top: f32,
    pub margin_bottom: f32,
    pub gap: f32,
    pub vertical_align: Align,
    pub background: Option<Color>,
    pub border: Option<Stroke>,
    /// Top, right, bottom, left.
    pub edges: [Option<Stroke>; 4],
    pub radius: f32,
    /// Lines to write on, one under each line of text.
    pub ruled: Option<Stroke>,
    pub keep_whole: bool,
    pub keep_with_next: bool,
    pub break_before: Break,
    pub fills_frame: bool,
    pub spans_columns: bool,
    pub is_bare: bool,
}

pub const PROPERTIES: &[&str] = &[
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "font-variant-numeric",
    "line-height",
    "color",
    "text-align",
    "hyphens",
    "width",
    "flex",
    "height",
    "grow",
    "padding",
    "margin-top",
    "margin-bottom",
    "gap",
    "vertical-align",
    "background",
    "border",
    "border-top",
    "border-right",
    "border-bottom",
    "border-left",
    "border-radius",
    "ruled",
    "break-inside",
    "break-after",
    "break-before",
    "fit",
    "column-span",
    "page",
];

impl Style {
    pub fn set(&mut self, property: &str, value: &str, palette: &Palette) -> Result<(), Diagnostic> {
        let value = value.trim();
        let switch = |off, on| keyword(property, value, &[(off, false), (on, true)]);
        match property {
            "font-family" => self.text.family = palette.family(value)?,
            "font-size" => self.text.size = length(value)?.min(200.0),
            "font-weight" => self.text.bold = switch("normal", "bold")?,
            "font-style" => self.text.italic = switch("normal", "italic")?,
            "font-variant-numeric" => self.text.tabular = switch("normal", "tabular-nums")?,
            "line-height" => self.text.line_height = length(value)?.clamp(1.0, 3.0),
            "color" => self.text.color = palette.color(value)?.unwrap_or_default(),
            "text-align" => {
                let aligns = [
                    ("left", Align::Start),
                    ("center", Align::Center),
                    ("right", Align::End),
                    ("justify", Align::Justify),
                ];
                self.text.align = keyword(property, value, &aligns)?;
            }
            "hyphens" => self.text.hyphens = switch("none", "auto")?,
            "width" if value == "auto" => self.width = Width::Auto,
            "width" if value.ends_with('%') => self.width = Width::Percent(length(value.trim_end_matches('%'))?),
            "width" => self.width = Width::Points(length(value)?),
            "flex" => self.width = Width::Flex(length(value)?.max(0.01)),
            "height" => self.height = length(value)?,
            "grow" => self.grow = length(value)?,
            "padding" => self.padding = sides(value)?,
            "margin-top" => self.margin_top = length(value)?,
            "margin-bottom" => self.margin_bottom = length(value)?,
            "gap" => self.gap = length(value)?,
            "vertical-align" => {
                self.vertical_align = keyword(
                    property,
                    value,
                    &[("top", Align::Start), ("middle", Align::Center), ("bottom", Align::End)],
                )?;
            }
            "background" => self.background = palette.color(value)?,
            "border" => self.border = line(value, palette)?,
            "border-top" => self.edges[0] = line(value, palette)?,
            "border-right" => self.edges[1] = line(value, palette)?,
            "border-bottom" => self.edges[2] = line(value, palette)?,
            "border-left" => self.edges[3] = line(value, palette)?,
            "border-radius" => self.radius = length(value)?,
            "ruled" => self.ruled = line(value, palette)?,
            "break-inside" => self.keep_whole = switch("auto", "avoid")?,
            "break-after" => self.keep_with_next = switch("auto", "avoid")?,
            "break-before" => {
                let breaks =
                    [("auto", Break::Auto), ("column", Break::Column), ("page", Break::Page), ("leaf", Break::Leaf)];
                self.break_before = keyword(property, value, &breaks)?;
            }
            "fit" => self.fills_frame = switch("none", "frame")?,
            "column-span" => self.spans_columns = switch("none", "all")?,
            "page" => self.is_bare = switch("normal", "bare")?,
            _ => return Err(Diagnostic::unknown("property", property, PROPERTIES)),
        }
        Ok(())
    }
}

pub fn keyword<T: Copy>(property: &str, value: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let chosen = choices.iter().find(|(name, _)| *name == value).map(|choice| choice.1);
    chosen.ok_or_else(|| Diagnostic::unknown(property, value, choices.iter().map(|choice| choice.0)))
}

pub fn length(value: &str) -> Result<f32, Diagnostic> {
    let units = [("pt", 1.0), ("mm", 72.0 / 25.4), ("in", 72.0)];
    let (number, unit) =
        units.iter().find_map(|&(name, unit)| Some((value.strip_suffix(name)?, unit))).unwrap_or((value, 1.0));
    let points =
        number.parse::<f32>().ok().map(|number| number * unit).filter(|points| (0.0..=LONGEST_LENGTH).contains(points));
    points.ok_or_else(|| {
        Diagnostic::new(format!("“{value}” is not a length"))
            .hint("give points from 0 to 2000, as in 12, or 4mm, or 0.5in")
    })
}

/// One, two or four lengths, in CSS's order.
pub fn sides(value: &str) -> Result<[f32; 4], Diagnostic> {
    match *value.split_whitespace().map(length).collect::<Result<Vec<_>, _>>()? {
        [all] => Ok([all; 4]),
        [vertical, horizontal] => Ok([vertical, horizontal, vertical, horizontal]),
        [top, horizontal, bottom] => Ok([top, horizontal, bottom, horizontal]),
        [top, right, bottom, left] => Ok([top, right, bottom, left]),
        _ => Err(Diagnostic::new(format!("“{value}” is not one to four lengths"))),
    }
}

pub fn line(value: &str, palette: &Palette) -> Result<Option<Stroke>, Diagnostic> {
    match *value.split_whitespace().filter(|&word| word != "solid").collect::<Vec<_>>() {
        ["none"] => Ok(None),
        [width, color] => {
            let width = length(width)?;
            Ok(palette.color(color)?.map(|color| Stroke { width, color }))
        }
        _ => {
            Err(Diagnostic::new(format!("“{value}” is not a line")).hint("give a width and a colour, as in “0.5 ink”"))
        }
    }
}
