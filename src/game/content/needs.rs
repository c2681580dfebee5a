//! What the generators cannot do without, so that house rules which load can always be rolled.

use std::ops::RangeInclusive;

use super::consistency::Checker;
use super::{Catalog, Coin, Wealth};
use crate::base::diagnostic::Diagnostic;
use crate::base::words;
use crate::dice::Dice;
use crate::game::kinds::being::Attack;
use crate::game::kinds::npc::Armor;
use crate::game::money::Money;
use crate::game::terms::{Edition, Tier};
use crate::table::Range;

pub const NOBLE: &str = "Noble";
pub const MOST_VALUE: i64 = 100_000_000;
/// Several are added to one score, which a saved file holds up to 1,000.
pub const MODIFIER: RangeInclusive<i64> = -100..=100;
pub const FIGURE: RangeInclusive<i64> = 0..=1000;
const SERVANTS: RangeInclusive<i64> = -20..=20;
const SUM: RangeInclusive<i64> = 0..=MOST_VALUE;

pub trait Ends {
    fn ends(&self) -> RangeInclusive<i64>;
}

impl Ends for Dice {
    fn ends(&self) -> RangeInclusive<i64> {
        self.range()
    }
}

impl Ends for Range {
    fn ends(&self) -> RangeInclusive<i64> {
        self.low..=self.high
    }
}

impl Ends for u32 {
    fn ends(&self) -> RangeInclusive<i64> {
        (*self).into()..=(*self).into()
    }
}

impl Ends for i32 {
    fn ends(&self) -> RangeInclusive<i64> {
        (*self).into()..=(*self).into()
    }
}

