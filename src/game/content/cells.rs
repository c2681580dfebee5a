//! A row's figures as a printed table shows them.

use crate::base::data::{Entry, Node, Value};
use crate::base::words;
use crate::table::Condition;

pub fn text(key: &str, node: &Node) -> String {
    match &node.value {
        Value::Nothing | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::Number(number) if number.fract() == 0.0 => words::grouped(*number as i64),
        Value::Number(number) => number.to_string(),
        Value::Text(condition) if key == "when" => {
            Condition::try_from(condition.to_string()).map(|condition| condition.to_string()).unwrap_or_default()
        }
        Value::Text(text) => text.replace(" x ", " × "),
        Value::List(items) => {
            let texts: Vec<String> = items.iter().map(|item| figure(key, item)).collect();
            let run = |same: &[String]| {
                if same.len() > 1 && same.len() < texts.len() {
                    format!("{} ({} in {})", same[0], same.len(), texts.len())
                } else {
                    same[0].clone()
                }
            };
            texts.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", ")
        }
        Value::Map(entries) if entries.first().is_some_and(|first| first.key == "dice") => figure(key, node),
        Value::Map(entries) => entries
            .iter()
            .map(|entry| {
                format!("{}{}{}", entry.key, if key == "per" { " × " } else { " " }, figure(&entry.key, &entry.node))
            })
            .collect::<Vec<_>>()
            .join(", "),
    }
}

/// One figure with what qualifies it: `-2 if SIZ ≥ 9`, `1D100 × INT`.
fn figure(key: &str, node: &Node) -> String {
    let Some((first, rest)) = node.entries().split_first() else { return text(key, node) };
    let qualifier = |Entry { key, node }: &Entry| match (&**key, text(key, node)) {
        ("figure", value) => format!(" {value}"),
        ("when", value) => format!(" if {value}"),
        ("per", value) => format!(" × {value}"),
        ("chance", value) => format!(" on {value}%"),
        ("otherwise", value) => format!(" or else {value}"),
        (key, value) if value == "yes" => format!(" ({})", key.replace('_', " ")),
        (key, value) => format!(" ({key} {value})"),
    };
    text(&first.key, &first.node) + &rest.iter().map(qualifier).collect::<String>()
}
