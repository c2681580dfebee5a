//! Rolls the changes of a mishap, and whatever it brings.

use super::{Change, Lasting, MISHAP_TYPES, Mishap, MishapOptions};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::{Dice, Seed};
use crate::game::content::{Catalog, Content, God, Listed};
use crate::game::kinds::being::{Attack, Being, Bonus};
use crate::game::kinds::demon::{self, Form};
use crate::game::kinds::{Thing, chaos_beast, creature, subject};
use crate::game::terms::{Edition, Tier};
use crate::table::{Roller, Row};

const USUAL_SPAN: &str = "1D20 minutes";
const UNITS: [&str; 7] = ["rounds", "minutes", "hours", "days", "weeks", "months", "years"];

/// These change the working itself, so nobody is affected and nobody resists.
const OF_THE_WORKING: [&str; 2] = ["magic", "manifestation"];
/// On the test's 1D20, each point above this is a year.
const YEARS_ABOVE: i64 = 16;

impl MishapOptions {
    pub fn check(&self, content: &Content) -> Result<()> {
        if self.summoning && self.necromancy {
            return Err(Diagnostic::new("a mishap is of summoning or of necromancy, not both").into());
        }
        self.god.iter().try_for_each(|god| content.cult(god).map(|_| ()))
    }
}

struct Miscasting<'c> {
    content: &'c Content,
    god: Listed<'c, God>,
    is_test: bool,
    seed: &'c Seed,
    roller: Roller<'c>,
    mishap: Mishap,
}

pub fn roll(content: &Content, edition: Edition, options: &MishapOptions, seed: &Seed) -> Result<Mishap> {
    let mut roller = subject::roller(content, edition, seed, "mishap");
    let (church, god) = options.god.as_ref().map(|god| content.cult(god)).transpose()?.unzip();
    let is_of_church = |god: Listed<God>| church.is_none_or(|church| church == god.church);
    let god = god.flatten().map_or_else(|| content.gods.roll_preferring(&mut roller, &[&is_of_church]), Ok)?;
    let (table, nature) = match (options.summoning, options.necromancy) {
        (true, _) => (Some("summoning-fumble"), "Summoning fumble"),
        (_, true) => (Some("necromantic-mishap"), "Necromantic mishap"),
        _ => (None, if options.test { "Sorcery test" } else { "Sorcerous change" }),
    };
    subject::add_working(content, god, edition, &mut roller)?;
    let name = words::title_case(&roller.phrase("mishap-title")?);
    let mishap = Mishap { name, edition, nature: nature.into(), god: god.name().into(), ..Mishap::default() };
    let mut working = Miscasting { content, god, is_test: options.test, seed, roller, mishap };
    match table {
        Some(table) => working.fumble(table)?,
        None => working.sorcerous_changes()?,
    }
    Ok(working.mishap)
}

