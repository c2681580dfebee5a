//! What makes a person of the numbers.

use super::{Maker, Part};
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::game::kinds::npc::Possession;
use crate::game::kinds::subject;
use crate::game::rules::elric;
use crate::table::characteristics::Stat::{App, Pow};

impl Maker<'_> {
    pub(super) fn roll_story(&mut self) -> Result<()> {
        self.npc.name =
            self.request.options.name.as_ref().map_or_else(|| self.roll_name(), |name| Ok(name.trim().into()))?;
        self.roll_abilities()?;
        self.roll_history()?;
        self.roll_looks()?;
        self.npc.manner = self.deal("manner")?;
        if !self.request.options.pc {
            self.npc.motive = self.deal("motive")?;
            self.npc.secret = self.deal("secret")?;
        }
        Ok(())
    }

    pub(super) fn roll_name(&self) -> Result<String> {
        let table = subject::regional(self.content, "name", self.nation);
        Ok(words::capitalized(&self.roller("name").phrase(&table)?))
    }

    pub(super) fn deal(&mut self, table: &str) -> Result<String> {
        let mut roller = self.roller(table);
        let line = roller.deal_sentence(table, self.seed);
        self.settled = roller.subject.settled;
        line
    }

    pub(super) fn roll_afflictions(&mut self) -> Result<()> {
        let Some(count) = self
            .nation
            .entry
            .afflictions
            .as_ref()
            .or(self.occupations().find_map(|occupation| occupation.afflictions.as_ref()))
        else {
            return Ok(());
        };
        let mut roller = self.roller("afflictions");
        let count = count.score(&mut roller.rng).max(0) as usize;
        for row in roller.rows("affliction", count)? {
            self.npc.afflictions.push(roller.sentence(&row.text)?);
            self.npc.tags.extend(row.tags.iter().cloned());
            self.affect(roller.effects_with(row), row.aliases.first().map_or("an affliction", String::as_str), None);
        }
        self.settled = roller.subject.settled;
        Ok(())
    }

    fn roll_abilities(&mut self) -> Result<()> {
        let mut roller = self.roller("abilities");
        let is_lucky = !self.npc.spells.is_empty()
            && roller.rng.percent(elric::characteristic_roll(self.npc.characteristics[Pow]));
        let of_kindred = self
            .kindred
            .iter()
            .flat_map(|kindred| kindred.abilities.iter().chain(kindred.lucky.iter().filter(|_| is_lucky)));
        let texts = self.archetype.iter().flat_map(|archetype| &archetype.abilities).chain(of_kindred);
        self.npc.abilities = texts.map(|text| roller.sentence(text)).collect::<Result<_>>()?;
        self.affect(roller.subject.effects, "their nature", None);
        Ok(())
    }

    pub(super) fn roll_history(&mut self) -> Result<()> {
        let mut roller = self.roller("history");
        let row = roller.deal("history", self.seed)?;
        self.npc.history = roller.sentence(&row.text)?;
        self.affect(roller.effects_with(row), "their past", Some(Part::History));
        self.npc.possessions.retain(|possession| !possession.from_history);
        if let Some(item) = &row.item {
            self.npc.possessions.push(Possession { from_history: true, ..roller.write(item)?.into() });
        }
        self.settled = roller.subject.settled;
        Ok(())
    }

    pub(super) fn roll_looks(&mut self) -> Result<()> {
        self.npc.look = self.deal("look")?;
        if !self.is_classic() {
            let mut roller = self.roller("features");
            let appearance = self.npc.characteristics[App].into();
            let count =
                self.content.feature_counts.iter().find(|row| row.app.contains(appearance)).map_or(0, |row| row.count);
            self.npc.features.clear();
            for row in roller.rows("feature", count as usize)? {
                self.npc.features.push(roller.write(&row.text)?);
                self.affect(roller.effects_with(row), "a feature", Some(Part::Looks));
            }
            self.settled = roller.subject.settled;
        }
        Ok(())
    }
}
