//! Tables as GMs write them.

use std::collections::BTreeSet;

use crate::support::*;

fn at(file: &str, bytes: impl AsRef<[u8]>, roll: i64) -> String {
    let here = Sandbox::new();
    here.write(file, bytes);
    text(&here.one(&format!("roll {file} --at={roll}"))["text"]).into()
}

#[test]
fn one_table_reads_the_same_however_it_is_written() {
    let written = [
        ("a.md", "| d100 | Omen |\n|---|---|\n| 01-40 | Crows |\n| 41-95 | Café ash |\n| 96-00 | Comet |"),
        ("a.md", "| d% | Omen |\n|---|---|\n| **01–40** | Crows |\n| 41 — 95 | Café ash |\n| 96−100 | Comet |\n^omens"),
        (
            "a.md",
            "# Omens\r\n\r\n| | |\r\n|-|-|\r\n| Roll | Omen |\r\n| 1 to 40 | Crows |\r\n| 41-95 | Café ash |\r\n| 96+ | Comet |",
        ),
        ("a.md", "| dice: 1d100 | Omen |\n|-|-|\n| 40 or less | Crows |\n| 41-95 | Café ash |\n| 96 or more | Comet |"),
        (
            "a.md",
            "| d100 | Omen | d100 | Omen |\n|-|-|-|-|\n| 01-40 | Crows | 96-00 | Comet |\n| 41-95 | Café ash | | |",
        ),
        ("a.md", "| d100 | Omen |\n|-|-|\n| 01-40% | Crows |\n| 41-95% | Café ash |\n| 96-100% | Comet |"),
        ("a.csv", "Roll,Omen\n1-40,Crows\n41-95,Café ash\n96-100,Comet"),
        (
            "a.csv",
            "\u{feff}Omens of the north;\r\n;\r\nD100;Omen\r\n1-40;Crows\r\n;\r\n41-95;\"Café ash\"\r\n96-00;Comet\r\n",
        ),
        ("a.csv", "1-40,Crows\n41-95,Café ash\n96-100,Comet"),
        ("a.tsv", "Roll\tOmen\n1-40\tCrows\n41-95\tCafé ash\n96-100\tComet"),
        ("a.txt", "Omens\n\n01-40 Crows\n41-95 Café\nash\n96-00 Comet"),
    ];
    for (file, table) in written {
        assert_eq!(
            [1, 40, 41, 95, 96, 100].map(|roll| at(file, table, roll)),
            ["Crows", "Crows", "Café ash", "Café ash", "Comet", "Comet"],
            "{table}"
        );
    }
    let table = written[6].1;
    assert_eq!(at("a.csv", table.chars().map(|c| c as u8).collect::<Vec<_>>(), 50), "Café ash");
    assert_eq!(
        at("a.csv", format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), 50),
        "Café ash"
    );
}

#[test]
fn the_die_comes_from_the_header_or_from_the_rolls() {
    let chances = |table: &str| {
        Sandbox::with(&[("a.md", table)])
            .json("odds a.md")
            .iter()
            .map(|row| format!("{}/{}", text(&row["ways"]), text(&row["out_of"])))
            .collect::<Vec<_>>()
    };
    assert_eq!(chances("| Roll | R |\n|-|-|\n| 2-6 | low |\n| 7 | seven |\n| 8-12 | high |"), ["5/12", "1/6", "5/12"]);
    assert_eq!(chances("| d66 | R |\n|-|-|\n| 11-26 | low |\n| 31-66 | high |"), ["1/3", "2/3"]);
    assert_eq!(chances("| 1d6-3 | R |\n|-|-|\n| -2 to -1 | low |\n| 0-3 | high |"), ["1/3", "2/3"]);
    assert_eq!(chances("| 1d6-3 | R |\n|-|-|\n| -2–-1 | low |\n| 0-3 | high |"), ["1/3", "2/3"]);
    assert_eq!(chances("| d4 | R |\n|-|-|\n| 1 or 2 | a |\n| 3.0 | b |\n| 4 | c |"), ["1/2", "1/4", "1/4"]);
    assert_eq!(chances("| Chance | R |\n|-|-|\n| 90% | a |\n| 10% | b |"), ["9/10", "1/10"]);
    assert_eq!(chances("1. A\n2-5. B\n6. C"), ["1/6", "2/3", "1/6"]);
    assert_eq!(chances("- ash\n- bone\n- coal"), ["1/3"; 3]);
}

