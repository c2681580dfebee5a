//! Cards as a file, just as `sheet` would write them.

use serde::Deserialize;
use serde_json::{Value, json};

use super::card::{self, Card};
use super::{Workbench, refusal};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::game::batch::Batch;
use crate::game::kinds::Thing;
use crate::print::Paper;
use crate::render::{self, Format, LONGEST_FILE_STEM, Layout, Options, View};

#[derive(Deserialize)]
pub struct FileWanted {
    cards: Vec<Card>,
    view: View,
    format: Format,
    #[serde(default)]
    layout: Layout,
    #[serde(default)]
    paper: Paper,
    #[serde(default)]
    fillable: bool,
    #[serde(default)]
    duplex: bool,
    #[serde(default)]
    magic_page: bool,
}

impl Workbench {
    pub(super) fn download(&self, wanted: &FileWanted, bytes: &mut Vec<u8>) -> Result<Value> {
        let FileWanted { view, format, layout, paper, fillable, duplex, magic_page, .. } = *wanted;
        let mut things = Vec::new();
        for card in &wanted.cards {
            let mut own = self.things_of(card)?;
            if card.stamp != self.stamp && !format.is_saved() {
                own.iter_mut().for_each(Thing::forget_command);
            }
            things.extend(
                own.into_iter().map(|thing| card::shown(thing, if format.is_saved() { View::Gm } else { view })),
            );
        }
        let first = things.first().ok_or_else(|| Diagnostic::new("there is nothing to download"))?;
        let title = match things.len() {
            1 => card::shown(first.clone(), view).name().into(),
            _ if things.iter().all(|thing| thing.kind() == first.kind()) => first.about().title.into(),
            _ => String::new(),
        };
        let options = Options { view, layout, paper, fillable, duplex, magic_page, ..self.options.clone() };
        let mut rendered = render::things(&Batch::Listed(&things), format, &self.templates, &options)?;
        if view == View::Player && format.is_saved() {
            rendered
                .warnings
                .push(Diagnostic::new("this is a saved file, so it keeps its secrets even in the player’s view"));
        }
        *bytes = rendered.bytes;
        let name = format!("{}.{}", words::file_stem(&title, LONGEST_FILE_STEM, "runescribe"), format.extension());
        Ok(json!({ "name": name, "warnings": refusal::messages(&rendered.warnings) }))
    }
}
