//! Form fields, each with an appearance of its own, since some viewers show a field without one as empty.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use super::embed::TYPING_FONT;
use super::objects::{PageIndex, entry, numbers};
use super::paint::{Widget, WidgetText};
use crate::base::diagnostic::Result;
use crate::print::ops::Ops;
use crate::print::strip::Rect;

const PRINTS: i64 = 1 << 2;
const MULTILINE: i64 = 1 << 12;
const NO_SPELL_CHECK: i64 = 1 << 22;

/// The fields of one sheet.
struct FieldGroup {
    id: ObjectId,
    fields: Vec<Object>,
    /// How often each name has been used: fields of one name would share one value.
    names: BTreeMap<String, usize>,
}

pub struct AcroForm {
    font_resources: ObjectId,
    groups: IndexMap<String, FieldGroup>,
}

impl AcroForm {
    pub fn new(font_resources: ObjectId) -> Self {
        Self { font_resources, groups: IndexMap::new() }
    }

    pub fn add(&mut self, pdf: &mut Document, widget: Widget, page: ObjectId, index: &PageIndex) -> ObjectId {
        let group = self.groups.entry(widget.form).or_insert_with(|| FieldGroup {
            id: pdf.new_object_id(),
            fields: Vec::new(),
            names: BTreeMap::new(),
        });
        // A full stop separates a field's name from its group's.
        let name = widget.name.replace('.', "");
        let uses = *group.names.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let name = lopdf::text_string(&if uses == 1 { name } else { format!("{name} ({uses})") });
        let mut field = dictionary! {
            "Type" => "Annot", "Subtype" => "Widget", "F" => PRINTS, "Rect" => index.rectangle(widget.area),
            "P" => page, "Parent" => group.id, "T" => name.clone(), "TU" => name,
        };
        field.extend(&match widget.text {
            Some(text) => text_field(pdf, text, widget.area, self.font_resources),
            None => dictionary! {
                "FT" => "Btn", "V" => "Off", "AS" => "Off", "DA" => Object::string_literal("/ZaDb 0 Tf 0 g"),
                "MK" => dictionary! { "CA" => Object::string_literal("8") },
                "AP" => dictionary! { "N" => tick_appearances(pdf) },
            },
        });
        let id = pdf.add_object(field);
        group.fields.push(id.into());
        id
    }

    pub fn finish(self, pdf: &mut Document, font_list: ObjectId) -> Result<Dictionary> {
        let mut groups = Vec::new();
        for (name, group) in self.groups {
            let name = if name.is_empty() { "sheet".into() } else { name.replace('.', "") };
            pdf.set_object(group.id, dictionary! { "T" => lopdf::text_string(&name), "Kids" => group.fields });
            groups.push(Object::from(group.id));
        }
        // Poppler draws ticks in ZapfDingbats, and looks for it under this name.
        let dingbats =
            pdf.add_object(dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "ZapfDingbats" });
        let fonts = dictionary! { TYPING_FONT => entry(pdf, font_list, TYPING_FONT)?, "ZaDb" => dingbats };
        Ok(dictionary! { "Fields" => groups, "DR" => dictionary! { "Font" => fonts }, "DA" => typing(9.0) })
    }
}

fn typing(size: f32) -> Object {
    Object::string_literal(format!("/{TYPING_FONT} {size} Tf 0 g"))
}

/// Even an empty field has an appearance of its own, since a program that fills it draws into that stream.
fn text_field(pdf: &mut Document, text: WidgetText, area: Rect, font_resources: ObjectId) -> Dictionary {
    let form = dictionary! { "Subtype" => "Form", "BBox" => numbers([0.0, 0.0, area.width, area.height]), "Resources" => font_resources };
    let appearance =
        pdf.add_object(Stream::new(form, [b"/Tx BMC q\n".as_slice(), &text.appearance, b"Q EMC"].concat()));
    dictionary! {
        "FT" => "Tx", "Ff" => NO_SPELL_CHECK | if text.is_multiline { MULTILINE } else { 0 },
        "V" => lopdf::text_string(&text.value.replace('\n', "\r")), "DA" => typing(text.size), "Q" => (text.align.share() * 2.0) as i64,
        "AP" => dictionary! { "N" => appearance },
    }
}

fn tick_appearances(pdf: &mut Document) -> Dictionary {
    let mut cross = Ops::default();
    cross.set_paint(None, Some(([0; 3], 1.4)));
    for (from, to) in [([1.5, 1.5], [8.5, 8.5]), ([1.5, 8.5], [8.5, 1.5])] {
        cross.op(&from, "m");
        cross.op(&to, "l S");
    }
    let mut appearance = |content| {
        let form = dictionary! { "Subtype" => "Form", "BBox" => numbers([0.0, 0.0, 10.0, 10.0]), "Resources" => Dictionary::new() };
        pdf.add_object(Stream::new(form, content))
    };
    dictionary! { "Yes" => appearance(cross.finish()), "Off" => appearance(Vec::new()) }
}
