//! Elric!'s formulas, written out again from the rules.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::*;

const BASES: [(i64, &[&str]); 10] = [
    (0, &["Million Spheres", "Other Language", "Potions", "Scribe", "Unknown Kingdoms"]),
    (5, &["Art", "Craft", "Oratory", "Pick Lock", "Trap"]),
    (10, &["Navigate", "Track", "Melnibonéan bow", "Desert bow", "Hunting bow", "Throwing axe"]),
    (20, &["Hide", "Move Quietly", "Search"]),
    (
        25,
        &[
            "Conceal Object",
            "Jump",
            "Listen",
            "Natural World",
            "Swim",
            "Throw",
            "Wrestle",
            "Dagger",
            "Light mace",
            "Heavy mace",
            "War hammer",
            "Quarterstaff",
            "Cudgel",
        ],
    ),
    (30, &["Physik"]),
    (35, &["Ride"]),
    (40, &["Climb"]),
    (50, &["Brawl"]),
    (1, &["Sling"]),
];

fn points_spent(npc: &Value) -> i64 {
    let [wits, dexterity] = scores(npc, ["INT", "DEX"]);
    let base = |name: &str| match name {
        "Dodge" => dexterity * 2,
        "Repair/Devise" => dexterity * 4,
        "Own Language" => wits * 5,
        "Summoning" => int(&npc["skills"][name]),
        "Greatsword" => 5,
        _ => BASES.iter().find(|(_, names)| names.contains(&name)).map_or(15, |(base, _)| *base),
    };
    let skills = npc["skills"].as_object().unwrap();
    let weapons = list(&npc["weapons"]).iter().filter(|weapon| !skills.contains_key(text(&weapon["name"])));
    skills
        .iter()
        .map(|(name, chance)| int(chance) - base(name))
        .chain(weapons.map(|weapon| int(&weapon["attack"]) - base(text(&weapon["name"]))))
        .sum()
}

/// A foreigner is also given Common, up to INT × 3.
fn assert_spent(npc: &Value, points: i64) {
    let given = if npc["tongue"] == "Common" { 0 } else { 3 * scores(npc, ["INT"])[0] };
    assert!((points..=points + given).contains(&points_spent(npc)), "{}", npc["seed"]);
}

#[test]
fn twenty_thousand_people_follow_the_rules_and_the_straight_column() {
    let (mut counts, mut humans): (BTreeMap<String, usize>, _) = Default::default();
    each("npc --edition elric -n 20000 --seed census", |npc| {
        let all = scores(npc, ["STR", "CON", "SIZ", "INT", "POW", "DEX", "APP"]);
        let [strength, constitution, size, wits, power, dexterity, looks] = all;
        let hit_points = half_up(constitution + size);
        assert_eq!(
            ["hit_points", "major_wound", "magic_points"].map(|key| int(&npc[key])),
            [hit_points, half_up(hit_points), power]
        );
        assert_eq!(
            ["idea", "luck", "dexterity", "charisma"].map(|key| int(&npc["rolls"][key])),
            [wits, power, dexterity, looks].map(|score| score * 5)
        );
        let bands = [(12, "-1D6"), (16, "-1D4"), (24, "0"), (32, "+1D4"), (40, "+1D6"), (56, "+2D6")];
        assert_eq!(npc["damage_bonus"], bands.into_iter().find(|band| strength + size <= band.0).unwrap().1);
        assert!(
            npc["skills"]
                .get("Summoning")
                .is_none_or(|skill| [power, wits + power].contains(&int(skill)) || npc["kindred"] != "Human")
        );
        assert!(power >= 16 || list(&npc["spells"]).is_empty());
        assert!(int(&npc["allegiance"]["chaos"]) >= list(&npc["spells"]).len() as i64);
        if npc["kindred"] == "Human" {
            assert!(all.iter().all(|score| (8..=18).contains(score)));
            assert_spent(npc, 250 + 13 * 20);
            *counts.entry(text(&npc["occupations"][0]).into()).or_default() += 1;
            humans += 1;
        }
    });
    assert_rate("other kindreds", 20_000 - humans, 20_000, 0.01);
    assert_eq!(counts.len(), 20);
    counts.iter().for_each(|(occupation, &count)| assert_rate(occupation, count, humans, 0.05));
}

#[test]
fn commoners_and_custom_occupations_have_their_own_points() {
    for (options, points) in [("--tier common", 250), ("--occupation custom", 13 * 40)] {
        each(&format!("npc --edition elric -n 500 --seed points --kindred human --age 20 {options}"), |npc| {
            assert_spent(npc, points)
        });
    }
}

#[test]
fn melniboneans_lean_to_chaos() {
    each("npc --edition elric -n 200 --seed isle --kindred melnibonean", |npc| {
        assert!(int(&npc["allegiance"]["chaos"]) >= 20);
        assert_eq!(npc["nation"], "Melniboné");
    });
}

#[test]
fn the_damage_bonus_goes_on_past_the_table() {
    for (total, bonus) in [(184, "+10D6"), (185, "+11D6"), (200, "+11D6"), (201, "+12D6")] {
        let giant = character("A", [total - 100, 10, 100, 10, 10, 10, 10], "edition = \"elric\"").replace("CHA", "APP");
        assert_eq!(Sandbox::with(&[("a.toml", &giant)]).one("sheet a.toml")["damage_bonus"], bonus);
    }
}
