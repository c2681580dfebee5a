//! Small pieces of a PDF that its parts share.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::print::pages::PagePoint;
use crate::print::strip::Rect;

/// Finds things on pages in PDF's terms.
pub struct PageIndex {
    pub ids: Vec<ObjectId>,
    pub height: f32,
}

impl PageIndex {
    pub fn destination(&self, PagePoint { page, top }: PagePoint) -> Object {
        vec![
            self.ids[page - 1].into(),
            "XYZ".into(),
            Object::Null,
            ((self.height - top).round() as i64 + 8).into(),
            Object::Null,
        ]
        .into()
    }

    pub fn rectangle(&self, area: Rect) -> Object {
        numbers([area.left, self.height - area.bottom(), area.left + area.width, self.height - area.top])
    }
}

pub fn numbers<const N: usize>(numbers: [f32; N]) -> Object {
    Object::Array(numbers.map(|number| Object::Real((f64::from(number) * 100.0).round() / 100.0)).into())
}

pub fn deflated(mut entries: Dictionary, compressed: Vec<u8>) -> Stream {
    entries.set("Filter", "FlateDecode");
    Stream::new(entries, compressed)
}

pub fn failure(cause: impl std::fmt::Display) -> Error {
    Diagnostic::new(format!("cannot make the PDF: {cause}")).into()
}

pub fn entry(pdf: &Document, id: ObjectId, key: &str) -> Result<Object> {
    pdf.get_dictionary(id).and_then(|entries| entries.get(key.as_bytes())).cloned().map_err(failure)
}
