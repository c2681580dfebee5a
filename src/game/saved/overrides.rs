//! Matches the figures that a file fixes to those that they replace.

use crate::base::diagnostic::Diagnostic;
use crate::base::{Named, words};
use crate::game::content::Content;
use crate::game::kinds::Thing;
use crate::game::rules::{self, Figures};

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
pub fn settle(thing: &mut Thing, content: &Content) -> Result<(), Diagnostic> {
    let mut set = std::mem::take(thing.overrides_mut());
    if set == Figures::default() {
        return Ok(());
    }
    let plain = rules::figures(thing);
    if let Some(name) = set.skills.keys().find(|name| Figures::KEYS.contains(&name.as_str())) {
        return Err(Diagnostic::new(format!("“{name}” is not a skill"))
            .about(name)
            .hint("move it above the heading of the skills"));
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
    for (set, known) in [(&set.damage, &plain.damage), (&set.total_damage, &plain.total_damage)] {
        if let Some(name) = set.keys().find(|&name| !known.contains_key(name)) {
            return Err(Diagnostic::unknown("attack", name, known.keys()));
        }
    }
    *thing.overrides_mut() = set;
    Ok(())
}
