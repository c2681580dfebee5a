//! Filters for display. None of them knows a rule.

use anstyle::{AnsiColor, Style};
use tera::{Kwargs, State, Tera, TeraResult, Value};
use textwrap::core::display_width;

use crate::base::words;
use crate::game::money::Money;

const MOST_ROWS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Terminal {
    pub width: usize,
    pub color: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { width: 80, color: false }
    }
}

pub fn register(tera: &mut Tera, terminal: Terminal) {
    // A blank sheet has empty text where its numbers would be, and these leave it empty.
    let mut of_number = |name: &'static str, write: fn(f64) -> String| {
        tera.register_filter(name, move |value: Value, _: Kwargs, _: &State| {
            value.as_f64().map(write).unwrap_or_default()
        });
    };
    of_number("signed", |number| format!("{number:+}").replace('-', "−"));
    of_number("money", |bronzes| Money::from(bronzes).to_string());
    of_number("percent", |chance| format!("{chance}%"));
    of_number("chance", crate::dice::percentage);
    of_number("rough_chance", |share| match (share * 100.0).round() {
        0.0 => "under 1%".into(),
        100.0 => "over 99%".into(),
        percent => format!("{percent}%"),
    });
    tera.register_filter("sentence", |text: &str, _: Kwargs, _: &State| words::capitalized(text));
    tera.register_filter("slug", |text: &str, _: Kwargs, _: &State| words::slug(text));
    tera.register_filter("shorten", |text: &str, _: Kwargs, _: &State| words::shorten(text).into_owned());
    tera.register_filter("unbroken", |text: &str, _: Kwargs, _: &State| text.replace(' ', "\u{a0}"));

    // For a form, which has rows to spare.
    tera.register_filter("padded", |rows: Value, options: Kwargs, _: &State| {
        let (mut rows, by) = (rows.as_array().unwrap_or_default().to_vec(), options.get("by")?.unwrap_or(1_usize));
        let least = options.must_get::<usize>("to")?.min(MOST_ROWS);
        rows.resize(rows.len().max(least).next_multiple_of(by.clamp(1, MOST_ROWS)), Value::none());
        TeraResult::Ok(rows)
    });
    tera.register_filter("in_columns", |all: Value, options: Kwargs, _: &State| {
        let (all, count) =
            (all.as_array().unwrap_or_default(), options.must_get::<usize>("count")?.clamp(1, MOST_ROWS));
        let length = all.len().div_ceil(count).max(options.must_get::<usize>("rows")?.min(MOST_ROWS));
        let column = |at: usize| {
            let rows: Vec<Value> = all.iter().skip(at * length).take(length).cloned().collect();
            Value::from(tera::Map::from_iter([
                ("spare".into(), (length - rows.len()).into()),
                ("rows".into(), rows.into()),
            ]))
        };
        TeraResult::Ok((0..count).map(column).collect::<Vec<Value>>())
    });
    tera.register_filter("short_of", |rows: Value, options: Kwargs, _: &State| {
        TeraResult::Ok(options.must_get::<usize>("to")?.saturating_sub(rows.len().unwrap_or(0)))
    });
    tera.register_filter("at_least", |number: Value, options: Kwargs, _: &State| {
        TeraResult::Ok(options.must_get::<i64>("to")?.max(number.as_i64().unwrap_or(0)))
    });

    // The rest are for the terminal. They take text that is already escaped, or escape it themselves.
    for (name, style) in
        [("bold", Style::new().bold()), ("dim", Style::new().dimmed()), ("accent", AnsiColor::Red.on_default().bold())]
    {
        let style = if terminal.color { style } else { Style::new() };
        tera.register_filter(name, move |text: Value, _: Kwargs, _: &State| {
            Value::safe_string(&format!("{style}{}{style:#}", escaped(&text)))
        });
    }
    tera.register_filter("wrap", move |text: Value, _: Kwargs, _: &State| {
        Value::safe_string(&wrapped(escaped(&text).trim(), terminal))
    });
    tera.register_filter("bar", |share: f64, _: Kwargs, _: &State| bar(share));
    tera.register_filter("columns", |rows: Value, _: Kwargs, _: &State| Value::safe_string(&columns(&rows)));
}

pub(super) fn wrapped(text: &str, terminal: Terminal) -> String {
    let options = textwrap::Options::new(terminal.width)
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options).replace('\u{a0}', " ")
}

fn escaped(text: &Value) -> String {
    let plain = if text.is_none() { String::new() } else { text.to_string() };
    if text.is_safe() { plain } else { words::printable(&plain).into_owned() }
}

/// A bar for a share from 0 to 1, in eighths of a character.
fn bar(share: f64) -> String {
    const LONGEST: f64 = 36.0;
    let eighths = (share.clamp(0.0, 1.0) * LONGEST * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A list of rows, each a list of cells, lined up.
fn columns(rows: &Value) -> String {
    let cells = |row: &Value| row.as_array().unwrap_or_default().iter().map(escaped).collect();
    line_up(&rows.as_array().unwrap_or_default().iter().map(cells).collect::<Vec<_>>())
}

pub fn line_up(rows: &[Vec<String>]) -> String {
    /// One very long cell should not push every other row across the screen.
    const WIDEST_COLUMN: usize = 48;
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| display_width(cell))
            .max()
            .unwrap_or(0)
            .min(WIDEST_COLUMN)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width.saturating_sub(display_width(cell)) + 2)));
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
