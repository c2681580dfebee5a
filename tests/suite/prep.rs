use crate::pdf;
use crate::support::*;

fn plan(entries: &str) -> String {
    format!("[[scene]]\ntitle = \"Gate\"\nnotes = \"Fog, and **bells**.\"\nentries = [\n{entries}\n]")
}

#[test]
fn the_example_adventure_prints_with_contents_trackers_and_danger() {
    let here = Sandbox::new();
    here.run("init");
    here.run("prep gm/the-drowned-bell.toml -o a.pdf -o a.html -o a.md -o a.toml");
    let pages = pdf::pages(&here.bytes("a.pdf"));
    pages.iter().for_each(|page| page.assert_tidy("the adventure"));
    holds(&pdf::text(&here.bytes("a.pdf")), &["Scenes", "4.TheNinthRinging", "Combattracker", "Danger:", "OdoMarl"]);
    let outline = lopdf::Document::load_mem(&here.bytes("a.pdf")).unwrap().get_toc().unwrap().toc;
    assert!(outline.iter().any(|entry| entry.title == "2. The Flats"));
    holds(&here.read("a.html"), &["href=\"#scene-4\"", "id=\"scene-4\"", "<strong>Persuade</strong>"]);
    assert_eq!(here.json("sheet a.toml"), here.json("prep gm/the-drowned-bell.toml"));
}

#[test]
fn the_tracker_is_in_dex_order() {
    let entries = [(9, "Slow"), (17, "Quick"), (13, "Middling")]
        .map(|(dexterity, name)| format!("{{ kind = \"npc\", name = \"{name}\", set = \"DEX={dexterity}\" }},"));
    let evening = Sandbox::with(&[("a.toml", &plan(&entries.concat()))]).run("prep a.toml");
    assert!(["Quick", "Middling", "Slow"].map(|name| evening.find(name).unwrap()).is_sorted());
}

#[test]
fn adding_or_changing_an_entry_rerolls_no_other() {
    let (guards, hoard) =
        ("{ kind = \"npc\", count = 2, archetype = \"city-guard\" },", "{ kind = \"treasure\", size = \"hoard\" },");
    let rolled = |entries: &[&str]| Sandbox::with(&[("a.toml", &plan(&entries.concat()))]).json("prep a.toml");
    let before = rolled(&[guards, hoard]);
    assert_eq!(rolled(&["{ kind = \"npc\" },", guards, hoard])[1..], before);
    assert_eq!(rolled(&[&guards.replace("city-guard", "pirate"), hoard])[2], before[2]);
    assert_ne!(rolled(&[hoard, hoard])[0]["items"], rolled(&[hoard, hoard])[1]["items"]);
}

#[test]
fn every_mistake_in_a_plan_is_reported_with_its_line() {
    let entries = "{ kind = \"npc\", archtype = \"pirate\" },\n{ kind = \"creature\", name = \"wulf\" },\n{ kind = \"trasure\" },";
    Sandbox::with(&[("a.toml", &plan(entries))])
        .refuses("prep a.toml", &["a.toml:5", "archetype", "a.toml:6", "Wolf", "a.toml:7", "treasure"]);
}

#[test]
fn the_players_get_only_what_is_read_aloud_and_a_numbered_table_keeps_its_heading() {
    let plan = "[[scene]]\ntitle = \"A\"\nnotes = \"> Fog.\\n\\nThe reeve did it.\\n\\n| Round | Guards |\\n|-|-|\\n| 1 | two |\\n| 2 | six |\"\nentries = [{ table = \"secret\" }]";
    let here = Sandbox::with(&[("a.toml", plan)]);
    holds(&here.run("prep a.toml --format md"), &["The reeve", "| Round | Guards |", "## "]);
    holds(&here.run("prep a.toml --player --format md"), &["Fog."]);
    lacks(&here.run("prep a.toml --player --format md"), &["The reeve", "Round", "## "]);
}
