//! Opens saved files by what a GM calls them.

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::files::{self, Files};
use crate::game::content::Content;
use crate::game::kinds::{Order, Thing};
use crate::game::terms::Edition;
use crate::game::{batch, saved};

#[derive(Clone, Copy)]
pub struct SavedFiles<'s> {
    pub disk: &'s dyn Files,
    /// Where files are looked for from.
    pub folder: &'s Path,
    pub content: &'s Content,
}

impl SavedFiles<'_> {
    /// `warnings` gets what is odd in the file without being wrong.
    pub fn whole(self, path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Thing>> {
        if ["pdf", "html", "csv", "md"].contains(&super::extension(&path.to_string_lossy()).as_str()) {
            let refusal = Diagnostic::new(format!("{} is not a saved file", path.display()));
            return Err(refusal.hint("things are saved with -o FILE.toml or -o FILE.json").into());
        }
        saved::parse(&self.disk.text(path, files::LARGEST_SAVE)?, self.content, warnings)
    }

    /// The things that `FILE` or `FILE#NAME` means.
    pub fn open(self, reference: &str, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Thing>> {
        let (file, name) = self.disk.split_reference(reference, self.folder);
        let things = self.whole(&self.folder.join(file), warnings)?;
        if name.is_empty() {
            Ok(things)
        } else {
            Ok(saved::pick(&things, &[name.into()])?.into_iter().map(|at| things[at].clone()).collect())
        }
    }

    /// All that `references` mean, or every mistake in them.
    pub fn open_all(self, references: &[String], warnings: &mut Vec<Diagnostic>) -> Result<Vec<Thing>> {
        let mut mistakes = Error::default();
        let things: Vec<Thing> =
            references.iter().filter_map(|reference| mistakes.note(self.open(reference, warnings))).flatten().collect();
        batch::check_count(things.len())?;
        mistakes.or(things)
    }

    /// Reads the summoner that a demon's order names, and returns their edition.
    pub fn attach_summoner(self, order: &mut Order, warnings: &mut Vec<Diagnostic>) -> Result<Option<Edition>> {
        order.attach_summoner(|reference| self.open(reference, warnings))
    }
}

impl super::Campaign {
    pub fn saved<'s>(&'s self, folder: &'s Path, content: &'s Content) -> SavedFiles<'s> {
        SavedFiles { disk: &*self.disk, folder, content }
    }
}
