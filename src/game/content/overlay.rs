//! Lays a GM's TOML over the built-in content. `docs/campaigns.md` gives the rules of the merge.

use std::collections::BTreeSet;

use super::load::{Loader, rows_of};
use crate::base::data::{Entry, Node, Value};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::secrecy::{self, View};
use crate::base::words;
use crate::dice::Dice;

/// New rows of these are secret until a public page uses them.
const SECRET_WHEN_NEW: [&str; 2] = ["creature", "archetype"];
/// The player's view of a thing hides what is rolled on these.
const GENERATORS_SECRETS: [&str; 5] = ["secret", "motive", "treasure-catch", "beast-weakness", "demon-true-name"];

pub struct HouseRules<'h> {
    pub files: Vec<HouseFile>,
    pub view: View,
    /// Whether something public uses the creature, archetype or table of this name.
    pub is_used: &'h dyn Fn(&str, &str) -> bool,
    pub public_text: &'h dyn Fn(&str) -> String,
}

impl Default for HouseRules<'_> {
    fn default() -> Self {
        Self { files: Vec::new(), view: View::Gm, is_used: &|_, _| true, public_text: &str::to_owned }
    }
}

pub struct HouseFile {
    pub source: Source,
    pub reach: Reach,
}

/// How much of a file the content takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    All,
    /// Its new tables, and those of its changes that are used.
    WhereUsed,
    /// Its new tables are only blanks, for others to refer to.
    None,
}

/// What a GM's files of tables gave, each as an id and a file.
#[derive(Default)]
pub struct Sheets {
    pub given: Vec<(String, String)>,
    pub left_out: Vec<(String, String)>,
}

/// Whether a GM's rows in the table `id` are secret wherever they were typed.
pub fn holds_secrets(id: &str) -> bool {
    GENERATORS_SECRETS.iter().any(|known| words::same(known, id)) || secrecy::is_a_label(id)
}

pub(super) fn apply<'a>(loader: &mut Loader<'a>, house: &'a HouseRules) {
    let key_of = |row: &Node| words::key(name_of(row).unwrap_or_default());
    let built_in = SECRET_WHEN_NEW.map(|id| rows_of(&loader.nodes[id]).iter().map(key_of).collect::<BTreeSet<_>>());
    for file in &house.files {
        let Some(mut root) = loader.mistakes.note(Node::from_toml(&file.source)) else { continue };
        if house.view == View::Player {
            root.map_texts(house.public_text);
        }
        let Value::Map(entries) = root.value else { continue };
        for entry in entries {
            let applied = lay_over(loader, house, file, entry);
            loader.mistakes.note(applied);
        }
    }
    // Only now, since a row that is known may be `like` one that is not.
    for (id, built_in) in SECRET_WHEN_NEW.into_iter().zip(built_in) {
        if let Some(Node { value: Value::List(rows), .. }) = loader.nodes[id].get_mut("rows") {
            rows.retain(|row| built_in.contains(&key_of(row)) || (house.is_used)(id, &key_of(row)));
        }
    }
}

pub(super) fn given_twice(id: &str, first: &str, second: &str) -> Diagnostic {
    Diagnostic::new(format!("{first} and {second} both give the table “{id}”, so the rows in {first} are not used"))
        .hint("keep all its rows in one file")
}

/// A mistake about a row that the GM removed is placed at the removal. A trade simply does without a removed spell.
pub(super) fn blame_removals(mistakes: Error, removed: &[Node]) -> Error {
    let placed = |found: Diagnostic| {
        let is_gone = |row: &&Node, name| row.text().is_some_and(|row| words::same(row, name));
        let removal = |(what, name)| Some((what, name, removed.iter().find(|row| is_gone(row, name))?));
        match found.unknown_name().and_then(removal) {
            Some(("spell", ..)) => Vec::new(),
            Some((_, name, row)) => {
                let user = found.place.as_ref().map_or(String::new(), |place| format!(", in {}", place.file));
                let refusal = Diagnostic::new(format!("“{name}” cannot be removed while another row names it{user}"));
                row.blame(refusal.hint("change that row too, or change this one’s fields instead")).0
            }
            None => vec![found.clone()],
        }
    };
    let mut all: Vec<Diagnostic> = mistakes.0.into_iter().flat_map(placed).collect();
    all.dedup();
    Error(all)
}

