//! What tables may know and say about whom a roll is for.

use super::Brief;
use super::chaos_beast::BEAST_PARTS;
use super::mishap::Motifs;
use super::npc::{Build, Npc, Sex};
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::Seed;
use crate::game::content::{Content, God, Listed, Nation};
use crate::game::terms::Edition;
use crate::table::{Roller, Subject, Word};

const YOUNG_UNDER: u32 = 25;
const OLD_FROM: u32 = 45;
/// Bronzes in the purse.
const RICH_FROM: i64 = 400;

pub fn person(content: &Content, nation: Listed<Nation>, npc: &Npc) -> Subject {
    let mut subject = Subject {
        scores: npc.characteristics.clone(),
        tags: Vec::with_capacity(16),
        words: Vec::with_capacity(12),

        ..Subject::default()
    };
    let church = npc.cult.as_ref().and_then(|cult| cult.church);
    let facts = [
        (npc.age.is_some_and(|age| age < YOUNG_UNDER), "young"),
        (npc.age.is_some_and(|age| age >= OLD_FROM), "old"),
        (npc.is_agent(), "agent"),
        (npc.sorcery.is_some() || npc.training_in("Summoning").is_some(), "sorcerer"),
        (npc.armor.is_some(), "armored"),
        (npc.money.whole_bronzes() >= RICH_FROM, "rich"),
        (npc.build == Build::Slight, "slight"),
        (npc.build == Build::Heavy, "heavy"),
    ];
    let (sex, pronouns) = match npc.sex {
        Some(Sex::Female) => ("female", ["she", "her", "her", "herself", "woman"]),
        _ => ("male", ["he", "him", "his", "himself", "man"]),
    };
    let always = [sex, npc.tier.tag(), church.map_or("godless", |church| church.tag())];
    facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1).chain(always).for_each(|tag| subject.tag(tag));
    npc.tags
        .iter()
        .cloned()
        .chain([words::slug(nation.name()), npc.archetype.clone()])
        .chain(npc.cult.as_ref().map(|cult| words::slug(&cult.god)))
        .for_each(|tag| subject.tag(tag));

    ["he", "him", "his", "himself", "man"].into_iter().zip(pronouns).for_each(|(word, text)| subject.say(word, text));
    // A person knows it by their own edition's name.
    let own = Some(npc.from_tables.nation_in_prose.as_str()).filter(|own| !own.is_empty());
    subject.say("nation", own.or(nation.in_prose.as_deref()).unwrap_or(nation.name()).to_owned());
    subject.words.push(("town", Word::Table(regional(content, "town", nation))));
    subject.words.push(("person", Word::Stranger(regional(content, "name", nation))));
    subject.words.push((
        "god",
        npc.cult.as_ref().map_or(Word::Table("elemental-lord".into()), |cult| Word::Text(cult.god.clone().into())),
    ));
    subject
}

/// A nation's own table of names or towns. A campaign's new nation may have none, and borrows a plain one.
pub fn regional(content: &Content, kind: &str, nation: Listed<Nation>) -> String {
    let mut ids = [Some(nation.name()), nation.entry.names.as_deref()]
        .into_iter()
        .flatten()
        .map(|name| format!("{kind}-{}", words::slug(name)));
    ids.find(|id| content.tables.0.contains_key(id)).unwrap_or_else(|| format!("{kind}-vilmir"))
}

/// The words of one piece of sorcery: its god, one each of that god's motifs, and how far it reaches.
pub fn add_working(content: &Content, god: Listed<God>, edition: Edition, roller: &mut Roller) -> Result<()> {
    // A campaign's new god borrows what motifs it lacks from another of its church.
    let is_kin =
        |motifs: &Listed<Motifs>| content.gods.find(motifs.name()).is_some_and(|other| other.church == god.church);
    let kin = content
        .kinds
        .mishap
        .motifs
        .iter()
        .find(is_kin)
        .or(content.kinds.mishap.motifs.at(0))
        .map_or_else(|| content.kinds.mishap.motifs.get(god.name()), Ok)?;
    let own = content.kinds.mishap.motifs.find(god.name()).unwrap_or(kin);
    for ((marker, own), (_, kin)) in own.words().into_iter().zip(kin.words()) {
        let word = roller.rng.pick(if own.is_empty() { kin } else { own }).cloned().unwrap_or_default();
        roller.subject.say(marker, word);
    }
    // 1D20 × 1.5, to the next whole metre.
    let metres = (3 * roller.rng.die(20) + 1) / 2;
    roller.subject.say("distance", format!("{metres} metres"));
    roller.subject.say("working", if edition == Edition::Classic { "summoning" } else { "spell" });
    roller.subject.say("god", god.name().to_owned());
    Ok(())
}

/// For a roll by hand: every row can come up, and markers get the words of somebody or other.
pub fn anyone<'c>(content: &'c Content, seed: &Seed) -> Result<Roller<'c>> {
    let mut roller = Brief::new(content, Edition::Classic).roller_for(Subject::default(), seed, "roll");
    let nation = content.nations.roll(&mut roller)?;
    let sex = Some(if roller.rng.percent(50) { Sex::Male } else { Sex::Female });
    let Subject { rules_off, tone, .. } = roller.subject;
    roller.subject =
        Subject { anyone: true, rules_off, tone, ..person(content, nation, &Npc { sex, ..Npc::default() }) };
    let god = content.gods.roll(&mut roller)?;
    add_working(content, god, Edition::Classic, &mut roller)?;
    let tables = [
        ("victim", "mishap-victim"),
        ("part", "mishap-body-part"),
        ("summoned", "demon-name"),
        ("maker", "potion-maker"),
    ]
    .map(|(word, id)| (word, id.to_owned()));
    let parts = BEAST_PARTS.map(|part| (part, format!("beast-{part}")));
    roller.subject.words.extend(tables.into_iter().chain(parts).map(|(word, id)| (word, Word::Table(id))));
    roller.subject.say("vessel", "vessel");
    Ok(roller)
}
