//! Cuts strips into frames and pages.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::setup::Setup;
use super::strip::{Mark, Rect, Strip, Unit};
use super::style::Break;

const SLACK: f32 = 0.02;
/// A heading across the page moves to the next if less room than this would be left under it.
const LEAST_UNDER_A_HEADING: f32 = 110.0;

/// The part of a strip from height `from` on, drawn at `left` and `top` on a page.
pub struct Slice {
    pub strip: Arc<Strip>,
    pub from: f32,
    /// Whatever starts above this belongs to the slice.
    pub until: f32,
    /// Where its boxes end, which is below `until` if a line hangs across the cut.
    pub bottom: f32,
    pub left: f32,
    pub top: f32,
}

impl Slice {
    pub fn whole(strip: Arc<Strip>, left: f32, top: f32) -> Self {
        Self { from: 0.0, until: f32::INFINITY, bottom: strip.height, left, top, strip }
    }

    pub fn is_whole(&self) -> bool {
        self.from == 0.0 && self.until == f32::INFINITY
    }

    pub fn holds(&self, area: &Rect) -> bool {
        area.top >= self.from - SLACK && area.top < self.until - SLACK
    }

    pub fn on_page(&self, area: Rect) -> Rect {
        Rect { left: area.left + self.left, top: area.top - self.from + self.top, ..area }
    }
}

pub struct PrintedPage {
    pub number: usize,
    pub running_head: String,
    pub slices: Vec<Slice>,
}

impl PrintedPage {
    pub fn marks(&self) -> impl Iterator<Item = (Rect, &Mark)> {
        self.slices.iter().flat_map(|slice| {
            slice
                .strip
                .marks
                .iter()
                .filter(|(area, _)| slice.holds(area))
                .map(|(area, mark)| (slice.on_page(*area), mark))
        })
    }

    pub fn cites_pages(&self) -> bool {
        self.marks().any(|(_, mark)| matches!(mark, Mark::PageOf { .. }))
    }
}

#[derive(Clone, Copy)]
pub struct PagePoint {
    pub page: usize,
    pub top: f32,
}

pub type Anchors = BTreeMap<String, PagePoint>;

pub struct Bookmark {
    pub title: String,
    pub level: usize,
    pub destination: PagePoint,
}

/// One unit of a strip, waiting for a page.
struct Piece {
    strip: Arc<Strip>,
    at: usize,
}

impl Piece {
    fn unit(&self) -> Unit {
        self.strip.units[self.at]
    }

    fn break_before(&self) -> Break {
        if self.at == 0 { self.strip.break_before } else { Break::Auto }
    }

    /// Table headers and the like to show above it, outermost first, when it opens a frame.
    fn heads(&self) -> impl Iterator<Item = &Arc<Strip>> {
        self.strip.repeats.iter().rev().filter(|(within, _)| within.contains(&self.unit().top)).map(|(_, head)| head)
    }
}

#[derive(Default)]
pub struct Pager {
    queue: Vec<Piece>,
    count: usize,
    running_head: String,
    pub anchors: Anchors,
    pub bookmarks: Vec<Bookmark>,
}

impl Pager {
    pub fn queue(&mut self, strips: impl IntoIterator<Item = Strip>) {
        for strip in strips.into_iter().map(Arc::new) {
            self.queue.extend((0..strip.units.len()).map(|at| Piece { strip: strip.clone(), at }));
        }
    }

    /// The pages that the queue fills. The last waits for more to come, unless this `is_the_end`.
    pub fn pages(&mut self, setup: &Setup, is_the_end: bool) -> Vec<PrintedPage> {
        let (mut pages, mut done) = (Vec::new(), 0);
        while let Some(first) = self.queue.get(done) {
            let (slices, taken) = compose(&self.queue[done..], setup);
            if done + taken == self.queue.len() && !is_the_end {
                break;
            }
            if first.break_before() == Break::Leaf && self.count % 2 == 1 {
                pages.push(self.page(Vec::new()));
            }
            pages.push(self.page(slices));
            done += taken;
        }
        self.queue.drain(..done);
        if is_the_end && self.count == 0 {
            pages.push(self.page(Vec::new()));
        }
        pages
    }

    fn page(&mut self, slices: Vec<Slice>) -> PrintedPage {
        self.count += 1;
        let page = PrintedPage { number: self.count, running_head: self.running_head.clone(), slices };
        let mut first_head = None;
        for (area, mark) in page.marks() {
            let destination = PagePoint { page: page.number, top: area.top };
            match mark {
                Mark::Anchor(id) => _ = self.anchors.entry(id.clone()).or_insert(destination),
                Mark::Bookmark { title, level } => {
                    self.bookmarks.push(Bookmark { title: title.clone(), level: *level, destination })
                }
                Mark::RunningHead(head) => {
                    first_head.get_or_insert_with(|| head.clone());
                    self.running_head.clone_from(head);
                }
                Mark::Link(_) | Mark::PageOf { .. } => {}
            }
        }
        PrintedPage { running_head: first_head.unwrap_or(page.running_head), ..page }
    }
}

