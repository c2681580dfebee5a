//! Assembles the PDF. printpdf writes the fonts, pictures and metadata; lopdf adds the pages, outline, links and form.

mod embed;
mod form;
mod objects;
mod outline;
mod paint;

use lopdf::{Dictionary, Object, dictionary};

pub use paint::{Painted, Painter};

use super::pages::Pager;
use super::setup::Setup;
use super::shaping::Used;
use super::strip::Rect;
use super::theme::Theme;
use crate::base::diagnostic::Result;
use objects::{PageIndex, deflated, failure, numbers};

pub struct Parts<'p> {
    pub setup: &'p Setup,
    pub theme: &'p Theme,
    pub used: Used,
    pub pages: Vec<Painted>,
    pub painter: Painter,
    pub pager: Pager,
}

pub fn write(parts: Parts) -> Result<Vec<u8>> {
    let Parts { setup, theme, used, pages, painter, pager } = parts;
    let has_form = pages.iter().any(|page| !page.widgets.is_empty());
    let embed::Embedding { mut pdf, font_list, pictures } = embed::resources(&setup.title, theme, used, has_form)?;
    let mut fingerprint = crc32fast::Hasher::new();

    let font_resources = pdf.add_object(dictionary! { "Font" => font_list });
    let mut artwork = pictures;
    for (hash, content) in painter.into_artwork() {
        let bounds = numbers([-setup.page_width, -setup.page_height, setup.page_width, setup.page_height]);
        let form = dictionary! { "Subtype" => "Form", "BBox" => bounds, "Resources" => font_resources };
        artwork.set(paint::artwork_name(hash), pdf.add_object(deflated(form, content)));
    }
    let resources = pdf.add_object(dictionary! { "Font" => font_list, "XObject" => artwork });

    let tree = pdf.new_object_id();
    let index = PageIndex { ids: pages.iter().map(|_| pdf.new_object_id()).collect(), height: setup.page_height };
    let mut form = form::AcroForm::new(font_resources);
    for (page, &id) in pages.into_iter().zip(&index.ids) {
        fingerprint.update(&page.content);
        let content = pdf.add_object(deflated(Dictionary::new(), page.content));
        let mut entry =
            dictionary! { "Type" => "Page", "Parent" => tree, "Resources" => resources, "Contents" => content };
        let mut annotations: Vec<Object> =
            page.links.iter().filter_map(|(area, href)| link(*area, href, &pager, &index)).collect();
        annotations.extend(page.widgets.into_iter().map(|widget| Object::from(form.add(&mut pdf, widget, id, &index))));
        if !annotations.is_empty() {
            entry.set("Annots", annotations);
        }
        pdf.set_object(id, entry);
    }
    let kids: Vec<Object> = index.ids.iter().map(|&id| id.into()).collect();
    let paper = numbers([0.0, 0.0, setup.page_width, setup.page_height]);
    pdf.set_object(
        tree,
        dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids, "MediaBox" => paper },
    );

    let preferences = dictionary! { "DisplayDocTitle" => true };
    let mut catalog = dictionary! { "Type" => "Catalog", "Pages" => tree, "Lang" => Object::string_literal("en"), "ViewerPreferences" => preferences };
    if let Some(outline) = outline::write(&mut pdf, &pager.bookmarks, &index) {
        catalog.set("Outlines", outline);
        catalog.set("PageMode", if pager.bookmarks.len() > 1 { "UseOutlines" } else { "UseNone" });
    }
    if has_form {
        catalog.set("AcroForm", form.finish(&mut pdf, font_list)?);
    }
    let catalog = pdf.add_object(catalog);
    let id = Object::string_literal(format!("{:016x}", fingerprint.finalize()));
    pdf.trailer.set("Root", catalog);
    pdf.trailer.set("ID", vec![id.clone(), id]);
    pdf.version = "1.7".into();

    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).map_err(failure)?;
    Ok(bytes)
}

/// A link to an id that the document lacks is left out.
fn link(area: Rect, href: &str, pager: &Pager, index: &PageIndex) -> Option<Object> {
    let mut link = dictionary! { "Subtype" => "Link", "Rect" => index.rectangle(area), "Border" => numbers([0.0; 3]) };
    match href.strip_prefix('#') {
        Some(id) => link.set("Dest", index.destination(*pager.anchors.get(id)?)),
        None => link
            .set("A", dictionary! { "S" => "URI", "URI" => Object::string_literal(crate::base::words::address(href)) }),
    }
    Some(link.into())
}
