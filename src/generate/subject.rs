//! What tables may know and say about whom a roll is for.

use crate::content::{Content, Listed, Nation};
use crate::diagnostic::Result;
use crate::dice::Seed;
use crate::table::{Roller, Subject, Word};
use crate::thing::{Npc, Sex};
use crate::words;

const YOUNG_UNDER: u32 = 25;
const OLD_FROM: u32 = 45;

pub fn person(content: &Content, nation: Listed<Nation>, npc: &Npc) -> Subject {
    let mut subject = Subject { scores: npc.characteristics.clone(), ..Subject::default() };
    let home = words::slug(nation.name());
    let church = npc.cult.as_ref().and_then(|cult| cult.church);
    let facts = [
        (npc.age.is_some_and(|age| age < YOUNG_UNDER), "young"),
        (npc.age.is_some_and(|age| age >= OLD_FROM), "old"),
        (npc.is_agent(), "agent"),
        (npc.sorcery.is_some() || npc.training_in("Summoning").is_some(), "sorcerer"),
        (npc.armor.is_some(), "armored"),
    ];
    let (sex, pronouns) = match npc.sex {
        Some(Sex::Female) => ("female", ["she", "her", "her", "herself", "woman"]),
        _ => ("male", ["he", "him", "his", "himself", "man"]),
    };
    let always = [sex, npc.edition.tag(), npc.tier.tag(), church.map_or("godless", |church| church.tag())];
    facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1).chain(always).for_each(|tag| subject.tag(tag));
    npc.tags.iter().cloned().chain([home.clone(), npc.archetype.clone()]).for_each(|tag| subject.tag(tag));

    ["he", "him", "his", "himself", "man"].into_iter().zip(pronouns).for_each(|(word, text)| subject.say(word, text));
    subject.say("nation", nation.in_prose.as_deref().unwrap_or(nation.name()).to_owned());
    subject.words.push(("town", Word::Table(regional(content, "town", &home))));
    subject.words.push(("person", Word::Stranger(regional(content, "name", &home))));
    subject.words.push((
        "god",
        npc.cult.as_ref().map_or(Word::Table("elemental-lord".into()), |cult| Word::Text(cult.god.clone().into())),
    ));
    subject
}

/// A nation's own table of names or towns. A campaign's new nation may have none, and borrows a plain one.
pub fn regional(content: &Content, kind: &str, nation: &str) -> String {
    Some(format!("{kind}-{nation}"))
        .filter(|id| content.tables.0.contains_key(id))
        .unwrap_or_else(|| format!("{kind}-vilmir"))
}

/// For a roll by hand: every row can come up, and markers get the words of somebody or other.
pub fn anyone<'c>(content: &'c Content, seed: &Seed) -> Result<Roller<'c>> {
    let mut roller = Roller { tables: &content.tables, subject: Subject::default(), rng: seed.rng("roll") };
    let nation = content.nations.roll(&mut roller)?;
    let sex = Some(if roller.rng.percent(50) { Sex::Male } else { Sex::Female });
    roller.subject = Subject { anyone: true, ..person(content, nation, &Npc { sex, ..Npc::default() }) };
    Ok(roller)
}
