//! House rules and notes.

use crate::pdf;
use crate::support::*;

const HERE: (&str, &str) = ("runescribe.toml", "content = \".\"");

#[test]
fn house_rules_reach_the_generators_the_site_and_the_book_marked_as_the_campaigns() {
    let rules = r#"
[[classic-weapon]]
name = "dagger"
damage = "7D7"
[[nation]]
name = "Tanelorn"
like = "Ilmiora"
[[god]]
name = "Kwll"
like = "Arioch"
[[classic-class]]
name = "Dreamthief"
like = "Thief"
[[archetype]]
name = "ferryman"
like = "pirate"
[[creature]]
name = "Salt Hound"
like = "Wolf"
"#;
    let here = Sandbox::with(&[HERE, ("rules.toml", rules), ("tables/motive.md", "- To find the Grey Fees.")]);
    let npc = here.one("npc --nation tanelorn --occupation dreamthief --cult kwll --seed 1");
    assert_eq!(
        [&npc["nation"], &npc["occupations"][0], &npc["cult"]["god"], &npc["motive"]].map(text),
        ["Tanelorn", "Dreamthief", "Kwll", "To find the Grey Fees."]
    );
    holds(&here.run("npc --occupation priest --seed 1"), &["7D7", "Campaign rules"]);
    assert_eq!(here.one("npc --archetype ferryman")["archetype"], "ferryman");
    assert_eq!(here.one("creature \"salt hound\"")["origin"], "campaign");
    here.run("site");
    let weapons = here.read("output/site/classic/weapons-and-armour.html");
    holds(weapons.lines().find(|line| line.contains(">7D7<")).unwrap(), &["Dagger", ">campaign<"]);
    holds(&pdf::text(&here.bytes("output/site/downloads/the-book.pdf")), &["7D7", "Tanelorn"]);
}

#[test]
fn an_optional_rule_can_be_switched_off() {
    let here = Sandbox::with(&[("runescribe.toml", "[rules]\nsanity = false\nencumbrance = false")]);
    holds(&Sandbox::new().run("npc --seed 1"), &["SAN ", "ENC "]);
    lacks(&here.run("npc --seed 1"), &["SAN ", "ENC "]);
    here.refuses("resolve sanity 1/1D6 --sanity 50", &["switches off"]);
    here.run("site --no-pdf");
    assert!(
        !here.path("output/site/classic/sanity.html").exists() && here.path("output/site/classic/combat.html").exists()
    );
}

#[test]
fn every_table_can_be_copied_out_and_changes_nothing_until_it_is_edited() {
    let here = Sandbox::with(&[HERE]);
    let without_marks = |line: &str| {
        here.json(line)
            .iter()
            .map(|npc| [npc["name"].clone(), npc["skills"].clone(), npc["motive"].clone()])
            .collect::<Vec<_>>()
    };
    let before = without_marks("npc -n 20 --seed 1");
    for id in here
        .json("list tables")
        .iter()
        .map(text)
        .filter(|id| !["law-lord", "chaos-lord", "elemental-lord"].contains(id))
    {
        here.run(&format!("copy {id}"));
    }
    assert_eq!(without_marks("npc -n 20 --seed 1"), before);
    here.edit("tables/nation.toml", "sanity = 20", "sanity = -99");
    assert_eq!(here.one("npc --nation melnibone --set POW=10")["sanity"], 1);
    here.refuses("copy nation", &["--force"]);
}

#[test]
fn init_gives_a_sound_campaign_and_keeps_what_is_there() {
    let here = Sandbox::with(&[("new/notes/Welcome.md", "Mine")]);
    here.run("init new");
    assert_eq!(here.read("new/notes/Welcome.md"), "Mine");
    holds(&here.messages("check new"), &["no mistakes, 0 warnings"]);
}

#[test]
fn check_reports_every_problem_at_once() {
    let here = Sandbox::with(&[
        (
            "c/rules.toml",
            "[[nation]]\nname = \"Vilmir\"\nsanty = 5\n[[archetype]]\nname = \"ferryman\"\nlike = \"pirate\"",
        ),
        ("c/loot.csv", "d6,Loot\n1-2,ash\n4-6,bone"),
        ("c/hero.toml", &character("A", [12; 7], "agee = 3")),
        (
            "c/plan.toml",
            "[[scene]]\ntitle = \"A\"\nentries = [{ kind = \"npc\", archetype = \"ferryman\" }, { kind = \"dragon\" }]",
        ),
        ("c/open.md", "Text %% never closed"),
        ("c/note.md", "See [[Nowhere]]."),
    ]);
    here.refuses("check c", &["rules.toml:3", "loot.csv:", "hero.toml:3", "plan.toml:3", "open.md:1", "note.md:1"]);
    lacks(&String::from_utf8(here.command("check c").output().unwrap().stderr).unwrap(), &["unknown archetype"]);
}

#[test]
fn a_vaults_notes_become_pages() {
    let note = "---\ntags: [x]\ncssclass: wide\n---\n# The Inn\nSee [[Île Perdue#Le Port|the port]], [[Unwritten]] and [[Combat]].[^1]\n\n![[Île Perdue#Le Port]]\n\n> [!tip] Ask\n> Roll 2d6.\n\n![[hero.toml]]\n\n<script>alert(1)</script> {{ 7 * 7 }}\n\n| d6 | R |\n|-|-|\n| 1 | a |\n| 3-6 | b |\n\n[^1]: A footnote.";
    let here = Sandbox::with(&[
        HERE,
        ("Places/Inn.md", note),
        ("Places/Île Perdue.md", "## Le Port\nTar and gulls."),
        ("hero.toml", &character("Zoë", [12; 7], "")),
    ]);
    holds(&here.messages("site --no-pdf"), &["Unwritten", "Inn.md:", "Public: 2 of"]);
    let page = here.read("output/site/campaign/places/inn.html");
    holds(
        &page,
        &[
            "<h1>The Inn</h1>",
            "ile-perdue.html#le-port\">the port",
            "combat.html",
            "Tar and gulls.",
            "callout-tip",
            "data-dice=\"[[2,6,1]]\"",
            "Zoë",
            "A footnote.",
            "{{ 7 * 7 }}",
        ],
    );
    lacks(&page, &["alert(1)</script>", "cssclass", "data-low", ">Unwritten</a>"]);
}

#[test]
fn pictures_are_published_and_printed_without_their_metadata() {
    let mut photo = Vec::new();
    image::codecs::jpeg::JpegEncoder::new(&mut photo).encode_image(&image::RgbImage::new(40, 30)).unwrap();
    photo.splice(2..2, b"\xff\xe1\x00\x14Exif\0\0MyHomeStreet".iter().copied());
    let here = Sandbox::with(&[HERE, ("Map.md", "![[a b.jpg]]\n![[c.jpg]]")]);
    ["a b.jpg", "c.jpg", "unused.jpg"].iter().for_each(|name| here.write(name, &photo));
    here.run("site");
    holds(&here.read("output/site/campaign/map.html"), &["class=\"gallery\""]);
    assert_eq!(here.files("output/site/files").len(), 2);
    here.files("output/site").values().for_each(|bytes| lacks(&String::from_utf8_lossy(bytes), &["MyHomeStreet"]));
    assert_eq!(
        pdf::pages(&here.bytes("output/site/downloads/the-book.pdf")).iter().map(|page| page.pictures).sum::<usize>(),
        2
    );
}
