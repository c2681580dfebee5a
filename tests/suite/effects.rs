//! Rows change figures through data.

use serde_json::Value;

use crate::support::*;

fn with(rest: &str) -> Sandbox {
    Sandbox::with(&[("k.toml", &character("K", [12; 7], rest))])
}

fn chance(here: &Sandbox, asked: &str) -> i64 {
    int(&here.one(&format!("resolve skill {asked} -c k.toml"))["chance"])
}

const TRAINED: &str = "weapons = [{ name = 'Broadsword', training = 61 }, { name = 'Sling', training = 61 }]
    [training]\nperception = { See = 61, Listen = 61 }\nagility = { Dodge = 61, Climb = 61 }";

#[test]
fn each_way_of_changing_a_figure_works_in_its_turn() {
    for (effects, see, dodge, sword, sling) in [
        ("{ on = 'See', set = 0 }, { on = 'see', add = 20 }", 0, 61, 61, 61),
        ("{ on = ['attack', 'Dodge'], times = 0.5 }", 61, 31, 31, 31),
        ("{ on = 'attack', with = 'missile', add = -20 }", 61, 61, 61, 41),
        ("{ on = 'attack', with = 'broadsword', add = 60 }", 61, 61, 100, 61),
        ("{ on = 'perception', most = 25 }, { on = 'skills', add = 10 }", 25, 71, 71, 71),
        ("{ on = 'skills', times = 0.5 }, { on = 'skills', add = -21 }", 20, 20, 20, 20),
        ("{ on = 'skills', add = -70 }", 0, 0, 0, 0),
        ("{ on = 'DEX', add = 4 }, { on = 'perception bonus', add = -5 }", 56, 65, 65, 65),
    ] {
        let here = with(&format!("effects = [{effects}]\n{TRAINED}"));
        assert_eq!(
            ["See", "Dodge", "Broadsword", "Sling"].map(|asked| chance(&here, asked)),
            [see, dodge, sword, sling],
            "{effects}"
        );
    }
}

#[test]
fn the_afflicted_have_the_figures_that_their_text_gives() {
    let mut seen = 0;
    each("npc --nation nadsokor -n 600 --seed 1", |beggar| {
        for (affliction, skill) in
            [("Sightless", "See"), ("Stone deaf", "Listen"), ("Voiceless", "Sing"), ("Dead nose", "Taste")]
        {
            if beggar["afflictions"].to_string().contains(affliction) {
                assert_eq!(beggar["skills"][skill], 0);
                seen += 1;
            }
        }
    });
    assert!(seen > 150, "{seen}");
    let typed = with(&format!("afflictions = ['sightless']\n{TRAINED}"));
    assert_eq!(["See", "Dodge", "\"Broadsword parry\""].map(|asked| chance(&typed, asked)), [0, 31, 31]);
    // Experience builds on what was learnt.
    typed.run("resolve improve Dodge -c k.toml --write --rolls 99,9");
    assert_eq!(chance(&typed, "Dodge"), 35);
}

#[test]
fn what_holds_at_times_is_noted_and_applied_only_then() {
    let here = with(&format!(
        "armor = 'Plate with helm'\neffects = [{{ on = 'Climb', add = 20, when = 'in the dark' }},
        {{ on = 'skills', add = -10, when = 'at sea' }}, {{ on = 'sanity roll', add = 20, when = 'before a demon' }}]\n{TRAINED}"
    ));
    let knight = here.one("sheet k.toml");
    assert_eq!([&knight["skills"]["See"], &knight["skills"]["Climb"]], [61, 61]);
    let block = here.run("sheet k.toml --layout roster --format md").replace('\u{a0}', " ");
    holds(&block, &["See 61% (25% in the helm)", "Climb 61% (81% in the dark)", "All skills −10% at sea"]);
    for (asked, expected) in [
        ("See", 25),
        ("See --unless helm", 61),
        ("Climb", 61),
        ("Climb --when dark", 81),
        ("Climb --when dark --when SEA", 71),
    ] {
        assert_eq!(chance(&here, asked), expected, "{asked}");
    }
    holds(&here.run("resolve skill Climb -c k.toml"), &["81 with --when 'in the dark'"]);
    assert_eq!(here.one("resolve sanity 0/1 -c k.toml --when demon")["chance"], 80);
    here.refuses("resolve skill Climb -c k.toml --when rain", &["in the dark"]);
}

