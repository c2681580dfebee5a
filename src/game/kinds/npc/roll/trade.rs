//! Classes and occupations.

use super::Maker;
use crate::base::diagnostic::Result;
use crate::dice::Rng;
use crate::game::content::{Listed, NOBLE, Occupation};
use crate::game::kinds::npc::Sex;
use crate::game::kinds::npc::request::{Column, NpcRequest, Sorcerer, Trade};
use crate::game::terms::Tier;
use crate::table::Roller;
use crate::table::characteristics::Stat;

impl<'c> Maker<'c> {
    pub(super) fn roll_trades(&mut self) -> Result<()> {
        let mut roller = self.roller("trade");

        if self.is_classic() {
            self.roll_classes(&mut roller)?;
        } else if self.trades.is_empty() {
            let class = match self.kindred.and_then(|kindred| kindred.occupation.as_ref()) {
                Some(born_to) => self.own.occupations.get(born_to)?,
                None => self.request.roll_occupation(self.sorcerer, &mut roller)?,
            };
            self.take(class);
        }
        for trade in self.trades.iter_mut().filter(|trade| trade.variant.is_none()) {
            let roll = roller.rng.die(10).into();
            let mut kinds = self
                .own
                .variants
                .iter()
                .filter(|kind| kind.of == trade.class.name() && kind.on.is_some_and(|on| on.contains(roll)))
                .filter(|kind| self.request.options.age.is_none_or(|age| age >= kind.age));
            // An archetype says what its people are: a city guard is no assassin by chance.
            trade.variant = kinds.find(|kind| self.archetype.is_none() || (!kind.is_class && kind.bonus == 0));
        }
        let mut scores = self.npc.characteristics.clone();
        self.raise_to_least(&mut scores, &mut roller.rng);
        self.npc.characteristics = scores;
        self.come_of_age(&mut roller.rng);
        self.record_trades();
        Ok(())
    }

    fn come_of_age(&mut self, rng: &mut Rng) {
        let options = &self.request.options;
        let least = self
            .occupations()
            .map(|trade| trade.age)
            .chain(self.archetype.map(|archetype| archetype.age))
            .max()
            .unwrap_or(0);
        if options.age.is_none() && !options.pc && self.npc.age < Some(least) {
            self.npc.age = Some(least.saturating_add(rng.die(8) as u32 - 1));
        }
    }

    fn take(&mut self, class: Listed<'c, Occupation>) {
        if !self.trades.iter().any(|trade| trade.class.is(class)) {
            self.trades.push(Trade { class, variant: None });
        }
    }

    fn roll_classes(&mut self, roller: &mut Roller) -> Result<()> {
        let asked = self.trades.first().map(|trade| trade.class.name());
        let nobility = self.nation.entry.noble.as_ref();
        let may_be_noble = nobility.filter(|nobility| match asked {
            None => true,
            Some(class) => {
                nobility.besides && self.nation.breeds(class) && (self.archetype.is_none() || nobility.chance >= 100)
            }
        });
        let is_noble = may_be_noble.is_some_and(|nobility| roller.rng.percent(nobility.chance)) || asked == Some(NOBLE);
        let besides = nobility.is_some_and(|nobility| nobility.besides);
        if asked.is_none_or(|class| class == NOBLE && besides) && (besides || !is_noble) {
            let class = self.national_class(roller, &[])?;
            self.take(class);
        }
        if is_noble {
            self.take(self.own.occupations.get(NOBLE)?);
        }
        if let [only] = self.trades[..]
            && let Some(second) =
                only.class.entry.second_class.as_ref().filter(|second| second.when.holds(&roller.subject))
        {
            let class = self.national_class(roller, &second.never)?;
            if !second.never.iter().any(|never| never == class.name()) {
                self.take(class);
            }
        }
        Ok(())
    }

