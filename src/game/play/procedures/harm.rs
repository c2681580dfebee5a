//! Wounds, healing, falls, fire, disease and madness.

use super::Referee;
use super::who::missing;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::Dice;
use crate::game::rules::common::half_rounded_up;
use crate::game::rules::outcomes::{self, KNOCKED_OUT_AT, Outcome, Wound};
use crate::game::terms::Edition;
use crate::table::OptionalRule;
use crate::table::characteristics::Stat::{Con, Pow};

impl Referee<'_> {
    pub fn blow(&mut self, dice: &Dice, is_critical: bool, first_aid: Option<i32>) -> Result<()> {
        self.who.hit_points().ok_or_else(|| missing("hit-points"))?;
        let damage = self.through_armor(dice, is_critical)?;
        let wound = self.suffer(damage, is_critical)?;
        let lost = self.who.numbers.lost.unwrap_or(0) + damage;
        let tending = first_aid
            .filter(|_| matches!(wound, Wound::Minor | Wound::Major))
            .map(|skill| self.tend(skill, Some(lost)))
            .transpose()?;
        let figure = |name: &str| self.working.results.get(name).and_then(serde_json::Value::as_i64).unwrap_or(0);
        let left = figure("hit_points") + figure("healed");
        self.record("hit_points", left);
        match tending {
            Some(_) if left <= 0 => {
                self.record("dies", true);
                self.say(format!("At {left} hit points, the cure has killed them."));
            }
            _ if wound != Wound::Major => {}
            Some(Outcome::Critical) => self.say("The healer may instead undo the lasting harm."),
            Some(Outcome::Success) => {}
            Some(_) if self.who.score(Con).is_ok() => self.go_untended()?,
            _ => self.say("Without successful First Aid within the hour: roll 1D20 against CON, and die or lose 1D6 CON for good."),
        }
        Ok(())
    }

    pub fn through_armor(&mut self, dice: &Dice, is_critical: bool) -> Result<i32> {
        let (rolled, shown) = self.shown(dice)?;
        let armor = if is_critical { Dice::default() } else { self.who.armor() };
        if self.who.numbers.plate && self.who.armor().is_zero() {
            return Err(missing("armor"));
        }
        let (stopped, armor_shown) = self.shown(&armor)?;
        let damage = outcomes::damage_taken(rolled, stopped, is_critical);
        self.say(match (is_critical, armor.is_zero()) {
            (true, _) => format!("Damage {shown}, doubled to {damage}, and armour stops none."),
            (_, true) => format!("Damage {shown}, with no armour."),
            _ => format!("Damage {shown}, less armour {armor_shown}: {damage}."),
        });
        Ok(damage)
    }

    /// What `damage` does to them, as far as their hit points are known.
    pub fn suffer(&mut self, damage: i32, is_critical: bool) -> Result<Wound> {
        self.record("damage", damage);
        let Some((total, major)) = self.who.hit_points() else { return Ok(Wound::None) };
        let before = total - self.who.numbers.lost.unwrap_or(0);
        let (wound, left) = (outcomes::wound(damage, before, major, is_critical), before - damage);
        self.record("wound", wound);
        self.record("hit_points", left);
        self.say(match wound {
            Wound::None => "No wound.".into(),
            Wound::Minor if total - left < 4 => format!("A minor wound, leaving {left} of {total} hit points."),
            Wound::Minor => format!(
                "A minor wound, leaving {left} of {total} hit points: DEX is {} lower until healed.",
                (total - left) / 4
            ),
            Wound::Major => format!(
                "A major wound, leaving {left} of {total} hit points: DEX is halved, and they collapse after {}.",
                words::counted(left.into(), "rounds")
            ),
            Wound::Fatal if self.edition == Edition::Elric => {
                format!("At {left} hit points, they die at the end of the next round unless brought above 0.")
            }
            Wound::Fatal => format!("At {left} hit points, they are dead."),
        });
        if self.edition == Edition::Elric && (1..=KNOCKED_OUT_AT).contains(&left) {
            self.say("They are knocked out.");
            self.record("knocked_out", true);
        }
        if wound == Wound::Major {
            self.working.steps.extend(is_critical.then(|| "They are stunned for five minutes.".into()));
            self.roll_on("major-wound", 0)?;
        }
        Ok(wound)
    }

    fn go_untended(&mut self) -> Result<()> {
        let (constitution, roll) = (self.who.score(Con)?, self.die(20)?);
        self.record("dies", roll > constitution);
        let fate = if roll > constitution {
            "they die".into()
        } else {
            format!("they live, and lose {} CON for good", self.die(6)?)
        };
        self.say(format!("Untended: rolled {roll} on 1D20 against CON {constitution}, and {fate}."));
        Ok(())
    }

    pub fn first_aid(&mut self, asked: Option<&str>) -> Result<()> {
        let own = if self.edition == Edition::Classic { "First Aid" } else { "Physik" };
        let skill = self.who.ability(asked.unwrap_or(own))?.1;
        self.tend(skill, self.who.numbers.lost).map(|_| ())
    }

    fn tend(&mut self, skill: i32, lost: Option<i32>) -> Result<Outcome> {
        let outcome = self.check("First Aid", skill)?;
        let healed = match outcome {
            Outcome::Critical => self.die(3)? + 3,
            Outcome::Success => self.die(3)?,
            Outcome::Failure => 0,
            Outcome::Fumble => -half_rounded_up(lost.unwrap_or(0)),
        };
        let healed = healed.min(lost.unwrap_or(i32::MAX));
        self.record("healed", healed);
        self.say(match (outcome, lost) {
            (Outcome::Fumble, None) => "The healer does damage equal to half the hit points already lost.".into(),
            (Outcome::Fumble, _) => format!("The healer does {} more damage.", -healed),
            (Outcome::Failure, _) => "Nothing is healed, and there is no second try.".into(),
            _ => format!("The bleeding stops, and they regain {}.", words::counted(healed.into(), "hit points")),
        });
        Ok(outcome)
    }

    pub fn fall(&mut self, metres: f64, is_soft: bool) -> Result<()> {
        let (damage, shown) = self.shown(&outcomes::falling(metres, self.who.is_in_plate(), is_soft))?;
        let harm = if damage > 0 { format!("{shown}, and armour stops none") } else { "no harm".into() };
        self.say(format!("A fall of {} m does {harm}.", metres));
        self.suffer(damage.max(0), false).map(|_| ())
    }

    pub fn fire(&mut self, is_torch: bool) -> Result<()> {
        let chance = outcomes::chance_not_to_catch_fire(self.who.score(Pow)?, self.who.is_in_plate());
        let mut damage = if is_torch { self.through_armor(&Dice::new(1, 6), false)? } else { 0 };
        if !self.passes("not to catch fire", chance)? {
            let burns = self.die(10)?;
            self.say(format!("They burn for {burns} (1D10) before it is put out."));
            damage += burns;
        }
        if self.suffer(damage, false)? == Wound::Major {
            let lost = self.die(10)?;
            self.record("con_lost", lost);
            self.say(format!(
                "A major burn costs {lost} (1D10) CON and as many hit points for good; at 0 CON, infection kills."
            ));
            if self.who.score(Con).is_ok_and(|constitution| constitution <= lost) {
                self.record("dies", true);
                self.say("No CON is left, and they die.");
            }
        }
        Ok(())
    }

    pub fn disease(&mut self, is_severe: bool) -> Result<()> {
        let (constitution, power) = (self.who.score(Con)?, self.who.score(Pow)?);
        let course = if self.passes("CON × 2, to stay well", constitution * 2)? {
            "They do not catch it.".into()
        } else {
            match (self.passes("POW × 2, to recover", power * 2)?, is_severe) {
                (true, false) => "They sicken, and recover.".into(),
                (true, true) => {
                    format!("They recover, with {} (1D4) CON lost for good and 1 POW gained.", self.die(4)?)
                }
                (false, false) => format!("They lose {} (1D4) CON for a time.", self.die(4)?),
                (false, true) => "They die.".into(),
            }
        };
        self.say(course);
        Ok(())
    }

    pub fn sanity(&mut self, sight: &str, starting: Option<i32>, recent: i32) -> Result<()> {
        self.needs_rule(OptionalRule::Sanity)?;
        let sanity = self.who.numbers.sanity.or(self.who.figures.sanity).ok_or_else(|| missing("sanity"))?;
        let threshold =
            starting.map(half_rounded_up).or(self.who.figures.madness_threshold).unwrap_or(half_rounded_up(sanity));
        let (losses, chance): ([Dice; 2], i32) = match sight.split_once('/') {
            Some((success, failure)) => ([success.parse()?, failure.parse()?], sanity),
            None => {
                let sight = self.look_up("sanity-loss", "sight", sight)?;
                let chance = if sight.text("tenth").is_empty() { sanity } else { sanity / 10 };
                // What is added to the roll comes off the chance.
                ([sight.read("success")?, sight.read("failure")?], chance - sight.read::<i32>("modifier").unwrap_or(0))
            }
        };
        let is_steady = self.passes("Sanity", chance.max(0))?;
        let (lost, shown) = self.shown(&losses[usize::from(!is_steady)])?;
        let (lost, left) = (lost.max(0), (sanity - lost.max(0)).max(0));
        let is_mad = left > 0 && lost > 0 && lost + recent >= threshold;
        self.say(format!("They lose {shown}, leaving {left} SAN; madness comes at {threshold} in ten minutes."));
        self.record("lost", lost);
        self.record("sanity", left);
        self.record("madness", is_mad);
        if left == 0 {
            self.say("They are mad for good, and pass to the GM.");
        } else if is_mad {
            self.roll_on("madness-form", 0)?;
            self.roll_on("madness-duration", 0)?;
        }
        Ok(())
    }
}
