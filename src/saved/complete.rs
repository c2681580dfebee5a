//! Fills in what a hand-typed thing leaves out, and nothing that a generated one holds.

use crate::characteristics::{HIGHEST_SCORE, Stat};
use crate::content::Content;
use crate::data::Node;
use crate::diagnostic::{Diagnostic, Result};
use crate::rules::{self, classic, elric};
use crate::thing::{Edition, Figures, Named, Npc, Thing};
use crate::words;

pub fn inputs(thing: &mut Thing, node: &Node, content: &Content) -> Result<()> {
    if thing.name().trim().is_empty() {
        return Err(node.blame(Diagnostic::new("“name” is missing")));
    }
    match thing {
        Thing::Npc(npc) => person(npc, node, content),
        Thing::Creature(being) | Thing::ChaosBeast(being) | Thing::Demon(being) => {
            check_scores(&being.characteristics, node.get("characteristics").unwrap_or(node))?;
            if svgtypes::PathParser::from(being.sigil.as_str()).any(|segment| segment.is_err()) {
                return Err(node
                    .mention("sigil")
                    .blame(Diagnostic::new("the sigil is not an SVG path").hint("restore it, or delete the line")));
            }
            if !being.characteristics.is_empty() {
                content.of(being.edition).refresh_band(&mut being.damage_band, &being.characteristics);
            }
            Ok(())
        }
        Thing::Treasure(_) | Thing::Mishap(_) | Thing::Potion(_) => Ok(()),
    }
}

fn person(npc: &mut Npc, node: &Node, content: &Content) -> Result<()> {
    let given = std::mem::take(&mut npc.characteristics);
    if node.get("edition").is_none() && given.0.contains_key(&Stat::App) {
        npc.edition = Edition::Elric;
    }
    let stats = if npc.edition == Edition::Classic { classic::STATS } else { elric::STATS };
    npc.characteristics = stats.into_iter().map(|stat| (stat, given[stat])).collect();
    let place = node.get("characteristics").unwrap_or(node);
    let missing: Vec<&str> = stats.into_iter().filter(|&stat| !given.has(stat)).map(Stat::name).collect();
    if !missing.is_empty() {
        let found = Diagnostic::new(format!("{} has no {}", words::shorten(&npc.name), words::list(&missing, "or")));
        return Err(place.blame(found.hint("write all seven, as in characteristics = { STR = 12, CON = 11, … }")));
    }
    if given.0.len() > stats.len() {
        return Err(place.blame(
            Diagnostic::new("both CHA and APP are given").hint("the classic game has CHA, and Elric! has APP"),
        ));
    }
    check_scores(&given, place)?;

    let own = content.of(npc.edition);
    if npc.seed.is_empty() {
        spell_as_the_tables_do(npc, content);
        own.add_base_skills(npc);
    }
    for weapon in npc.weapons.iter_mut().filter(|weapon| weapon.kind.is_none()) {
        let Some(listed) = own.weapons.find(&weapon.name).map(|listed| listed.issue()) else {
            refuse_slip("weapon", &weapon.name, own.weapons.names().filter(|_| weapon.damage.is_none()), node)?;
            continue;
        };
        weapon.name = respelt(&weapon.name, &listed.name);
        weapon.kind = listed.kind;
        weapon.damage = weapon.damage.take().or(listed.damage);
        weapon.enc = weapon.enc.or(listed.enc);
        weapon.training = weapon.training.max(listed.training);
        fill(&mut weapon.range, listed.range);
        fill(&mut weapon.skill, listed.skill);
    }
    npc.armor.take_if(|armor| armor.name.is_empty() || words::same(&armor.name, crate::content::NO_ARMOR));
    if let Some(armor) = npc.armor.as_mut().filter(|armor| armor.protection.is_none() || armor.enc.is_none())
        && let Some(listed) = own.armor.find(&armor.name).map(|listed| listed.issue())
    {
        armor.name = respelt(&armor.name, &listed.name);
        armor.protection = armor.protection.take().or(listed.protection);
        armor.enc = armor.enc.or(listed.enc);
        fill(&mut armor.note, listed.note);
    }
    if let Some(armor) = npc.armor.as_ref().filter(|armor| armor.protection.is_none()) {
        refuse_slip("armour", &armor.name, own.armor.names(), node)?;
    }
    for spell in npc.spells.iter_mut().filter(|spell| spell.cost.is_empty()) {
        if let Some(listed) = content.spells.find(&spell.name).map(|listed| listed.issue()) {
            (spell.name, spell.cost) = (listed.name, listed.cost);
            fill(&mut spell.effect, listed.effect);
        }
    }
    if let Some(cult) = npc.cult.as_mut().filter(|cult| cult.church.is_none())
        && let Some(god) = content.gods.find(&cult.god)
    {
        (cult.god, cult.church) = (god.name().into(), Some(god.church));
    }
    content.refresh(npc);
    Ok(())
}

/// Unknown gear is welcome, but with no figures and one letter off a known name it is a slip.
fn refuse_slip<'n>(what: &str, name: &str, mut known: impl Iterator<Item = &'n str>, node: &Node) -> Result<()> {
    let near = known.find(|known| {
        known.len() > 5 && strsim::damerau_levenshtein(&words::key(known), &words::key(&words::shorten(name))) == 1
    });
    near.map_or(Ok(()), |near| Err(node.mention(name).blame(Diagnostic::unknown(what, name, [near]))))
}

