//! Wounds, healing, falls, fire and disease.

use super::Referee;
use super::who::{Ability, missing};
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::Dice;
use crate::game::rules::outcomes::{self, Outcome, Wound};
use crate::game::rules::target::CURRENT_HIT_POINTS;
use crate::game::terms::Edition;
use crate::table::characteristics::Stat::{Con, Dex, Pow};
use crate::table::{Effect, Trait};

/// Someone's hit points as a procedure goes on.
#[derive(Clone, Copy)]
pub struct Health {
    total: i32,
    pub left: i32,
}

impl Referee<'_> {
    pub fn blow(&mut self, dice: &Dice, is_critical: bool, is_magical: bool, first_aid: Option<i32>) -> Result<()> {
        self.who.hit_points().ok_or_else(|| missing("hit-points"))?;
        if !outcomes::can_be_hurt(&self.who.profile.traits, is_magical) {
            return self.shrug_off();
        }
        let damage = self.through_armor(dice, is_critical)?;
        let wound = self.suffer(damage, is_critical)?;
        let Some(health) = self.health.filter(|_| wound != Wound::None) else { return Ok(()) };
        // In Elric! there is a round in which to save the dying.
        let can_be_helped = health.left > 0 || self.edition == Edition::Elric;
        let tending = first_aid
            .filter(|_| can_be_helped)
            .map(|skill| self.tend(skill, Some(health.total - health.left)))
            .transpose()?;
        match tending {
            _ if wound != Wound::Major || self.health.is_some_and(|health| health.left <= 0) => {}
            Some(Outcome::Critical) => self.say("The healer may instead undo the lasting harm."),
            Some(Outcome::Success) => {}
            Some(_) if self.who.score(Con).is_ok() => self.go_untended()?,
            _ => self.say(format!(
                "Without successful First Aid within the hour: roll {} against CON, and die or lose {} CON for good.",
                outcomes::untended_roll(),
                outcomes::untended_loss()
            )),
        }
        Ok(())
    }

    fn shrug_off(&mut self) -> Result<()> {
        self.say(match self.who.profile.having(Trait::Immaterial) {
            Some(_) => "It does no harm: only a struggle of POW can.",
            None => "It does no harm: only a demon weapon or a thing of Chaos can. For one of those, add --magical.",
        });
        self.suffer(0, false).map(|_| ())
    }

    pub fn through_armor(&mut self, dice: &Dice, is_critical: bool) -> Result<i32> {
        let (rolled, shown) = self.shown(dice)?;
        let (who, worn) = (self.who, self.who.armor_in(&self.who.profile));
        if who.numbers.plate && worn.is_zero() {
            return Err(missing("armor"));
        }
        let armor = if is_critical { Dice::default() } else { worn };
        self.mention("Armour", |profile| (!is_critical).then(|| who.armor_in(profile).to_string()));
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
        let lost = self.who.numbers.lost.unwrap_or(0);
        let (wound, left) = (outcomes::wound(damage, total - lost, major, is_critical), total - lost - damage);
        self.record("wound", wound);
        let leaving = format!("leaving {left} of {total} hit points");
        let line = match wound {
            Wound::None => "No wound.".into(),
            Wound::Minor => format!("A minor wound, {leaving}{}.", self.slowing(lost + damage, false)),
            Wound::Major => format!("A major wound, {leaving}{}.", self.slowing(lost, true)),
            Wound::Fatal => format!("A mortal wound, {leaving}."),
        };
        self.say(line);
        self.health = Some(Health { total, left });
        if wound == Wound::Major {
            self.working.steps.extend(is_critical.then(|| "They are stunned for five minutes.".into()));
            self.roll_on("major-wound", 0)?;
            let effects = std::mem::take(&mut self.roller.subject.effects);
            self.harm_for_good(effects, "a major wound")?;
            let left = self.health.map_or(left, |health| health.left);
            if left > 0 && !outcomes::is_knocked_out(self.edition, left) {
                self.say(format!("They collapse after {}.", words::counted(left.into(), "rounds")));
            }
        }
        self.tell_health();
        Ok(wound)
    }

    /// What wounds do to DEX until they heal.
    fn slowing(&mut self, lost_to_minor_wounds: i32, has_major_wound: bool) -> String {
        let fall = outcomes::dexterity_lost(lost_to_minor_wounds);
        let change = match (fall, has_major_wound) {
            (0, false) => return String::new(),
            (0, true) => "halved".into(),
            (_, false) => format!("{fall} lower until healed"),
            (_, true) => format!("{fall} lower and then halved"),
        };
        let left =
            self.who.score(Dex).ok().map(|own| outcomes::wounded_dexterity(own, lost_to_minor_wounds, has_major_wound));
        left.into_iter().for_each(|left| self.record("dexterity", left));
        format!(": DEX is {change}{}", left.map(|left| format!(" (now {left})")).unwrap_or_default())
    }

    fn tell_health(&mut self) {
        let Some(Health { left, .. }) = self.health else { return };
        self.record("hit_points", left);
        match left {
            ..=0 if self.edition == Edition::Elric => {
                self.say(format!("At {left} hit points, they die at the end of the next round unless brought above 0."))
            }
            ..=0 => self.die_of(format!("At {left} hit points, they are dead.")),
            _ if outcomes::is_knocked_out(self.edition, left) => {
                self.say("They are knocked out.");
                self.record("knocked_out", true);
            }
            _ => {}
        }
    }

    pub(super) fn die_of(&mut self, how: impl Into<String>) {
        self.say(how);
        self.record("dies", true);
    }

    fn go_untended(&mut self) -> Result<()> {
        let (constitution, dice) = (self.score_now(Con)?, outcomes::untended_roll());
        let roll = self.roll(&dice)?;
        self.record("dies", roll > constitution);
        let fate = if roll > constitution { "die" } else { "live" };
        self.say(format!("Untended: rolled {roll} on {dice} against CON {constitution}, and they {fate}."));
        let loss = (roll <= constitution).then(|| loss_of(&outcomes::untended_loss(), &[Con.name()]));
        self.harm_for_good(loss, "an untended wound")
    }

    /// With a number for the skill, the character is the one who is tended.
    pub fn first_aid(&mut self, asked: Option<&str>) -> Result<()> {
        let own = if self.edition == Edition::Classic { "First Aid" } else { "Physik" };
        let (ability, skill) = self.ability(asked.unwrap_or(own))?;
        let of_patient =
            self.who.hit_points().filter(|_| ability == Ability::Plain || self.who.numbers.hit_points.is_some());
        let lost = self.who.numbers.lost;
        self.health = of_patient.zip(lost).map(|((total, _), lost)| Health { total, left: total - lost });
        self.tend(skill, lost).map(|_| ())
    }

    fn tend(&mut self, skill: i32, lost: Option<i32>) -> Result<Outcome> {
        let outcome = self.check("First Aid", skill)?;
        let healed = self.die_plus(&outcomes::first_aid(outcome, lost.unwrap_or(0)))?.min(lost.unwrap_or(i32::MAX));
        self.record("healed", healed);
        self.say(match (outcome, lost) {
            (Outcome::Fumble, None) => "The healer does damage equal to half the hit points already lost.".into(),
            (Outcome::Fumble, _) => format!("The healer does {} more damage.", -healed),
            (Outcome::Failure, _) => "Nothing is healed, and there is no second try.".into(),
            _ => format!("The bleeding stops, and they regain {}.", words::counted(healed.into(), "hit points")),
        });
        let Some(before) = self.health else { return Ok(outcome) };
        let left = before.left + healed;
        self.health = Some(Health { left, ..before });
        self.record("hit_points", left);
        let [was_out, is_out] = [before.left, left].map(|points| outcomes::is_knocked_out(self.edition, points));
        match left {
            ..=0 if before.left > 0 => self.die_of(format!("At {left} hit points, the cure has killed them.")),
            ..=0 => self.die_of(format!("At {left} hit points, they die.")),
            _ if was_out || is_out => {
                self.record("knocked_out", is_out);
                let state = if is_out { "live, and are senseless" } else { "wake" };
                self.say(format!("At {}, they {state}.", words::counted(left.into(), "hit points")));
            }
            _ => {}
        }
        Ok(outcome)
    }

    pub fn fall(&mut self, metres: f64, is_soft: bool) -> Result<()> {
        if !outcomes::can_be_hurt(&self.who.profile.traits, true) {
            return self.shrug_off();
        }
        let (damage, shown) = self.shown(&outcomes::falling(metres, self.who.is_in_plate(), is_soft))?;
        let harm = if damage > 0 { format!("{shown}, and armour stops none") } else { "no harm".into() };
        self.say(format!("A fall of {} m does {harm}.", metres));
        self.suffer(damage.max(0), false).map(|_| ())
    }

    pub fn fire(&mut self, is_torch: bool) -> Result<()> {
        if !outcomes::can_be_hurt(&self.who.profile.traits, true) {
            return self.shrug_off();
        }
        let chance = outcomes::chance_not_to_catch_fire(self.who.score(Pow)?, self.who.is_in_plate());
        let mut damage = if is_torch { self.through_armor(&Dice::new(1, 6), false)? } else { 0 };
        if !self.passes("not to catch fire", chance)? {
            let burns = self.die(10)?;
            self.say(format!("They burn for {burns} (1D10) before it is put out."));
            damage += burns;
        }
        if self.suffer(damage, false)? == Wound::Major && self.health.is_some_and(|health| health.left > 0) {
            self.say("A major burn also takes CON, and as many hit points. At 0 CON, infection kills.");
            let before = self.health.map(|health| health.left);
            self.harm_for_good([loss_of(&outcomes::major_burn(), &[Con.name(), CURRENT_HIT_POINTS])], "a major burn")?;
            self.record("con_lost", before.zip(self.health).map(|(before, now)| before - now.left));
            self.tell_health();
        }
        Ok(())
    }

    pub fn disease(&mut self, is_severe: bool) -> Result<()> {
        let (constitution, power, loss) = (self.who.score(Con)?, self.who.score(Pow)?, outcomes::wasting());
        let times = outcomes::AGAINST_DISEASE;
        if self.passes(&format!("CON × {times}, to stay well"), constitution * times)? {
            self.say("They do not catch it.");
            return Ok(());
        }
        match (self.passes(&format!("POW × {times}, to recover"), power * times)?, is_severe) {
            (true, false) => self.say("They sicken, and recover."),
            (true, true) => {
                self.say("They recover, weaker in body and stronger in will.");
                self.harm_for_good([loss_of(&loss, &[Con.name()]), Effect::adding(1.into(), Pow.name())], "a disease")?;
            }
            (false, false) => {
                let (_, shown) = self.shown(&loss)?;
                self.say(format!("They lose {shown} CON for a time."));
            }
            (false, true) => self.die_of("They die."),
        }
        Ok(())
    }
}

fn loss_of(amount: &Dice, figures: &[&str]) -> Effect {
    Effect {
        on: figures.iter().map(|&name| name.into()).collect(),
        add: Some(amount.scaled(-1, 1)),
        ..Effect::default()
    }
}
