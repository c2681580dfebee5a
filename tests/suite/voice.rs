//! Tones, lines that do not repeat, and prose that agrees with the figures.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::*;

const LINES: [&str; 5] = ["look", "manner", "motive", "secret", "history"];

/// Without the names, places and numbers that markers write, so that one row always gives the same.
fn gist(line: &Value) -> String {
    let words = text(line).split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3);
    let plain = words.filter(|word| word.chars().all(char::is_lowercase) && !["himself", "herself"].contains(word));
    plain.collect::<Vec<_>>().join(" ")
}

fn assert_no_repeats(things: &[Value], lines: &[&str]) {
    for line in lines {
        let mut seen = BTreeSet::new();
        things
            .iter()
            .for_each(|thing| assert!(seen.insert(gist(&thing[line])), "{}: {}", thing["command"], thing[line]));
    }
}

fn with_manners(settings: &str) -> Sandbox {
    let rules = "[manner]\nrows = ['Weeps.', { text = 'Giggles.', tone = 'wry' }]";
    Sandbox::with(&[("runescribe.toml", &format!("content = '.'\n{settings}")), ("rules.toml", rules)])
}

#[test]
fn wry_rows_come_up_only_when_they_are_asked_for() {
    let giggles = |here: &Sandbox, line: &str| {
        let output = here.run(line);
        holds(&output, &["Weeps."]);
        output.contains("Giggles.")
    };
    let (grim, wry) = (with_manners(""), with_manners("tone = 'wry'"));
    for line in ["npc -n 30 --seed 1", "roll manner -n 30 --seed 1", "odds manner", "export manner --to obsidian"] {
        assert!(!giggles(&grim, line) && giggles(&wry, line), "{line}");
    }
    assert!(giggles(&grim, "npc -n 30 --seed 1 --tone wry") && !giggles(&wry, "npc -n 30 --seed 1 --tone grim"));
    for (heading, entry, option, is_wry) in [
        ("", "", "", false),
        ("tone = 'wry'", "", "", true),
        ("", ", tone = 'wry'", "", true),
        ("", "", "--tone wry", true),
        ("tone = 'wry'", "", "--tone grim", false),
        ("tone = 'wry'", ", tone = 'grim'", "", false),
    ] {
        grim.write(
            "plan.toml",
            format!("{heading}\n[[scene]]\ntitle = 'A'\nentries = [{{ kind = 'npc', count = 30{entry} }}]"),
        );
        assert_eq!(giggles(&grim, &format!("prep plan.toml {option}")), is_wry, "{heading}{entry}{option}");
    }
}

#[test]
fn every_generator_takes_a_tone_and_its_command_replays_it() {
    for (settings, tone) in [("", "wry"), ("tone = 'wry'", "grim")] {
        let here = with_manners(settings);
        for kind in ["npc", "creature", "chaos-beast", "demon", "treasure", "mishap", "potion"] {
            let command = &here.one(&format!("{kind} --tone {tone} --seed 1"))["command"];
            assert_eq!(*command, format!("{kind} --tone {tone}"));
        }
    }
}

#[test]
fn the_grim_pools_are_large() {
    let here = Sandbox::new();
    for (table, least) in
        [("look", 248), ("manner", 238), ("motive", 268), ("secret", 268), ("history", 200), ("curio", 165)]
    {
        assert!(here.json(&format!("odds {table}")).len() >= least, "{table}");
    }
}

#[test]
fn a_batch_of_24_repeats_no_line() {
    let here = Sandbox::new();
    for order in [
        "",
        "--archetype city-guard",
        "--nation melnibone --tier master",
        "--nation nadsokor",
        "--edition elric --tone wry",
    ] {
        for seed in 0..8 {
            assert_no_repeats(&here.json(&format!("npc {order} -n 24 --seed {seed}")), &LINES);
        }
    }
}

