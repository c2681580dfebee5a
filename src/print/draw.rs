//! Places measured boxes, hands out spare height, and draws them onto a strip.

use std::sync::Arc;

use super::markup::{Inside, Marks, MarkupBox, Repeat, Ticks};
use super::measure::Measurer;
use super::ops::push_kern;
use super::paragraph::{Paragraph, TextLine};
use super::strip::{Drawn, Field, FieldKind, Ink, Mark, Rect, Strip, Unit};
use super::style::{Align, Stroke, Style, TextStyle};

/// How far below the top of its type size a baseline lies.
const ASCENT: f32 = 0.8;
const ITEMS_ON_A_SHEET: usize = 700;

pub struct Pen<'p, 'l, 't> {
    pub layout: &'p mut Measurer<'l, 't>,
    pub strip: Strip,
    /// A box taller than this cannot be kept whole.
    pub frame_height: f32,
    pub wants_fields: bool,
}

impl Pen<'_, '_, '_> {
    pub fn finish(mut self, root: &MarkupBox, height: f32) -> Strip {
        let is_sheet = self.layout.cascade[root.style].fills_frame;
        if is_sheet {
            self.strip.items.reserve(ITEMS_ON_A_SHEET);
            self.strip.bytes.reserve(8 * ITEMS_ON_A_SHEET);
        }
        self.element(root, Rect { left: 0.0, top: 0.0, width: root.width, height }, is_sheet);
        let units = &mut self.strip.units;
        if is_sheet && height <= self.frame_height {
            *units = vec![Unit { top: 0.0, bottom: height, keep_with_next: false }];
        }
        // Boxes side by side leave their units out of order, and one may hang below the top of the next.
        units.sort_by(|a, b| a.top.total_cmp(&b.top));
        units.dedup_by(|later, earlier| {
            later.bottom = later.bottom.max(earlier.bottom);
            let is_level = later.top < earlier.top + 0.5;
            earlier.bottom = if is_level { later.bottom } else { earlier.bottom };
            is_level
        });
        if let Some(last) = units.last_mut() {
            last.bottom = height.min(last.top + self.frame_height).max(last.bottom);
        }
        Strip { height, ..self.strip }
    }

    fn element(&mut self, element: &MarkupBox, area: Rect, children_are_layers: bool) {
        let style = &self.layout.cascade[element.style];
        let inner = area.inset(self.layout.padding(style));
        let spare = (inner.height - element.content_height).max(0.0);
        let content = Rect { top: inner.top + spare * style.vertical_align.share(), ..inner };
        let first_unit = self.strip.units.len();
        if style.background.is_some() || style.border.is_some() || style.edges.iter().any(Option::is_some) {
            self.decorate(style, area);
        }
        if children_are_layers && !self.strip.items.is_empty() {
            self.strip.layers.push((0..self.strip.items.len(), 0.0));
        }
        element.marks.iter().for_each(|marks| self.mark(marks, area));
        match &element.content {
            Inside::Stack(children) | Inside::Table(children) => {
                let grows = children.iter().any(|child| self.layout.cascade[child.style].grow > 0.0);
                self.stack(children, style, if grows { inner } else { content }, spare, children_are_layers);
            }
            Inside::Row(cells) => {
                let mut left = inner.left;
                for cell in cells {
                    self.element(cell, Rect { left, width: cell.width, ..inner }, false);
                    left += cell.width + style.gap;
                }
            }
            Inside::Text(text) => self.paragraph(text, element.field, style, content, inner),
            Inside::Ticks(ticks) => self.ticks(ticks, element.field, style, content),
            Inside::Graphic(graphic) => {
                let scale = graphic.scale(inner.width, style.height * self.layout.scale);
                let left = content.left + (inner.width - graphic.width * scale) * style.text.align.share();
                let ops = self.store(&graphic.ops);
                self.add(Rect { left, height: element.content_height, ..content }, Ink::Graphic { scale, ops });
            }
            Inside::PageOf(id) => {
                let area = Rect { height: element.content_height, ..content };
                self.strip.marks.push((area, Mark::PageOf { id: (*id).to_owned(), style: style.text }));
            }
        }
        self.bind_units(first_unit, element, style, area);
    }

    /// Makes the box one unit if it must stay whole, or else ties its padding to its first and last units.
    fn bind_units(&mut self, first: usize, element: &MarkupBox, style: &Style, area: Rect) {
        let units = &mut self.strip.units;
        let is_row = matches!(element.content, Inside::Row(_)) && area.height <= self.frame_height / 3.0;
        if units.len() == first || ((style.keep_whole || is_row) && area.height <= self.frame_height + 0.01) {
            units.truncate(first);
            units.push(Unit {
                top: area.top,
                bottom: area.top + element.height.min(self.frame_height),
                keep_with_next: false,
            });
        }
        units[first].top = area.top;
        if let Some(last) = units.last_mut() {
            last.bottom = (last.bottom + self.layout.padding(style)[2]).min(area.bottom());
            last.keep_with_next |= style.keep_with_next || element.repeat == Repeat::Also;
        }
    }

    fn stack(&mut self, children: &[MarkupBox], style: &Style, area: Rect, spare: f32, as_layers: bool) {
        let cascade = self.layout.cascade;
        let growth: f32 = children.iter().map(|child| cascade[child.style].grow).sum();
        let mut top = area.top;
        for (space, child) in self.layout.stacked(children, style) {
            top += space;
            let height = child.height + spare * cascade[child.style].grow / growth.max(f32::EPSILON);
            let left = area.left + (area.width - child.width) * style.text.align.share();
            let first_item = self.strip.items.len();
            self.element(child, Rect { left, top, width: child.width, height }, false);
            if as_layers {
                self.strip.layers.push((first_item..self.strip.items.len(), top));
            }
            top += height;
        }
        for head in children.iter().filter(|child| child.repeat != Repeat::Never) {
            let mut pen = Pen {
                layout: self.layout,
                strip: Strip::default(),
                frame_height: self.frame_height,
                wants_fields: false,
            };
            pen.element(head, Rect { left: area.left, top: 0.0, width: head.width, height: head.height }, false);
            let height = head.height + cascade[head.style].margin_bottom;
            let strip = Strip { height, marks: Vec::new(), ..pen.strip };
            self.strip.repeats.push((area.top + 0.5..top, Arc::new(strip)));
        }
    }

    fn decorate(&mut self, style: &Style, area: Rect) {
        if style.background.is_some() || style.border.is_some() {
            self.add(area, Ink::Box { fill: style.background, border: style.border, radius: style.radius });
        }
        for (side, line) in style.edges.iter().enumerate() {
            let Some(line) = *line else { continue };
            let edge = match side {
                0 => Rect { height: line.width, ..area },
                1 => Rect { left: area.left + area.width - line.width, width: line.width, ..area },
                2 => Rect { top: area.bottom() - line.width, height: line.width, ..area },
                _ => Rect { width: line.width, ..area },
            };
            self.rule(edge, line);
        }
    }

    fn rule(&mut self, area: Rect, line: Stroke) {
        self.add(area, Ink::Box { fill: Some(line.color), border: None, radius: 0.0 });
    }

    fn mark(&mut self, marks: &Marks, area: Rect) {
        let all = [
            marks.id.map(|id| Mark::Anchor(id.into())),
            marks.bookmark.map(|(title, level)| Mark::Bookmark { title: title.into(), level }),
            marks.running_head.map(|title| Mark::RunningHead(title.into())),
            marks.href.map(|href| Mark::Link(href.into())),
        ];
        self.strip.marks.extend(all.into_iter().flatten().map(|mark| (area, mark)));
    }

    fn paragraph(&mut self, text: &Paragraph, field: Option<&str>, style: &Style, content: Rect, inner: Rect) {
        let (size, height) = (self.layout.type_size(text, style), self.layout.line_height(text, style));
        if let Some(line) = style.ruled {
            for below in 1..=((inner.height + 0.1) / height) as usize {
                self.rule(
                    Rect { top: inner.top + below as f32 * height - line.width, height: line.width, ..inner },
                    line,
                );
            }
        }
        let first_item = self.strip.items.len();
        for (at, line) in text.lines.iter().enumerate() {
            let area = Rect { top: content.top + at as f32 * height, height, ..content };
            self.line(text, line, area, size, style.text.align);
            // Neither the first line nor the last stands alone at a cut.
            let keep_with_next = at + 1 < text.lines.len() && (at == 0 || at + 2 == text.lines.len());
            self.strip.units.push(Unit { top: area.top, bottom: area.bottom(), keep_with_next });
        }
        let Some(name) = field else { return };
        let items = first_item..self.strip.items.len();
        self.strip.items[items.clone()].iter_mut().for_each(|item| item.is_value = true);
        if self.wants_fields {
            let is_multiline = text.lines.len() > 1 || (style.ruled.is_some() && inner.height >= 2.0 * height);
            let kind = FieldKind::Text {
                value: text.text().replace('\u{a0}', " "),
                items,
                size,
                align: style.text.align,
                is_multiline,
            };
            self.strip.fields.push(Field { name: name.into(), area: inner, kind });
        }
    }

    fn line(&mut self, text: &Paragraph, line: &TextLine, area: Rect, size: f32, align: Align) {
        let atoms = &text.atoms[line.atoms.clone()];
        let spare = (area.width - line.width).max(0.0);
        let spaces = || atoms.iter().filter(|atom| atom.is_space).count().max(1);
        // A line that could only be filled with gaping spaces is left ragged.
        let stretch = if align == Align::Justify && line.is_full {
            Some(spare / spaces() as f32).filter(|&each| each < size)
        } else {
            None
        };
        let mut left = area.left + spare * align.share();
        for run in atoms.chunk_by(|a, b| a.span == b.span) {
            let span = &text.spans[run[0].span];
            let style = &self.layout.cascade[span.style].text;
            let start = left;
            for (at, atom) in run.iter().enumerate() {
                left += self.word(atom.word, style, Rect { left, ..area }, size, at > 0);
                if let Some(stretch) = stretch.filter(|_| atom.is_space) {
                    self.extend_text(stretch, |bytes, size| push_kern(bytes, stretch / size));
                    left += stretch;
                }
            }
            self.strip.marks.extend(
                span.href.map(|href| (Rect { left: start, width: left - start, ..area }, Mark::Link(href.into()))),
            );
        }
    }

    /// Returns the word's width. If it `follows` another of its style, it joins that one's item.
    pub fn word(&mut self, word: u32, style: &TextStyle, line: Rect, line_size: f32, follows: bool) -> f32 {
        let size = style.size_at(self.layout.scale);
        let baseline = (line.height - line_size) / 2.0 + line_size * ASCENT;
        let mut left = line.left;
        let Strip { items, bytes, .. } = &mut self.strip;
        for run in &self.layout.shaper.word(word).runs {
            let start = bytes.len() as u32;
            bytes.extend_from_slice(&run.encoded);
            let (end, width) = (bytes.len() as u32, run.width * size);
            match items.last_mut() {
                Some(Drawn { area, ink: Ink::Text { face, encoded, .. }, .. }) if follows && *face == run.face => {
                    (area.width, encoded.end) = (area.width + width, end);
                }
                _ => {
                    let ink = Ink::Text { baseline, face: run.face, size, color: style.color, encoded: start..end };
                    items.push(Drawn { area: Rect { left, width, ..line }, is_value: false, ink });
                }
            }
            left += width;
        }
        left - line.left
    }

    fn extend_text(&mut self, width: f32, write: impl FnOnce(&mut Vec<u8>, f32)) {
        if let Some(Drawn { area, ink: Ink::Text { size, encoded, .. }, .. }) = self.strip.items.last_mut() {
            write(&mut self.strip.bytes, *size);
            (area.width, encoded.end) = (area.width + width, self.strip.bytes.len() as u32);
        }
    }

    /// One short text, on one line, aligned in `area`.
    pub fn label(&mut self, text: &str, style: &TextStyle, area: Rect) {
        let word = self.layout.shaper.shape(text, style);
        let size = style.size_at(self.layout.scale);
        let left = area.left + (area.width - self.layout.shaper.word(word).width * size) * style.align.share();
        self.word(word, style, Rect { left, ..area }, size, false);
    }

    fn ticks(&mut self, ticks: &Ticks, field: Option<&str>, style: &Style, content: Rect) {
        for (at, (left, top)) in ticks.places(content.width, style.gap).enumerate() {
            let area =
                Rect { left: content.left + left, top: content.top + top, width: ticks.size, height: ticks.size };
            self.add(area, Ink::Tick(Stroke { width: 0.45, color: style.text.color }));
            if ticks.numbered {
                self.label(itoa::Buffer::new().format(at + 1), &TextStyle { align: Align::Center, ..style.text }, area);
            }
            if left == 0.0 {
                self.strip.units.push(Unit { top: area.top, bottom: area.bottom(), keep_with_next: false });
            }
            if let Some(name) = field.filter(|_| self.wants_fields) {
                let name = if ticks.count == 1 { name.into() } else { format!("{name} {}", at + 1) };
                self.strip.fields.push(Field { name, area, kind: FieldKind::Checkbox });
            }
        }
    }

    fn store(&mut self, bytes: &[u8]) -> std::ops::Range<u32> {
        let start = self.strip.bytes.len() as u32;
        self.strip.bytes.extend_from_slice(bytes);
        start..self.strip.bytes.len() as u32
    }

    fn add(&mut self, area: Rect, ink: Ink) {
        self.strip.items.push(Drawn { area, is_value: false, ink });
    }
}
