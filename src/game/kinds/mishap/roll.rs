//! Rolls the changes of a mishap, and whatever it brings.

use super::{Change, Lasting, MISHAP_TYPES, Mishap, MishapOptions};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::{Dice, Seed};
use crate::game::content::{Catalog, Content, God, Listed};
use crate::game::kinds::being::{Attack, Being, Bonus};
use crate::game::kinds::demon::{self, Form};
use crate::game::kinds::{Brief, Thing, chaos_beast, creature, subject};
use crate::game::terms::Tier;
use crate::table::{Roller, Row};

const USUAL_SPAN: &str = "1D20 minutes";
const UNITS: [&str; 7] = ["rounds", "minutes", "hours", "days", "weeks", "months", "years"];

/// These change the working itself, so nobody is affected and nobody resists.
const OF_THE_WORKING: [&str; 2] = ["magic", "manifestation"];
/// On the test's 1D20, each point above this is a year.
const YEARS_ABOVE: i64 = 16;
const SERVANTS_MOVE: i32 = 8;

impl MishapOptions {
    pub fn check(&self, content: &Content) -> Result<()> {
        if self.summoning && self.necromancy {
            return Err(Diagnostic::new("a mishap is of summoning or of necromancy, not both").into());
        }
        self.god.iter().try_for_each(|god| content.cult(god).map(|_| ()))
    }
}

struct Miscasting<'c> {
    brief: Brief<'c>,
    god: Listed<'c, God>,
    is_test: bool,
    seed: &'c Seed,
    roller: Roller<'c>,
    mishap: Mishap,
}

pub fn roll(brief: Brief, options: &MishapOptions, seed: &Seed) -> Result<Mishap> {
    let Brief { content, edition, .. } = brief;
    let mut roller = brief.roller(seed, "mishap");
    let (church, god) = options.god.as_ref().map(|god| content.cult(god)).transpose()?.unzip();
    let is_of_church = |god: Listed<God>| church.is_none_or(|church| church == god.church);
    let god = god.flatten().map_or_else(|| content.gods.roll_preferring(&mut roller, &[&is_of_church]), Ok)?;
    let (table, nature) = match (options.summoning, options.necromancy) {
        (true, _) => (Some("summoning-fumble"), "Summoning fumble"),
        (_, true) => (Some("necromantic-mishap"), "Necromantic mishap"),
        _ => (None, if options.test { "Sorcery test" } else { "Sorcerous change" }),
    };
    subject::add_working(content, god, edition, &mut roller)?;
    let mishap = Mishap { edition, nature: nature.into(), god: god.name().into(), ..Mishap::default() };
    let mut working = Miscasting { brief, god, is_test: options.test, seed, roller, mishap };
    match table {
        Some(table) => working.fumble(table)?,
        None => working.sorcerous_changes()?,
    }
    Ok(working.mishap)
}

