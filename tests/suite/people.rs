//! People agree with their trade, their tier and their homeland.

use serde_json::Value;

use crate::support::*;

const EDITIONS: [&str; 2] = ["classic", "elric"];

fn all<T>(order: &str, of: impl Fn(&Value) -> T) -> Vec<T> {
    let mut found = Vec::new();
    each(&format!("{order} --seed agree"), |thing| found.push(of(thing)));
    found
}

fn percent(order: &str, is: impl Fn(&Value) -> bool) -> usize {
    let found = all(order, is);
    100 * found.iter().filter(|&&is| is).count() / found.len()
}

fn median(order: &str, of: impl Fn(&Value) -> i64) -> i64 {
    let mut found = all(order, of);
    found.sort_unstable();
    found[found.len() / 2]
}

fn is(person: &Value, occupation: &str) -> bool {
    list(&person["occupations"]).iter().any(|own| own == occupation)
}

#[test]
fn commoners_can_see() {
    assert!(percent("npc --tier common -n 600", |person| int(&person["skills"]["See"]) < 15) < 5);
}

#[test]
fn a_tier_raises_a_weapon_only_for_those_who_live_by_one() {
    let is_expert =
        |person: &Value| list(&person["weapons"]).iter().any(|it| it["skill"] == "" && int(&it["attack"]) >= 80);
    for edition in EDITIONS {
        let masters = |trade: &str| format!("npc --tier master --archetype {trade} --edition {edition} -n 200");
        for trade in ["merchant", "farmer", "scholar", "priest"] {
            let order = masters(trade) + " --nation vilmir";
            assert!(percent(&order, is_expert) < 10, "{order}");
            assert_eq!(percent(&order, |person| person["armor"].is_null()), 100, "{order}");
        }
        for trade in ["soldier", "hunter", "pirate"] {
            assert!(percent(&(masters(trade) + " --nation vilmir"), is_expert) > 90, "{trade}");
        }
    }
}

#[test]
fn money_and_income_rise_with_the_tier() {
    for figure in ["money", "income"] {
        let of = |tier| {
            median(&format!("npc --archetype soldier --nation vilmir --tier {tier} -n 200"), |it| int(&it[figure]))
        };
        assert!(of("adventurer") < of("veteran") && of("veteran") < of("master"), "{figure}");
    }
}

#[test]
fn whoever_is_asked_to_be_a_sorcerer_is_one_by_calling() {
    let callings = ["Priest", "Noble", "Minor Noble", "Scribe", "Physician"];
    for edition in EDITIONS {
        for (tier, ranks) in [("common", 1..=1), ("adventurer", 1..=2), ("veteran", 2..=3), ("master", 3..=5)] {
            each(&format!("npc --sorcerer --tier {tier} --edition {edition} -n 100 --seed 1"), |it| {
                assert!(ranks.contains(&int(&it["sorcery"]["rank"])), "{}", it["seed"]);
                assert!(!list(&it["bound"]).is_empty(), "{}", it["seed"]);
                assert!(callings.iter().any(|calling| is(it, calling)), "{}", it["title"]);
            });
        }
    }
    assert!(median("npc --sorcerer --tier master --edition elric -n 100", |it| int(&it["skills"]["Summoning"])) >= 80);
    assert!(median("npc --sorcerer=5 --tier master -n 50", |it| int(&it["summoning"]["Sylph"])) >= 90);
}

#[test]
fn the_balance_comes_rarely_and_no_element_has_a_champion() {
    let force = |person: &Value, force: &str| int(&person["allegiance"][force]);
    let masters = "npc --tier master --edition elric -n 600";
    assert!(percent(masters, |it| force(it, "balance") >= force(it, "law").max(force(it, "chaos"))) < 30);
    for order in ["", "--cult elements", "--nation tarkesh"] {
        each(&format!("npc --agent --edition elric {order} -n 100 --seed 1"), |champion| {
            let served = champion["cult"]["church"].as_str().unwrap_or("balance");
            assert!(force(champion, served) >= 100, "{}", champion["cult"]);
        });
    }
}

