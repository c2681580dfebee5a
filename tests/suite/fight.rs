use serde_json::Value;

use crate::support::*;

fn soldiers(count: usize, skill: i64, armor: &str) -> String {
    let rest = format!("{armor}\nweapons = [{{ name = \"Broadsword\", attack = {skill}, parry = {skill} }}]");
    format!("[[thing]]\n{}", character("Soldier", [12; 7], &rest)).repeat(count)
}

fn fight(party: &str, foes: &str, options: &str) -> Value {
    Sandbox::with(&[("party.toml", party), ("foes.toml", foes)])
        .one(&format!("fight party.toml --against foes.toml --seed 1 {options}"))
}

fn share(report: &Value, key: &str) -> f64 {
    report[key].as_f64().unwrap()
}

#[test]
fn a_mirror_match_is_even() {
    for count in [1, 4] {
        let report = fight(&soldiers(count, 55, ""), &soldiers(count, 55, ""), "");
        assert!(
            (share(&report, "win") - (1.0 - share(&report, "draw")) / 2.0).abs() < 1.5 * share(&report, "margin"),
            "{report}"
        );
        assert!((share(&report, "win") + share(&report, "lose") + share(&report, "draw") - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_duel_matches_the_chance_worked_out_by_hand() {
    // Neither can defend, any hit kills, and a fumble does nothing. The quicker hits at 60%, and the other at 50%.
    let duellist = |dexterity, attack| {
        format!(
            "kind = \"creature\"\n{}",
            character(
                "Beast",
                [12, 12, 12, 12, 12, dexterity, 12],
                &format!("attacks = [{{ name = \"Bite\", attack = {attack}, damage = \"99\" }}]")
            )
        )
    };
    let here = Sandbox::with(&[
        ("a.toml", &duellist(15, 60)),
        ("b.toml", &duellist(10, 50)),
        ("rules/tables/fumble-natural.md", "- Nothing happens."),
    ]);
    let report = here.one("fight a.toml --against b.toml --content rules --seed 1 -n 100000");
    // Each round ends it unless both miss, which has a chance of 0.4 × 0.5.
    assert_rate("wins", (share(&report, "win") * 1e5) as usize, 100_000, 0.6 / (1.0 - 0.2));
    assert!((share(&report, "rounds") - 1.0 / (1.0 - 0.2)).abs() < 0.01);
    assert_eq!(report["party"][0]["death"], report["lose"]);
}

#[test]
fn better_armour_skill_numbers_or_surprise_never_make_a_side_worse() {
    let ladders = [
        ["", "armor = \"Leather\"", "armor = \"Half-plate\"", "armor = \"Plate with helm\""]
            .map(|armor| (soldiers(2, 50, armor), "")),
        [30, 50, 70, 95].map(|skill| (soldiers(2, skill, ""), "")),
        [1, 2, 3, 5].map(|count| (soldiers(count, 50, ""), "")),
    ];
    let surprise = ["--ambush foes", "", "--ambush party"].map(|opening| (soldiers(2, 50, ""), opening));
    for ladder in ladders.iter().map(|ladder| &ladder[..]).chain([&surprise[..]]) {
        let wins: Vec<f64> =
            ladder.iter().map(|(party, opening)| share(&fight(party, &soldiers(2, 50, ""), opening), "win")).collect();
        assert!(wins.is_sorted_by(|worse, better| worse < better), "{wins:?}");
    }
}

#[test]
fn at_most_five_attack_one_person_and_an_elric_character_is_knocked_out() {
    let here = Sandbox::with(&[("one.toml", &soldiers(1, 50, "hit_points = 900")), ("mob.toml", &soldiers(9, 50, ""))]);
    let log = here.json("fight one.toml --against mob.toml --log --seed 1");
    let first_round = log.iter().map(text).skip(1).take_while(|line| !line.starts_with("Round"));
    assert_eq!(first_round.filter(|line| line.contains("attacks Soldier (")).count(), 5);

    here.write("frail.toml", soldiers(9, 50, "edition = \"elric\"").replace("CHA", "APP"));
    here.write("rats.toml", format!("[[thing]]\nkind = \"creature\"\n{}", character("Rat", [12; 7], "attacks = [{ name = \"Nip\", attack = 9, damage = \"1\" }]\narmor = { name = \"Hide\", protection = \"99\" }\nhit_points = 900")).repeat(60));
    let log = here.json("fight frail.toml --against rats.toml --log --seed 1");
    let at = log.iter().position(|line| text(line).ends_with("is knocked out.")).unwrap();
    holds(text(&log[at - 1]), &["takes 1, and has 2 left"]);
}

#[test]
fn things_of_any_kind_can_fight_but_treasure_cannot() {
    let here = Sandbox::with(&[("party.toml", &soldiers(4, 60, ""))]);
    for kind in ["creature", "chaos-beast", "demon --form free --type combat", "npc --edition elric"] {
        here.run(&format!("{kind} -n 12 --seed 1 -o foes.toml --force"));
        assert!(
            share(&here.one("fight party.toml --against foes.toml --volley -n 200 --seed 1"), "lose") > 0.5,
            "{kind}"
        );
    }
    here.run("treasure -o gold.toml");
    here.refuses("fight party.toml --against gold.toml", &["nobody to fight"]);
}
