//! What a thing's template receives: the thing with its profile, sorted for display.

use std::cmp::Reverse;

use serde::Serialize;
use tera::{Context, Value};

use crate::base::words;
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::{Group, Npc};
use crate::game::rules::{Account, Profile, classic, elric, outcomes};
use crate::game::saved::Record;
use crate::game::terms::Edition;
use crate::table::Effect;

/// Those that are always shown do not crowd out so many of a person's best.
const LEAST_OWN_SKILLS: usize = 7;
const MOST_KEY_SKILLS: usize = 10;
const LEAST_KEY_CHANCE: i32 = 25;
const SHOWN_ELSEWHERE: [&str; 2] = ["Own Language", "Brawl"];
/// A GM rolls these for anyone, trained or not.
const ALWAYS_KEY: [&str; 3] = ["Dodge", "See", "Listen"];

#[derive(Serialize)]
struct SkillLine<'s> {
    name: &'s str,
    chance: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    specialty: Option<&'s str>,
    /// What the chance is at times.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize)]
struct Language<'s> {
    name: &'s str,
    speak: Option<i32>,
    read: Option<i32>,
}

/// `full` lists every skill, as a sheet does, rather than those that matter.
pub fn context(things: Vec<Thing>, full: bool) -> Context {
    let mut context = Context::new();
    let mut record = |mut thing: Thing| {
        let profile = Profile::of(thing.model());
        context.insert("kind", thing.kind());
        context.insert("edition", &thing.edition());
        context.insert("money_unit", thing.edition().money_unit());
        context.insert("other_times", &profile.notes(false));
        context.insert("traits", &traits(&thing));
        if let Thing::Npc(npc) = &mut thing {
            describe_skills(npc, &profile, full, &mut context);
            context.insert("coins", &npc.from_tables.purse.as_ref().map(|purse| &purse.coins));
            context.insert("homeland", &npc.from_tables.nation_in_prose);
            context.insert("classes", &classes(npc));
            context.insert("rules_off", &npc.rules_off);
            context.insert("allied", &npc.allegiance.as_ref().and_then(elric::allied_with));
            // Templates show figures, not what they were worked out from, and converting all this takes time.
            (npc.training, npc.from_tables, npc.overrides) = Default::default();
        }
        let mut record = Record::shown(thing, profile);
        record.figures.skills.clear();
        record
    };
    let records: Vec<Record> = things.into_iter().map(&mut record).collect();
    context.insert("it", &records.first());
    context.insert("pack", if records.len() > 1 { &records[..] } else { &[] });
    context
}

/// Those that no faculty, power or piece of gear describes.
fn traits(thing: &Thing) -> Vec<String> {
    let own = if let Thing::Npc(npc) = thing { Some(&npc.effects) } else { thing.being().map(|being| &being.effects) };
    own.into_iter().flatten().filter(|effect| effect.always_holds()).filter_map(Effect::trait_in_words).collect()
}

/// What a thing's explanation receives.
pub fn explanation(thing: &Thing) -> Explanation<'_> {
    let profile = Profile::explained(thing.model());
    Explanation {
        name: thing.name(),
        at_times: profile.notes(true),
        figures: profile.accounts.into_iter().filter(|it| !it.parts.is_empty()).collect(),
    }
}

#[derive(Serialize)]
pub struct Explanation<'e> {
    name: &'e str,
    figures: Vec<Account>,
    at_times: Vec<String>,
}

/// For a sheet: their classes, after their title if that says more.
fn classes(npc: &Npc) -> String {
    let classes = npc.occupations.join(if npc.occupations.len() > 2 { ", " } else { " and " });
    let says_more = npc.occupations.len() == 1 || !npc.archetype.is_empty();
    if says_more && !npc.title.is_empty() && !words::same(&npc.title, &classes) {
        format!("{} ({classes})", npc.title)
    } else {
        classes
    }
}

