//! Reads a PDF as a viewer would: every glyph with its place, and the boxes drawn around them.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, interpret_page,
};
use hayro::hayro_syntax::Pdf;
use hayro::kurbo::{Affine, BezPath, Rect, Shape};

pub struct Letter {
    pub text: String,
    /// From the baseline up to about the height of an x.
    pub area: Rect,
    pub size: f64,
}

#[derive(Default)]
pub struct Page {
    pub size: (f64, f64),
    pub letters: Vec<Letter>,
    /// Outlined boxes.
    pub boxes: Vec<Rect>,
    pub pictures: usize,
}

impl<'a> Device<'a> for Page {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let Glyph::Outline(outline) = &**glyph else { panic!("only outline fonts are embedded") };
            let transform = props.transform * glyph.transform();
            let text = match glyph.as_unicode().expect("every glyph stands for some text") {
                BfString::Char(letter) => letter.into(),
                BfString::String(letters) => letters,
            };
            let area =
                transform.transform_rect_bbox(Rect::new(0.0, 0.0, outline.advance_width().unwrap().into(), 450.0));
            self.letters.push(Letter { text, size: area.height() / 0.45, area });
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let area = props.transform.transform_rect_bbox(path.bounding_box());
        self.boxes.extend(
            matches!(mode, DrawMode::Stroke(_))
                .then_some(area)
                .filter(|area| area.width() > 30.0 && area.height() > 15.0),
        );
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {
        self.pictures += 1;
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

pub fn pages(bytes: &[u8]) -> Vec<Page> {
    let (pdf, cache) = (Pdf::new(bytes.to_vec()).expect("a readable PDF"), InterpreterCache::new());
    let read = |page| {
        let (width, height) = hayro::hayro_syntax::page::Page::render_dimensions(page);
        let mut read = Page { size: (width.into(), height.into()), ..Page::default() };
        let bounds = Rect::new(0.0, 0.0, read.size.0, read.size.1);
        interpret_page(
            page,
            &mut Context::new(Affine::IDENTITY, bounds, &cache, page.xref(), InterpreterSettings::default()),
            &mut read,
        );
        read
    };
    pdf.pages().iter().map(read).collect()
}

/// Without white space, since lines break anywhere.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

pub fn text(bytes: &[u8]) -> String {
    pages(bytes).iter().map(Page::text).collect()
}

fn first_page(bytes: &[u8]) -> image::RgbImage {
    let pdf = Pdf::new(bytes.to_vec()).unwrap();
    let pictures =
        hayro::render_pdf(&pdf, 1.0, InterpreterSettings::default(), &hayro::RenderSettings::default(), Some(0..=0))
            .unwrap();
    let levels = pictures[0].data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    image::RgbImage::from_raw(pictures[0].width().into(), pictures[0].height().into(), levels).unwrap()
}

/// The colour of each pixel of the first page.
pub fn pixels(bytes: &[u8]) -> Vec<[u8; 3]> {
    first_page(bytes).pixels().map(|pixel| pixel.0).collect()
}

/// The first page in grey, at half size.
pub fn thumbnail(bytes: &[u8]) -> image::GrayImage {
    let page = image::imageops::grayscale(&first_page(bytes));
    image::imageops::thumbnail(&page, page.width() / 2, page.height() / 2)
}

impl Page {
    /// Squeezed, in the order in which it was drawn.
    pub fn text(&self) -> String {
        squeezed(&self.letters.iter().map(|letter| letter.text.as_str()).collect::<String>())
    }

    /// No letter is too small, off the page, across the edge of a box or on top of another.
    pub fn assert_tidy(&self, what: &str) {
        let printable = Rect::new(8.0, 8.0, self.size.0 - 8.0, self.size.1 - 8.0);
        let mut letters: Vec<&Letter> =
            self.letters.iter().filter(|letter| !letter.text.trim().is_empty() && letter.area.width() > 0.0).collect();
        letters.sort_by(|a, b| a.area.y0.total_cmp(&b.area.y0));
        for (at, Letter { text, area, size }) in letters.iter().enumerate() {
            let core = area.inflate(-0.3 * area.width(), -0.3);
            assert!(*size > 6.99, "{what}: {text} is at {size} pt");
            assert!(printable.contains_rect(*area), "{what}: {text} is off the page, at {area:?}");
            let crossed = self.boxes.iter().find(|outline| outline.overlaps(core) && !outline.contains_rect(core));
            assert!(crossed.is_none(), "{what}: {text} at {area:?} crosses {crossed:?}");
            let covered = letters[at + 1..]
                .iter()
                .take_while(|other| other.area.y0 < core.y1)
                .find(|other| other.area.inflate(-0.3 * other.area.width(), -0.3).overlaps(core));
            assert!(covered.is_none(), "{what}: {text} at {area:?} is under {}", covered.unwrap().text);
        }
    }
}
