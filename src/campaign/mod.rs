//! A GM's folder: house rules, tables, notes, pictures, saved things and plans, taken as they are.

mod pictures;
pub mod redact;
mod settings;
mod shelf;
mod table_file;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

pub use pictures::Picture;
pub use settings::{SETTINGS_FILE, Settings};
pub use shelf::Shelf;
pub use table_file::sheet_of;

use crate::content::{Content, HouseRules};
use crate::data::Node;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::generate::rolls::Named;
use crate::markdown::FrontMatter;
use crate::output::MANIFEST;
use crate::table::Tables;
use crate::{input, words};

const SECRET_FOLDERS: [&str; 4] = ["gm", "secret", "secrets", "private"];
const TABLES_FOLDER: &str = "tables/";

#[derive(Default)]
pub struct Campaign {
    pub settings: Settings,
    pub root: PathBuf,
    /// From the root, with `/` between the parts.
    pub files: Vec<String>,
    /// It is an Obsidian vault, where a line end breaks the line.
    pub is_vault: bool,
    /// Files by their names as links give them.
    by_name: FxHashMap<String, Vec<usize>>,
    /// Pages by their titles and aliases, read only if a link names no file.
    by_title: std::sync::OnceLock<FxHashMap<String, Vec<usize>>>,
}

/// What a TOML file in the folder is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    HouseRules,
    Saved,
    Plan,
    Unknown,
}

/// What the players may know of a campaign.
pub struct Public<'p> {
    pub has_file: &'p (dyn Fn(&str) -> bool + Sync),
    /// New creatures and archetypes that public pages use.
    pub known: BTreeSet<String>,
}

/// A name as Obsidian matches it: in any case, and however its accents are encoded.
fn link_key(name: &str) -> String {
    let name: String = if name.is_ascii() { name.to_owned() } else { name.nfc().collect() };
    let name = name.to_lowercase();
    name.strip_suffix(".md").map_or(name.clone(), str::to_owned)
}

pub fn extension(file: &str) -> String {
    Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn is_page(file: &str) -> bool {
    matches!(extension(file).as_str(), "md" | "markdown")
}

pub fn may_change_content(file: &str) -> bool {
    shelf::has_ids(file) || (extension(file) == "toml" && !file.ends_with(SETTINGS_FILE))
}

pub fn is_in_secret_folder(file: &str) -> bool {
    // GMs number their folders and deck them with signs, as in “99 - GM only”.
    let is_secret = |folder: &str| {
        let name = folder.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        SECRET_FOLDERS.iter().any(|start| {
            name.strip_prefix(start).is_some_and(|rest| ["", "notes", "snotes", "only", "stuff"].contains(&rest))
        })
    };
    file.rsplit('/').skip(1).any(is_secret)
}

/// It takes the place of a table whose rolls the player's view hides.
pub fn is_secret_table(file: &str) -> bool {
    shelf::has_ids(file) && ["secret", "motive"].contains(&words::slug(stem(file)).as_str())
}

/// `path` as seen from the file `from`, unless it climbs out of the root.
pub fn relative_to(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = if path.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    parts.pop();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." { _ = parts.pop()? } else { parts.push(part) }
    }
    Some(parts.join("/"))
}

