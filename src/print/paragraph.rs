//! Breaks styled text into lines.

use std::borrow::Cow;
use std::ops::Range;

use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::cascade::{Cascade, StyleId};
use super::shaping::{Shaper, WordId};
use super::style::{Align, TextStyle};

/// A label or a figure this short is shaped whole, which spares it the search for line breaks.
const SHORT_TEXT: usize = 32;
const SLACK: f32 = 0.01;

#[derive(Default)]
pub struct Paragraph<'m> {
    text: Cow<'m, str>,
    pub spans: Vec<Span<'m>>,
    pub atoms: Vec<Unbreakable>,
    pub lines: Vec<TextLine>,
}

pub struct Span<'m> {
    end: usize,
    pub style: StyleId,
    pub href: Option<&'m str>,
}

/// A word, part of a word, or a space.
#[derive(Clone, Copy)]
pub struct Unbreakable {
    pub word: WordId,
    pub span: usize,
    pub width: f32,
    pub is_space: bool,
}

pub struct TextLine {
    pub atoms: Range<usize>,
    pub width: f32,
    /// It ended because it was full, so it may be justified.
    pub is_full: bool,
}

impl<'m> Paragraph<'m> {
    /// Adds text with its white space collapsed, as in HTML.
    pub fn push(&mut self, text: impl Into<Cow<'m, str>>, style: StyleId, href: Option<&'m str>) {
        let text = text.into();
        let is_tidy = || {
            !text.starts_with(' ')
                && text.as_bytes().windows(2).all(|pair| pair != b"  ")
                && text.bytes().all(|byte| byte >= b' ')
        };
        if self.text.is_empty() && is_tidy() {
            self.text = text;
        } else {
            let own = self.text.to_mut();
            for (at, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
                if at > 0 && !own.is_empty() && !own.ends_with([' ', '\n']) {
                    own.push(' ');
                }
                own.push_str(word);
            }
        }
        self.end_span(style, href);
    }

    pub fn push_break(&mut self, style: StyleId) {
        self.text.to_mut().push('\n');
        self.end_span(style, None);
    }

    fn end_span(&mut self, style: StyleId, href: Option<&'m str>) {
        let end = self.text.len();
        match self.spans.last_mut() {
            Some(last) if last.end == end || (last.style == style && last.href == href) => last.end = end,
            _ if end > 0 => self.spans.push(Span { end, style, href }),
            _ => {}
        }
    }

    pub fn text(&self) -> &str {
        self.text.trim_ascii_end()
    }

    pub fn break_lines(&mut self, room: f32, own: &TextStyle, scale: f32, cascade: &Cascade, shaper: &mut Shaper) {
        // A sheet is full of empty cells.
        if self.text.is_empty() {
            return;
        }
        let (mut atoms, mut lines) = (std::mem::take(&mut self.atoms), std::mem::take(&mut self.lines));
        atoms.clear();
        lines.clear();
        let mut breaker =
            Breaker { paragraph: self, cascade, shaper, scale, room: room + SLACK, atoms, lines, start: 0, width: 0.0 };
        breaker.run(own);
        (self.atoms, self.lines) = (breaker.atoms, breaker.lines);
    }
}

struct Breaker<'b, 't> {
    paragraph: &'b Paragraph<'b>,
    cascade: &'b Cascade<'b>,
    shaper: &'b mut Shaper<'t>,
    scale: f32,
    room: f32,
    atoms: Vec<Unbreakable>,
    lines: Vec<TextLine>,
    /// The first atom and the width of the line being filled.
    start: usize,
    width: f32,
}

