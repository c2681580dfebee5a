//! Gives each box its width, from the outside in, and finds the height that it needs, from the inside out.

use super::cascade::Cascade;
use super::markup::{Graphic, Inside, MarkupBox, Repeat, Ticks};
use super::paragraph::Paragraph;
use super::shaping::Shaper;
use super::style::{Style, Width};

/// The least that a flexible box is squeezed to by its neighbours.
const NARROWEST_FLEX: f32 = 36.0;

pub struct Measurer<'l, 't> {
    pub cascade: &'l Cascade<'t>,
    pub shaper: &'l mut Shaper<'t>,
    /// Below 1 when a block is shrunk to fit its frame. It applies to type and to vertical space.
    pub scale: f32,
}

impl<'l, 't> Measurer<'l, 't> {
    pub fn measure(&mut self, element: &mut MarkupBox, width: f32) {
        let style = &self.cascade[element.style];
        let [top, right, bottom, left] = self.padding(style);
        let room = (width - left - right).max(1.0);
        element.content_height = match &mut element.content {
            Inside::Stack(children) => {
                children.iter_mut().for_each(|child| self.measure_alone(child, room));
                self.stacked_height(children, style)
            }
            Inside::Table(rows) => {
                self.measure_table(rows, room);
                self.stacked_height(rows, style)
            }
            Inside::Row(cells) => self.measure_row(cells, room, style.gap),
            Inside::Text(text) => {
                text.break_lines(room, &style.text, self.scale, self.cascade, self.shaper);
                let lines = text.lines.len().max(element.field.is_some().into());
                lines as f32 * self.line_height(text, style)
            }
            Inside::Ticks(ticks) => ticks.places(room, style.gap).last().map_or(0.0, |(_, top)| top + ticks.size),
            Inside::Graphic(graphic) => graphic.height * graphic.scale(room, style.height * self.scale),
            Inside::PageOf(_) => style.text.size_at(self.scale) * style.text.line_height,
        };
        element.width = width;
        // For a picture the height is the most that it may take, and for anything else the least.
        let least = if matches!(element.content, Inside::Graphic(_)) { 0.0 } else { style.height * self.scale };
        element.height = (element.content_height + top + bottom).max(least);
    }

    /// In a stack, a box is as wide as the stack unless it asks for less.
    fn measure_alone(&mut self, element: &mut MarkupBox, room: f32) {
        let width = self.wanted_width(element, room).map_or(room, |width| width.min(room));
        self.measure(element, width);
    }

    fn measure_table(&mut self, rows: &mut [MarkupBox], room: f32) {
        let mut widest: Vec<f32> = Vec::new();
        for row in rows.iter_mut() {
            let Inside::Row(cells) = &mut row.content else { continue };
            widest.resize(widest.len().max(cells.len()), 0.0);
            for (cell, widest) in
                cells.iter_mut().zip(&mut widest).filter(|(cell, _)| self.cascade[cell.style].width == Width::Auto)
            {
                *widest = widest.max(self.natural_width(cell));
            }
        }
        for row in rows {
            if let Inside::Row(cells) = &mut row.content {
                cells.iter_mut().zip(&widest).for_each(|(cell, &widest)| cell.column_width = widest);
            }
            self.measure(row, room);
        }
    }

    fn measure_row(&mut self, cells: &mut [MarkupBox], room: f32, gap: f32) -> f32 {
        let room = (room - gap * cells.len().saturating_sub(1) as f32).max(1.0);
        let (mut fixed, mut shares, mut flexible) = (0.0, 0.0, 0.0);
        for cell in cells.iter_mut() {
            cell.width = self.wanted_width(cell, room).unwrap_or(0.0);
            fixed += cell.width;
            if let Width::Flex(share) = self.cascade[cell.style].width {
                (shares, flexible) = (shares + share, flexible + 1.0);
            }
        }
        // Boxes that ask for more than there is are all squeezed alike, so that nothing leaves the row.
        let reserved = (NARROWEST_FLEX * flexible).min(room * flexible / cells.len().max(1) as f32);
        let squeeze = ((room - reserved) / fixed).min(1.0);
        let mut height: f32 = 0.0;
        for cell in cells {
            let width = match self.cascade[cell.style].width {
                Width::Flex(share) => (room - fixed * squeeze) * share / shares,
                _ => cell.width * squeeze,
            };
            self.measure(cell, width);
            height = height.max(cell.height);
        }
        height
    }

