//! Named colours, fonts and styles.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Deserialize;

use super::fonts::Fonts;
use super::style::{Color, Style};
use crate::data::Node;
use crate::diagnostic::{Diagnostic, Error, Result};

type Named<T> = IndexMap<String, T>;

#[derive(Deserialize)]
struct ThemeFile {
    colors: Named<String>,
    /// Other sets of colours, chosen by name.
    themes: Named<Named<String>>,
    fonts: Named<Vec<String>>,
    styles: Named<Named<String>>,
}

pub struct Theme {
    colors: Named<Option<Color>>,
    pub(super) fonts: Fonts,
    styles: Named<Named<String>>,
    /// What `<img src>` can name.
    pub pictures: Named<Jpeg>,
}

/// In RGB.
#[derive(Clone)]
pub struct Jpeg {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Theme {
    /// `variant` picks a set of colours under `[themes]`; `font_file` gives a font's bytes by file name.
    pub fn new(
        file: &Node,
        variant: Option<&str>,
        font_file: impl Fn(&str) -> Result<Cow<'static, [u8]>>,
    ) -> Result<Self> {
        let ThemeFile { mut colors, mut themes, fonts, styles } = file.read()?;
        if let Some(variant) = variant {
            let chosen = themes.swap_remove(&crate::words::slug(variant));
            colors.extend(chosen.ok_or_else(|| Diagnostic::unknown("theme", variant, themes.keys()))?);
        }
        let fonts = Fonts::new(&fonts, font_file).map_err(|(name, error)| file.mention(&name).blame(error))?;
        let mut theme = Self { colors: Named::new(), fonts, styles, pictures: Named::new() };
        let mut mistakes = Error::default();
        for (name, value) in colors {
            let color = mistakes.note(theme.color(&value).map_err(|found| file.mention(&value).blame(found)));
            theme.colors.insert(name, color.flatten());
        }
        for (name, properties) in &theme.styles {
            let place = file.get("styles").and_then(|styles| styles.get(name)).unwrap_or(file);
            for (property, value) in properties {
                mistakes.note(
                    Style::default().set(property, value, &theme).map_err(|found| place.mention(property).blame(found)),
                );
            }
        }
        mistakes.or(theme)
    }

    /// Each colour as CSS writes it.
    pub fn css_colors(&self) -> Named<String> {
        let css = |color: &Option<Color>| {
            color.map_or("transparent".into(), |[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
        };
        self.colors.iter().map(|(name, color)| (name.clone(), css(color))).collect()
    }

    /// A colour's name, `#rrggbb`, `#rgb` or `none`.
    pub(super) fn color(&self, value: &str) -> std::result::Result<Option<Color>, Diagnostic> {
        match (value, self.colors.get(value)) {
            (_, Some(&named)) => Ok(named),
            ("none", _) => Ok(None),
            _ => match value.parse::<svgtypes::Color>() {
                Ok(color) => Ok(Some([color.red, color.green, color.blue])),
                Err(_) => Err(Diagnostic::unknown("colour", value, self.colors.keys())),
            },
        }
    }

    pub(super) fn has_style(&self, name: &str) -> bool {
        self.styles.contains_key(name)
    }

    pub(super) fn apply(&self, name: &str, style: &mut Style) -> std::result::Result<(), Diagnostic> {
        let properties = self.styles.get(name).ok_or_else(|| Diagnostic::unknown("style", name, self.styles.keys()))?;
        properties.iter().try_for_each(|(property, value)| style.set(property, value, self))
    }
}