fn describe_skills(npc: &Npc, profile: &Profile, full: bool, context: &mut Context) {
    let all = profile.figures.skills.iter().map(|(name, &chance)| {
        let (group, training) = npc.training_in(name).unwrap_or((Group::General, 1));
        let note = profile.beside(name, group, chance, outcomes::most_skill(npc.edition));
        let line = SkillLine { name, chance, specialty: npc.specialties.get(name).map(String::as_str), note };
        (group, training > 0 || npc.overrides.skills.contains_key(name), line)
    });
    let (tongues, mut skills): (Vec<_>, Vec<_>) = all.partition(|(group, ..)| *group == Group::Languages);

    let mut languages: Vec<Language> = Vec::new();
    for (_, _, SkillLine { name, chance, .. }) in tongues.into_iter().filter(|(_, _, line)| full || line.chance > 0) {
        let (name, is_written) = classic::language_of(name).unwrap_or((name, false));
        let at = languages.iter().position(|language| language.name == name).unwrap_or_else(|| {
            languages.push(Language { name, speak: None, read: None });
            languages.len() - 1
        });
        *(if is_written { &mut languages[at].read } else { &mut languages[at].speak }) = Some(chance);
    }
    context.insert("languages", &languages);

    if full {
        let mut groups: indexmap::IndexMap<&str, Vec<SkillLine>> =
            classic::BONUSES[2..].iter().chain(&["general"]).map(|&name| (name, Vec::new())).collect();
        skills
            .into_iter()
            .for_each(|(group, _, line)| groups[classic::bonus_of(group).unwrap_or("general")].push(line));
        context.insert("skill_groups", &groups);
    } else {
        let names =
            |effects: &[Effect], name: &str| effects.iter().flat_map(|it| &it.on).any(|on| words::same(on, name));
        let is_always = |&SkillLine { name, ref note, .. }: &SkillLine| {
            ALWAYS_KEY.contains(&name)
                || npc.overrides.skills.contains_key(name)
                || name == elric::SUMMONING
                || names(&profile.holding, name)
                || (note.is_some() && names(&profile.at_times, name))
                || (name == "Search" && npc.edition == Edition::Elric)
        };
        skills.retain(|(_, is_trained, line)| {
            is_always(line) || (*is_trained && line.chance >= LEAST_KEY_CHANCE && !SHOWN_ELSEWHERE.contains(&line.name))
        });
        skills.sort_by_key(|(_, _, line)| (!is_always(line), Reverse(line.chance)));
        let always = skills.iter().take_while(|(_, _, line)| is_always(line)).count();
        let mut key: Vec<SkillLine> =
            skills.into_iter().take(MOST_KEY_SKILLS.max(always + LEAST_OWN_SKILLS)).map(|(_, _, line)| line).collect();
        key.sort_by_key(|line| line.name);
        context.insert("key_skills", &key);
    }
}

/// A person with every value left empty, and with `bases`: each skill's base chance as a sheet prints it.
pub fn blank(content: &Content, edition: Edition) -> Context {
    let stats = if edition == Edition::Classic { classic::STATS } else { elric::STATS };
    let mut npc = Npc { edition, characteristics: stats.map(|stat| (stat, 0)).into_iter().collect(), ..Npc::default() };
    npc.rules_off.extend(&content.rules_off);
    content.of(edition).add_base_skills(&mut npc);
    let mut context = context(vec![Thing::Npc(Box::new(npc))], true);
    for key in ["it", "skill_groups", "languages"] {
        let emptied = context.get(key).map(|value| emptied(value, key != "it"));
        context.insert_value(key, emptied.unwrap_or(Value::none()));
    }
    let base = |skill: crate::game::content::Listed<crate::game::content::Skill>| {
        let multiples: Vec<String> = skill.per.iter().map(|(stat, times)| format!("{stat}×{times}")).collect();
        (
            skill.name().to_owned(),
            if multiples.is_empty() { skill.base.to_string() } else { words::list(&multiples, "+") },
        )
    };
    context.insert("bases", &content.of(edition).skills.iter().map(base).collect::<crate::base::Named<_>>());
    context
}

fn emptied(value: &Value, keep_text: bool) -> Value {
    if let Some(entries) = value.as_map() {
        entries.iter().map(|(key, value)| (key.clone(), emptied(value, keep_text))).collect::<tera::Map>().into()
    } else if let Some(items) = value.as_array() {
        items.iter().map(|item| emptied(item, keep_text)).collect::<Vec<_>>().into()
    } else if value.is_number() || (value.is_string() && !keep_text) {
        "".into()
    } else {
        value.clone()
    }
}
