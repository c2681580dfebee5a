//! Summoning and binding, and the mishaps that come of them.

use super::Referee;
use super::who::missing;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Dice;
use crate::game::content::Rank;
use crate::game::kinds::mishap::{self, MishapOptions};
use crate::game::kinds::npc::Standing;
use crate::game::kinds::{Brief, demon};
use crate::game::rules::outcomes::Outcome;
use crate::game::rules::{classic, common, elric};
use crate::game::terms::{Church, Edition};
use crate::table::OptionalRule;
use crate::table::characteristics::Stat::{Int, Pow};

pub const MOST_PRAISE: i32 = 10;

pub struct Rite<'r> {
    pub what: &'r str,
    pub skill: Option<i32>,
    pub quick: bool,
    pub named: bool,
    pub breed: bool,
    pub praise: i32,
    pub sacrifices: i32,
    pub god: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Called {
    Elemental,
    Demon,
    ElementalLord,
    BeastLord,
    LawLord,
    ChaosLord,
    Spirit,
    Creature,
}

const CALLED: [(&str, Called); 9] = [
    ("elemental", Called::Elemental),
    ("demon", Called::Demon),
    ("elemental-lord", Called::ElementalLord),
    ("beast-lord", Called::BeastLord),
    ("plant-lord", Called::BeastLord),
    ("law-lord", Called::LawLord),
    ("chaos-lord", Called::ChaosLord),
    ("spirit", Called::Spirit),
    ("creature", Called::Creature),
];