impl<'c> Miscasting<'c> {
    fn table(&self, id: &str) -> Result<&'c Catalog<Lasting>> {
        self.brief.content.kinds.mishap.changes.get(id).ok_or_else(|| {
            Diagnostic::unknown("mishap table", id, self.brief.content.kinds.mishap.changes.keys()).into()
        })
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
        let types = self.brief.content.tables.get("mishap-type")?;
        let first = self.roller.row("mishap-type")?;
        let victim = self.roller.row("mishap-victim")?;
        self.roller.subject.take_tags(victim);
        let victim = self.roller.write(&victim.text)?;
        for kind in self.roller.doubled(types, first).into_iter().filter(|row| !row.twice).map(Row::label) {
            let table = self.table(&format!("mishap-{kind}"))?;
            let first = table.roll(&mut self.roller)?;
            for row in self.roller.doubled(&table.table, first.row) {
                if !self.mishap.changes.is_empty() {
                    subject::add_working(self.brief.content, self.god, self.mishap.edition, &mut self.roller)?;
                }
                let listed = table.iter().find(|listed| std::ptr::eq(listed.row, row)).unwrap_or(first);
                self.change(kind, &victim, listed, false)?;
            }
        }
        Ok(())
    }

    fn change(&mut self, kind: &str, victim: &str, row: Listed<Lasting>, is_fumble: bool) -> Result<()> {
        let own_tags = self.roller.subject.tags.len();
        let is_known = self.mishap.changes.iter().any(|change| change.affected == victim);
        let called = if is_known { self.roller.phrase("mishap-victim-again")? } else { victim.to_owned() };
        self.roller.subject.say("victim", called);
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
                if has("raises") { summoned.name().to_lowercase() } else { words::within_a_sentence(summoned.name()) },
            );
            self.mishap.summoned.push(summoned);
        }
        let is_resisted = !OF_THE_WORKING.contains(&kind);
        let span = self.span(row.lasts.as_deref().unwrap_or(USUAL_SPAN))?;
        let facts =
            [("resisted", is_resisted), ("lasting", span.is_some()), ("test", self.is_test), ("fumble", is_fumble)];
        let subject = &mut self.roller.subject;
        facts.into_iter().filter(|fact| fact.1).for_each(|fact| subject.tag(fact.0));
        subject.tag(kind.to_owned());
        subject.take_tags(row.row);
        subject.say("span", span.unwrap_or("a moment".into()));
        let text = [self.roller.sentence(&row.row.text)?, words::capitalized(&self.roller.phrase("mishap-ending")?)];
        // What the words say of its substance is true of what came.
        let told = std::mem::take(&mut self.roller.subject.effects);
        if let Some(Thing::Demon(spirit)) = self.mishap.summoned.last_mut().filter(|_| has("summons")) {
            spirit.effects.extend(told.iter().map(|effect| effect.from("its substance")));
        }
        if self.mishap.name.is_empty() {
            self.mishap.name = words::title_case(&self.roller.phrase("mishap-title")?);
        }
        self.roller.subject.tags.truncate(own_tags);
        let affected = if is_resisted { victim } else { "the magic itself" };
        self.mishap.changes.push(Change {
            text: text.join(" ").trim().into(),
            kind: kind.into(),
            affected: affected.into(),
        });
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
        let bands = self.brief.content.tables.get("sorcery-test")?;
        let roll = bands.die().roll(&mut self.roller.rng);
        let band = bands.index_at(roll).map_or("", |at| bands.rows[at].label());
        let position = |unit: &str| UNITS.iter().position(|&known| known == unit).unwrap_or(0);
        let unit = position(band).max(own.map_or(0, |(_, unit)| position(unit) + 1)).min(UNITS.len() - 1);
        let length = if band == "years" { (roll - YEARS_ABOVE).max(1) } else { self.roller.rng.die(20).into() };
        Ok(Some(words::counted(length, UNITS[unit])))
    }

    fn undead(&mut self, seed: &Seed) -> Result<Thing> {
        let kind = self
            .brief
            .content
            .kinds
            .creature
            .roll_preferring(&mut self.roller, &[&|kind| kind.row.tags.iter().any(|tag| tag == "undead")])?;
        // The mishap says how it comes and what it does.
        let mut risen = creature::member(self.brief, kind, seed)?;
        (risen.description, risen.tactics, risen.mark, risen.habitats, risen.number, risen.origin) = Default::default();
        risen.nature = "Risen dead".into();
        Ok(Thing::Creature(Box::new(risen)))
    }

    /// A demon whose strength is set by 1D12. Unless a fumble called it, it wears the god's livery and not its own shape.
    fn spirit(&mut self, seed: &Seed, is_fumble: bool) -> Result<Thing> {
        let strength = self.roller.rng.die(12);
        let tier = Tier::ALL[(strength as usize - 1) / 3];
        let demon = demon::DemonRequest {
            kind: self.brief.content.demon_types.at(0),
            form: Some(Form::Free),
            tier,
            master: None,
        }
        .roll(self.brief, seed)?;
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
        let own_tags = self.roller.subject.tags.len();
        self.roller.subject.tag("servant");
        let faculties = chaos_beast::powers(&mut self.roller, "chaos-faculty", strength as usize / 4)?;
        self.roller.subject.tag(self.god.church.tag());
        let servant = Being {
            name: words::title_case(&self.roller.phrase("mishap-servant-name")?),
            nature: format!("Servant of {}", self.god.name()),
            description: words::capitalized(&self.roller.phrase("mishap-servant")?),
            attacks: vec![blow],
            faculties,
            powers: Vec::new(),
            need: String::new(),
            armor: None,
            movement: [("run".into(), SERVANTS_MOVE)].into_iter().collect(),
            ..demon
        };
        self.roller.subject.tags.truncate(own_tags);
        Ok(Thing::Demon(Box::new(servant.finished(self.brief.content, &mut self.roller.rng))))
    }
}
