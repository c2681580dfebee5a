//! Keeps the table figures that a person stores in step with the person.

use super::Content;
use crate::game::kinds::npc::Npc;
use crate::game::rules;
use crate::game::terms::Edition;

impl Content {
    /// Looks up again those figures, and only those, that no longer fit the person's scores, origin or money.
    pub fn refresh(&self, npc: &mut Npc) {
        let (own, is_classic) = (self.of(npc.edition), npc.edition == Edition::Classic);
        let scores = rules::final_scores(npc, &npc.characteristics);
        let tables = &mut npc.from_tables;
        own.refresh_band(&mut tables.damage_band, &scores);
        if is_classic && tables.purse.as_ref().is_none_or(|purse| purse.sum != npc.money) {
            tables.purse = Some(self.purse(npc.money));
        }

        let origin = format!("{}: {}", npc.nation, npc.occupations.join(", "));
        if tables.origin != origin || tables.nation_in_prose.is_empty() {
            // An edition may have its own name for the nation, which takes the same article.
            let in_prose = self
                .nations
                .find(&npc.nation)
                .and_then(|it| Some(it.in_prose.as_ref()?.replace(it.name(), &npc.nation)));
            tables.nation_in_prose = in_prose.unwrap_or_else(|| npc.nation.clone());
        }
        if tables.origin != origin {
            let nation = self.nations.find(&npc.nation).map(|nation| nation.entry);
            let of_kind = |name| own.variants.find(name).map(|kind| own.occupations.find(&kind.of).unwrap_or(kind));
            let custom = own.variants.find("Custom");
            let trades = npc
                .occupations
                .iter()
                .filter_map(|name| own.occupations.find(name).or_else(|| of_kind(name)).or(custom));
            let noble_coin = nation
                .and_then(|nation| nation.noble_income.as_ref())
                .filter(|_| trades.clone().any(|trade| trade.trade == "noble"));
            let coins = trades.clone().filter_map(|trade| trade.entry.income.as_ref()).chain(noble_coin);
            tables.income_coin =
                coins.filter_map(|coin| self.coins.find(coin)).map(|coin| coin.worth).max().unwrap_or_default();
            if is_classic {
                tables.learning = trades.filter_map(|trade| trade.learning).max().unwrap_or(1);
                tables.sanity_modifier = nation.map_or(0, |nation| nation.sanity);
            }
            tables.origin = origin;
        }
    }
}
