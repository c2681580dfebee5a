//! Plays the classic combat rules many times over. `docs/at-the-table.md` states the tactics that it assumes.

mod blow;
mod bout;
mod fighter;

use rayon::prelude::*;
use serde::Serialize;

pub use fighter::{Arm, Fighter, muster};

use crate::base::choice::choice;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::dice::{Allowance, Seed};
use crate::game::content::Content;
use crate::table::Table;
use bout::Bout;

pub const USUAL_FIGHTS: usize = 10_000;
const MOST_FIGHTERS: usize = 200;

choice! {
    pub enum Side {
        Party = "party",
        Foes = "foes" | "foe",
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Opening {
    /// Everyone with a missile weapon uses it once before the sides close.
    pub volley: bool,
    pub ambush: Option<Side>,
}

pub struct Fight<'f> {
    /// The party, and then their foes.
    fighters: Vec<&'f Fighter>,
    party_size: usize,
    opening: Opening,
    /// For melee, missile and natural weapons.
    fumbles: [&'f Table; 3],
    major_wounds: &'f Table,
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub fights: usize,
    pub win: f64,
    pub lose: f64,
    pub draw: f64,
    /// Of `win`, at 95% confidence.
    pub margin: f64,
    /// The chance that at least one of the party dies.
    pub any_death: f64,
    pub rounds: f64,
    pub danger: &'static str,
    pub party: Vec<Fate>,
    pub foes: Vec<Fate>,
}

#[derive(Debug, Serialize)]
pub struct Fate {
    pub name: String,
    pub death: f64,
    /// Of surviving with one.
    pub major_wound: f64,
}

/// Counts, which add up the same in any order.
#[derive(Clone, Default)]
struct Tally {
    wins: u64,
    losses: u64,
    any_death: u64,
    rounds: u64,
    /// Deaths and major wounds.
    fates: Vec<[u64; 2]>,
}

impl<'f> Fight<'f> {
    pub fn new(party: &'f [Fighter], foes: &'f [Fighter], opening: Opening, content: &'f Content) -> Result<Self> {
        if let Some((_, side)) =
            [(party, "in the party"), (foes, "against the party")].into_iter().find(|(side, _)| side.is_empty())
        {
            return Err(Diagnostic::new(format!("there is nobody to fight {side}"))
                .hint("name files of people, creatures, beasts or demons, as in: fight party.toml --against foes.toml")
                .into());
        }
        if party.len() + foes.len() > MOST_FIGHTERS {
            return Err(Diagnostic::new(format!(
                "{} fighters are more than the limit of {MOST_FIGHTERS}",
                party.len() + foes.len()
            ))
            .hint("for a battle, see `resolve mass-combat`")
            .into());
        }
        let table = |kind| content.tables.get(&format!("fumble-{kind}"));
        Ok(Self {
            fighters: party.iter().chain(foes).collect(),
            party_size: party.len(),
            opening,
            fumbles: [table("melee")?, table("missile")?, table("natural")?],
            major_wounds: content.tables.get("major-wound")?,
        })
    }

    /// One fight, blow by blow.
    pub fn tell(&self, seed: &Seed) -> Result<Vec<String>> {
        let mut bout = Bout::new(self, seed.rng("fight"), Some(Vec::new()));
        Allowance::default().spend(|| Ok(bout.play()))?;
        Ok(bout.log.unwrap_or_default())
    }

    /// Each fight has its own seed, so the report is the same on any number of threads.
    pub fn simulate(&self, fights: usize, seed: &Seed) -> Result<Report> {
        let allowance = Allowance::default();
        let empty = || Tally { fates: vec![[0; 2]; self.fighters.len()], ..Tally::default() };
        let count_one = |mut tally: Tally, at: usize| {
            let mut bout = Bout::new(self, seed.after(at).rng("fight"), None);
            let winner = allowance.spend(|| Ok(bout.play()))?;
            tally.wins += u64::from(winner == Some(Side::Party));
            tally.losses += u64::from(winner == Some(Side::Foes));
            tally.any_death += u64::from(bout.states[..self.party_size].iter().any(|state| state.hit_points <= 0));
            tally.rounds += bout.round as u64;
            for ([deaths, wounds], state) in tally.fates.iter_mut().zip(&bout.states) {
                *deaths += u64::from(state.hit_points <= 0);
                *wounds += u64::from(state.hit_points > 0 && state.has_major_wound);
            }
            Result::Ok(tally)
        };
        let add = |a: Tally, b: Tally| Tally {
            wins: a.wins + b.wins,
            losses: a.losses + b.losses,
            any_death: a.any_death + b.any_death,
            rounds: a.rounds + b.rounds,
            fates: a.fates.iter().zip(&b.fates).map(|(a, b)| [a[0] + b[0], a[1] + b[1]]).collect(),
        };
        let tally = (0..fights).into_par_iter().try_fold(empty, count_one).try_reduce(empty, |a, b| Ok(add(a, b)))?;

        let share = |count: u64| count as f64 / fights as f64;
        let fate = |(fighter, &[deaths, wounds]): (&&Fighter, &[u64; 2])| Fate {
            name: fighter.name.clone(),
            death: share(deaths),
            major_wound: share(wounds),
        };
        let mut party: Vec<Fate> = self.fighters.iter().zip(&tally.fates).map(fate).collect();
        Ok(Report {
            fights,
            win: share(tally.wins),
            lose: share(tally.losses),
            draw: share(fights as u64 - tally.wins - tally.losses),
            margin: margin(tally.wins, fights),
            any_death: share(tally.any_death),
            rounds: share(tally.rounds),
            danger: danger(share(tally.wins), share(tally.any_death)),
            foes: party.split_off(self.party_size),
            party,
        })
    }
}

fn danger(win: f64, any_death: f64) -> &'static str {
    match any_death {
        _ if win < 0.35 => "overwhelming",
        0.4.. => "deadly",
        0.15.. => "dangerous",
        0.04.. => "risky",
        _ => "slight",
    }
}

/// Agresti and Coull's interval, which does not shrink to nothing when every fight is won.
fn margin(wins: u64, fights: usize) -> f64 {
    const Z: f64 = 1.96;
    let trials = fights as f64 + Z * Z;
    let share = (wins as f64 + Z * Z / 2.0) / trials;
    Z * (share * (1.0 - share) / trials).sqrt()
}
