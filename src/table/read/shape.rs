//! Finds the header, the dice, the roll columns and the rows among a sheet's cells.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Sheet;
use crate::base::diagnostic::Diagnostic;
use crate::base::words;
use crate::dice::{Dice, named_dice};
use crate::table::Range;

const ROLL_HEADINGS: [&str; 10] = ["roll", "rolls", "die", "dice", "range", "no", "nr", "number", "from", "min"];
const UPPER_HEADINGS: [&str; 4] = ["to", "max", "high", "until"];
const WEIGHT_HEADINGS: [&str; 3] = ["weight", "frequency", "odds"];
const USUAL_HEADINGS: [&str; 6] = ["result", "results", "name", "item", "text", "entry"];
const USUAL_SIDES: [i64; 7] = [4, 6, 8, 10, 12, 20, 100];

pub struct Shape {
    pub title: Option<String>,
    pub header: Option<usize>,
    /// None for a plain or weighted list.
    pub dice: Option<Dice>,
    pub entries: Vec<ShapedRow>,
}

pub struct ShapedRow {
    /// More than one, if its text wraps.
    pub lines: Vec<usize>,
    pub columns: Vec<usize>,
    pub roll: Option<Range>,
    pub weight: Option<u32>,
}

/// A mistake, and the offset of its line.
type ShapeResult<T> = std::result::Result<T, (usize, Diagnostic)>;

struct Finder<'s> {
    sheet: &'s Sheet,
    /// The lines and columns that hold anything.
    lines: Vec<usize>,
    columns: Vec<usize>,
}

impl Shape {
    pub fn of(sheet: &Sheet) -> ShapeResult<Self> {
        let filled = |line: &super::SheetLine| {
            line.cells
                .iter()
                .enumerate()
                .filter(|(_, cell)| !cell.trim().is_empty())
                .map(|(at, _)| at)
                .collect::<Vec<_>>()
        };
        let columns: std::collections::BTreeSet<usize> = sheet.lines.iter().flat_map(filled).collect();
        let lines = (0..sheet.lines.len())
            .filter(|&line| sheet.lines[line].cells.iter().any(|cell| !cell.trim().is_empty()))
            .collect();
        let finder = Finder { sheet, lines, columns: columns.into_iter().collect() };
        if finder.lines.is_empty() {
            return Err((0, Diagnostic::new("the table is empty")));
        }
        finder.rolled()?.map_or_else(|| finder.refuse_unread_rolls().and_then(|()| finder.plain()), Ok)
    }

    /// With only the column of this heading, if one is named. Dice Roller's `xy` is any one cell.
    pub fn only(mut self, heading: &str, sheet: &Sheet) -> ShapeResult<Self> {
        if heading.is_empty() {
            return Ok(self);
        }
        let header = self.header.map_or(&[][..], |line| &sheet.lines[line].cells);
        let columns = self.entries.first().map_or(&[][..], |entry| &entry.columns);
        match columns.iter().position(|&column| header.get(column).is_some_and(|own| words::same(own, heading))) {
            Some(at) => {
                self.entries.iter_mut().for_each(|entry| entry.columns = Vec::from_iter(entry.columns.get(at).copied()))
            }
            None if heading == "xy" && self.dice.is_none() => {
                let cells = |entry: &ShapedRow| {
                    let is_filled = |&&column: &&usize| {
                        sheet.lines[entry.lines[0]].cells.get(column).is_some_and(|cell| !cell.is_empty())
                    };
                    let alone = |&column| ShapedRow { lines: entry.lines.clone(), columns: vec![column], ..*entry };
                    entry.columns.iter().filter(is_filled).map(alone).collect::<Vec<_>>()
                };
                self.entries = self.entries.iter().flat_map(cells).collect();
            }
            None => return Err((sheet.lines[0].offset, Diagnostic::unknown("column", heading, header))),
        }
        Ok(self)
    }
}

/// The dice that a header or a title names.
pub(super) fn dice_in(heading: &str) -> Option<Dice> {
    let bare = heading.trim_matches(['{', '}', '`', '*', ' ']);
    let bare = bare.get(..5).filter(|start| start.eq_ignore_ascii_case("dice:")).map_or(bare, |_| &bare[5..]);
    bare.parse().ok().filter(Dice::has_dice).or_else(|| named_dice(bare))
}

pub fn names_rolls(cell: &str) -> bool {
    cell == "#" || ROLL_HEADINGS.contains(&words::key(cell).as_str()) || (cell.len() < 24 && dice_in(cell).is_some())
}

