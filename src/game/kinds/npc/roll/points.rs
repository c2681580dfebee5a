//! Spends Elric!'s skill points as a sensible player would: most on what the trade lives by, and none past usefulness.

use super::Maker;
use crate::dice::Rng;
use crate::game::content::{Listed, Skill};
use crate::game::kinds::npc::Group;
use crate::game::rules::{self, elric};
use crate::game::terms::Tier;

const STEP: i32 = 5;
/// Nobody starts above this while another skill can take the points.
const SENSIBLE_MOST: i32 = 100;
const SENSIBLE_MOST_FOR_COMMONERS: i32 = 70;

#[derive(Clone, Copy)]
enum Outlet<'c> {
    Skill(Listed<'c, Skill>),
    Weapon(usize),
}

impl<'c> Maker<'c> {
    pub(super) fn spend_points(&mut self) {
        let mut roller = self.roller("skills");
        self.own.add_base_skills(&mut self.npc);
        let weapons: Vec<Outlet> = (0..self.npc.weapons.len())
            .filter(|&at| self.npc.weapons[at].skill.is_empty())
            .map(Outlet::Weapon)
            .collect();
        let dodge = self.own.skills.find("Dodge");
        let mut chosen: Vec<Listed<Skill>> = Vec::new();
        for skill in self.request.custom_skills.iter().copied().chain(dodge).chain(self.likely_skills(&mut roller)) {
            chosen.extend(Some(skill).filter(|&skill| !chosen.iter().any(|&other| skill.is(other))));
        }
        let (asked, rest) = chosen.split_at(self.request.custom_skills.len().min(chosen.len()));
        let (asked, rest) = (asked.iter().copied().map(Outlet::Skill), rest.iter().copied().map(Outlet::Skill));
        let interests: Vec<Outlet> = asked.chain(weapons.clone()).chain(rest).take(elric::CHOSEN_SKILLS).collect();

        if self.request.is_custom() {
            interests.iter().for_each(|&outlet| self.add(outlet, elric::CUSTOM_POINTS));
        } else {
            if self.npc.tier > Tier::Common {
                interests.iter().for_each(|&outlet| self.add(outlet, elric::INTEREST_POINTS));
            }
            let main = self.occupations().flat_map(|occupation| &occupation.main);
            let picks: Vec<&String> = self.occupations().flat_map(|occupation| &occupation.picks).collect();
            let skills = self.outlets(main.chain(roller.rng.pick(&picks).copied()));
            // A fighter's weapons matter most; anyone else's come after their trade.
            let outlets = if self.is_fighter() { [weapons, skills].concat() } else { [skills, weapons].concat() };
            self.spread(elric::OCCUPATION_POINTS, &outlets, &mut roller.rng);
        }
        let of_age = elric::points_lost_to_age(self.npc.age.unwrap_or(0)) as i32 * elric::POINTS_PER_AGEING;
        self.spread(of_age, &interests, &mut roller.rng);
        if let Some(kindred) = self.kindred {
            self.spread(kindred.points, &roller.rng.shuffled(self.outlets(&kindred.skills)), &mut roller.rng);
            self.npc.weapons.iter_mut().for_each(|weapon| weapon.training += kindred.weapon_points);
            if let Some(wings) = kindred.wings.as_ref().filter(|_| self.npc.has_tag("winged")) {
                self.npc.training.entry(Group::General).or_default().insert(elric::FLY.into(), wings.fly);
            }
        }
        self.npc.training.values_mut().for_each(|skills| skills.sort_keys());
    }

    fn outlets<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> Vec<Outlet<'c>> {
        names.into_iter().filter_map(|name| self.own.skills.find(name)).map(Outlet::Skill).collect()
    }

    /// Every outlet gets something, and the earlier ones get more.
    fn spread(&mut self, points: i32, outlets: &[Outlet], rng: &mut Rng) {
        let most = if self.npc.tier == Tier::Common { SENSIBLE_MOST_FOR_COMMONERS } else { SENSIBLE_MOST };
        let mut room: Vec<i32> = outlets.iter().map(|&outlet| most - self.chance(outlet)).collect();
        for (turn, spent) in (0..points).step_by(STEP as usize).enumerate() {
            let weights = room
                .iter()
                .enumerate()
                .filter(|&(_, &room)| room >= STEP)
                .map(|(at, _)| (at, (2 * outlets.len() - at).pow(2) as u64));
            let first_round = Some(turn).filter(|&turn| room.get(turn).is_some_and(|&room| room >= STEP));
            let roomiest = || (0..room.len()).max_by_key(|&at| room[at]);
            let Some(at) = first_round.or_else(|| rng.pick_weighted(weights)).or_else(roomiest) else { return };
            room[at] -= STEP;
            self.add(outlets[at], STEP.min(points - spent));
        }
    }

    fn chance(&mut self, outlet: Outlet) -> i32 {
        match outlet {
            Outlet::Skill(skill) => *self.training(skill) + rules::skill_bonus(&self.npc, skill.group, skill.name()),
            Outlet::Weapon(at) => self.npc.weapons[at].training,
        }
    }

    fn add(&mut self, outlet: Outlet, points: i32) {
        *match outlet {
            Outlet::Skill(skill) => self.training(skill),
            Outlet::Weapon(at) => &mut self.npc.weapons[at].training,
        } += points;
    }
}