fn lay_over<'a>(loader: &mut Loader<'a>, house: &HouseRules, file: &HouseFile, entry: Entry<'a>) -> Result<()> {
    let Entry { key, mut node } = entry;
    if matches!(node.value, Value::List(_)) {
        node = node.with(Value::Map(vec![Entry { key: "rows".into(), node: node.clone() }]));
    }
    let known = loader.nodes.keys().find(|id| words::same_key(id, &key)).cloned();
    let is_marked = holds_secrets(&key) || (known.is_none() && secrecy::names_a_secret(&key));
    let reach = if house.view == View::Player && is_marked { Reach::None } else { file.reach };
    let name = file.source.name.clone();
    let Some(id) = known else {
        if node.get("rows").is_none() {
            return Err(node.blame(Diagnostic::unknown("table", &key, loader.nodes.keys())));
        }
        let (id, mut table) = (words::slug(&key), node.with(Value::Map(Vec::new())));
        set(&mut table, "title", words::capitalized(&key.replace('-', " ")));
        if reach == Reach::None {
            set(&mut table, "rows", "something".into());
            loader.blanks.push(id.clone());
        } else {
            table.overlay(node);
        }
        set(&mut table, "origin", "campaign".into());
        loader.givers.insert(id.clone(), name);
        loader.nodes.insert(id, table);
        return Ok(());
    };
    if reach == Reach::WhereUsed && SECRET_WHEN_NEW.contains(&id.as_str()) {
        let is_wanted =
            |name: &str| position_of(rows_of(&loader.nodes[&id]), name).is_none() || (house.is_used)(&id, name);
        node.take("replace");
        if let Some(Node { value: Value::List(rows), .. }) = node.get_mut("rows") {
            rows.retain(|row| name_of(row).is_some_and(is_wanted));
        }
    } else if reach == Reach::None || (reach == Reach::WhereUsed && !(house.is_used)("table", &id)) {
        loader.left_out.push((id, name));
        return Ok(());
    }
    let is_replaced = change(&id, node, loader)?;
    if let Some(first) = loader.givers.insert(id.clone(), name.clone()).filter(|first| is_replaced && *first != name) {
        loader.warnings.push(given_twice(&id, &first, &name));
    }
    Ok(())
}

fn set(node: &mut Node, key: &'static str, text: String) {
    node.overlay(node.with(Value::Map(vec![Entry { key: key.into(), node: node.with(Value::Text(text.into())) }])));
}

fn name_of<'n>(row: &'n Node) -> Option<&'n str> {
    row.get("name").and_then(Node::text)
}

fn position_of(rows: &[Node], name: &str) -> Option<usize> {
    let has_alias = |row: &Node| {
        row.get("aliases")
            .into_iter()
            .flat_map(Node::items)
            .filter_map(Node::text)
            .any(|alias| words::same(alias, name))
    };
    rows.iter()
        .position(|row| name_of(row).is_some_and(|own| words::same(own, name)))
        .or_else(|| rows.iter().position(has_alias))
}

fn take_flag(node: &mut Node, key: &str) -> Result<bool> {
    node.take(key).map_or(Ok(false), |flag| flag.read())
}

