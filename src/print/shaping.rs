//! Shapes each word once, and keeps it in the form that a PDF content stream takes.

use std::collections::{BTreeMap, BTreeSet};

use harfrust::{Buffer, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;

use super::fonts::Fonts;
use super::ops::{push_glyph, push_kern};
use super::style::TextStyle;
use crate::base::diagnostic::Diagnostic;

pub type WordId = u32;

/// Widths are in ems.
pub struct ShapedWord {
    pub width: f32,
    pub runs: Vec<GlyphRun>,
}

/// The part of a word that one face draws.
pub struct GlyphRun {
    pub face: usize,
    pub width: f32,
    /// The inside of a `[(…)] TJ`, so that neighbours join by plain concatenation.
    pub encoded: Vec<u8>,
}

/// The glyphs that a document needs, by face, each with the text that it stands for.
#[derive(Default)]
pub struct Used {
    pub glyphs: BTreeMap<usize, BTreeMap<u16, String>>,
    missing: BTreeSet<char>,
}

impl Used {
    /// Where two texts share a glyph the lesser wins, whichever thread met which first.
    fn add(&mut self, face: usize, glyph: u16, text: &str) {
        let known = self.glyphs.entry(face).or_default().entry(glyph).or_insert_with(|| text.to_owned());
        if text < known.as_str() {
            *known = text.to_owned();
        }
    }

    pub fn absorb(&mut self, other: Used) {
        for (face, glyphs) in other.glyphs {
            glyphs.iter().for_each(|(&glyph, text)| self.add(face, glyph, text));
        }
        self.missing.extend(other.missing);
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let mut named: Vec<String> =
            self.missing.iter().take(12).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
        named.extend((self.missing.len() > named.len()).then(|| format!("{} more", self.missing.len() - named.len())));
        let hint = "put a .ttf file that has it in DIR/fonts, name it under [fonts] as fallback = [\"FILE.ttf\"] in DIR/print/theme.toml, and pass --templates DIR";
        (!named.is_empty()).then(|| {
            Diagnostic::new(format!(
                "no font can draw {}, so a box is printed instead",
                crate::base::words::list(&named, "or")
            ))
            .hint_for_commands(hint)
        })
    }
}

pub struct Shaper<'t> {
    fonts: &'t Fonts,
    words: Vec<ShapedWord>,
    /// By font chain, with proportional and then tabular digits.
    known: Vec<[FxHashMap<Box<str>, WordId>; 2]>,
    plans: FxHashMap<(usize, bool, Option<harfrust::Script>), Option<ShapePlan>>,
    buffer: Buffer,
    pub used: Used,
}

impl<'t> Shaper<'t> {
    pub fn new(fonts: &'t Fonts) -> Self {
        let known = fonts.chains().iter().map(|_| Default::default()).collect();
        Self {
            fonts,
            words: Vec::new(),
            known,
            plans: FxHashMap::default(),
            buffer: Buffer::new(),
            used: Used::default(),
        }
    }

    pub fn word(&self, id: WordId) -> &ShapedWord {
        &self.words[id as usize]
    }

    pub fn shape(&mut self, text: &str, style: &TextStyle) -> WordId {
        let chain = Fonts::chain_of(style);
        if let Some(&id) = self.known[chain][usize::from(style.tabular)].get(text) {
            return id;
        }
        let runs =
            self.split_by_face(text, chain).into_iter().map(|(face, text)| self.shape_run(face, text, style.tabular));
        let runs: Vec<GlyphRun> = runs.collect();
        let id = self.words.len() as WordId;
        self.words.push(ShapedWord { width: runs.iter().map(|run| run.width).sum(), runs });
        self.known[chain][usize::from(style.tabular)].insert(text.into(), id);
        id
    }

    /// One face for the whole word if any can draw it, so that a word does not change its look halfway.
    fn split_by_face<'w>(&self, text: &'w str, chain: usize) -> Vec<(usize, &'w str)> {
        let (chain, faces) = (&self.fonts.chains()[chain], &self.fonts.faces);
        if let Some(&face) = chain.iter().find(|&&face| text.chars().all(|c| faces[face].has(c))) {
            return vec![(face, text)];
        }
        let mut runs: Vec<(usize, &str)> = Vec::new();
        for (at, c) in text.char_indices() {
            let face = chain.iter().copied().find(|&face| faces[face].has(c)).unwrap_or(self.fonts.typing_face());
            let end = at + c.len_utf8();
            match runs.last_mut() {
                Some((last, run)) if *last == face => *run = &text[at - run.len()..end],
                _ => runs.push((face, &text[at..end])),
            }
        }
        runs
    }

    pub fn shape_run(&mut self, face: usize, text: &str, tabular: bool) -> GlyphRun {
        let font = &self.fonts.faces[face].font;
        // The default old-style digits make 1D8+1 hard to read.
        let features = [Feature::new(Tag::new(b"lnum"), 1, ..), Feature::new(Tag::new(b"tnum"), tabular.into(), ..)];
        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let plan = self.plans.entry((face, tabular, buffer.script()));
        let plan =
            plan.or_insert_with(|| ShapePlan::new(font, buffer.direction(), buffer.script(), None, &features).into());
        let shaper = ShaperFont::new(font);
        let shaped = harfrust::shape(&shaper, buffer, ShapeOptions::new().plan(plan.as_ref()).features(&features));

        let mut run = GlyphRun { face, width: 0.0, encoded: Vec::new() };
        if shaped.is_err() {
            self.used.missing.extend(text.chars());
            return run;
        }
        let em = f32::from(font.units_per_em());
        let mut starts: Vec<usize> = buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let glyph = info.glyph_id as u16;
            let start = info.cluster as usize;
            let (first, next) =
                (starts.partition_point(|&other| other < start), starts.partition_point(|&other| other <= start));
            let cluster = &text[start..starts.get(next).copied().unwrap_or(text.len())];
            let own = || {
                cluster
                    .matches(|c| font.charmap().map_unicode(c).is_some_and(|own| own.to_u32() == info.glyph_id))
                    .next()
            };
            if glyph == 0 {
                self.used.missing.extend(cluster.chars().filter(|&c| !self.fonts.faces[face].has(c)));
                self.used.add(face, glyph, "\u{fffd}");
            } else {
                self.used.add(face, glyph, if next - first == 1 { cluster } else { own().unwrap_or("\u{fffd}") });
            }
            let natural = shaper.glyph_h_advance(info.glyph_id.into());
            push_kern(&mut run.encoded, position.x_offset as f32 / em);
            push_glyph(&mut run.encoded, glyph);
            push_kern(&mut run.encoded, (position.x_advance - natural - position.x_offset) as f32 / em);
            run.width += position.x_advance as f32 / em;
        }
        run
    }
}
