//! `reroll` and `--write` change what they say, and no other byte.

use crate::support::*;

const PARTS: [&str; 9] =
    ["name", "looks", "manner", "motive", "secret", "history", "gear", "weapons", "characteristics"];
const SCORES: &str = "characteristics = { STR = 14, CON = 13, SIZ = 12, INT = 12, POW = 11, DEX = 15, CHA = 10 }";

/// One person, typed in each way that the formats allow, with a numbered comment wherever one can stand.
fn typed() -> Vec<(&'static str, String)> {
    let headed = "# c1\nName = 'K' # c2\nlook = \"\"\"\nTall\n\"\"\" # c3\npossessions = 'rope' # c4\n\n\
        [characteristics] # c5\nstr = 14 # c6\ncon = 13\nsiz = 12\nint = 12\npow = 11\ndex = 15\ncha = 10\n\n\
        # c7\n[[weapons]] # c8\nname = 'Broadsword' # c9\nattack = 30\n\n# c10\n[[weapons]]\nname = 'Sling'\n# c11\n[[weapons]]\nname = 'Kick'\n\n\
        [armor] # c12\nname = 'Leather' # c13\n[skills]\n'Tie Knots' = 20 # c14";
    let inline = format!(
        "[[thing]] # c1\nname='K'\n{SCORES} # c2\nskills.Orate = 5 # c3\narmor = 'Leather' # c4\nweapons = [ # c5\n  \
        'Broadsword', # c6\n  # c7\n  {{ name = 'Sling', training = 9 }} # c8\n]\npossessions = ['a', 'b', # c9\n 'c', 'd', 'e', 'f', 'g', 'h']\n"
    );
    let json = "// c1\n{ \"name\": \"K\", // c2\n\"characteristics\": {\"STR\":14, /* c3 */ \"CON\":13,\"SIZ\":12,\"INT\":12,\"POW\":11,\"DEX\":15,\"CHA\":10},\n\
        \"weapons\": [{\"name\": \"Broadsword\", \"attack\": 30} /* c4 */, \"Sling\", \"Kick\" // c5\n], \"possessions\": [] /* c6 */ }";
    vec![
        ("k.toml", headed.into()),
        ("k.toml", inline),
        ("k.json", json.into()),
        ("k.toml", format!("name = 'K'\n{SCORES}\nweapons = 'Broadsword'")),
    ]
}

fn comments(text: &str) -> Vec<String> {
    regex_lite::Regex::new(r"(#|//|/\*) c\d+").unwrap().find_iter(text).map(|found| found.as_str().into()).collect()
}

#[test]
fn every_part_can_be_rerolled_in_every_layout_and_every_comment_stays() {
    for (file, text) in typed() {
        for seed in 0..3 {
            let here = Sandbox::with(&[(file, &text)]);
            here.run(&format!("sheet {file} -o plain.toml"));
            for part in PARTS {
                for file in [file, "plain.toml"] {
                    here.run(&format!("reroll {file} --only {part} --seed {seed}"));
                }
                assert_eq!(comments(&here.read(file)), comments(&text), "{part}:\n{}", here.read(file));
                assert_eq!(
                    here.run(&format!("sheet {file} --gm")),
                    here.run("sheet plain.toml --gm"),
                    "{part}:\n{}",
                    here.read(file)
                );
            }
        }
    }
}

#[test]
fn every_part_of_a_saved_person_can_be_rerolled_in_both_formats_and_editions() {
    for edition in ["classic", "elric"] {
        let here = Sandbox::new();
        here.run(&format!("npc -n 12 --tier veteran --seed 1 --edition {edition} -o a.toml -o a.json"));
        for part in PARTS {
            ["a.toml", "a.json"]
                .iter()
                .for_each(|file| _ = here.run(&format!("reroll {file} --all --only {part} --seed 2")));
            assert_eq!(here.json("sheet a.toml"), here.json("sheet a.json"), "{part}");
            assert_eq!(
                serde_json::from_str::<Vec<serde_json::Value>>(&here.read("a.json")).unwrap(),
                here.json("sheet a.json"),
                "{part}"
            );
        }
    }
}

