//! Strangers, battles, journeys, loads and livings.

use super::who::missing;
use super::{Cells, Referee};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Dice;
use crate::game::rules::{Target, classic, common};
use crate::table::characteristics::Stat::{Cha, Int, Pow, Str};
use crate::table::{OptionalRule, Range};

impl Referee<'_> {
    pub fn reaction(&mut self) -> Result<()> {
        let mut modifier = 0;
        if let Ok(charm) = self.who.score(Cha) {
            let table = self.content.tables.get("attribute-modifier")?;
            let holds = |cells: &Cells| cells.read::<Range>("score").is_ok_and(|scores| scores.contains(charm.into()));
            modifier = table
                .rows
                .iter()
                .map(|row| Cells { table, row })
                .find(holds)
                .map_or(Ok(0), |cells| cells.read("modifier"))?;
            self.say(format!("A score of {charm} adds {modifier:+} to 3D6."));
        }
        let (row, _) = self.roll_on("reaction", modifier)?;
        self.record("modifier", modifier);
        self.record("reaction", row.label());
        Ok(())
    }

    pub fn mass_combat(&mut self) -> Result<()> {
        if self.passes("POW × 5", self.who.score(Pow)? * 5)? {
            self.record("damage", 0);
            self.say("They come through the half hour unhurt.");
            return Ok(());
        }
        let damage = self.through_armor(&Dice::new(2, 10), false)?;
        self.suffer(damage, false).map(|_| ())
    }

    pub fn naval(&mut self, against: i32, navigate: Option<i32>) -> Result<()> {
        let navigate =
            navigate.or(self.who.profile.figures.skills.get("Navigate").copied()).ok_or_else(|| missing("navigate"))?;
        let total = navigate + self.who.score(Pow)?;
        let wins = self.resist(&format!("Navigate + POW {total} against {}", against), total, against)?;
        let gain = self.die(4)? - 1;
        self.record("pow_change", gain);
        self.say(format!(
            "The {} wins, gains {gain} (1D4-1) POW, and may try to improve Navigate.",
            if wins { "attacker" } else { "defender" }
        ));
        Ok(())
    }

    pub fn travel(&mut self, distance: u32, by: &str, terrain: &[String]) -> Result<()> {
        let means = self.look_up("travel", "means of travel", by)?;
        let is_by_sea = means.row.tags.iter().any(|tag| tag == "by-sea");
        if is_by_sea && !terrain.is_empty() {
            return Err(Diagnostic::new("terrain does not slow a ship").hint("leave out --terrain").into());
        }
        let share_of = |terrain: &String| {
            let cells = self.look_up("terrain", "terrain", terrain)?;
            let (kept, of) = cells.text("share").split_once('/').unwrap_or((cells.text("share"), "1"));
            let share = kept
                .trim()
                .parse::<f64>()
                .ok()
                .zip(of.trim().parse::<f64>().ok())
                .map(|(kept, of)| kept / of)
                .filter(|share| *share > 0.0 && share.is_finite());
            Ok(share.ok_or_else(|| {
                Diagnostic::new(format!("cannot read “{}” as a share of the distance", cells.text("share")))
            })?)
        };
        let share = terrain.iter().map(share_of).collect::<Result<Vec<f64>>>()?.into_iter().fold(1.0, f64::min);
        let km = means.read::<Range>("km")?.closed();
        let tenths = |number: f64| (number * 10.0).round() / 10.0;
        let daily = [km.low, km.high].map(|km| km.max(1) as f64 * share);
        let days = [daily[1], daily[0]].map(|daily| tenths(f64::from(distance) / daily).max(0.1));
        let span = |[low, high]: [f64; 2]| if low == high { low.to_string() } else { format!("{low} to {high}") };
        self.say(format!("{}: {} km a day.", means.row.label(), span(daily.map(tenths))));
        self.say(format!(
            "{} km takes {} day{}.",
            words::grouped(distance.into()),
            span(days),
            if days == [1.0; 2] { "" } else { "s" }
        ));
        self.record("km_a_day", tenths(daily[0]));
        self.record("days", days[1]);
        self.record("least_days", days[0]);
        Ok(())
    }

    pub fn load(&mut self, enc: Option<i32>, coins: u32) -> Result<()> {
        self.needs_rule(OptionalRule::Encumbrance)?;
        let strength = self.who.score(Str)?;
        let mut load = common::Load::default();
        load.add(enc.or(self.who.profile.figures.encumbrance).unwrap_or(0).into(), false);
        load.add_coins(coins.into(), strength, true);
        let burdened = classic::sum(&common::movement(load.enc(), strength)).max(common::LEAST_MOVE);
        let movement = Target::Move("").changed(burdened, &self.who.profile.holding).max(common::LEAST_MOVE);
        self.record("encumbrance", load.enc());
        self.record("move", movement);
        let over = if load.enc() > strength { format!("{} over", load.enc() - strength) } else { "within".into() };
        self.say(format!("{} ENC is {over} STR {strength}, so MOV is {movement}.", load.enc()));
        Ok(())
    }

    pub fn income(&mut self, rank: Option<&str>, months: i32) -> Result<()> {
        self.needs_rule(OptionalRule::Income)?;
        let coin = match (rank, self.who.npc()) {
            (Some(rank), _) => self.content.coins.get(self.look_up("income", "rank", rank)?.text("coin"))?.worth,
            (None, Some(npc)) => npc.from_tables.income_coin,
            (None, None) => {
                return Err(Diagnostic::new("this needs a rank, such as priest, or --character FILE").into());
            }
        };
        let intelligence = self.who.score(Int)?;
        let monthly = common::income(coin, intelligence);
        self.record("income", monthly.times(months.into()));
        self.say(format!("INT {intelligence} coins worth {coin} each: {monthly} bronzes a month."));
        self.working
            .steps
            .extend((months != 1).then(|| format!("In {} months: {}.", months, monthly.times(months.into()))));
        Ok(())
    }
}
