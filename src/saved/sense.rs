//! What a typed thing says that cannot be so, and what it says that was probably not meant.

use std::ops::RangeInclusive;

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::money::Money;
use crate::thing::{Figures, Npc, Thing};
use crate::words;

/// Warnings, each with its offset.
pub type Doubts = Vec<(usize, Diagnostic)>;

const ANY: RangeInclusive<i64> = 0..=i64::MAX;
const SOME: RangeInclusive<i64> = 1..=i64::MAX;
const PERCENT: RangeInclusive<i64> = 0..=100;

#[derive(Default)]
struct Bounds(Vec<Diagnostic>);

impl Bounds {
    fn hold(&mut self, name: &str, figure: impl Into<Option<i32>>, range: RangeInclusive<i64>) {
        let Some(figure) = figure.into().filter(|&figure| !range.contains(&figure.into())) else { return };
        let (name, (low, high)) = (words::shorten(name), range.into_inner());
        let bounds = if high == i64::MAX { format!("{low} or more") } else { format!("from {low} to {high}") };
        self.0.push(Diagnostic::new(format!("“{name}” must be {bounds}, not {figure}")));
    }

    fn worth(&mut self, name: &str, sum: impl Into<Option<Money>>) {
        let found = |sum| Diagnostic::new(format!("“{name}” must be 0 or more, not {sum}"));
        self.0.extend(sum.into().filter(|&sum| sum < Money::default()).map(found));
    }

    fn figures(&mut self, set: &Figures) {
        let any = [
            ("hit_points", set.hit_points),
            ("major_wound", set.major_wound),
            ("magic_points", set.magic_points),
            ("encumbrance", set.encumbrance),
            ("move", set.movement),
        ];
        any.into_iter().for_each(|(name, figure)| self.hold(name, figure, ANY));
        self.hold("height", set.height, SOME);
        self.hold("weight", set.weight, SOME);
        self.hold("sanity", set.sanity, PERCENT);
        self.hold("madness_threshold", set.madness_threshold, PERCENT);
        self.hold("bind_chance", set.bind_chance, PERCENT);
        self.worth("income", set.income);
        self.worth("value", set.value);
        let chances = [&set.skills, &set.rolls, &set.summoning, &set.attack, &set.parry];
        chances.into_iter().flatten().for_each(|(name, &chance)| self.hold(name, chance, 0..=1000));
    }
}

pub fn impossible(thing: &mut Thing, content: &Content) -> Vec<Diagnostic> {
    let mut bounds = Bounds::default();
    bounds.figures(thing.overrides_mut());
    match thing {
        Thing::Npc(npc) => {
            let rank = npc.sorcery.as_ref().map(|sorcery| sorcery.rank as i32);
            bounds.hold("rank", rank, 0..=content.ranks.iter().count() as i64);
            bounds.hold("stature", npc.stature, -100..=100);
            bounds.hold("elan", npc.cult.as_ref().map(|cult| cult.elan), ANY);
            let loads = npc.weapons.iter().map(|weapon| weapon.enc).chain(npc.armor.iter().map(|armor| armor.enc));
            loads.chain(npc.possessions.iter().map(|item| Some(item.enc))).for_each(|enc| bounds.hold("enc", enc, ANY));
            npc.possessions.iter().for_each(|item| bounds.worth("value", item.value));
        }
        Thing::Creature(being) | Thing::ChaosBeast(being) | Thing::Demon(being) => {
            being.movement.iter().for_each(|(way, &speed)| bounds.hold(way, speed, ANY));
            being
                .attacks
                .iter()
                .for_each(|attack| bounds.hold(&attack.name, attack.attack.min(attack.parry.unwrap_or(0)), ANY));
        }
        Thing::Treasure(treasure) => treasure.items.iter().for_each(|item| bounds.hold("enc", item.enc, ANY)),
        Thing::Potion(potion) => {
            bounds.hold("skill", potion.skill, ANY);
            bounds.worth("price", potion.price);
        }
        Thing::Mishap(_) => {}
    }
    bounds.0
}

/// The one of `known` that `typed` is a slip or two away from.
pub fn near_miss<'n>(typed: &str, known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let typed = words::key(&words::shorten(typed));
    let distance = |known: &str| {
        let known = words::key(known);
        let is_inflected =
            |long: &str, short: &str| ["s", "es", "ing"].iter().any(|ending| long.strip_suffix(ending) == Some(short));
        let slips = if is_inflected(&typed, &known) || is_inflected(&known, &typed) {
            1
        } else {
            strsim::damerau_levenshtein(&known, &typed)
        };
        (1..=if known.len() < 8 { 1 } else { 2 }).contains(&slips).then_some(slips).filter(|_| known.len() > 3)
    };
    known.filter_map(|known| Some((distance(known)?, known))).min().map(|near| near.1)
}

pub fn doubts(thing: &Thing, content: &Content) -> Vec<Diagnostic> {
    let Thing::Npc(npc) = thing else { return Vec::new() };
    let own = content.of(npc.edition);
    let unknown = |message: String, near: Option<&str>, otherwise: &str| {
        Diagnostic::new(message).hint(near.map_or(otherwise.into(), |near| format!("did you mean {near}?")))
    };
    let mut doubts = near_misses(npc, content);
    for weapon in npc.weapons.iter().filter(|weapon| weapon.damage.is_none()) {
        let near = near_miss(&weapon.name, own.weapons.names());
        doubts.push(unknown(
            format!("the weapon “{}” has no damage", weapon.name),
            near,
            "give it one, as in damage = \"1D6+1\"",
        ));
    }
    for armor in npc.armor.iter().filter(|armor| armor.protection.is_none()) {
        let hint = "give it some, as in armor = { name = \"…\", protection = \"1D6\" }";
        doubts.push(unknown(
            format!("the armour “{}” has no protection", armor.name),
            near_miss(&armor.name, own.armor.names()),
            hint,
        ));
    }
    for spell in npc.spells.iter().filter(|spell| spell.cost.is_empty()) {
        let near = near_miss(&spell.name, content.spells.names());
        doubts.push(unknown(
            format!("the spell “{}” has no cost", spell.name),
            near,
            "give it one, as in { name = \"…\", cost = \"2\" }",
        ));
    }
    doubts
}

/// Names of a player's own are welcome, but one that is nearly a known name is more likely a slip.
fn near_misses(npc: &Npc, content: &Content) -> Vec<Diagnostic> {
    fn of<T>(what: &str, typed: &str, catalog: &crate::content::Catalog<T>) -> Option<Diagnostic> {
        let near = near_miss(typed, catalog.names().filter(|_| catalog.find(typed).is_none()))?;
        let found = Diagnostic::new(format!("“{typed}” is taken for {what} of your own"));
        Some(found.hint(format!("did you mean {near}?")))
    }
    let own = content.of(npc.edition);
    // Only a typed person can have a slip in these, and a saved batch can be long.
    let trained = npc.training.values().flat_map(|skills| skills.keys()).filter(|_| npc.seed.is_empty());
    let skills = npc.overrides.skills.keys().chain(trained).filter(|name| !name.is_empty());
    let occupations = npc.occupations.iter().filter(|name| own.variants.find(name).is_none());
    skills
        .filter_map(|name| of("a skill", name, &own.skills))
        .chain(occupations.filter_map(|name| of("an occupation", name, &own.occupations)))
        .chain(of("a nation", &npc.nation, &content.nations))
        .chain(npc.cult.as_ref().and_then(|cult| of("a god", &cult.god, &content.gods)))
        .collect()
}