#[test]
fn a_spell_adds_for_each_point_and_only_to_its_own_weapons() {
    let here = with(
        "edition = 'elric'\nspells = [\"Hell's Armor\", \"Hell's Razor\", \"Hell's Hammer\"]\nweapons = ['Broadsword']",
    );
    let damage = |when: &str| int(&here.one(&format!("resolve wound 5 -c k.toml {when}"))["damage"]);
    assert_eq!(["", "--when armor", "--when armor=3"].map(damage), [5, 4, 2]);
    here.refuses("resolve wound 5 -c k.toml --when armor=5", &["from 1 to 4"]);
    let notes = here.one("sheet k.toml")["at_times"].to_string();
    holds(&notes, &["Hell’s Razor"]);
    lacks(&notes, &["Hell’s Hammer"]);
}

#[test]
fn a_house_rule_can_write_effects_on_any_row_that_reaches_a_person() {
    let effect = "effects = [{ on = 'hit points', add = 100 }]";
    for (rule, order) in [
        (format!("[[nation]]\nname = 'Vilmir'\n{effect}"), "npc --nation vilmir"),
        (format!("[[archetype]]\nname = 'pirate'\n{effect}"), "npc --archetype pirate"),
        (format!("[[classic-class]]\nname = 'Thief'\n{effect}"), "npc --occupation thief"),
        (format!("[[kindred]]\nname = 'Myyrrhn'\n{effect}"), "npc --edition elric --kindred myyrrhn"),
        (format!("[[classic-weapon]]\nname = 'Hatchet'\n{effect}"), "npc --occupation farmer --set STR=16,DEX=16"),
        (format!("[[history.rows]]\ntext = 'Fed well.'\n{effect}"), "npc"),
        (format!("[history]\nrows = ['{{@diet}}']\n[[diet.rows]]\ntext = 'Fed well.'\n{effect}"), "npc"),
        (format!("[[affliction.rows]]\ntext = 'Vast.'\n{effect}"), "npc --occupation beggar"),
        (format!("[[champion-gift.rows]]\ntext = 'Vast.'\n{effect}"), "npc --edition elric --agent"),
        (format!("[[creature]]\nname = 'Wolf'\n{effect}"), "creature wolf"),
        ("[[history.rows]]\ntext = 'Fed well.'\neffects = [{ on = 'hit points', add = '1D6+100' }]".into(), "npc"),
    ] {
        let here = Sandbox::with(&[("c/h.toml", &rule)]);
        here.run(&format!("{order} --content c --seed 1 -o k.toml"));
        // It is copied into the file, which opens without the house rule.
        assert!((101..140).contains(&int(&here.one("sheet k.toml")["hit_points"])), "{rule}");
    }
}

#[test]
fn an_effect_that_cannot_work_is_refused_with_its_line() {
    for (effect, said) in [
        ("{ on = 'Lisen', add = 5 }", "Listen"),
        ("{ on = 'Listen' }", "needs one of"),
        ("{ add = 5 }", "“on” or “gives”"),
        ("{ on = 'Listen', add = 5, usually = true }", "needs “when”"),
        ("{ on = 'damage', most = 5 }", "cannot cap"),
        ("{ gives = 'flight' }", "regenerates"),
    ] {
        with(&format!("effects = [{effect}]")).refuses("sheet k.toml --format json", &["k.toml:3", said]);
        Sandbox::with(&[("h.toml", &format!("[[nation]]\nname = 'Vilmir'\neffects = [{effect}]"))])
            .refuses("check .", &["h.toml:3", said]);
    }
    let secret = "[[secret.rows]]\ntext = 'Is blind.'\neffects = [{ on = 'See', set = 0 }]";
    Sandbox::with(&[("h.toml", secret)]).refuses("check .", &["would do nothing"]);
}