impl Sheet {
    /// The lines of each table. A header below which the rolls start again begins a new one, with any title above it.
    pub fn parts(&self) -> Vec<std::ops::Range<usize>> {
        let filled =
            |line: usize| self.lines[line].cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
        let lines: Vec<usize> = (0..self.lines.len()).filter(|&line| filled(line).next().is_some()).collect();
        let roll = |line: usize| filled(line).next().and_then(roll_in);
        let (mut starts, mut last) = (vec![0], None::<Range>);
        for around in lines.windows(3) {
            let [above, line, below] = [around[0], around[1], around[2]];
            last = roll(above).or(last);
            let starts_again = || last.zip(roll(below)).is_some_and(|(last, next)| next.low <= last.high);
            if roll(line).is_none() && filled(line).next().is_some_and(names_rolls) && starts_again() {
                starts.push(if roll(above).is_none() && filled(above).count() == 1 { above } else { line });
                last = None;
            }
        }
        starts.push(self.lines.len());
        starts.windows(2).map(|ends| ends[0]..ends[1]).collect()
    }

    /// In a page, a table numbered 1, 2, 3 under a heading such as “Session” is only a table.
    pub fn is_meant_for_rolling(&self) -> bool {
        let first = |line: &super::SheetLine| line.cells.first().map_or(String::new(), |cell| cell.trim().to_owned());
        let has_plain_header = |line: &super::SheetLine| {
            !first(line).is_empty()
                && roll_in(&first(line)).is_none()
                && !line.cells.iter().any(|cell| names_rolls(cell.trim()))
                && line.cells.iter().skip(1).any(|cell| !cell.is_empty())
        };
        let has_ranges = || {
            self.lines
                .iter()
                .filter_map(|line| roll_in(&first(line)))
                .any(|range| range.low < range.high && range.low <= 11)
        };
        !self.lines.first().is_some_and(has_plain_header) || dice_in(&self.title).is_some() || has_ranges()
    }
}

pub(super) fn roll_in(cell: &str) -> Option<Range> {
    cell.trim().trim_matches(['*', '_', '\'', '`']).trim_end_matches(['.', ')', ':']).parse().ok()
}

fn looks_like_a_date(cell: &str) -> bool {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(\d{1,2}[-. /]+[^\d\s(-]{3,9}\.?([-. /]+\d{2,4})?|[^\d\s-]{3,9}[-. /]+\d{1,4}|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}.*|\d{1,2}/\d{1,2})$").expect("a valid pattern")
    });
    DATE.is_match(cell.trim())
}

