//! Mistakes and warnings as a page words them.

use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::words;

#[derive(Serialize)]
pub struct Refusal {
    /// The option to blame.
    pub field: Option<String>,
    pub messages: Vec<String>,
}

impl Refusal {
    pub fn of(field: &str, found: impl Into<Error>) -> Self {
        Self { field: Some(field.into()), ..found.into().into() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { field: None, messages: messages(&error.0) }
    }
}

pub fn messages(all: &[Diagnostic]) -> Vec<String> {
    let starts_with_a_file = |text: &str| text.split(' ').next().is_some_and(|word| word.contains('.'));
    let sentence = |text: &String| {
        (if starts_with_a_file(text) { text.clone() } else { words::capitalized(text) })
            + if text.ends_with(['?', '…']) { "" } else { "." }
    };
    let message = |found: &Diagnostic| {
        let place = found.place.iter().map(|place| format!("{}, line {}:", place.file, place.line));
        let hint = found.hint.iter().filter(|_| !found.is_hint_for_commands);
        place.chain([&found.message].into_iter().chain(hint).map(sentence)).collect::<Vec<_>>().join(" ")
    };
    all.iter().map(message).collect()
}
