//! A campaign's content: its TOML files by what they are for, and its house rules as the GM or the players know them.

use std::path::Path;

use super::{Campaign, SETTINGS_FILE, Shelf, Uses, extension, shelf};
use crate::base::data::Node;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::files;
use crate::base::secrecy::View;
use crate::game::content::{Content, HouseFile, HouseRules, Reach};
use crate::game::kinds::Thing;
use crate::render::markdown;

/// What a TOML file in the folder is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    HouseRules,
    Saved,
    Plan,
    Unknown,
}

fn is_toml(file: &str) -> bool {
    extension(file) == "toml" && !file.ends_with(SETTINGS_FILE)
}

impl Campaign {
    /// Every TOML file, with what it is for. One that cannot be parsed is an error, since it might be anything.
    pub fn toml_files(&self) -> impl Iterator<Item = Result<(&str, Source, Purpose)>> {
        // Only a saved batch is ever so large.
        let is_small = |file: &&String| {
            self.disk.size(&self.path(file)).is_some_and(|size| size <= files::LARGEST_TEXT)
                || !self.disk.start(&self.path(file)).contains("[[thing]]")
        };
        self.files.iter().filter(|file| is_toml(file)).filter(is_small).map(|file| {
            let source = self.read(file)?;
            let purpose = purpose_of(&source)?;
            Ok((file.as_str(), source, purpose))
        })
    }

    pub fn is_plan(&self, path: &Path) -> bool {
        self.disk
            .text(path, files::LARGEST_TEXT)
            .and_then(|source| purpose_of(&source))
            .is_ok_and(|purpose| purpose == Purpose::Plan)
    }

    pub fn may_change_content(&self) -> bool {
        self.files.iter().any(|file| shelf::has_ids(file) || is_toml(file))
    }

    /// With every secret.
    pub fn content(&self) -> Result<Content> {
        self.content_for(View::Gm, &Uses::default())
    }

    /// In the player's view, it holds nothing that they may not know.
    pub fn content_for(&self, view: View, uses: &Uses) -> Result<Content> {
        let reach = |file: &str| match view {
            View::Player if self.is_withheld(file) => Reach::None,
            View::Player if uses.names.is_some() && !self.changes_public_rules(file) => Reach::WhereUsed,
            _ => Reach::All,
        };
        let mut mistakes = Error::default();
        let files = self.toml_files().filter_map(|file| mistakes.note(file));
        let house = HouseRules {
            files: files
                .filter(|(.., purpose)| *purpose == Purpose::HouseRules)
                .map(|(file, source, _)| HouseFile { source, reach: reach(file) })
                .collect(),
            view,
            is_used: &|kind, name| uses.has(kind, name),
            public_text: &|text| self.public_text(text, ""),
        };
        let content = if house.files.is_empty() && !self.files.iter().any(|file| shelf::has_ids(file)) {
            Ok(Content::built_in())
        } else {
            Content::load(&house, |tables, catalogs| {
                Shelf::new(self, view).add_tables_folder(tables, catalogs, &reach, uses)
            })
        };
        let content = mistakes.note(content).map(|mut content| {
            content.rules_off = self.settings.rules_off();
            content.edition = self.settings.edition(None);
            content.tone = self.settings.tone.unwrap_or_default();
            content
        });
        content.filter(|_| mistakes.0.is_empty()).ok_or(mistakes)
    }

    /// A thing as `view` has it, with its links read as if they stood in `from`.
    pub fn shown(&self, thing: Thing, view: View, from: &str) -> Thing {
        view.of_typed(thing, &|text| self.public_text(text, from))
    }

    /// A field of a saved file, a house rule or a plan, without its comments or the names of secret pages.
    pub fn public_text(&self, text: &str, from: &str) -> String {
        markdown::public_text(text, &|name| self.names_a_secret(name, from))
    }
}

fn purpose_of(source: &Source) -> Result<Purpose> {
    // Saved batches can be long, and every command would have to parse them.
    if source.text.lines().take(40).any(|line| line.trim() == "[[thing]]") {
        return Ok(Purpose::Saved);
    }
    let root = Node::from_toml(source)?;
    let has = |keys: &[&str]| keys.iter().any(|key| root.get(key).is_some());
    let is_table = |node: &Node| {
        ["rows", "more", "dice", "replace", "row"].iter().any(|key| node.get(key).is_some())
            || node.items().iter().all(|row| row.get("name").is_some())
    };
    Ok(if has(&["scene", "scenes"]) {
        Purpose::Plan
    } else if has(&["format", "thing", "things", "character", "npc", "characteristics", "kind"]) {
        Purpose::Saved
    } else if root.entries().iter().any(|entry| is_table(&entry.node) && !matches!(&*entry.key, "package" | "project"))
        || root.entries().is_empty()
    {
        Purpose::HouseRules
    } else {
        Purpose::Unknown
    })
}
