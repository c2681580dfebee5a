//! A kind's options, described once for the command line and the generator page.

use crate::base::choice::Spelling;
use crate::base::words;
use crate::game::content::{Content, Listing};
use crate::game::terms::{Church, Edition};
use crate::table::OptionalRule;

#[derive(Debug, Clone, Copy)]
pub struct Setting {
    pub name: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    /// What it is if it is not given.
    pub usual: &'static str,
    pub aliases: &'static [&'static str],
    /// What stands for its value in a usage line, if not its name.
    pub placeholder: &'static str,
    /// The one edition that has it.
    pub edition: Option<Edition>,
    /// The optional rule that it belongs to.
    pub rule: Option<OptionalRule>,
    /// It also takes words that are not among its choices.
    pub is_open: bool,
    /// On the command line it is given without its name.
    pub is_positional: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Takes {
    Nothing,
    Text,
    Texts,
    Number,
    Money,
    Choice(&'static [Spelling]),
    /// A name that `list` shows, or one of these.
    Name(Listing, &'static [&'static str]),
    /// A god or a church.
    Cult,
    /// A rank of sorcery, which may be left open.
    Rank,
    SavedFile,
}

pub const ANY_RANK: &str = "any";

impl Setting {
    pub const fn new(name: &'static str, takes: Takes, help: &'static str) -> Self {
        Self {
            name,
            takes,
            help,
            usual: "",
            aliases: &[],
            placeholder: "",
            edition: None,
            rule: None,
            is_open: false,

            is_positional: false,
        }
    }

    pub const fn usually(self, usual: &'static str) -> Self {
        Self { usual, ..self }
    }

    pub const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn shown_as(self, placeholder: &'static str) -> Self {
        Self { placeholder, ..self }
    }

    pub const fn only_in(self, edition: Edition) -> Self {
        Self { edition: Some(edition), ..self }
    }

    pub const fn of_rule(self, rule: OptionalRule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    pub const fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    pub const fn positional(self) -> Self {
        Self { is_positional: true, ..self }
    }

    /// The values to choose from, or none if it takes any.
    pub fn choices(&self, content: &Content, edition: Edition) -> Vec<String> {
        let listed = |listing: Listing| listing.rows(content, edition).into_iter().map(|mut row| row.swap_remove(0));
        match self.takes {
            Takes::Choice(spellings) => spellings.iter().map(|spelling| spelling.tag.into()).collect(),
            Takes::Name(listing, also) => also.iter().map(|&name| name.into()).chain(listed(listing)).collect(),
            Takes::Cult => {
                Church::ALL.iter().map(|church| words::capitalized(church.tag())).chain(listed(Listing::Gods)).collect()
            }
            Takes::Rank => {
                let ranks = (0..=content.ranks.iter().count()).map(|rank| rank.to_string());
                std::iter::once(ANY_RANK.into()).chain(ranks).collect()
            }
            Takes::Nothing | Takes::Text | Takes::Texts | Takes::Number | Takes::Money | Takes::SavedFile => Vec::new(),
        }
    }
}
