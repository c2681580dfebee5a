//! A marker in every kind of secret, and a search of every byte that is published.

use crate::pdf;
use crate::support::*;

const MARKER: &str = "zqxj";

const PUBLIC_PAGE: &str = "# Town of [[Zqxjmarked]]
Open text. %% zqxjcomment %% <!-- zqxjhtml -->

%%
zqxjblock
%%

> [!secret] zqxjtitle
> zqxjcallout[^a] ![[creature:Zqxjbeast]]
>
> ## zqxjheading

> [!note]
> > [!SECRET]-
> > zqxjnested

[[Zqxjmarked]], [[Zqxjmarked|a stranger]], [words](gm/Zqxjfolder.md), [[Town#zqxjheading]]

## About [[Zqxjalias]] and [[gm/zqxjunwritten]]

<div>[[Zqxjmarked]]</div>

![[Zqxjmarked]]

![[shown.csv]]

![[creature:Hound]]

![[villain.toml]]

![[gm/zqxjmap.pdf]]

| d2 | Roll |
|-|-|
| 1 | `dice: [[Zqxjmarked^zqxjid]]` |
| 2 | {@Zqxjfolder} [[Zqxjmarked]] |

[^a]: zqxjfootnote
";

fn campaign() -> Sandbox {
    let villain = character(
        "Villain",
        [12; 7],
        "secret = \"zqxjsecret\"\nmotive = \"zqxjmotive\"\ngm_notes = \"zqxjnotes\"\nseed = \"zqxjseed\"\nnotes = \"Tall. %% zqxjaside %%\"",
    );
    Sandbox::with(&[
        ("runescribe.toml", "content = \".\""),
        ("Town.md", PUBLIC_PAGE),
        ("Zqxjmarked.md", "---\nsecret: true\naliases: [Zqxjalias]\n---\n| d1 | R |\n|-|-|\n| 1 | zqxjrow |\n^zqxjid"),
        ("Drafts/Zqxjdraft.md", "\u{feff}---\r\n\r\nDraft: yes\r\n---\r\nzqxjdraft"),
        ("Zqxjfolder/Unpublished.md", "---\npublish: false\n---\nzqxjunpublished"),
        ("gm/Zqxjfolder.md", "- zqxjgm"),
        ("gm/zqxjmap.pdf", "zqxjmap"),
        ("gm/rules.toml", "[look]\nrows = [\"Zqxjlook.\"]"),
        ("World/Private/a.md", "zqxjprivate"),
        ("99 - GM notes/e.md", "zqxjnumbered"),
        ("tables/secret.md", "- Zqxjnpc."),
        ("shown.csv", "d1,R\n1,Ash %% zqxjcell %%"),
        ("Secret/b.md", "zqxjsecretfolder"),
        (".trash/c.md", "zqxjhidden"),
        ("zqxjunused.csv", "d1,R\n1,zqxjunused"),
        ("villain.toml", &villain),
        (
            "rules.toml",
            "[[creature]]\nname = \"Zqxjbeast\"\nlike = \"Wolf\"\n[[creature]]\nname = \"Hound\"\nlike = \"Zqxjbeast\"\n[[archetype]]\nname = \"zqxjrole\"\nlike = \"pirate\"\n[zqxjtable]\nrows = [\"zqxjentry\"]",
        ),
    ])
}

/// The names, bytes and printed text of all the files in a folder, in lower case.
fn everything_in(here: &Sandbox, folder: &str) -> String {
    let text_of = |(name, bytes): (String, Vec<u8>)| {
        let is_ours = bytes.starts_with(b"%PDF");
        let outline = is_ours.then(|| {
            lopdf::Document::load_mem(&bytes)
                .unwrap()
                .get_toc()
                .map(|outline| format!("{:?}", outline.toc))
                .unwrap_or_default()
        });
        format!(
            "{name} {} {} {outline:?}\n",
            String::from_utf8_lossy(&bytes),
            if is_ours { pdf::text(&bytes) } else { String::new() }
        )
    };
    here.files(folder).into_iter().map(text_of).collect::<String>().to_lowercase()
}

fn assert_unmarked(everything: &str) {
    let leaks: Vec<String> =
        everything.match_indices(MARKER).map(|(at, _)| everything[at..].chars().take(30).collect()).collect();
    assert!(leaks.is_empty(), "{leaks:?}");
}

#[test]
fn no_secret_reaches_any_public_byte() {
    let here = campaign();
    #[cfg(unix)]
    let outside = Sandbox::with(&[("d.md", "zqxjoutside")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(outside.path("d.md"), here.path("Linked.md")).unwrap();
    holds(&here.messages("site --base-url https://example.org/"), &["Public: 1 of", "Town.md"]);
    here.run("export Town.md --to foundry -o output/table.json");
    let public = everything_in(&here, "output");
    holds(&public, &["open text", "a stranger", "villain"]);
    assert_unmarked(&public);
    here.refuses("export Zqxjmarked.md --to roll20", &["--gm"]);

    here.run("site --gm --no-pdf");
    let all = everything_in(&here, "output/site-gm");
    holds(
        &all,
        &["zqxjcallout", "zqxjfootnote", "zqxjrow", "zqxjgm", "zqxjsecret", "zqxjbeast", "zqxjlook", "zqxjdraft"],
    );
    lacks(&all, &["zqxjhidden", "zqxjoutside"]);
    here.files("output/site-gm")
        .iter()
        .filter(|(name, _)| name.ends_with(".html"))
        .for_each(|(_, page)| holds(&String::from_utf8_lossy(page), &["class=\"banner\""]));
}

#[test]
fn a_page_made_secret_is_gone_after_the_next_build() {
    let here = Sandbox::with(&[("c/Zqxj/Zqxj.md", "zqxj")]);
    here.run("site --content c --no-pdf");
    holds(&everything_in(&here, "output"), &[MARKER]);
    here.write("c/Zqxj/Zqxj.md", "---\nsecret: true\n---\nzqxj");
    here.run("site --content c --no-pdf");
    assert_unmarked(&everything_in(&here, "output"));
    assert!(!here.path("output/site/campaign/zqxj").exists());
}

#[test]
fn where_pages_are_chosen_only_those_are_public() {
    for chosen in [("c/Open/a.md", "---\npublish: true\n---\nshown"), ("c/runescribe.toml", "publish = [\"open\"]")] {
        let here = Sandbox::with(&[("c/Open/a.md", "shown"), ("c/b.md", "zqxj"), chosen]);
        holds(&here.messages("site --content c --no-pdf"), &["Public: 1 of", "Open/a.md"]);
        assert_unmarked(&everything_in(&here, "output"));
    }
}

#[test]
fn a_doubtful_mark_of_secrecy_stops_the_build() {
    for page in [
        "---\nsecret: maybe\n---\nzqxj",
        "---\nsecret: true\nzqxj",
        "---\nsecrt: true\n---\nzqxj",
        "Intro\n---\nsecret: true\n---",
        "a %% zqxj",
        "a <!-- zqxj",
    ] {
        let here = Sandbox::with(&[("c/a.md", page)]);
        here.refuses("site --content c --no-pdf", &["a.md:"]);
        assert!(!here.path("output").exists());
    }
}

#[test]
fn a_gms_site_is_never_built_into_a_public_one() {
    let here = Sandbox::new();
    here.run("site --no-pdf");
    here.refuses("site --gm -o output/site", &["public site"]);
    here.refuses("book --gm -o output/site/gm.pdf", &["public site"]);
    here.refuses("site --gm -o output/site/inner", &["public site"]);
}
