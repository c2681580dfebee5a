use crate::support::*;

#[test]
fn foreign_files_survive_every_build_and_a_failed_build_changes_nothing() {
    let foreign = [("out/.git/HEAD", "ref"), ("out/CNAME", "example.org"), ("out/classic/notes.md", "mine")];
    let here = Sandbox::with(&foreign);
    here.write("c/a.md", "First");
    here.run("site --content c --no-pdf -o out");
    let before = here.files("out");
    here.write("c/a.md", "Second %%");
    here.refuses("site --content c --no-pdf -o out", &["a.md:1"]);
    assert!(here.files("out") == before);

    here.run("site --edition elric --no-pdf -o out");
    assert!(!here.path("out/classic/combat.html").exists() && here.path("out/elric/combat.html").exists());
    foreign.iter().for_each(|(name, text)| assert_eq!(here.read(name), *text));
}

#[test]
fn a_site_overwrites_neither_a_strangers_page_nor_its_own_content() {
    let here = Sandbox::with(&[("out/index.html", "mine"), ("c/a.md", "A")]);
    here.refuses("site --no-pdf -o out", &["index.html", "did not write"]);
    assert_eq!(here.files("out").len(), 1);
    here.refuses("site --no-pdf --content c -o c", &["content"]);
}

#[test]
fn a_broken_link_in_a_template_fails_the_build() {
    let here = Sandbox::new();
    here.run("copy html/site/home.html");
    here.edit("templates/html/site/home.html", "</header>", "<a href=\"classic/combat.html#nowhere\">x</a></header>");
    here.refuses("site --no-pdf --templates templates", &["index.html links to classic/combat.html#nowhere"]);
}

#[test]
fn the_site_is_light_asks_nothing_of_other_hosts_and_has_its_downloads() {
    let here = Sandbox::new();
    here.run("site");
    let files = here.files("output/site");
    let first_page: usize = files
        .iter()
        .filter(|(name, _)| (name.starts_with("assets/") && !name.ends_with(".png")) || *name == "index.html")
        .map(|(_, bytes)| bytes.len())
        .sum();
    assert!(first_page < 250_000, "{first_page}");
    for (_, bytes) in files.iter().filter(|(name, _)| [".html", ".css", ".js"].iter().any(|end| name.ends_with(end))) {
        lacks(&String::from_utf8_lossy(bytes), &["http://", "https://", "=\"/"]);
    }
    assert_eq!(files.keys().filter(|name| name.ends_with(".pdf")).count(), 7);
    assert!(!files.contains_key("sitemap.xml"));
    holds(
        &here.read("output/site/classic/nations.html"),
        &["data-low=\"1\" data-high=\"2\"", "<td class=\"chance\">2%", ">rules<", "Stormbringer"],
    );
}

#[test]
fn a_base_url_adds_a_sitemap_and_a_page_for_404() {
    let here = Sandbox::new();
    here.run("site --no-pdf --base-url https://example.org/rules");
    holds(&here.read("output/site/sitemap.xml"), &["<loc>https://example.org/rules/classic/combat.html</loc>"]);
    holds(&here.read("output/site/404.html"), &["https://example.org/rules/assets/site.css"]);
}

#[test]
fn no_page_grows_with_the_number_of_pages() {
    let largest = |count: usize| {
        let here = Sandbox::new();
        (0..count).for_each(|number| here.write(&format!("c/page {number:04}.md"), "Text"));
        here.run("site --content c --no-pdf");
        here.files("output/site/campaign")
            .into_values()
            .chain([here.bytes("output/site/index.html")])
            .map(|page| page.len())
            .max()
            .unwrap()
    };
    assert!(largest(1200) < largest(300) + 100);
}

#[test]
fn a_campaigns_pages_come_first_or_alone() {
    let here = Sandbox::with(&[("c/places/Menii.md", "![[table:nation]]"), ("c/Welcome.md", "[[Menii]]")]);
    here.run("site --content c --no-pdf");
    let home = here.read("output/site/index.html");
    let front = home.split_once("<main").unwrap().1;
    assert!(front.find("campaign/places/menii.html").unwrap() < front.find("classic/").unwrap());

    here.run("site --content c --no-rules");
    let files = here.files("output/site");
    let pages = files.keys().filter(|name| name.ends_with(".html") || name.ends_with(".pdf"));
    let others: Vec<_> = pages.filter(|name| !name.starts_with("campaign/")).collect();
    assert_eq!(others, ["downloads/index.html", "downloads/the-book.pdf", "index.html"]);
    holds(&here.read("output/site/campaign/places/menii.html"), &["Pan Tang"]);
    here.refuses("site --no-rules", &["no page to publish"]);
}

#[test]
fn an_elric_site_stands_alone_and_speaks_its_own_terms() {
    let here = Sandbox::new();
    here.run("site --edition elric --no-pdf");
    let text = |(_, bytes): (String, Vec<u8>)| String::from_utf8(bytes).unwrap();
    let pages: String = here.files("output/site/elric").into_iter().map(text).collect();
    holds(&pages, &["id=\"table--major-wound\"", "id=\"table--nation\"", "id=\"table--elric-nation\"", "INT × 5"]);
    let cells: Vec<&str> = pages.split("<td").skip(1).map(|cell| cell.split("</td>").next().unwrap()).collect();
    lacks(&cells.concat(), &["CHA", "INT 5", "DEX 2"]);
}
