use lopdf::{Document, Object};
use runescribe::Thing;

use crate::pdf::{self, squeezed};
use crate::support::*;

const LAYOUTS: [&str; 3] = ["roster", "sheet", "cards"];

fn print(here: &Sandbox, line: &str) -> Vec<pdf::Page> {
    let seed = if line.starts_with("npc") && !line.contains("--seed") { "--seed 1" } else { "" };
    here.run(&format!("{line} {seed} -o a.pdf --force"));
    let pages = pdf::pages(&here.bytes("a.pdf"));
    pages.iter().zip(1..).for_each(|(page, number)| page.assert_tidy(&format!("{line}, page {number}")));
    pages
}

#[test]
fn every_kind_prints_tidily_in_every_layout() {
    let here = Sandbox::new();
    for order in Thing::kinds().chain(["npc --tier master --sorcerer", "creature --pack"]) {
        for (edition, paper, size) in [("classic", "a4", 595), ("elric", "letter", 612)] {
            let order = format!("{order} -n 6 --seed tidy --edition {edition}");
            let things = here.json(&order);
            for layout in LAYOUTS {
                let pages = print(&here, &format!("{order} --layout {layout} --paper {paper} --gm"));
                assert_eq!(pages[0].size.0.min(pages[0].size.1) as i64, size);
                let printed: String = pages.iter().map(pdf::Page::text).collect();
                for part in things
                    .iter()
                    .flat_map(|thing| ["description", "secret", "look"].map(|key| thing[key].as_str()))
                    .flatten()
                {
                    holds(&printed.to_lowercase(), &[&squeezed(&part.to_lowercase())]);
                }
            }
        }
    }
}

#[test]
fn a_roster_has_six_to_a_page_and_splits_no_block() {
    let here = Sandbox::new();
    for paper in ["a4", "letter"] {
        let pages = print(&here, &format!("npc -n 60 --seed roster --paper {paper}"));
        assert!(pages.len() <= 10, "{paper}: {} pages", pages.len());
        for npc in here.json("npc -n 60 --seed roster") {
            assert!(
                pages
                    .iter()
                    .map(pdf::Page::text)
                    .any(|page| ["name", "secret"].iter().all(|key| page.contains(&squeezed(text(&npc[key])))))
            );
        }
    }
}

#[test]
fn a_sheet_has_a_second_page_only_for_sorcery_or_on_request() {
    let here = Sandbox::new();
    for (options, count) in
        [("--sorcerer=0", 3), ("--sorcerer=2", 6), ("--sorcerer=0 --magic-page", 6), ("--sorcerer=0 --duplex", 5)]
    {
        assert_eq!(
            print(&here, &format!("npc -n 3 --seed 1 --occupation warrior --layout sheet {options}")).len(),
            count,
            "{options}"
        );
    }
}

#[test]
fn blank_sheets_show_base_chances_and_the_plain_theme_has_no_colour() {
    let here = Sandbox::new();
    for (edition, base) in [("classic", "Climb(10)"), ("elric", "Climb(40)")] {
        let pages = print(&here, &format!("sheet --blank --edition {edition} --theme plain --paper letter"));
        assert_eq!(pages.len(), 1);
        holds(&pages[0].text(), &[base, "Player"]);
        let pixels = pdf::pixels(&here.bytes("a.pdf"));
        let ink = pixels.iter().map(|pixel| 1.0 - f64::from(pixel[0]) / 255.0).sum::<f64>() / pixels.len() as f64;
        assert!(
            pixels.iter().all(|[red, green, blue]| red == green && green == blue) && (0.01..0.07).contains(&ink),
            "{ink}"
        );
    }
}

#[test]
fn an_oversized_character_prints_whole_in_every_layout() {
    let numbered = |stem: &str, count| (0..count).map(|number| format!("{stem}{number:03}x")).collect::<Vec<_>>();
    let (gear, demons, words, name) =
        (numbered("Heirloom", 60), numbered("Fiend", 12), numbered("word", 334), "Xiombargh".repeat(10));
    let bound: Vec<String> = demons.iter().map(|demon| format!("{{ name = \"{demon}\" }}")).collect();
    let rest = format!("possessions = {gear:?}\nnotes = \"{}\"\nbound = [{}]", words.join(" "), bound.join(", "));
    let here = Sandbox::with(&[("a.toml", &character(&name, [12; 7], &rest))]);
    for layout in LAYOUTS {
        let printed: String =
            print(&here, &format!("sheet a.toml --layout {layout}")).iter().map(pdf::Page::text).collect();
        gear.iter().chain(&demons).chain(&words).chain([&name]).for_each(|part| holds(&printed, &[part]));
    }
}

#[test]
fn odd_names_stay_text_and_a_missing_glyph_is_named() {
    let here = Sandbox::new();
    for name in ["Ярослава", "Œdipe‑Ñandú", "</h2>&amp;{{7*7}}", "(\\)"] {
        holds(&print(&here, &format!("npc --name {name}"))[0].text(), &[name]);
    }
    holds(&here.messages("npc --name 龍 -o a.pdf"), &["龍", "U+9F8D", "fallback"]);
}

