//! Shocks to Sanity, and madness.

use super::Referee;
use super::who::missing;
use crate::base::diagnostic::Result;
use crate::dice::Dice;
use crate::game::rules::outcomes;
use crate::table::OptionalRule;

impl Referee<'_> {
    fn record_loss(&mut self, lost: i32, left: i32, is_mad: bool) {
        self.record("lost", lost);
        self.record("sanity", left);
        self.record("madness", is_mad);
    }

    pub fn sanity(&mut self, sight: &str, starting: Option<i32>, recent: i32) -> Result<()> {
        self.needs_rule(OptionalRule::Sanity)?;
        let sanity = self.who.numbers.sanity.or(self.who.profile.figures.sanity).ok_or_else(|| missing("sanity"))?;
        let threshold = starting
            .map(outcomes::madness_threshold)
            .or(self.who.profile.figures.madness_threshold)
            .unwrap_or(outcomes::madness_threshold(sanity));
        let (losses, chance): ([Dice; 2], i32) = match sight.split_once('/') {
            Some((success, failure)) => ([success.parse()?, failure.parse()?], sanity),
            None => {
                let sight = self.look_up("sanity-loss", "sight", sight)?;
                let exempt = self.content.nations.find(sight.text("exempt"));
                let own = self.who.npc().and_then(|npc| self.content.nations.find(&npc.nation));
                if let Some((nation, _)) = exempt.zip(own).filter(|(exempt, own)| exempt.is(*own)) {
                    self.say(format!("Those of {} are exempt, so there is no roll.", nation.name()));
                    self.record("exempt", true);
                    self.record_loss(0, sanity, false);
                    return Ok(());
                }
                let chance = if sight.text("tenth").is_empty() { sanity } else { sanity / 10 };
                // What is added to the roll comes off the chance.
                ([sight.read("success")?, sight.read("failure")?], chance - sight.read::<i32>("modifier").unwrap_or(0))
            }
        };
        self.mention("The chance", |profile| Some((chance + profile.sanity_roll).max(0).to_string()));
        let is_steady = self.passes("Sanity", (chance + self.who.profile.sanity_roll).max(0))?;
        let (lost, shown) = self.shown(&losses[usize::from(!is_steady)])?;
        let (lost, left) = (lost.max(0), (sanity - lost.max(0)).max(0));
        let is_mad = left > 0 && lost > 0 && lost + recent >= threshold;
        self.say(format!("They lose {shown}, leaving {left} SAN; madness comes at {threshold} in ten minutes."));
        self.record_loss(lost, left, is_mad);
        if left == 0 {
            self.say("They are mad for good, and pass to the GM.");
        } else if is_mad {
            self.roll_on("madness-form", 0)?;
            self.roll_on("madness-duration", 0)?;
        }
        Ok(())
    }
}
