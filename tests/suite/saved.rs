use runescribe::Thing;
use serde_json::Value;

use crate::support::*;

const PLAIN: [i64; 7] = [12; 7];

#[test]
fn saving_and_then_printing_equals_printing() {
    let here = Sandbox::new();
    for order in Thing::kinds().chain(["npc --tier master --sorcerer", "mishap --summoning"]) {
        for edition in ["classic", "elric"] {
            here.run(&format!("{order} -n 25 --seed kept --edition {edition} -o a.toml -o a.json -o a.pdf --force"));
            for saved in ["a.toml", "a.json"] {
                here.run(&format!("sheet {saved} --layout roster -o b.pdf -o b.json --force"));
                assert_eq!(here.read("a.json"), here.read("b.json"), "{order} {edition} {saved}");
                assert!(here.bytes("a.pdf") == here.bytes("b.pdf"), "{order} {edition} {saved}");
            }
        }
    }
}

/// `newer` may have gained fields, but has lost and changed none.
fn includes(newer: &Value, older: &Value) -> bool {
    match (newer, older) {
        (Value::Object(_), Value::Object(entries)) => {
            entries.iter().all(|(key, value)| key == "check" || includes(&newer[key], value))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => newer == older,
    }
}

/// As a later release writes it: with its own format and checksum, and no Parry for fists.
fn as_read_now(json: &str) -> Value {
    fn bring_up(thing: &mut Value) {
        let fields = thing.as_object_mut().unwrap();
        fields.retain(|key, _| key != "format" && key != "check");
        fields
            .get_mut("from_tables")
            .and_then(Value::as_object_mut)
            .into_iter()
            .for_each(|it| it.retain(|key, _| !key.starts_with("extra_")));
        let weapons = fields.get_mut("weapons").and_then(Value::as_array_mut).into_iter().flatten();
        weapons.filter(|weapon| weapon["kind"] == "natural").for_each(|weapon| weapon["parry"] = Value::Null);
        fields.get_mut("summoned").and_then(Value::as_array_mut).into_iter().flatten().for_each(bring_up);
    }
    let mut things: Vec<Value> = serde_json::from_str(json).unwrap();
    things.iter_mut().for_each(bring_up);
    things.into()
}

const EFFECTS: [&str; 2] = [include_str!("../format-1/effects.toml"), include_str!("../format-1/effects.json")];

#[test]
fn format_1_files_of_every_kind_open_whole() {
    let every_kind = [include_str!("../format-1/every-kind.toml"), include_str!("../format-1/every-kind.json")];
    assert!(Thing::kinds().all(|kind| every_kind[0].contains(&format!("kind = \"{kind}\""))));
    for [toml, json] in [every_kind, EFFECTS] {
        let here = Sandbox::with(&[("a.toml", toml), ("a.json", json)]);
        for file in ["a.toml", "a.json"] {
            here.run(&format!("sheet {file} -o a.pdf -o b.toml -o b.json --force"));
            for file in [file, "b.toml", "b.json"] {
                assert!(includes(&here.json(&format!("sheet {file}")).into(), &as_read_now(json)), "{file}");
            }
        }
    }
}

#[test]
fn what_format_1_kept_as_names_and_prose_still_works() {
    let here = Sandbox::with(&[("a.toml", EFFECTS[0]), ("a.json", EFFECTS[1])]);
    for file in ["a.toml", "a.json"] {
        let before = here.json(&format!("sheet {file}"));
        assert!(int(&before[0]["skills"]["See"]) > 0);
        assert_eq!(here.one(&format!("resolve skill See -c {file}#1"))["chance"], 0);
        assert_ne!(before[3]["weapons"][0]["total_damage"], before[3]["weapons"][0]["damage"]);
        assert!(list(&before[3]["bound"]).iter().any(|bound| bound["weapon"] == before[3]["weapons"][0]["name"]));
        assert!(before[4]["faculties"].to_string().contains("protected"));
        assert_eq!(before[5]["from_tables"]["variants"][0], "Ship’s captain");
        // An edit must not bring any of it in twice.
        for seed in 0..12 {
            here.run(&format!("reroll {file} --all --only history --seed {seed}"));
        }
        here.run(&format!("resolve improve Dodge -c {file}#3 --write --rolls 100,1"));
        for (before, after) in before.iter().zip(here.json(&format!("sheet {file}"))) {
            assert_eq!([&after["hit_points"], &after["move"]], [&before["hit_points"], &before["move"]]);
        }
    }
}

#[test]
fn a_figure_edited_in_json_of_format_1_is_fixed() {
    let mut things: Vec<Value> = serde_json::from_str(EFFECTS[1]).unwrap();
    things.iter_mut().for_each(|thing| thing["hit_points"] = 77.into());
    for thing in Sandbox::with(&[("a.json", &Value::from(things).to_string())]).json("sheet a.json") {
        assert_eq!(thing["overrides"], serde_json::json!({ "hit_points": 77 }));
    }
}

#[test]
fn figures_follow_an_edit_in_either_format() {
    let here = Sandbox::new();
    here.run("npc --seed 1 --nation vilmir --set STR=12,SIZ=12,DEX=12,POW=12 -o a.toml -o a.json");
    let before = here.one("sheet a.toml");
    here.edit("a.toml", "STR = 12", "STR = 17");
    here.edit("a.json", "\"STR\": 12", "\"STR\": 17");
    for file in ["a.toml", "a.json"] {
        let after = here.one(&format!("sheet {file}"));
        assert_eq!((text(&before["damage_bonus"]), text(&after["damage_bonus"])), ("0", "+1D6"));
        assert_eq!(after["skills"]["Climb"], int(&before["skills"]["Climb"]) + 5);
        assert_eq!(after["weapons"][0]["attack"], int(&before["weapons"][0]["attack"]) + 5);
    }
}

#[test]
fn a_stated_figure_overrides_the_rules_and_survives_saving() {
    let here = Sandbox::with(&[(
        "a.toml",
        &character("A", PLAIN, "hit_points = 21\npossessions = [\"A moon\"]\n[skills]\nClimb = 80\nDreaming = 33"),
    )]);
    here.run("sheet a.toml -o b.json");
    here.run("sheet b.json -o c.toml");
    let npc = here.one("sheet c.toml");
    assert_eq!(
        [
            &npc["hit_points"],
            &npc["major_wound"],
            &npc["skills"]["Climb"],
            &npc["skills"]["Dreaming"],
            &npc["skills"]["Jump"]
        ]
        .map(int),
        [21, 11, 80, 33, 10]
    );
    assert_eq!(npc["possessions"][0]["name"], "A moon");
}

#[test]
fn a_later_change_to_a_table_changes_no_saved_thing() {
    let here = Sandbox::with(&[(
        "rules/a.toml",
        "[[classic-weapon]]\nname = \"Dagger\"\ndamage = \"9D9\"\n[[nation]]\nname = \"Vilmir\"\nsanity = -30",
    )]);
    let order = "npc --seed 1 --nation vilmir --occupation priest";
    here.run(&format!("{order} -o a.toml"));
    assert_ne!(here.one(order), here.one(&format!("{order} --content rules")));
    assert_eq!(here.one(order), here.one("sheet a.toml --content rules"));
}

#[test]
fn a_file_reads_the_same_from_any_editor() {
    let clean = character("Zoë", PLAIN, "armor = \"Leather\"\nsex = \"female\"");
    let here = Sandbox::with(&[("a.toml", &clean)]);
    let expected = here.one("sheet a.toml");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    let recased = clean
        .replace("name", "Name")
        .replace("STR", "str")
        .replace("armor = \"Leather", "ARMOUR = \"leather")
        .replace("female", "Female");
    for bytes in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        recased.into_bytes(),
        utf16,
        windows,
    ] {
        here.write("a.toml", bytes);
        assert_eq!(here.one("sheet a.toml"), expected);
    }
}