/// Returns whether the table was replaced as a whole.
fn change<'a>(id: &str, mut own: Node<'a>, loader: &mut Loader<'a>) -> Result<bool> {
    let Loader { nodes, removed, changed, .. } = loader;
    let table = &mut nodes[id];
    let (given, more) = (own.take("rows").map(Node::into_items), own.take("more").map_or(Vec::new(), Node::into_items));
    let mut rows = rows_of(table).to_vec();
    let is_named = rows.iter().all(|row| name_of(row).is_some());
    // Rows that have names are changed one by one. Any others are replaced as a whole.
    let is_replaced = take_flag(&mut own, "replace")? || (given.is_some() && !is_named);
    if is_replaced {
        rows.clear();
        table.take("dice");
        set(&mut own, "origin", "campaign".into());
        (table.source, table.offset) = (own.source, own.offset);
    }
    for mut row in given.into_iter().flatten().chain(more) {
        if !matches!(row.value, Value::Map(_)) {
            row = row.with(Value::Map(vec![Entry {
                key: if is_named { "name" } else { "text" }.into(),
                node: row.clone(),
            }]));
        }
        let known = |rows: &[Node], name: &str| {
            position_of(rows, name).ok_or_else(|| Diagnostic::unknown("row", name, rows.iter().filter_map(name_of)))
        };
        let (is_removed, like) = (take_flag(&mut row, "remove")?, row.take("like"));
        let name = name_of(&row).unwrap_or_default().to_owned();
        if is_named && name.is_empty() {
            return Err(row.blame(Diagnostic::new(format!("each row of {id} needs a name"))));
        }
        match position_of(&rows, &name).filter(|_| is_named && !is_replaced) {
            _ if is_removed => {
                let gone = rows.remove(known(&rows, &name).map_err(|found| row.blame(found))?);
                removed.push(row.with(Value::Text(name_of(&gone).unwrap_or_default().to_owned().into())));
            }
            Some(at) => {
                row.take("name");
                let differs = |entry: &&Entry| {
                    let old = rows[at].entries().iter().find(|old| words::same_key(&old.key, &entry.key));
                    old.is_none_or(|old| !holds(&old.node, &entry.node))
                };
                let keys: Vec<String> =
                    row.entries().iter().filter(differs).map(|entry| entry.key.to_string()).collect();
                if !keys.is_empty() {
                    let place = (id.to_owned(), name_of(&rows[at]).unwrap_or_default().to_owned());
                    if changed.contains_key(&place) || rows[at].get("origin").and_then(Node::text) != Some("campaign") {
                        let origin = rows[at].get("origin").and_then(|origin| origin.read().ok());
                        changed.entry(place).or_insert((Vec::new(), origin)).0.extend(keys);
                    }
                    (rows[at].source, rows[at].offset) = (row.source, row.offset);
                    rows[at].overlay(row);
                    set(&mut rows[at], "origin", "campaign".into());
                }
            }
            None => {
                let mut new = row.with(Value::Map(Vec::new()));
                if let Some(like) = like {
                    let model =
                        &rows[known(&rows, like.text().unwrap_or_default()).map_err(|found| like.blame(found))?];
                    new.value = model.value.clone();
                    ["roll", "relative", "aliases", "covers", "plural", "elric", "in_prose"]
                        .into_iter()
                        .filter(|&key| id != "archetype" || key != "elric")
                        .for_each(|key| _ = new.take(key));
                    if id == "nation" {
                        set(&mut new, "names", name_of(model).unwrap_or_default().into());
                    }
                } else if let Some(near) = (is_named && !is_replaced).then(|| slip_for(&rows, &row, &name)).flatten() {
                    let slip =
                        Diagnostic::new(format!("{id} has no row “{name}”, and this gives too little for a new one"));
                    return Err(row.blame(
                        slip.hint(format!("did you mean {near}? For a new row much like it, add like = \"{near}\"")),
                    ));
                }
                new.overlay(row);
                set(&mut new, "origin", "campaign".into());
                rows.push(new);
            }
        }
    }
    own.overlay(own.with(Value::Map(vec![Entry { key: "rows".into(), node: own.with(Value::List(rows)) }])));
    table.overlay(own);
    Ok(is_replaced)
}

/// A row of one field, under nearly the name of another, is a change with a slip in its name.
fn slip_for(rows: &[Node], row: &Node, name: &str) -> Option<String> {
    let is_near = |other: &&str| strsim::damerau_levenshtein(&words::key(other), &words::key(name)) <= 2;
    rows.iter()
        .filter_map(name_of)
        .find(is_near)
        .filter(|_| row.entries().len() == 2 && name.len() > 4)
        .map(str::to_owned)
}

/// Whether laying `other` over `own` would change nothing.
fn holds(own: &Node, other: &Node) -> bool {
    match (&own.value, &other.value) {
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Number(a), Value::Number(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b || a.parse::<Dice>().is_ok_and(|dice| b.parse() == Ok(dice)),
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b) && holds(b, a))
        }
        (Value::Map(_), Value::Map(b)) => {
            b.iter().all(|entry| own.get(&entry.key).is_some_and(|own| holds(own, &entry.node)))
        }
        _ => false,
    }
}
