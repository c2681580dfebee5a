//! Armour, possessions and money.

use super::Maker;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::Dice;
use crate::game::content::{ArmorFigures, Listed, NO_ARMOR, Wealth};
use crate::game::kinds::npc::Possession;
use crate::game::money::Money;
use crate::game::rules;
use crate::table::Roller;
use crate::table::characteristics::Stat::Str;

impl<'c> Maker<'c> {
    pub(super) fn roll_gear(&mut self) -> Result<()> {
        let mut roller = self.roller("gear");
        self.npc.possessions.retain(|possession| possession.from_history);
        self.npc.armor = None;
        self.roll_possessions(&mut roller)?;
        self.roll_money(&mut roller);
        let armor = self.roll_armor(&mut roller);
        if self.request.options.pc || self.lives_by_a_weapon() || self.archetype.is_some_and(|it| it.armor.is_some()) {
            self.npc.armor = armor.map(|armor| armor.issue());
        } else if let Some(armor) = armor.filter(|_| self.has_trade("noble")) {
            self.npc.possessions.push(format!("armour left at home ({})", words::common_noun(armor.name())).into());
        }
        self.settled = roller.subject.settled;
        Ok(())
    }

    pub(super) fn wealth(&self) -> i64 {
        self.tier.wealth.unwrap_or(1).into()
    }

    fn roll_possessions(&mut self, roller: &mut Roller<'c>) -> Result<()> {
        let mut possessions: Vec<Possession> = vec![roller.phrase("clothes")?.into()];
        let of_role = self
            .archetype
            .iter()
            .flat_map(|archetype| &archetype.kit)
            .chain(self.kindred.iter().flat_map(|kindred| &kindred.kit));
        let of_trade = self.occupations().filter(|_| self.archetype.is_none_or(|archetype| !archetype.only_kit));
        for kit in of_trade.flat_map(|occupation| &occupation.kit).chain(of_role) {
            possessions.push(Possession { enc: kit.enc, packed: kit.packed, ..roller.write(&kit.name)?.into() });
        }
        let ammunition =
            self.npc.weapons.iter().filter_map(|weapon| self.own.weapons.find(&weapon.name)?.entry.ammunition.clone());
        possessions.extend(ammunition.map(Possession::from));
        for row in roller.rows("valuable", self.tier.valuables as usize)? {
            possessions.push(roller.write(&row.text)?.into());
        }
        possessions.push(roller.deal_phrase("keepsake", self.seed)?.into());
        self.npc.possessions.splice(0..0, possessions);
        Ok(())
    }

    fn roll_money(&mut self, roller: &mut Roller) {
        let of_trades: Vec<&Wealth> =
            self.trades.iter().filter_map(|trade| trade.parts().rev().find_map(|part| part.money.as_ref())).collect();
        let purses =
            self.kindred.and_then(|kindred| kindred.money.as_ref()).map_or(of_trades, |of_kindred| vec![of_kindred]);
        let scores = &self.npc.characteristics;
        let roll = |purse: &Wealth| {
            Money::bronzes(purse.dice.roll(&mut roller.rng)).times(purse.per.map_or(1, |stat| scores[stat].into()))
        };
        self.npc.money = purses.into_iter().map(roll).sum::<Money>().times(self.wealth());
        let estates = self
            .occupations()
            .filter_map(|occupation| occupation.property.as_ref())
            .chain(self.kindred.and_then(|kindred| kindred.property.as_ref()));
        let is_destitute = self.has_trade("beggar") || self.has_trade("slave");
        self.npc.property =
            estates.filter(|_| !is_destitute).map(|dice: &Dice| Money::bronzes(dice.roll(&mut roller.rng))).sum();
        self.content.refresh(&mut self.npc);
    }

    fn roll_armor(&self, roller: &mut Roller<'c>) -> Option<Listed<'c, ArmorFigures>> {
        let skill = |name: &str| {
            self.npc
                .training_in(name)
                .map_or(0, |(group, training)| rules::skill_chance(&self.npc, group, name, training))
        };
        let afforded = self
            .occupations()
            .filter_map(|occupation| occupation.rich_armor.as_ref())
            .find(|rich| roller.rng.percent(skill(&rich.roll)));
        let of_trade =
            afforded.map(|rich| &rich.of).or(self.occupations().find_map(|occupation| occupation.armor.as_ref()));
        let of_kindred = self
            .kindred
            .and_then(|kindred| kindred.armor.as_ref())
            .filter(|_| self.npc.tier > crate::game::terms::Tier::Common);
        let of = self
            .archetype
            .and_then(|archetype| archetype.armor.as_ref())
            .or(of_kindred)
            .or(of_trade)
            .map_or("armor-bought", String::as_str);

        let subject = roller.subject.clone();
        let wearable = |name: &str| self.own.armor.find(name).filter(|armor| armor.row.suits(&subject));
        // Nobody chooses armour that costs them more than a point of MOV.
        let spare = self.npc.characteristics[Str] + 1 - rules::encumbrance(&self.npc);
        let name = match self.content.tables.0.get(of) {
            Some(table) => roller
                .row_where(table, |row| {
                    row.label() == NO_ARMOR || wearable(row.label()).is_some_and(|armor| armor.enc <= spare)
                })
                .map(|row| row.label()),
            None => Some(of),
        };
        (name != Some(NO_ARMOR)).then(|| name.and_then(wearable).or(self.own.armor.at(0)))?
    }
}
