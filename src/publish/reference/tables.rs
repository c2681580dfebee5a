//! The tables that generators roll, and those in a GM's notes, as pages show them.

use serde::Serialize;

use crate::base::diagnostic::{Result, Source};
use crate::base::words;
use crate::campaign;
use crate::dice::{percentage, probability};
use crate::game::terms::Edition;
use crate::render::markdown::{Block, Grid, GridRow, Inline, Link, text};
use crate::table::read::Shape;
use crate::table::{Origin, Range, Row, Table, Tables, Text};

/// The embed that stands for the index of tables.
pub const INDEX: &str = "tables";

/// Where a table is shown.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Placed {
    pub title: String,
    pub url: String,
    pub page: String,
    pub origin: Origin,
    pub edition: Option<Edition>,
}

pub fn anchor(id: &str) -> String {
    format!("table--{}", words::slug(id))
}

pub fn index(mut placed: Vec<Placed>) -> Vec<Placed> {
    let mut seen = std::collections::BTreeSet::new();
    placed.retain(|table| seen.insert(table.url.rsplit('#').next().map(str::to_owned)));
    placed.sort_by_cached_key(|table| words::key(table.title.trim_start_matches("The ")));
    placed
}

/// Where a page asks for the index of tables.
pub fn index_position(blocks: &[Block]) -> Option<usize> {
    blocks.iter().position(|block| matches!(block, Block::Embed { target, .. } if target == INDEX))
}

pub fn index_grid(placed: &[Placed]) -> Block {
    let row = |table: &Placed| {
        let link = vec![Inline::Link(Link { target: table.url.clone(), text: text(&table.title), ..Link::default() })];
        GridRow {
            cells: vec![link, text(&table.page), text(super::edition_name(table.edition)), text(table.origin.name())],
            ..GridRow::default()
        }
    };
    let head = GridRow { cells: ["Table", "Page", "Edition", "Origin"].map(text).into(), ..GridRow::default() };
    Block::Table(Box::new(Grid { head, rows: placed.iter().map(row).collect(), ..Grid::default() }))
}

fn chances(table: &Table) -> Vec<String> {
    table.chances().unwrap_or_default().iter().map(|chance| percentage(probability(chance))).collect()
}

/// A roll as a rulebook prints it: on a D100, in two digits.
fn roll_text(range: Range, table: &Table) -> String {
    let two_digits = |number: i64| format!("{:02}", number % 100);
    match range {
        Range::NONE => "–".into(),
        _ if table.die().range() != (1..=100) || range.closed() != range => range.to_string(),
        Range { low, high } if low == high => two_digits(low),
        Range { low, high } => format!("{}–{}", two_digits(low), two_digits(high)),
    }
}

pub fn grid(table: &Table, tables: &Tables) -> Grid {
    // A list with columns is for looking up, and so is one whose rows mostly suit only some.
    let particular = table.rows.iter().filter(|row| row.when.is_particular()).count();
    let is_rolled = table.dice.is_some() || (table.columns.is_empty() && 2 * particular <= table.rows.len());
    let outline = |text: &Text| words::capitalized(&text.outline(tables));
    let has_column = |key: &str| table.columns.contains_key(key);
    let shows_name = !has_column("name") && table.columns.is_empty() && table.rows.iter().any(|row| row.name.is_some());
    let shows_text = table.columns.is_empty();
    let has_conditions = particular > 0 && table.columns.is_empty();
    // Where a row is found by its roll, whom it suits is only an aside.
    let shows_when = has_conditions && !is_rolled;
    let nations = tables.find("nation").filter(|_| has_conditions).into_iter().flat_map(|table| &table.rows);
    let nations: Vec<_> = nations.map(|row| (words::slug(row.label()).replace('-', " "), row.label())).collect();
    let suited = |row: &Row| with_nations(&row.when.to_string(), &nations);

    let cell = |row: &Row, key: &str, cell: &String| match key {
        "text" => outline(&row.text),
        // A table's id stands for a choice from it.
        _ if cell.contains('-') => cell.split(' ').map(|word| named_choice(word, tables)).collect::<Vec<_>>().join(" "),
        _ => cell.clone(),
    };
    let row = |((row, range), chance): ((&Row, Range), String)| {
        let mut cells: Vec<Vec<Inline>> = is_rolled.then(|| text(roll_text(range, table))).into_iter().collect();
        cells.extend(shows_when.then(|| text(words::capitalized(&suited(row)))));
        if shows_text {
            let name = row
                .name
                .as_ref()
                .filter(|_| shows_name)
                .map(|name| Inline::Styled("strong", text(format!("{}. ", outline(name)))));
            let aside = (has_conditions && is_rolled).then(|| suited(row)).filter(|suited| !suited.is_empty());
            let aside = aside.map(|suited| Inline::Styled("small", text(format!(" ({suited})"))));
            cells.push(name.into_iter().chain(text(outline(&row.text))).chain(aside).collect());
        }
        cells.extend(table.columns.keys().zip(&row.cells).map(|(key, value)| text(cell(row, key, value))));
        let is_own = row.origin == Some(Origin::Campaign) && table.origin != Origin::Campaign;
        GridRow {
            cells,
            roll: Some(range).filter(|_| is_rolled),
            chance,
            is_own,
            is_unfinished: row.is_unfinished(),
            offset: 0,
        }
    };
    let die = table.die().to_string();
    let head = [is_rolled.then_some(die.as_str()), shows_when.then_some("For"), shows_text.then_some("Result")]
        .into_iter()
        .flatten()
        .chain(table.columns.values().map(String::as_str));
    let chances =
        if is_rolled { chances(table) } else { Vec::new() }.into_iter().chain(std::iter::repeat(String::new()));
    Grid {
        id: String::new(),
        title: table.title.clone(),
        labels: vec![table.origin.name().into()],
        dice: is_rolled.then(|| table.die().clone()),
        in_the_engine: None,
        head: GridRow { cells: head.map(text).collect(), ..GridRow::default() },
        rows: table.rows.iter().zip(table.ranges()).zip(chances).map(row).collect(),
    }
}

