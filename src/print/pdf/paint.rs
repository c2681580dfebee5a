//! Turns a page into a compressed content stream. Artwork that pages share is written once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Mutex, PoisonError};

use flate2::{Compress, Compression, FlushCompress};

use crate::print::ops::Ops;
use crate::print::pages::{PrintedPage, Slice};
use crate::print::setup::Setup;
use crate::print::strip::{Drawn, Field, FieldKind, Ink, Mark, Rect, Strip};
use crate::print::style::{Align, Stroke};

/// Higher levels take twice as long to save a few per cent.
const COMPRESSION: Compression = Compression::new(2);
const USUAL_PAGE: usize = 16 << 10;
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
    pub fn paint(&self, page: &PrintedPage, setup: &Setup) -> Painted {
        let mut ops = Ops::default();
        ops.bytes.reserve(USUAL_PAGE);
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
        // Only a form has artwork that is the same for everyone.
        for (layer, top) in strip.layers.iter().filter(|_| slice.is_whole() && !strip.form.is_empty()) {
            layer.clone().for_each(|at| drawn_elsewhere[at] |= !strip.items[at].is_value);
            let name = self.share(strip, strip.items[layer.clone()].iter().filter(|item| !item.is_value), *top);
            ops.end_text();
            ops.op(&[], "q");
            ops.op(&[1.0, 0.0, 0.0, 1.0, origin.0, origin.1 - top], &format!("cm /{name} Do Q"));
        }
        let shows = |item: &Drawn| match item.ink {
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

    /// The name of the artwork that `items` make, measured from `top`. It is drawn only the first time.
    fn share<'i>(&self, strip: &Strip, items: impl Iterator<Item = &'i Drawn> + Clone, top: f32) -> String {
        let raised = |area: Rect| Rect { top: f32::from(((area.top - top) * 32.0 + 0.5) as u16) / 32.0, ..area };
        let mut described = Vec::with_capacity(64 * items.size_hint().1.unwrap_or(0));
        let items = items.map(|item| Drawn { area: raised(item.area), ..item.clone() });
        items.clone().for_each(|item| describe(&item, strip, &mut described));
        let mut hasher = DefaultHasher::new();
        hasher.write(&described);
        let hash = hasher.finish();
        self.artwork.lock().unwrap_or_else(PoisonError::into_inner).entry(hash).or_insert_with(|| {
            let mut artwork = Ops::default();
            artwork.items(strip, items.collect::<Vec<_>>().iter(), (0.0, 0.0), (f32::MIN, f32::MAX));
            deflate(&artwork.finish())
        });
        artwork_name(hash)
    }

    pub fn into_artwork(self) -> BTreeMap<u64, Vec<u8>> {
        self.artwork.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Everything that decides how an item is drawn, exactly, so that it does not matter which page draws it first.
fn describe(item: &Drawn, strip: &Strip, out: &mut Vec<u8>) {
    let stroke = |line: Option<Stroke>| line.map_or((-1.0, [0; 3]), |line| (line.width, line.color));
    let (kind, numbers, colors, bytes) = match item.ink {
        Ink::Text { baseline, face, size, color, ref encoded } => {
            (0, [baseline, size, face as f32], [color, color], strip.slice(encoded))
        }
        Ink::Box { fill, border, radius } => (
            1 + u8::from(fill.is_some()),
            [radius, stroke(border).0, 0.0],
            [fill.unwrap_or_default(), stroke(border).1],
            &[][..],
        ),
        Ink::Tick(line) => (3, [line.width; 3], [line.color; 2], &[][..]),
        Ink::Graphic { scale, ref ops } => (4, [scale; 3], [[0; 3]; 2], strip.slice(ops)),
    };
    let Rect { left, top, width, height } = item.area;
    out.push(kind);
    out.extend_from_slice(
        [left, top, width, height, numbers[0], numbers[1], numbers[2]].map(f32::to_le_bytes).as_flattened(),
    );
    out.extend_from_slice(colors.as_flattened());
    out.extend_from_slice(bytes);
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
