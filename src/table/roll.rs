//! Turns rows into finished prose for a subject.

use std::borrow::Cow;

use super::characteristics::Characteristics;
use super::text::Segment;
use super::{Dealt, Effect, OptionalRule, Row, Table, Tables, Text, Tone};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Rng;

pub(super) const DEEPEST: usize = 32;
pub const MOST_REPEATS: usize = 100;
const MOST_ROLLS: usize = 10_000;
const LONGEST_RESULT: usize = 16 << 20;

const COUNTED: [&str; 10] =
    ["rounds", "minutes", "hours", "days", "nights", "weeks", "months", "years", "metres", "points"];

/// Whom or what a roll is for.
#[derive(Debug, Clone, Default)]
pub struct Subject {
    pub tags: Vec<Cow<'static, str>>,
    /// What the rows that it has had were about.
    pub settled: Vec<String>,
    pub scores: Characteristics,

    pub words: Vec<(&'static str, Word)>,
    /// Every row suits it, as when a GM rolls a table by hand.
    pub anyone: bool,
    pub rules_off: Vec<OptionalRule>,
    pub tone: Tone,

    /// Those of the nested rows that have been written for it.
    pub effects: Vec<Effect>,
}

/// What a `{word}` marker becomes.
#[derive(Debug, Clone)]
pub enum Word {
    Text(Cow<'static, str>),
    Table(String),
    /// A roll for somebody else, of either sex.
    Stranger(String),
}

impl Subject {
    pub fn is(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    pub fn tag(&mut self, tag: impl Into<Cow<'static, str>>) {
        self.tags.push(tag.into());
    }

    pub fn take_tags(&mut self, row: &Row) {
        self.tags.extend(row.tags.iter().cloned().map(Cow::Owned));
        self.settle(row);
    }

    pub(super) fn settle(&mut self, row: &Row) {
        self.settled.extend_from_slice(&row.about);
    }

    pub fn say(&mut self, word: &'static str, text: impl Into<Cow<'static, str>>) {
        self.words.push((word, Word::Text(text.into())));
    }
}

pub struct Roller<'a> {
    pub tables: &'a Tables,
    pub subject: Subject,
    pub rng: Rng,
    /// In a scene, the rows that others have had.
    pub dealt: Option<&'a Dealt>,
}

/// One result as it is written.
#[derive(Default)]
struct Draft {
    text: String,
    depth: usize,
    rolls: usize,
}

impl<'a> Roller<'a> {
    /// A roll on the table `id`, as it reads within a sentence.
    pub fn phrase(&mut self, id: &str) -> Result<String> {
        let mut draft = Draft::default();
        self.append_roll(id, &mut draft)?;
        Ok(draft.finish())
    }

    /// One row of `table` as it reads within a sentence, with its name if it has one.
    pub fn result(&mut self, table: &'a Table, row: &'a Row) -> Result<String> {
        let mut draft = Draft::default();
        self.append_row(table, row, &mut draft)?;
        Ok(draft.finish())
    }

    /// `row`, or if it says to roll again, so many different rows that do not.
    pub fn doubled(&mut self, table: &'a Table, row: &'a Row) -> Vec<&'a Row> {
        let others = self.distinct(table, row.stands_for(), |row| row.stands_for() == 0);
        if others.is_empty() { vec![row] } else { others }
    }

    pub fn row(&mut self, id: &str) -> Result<&'a Row> {
        let table = self.tables.get(id)?;
        self.row_of(table)
    }