    /// A roll on the class table, as the nation bends it.
    fn national_class(&self, roller: &mut Roller, never: &[String]) -> Result<Listed<'c, Occupation>> {
        let (nation, classes) = (self.nation.entry, &self.own.occupations);
        if let Some(gifted) = nation.gifted.as_ref().filter(|gifted| gifted.when.holds(&roller.subject)) {
            return classes.get(&gifted.class);
        }
        let is_open =
            |class: Listed<Occupation>| nation.only.is_empty() || nation.only.iter().any(|only| only == class.name());
        let is_allowed = |class: Listed<Occupation>| !never.iter().any(|never| never == class.name());
        let can_learn =
            |class: Listed<Occupation>| !self.sorcerer.is_wanted() || (class.calling && nation.breeds(class.name()));
        let can_follow = |class: Listed<Occupation>| self.request.can_follow(&class);
        let class = classes.roll_preferring(roller, &[&is_open, &is_allowed, &can_learn, &can_follow])?;
        nation.instead.get(class.name()).map_or(Ok(class), |other| classes.get(other))
    }

    fn record_trades(&mut self) {
        let is_female = self.npc.sex == Some(Sex::Female);
        let gendered =
            |name: &'c str, female: &'c Option<String>| female.as_deref().filter(|_| is_female).unwrap_or(name);
        let classes = self
            .trades
            .iter()
            .flat_map(|trade| std::iter::once(trade.class).chain(trade.variant.filter(|kind| kind.is_class)));
        self.npc.occupations =
            classes.map(|class| self.request.custom_name.as_deref().unwrap_or(class.name()).to_owned()).collect();
        let titles = self
            .trades
            .iter()
            .map(|trade| trade.variant.unwrap_or(trade.class))
            .map(|trade| gendered(trade.entry.title.as_deref().unwrap_or(trade.name()), &trade.entry.female));
        let mut title = self.request.custom_name.clone().unwrap_or_else(|| {
            crate::base::words::capitalized(&titles.collect::<Vec<_>>().join(" and ").to_lowercase())
        });
        if let Some(archetype) = self.archetype {
            let role = gendered(&archetype.title, &archetype.female);
            title = if self.request.options.occupation.is_some() {
                format!("{role} ({})", title.to_lowercase())
            } else {
                role.to_owned()
            };
        }
        self.npc.title = title;

        self.content.refresh(&mut self.npc);
        self.npc.from_tables.income_coin = self.npc.from_tables.income_coin.times(self.wealth());
        self.npc.from_tables.variants =
            self.trades.iter().filter_map(|trade| Some(trade.variant?.name().into())).collect();
    }
}

impl<'c> NpcRequest<'c> {
    /// Whether the age and the scores that were asked for allow it.
    fn can_follow(&self, trade: &Occupation) -> bool {
        let has_score = |(stat, least): (&Stat, &i32)| self.fixed.get(stat).is_none_or(|score| score >= least);
        self.options.pc || (trade.least.iter().all(has_score) && self.options.age.is_none_or(|age| age >= trade.age))
    }

    pub(super) fn roll_occupation(&self, sorcerer: Sorcerer, roller: &mut Roller) -> Result<Listed<'c, Occupation>> {
        let occupations = &self.brief.content.of(self.brief.edition).occupations;
        let usual = if self.options.tier == Some(Tier::Common) { Column::Relative } else { Column::Straight };
        let fits = |trade: Listed<Occupation>| (trade.calling || !sorcerer.is_wanted()) && self.can_follow(&trade);
        let open = occupations.iter().filter(|&trade| fits(trade) && trade.row.suits(&roller.subject));
        let relative: Vec<_> = open.filter_map(|trade| Some((trade, trade.relative?.width()))).collect();
        let is_relative = self.options.column.unwrap_or(usual) == Column::Relative;
        let of_column = is_relative.then(|| roller.rng.pick_weighted(relative)).flatten();
        of_column.map_or_else(|| occupations.roll_preferring(roller, &[&fits]), Ok)
    }
}