#[test]
fn several_columns_and_dice_in_a_result_are_shown() {
    holds(&at("a.csv", "d2,Who,Wants\n1,A monk,Alms\n2,A spy,Maps", 2), &["A spy", "Maps"]);
    holds(&at("a.csv", "d2,Who\n1,2d1 × 100 coins\n2,None", 1), &["(200)"]);
    holds(&at("a.csv", "d2,Who\n1,3d1 wolves\n2,None", 1), &["3d1", "(3)", "wolves"]);
}

#[test]
fn rolls_nest_across_headings_blocks_and_files() {
    let here = Sandbox::with(&[
        ("a.md", "## Road\n- A `dice: [[Beasts^cats]]` and {@Weather}\n\n## Weather\n- rain"),
        ("Beasts.md", "| d1 | Cat |\n|-|-|\n| 1 | lynx |\n^cats"),
    ]);
    assert_eq!(here.one("roll a.md#Road")["text"], "A lynx and rain");
    assert_eq!(here.one("roll a.md#2")["text"], "rain");
    assert_eq!(here.one("roll Beasts.md#^cats")["text"], "lynx");
}

#[test]
fn a_faulty_table_is_refused_with_its_line_and_spoils_no_other() {
    let file = "## Gap\n| d6 | R |\n|-|-|\n| 1-2 | a |\n| 4-6 | b |\n\n## Overlap\n| d6 | R |\n|-|-|\n| 1-3 | a |\n| 3-6 | b |\n\n## Loop\n- {@Loop}\n\n## Sound\n- fine";
    let here = Sandbox::with(&[("a.md", file)]);
    here.refuses("roll a.md#Gap", &["a.md:", "3"]);
    here.refuses("roll a.md#Overlap", &["a.md:11", "3"]);
    here.refuses("roll a.md#Loop", &["a.md:14", "never ends"]);
    here.refuses("roll a.md#Suond", &["Sound"]);
    assert_eq!(here.one("roll a.md#Sound")["text"], "fine");
}

#[test]
fn unique_draws_no_row_twice() {
    let here = Sandbox::new();
    assert_eq!(
        here.json("roll nation -n 20 --unique").iter().map(|row| text(&row["text"])).collect::<BTreeSet<_>>().len(),
        20
    );
    here.refuses("roll nation -n 21 --unique", &["only 20"]);
}

#[test]
fn exports_take_each_tools_form() {
    let here = Sandbox::with(&[
        ("bell.md", "| 2d6 | R |\n|-|-|\n| 2 | <Name> [x] a--b |\n| 3-12 | rest |"),
        ("cent.md", "| d100 | R |\n|-|-|\n| 01-95 | a |\n| 96-00 | b |"),
    ]);
    let foundry: serde_json::Value = serde_json::from_str(&here.run("export bell.md --to foundry")).unwrap();
    assert!(foundry["formula"] == "2d6" && text(&foundry["_stats"]["coreVersion"]).starts_with("13."));
    assert_eq!(foundry["results"][1]["range"], serde_json::json!([3, 12]));
    holds(text(&foundry["results"][0]["description"]), &["&lt;Name&gt;"]);
    holds(&here.run("export bell.md --to roll20"), &["<%%91%%>x<%%93%%> a<%%-%%>b --1 --", "--rest --35 --"]);
    here.run("export cent.md --to obsidian -o again.md");
    holds(&here.read("again.md"), &["dice: 1d100", "| 96-100 |"]);
    assert_eq!(here.json("odds again.md"), here.json("odds cent.md"));
}

#[test]
fn a_first_line_is_a_header_only_if_it_is_unlike_the_rows() {
    for (text, first) in [
        ("Sword,10\nAxe,20", "Sword; 10"),
        ("Ann;Smith\nBo;Dyer\nCy;Smith", "Ann; Smith"),
        ("Arm,Cost\nAxe,20\nBow,5", "Arm: Axe; Cost: 20"),
    ] {
        assert_eq!(at("a.csv", text, 1), first);
    }
}

#[test]
fn dice_read_by_their_digits_and_rolls_that_stop_short() {
    let digits = || (1..=6).flat_map(|a| (1..=6).flat_map(move |b| (1..=6).map(move |c| 100 * a + 10 * b + c)));
    let rows: String = digits().map(|roll| format!("{roll},r{roll}\n")).collect();
    for header in ["d666,R\n", "Roll,R\n"] {
        let odds = Sandbox::with(&[("a.csv", &format!("{header}{rows}"))]).json("odds a.csv");
        assert!(odds.len() == 216 && odds.iter().all(|row| row["out_of"] == "216"), "{header}");
    }
    assert_eq!(Sandbox::with(&[("a.csv", "d66,R\n1-33,a\n34-66,b")]).one("odds a.csv")["probability"], 0.5);
    for text in ["Roll,R\n01–50,a\n51–99,b", "01-50,a\n51-99,b"] {
        Sandbox::with(&[("a.csv", text)]).refuses("roll a.csv", &["end at 99", "D100"]);
    }
    assert_eq!(at("a.csv", "D99,R\n01–50,a\n51–99,b", 99), "b");
    Sandbox::with(&[("a.csv", "Roll,R\n0-2147483647,x")]).refuses("roll a.csv", &["which dice"]);
}

