//! A GM's pictures, drawn anew from their pixels, so that nothing that a camera or an editor recorded is published.

use std::io::Cursor;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits, Rgb, RgbImage, RgbaImage};
use resvg::{tiny_skia, usvg};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::files::{self, Files};
use crate::print::Jpeg;

const LARGEST_FILE: u64 = 64 * files::MEBIBYTE;
const LARGEST_DECODED: u64 = 320 * files::MEBIBYTE;
/// The longest side, in pixels.
const ON_THE_WEB: u32 = 3000;
const IN_PRINT: u32 = 1600;
/// An SVG is drawn at this many times its own size, to stay sharp when enlarged.
const SVG_SCALE: f32 = 4.0;
const JPEG_QUALITY: u8 = 86;

pub struct Picture {
    pub bytes: Vec<u8>,
    pub is_jpeg: bool,
    pub size: (u32, u32),
}

impl Picture {
    pub fn open(disk: &dyn Files, path: &Path) -> Result<Self> {
        let bytes = disk.bytes(path, LARGEST_FILE)?;
        let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        let drawn = if is_svg {
            Self::draw_svg(&files::decoded(path, &bytes).0.text)
        } else {
            Self::redraw(&bytes).map_err(Into::into)
        };
        drawn.map_err(|cause| Diagnostic::new(format!("cannot read the picture {}: {cause}", path.display())).into())
    }

    fn redraw(bytes: &[u8]) -> ImageResult<Self> {
        let (image, format) = decode(bytes, ON_THE_WEB)?;
        let is_jpeg =
            format == Some(ImageFormat::Jpeg) || (format == Some(ImageFormat::WebP) && !image.color().has_alpha());
        let mut bytes = Vec::new();
        if is_jpeg {
            JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&image.to_rgb8())?;
        } else {
            image.write_to(Cursor::new(&mut bytes), ImageFormat::Png)?;
        }
        Ok(Self { bytes, is_jpeg, size: (image.width(), image.height()) })
    }

    /// As pixels, so that no script, hidden layer or link to another file comes with it.
    pub fn draw_svg(text: &str) -> std::result::Result<Self, Box<dyn std::error::Error>> {
        let image_href = usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
        let tree =
            usvg::Tree::from_str(text, &usvg::Options::default(), &usvg::Resolvers { image_href, font: &OwnFonts })?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = SVG_SCALE.min(ON_THE_WEB as f32 / width.max(height));
        let at_scale = |scale: f32| [width, height].map(|side| ((side * scale).round() as u32).max(1));
        let ([wide, high], shown) = (at_scale(scale), at_scale(scale.min(1.0)));
        let mut pixels = tiny_skia::Pixmap::new(wide, high).ok_or("it has no size")?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        let mut bytes = Vec::new();
        RgbaImage::from_raw(wide, high, pixels.take_demultiplied())
            .ok_or("it has no size")?
            .write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
        Ok(Self { bytes, is_jpeg: false, size: shown.into() })
    }

    pub fn extension(&self) -> &'static str {
        if self.is_jpeg { "jpg" } else { "png" }
    }

    /// Smaller, and on white where it was transparent.
    pub fn for_print(&self) -> Result<Jpeg> {
        let redraw = || {
            let image = decode(&self.bytes, IN_PRINT)?.0.into_rgba8();
            let on_white = RgbImage::from_fn(image.width(), image.height(), |x, y| {
                let [red, green, blue, alpha] = image[(x, y)].0.map(u32::from);
                Rgb([red, green, blue].map(|level| (255 - (255 - level) * alpha / 255) as u8))
            });
            let mut bytes = Vec::new();
            JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&on_white)?;
            ImageResult::Ok(Jpeg { bytes, width: image.width(), height: image.height() })
        };
        redraw().map_err(|cause| Diagnostic::new(format!("cannot print a picture: {cause}")).into())
    }
}

/// An SVG's text is set in the built-in face, so that it is the same on every computer.
struct OwnFonts;

impl usvg::FontResolver for OwnFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(u64::from(font.weight() >= 600) + 2 * u64::from(font.style() != usvg::FontStyle::Normal)))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        let face = ["Regular", "Bold", "Italic", "BoldItalic"].get(key.0 as usize)?;
        Some(usvg::FontData::new(crate::render::Templates::built_in_file(&format!("fonts/Alegreya-{face}.ttf"))?, 0))
    }
}

/// What was rubbed out in an editor is still there under full transparency.
fn wiped(image: DynamicImage) -> DynamicImage {
    if !image.color().has_alpha() {
        return image;
    }
    let mut pixels = image.into_rgba8();
    pixels.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = [255, 255, 255, 0]);
    pixels.into()
}

/// Turned the way that its metadata says, since that is about to be lost.
fn decode(bytes: &[u8], longest_side: u32) -> ImageResult<(DynamicImage, Option<ImageFormat>)> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = reader.format();
    let mut decoder = reader.into_decoder()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(LARGEST_DECODED);
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = wiped(DynamicImage::from_decoder(decoder)?);
    if image.width().max(image.height()) > longest_side {
        image = image.resize(longest_side, longest_side, FilterType::Triangle);
    }
    image.apply_orientation(orientation);
    Ok((image, format))
}
