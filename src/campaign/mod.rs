//! A GM's folder: house rules, tables, notes, pictures, saved things and plans, taken as they are.

mod pictures;
mod rollable;
mod rules;
mod saved;
mod settings;
mod shelf;
mod table_file;
mod vault;
mod visibility;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

pub use pictures::Picture;
pub use rules::Purpose;
pub use settings::{SETTINGS_FILE, Settings};
pub use shelf::{Shelf, TablePlace, holds_tables};
pub use table_file::sheet_of;
pub use visibility::{Choosing, Reason, Uses, Visibility};

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::files::{self, Files};
use crate::base::{secrecy, words};
use crate::render::markdown::FrontMatter;
use vault::Vault;

/// Marks a folder as a site that runescribe built.
pub const MANIFEST: &str = ".runescribe-site.json";
const TABLES_FOLDER: &str = "tables/";

pub struct Campaign {
    pub disk: Arc<dyn Files>,
    pub settings: Settings,
    pub root: PathBuf,
    /// From the root, with `/` between the parts.
    pub files: Vec<String>,
    /// What is being built again had only chosen pages.
    pub was_choosing: bool,
    vault: Option<Vault>,
    /// For loose files: the secret folder that they are all in.
    secret_root: Option<String>,
    positions: FxHashMap<String, usize>,
    /// Files by their names as links give them.
    by_name: FxHashMap<String, Vec<usize>>,
    /// Pages by their titles and aliases, read only if a link names no file.
    by_title: OnceLock<FxHashMap<String, Vec<usize>>>,
    /// Each is read once, so that the text which is published is the text whose marks were read.
    notes: Vec<OnceLock<Result<Note>>>,
    standings: Vec<OnceLock<Visibility>>,
    choosing: OnceLock<Option<Choosing>>,
}

pub struct Note {
    pub source: Source,
    pub front: FrontMatter,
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
    pub fn open(disk: Arc<dyn Files>, folder: Option<&Path>) -> Result<Self> {
        let here = Settings::of(&*disk, Path::new(""))?;
        let Some(root) = folder.map(Path::to_owned).or(here.content.clone()) else {
            return Ok(Self { settings: here, ..Self::of_files(disk, PathBuf::new(), Vec::new()) });
        };
        let root = if root.as_os_str().is_empty() { PathBuf::from(".") } else { root };
        // What one campaign publishes does not open another's vault.
        let is_for_another =
            here.content.as_ref().is_some_and(|own| disk.real_path(&Path::new(".").join(own)) != disk.real_path(&root));
        let publish = here.publish.clone().filter(|_| !is_for_another || Vault::around(&*disk, &root).is_none());
        let settings =
            Settings::of(&*disk, &root)?.or(Settings { publish, asked_for: folder.map(Path::to_owned), ..here });
        let not_content: Vec<PathBuf> = [root.join("output"), PathBuf::from("output")]
            .iter()
            .chain(&settings.templates)
            .filter_map(|folder| disk.real_path(folder))
            .collect();
        let is_skipped =
            |folder: &Path| not_content.iter().any(|other| other == folder) || disk.has(&folder.join(MANIFEST));
        let files = disk.below(&root, &is_skipped)?;
        Ok(Self { settings, ..Self::of_files(disk, root, files) })
    }

    /// The campaign that has a say over `path`, if it is not this one: the nearest above it, or else only the files
    /// beside it and `depth` folders down.
    pub fn other_holding(&self, path: &Path, depth: usize) -> Result<Option<Self>> {
        if self.file_at(path).is_some() {
            return Ok(None);
        }
        let disk = &*self.disk;
        let real = disk.real_path(path).unwrap_or_else(|| path.to_owned());
        for folder in real.ancestors().skip(1) {
            let settings = Settings::of(disk, folder)?;
            if settings.content.is_some() || settings.publish.is_some() || disk.has(&folder.join(vault::SETTINGS)) {
                let root = settings.content.as_deref().unwrap_or(folder);
                let mut campaign = Self::open(self.disk.clone(), Some(root))?;
                campaign.settings.publish = Settings::of(disk, root)?.or(settings).publish;
                if campaign.file_at(path).is_some() {
                    return Ok(Some(campaign));
                }
            }
        }
        Ok(Some(Self::around(self.disk.clone(), if disk.is_link(path) { &real } else { path }, depth)))
    }

    fn around(disk: Arc<dyn Files>, file: &Path, depth: usize) -> Self {
        let root = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let [real, here] = [root, Path::new(".")].map(|folder| disk.real_path(folder).unwrap_or_default());
        let deepest = real.components().count() + depth;
        let is_skipped = |inner: &Path| inner.components().count() > deepest || disk.has(&inner.join(MANIFEST));
        let mut files = disk.below(root, &is_skipped).unwrap_or_default();
        files.extend(
            file.file_name().map(|name| name.to_string_lossy().into_owned()).filter(|name| !files.contains(name)),
        );
        // Its own folder counts, and each on the way to it from here.
        let shared = real.iter().zip(&here).take_while(|(one, other)| one == other).count();
        let mut folders = real.iter().skip(shared).chain(real.file_name()).map(|name| name.to_string_lossy());
        let secret_root = folders.find(|name| secrecy::names_a_secret(name)).map(Into::into);
        Self { secret_root, ..Self::of_files(disk, root.to_owned(), files) }
    }