#[test]
fn every_row_of_the_major_wounds_does_what_the_rules_say() {
    // By the first roll of each row: the loss of STR, CON, INT, DEX and CHA, when any dice come up 3.
    let rows = [
        (1, [0; 5]),
        (51, [0, 0, 0, 2, 2]),
        (52, [0, 0, 0, 2, 2]),
        (53, [0, 0, 0, 0, 4]),
        (54, [0, 0, 0, 0, 1]),
        (55, [0, 0, 0, 0, 1]),
        (56, [0, 1, 0, 0, 2]),
        (58, [6, 0, 0, 6, 0]),
        (59, [0, 0, 3, 0, 3]),
        (60, [0, 0, 1, 0, 1]),
        (63, [0, 3, 0, 0, 0]),
        (65, [0, 3, 0, 0, 0]),
        (69, [0, 0, 0, 2, 0]),
        (73, [0, 0, 0, 2, 0]),
        (77, [0, 0, 0, 4, 0]),
        (80, [0, 0, 0, 4, 0]),
        (83, [0, 0, 0, 2, 0]),
        (87, [0, 0, 0, 2, 0]),
        (91, [0, 0, 0, 4, 0]),
        (93, [0, 0, 0, 4, 0]),
        (95, [0, 0, 0, 3, 0]),
        (98, [0, 0, 0, 3, 0]),
    ];
    for (roll, losses) in rows {
        let here = with("");
        let working = here.one(&format!("resolve wound 6 -c k.toml --write --rolls {roll},3"));
        let (after, deep) = (here.one("sheet k.toml"), if matches!(roll, 63 | 65) { 3 } else { 0 });
        let lost = |stat| 12 - after["affected"].get(stat).map_or(12, int);
        assert_eq!(["STR", "CON", "INT", "DEX", "CHA"].map(lost), losses, "{roll}");
        assert_eq!((int(&working["hit_points"]), int(&after["hit_points"])), (6 - deep, 12 - losses[1]), "{roll}");
    }
    assert_eq!(Sandbox::new().one("resolve wound 7 --hit-points 12 --rolls 64,8")["dies"], true);
}

#[test]
fn each_part_of_a_reroll_changes_that_part_alone() {
    let parts: [(&str, &[&str]); 9] = [
        ("name", &["name"]),
        ("looks", &["look", "features"]),
        ("manner", &["manner"]),
        ("motive", &["motive"]),
        ("secret", &["secret"]),
        ("history", &["history", "possessions", "effects"]),
        ("gear", &["possessions", "armor", "money", "property", "from_tables"]),
        ("weapons", &["weapons", "possessions"]),
        ("characteristics", &["characteristics", "from_tables"]),
    ];
    for edition in ["classic", "elric"] {
        for (part, keys) in parts {
            let here = Sandbox::new();
            here.run(&format!("npc -n 8 --archetype bandit --edition {edition} --seed 1 -o k.toml"));
            let read = || here.read("k.toml").parse::<toml::Table>().unwrap()["thing"].as_array().unwrap().clone();
            let before = read();
            here.run(&format!("reroll k.toml --all --only {part} --seed 2"));
            for (before, after) in before.iter().zip(read()) {
                let all = before.as_table().unwrap().keys().chain(after.as_table().unwrap().keys());
                let changed: Vec<&str> = all
                    .filter(|&key| key != "command" && before.get(key) != after.get(key))
                    .map(String::as_str)
                    .collect();
                assert!(
                    changed.contains(&keys[0]) && changed.iter().all(|key| keys.contains(key)),
                    "{part}: {changed:?}"
                );
            }
        }
    }
}

