//! The generator page's forms, from the commands' own options and the loaded content.

use clap::{Arg, ArgAction, Subcommand};
use serde::Serialize;

use crate::content::{Content, Listing};
use crate::generate::Order;
use crate::thing::{Edition, Thing};
use crate::words;

#[derive(Serialize)]
pub struct Form {
    kind: &'static str,
    title: &'static str,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    name: String,
    label: String,
    help: String,
    control: &'static str,
    /// The edition that it is for, or nothing for both.
    edition: &'static str,
    /// Each with its edition, likewise.
    choices: Vec<(String, &'static str)>,
}

pub fn forms(content: &Content) -> Vec<Form> {
    let commands = Order::augment_subcommands(clap::Command::new(""));
    let form = |(kind, title)| {
        let arguments = commands.find_subcommand(kind).into_iter().flat_map(clap::Command::get_arguments);
        Form {
            kind,
            title,
            fields: arguments
                .filter(|argument| argument.get_id() != "summoner")
                .map(|argument| field(kind, argument, content))
                .collect(),
        }
    };
    Thing::KINDS.into_iter().zip(Thing::TITLES).map(form).collect()
}

fn field(kind: &str, argument: &Arg, content: &Content) -> Field {
    let name = argument.get_long().unwrap_or(kind);
    let choices = choices(kind, name, argument, content);
    let control = match argument.get_action() {
        ArgAction::SetTrue => "checkbox",
        ArgAction::Append => "list",
        _ if choices.is_empty() => "text",
        _ => "select",
    };
    let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    let (edition, help) =
        help.strip_prefix("Elric! only: ").map_or(("", help.as_str()), |rest| (Edition::Elric.tag(), rest));
    // What follows these is about the command line.
    let help = [" (see", " [default", "; repeat"]
        .iter()
        .fold(help, |help, opening| help.split(opening).next().unwrap_or(help));
    let label = if name == "pc" { "PC".into() } else { words::capitalized(name) };
    Field { name: name.into(), label, help: words::capitalized(help), control, edition, choices }
}

fn choices(kind: &str, name: &str, argument: &Arg, content: &Content) -> Vec<(String, &'static str)> {
    let listed = |listing: Listing, edition| {
        listing.rows(content, edition).into_iter().map(|mut row| row.swap_remove(0)).collect::<Vec<_>>()
    };
    let of_both = |listing| listed(listing, Edition::default());
    let names = match (kind, name) {
        (_, "occupation") => {
            return Edition::ALL
                .into_iter()
                .flat_map(|edition| {
                    listed(Listing::Occupations, edition).into_iter().map(move |name| (name, edition.tag()))
                })
                .collect();
        }
        (_, "archetype") => of_both(Listing::Archetypes),
        (_, "nation") => of_both(Listing::Nations),
        (_, "kindred") => [vec!["Human".into()], of_both(Listing::Kindreds)].concat(),
        (_, "cult" | "god") => [["Law", "Chaos", "Elements"].map(String::from).into(), of_both(Listing::Gods)].concat(),
        (_, "creature") => of_both(Listing::Creatures),
        (_, "habitat") => of_both(Listing::Habitats),
        (_, "size") => of_both(Listing::Treasures),
        ("demon", "type") => of_both(Listing::Demons),
        (_, "sorcerer") => std::iter::once("any".into())
            .chain((0..=content.ranks.iter().count()).map(|rank| rank.to_string()))
            .collect(),
        _ => argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect(),
    };
    names.into_iter().map(|name| (name, "")).collect()
}