    fn of_files(disk: Arc<dyn Files>, root: PathBuf, files: Vec<String>) -> Self {
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, file) in files.iter().enumerate() {
            let whole = link_key(file);
            by_name.entry(whole.rsplit('/').next().unwrap_or_default().to_owned()).or_default().push(at);
            by_name.entry(format!("/{whole}")).or_default().push(at);
        }
        Self {
            vault: Vault::around(&*disk, &root),
            positions: files.iter().cloned().zip(0..).collect(),
            notes: files.iter().map(|_| OnceLock::new()).collect(),
            standings: files.iter().map(|_| OnceLock::new()).collect(),
            disk,
            root,
            files,
            by_name,
            settings: Settings::default(),
            was_choosing: false,
            secret_root: None,
            by_title: OnceLock::new(),
            choosing: OnceLock::new(),
        }
    }

    pub fn is_vault(&self) -> bool {
        self.vault.is_some()
    }

    pub fn position(&self, file: &str) -> Option<usize> {
        self.positions.get(file).copied()
    }

    /// The file that a link in `from` means. A path with a folder starts at the root, and any other beside `from`;
    /// failing that, the other way about, and then anywhere.
    pub fn find(&self, name: &str, from: &str) -> Option<&str> {
        let (key, from) = (link_key(name.trim()), link_key(from));
        let at_path =
            |from: &str, path: &str| self.by_name.get(&format!("/{}", relative_to(from, path)?))?.first().copied();
        let tail = key.trim_start_matches("./");
        let from_the_vault = || at_path("", tail.trim_start_matches('/').strip_prefix(&self.vault.as_ref()?.above)?);
        let anywhere = || {
            let named = self.by_name.get(tail.rsplit('/').next()?)?.iter().copied();
            let ends_so = |&at: &usize| !tail.contains('/') || link_key(&self.files[at]).ends_with(&format!("/{tail}"));
            let is_secret = |file: &str| file.rsplit('/').skip(1).any(secrecy::names_a_secret);
            named.filter(ends_so).min_by_key(|&at| (is_secret(&self.files[at]), self.files[at].len()))
        };
        let starts = if key.contains('/') && !key.starts_with('.') { ["", &from] } else { [&from, ""] };
        let found = starts.into_iter().find_map(|start| at_path(start, &key)).or_else(from_the_vault).or_else(anywhere);
        found.map(|at| self.files[at].as_str())
    }

    /// The pages with this title or alias.
    pub fn titled(&self, name: &str) -> impl Iterator<Item = &str> {
        let titles = self.by_title.get_or_init(|| {
            let mut titles: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (at, file) in self.files.iter().enumerate().filter(|(_, file)| is_page(file)) {
                let Ok(Note { source, front }) = self.note(file) else { continue };
                let heading =
                    source.text[front.end..].trim_start().lines().next().and_then(|line| line.strip_prefix("# "));
                let names =
                    front.aliases.iter().chain(&front.title).map(String::as_str).chain(heading).chain([stem(file)]);
                names.for_each(|name| titles.entry(words::key(name)).or_default().push(at));
            }
            titles.remove("");
            titles
        });
        titles.get(&words::key(name)).into_iter().flatten().map(|&at| self.files[at].as_str())
    }

    /// The campaign's name for a path, if it is one of its files.
    pub fn file_at(&self, path: &Path) -> Option<&str> {
        let real = self.disk.real_path(Some(path).filter(|_| !self.files.is_empty())?)?;
        let inside = real.strip_prefix(self.disk.real_path(&self.root)?).ok()?.to_string_lossy().replace('\\', "/");
        self.position(&inside).map(|at| self.files[at].as_str())
    }

    pub fn path(&self, file: &str) -> PathBuf {
        if self.root == Path::new(".") { file.into() } else { self.root.join(file) }
    }

    fn read(&self, file: &str) -> Result<Source> {
        self.disk.text(&self.path(file), files::LARGEST_TEXT)
    }

    /// A page or a file of tables.
    pub fn note(&self, file: &str) -> Result<&Note> {
        let at = self
            .position(file)
            .ok_or_else(|| crate::base::diagnostic::Diagnostic::new(format!("there is no file {file}")))?;
        let read = || self.read(file).map(|source| Note { front: FrontMatter::read(&source), source });
        self.notes[at].get_or_init(read).as_ref().map_err(Error::clone)
    }
}
