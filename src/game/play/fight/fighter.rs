//! What a fight needs to know of a person or a creature.

use crate::base::words;
use crate::dice::Dice;
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::kinds::being::Being;
use crate::game::kinds::npc::{Npc, WeaponKind};
use crate::game::rules::{self, Figures};
use crate::game::terms::Edition;
use crate::table::characteristics::Stat::{Con, Dex, Pow};

/// A creature has no Ambush or See skill, and is given this.
const CREATURES_CUNNING: i32 = 50;

#[derive(Debug, Clone)]
pub struct Arm {
    pub name: String,
    pub kind: WeaponKind,
    pub attack: i32,
    pub parry: i32,
    /// With every bonus.
    pub damage: Dice,
    /// A demon's CON, if one is bound in it.
    pub demon: Option<i32>,
    /// An arrow or a sling stone, which only a shield can stop.
    pub is_shot: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Faculties {
    pub regenerates: bool,
    /// How many of invisibility and combat luck it has. Each halves the chance to hit it.
    pub elusive: u32,
    pub teleports: bool,
    pub protected: bool,
    pub repulsive: bool,
    pub immaterial: bool,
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
    pub constitution: i32,
    pub hit_points: i32,
    pub major_wound: i32,
    pub armor: Dice,
    pub dodge: i32,
    pub ambush: i32,
    pub see: i32,
    /// A person's in the order in which they would reach for them. A creature uses all of its own each round.
    pub arms: Vec<Arm>,
    pub shield: Option<Arm>,
    pub missile: Option<Arm>,
    pub faculties: Faculties,
}

impl Fighter {
    /// None for a thing that cannot fight, or cannot be fought.
    pub fn of(thing: &Thing, content: &Content) -> Option<Self> {
        let figures = rules::figures(thing);
        let scores = match thing {
            Thing::Npc(npc) => &npc.characteristics,
            _ => &thing.being()?.characteristics,
        };
        let mut fighter = Self {
            name: thing.name().into(),
            edition: thing.edition(),
            is_person: false,
            is_chaos_born: false,
            dexterity: scores[Dex],
            power: scores[Pow],
            constitution: scores[Con],
            hit_points: figures.hit_points.filter(|&points| points > 0)?,
            major_wound: figures.major_wound?,
            armor: Dice::default(),
            dodge: 0,
            ambush: CREATURES_CUNNING,
            see: CREATURES_CUNNING,
            arms: Vec::new(),
            shield: None,
            missile: None,
            faculties: Faculties::default(),
        };
        match thing {
            Thing::Npc(npc) => fighter.arm_person(npc, &figures, content),
            _ => fighter.arm_being(thing.being()?, &figures),
        }
        Some(fighter)
    }

    fn arm_person(&mut self, npc: &Npc, figures: &Figures, content: &Content) {
        let skill = |names: [&str; 2]| names.iter().find_map(|&name| figures.skills.get(name)).copied().unwrap_or(0);
        (self.is_person, self.dodge, self.ambush, self.see) =
            (true, skill(["Dodge"; 2]), skill(["Ambush", "Hide"]), skill(["See", "Search"]));
        let worn = npc.armor.as_ref().and_then(|armor| armor.protection.clone()).unwrap_or_default();
        self.armor = npc.demon_armor().fold(worn, |armor, adds| armor.plus(adds));

        let weapons = &content.of(npc.edition).weapons;
        let fists =
            weapons.find("Punch").map(|fists| fists.issue()).filter(|fists| !figures.attack.contains_key(&fists.name));
        let untrained =
            figures.skills.get("Brawl").or(figures.bonuses.get("attack")).map_or(0, |&chance| chance.max(0));
        let arm = |(label, weapon): (String, &crate::game::kinds::npc::Weapon)| {
            let bonus = if weapon.is(WeaponKind::Missile) { &figures.missile_bonus } else { &figures.damage_bonus };
            let demon = npc.demon_in(weapon);
            let damage = [bonus.as_ref().map(|bonus| &bonus.0), demon.and_then(|demon| demon.adds.as_ref())]
                .into_iter()
                .flatten();
            Arm {
                name: weapon.name.to_lowercase(),
                kind: weapon.kind.unwrap_or_default(),
                attack: figures.attack.get(&label).copied().unwrap_or(untrained),
                parry: figures.parry.get(&label).copied().filter(|_| !weapon.is(WeaponKind::Natural)).unwrap_or(0),
                damage: damage.fold(weapon.damage.clone().unwrap_or_default(), |damage, more| damage.plus(more)),
                demon: demon.map(|demon| demon.characteristics[Con]),
                is_shot: weapons.find(&weapon.name).is_some_and(|listed| listed.ammunition.is_some()),
            }
        };
        let mut arms: Vec<Arm> = npc
            .arms()
            .chain(fists.iter().map(|fists| (fists.name.clone(), fists)))
            .filter(|(_, weapon)| !weapon.not_carried)
            .map(arm)
            .collect();
        // Fists come last whatever their chance, since they cannot parry.
        arms.sort_by_key(|arm| {
            (
                arm.kind == WeaponKind::Natural,
                std::cmp::Reverse(i64::from(arm.attack) * (arm.damage.range().start() + arm.damage.range().end())),
            )
        });
        let mut take = |kind| arms.extract_if(.., |arm| arm.kind == kind).collect::<Vec<_>>().into_iter().next();
        (self.shield, self.missile) = (take(WeaponKind::Shield), take(WeaponKind::Missile));
        self.arms = arms;
    }

    fn arm_being(&mut self, being: &Being, figures: &Figures) {
        const MOST_OF_ONE_ATTACK: u32 = 20;
        self.armor = being.armor.as_ref().and_then(|armor| armor.protection.clone()).unwrap_or_default();
        self.is_chaos_born = being.chaos_born;
        let has_usual = being.attacks.iter().any(|attack| !attack.occasional);
        for (label, attack) in being.arms().filter(|(_, attack)| !(attack.occasional && has_usual)) {
            let (name, damage) = (attack.name.to_lowercase(), figures.damage[&label].clone());
            let arm = Arm {
                name,
                kind: WeaponKind::Natural,
                attack: attack.attack,
                parry: attack.parry.unwrap_or(0),
                damage,
                demon: None,
                is_shot: false,
            };
            self.arms.extend(std::iter::repeat_n(arm, attack.count.unwrap_or(1).min(MOST_OF_ONE_ATTACK) as usize));
        }
        let has = |name: &str| being.faculties.iter().any(|faculty| words::same(&faculty.name, name));
        self.faculties = Faculties {
            regenerates: has("Regeneration"),
            elusive: u32::from(has("Invisibility")) + u32::from(has("Combat Luck")),
            teleports: has("Teleportation"),
            protected: has("Magical Protection"),
            repulsive: has("Repulsive Nature"),
            immaterial: has("Immateriality"),
        };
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
