//! Writes content stream operators directly, which is several times faster than building them as objects.

use super::palette::Color;
use super::strip::{Drawn, Ink, Rect, Strip};

/// How far along a corner's tangents the control points of a quarter circle lie.
const KAPPA: f32 = 0.5523;

/// Adds a glyph to the inside of a `[(…)] TJ`.
pub fn push_glyph(encoded: &mut Vec<u8>, glyph: u16) {
    for byte in glyph.to_be_bytes() {
        match byte {
            b'(' | b')' | b'\\' => encoded.extend([b'\\', byte]),
            b'\r' => encoded.extend(b"\\r"),
            _ => encoded.push(byte),
        }
    }
}

/// Moves the pen on by `ems`, inside a `[(…)] TJ`.
pub fn push_kern(encoded: &mut Vec<u8>, ems: f32) {
    let thousandths = (-ems * 1000.0).round() as i32;
    if thousandths != 0 {
        encoded.push(b')');
        encoded.extend(itoa::Buffer::new().format(thousandths).bytes());
        encoded.push(b'(');
    }
}

pub fn font_name(face: usize) -> String {
    format!("T{face}")
}

fn hundredths(number: f32) -> i32 {
    (number * 100.0 + 0.5_f32.copysign(number)) as i32
}

/// A content stream that remembers its state, so as not to set the same colour or font twice.
#[derive(Default)]
pub struct Ops {
    pub bytes: Vec<u8>,
    fill: Option<Color>,
    stroke: Option<(Color, f32)>,
    font: Option<(usize, f32)>,
    /// Where the last text began, in hundredths of a point, while a text object is open.
    text_origin: Option<(i32, i32)>,
}

impl Ops {
    fn fixed(&mut self, hundredths: i32) {
        let (whole, part) = (hundredths.unsigned_abs() / 100, (hundredths.unsigned_abs() % 100) as u8);
        if hundredths < 0 {
            self.bytes.push(b'-');
        }
        // Byte by byte, since a call to copy so few costs more than the copying.
        itoa::Buffer::new().format(whole).bytes().for_each(|digit| self.bytes.push(digit));
        if part > 0 {
            self.bytes.extend([b'.', b'0' + part / 10]);
        }
        if part % 10 > 0 {
            self.bytes.push(b'0' + part % 10);
        }
        self.bytes.push(b' ');
    }

    pub fn op(&mut self, numbers: &[f32], operator: &str) {
        numbers.iter().for_each(|&number| self.fixed(hundredths(number)));
        self.bytes.extend_from_slice(operator.as_bytes());
        self.bytes.push(b'\n');
    }

    pub fn set_paint(&mut self, fill: Option<Color>, stroke: Option<(Color, f32)>) {
        let levels = |color: Color| color.map(|level| f32::from(level) / 255.0);
        if let Some(color) = fill.filter(|_| fill != self.fill) {
            self.fill = fill;
            self.op(&levels(color), "rg");
        }
        if let Some((color, width)) = stroke.filter(|_| stroke != self.stroke) {
            self.stroke = stroke;
            self.op(&levels(color), "RG");
            self.op(&[width], "w");
        }
    }

    pub fn paint(&mut self, filled: bool, stroked: bool) {
        self.op(&[], [["n", "S"], ["f", "B"]][usize::from(filled)][usize::from(stroked)]);
    }

    pub fn end_text(&mut self) {
        if self.text_origin.take().is_some() {
            self.op(&[], "ET");
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.end_text();
        self.bytes
    }

    /// Draws `items` with the strip's top left corner at `origin`, in PDF's coordinates, where y runs up.
    /// Boxes go first, cut to the heights in `clip`, so that the text can share one text object.
    pub fn items<'i>(
        &mut self,
        strip: &Strip,
        items: impl Iterator<Item = &'i Drawn> + Clone,
        origin: (f32, f32),
        clip: (f32, f32),
    ) {
        for item in items.clone().filter(|item| !matches!(item.ink, Ink::Text { .. })) {
            self.end_text();
            let area = item.area;
            match &item.ink {
                &Ink::Box { fill, border, radius } => {
                    let (top, bottom) = (area.top.max(clip.0), area.bottom().min(clip.1));
                    self.set_paint(fill, border.map(|line| (line.color, line.width)));
                    self.outline(Rect { top, height: bottom - top, ..area }, radius, origin);
                    self.paint(fill.is_some(), border.is_some());
                }
                Ink::Tick(line) => {
                    self.set_paint(None, Some((line.color, line.width)));
                    self.outline(area, 0.0, origin);
                    self.paint(false, true);
                }
                Ink::Graphic { scale, ops } => {
                    let (left, top) = (origin.0 + area.left, origin.1 - area.top);
                    self.bytes.extend(format!("q {scale:.4} 0 0 {:.4} {left:.2} {top:.2} cm\n", -scale).bytes());
                    self.bytes.extend_from_slice(strip.slice(ops));
                    self.op(&[], "Q");
                }
                Ink::Text { .. } => {}
            }
        }
        for item in items {
            if let &Ink::Text { baseline, face, size, color, ref encoded } = &item.ink {
                self.text(
                    strip.slice(encoded),
                    (face, size),
                    color,
                    (origin.0 + item.area.left, origin.1 - item.area.top - baseline),
                );
            }
        }
    }

    fn outline(&mut self, area: Rect, radius: f32, origin: (f32, f32)) {
        let (left, bottom) = (origin.0 + area.left, origin.1 - area.bottom());
        if radius == 0.0 {
            return self.op(&[left, bottom, area.width, area.height], "re");
        }
        let (right, top, radius) =
            (left + area.width, bottom + area.height, radius.min(area.width / 2.0).min(area.height / 2.0));
        let pull = radius * (1.0 - KAPPA);
        self.op(&[left + radius, bottom], "m");
        // Each corner, with the direction in which the pen comes to it; it leaves at a right angle to the left.
        for (x, y, dx, dy) in
            [(right, bottom, 1.0, 0.0), (right, top, 0.0, 1.0), (left, top, -1.0, 0.0), (left, bottom, 0.0, -1.0)]
        {
            self.op(&[x - dx * radius, y - dy * radius], "l");
            self.op(
                &[x - dx * pull, y - dy * pull, x - dy * pull, y + dx * pull, x - dy * radius, y + dx * radius],
                "c",
            );
        }
        self.op(&[], "h");
    }

    fn text(&mut self, encoded: &[u8], font: (usize, f32), color: Color, at: (f32, f32)) {
        if self.text_origin.is_none() {
            self.op(&[], "BT");
        }
        self.set_paint(Some(color), None);
        if self.font.replace(font) != Some(font) {
            self.bytes.extend_from_slice(b"/T");
            self.op(&[font.0 as f32, font.1], "Tf");
        }
        let to = (hundredths(at.0), hundredths(at.1));
        let from = self.text_origin.replace(to).unwrap_or_default();
        self.fixed(to.0 - from.0);
        self.fixed(to.1 - from.1);
        self.bytes.extend_from_slice(b"Td[(");
        self.bytes.extend_from_slice(encoded);
        self.bytes.extend_from_slice(b")]TJ\n");
    }
}

pub fn picture_name(position: usize) -> String {
    format!("I{position}")
}
