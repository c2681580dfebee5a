//! A rule that is switched off leaves every page, table and result.

use regex_lite::Regex;

use crate::pdf;
use crate::support::*;

const SANITY: &str = r"\bSAN\b|Sanity|adness threshold";

#[track_caller]
fn never(words: &str, what: &str, text: &str) {
    let found = Regex::new(words).unwrap().find(text);
    let around = found.map(|found| &text[text.floor_char_boundary(found.start().saturating_sub(90))..found.end()]);
    assert_eq!(around, None, "{what}");
}

#[test]
fn no_word_of_a_rule_that_is_off_is_left() {
    for (rule, words) in [
        ("sanity", SANITY),
        ("encumbrance", r"\bENC\b|[Ee]ncumbrance"),
        ("income", r"[Mm]onthly income|>Income|earns [\d,]+ a month"),
        ("house-magic", r"Summoning skill|Necromancy|Hidden Soul|Summon Spirit|Summoning \d+%"),
    ] {
        let here = Sandbox::with(&[("runescribe.toml", &format!("[rules]\n{rule} = false"))]);
        here.run("site");
        let files = here.files("output/site");
        assert!(files.len() > 50);
        for (file, bytes) in files {
            match file.rsplit('.').next() {
                Some("html" | "js") => {
                    never(&format!(r"{words}|\{{if |\{{end"), &file, &String::from_utf8(bytes).unwrap())
                }
                Some("pdf") if !file.contains("book") => never(&words.replace(r"\b", ""), &file, &pdf::text(&bytes)),
                _ => {}
            }
        }
        for edition in ["classic", "elric"] {
            for kind in
                runescribe::Thing::kinds().chain(["npc --sorcerer=3", "mishap --summoning", "mishap --necromancy"])
            {
                let is_its_own = rule == "house-magic" && kind.starts_with("mishap --");
                let text = if is_its_own {
                    continue;
                } else {
                    here.run(&format!("{kind} -n 300 --edition {edition} --seed 1"))
                };
                never(words, kind, &text);
            }
        }
        for command in
            ["list tables", "list spells", "roll nation -n 30", "roll classic-weapon -n 30", "roll demon-type -n 9"]
        {
            never(words, command, &here.run(command));
        }
    }
}

#[test]
fn elric_has_no_sanity() {
    let here = Sandbox::new();
    for kind in runescribe::Thing::kinds().chain(["mishap --summoning", "mishap --necromancy", "mishap --test"]) {
        never(SANITY, kind, &here.run(&format!("{kind} -n 500 --edition elric --seed 1")));
    }
    here.run("site --edition elric --no-pdf");
    for (file, bytes) in here.files("output/site").into_iter().filter(|(file, _)| file.ends_with(".html")) {
        never(SANITY, &file, &String::from_utf8(bytes).unwrap());
    }
    holds(&here.run("demon"), &["SAN loss"]);
}