/// A condition, with each nation's name in place of its tag.
fn with_nations(condition: &str, tags: &[(String, &str)]) -> String {
    let term = |term: &str| {
        let (not, tag) = term.strip_prefix("not ").map_or(("", term), |tag| ("not ", tag));
        format!("{not}{}", tags.iter().find(|(own, _)| own == tag).map_or(tag, |nation| nation.1))
    };
    let clause = |clause: &str| clause.split(" or ").map(term).collect::<Vec<_>>().join(" or ");
    condition.split(", ").map(clause).collect::<Vec<_>>().join(", ")
}

/// The editions share tables, in which CHA stands for Elric!'s APP too.
pub fn with_app_for_cha(grid: &mut Grid) {
    fn rename(inline: &mut Inline) {
        let is_gap = |c: char| !c.is_alphabetic();
        let word =
            |word: &str| if word.trim_end_matches(is_gap) == "CHA" { word.replace("CHA", "APP") } else { word.into() };
        match inline {
            Inline::Text(text) => *text = text.split_inclusive(is_gap).map(word).collect(),
            Inline::Styled(_, inner) => inner.iter_mut().for_each(rename),
            _ => {}
        }
    }
    std::iter::once(&mut grid.head).chain(&mut grid.rows).flat_map(|row| &mut row.cells).flatten().for_each(rename);
}

fn named_choice(word: &str, tables: &Tables) -> String {
    let id = word.trim_end_matches(',');
    tables
        .0
        .get(id)
        .filter(|_| id.contains('-'))
        .map_or(word.into(), |table| format!("{}{}", table.title.to_lowercase(), &word[id.len()..]))
}

/// Each table, where one follows another under a header of its own.
pub fn apart(grid: Grid) -> Vec<Grid> {
    let parts = campaign::sheet_of(&grid).parts();
    if parts.len() < 2 {
        return vec![grid];
    }
    let mut lines = std::iter::once(grid.head).chain(grid.rows);
    let part = |part: std::ops::Range<usize>| Grid {
        head: lines.next().unwrap_or_default(),
        rows: lines.by_ref().take(part.len() - 1).collect(),
        ..Grid::default()
    };
    parts.into_iter().map(part).collect()
}

/// If a GM's table has a column of rolls, sets it out as one list with its dice and each row's chance.
pub fn make_rollable(grid: &mut Grid, source: &Source) -> Result<()> {
    let sheet = campaign::sheet_of(grid);
    if !sheet.is_meant_for_rolling() {
        return Ok(());
    }
    let shape = match Shape::of(&sheet) {
        Ok(shape) if shape.dice.is_some() => shape,
        Err((offset, found)) if !grid.rows.is_empty() => return Err(found.at(source, offset).into()),
        _ => return Ok(()),
    };
    let table = sheet.table_in(&shape, source)?;
    let lines: Vec<GridRow> = std::iter::once(std::mem::take(&mut grid.head)).chain(grid.rows.drain(..)).collect();
    let cell = |line: usize, column: usize| lines[line].cells.get(column).cloned().unwrap_or_default();
    let headings = shape
        .entries
        .first()
        .into_iter()
        .flat_map(|entry| &entry.columns)
        .map(|&column| shape.header.map_or(text("Result"), |line| cell(line, column)));
    grid.head.cells = std::iter::once(text(table.die().to_string())).chain(headings).collect();
    grid.title = shape.title.unwrap_or_default();
    grid.dice.clone_from(&table.dice);
    let mut used = vec![false; lines.len()];
    let chances = chances(&table).into_iter().chain(std::iter::repeat(String::new()));
    for ((entry, row), chance) in shape.entries.iter().zip(&table.rows).zip(chances) {
        entry.lines.iter().for_each(|&line| used[line] = true);
        let joined = |&column: &usize| {
            entry.lines.iter().map(|&line| cell(line, column)).collect::<Vec<_>>().join(&Inline::Text(" ".into()))
        };
        let cells = std::iter::once(text(entry.roll.map(|range| roll_text(range, &table)).unwrap_or_default()))
            .chain(entry.columns.iter().map(joined))
            .collect();
        grid.rows.push(GridRow {
            cells,
            roll: entry.roll,
            chance,
            offset: lines[entry.lines[0]].offset,
            is_own: false,
            is_unfinished: row.is_unfinished(),
        });
    }
    // Subheadings and notes among the rows are kept, below them.
    let first_row = used.iter().position(|&used| used).unwrap_or(0);
    let notes = lines
        .iter()
        .zip(used)
        .skip(first_row)
        .filter(|(line, used)| !used && line.cells.iter().filter(|cell| !cell.is_empty()).count() == 1);
    grid.rows
        .extend(notes.map(|(line, _)| GridRow { cells: vec![Vec::new(), line.cells.concat()], ..GridRow::default() }));
    Ok(())
}