#[test]
fn a_form_has_named_fields_with_values_and_appearances() {
    let here = Sandbox::new();
    here.run("npc --seed 1 --name Жанна --set STR=17 --fillable -o a.pdf");
    let pdf = Document::load_mem(&here.bytes("a.pdf")).unwrap();
    let widgets = pdf.get_page_annotations(pdf.page_iter().next().unwrap()).unwrap();
    let said = |widget: &lopdf::Dictionary, key: &[u8]| {
        widget
            .get(key)
            .ok()
            .filter(|value| matches!(value, Object::String(..)))
            .map(|value| lopdf::decode_text_string(value).unwrap())
    };
    let fields: Vec<(String, Option<String>)> =
        widgets.iter().map(|widget| (said(widget, b"T").unwrap(), said(widget, b"V"))).collect();
    assert!(widgets.len() > 150 && widgets.iter().all(|widget| widget.has(b"AP")));
    assert_eq!(fields.iter().map(|field| &field.0).collect::<std::collections::BTreeSet<_>>().len(), fields.len());
    assert_eq!(fields[0], ("Name".into(), Some("Жанна".into())));
    assert!(fields.contains(&("STR".into(), Some("17".into()))));
    holds(&pdf::text(&here.bytes("a.pdf")), &["Жанна"]);
}

#[test]
fn the_book_is_tidy_and_its_contents_give_true_pages() {
    let here = Sandbox::new();
    let book = print(&here, "book");
    let pages: Vec<String> = book.iter().map(pdf::Page::text).collect();
    for (title, heading) in [("Corerolls", "Criticals"), ("Bestiary", "Readingastatblock")] {
        let cited = Document::load_mem(&here.bytes("a.pdf"))
            .unwrap()
            .get_toc()
            .unwrap()
            .toc
            .into_iter()
            .find(|entry| squeezed(&entry.title) == title)
            .unwrap();
        holds(&pages[cited.page - 1], &[title, heading]);
        assert_eq!(cited.level, 2);
        // The line of the contents, read from left to right within its column.
        let letters = &book[1].letters;
        let spells_title = |at: &usize| {
            squeezed(&letters[*at..].iter().take(20).map(|letter| &*letter.text).collect::<String>()).starts_with(title)
        };
        let start = letters[(0..letters.len()).find(spells_title).unwrap()].area;
        let line = letters.iter().filter(|letter| {
            (letter.area.y0 - start.y0).abs() < 1.0 && (start.x0..start.x0 + 240.0).contains(&letter.area.x0)
        });
        assert_eq!(squeezed(&line.map(|letter| &*letter.text).collect::<String>()), format!("{title}{}", cited.page));
    }
    assert!(print(&here, "book --edition elric --paper letter").len() < pages.len());
}

#[test]
fn each_screen_takes_three_or_four_landscape_pages() {
    for options in ["", "--edition elric", "--paper letter", "--edition elric --paper letter"] {
        let pages = print(&Sandbox::new(), &format!("book --screen {options}"));
        assert!((3..=4).contains(&pages.len()) && pages[0].size.0 > pages[0].size.1, "{options}: {}", pages.len());
    }
}

#[test]
fn a_gms_templates_change_colours_and_blocks() {
    let here = Sandbox::with(&[("templates/print/theme.toml", "[colors]\naccent = \"#00ff00\"")]);
    here.run("copy things/npc.tera");
    here.edit(
        "templates/things/npc.tera",
        "{%- </block> -%}",
        "{% <line label=\"Initiative\"> %}DEX {{ it.characteristics.DEX }}{% </line> %}{%- </block> -%}",
    );
    holds(&print(&here, "npc --set DEX=15 --templates templates")[0].text(), &["InitiativeDEX15"]);
    assert!(pdf::pixels(&here.bytes("a.pdf")).contains(&[0, 255, 0]));
}

#[test]
fn mistakes_in_templates_are_placed() {
    for (file, text, expected) in [
        ("t/print/rooster.xml", "", ["rooster.xml", "print/roster.xml"]),
        ("t/print/thing.xml", "<body>\n{{ it.nmae }}</body>", ["thing.xml:2", "nmae"]),
        ("t/print/thing.xml", "<body>\n\n<p colour=\"ink\">x</p></body>", ["thing.xml:3", "color"]),
        ("t/print/theme.toml", "[colors]\nacent = \"#000000\"", ["theme.toml:2", "accent"]),
    ] {
        Sandbox::with(&[(file, text)]).refuses("npc --templates t -o a.pdf", &expected);
    }
}

#[test]
fn no_two_form_fields_share_an_appearance() {
    let here = Sandbox::new();
    here.run("sheet --blank --fillable -o a.pdf");
    let pdf = lopdf::Document::load_mem(&here.bytes("a.pdf")).unwrap();
    let normal =
        pdf.objects.values().filter_map(|field| field.as_dict().ok()?.get(b"AP").ok()?.as_dict().ok()?.get(b"N").ok());
    let states = |normal: &lopdf::Object| {
        normal.as_dict().map_or(vec![normal.clone()], |states| states.iter().map(|state| state.1.clone()).collect())
    };
    let streams: Vec<_> = normal.flat_map(states).map(|stream| stream.as_reference().unwrap()).collect();
    assert!(streams.len() > 200);
    assert_eq!(streams.iter().collect::<std::collections::BTreeSet<_>>().len(), streams.len());
}
