//! The built-in templates, theme and fonts, with a GM's own laid over them by name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::{Engine, Medium, Terminal};
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::embedded;
use crate::base::files::{self, Files};
use crate::game::kinds::KINDS;
use crate::print::Theme;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

const THEME: &str = "print/theme.toml";
pub(super) const BLOCK: &str = "things/block.tera";
/// It stands for a kind, to choose its template.
pub(super) const EXPLANATION: &str = "explanation";
const FONTS: &str = "fonts/";
const LARGEST_FONT: u64 = 64 * files::MEBIBYTE;

#[derive(Clone)]
pub struct Templates {
    texts: BTreeMap<String, Source>,
    fonts: BTreeMap<String, Cow<'static, [u8]>>,
    own_theme: Option<Source>,
}

/// Those that write things, without their fonts or the places that they were read from.
#[derive(Serialize, Deserialize)]
pub struct PackedTemplates {
    texts: BTreeMap<String, String>,
    own_theme: Option<String>,
}

impl PackedTemplates {
    pub fn unpacked(self) -> Templates {
        let source = |name: &str, text| Source::new(format!("templates/{name}"), text);
        Templates {
            texts: self.texts.into_iter().map(|(name, text)| (name.clone(), source(&name, text))).collect(),
            fonts: BTreeMap::new(),
            own_theme: self.own_theme.map(|text| source(THEME, text)),
        }
    }
}

fn is_font(name: &str) -> bool {
    name.starts_with(FONTS) || name.ends_with(".woff2")
}

/// Tera includes a template only by a fixed name, so the one that chooses by kind is written from the list of kinds.
fn block() -> String {
    let branch = |(kind, template): (&str, &str)| {
        format!("{{%- if kind == \"{kind}\" %}}{{% include \"things/{template}.tera\" %}}{{% endif -%}}\n")
    };
    KINDS.iter().map(|about| (about.name, about.template)).chain([(EXPLANATION, EXPLANATION)]).map(branch).collect()
}

impl Templates {
    pub fn built_in() -> Self {
        let mut templates = Self { texts: BTreeMap::new(), fonts: BTreeMap::new(), own_theme: None };
        for (name, file) in embedded::files(&BUILT_IN) {
            if is_font(&name) {
                templates.fonts.insert(name, file.contents().into());
            } else {
                let source = Source::new(format!("templates/{name}"), file.contents_utf8().unwrap_or_default());
                templates.texts.insert(name, source);
            }
        }
        templates.texts.insert(BLOCK.into(), Source::new(format!("templates/{BLOCK}"), block()));
        templates
    }

