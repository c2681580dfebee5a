//! The first edition's formulas, written out again from the rules.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::*;

/// Each nation's share of the D100, and its modifier to Sanity.
const NATIONS: [(&str, u8, i64); 20] = [
    ("Melniboné", 2, 20),
    ("Pan Tang", 3, 10),
    ("Myrrhyn", 3, 5),
    ("Dharijor", 4, 0),
    ("Jharkor", 4, 0),
    ("Shazaar", 8, 0),
    ("Tarkesh", 5, 0),
    ("Vilmir", 8, 0),
    ("Ilmiora", 7, 0),
    ("Nadsokor", 5, 0),
    ("Desert of Tears", 7, 0),
    ("Eshmir", 4, 5),
    ("Purple Towns", 7, 0),
    ("Argimiliar", 8, 0),
    ("Pikarayd", 6, 0),
    ("Lormyr", 7, 0),
    ("Filkhar", 7, 0),
    ("Oin", 2, -10),
    ("Yu", 2, -10),
    ("Org", 1, -10),
];

fn beyond_average(score: i64) -> i64 {
    (score - 12).max(0) - (9 - score).max(0)
}

fn check_figures(npc: &Value) {
    let all = scores(npc, ["STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA"]);
    let [strength, constitution, size, wits, power, ..] = all;
    let [s, _, z, i, p, d, c] = all.map(beyond_average);
    assert!(all.iter().all(|&score| score >= 3));
    let hit_points = (constitution + z).max(half_up(constitution));
    let sanity = (power * 5 + NATIONS.iter().find(|nation| npc["nation"] == nation.0).unwrap().2).clamp(1, 99);
    let movement = (8 - (int(&npc["encumbrance"]) - strength).max(0)).max(1);
    let figures = ["hit_points", "major_wound", "sanity", "madness_threshold", "move"].map(|key| int(&npc[key]));
    assert_eq!(figures, [hit_points, half_up(hit_points), sanity, half_up(sanity), movement], "{}", npc["seed"]);
    let damage_bonus = [(16, "-1D6"), (24, "0"), (40, "+1D6"), (50, "+2D6"), (99, "+3D6")]
        .into_iter()
        .find(|band| strength + size <= band.0)
        .unwrap()
        .1;
    assert_eq!(npc["damage_bonus"], damage_bonus);

    let knowledge = 2 * (wits - 12).max(0) - (9 - wits).max(0);
    let bonuses = BTreeMap::from([
        ("attack", s + i + p + d),
        ("parry", s + p + d - z),
        ("agility", s + p + d - z),
        ("manipulation", s + i + p + d),
        ("perception", i + p),
        ("stealth", i + d - z),
        ("knowledge", knowledge),
        ("communication", c + i + p),
    ]);
    bonuses.iter().for_each(|(name, &bonus)| assert_eq!(npc["bonuses"][name], bonus, "{name} of {}", npc["seed"]));
    // What afflictions do to skills has tests of its own.
    if !list(&npc["afflictions"]).is_empty() {
        return;
    }
    let is = |class: &str| list(&npc["occupations"]).iter().any(|own| own == class);
    let for_age = (int(&npc["age"]) - 25).max(0)
        * if is("Priest") {
            3
        } else if is("Noble") {
            2
        } else {
            1
        };
    for (group, skills) in npc["training"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(group, _)| !["languages", "general"].contains(&group.as_str()))
    {
        for (name, training) in skills.as_object().unwrap() {
            let expected = match (group.as_str(), int(training)) {
                ("lore", 0) => 0,
                ("lore" | "knowledge", training @ 1..) => training + knowledge + for_age,
                (group, training) => training + bonuses[group],
            };
            assert_eq!(npc["skills"][name], expected.clamp(0, 100), "{name} of {}", npc["seed"]);
        }
    }

    assert!(npc["sorcery"].is_null() || (wits >= 16 && wits + power >= 32));
    let armor = npc["armor"]["name"].as_str().unwrap_or_default();
    assert!(!armor.starts_with("Plate") || (strength >= 11 && npc["nation"] != "Myrrhyn"));
    for (weapon, least_strength, least_dexterity) in
        [("Broadsword", 9, 7), ("Battle axe", 9, 9), ("Lormyrian axe", 13, 11), ("Sea axe", 11, 9), ("Bow", 9, 9)]
    {
        let has_it = list(&npc["weapons"]).iter().any(|own| own["name"] == weapon);
        assert!(!has_it || (strength >= least_strength && all[5] >= least_dexterity), "{weapon} of {}", npc["seed"]);
    }
}

