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

/// A creature that is there to be hit, and cannot hit back.
fn post(rest: &str) -> String {
    format!("kind = 'chaos-beast'\nhit_points = 9000\n{}", character("Post", [12, 12, 12, 12, 12, 1, 12], rest))
}

fn log(party: &str, foes: &str, seed: usize) -> Vec<String> {
    let here = Sandbox::with(&[("party.toml", party), ("foes.toml", foes)]);
    here.json(&format!("fight party.toml --against foes.toml --log --seed {seed}"))
        .iter()
        .map(|line| text(line).into())
        .collect()
}

fn count(log: &[String], words: &str) -> usize {
    log.iter().filter(|line| line.contains(words)).count()
}

/// It has 100% to hit, and no weapon to lose.
fn biter(rest: &str) -> String {
    format!(
        "kind = 'creature'\n{}",
        character("Biter", [12; 7], &format!("{rest}\nattacks = [{{ name = 'Bite', attack = 100, damage = '2' }}]"))
    )
}

#[test]
fn invisibility_and_combat_luck_each_halve_the_chance() {
    for (faculties, chance) in
        [("'Polymorphy'", 100), ("'Invisibility'", 50), ("'Combat Luck'", 50), ("'Invisibility', 'Combat Luck'", 25)]
    {
        holds(&log(&biter(""), &post(&format!("faculties = [{faculties}]")), 1)[2], &[&format!("against {chance})")]);
    }
}

#[test]
fn regeneration_restores_one_to_three_a_round() {
    let number = |line: &str, before: &str| line.split_once(before)?.1.split(' ').next()?.parse::<i64>().ok();
    let gain = |pair: &[String]| Some(number(&pair[1], "together, to ")? - number(&pair[0], "and has ")?);
    let gains: std::collections::BTreeSet<i64> = (1..9)
        .flat_map(|seed| log(&biter("").replace("'2'", "'9'"), &post("faculties = ['Regeneration']"), seed))
        .collect::<Vec<_>>()
        .windows(2)
        .filter_map(gain)
        .collect();
    assert_eq!(gains, [1, 2, 3].into());
}

#[test]
fn magical_protection_stops_even_a_critical_but_not_a_demon() {
    let protected = post("faculties = ['Magical Protection']");
    let told = log(&biter(""), &protected, 1);
    assert!(count(&told, "a critical hit") > 0 && count(&told, "Post takes") == 0);
    let demon = soldiers(1, 90, "bound = [{ name = 'D', form = 'weapon', weapon = 'Broadsword' }]");
    assert!(count(&log(&demon, &protected, 1), "Post takes") > 0);
    assert!(count(&log(&biter("chaos_born = true"), &protected, 1), "Post takes") > 0);
}

#[test]
fn revulsion_is_a_sanity_roll_or_in_elric_pow_times_five() {
    for (rest, chance) in [("sanity = 31", 31), ("edition = 'elric'", 60)] {
        let logs = (0..40).map(|seed| log(&soldiers(1, 80, rest), &post("faculties = ['Repulsive Nature']"), seed));
        let is_revolted = |told: &Vec<String>| {
            holds(&told[2], &[&format!("revulsion ({chance}%)")]);
            let gave_way = told[2].contains("gives way");
            holds(&told[3], &[if gave_way { "against 60)" } else { "against 80)" }]);
            gave_way
        };
        assert_rate(rest, logs.filter(is_revolted).count(), 40, 1.0 - f64::from(chance) / 100.0);
    }
}

#[test]
fn the_immaterial_are_fought_by_pow_and_a_teleporter_may_go_unparried() {
    let told = log(&soldiers(1, 80, ""), &post("faculties = ['Immateriality']"), 1);
    assert_eq!((count(&told, "attacks"), count(&told, "pits POW")), (0, 100));
    assert_rate("wins", count(&told, "Post takes"), 100, 0.5);

    let blinker =
        biter("faculties = ['Teleportation']\nhit_points = 9000").replace("'2'", "'0'").replace("DEX = 12", "DEX = 20");
    let told: Vec<String> = (0..20).flat_map(|seed| log(&blinker, &soldiers(1, 80, ""), seed)).collect();
    assert_rate("unseen", count(&told, "appears behind"), count(&told, "Biter attacks"), 1.0 - 0.36);
    assert!(
        told.windows(3).all(|lines| !(lines[0].contains("appears behind")
            && (lines[2].contains("parries") || lines[2].contains("dodges"))))
    );
}

#[test]
fn only_a_master_ripostes_and_at_twenty_less_after_attacking() {
    let foe = biter("hit_points = 9000").replace("DEX = 12", "DEX = 1");
    let told = |skill| (0..12).flat_map(|seed| log(&soldiers(1, skill, ""), &foe, seed)).collect::<Vec<_>>();
    assert_eq!(count(&told(89), "ripostes"), 0);
    let master = told(90);
    let ripostes: Vec<&String> =
        master.windows(2).filter(|pair| pair[0].contains("ripostes")).map(|pair| &pair[1]).collect();
    assert!(ripostes.len() > 10 && count(&master, "against 70)") > ripostes.len() * 9 / 10);
}

#[test]
fn criticals_break_weapons_unless_a_demon_is_in_them() {
    let breaks = |rest: &str| {
        let told: Vec<String> =
            (0..30).flat_map(|seed| log(&soldiers(1, 85, rest), &soldiers(1, 85, rest), seed)).collect();
        if rest.is_empty() {
            for lines in told.windows(3) {
                let is_parried = lines[1].contains("parries (broadsword")
                    && (lines[1].ends_with("success.") || lines[1].ends_with("critical."));
                let has_critical = lines[0].contains("(broadsword")
                    && (lines[0].ends_with("a critical hit.") || lines[1].ends_with("critical."));
                assert!(!(is_parried && has_critical) || lines[2].ends_with("breaks."), "{lines:?}");
            }
        }
        count(&told, "breaks")
    };
    assert!(breaks("") > 10);
    assert_eq!(
        breaks("bound = [{ name = 'D', form = 'weapon', weapon = 'Broadsword', characteristics = { CON = 100 } }]"),
        0
    );
}

#[test]
fn a_major_wound_halves_dex_without_also_counting_its_points() {
    // 12 of 20 hit points at a blow. The scar leaves DEX alone.
    let here = Sandbox::with(&[
        ("a.toml", &biter("").replace("'2'", "'12'").replace("= 100", "= 9").replace("DEX = 12", "DEX = 30")),
        ("b.toml", &post("").replace("9000", "20").replace("DEX = 1,", "DEX = 16,")),
        ("rules/tables/major-wound.md", "- A scar."),
    ]);
    let told = here.run("fight a.toml --against b.toml --content rules --log --seed 1 --format json");
    holds(&told, &["Post 16.", "Post 8."]);
    assert_eq!(here.one("resolve wound 12 -c b.toml --rolls 1")["dexterity"], 8);
    assert_eq!(here.one("resolve wound 12 -c b.toml --lost 4 --rolls 1")["dexterity"], 8);
    assert_eq!(here.one("resolve wound 4 -c b.toml --lost 5")["dexterity"], 14);
}

#[test]
fn a_demon_in_a_vessel_is_no_fighter() {
    let here = Sandbox::with(&[("k.toml", &soldiers(1, 60, ""))]);
    for form in ["ring", "weapon", "armor", "door"] {
        here.run(&format!("demon --form {form} -o d.toml --force"));
        assert_eq!(list(&here.one("fight k.toml --against k.toml d.toml -n 5")["foes"]).len(), 1, "{form}");
    }
}
