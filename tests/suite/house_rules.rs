//! What house rules can and cannot do.

use crate::support::*;

#[test]
fn check_names_what_a_generator_cannot_do_without() {
    for (rule, said) in [
        ("[[treasure-price]]\nname = 'Demon'\nremove = true", "cannot do without the row “Demon”"),
        ("[[tier]]\nname = 'Master'\nremove = true", "cannot do without the row “master”"),
        ("[[treasure-size]]\nname = 'Purse'\nvalue = '2D6-4'", "“value” can come to -2"),
        ("[arms-demon]\nrows = ['Boathook']", "“Boathook” does not"),
    ] {
        Sandbox::with(&[("h.toml", rule)]).refuses("check .", &["h.toml:", said]);
    }
}

#[test]
fn a_new_nation_is_rolled_and_listed_in_both_editions() {
    let rules = "[[nation]]\nname = 'Tanelorn'\nlike = 'Ilmiora'\nroll = '01-05'\n\
        [[nation]]\nname = 'Melniboné'\nroll = '101'\n[[nation]]\nname = 'Pan Tang'\nroll = '102'\n\
        [[nation]]\nname = 'Quarzhasaat'\nlike = 'Eshmir'";
    let here = Sandbox::with(&[("c/h.toml", rules)]);
    for edition in ["classic", "elric"] {
        let people = here.json(&format!("npc --content c --edition {edition} -n 2000 --seed 1"));
        assert_rate(edition, people.iter().filter(|npc| npc["nation"] == "Tanelorn").count(), 2000, 0.05);
        assert_eq!(
            here.one(&format!("npc --content c --edition {edition} --nation quarzhasaat"))["nation"],
            "Quarzhasaat"
        );
        here.run(&format!("site --content c --no-pdf --edition {edition}"));
        let pages: String =
            here.files("output/site").into_values().map(|page| String::from_utf8_lossy(&page).into_owned()).collect();
        holds(&pages, &[">Tanelorn", ">Quarzhasaat"]);
    }
}

#[test]
fn a_stat_block_is_marked_only_where_a_figure_in_it_changed() {
    for (field, is_marked) in
        [("price = 12", false), ("length = '1 m'", false), ("damage = '1D4+2'", false), ("damage = '1D6'", true)]
    {
        let here = Sandbox::with(&[("c/h.toml", &format!("[[classic-weapon]]\nname = 'Dagger'\n{field}"))]);
        for npc in here.json("npc --content c -n 40 --seed 1") {
            let has_dagger = list(&npc["weapons"]).iter().any(|weapon| weapon["name"] == "Dagger");
            assert_eq!(!list(&npc["house_rules"]).is_empty(), is_marked && has_dagger, "{field}");
        }
    }
    for (field, origin) in [("habitats = ['city']", false), ("movement = { run = 30 }", true)] {
        let here = Sandbox::with(&[("c/h.toml", &format!("[[creature]]\nname = 'Wolf'\n{field}"))]);
        assert_eq!(here.one("creature wolf --content c")["origin"] == "campaign", origin, "{field}");
    }
}

#[test]
fn rows_that_another_file_would_replace_are_reported() {
    for other in [("tables/look.md", "- one\n- two"), ("z.toml", "[look]\nrows = ['one']")] {
        let here = Sandbox::with(&[("h.toml", "[look]\nmore = ['three']"), other]);
        holds(&here.messages("check ."), &["h.toml", other.0, "not used"]);
        holds(&here.messages("npc --content ."), &["not used"]);
    }
}

#[test]
fn a_table_that_is_replaced_keeps_rows_that_share_a_name() {
    let rows = "[virtue]\nreplace = true\nrows = [{ name = 'Attack', text = 'First.' }, { name = 'Attack', text = 'Second.' }]";
    holds(
        &Sandbox::with(&[("c/rules.toml", rows)]).run("roll virtue -n 2 --unique --content c"),
        &["First.", "Second."],
    );
}
