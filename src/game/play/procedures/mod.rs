//! Carries out the procedures of the rules, and shows the working. The formulas themselves are in `rules`.

mod harm;
mod lasting;
mod magic;
mod sanity;
mod skills;
mod summoning;
mod who;
mod world;

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::{Map, Value};

pub use summoning::{MOST_PRAISE, Rite};
pub use who::{Numbers, Who};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::{Dice, Seed};
use crate::game::content::Content;
use crate::game::kinds::{Brief, Thing};
use crate::game::rules::Profile;
use crate::game::rules::outcomes::{self, Outcome};
use crate::game::terms::Edition;
use crate::table::{Effect, OptionalRule, Roller, Row, Table};
use who::Ability;

#[derive(Debug, Default, Serialize)]
pub struct Working {
    pub steps: Vec<String>,
    #[serde(flatten)]
    pub results: Map<String, Value>,
    /// What a mishap brought.
    #[serde(skip)]
    pub summoned: Vec<Thing>,
    /// The character after what has changed them for good, and what that was.
    #[serde(skip)]
    pub improved: Option<(Thing, String)>,
}

pub struct Referee<'r> {
    content: &'r Content,
    edition: Edition,
    who: &'r Who<'r>,
    seed: &'r Seed,
    roller: Roller<'r>,
    /// Totals that the GM rolled with real dice. They are used first, in order.
    by_hand: VecDeque<i64>,
    working: Working,
    health: Option<harm::Health>,
    /// What has changed them for good so far.
    lasting: Vec<Effect>,
}

