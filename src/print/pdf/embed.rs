//! What printpdf writes: the fonts, the pictures and the metadata.
//!
//! Pages are compressed before the subset is known, so they use each font's own glyph numbers, and a `CIDToGIDMap`
//! leads from those into the subset. printpdf writes widths and text only for glyphs that it sees drawn, so it is given
//! one page that draws them all, which is then thrown away.

use std::collections::BTreeMap;

use lopdf::{Dictionary, Document, Object, ObjectId};
use printpdf::{
    Codepoint, DictItem, ExternalStream, ExternalXObject, FontId, Mm, Op, ParsedFont, PdfDocument, PdfFont,
    PdfFontHandle, PdfPage, PdfSaveOptions, Pt, TextItem, XObject, XObjectId,
};
use rayon::prelude::*;
use subsetter::GlyphRemapper;

use super::objects::{deflated, entry, failure};
use super::paint::deflate;
use crate::base::diagnostic::Result;
use crate::print::fonts::{Face, Fonts};
use crate::print::ops::{font_name, picture_name};
use crate::print::shaping::{Shaper, Used};
use crate::print::theme::{Jpeg, Theme};

/// The whole font in which a reader types into a form.
pub const TYPING_FONT: &str = "Typing";

struct Embedded {
    resource: String,
    font: ParsedFont,
    glyphs: BTreeMap<u16, String>,
    glyph_map: Option<Vec<u8>>,
}

/// A document with no pages yet.
pub struct Embedding {
    pub pdf: Document,
    pub font_list: ObjectId,
    pub pictures: Dictionary,
}

pub fn resources(title: &str, theme: &Theme, used: Used, has_form: bool) -> Result<Embedding> {
    let fonts = &theme.fonts;
    let subsets = used.glyphs.into_par_iter().map(|(face, glyphs)| subset(&fonts.faces[face], font_name(face), glyphs));
    let mut embedded: Vec<Embedded> = subsets.collect::<Result<_>>()?;
    embedded.extend(has_form.then(|| typing_font(fonts)).transpose()?);

    let mut document = PdfDocument::new(title);
    document.metadata.info.producer = env!("CARGO_PKG_NAME").into();
    for (at, jpeg) in theme.pictures.values().enumerate() {
        document.resources.xobjects.map.insert(XObjectId(picture_name(at)), picture(jpeg));
    }
    let mut ops = vec![Op::StartTextSection];
    for Embedded { resource, font, glyphs, .. } in &embedded {
        let id = FontId(resource.clone());
        let glyphs = glyphs.iter().map(|(&glyph, text)| Codepoint::with_cid(glyph, 0.0, text.clone())).collect();
        document.resources.fonts.map.insert(id.clone(), PdfFont::new(font.clone()));
        ops.extend([
            Op::SetFont { font: PdfFontHandle::External(id), size: Pt(1.0) },
            Op::ShowText { items: vec![TextItem::GlyphIds(glyphs)] },
        ]);
    }
    ops.push(Op::EndTextSection);
    document.pages.push(PdfPage::new(Mm(1.0), Mm(1.0), ops));
    let mut warnings = Vec::new();
    let options = PdfSaveOptions { optimize: false, subset_fonts: false, ..PdfSaveOptions::default() };
    let mut pdf = document.to_lopdf_document(&options, &mut warnings);
    if let Some(error) = warnings.iter().find(|warning| warning.severity == printpdf::PdfParseErrorSeverity::Error) {
        return Err(failure(&error.msg));
    }

    let page = pdf.page_iter().next().ok_or_else(|| failure("printpdf wrote no page"))?;
    let resources = entry(&pdf, page, "Resources")?.as_reference().map_err(failure)?;
    let font_list = entry(&pdf, resources, "Font")?.as_reference().map_err(failure)?;
    let pictures = entry(&pdf, resources, "XObject")?;
    let pictures = pdf.dereference(&pictures).and_then(|found| found.1.as_dict()).map_err(failure)?.clone();
    pdf.trailer.set("Root", lopdf::dictionary! { "Font" => font_list, "XObject" => pictures.clone() });
    pdf.prune_objects();
    for object in pdf.objects.values_mut() {
        if let Object::Stream(stream) = object
            && !stream.dict.has(b"Filter")
        {
            *stream = deflated(stream.dict.clone(), deflate(&stream.content));
        }
    }
    for Embedded { resource, glyph_map, .. } in embedded {
        let Some(glyph_map) = glyph_map else { continue };
        let glyph_map = pdf.add_object(deflated(Dictionary::new(), deflate(&glyph_map)));
        descendant(&mut pdf, font_list, &resource).map_err(failure)?.set("CIDToGIDMap", glyph_map);
    }
    let info = pdf.trailer.get(b"Info").and_then(Object::as_reference).map_err(failure)?;
    // The rest are dates, which would make each run's file differ, and empty entries, of which one claims PDF/X.
    let info = pdf.get_dictionary_mut(info).map_err(failure)?;
    info.as_hashmap_mut().retain(|key, _| matches!(&key[..], b"Title" | b"Producer"));
    Ok(Embedding { pdf, font_list, pictures })
}