    /// One that suits the subject, or if a GM's table has none, any.
    pub fn row_of(&mut self, table: &'a Table) -> Result<&'a Row> {
        let row =
            self.row_where(table, |_| true).or_else(|| Some(&table.rows[table.pick(&mut self.rng, |_, _| true)?]));
        row.ok_or_else(|| Diagnostic::new(format!("“{}” has no row that can come up", table.title)).into())
    }

    pub fn row_where(&mut self, table: &'a Table, also: impl Fn(&Row) -> bool) -> Option<&'a Row> {
        table.pick(&mut self.rng, |_, row| row.suits(&self.subject) && also(row)).map(|at| &table.rows[at])
    }

    /// Up to `count` different rows.
    pub fn rows(&mut self, id: &str, count: usize) -> Result<Vec<&'a Row>> {
        Ok(self.distinct(self.tables.get(id)?, count, |_| true))
    }

    pub fn distinct(&mut self, table: &'a Table, count: usize, also: impl Fn(&Row) -> bool) -> Vec<&'a Row> {
        let mut rows: Vec<&Row> = Vec::new();
        while rows.len() < count
            && let Some(row) =
                self.row_where(table, |row| also(row) && !rows.iter().any(|&taken| std::ptr::eq(taken, row)))
        {
            self.subject.settle(row);
            rows.push(row);
        }
        rows
    }

    pub fn write(&mut self, text: &Text) -> Result<String> {
        let mut draft = Draft::default();
        self.append(text, &mut draft)?;
        Ok(draft.finish())
    }

    /// The effects of `row`, and of every row that has been rolled within a text since this was last called.
    pub fn effects_with(&mut self, row: &Row) -> Vec<Effect> {
        row.effects.iter().cloned().chain(self.subject.effects.drain(..)).collect()
    }

    pub fn sentence(&mut self, text: &Text) -> Result<String> {
        Ok(words::capitalized(&self.write(text)?))
    }

    fn append(&mut self, text: &Text, draft: &mut Draft) -> Result<()> {
        for part in &text.0 {
            let start = draft.text.len();
            match part {
                Segment::Plain(plain) => {
                    draft.text.push_str(plain);
                    continue;
                }
                Segment::Dice(dice) => draft.text.push_str(&words::grouped(dice.roll(&mut self.rng))),
                Segment::Shown(amount, written) => {
                    draft.text.push_str(&format!("{written} ({})", amount.roll(&mut self.rng)))
                }
                Segment::Table(id) => self.append_roll(id, draft)?,
                Segment::Repeated(count, text) => {
                    for at in 0..count.roll(&mut self.rng).min(MOST_REPEATS as i64) {
                        draft.text.push_str(if at > 0 { ", " } else { "" });
                        self.append(text, draft)?;
                    }
                }
                Segment::Word(word) => self.append_word(word, draft)?,
                Segment::If(rule, texts) => {
                    self.append(&texts[usize::from(self.subject.rules_off.contains(rule))], draft)?
                }
                Segment::Choice(choices) => {
                    if let Some(choice) = self.rng.pick(choices) {
                        self.append(choice, draft)?;
                    }
                }
            }
            draft.mend_join(start);
            draft.rolls += 1;
            if draft.text.len() > LONGEST_RESULT {
                return Err(Diagnostic::new("one result is longer than the limit of 16 MiB").into());
            }
            if draft.rolls > MOST_ROLLS {
                return Err(Diagnostic::new(format!(
                    "one result takes more than {} rolls",
                    words::grouped(MOST_ROLLS as i64)
                ))
                .into());
            }
        }
        Ok(())
    }

    fn append_roll(&mut self, id: &str, draft: &mut Draft) -> Result<()> {
        draft.descend(id)?;
        let table = self.tables.get(id)?;
        let row = self.row_of(table)?;
        self.append_row(table, row, draft)?;
        draft.depth -= 1;
        Ok(())
    }

    fn append_row(&mut self, table: &'a Table, row: &'a Row, draft: &mut Draft) -> Result<()> {
        for (at, row) in self.doubled(table, row).into_iter().enumerate() {
            if at > 0 {
                draft.text.push_str(if draft.text.ends_with(['.', '!', '?']) { " " } else { " and " });
            }
            self.subject.effects.extend_from_slice(&row.effects);
            self.subject.settle(row);
            let start = draft.text.len();
            if let Some(name) = &row.name {
                self.append(name, draft)?;
                draft.text.push_str(if row.text.is_empty() { "" } else { ": " });
            }
            self.append(&row.text, draft)?;
            if at > 0 {
                draft.mend_join(start);
            }
        }
        Ok(())
    }

    fn append_word(&mut self, word: &str, draft: &mut Draft) -> Result<()> {
        match self.subject.words.iter().rev().find(|(known, _)| *known == word).map(|found| &found.1) {
            Some(Word::Text(text)) => draft.text.push_str(text),
            Some(Word::Table(id)) => {
                let row = self.row(&id.clone())?;
                draft.descend(word)?;
                self.append(&row.text, draft)?;
                draft.depth -= 1;
            }
            Some(Word::Stranger(id)) => {
                let (id, mut stranger) = (id.clone(), Subject { tone: self.subject.tone, ..Subject::default() });
                stranger.tag(if self.rng.percent(50) { "male" } else { "female" });
                let own = std::mem::replace(&mut self.subject, stranger);
                let rolled = self.append_roll(&id, draft);
                self.subject = own;
                rolled?;
            }
            None => draft.text.push_str(super::markers::plain_word(word).unwrap_or(word)),
        }
        Ok(())
    }
}

impl Draft {
    fn descend(&mut self, id: &str) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST {
            Err(Diagnostic::new(format!("tables are nested more than {DEEPEST} deep at “{id}”")).into())
        } else {
            Ok(())
        }
    }

    /// A die that came up 1 leaves “1 days”.
    fn finish(mut self) -> String {
        let ones: Vec<usize> = self.text.rmatch_indices("1 ").map(|(at, _)| at).collect();
        for at in ones {
            let stands_alone =
                !self.text[..at].ends_with(|c: char| c.is_alphanumeric() || matches!(c, '.' | ',' | '+' | '-' | '–'));
            let noun = self.text[at + 2..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            if stands_alone && COUNTED.contains(&noun) {
                self.text.remove(at + 1 + noun.len());
            }
        }
        self.text
    }

    /// Makes what a marker wrote at `start` agree with the words before it.
    fn mend_join(&mut self, start: usize) {
        let (before, added) = self.text.split_at(start);
        let article = before.strip_suffix("a ").or_else(|| before.strip_suffix("A "));
        if [". ", "! ", "? "].iter().any(|stop| before.ends_with(stop)) {
            let capitalized = words::capitalized(added);
            self.text.replace_range(start.., &capitalized);
        } else if article.is_some_and(|rest| rest.is_empty() || rest.ends_with([' ', '(', '“']))
            && words::takes_an(added)
        {
            self.text.insert(start - 1, 'n');
        }
    }
}
