//! A laid-out block as one tall drawing, with the places where it may be cut. y runs down from its top.

use std::ops::Range;
use std::sync::Arc;

use super::palette::Color;
use super::style::{Align, Break, Stroke, TextStyle};

#[derive(Default)]
pub struct Strip {
    pub(super) items: Vec<Drawn>,
    /// The encoded text and drawing operators that items point into.
    pub(super) bytes: Vec<u8>,
    pub(super) height: f32,
    pub(super) units: Vec<Unit>,
    /// Runs of items that other pages are likely to repeat exactly, each with its top.
    pub(super) layers: Vec<(Range<usize>, f32)>,
    /// What heads a frame that starts between these two heights.
    pub(super) repeats: Vec<(Range<f32>, Arc<Strip>)>,
    pub(super) marks: Vec<(Rect, Mark)>,
    pub(super) fields: Vec<Field>,
    /// The name under which its form fields are grouped.
    pub(super) form: String,
    pub(super) margin_top: f32,
    pub(super) margin_bottom: f32,
    pub(super) break_before: Break,
    pub(super) spans_columns: bool,
    /// Its page has no header or footer.
    pub(super) is_bare: bool,
}

/// A band that is never cut, such as a line of text or a table's row.
#[derive(Debug, Clone, Copy)]
pub struct Unit {
    pub top: f32,
    pub bottom: f32,
    pub keep_with_next: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn bottom(&self) -> f32 {
        self.top + self.height
    }

    pub fn inset(self, [top, right, bottom, left]: [f32; 4]) -> Self {
        Self {
            left: self.left + left,
            top: self.top + top,
            width: (self.width - left - right).max(1.0),
            height: self.height - top - bottom,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Drawn {
    pub area: Rect,
    /// It is a field's value, rather than the artwork around it.
    pub is_value: bool,
    pub ink: Ink,
}

#[derive(Debug, Clone)]
pub enum Ink {
    Text {
        baseline: f32,
        face: usize,
        size: f32,
        color: Color,
        encoded: Range<u32>,
    },
    /// The only ink that a cut may pass through.
    Box {
        fill: Option<Color>,
        border: Option<Stroke>,
        radius: f32,
    },
    Tick(Stroke),
    Graphic {
        scale: f32,
        ops: Range<u32>,
    },
}

pub enum Mark {
    Anchor(String),
    Bookmark { title: String, level: usize },
    RunningHead(String),
    Link(String),
    PageOf { id: String, style: TextStyle },
}

pub struct Field {
    pub name: String,
    pub area: Rect,
    pub kind: FieldKind,
}

pub enum FieldKind {
    Text { value: String, items: Range<usize>, size: f32, align: Align, is_multiline: bool },
    Checkbox,
}

impl Strip {
    pub(super) fn slice(&self, range: &Range<u32>) -> &[u8] {
        &self.bytes[range.start as usize..range.end as usize]
    }
}