impl<'r> Referee<'r> {
    pub fn new(content: &'r Content, edition: Edition, who: &'r Who<'r>, seed: &'r Seed, by_hand: &[i64]) -> Self {
        let roller = Brief::new(content, edition).roller(seed, "resolve");
        Self {
            content,
            edition,
            who,
            seed,
            roller,
            by_hand: by_hand.iter().copied().collect(),
            working: Working::default(),
            health: None,
            lasting: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Working {
        self.keep_lasting();
        self.working
    }

    fn say(&mut self, step: impl Into<String>) {
        self.working.steps.push(step.into());
    }

    fn record(&mut self, name: &str, value: impl Serialize) {
        self.working.results.insert(name.into(), serde_json::to_value(value).unwrap_or_default());
    }

    /// Says how a figure differs at each time that bears on it, and how to say whether that time is now.
    fn mention(&mut self, name: &str, figure: impl Fn(&Profile) -> Option<String>) {
        let Some(now) = figure(&self.who.profile) else { return };
        for occasion in &self.who.occasions {
            let Some(otherwise) = figure(&occasion.otherwise).filter(|otherwise| *otherwise != now) else { continue };
            let (when, option) = (&occasion.when, if occasion.holds { "unless" } else { "when" });
            let option = words::option(option, when);
            self.say(if occasion.holds {
                format!("{name} is {now} {when}, and {otherwise} with {option}.")
            } else {
                format!("{name} would be {otherwise} with {option}.")
            });
        }
    }

    /// A number, or one of the character's figures as it is now.
    fn ability(&mut self, asked: &str) -> Result<(Ability, i32)> {
        let who = self.who;
        let found = who.ability(&who.profile, asked)?;
        let name = if found.0 == Ability::Plain { asked.into() } else { found.0.to_string() };
        self.mention(&name, |profile| Some(who.ability(profile, asked).ok()?.1.to_string()));
        Ok(found)
    }

    fn needs_rule(&self, rule: OptionalRule) -> Result<()> {
        if self.content.rules_off.contains(&rule) {
            Err(Diagnostic::new(format!("runescribe.toml switches off the rule “{}”", rule.tag())).into())
        } else if self.edition.lacks().contains(&rule) && self.who.thing.is_some() {
            Err(Diagnostic::new(format!("{} has no {}", self.edition.title(), words::capitalized(rule.tag()))).into())
        } else {
            Ok(())
        }
    }

    fn roll(&mut self, dice: &Dice) -> Result<i32> {
        let Some(total) = self.by_hand.pop_front_if(|_| dice.has_dice()) else {
            return Ok(dice.score(&mut self.roller.rng));
        };
        let possible = i32::try_from(total).ok().filter(|_| dice.range().contains(&total));
        possible.ok_or_else(|| {
            Diagnostic::new(format!("{total} cannot be rolled on {dice}"))
                .hint("--rolls takes the total of each roll, in the order of the working")
                .into()
        })
    }

    fn die(&mut self, sides: i32) -> Result<i32> {
        self.roll(&Dice::new(1, sides))
    }

    /// For dice with a number added. A total from real dice is the dice alone.
    fn die_plus(&mut self, dice: &Dice) -> Result<i32> {
        let number = dice.constant();
        Ok(self.roll(&dice.plus(&(-number).into()))? + number)
    }

    /// Rolls dice, and words the roll for the working: `7 (2D6)`.
    fn shown(&mut self, dice: &Dice) -> Result<(i32, String)> {
        let total = self.roll(dice)?;
        Ok((total, if dice.has_dice() { format!("{total} ({dice})") } else { total.to_string() }))
    }

    /// A percentile roll, with its line in the working. The first is also the procedure's `roll`, `chance` and `outcome`.
    fn check(&mut self, what: &str, chance: i32) -> Result<Outcome> {
        self.check_as(what, chance, |edition, roll| outcomes::outcome(edition, chance, roll))
    }

    /// A roll that has no criticals or fumbles. 00 always fails.
    fn passes(&mut self, what: &str, chance: i32) -> Result<bool> {
        Ok(self
            .check_as(what, chance, |_, roll| if roll <= chance.min(99) { Outcome::Success } else { Outcome::Failure })?
            .succeeds())
    }

    fn check_as(&mut self, what: &str, chance: i32, judge: impl FnOnce(Edition, i32) -> Outcome) -> Result<Outcome> {
        let roll = self.die(100)?;
        let outcome = judge(self.edition, roll);
        self.say(format!("{}: rolled {roll} against {chance}%, a {}.", words::capitalized(what), outcome.name()));
        if !self.working.results.contains_key("outcome") {
            self.record("roll", roll);
            self.record("chance", chance);
            self.record("outcome", outcome);
        }
        Ok(outcome)
    }

    fn roll_on(&mut self, id: &str, modifier: i32) -> Result<(&'r Row, String)> {
        let table = self.content.tables.get(id)?;
        let roll = self.roll(table.die())? + modifier;
        let row = table
            .index_at(roll.into())
            .map(|at| &table.rows[at])
            .ok_or_else(|| Diagnostic::new(format!("{id} has no row for {roll}")))?;
        let text = self.roller.result(table, row)?;
        self.say(format!(
            "{} ({roll}): {}{}",
            table.title,
            words::capitalized(&text),
            if text.ends_with('.') { "" } else { "." }
        ));
        Ok((row, text))
    }

    /// A row of a table for looking things up, by its name or an alias.
    fn look_up(&self, id: &str, what: &str, name: &str) -> Result<Cells<'r>> {
        let table = self.content.tables.get(id)?;
        let row = table
            .rows
            .iter()
            .find(|row| row.is_called(name))
            .ok_or_else(|| Diagnostic::unknown(what, name, table.rows.iter().map(Row::label)))?;
        Ok(Cells { table, row })
    }
}

#[derive(Clone, Copy)]
struct Cells<'t> {
    table: &'t Table,
    row: &'t Row,
}

impl<'t> Cells<'t> {
    fn text(self, column: &str) -> &'t str {
        self.table.columns.get_index_of(column).and_then(|at| self.row.cells.get(at)).map_or("", String::as_str)
    }

    fn read<T: std::str::FromStr>(self, column: &str) -> Result<T> {
        let unreadable = || {
            Diagnostic::new(format!(
                "cannot read “{}” as the {column} of a row of “{}”",
                self.text(column),
                self.table.title
            ))
            .into()
        };
        self.text(column).parse().map_err(|_| unreadable())
    }
}
