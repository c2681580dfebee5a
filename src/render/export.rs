//! A table in the form that another tool imports. `docs/tables.md` says what each was checked against.

use std::fmt::Write;

use num_traits::ToPrimitive;
use serde_json::json;

use super::markdown::html;
use super::{Rendered, reports};
use crate::base::choice::choice;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Dice;
use crate::table::{Range, Table, Tables};

choice! {
    pub enum Tool {
        Foundry = "foundry" => "A RollTable for Foundry VTT v13",
        Roll20 = "roll20" => "Commands for Roll20's TableExport script",
        Obsidian = "obsidian" => "A lookup table for Obsidian's Dice Roller",
    }
}

/// A row that can come up, with no open end to its range.
struct ExportedRow {
    range: Range,
    weight: u64,
    text: String,
}

pub fn table(table: &Table, tables: &Tables, tool: Tool, is_secret: bool) -> Result<Rendered> {
    let (low, high) = table.die().range().into_inner();
    let chances = table.chances()?;
    // In lowest terms, and scaled down if that is still more than another tool's integers hold.
    let common = chances
        .iter()
        .map(|chance| chance.numer().clone())
        .reduce(num_integer::gcd)
        .unwrap_or_default()
        .max(1_u8.into());
    let excess = chances.first().map_or(0, |chance| (chance.denom() / &common).bits().saturating_sub(31));
    let line = |((row, range), chance): ((&crate::table::Row, Range), &crate::dice::Chance)| {
        let parts = row.name.iter().chain([&row.text]).map(|text| text.outline(tables)).chain(
            row.cells
                .iter()
                .zip(table.columns.keys())
                .filter(|(_, key)| !matches!(key.as_str(), "name" | "text"))
                .map(|(cell, _)| cell.clone()),
        );
        let text = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
        let weight = ((chance.numer() / &common) >> excess).to_u64().unwrap_or(1).max(1);
        ExportedRow {
            range: Range { low: range.low.max(low), high: range.high.min(high) },
            weight,
            text: words::printable(&text).replace('\n', " "),
        }
    };
    let mut lines: Vec<ExportedRow> = table
        .rows
        .iter()
        .zip(table.ranges())
        .zip(&chances)
        .filter(|(_, chance)| chance.numer().bits() > 0)
        .map(line)
        .collect();
    if lines.is_empty() {
        return Err(Diagnostic::new(format!("“{}” has no rows to export", table.title)).into());
    }
    let dice = if table.die().divides() { by_weight(&mut lines) } else { table.die().clone() };
    let title = words::printable(&table.title).replace('\n', " ");
    Ok(match tool {
        Tool::Foundry => foundry(&title, &dice, &lines),
        Tool::Roll20 => reports::text(roll20(&title, &lines, is_secret)),
        Tool::Obsidian => reports::text(obsidian(&title, &dice, &lines, is_secret)),
    })
}

/// The other tools do not round a division as the rules do, so its rows go on one die with the same odds.
fn by_weight(lines: &mut [ExportedRow]) -> Dice {
    let mut high = 0;
    for line in lines {
        line.range = Range { low: high + 1, high: high + line.weight as i64 };
        high = line.range.high;
    }
    Dice::single(high)
}

fn formula(dice: &Dice) -> String {
    dice.to_string().to_lowercase().replace('×', "*")
}

fn foundry(title: &str, dice: &Dice, lines: &[ExportedRow]) -> Rendered {
    // Without a core version, Foundry takes the data for an older format and migrates it. It refuses a version
    // newer than its own, so this is the first stable build of 13.
    let stats = json!({ "coreVersion": "13.341" });
    let result = |line: &ExportedRow| {
        let mut description = String::from("<p>");
        html::escape(&line.text, &mut description);
        // Foundry would run [[…]] and @UUID[…] in a description. A word joiner keeps them text.
        let description = description.replace("[[", "[\u{2060}[").replace('@', "@\u{2060}") + "</p>";
        json!({ "type": "text", "name": "", "description": description, "weight": line.weight, "range": [line.range.low, line.range.high], "drawn": false, "_stats": stats })
    };
    let results: Vec<_> = lines.iter().map(result).collect();
    reports::json(
        &json!({ "name": title, "formula": formula(dice), "replacement": true, "displayRoll": true, "results": results, "_stats": stats }),
    )
}

fn roll20(title: &str, lines: &[ExportedRow], is_secret: bool) -> String {
    // The script does not unescape a table's name, so it gets one that needs no escaping.
    let name = Some(words::slug(title)).filter(|name| !name.is_empty()).unwrap_or_else(|| "table".into());
    let mut commands = format!("!import-table --{name} --{}\n", if is_secret { "hide" } else { "show" });
    for line in lines {
        let escape = |c: char| if "[]".contains(c) { format!("<%%{}%%>", u32::from(c)) } else { c.into() };
        // The script has no escape for a <, and a word joiner after one keeps the chat from taking it for a tag.
        let starts_a_tag =
            |at: usize| line.text[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || "/!%".contains(c));
        let kept = |(at, c): (usize, char)| if c == '<' && starts_a_tag(at) { "<\u{2060}".into() } else { escape(c) };
        let text = line.text.char_indices().map(kept).collect::<String>().replace("--", "<%%-%%>");
        // Roll20's chat would expand these before the script saw them, and the script has no escape for them.
        let text = ["@{", "%{", "?{", "&{"]
            .iter()
            .fold(text, |text, opener| text.replace(opener, &opener.replace('{', "\u{2060}{")))
            .replace(" #", " #\u{2060}");
        let _ = writeln!(commands, "!import-table-item --{name} --{text} --{} --", line.weight);
    }
    commands
}

fn obsidian(title: &str, dice: &Dice, lines: &[ExportedRow], is_secret: bool) -> String {
    // Dice Roller reads no minus sign in a range, so dice that go below nought are shifted up.
    let shift = (-dice.range().start()).max(0);
    let escaped = super::engine::markdown_escaped;
    let front = if is_secret { "---\nsecret: true\n---\n\n" } else { "" };
    let mut note = format!(
        "{front}| dice: {} | {} |\n|---|---|\n",
        formula(&dice.plus(&(shift as i32).into())).replace('*', " * "),
        escaped(title)
    );
    for ExportedRow { range, text, .. } in lines {
        let rolls = if range.low == range.high {
            (range.low + shift).to_string()
        } else {
            format!("{}-{}", range.low + shift, range.high + shift)
        };
        let _ = writeln!(note, "| {rolls} | {} |", escaped(text));
    }
    note + &format!("\n^{}\n", Some(words::slug(title)).filter(|id| !id.is_empty()).unwrap_or_else(|| "table".into()))
}
