//! A person as someone typed them: what the tables fill in, and what was probably a slip.

use super::Npc;
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Seed;
use crate::game::content::Content;
use crate::game::kinds::Brief;
use crate::game::kinds::demon::Form;
use crate::game::rules::{classic, elric, target};
use crate::game::terms::Edition;
use crate::table::Row;
use crate::table::characteristics::Stat;

pub fn complete(npc: &mut Npc, node: &Node, content: &Content) -> Result<()> {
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
    given.check(place)?;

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
        weapon.tags.extend(listed.tags);
        weapon.effects.extend(listed.effects);
    }
    npc.armor.take_if(|armor| armor.name.is_empty() || words::same(&armor.name, crate::game::content::NO_ARMOR));
    if let Some(armor) = npc.armor.as_mut().filter(|armor| armor.protection.is_none() || armor.enc.is_none())
        && let Some(listed) = own.armor.find(&armor.name).map(|listed| listed.issue())
    {
        armor.name = respelt(&armor.name, &listed.name);
        armor.protection = armor.protection.take().or(listed.protection);
        armor.enc = armor.enc.or(listed.enc);
        fill(&mut armor.note, listed.note);
        if armor.effects.is_empty() {
            armor.effects = listed.effects;
        }
    }
    if let Some(armor) = npc.armor.as_ref().filter(|armor| armor.protection.is_none()) {
        refuse_slip("armour", &armor.name, own.armor.names(), node)?;
    }
    for spell in npc.spells.iter_mut().filter(|spell| spell.cost.is_empty()) {
        if let Some(listed) = content.spells.find(&spell.name).map(|listed| listed.issue()) {
            (spell.name, spell.cost, spell.summons) = (listed.name, listed.cost, listed.summons);
            spell.effects.extend(listed.effects);
            fill(&mut spell.effect, listed.effect);
        }
    }
    if let Some(cult) = npc.cult.as_mut().filter(|cult| cult.church.is_none())
        && let Some(god) = content.gods.find(&cult.god)
    {
        (cult.god, cult.church) = (god.name().into(), Some(god.church));
    }
    find_vessels(npc);
    spell_out_afflictions(npc, content)?;
    content.refresh(npc);
    Ok(())
}

/// A demon that does not name its weapon is in the one that its vessel ends with, as “a black broadsword” does.
fn find_vessels(npc: &mut Npc) {
    for bound in npc.bound.iter_mut().filter(|bound| bound.is_in(Form::Weapon) && bound.weapon.is_empty()) {
        let named = npc.weapons.iter().filter(|weapon| words::key(&bound.vessel).ends_with(&words::key(&weapon.name)));
        bound.weapon = named.map(|weapon| weapon.name.clone()).max_by_key(String::len).unwrap_or_default();
    }
}

pub(super) fn affliction<'c>(name: &str, content: &'c Content) -> Option<&'c Row> {
    content.tables.find("affliction")?.rows.iter().find(|row| !row.aliases.is_empty() && row.is_called(name))
}

/// One that is given only by its name gets its text and its effects.
fn spell_out_afflictions(npc: &mut Npc, content: &Content) -> Result<()> {
    for text in npc.afflictions.iter_mut().filter(|text| !text.contains(':')) {
        let Some(row) = affliction(text, content) else { continue };
        let mut roller = Brief::new(content, npc.edition).roller(&Seed::new(&npc.name), "affliction");
        *text = roller.sentence(&row.text)?;
        let mut effects: Vec<_> = roller.effects_with(row).iter().map(|effect| effect.from(&row.aliases[0])).collect();
        target::roll_once(&mut effects, &mut roller.rng);
        effects.retain(|effect| npc.effects.iter().all(|own| own.source != effect.source));
        npc.effects.splice(0..0, effects);
    }
    Ok(())
}

/// Unknown gear is welcome, but with no figures and one letter off a known name it is a slip.
fn refuse_slip<'n>(what: &str, name: &str, mut known: impl Iterator<Item = &'n str>, node: &Node) -> Result<()> {
    let near = known.find(|known| {
        known.len() > 5 && strsim::damerau_levenshtein(&words::key(known), &words::key(&words::shorten(name))) == 1
    });
    near.map_or(Ok(()), |near| Err(node.mention(name).blame(Diagnostic::unknown(what, name, [near]))))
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

/// The one of `known` that `typed` is a slip or two away from.
fn near_miss<'n>(typed: &str, known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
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

pub fn doubts(npc: &Npc, content: &Content) -> Vec<Diagnostic> {
    let own = content.of(npc.edition);
    let unknown = |what: &str, name: &str, lacking: &str, near: Option<&str>, otherwise: &str| {
        Diagnostic::new(format!("the {what} “{name}” has no {lacking}"))
            .about(name)
            .hint(near.map_or(otherwise.into(), |near| format!("did you mean {near}?")))
    };
    let mut doubts = near_misses(npc, content);
    for weapon in npc.weapons.iter().filter(|weapon| weapon.damage.is_none()) {
        let near = near_miss(&weapon.name, own.weapons.names());
        doubts.push(unknown("weapon", &weapon.name, "damage", near, "give it one, as in damage = \"1D6+1\""));
    }
    for armor in npc.armor.iter().filter(|armor| armor.protection.is_none()) {
        let hint = "give it some, as in armor = { name = \"…\", protection = \"1D6\" }";
        doubts.push(unknown("armour", &armor.name, "protection", near_miss(&armor.name, own.armor.names()), hint));
    }
    let is_carried = |weapon: &str| npc.arms().any(|(label, _)| words::same(&label, weapon));
    for demon in npc.bound.iter().filter(|it| it.is_in(Form::Weapon) && it.adds.is_some() && !is_carried(&it.weapon)) {
        doubts.push(unknown(
            "demon",
            &demon.name,
            "weapon of theirs to be in",
            None,
            "name it, as in weapon = \"Broadsword\"",
        ));
    }
    for typed in npc.afflictions.iter().filter(|text| !text.contains(':')) {
        let rows = content.tables.find("affliction").into_iter().flat_map(|table| &table.rows);
        let near = near_miss(typed, rows.flat_map(|row| &row.aliases).map(String::as_str));
        doubts.extend(near.map(|near| unknown("affliction", typed, "effect", Some(near), "")));
    }
    for spell in npc.spells.iter().filter(|spell| spell.cost.is_empty()) {
        let near = near_miss(&spell.name, content.spells.names());
        doubts.push(unknown("spell", &spell.name, "cost", near, "give it one, as in { name = \"…\", cost = \"2\" }"));
    }
    doubts
}

/// Names of a player's own are welcome, but one that is nearly a known name is more likely a slip.
fn near_misses(npc: &Npc, content: &Content) -> Vec<Diagnostic> {
    fn of<T>(what: &str, typed: &str, catalog: &crate::game::content::Catalog<T>) -> Option<Diagnostic> {
        let near = near_miss(typed, catalog.names().filter(|_| catalog.find(typed).is_none()))?;
        let found = Diagnostic::new(format!("“{typed}” is taken for {what} of your own")).about(typed);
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
