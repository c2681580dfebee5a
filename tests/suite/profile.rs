//! Every output and procedure shows one set of figures.

use proptest::prelude::*;
use serde_json::Value;

use crate::pdf;
use crate::support::*;

const ORDERS: [&str; 8] = [
    "npc",
    "npc --nation nadsokor",
    "npc --sorcerer=4 --tier master",
    "npc --archetype barbarian-swordsman",
    "npc --agent --tier veteran",
    "creature wolf",
    "chaos-beast --tier master",
    "demon --type combat --form free",
];
const EFFECTS: [&str; 8] = [
    "",
    "{ on = 'STR', add = 9 }",
    "{ on = ['CON', 'DEX'], times = 0.5 }",
    "{ on = 'skills', add = -15 }",
    "{ on = 'damage', add = '1D4+1' }, { on = 'armor', add = 3 }",
    "{ on = 'attack', most = 20 }, { on = 'parry', times = 2 }",
    "{ on = 'hit points', add = 7 }, { on = 'damage', times = 0.5 }",
    "{ on = ['armor', 'attack'], add = 5, when = 'by night' }",
];

fn csv_cell(csv: &str, column: &str) -> String {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let at = reader.headers().unwrap().iter().position(|name| name == column).unwrap_or_else(|| panic!("no {column}"));
    reader.records().next().unwrap().unwrap()[at].trim_start_matches('\'').to_owned()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_block_the_sheet_csv_resolve_and_fight_agree(
        order in prop::sample::select(&ORDERS[..]),
        edition in prop::sample::select(&["classic", "elric"][..]),
        effects in prop::sample::select(&EFFECTS[..]),
        seed: u16,
    ) {
        let dummy = "kind = 'creature'\nname = 'Post'\nhit_points = 9000\ncharacteristics = { CON = 1 }";
        let here = Sandbox::with(&[("post.toml", dummy), ("plan.toml", "[[scene]]\ntitle = 'A'\nentries = [{ file = 'k.toml' }]")]);
        here.run(&format!("{order} --edition {edition} --seed {seed} -o k.toml"));
        let saved = here.read("k.toml");
        let edited = if saved.contains("\neffects = [") {
            saved.replacen("\neffects = [", &format!("\neffects = [{effects}{}", if effects.is_empty() { "" } else { "," }), 1)
        } else {
            saved.replacen("\nseed =", &format!("\neffects = [{effects}]\nseed ="), 1)
        };
        here.write("k.toml", edited);
        let thing = here.one("sheet k.toml");
        here.run("sheet k.toml -o sheet.pdf");
        let (block, csv) = (pdf::squeezed(&here.run("sheet k.toml --layout roster --format text")), here.run("sheet k.toml --format csv"));
        let (sheet, tracker) = (pdf::text(&here.bytes("sheet.pdf")), here.run("prep plan.toml --format md"));
        let (hit_points, armor) = (int(&thing["hit_points"]), text(&thing["total_armor"]));
        let explained = here.one("sheet k.toml --explain");
        let total = |figure: &str| list(&explained["figures"]).iter().find(|it| it["figure"] == figure).map(|it| it["total"].clone());

        holds(&block, &[&format!("Hitpoints{hit_points}Major")]);
        prop_assert_eq!(csv_cell(&csv, "hit_points"), hit_points.to_string());
        prop_assert_eq!(csv_cell(&csv, "total_armor"), armor);
        prop_assert_eq!(total("Armour").unwrap_or("0".into()), armor);
        let unhurt = here.one("resolve wound 0 --magical -c k.toml");
        prop_assert_eq!(int(&unhurt["hit_points"]), hit_points);
        holds(&tracker, &[&format!("| {hit_points} | {} |", if armor == "0" { "–" } else { armor })]);
        if armor != "0" {
            [&block, &sheet].into_iter().for_each(|shown| holds(shown, &[armor]));
            let stopped_by = if thing.to_string().contains("immaterial") { "struggle of POW" } else { armor };
            holds(&unhurt["steps"].to_string(), &[stopped_by]);
        }

        let log = here.run("fight k.toml --against post.toml --log --seed 1 --format json");
        let (strikes, column) = if thing["kind"] == "npc" { (&thing["weapons"], "weapons") } else { (&thing["attacks"], "attacks") };
        let mut in_tracker = list(strikes).is_empty();
        for strike in list(strikes) {
            let (name, damage) = (text(&strike["name"]), text(&strike["total_damage"]));
            let affected = |figure: &str| thing["affected"].get(format!("{name} {figure}")).unwrap_or(&strike[figure]).as_i64();
            let (attack, parry) = (affected("attack").unwrap(), affected("parry"));
            let in_block = match (column, parry) {
                ("weapons", Some(parry)) => format!("{attack}%{parry}%{damage}"),
                ("weapons", None) => format!("{attack}%–{damage}"),
                _ => format!("{attack}%{damage}"),
            };
            holds(&block, &[&in_block]);
            holds(&sheet, &[&format!("{}{damage}", if column == "weapons" && edition == "elric" { attack.to_string() } else { String::new() })]);
            holds(&csv_cell(&csv, column), &[&format!("{name} {attack} {}{damage}", parry.map_or(String::new(), |it| format!("{it} ")))]);
            prop_assert_eq!(total(&format!("{name} damage")), Some(damage.into()));
            prop_assert_eq!(&here.one(&format!("resolve skill \"{name} attack\" -c k.toml"))["chance"], attack);
            match parry {
                Some(parry) => prop_assert_eq!(&here.one(&format!("resolve skill \"{name} parry\" -c k.toml"))["chance"], parry),
                None => here.refuses(&format!("resolve skill \"{name} parry\" -c k.toml"), &["parry"]),
            }
            in_tracker |= tracker.contains(&format!("{} {attack}%, {damage} |", name[..1].to_owned() + &name[1..].to_lowercase()));
            // The first blow comes before any fumble can hamper it.
            let first = log.split_once(&format!("({}, ", name.to_lowercase())).filter(|(before, _)| !before.contains("a fumble"));
            if let Some((_, after)) = first {
                holds(after.split(')').next().unwrap(), &[&format!("against {attack}")]);
            }
        }
        prop_assert!(in_tracker || tracker.contains("Punch") || tracker.contains("Brawl"), "{}", tracker);
    }
}

