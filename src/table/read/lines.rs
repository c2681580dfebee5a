//! Sheets from CSV and TSV, and from lines of text.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::shape::{dice_in, roll_in};
use super::{Sheet, SheetLine};
use crate::table::Range;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
const SNIFFED_BYTES: usize = 16 * 1024;

pub fn delimited(text: &str, title: String) -> Sheet {
    // Excel's own first line, `sep=;`, names the separator.
    let named = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let sniffed = || {
        csv_nose::Sniffer::new()
            .sniff_bytes(&text.as_bytes()[..text.len().min(SNIFFED_BYTES)])
            .ok()
            .map(|found| found.dialect.delimiter)
    };
    let delimiter = named.or_else(sniffed).filter(|delimiter| DELIMITERS.contains(delimiter)).unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let line = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        // The reader's position is before any line ends that it skipped.
        let offset = start + text.as_bytes()[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        SheetLine {
            offset,
            cells: record.iter().map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" ")).collect(),
        }
    };
    Sheet {
        title,
        has_header: false,
        lines: reader.records().flatten().skip(usize::from(named.is_some())).map(line).collect(),
    }
}

/// A line that starts with a roll: the roll, how it was written, and the rest.
fn numbered(line: &str) -> Option<(Range, &str, &str)> {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let roll = r"[-−]?\d+(?:\s*(?:[-‐‑‒–—―−,]|to)\s*[-−]?\d+|\+|\s+or\s+(?:less|more|lower|higher))?";
        Regex::new(&format!(r"^\**({roll})\**[.):]?\**(?:\s+[-–—:|]\s+|\s+|$)(.*)")).expect("a valid pattern")
    });
    let found = line.starts_with(|c: char| !c.is_alphabetic()).then(|| START.captures(line))??;
    let (roll, rest) = (found.get(1)?.as_str(), found.get(2)?.as_str());
    Some((roll_in(roll)?, roll, rest))
}

/// A plain list, or numbered rows whose text may have wrapped when it was pasted.
pub fn listed<'t>(lines: impl Iterator<Item = (usize, &'t str)>, title: String) -> Sheet {
    let unbulleted = |line: &'t str| {
        ["- ", "* ", "• ", "+ "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line).trim()
    };
    let typed: Vec<(usize, &str)> =
        lines.map(|(offset, line)| (offset, line.trim())).filter(|(_, line)| !line.is_empty()).collect();
    let has_bullet = |at: usize| unbulleted(typed[at].1).len() < typed[at].1.len();
    let lines: Vec<(usize, &str)> = typed.iter().map(|&(offset, line)| (offset, unbulleted(line))).collect();
    let rolls: Vec<Option<(Range, &str, &str)>> = lines.iter().map(|&(_, line)| numbered(line)).collect();
    let first = rolls.iter().take(4).position(Option::is_some);
    let dice = lines[..first.unwrap_or(0)].iter().rev().find_map(|&(_, line)| dice_in(line));
    // Lines that merely start with quantities, such as “2 goblins”, do not count up from the bottom of a die.
    let mut counted = rolls.iter().flatten().map(|roll| roll.0);
    let counts_up = counted.next().is_some_and(|first| {
        (first.low <= 3 || first.low == 11)
            && (counted.any(|next| next.low == first.high + 1 || next.low == 21) || first.high > first.low)
    });
    // A bullet starts a row, so one with no roll shows that the numbers on the others are quantities.
    let are_quantities = (0..lines.len()).any(|at| has_bullet(at) && rolls[at].is_none());
    let Some(first) = first.filter(|_| (dice.is_some() || counts_up) && !are_quantities) else {
        let has_header = lines.first().filter(|_| !has_bullet(0)).is_some_and(|(_, line)| {
            line.starts_with('#')
                || line
                    .split_whitespace()
                    .next()
                    .is_some_and(|word| word.starts_with(['d', 'D']) && dice_in(word).is_some())
        });
        return Sheet {
            title,
            has_header,
            lines: lines.into_iter().map(|(offset, line)| SheetLine { offset, cells: vec![line.into()] }).collect(),
        };
    };

    let mut sheet = Sheet { title: lines[..first].first().map_or(title, |line| line.1.into()), ..Sheet::default() };
    sheet.lines.push(SheetLine {
        offset: lines[0].0,
        cells: vec![dice.as_ref().map_or("Roll".into(), ToString::to_string), "Result".into()],
    });
    let last_line_of: rustc_hash::FxHashMap<i64, usize> =
        rolls.iter().enumerate().filter_map(|(at, roll)| Some((roll.as_ref()?.0.low, at))).collect();
    let is_capital = |text: &str| !text.starts_with(char::is_lowercase);
    let rows_are_capital = rolls.iter().flatten().next().is_some_and(|roll| is_capital(roll.2));
    let mut previous: Option<Range> = None;
    for (at, (&(offset, line), roll)) in lines.iter().zip(&rolls).enumerate().skip(first) {
        // A wrapped line may itself start with a number. It is a row if it is the next number, or if that never comes.
        let is_row = |&(roll, _, rest): &(Range, &str, &str)| {
            let Some(previous) = previous else { return true };
            let next_is_to_come = last_line_of.get(&(previous.high + 1)).is_some_and(|&later| later > at);
            let is_on_the_dice = dice.as_ref().is_none_or(|dice| roll.low <= *dice.range().end());
            let reads_on = rows_are_capital && !is_capital(rest);
            if roll.low == previous.high + 1 {
                !(reads_on && next_is_to_come)
            } else {
                !reads_on && is_on_the_dice && (!next_is_to_come || previous.contains(roll.low))
            }
        };
        match (roll.filter(is_row), sheet.lines.last_mut()) {
            (Some((roll, written, rest)), _) => {
                previous = Some(roll);
                sheet.lines.push(SheetLine { offset, cells: vec![written.into(), rest.into()] });
            }
            (None, Some(SheetLine { cells, .. })) => {
                let joint = if cells[1].is_empty() || cells[1].ends_with('-') { "" } else { " " };
                cells[1].extend([joint, line]);
            }
            (None, None) => {}
        }
    }
    sheet
}
