//! What seeds give and what pages look like, so that a tidy but wrong change is seen. `UPDATE_EXPECT=1` pins anew.

use std::path::{Path, PathBuf};

use expect_test::expect_file;
use image::GrayImage;

use crate::pdf;
use crate::support::Sandbox;

const ORDERS: [(&str, &str); 10] = [
    ("guard", "npc --archetype city-guard"),
    ("beggar", "npc --occupation beggar --nation nadsokor"),
    ("sorcerer", "npc --nation melnibone --sorcerer=4 --tier master"),
    ("wolves", "creature wolf -n 3"),
    ("beast", "chaos-beast --tier veteran"),
    ("demon", "demon --type combat --form free"),
    ("demon-weapon", "demon --form weapon"),
    ("treasure", "treasure --size chest"),
    ("mishap", "mishap -n 2"),
    ("potion", "potion -n 2"),
];

fn pinned(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pinned").join(name)
}

fn output(sandbox: &Sandbox, order: &str, format: &str) -> String {
    sandbox.run(&format!("{order} --seed heron --force -o out.{format}"));
    match format {
        "pdf" => pdf::text(&sandbox.bytes("out.pdf")).replace('.', ".\n"),
        // The head is fonts and styles.
        "html" => sandbox.read("out.html").split("<main").nth(1).unwrap().split("</main>").next().unwrap().into(),
        _ => sandbox.read(&format!("out.{format}")).replace("\r\n", "\n"),
    }
}

#[test]
fn a_seed_gives_what_was_pinned_for_every_kind_and_format() {
    let sandbox = Sandbox::new();
    let formats = ["txt", "md", "html", "pdf", "csv", "toml", "json"];
    for (name, order) in ORDERS {
        let in_classic = formats.map(|format| (order.to_owned(), format));
        let in_elric = ["txt", "toml"].map(|format| (format!("{order} --edition elric"), format));
        let part =
            |(order, format): (String, &str)| format!("==== {order}: {format}\n{}\n", output(&sandbox, &order, format));
        let all: String = in_classic.into_iter().chain(in_elric).map(part).collect();
        expect_file![pinned(&format!("{name}.txt"))].assert_eq(&all);
    }
}

#[test]
fn pages_look_as_they_were_pinned() {
    /// Of 255. Platforms smooth edges a little differently.
    const TOLERANCE: u8 = 24;
    let sandbox = Sandbox::new();
    sandbox.run("init camp");
    for (name, command) in [
        ("sheet", "npc --seed heron --layout sheet"),
        ("sheet-elric", "npc --seed heron --layout sheet --edition elric"),
        ("roster", "npc -n 6 --seed heron"),
        ("cards", "chaos-beast -n 4 --seed heron --layout cards"),
        ("evening", "prep camp/gm/the-drowned-bell.toml"),
    ] {
        sandbox.run(&format!("{command} -o page.pdf"));
        let (page, path) = (pdf::thumbnail(&sandbox.bytes("page.pdf")), pinned(&format!("{name}.png")));
        if std::env::var_os("UPDATE_EXPECT").is_some() {
            page.save(&path).unwrap();
        }
        let expected: GrayImage = image::open(&path).unwrap().into_luma8();
        assert_eq!(page.dimensions(), expected.dimensions(), "{name}");
        let differing = page.iter().zip(expected.iter()).filter(|(a, b)| a.abs_diff(**b) > TOLERANCE).count();
        assert_eq!(differing, 0, "pixels of {name} differ from {}", path.display());
    }
}