#[test]
fn a_misspelt_key_and_a_newer_format_are_explained() {
    let here = Sandbox::with(&[
        ("a.toml", &character("A", PLAIN, "posessions = []")),
        ("b.toml", &character("B", PLAIN, "format = 3")),
    ]);
    here.refuses("sheet a.toml b.toml", &["a.toml:3", "did you mean possessions", "b.toml:3", "upgrade"]);
}

#[test]
fn reroll_changes_one_part_of_one_person_and_keeps_comments() {
    let here = Sandbox::new();
    here.run("npc -n 3 --seed 1 -o a.toml");
    here.write("a.toml", here.read("a.toml").replace("kind = \"npc\"", "# owes me money\nkind = \"npc\" # really"));
    let (before, mut expected) = (here.read("a.toml"), here.json("sheet a.toml"));
    here.refuses("reroll a.toml --only name", &["--pick"]);
    here.run("reroll a.toml --only name --pick 2 --seed 9");
    let after = here.json("sheet a.toml");
    assert_ne!(after[1]["name"], expected[1]["name"]);
    assert_eq!(before.lines().zip(here.read("a.toml").lines()).filter(|(old, new)| old != new).count(), 2);
    (expected[1]["name"], expected[1]["command"]) = (after[1]["name"].clone(), "".into());
    assert_eq!(after, expected);
}

