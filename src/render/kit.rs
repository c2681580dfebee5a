//! What a site hands to the engine in a browser, which holds only code.

use serde::{Deserialize, Serialize};

use super::templates::PackedTemplates;
use crate::game::content::PackedContent;
use crate::game::terms::Edition;

#[derive(Serialize, Deserialize)]
pub struct EngineKit {
    pub content: PackedContent,
    pub templates: PackedTemplates,
    /// The first is for an order that names none.
    pub editions: Vec<Edition>,
    pub theme: Option<String>,
    pub code_checksum: u32,
    /// A command gives what the engine does, which it would not under rules that the site lacks.
    pub has_commands: bool,
    /// The folder that a command must name.
    pub campaign: Option<String>,
}

/// A table on a page, as the page names it to the engine.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageTable {
    pub id: String,
    /// That of the page, which may lack some of the rows.
    pub edition: Option<Edition>,
}