fn knight(rest: &str) -> Sandbox {
    Sandbox::with(&[("k.toml", &character("K", [16, 13, 14, 12, 12, 12, 12], rest))])
}

const ULGILITH: &str = "weapons = ['Broadsword', 'Dagger', 'Dagger']\narmor = 'Leather'\nbound = [
    { name = 'Ulgilith', vessel = 'a black broadsword', form = 'weapon', adds = '2D6' },
    { name = 'Sting', weapon = 'Dagger (2)', form = 'weapon', adds = '1D4' },
    { name = 'Hauberk', form = 'armor', adds = 4 }]";

#[test]
fn demon_gear_counts_once_and_everywhere() {
    let here = knight(ULGILITH);
    let knight = here.one("sheet k.toml");
    let damage = |key: &str| list(&knight["weapons"]).iter().map(|weapon| text(&weapon[key])).collect::<Vec<_>>();
    assert_eq!(damage("damage"), ["1D8+1", "1D4+2", "1D4+2"]);
    assert_eq!(damage("total_damage"), ["1D8+3D6+1", "1D4+1D6+2", "2D4+1D6+2"]);
    assert_eq!(knight["total_armor"], "1D6+3");
    // 15 hit points, and 9 less 5 of armour.
    assert_eq!(here.one("resolve wound 9 -c k.toml --rolls 5")["hit_points"], 11);
    holds(
        &here.run("sheet k.toml --explain"),
        &["Broadsword 1D8+1, +1D6 for STR and SIZ, +2D6 from Ulgilith", "Leather 1D6-1, +4 from Hauberk"],
    );
    here.edit("k.toml", "a black broadsword", "a black blade");
    holds(&here.messages("sheet k.toml --format json"), &["Ulgilith", "weapon = "]);
}

#[test]
fn damage_is_one_tidy_expression() {
    let here =
        Sandbox::with(&[("k.toml", &character("K", [6, 12, 6, 12, 12, 12, 12], "weapons = ['Dagger', 'Club']"))]);
    let block = here.run("sheet k.toml --layout roster --format text");
    holds(&block, &["1D4-1D6+2", "1D6-1D6"]);
    lacks(&block, &[" -1D6"]);
}

#[test]
fn the_parts_of_each_explained_number_add_up_to_it() {
    let here = Sandbox::new();
    here.run("npc -n 30 --seed 1 -o a.toml");
    here.run("npc -n 30 --seed 1 --edition elric -o b.toml");
    let (things, mut sums) = (here.json("sheet a.toml b.toml"), 0);
    for (thing, explained) in things.iter().zip(here.json("sheet a.toml b.toml --explain")) {
        for account in list(&explained["figures"]) {
            let number = |text: &str| text.replace('−', "-").trim_end_matches('%').parse::<i64>().ok();
            let parts: Option<Vec<i64>> =
                list(&account["parts"]).iter().map(|part| number(text(part).split(' ').next()?)).collect();
            let (Some(total), Some(parts)) = (number(text(&account["total"])), parts) else { continue };
            if let Some(chance) = thing["skills"].get(text(&account["figure"])) {
                assert_eq!((parts.iter().sum::<i64>(), int(chance)), (total, total), "{account}");
                sums += 1;
            }
        }
    }
    assert!(sums > 1000, "{sums}");
    for format in ["txt", "md", "html", "pdf"] {
        here.run(&format!("sheet a.toml#1 --explain -o why.{format}"));
    }
    holds(&pdf::text(&here.bytes("why.pdf")), &["forCON"]);
}

#[test]
fn a_total_that_a_file_states_is_kept() {
    let here = knight("total_armor = '2D6'\nweapons = [{ name = 'Dagger', total_damage = '3D4' }]");
    here.run("sheet k.toml -o k.json");
    here.edit("k.json", "\"total_damage\": \"3D4\"", "\"total_damage\": \"5D4\"");
    let totals = |thing: Value| [thing["total_armor"].clone(), thing["weapons"][0]["total_damage"].clone()];
    assert_eq!(totals(here.one("sheet k.toml")), ["2D6", "3D4"]);
    assert_eq!(totals(here.one("sheet k.json")), ["2D6", "5D4"]);
}

#[test]
fn a_footer_has_a_command_only_if_that_gives_every_thing() {
    let here = Sandbox::new();
    here.run("npc -n 3 --seed a -o a.toml");
    here.run("npc --seed b -o b.toml");
    let printed = |files: &str| {
        here.run(&format!("sheet {files} --layout roster -o out.pdf"));
        pdf::text(&here.bytes("out.pdf"))
    };
    holds(&printed("a.toml"), &["npc-n3--seeda"]);
    lacks(&printed("a.toml#1 b.toml a.toml#3"), &["-n3"]);
    let second = text(&here.json("sheet a.toml")[1]["name"]).to_owned();
    here.edit("a.toml", &second, "Another");
    let edited = printed("a.toml");
    lacks(&edited, &["-n3", "--seeda/2"]);
    holds(&edited, &["--seeda/1", "--seeda/3"]);
}