#[test]
fn an_improvement_changes_one_number_in_any_encoding() {
    let text = format!(
        "# Café\r\nname = 'Éowyn'\n{SCORES}\r\n[[weapons]]\r\nname   =\t'Broadsword'\nattack=  30# é\n[skills]\nOrate = 20"
    );
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [Encode; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        latin,
        |text| [text.as_bytes(), b"\n# caf\xe9"].concat(),
    ];
    for encode in encodings {
        let here = Sandbox::new();
        here.write("k.toml", encode(&text));
        holds(
            &here.messages("resolve improve Broadsword -c k.toml --write --rolls 99,5"),
            &["Wrote k.toml", "Broadsword attack goes from 30 to 35"],
        );
        here.run("resolve improve Oratory -c k.toml --write --rolls 99,2");
        assert_eq!(here.bytes("k.toml"), encode(&text.replace("30#", "35#").replace("= 20", "= 22")));
    }
}

#[test]
fn a_figure_edited_in_json_stays_fixed_through_an_edit() {
    let here = Sandbox::new();
    here.run("npc --seed 1 -o a.json");
    let points = int(&here.one("sheet a.json")["hit_points"]);
    here.edit("a.json", &format!("\"hit_points\": {points}"), "\"hit_points\": 77");
    for edit in [
        "reroll a.json --only name",
        "resolve improve Climb -c a.json --write --rolls 100,3",
        "reroll a.json --only characteristics",
    ] {
        here.run(edit);
        assert_eq!(here.one("sheet a.json")["hit_points"], 77, "{edit}");
    }
}

#[test]
fn nothing_is_written_unless_it_can_be_and_something_changed() {
    let here = Sandbox::with(&[("k.toml", &character("K", [12; 7], ""))]);
    let before = here.read("k.toml");
    let said = here.messages("resolve improve Climb -c k.toml --write --rolls 1");
    assert!(said.contains("Nothing changed") && !said.contains("Wrote"), "{said}");
    here.refuses("resolve improve POW --pow 3 --rolls 7 -c k.toml --write", &["nothing was written"]);
    let mut permissions = here.path("k.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(here.path("k.toml"), permissions).unwrap();
    here.refuses("reroll k.toml --only name", &["read-only"]);
    here.refuses("resolve improve Climb -c k.toml --write --rolls 99,5", &["read-only"]);
    assert_eq!(here.read("k.toml"), before);
}

#[test]
fn of_edits_made_at_once_each_that_succeeds_is_kept() {
    let here = Sandbox::new();
    here.run("npc -n 8 --seed c -o k.toml");
    let before = here.json("sheet k.toml");
    let start = |at| {
        here.command(&format!("reroll k.toml#{at} --only name")).stderr(std::process::Stdio::null()).spawn().unwrap()
    };
    let done: Vec<bool> =
        (1..=8).map(start).collect::<Vec<_>>().into_iter().map(|mut edit| edit.wait().unwrap().success()).collect();
    let changed: Vec<bool> =
        here.json("sheet k.toml").iter().zip(&before).map(|(new, old)| new["name"] != old["name"]).collect();
    assert!(done == changed && done.contains(&true), "{done:?} {changed:?}");
}

#[test]
fn rerolled_weapons_take_the_chances_of_the_old_ones_most_like_them() {
    let arms = "weapons = [{ name = 'Target shield', parry = 60 }, 'Broadsword', { name = 'Dagger', attack = 30 }]\n[skills]\nBroadsword = 80\n'Broadsword parry' = 70";
    for (class, seed) in
        ["Warrior", "Thief", "Pirate Queen"].into_iter().flat_map(|class| (0..6).map(move |seed| (class, seed)))
    {
        let here = Sandbox::with(&[("k.toml", &character("K", [14; 7], &format!("class = '{class}'\n{arms}")))]);
        here.run(&format!("reroll k.toml --only weapons --seed {seed}"));
        let weapons = &here.one("sheet k.toml")["weapons"];
        assert_eq!([&weapons[0]["parry"], &weapons[1]["attack"], &weapons[2]["attack"]], [60, 80, 30], "{weapons}");
        assert!(weapons[0]["kind"] == "shield" && weapons[1]["name"] != "Dagger", "{weapons}");
    }
}
