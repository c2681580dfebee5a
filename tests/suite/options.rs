//! Options always hold, and seeds repeat.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn every_option_holds_for_the_whole_batch() {
    let asked = [
        ("--nation \"pan tang\"", "/nation", json!("Pan Tang")),
        ("--nation MELNIBONE --occupation beggar", "/occupations/0", json!("Beggar")),
        ("--tier master", "/tier", json!("master")),
        ("--sex female", "/sex", json!("female")),
        ("--age 67", "/age", json!(67)),
        ("--name Zoë", "/name", json!("Zoë")),
        ("--cult arioch --nation vilmir", "/cult/god", json!("Arioch")),
        ("--set STR=18 --tier master --nation pikarayd", "/characteristics/STR", json!(18)),
        ("--pc", "/secret", json!("")),
        ("--pc", "/motive", json!("")),
    ];
    for edition in ["classic", "elric"] {
        for (options, place, expected) in &asked {
            each(&format!("npc -n 150 --seed held --edition {edition} {options}"), |npc| {
                assert_eq!(npc.pointer(place), Some(expected), "{edition} {options}")
            });
        }
    }
    each("npc -n 150 --seed held --agent", |npc| assert_eq!(npc["cult"]["standing"], "agent"));
    each("npc -n 150 --seed held --agent --edition elric", |npc| assert_eq!(npc["cult"]["standing"], "champion"));
    each("npc -n 150 --seed held --sorcerer --edition elric", |npc| assert!(!list(&npc["spells"]).is_empty()));
}

#[test]
fn a_sorcerer_of_any_rank_gets_the_scores_that_it_needs() {
    for rank in 1..=5 {
        each(&format!("npc -n 100 --seed ranks --nation vilmir --sorcerer={rank}"), |npc| {
            let [wits, power] = scores(npc, ["INT", "POW"]);
            assert!(npc["sorcery"]["rank"] == rank && wits >= 16 && wits + power >= 28 + 4 * rank, "{}", npc["seed"]);
        });
    }
}

#[test]
fn every_archetype_works_in_both_editions() {
    let archetypes = Sandbox::new().json("list archetypes");
    assert!(archetypes.len() >= 16);
    for archetype in &archetypes {
        for edition in ["classic", "elric"] {
            each(&format!("npc -n 20 --seed roles --edition {edition} --archetype {}", text(archetype)), |npc| {
                assert_eq!(npc["archetype"], *archetype)
            });
        }
    }
}

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let here = Sandbox::with(&[("taken", "")]);
    here.refuses("npc --nation melnibon -o a.pdf", &["unknown nation", "Melniboné"]);
    here.refuses("npc --sorcerer=3 --set INT=9 -o a.pdf", &["INT"]);
    here.refuses("npc --kindred melnibonean -o a.pdf", &["elric"]);
    here.refuses("creature wulf -o a.pdf", &["Wolf"]);
    here.refuses("mishap --god strasha -o a.pdf", &["Straasha"]);
    here.refuses("roll 3D -o a.txt", &["3D"]);
    here.refuses("npc -o a.pdf -o taken/b.pdf", &["cannot write"]);
    assert_eq!(here.files("").into_keys().collect::<Vec<_>>(), ["taken"]);
}

#[test]
fn the_third_of_five_is_the_third_of_five_hundred_and_can_be_had_alone() {
    let here = Sandbox::new();
    for kind in runescribe::Thing::kinds() {
        let third: Value = here.json(&format!("{kind} -n 5 --seed heron")).swap_remove(2);
        assert_eq!(third["seed"], "heron/3");
        assert_eq!(third, here.json(&format!("{kind} -n 500 --seed heron"))[2]);
        assert_eq!(third, here.one(&format!("{kind} --seed heron/3")));
        assert_ne!(third, here.one(&format!("{kind} --seed egret/3")));
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let here = Sandbox::new();
    here.run("npc -n 4 --seed a -o a.toml");
    for line in [
        "npc -n 130 --seed 7 --layout sheet --format pdf",
        "npc -n 130 --seed 7 --format pdf",
        "book",
        "fight a.toml#1 --against a.toml --seed 7 --format json",
    ] {
        let [one, many] =
            ["1", "5"].map(|threads| here.command(line).env("RAYON_NUM_THREADS", threads).output().unwrap().stdout);
        assert!(!one.is_empty() && one == many, "{line}");
    }
}

#[test]
fn the_command_shown_replays_the_batch() {
    let here = Sandbox::new();
    let first = here.run("npc -n 3 --archetype pirate --edition elric");
    assert_eq!(here.run(first.lines().last().unwrap().strip_prefix("runescribe ").unwrap()), first);
}

#[test]
fn settings_give_defaults_that_options_override() {
    let here = Sandbox::with(&[("runescribe.toml", "edition = \"elric\"")]);
    assert_eq!(here.one("npc")["edition"], "elric");
    assert_eq!(here.one("npc --edition classic")["edition"], "classic");
    here.write("runescribe.toml", "editoin = \"elric\"");
    here.refuses("npc", &["runescribe.toml:1", "edition"]);
}