#[test]
fn an_effect_goes_with_the_history_that_brought_it() {
    let rule = "[history]\nrows = [{ text = 'Fed well.', effects = [{ on = 'hit points', add = 100 }] }]";
    let here = Sandbox::with(&[("c/h.toml", rule)]);
    here.run("npc --content c --seed 1 -o k.toml -o k.json");
    for file in ["k.toml", "k.json"] {
        let before = int(&here.one(&format!("sheet {file}"))["hit_points"]);
        here.run(&format!("reroll {file} --only history"));
        assert_eq!(here.one(&format!("sheet {file}"))["hit_points"], Value::from(before - 100));
    }
}

#[test]
fn a_later_wound_takes_from_what_an_earlier_one_left() {
    let here = Sandbox::with(&[("k.toml", &character("K", [14, 18, 14, 12, 12, 15, 12], ""))]);
    holds(&here.run("resolve wound 10 -c k.toml --rolls 58 --first-aid 100 --seed 1 --write"), &["STR 7 and DEX 8"]);
    holds(&here.run("resolve wound 10 -c k.toml --rolls 77 --first-aid 100 --seed 1 --write"), &["leaving DEX 4"]);
    holds(&here.run("sheet k.toml --layout roster"), &["DEX 4", "STR 7"]);
}

#[test]
fn a_trait_is_shown_and_stops_the_harm_that_it_should() {
    let damage = |here: &Sandbox, asked: &str| int(&here.one(&format!("resolve {asked} -c k.toml --seed 1"))["damage"]);
    let protected = with("effects = [{ gives = 'protected' }]");
    assert_eq!(["wound 3", "wound 3 --critical", "wound 3 --magical"].map(|it| damage(&protected, it)), [0, 0, 3]);
    for view in ["--explain", "--layout roster"] {
        holds(&protected.run(&format!("sheet k.toml {view}")), &["only by demon weapons"]);
    }
    let phantom = with("effects = [{ gives = 'immaterial', add = '1D6' }]");
    assert_eq!(["wound 3 --magical", "fall 20", "fire --torch"].map(|it| damage(&phantom, it)), [0; 3]);
}

#[test]
fn an_effect_that_could_do_nothing_is_named() {
    for (effect, message) in [
        ("{ on = 'damage', with = 'Brodsword', add = 1 }", "Broadsword"),
        ("{ on = 'attack', with = 'ranged', add = 10 }", "ranged"),
        ("{ on = 'current hit points', add = 2 }", "major-wound"),
        ("{ gives = 'regenerates' }", "needs “add”"),
    ] {
        let rules = format!("[[nation]]\nname = 'Ilmiora'\neffects = [{effect}]");
        Sandbox::with(&[("rules/h.toml", &rules)]).refuses("check --content rules", &[message]);
    }
    holds(
        &with("effects = [{ on = 'damage', with = 'Brodsword', add = 1 }]").messages("sheet k.toml"),
        &["Broadsword"],
    );
    holds(&with("afflictions = ['Sightles']").messages("sheet k.toml"), &["did you mean Sightless"]);
}

#[test]
fn a_note_gives_the_chance_that_a_procedure_uses_at_that_time() {
    let here = with(&format!(
        "effects = [{{ on = 'See', add = -20, when = 'in the hood', usually = true }},
            {{ on = 'See', add = -30, when = 'in thick fog' }}]\n{TRAINED}"
    ));
    holds(&here.run("sheet k.toml --layout roster").replace(['\n', '\u{a0}'], " "), &["41% in the hood; 11% in"]);
    assert_eq!(chance(&here, "See --when \"in fog\""), 11);
}

#[test]
fn a_replay_command_gives_the_same_things_whatever_chose_the_campaign_and_the_edition() {
    let here = Sandbox::with(&[("c/runescribe.toml", "edition = 'elric'"), ("c/h.toml", "[manner]\nrows = ['Hums.']")]);
    for order in ["npc --content c", "npc --content c --edition classic -n 2"] {
        let first = here.run(&format!("{order} --seed 1"));
        let replay = first.lines().last().and_then(|line| line.strip_prefix("runescribe ")).unwrap();
        assert_eq!(here.run(replay), first);
    }
}
