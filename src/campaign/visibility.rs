//! May the players see this file? Every output asks here, and a doubt is answered with no.

use std::collections::BTreeSet;
use std::fmt;

use super::{Campaign, SETTINGS_FILE, TABLES_FOLDER, extension, is_page, link_key, relative_to, shelf, stem};
use crate::base::{secrecy, words};
use crate::render::markdown::PageMark;
use crate::render::seal;

#[derive(Debug, Clone, PartialEq)]
pub enum Visibility {
    /// A page of the site, or a table that a command may name.
    Open,
    /// It goes out only as a part of something public.
    WhereUsed,
    Withheld(Reason),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    /// By its path from the root.
    Folder(String),
    Template,
    Name,
    /// With its offset.
    Mark(PageMark, usize),
    /// It takes the place of the generators' secrets or motives.
    StandsIn,
    /// It was written in the GM's view.
    GmsCopy,
    /// Only chosen pages are public, and it is not one.
    NotChosen,
}

/// Why only chosen pages are public.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choosing {
    Vault,
    Listed,
    Marked,
    /// They were when this was last built.
    AsBefore,
}

/// What public pages use, or a command names.
#[derive(Debug, Clone, Default)]
pub struct Uses {
    /// Such as `creature:salthound` and `table:rumours`. None stands for everything.
    pub names: Option<BTreeSet<String>>,
    pub files: BTreeSet<String>,
}

impl Uses {
    pub fn key(kind: &str, name: &str) -> String {
        format!("{}:{}", words::key(kind), words::key(name))
    }

    pub fn has(&self, kind: &str, name: &str) -> bool {
        self.names.as_ref().is_none_or(|names| names.contains(&Self::key(kind, name)))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Folder(folder) => return write!(f, "it is in the folder “{folder}”"),
            Self::Template => "it is one of the vault’s templates",
            Self::Name => "its name says that it is secret",
            Self::Mark(PageMark::Secret, _) => "it is marked to be kept from the players",
            Self::Mark(PageMark::Unreadable, _) => "its front matter cannot be read",
            Self::Mark(PageMark::Drawing, _) => "it is an Excalidraw drawing",
            Self::StandsIn => "it holds the generators’ secrets or motives",
            Self::GmsCopy => "it was written in the GM’s view",
            Self::NotChosen => "it is not marked to be published",
        })
    }
}

/// The outermost folder of `file` that is secret by its name, of those after the first `skipped`.
fn secret_folder(file: &str, skipped: usize) -> Option<&str> {
    let ends = file.match_indices('/').map(|(end, _)| &file[..end]);
    ends.skip(skipped).find(|folder| secrecy::names_a_secret(folder.rsplit('/').next().unwrap_or(folder)))
}

/// An entry of `publish`, as links give paths.
fn path_key(entry: &str) -> String {
    link_key(&relative_to("", entry.trim()).unwrap_or_else(|| entry.into()))
}

