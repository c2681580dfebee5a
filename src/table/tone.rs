//! The voice of a row.

use crate::base::choice::choice;

choice! {
    /// Each tone also has the rows of those before it.
    #[derive(Default)]
    pub enum Tone {
        #[default]
        Grim = "grim",
        Wry = "wry" => "Mixes in droll rows",
    }
}
