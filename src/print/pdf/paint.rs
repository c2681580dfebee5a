//! Turns a page into a compressed content stream. Artwork that pages share is written once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Mutex, PoisonError};

use flate2::{Compress, Compression, FlushCompress};

use super::Ops;
use crate::print::pages::{Page, Slice};
use crate::print::setup::Setup;
use crate::print::strip::{Field, FieldKind, Ink, Item, Mark, Rect};
use crate::print::style::Align;

/// Higher levels take twice as long to save a few per cent.
const COMPRESSION: Compression = Compression::new(2);
const CUT_MARK: std::ops::Range<f32> = 5.0..17.0;

pub struct Painted {
    pub number: usize,
    pub content: Vec<u8>,
    pub links: Vec<(Rect, String)>,
    pub widgets: Vec<Widget>,
}

pub struct Widget {
    pub form: String,
    pub name: String,
    pub area: Rect,
    /// A checkbox has none.
    pub text: Option<WidgetText>,
}

pub struct WidgetText {
    pub value: String,
    pub appearance: Vec<u8>,
    pub size: f32,
    pub align: Align,
    pub is_multiline: bool,
}

#[derive(Default)]
pub struct Painter {
    /// Compressed streams by the hash of their content, which also names them.
    artwork: Mutex<BTreeMap<u64, Vec<u8>>>,
}

pub fn artwork_name(hash: u64) -> String {
    format!("A{hash:016x}")
}

impl Painter {
    pub fn paint(&self, page: &Page, setup: &Setup) -> Painted {
        let mut ops = Ops::default();
        let mut widgets = Vec::new();
        if setup.cut_marks {
            cut_marks(&mut ops, setup);
        }
        for slice in &page.slices {
            self.slice(slice, setup, &mut ops, &mut widgets);
        }
        let links = page
            .marks()
            .filter_map(|(area, mark)| if let Mark::Link(href) = mark { Some((area, href.clone())) } else { None });
        Painted { number: page.number, content: deflate(&ops.finish()), links: links.collect(), widgets }
    }

    fn slice(&self, slice: &Slice, setup: &Setup, ops: &mut Ops, widgets: &mut Vec<Widget>) {
        let strip = &*slice.strip;
        let origin = (slice.left, setup.page_height - slice.top + slice.from);
        let mut drawn_elsewhere = vec![false; strip.items.len()];
        // A field that a cut runs through stays plain text.
        for field in
            strip.fields.iter().filter(|field| slice.holds(&field.area) && field.area.bottom() <= slice.bottom + 0.5)
        {
            if let FieldKind::Text { items, .. } = &field.kind {
                drawn_elsewhere[items.clone()].fill(true);
            }
            widgets.push(widget(field, slice));
        }
        for (layer, top) in strip.layers.iter().filter(|_| slice.is_whole()) {
            let mut artwork = Ops::default();
            artwork.items(
                strip,
                strip.items[layer.clone()].iter().filter(|item| !item.is_value),
                (0.0, *top),
                (f32::MIN, f32::MAX),
            );
            layer.clone().for_each(|at| drawn_elsewhere[at] |= !strip.items[at].is_value);
            let name = self.share(artwork.finish());
            ops.end_text();
            ops.op(&[], "q");
            ops.op(&[1.0, 0.0, 0.0, 1.0, origin.0, origin.1 - top], &format!("cm /{name} Do Q"));
        }
        let shows = |item: &Item| match item.ink {
            Ink::Box { .. } if item.area.height > 0.0 => {
                item.area.bottom() > slice.from + 0.05 && item.area.top < slice.bottom - 0.05
            }
            _ => slice.holds(&item.area),
        };
        let items = strip
            .items
            .iter()
            .zip(&drawn_elsewhere)
            .filter(|&(item, elsewhere)| !elsewhere && shows(item))
            .map(|(item, _)| item);
        ops.items(strip, items, origin, (slice.from, slice.bottom));
    }

    fn share(&self, artwork: Vec<u8>) -> String {
        let mut hasher = DefaultHasher::new();
        hasher.write(&artwork);
        let hash = hasher.finish();
        self.artwork.lock().unwrap_or_else(PoisonError::into_inner).entry(hash).or_insert_with(|| deflate(&artwork));
        artwork_name(hash)
    }

    pub fn into_artwork(self) -> BTreeMap<u64, Vec<u8>> {
        self.artwork.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

fn widget(field: &Field, slice: &Slice) -> Widget {
    let text = match &field.kind {
        FieldKind::Checkbox => None,
        &FieldKind::Text { ref value, ref items, size, align, is_multiline } => {
            let mut ops = Ops::default();
            ops.items(
                &slice.strip,
                slice.strip.items[items.clone()].iter(),
                (-field.area.left, field.area.bottom()),
                (f32::MIN, f32::MAX),
            );
            Some(WidgetText { value: value.clone(), appearance: ops.finish(), size, align, is_multiline })
        }
    };
    Widget { form: slice.strip.form.clone(), name: field.name.clone(), area: slice.on_page(field.area), text }
}

/// Short lines in the margins, in line with each edge of each frame.
fn cut_marks(ops: &mut Ops, setup: &Setup) {
    let (left, top) = (setup.left, setup.page_height - setup.top);
    let (right, bottom) = (left + setup.full_width(), top - setup.full_height());
    let edges = |count: usize, size: f32| {
        (0..count).flat_map(move |at| [0.0, size].map(|side| at as f32 * (size + setup.gap) + side))
    };
    ops.set_paint(None, Some(([0; 3], 0.4)));
    let mut line = |from: [f32; 2], to: [f32; 2]| {
        ops.op(&from, "m");
        ops.op(&to, "l S");
    };
    for x in edges(setup.columns, setup.frame_width).map(|edge| left + edge) {
        line([x, top + CUT_MARK.start], [x, top + CUT_MARK.end]);
        line([x, bottom - CUT_MARK.start], [x, bottom - CUT_MARK.end]);
    }
    for y in edges(setup.rows, setup.frame_height).map(|edge| top - edge) {
        line([left - CUT_MARK.start, y], [left - CUT_MARK.end, y]);
        line([right + CUT_MARK.start, y], [right + CUT_MARK.end, y]);
    }
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        // Setting up a compressor costs more than compressing a page.
        static COMPRESSOR: RefCell<Compress> = RefCell::new(Compress::new(COMPRESSION, true));
    }
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let mut packed = Vec::with_capacity(bytes.len() + bytes.len() / 8 + 128);
        let status = compressor.compress_vec(bytes, &mut packed, FlushCompress::Finish);
        assert!(matches!(status, Ok(flate2::Status::StreamEnd)), "the buffer exceeds deflate’s worst case");
        packed.shrink_to_fit();
        packed
    })
}
