//! What a fight needs to know of a person or a creature.

use crate::dice::Dice;
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::{Weapon, WeaponKind};
use crate::game::rules::{Profile, Strike, outcomes};
use crate::game::terms::Edition;
use crate::table::Trait;
use crate::table::characteristics::Stat::{Dex, Pow};

/// A creature has no Ambush or See skill, and is given this.
const CREATURES_CUNNING: i32 = 50;
const MOST_OF_ONE_ATTACK: u32 = 20;

#[derive(Debug, Clone)]
pub struct Arm {
    pub name: String,
    pub kind: WeaponKind,
    pub attack: i32,
    pub parry: i32,
    pub damage: Dice,
    /// A demon's CON, if one is bound in it.
    pub demon: Option<i32>,
    /// An arrow or a sling stone, which only a shield can stop.
    pub is_shot: bool,
}

impl From<&Strike> for Arm {
    fn from(strike: &Strike) -> Self {
        let Strike { kind, attack, demon, .. } = *strike;
        let (name, is_shot) = (strike.label.to_lowercase(), strike.tags.iter().any(|tag| tag == Weapon::SHOT));
        Self { name, kind, attack, parry: strike.parry.unwrap_or(0), damage: strike.damage.clone(), demon, is_shot }
    }
}

#[derive(Debug, Clone)]
pub struct Fighter {
    pub name: String,
    pub edition: Edition,
    pub is_person: bool,
    /// Its own attacks are sorcerous.
    pub is_chaos_born: bool,
    pub dexterity: i32,
    pub power: i32,
    pub nerve: i32,
    pub hit_points: i32,
    pub major_wound: i32,
    pub armor: Dice,
    pub dodge: i32,
    pub ambush: i32,
    pub see: i32,
    /// A person's in the order in which they would reach for them. A creature uses all of its own each round.
    pub arms: Vec<Arm>,
    /// A creature's best, even with an attack that it makes only at times.
    pub guard: Option<Arm>,
    pub shield: Option<Arm>,
    pub missile: Option<Arm>,
    pub traits: Vec<(Trait, Dice)>,
}

impl Fighter {
    /// None for a thing that cannot fight, or cannot be fought.
    pub fn of(thing: &Thing, content: &Content) -> Option<Self> {
        let profile = match thing {
            Thing::Npc(npc) => {
                let (mut npc, fists) =
                    (npc.clone(), content.of(npc.edition).weapons.find("Punch").map(|it| it.issue()));
                let lacking = fists.filter(|fists| npc.weapons.iter().all(|weapon| weapon.name != fists.name));
                npc.weapons.extend(lacking);
                Profile::in_play(&*npc)
            }
            _ => Profile::in_play(thing.being().filter(|being| !being.is_gear())?),
        };
        let mut fighter = Self {
            name: thing.name().into(),
            edition: thing.edition(),
            is_person: thing.being().is_none(),
            is_chaos_born: thing.being().is_some_and(|being| being.chaos_born),
            dexterity: profile.scores[Dex],
            power: profile.scores[Pow],
            nerve: outcomes::nerve(&profile),
            hit_points: profile.figures.hit_points.filter(|&points| points > 0)?,
            major_wound: profile.figures.major_wound?,
            armor: profile.armor(),
            dodge: 0,
            ambush: CREATURES_CUNNING,
            see: CREATURES_CUNNING,
            arms: Vec::new(),
            guard: None,
            shield: None,
            missile: None,
            traits: profile.traits.clone(),
        };
        if fighter.is_person {
            fighter.arm_person(&profile)
        } else {
            fighter.arm_being(&profile.strikes)
        }
        Some(fighter)
    }

    /// The figure of each such trait that it has.
    pub fn having(&self, wanted: Trait) -> impl Iterator<Item = &Dice> {
        self.traits.iter().filter(move |(own, _)| *own == wanted).map(|(_, figure)| figure)
    }

    pub fn is(&self, wanted: Trait) -> bool {
        self.having(wanted).next().is_some()
    }

    fn arm_person(&mut self, profile: &Profile) {
        let skill =
            |names: [&str; 2]| names.iter().find_map(|&name| profile.figures.skills.get(name)).copied().unwrap_or(0);
        (self.dodge, self.ambush, self.see) =
            (skill(["Dodge"; 2]), skill(["Ambush", "Hide"]), skill(["See", "Search"]));
        let mut arms: Vec<Arm> = profile.strikes.iter().filter(|strike| strike.count > 0).map(Arm::from).collect();
        // Fists come last whatever their chance, since they cannot parry.
        arms.sort_by_key(|arm| {
            let middle = arm.damage.range().start().saturating_add(*arm.damage.range().end());
            (arm.kind == WeaponKind::Natural, std::cmp::Reverse(middle.saturating_mul(arm.attack.into())))
        });
        let mut take = |kind| arms.extract_if(.., |arm| arm.kind == kind).collect::<Vec<_>>().into_iter().next();
        (self.shield, self.missile) = (take(WeaponKind::Shield), take(WeaponKind::Missile));
        self.arms = arms;
    }

    fn arm_being(&mut self, strikes: &[Strike]) {
        let least = u32::from(strikes.iter().all(|strike| strike.count == 0));
        let each_round = |strike: &Strike| {
            std::iter::repeat_n(strike.into(), strike.count.clamp(least, MOST_OF_ONE_ATTACK) as usize)
        };
        self.arms = strikes.iter().flat_map(each_round).collect();
        self.guard = strikes.iter().max_by_key(|strike| strike.parry).map(Arm::from);
    }
}

/// The fighters among `things`. Those who share a name are numbered, as a pack's block numbers them.
pub fn muster<'t>(things: impl IntoIterator<Item = &'t Thing>, content: &Content) -> Vec<Fighter> {
    let mut fighters: Vec<Fighter> = things.into_iter().filter_map(|thing| Fighter::of(thing, content)).collect();
    let mut namesakes: rustc_hash::FxHashMap<String, (usize, usize)> = Default::default();
    fighters.iter().for_each(|fighter| namesakes.entry(fighter.name.clone()).or_default().0 += 1);
    for fighter in &mut fighters {
        if let Some((2.., numbered)) = namesakes.get_mut(&fighter.name) {
            *numbered += 1;
            fighter.name = format!("{} {numbered}", fighter.name);
        }
    }
    fighters
}