impl Finder<'_> {
    fn cell(&self, line: usize, column: usize) -> &str {
        self.sheet.lines[line].cells.get(column).map_or("", |cell| cell.trim())
    }

    fn width(&self, line: usize) -> usize {
        self.sheet.lines[line].cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    fn first_cell(&self, line: usize) -> &str {
        self.sheet.lines[line].cells.iter().map(|cell| cell.trim()).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    fn fault<T>(&self, line: usize, found: Diagnostic) -> ShapeResult<T> {
        Err((self.sheet.lines[line].offset, found))
    }

    /// The column of rolls, the position in `lines` at which the rows start, and whether a header says that they are rolls.
    fn roll_column(&self) -> Option<(usize, usize, bool)> {
        /// A header is looked for among this many lines, and in this many columns.
        const NEAR: usize = 12;
        let is_row = |line: usize, column: usize| {
            self.width(line) > 1
                && (roll_in(self.cell(line, column)).is_some() || looks_like_a_date(self.cell(line, column)))
        };
        let start = |column: usize| self.lines.iter().take(NEAR).position(|&line| is_row(line, column));
        let mut starts = self.columns.iter().take(NEAR).filter_map(|&column| Some((column, start(column)?)));
        let declared =
            starts.clone().find(|&(column, start)| start > 0 && names_rolls(self.cell(self.lines[start - 1], column)));
        let is_mostly_rolls = |&(column, start): &(usize, usize)| {
            let rows = &self.lines[start..];
            column == self.columns[0]
                && 2 * rows.iter().filter(|&&line| is_row(line, column)).count()
                    > rows.iter().filter(|&&line| !self.cell(line, column).is_empty()).count()
        };
        declared
            .map(|(column, start)| (column, start, true))
            .or_else(|| starts.next().filter(is_mostly_rolls).map(|(column, start)| (column, start, false)))
    }

    /// Under a header that names dice, rows of equal chance would be a silent mistake.
    fn refuse_unread_rolls(&self) -> ShapeResult<()> {
        let (head, column) = (self.lines[0], self.columns[0]);
        let is_unread = |&&line: &&usize| self.cell(line, column).contains(|c: char| c.is_ascii_digit());
        match self.lines[1..].iter().find(is_unread).filter(|_| {
            self.width(head) > 1 && self.cell(head, column).parse::<Dice>().is_ok_and(|dice| dice.has_dice())
        }) {
            Some(&line) => {
                self.cell(line, column).parse::<Range>().map(|_| ()).or_else(|found| self.fault(line, found))
            }
            None if self.lines.len() == 1 && self.width(head) > 1 && names_rolls(self.cell(head, column)) => {
                self.fault(head, Diagnostic::new("the table has a header and no rows"))
            }
            None => Ok(()),
        }
    }

    /// The first column gives each row's share, as in 90% and 10%.
    fn has_shares(&self, rows: &[usize], column: usize) -> bool {
        rows.iter().all(|&line| {
            self.cell(line, column).strip_suffix('%').is_some_and(|share| share.trim().parse::<u32>().is_ok())
        })
    }

    fn rolled(&self) -> ShapeResult<Option<Shape>> {
        let Some((first, start, is_declared)) = self.roll_column() else { return Ok(None) };
        let (above, rows) = self.lines.split_at(start);
        let header = above.last().copied().filter(|&line| is_declared || self.width(line) > 1);
        let heading = |column: usize| header.map_or("", |line| self.cell(line, column));
        if WEIGHT_HEADINGS.contains(&words::key(heading(first)).as_str())
            || (!is_declared && self.has_shares(rows, first))
        {
            return Ok(None);
        }
        let title = above.first().filter(|&&line| Some(line) != header).map(|&line| self.first_cell(line).to_owned());
        let rolls = |column: usize| {
            rows.iter().map(move |&line| self.cell(line, column)).filter(|cell| !cell.is_empty()).map(roll_in)
        };
        let next = self.columns.iter().copied().find(|&column| column > first);
        let upper = next.filter(|&next| {
            self.columns.len() > 2
                && (UPPER_HEADINGS.contains(&words::key(heading(next)).as_str())
                    || (header.is_none() && self.continues(rows, first, next)))
        });

        // Roll and result pairs side by side: a later column repeats the header, or carries the numbering on.
        let highest = rolls(first).flatten().map(|range| range.high).max().unwrap_or(0);
        let carries_on = |column: usize| {
            rolls(column).next().flatten().is_some_and(|range| range.low > highest && range.low <= highest + 5)
                && rolls(column).all(|roll| roll.is_some())
        };
        let is_second_half = |column: usize| {
            if heading(column).is_empty() {
                carries_on(column)
            } else {
                heading(column).eq_ignore_ascii_case(heading(first))
            }
        };
        let later = self
            .columns
            .iter()
            .copied()
            .filter(|&column| Some(column) > upper.or(next) && Some(&column) != self.columns.last());
        let starts: Vec<usize> =
            std::iter::once(first).chain(later.filter(|&column| upper.is_none() && is_second_half(column))).collect();

        let first_roll = |column: usize| rolls(column).next().flatten();
        if starts[1..].iter().any(|&column| first_roll(column).is_some() && first_roll(column) == first_roll(first)) {
            let found =
                Diagnostic::new("the rolls start again in a later column, so these are two tables side by side");
            return self.fault(rows[0], found.hint("put one below the other"));
        }
        let named = dice_in(heading(first)).or_else(|| title.as_deref().and_then(dice_in));
        let mut entries = Vec::new();
        for (at, &column) in starts.iter().enumerate() {
            let belongs = |&other: &usize| {
                other != column
                    && Some(other) != upper
                    && (at == 0 || other > column)
                    && starts.get(at + 1).is_none_or(|&end| other < end)
            };
            let results: Vec<usize> = self.columns.iter().copied().filter(belongs).collect();
            match self.entries(rows, column, upper, &results, heading(first), named.as_ref()) {
                Ok(found) => entries.extend(found),
                Err(_)
                    if !is_declared
                        && rolls(first).flatten().all(|range| range.low > 3)
                        && rolls(first).any(|roll| roll.is_some()) =>
                {
                    return Ok(None);
                }
                Err(fault) => return Err(fault),
            }
        }
        let ranges: Vec<Range> = entries.iter().filter_map(|entry| entry.roll).collect();
        let of_title = dice_in(&self.sheet.title).filter(|dice| {
            ranges.iter().all(|range| range.low <= *dice.range().end())
                && ranges.iter().any(|range| range.high >= *dice.range().end())
        });
        let named = named.or(of_title);
        if let Some(high) =
            ranges.iter().map(|range| range.high).max().filter(|&high| named.is_none() && stops_short(&ranges, high))
        {
            let found =
                Diagnostic::new(format!("the rolls end at {high}, and no die is named, so a row may be missing"));
            return self.fault(
                rows[rows.len() - 1],
                found.hint(format!("name the die in the header of the roll column, as in D100 or D{high}")),
            );
        }
        let dice = match named.or_else(|| infer(&ranges)) {
            Some(dice) => fitted(dice, &ranges),
            None if is_declared => {
                return self.fault(
                    rows[0],
                    Diagnostic::new("cannot tell which dice this table is rolled with")
                        .hint("name them in the header of the roll column, as in 2D6"),
                );
            }
            None => return Ok(None),
        };
        Ok(Some(Shape { title, header, dice: Some(dice), entries }))
    }

    /// Whether two columns are the ends of ranges that follow one another.
    fn continues(&self, rows: &[usize], from: usize, to: usize) -> bool {
        let end = |line: usize, column: usize| roll_in(self.cell(line, column)).map(|range| range.low);
        rows.len() > 1
            && rows
                .windows(2)
                .all(|pair| end(pair[0], to).zip(end(pair[1], from)).is_some_and(|(high, low)| high + 1 == low))
    }

    fn entries(
        &self,
        rows: &[usize],
        column: usize,
        upper: Option<usize>,
        results: &[usize],
        heading: &str,
        dice: Option<&Dice>,
    ) -> ShapeResult<Vec<ShapedRow>> {
        let mut entries: Vec<ShapedRow> = Vec::new();
        for &line in rows {
            let cell = self.cell(line, column);
            let is_d10 = dice.is_some_and(|dice| dice.range() == (1..=10));
            // On a D10, 0 is ten.
            let tens = cell.strip_suffix('0').filter(|rest| {
                is_d10 && entries.last().is_some() && (rest.is_empty() || rest.ends_with(words::is_dash))
            });
            let roll = tens.map_or_else(|| roll_in(cell), |rest| roll_in(&format!("{rest}10")));
            let high = upper.map(|upper| self.cell(line, upper)).filter(|high| !high.is_empty());
            let roll = high.map_or(roll, |high| {
                roll.zip(roll_in(high))
                    .map(|(low, high)| Range { low: low.low, high: high.high })
                    .filter(|range| range.low <= range.high)
            });
            let is_serial_date = roll.is_some_and(|roll| (30_000..60_000).contains(&roll.low))
                && dice.is_some_and(|dice| *dice.range().end() < 1000);
            match (roll, entries.last_mut()) {
                _ if is_serial_date || (roll.is_none() && looks_like_a_date(cell)) => {
                    let found = Diagnostic::new(format!("the roll “{cell}” was saved as a date"));
                    return self.fault(
                        line,
                        found.hint(
                            "a spreadsheet turns 1-2 into a date: format the column as text, and type the rolls again",
                        ),
                    );
                }
                (Some(roll), _) => entries.push(ShapedRow {
                    lines: vec![line],
                    columns: results.to_vec(),
                    roll: Some(roll),
                    weight: None,
                }),
                (None, Some(wrapped)) if cell.is_empty() => wrapped.lines.push(line),
                // A header that a page break repeated, a subheading, or a note below the table.
                _ if cell.is_empty()
                    || cell.eq_ignore_ascii_case(heading)
                    || (self.width(line) == 1 && !cell.starts_with(|c: char| c.is_ascii_digit())) => {}
                _ => {
                    return self.fault(
                        line,
                        cell.parse::<Range>().err().unwrap_or_else(|| Diagnostic::new("the range runs backwards")),
                    );
                }
            }
        }
        Ok(entries)
    }

    /// No rolls: each line is as likely as the next, or as its weight says.
    fn plain(&self) -> ShapeResult<Shape> {
        let widest = self.lines.iter().map(|&line| self.width(line)).max().unwrap_or(0);
        let titles = if widest > 1 { self.lines.iter().take_while(|&&line| self.width(line) == 1).count() } else { 0 };
        let (first, cell) = (self.lines[titles], self.first_cell(self.lines[titles]));
        let is_dice = cell.parse::<Dice>().is_ok_and(|dice| dice.has_dice());
        let is_heading = is_dice
            || cell.ends_with(':')
            || USUAL_HEADINGS.contains(&words::key(cell).as_str())
            || words::same(cell, &self.sheet.title);
        // A first line with a figure over figures, or with a word that comes again below it, is one of the rows.
        let is_like_the_rest = |&column: &usize| {
            let (own, mut below) =
                (self.cell(first, column), self.lines[titles + 1..].iter().map(|&line| self.cell(line, column)));
            let is_figure = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
            !own.is_empty() && below.any(|cell| cell == own || (is_figure(own) && is_figure(cell)))
        };
        let has_header = (self.sheet.has_header && first == 0)
            || is_heading
            || (widest > 1 && !self.columns.iter().any(is_like_the_rest));
        let header = Some(first).filter(|_| has_header && self.lines.len() > titles + 1);
        let weights = header.and_then(|line| {
            self.columns.iter().copied().find(|&column| {
                WEIGHT_HEADINGS.contains(&words::key(self.cell(line, column)).as_str())
                    || (column == self.columns[0] && self.has_shares(&self.lines[titles + 1..], column))
            })
        });
        let weights = weights.filter(|_| self.columns.len() > 1);
        let columns: Vec<usize> = self.columns.iter().copied().filter(|&column| Some(column) != weights).collect();
        let entry = |&line: &usize| {
            let weight = weights.map(|column| self.cell(line, column)).filter(|weight| !weight.is_empty());
            match weight.map(|weight| {
                weight.trim_end_matches('%').trim().parse::<u32>().ok().filter(|&weight| weight <= 1_000_000)
            }) {
                Some(None) => self.fault(
                    line,
                    Diagnostic::new(format!("the weight “{}” is not a whole number", weight.unwrap_or_default())),
                ),
                weight => {
                    Ok(ShapedRow { lines: vec![line], columns: columns.clone(), roll: None, weight: weight.flatten() })
                }
            }
        };
        let entries =
            self.lines[titles + usize::from(header.is_some())..].iter().map(entry).collect::<ShapeResult<_>>()?;
        Ok(Shape {
            title: (titles > 0).then(|| self.first_cell(self.lines[0]).to_owned()),
            header,
            dice: None,
            entries,
        })
    }
}

/// The dice that would give these rolls and no others.
fn infer(ranges: &[Range]) -> Option<Dice> {
    let (low, high) =
        (ranges.iter().map(|range| range.closed().low).min()?, ranges.iter().map(|range| range.closed().high).max()?);
    let is_open = ranges.iter().any(|range| range.closed() != *range);
    let is_d66 = ranges.iter().flat_map(|range| [range.low, range.high]).all(|end| (1..=6).contains(&(end % 10)));
    match (low, high) {
        (11, 66) | (111, 666) if is_d66 => format!("d{high}").parse().ok(),
        (_, 1_000_001..) => None,
        _ if is_open => (low == 1)
            .then(|| USUAL_SIDES.iter().find(|&&sides| sides >= high))?
            .map(|&sides| Dice::new(1, sides as i32)),
        (1, _) => Some(Dice::new(1, high as i32)),
        (0, _) => Some(Dice::new(1, high as i32 + 1)),
        (2..=6, _) => {
            (high % low == 0 && USUAL_SIDES.contains(&(high / low))).then(|| Dice::new(low as i32, (high / low) as i32))
        }
        _ => None,
    }
}

/// Rolls from 1 that end just short of a real die, as 01–99 does.
fn stops_short(ranges: &[Range], high: i64) -> bool {
    let has_spans = ranges.iter().any(|range| range.low < range.high);
    let is_from_one = ranges.iter().map(|range| range.low).min() == Some(1);
    is_from_one && (matches!(high, 99 | 999) || (has_spans && matches!(high, 19 | 91..=98)))
}

/// A table numbered from 0 to 99 reads its D100 from 0, and one numbered from 1 to 66 has a die of so many sides.
fn fitted(dice: Dice, ranges: &[Range]) -> Dice {
    let (low, high) = dice.range().into_inner();
    let starts_at = |first: i64| ranges.iter().any(|range| range.low == first);
    match (low, high) {
        (11, 66) | (111, 666) if starts_at(1) => Dice::single(high),
        (1, _) if starts_at(0) && ranges.iter().all(|range| range.high < high) => dice.plus(&Dice::from(-1)),
        _ => dice,
    }
}
