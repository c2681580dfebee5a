//! The generator page's forms, from each kind's settings and the loaded content.

use serde::Serialize;

use crate::base::words;
use crate::game::content::Content;
use crate::game::kinds::options::{Setting, Takes};
use crate::game::kinds::{About, KINDS};
use crate::game::terms::Edition;

#[derive(Serialize)]
pub struct OptionForm {
    kind: &'static str,
    title: &'static str,
    fields: Vec<OptionField>,
}

#[derive(Serialize)]
struct OptionField {
    name: &'static str,
    label: String,
    help: &'static str,
    usual: &'static str,
    control: &'static str,
    /// The edition that it is for, or nothing for both.
    edition: &'static str,
    /// Each with its edition, likewise.
    choices: Vec<(String, &'static str)>,
}

pub fn forms(content: &Content, editions: &[Edition]) -> Vec<OptionForm> {
    let form = |about: &About| {
        let settings = about.all_settings().filter(|setting| setting.edition.is_none_or(|own| editions.contains(&own)));
        let settings = settings.filter(|setting| setting.rule.is_none_or(|rule| !content.rules_off.contains(&rule)));
        let fields = settings.map(|setting| field(setting, content, editions)).collect();
        OptionForm { kind: about.name, title: about.title, fields }
    };
    KINDS.iter().map(form).collect()
}

fn field(setting: &Setting, content: &Content, editions: &[Edition]) -> OptionField {
    let lists: Vec<_> = editions.iter().map(|&edition| (setting.choices(content, edition), edition.tag())).collect();
    let are_alike = lists.iter().all(|(names, _)| *names == lists[0].0);
    let of = |(names, edition): (Vec<String>, _)| {
        names.into_iter().map(move |name| (name, if are_alike { "" } else { edition }))
    };
    let choices: Vec<_> = lists.into_iter().take(if are_alike { 1 } else { editions.len() }).flat_map(of).collect();
    let control = match setting.takes {
        Takes::Nothing => "checkbox",
        Takes::SavedFile => "kept",
        _ if choices.is_empty() => "text",
        _ if setting.is_open => "suggested",
        _ => "select",
    };
    let Setting { name, help, usual, .. } = *setting;
    let label = if name == "pc" { "PC".into() } else { words::capitalized(name) };
    let usual = if name == "tone" { content.tone.tag() } else { usual };
    OptionField { name, label, help, usual, control, edition: setting.edition.map_or("", Edition::tag), choices }
}