/// As it is, since printpdf would decode and compress again a picture that it was given as one.
fn picture(jpeg: &Jpeg) -> XObject {
    let name = |name: &str| DictItem::Name(name.into());
    let entries = [
        ("Type", name("XObject")),
        ("Subtype", name("Image")),
        ("Width", DictItem::Int(jpeg.width.into())),
        ("Height", DictItem::Int(jpeg.height.into())),
        ("ColorSpace", name("DeviceRGB")),
        ("BitsPerComponent", DictItem::Int(8)),
        ("Filter", name("DCTDecode")),
    ];
    let dict = entries.into_iter().map(|(key, value)| (key.into(), value)).collect();
    let stream = ExternalStream { dict, content: jpeg.bytes.clone(), compress: false };
    XObject::External(ExternalXObject { stream, width: None, height: None, dpi: None })
}

fn descendant<'d>(pdf: &'d mut Document, font_list: ObjectId, resource: &str) -> lopdf::Result<&'d mut Dictionary> {
    let font = pdf.get_dictionary(font_list)?.get(resource.as_bytes())?.as_reference()?;
    pdf.get_dictionary_mut(font)?.get_mut(b"DescendantFonts")?.as_array_mut()?[0].as_dict_mut()
}

fn subset(face: &Face, resource: String, glyphs: BTreeMap<u16, String>) -> Result<Embedded> {
    let remapper = GlyphRemapper::new_from_glyphs_sorted(&glyphs.keys().copied().collect::<Vec<_>>());
    let bytes =
        subsetter::subset(&face.bytes, 0, &remapper).map_err(|error| failure(format!("{}: {error}", face.name)))?;
    let mut font = parse(face, &bytes)?;
    let width = |glyph: u16| Some((glyph, font.get_glyph_width(remapper.get(glyph)?)?));
    font.glyph_widths = glyphs.keys().filter_map(|&glyph| width(glyph)).collect();
    // A subset's name starts with six capitals that tell it from other subsets of the same font.
    let hash = crc32fast::hash(&bytes);
    let tag: String = (0..6).map(|at| char::from(b'A' + (hash >> (4 * at) & 15) as u8)).collect();
    font.font_name = Some(format!("{tag}+{}", face.name));
    let last = glyphs.keys().next_back().copied().unwrap_or(0);
    let glyph_map = (0..=last).flat_map(|glyph| remapper.get(glyph).unwrap_or(0).to_be_bytes()).collect();
    Ok(Embedded { resource, font, glyphs, glyph_map: Some(glyph_map) })
}

fn typing_font(fonts: &Fonts) -> Result<Embedded> {
    let face = &fonts.faces[fonts.typing_face()];
    let mut font = parse(face, &face.bytes)?;
    font.font_name = Some(face.name.clone());
    // Viewers find a typed character's glyph through the text that each glyph stands for. Digits get their lining forms.
    let mut shaper = Shaper::new(fonts);
    shaper.shape_run(fonts.typing_face(), "0123456789", false);
    let mut glyphs = shaper.used.glyphs.into_values().next().unwrap_or_default();
    for (&code, &glyph) in &font.codepoint_to_glyph {
        if let Some(c) = char::from_u32(code).filter(|c| !c.is_ascii_digit() && !c.is_control()) {
            glyphs.entry(glyph).or_insert_with(|| c.into());
        }
    }
    Ok(Embedded { resource: TYPING_FONT.into(), font, glyphs, glyph_map: None })
}

fn parse(face: &Face, bytes: &[u8]) -> Result<ParsedFont> {
    ParsedFont::from_bytes(bytes, 0, &mut Vec::new())
        .ok_or_else(|| failure(format!("the font {} is damaged", face.name)))
}
