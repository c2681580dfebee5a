//! An Obsidian vault: a private notebook, in which a line end breaks the line.

use std::path::Path;

use super::link_key;
use crate::base::files::{self, Files};

pub const SETTINGS: &str = ".obsidian";
/// Where the Templates and Templater plugins keep the name of their folder.
const TEMPLATE_SETTINGS: [(&str, &str); 2] =
    [("templates.json", "folder"), ("plugins/templater-obsidian/data.json", "templates_folder")];

pub struct Vault {
    /// The way from the vault's root to the campaign's, as links give it: empty, or ending in `/`.
    pub above: String,
    /// Folders from the campaign's root, as links give them.
    pub templates: Vec<String>,
}

impl Vault {
    /// The vault that `folder` is, or is inside.
    pub fn around(disk: &dyn Files, folder: &Path) -> Option<Self> {
        let folder = disk.real_path(folder)?;
        let root = folder.ancestors().find(|root| disk.has(&root.join(SETTINGS)))?;
        let parts = folder.strip_prefix(root).ok()?.iter();
        let above: String = parts.map(|part| link_key(&part.to_string_lossy()) + "/").collect();
        let named = |(file, key): (&str, &str)| {
            let source = disk.text(&root.join(SETTINGS).join(file), files::LARGEST_TEXT).ok()?;
            let settings: serde_json::Value = serde_json::from_str(&source.text).ok()?;
            let folder = link_key(settings[key].as_str()?.trim_matches('/'));
            Some(folder.strip_prefix(&above)?.to_owned()).filter(|folder| !folder.is_empty())
        };
        let usual = ["templates", "_templates"].map(String::from);
        Some(Self { templates: TEMPLATE_SETTINGS.into_iter().filter_map(named).chain(usual).collect(), above })
    }
}
