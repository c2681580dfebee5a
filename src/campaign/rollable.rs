//! What `roll`, `odds`, `export` and plans can name: dice, a table's id, or `FILE#table`.

use std::borrow::Cow;
use std::path::Path;

use super::{Campaign, Shelf, Uses, shelf};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::secrecy::View;
use crate::game::content::Content;
use crate::game::play::rolls::RollTarget;
use crate::table::Tables;

impl Campaign {
    /// A file is looked for from `folder`. The tables that come back hold whatever it may lead to.
    /// `content` is that of the same view.
    pub fn rollable<'c>(
        &self,
        what: &str,
        folder: &Path,
        content: &'c Content,
        (view, uses): (View, &Uses),
    ) -> Result<(Cow<'c, Tables>, RollTarget)> {
        let (name, selector) = self.disk.split_reference(what, folder);
        let path = folder.join(name);
        let shelved = |campaign: &Self, file: &str| {
            if let Some(reason) = (view == View::Player).then(|| campaign.reason_not_to_name(file, uses)).flatten() {
                return Err(Diagnostic::new(format!("{file} is kept from the players: {reason}")).into());
            }
            let mut tables = content.tables.clone();
            let id = Shelf::new(campaign, view).add(file, selector, &mut tables)?;
            Ok((Cow::Owned(tables), RollTarget::Table(id)))
        };
        let looks_like_dice = !what.contains(|c: char| c.is_alphabetic() && !"dDxX".contains(c))
            || (what.starts_with(|c: char| c.is_ascii_digit() || c == '(') && !what.contains('.'));
        if self.disk.size(&path).is_some() && (shelf::holds_tables(name) || content.tables.find(what).is_none()) {
            let other = self.other_holding(&path, 0)?;
            let campaign = other.as_ref().unwrap_or(self);
            shelved(campaign, campaign.file_at(&path).unwrap_or(name))
        } else if let Some(table) = content.tables.find(what) {
            if let Some(rule) = table.rule.filter(|_| !table.is_played(&content.rules_off)) {
                return Err(Diagnostic::new(format!("runescribe.toml switches off the rule “{}”", rule.tag())).into());
            }
            let mut tables = Cow::Borrowed(&content.tables);
            if let Cow::Owned(played) = table.as_played(&content.rules_off, content.tone) {
                tables.to_mut().0.insert(what.into(), played.into());
            }
            Ok((tables, RollTarget::Table(what.into())))
        } else if let Some(file) = self.find_table_file(name, "") {
            shelved(self, file)
        } else if looks_like_dice {
            Ok((Cow::Borrowed(&content.tables), RollTarget::Dice(what.parse()?)))
        } else if shelf::holds_tables(name) {
            Err(Diagnostic::new(format!("there is no file {}", path.display())).into())
        } else {
            Err(Diagnostic::unknown("table", what, content.tables.0.keys().filter(|id| !id.contains(['#', '@'])))
                .into())
        }
    }
}
