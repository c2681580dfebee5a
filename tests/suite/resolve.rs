//! Each procedure on fixed dice, either side of its boundaries.

use serde_json::{Value, json};

use crate::support::*;

fn check(procedure: &str, key: &str, cases: &[(&str, Value)]) {
    let here = Sandbox::new();
    for (rest, expected) in cases {
        assert_eq!(here.one(&format!("resolve {procedure} {rest} --seed 1"))[key], *expected, "{procedure} {rest}");
    }
}

fn outcomes(procedure: &str, cases: &[(u8, &str)]) {
    cases
        .iter()
        .for_each(|(roll, outcome)| check(procedure, "outcome", &[(&format!("--rolls {roll}"), json!(outcome))]));
}

#[test]
fn skill_rolls_have_each_editions_criticals_and_fumbles() {
    outcomes(
        "skill 49",
        &[(4, "critical"), (5, "success"), (49, "success"), (50, "failure"), (98, "failure"), (99, "fumble")],
    );
    outcomes("skill 50", &[(5, "critical"), (99, "failure"), (100, "fumble")]);
    outcomes("skill 100 --edition elric", &[(20, "critical"), (21, "success"), (98, "success"), (99, "fumble")]);
    outcomes("skill 101 --edition elric", &[(99, "success"), (100, "fumble")]);
}

#[test]
fn resistance_is_held_between_5_and_95() {
    check(
        "resistance",
        "chance",
        &[("10 10", json!(50)), ("14 11", json!(65)), ("19 10", json!(95)), ("30 10", json!(95)), ("1 30", json!(5))],
    );
}

#[test]
fn experience_must_beat_the_skill_and_training_never_harms() {
    check(
        "improve 60",
        "after",
        &[
            ("--rolls 60", json!(60)),
            ("--rolls 61,7", json!(67)),
            ("--int 15 --rolls 57", json!(60)),
            ("--int 15 --rolls 58,1", json!(61)),
        ],
    );
    check(
        "improve POW --pow 12",
        "after",
        &[("--rolls 7", json!(13)), ("--rolls 2", json!(11)), ("--rolls 8", json!(12))],
    );
    check("train 30 --weeks 3", "after", &[("--rolls 1,2,6", json!(34))]);
}

#[test]
fn wounds_are_minor_major_or_fatal() {
    let wounds = [
        ("--rolls 2,2", "none"),
        ("--rolls 7,2", "minor"),
        ("--rolls 8,2", "major"),
        ("--rolls 12,2", "major"),
        ("--rolls 13,2", "fatal"),
        ("--critical --rolls 1", "major"),
    ];
    check("wound 1D20 --armor 1D6 --hit-points 11", "wound", &wounds.map(|(rest, wound)| (rest, json!(wound))));
    check("wound 1D20 --armor 1D6 --hit-points 11", "damage", &[("--critical --rolls 4", json!(8))]);
    check("wound --edition elric --hit-points 12 --lost 8", "knocked_out", &[("1", Value::Null), ("2", json!(true))]);
    check("wound 9 --hit-points 12 --con 12 --first-aid 40", "dies", &[("--rolls 1,00", json!(true))]);
    check("wound 4 --hit-points 12 --first-aid 40", "hit_points", &[("--rolls 40,2", json!(10))]);
    check(
        "first-aid 50 --lost 8",
        "healed",
        &[("--rolls 5,3", json!(6)), ("--rolls 50,3", json!(3)), ("--rolls 51", json!(0)), ("--rolls 00", json!(-4))],
    );
}

#[test]
fn falls_fire_and_disease_follow_their_dice() {
    for (fall, dice) in [("3", "(1D6)"), ("3.5", "(2D6)"), ("6 --plate", "(3D6)")] {
        holds(&Sandbox::new().run(&format!("resolve fall {fall}")), &[dice]);
    }
    check(
        "fire --pow 10",
        "damage",
        &[("--rolls 30", json!(0)), ("--rolls 31,9", json!(9)), ("--plate --rolls 50", json!(0))],
    );
    for (rolls, course) in [("20", "do not catch"), ("21,24,1", "They recover"), ("21,25", "They die")] {
        holds(&Sandbox::new().run(&format!("resolve disease --severe --con 10 --pow 12 --rolls {rolls}")), &[course]);
    }
}

#[test]
fn madness_comes_at_half_of_starting_sanity() {
    check("sanity 1/1D20 --sanity 20", "sanity", &[("--rolls 20", json!(19)), ("--rolls 21,9", json!(11))]);
    check("sanity 1/1D20 --sanity 20", "madness", &[("--rolls 21,9", json!(false)), ("--rolls 21,10", json!(true))]);
}

#[test]
fn summonings_come_fail_or_go_wrong() {
    check("summon sylph --skill 50", "comes", &[("--rolls 50", json!(true)), ("--rolls 51", json!(false))]);
    check(
        "summon",
        "chance",
        &[
            ("arioch --pow 18 --sacrifices 3", json!(21)),
            ("straasha --pow 18 --int 17", json!(35)),
            ("demon --edition elric --skill 50 --pow 16 --named", json!(70)),
        ],
    );
    check(
        "summon demon --edition elric --skill 50 --instant --breed",
        "comes",
        &[("--rolls 12", json!(true)), ("--rolls 13", json!(false))],
    );
    let here = Sandbox::new();
    for (rest, goes_wrong) in [
        ("sylph --rolls 00", true),
        ("sylph --rolls 99", false),
        ("demon --edition elric --rolls 51,80", false),
        ("demon --edition elric --rolls 51,81", true),
    ] {
        assert_eq!(
            here.one(&format!("resolve summon {rest} --skill 50 --pow 16"))["mishap"].is_array(),
            goes_wrong,
            "{rest}"
        );
    }
    check("bind", "chance", &[("elemental --pow 17", json!(51)), ("demon --pow 17 --against 20", json!(35))]);
}