impl<'c> Checker<'c, '_> {
    pub(super) fn needs(&mut self) {
        self.rows_and_tables();
        self.figures_of_people();
    }

    pub fn within<'e, E: Ends + 'e>(
        &mut self,
        key: &str,
        figures: impl IntoIterator<Item = &'e E>,
        bounds: RangeInclusive<i64>,
    ) {
        for (low, high) in figures.into_iter().map(|figure| figure.ends().into_inner()) {
            if let Some(outside) = [low, high].into_iter().find(|end| !bounds.contains(end)) {
                let [outside, low, high] = [outside, *bounds.start(), *bounds.end()].map(words::grouped);
                self.report(
                    Diagnostic::new(format!("“{key}” can come to {outside}, and must be from {low} to {high}"))
                        .about(key),
                );
            }
        }
    }

    pub fn needs_rows<T>(&mut self, catalog: &Catalog<T>, names: impl IntoIterator<Item = &'static str>) {
        self.row = self.node_of(catalog);
        for name in names.into_iter().filter(|name| !catalog.table.rows.is_empty() && catalog.find(name).is_none()) {
            self.row = self
                .loader
                .removed
                .iter()
                .find(|gone| gone.text().is_some_and(|gone| words::same(gone, name)))
                .or(self.row);
            let found = Diagnostic::new(format!("the generators cannot do without the row “{name}”")).about(name);
            self.report(found.hint("keep it, and change its fields instead"));
        }
    }

    /// Every row of the table `id` must be a name that `is_known`.
    pub fn needs_names(&mut self, id: &str, what: &str, is_known: impl Fn(&str) -> bool) {
        if !self.loader.mistakes.0.is_empty() {
            return;
        }
        self.row = self.loader.nodes.get(id);
        let rows = self.content.tables.find(id).into_iter().flat_map(|table| &table.rows);
        for name in rows.filter(|row| !row.twice).map(|row| row.label()).filter(|name| !is_known(name)) {
            self.report(
                Diagnostic::new(format!("each row of {id} must name {what}, and “{name}” does not")).about(name),
            );
        }
    }

    fn rows_and_tables(&mut self) {
        let content = self.content;
        self.needs_rows(&content.tiers, Tier::ALL.map(Tier::tag));
        self.needs_rows(
            &content.of(Edition::Classic).occupations,
            content.nations.iter().find_map(|nation| nation.entry.noble.as_ref().map(|_| NOBLE)),
        );
        if !self.loader.mistakes.0.is_empty() {
            return;
        }
        let in_both = |has: &dyn Fn(&super::EditionContent) -> bool| content.editions.iter().all(has);
        self.needs_names("arms-demon", "a weapon of both editions", |name| {
            in_both(&|own| own.weapons.find(name).is_some())
        });
        self.needs_names("armor-demon", "armour of both editions", |name| {
            in_both(&|own| own.armor.find(name).is_some())
        });
        self.needs_names("elric-leaning", "Chaos, Balance or Law", |name| {
            ["Chaos", "Balance", "Law"].iter().any(|force| words::same(force, name))
        });
        self.needs_names("elric-nation", "a nation", |name| content.nations.find(name).is_some());
        self.row = self.node_of(&content.gods);
        for (_, table) in content.tables.0.iter().filter(|(id, table)| id.ends_with("-lord") && table.rows.is_empty()) {
            self.report(Diagnostic::new(format!("the {} need at least one god", table.title)));
        }
        self.each(&content.elements, |check, element| {
            for id in element.tables() {
                if content.tables.find(&id).is_none() {
                    let found = Diagnostic::new(format!("this element needs a table called {id}"));
                    check.report(found.hint(format!("add [{id}], with rows = [\"…\"]")));
                }
            }
        });
    }

    pub fn coins(&mut self, coins: &'c Catalog<Coin>) {
        self.each(coins, |check, coin| {
            if coin.worth < Money::GROAT || coin.worth > Money::bronzes(MOST_VALUE) {
                check.report(
                    Diagnostic::new(format!("“worth” must be from 0.05 to {}", words::grouped(MOST_VALUE)))
                        .about("worth"),
                );
            }
        });
    }

    fn wealth(&mut self, money: &Option<Wealth>, property: &Option<Dice>) {
        self.within("money", money.as_ref().map(|money| &money.dice), SUM);
        self.within("property", property, SUM);
    }

    fn figures_of_people(&mut self) {
        let content = self.content;
        self.each(&content.tiers, |check, tier| {
            check.within("skill", &tier.skill, FIGURE);
            check.within("skills", tier.skills.values(), FIGURE);
            check.within("rank", &tier.rank, 1..=100);
            check.within("wealth", &tier.wealth, 0..=100);
            check.within("beast_skill", [&tier.beast_skill], 0..=100);
            check.within("bound", [&tier.bound], SERVANTS);
            check.within("demon_total", [&tier.demon_total], 0..=800);
            check.within("classic_age", [&tier.classic_age], FIGURE);
            check.within("elric_age", [&tier.elric_age], FIGURE);
        });
        self.each(&content.nations, |check, nation| {
            check.within("modifiers", nation.modifiers.values().map(|modifier| &modifier.by), MODIFIER)
        });
        self.each(&content.kindreds, |check, kindred| {
            check.within("modifiers", kindred.modifiers.values().map(|modifier| &modifier.by), MODIFIER);
            check.within("blood", [&kindred.blood], 0..=100);
            check.within("points", [&kindred.points], FIGURE);
            check.within("demons", [&kindred.demons], SERVANTS);
            check.wealth(&kindred.money, &kindred.property);
        });
        self.each(&content.archetypes, |check, archetype| {
            check.within("least", archetype.least.values(), MODIFIER);
            check.within("age", [&archetype.age], FIGURE);
            check.within(
                "sorcerer",
                &archetype.sorcerer.map(|rank| rank as i32),
                0..=content.ranks.iter().count() as i64,
            );
            archetype.cult.iter().for_each(|cult| check.expect(content.cult(cult)));
        });
        self.each(&content.ranks, |check, rank| {
            check.within("least", [&rank.least], MODIFIER);
            check.within("summoning", [&rank.summoning], FIGURE);
        });
        self.each(&content.demon_types, |check, kind| {
            check.within("attack", [&kind.attack], MODIFIER);
            check.within("hide", &kind.hide, FIGURE);
        });
        self.coins(&content.coins);
        for own in &content.editions {
            for occupations in [&own.occupations, &own.variants] {
                self.each(occupations, |check, occupation| {
                    check.wealth(&occupation.money, &occupation.property);
                    check.within("least", occupation.least.values(), MODIFIER);
                    check.within("age", [&occupation.age], FIGURE);
                });
            }
            self.each(&own.weapons, |check, weapon| check.within("enc", [&weapon.enc], FIGURE));
            self.each(&own.armor, |check, armor| check.within("enc", [&armor.enc], FIGURE));
        }
    }

    pub fn body<'b>(
        &mut self,
        attacks: impl IntoIterator<Item = &'b Attack>,
        armor: &Option<Armor>,
        movement: impl IntoIterator<Item = &'b i32>,
    ) {
        for attack in attacks {
            self.within("attack", [&attack.attack].into_iter().chain(&attack.parry), FIGURE);
        }
        self.within("enc", armor.iter().flat_map(|armor| &armor.enc), FIGURE);
        armor.iter().for_each(|armor| self.effects(&armor.effects));
        self.within("movement", movement, FIGURE);
    }
}