#[test]
fn twenty_thousand_people_follow_the_rules_and_the_table_of_nations() {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    each("npc -n 20000 --seed census", |npc| {
        check_figures(npc);
        *counts.entry(text(&npc["nation"]).into()).or_default() += 1;
        match text(&npc["nation"]) {
            "Melniboné" => {
                assert!(["Warrior", "Noble"].iter().all(|class| list(&npc["occupations"]).contains(&(*class).into())))
            }
            "Nadsokor" => assert!(npc["occupations"][0] == "Beggar" && !list(&npc["afflictions"]).is_empty()),
            "Vilmir" => {
                assert!(scores(npc, ["STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA"]).iter().sum::<i64>() >= 64)
            }
            _ => {}
        }
    });
    NATIONS
        .iter()
        .for_each(|&(nation, share, _)| assert_rate(nation, counts[nation], 20_000, f64::from(share) / 100.0));
}

#[test]
fn every_tier_follows_the_rules_and_has_its_ages() {
    for (tier, ages) in [("common", 19..=46), ("adventurer", 22..=32), ("veteran", 32..=42), ("master", 41..=56)] {
        each(&format!("npc -n 500 --seed tiers --tier {tier}"), |npc| {
            check_figures(npc);
            assert!(ages.contains(&int(&npc["age"])) || text(&npc["title"]).to_lowercase().contains("ship’s"));
        });
    }
}

#[test]
fn seasoned_guards_are_good_with_what_they_carry() {
    for (tier, least) in [("veteran", 70), ("master", 90)] {
        each(&format!("npc -n 200 --seed guards --archetype city-guard --tier {tier}"), |guard| {
            assert!(list(&guard["weapons"]).iter().any(|weapon| int(&weapon["attack"]) >= least), "{}", guard["seed"]);
        });
    }
}

fn typed(scores: [i64; 7], rest: &str) -> Value {
    Sandbox::with(&[("a.toml", &character("A", scores, rest))]).one("sheet a.toml")
}

#[test]
fn hit_points_never_fall_below_half_of_constitution() {
    for (constitution, size, hit_points) in [(10, 9, 10), (10, 12, 10), (10, 13, 11), (10, 8, 9), (7, 3, 4), (3, 3, 2)]
    {
        assert_eq!(typed([10, constitution, size, 10, 10, 10, 10], "")["hit_points"], hit_points);
    }
}

#[test]
fn the_damage_bonus_changes_at_the_edges_of_its_bands() {
    for (total, bonus) in
        [(16, "-1D6"), (17, "0"), (24, "0"), (25, "+1D6"), (40, "+1D6"), (41, "+2D6"), (50, "+2D6"), (51, "+3D6")]
    {
        assert_eq!(typed([total - 10, 10, 10, 10, 10, 10, 10], "")["damage_bonus"], bonus);
    }
}

#[test]
fn the_worked_example_of_a_load_holds() {
    let gear = r#"armor = "Plate with helm"
weapons = [{ name = "Desert bow" }, { name = "Sea axe" }, { name = "Broadsword" }, { name = "Dagger" }]"#;
    let bearer = typed([14, 10, 10, 10, 10, 14, 10], gear);
    assert_eq!((int(&bearer["encumbrance"]), int(&bearer["move"])), (15, 7));
}

#[test]
fn the_worked_examples_of_income_hold() {
    for (who, income) in [
        ("--occupation beggar --nation vilmir", 5),
        ("--occupation priest --nation vilmir", 100),
        ("--occupation noble --nation melnibone", 5000),
    ] {
        assert_eq!(Sandbox::new().one(&format!("npc --seed 1 --set INT=10 {who}"))["income"], income, "{who}");
    }
}

#[test]
fn names_are_nearly_all_different() {
    for nation in ["", "--nation melnibone", "--nation org", "--nation vilmir"] {
        let mut names = BTreeSet::new();
        each(&format!("npc -n 1000 --seed names {nation}"), |npc| _ = names.insert(text(&npc["name"]).to_owned()));
        assert!(names.len() >= 980, "{nation}: {}", names.len());
    }
}

#[test]
fn a_dozen_people_share_no_look_motive_or_secret() {
    let dozen = Sandbox::new().json("npc -n 12 --seed dozen");
    for part in ["look", "manner", "motive", "secret"] {
        assert_eq!(dozen.iter().map(|npc| text(&npc[part])).collect::<BTreeSet<_>>().len(), 12, "{part}");
    }
}
