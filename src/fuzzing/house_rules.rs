//! Whatever passes `check` can be rolled, saved and opened again.

use proptest::prelude::*;
use toml::Value;

use super::seeded;
use crate::base::data::Node;
use crate::base::diagnostic::Source;
use crate::dice::Seed;
use crate::game::batch::Batch;
use crate::game::content::{Content, HouseFile, HouseRules, Reach};
use crate::game::kinds::{Generator, Order};
use crate::game::saved;
use crate::game::terms::Edition;

const ODD_VALUES: [&str; 20] = [
    "0",
    "-1",
    "-500",
    "999999",
    "'2D6-40'",
    "'1000D1000'",
    "'-1D6'",
    "'5+'",
    "'3 or less'",
    "''",
    "[]",
    "{}",
    "true",
    "'Nobody'",
    "'a {victim} of {nation} with a {limb}'",
    "'@nowhere'",
    "'until dawn'",
    "'noble STR>=40'",
    "['Nobody']",
    "0.01",
];
const ORDERS: [(&str, &str); 16] = [
    ("npc", ""),
    ("npc", "tier = 'common'"),
    ("npc", "tier = 'veteran'\nagent = true"),
    ("npc", "tier = 'master'\nsorcerer = 'any'"),
    ("npc", "tier = 'master'\nnation = 'Melniboné'"),
    ("creature", "pack = true"),
    ("chaos-beast", "tier = 'master'"),
    ("chaos-beast", ""),
    ("demon", ""),
    ("treasure", ""),
    ("treasure", "value = 900000"),
    ("mishap", ""),
    ("mishap", "test = true"),
    ("mishap", "summoning = true"),
    ("mishap", "necromancy = true"),
    ("potion", ""),
];
/// The option that asks for a row of each table by name.
const ASKED: [(&str, &str, &str); 10] = [
    ("nation", "npc", "nation"),
    ("archetype", "npc", "archetype"),
    ("god", "npc", "cult"),
    ("god", "mishap", "god"),
    ("classic-class", "npc", "occupation"),
    ("elric-occupation", "npc", "occupation"),
    ("kindred", "npc", "kindred"),
    ("creature", "creature", "name"),
    ("demon-type", "demon", "type"),
    ("treasure-size", "treasure", "size"),
];

/// Gives one value within `value`, chosen by `path`, an odd value.
fn damage(value: &mut Value, path: usize, odd: &Value) {
    match value {
        Value::Table(table) if !table.is_empty() => {
            let count = table.len();
            damage(table.iter_mut().nth(path % count).unwrap().1, path / count, odd)
        }
        Value::Array(items) if !items.is_empty() && !path.is_multiple_of(4) => {
            let count = items.len();
            damage(&mut items[path % count], path / count, odd)
        }
        _ => *value = odd.clone(),
    }
}

/// A house rule for a built-in table, and the name of the row that it is about.
fn house_rule(id: &str, (way, row, path, odd): (u8, usize, usize, &str)) -> (String, String) {
    let mut table: toml::Table =
        Content::source_of(id).unwrap().parse::<toml::Table>().unwrap()[id].clone().try_into().unwrap();
    let rows = table["rows"].as_array().unwrap().clone();
    let mut row = rows[row % rows.len()].clone();
    let name = row.get("name").and_then(Value::as_str).unwrap_or_default().to_owned();
    let odd = format!("odd = {odd}").parse::<toml::Table>().unwrap()["odd"].clone();
    let text = match way {
        0 => format!("[[{id}]]\nname = {}\nremove = true", Value::from(name.as_str())),
        1 => return (format!("[[{id}]]\nname = 'Novel'\nlike = {}", Value::from(name.as_str())), "Novel".into()),
        2 => return (format!("[[{id}]]\nname = 'Novel'"), "Novel".into()),
        _ => {
            if way > 3 {
                damage(&mut row, path, &odd);
            }
            table.retain(|key, _| key == "rows");
            if way < 6 || name.is_empty() {
                row.as_table_mut().map(|row| row.remove("roll"));
                table.insert("replace".into(), true.into());
            }
            table.insert("rows".into(), vec![row].into());
            toml::Table::from_iter([(id.to_owned(), table.into())]).to_string()
        }
    };
    (text, name)
}

proptest! {
    #![proptest_config(seeded(std::env::var("HOUSE_RULE_CASES").map_or(250, |cases| cases.parse().unwrap())))]

    #[test]
    fn house_rules_that_load_can_be_rolled_saved_and_opened(
        table in any::<prop::sample::Index>(),
        has_figures in prop::bool::weighted(0.75),
        change in (0..12_u8, 0..1000_usize, 0..100_000_usize, prop::sample::select(&ODD_VALUES[..])),
    ) {
        let built_in = Content::built_in();
        let is_wanted = |id: &&String| Content::source_of(id).is_some_and(|text| text.contains("name = ") == has_figures);
        let id = *table.get(&built_in.tables.0.keys().filter(is_wanted).collect::<Vec<_>>());
        let (text, name) = house_rule(id, change);
        let files = vec![HouseFile { source: Source::new("h.toml", text.clone()), reach: Reach::All }];
        let Ok(content) = Content::load(&HouseRules { files, ..HouseRules::default() }, |_, _| Ok(Default::default())) else {
            return Ok(());
        };
        let asked = ASKED.iter().filter(|asked| asked.0 == id).map(|(_, kind, key)| (*kind, format!("{key} = {}", Value::from(name.as_str()))));
        for (kind, options) in ORDERS.map(|(kind, options)| (kind, options.to_owned())).into_iter().chain(asked) {
            let source = Source::new("", options.clone());
            let order = Order::read(kind, &Node::from_toml(&source).unwrap(), &[]).unwrap();
            for edition in Edition::ALL {
                // An order for a row that is gone, or of the other edition, is the order's mistake.
                let generator = match Generator::new(&content, edition, &order) {
                    Err(_) if options.contains('\'') || options.contains('"') => continue,
                    generator => generator.unwrap(),
                };
                let saved = saved::toml(&Batch::rolled(&generator, Seed::new(&text), 3).unwrap());
                let saved = saved.map_err(|error| TestCaseError::fail(format!("{text}\n{kind} {options}: {error}")))?;
                let opened = saved::parse(&Source::new("a.toml", String::from_utf8(saved).unwrap()), &content, &mut Vec::new());
                prop_assert!(opened.is_ok(), "{}\n{} {}: {}", text, kind, options, opened.unwrap_err());
            }
        }
    }
}
