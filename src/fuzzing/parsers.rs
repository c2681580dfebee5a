//! No input panics a parser, and what can be written can be read.

use proptest::prelude::*;

use super::seeded;
use crate::base::diagnostic::Source;
use crate::dice::{Dice, Seed};
use crate::game::batch::Batch;
use crate::game::content::Content;
use crate::game::saved;
use crate::print::{Paper, Printer};
use crate::render::Templates;
use crate::render::markdown::{self, FrontMatter, Readers};
use crate::table::read;

/// Text made of the pieces that a parser cares about.
fn made_of(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop_oneof![9 => prop::sample::select(pieces).prop_map(String::from), 1 => ".{0,3}"], 0..most)
        .prop_map(|pieces| pieces.concat())
}

const DICE: &[&str] = &[
    "d",
    "D",
    "%",
    "6",
    "0",
    "1",
    "100",
    "66",
    "999999",
    "99999999999999999999",
    "+",
    "-",
    "−",
    "x",
    "×",
    " ",
    "(",
    ")",
    "/",
    "kh",
    "dl",
    "2",
    "4d6",
];
const TABLE: &[&str] = &[
    "\n",
    "\n",
    ",",
    ";",
    "\t",
    "\"",
    "1",
    "2",
    "3-6",
    "00",
    "-",
    "–",
    "+",
    "d6",
    "2d6",
    "d66",
    " or less",
    "9223372036854775807",
    "wolf",
    "{@",
    "{",
    "}",
    "|",
    " ",
];
const MARKDOWN: &[&str] = &[
    "\n",
    "\n\n",
    "# ",
    "> ",
    "[!secret]",
    "[!note]",
    "%%",
    "<!--",
    "-->",
    "[[",
    "![[",
    "]]",
    "|",
    "|-|-|",
    "[^a]",
    "[^a]: ",
    "- ",
    "```",
    "`",
    "**",
    "<b>",
    "</b>",
    "<div>",
    "^id",
    "---",
    "secret: true",
    "é",
    "1d6",
    "[a](b)",
    "==",
    " ",
];
const BOXES: &[&str] = &[
    "<p>",
    "<div>",
    "<row>",
    "<table>",
    "<tr>",
    "<thead>",
    "<b>",
    "<div width=\"1\">",
    "<div width=\"900%\">",
    "<row gap=\"2000\">",
    "<p font-size=\"200\">",
    "<div height=\"2000\">",
    "<div fit=\"frame\">",
    "<div column-span=\"all\">",
    "<p break-after=\"avoid\">",
    "<div padding=\"400\">",
    "<p field=\"a\">",
    "<continued>",
];

fn boxes() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(
        &[
            "",
            "word ",
            "Unbreakablewordofgreatlength",
            "<br/>",
            "<ticks count=\"70\"/>",
            "<col/>",
            "<page-of href=\"#a\"/>",
        ][..],
    )
    .prop_map(String::from);
    leaf.prop_recursive(4, 30, 4, |inner| {
        (prop::sample::select(BOXES), prop::collection::vec(inner, 0..4)).prop_map(|(open, inner)| {
            format!("{open}{}</{}>", inner.concat(), open[1..].split([' ', '>']).next().unwrap())
        })
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn dice_that_parse_roll_in_range_and_read_back(text in made_of(DICE, 9)) {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert!(dice.range().contains(&dice.roll(&mut Seed::new(&text).rng(""))));
            prop_assert_eq!(dice.to_string().parse::<Dice>().unwrap().range(), dice.range());
        }
    }

    #[test]
    fn a_table_that_is_accepted_has_a_row_for_every_roll(text in made_of(TABLE, 30)) {
        let source = Source::new("a", text.clone());
        for sheet in [read::delimited(&text, "A".into()), read::listed(text.lines().map(|line| (0, line)), "A".into())] {
            if let Ok(shape) = read::Shape::of(&sheet) && let Ok(table) = sheet.table_in(&shape, &source) {
                let mut rng = Seed::new(&text).rng("");
                prop_assert!((0..20).all(|_| table.index_at(table.die().roll(&mut rng)).is_some()));
            }
        }
    }

    #[test]
    fn markdown_that_parses_gives_well_formed_boxes_and_no_script(before in made_of(MARKDOWN, 20), after in made_of(MARKDOWN, 8)) {
        let source = Source::new("a", format!("{before}<script>x</script>{after}"));
        let start = FrontMatter::read(&source).end;
        if let Ok(markdown::Parsed { blocks, .. }) = markdown::parse(&source, start, Readers::Players(&|name| name.len() % 2 == 0), true) {
            prop_assert!(!markdown::html::HtmlWriter::page("", &[]).write(&blocks).contains("<script"));
            let markup = format!("<body>{}</body>", markdown::boxes::BoxWriter::new("", &[]).write(&blocks));
            prop_assert!(roxmltree::Document::parse(&markup).is_ok(), "{}", markup);
        }
    }

    #[test]
    fn a_damaged_saved_file_opens_and_prints_or_is_refused(line in 0..400_usize, value in prop::sample::select(&["-1", "0", "999999", "1e99", "\"\"", "[]", "{}", "true", "\"9999D999999\""][..])) {
        static CONTENT: std::sync::LazyLock<Content> = std::sync::LazyLock::new(Content::built_in);
        let things: Vec<&str> = include_str!("../../tests/format-1/every-kind.toml").split("[[thing]]").skip(1).collect();
        let thing = things[line % things.len()];
        let values: Vec<_> = regex_lite::Regex::new(r#"= (-?\d+|"[^"]*")"#).unwrap().find_iter(thing).map(|found| found.range()).collect();
        let place = &values[line * 7919 % values.len()];
        let source = Source::new("a.toml", format!("[[thing]]{}= {value}{}", &thing[..place.start], &thing[place.end..]));
        match saved::parse(&source, &CONTENT, &mut Vec::new()) {
            Ok(things) => prop_assert!(saved::json(&Batch::Listed(&things)).is_ok()),
            Err(error) => prop_assert!(!error.0.is_empty()),
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn box_markup_prints_or_is_refused(markup in boxes(), fillable: bool) {
        let theme = Templates::built_in().theme(None).unwrap();
        let mut printer = Printer::new(&theme, "<document columns=\"2\"/>", Paper::A4, fillable).unwrap();
        if let Ok(strips) = printer.typeset(&format!("<body>{markup}</body>")) {
            printer.add(strips);
            prop_assert!(printer.finish().unwrap().bytes.starts_with(b"%PDF"));
        }
    }
}