/// Fills one page with bands that either span the columns or flow through them. Returns how many pieces it took.
fn compose(pieces: &[Piece], setup: &Setup) -> (Vec<Slice>, usize) {
    let (mut slices, mut taken, mut top) = (Vec::new(), 0, 0.0);
    // Where the page stood before a band that only heads the next, so that a heading is not stranded at the foot.
    let mut before_heading = None;
    loop {
        let rest = &pieces[taken..];
        let spans = rest[0].strip.spans_columns;
        let frames = if spans { 1 } else { setup.columns * setup.rows };
        let room = setup.frame_height - top;
        let mut cuts = flow(rest, frames, room, taken == 0);
        let count: usize = cuts.iter().sum();
        if let Some((kept, taken)) =
            before_heading.filter(|_| count == 0 || (room < LEAST_UNDER_A_HEADING && count < rest.len()))
        {
            slices.truncate(kept);
            return (slices, taken);
        }
        let is_heading = taken > 0 && rest[..count].iter().all(|piece| piece.unit().keep_with_next);
        before_heading = before_heading.or(Some((slices.len(), taken))).filter(|_| is_heading);
        let band_ends = rest.get(count).is_none_or(|next| next.strip.spans_columns != spans || starts_page(next));
        if band_ends && frames > 1 && setup.rows == 1 {
            cuts = balance(&rest[..count], frames, room).unwrap_or(cuts);
        }
        let (mut depth, mut rest) = (0.0_f32, rest);
        for (frame, cut) in cuts.into_iter().enumerate() {
            let (left, frame_top) = setup.corner(frame);
            depth = depth.max(place(&rest[..cut], left, frame_top + top, room, &mut slices));
            rest = &rest[cut..];
        }
        taken += count;
        let Some(next) = rest.first().filter(|next| band_ends && count > 0 && !starts_page(next)) else {
            return (slices, taken);
        };
        let last = &pieces[taken - 1];
        top += depth + last.strip.margin_bottom.max(next.strip.margin_top);
    }
}

fn starts_page(piece: &Piece) -> bool {
    matches!(piece.break_before(), Break::Page | Break::Leaf)
}

/// How many pieces go in each frame. On a `fresh` page every frame takes something, even if it has to break a rule.
fn flow(mut pieces: &[Piece], frames: usize, room: f32, fresh: bool) -> Vec<usize> {
    let spans = pieces[0].strip.spans_columns;
    let mut cuts = Vec::new();
    while cuts.len() < frames
        && pieces
            .first()
            .is_some_and(|first| cuts.is_empty() || (first.strip.spans_columns == spans && !starts_page(first)))
    {
        let belongs = |at: usize| {
            at == 0 || (pieces[at].strip.spans_columns == spans && pieces[at].break_before() == Break::Auto)
        };
        let fitting =
            depths(pieces, room).enumerate().take_while(|&(at, depth)| belongs(at) && depth <= room + SLACK).count();
        let may_cut =
            |&count: &usize| count == pieces.len() || !belongs(count) || !pieces[count - 1].unit().keep_with_next;
        let cut = (1..=fitting).rev().find(may_cut).unwrap_or(if fresh { fitting.max(1) } else { 0 });
        cuts.push(cut);
        pieces = &pieces[cut..];
    }
    cuts
}

/// The cuts that make the columns as short as they can be.
fn balance(pieces: &[Piece], frames: usize, room: f32) -> Option<Vec<usize>> {
    let attempt =
        |room| Some(flow(pieces, frames, room, false)).filter(|cuts| cuts.iter().sum::<usize>() == pieces.len());
    let (mut too_short, mut enough) = (0.0, room);
    while !pieces.is_empty() && enough - too_short > 1.0 {
        let middle = (too_short + enough) / 2.0;
        *(if attempt(middle).is_some() { &mut enough } else { &mut too_short }) = middle;
    }
    (!pieces.is_empty()).then(|| attempt(enough)).flatten()
}

/// The room that repeated heads take above `first`. They are left out if they would crowd it off the frame.
fn head_room(first: &Piece, room: f32) -> f32 {
    let heads: f32 = first.heads().map(|head| head.height).sum();
    if heads + first.unit().bottom - first.unit().top <= room { heads } else { 0.0 }
}

/// How far down a frame each piece ends.
fn depths(pieces: &[Piece], room: f32) -> impl Iterator<Item = f32> {
    pieces.iter().enumerate().scan(0.0, move |origin, (at, piece)| {
        if at == 0 {
            *origin = head_room(piece, room) - piece.unit().top;
        } else if piece.at == 0 {
            let above = &pieces[at - 1];
            *origin += above.unit().bottom + above.strip.margin_bottom.max(piece.strip.margin_top);
        }
        Some(*origin + piece.unit().bottom)
    })
}

/// Turns one frame's pieces into slices, and returns how deep they go.
fn place(pieces: &[Piece], left: f32, top: f32, room: f32, slices: &mut Vec<Slice>) -> f32 {
    if let Some(first) = pieces.first().filter(|first| head_room(first, room) > 0.0) {
        first.heads().fold(top, |top, head| {
            slices.push(Slice::whole(head.clone(), left, top));
            top + head.height
        });
    }
    let mut deepest = 0.0;
    for (at, (piece, depth)) in pieces.iter().zip(depths(pieces, room)).enumerate() {
        let unit = piece.unit();
        let until = piece.strip.units.get(piece.at + 1).map_or(f32::INFINITY, |next| next.top);
        match slices.last_mut() {
            Some(slice) if at > 0 && piece.at > 0 => (slice.until, slice.bottom) = (until, unit.bottom),
            _ => slices.push(Slice {
                strip: piece.strip.clone(),
                from: unit.top,
                until,
                bottom: unit.bottom,
                left,
                top: top + depth - (unit.bottom - unit.top),
            }),
        }
        deepest = depth;
    }
    deepest
}