#[test]
fn age_wits_wealth_tongue_and_homeland_agree_with_the_trade() {
    for edition in EDITIONS {
        assert_eq!(
            percent(&format!("npc --archetype sea-captain --edition {edition} -n 100"), |it| int(&it["age"]) < 30),
            0
        );
        each(&format!("npc --edition {edition} -n 2500 --seed 1"), |it| {
            let (seed, nation, [wits]) = (&it["seed"], text(&it["nation"]), scores(it, ["INT"]));
            assert!(it["title"] != "Ship’s captain" || int(&it["age"]) >= 30, "{seed}");
            assert!(!is(it, "Priest") || wits >= 10, "{seed}");
            assert!(!is(it, "Beggar") || it["property"] == 0, "{seed}");
            assert!(it["title"] != "Shopkeeper" || it["armor"].is_null(), "{seed}");
            assert!(!is(it, "Sailor") || !["Weeping Waste", "Desert of Tears"].contains(&nation), "{seed}");
            assert!(!is(it, "Nomad") || ["Weeping Waste", "Eshmir"].contains(&nation), "{seed}");
            if edition == "elric" && it["tongue"] != "Common" {
                assert!(int(&it["skills"]["Other Language"]) >= 3 * wits, "{seed}");
                assert_eq!(it["specialties"]["Other Language"], "Common");
            }
        });
    }
    assert_eq!(percent("npc --occupation sailor --edition elric -n 300", |it| it["nation"] == "Weeping Waste"), 0);
    assert_eq!(percent("npc --occupation sailor --age 18 -n 300", |it| it["title"] == "Ship’s captain"), 0);
    assert_eq!(percent("npc --set INT=4 --nation vilmir -n 300", |it| is(it, "Priest")), 0);
}

#[test]
fn the_mute_do_not_speak() {
    let mut mutes = 0;
    each("npc --nation nadsokor -n 2000 --seed 1", |beggar| {
        if list(&beggar["tags"]).iter().any(|tag| tag == "mute") {
            let manner = text(&beggar["manner"]).to_lowercase();
            let mut words = manner.split(|c: char| !c.is_alphabetic());
            let spoken = ["speaks", "says", "talks", "whispers", "mutters", "sings", "shouts", "asks", "recites"];
            assert!(!words.any(|word| spoken.contains(&word)), "{manner}");
            mutes += 1;
        }
    });
    assert!(mutes > 100);
}

#[test]
fn the_words_that_a_gm_will_guess_are_archetypes() {
    let words = "merchant sailor thug guard soldier noble priest thief beggar farmer peasant hunter sorcerer wizard assassin \
        scholar bard knight shopkeeper mercenary captain healer nomad";
    let entries: String = words.split(' ').map(|word| format!("{{ kind = 'npc', archetype = '{word}' }},")).collect();
    let here = Sandbox::with(&[("plan.toml", &format!("[[scene]]\ntitle = 'All'\nentries = [{entries}]"))]);
    for edition in EDITIONS {
        assert_eq!(here.json(&format!("prep plan.toml --edition {edition}")).len(), words.split(' ').count());
    }
}

#[test]
fn a_free_combat_demon_beats_a_city_guard() {
    for edition in EDITIONS {
        let here = Sandbox::new();
        here.run(&format!("demon --type combat --form free --edition {edition} -n 12 --seed 1 -o d.toml"));
        here.run(&format!("npc --archetype city-guard --edition {edition} -n 12 --seed 1 -o g.toml"));
        let won = |at| here.one(&format!("fight d.toml#{at} --against g.toml#{at} -n 300 --seed 1"))["win"].as_f64();
        assert!((1..=12).filter_map(won).sum::<f64>() / 12.0 >= 0.8, "{edition}");
    }
}

#[test]
fn a_demon_that_fights_has_no_penalty_and_a_door_has_armour() {
    for edition in EDITIONS {
        each(&format!("demon --form free --tier common --edition {edition} -n 300 --seed 1"), |demon| {
            let is_feeble = text(&demon["damage_bonus"]).starts_with('-');
            assert!(list(&demon["attacks"]).is_empty() || !is_feeble, "{}", demon["seed"]);
        });
    }
    assert_eq!(percent("demon --form door -n 50", |door| door["total_armor"] == "0"), 0);
}

#[test]
fn a_sorcerer_suits_their_god_and_their_allegiance() {
    each("npc -n 300 --edition elric --sorcerer --tier master --cult straasha --seed 1", |sorcerer| {
        let names = |key: &str| list(&sorcerer[key]).iter().map(|it| text(&it["name"]).to_owned()).collect::<Vec<_>>();
        if sorcerer["cult"]["god"] == "Straasha" {
            assert!(
                !names("spells").contains(&"Flames of Kakatal".into()) && names("bound").contains(&"Undine".into())
            );
        }
        assert!(sorcerer["allegiance"]["law"].as_i64().unwrap() < 20, "{}", sorcerer["allegiance"]);
    });
}

#[test]
fn a_line_calls_the_homeland_what_the_edition_does() {
    let here = Sandbox::with(&[("c/rules.toml", "[look]\nrows = ['From {nation}.']")]);
    for (edition, look) in [("classic", "From the Desert of Tears."), ("elric", "From the Weeping Waste.")] {
        assert_eq!(
            here.json(&format!("npc --nation desert-of-tears --edition {edition} --content c"))[0]["look"],
            look
        );
    }
}
