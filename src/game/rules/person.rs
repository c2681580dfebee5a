//! Works out a person's profile. A figure that the file fixes stands, and whatever depends on it follows from it.

use super::common::{self, Load};
use super::profile::{self, Profile, Strike};
use super::reckoner::{ANY, Reckoner};
use super::target::{Means, Target};
use super::{Figures, Modifier, classic, elric, outcomes, skills};
use crate::base::{Named, words};
use crate::game::kinds::npc::{Npc, Weapon, WeaponKind};
use crate::game::terms::Edition;
use crate::table::OptionalRule;
use crate::table::characteristics::Characteristics;
use crate::table::characteristics::Stat::{Con, Int, Pow, Siz, Str};

struct Person<'p> {
    npc: &'p Npc,
    scores: Characteristics,
    figures: Figures,
    reckoner: &'p mut Reckoner,
}

pub fn person_profile(npc: &Npc, reckoner: &mut Reckoner) -> Profile {
    let scores = profile::scores(&npc.characteristics, reckoner);
    let mut person = Person { npc, scores, figures: npc.overrides.clone(), reckoner };
    match npc.edition {
        Edition::Classic => person.in_classic(),
        Edition::Elric => person.in_elric(),
    }
    person.damage_bonuses();
    person.skills();
    let strikes = npc.arms().map(|(label, weapon)| person.strike(label, weapon)).collect();
    person.figures.total_armor =
        Some(profile::armor(npc.armor.as_ref(), npc.overrides.total_armor.as_ref(), person.reckoner));
    person.summonings();
    person.load_and_living();
    person.stature();
    Profile { scores: person.scores, figures: person.figures, strikes, ..Profile::default() }
}

