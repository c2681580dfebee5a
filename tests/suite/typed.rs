//! Characters as players type them.

use crate::support::*;

fn typed(rest: &str) -> Sandbox {
    Sandbox::with(&[("k.toml", &character("K", [12; 7], rest))])
}

#[test]
fn a_name_from_another_printing_is_the_known_one() {
    let skills = "weapons = ['heater shield']\n[skills]\n'Tie Knots' = 60\n'move quietly' = 44\nOrate = 33\nScent = 22";
    let (classic, elric) =
        (typed(skills).one("sheet k.toml"), typed(&format!("edition = 'elric'\n{skills}")).one("sheet k.toml"));
    assert_eq!(
        ["Tie Knot", "Move Silently", "Oratory", "Smell"].map(|name| int(&classic["skills"][name])),
        [60, 44, 33, 22]
    );
    assert_eq!(
        ["Tie Knots", "Move Quietly", "Oratory", "Scent/Taste", "Sailing"].map(|name| int(&elric["skills"][name])),
        [60, 44, 33, 22, 15]
    );
    assert_eq!([&classic["weapons"][0]["damage"], &elric["weapons"][0]["damage"]], ["1D6", "1D4"]);
}

#[test]
fn two_weapons_of_one_name_keep_and_improve_their_own_chances() {
    let here = typed("weapons = [{ name = 'Dagger', attack = 70 }, { name = 'Dagger', attack = 20 }, 'Dagger']");
    here.run("resolve improve \"Dagger (2)\" -c k.toml --write --rolls 99,5");
    here.run("sheet k.toml -o k.json -o again.toml");
    for file in ["k.toml", "k.json", "again.toml"] {
        let attacks: Vec<i64> =
            list(&here.one(&format!("sheet {file}"))["weapons"]).iter().map(|weapon| int(&weapon["attack"])).collect();
        assert_eq!(attacks, [70, 25, 70], "{file}");
    }
}

#[test]
fn a_near_miss_and_a_missing_figure_are_reported_with_their_lines() {
    for (rest, said) in [
        ("skills = { Clmb = 40 }", "did you mean Climb?"),
        ("skills = { Swiming = 40, Tracks = 5 }", "did you mean Track?"),
        ("nation = 'Vilmer'", "did you mean Vilmir?"),
        ("occupations = ['Warior']", "did you mean Warrior?"),
        ("weapons = ['Boathook']", "“Boathook” has no damage"),
        ("armor = 'Sealskin'", "“Sealskin” has no protection"),
        ("spells = ['Mind Eel']", "“Mind Eel” has no cost"),
    ] {
        holds(&typed(rest).messages("sheet k.toml"), &["k.toml:3", said]);
        holds(&typed(rest).messages("check ."), &[said]);
    }
    let own = typed("skills = { 'Read Tides' = 40 }\npossessions = [{ name = 'Ruby', value = 500 }]");
    assert_eq!(own.messages("sheet k.toml"), "");
    holds(&own.run("sheet k.toml"), &["Ruby (worth 500)"]);
}

#[test]
fn figures_that_cannot_be_are_refused_in_one_run() {
    let rest = "height = -5\nweight = 0\nsanity = 140\nhit_points = -1\nsorcery = { rank = 9 }\nskills = { Climb = -4 }\npossessions = [{ name = 'a', enc = -1 }]";
    typed(rest).refuses(
        "sheet k.toml",
        &[":3: “height”", ":4: “weight”", ":5: “sanity”", ":6: “hit_points”", ":7: “rank”", ":8: “Climb”", ":9: “enc”"],
    );
}

#[test]
fn a_hint_lists_every_valid_key_and_never_the_one_that_it_rejects() {
    for (rest, key, valid) in [
        ("possessions = [{ name = 'a', weight = 2 }]", "weight", &["name", "enc", "packed", "value"][..]),
        ("cult = { god = 'Arioch', sanity = 2 }", "sanity", &["elan", "vow"]),
        ("zzz = 1", "zzz", &["name", "training", "overrides", "hit_points", "skills"]),
    ] {
        let said = String::from_utf8(typed(rest).command("sheet k.toml").output().unwrap().stderr).unwrap();
        let hint = said.split_once("hint: ").unwrap().1;
        holds(hint, valid);
        lacks(hint, &[key, "…"]);
    }
}

#[test]
fn a_hash_or_a_dot_may_be_part_of_a_name_and_no_name_is_a_device() {
    let here = Sandbox::new();
    here.run("npc -n 2 -o \"pcs #1.toml\"");
    for line in [
        "reroll @ --only name",
        "sheet @",
        "resolve skill Climb -c @",
        "demon --summoner @",
        "fight @ --against @ -n 5",
    ] {
        here.run(&line.replace('@', "\"pcs #1.toml#2\""));
    }
    for name in ["Con", "COM7", "lpt3", "Nul"] {
        here.run(&format!("npc --name {name} --split -o v1.2"));
    }
    assert_eq!(
        here.files("v1.2").into_keys().collect::<Vec<_>>(),
        ["npc-com7.toml", "npc-con.toml", "npc-lpt3.toml", "npc-nul.toml"]
    );
    here.refuses("export v1.2/npc-con.toml --to foundry", &["not a file of tables"]);
}