impl Breaker<'_, '_> {
    fn run(&mut self, own: &TextStyle) {
        let text = self.paragraph.text();
        let is_short = text.len() <= SHORT_TEXT && self.paragraph.spans.len() == 1 && !text.contains('\n');
        if text.is_empty() || (is_short && self.try_add(0..text.len(), "")) {
            return self.end_line(false);
        }
        let mut from = 0;
        for (to, opportunity) in linebreaks(text) {
            let word = from..from + text[from..to].trim_end_matches([' ', '\n', '\u{2028}', '\u{2029}']).len();
            self.add_word(word.clone(), own.hyphens && own.align == Align::Justify);
            if opportunity == BreakOpportunity::Mandatory {
                self.end_line(false);
            } else if word.end < to {
                let space = self.atom(" ", self.span_at(word.end));
                self.atoms.push(Unbreakable { is_space: true, ..space });
                self.width += space.width;
            }
            from = to;
        }
    }

    fn add_word(&mut self, mut word: Range<usize>, hyphenate: bool) {
        while !self.try_add(word.clone(), "") {
            if hyphenate
                && let Some(cut) =
                    self.hyphenation_points(&word).into_iter().rev().find(|&cut| self.try_add(word.start..cut, "-"))
            {
                word.start = cut;
            } else if self.atoms.len() == self.start {
                return self.add_by_letter(word);
            }
            self.end_line(true);
        }
    }

    /// For a word that is wider than a whole line.
    fn add_by_letter(&mut self, word: Range<usize>) {
        for (at, letter) in self.paragraph.text[word.clone()].match_indices(|_| true) {
            let atom = self.atom(letter, self.span_at(word.start + at));
            if self.width + atom.width > self.room && self.atoms.len() > self.start {
                self.end_line(false);
            }
            self.atoms.push(atom);
            self.width += atom.width;
        }
    }

    fn hyphenation_points(&self, word: &Range<usize>) -> Vec<usize> {
        let letters = self.paragraph.text[word.clone()].trim_end_matches(|c: char| !c.is_alphabetic());
        // Names are left whole: English patterns know nothing of Melnibonéan.
        if !(6..40).contains(&letters.len()) || !letters.chars().all(char::is_lowercase) {
            return Vec::new();
        }
        let ends = hypher::hyphenate(letters, hypher::Lang::English).scan(0, |end, syllable| {
            *end += syllable.len();
            Some(*end)
        });
        ends.filter(|&end| end < letters.len()).map(|end| word.start + end).collect()
    }

    /// Adds the text in `range`, and `ending` after it, if both fit on the line.
    fn try_add(&mut self, range: Range<usize>, ending: &str) -> bool {
        let (before, paragraph) = (self.atoms.len(), self.paragraph);
        let (mut from, mut span, mut width) = (range.start, self.span_at(range.start), 0.0);
        while from < range.end {
            let to = paragraph.spans[span].end.min(range.end);
            let texts = [&paragraph.text[from..to], if to == range.end { ending } else { "" }];
            for text in texts.into_iter().filter(|text| !text.is_empty()) {
                let atom = self.atom(text, span);
                width += atom.width;
                self.atoms.push(atom);
            }
            (from, span) = (to, span + 1);
        }
        let fits = self.width + width <= self.room || range.is_empty();
        if fits {
            self.width += width;
        } else {
            self.atoms.truncate(before);
        }
        fits
    }

    fn span_at(&self, offset: usize) -> usize {
        self.paragraph.spans.partition_point(|span| span.end <= offset)
    }

    fn atom(&mut self, text: &str, span: usize) -> Unbreakable {
        let style = &self.cascade[self.paragraph.spans[span].style].text;
        let word = self.shaper.shape(text, style);
        Unbreakable { word, span, width: self.shaper.word(word).width * style.size_at(self.scale), is_space: false }
    }

    fn end_line(&mut self, is_full: bool) {
        if self.atoms.len() > self.start
            && let Some(space) = self.atoms.pop_if(|atom| atom.is_space)
        {
            self.width -= space.width;
        }
        if !self.paragraph.text().is_empty() {
            self.lines.push(TextLine { atoms: self.start..self.atoms.len(), width: self.width, is_full });
        }
        (self.start, self.width) = (self.atoms.len(), 0.0);
    }
}