impl Person<'_> {
    fn plays(&self, rule: OptionalRule) -> bool {
        !self.npc.rules_off.contains(&rule)
    }

    fn in_classic(&mut self) {
        let (set, figures) = (&self.npc.overrides, &mut self.figures);
        profile::hit_points(figures, &classic::hit_points(&self.scores), self.reckoner);
        (figures.sanity, figures.madness_threshold) = (None, None);
        if !self.npc.rules_off.contains(&OptionalRule::Sanity) {
            let modifier = self.npc.from_tables.sanity_modifier;
            let why = format_args!("POW × 5, {modifier:+} for the nation, and no more than 99");
            let sanity = self.reckoner.plain("Sanity", set.sanity, classic::sanity(self.scores[Pow], modifier), why);
            let threshold = outcomes::madness_threshold(sanity);
            figures.sanity = Some(sanity);
            figures.madness_threshold =
                Some(self.reckoner.plain("Madness threshold", set.madness_threshold, threshold, "half of Sanity"));
        }
        figures.bonuses = skills::bonuses(self.npc, &self.scores, self.reckoner);
    }

    fn in_elric(&mut self) {
        let (set, figures) = (&self.npc.overrides, &mut self.figures);
        profile::hit_points(figures, &[elric::hit_points(&self.scores)], self.reckoner);
        figures.magic_points =
            Some(self.reckoner.number(Target::MagicPoints, set.magic_points, ANY, &[(self.scores[Pow], "for POW")]));
        let roll = |(name, stat): (&str, _)| {
            let (title, chance) =
                (format!("{} roll", words::capitalized(name)), elric::characteristic_roll(self.scores[stat]));
            (name.into(), self.reckoner.plain(&title, set.rolls.get(name).copied(), chance, format_args!("{stat} × 5")))
        };
        figures.rolls = elric::ROLLS.into_iter().map(roll).collect();
    }

    fn damage_bonuses(&mut self) {
        let (band, set) = (self.npc.from_tables.damage_band.as_ref(), &self.npc.overrides);
        let why = format_args!("for STR + SIZ of {}", self.scores.sum(&[Str, Siz]));
        let melee = Modifier(band.map(|band| band.melee.clone()).unwrap_or_default());
        let melee = self.reckoner.plain("Damage bonus", set.damage_bonus.clone(), melee, why);
        let missile =
            Modifier(band.and_then(|band| band.missile.clone()).unwrap_or_else(|| common::half_bonus(&melee.0)));
        self.figures.missile_bonus =
            Some(self.reckoner.plain("Missile bonus", set.missile_bonus.clone(), missile, why));
        self.figures.damage_bonus = Some(melee);
    }

    fn skills(&mut self) {
        let (npc, fixed) = (self.npc, &self.npc.overrides.skills);
        let bounds = 0..=outcomes::most_skill(npc.edition);
        let mut chances = Named::with_capacity_and_hasher(64, Default::default());
        for (&group, trained) in &npc.training {
            for (name, &training) in trained {
                let parts = skills::parts(npc, &self.scores, &self.figures.bonuses, (group, name), training);
                let chance =
                    self.reckoner.number(Target::Skill(name, group), fixed.get(name).copied(), bounds.clone(), &parts);
                chances.insert(name.clone(), chance);
            }
        }
        for (name, &chance) in fixed {
            let target = Target::Skill(name, Default::default());
            chances
                .entry(name.clone())
                .or_insert_with(|| self.reckoner.number(target, Some(chance), bounds.clone(), &[]));
        }
        self.figures.skills = chances;
    }

    fn strike(&mut self, label: String, weapon: &Weapon) -> Strike {
        let (npc, set, kind) = (self.npc, &self.npc.overrides, weapon.kind.unwrap_or_default());
        let means = Means { label: &label, kind, tags: &weapon.tags };
        // A second weapon of a name, with no training of its own, shares the skill of the first.
        let is_shared =
            |first: &&Weapon| weapon.parry_training.is_none() && [0, first.training].contains(&weapon.training);
        let first = npc.weapons.iter().find(|first| first.name == weapon.name).filter(is_shared);
        let fixed =
            |chances: &Named<i32>| chances.get(&label).or(first.and_then(|first| chances.get(&first.name))).copied();
        let learnt = first.unwrap_or(weapon);
        let bonus = |name: &str| self.figures.bonuses.get(name).copied().filter(|_| !learnt.flat).unwrap_or(0);
        let (attack, parry) = match skills::unaffected(npc, &self.scores, &self.figures.bonuses, &learnt.skill) {
            Some(chance) => ([(chance, "as the skill"), (0, "")], [(chance, "as the skill"), (0, "")]),
            None => (
                [(learnt.training, "learnt"), (bonus("attack"), "Attack bonus")],
                [(learnt.parry_training.unwrap_or(learnt.training), "learnt"), (bonus("parry"), "Parry bonus")],
            ),
        };
        let bounds = 0..=outcomes::most_skill(npc.edition);
        let attack = self.reckoner.number(Target::Attack(means), fixed(&set.attack), bounds.clone(), &attack);
        // In Elric! one skill serves for both.
        let is_one_skill = npc.edition == Edition::Elric && learnt.parry_training.is_none();
        let fixed_parry = fixed(&set.parry).or(fixed(&set.attack).filter(|_| is_one_skill));
        let can_parry = matches!(kind, WeaponKind::Melee | WeaponKind::Shield) || set.parry.contains_key(&label);
        let parry = can_parry.then(|| self.reckoner.number(Target::Parry(means), fixed_parry, bounds, &parry));

        let added = if kind == WeaponKind::Missile { &self.figures.missile_bonus } else { &self.figures.damage_bonus };
        let (own, added) = (weapon.damage.clone().unwrap_or_default(), added.clone().unwrap_or_default().0);
        let damage = self.reckoner.dice(
            Target::Damage(means),
            set.total_damage.get(&label),
            (&weapon.name, &own),
            (&added, "for STR and SIZ"),
        );
        self.figures.attack.insert(label.clone(), attack);
        self.figures.parry.extend(parry.map(|parry| (label.clone(), parry)));
        self.figures.total_damage.insert(label.clone(), damage.clone());
        let demon = npc.demon_in(&label).map(|demon| demon.characteristics[Con]);
        Strike {
            label,
            kind,
            tags: weapon.tags.clone(),
            attack,
            parry,
            damage,
            demon,
            count: (!weapon.not_carried).into(),
        }
    }

    fn summonings(&mut self) {
        let (Some(sorcery), scores) = (&self.npc.sorcery, &self.scores) else { return };
        let spirits = sorcery.summonings.iter().map(|it| (&it.name, classic::summoning(it, scores)));
        let lords = sorcery.pacts.iter().map(|it| (&it.lord, classic::calling_a_lord(it.of_chaos, scores)));
        let chance = |(name, parts): (&String, [(i32, &str); 2])| {
            let fixed = self.npc.overrides.summoning.get(name).copied();
            (name.clone(), self.reckoner.number(Target::Summoning(name), fixed, 0..=classic::MOST_SUMMONING, &parts))
        };
        self.figures.summoning = spirits.chain(lords).map(chance).collect();
    }

    fn load_and_living(&mut self) {
        let (set, strength, coin) = (&self.npc.overrides, self.scores[Str], self.npc.from_tables.income_coin);
        self.figures.encumbrance = self.plays(OptionalRule::Encumbrance).then(|| {
            let [weapons, armor, rest] = loads(self.npc, strength).map(Load::enc);
            let why = format_args!("{weapons} for weapons, +{armor} for armour, +{rest} for possessions and coins");
            self.reckoner.plain("ENC", set.encumbrance, weapons + armor + rest, why)
        });
        let parts = common::movement(self.figures.encumbrance.unwrap_or(0), strength);
        self.figures.movement =
            Some(self.reckoner.number(Target::Move(""), set.movement, common::LEAST_MOVE..=i32::MAX, &parts));
        self.figures.income = self.plays(OptionalRule::Income).then(|| {
            let why = format_args!("INT × {coin} bronzes");
            self.reckoner.plain("Monthly income", set.income, common::income(coin, self.scores[Int]), why)
        });
    }

    fn stature(&mut self) {
        let (npc, size) = (self.npc, self.scores[Siz]);
        let height = common::height(size) + npc.stature - npc.age.map_or(0, common::growth_to_come);
        let height =
            self.reckoner.plain("Height", npc.overrides.height, height, "centimetres, for SIZ, stature and age");
        let weight = common::weight(height, size, npc.build);
        self.figures.weight =
            Some(self.reckoner.plain("Weight", npc.overrides.weight, weight, "kilograms, for height, SIZ and build"));
        self.figures.height = Some(height);
    }
}

/// Of weapons, of armour, and of all else.
fn loads(npc: &Npc, strength: i32) -> [Load; 3] {
    let [mut weapons, mut armor, mut rest] = [Load::default(); 3];
    let carried = npc.weapons.iter().filter(|weapon| !weapon.not_carried);
    carried.filter_map(|weapon| weapon.enc).for_each(|enc| weapons.add(enc.into(), false));
    npc.armor.iter().filter_map(|worn| worn.enc).for_each(|enc| armor.add(enc.into(), false));
    npc.possessions.iter().for_each(|possession| rest.add(possession.enc.into(), possession.packed));
    let coins =
        npc.from_tables.purse.iter().flat_map(|purse| purse.coins.values()).map(|&count| i64::from(count)).sum();
    rest.add_coins(coins, strength, true);
    [weapons, armor, rest]
}

pub fn encumbrance(npc: &Npc) -> i32 {
    loads(npc, npc.characteristics[Str]).into_iter().map(Load::enc).sum()
}
