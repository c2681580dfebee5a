//! `runescribe.toml`: defaults for the commands, and what a campaign plays with and publishes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::base::data::Node;
use crate::base::diagnostic::Result;
use crate::base::files::{self, Files};
use crate::game::terms::Edition;
use crate::print::Paper;
use crate::render::Layout;
use crate::table::{OptionalRule, Tone};

pub const SETTINGS_FILE: &str = "runescribe.toml";

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The campaign's name, for its site and book.
    pub title: Option<String>,
    pub edition: Option<Edition>,
    pub tone: Option<Tone>,
    pub paper: Option<Paper>,
    pub layout: Option<Layout>,
    pub theme: Option<String>,
    pub content: Option<PathBuf>,
    pub templates: Option<PathBuf>,
    pub base_url: Option<String>,
    /// If given, only the pages in these folders, and those marked, are public.
    pub publish: Option<Vec<String>>,
    pub rules: BTreeMap<OptionalRule, bool>,
    /// The folder that `--content` named.
    #[serde(skip)]
    pub asked_for: Option<PathBuf>,
}

impl Settings {
    /// The settings in `folder`, or none if it has no such file. Their paths are from that folder.
    pub fn of(disk: &dyn Files, folder: &Path) -> Result<Self> {
        let path = folder.join(SETTINGS_FILE);
        if !disk.has(&path) {
            return Ok(Self::default());
        }
        let settings: Self = Node::from_toml(&disk.text(&path, files::LARGEST_TEXT)?)?.read()?;
        let [content, templates] =
            [&settings.content, &settings.templates].map(|path| path.as_ref().map(|path| folder.join(path)));
        Ok(Self { content, templates, ..settings })
    }

    /// These settings, with `others` wherever these are silent.
    pub fn or(self, others: Self) -> Self {
        Self {
            title: self.title.or(others.title),
            edition: self.edition.or(others.edition),
            tone: self.tone.or(others.tone),
            paper: self.paper.or(others.paper),
            layout: self.layout.or(others.layout),
            theme: self.theme.or(others.theme),
            content: self.content.or(others.content),
            templates: self.templates.or(others.templates),
            base_url: self.base_url.or(others.base_url),
            publish: self.publish.or(others.publish),
            asked_for: others.asked_for,
            rules: others.rules.into_iter().chain(self.rules).collect(),
        }
    }

    pub fn edition(&self, asked: Option<Edition>) -> Edition {
        asked.or(self.edition).unwrap_or_default()
    }

    pub fn rules_off(&self) -> Vec<OptionalRule> {
        self.rules.iter().filter(|(_, is_on)| !**is_on).map(|(&rule, _)| rule).collect()
    }
}
