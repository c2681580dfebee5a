//! The content, and what each generator makes of it.

use std::collections::BTreeSet;

use runescribe::Thing;
use serde_json::Value;

use crate::support::*;

#[test]
fn ten_thousand_of_each_kind_read_cleanly() {
    assert_eq!(
        ["a owl", "an bear", "the the", "{him}", "an hour, a ewe"].map(|text| flaw(text).is_some()),
        [true, true, true, true, false]
    );
    let mut flaws = BTreeSet::new();
    let others =
        ["mishap --test", "mishap --summoning", "mishap --necromancy", "npc --tier master", "treasure --size hoard"];
    for (order, count) in Thing::kinds().map(|kind| (kind, 5000)).chain(others.map(|order| (order, 500))) {
        for edition in ["classic", "elric"] {
            each(&format!("{order} -n {count} --seed {edition} --edition {edition}"), |thing| {
                let mut texts = Vec::new();
                prose("", thing, &mut texts);
                flaws.extend(
                    texts
                        .into_iter()
                        .filter(|text| text.contains([' ', '{']))
                        .filter_map(|text| Some(format!("{}: {text}", flaw(text)?))),
                );
            });
        }
    }
    assert!(flaws.is_empty(), "{:#?}", flaws.iter().take(40).collect::<Vec<_>>());
}

#[test]
fn every_habitat_has_creatures_whose_hit_points_follow_their_scores() {
    assert!(Sandbox::new().json("list creatures").len() >= 40);
    for habitat in ["sea", "marsh", "desert", "steppe", "forest", "mountain", "ruin", "city"] {
        each(&format!("creature -n 100 --seed 1 --habitat {habitat}"), |creature| {
            assert!(list(&creature["habitats"]).contains(&habitat.into()));
            if creature["characteristics"].get("CON").is_some() {
                let [constitution, size] = scores(creature, ["CON", "SIZ"]);
                assert_eq!(creature["hit_points"], (constitution + size - 12).max(half_up(constitution)));
            }
        });
    }
}

#[test]
fn a_wolf_has_the_dice_of_the_rules() {
    each("creature wolf -n 500 --seed 1", |wolf| {
        let [strength, size, dexterity] = scores(wolf, ["STR", "SIZ", "DEX"]);
        assert!((8..=18).contains(&strength) && (3..=13).contains(&size) && (8..=18).contains(&dexterity));
        assert!(wolf["attacks"][0]["attack"] == 30 && text(&wolf["attacks"][0]["damage"]).starts_with("1D8"));
    });
}

#[test]
fn beasts_differ_and_have_one_to_three_faculties() {
    let mut descriptions = BTreeSet::new();
    each("chaos-beast -n 1000 --seed 1", |beast| {
        descriptions.insert(text(&beast["description"]).to_owned());
        let faculties: BTreeSet<&str> =
            list(&beast["faculties"]).iter().map(|faculty| text(&faculty["name"])).collect();
        assert!((1..=3).contains(&faculties.len()) && faculties.len() == list(&beast["faculties"]).len());
        assert!(!list(&beast["attacks"]).is_empty());
    });
    assert!(descriptions.len() >= 990);
}

#[test]
fn a_demon_shares_its_summoners_total() {
    let here = Sandbox::with(&[("mage.toml", &character("Mage", [10, 11, 12, 18, 17, 13, 14], ""))]);
    for demon in here.json("demon -n 200 --seed 1 --summoner mage.toml") {
        let power = int(&demon["characteristics"]["POW"]);
        assert_eq!(
            demon["characteristics"].as_object().unwrap().values().map(int).sum::<i64>(),
            95,
            "{}",
            demon["seed"]
        );
        assert!((3..=24).contains(&power));
        assert_eq!(demon["bind_chance"], (50 + 5 * (17 - power)).clamp(5, 95));
    }
}

#[test]
fn treasure_adds_up_to_what_was_asked() {
    for edition in ["classic", "elric"] {
        for asked in [7.0, 300.0, 5000.0, 2e6] {
            each(&format!("treasure -n 200 --seed 1 --edition {edition} --value {asked}"), |treasure| {
                let value = treasure["value"].as_f64().unwrap();
                assert!(
                    (list(&treasure["items"]).iter().map(|item| item["value"].as_f64().unwrap()).sum::<f64>() - value)
                        .abs()
                        < 0.01
                );
                assert!((value / asked - 1.0).abs() <= 0.05, "{value} for {asked}");
            });
        }
    }
}

#[test]
fn mishaps_have_their_durations_rolled() {
    let unrolled =
        regex_lite::Regex::new(r"\dD\d+(\+\d+)? (rounds|minutes|hours|days|weeks|months|years)|divinity").unwrap();
    let mut types = BTreeSet::new();
    for option in ["", "--test", "--summoning", "--necromancy"] {
        each(&format!("mishap -n 2500 --seed 1 {option}"), |mishap| {
            for change in list(&mishap["changes"]) {
                assert!(!unrolled.is_match(text(&change["text"])), "{change}");
                types.insert(text(&change["type"]).to_owned());
            }
        });
    }
    assert_eq!(Vec::from_iter(types), ["flesh", "location", "magic", "manifestation", "mind"]);
}

#[test]
fn the_worked_example_of_a_poison_holds() {
    assert_eq!(Sandbox::new().one("potion --skill 80 --herbs 95 --type poison --seed 1")["pot"], "1D10+1D6");
}

fn prose<'v>(key: &str, value: &'v Value, found: &mut Vec<&'v str>) {
    match value {
        Value::String(text) if !matches!(key, "sigil" | "command") => found.push(text),
        Value::Array(items) => items.iter().for_each(|item| prose(key, item, found)),
        Value::Object(entries) => entries.iter().for_each(|(key, value)| prose(key, value, found)),
        _ => {}
    }
}

fn flaw(text: &str) -> Option<&'static str> {
    let words: Vec<&str> = text.split(' ').collect();
    let has_pair =
        |is_wrong: &dyn Fn(&str, &str) -> bool| words.windows(2).any(|pair| is_wrong(pair[0], &pair[1].to_lowercase()));
    let sounds_like_a_vowel = |word: &str| match word.chars().next() {
        _ if ["one", "once", "uni", "use", "usu", "eu", "ewe", "uri", "ute"]
            .iter()
            .any(|start| word.starts_with(start)) =>
        {
            word.starts_with("unin") || word.starts_with("unim")
        }
        _ if ["hour", "heir", "honest", "honour"].iter().any(|start| word.starts_with(start)) => true,
        first => first.is_some_and(|first| "aeiou".contains(first)),
    };
    let is_article = |word: &str, article: &str| word.eq_ignore_ascii_case(article);
    [
        (text.contains(['{', '}', '|', '@']), "a leftover marker"),
        (text.contains("  ") || text.contains(" ,") || text.contains(" .") || text.contains(".."), "stray spacing"),
        (has_pair(&|first, next| is_article(first, "a") && sounds_like_a_vowel(next)), "“a” before a vowel"),
        (
            has_pair(&|first, next| {
                is_article(first, "an")
                    && next.starts_with(|c: char| c.is_ascii_lowercase())
                    && !sounds_like_a_vowel(next)
            }),
            "“an” before a consonant",
        ),
        (
            has_pair(&|first, next| {
                is_article(first, next) && next.chars().all(char::is_alphabetic) && !next.is_empty()
            }),
            "a doubled word",
        ),
    ]
    .into_iter()
    .find_map(|(is_found, flaw)| is_found.then_some(flaw))
}
