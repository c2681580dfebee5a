//! Tables as people write them. Each format becomes a [`Sheet`] of cells, and one reader finds the table in it.

mod lines;
mod shape;

pub use lines::{delimited, listed};
pub use shape::{Shape, ShapedRow, names_rolls};

use super::{Fault, Origin, Row, Table, Text};
use crate::base::diagnostic::{Error, Result, Source};

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    /// From a heading or a file's name. A title row takes its place.
    pub title: String,
    /// The first line is a header, whatever it looks like, unless it is a row of the table.
    pub has_header: bool,
    pub lines: Vec<SheetLine>,
}

#[derive(Debug, Clone, Default)]
pub struct SheetLine {
    pub offset: usize,
    pub cells: Vec<String>,
}

impl Sheet {
    pub fn table_in(&self, shape: &Shape, source: &Source) -> Result<Table> {
        let row = |entry: &ShapedRow| {
            let result = self.result(shape, entry);
            Row {
                text: Text::lenient(&result),
                again: rolls_again(&result),
                roll: entry.roll,
                weight: entry.weight,
                ..Row::default()
            }
        };
        let title = shape.title.clone().unwrap_or_else(|| self.title.clone());
        let table = Table::new(title, Origin::Campaign, shape.dice.clone(), shape.entries.iter().map(row).collect());
        let mut mistakes = Error::default();
        for Fault { row, found } in table.check_rolls().into_iter().take(crate::base::diagnostic::MOST_REPORTED) {
            let line = row.map_or(self.lines.first(), |at| self.lines.get(shape.entries[at].lines[0]));
            mistakes.add(found.at(source, line.map_or(0, |line| line.offset)));
        }
        mistakes.or(table)
    }

    /// One result column is the result. Several are each named by their header, and empty ones are left out.
    fn result(&self, shape: &Shape, entry: &ShapedRow) -> String {
        let cell = |line: usize, column: usize| self.lines[line].cells.get(column).map_or("", |cell| cell.trim());
        let joined = |column| {
            entry
                .lines
                .iter()
                .map(|&line| cell(line, column))
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        };
        if let [only] = entry.columns[..] {
            return joined(only);
        }
        let filled = entry
            .columns
            .iter()
            .zip(&shape.entries[0].columns)
            .map(|(&column, &headed)| (headed, joined(column)))
            .filter(|(_, text)| !text.chars().all(crate::base::words::is_dash));
        let named = |(column, text)| match shape.header.map_or("", |line| cell(line, column)) {
            "" => text,
            heading => format!("{heading}: {text}"),
        };
        let result = filled.map(named).collect::<Vec<_>>().join("; ");
        if result.is_empty() { "—".into() } else { result }
    }
}

/// How many rolls on its own table a result such as “Roll twice, ignoring this” asks for.
fn rolls_again(result: &str) -> usize {
    static AGAIN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
        let count = r"(twice|thrice|(?:two|three|2|3)(?: more)? ?(?:times|x)?)?";
        let same = r"(?: more| again)?(?: (?:on|from) (?:this|the same|the) (?:table|list|chart))?";
        let aside = r"(?:[.!]?|[ ,;.:(–—-]+(?:and |then )?(?:ignor|re-?roll|combin|disregard|\w* ?both).*)";
        regex_lite::Regex::new(&format!("(?i)^(?:re-?)?roll(?: again)? ?{count}{same}{aside}$"))
            .expect("a valid pattern")
    });
    let found = result.starts_with(['R', 'r']).then(|| AGAIN.captures(result)).flatten();
    match found.map(|found| found.get(1).map_or(String::new(), |count| count.as_str().to_lowercase())) {
        Some(count) if count.starts_with("th") || count.starts_with('3') => 3,
        Some(count) if !count.is_empty() => 2,
        Some(_) => {
            usize::from(["rerol", "rollagain"].iter().any(|start| crate::base::words::key(result).starts_with(start)))
        }
        None => 0,
    }
}
