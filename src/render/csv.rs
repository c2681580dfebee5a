//! A row for each thing and a column for each figure, for spreadsheets.

use indexmap::IndexSet;
use serde_json::Value;

use super::View;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{parallel, words};
use crate::game::batch::Batch;
use crate::game::kinds::Thing;
use crate::game::rules::Profile;
use crate::game::saved::Record;

/// Inputs that the figures already sum up.
const LEFT_OUT: [&str; 8] =
    ["damage_band", "training", "from_tables", "overrides", "stature", "tags", "sigil", "effects"];
/// Maps whose keys need no prefix to be understood.
const PLAIN: [&str; 2] = ["characteristics", "skills"];

pub fn write(batch: &Batch, view: View) -> Result<Vec<u8>> {
    let mut columns: IndexSet<String> = IndexSet::from(["name".into()]);
    let mut rows: Vec<Vec<(usize, Box<str>)>> = Vec::new();
    for chunk in batch.chunks() {
        for cells in parallel::each(chunk?, |thing| Ok(cells(view.of(thing))))? {
            rows.push(cells.into_iter().map(|(column, cell)| (columns.insert_full(column).0, cell.into())).collect());
        }
    }
    let header = columns.iter().map(|column| as_text(column).into()).enumerate().collect();
    table(std::iter::once(header).chain(rows).map(|row| {
        let mut record = vec![String::new(); columns.len()];
        row.into_iter().for_each(|(column, cell)| record[column] = cell.into());
        record
    }))
}

pub fn table(rows: impl Iterator<Item = impl IntoIterator<Item = String>>) -> Result<Vec<u8>> {
    // The mark at the start tells spreadsheets that this is UTF-8.
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    let failure = |cause: &dyn std::error::Error| Diagnostic::new(format!("cannot make the CSV: {cause}"));
    for row in rows {
        writer.write_record(row).map_err(|cause| failure(&cause))?;
    }
    Ok(writer.into_inner().map_err(|cause| failure(&cause))?)
}

fn cells(thing: Thing) -> Vec<(String, String)> {
    let profile = Profile::of(thing.model());
    let Ok(Value::Object(fields)) = serde_json::to_value(Record::shown(thing, profile)) else { return Vec::new() };
    let mut cells = Vec::new();
    for (key, value) in fields.into_iter().filter(|(key, _)| !LEFT_OUT.contains(&key.as_str())) {
        match value {
            Value::Object(parts) if PLAIN.contains(&key.as_str()) => cells.extend(parts),
            Value::Object(parts) => cells.extend(
                parts
                    .into_iter()
                    .filter(|(part, _)| !LEFT_OUT.contains(&part.as_str()))
                    .map(|(part, value)| (format!("{key} {part}"), value)),
            ),
            value => cells.push((key, value)),
        }
    }
    let written = |(column, value): (String, Value)| {
        (column, if value.is_number() { value.to_string() } else { as_text(&prose(&value)) })
    };
    cells.into_iter().map(written).filter(|(_, cell)| !cell.is_empty()).collect()
}

fn prose(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(prose).collect::<Vec<_>>().join("; "),
        Value::Object(parts) => {
            let shown = ["name", "lord", "vessel", "attack", "parry", "total_damage", "value", "text"]
                .iter()
                .filter_map(|&key| parts.get(key));
            shown.map(prose).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula, or from taking a seed such as `1/3` for a date.
pub fn as_text(text: &str) -> String {
    let text = words::printable(text);
    let start = text.trim_start();
    if start.starts_with(['=', '+', '-', '@']) || might_be_a_date(start) {
        format!("'{text}")
    } else {
        text.into_owned()
    }
}

/// Numbers and months, joined as dates and times are.
fn might_be_a_date(text: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let is_month = |part: &str| part.len() > 2 && MONTHS.iter().any(|month| month.starts_with(&part.to_lowercase()));
    let is_part = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()) || is_month(part);
    text.contains(['/', '-', ':']) && text.split(['/', '-', ':', '.', ' ']).all(is_part)
}
