//! Every problem in a campaign, in one run.

use std::collections::BTreeSet;

use super::evening::{self, Evening, Overrides};
use super::reference::{Contents, Reference};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::campaign::{Campaign, Purpose, Shelf, extension, holds_tables};
use crate::game::content::Content;
use crate::game::saved;
use crate::render::{Format, Options, Templates, View};

#[derive(Default)]
pub struct Findings {
    pub mistakes: Error,
    /// These stop no command.
    pub warnings: Vec<Diagnostic>,
}

pub fn campaign(campaign: &Campaign, templates: Result<Templates>) -> Findings {
    let mut found = Findings::default();
    let templates = found.mistakes.note(templates).unwrap_or_else(Templates::built_in);
    found.mistakes.note(templates.check(campaign.settings.theme.as_deref()));
    let own_content = found.mistakes.note(campaign.content());
    let is_sound = own_content.is_some();
    let contents = Contents::only(own_content.unwrap_or_else(Content::built_in));
    let content = contents.whole();

    let (mut later, mut house_rules) = (Error::default(), Vec::<Source>::new());
    for (file, source, purpose) in campaign.toml_files().flatten() {
        match purpose {
            Purpose::HouseRules => house_rules.push(source),
            Purpose::Saved => _ = later.note(saved::parse(&source, content, &mut found.warnings)),
            Purpose::Plan => {
                let evening = Evening::roll(&campaign.path(file), campaign, &contents, Overrides::default());
                let written = evening.and_then(|evening| {
                    evening::write(
                        &evening,
                        campaign,
                        &contents,
                        Format::Text,
                        &Templates::built_in(),
                        &Options::default(),
                    )
                });
                found.warnings.extend(later.note(written).into_iter().flat_map(|written| written.warnings));
            }
            Purpose::Unknown => found.warnings.push(Diagnostic::new(format!(
                "{} is not house rules, a saved file or a plan, so it is not used",
                source.name
            ))),
        }
    }
    later.add(table_faults(campaign, content));
    let (of_pages, warnings) = Reference::problems(campaign, contents);
    later.add(of_pages);
    found.warnings.extend(warnings);

    // Where the house rules could not be loaded, what they would have added is not missing.
    let is_echo = |found: &Diagnostic| {
        let is_in_rules = |name| house_rules.iter().any(|rules| rules.text.contains(&format!("\"{name}\"")));
        !is_sound && found.unknown_name().is_some_and(|(_, name)| is_in_rules(name))
    };
    later.0.retain(|found| !is_echo(found));
    found.mistakes.add(later);
    let mut said = BTreeSet::new();
    let mut is_new = |found: &Diagnostic| {
        said.insert((found.message.clone(), found.place.as_ref().map(|place| (place.file.clone(), place.line))))
    };
    found.mistakes.0.retain(&mut is_new);
    found.warnings.retain(|found| !is_echo(found) && is_new(found));
    found
}

fn table_faults(campaign: &Campaign, content: &Content) -> Error {
    let (mut faults, mut tables) = (Error::default(), content.tables.clone());
    let mut shelf = Shelf::new(campaign, View::Gm);
    // A text file may be anything, so only one that something rolls on is read as a table.
    let is_read = |file: &&str| holds_tables(file) && !matches!(extension(file).as_str(), "txt" | "text");
    faults.note(shelf.add_all(campaign.files.iter().map(String::as_str).filter(is_read), &mut tables));
    tables.0.values().filter_map(|table| table.fault.clone()).for_each(|fault| faults.add(fault));
    faults
}