#[test]
fn a_new_header_starts_a_new_table_and_a_repeated_one_does_not() {
    let here = Sandbox::with(&[
        (
            "a.md",
            "| d2 | Mood |\n|-|-|\n| 1 | Grim |\n| 2 | Wary |\n| **d3** | **Vice** |\n| 1 | Dice |\n| 2-3 | Lotus |",
        ),
        ("b.csv", "d2,Mood\n1,Grim\n2,Wary\n\nd3,Vice\n1,Dice\nd3,Vice\n2-3,Lotus"),
        ("c.md", "| d4 | Trade | | |\n|-|-|-|-|\n| 1 | Cooper | 3 | Lotus |\n| 2 | Dyer | 4 | Tanner |"),
    ]);
    for table in ["a.md#2", "a.md#Vice", "b.csv#2", "b.csv#vice", "c.md"] {
        assert_eq!(here.one(&format!("roll {table} --at 3"))["text"], "Lotus");
    }
    here.run("site --content . --no-pdf");
    assert_eq!(here.read("output/site/campaign/a.html").matches("<figure class=\"table\" id").count(), 2);
}

#[test]
fn a_row_that_says_to_roll_again_does() {
    for (row, count) in [
        ("Roll twice", 2),
        ("Roll twice on this table, ignoring this result.", 2),
        ("roll 3 times", 3),
        ("Reroll", 1),
        ("Roll twice on the Loot table", 0),
        ("Roll twice and take the worse", 0),
        ("Roll twice and use both", 2),
        ("Roll", 0),
    ] {
        let result = at("a.csv", format!("d4,Met\n1,rat\n2,rat\n3,rat\n4,\"{row}\""), 4);
        assert_eq!(result.matches("rat").count(), count, "{row}: {result}");
    }
}

#[test]
fn dice_rollers_counts_and_columns_are_followed() {
    let people = "| Name | Job |\n|-|-|\n| Ann | Smith |\n| Bo | Smith |\n\n^p";
    for (formula, result) in [
        ("3[[#^p]]\\|Job", "Smith, Smith, Smith"),
        ("2d1[[a^p]]\\|job\\|nodice", "Smith, Smith"),
        ("[p](a.md#^p)\\|Job", "Smith"),
    ] {
        assert_eq!(at("a.md", format!("| d1 | Folk |\n|-|-|\n| 1 | `dice: {formula}` |\n\n{people}"), 1), result);
    }
    Sandbox::with(&[("a.md", &format!("| d1 | F |\n|-|-|\n| 1 | `dice: [[#^p]]\\|Jbo` |\n\n{people}"))])
        .refuses("roll a.md", &["did you mean Job?"]);
}

#[test]
fn exports_hold_only_what_each_tool_reads_back() {
    let here = Sandbox::with(&[("a.md", "- If POW < 10 or > 15, faint\n- b")]);
    holds(&here.run("export a.md --to roll20"), &["--If POW < 10 or > 15, faint --"]);
    holds(&here.run("export a.md --to foundry"), &["\"coreVersion\": \"13.341\""]);
}

#[test]
fn odds_follow_the_die_that_is_meant() {
    for (file, text, chances) in [
        ("a.md", "| d20 + CHA | R |\n|-|-|\n| 5 or less | A |\n| 6-20 | B |\n| 21+ | C |", &[0.25, 0.75][..]),
        ("a.md", "- 1 bear\n- A ghost\n- 2 bandits\n- A monk", &[0.25; 4]),
        ("a.txt", "- d6 wolves\n- 3 bandits\n- 4 rats\n- A bear", &[0.25; 4]),
        ("a.csv", "d6,R\n1-3,A\n4,B\n5-6,Roll again", &[0.75, 0.25]),
    ] {
        let odds = Sandbox::with(&[(file, text)]).json(&format!("odds {file}"));
        assert_eq!(odds.iter().map(|row| row["probability"].as_f64().unwrap()).collect::<Vec<_>>(), chances, "{text}");
    }
    let here = Sandbox::with(&[("a.csv", "d666,R\n111-266,A\n311-666,B")]);
    here.run("export a.csv --to obsidian -o b.md");
    assert_eq!(here.json("odds b.md"), here.json("odds a.csv"));
}
