//! Notes, as Obsidian's help describes them.

use image::{GenericImageView, RgbaImage};

use crate::pdf;
use crate::support::*;

fn png(width: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    // The right half is rubbed out, over a colour of its own.
    let picture =
        RgbaImage::from_fn(width, 20, |x, _| if x < width / 2 { [9, 9, 9, 255] } else { [200, 7, 77, 0] }.into());
    picture.write_to(&mut std::io::Cursor::new(&mut bytes), image::ImageFormat::Png).unwrap();
    bytes
}

fn text_of(here: &Sandbox, page: &str) -> String {
    here.run("site --content . --no-pdf --edition elric");
    let html = here.read(&format!("output/site/{page}.html"));
    html.split_once("<div class=\"text").unwrap().1.split_once("</main>").unwrap().0.into()
}

#[test]
fn each_form_is_shown_as_obsidian_shows_it() {
    let town = "## Temple\n### Looks\nincense\n## Inn\n### Looks\nale\n## Room 1.2\nattic\n## Room 12\ncellar\n\n- first\n- second ^two\n  - below";
    for (note, wanted, unwanted) in [
        ("![[Town#Inn#Looks]]", &["ale"][..], &["incense", "attic"][..]),
        ("![[Town#Room 12]] ![[town#room 1 2]]", &["cellar", "attic"], &["ale<"]),
        ("![[Town#^two]]", &["<li><p>second", "below"], &["first"]),
        ("[[Town#Inn#Looks]] [[Town#Temple]]", &["town.html#looks--2\">Town › Looks", ">Town › Temple<"], &[]),
        ("## Here\n[[#Here]]", &["#here\">Here<"], &[]),
        (
            "[a](Town.md?id=inn), https://example.org/a_(b).",
            &["town.html#inn", "href=\"https://example.org/a_(b)\""],
            &[],
        ),
        ("[https://example.org/](https://example.org/)", &["<span>https://example.org/</span></a>"], &[]),
        ("==a **b**== but 1 == 2", &["<mark>a <strong>b</strong></mark> but 1 == 2"], &[]),
        ("A.^[See *it* [here].] B.", &["<sup>", "See <em>it</em> [here].</p>", " B."], &["^["]),
        ("- [ ] a\n- [x] b\n- [?] c", &["\"To do\" disabled>a", "checked disabled>b", "checked disabled>c"], &["["]),
        (
            "$a_1 * b_2 * c$ and $$\\{x\\}$$, for $5 or $6",
            &["$a_1 * b_2 * c$", "$$\\{x\\}$$", "for $5 or $6"],
            &["<em>"],
        ),
        ("> [!tip]- Shut\n> a\n\n> [!tip]+\n> b", &["tip\"><summary class=\"callout-title\">Shut", "tip\" open>"], &[]),
        (
            "<details>\n<summary>Q</summary>\n\n**A**\n</details>\n\nafter",
            &["Q</summary><p><strong>A</strong></p>\n</details>\n<p>after"],
            &[],
        ),
        (
            "![[map.png|120]] ![Coast|130x40](map.png)",
            &["width=\"120\" height=\"6\"", "\"Coast\" width=\"130\" height=\"40\""],
            &["|"],
        ),
    ] {
        let here = Sandbox::with(&[("Town.md", town), ("a.md", note)]);
        here.write("map.png", png(400));
        let text = text_of(&here, "campaign/a");
        holds(&text, wanted);
        lacks(&text, unwanted);
    }
}

#[test]
fn a_wikilink_with_a_folder_starts_at_the_root_and_a_markdown_link_at_its_note() {
    for (note, width) in
        [("![[maps/a.png]]", 40), ("![[./maps/a.png]]", 50), ("![](maps/a.png)", 50), ("![](/maps/a.png)", 40)]
    {
        let here = Sandbox::with(&[("tale/a.md", note)]);
        here.write("maps/a.png", png(40));
        here.write("tale/maps/a.png", png(50));
        holds(&text_of(&here, "campaign/tale/a"), &[&format!("width=\"{width}\"")]);
    }
}

