//! Skill rolls, resistance, and getting better.

use super::Referee;
use super::who::Ability;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::dice::Dice;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::{Group, Npc};
use crate::game::rules::{self, Profile, classic, common, outcomes};
use crate::game::terms::Edition;
use crate::table::characteristics::{HIGHEST_SCORE, Stat};

impl Referee<'_> {
    pub fn skill(&mut self, asked: &str, modifier: i32) -> Result<()> {
        let (ability, base) = self.ability(asked)?;
        if let Ability::Characteristic(stat) = ability {
            return Err(Diagnostic::new(format!("say how hard the roll on {stat} is"))
                .hint(format!("{stat}x5 is easy, {stat}x3 normal, and {stat}x1 hard"))
                .into());
        }
        let chance = (base + modifier).max(0);
        let (critical, fumble) =
            (outcomes::critical_on(self.edition, chance), outcomes::fumble_on(self.edition, chance));
        let criticals =
            if critical == 0 { "No critical is possible".into() } else { format!("Critical on {critical} or less") };
        self.say(format!("{criticals}; fumble on {}.", if fumble == 100 { "00" } else { "99 or 00" }));
        self.check(if asked.starts_with(|c: char| c.is_ascii_digit()) { "skill" } else { asked }, chance).map(|_| ())
    }

    pub fn resistance(&mut self, active: &str, passive: &str) -> Result<()> {
        let (active, passive) = (self.ability(active)?.1, self.ability(passive)?.1);
        self.resist(&format!("{active} against {passive}"), active, passive).map(|_| ())
    }

    pub fn resist(&mut self, what: &str, active: i32, passive: i32) -> Result<bool> {
        self.passes(what, common::resistance(active, passive))
    }

    /// A figure without its effects, which take nothing from what has been learnt.
    fn learnt(&mut self, asked: &str) -> Result<(Ability, i32)> {
        let who = self.who;
        let (ability, learnt) =
            who.ability(&who.thing.map(|thing| Profile::bare(thing.model())).unwrap_or_default(), asked)?;
        if who.ability(&who.profile, asked)?.1 != learnt {
            self.say(format!("Before any effect, {ability} is {learnt}."));
        }
        Ok((ability, learnt))
    }

    pub fn improve(&mut self, asked: &str) -> Result<()> {
        let (ability, before) = self.learnt(asked)?;
        if let Ability::Characteristic(stat) = ability {
            let roll = self.roll(&Dice::new(2, 6))?;
            self.say(format!("Rolled {roll} on 2D6: {stat} rises on 7, and falls on 2."));
            return self.settle(&ability, before, before + outcomes::characteristic_change(roll));
        }
        let is_lore =
            |name: &str| self.who.npc().and_then(|npc| npc.training_in(name)).is_some_and(|it| it.0 == Group::Lore);
        if matches!(&ability, Ability::Skill(name) if is_lore(name)) {
            return Err(Diagnostic::new(format!("{} does not improve by experience", asked))
                .hint("it needs a teacher: see `resolve train`")
                .into());
        }
        let intelligence = self.who.score(Stat::Int).unwrap_or(0);
        let roll = self.die(100)?;
        let with_wits = match outcomes::quickness(intelligence) {
            0 => String::new(),
            wits => format!(", and {wits} for INT"),
        };
        self.say(format!("Rolled {roll}{with_wits}, needing more than {before}."));
        self.record("roll", roll);

        let gain = if outcomes::improves(self.edition, before, intelligence, roll) { self.die(10)? } else { 0 };
        self.settle(&ability, before, before + gain)
    }

    pub fn train(&mut self, asked: &str, weeks: u32) -> Result<()> {
        let (ability, before) = self.learnt(asked)?;
        if matches!(ability, Ability::Characteristic(_)) {
            return Err(Diagnostic::new("a characteristic cannot be trained").hint("see `resolve improve`").into());
        }
        let each = outcomes::week_of_training();
        let gains = (0..weeks).map(|_| Ok(self.die_plus(&each)?.max(0))).collect::<Result<Vec<i32>>>()?;
        self.say(format!(
            "Each week gives {each}, and no less than 0: {}.",
            gains.iter().map(i32::to_string).collect::<Vec<_>>().join(", ")
        ));
        self.settle(&ability, before, before + gains.iter().sum::<i32>())
    }

    fn settle(&mut self, ability: &Ability, before: i32, after: i32) -> Result<()> {
        let most = match ability {
            Ability::Characteristic(stat) if self.edition == Edition::Elric => rules::elric::ceiling(*stat),
            Ability::Characteristic(_) => HIGHEST_SCORE,
            Ability::Summoning(_) => classic::MOST_SUMMONING,
            _ => outcomes::most_skill(self.edition),
        };
        let after = after.min(most.max(before)).max(1.min(before));
        self.say(if after == before {
            format!("It stays at {before}.")
        } else {
            format!("It goes from {before} to {after}.")
        });
        self.record("before", before);
        self.record("after", after);
        if let Some(npc) = self.who.npc().filter(|_| self.who.owns(ability)) {
            let mut npc = npc.clone();
            raise(&mut npc, ability, after - before, after);
            self.content.refresh(&mut npc);
            self.working.improved =
                Some((Thing::Npc(Box::new(npc)), format!("{ability} goes from {before} to {after}")));
        }
        Ok(())
    }
}

