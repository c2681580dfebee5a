//! Whom a row suits: `sailor|merchant !melnibone STR>=14`.

use serde::Deserialize;

use super::Subject;
use super::characteristics::Stat;
use crate::base::diagnostic::Diagnostic;

/// Every clause must hold, and a clause holds if any of its terms does.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Condition(Vec<Vec<Requirement>>);

#[derive(Debug, Clone)]
enum Requirement {
    Is(Box<str>),
    IsNot(Box<str>),
    AtLeast(Vec<Stat>, i32),
    AtMost(Vec<Stat>, i32),
}

impl Condition {
    pub fn holds(&self, subject: &Subject) -> bool {
        let holds = |term: &Requirement| match term {
            Requirement::Is(tag) => subject.is(tag),
            Requirement::IsNot(tag) => !subject.is(tag),
            Requirement::AtLeast(stats, least) => subject.scores.sum(stats) >= *least,
            Requirement::AtMost(stats, most) => subject.scores.sum(stats) <= *most,
        };
        subject.anyone || self.0.iter().all(|clause| clause.iter().any(holds))
    }

    /// Whether it was written for someone in particular, rather than only ruling some out.
    pub fn is_particular(&self) -> bool {
        self.0.iter().flatten().any(|term| !matches!(term, Requirement::IsNot(_)))
    }

    /// Whether it asks for a tag, such as a nation or a trade.
    pub fn names_a_kind(&self) -> bool {
        self.0.iter().flatten().any(|term| matches!(term, Requirement::Is(_)))
    }

    /// Least for one that suits anybody, and most for one that is particular.
    pub fn narrowness(&self) -> u8 {
        u8::from(!self.0.is_empty()) + u8::from(self.is_particular())
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().filter_map(|term| match term {
            Requirement::Is(tag) | Requirement::IsNot(tag) => Some(&**tag),
            _ => None,
        })
    }
}

fn parse_term(text: &str) -> Result<Requirement, Diagnostic> {
    let comparison = |(stats, number): (&str, &str)| {
        let number = number.parse().map_err(|_| Diagnostic::new(format!("“{text}” does not end in a number")))?;
        Ok::<_, Diagnostic>((stats.split('+').map(str::parse).collect::<Result<_, _>>()?, number))
    };
    Ok(if let Some((stats, least)) = text.split_once(">=").map(comparison).transpose()? {
        Requirement::AtLeast(stats, least)
    } else if let Some((stats, most)) = text.split_once("<=").map(comparison).transpose()? {
        Requirement::AtMost(stats, most)
    } else if let Some(tag) = text.strip_prefix('!') {
        Requirement::IsNot(tag.to_lowercase().into())
    } else {
        Requirement::Is(text.to_lowercase().into())
    })
}

impl TryFrom<String> for Condition {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        text.split_whitespace()
            .map(|clause| clause.split('|').map(parse_term).collect())
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sum = |stats: &[Stat]| stats.iter().map(|stat| stat.name()).collect::<Vec<_>>().join(" + ");
        let term = |term: &Requirement| match term {
            Requirement::Is(tag) => tag.replace('-', " "),
            Requirement::IsNot(tag) => format!("not {}", tag.replace('-', " ")),
            Requirement::AtLeast(stats, least) => format!("{} ≥ {least}", sum(stats)),
            Requirement::AtMost(stats, most) => format!("{} ≤ {most}", sum(stats)),
        };
        f.write_str(
            &self
                .0
                .iter()
                .map(|clause| clause.iter().map(term).collect::<Vec<_>>().join(" or "))
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}
