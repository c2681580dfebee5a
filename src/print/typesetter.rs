//! One thread's work: markup in, strips out.

use std::sync::Arc;

use super::cascade::{Cascade, StyleId};
use super::draw::Pen;
use super::markup::{self, MarkupBox, TreeBuilder};
use super::measure::Measurer;
use super::mistake::MarkupError;
use super::pages::{Anchors, PrintedPage, Slice};
use super::setup::Setup;
use super::shaping::{Shaper, Used};
use super::strip::{Mark, Strip};
use super::theme::Theme;
use crate::base::diagnostic::Diagnostic;

/// Tried in turn on a block that must fit its frame.
const SHRINKING: [f32; 6] = [1.0, 0.95, 0.9, 0.85, 0.78, 0.7];

pub struct Typesetter<'t> {
    cascade: Cascade<'t>,
    shaper: Shaper<'t>,
}

impl<'t> Typesetter<'t> {
    pub fn new(theme: &'t Theme) -> Self {
        Self { cascade: Cascade::new(theme), shaper: Shaper::new(&theme.fonts) }
    }

    pub fn take_used(&mut self) -> Used {
        std::mem::take(&mut self.shaper.used)
    }

    pub fn strips(&mut self, fragment: &str, setup: &Setup) -> Result<Vec<Strip>, MarkupError> {
        let xml = markup::parse(fragment, "body")?;
        let body = xml.root_element();
        let style = self.cascade.resolve(body, StyleId::default(), None)?;
        let blocks = TreeBuilder { cascade: &mut self.cascade, page: ("", "") }.blocks(body, style, &[], 0)?;
        let form = body.attribute("field").unwrap_or_default();
        Ok(blocks.into_iter().map(|block| Strip { form: form.to_owned(), ..self.strip(block, setup) }).collect())
    }

    fn strip(&mut self, mut block: MarkupBox, setup: &Setup) -> Strip {
        let style = self.cascade[block.style];
        let spans_columns = style.spans_columns && setup.rows == 1;
        let width = if spans_columns { setup.full_width() } else { setup.frame_width };
        let mut layout = Measurer { cascade: &self.cascade, shaper: &mut self.shaper, scale: 1.0 };
        for scale in SHRINKING {
            layout.scale = scale;
            layout.measure(&mut block, width);
            if !style.fills_frame || block.height <= setup.frame_height {
                break;
            }
        }
        let height = if style.fills_frame { block.height.max(setup.frame_height) } else { block.height };
        let pen = Pen {
            layout: &mut layout,
            strip: Strip::default(),
            frame_height: setup.frame_height,
            wants_fields: setup.is_fillable,
        };
        let (margin_top, margin_bottom, break_before, is_bare) =
            (style.margin_top, style.margin_bottom, style.break_before, style.is_bare);
        Strip { margin_top, margin_bottom, break_before, spans_columns, is_bare, ..pen.finish(&block, height) }
    }

    /// The header and the footer of a page, each in its place.
    pub fn margins(&mut self, setup: &Setup, number: usize, running_head: &str) -> Result<Vec<Slice>, MarkupError> {
        let xml = markup::parse(&setup.markup, "document")?;
        let mut slices = Vec::new();
        for node in xml.root_element().children().filter(roxmltree::Node::is_element) {
            let tag = node.tag_name().name();
            if !matches!(tag, "header" | "footer") {
                return Err(MarkupError::at(node, Diagnostic::unknown("element", tag, ["header", "footer"])));
            }
            let mut builder = TreeBuilder {
                cascade: &mut self.cascade,
                page: (&number.to_string(), &crate::base::words::shorten(running_head)),
            };
            let mut block = builder.element(node, StyleId::default(), &[], 0, 0)?;
            let mut layout = Measurer { cascade: &self.cascade, shaper: &mut self.shaper, scale: 1.0 };
            layout.measure(&mut block, setup.full_width());
            let strip = Pen {
                layout: &mut layout,
                strip: Strip::default(),
                frame_height: setup.page_height,
                wants_fields: false,
            }
            .finish(&block, block.height);
            let top = if tag == "header" { setup.top - strip.height } else { setup.top + setup.full_height() };
            slices.push(Slice::whole(Arc::new(strip), setup.left, top));
        }
        Ok(slices)
    }

    /// Adds what only a finished page can know: its header and footer, and the page numbers that it cites.
    pub fn furnish(&mut self, mut page: PrintedPage, setup: &Setup, anchors: &Anchors) -> PrintedPage {
        let mut layout = Measurer { cascade: &self.cascade, shaper: &mut self.shaper, scale: 1.0 };
        let mut pen =
            Pen { layout: &mut layout, strip: Strip::default(), frame_height: setup.page_height, wants_fields: false };
        for (area, mark) in page.marks() {
            if let Mark::PageOf { id, style } = mark
                && let Some(anchor) = anchors.get(id)
            {
                pen.label(&anchor.page.to_string(), style, area);
            }
        }
        let citations = Strip { height: setup.page_height, ..pen.strip };
        if !page.slices.is_empty() && !page.slices.iter().any(|slice| slice.strip.is_bare) {
            // The same markup was set without fault when the document began.
            page.slices.extend(self.margins(setup, page.number, &page.running_head).unwrap_or_default());
        }
        page.slices.extend((!citations.items.is_empty()).then(|| Slice::whole(Arc::new(citations), 0.0, 0.0)));
        page
    }
}