#[test]
fn a_scene_repeats_no_line_and_a_clash_changes_only_that_line() {
    let plan =
        |entries: &str| Sandbox::with(&[("plan.toml", &format!("[[scene]]\ntitle = 'A'\nentries = [{entries}]"))]);
    let (guards, thugs) =
        ("{ kind = 'npc', archetype = 'guard', count = 24 }", "{ kind = 'npc', archetype = 'thug', count = 24 }");
    let here = plan(&format!("{guards}, {thugs}"));
    let (both, alone) = (here.json("prep plan.toml"), plan(thugs).json("prep plan.toml"));
    assert_no_repeats(&both, &LINES);
    assert_eq!(both[..24], plan(guards).json("prep plan.toml"));
    let mut changed = 0;
    for (after, before) in both[24..].iter().zip(&alone) {
        ["name", "characteristics", "weapons", "money"].into_iter().for_each(|key| assert_eq!(after[key], before[key]));
        changed += LINES.iter().filter(|&line| after[line] != before[line]).count();
    }
    assert!((1..60).contains(&changed), "{changed}");
    let for_players = here.run("prep plan.toml --player --format md");
    both.iter().for_each(|person| holds(&for_players, &[text(&person["look"])]));
}

#[test]
fn no_row_holds_a_thing_of_our_world() {
    const OURS: [&str; 14] = [
        "nun",
        "nuns",
        "wimple",
        "parish",
        "university",
        "bishop",
        "vicar",
        "tobacco",
        "tea",
        "potato",
        "pistol",
        "spectacles",
        "sunday",
        "musket",
    ];
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("content");
    for folder in ["people", "creatures", "sorcery", "treasure"] {
        for file in std::fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            let text = std::fs::read_to_string(&file).unwrap().to_lowercase();
            let found: Vec<&str> =
                text.split(|c: char| !c.is_alphabetic()).filter(|word| OURS.contains(word)).collect();
            assert!(found.is_empty(), "{}: {found:?}", file.display());
        }
    }
}

#[test]
fn what_cannot_be_seen_or_cut_is_not_described_as_if_it_could() {
    let rules = "[beast-description]\nrows = [{ text = 'Seen.', when = '!invisible' }, { text = 'Heard.', when = 'invisible' }]";
    let here = Sandbox::with(&[("c/rules.toml", rules)]);
    for beast in here.json("chaos-beast -n 600 --seed 1 --content c") {
        let has = |faculty: &str| list(&beast["faculties"]).iter().any(|own| own["name"] == faculty);
        assert_eq!(beast["description"], if has("Invisibility") { "Heard." } else { "Seen." });
        if has("Immateriality") {
            assert!(beast["armor"].is_null());
            lacks(text(&beast["weakness"]), &["blade", "severed", "damage"]);
        }
    }
    let frames = here.run("copy beast-description -o -");
    let frames: Vec<&str> = frames.lines().filter(|line| line.starts_with("  ") && line.contains('"')).collect();
    assert!(frames.len() >= 48);
    frames.into_iter().for_each(|frame| holds(frame, &["invisible"]));
}

#[test]
fn mishaps_are_whole_sentences_with_many_endings() {
    for order in ["", "--test", "--summoning", "--necromancy", "--edition elric"] {
        let mut endings: BTreeMap<String, usize> = BTreeMap::new();
        each(&format!("mishap {order} -n 600 --seed 1"), |mishap| {
            for change in list(&mishap["changes"]).iter().map(|change| text(&change["text"])) {
                lacks(change, &["called the", "Ours:", "  ", "a moment.", " the the "]);
                assert!(
                    change.matches(" to the north").count() + change.matches(" to the south").count() < 2,
                    "{change}"
                );
                assert!(!(change.contains("POW ×") && change.contains("no resisting")), "{change}");
                let last = change.rsplit(". ").next().unwrap();
                *endings
                    .entry(last.split(' ').take(5).collect::<String>().replace(char::is_numeric, ""))
                    .or_default() += 1;
            }
        });
        assert!(endings.values().max().unwrap() * 5 < endings.values().sum(), "{order}: {endings:?}");
    }
}

#[test]
fn silver_dragons_and_gold_are_rare() {
    let mut holding = [0; 2];
    each("treasure --size chest -n 400 --seed 1", |chest| {
        let has = |coin: &str| {
            list(&chest["items"]).iter().any(|it| it["type"] == "coins" && text(&it["name"]).contains(coin))
        };
        holding[0] += usize::from(has("dragon"));
        holding[1] += usize::from(has("gold"));
    });
    assert!(holding[0] < 40 && holding[1] < 120, "{holding:?}");
}

