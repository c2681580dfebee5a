//! The `<document>` element: paper, margins, and the grid of frames that text flows through.

use super::markup;
use super::mistake::MarkupError;
use super::style::{keyword, length, sides};
use crate::base::choice::choice;
use crate::base::diagnostic::Diagnostic;

const ATTRIBUTES: &[&str] =
    &["title", "orientation", "margin", "columns", "rows", "gap", "frame-width", "frame-height", "cut-marks"];
const SMALLEST_FRAME: f32 = 72.0;

choice! {
    #[derive(Default)]
    pub enum Paper {
        #[default]
        A4 = "a4",
        Letter = "letter",
    }
}

pub struct Setup {
    /// Kept for its header and footer, which are set anew for each page.
    pub markup: String,
    pub title: String,
    pub page_width: f32,
    pub page_height: f32,
    pub left: f32,
    pub top: f32,
    pub columns: usize,
    pub rows: usize,
    pub gap: f32,
    pub frame_width: f32,
    pub frame_height: f32,
    pub cut_marks: bool,
    pub is_fillable: bool,
}

impl Setup {
    pub fn parse(markup: &str, paper: Paper, is_fillable: bool) -> Result<Self, MarkupError> {
        let xml = markup::parse(markup, "document")?;
        let root = xml.root_element();
        let (mut page_width, mut page_height) = if paper == Paper::A4 { (595.28, 841.89) } else { (612.0, 792.0) };
        let (mut margin, mut columns, mut rows, mut gap, mut cut_marks) = ([36.0; 4], 1, 1, 0.0, false);
        let (mut frame_width, mut frame_height) = (None, None);
        let count = |value: &str| {
            value
                .parse()
                .ok()
                .filter(|count| (1..=8).contains(count))
                .ok_or_else(|| Diagnostic::new("give a number from 1 to 8"))
        };
        let mut set = |name: &str, value: &str| {
            match name {
                "title" => {}
                "orientation" if keyword(name, value, &[("portrait", true), ("landscape", false)])? => {}
                "orientation" => (page_width, page_height) = (page_height, page_width),
                "margin" => margin = sides(value)?,
                "columns" => columns = count(value)?,
                "rows" => rows = count(value)?,
                "gap" => gap = length(value)?,
                "frame-width" => frame_width = Some(length(value)?),
                "frame-height" => frame_height = Some(length(value)?),
                "cut-marks" => cut_marks = keyword(name, value, &[("true", true), ("false", false)])?,
                _ => return Err(Diagnostic::unknown("attribute", name, ATTRIBUTES)),
            }
            Ok(())
        };
        root.attributes()
            .try_for_each(|attribute| set(attribute.name(), attribute.value()))
            .map_err(|found| MarkupError::at(root, found))?;

        // Frames of a given size are centred in the room between the margins.
        let divide = |room: f32, count: usize, given: Option<f32>| {
            let most = (room - gap * (count - 1) as f32) / count as f32;
            let size = given.unwrap_or(most);
            let fits = (SMALLEST_FRAME..=most).contains(&size).then_some((size, (most - size) * count as f32 / 2.0));
            fits.ok_or_else(|| {
                MarkupError::at(root, Diagnostic::new("these margins and frames do not fit on the paper"))
            })
        };
        let (frame_width, spare_left) = divide(page_width - margin[1] - margin[3], columns, frame_width)?;
        let (frame_height, spare_top) = divide(page_height - margin[0] - margin[2], rows, frame_height)?;
        let (markup, title) = (markup.to_owned(), root.attribute("title").unwrap_or_default().to_owned());
        let (left, top) = (margin[3] + spare_left, margin[0] + spare_top);
        Ok(Self {
            markup,
            title,
            page_width,
            page_height,
            left,
            top,
            columns,
            rows,
            gap,
            frame_width,
            frame_height,
            cut_marks,
            is_fillable,
        })
    }

    pub fn full_width(&self) -> f32 {
        (self.frame_width + self.gap) * self.columns as f32 - self.gap
    }

    pub fn full_height(&self) -> f32 {
        (self.frame_height + self.gap) * self.rows as f32 - self.gap
    }

    /// The top left corner of a frame, counted across and then down.
    pub fn corner(&self, frame: usize) -> (f32, f32) {
        let (column, row) = ((frame % self.columns) as f32, (frame / self.columns) as f32);
        (self.left + column * (self.frame_width + self.gap), self.top + row * (self.frame_height + self.gap))
    }
}
