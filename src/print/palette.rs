//! The colours and families of fonts that a style can name.

use crate::base::Named;
use crate::base::diagnostic::Diagnostic;

pub type Color = [u8; 3];

pub struct Palette {
    pub colors: Named<Option<Color>>,
    pub families: Vec<String>,
}

impl Palette {
    /// A colour's name, `#rrggbb`, `#rgb` or `none`.
    pub fn color(&self, value: &str) -> Result<Option<Color>, Diagnostic> {
        match (value, self.colors.get(value)) {
            (_, Some(&named)) => Ok(named),
            ("none", _) => Ok(None),
            _ => match value.parse::<svgtypes::Color>() {
                Ok(color) => Ok(Some([color.red, color.green, color.blue])),
                Err(_) => Err(Diagnostic::unknown("colour", value, self.colors.keys())),
            },
        }
    }

    pub fn family(&self, name: &str) -> Result<usize, Diagnostic> {
        self.families
            .iter()
            .position(|family| family == name)
            .ok_or_else(|| Diagnostic::unknown("font", name, &self.families))
    }
}