    fn wanted_width(&mut self, element: &mut MarkupBox, room: f32) -> Option<f32> {
        match self.cascade[element.style].width {
            Width::Flex(_) => None,
            Width::Points(points) => Some(points),
            Width::Percent(percent) => Some(room * percent / 100.0),
            Width::Auto if element.column_width > 0.0 => Some(element.column_width),
            Width::Auto => Some(self.natural_width(element)),
        }
    }

    /// The width at which nothing inside needs to wrap.
    fn natural_width(&mut self, element: &mut MarkupBox) -> f32 {
        let style = &self.cascade[element.style];
        let content = match (&mut element.content, style.width) {
            (_, Width::Points(points)) => return points,
            (Inside::Stack(children) | Inside::Table(children), _) => {
                children.iter_mut().map(|child| self.natural_width(child)).fold(0.0, f32::max)
            }
            (Inside::Row(cells), _) => {
                cells.iter_mut().map(|cell| self.natural_width(cell) + style.gap).sum::<f32>() - style.gap
            }
            (Inside::Text(text), _) => {
                text.break_lines(f32::INFINITY, &style.text, self.scale, self.cascade, self.shaper);
                text.lines.iter().map(|line| line.width).fold(0.0, f32::max)
            }
            (Inside::Ticks(ticks), _) => {
                ticks.places(f32::INFINITY, style.gap).last().map_or(0.0, |(left, _)| left + ticks.size)
            }
            (Inside::Graphic(graphic), _) if style.height > 0.0 => {
                graphic.width * style.height * self.scale / graphic.height
            }
            (Inside::Graphic(graphic), _) => graphic.width,
            (Inside::PageOf(_), _) => 3.0 * style.text.size,
        };
        content + style.padding[1] + style.padding[3]
    }

    fn stacked_height(&self, children: &[MarkupBox], style: &Style) -> f32 {
        self.stacked(children, style).map(|(space, child)| space + child.height).sum()
    }

    /// The children that take up room, each with the space above it. Margins collapse, as in CSS.
    pub fn stacked<'e, 'm>(
        &self,
        children: &'e [MarkupBox<'m>],
        style: &Style,
    ) -> impl Iterator<Item = (f32, &'e MarkupBox<'m>)> + use<'e, 'm, 'l, 't> {
        let (gap, cascade, scale) = (style.gap, self.cascade, self.scale);
        children.iter().filter(|child| child.repeat != Repeat::Only).scan(
            None,
            move |below: &mut Option<f32>, child| {
                let own = &cascade[child.style];
                let space = below.replace(own.margin_bottom).map_or(0.0, |below| below.max(own.margin_top).max(gap));
                Some((space * scale, child))
            },
        )
    }

    pub fn padding(&self, style: &Style) -> [f32; 4] {
        let [top, right, bottom, left] = style.padding;
        [top * self.scale, right, bottom * self.scale, left]
    }

    pub fn type_size(&self, text: &Paragraph, style: &Style) -> f32 {
        text.spans
            .iter()
            .map(|span| self.cascade[span.style].text.size_at(self.scale))
            .fold(style.text.size_at(self.scale), f32::max)
    }

    pub fn line_height(&self, text: &Paragraph, style: &Style) -> f32 {
        self.type_size(text, style) * style.text.line_height
    }
}

impl Ticks {
    /// The top left corner of each box. A line breaks between groups where it can.
    pub fn places(&self, room: f32, gap: f32) -> impl Iterator<Item = (f32, f32)> {
        let pitch = self.size + gap;
        (0..self.count).scan((0.0, 0.0), move |(left, top): &mut (f32, f32), at| {
            let opens_group = at % self.group == 0;
            let group_width = pitch * self.group.min(self.count - at) as f32 - gap;
            if opens_group && at > 0 {
                *left += self.size / 2.0;
            }
            let needs = if opens_group && group_width <= room { group_width } else { self.size };
            if *left > 0.0 && *left + needs > room + 0.01 {
                (*left, *top) = (0.0, *top + pitch);
            }
            *left += pitch;
            Some((*left - pitch, *top))
        })
    }
}

impl Graphic {
    /// Fills the width, unless a height is given and that is the tighter bound.
    pub fn scale(&self, room: f32, height: f32) -> f32 {
        (room / self.width).min(if height > 0.0 { height / self.height } else { f32::INFINITY })
    }
}
