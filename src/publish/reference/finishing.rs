//! The tables on pages whose rows lead to further rolls, which the engine makes.

use std::collections::BTreeSet;

use crate::campaign::{Campaign, Shelf, TablePlace};
use crate::game::content::Content;
use crate::game::terms::Edition;
use crate::render::View;
use crate::render::kit::PageTable;
use crate::render::markdown::Grid;
use crate::table::Tables;

pub struct Unfinished {
    id: String,
    /// None for one of the content's own.
    place: Option<(String, TablePlace)>,
}

pub struct Finishing {
    pub ids: BTreeSet<String>,
    /// Those, all that they lead to, and the rest of the content's.
    pub tables: Tables,
}

impl Unfinished {
    pub fn listed(id: &str) -> Self {
        Self { id: id.into(), place: None }
    }

    /// Its id does not give away the name of the file.
    pub fn in_file(file: &str, place: TablePlace) -> Self {
        let id = format!("page-{:08x}", crc32fast::hash(format!("{file} {place:?}").as_bytes()));
        Self { id, place: Some((file.into(), place)) }
    }

    /// Tells `grid` how to name it to the engine, if it has need of that.
    pub fn shown_in(self, grid: &mut Grid, edition: Option<Edition>) -> Option<Self> {
        let is_needed = grid.dice.is_some() && grid.rows.iter().any(|row| row.is_unfinished);
        grid.in_the_engine = is_needed.then(|| PageTable { id: self.id.clone(), edition });
        is_needed.then_some(self)
    }
}

impl Finishing {
    pub fn new(campaign: &Campaign, content: &Content, view: View, all: &[Unfinished]) -> Self {
        let mut tables = content.tables.clone();
        let in_files = all.iter().filter_map(|table| Some((table.id.as_str(), table.place.as_ref()?)));
        Shelf::new(campaign, view).add_as(in_files.map(|(id, (file, place))| (id, file.as_str(), place)), &mut tables);
        Self { ids: all.iter().map(|table| table.id.clone()).collect(), tables }
    }
}
