//! Finds a GM's tables in their files, and follows the rolls that lead from one to another.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::table_file::{Found, TableFile};
use super::{Campaign, TABLES_FOLDER, Uses, extension, is_page, stem};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::lazy::Lazy;
use crate::base::secrecy::View;
use crate::base::words;
use crate::game::content::{self, Reach, Sheets};
use crate::render::markdown::{FrontMatter, Readers};
use crate::table::read::{self, Sheet};
use crate::table::{Origin, Table, Tables};

/// Stands between a table's name and the one column of it that is wanted.
pub(super) const COLUMN: char = '\u{1e}';
const TABLE_EXTENSIONS: [&str; 6] = ["md", "markdown", "csv", "tsv", "txt", "text"];

pub struct Shelf<'s> {
    campaign: &'s Campaign,
    view: View,
    files: FxHashMap<&'s str, Arc<TableFile>>,
    /// Tables that have an id, and are still to be read.
    pending: Vec<WantedTable<'s>>,
    seen: FxHashSet<WantedTable<'s>>,
}

/// A file, the position of a table in it, and the name of a column or nothing.
type WantedTable<'s> = (&'s str, usize, String);

/// Where in its file a table is.
#[derive(Debug)]
pub enum TablePlace {
    Named(String),
    /// That of one of its rows.
    Offset(usize),
}

pub fn holds_tables(file: &str) -> bool {
    TABLE_EXTENSIONS.contains(&extension(file).as_str())
}

impl<'s> Shelf<'s> {
    /// In the player's view nothing secret is read, and a table in a file that is withheld is only a blank.
    pub fn new(campaign: &'s Campaign, view: View) -> Self {
        Self { campaign, view, files: FxHashMap::default(), pending: Vec::new(), seen: FxHashSet::default() }
    }

    fn may_show(&self, file: &str) -> bool {
        self.view == View::Gm || !self.campaign.is_withheld(file)
    }

    /// Adds one table of `file`, and all that it leads to, and returns its id.
    pub fn add(&mut self, file: &'s str, selector: &str, tables: &mut Tables) -> Result<String> {
        let position = self.open(file)?.select(selector)?;
        let id = self.queue(file, position, "");
        self.read_pending(tables);
        Ok(id)
    }