#[test]
fn split_gives_each_player_a_file() {
    let here = Sandbox::new();
    here.run("npc --pc -n 5 --split --name Twin");
    assert_eq!(
        here.files("output").keys().filter(|file| file.starts_with("twin") && file.ends_with(".toml")).count(),
        5
    );
}

#[test]
fn only_our_own_untouched_printouts_are_replaced_without_force() {
    let here = Sandbox::with(&[("theirs.pdf", "%PDF-1.4")]);
    here.run("npc -o a.pdf -o a.html -o edited.html -o a.toml -o a.md");
    here.run("npc --fillable -o form.pdf");
    here.edit("edited.html", "<main>", "<main>My note");
    here.run("npc -o a.pdf -o a.html");
    for file in ["theirs.pdf", "edited.html", "a.toml", "a.md", "form.pdf"] {
        let before = here.files("");
        here.refuses(&format!("npc -o a.pdf -o {file}"), &["--force"]);
        assert!(before == here.files(""), "{file}");
        here.run(&format!("npc -o {file} --force"));
        assert_ne!(before[file], here.bytes(file));
    }
}

#[test]
fn a_typed_character_keeps_fixed_figures_through_rerolls_and_improvements() {
    let here = Sandbox::with(&[("a.toml", include_str!("../../examples/campaign/party/hero.toml"))]);
    here.run("resolve improve swim -c a.toml --write --rolls 99,5");
    holds(&here.read("a.toml"), &["Swim = 65"]);
    lacks(&here.read("a.toml"), &["[overrides]", "[training]"]);
    here.run("reroll a.toml --only weapons --seed 1");
    let hero = here.one("sheet a.toml");
    assert_eq!(
        [&hero["weapons"][0]["attack"], &hero["weapons"][0]["parry"], &hero["skills"]["Swim"]].map(int),
        [62, 55, 65]
    );
}

#[test]
fn slips_in_a_typed_character_are_mended_or_named() {
    let typed = |rest: &str| Sandbox::with(&[("a.toml", &character("A", PLAIN, rest))]);
    typed("weapons = [\"Brodsword\"]").refuses("sheet a.toml", &["a.toml:3", "Broadsword"]);
    typed("armor = \"Lether\"").refuses("sheet a.toml", &["a.toml:3", "Leather"]);
    typed("[skills]\nhit_points = 20").refuses("sheet a.toml", &["a.toml:4", "not a skill"]);
    assert_eq!(
        typed("weapons = [\"Broadsword\"]\n[skills]\nbroadsword = 80").one("sheet a.toml")["weapons"][0]["attack"],
        80
    );
}

#[test]
fn a_long_file_is_read_whole_and_its_mistakes_are_placed() {
    let one = |rest: &str| format!("[[thing]]\n{}", character("A", PLAIN, rest));
    let quoted = format!("notes = \"\"\"{}\"\"\"", "\n[[thing]]".repeat(70));
    let here = Sandbox::with(&[("a.toml", &one("").repeat(200)), ("b.toml", &(one(&quoted) + &one("")))]);
    assert_eq!([here.json("sheet a.toml").len(), here.json("sheet b.toml").len()], [200, 2]);
    here.write("a.toml", one("").repeat(200) + &one("agee = 3"));
    here.refuses("sheet a.toml", &["a.toml:804"]);
}
