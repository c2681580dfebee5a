//! Named colours, fonts and styles.

use std::borrow::Cow;

use serde::Deserialize;

use super::fonts::Fonts;
use super::palette::{Color, Palette};
use super::style::Style;
use crate::base::Named;
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Error, Result};

#[derive(Deserialize)]
struct ThemeFile {
    colors: Named<String>,
    /// Other sets of colours, chosen by name.
    themes: Named<Named<String>>,
    fonts: Named<Vec<String>>,
    styles: Named<Named<String>>,
}

pub struct Theme {
    pub(super) palette: Palette,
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
            let chosen = themes.swap_remove(&crate::base::words::slug(variant));
            colors.extend(chosen.ok_or_else(|| Diagnostic::unknown("theme", variant, themes.keys()))?);
        }
        let fonts = Fonts::new(&fonts, font_file).map_err(|(name, error)| file.mention(&name).blame(error))?;
        let palette = Palette { colors: Named::default(), families: fonts.families.clone() };
        let mut theme = Self { palette, fonts, styles, pictures: Named::default() };
        let mut mistakes = Error::default();
        for (name, value) in colors {
            let color = mistakes.note(theme.palette.color(&value).map_err(|found| file.mention(&value).blame(found)));
            theme.palette.colors.insert(name, color.flatten());
        }
        for (name, properties) in &theme.styles {
            let place = file.get("styles").and_then(|styles| styles.get(name)).unwrap_or(file);
            for (property, value) in properties {
                mistakes.note(
                    Style::default()
                        .set(property, value, &theme.palette)
                        .map_err(|found| place.mention(property).blame(found)),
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
        self.palette.colors.iter().map(|(name, color)| (name.clone(), css(color))).collect()
    }

    pub(super) fn has_style(&self, name: &str) -> bool {
        self.styles.contains_key(name)
    }

    pub(super) fn apply(&self, name: &str, style: &mut Style) -> std::result::Result<(), Diagnostic> {
        let properties = self.styles.get(name).ok_or_else(|| Diagnostic::unknown("style", name, self.styles.keys()))?;
        properties.iter().try_for_each(|(property, value)| style.set(property, value, &self.palette))
    }
}
