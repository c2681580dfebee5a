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
    control: &'static str,
    /// The edition that it is for, or nothing for both.
    edition: &'static str,
    /// Each with its edition, likewise.
    choices: Vec<(String, &'static str)>,
}

pub fn forms(content: &Content) -> Vec<OptionForm> {
    let form = |about: &About| {
        let settings = about.all_settings().filter(|setting| !matches!(setting.takes, Takes::SavedFile));
        OptionForm { kind: about.name, title: about.title, fields: settings.map(|it| field(it, content)).collect() }
    };
    KINDS.iter().map(form).collect()
}

fn field(setting: &Setting, content: &Content) -> OptionField {
    let [classic, elric] = Edition::ALL.map(|edition| setting.choices(content, edition));
    let of = |names: Vec<String>, edition| names.into_iter().map(move |name| (name, edition));
    let choices: Vec<_> = if classic == elric {
        of(classic, "").collect()
    } else {
        of(classic, Edition::Classic.tag()).chain(of(elric, Edition::Elric.tag())).collect()
    };
    let control = match setting.takes {
        Takes::Nothing => "checkbox",
        Takes::Texts => "list",
        _ if choices.is_empty() => "text",
        _ => "select",
    };
    let Setting { name, help, .. } = *setting;
    let label = if name == "pc" { "PC".into() } else { words::capitalized(name) };
    OptionField { name, label, help, control, edition: setting.edition.map_or("", Edition::tag), choices }
}
