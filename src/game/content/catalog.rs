//! A table whose rows also hold figures of a known shape, such as nations or weapons.

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::lazy::Lazy;
use crate::base::words;
use crate::table::{Roller, Row, Table};

pub struct Catalog<T> {
    /// What one row is called in a message.
    noun: &'static str,
    pub table: Lazy<Table>,
    entries: Lazy<Vec<T>>,
    /// Names and aliases, both as they are written and as keys.
    index: Lazy<FxHashMap<String, usize>>,
}

pub type Wish<'w, T> = &'w dyn Fn(Listed<T>) -> bool;

/// A row with its figures.
pub struct Listed<'c, T> {
    pub row: &'c Row,
    pub entry: &'c T,
}

impl<T> Clone for Listed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Listed<'_, T> {}

impl<T> std::ops::Deref for Listed<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.entry
    }
}

impl<'c, T> Listed<'c, T> {
    pub fn name(self) -> &'c str {
        self.row.label()
    }

    pub fn is(self, other: Self) -> bool {
        std::ptr::eq(self.row, other.row)
    }
}

fn index_of(table: &Table) -> FxHashMap<String, usize> {
    let aliases = table
        .rows
        .iter()
        .enumerate()
        .flat_map(|(at, row)| row.covers.iter().chain(&row.aliases).map(move |alias| (alias.as_str(), at)));
    // Names come last, so that a name beats another row's alias.
    let names = aliases.chain(table.rows.iter().map(Row::label).zip(0..));
    names
        .flat_map(|(name, at)| [(name.to_owned(), at), (words::key(name), at)])
        .filter(|(key, _)| !key.is_empty())
        .collect()
}

impl<T> Catalog<T> {
    pub(super) fn new(noun: &'static str, table: Lazy<Table>, entries: Lazy<Vec<T>>) -> Self {
        Self { noun, table: table.clone(), entries, index: Lazy::new(move || index_of(&table)) }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Listed<'_, T>> + Clone {
        self.table.rows.iter().zip(&*self.entries).map(|(row, entry)| Listed { row, entry })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(Listed::name)
    }

    pub fn at(&self, at: usize) -> Option<Listed<'_, T>> {
        Some(Listed { row: self.table.rows.get(at)?, entry: self.entries.get(at)? })
    }

    pub fn find(&self, name: &str) -> Option<Listed<'_, T>> {
        self.at(*self.index.get(name).or_else(|| self.index.get(&words::key(name)))?)
    }

    pub fn get(&self, name: &str) -> Result<Listed<'_, T>> {
        self.find(name).ok_or_else(|| Diagnostic::unknown(self.noun, name, self.names()).into())
    }

    /// Rolls among the rows that suit the roller's subject and that `fits` allows.
    pub fn roll_where(&self, roller: &mut Roller, fits: impl Fn(Listed<T>) -> bool) -> Option<Listed<'_, T>> {
        let suits = |at, row: &Row| row.suits(&roller.subject) && self.at(at).is_some_and(&fits);
        self.at(self.table.pick(&mut roller.rng, suits)?)
    }

    /// One that suits the roller's subject, or if house rules leave none, any.
    pub fn roll(&self, roller: &mut Roller) -> Result<Listed<'_, T>> {
        let listed =
            self.roll_where(roller, |_| true).or_else(|| self.at(self.table.pick(&mut roller.rng, |_, _| true)?));
        listed.ok_or_else(|| Diagnostic::new(format!("no {} can come up", self.noun)).into())
    }

    /// Rolls among the rows that meet the most `wishes`, of which the earlier matter more.
    pub fn roll_preferring(&self, roller: &mut Roller, wishes: &[Wish<T>]) -> Result<Listed<'_, T>> {
        let mut granted: Vec<Wish<T>> = Vec::new();
        for &wish in wishes {
            if self.iter().any(|listed| wish(listed) && granted.iter().all(|earlier| earlier(listed))) {
                granted.push(wish);
            }
        }
        match self.roll_where(roller, |listed| granted.iter().all(|wish| wish(listed))) {
            Some(listed) => Ok(listed),
            None => self.roll(roller),
        }
    }
}
