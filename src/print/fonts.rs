//! Font files, and the order in which each family falls back through them.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;

use super::style::TextStyle;
use crate::base::diagnostic::{Diagnostic, Error, Result};

const VARIANTS: [&str; 4] = ["", "-bold", "-italic", "-bold-italic"];
const BODY: &str = "body";
const FALLBACK: &str = "fallback";

pub struct Face {
    pub name: String,
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub font: harfrust::Font,
}

pub struct Fonts {
    pub faces: Vec<Face>,
    pub families: Vec<String>,
    /// Faces to try in turn, for each variant of each family.
    chains: Vec<Vec<usize>>,
}

impl Fonts {
    /// A failure comes with the name of the file that caused it.
    pub fn new(
        lists: &crate::base::Named<Vec<String>>,
        font_file: impl Fn(&str) -> Result<Cow<'static, [u8]>>,
    ) -> std::result::Result<Self, (String, Error)> {
        if lists.get(BODY).is_none_or(Vec::is_empty) {
            return Err((BODY.into(), Diagnostic::new("the body font needs at least one file").into()));
        }
        let mut families = vec![BODY.to_owned()];
        let is_family = |name: &&String| {
            ![BODY, FALLBACK].contains(&name.as_str()) && !VARIANTS[1..].iter().any(|end| name.ends_with(end))
        };
        families.extend(lists.keys().filter(is_family).cloned());

        let mut faces: IndexMap<&str, Face> = IndexMap::new();
        let mut chains = Vec::new();
        for (family, variant) in families.iter().flat_map(|family| VARIANTS.map(|variant| (family, variant))) {
            let names = [
                format!("{family}{variant}"),
                family.clone(),
                format!("{BODY}{variant}"),
                BODY.into(),
                FALLBACK.into(),
            ];
            let mut chain = Vec::new();
            for file in names.iter().filter_map(|name| lists.get(name)).flatten() {
                if !faces.contains_key(file.as_str()) {
                    let face = font_file(file).and_then(|bytes| Face::new(file, bytes));
                    faces.insert(file, face.map_err(|error| (file.clone(), error))?);
                }
                chain.extend(faces.get_index_of(file.as_str()));
            }
            chains.push(chain);
        }
        Ok(Self { faces: faces.into_values().collect(), families, chains })
    }

    pub fn chain_of(style: &TextStyle) -> usize {
        style.family * VARIANTS.len() + usize::from(style.bold) + 2 * usize::from(style.italic)
    }

    pub fn chains(&self) -> &[Vec<usize>] {
        &self.chains
    }

    /// The face in which a reader types into a form.
    pub fn typing_face(&self) -> usize {
        self.chains[0][0]
    }
}

impl Face {
    fn new(file: &str, bytes: Cow<'static, [u8]>) -> Result<Self> {
        // Glyphs are found through a CIDToGIDMap, which PDF has only for TrueType outlines.
        let has_truetype_outlines = bytes.starts_with(&[0, 1, 0, 0]) || bytes.starts_with(b"true");
        let bytes = Arc::new(bytes);
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        let font = harfrust::Font::new(shared, 0).filter(|font| has_truetype_outlines && font.units_per_em() > 0);
        let font = font.ok_or_else(|| {
            Diagnostic::new(format!("{file} is not a TrueType font")).hint("use the font’s .ttf file")
        })?;
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        Ok(Self { name: stem.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect(), bytes, font })
    }

    pub fn has(&self, c: char) -> bool {
        self.font.charmap().map_unicode(c).is_some_and(|glyph| glyph.to_u32() != 0)
    }
}
