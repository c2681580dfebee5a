//! A GM's pictures, drawn anew from their pixels, so that nothing that a camera or an editor recorded is published.

use std::io::Cursor;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits, Rgb, RgbImage};

use crate::diagnostic::{Diagnostic, Result};
use crate::input;
use crate::print::Jpeg;

const LARGEST_FILE: u64 = 64 * input::MEBIBYTE;
const LARGEST_DECODED: u64 = 320 * input::MEBIBYTE;
/// The longest side, in pixels.
const ON_THE_WEB: u32 = 3000;
const IN_PRINT: u32 = 1600;
const JPEG_QUALITY: u8 = 86;

pub struct Picture {
    pub bytes: Vec<u8>,
    pub is_jpeg: bool,
    pub size: (u32, u32),
}

impl Picture {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = input::bytes(path, LARGEST_FILE)?;
        Self::redraw(&bytes)
            .map_err(|cause| Diagnostic::new(format!("cannot read the picture {}: {cause}", path.display())).into())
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

/// Turned the way that its metadata says, since that is about to be lost.
fn decode(bytes: &[u8], longest_side: u32) -> ImageResult<(DynamicImage, Option<ImageFormat>)> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = reader.format();
    let mut decoder = reader.into_decoder()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(LARGEST_DECODED);
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if image.width().max(image.height()) > longest_side {
        image = image.resize(longest_side, longest_side, FilterType::Triangle);
    }
    image.apply_orientation(orientation);
    Ok((image, format))
}