#[test]
fn a_setting_holds_its_treasure_and_names_it() {
    let rules = "[treasure-setting-chest]\nreplace = true\nrows = [
        { name = 'The Hearth', text = 'A hearth.', when = 'light', tags = ['hearth'] },
        { name = 'The Barn', text = 'A barn.', when = '!light' }]
        [treasure-catch]\nrows = [{ text = 'Soot.', when = 'hearth' }, { text = 'Rats.', when = '!hearth' }]";
    let here = Sandbox::with(&[("c/rules.toml", rules)]);
    let chests = here.json("treasure --size chest --value 600 -n 200 --seed 1 --content c");
    for chest in &chests {
        let story = ["name", "description", "secret"].map(|key| text(&chest[key]));
        let is_small = list(&chest["items"]).iter().map(|item| int(&item["enc"])).sum::<i64>() <= 4;
        assert!(
            story == ["The Barn", "A barn.", "Rats."] || (is_small && story == ["The Hearth", "A hearth.", "Soot."])
        );
    }
    assert_eq!(chests.iter().map(|chest| text(&chest["name"])).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn potions_in_a_batch_differ_in_maker_and_effect() {
    let here = Sandbox::with(&[("c/rules.toml", "[potion-name]\nrows = ['{maker}']")]);
    for seed in 0..10 {
        let potions = here.json(&format!("potion -n 6 --seed {seed} --content c"));
        let kind = |potion: &Value| match text(&potion["effect"]) {
            poison if poison.contains("POT") => poison.split(". ").nth(1).unwrap().to_owned(),
            other => other.split([' ', ',']).nth(1).unwrap().to_owned(),
        };
        assert_eq!(potions.iter().map(kind).collect::<BTreeSet<_>>().len(), 6);
        assert_eq!(potions.iter().map(|potion| text(&potion["name"])).collect::<BTreeSet<_>>().len(), 6);
    }
}

#[test]
fn no_two_lines_of_a_result_are_about_one_thing() {
    let rows = |table: &str| {
        format!("[{table}]\nrows = [{{ text = 'Mother.', about = ['mother'], weight = 9 }}, 'Other.', 'Another.']\n")
    };
    let here = Sandbox::with(&[("c/rules.toml", &["history", "look", "motive", "secret"].map(rows).concat())]);
    let mothers = |person: &Value| {
        ["history", "look", "motive", "secret"].iter().filter(|line| person[line] == "Mother.").count()
    };
    assert_eq!(here.json("npc -n 200 --seed 1 --content c").iter().map(mothers).max(), Some(1));
}

#[test]
fn a_purse_is_light_and_no_treasure_holds_the_same_thing_twice() {
    for edition in ["classic", "elric"] {
        let mut light = 0;
        each(&format!("treasure --size purse -n 400 --edition {edition} --seed 1"), |purse| {
            light += usize::from(purse["encumbrance"].as_i64().unwrap() <= 4);
            let texts: Vec<&str> =
                list(&purse["items"]).iter().map(|it| text(&it["text"])).filter(|it| !it.is_empty()).collect();
            assert_eq!(texts.iter().collect::<BTreeSet<_>>().len(), texts.len(), "{texts:?}");
        });
        assert!(light > 360, "{edition}: {light}");
    }
}

#[test]
fn no_beast_has_a_penalty_to_its_blows_and_every_seen_one_shows_its_parts() {
    let parts = ["body", "head", "limb", "hide"];
    let row = |part| {
        format!("[beast-{part}]\nreplace = true\nrows = [{{ name = 'A', text = 'a', sight = 'See its {part}.' }}]\n")
    };
    let here = Sandbox::with(&[("c/rules.toml", &parts.map(row).concat())]);
    for beast in here.json("chaos-beast -n 200 --seed 1 --content c") {
        let is_seen = list(&beast["faculties"]).iter().all(|faculty| faculty["name"] != "Invisibility");
        let shown =
            parts.iter().filter(|part| text(&beast["description"]).contains(&format!("See its {part}."))).count();
        assert_eq!(shown, if is_seen { 4 } else { 0 }, "{}", beast["description"]);
    }
    each("chaos-beast -n 400 --tier common --seed 1", |beast| {
        list(&beast["attacks"]).iter().for_each(|attack| lacks(text(&attack["total_damage"]), &["-1D"]));
    });
}
