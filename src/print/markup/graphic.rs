//! `<svg>` with `<path>` elements, for ornaments and sigils; and `<img>`.

use roxmltree::Node;
use svgtypes::{SimplePathSegment, SimplifyingPathParser, ViewBox};

use crate::base::diagnostic::Diagnostic;
use crate::print::mistake::{MarkupError, MarkupResult};
use crate::print::ops::{Ops, picture_name};
use crate::print::style::length;
use crate::print::theme::Theme;

const ATTRIBUTES: [&str; 4] = ["d", "fill", "stroke", "stroke-width"];

/// Drawing operators for a picture of `width` by `height`, with y running down from its top left corner.
pub struct Graphic {
    pub width: f32,
    pub height: f32,
    pub ops: Vec<u8>,
}

impl Graphic {
    pub(super) fn picture(name: &str, theme: &Theme) -> std::result::Result<Self, Diagnostic> {
        let (at, _, picture) =
            theme.pictures.get_full(name).ok_or_else(|| Diagnostic::unknown("picture", name, theme.pictures.keys()))?;
        let (width, height, mut ops) = (picture.width as f32, picture.height as f32, Ops::default());
        ops.op(&[width, 0.0, 0.0, -height, 0.0, height], &format!("cm /{} Do", picture_name(at)));
        Ok(Self { width, height, ops: ops.bytes })
    }

    pub(super) fn read(svg: Node, theme: &Theme) -> MarkupResult<Self> {
        let view: Option<ViewBox> = svg.attribute("viewBox").and_then(|view| view.parse().ok());
        let view = view.ok_or_else(|| {
            MarkupError::at(svg, Diagnostic::new("<svg> needs a viewBox, as in viewBox=\"0 0 100 100\""))
        })?;
        let mut ops = Ops::default();
        ops.op(&[1.0, 0.0, 0.0, 1.0, -view.x as f32, -view.y as f32], "cm 1 J 1 j");
        for path in svg.children().filter(Node::is_element) {
            draw_path(path, theme, &mut ops).map_err(|found| MarkupError::at(path, found))?;
        }
        Ok(Self { width: view.w as f32, height: view.h as f32, ops: ops.bytes })
    }
}

fn draw_path(path: Node, theme: &Theme, ops: &mut Ops) -> std::result::Result<(), Diagnostic> {
    if !path.has_tag_name("path") {
        return Err(Diagnostic::new("an <svg> holds only <path> elements"));
    }
    if let Some(unknown) = path.attributes().find(|attribute| !ATTRIBUTES.contains(&attribute.name())) {
        return Err(Diagnostic::unknown("attribute", unknown.name(), ATTRIBUTES));
    }
    let color = |name| theme.palette.color(path.attribute(name).unwrap_or("none"));
    let (fill, stroke) = (color("fill")?, color("stroke")?);
    ops.set_paint(fill, stroke.zip(Some(path.attribute("stroke-width").map_or(Ok(1.0), length)?)));
    let mut pen = (0.0, 0.0);
    for segment in SimplifyingPathParser::from(path.attribute("d").unwrap_or_default()) {
        let (numbers, operator) =
            match segment.map_err(|error| Diagnostic::new(format!("cannot read the path: {error}")))? {
                SimplePathSegment::MoveTo { x, y } => (vec![x, y], "m"),
                SimplePathSegment::LineTo { x, y } => (vec![x, y], "l"),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => (vec![x1, y1, x2, y2, x, y], "c"),
                SimplePathSegment::Quadratic { x1, y1, x, y } => {
                    let toward = |end: f64, control: f64| (end + 2.0 * control) / 3.0;
                    (vec![toward(pen.0, x1), toward(pen.1, y1), toward(x, x1), toward(y, y1), x, y], "c")
                }
                SimplePathSegment::ClosePath => (Vec::new(), "h"),
            };
        if let [.., x, y] = numbers[..] {
            pen = (x, y);
        }
        ops.op(&numbers.iter().map(|&number| number as f32).collect::<Vec<_>>(), operator);
    }
    ops.paint(fill.is_some(), stroke.is_some());
    Ok(())
}