fn is_within(file_key: &str, folder_key: &str) -> bool {
    folder_key.is_empty()
        || file_key.strip_prefix(folder_key).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Campaign {
    pub fn standing(&self, file: &str) -> &Visibility {
        match self.position(file) {
            Some(at) => self.standings[at].get_or_init(|| self.judge(file)),
            None => &Visibility::Withheld(Reason::NotChosen),
        }
    }

    pub fn reason_to_withhold(&self, file: &str) -> Option<&Reason> {
        if let Visibility::Withheld(reason) = self.standing(file) { Some(reason) } else { None }
    }

    pub fn is_withheld(&self, file: &str) -> bool {
        self.reason_to_withhold(file).is_some()
    }

    fn judge(&self, file: &str) -> Visibility {
        let listed = self.listed_depth(file);
        let has_id = shelf::is_in_tables(file);
        if let Some(reason) = self.by_place(file, listed.unwrap_or(0)).or_else(|| self.by_contents(file)) {
            Visibility::Withheld(reason)
        } else if self.is_invited(file) || listed.is_some_and(|depth| depth > 0 || !has_id) {
            Visibility::Open
        } else if has_id || !is_page(file) {
            Visibility::WhereUsed
        } else if self.choosing().is_none() {
            Visibility::Open
        } else {
            Visibility::Withheld(Reason::NotChosen)
        }
    }

    /// How many parts of the path the longest entry of `publish` names, if any covers it.
    fn listed_depth(&self, file: &str) -> Option<usize> {
        let entries = self.settings.publish.as_ref()?.iter().map(|entry| path_key(entry));
        let key = link_key(file);
        entries.filter(|entry| is_within(&key, entry)).map(|entry| entry.split_terminator('/').count()).max()
    }

    /// The first `named` parts of the path are public outright, whatever they are called.
    fn by_place(&self, file: &str, named: usize) -> Option<Reason> {
        let is_template = |folder: &String| folder.split('/').count() > named && is_within(&link_key(file), folder);
        if let Some(folder) = self.secret_root.as_deref().or(secret_folder(file, named)) {
            Some(Reason::Folder(folder.into()))
        } else if self.vault.iter().flat_map(|vault| &vault.templates).any(is_template) {
            Some(Reason::Template)
        } else {
            (file.split('/').count() > named && secrecy::is_a_secret_title(stem(file))).then_some(Reason::Name)
        }
    }

    fn by_contents(&self, file: &str) -> Option<Reason> {
        if file.rsplit('/').next()?.split('.').skip(1).any(|part| part.eq_ignore_ascii_case("excalidraw")) {
            return Some(Reason::Mark(PageMark::Drawing, 0));
        }
        if shelf::holds_tables(file) {
            let Ok(note) = self.note(file) else { return Some(Reason::Mark(PageMark::Unreadable, 0)) };
            if let Some((mark, offset)) = note.front.mark {
                return Some(Reason::Mark(mark, offset));
            }
            if shelf::stands_in_for_secrets(file, &note.source) {
                return Some(Reason::StandsIn);
            }
        }
        // A saved file has a player's view of its own.
        let has_one_view = !is_page(file) && !matches!(extension(file).as_str(), "toml" | "json");
        (has_one_view && seal::is_gms_copy(&*self.disk, &self.path(file))).then_some(Reason::GmsCopy)
    }

    fn is_invited(&self, file: &str) -> bool {
        is_page(file) && self.note(file).is_ok_and(|note| note.front.is_invited)
    }

    /// None, if every page that is not secret is public.
    pub fn choosing(&self) -> Option<Choosing> {
        *self.choosing.get_or_init(|| match () {
            () if self.settings.publish.is_some() => Some(Choosing::Listed),
            () if self.vault.is_some() => Some(Choosing::Vault),
            () if self.files.iter().any(|file| self.is_invited(file)) => Some(Choosing::Marked),
            () => self.was_choosing.then_some(Choosing::AsBefore),
        })
    }

    /// Whether its changes to the built-in tables show in the public rules, even where no page of the GM's asks for them.
    pub(super) fn changes_public_rules(&self, file: &str) -> bool {
        let is_chosen = || self.listed_depth(file).is_some() || self.is_invited(file);
        let must_be_chosen =
            || if extension(file) == "toml" { self.vault.is_some() } else { self.choosing().is_some() };
        !self.is_withheld(file) && (is_chosen() || !must_be_chosen())
    }

    /// Why a command in the player's view may not name it.
    pub(super) fn reason_not_to_name(&self, file: &str, uses: &Uses) -> Option<&Reason> {
        let is_used = || shelf::is_in_tables(file) || uses.files.contains(file) || self.choosing().is_none();
        match self.standing(file) {
            Visibility::WhereUsed if !is_used() => Some(&Reason::NotChosen),
            _ => self.reason_to_withhold(file),
        }
    }

    /// Whether a link in `from` names a file that is withheld, or one not yet written in a secret folder.
    pub fn names_a_secret(&self, name: &str, from: &str) -> bool {
        match self.find(name, from) {
            Some(file) => self.is_withheld(file),
            None => {
                secret_folder(name, self.listed_depth(name.trim_start_matches("./")).unwrap_or(0)).is_some()
                    || self.titled(name).any(|file| self.is_withheld(file))
            }
        }
    }

    /// The folders that are secret by their names.
    pub fn secret_folders(&self) -> BTreeSet<&str> {
        self.files.iter().filter_map(|file| secret_folder(file, self.listed_depth(file).unwrap_or(0))).collect()
    }

    /// The entries of `publish` that name nothing.
    pub fn idle_entries(&self) -> impl Iterator<Item = &String> {
        let is_idle = |entry: &&String| {
            let entry = path_key(entry);
            !self.files.iter().any(|file| is_within(&link_key(file), &entry))
        };
        self.settings.publish.iter().flatten().filter(is_idle)
    }
}

impl Choosing {
    /// What a build says of it.
    pub fn advice(self) -> String {
        let how =
            format!("Put publish: true in a page’s front matter, or list folders under publish in {SETTINGS_FILE}");
        match self {
            Self::Vault => format!("This is an Obsidian vault, so nothing in it is public until you mark it.\n{how}."),
            Self::Listed => {
                format!("To publish more, list it under publish in {SETTINGS_FILE}, or mark it publish: true.")
            }
            Self::Marked => "Only the pages marked publish: true are public.".into(),
            Self::AsBefore => format!(
                "The last build had only chosen pages, so this one has too.\n{how}; publish = [\".\"] is every page outside {TABLES_FOLDER}."
            ),
        }
    }
}