    pub fn built_in_file(name: &str) -> Option<&'static [u8]> {
        BUILT_IN.get_file(name).map(include_dir::File::contents)
    }

    /// The built-in templates, with the files in `folder` in place of those of the same name.
    pub fn open(disk: &dyn Files, folder: Option<&Path>) -> Result<Self> {
        let Some(folder) = folder else { return Ok(Self::built_in()) };
        let (mut templates, mut mistakes) = (Self::built_in(), Error::default());
        for name in disk.below(folder, &|_| false)? {
            let path = folder.join(&name);
            let known = templates.names().find(|known| known.eq_ignore_ascii_case(&name)).map(str::to_owned);
            match known.or(name.starts_with(FONTS).then(|| name.clone())) {
                Some(name) if is_font(&name) => templates
                    .fonts
                    .extend(mistakes.note(disk.bytes(&path, LARGEST_FONT)).map(|bytes| (name, bytes.into()))),
                Some(name) if name == THEME => {
                    templates.own_theme = mistakes.note(disk.text(&path, files::LARGEST_TEXT))
                }
                Some(name) => templates
                    .texts
                    .extend(mistakes.note(disk.text(&path, files::LARGEST_TEXT)).map(|source| (name, source))),
                None => {
                    let unknown = Diagnostic::unknown("template", &name, templates.names());
                    mistakes
                        .add(Diagnostic { message: format!("{} overrides no template", path.display()), ..unknown });
                }
            }
        }
        mistakes.or(templates)
    }

    pub fn packed(&self) -> PackedTemplates {
        let writes_things = |name: &str| matches!(name.split('/').collect::<Vec<_>>()[..], [_, _] | [_, "sheet", _]);
        let texts = self.texts.iter().filter(|(name, _)| writes_things(name));
        PackedTemplates {
            texts: texts.map(|(name, source)| (name.clone(), source.text.to_string())).collect(),
            own_theme: self.own_theme.as_ref().map(|source| source.text.to_string()),
        }
    }

    /// Those of pages, and those that the theme may print with.
    pub fn fonts_in_use(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let themes = [Some(&self.texts[THEME]), self.own_theme.as_ref()];
        let is_used = move |name: &str| {
            name.strip_prefix(FONTS).is_none_or(|file| themes.iter().flatten().any(|theme| theme.text.contains(file)))
        };
        self.fonts.iter().map(|(name, bytes)| (name.as_str(), &**bytes)).filter(move |(name, _)| is_used(name))
    }

    pub fn add_font(&mut self, name: String, bytes: Vec<u8>) {
        self.fonts.insert(name, bytes.into());
    }

    /// Finds the mistakes that show before anything is rendered.
    pub fn check(&self, theme: Option<&str>) -> Result<()> {
        let mut mistakes = Error::default();
        mistakes.note(self.theme(theme));
        for medium in [Medium::Text(Terminal::default()), Medium::Markdown, Medium::Html, Medium::Print] {
            mistakes.note(Engine::new(self, medium, &["sheet", "prep", "reports", "book", "site"]));
        }
        mistakes.or(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.texts.keys().chain(self.fonts.keys()).map(String::as_str)
    }

    pub fn source(&self, name: &str) -> Option<&Source> {
        self.texts.get(name)
    }

    pub fn bytes(&self, name: &str) -> Result<&[u8]> {
        let found = self.fonts.get(name).map(AsRef::as_ref).or(self.source(name).map(|source| source.text.as_bytes()));
        found.ok_or_else(|| Diagnostic::unknown("template", name, self.names()).into())
    }

    /// The templates directly in any of `folders`.
    pub(super) fn within(&self, folders: &[String]) -> impl Iterator<Item = (&str, &Source)> {
        let is_wanted = |name: &str| {
            name != THEME
                && name.rsplit_once('/').is_some_and(|(folder, _)| folders.iter().any(|wanted| wanted == folder))
        };
        self.texts.iter().filter(move |(name, _)| is_wanted(name)).map(|(name, source)| (name.as_str(), source))
    }

    pub fn theme(&self, variant: Option<&str>) -> Result<Theme> {
        let mut theme = Node::from_toml(&self.texts[THEME])?;
        if let Some(source) = &self.own_theme {
            let own = Node::from_toml(source)?;
            // A new colour must be used somewhere, or it is a slip for an old one.
            for entry in own.get("colors").or(own.get("colours")).map_or(&[][..], Node::entries) {
                let known = theme.get("colors").map_or(&[][..], Node::entries).iter().map(|known| &known.key);
                let uses: usize =
                    self.texts.values().chain([source]).map(|source| source.text.matches(&*entry.key).count()).sum();
                if uses == 1 && !known.clone().any(|known| known.eq_ignore_ascii_case(&entry.key)) {
                    return Err(entry.node.blame(Diagnostic::unknown("colour", &entry.key, known)));
                }
            }
            theme.overlay(own);
        }
        let files =
            || self.fonts.keys().filter_map(|name| name.strip_prefix(FONTS)).filter(|name| !name.ends_with(".txt"));
        Theme::new(&theme, variant, |file| {
            self.fonts
                .get(&format!("{FONTS}{file}"))
                .cloned()
                .ok_or_else(|| Diagnostic::unknown("font file", file, files()).into())
        })
    }
}