#[test]
fn what_lay_under_full_transparency_is_wiped() {
    for width in [40, 4000] {
        let here = Sandbox::with(&[("a.md", "![[map.png]]")]);
        here.write("map.png", png(width));
        holds(&here.messages("site --content . --no-pdf"), &["went out", "map.png"]);
        let published = image::load_from_memory(&here.files("output/site/files").pop_first().unwrap().1).unwrap();
        assert!(published.pixels().all(|(_, _, pixel)| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
    }
}

#[test]
fn an_svg_is_published_as_what_it_shows_and_nothing_else() {
    let here = Sandbox::with(&[("a.md", "![[map.svg]]")]);
    here.write("gm/key.png", png(40));
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='50' onload='a()'><script>a()</script><rect width='100' height='50' fill='#0f0'/>\
        <image href='{}' width='40' height='20'/><rect width='9' height='9' display='none'/><text x='50' y='40' font-size='30' fill='#00f'>Ox</text></svg>",
        here.path("gm/key.png").display()
    );
    here.write("map.svg", svg);
    holds(&text_of(&here, "campaign/a"), &[".png\"", "width=\"100\" height=\"50\""]);
    let published = image::load_from_memory(&here.files("output/site/files").pop_first().unwrap().1).unwrap();
    assert_eq!(published.get_pixel(8, 8).0, [0, 255, 0, 255]);
    assert!(published.pixels().any(|(_, _, pixel)| pixel.0 == [0, 0, 255, 255]));
}

#[test]
fn index_md_is_the_front_page_and_no_page_has_a_devices_name() {
    let here = Sandbox::with(&[
        ("Index.md", "The bell rang. [[LPT9]]"),
        ("LPT9.md", "[[index]]"),
        ("e\u{301}/a.md", ""),
        ("aux/b.md", ""),
    ]);
    here.write("é/c.md", "");
    holds(&text_of(&here, "index"), &["The bell rang.", "campaign/page-lpt9.html"]);
    holds(&text_of(&here, "campaign/page-lpt9"), &["\"../index.html\""]);
    let pages = here.files("output/site/campaign");
    assert!(
        ["e/a.html", "e/c.html", "page-aux/b.html"].iter().all(|page| pages.contains_key(*page)),
        "{:?}",
        pages.keys()
    );
}

#[test]
fn addresses_are_percent_encoded_in_the_sitemap_and_in_pdfs() {
    let here = Sandbox::with(&[("a.md", "[a](<https://example.org/Melniboné map%21>)")]);
    here.run("site --content . --edition elric --base-url \"https://example.org/règles du jeu\"");
    holds(&here.read("output/site/sitemap.xml"), &["https://example.org/r%C3%A8gles%20du%20jeu/index.html"]);
    let book = lopdf::Document::load_mem(&here.bytes("output/site/downloads/the-book.pdf")).unwrap();
    holds(&format!("{:?}", book.objects), &["https://example.org/Melnibon%C3%A9%20map%21"]);
}

#[test]
fn a_plans_notes_reach_the_whole_campaign() {
    let notes = "![The flats](../maps/flats.png)\n\n![[Ferry#Jetty]]\n\n![[loot.csv]]\n\n- [x] Lamps";
    let here = Sandbox::with(&[
        ("c/runescribe.toml", "content = '.'"),
        ("c/notes/Ferry.md", "# Ferry\n## Jetty\nRotten."),
        ("c/tables/loot.csv", "Ash\nSalt"),
    ]);
    here.write("c/gm/plan.toml", format!("[[scene]]\ntitle = 'S'\nnotes = \"\"\"\n{notes}\n\"\"\""));
    here.write("c/maps/flats.png", png(40));
    for content in ["", "--content c"] {
        assert_eq!(
            here.messages(&format!("prep c/gm/plan.toml {content} -o e.html -o e.pdf")),
            "Wrote e.html\nWrote e.pdf\n"
        );
        holds(&here.read("e.html"), &["<img src=\"data:", "Rotten.", "Salt", "checked"]);
        holds(&pdf::text(&here.bytes("e.pdf")), &["Rotten.", "Salt"]);
    }
}