fn check_scores(scores: &crate::characteristics::Characteristics, place: &Node) -> Result<()> {
    match scores.0.iter().find(|(_, score)| !(0..=HIGHEST_SCORE).contains(*score)) {
        Some((stat, score)) => Err(place
            .get(stat.name())
            .unwrap_or(place)
            .blame(Diagnostic::new(format!("{stat} must be from 0 to {HIGHEST_SCORE}, not {score}")))),
        None => Ok(()),
    }
}

fn spell_as_the_tables_do(npc: &mut Npc, content: &Content) {
    let (own, nation) = (content.of(npc.edition), content.nations.find(&npc.nation));
    npc.nation = respelt(&npc.nation, nation.map_or("", |nation| nation.name()));
    fill(&mut npc.tongue, nation.and_then(|nation| nation.tongue.clone()).unwrap_or(classic::COMMON_TONGUE.into()));
    npc.occupations
        .iter_mut()
        .for_each(|name| *name = respelt(name, own.occupations.find(name).map_or("", |listed| listed.name())));
    for (group, skills) in std::mem::take(&mut npc.training) {
        for (name, training) in skills {
            let listed = own.skill_called(&name);
            npc.training
                .entry(listed.map_or(group, |skill| skill.group))
                .or_default()
                .insert(listed.map_or(name, |skill| skill.name().into()), training);
        }
    }
}

/// The table's spelling, if it is the same name and not another for the same thing.
fn respelt(typed: &str, listed: &str) -> String {
    if !listed.is_empty() && words::same(typed, listed) { listed } else { typed }.into()
}

fn fill(own: &mut String, listed: String) {
    if own.is_empty() {
        *own = listed;
    }
}

/// Whether a skill such as “Broadsword” or “Broadsword parry” is this weapon's Attack, and its Parry.
pub fn names_weapon(skill: &str, weapon: &str) -> Option<[bool; 2]> {
    match words::key(skill).strip_prefix(&words::key(weapon))? {
        "" => Some([true, true]),
        "attack" => Some([true, false]),
        "parry" => Some([false, true]),
        _ => None,
    }
}

/// Matches each named override to the figure that it replaces. A skill that matches none is the character's own.
pub fn overrides(thing: &mut Thing, content: &Content) -> std::result::Result<(), Diagnostic> {
    let mut set = std::mem::take(thing.overrides_mut());
    if set == Figures::default() {
        return Ok(());
    }
    let plain = rules::figures(thing);
    if let Some(name) = set.skills.keys().find(|name| Figures::KEYS.contains(&name.as_str())) {
        return Err(Diagnostic::new(format!("“{name}” is not a skill")).hint("move it above the heading of the skills"));
    }
    // A skill under two of its names keeps both, as it was typed.
    let typed: Vec<String> = set.skills.keys().map(|name| words::key(name)).collect();
    for (name, chance) in std::mem::take(&mut set.skills) {
        let listed = content.of(thing.edition()).skill_called(&name).map(|skill| skill.name());
        let listed = listed.filter(|&listed| !typed.contains(&words::key(listed)) && !set.skills.contains_key(listed));
        set.skills.insert(listed.map_or(name, Into::into), chance);
    }
    // A weapon's name among the skills means the skill with that weapon.
    let mut chances: Vec<(&String, [bool; 2], i32)> = Vec::new();
    set.skills.retain(|name, chance| {
        let mut weapons = plain.attack.keys().filter(|&weapon| !plain.skills.contains_key(weapon));
        let found = weapons.find_map(|weapon| Some((weapon, names_weapon(name, weapon)?, *chance)));
        chances.extend(found);
        found.is_none()
    });
    // What is said of one figure alone comes first, and what the weapon itself states before that.
    chances.sort_by_key(|(_, [attack, parry], _)| *attack && *parry);
    for (weapon, [attack, parry], chance) in chances {
        for (is_named, figures) in
            [(attack, &mut set.attack), (parry && plain.parry.contains_key(weapon), &mut set.parry)]
        {
            if is_named && !figures.keys().any(|name| words::same(name, weapon)) {
                figures.insert(weapon.clone(), chance);
            }
        }
    }
    let lists = [
        ("bonus", &mut set.bonuses, &plain.bonuses),
        ("roll", &mut set.rolls, &plain.rolls),
        ("skill", &mut set.skills, &plain.skills),
        ("summoning", &mut set.summoning, &plain.summoning),
        ("weapon", &mut set.attack, &plain.attack),
        ("weapon", &mut set.parry, &plain.attack),
    ];
    for (what, set, known) in lists {
        let by_key: Named<&String> =
            known.keys().map(|name| (words::key(name), name)).filter(|(key, _)| !key.is_empty()).collect();
        for (name, figure) in std::mem::take(set) {
            match by_key.get(&words::key(&name)) {
                Some(&known) => set.insert(known.clone(), figure),
                None if what == "skill" || known.contains_key(&name) => set.insert(name, figure),
                None => return Err(Diagnostic::unknown(what, &name, known.keys())),
            };
        }
    }
    if let Some(name) = set.damage.keys().find(|&name| !plain.damage.contains_key(name)) {
        return Err(Diagnostic::unknown("attack", name, plain.damage.keys()));
    }
    *thing.overrides_mut() = set;
    Ok(())
}