impl<'c> Miscasting<'c> {
    fn table(&self, id: &str) -> Result<&'c Catalog<Lasting>> {
        self.content
            .kinds
            .mishap
            .changes
            .get(id)
            .ok_or_else(|| Diagnostic::unknown("mishap table", id, self.content.kinds.mishap.changes.keys()).into())
    }

    fn fumble(&mut self, table: &str) -> Result<()> {
        let row = self.table(table)?.roll(&mut self.roller)?;
        self.mishap.name = words::title_case(row.name());
        let kind = MISHAP_TYPES
            .into_iter()
            .find(|&kind| row.row.tags.iter().any(|tag| tag == kind))
            .unwrap_or(MISHAP_TYPES[4]);
        self.change(kind, "the sorcerer", row, true)
    }

    fn sorcerous_changes(&mut self) -> Result<()> {
        let types = self.content.tables.get("mishap-type")?;
        let first = self.roller.row("mishap-type")?;
        let victim = self.roller.phrase("mishap-victim")?;
        for kind in self.roller.doubled(types, first).into_iter().filter(|row| !row.twice).map(Row::label) {
            let table = self.table(&format!("mishap-{kind}"))?;
            let first = table.roll(&mut self.roller)?;
            for row in self.roller.doubled(&table.table, first.row) {
                if !self.mishap.changes.is_empty() {
                    subject::add_working(self.content, self.god, self.mishap.edition, &mut self.roller)?;
                }
                let listed = table.iter().find(|listed| std::ptr::eq(listed.row, row)).unwrap_or(first);
                self.change(kind, &victim, listed, false)?;
            }
        }
        Ok(())
    }

    fn change(&mut self, kind: &str, victim: &str, row: Listed<Lasting>, is_fumble: bool) -> Result<()> {
        self.roller.subject.say("victim", victim.to_owned());
        if kind == "flesh" && !is_fumble {
            for table in ["mishap-flesh-part", "mishap-flesh-extent"] {
                let tag = self.roller.phrase(table)?;
                self.roller.subject.tag(tag);
            }
            let part = self.roller.phrase("mishap-body-part")?;
            self.roller.subject.say("part", part);
        }
        let has = |tag: &str| row.row.tags.iter().any(|own| own == tag);
        if has("summons") || has("raises") {
            let seed = self.seed.within("summoned").after(self.mishap.summoned.len());
            let summoned = if has("raises") { self.undead(&seed)? } else { self.spirit(&seed, is_fumble)? };
            self.roller.subject.say(
                "summoned",
                if has("raises") {
                    summoned.name().to_lowercase()
                } else {
                    summoned.name().replacen("The ", "called the ", 1)
                },
            );
            self.mishap.summoned.push(summoned);
        }
        let is_resisted = !OF_THE_WORKING.contains(&kind);
        let text = self.roller.sentence(&row.row.text)?;
        let ending = match (is_resisted, self.span(row.lasts.as_deref().unwrap_or(USUAL_SPAN))?) {
            (true, Some(span)) => format!(" A roll of POW × 3 resists all this; otherwise it lasts {span}."),
            (true, None) => " A roll of POW × 3 resists all this.".into(),
            (false, Some(span)) => format!(" There is no resisting it, and it lasts {span}."),
            (false, None) => " There is no resisting it.".into(),
        };
        let affected = if is_resisted { victim } else { "the magic itself" };
        self.mishap.changes.push(Change { text: text + &ending, kind: kind.into(), affected: affected.into() });
        Ok(())
    }

    /// How long a change lasts, rolled, or nothing for a moment.
    fn span(&mut self, lasts: &str) -> Result<Option<String>> {
        let lasts = lasts.strip_prefix('@').map_or_else(|| Ok(lasts.to_owned()), |table| self.roller.phrase(table))?;
        let own = lasts.rsplit_once(' ').and_then(|(dice, unit)| Some((dice.parse::<Dice>().ok()?, unit)));
        if !self.is_test {
            // A GM's “until dawn” stands as it is written.
            let written = lasts.contains(' ').then(|| lasts.clone());
            return Ok(own.map(|(dice, unit)| words::counted(dice.roll(&mut self.roller.rng), unit)).or(written));
        }
        let bands = self.content.tables.get("sorcery-test")?;
        let roll = bands.die().roll(&mut self.roller.rng);
        let band = bands.index_at(roll).map_or("", |at| bands.rows[at].label());
        let position = |unit: &str| UNITS.iter().position(|&known| known == unit).unwrap_or(0);
        let unit = position(band).max(own.map_or(0, |(_, unit)| position(unit) + 1)).min(UNITS.len() - 1);
        let length = if band == "years" { (roll - YEARS_ABOVE).max(1) } else { self.roller.rng.die(20).into() };
        Ok(Some(words::counted(length, UNITS[unit])))
    }

    fn undead(&mut self, seed: &Seed) -> Result<Thing> {
        let kind = self
            .content
            .kinds
            .creature
            .roll_preferring(&mut self.roller, &[&|kind| kind.row.tags.iter().any(|tag| tag == "undead")])?;
        Ok(Thing::Creature(Box::new(creature::member(self.content, self.mishap.edition, kind, seed)?)))
    }

    /// A demon whose strength is set by 1D12. Unless a fumble called it, it wears the god's livery and not its own shape.
    fn spirit(&mut self, seed: &Seed, is_fumble: bool) -> Result<Thing> {
        let strength = self.roller.rng.die(12);
        let tier = Tier::ALL[(strength as usize - 1) / 3];
        let demon =
            demon::DemonRequest { kind: self.content.demon_types.at(0), form: Some(Form::Free), tier, master: None }
                .roll(self.content, self.mishap.edition, seed)?;
        if is_fumble {
            return Ok(Thing::Demon(Box::new(demon)));
        }
        let blow = Attack {
            name: "Blow".into(),
            attack: 30 + 5 * strength,
            dice: Dice::new(1, 6).plus(&strength.into()),
            bonus: Bonus::None,
            ..Attack::default()
        };
        let servant = Being {
            nature: format!("Servant of {}", self.god.name()),
            description: words::capitalized(&self.roller.phrase("mishap-servant")?),
            attacks: vec![blow],
            faculties: chaos_beast::powers(&mut self.roller, "chaos-faculty", strength as usize / 4)?,
            powers: Vec::new(),
            need: String::new(),
            armor: None,
            ..demon
        };
        Ok(Thing::Demon(Box::new(servant.finished(self.content, &mut self.roller.rng))))
    }
}
