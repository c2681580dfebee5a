//! Embeds fonts through printpdf.
//!
//! Pages are compressed before the subset is known, so they use each font's own glyph numbers, and a `CIDToGIDMap`
//! leads from those into the subset. printpdf writes widths and text only for glyphs that it sees drawn, so it is given
//! one page that draws them all, which is then thrown away.

use std::collections::BTreeMap;

use lopdf::{Dictionary, Document, Object, ObjectId};
use printpdf::{
    Codepoint, FontId, Mm, Op, ParsedFont, PdfDocument, PdfFont, PdfFontHandle, PdfPage, PdfSaveOptions, Pt, TextItem,
};
use rayon::prelude::*;
use subsetter::GlyphRemapper;

use super::ops::font_name;
use super::paint::deflate;
use super::{deflated, entry, failure};
use crate::diagnostic::Result;
use crate::print::fonts::{Face, Fonts};
use crate::print::shaping::{Shaper, Used};

/// The whole font in which a reader types into a form.
pub const TYPING_FONT: &str = "Typing";

struct Embedded {
    resource: String,
    font: ParsedFont,
    glyphs: BTreeMap<u16, String>,
    glyph_map: Option<Vec<u8>>,
}

/// A document with no pages yet, and the dictionary of its fonts.
pub fn fonts_and_metadata(title: &str, fonts: &Fonts, used: Used, has_form: bool) -> Result<(Document, ObjectId)> {
    let subsets = used.glyphs.into_par_iter().map(|(face, glyphs)| subset(&fonts.faces[face], font_name(face), glyphs));
    let mut embedded: Vec<Embedded> = subsets.collect::<Result<_>>()?;
    embedded.extend(has_form.then(|| typing_font(fonts)).transpose()?);

    let mut document = PdfDocument::new(title);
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
    pdf.trailer.set("Root", font_list);
    pdf.trailer.remove(b"Info");
    pdf.prune_objects();
    for object in pdf.objects.values_mut() {
        if let Object::Stream(stream) = object {
            *stream = deflated(stream.dict.clone(), deflate(&stream.content));
        }
    }
    for Embedded { resource, glyph_map, .. } in embedded {
        let Some(glyph_map) = glyph_map else { continue };
        let glyph_map = pdf.add_object(deflated(Dictionary::new(), deflate(&glyph_map)));
        descendant(&mut pdf, font_list, &resource).map_err(failure)?.set("CIDToGIDMap", glyph_map);
    }
    // printpdf's own carries a date, and an empty entry that claims PDF/X.
    let info = pdf.add_object(lopdf::dictionary! { "Title" => lopdf::text_string(title), "Producer" => lopdf::text_string(env!("CARGO_PKG_NAME")) });
    pdf.trailer.set("Info", info);
    Ok((pdf, font_list))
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