impl Campaign {
    /// The campaign in `folder`, or else in the folder that `runescribe.toml` here names, or else none.
    /// A campaign's own `runescribe.toml` has the last word, since it says what is secret.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let here = Settings::of(Path::new(""))?;
        let Some(root) = folder.map(Path::to_owned).or(here.content.clone()) else {
            return Ok(Self { settings: here, ..Self::default() });
        };
        let root = if root.as_os_str().is_empty() { PathBuf::from(".") } else { root };
        let settings = Settings::of(&root)?.or(here);
        let not_content: Vec<PathBuf> = [root.join("output"), PathBuf::from("output")]
            .iter()
            .chain(&settings.templates)
            .filter_map(|folder| folder.canonicalize().ok())
            .collect();
        let files = input::files(&root, |folder| {
            not_content.iter().any(|other| other == folder) || folder.join(MANIFEST).exists()
        })?;
        Ok(Self { settings, is_vault: root.join(".obsidian").is_dir(), ..Self::of_files(root, files) })
    }

    /// Only the files beside `file`, for a table that belongs to no campaign.
    fn around(file: &Path) -> Self {
        let root = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut files = input::files(root, |_| true).unwrap_or_default();
        files.extend(
            file.file_name().map(|name| name.to_string_lossy().into_owned()).filter(|name| !files.contains(name)),
        );
        Self::of_files(root.to_owned(), files)
    }

    /// The pictures and saved things that a plan in `folder` can show. Its notes may name a path a few folders down.
    pub fn below(folder: &Path) -> Self {
        const DEEPEST: usize = 3;
        let root = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let depth = root.canonicalize().map_or(0, |root| root.components().count());
        let files =
            input::files(root, |inner| inner.components().count() > depth + DEEPEST || inner.join(MANIFEST).exists())
                .unwrap_or_default();
        Self::of_files(root.to_owned(), files)
    }

    /// What `roll` and a plan can name: dice, a table's id, or `FILE#table`, with the file looked for from `folder`.
    /// The tables that come back hold whatever it may lead to.
    pub fn rollable<'c>(&self, what: &str, folder: &Path, content: &'c Content) -> Result<(Cow<'c, Tables>, Named)> {
        self.rollable_in(what, folder, content, true)
    }

    /// The same, with no secret file, callout or comment read.
    pub fn public_rollable<'c>(&self, what: &str, content: &'c Content) -> Result<(Cow<'c, Tables>, Named)> {
        self.rollable_in(what, Path::new(""), content, false)
    }

    /// Whether a link in `from` names a file that `has_file` denies, or leads into a secret folder.
    pub fn names_a_secret(&self, name: &str, from: &str, has_file: &dyn Fn(&str) -> bool) -> bool {
        let titled = || self.by_title.get_or_init(|| self.titles()).get(&words::key(name)).into_iter().flatten();
        self.find(name, from).map_or_else(
            || is_in_secret_folder(name) || titled().any(|&at| !has_file(&self.files[at])),
            |file| !has_file(file),
        )
    }

    fn titles(&self) -> FxHashMap<String, Vec<usize>> {
        let mut titles: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, file) in self.files.iter().enumerate().filter(|(_, file)| is_page(file)) {
            let front = self.read(file).and_then(|source| FrontMatter::read(&source)).unwrap_or_default();
            front
                .aliases
                .iter()
                .chain(&front.title)
                .for_each(|name| titles.entry(words::key(name)).or_default().push(at));
        }
        titles
    }

    /// By its folder or its own mark. One whose mark cannot be read counts as secret.
    pub fn is_secret(&self, file: &str) -> bool {
        is_in_secret_folder(file)
            || (is_page(file)
                && !self.read(file).and_then(|source| FrontMatter::read(&source)).is_ok_and(|front| !front.is_secret))
    }

    fn rollable_in<'c>(
        &self,
        what: &str,
        folder: &Path,
        content: &'c Content,
        secrets: bool,
    ) -> Result<(Cow<'c, Tables>, Named)> {
        let (name, selector) =
            if folder.join(what).is_file() { (what, "") } else { what.split_once('#').unwrap_or((what, "")) };
        let path = folder.join(name);
        let shelved = |campaign: &Self, file: &str| {
            let mut tables = content.tables.clone();
            let has_file = |file: &str| secrets || !campaign.is_secret(file);
            if !has_file(file)
                || (!secrets && is_in_secret_folder(&name.replace('\\', "/")) && Path::new(name).is_relative())
            {
                return Err(Diagnostic::new(format!("{file} is secret")).into());
            }
            let id = Shelf::new(campaign, secrets, &has_file).add(file, selector, &mut tables)?;
            Ok((Cow::Owned(tables), Named::Table(id)))
        };
        let looks_like_dice = !what.contains(|c: char| c.is_alphabetic() && !"dDxX".contains(c))
            || (what.starts_with(|c: char| c.is_ascii_digit()) && !what.contains('.'));
        if let Some(file) = self.file_at(&path) {
            shelved(self, file)
        } else if path.is_file() && (Shelf::holds_tables(name) || content.tables.find(what).is_none()) {
            shelved(&Self::around(&path), &path.file_name().unwrap_or_default().to_string_lossy())
        } else if content.tables.find(what).is_some() {
            Ok((Cow::Borrowed(&content.tables), Named::Table(what.into())))
        } else if let Some(file) = self.find_table_file(name, "") {
            shelved(self, file)
        } else if looks_like_dice {
            Ok((Cow::Borrowed(&content.tables), Named::Dice(what.parse()?)))
        } else if Shelf::holds_tables(name) {
            Err(Diagnostic::new(format!("there is no file {}", path.display())).into())
        } else {
            Err(Diagnostic::unknown("table", what, content.tables.0.keys().filter(|id| !id.contains(['#', '@'])))
                .into())
        }
    }

    fn of_files(root: PathBuf, files: Vec<String>) -> Self {
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, file) in files.iter().enumerate() {
            let whole = link_key(file);
            by_name.entry(whole.rsplit('/').next().unwrap_or_default().to_owned()).or_default().push(at);
            by_name.entry(format!("/{whole}")).or_default().push(at);
        }
        Self { root, files, by_name, ..Self::default() }
    }

    /// The file that a link in `from` means: by its path from there or from the root, or by its name anywhere.
    pub fn find(&self, name: &str, from: &str) -> Option<&str> {
        let key = link_key(name.trim());
        let at_path = |from: &str| self.by_name.get(&format!("/{}", relative_to(from, &key)?))?.first().copied();
        let anywhere = || {
            let named = self.by_name.get(key.rsplit('/').next()?)?.iter().copied();
            let ends_so = |&at: &usize| !key.contains('/') || link_key(&self.files[at]).ends_with(&format!("/{key}"));
            named.filter(ends_so).min_by_key(|&at| (is_in_secret_folder(&self.files[at]), self.files[at].len()))
        };
        at_path(&link_key(from)).or_else(|| at_path("")).or_else(anywhere).map(|at| self.files[at].as_str())
    }

    /// The campaign's name for a path, if it is one of its files.
    pub fn file_at(&self, path: &Path) -> Option<&str> {
        let inside = Some(path)
            .filter(|_| !self.files.is_empty())?
            .canonicalize()
            .ok()?
            .strip_prefix(self.root.canonicalize().ok()?)
            .ok()?
            .to_string_lossy()
            .replace('\\', "/");
        self.files.iter().find(|&file| *file == inside).map(String::as_str)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        if self.root == Path::new(".") { file.into() } else { self.root.join(file) }
    }

    pub fn read(&self, file: &str) -> Result<Source> {
        input::text(&self.path(file), input::LARGEST_TEXT)
    }

    /// Every TOML file, with what it is for. One that cannot be parsed is an error, since it might be anything.
    pub fn toml_files(&self) -> impl Iterator<Item = Result<(&str, Source, Purpose)>> {
        let files = self.files.iter().filter(|file| extension(file) == "toml" && !file.ends_with(SETTINGS_FILE));
        // Only a saved batch is ever so large.
        let is_small = |file: &&String| {
            self.path(file).metadata().is_ok_and(|metadata| metadata.len() <= input::LARGEST_TEXT)
                || !is_saved(&self.path(file))
        };
        files.filter(is_small).map(|file| {
            let source = self.read(file)?;
            let purpose = purpose_of(&source)?;
            Ok((file.as_str(), source, purpose))
        })
    }

    pub fn content(&self) -> Result<Content> {
        self.content_for(None)
    }

    /// With `public`, the content holds nothing that the players may not know.
    pub fn content_for(&self, public: Option<Public>) -> Result<Content> {
        let has_file = |file: &str| public.as_ref().is_none_or(|public| (public.has_file)(file));
        let mut house =
            HouseRules { known: public.as_ref().map(|public| public.known.clone()), ..HouseRules::default() };
        let mut mistakes = Error::default();
        for (file, mut source, purpose) in self.toml_files().filter_map(|file| mistakes.note(file)) {
            if public.is_some() {
                source.text = words::without_comments(&source.text).into_owned().into();
            }
            if purpose == Purpose::HouseRules {
                if has_file(file) { &mut house.files } else { &mut house.secret_files }.push(source);
            }
        }
        let content = if house.files.is_empty()
            && house.secret_files.is_empty()
            && !self.files.iter().any(|file| shelf::has_ids(file))
        {
            Ok(Content::built_in())
        } else {
            Content::load(&house, |tables, catalogs| {
                Shelf::new(self, public.is_none(), &has_file).add_tables_folder(tables, catalogs)
            })
        };
        let content = mistakes.note(content).map(|mut content| {
            content.rules_off = self.settings.rules_off();
            content
        });
        content.filter(|_| mistakes.0.is_empty()).ok_or(mistakes)
    }
}

pub fn is_plan(path: &Path) -> bool {
    input::text(path, input::LARGEST_TEXT)
        .and_then(|source| purpose_of(&source))
        .is_ok_and(|purpose| purpose == Purpose::Plan)
}

fn is_saved(path: &Path) -> bool {
    input::start(path).contains("[[thing]]")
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
