//! Creatures as a rulebook gives them: with their dice, not a roll of them.

use crate::base::words;
use crate::game::content::{Content, Listed};
use crate::game::kinds::being::Attack;
use crate::game::kinds::creature::Creature;
use crate::render::markdown::{Block, Inline, text};
use crate::table::{OptionalRule, Text};

pub fn all(content: &Content, rules_off: &[OptionalRule]) -> Vec<Block> {
    let mut creatures: Vec<_> = content.kinds.creature.iter().collect();
    creatures.sort_by_key(|creature| words::key(creature.name()));
    creatures.into_iter().flat_map(|creature| entry(content, creature, rules_off, true)).collect()
}

pub fn entry(content: &Content, creature: Listed<Creature>, rules_off: &[OptionalRule], has_id: bool) -> Vec<Block> {
    let outline = |text: &Text| words::capitalized(&text.without(rules_off).example(&content.tables));
    let labelled = |label: &str, value: String| {
        if value.is_empty() {
            Vec::new()
        } else {
            vec![Inline::Styled("strong", text(format!("{label}\u{a0}"))), Inline::Text(format!("{value} "))]
        }
    };
    let sentence = |value: String| if value.is_empty() { value } else { value + "." };
    let list = |items: Vec<String>| sentence(items.join(", "));
    let origin = creature.row.origin.unwrap_or(content.kinds.creature.table.origin);
    let number = creature.number.as_ref().map(|number| format!(" · number met {number}")).unwrap_or_default();

    let scores =
        creature.characteristics.iter().flat_map(|(stat, dice)| labelled(stat.name(), format!("{dice}\u{2002}")));
    let in_elric = creature.elemental.then(|| Inline::Styled("em", text("In Elric! only: ")));
    let sanity_loss =
        Some(creature.sanity_loss.clone()).filter(|_| !rules_off.contains(&OptionalRule::Sanity)).unwrap_or_default();
    let figures = [
        labelled("Attacks", sentence(creature.attacks.iter().map(attack).collect::<Vec<_>>().join("; "))),
        labelled(
            "Armour",
            list(
                creature
                    .armor
                    .iter()
                    .map(|armor| format!("{} ({})", armor.protection.clone().unwrap_or_default(), armor.name))
                    .collect(),
            ),
        ),
        labelled("MOV", list(creature.movement.iter().map(|(way, speed)| format!("{way} {speed}")).collect())),
        labelled("SAN loss", sentence(sanity_loss)),
    ];
    let powers = creature.powers.iter().map(|power| {
        let ours = power.ours.as_ref().map(|ours| format!(" (Ours: {ours}.)")).unwrap_or_default();
        let edition = power.edition.map(|edition| format!(" ({})", edition.title())).unwrap_or_default();
        labelled(&format!("{}{edition}.", power.name), outline(&power.text) + &ours)
    });
    let opening = [
        vec![Inline::Styled(
            "small",
            text(format!("{}{number} · {}", words::capitalized(&creature.habitats.join(", ")), origin.name())),
        )],
        vec![Inline::Styled("em", text(outline(&creature.description)))],
        in_elric.into_iter().chain(scores).collect(),
        figures.concat(),
    ];
    let paragraphs = opening
        .into_iter()
        .chain(powers)
        .chain([labelled("Tactics.", outline(&creature.tactics))])
        .filter(|text| !text.is_empty())
        .map(Block::Paragraph);
    let id = if has_id { format!("creature--{}", words::slug(creature.name())) } else { String::new() };
    std::iter::once(Block::Heading { level: 2, id, text: text(creature.name()) }).chain(paragraphs).collect()
}

fn attack(attack: &Attack) -> String {
    let count = attack.count.map(|count| format!(" × {count}")).unwrap_or_default();
    let parry = attack.parry.map(|parry| format!(", parry {parry}%")).unwrap_or_default();
    format!(
        "{}{count} {}%, {}{parry}{}",
        attack.name,
        attack.attack,
        attack.with_any_bonus(&attack.dice),
        if attack.occasional { " (see below)" } else { "" }
    )
}