    /// Adds tables under the ids given for them, with all that they lead to. One that is not there is passed over.
    pub fn add_as(&mut self, wanted: impl Iterator<Item = (&'s str, &'s str, &'s TablePlace)>, tables: &mut Tables) {
        let queue = |(id, file, place): (&'s str, &'s str, &TablePlace)| {
            let opened = self.open(file).ok()?;
            let position = match place {
                TablePlace::Named(selector) => opened.select(selector).ok()?,
                TablePlace::Offset(offset) => opened.holding(*offset)?,
            };
            Some((id, self.queue(file, position, "")))
        };
        let queued: Vec<_> = wanted.filter_map(queue).collect();
        self.read_pending(tables);
        queued.into_iter().for_each(|(id, own)| _ = tables.0.insert(id.into(), tables.0[&own].clone()));
    }

    /// Adds every table in `files` that is meant to be rolled.
    pub fn add_all(&mut self, files: impl Iterator<Item = &'s str>, tables: &mut Tables) -> Result<()> {
        let mut mistakes = Error::default();
        for file in files {
            let Some(opened) = mistakes.note(self.open(file)) else { continue };
            let is_rolled = |found: &Found| !found.is_list && (!is_page(file) || found.sheet.is_meant_for_rolling());
            opened
                .sheets
                .iter()
                .enumerate()
                .filter(|(_, found)| is_rolled(found))
                .for_each(|(at, _)| _ = self.queue(file, at, ""));
        }
        self.read_pending(tables);
        mistakes.or(())
    }

    /// The tables under `tables/` have ids, and take the place of built-in ones.
    pub(super) fn add_tables_folder(
        &mut self,
        tables: &mut Tables,
        catalogs: &[String],
        reach: &dyn Fn(&str) -> Reach,
        uses: &Uses,
    ) -> Result<Sheets> {
        let (mut mistakes, mut sheets) = (Error::default(), Sheets::default());
        let mut owners: FxHashMap<String, &str> = FxHashMap::default();
        for file in self.campaign.files.iter().filter(|file| has_ids(file)) {
            let Some(opened) = mistakes.note(self.open(file)) else { continue };
            for at in opened.numbered() {
                let id = id_of(file, &opened, at);
                if catalogs.contains(&id) {
                    mistakes.add(
                        Diagnostic::new(format!(
                            "{} cannot take the place of {id}, whose rows have figures",
                            opened.source.name
                        ))
                        .hint(format!("change it in TOML, or rename the table; `runescribe copy {id}` gives a start")),
                    );
                } else if let Some(other) = owners.insert(id.clone(), file) {
                    mistakes.add(
                        Diagnostic::new(format!("{other} and {file} both have a table “{id}”"))
                            .hint("rename a file or a heading"),
                    );
                } else if !tables.0.contains_key(&id)
                    || reach(file) == Reach::All
                    || (reach(file) == Reach::WhereUsed && uses.has("table", &id))
                {
                    self.queue(file, at, "");
                    sheets.given.push((id.clone(), opened.source.name.clone()));
                    tables.0.entry(id).or_insert_with(|| Table::default().into());
                } else {
                    sheets.left_out.push((id, opened.source.name.clone()));
                }
            }
        }
        self.read_pending(tables);
        mistakes.or(sheets)
    }

    fn queue(&mut self, file: &'s str, position: usize, column: &str) -> String {
        let wanted = (file, position, column.to_owned());
        let id = self.id(&wanted);
        if self.seen.insert(wanted.clone()) {
            self.pending.push(wanted);
        }
        id
    }

    fn id(&self, (file, position, column): &WantedTable) -> String {
        let id = id_of(file, &self.files[file], *position);
        if column.is_empty() { id } else { format!("{id}#{column}") }
    }

    fn read_pending(&mut self, tables: &mut Tables) {
        let mut read = Vec::new();
        while let Some(wanted) = self.pending.pop() {
            let (id, (file, position, column)) = (self.id(&wanted), wanted);
            let opened = self.files[file].clone();
            let sheet = &opened.sheets[position].sheet;
            let table = if self.may_show(file) {
                self.table(file, &opened, sheet, &column, tables).unwrap_or_else(|fault| faulty(&sheet.title, fault))
            } else {
                Table::blank()
            };
            tables.0.insert(id.clone(), table.into());
            read.push((id, opened, position));
        }
        if read.is_empty() {
            return;
        }
        let endless: Vec<String> = tables.endless().into_iter().map(str::to_owned).collect();
        let looping: Vec<String> = endless.iter().take(8).map(|id| tables.0[id].title.to_lowercase()).collect();
        let endless: FxHashSet<String> = endless.into_iter().collect();
        for (id, opened, position) in read.into_iter().filter(|(id, ..)| endless.contains(id)) {
            let sheet = &opened.sheets[position].sheet;
            let found = Diagnostic::new(format!(
                "a roll on this table never ends: every row leads into the loop of {}",
                words::list(&looping, "and")
            ));
            tables
                .0
                .insert(id, Lazy::from(faulty(&sheet.title, found.at(&opened.source, sheet.lines[0].offset).into())));
        }
    }

    fn table(
        &mut self,
        file: &'s str,
        opened: &TableFile,
        sheet: &Sheet,
        column: &str,
        tables: &mut Tables,
    ) -> Result<Table> {
        let shape = read::Shape::of(sheet)
            .and_then(|shape| shape.only(column, sheet))
            .map_err(|(offset, found)| found.at(&opened.source, offset))?;
        let mut table = sheet.table_in(&shape, &opened.source)?;
        for (row, entry) in table.rows.iter_mut().zip(&shape.entries) {
            row.text.rename_references(&mut |reference| {
                self.follow(reference, file, opened, tables).unwrap_or_else(|fault| {
                    // Only a roll that reaches this row is refused.
                    let offset = sheet.lines[entry.lines[0]].offset;
                    let id = format!("{file}@{offset}:{reference}");
                    tables.0.insert(
                        id.clone(),
                        Lazy::from(if self.view == View::Gm {
                            faulty("…", fault.at(&opened.source, offset))
                        } else {
                            Table::blank()
                        }),
                    );
                    id
                })
            });
        }
        Ok(table)
    }

    /// A table in the same file, one with an id, or one in another file.
    fn follow(&mut self, reference: &str, file: &'s str, opened: &TableFile, tables: &Tables) -> Result<String> {
        let (reference, column) = reference.split_once(COLUMN).unwrap_or((reference, ""));
        if let Some(&position) = opened.named.get(&words::key(reference)).filter(|_| !reference.contains(['#', '^'])) {
            return Ok(self.queue(file, position, column));
        }
        let (note, selector) = reference.split_at(reference.find(['#', '^']).unwrap_or(reference.len()));
        if let Some(id) = [reference.to_owned(), words::slug(reference)]
            .into_iter()
            .find(|id| selector.is_empty() && column.is_empty() && tables.0.contains_key(id))
        {
            return Ok(id);
        }
        let other = if note.is_empty() { Some(file) } else { self.campaign.find_table_file(note, file) };
        let headings = opened.sheets.iter().take(200).map(|found| &found.sheet.title);
        let other = other.ok_or_else(|| {
            Diagnostic::unknown("table", note, headings.chain(tables.0.keys().filter(|id| !id.contains(['#', '@']))))
        })?;
        let position = self.open(other)?.select(selector.trim_start_matches('#'))?;
        Ok(self.queue(other, position, column))
    }

    fn open(&mut self, file: &'s str) -> Result<Arc<TableFile>> {
        if !self.files.contains_key(file) {
            let note = self.campaign.note(file)?;
            let is_secret = |name: &str| self.campaign.names_a_secret(name, file);
            // Of a file that is withheld only the ids are used, and those must be the GM's.
            let is_cut = self.view == View::Player && self.may_show(file);
            let readers = if is_cut { Readers::Players(&is_secret) } else { Readers::Gm { comments: false } };
            self.files.insert(file, Arc::new(TableFile::read(file, &note.source, note.front.end, readers)?));
        }
        Ok(self.files[file].clone())
    }
}

impl Campaign {
    /// A file that may hold tables, named with or without its extension.
    pub fn find_table_file(&self, name: &str, from: &str) -> Option<&str> {
        let with_extension = TABLE_EXTENSIONS.iter().map(|extension| format!("{name}.{extension}"));
        std::iter::once(name.to_owned())
            .chain(with_extension)
            .find_map(|name| self.find(&name, from).filter(|file| holds_tables(file)))
    }
}

pub(super) fn is_in_tables(file: &str) -> bool {
    file.get(..TABLES_FOLDER.len()).is_some_and(|folder| folder.eq_ignore_ascii_case(TABLES_FOLDER))
}

pub(super) fn has_ids(file: &str) -> bool {
    is_in_tables(file) && holds_tables(file) && !stem(file).eq_ignore_ascii_case("readme")
}

pub(super) fn stands_in_for_secrets(file: &str, source: &Source) -> bool {
    let read = || TableFile::read(file, source, FrontMatter::read(source).end, Readers::Gm { comments: false });
    has_ids(file)
        && read().is_ok_and(|opened| opened.numbered().any(|at| content::holds_secrets(&id_of(file, &opened, at))))
}

fn id_of(file: &str, opened: &TableFile, position: usize) -> String {
    let found = &opened.sheets[position];
    let own_name = [&found.block_id, &found.heading]
        .into_iter()
        .find(|name| opened.named.get(&words::key(name)) == Some(&position));
    match own_name {
        _ if !has_ids(file) => format!("{file}#{}", position + 1),
        _ if opened.numbered().eq([position]) => words::slug(stem(file)),
        Some(name) => words::slug(name),
        None => format!("{}-{}", words::slug(stem(file)), position + 1),
    }
}

fn faulty(title: &str, fault: Error) -> Table {
    let mut table = Table::new(title.into(), Origin::Campaign, None, Vec::new());
    table.fault = Some(fault);
    table
}