impl Referee<'_> {
    /// What a name calls, and the classic skill that calls it.
    fn called(&self, name: &str) -> Result<(Called, String)> {
        let content = self.content;
        let of_kind = CALLED.iter().find(|kind| words::same(kind.0, name)).map(|kind| (kind.1, name.to_owned()));
        let element = content
            .elements
            .iter()
            .find(|element| words::same(element.name(), name) || words::same(&element.spirit, name));
        let demon =
            content.demon_types.names().map(demon::summoning_name).find(|skill| {
                [name.to_owned(), demon::summoning_name(name)].iter().any(|name| words::same(skill, name))
            });
        let lord = content.gods.find(name).map(|god| {
            ([Called::LawLord, Called::ChaosLord, Called::ElementalLord][god.church as usize], god.name().to_owned())
        });
        let beast_lords = content.tables.get("beast-lord")?.rows.iter();
        let beast_lord =
            beast_lords.clone().find(|row| row.is_called(name)).map(|row| (Called::BeastLord, row.label().to_owned()));
        let found = of_kind
            .or(beast_lord)
            .or(element.map(|element| (Called::Elemental, element.spirit.clone())))
            .or(demon.map(|skill| (Called::Demon, skill)))
            .or(lord);
        let names = CALLED
            .iter()
            .map(|kind| kind.0)
            .chain(content.elements.iter().map(|element| element.entry.spirit.as_str()))
            .chain(content.demon_types.names());
        found.ok_or_else(|| {
            Diagnostic::unknown(
                "being",
                name,
                names.chain(content.gods.names()).chain(beast_lords.flat_map(|row| &row.aliases).map(String::as_str)),
            )
            .into()
        })
    }

    pub fn summon(&mut self, given: &Rite) -> Result<()> {
        let (called, skill_name) = self.called(given.what)?;
        let is_classic = self.edition == Edition::Classic;
        self.check_rank(called)?;
        let own = self
            .ability(if is_classic { &skill_name } else { elric::SUMMONING })
            .ok()
            .filter(|_| self.who.thing.is_some())
            .map(|found| found.1);
        let known: Vec<&String> = self.who.profile.figures.summoning.keys().collect();
        let skill = given.skill.or(own).ok_or_else(|| {
            if known.is_empty() {
                missing("skill")
            } else {
                Diagnostic::unknown("summoning", given.what, &known).into()
            }
        });
        self.warn_of_no_sorcery();
        let has_come = if is_classic {
            self.summon_in_classic(called, skill, given)?
        } else {
            self.summon_in_elric(called, skill, given)?
        };
        self.record("comes", has_come);
        Ok(())
    }

    /// In the classic game, each kind of Lord needs its rank.
    fn check_rank(&self, called: Called) -> Result<()> {
        let Some(npc) = self.who.npc().filter(|_| self.edition == Edition::Classic) else { return Ok(()) };
        let (lords, what): (fn(&Rank) -> u32, _) = match called {
            Called::ElementalLord => (|rank| rank.lords, "an Elemental Lord"),
            Called::BeastLord => (|rank| rank.beast_lords, "a Beast Lord"),
            Called::LawLord | Called::ChaosLord => (|rank| rank.gods, "a Lord of Law or Chaos"),
            _ => return Ok(()),
        };
        let own = npc.sorcery.as_ref().map_or(0, |sorcery| sorcery.rank as usize);
        match self.content.ranks.iter().position(|rank| lords(&rank) > 0).map(|at| at + 1) {
            Some(needed) if own < needed => {
                let has = if own == 0 { "none".into() } else { format!("rank {own}") };
                let refusal =
                    Diagnostic::new(format!("summoning {what} needs rank {needed}, and {} has {has}", npc.name));
                Err(refusal.hint("to allow it, give --pow and --int in place of the character").into())
            }
            _ => Ok(()),
        }
    }

    fn warn_of_no_sorcery(&mut self) {
        if let Some(npc) = self.who.npc().filter(|npc| npc.sorcery.is_none() && npc.spells.is_empty()) {
            self.say(format!("{} is no sorcerer, so this needs the GM’s leave.", npc.name));
        }
    }

    fn summon_in_classic(&mut self, called: Called, skill: Result<i32>, given: &Rite) -> Result<bool> {
        let (chance, time) = match called {
            Called::Elemental => (skill?, Some((Dice::new(2, 10), "minutes"))),
            Called::Demon if given.quick => {
                (common::half_rounded_up(skill?).max(2 * self.who.score(Pow)?), Some((Dice::new(2, 10), "minutes")))
            }
            Called::Demon => (skill?, Some((Dice::new(1, 8), "hours"))),
            Called::Spirit | Called::Creature => {
                return Err(Diagnostic::new("spirits and creatures are summoned only in Elric!")
                    .hint("pass --edition elric")
                    .into());
            }
            lord => {
                let of_chaos = lord == Called::ChaosLord;
                let scores = [(Pow, self.who.score(Pow)?), (Int, if of_chaos { 0 } else { self.who.score(Int)? })]
                    .into_iter()
                    .collect();
                (
                    skill.unwrap_or(
                        classic::sum(&classic::calling_a_lord(of_chaos, &scores)).min(classic::MOST_SUMMONING),
                    ) + if of_chaos { given.sacrifices } else { 0 },
                    None,
                )
            }
        };
        let outcome = self.check("summoning", chance)?;
        if let Some((dice, unit)) = time {
            let time = words::counted(self.roll(&dice)?.into(), unit);
            self.say(format!("The rite takes {time} ({dice})."));
        }
        self.say(match called {
            _ if !outcome.succeeds() => "Nothing answers.",
            Called::Elemental => "It obeys one order, and is then free unless it is bound.",
            Called::Demon => "It will bargain for one service or a day’s aid, unless it is bound.",
            _ => "The Lord comes, cannot be commanded, and names a price.",
        });
        if outcome == Outcome::Fumble {
            self.mishap(MishapOptions { god: given.god.clone(), ..MishapOptions::default() })?;
        }
        Ok(outcome.succeeds())
    }

    fn summon_in_elric(&mut self, called: Called, skill: Result<i32>, given: &Rite) -> Result<bool> {
        self.needs_rule(OptionalRule::HouseMagic)?;
        if matches!(called, Called::LawLord | Called::ChaosLord | Called::ElementalLord) {
            return Err(Diagnostic::new("in Elric! a god is invoked, not summoned")
                .hint("see `resolve invocation`")
                .into());
        }
        if given.quick && !(called == Called::Demon && (given.named || given.breed)) {
            return Err(Diagnostic::new("an instant summoning is of a demon whose true name or breed is known")
                .hint("add --named or --breed")
                .into());
        }
        let has_name = given.named && matches!(called, Called::Demon | Called::Elemental);
        let bonus = i32::from(has_name) * elric::TRUE_NAME_BONUS
            + i32::from(given.breed && called == Called::Demon) * elric::KNOWN_BREED_BONUS
            + i32::from(called == Called::BeastLord) * given.praise;
        let outcome = self.check("Summoning", skill? + bonus)?;
        let needs_critical = given.quick || matches!(called, Called::BeastLord | Called::Creature);
        let is_critical = outcome == Outcome::Critical;
        let mut after =
            |sides, unit| Ok::<_, crate::base::diagnostic::Error>(words::counted(self.die(sides)?.into(), unit));
        let result = match called {
            _ if !outcome.succeeds() => "Nothing comes, and the magic points are spent.".into(),
            _ if needs_critical && !is_critical => {
                "Only a critical would do: nothing comes, but no harm is done.".into()
            }
            Called::Demon if given.quick => format!("The demon comes in {}.", after(8, "rounds")?),
            Called::Demon | Called::Elemental if is_critical => {
                format!(
                    "It comes in 1 {}: +{}% to one roll in the bargaining, +{} POW to bind it, and its breed is learnt.",
                    if called == Called::Demon { "hour" } else { "round" },
                    elric::CRITICAL_BARGAIN,
                    elric::CRITICAL_BINDING
                )
            }
            Called::Demon => format!("The demon comes in {}.", after(8, "hours")?),
            Called::Elemental => format!("The elemental comes in {}.", after(6, "rounds")?),
            Called::Spirit => {
                let whose =
                    if given.named && is_critical { "The spirit that was named" } else { "Some spirit or other" };
                format!("{whose} comes after {}, and costs its INT + POW in magic points.", after(6, "hours")?)
            }
            Called::Creature => {
                format!("It comes, at a cost of its POW + {} (1D8) magic points, and cannot be bound.", self.die(8)?)
            }
            _ => "The sorcerer’s soul is taken before the Lord, to plead its cause.".into(),
        };
        self.say(result);
        let necromancy = called == Called::Spirit;
        if outcome == Outcome::Fumble
            || (outcome == Outcome::Failure
                && (necromancy || !self.passes("Luck", elric::characteristic_roll(self.who.score(Pow)?))?))
        {
            self.mishap(MishapOptions { god: given.god.clone(), summoning: !necromancy, necromancy, test: false })?;
        }
        Ok(is_critical || (outcome.succeeds() && !needs_critical))
    }

    fn mishap(&mut self, options: MishapOptions) -> Result<()> {
        let own_god = self
            .who
            .npc()
            .and_then(|npc| npc.cult.as_ref())
            .map(|cult| cult.god.clone())
            .filter(|god| self.content.gods.find(god).is_some());
        let mishap = mishap::roll(
            Brief::new(self.content, self.edition),
            &MishapOptions { god: options.god.or(own_god), ..options },
            self.seed,
        )?;
        mishap.changes.iter().for_each(|change| self.say(format!("{}: {}", mishap.nature, change.text)));
        self.record("mishap", &mishap.changes);
        self.working.summoned = mishap.summoned;
        Ok(())
    }

    pub fn bind(&mut self, what: &str, against: Option<i32>, already: i32, is_critical: bool) -> Result<()> {
        let (called, power) = (self.called(what)?.0, self.who.score(Pow)?);
        self.warn_of_no_sorcery();
        let outcome = match called {
            Called::Elemental if self.edition == Edition::Classic => self.bind_elemental(power, already)?,
            Called::Elemental | Called::Demon => self.bind_by_struggle(
                power + if is_critical && self.edition == Edition::Elric { elric::CRITICAL_BINDING } else { 0 },
                called,
                against,
            )?,
            _ => return Err(Diagnostic::new("only an elemental or a demon can be bound").into()),
        };
        self.record("bound", outcome.succeeds());
        if outcome == Outcome::Fumble { self.mishap(MishapOptions::default()) } else { Ok(()) }
    }

    fn bind_elemental(&mut self, power: i32, already: i32) -> Result<Outcome> {
        let outcome = self.check("POW × 3", power * 3)?;
        if !outcome.succeeds() {
            self.say("It goes free, and the sorcerer’s POW falls to 1, returning at a point an hour.");
            return Ok(outcome);
        }
        self.say("It is bound. Three calls an hour are safe, and a fourth frees it.");
        if outcome == Outcome::Critical {
            let change = self.die(4)? - 2;
            self.record("pow_change", change);
            self.say(format!("The sorcerer’s POW changes by {change:+} (1D4-2)."));
        }
        if already > 0 {
            let roll = self.roll(&Dice::new(2, 6))?;
            self.record("lord_notices", roll <= already + 1);
            self.say(format!(
                "Rolled {roll} on 2D6, needing more than the {} bound: its Lord {}.",
                already + 1,
                if roll > already + 1 { "does not notice" } else { "takes notice" }
            ));
        }
        Ok(outcome)
    }

    fn bind_by_struggle(&mut self, power: i32, called: Called, against: Option<i32>) -> Result<Outcome> {
        let against = against.map_or_else(|| self.roll(&Dice::new(3, 8)), Ok)?;
        let cult = self.who.npc().and_then(|npc| npc.cult.as_ref());
        let is_agent_of_chaos = called == Called::Demon
            && cult.is_some_and(|cult| cult.standing == Standing::Agent && cult.church == Some(Church::Chaos));
        let outcome = self
            .check(&format!("POW {power} against POW {against}"), common::binding(power, against, is_agent_of_chaos))?;
        self.say(match called {
            _ if outcome.succeeds() => "It is bound for good, and may be shut in an object.",
            Called::Elemental => "It goes free, and the sorcerer’s POW falls to 1, returning at a point an hour.",
            _ => "The sorcerer’s POW falls to 1, and 1 point never returns. A demon of combat or possession attacks, and any already bound may rebel.",
        });
        if outcome == Outcome::Critical && called == Called::Demon && against >= power {
            let gain = self.die(4)? - 1;
            self.record("pow_change", gain);
            self.say(format!("The sorcerer gains {gain} (1D4-1) POW."));
        }
        Ok(outcome)
    }
}
