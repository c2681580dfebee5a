//! A user's mistake, as a value with a place and a hint, so that one run can report them all.

use std::borrow::Cow;
use std::fmt;

use super::words;

pub type Result<T> = std::result::Result<T, Error>;

/// Past this many, further mistakes in one run are more noise than help.
pub const MOST_REPORTED: usize = 100;
const EXCERPT_WIDTH: usize = 110;

/// A named text that mistakes can point into.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: Cow<'static, str>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn place(&self, offset: usize) -> Place {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        // A long line, such as minified JSON, is shown only around the mistake.
        let shown = before.ceil_char_boundary(line_start.max(before.len().saturating_sub(EXCERPT_WIDTH / 2)));
        let rest = after.chars().take_while(|c| !matches!(c, '\r' | '\n'));
        let excerpt: String = before[shown..].chars().chain(rest).take(EXCERPT_WIDTH).collect();
        Place {
            file: self.name.clone(),
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            excerpt: excerpt.replace('\t', " "),
            caret: before[shown..].chars().count(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub excerpt: String,
    caret: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic {
    pub message: String,
    pub place: Option<Box<Place>>,
    pub hint: Option<String>,
    /// The hint is of no use without a command line.
    pub is_hint_for_commands: bool,
    pub subject: Option<Box<Topic>>,
}

/// What a mistake is about.
#[derive(Debug, Clone, PartialEq)]
pub struct Topic {
    /// What to look for in a file.
    pub name: String,
    /// What the name should have been the name of, if the mistake is that there is none such.
    pub unknown: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, hint: None, is_hint_for_commands: false, subject: None }
    }

    /// A name that is not among the `valid` ones, with the nearest of them as the hint.
    pub fn unknown<S: AsRef<str>>(what: &str, name: &str, valid: impl IntoIterator<Item = S>) -> Self {
        let valid: Vec<S> = valid.into_iter().collect();
        let valid: indexmap::IndexSet<&str> =
            valid.iter().map(AsRef::as_ref).filter(|valid| !valid.eq_ignore_ascii_case(name)).collect();
        let valid: Vec<&str> = valid.into_iter().collect();
        let unknown = Self::not_found(what, name);
        match words::nearest(name, &valid) {
            _ if valid.is_empty() => unknown,
            near if !near.is_empty() => unknown.hint(format!("did you mean {}?", words::list(&near, "or"))),
            _ if valid.len() > 40 => unknown.hint(format!("choose from {}, …", valid[..40].join(", "))),
            _ => unknown.hint(format!("choose from {}", words::list(&valid, "or"))),
        }
    }

    /// The same for a key. A file has no `--help`, so the hint lists them all.
    pub fn unknown_key<S: AsRef<str>>(key: &str, valid: impl IntoIterator<Item = S>) -> Self {
        let valid: Vec<S> = valid.into_iter().collect();
        let valid: Vec<&str> = valid
            .iter()
            .map(AsRef::as_ref)
            .filter(|valid| !words::same(valid, key))
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect();
        let near = words::nearest(key, &valid);
        let guess =
            if near.is_empty() { "the".into() } else { format!("did you mean {}? The", words::list(&near, "or")) };
        let unknown = Self::not_found("key", key);
        if valid.is_empty() {
            unknown
        } else {
            unknown.hint(format!("{guess} keys here are {}", words::list(&valid, "and")))
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn hint_for_commands(self, hint: impl Into<String>) -> Self {
        Self { is_hint_for_commands: true, ..self.hint(hint) }
    }

    fn not_found(what: &str, name: &str) -> Self {
        let subject = Some(Box::new(Topic { name: name.into(), unknown: Some(what.into()) }));
        Self { subject, ..Self::new(format!("unknown {what} “{}”", words::shorten(name))) }
    }

    pub fn about(mut self, name: &str) -> Self {
        self.subject = Some(Box::new(Topic { name: name.into(), unknown: None }));
        self
    }

    /// What there is none of, and the name that was given for it.
    pub fn unknown_name(&self) -> Option<(&str, &str)> {
        let subject = self.subject.as_ref()?;
        Some((subject.unknown.as_ref()?, &subject.name))
    }

    /// The first place given is the most exact, so it stays.
    pub fn at(mut self, source: &Source, offset: usize) -> Self {
        self.place.get_or_insert_with(|| Box::new(source.place(offset)));
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = words::printable(&self.message);
        match self.place.as_deref() {
            None => write!(f, "{message}")?,
            Some(Place { file, line, excerpt, caret }) => {
                let (file, excerpt) = (words::printable(file), words::printable(excerpt));
                write!(f, "{file}:{line}: {message}\n  | {excerpt}\n  | {:caret$}^", "")?;
            }
        }
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {}", words::printable(hint)))
    }
}

impl std::error::Error for Diagnostic {}

/// Every mistake that a step found.
#[derive(Debug, Clone, Default)]
pub struct Error(pub Vec<Diagnostic>);

impl Error {
    pub fn add(&mut self, found: impl Into<Error>) {
        self.0.extend(found.into().0);
        self.0.truncate(MOST_REPORTED);
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_REPORTED
    }

    /// Notes a failure and lets the caller carry on to find more.
    pub fn note<T>(&mut self, result: std::result::Result<T, impl Into<Error>>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    /// `value`, unless a mistake was noted.
    pub fn or<T>(self, value: T) -> Result<T> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn at(self, source: &Source, offset: usize) -> Self {
        Self(self.0.into_iter().map(|found| found.at(source, offset)).collect())
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<String> = self.0.iter().map(ToString::to_string).collect();
        f.write_str(&all.join("\n"))
    }
}

impl std::error::Error for Error {}
