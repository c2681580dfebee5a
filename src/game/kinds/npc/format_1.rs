//! A person from a file of format 1, in which names and prose stood for what is now data.

use super::{Npc, typed};
use crate::base::words;
use crate::game::content::Content;
use crate::game::rules::target;
use crate::table::{Effect, Trait};

/// Each step leaves alone what a later edit of the file has put there.
pub fn upgrade(npc: &mut Npc, content: &Content) {
    let own = content.of(npc.edition);
    for weapon in npc.weapons.iter_mut().filter(|weapon| weapon.tags.is_empty()) {
        weapon.tags = own.weapons.find(&weapon.name).map(|listed| listed.issue().tags).unwrap_or_default();
    }
    for armor in npc.armor.iter_mut().filter(|armor| armor.effects.is_empty()) {
        let name = words::key(&armor.name);
        let by_name = (name.contains("plate") && !name.contains("half"))
            .then(|| Effect { gives: Some(Trait::Plate), ..Effect::default() });
        armor.effects = own
            .armor
            .find(&armor.name)
            .map_or(by_name.into_iter().collect(), |listed| as_notes(&listed.row.effects, "in the armour"));
    }
    for spell in npc.spells.iter_mut().filter(|spell| spell.effects.is_empty() && spell.summons.is_empty()) {
        if let Some(listed) = content.spells.find(&spell.name) {
            (spell.effects, spell.summons) = (as_notes(&listed.row.effects, "with the spell"), listed.summons.clone());
        }
    }

    let tables = &mut npc.from_tables;
    if tables.variants.is_empty() {
        tables.variants =
            npc.title.split(" and ").filter_map(|name| own.variants.find(name)).map(|it| it.name().into()).collect();
    }
    let extras = [
        (&mut tables.extra_hit_points, target::HIT_POINTS, &npc.title),
        (&mut tables.extra_move, target::MOVE, &npc.kindred),
    ];
    let extra =
        |(amount, on, source): (&mut i32, _, &String)| Effect::adding(std::mem::take(amount).into(), on).from(source);
    let mut effects: Vec<Effect> = extras.into_iter().filter(|extra| *extra.0 != 0).map(extra).collect();
    for text in &npc.afflictions {
        let name = text.split(':').next().unwrap_or_default();
        let of_row = typed::affliction(name, content).map_or(Vec::new(), |row| as_notes(&row.effects, "as afflicted"));
        effects.extend(of_row.iter().map(|effect| effect.from(name)));
    }
    effects.retain(|effect| npc.effects.iter().all(|own| own.source != effect.source));
    npc.effects.splice(0..0, effects);
}

/// The GM applied these by hand. So they stay out of the figures, and procedures apply them.
fn as_notes(effects: &[Effect], when: &str) -> Vec<Effect> {
    let noted = |effect: &Effect| match effect.gives {
        None if effect.always_holds() => Effect { when: when.into(), usually: true, ..effect.clone() },
        _ => effect.clone(),
    };
    effects.iter().map(noted).filter(|effect| target::unrolled(&mut effect.clone()).next().is_none()).collect()
}