/// Adds to the training behind a figure, so that it goes on following the scores. Where that cannot give the figure, fixes it.
fn raise(npc: &mut Npc, ability: &Ability, gain: i32, target: i32) {
    let weapon = |npc: &Npc, name: &String| npc.arms().position(|(label, _)| label == *name);
    let (attack_bonus, parry_bonus) = rules::weapon_bonuses(npc);
    match ability {
        _ if gain == 0 => return,
        // A figure that the file fixes stays fixed.
        Ability::Skill(name) if npc.overrides.skills.contains_key(name) => {}
        Ability::Attack(name) if npc.overrides.attack.contains_key(name) => {}
        Ability::Parry(name) if npc.overrides.parry.contains_key(name) => {}
        Ability::Plain => {}
        Ability::Characteristic(stat) => npc.characteristics[*stat] += gain,
        Ability::Skill(name) => {
            if let Some((group, _)) = npc.training_in(name) {
                let training = target - rules::skill_bonus(npc, group, name);
                npc.training.entry(group).or_default().insert(name.clone(), training.max(0));
            }
        }
        Ability::Attack(name) | Ability::Parry(name) => {
            let is_classic = npc.edition == Edition::Classic;
            let Some(weapon) = weapon(npc, name).map(|at| &mut npc.weapons[at]) else { return };
            let bonus = |bonus| if weapon.flat { 0 } else { bonus };
            if is_classic && matches!(ability, Ability::Parry(_)) {
                weapon.parry_training = Some(target - bonus(parry_bonus));
            } else {
                let training = target - bonus(attack_bonus);
                // In the classic game Attack and Parry improve apart.
                weapon.parry_training = weapon.parry_training.or(Some(weapon.training).filter(|_| is_classic));
                weapon.training = training;
            }
        }
        Ability::Summoning(name) => npc
            .sorcery
            .iter_mut()
            .flat_map(|sorcery| &mut sorcery.summonings)
            .filter(|own| own.name == *name)
            .for_each(|own| own.training += gain),
    }
    let figures = Profile::bare(npc).figures;
    let (name, worked_out, set) = match ability {
        Ability::Skill(name) => (name, figures.skills, &mut npc.overrides.skills),
        Ability::Attack(name) => (name, figures.attack, &mut npc.overrides.attack),
        Ability::Parry(name) => (name, figures.parry, &mut npc.overrides.parry),
        Ability::Summoning(name) => (name, figures.summoning, &mut npc.overrides.summoning),
        Ability::Plain | Ability::Characteristic(_) => return,
    };
    if worked_out.get(name) != Some(&target) {
        set.insert(name.clone(), target);
    }
}
