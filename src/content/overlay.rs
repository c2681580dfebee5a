//! Lays a GM's TOML over the built-in content. `docs/campaigns.md` gives the rules of the merge.

use std::collections::BTreeSet;

use super::load::{Loader, rows_of};
use crate::data::{Entry, Node, Value};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::words;

/// New rows of these are secret until a public page uses them.
const SECRET_WHEN_NEW: [&str; 2] = ["creature", "archetype"];

#[derive(Default)]
pub struct HouseRules {
    pub files: Vec<Source>,
    /// For the player's view: files that change nothing, and whose new tables are only blanks for others to refer to.
    pub secret_files: Vec<Source>,
    /// For the player's view: the new creatures and archetypes that may be known, as `creature:key`.
    pub known: Option<BTreeSet<String>>,
}

pub(super) fn apply<'a>(loader: &mut Loader<'a>, house: &'a HouseRules) {
    let key_of = |id: &str, row: &Node| format!("{id}:{}", words::key(name_of(row).unwrap_or_default()));
    let built_in: BTreeSet<String> = SECRET_WHEN_NEW
        .iter()
        .flat_map(|&id| rows_of(&loader.nodes[id]).iter().map(move |row| key_of(id, row)))
        .collect();
    lay_over(loader, house);
    // Only now, since a row that is known may be `like` one that is not.
    for (id, known) in SECRET_WHEN_NEW.into_iter().filter_map(|id| Some((id, house.known.as_ref()?))) {
        if let Some(Node { value: Value::List(rows), .. }) = loader.nodes[id].get_mut("rows") {
            rows.retain(|row| [&built_in, known].iter().any(|keys| keys.contains(&key_of(id, row))));
        }
    }
}

/// A mistake about a row that the GM removed is placed at the removal. A trade simply does without a removed spell.
pub(super) fn blame_removals(mistakes: Error, removed: &[Node]) -> Error {
    let placed = |found: Diagnostic| match removed
        .iter()
        .find(|name| found.message.starts_with("unknown") && name.text() == Some(found.quoted()))
    {
        Some(_) if found.message.starts_with("unknown spell") => Vec::new(),
        Some(name) => {
            let user = found.place.as_ref().map_or(String::new(), |place| format!(", in {}", place.file));
            name.blame(
                Diagnostic::new(format!("“{}” cannot be removed while another row names it{user}", found.quoted()))
                    .hint("change that row too, or change this one’s fields instead"),
            )
            .0
        }
        None => vec![found],
    };
    let mut all: Vec<Diagnostic> = mistakes.0.into_iter().flat_map(placed).collect();
    all.dedup();
    Error(all)
}

fn lay_over<'a>(loader: &mut Loader<'a>, house: &'a HouseRules) {
    for (source, is_secret) in
        house.files.iter().map(|file| (file, false)).chain(house.secret_files.iter().map(|file| (file, true)))
    {
        let Some(Node { value: Value::Map(entries), .. }) = loader.mistakes.note(Node::from_toml(source)) else {
            continue;
        };
        for Entry { key, mut node } in entries {
            if matches!(node.value, Value::List(_)) {
                node = node.with(Value::Map(vec![Entry { key: "rows".into(), node: node.clone() }]));
            }
            let id = loader.nodes.keys().find(|id| words::same_key(id, &key)).cloned();
            let applied = match id {
                Some(_) if is_secret => Ok(()),
                Some(id) => change(&id, &mut loader.nodes[&id], node, &mut loader.removed),
                None if node.get("rows").is_none() => {
                    Err(node.blame(Diagnostic::unknown("table", &key, loader.nodes.keys())))
                }
                None => {
                    let mut table = node.with(Value::Map(Vec::new()));
                    set(
                        &mut table,
                        "title",
                        if is_secret {
                            crate::table::WITHHELD.into()
                        } else {
                            words::capitalized(&key.replace('-', " "))
                        },
                    );
                    if is_secret {
                        set(&mut table, "rows", "something".into())
                    } else {
                        table.overlay(node)
                    }
                    set(&mut table, "origin", "campaign".into());
                    loader.nodes.insert(words::slug(&key), table);
                    Ok(())
                }
            };
            loader.mistakes.note(applied);
        }
    }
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

fn change<'a>(id: &str, table: &mut Node<'a>, mut own: Node<'a>, removed: &mut Vec<Node<'a>>) -> Result<()> {
    let (given, more) = (own.take("rows").map(Node::into_items), own.take("more").map_or(Vec::new(), Node::into_items));
    let mut rows = rows_of(table).to_vec();
    let is_named = rows.iter().all(|row| name_of(row).is_some());
    // Rows that have names are changed one by one. Any others are replaced as a whole.
    if take_flag(&mut own, "replace")? || (given.is_some() && !is_named) {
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
        match position_of(&rows, &name).filter(|_| is_named) {
            _ if is_removed => {
                let gone = rows.remove(known(&rows, &name).map_err(|found| row.blame(found))?);
                removed.push(row.with(Value::Text(name_of(&gone).unwrap_or_default().to_owned().into())));
            }
            Some(at) => {
                row.take("name");
                let differs = row
                    .entries()
                    .iter()
                    .any(|entry| rows[at].get(&entry.key).is_none_or(|old| !old.says_the_same(&entry.node)));
                if differs {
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
                    ["roll", "relative", "aliases", "plural", "elric", "in_prose"]
                        .into_iter()
                        .filter(|&key| id != "archetype" || key != "elric")
                        .for_each(|key| _ = new.take(key));
                    if id == "nation" {
                        set(&mut new, "names", name_of(model).unwrap_or_default().into());
                    }
                } else if let Some(near) = is_named.then(|| slip_for(&rows, &row, &name)).flatten() {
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
    Ok(())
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