#[test]
fn spells_and_gods_answer_at_their_chances() {
    outcomes("cast --pow 16", &[(80, "success"), (81, "failure")]);
    outcomes("cast --pow 21", &[(98, "success"), (99, "fumble")]);
    check(
        "intervention --elan 30",
        "elan",
        &[("--rolls 30", json!(0)), ("--rolls 12", json!(18)), ("--rolls 31", json!(15))],
    );
    check("invocation", "chance", &[("60", json!(6)), ("--champion --pow 17", json!(51))]);
    outcomes("agent 5 --pow 15 --cha 12", &[(17, "success"), (18, "failure")]);
}

#[test]
fn the_wider_world_follows_its_tables() {
    check(
        "reaction",
        "modifier",
        &[("--cha 2", json!(-4)), ("--cha 9", json!(0)), ("--cha 18", json!(3)), ("--cha 19", json!(4))],
    );
    check("mass-combat --pow 10", "damage", &[("--rolls 50", json!(0)), ("--rolls 51,13", json!(13))]);
    check("naval 70 --navigate 60 --pow 12", "chance", &[("", json!(60))]);
    check("travel 90", "days", &[("", json!(3.0)), ("--terrain mountains", json!(9.0))]);
    check("load --str 14", "move", &[("14", json!(8)), ("15", json!(7)), ("40", json!(1))]);
    check("income --int 10", "income", &[("beggar", json!(5)), ("priest", json!(100))]);
}

#[test]
fn an_improvement_is_written_back_only_on_request() {
    let here = Sandbox::with(&[(
        "a.toml",
        &character("A", [12; 7], "# mine\nweapons = [{ name = \"Broadsword\", attack = 40, parry = 30 }]"),
    )]);
    let figures = || ["attack", "parry"].map(|key| int(&here.one("sheet a.toml")["weapons"][0][key]));
    here.run("resolve improve broadsword -c a.toml --rolls 90,6");
    assert_eq!(figures(), [40, 30]);
    here.run("resolve improve broadsword -c a.toml --rolls 90,6 --write");
    assert_eq!(figures(), [46, 30]);
    holds(&here.read("a.toml"), &["# mine"]);
    here.refuses("resolve skill 50 --rolls 101", &["cannot be rolled"]);
}

#[test]
fn in_elric_first_aid_saves_the_dying_and_wakes_above_two() {
    for (command, left, is_out) in [
        ("wound 13 --hit-points 12 --first-aid 80 --rolls 30,3", 2, Some(true)),
        ("wound 4 --lost 7 --hit-points 12 --first-aid 80 --rolls 30,2", 3, Some(false)),
        ("first-aid 80 --lost 10 --hit-points 12 --rolls 30,1", 3, Some(false)),
        ("wound 15 --hit-points 12 --first-aid 80 --rolls 30,3", 0, None),
    ] {
        let working = Sandbox::new().one(&format!("resolve {command} --edition elric"));
        assert_eq!((int(&working["hit_points"]), working["knocked_out"].as_bool()), (left, is_out), "{command}");
        assert_eq!(working["dies"] == true, left == 0, "{command}");
    }
    assert_eq!(Sandbox::new().one("resolve wound 13 --hit-points 12 --first-aid 80 --rolls 30,3")["hit_points"], -1);
}

#[test]
fn a_major_burn_takes_con_and_as_many_hit_points() {
    let working = Sandbox::new().one("resolve fire --pow 10 --con 14 --hit-points 14 --rolls 64,8,10,4");
    assert_eq!([&working["hit_points"], &working["con_lost"]], [2, 4]);
}

#[test]
fn an_agent_gains_in_cha_what_they_give_in_pow() {
    let working = Sandbox::new().one("resolve agent 10 --pow 17 --cha 15 --rolls 61");
    assert_eq!([&working["pow"], &working["cha"], &working["chance"]], [7, 25, 25]);
    Sandbox::new().refuses("resolve agent 0 --pow 17 --cha 15", &["at least 1"]);
}

#[test]
fn a_melnibonean_is_exempt_where_the_table_says_so() {
    for (nation, sight, is_exempt) in [
        ("Melnibone", "elemental-lord", true),
        ("Melnibone", "beast-lord", true),
        ("Melnibone", "lord-of-law", false),
        ("Vilmir", "beast-lord", false),
    ] {
        let here = Sandbox::with(&[("k.toml", &character("K", [12; 7], &format!("nation = '{nation}'")))]);
        assert_eq!(
            here.one(&format!("resolve sanity {sight} -c k.toml --rolls 100"))["lost"] == 0,
            is_exempt,
            "{nation} {sight}"
        );
    }
}

#[test]
fn each_kind_of_lord_needs_its_rank() {
    for (lord, needed) in [
        ("Straasha", 3),
        ("elemental-lord", 3),
        ("Meerclar", 4),
        ("\"Fileet of the Birds\"", 4),
        ("Arioch", 5),
        ("Donblas", 5),
    ] {
        let of_rank =
            |rank| Sandbox::with(&[("k.toml", &character("K", [18; 7], &format!("sorcery = {{ rank = {rank} }}")))]);
        of_rank(needed - 1).refuses(&format!("resolve summon {lord} -c k.toml"), &[&format!("needs rank {needed}")]);
        assert_eq!(of_rank(needed).one(&format!("resolve summon {lord} -c k.toml --rolls 10"))["comes"], true);
    }
}
