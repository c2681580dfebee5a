//! A marker in every kind of secret, and a search of every byte that is published.

use crate::pdf;
use crate::support::*;

pub const MARKER: &str = "zqxj";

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
pub fn everything_in(here: &Sandbox, folder: &str) -> String {
    let text_of = |(name, bytes): (String, Vec<u8>)| {
        let bytes = match name.rsplit_once("engine/").map(|(_, part)| part) {
            Some("kit.bin") => kit_in(&bytes),
            Some("disk/kit.js") => {
                let encoded = bytes.split(|&byte| byte == b'"').max_by_key(|part| part.len()).unwrap();
                kit_in(&base64::Engine::decode(&base64::prelude::BASE64_STANDARD, encoded).unwrap())
            }
            // Any short word may turn up in these by chance. They are the same for every campaign.
            Some("code.bin" | "disk/code.js" | "fonts.js") => Vec::new(),
            _ => bytes,
        };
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

/// What the engine is given to work from, as JSON.
pub fn kit_in(gzipped: &[u8]) -> Vec<u8> {
    let mut kit = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(gzipped), &mut kit).unwrap();
    kit
}

pub fn assert_unmarked(everything: &str) {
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

fn is_published(files: &[(&str, &str)]) -> bool {
    let here = Sandbox::with(files);
    here.run("site --content c --no-pdf --edition elric");
    everything_in(&here, "output").contains(MARKER)
}

#[test]
fn a_doubtful_mark_withholds_its_page_and_the_build_gives_its_line() {
    for (page, line) in [
        ("---\nsecret: maybe\n---\nzqxj", 2),
        ("---\nsecret: true\nzqxj", 2),
        ("---\ntitle: A\nsecrt: true\n---\nzqxj", 3),
        ("zqxj\n---\nsecret: true\n---", 3),
        ("---\norder: 1\ntitle: Act 2: the end\n---\nzqxj", 3),
    ] {
        let here = Sandbox::with(&[("c/a.md", page)]);
        holds(&here.messages("site --content c --no-pdf"), &[&format!("a.md:{line}:")]);
        assert_unmarked(&everything_in(&here, "output"));
    }
}

#[test]
fn a_secret_with_no_clear_end_stops_the_build() {
    for page in ["a %% zqxj", "a <!-- zqxj", "<div hidden>zqxj", "a [!gm] zqxj"] {
        let here = Sandbox::with(&[("c/a.md", page)]);
        here.refuses("site --content c --no-pdf", &["a.md:1"]);
        assert!(!here.path("output").exists());
    }
}

#[test]
fn what_only_looks_like_a_mark_is_published() {
    for (file, page) in [
        ("c/Secretary/The Secret Door.md", "zqxj"),
        (
            "c/a.md",
            "**Private:** no\n\nSecret: zqxj\n\n## Secret doors\n\n[[#Secret doors]] [a](#secrets) `#secret` #secretary",
        ),
        ("c/a.md", "---\nsecret: false\ndraft:\ntags: [privateer]\npublished: 2020-01-01\n---\nzqxj"),
        ("c/a.md", "---\n\nzqxj\n\n---"),
        ("c/a.md", "| 1 | GM picks |\n|-|-|\n| 2 | zqxj |"),
        ("c/a.md", "> [!tip] The secret door\n> zqxj"),
        ("c/a.md", "<div style='overflow: hidden' title='a secret'>zqxj</div> <the secret name>"),
        ("c/a.md", "```toml\n%% zqxj %%\nsecret = true\n> [!secret]\n```\n\n`%%`"),
    ] {
        assert!(is_published(&[(file, page)]), "{file}: {page}");
    }
}

#[test]
fn a_vault_and_any_folder_in_it_are_private_until_chosen() {
    let (marked, rule) = ("---\ndg-publish: true\n---\nzqxj", "[[spell]]\nname = 'Pox'\neffect = 'zqxj'");
    for vault in ["c/.obsidian/app.json", ".obsidian/app.json"] {
        let within = |files: &[(&str, &str)]| is_published(&[files, &[(vault, "{}")]].concat());
        assert!(!within(&[
            ("c/a.md", "zqxj"),
            ("c/h.toml", rule),
            ("c/Templates/a.md", marked),
            ("c/a.excalidraw.md", marked)
        ]));
        assert!(within(&[("c/a.md", marked)]));
        assert!(within(&[("c/h.toml", rule), ("c/runescribe.toml", "publish = ['h.toml']")]));
    }
    let settings = ("c/.obsidian/templates.json", r#"{"folder": "Meta/Forms"}"#);
    assert!(!is_published(&[settings, ("c/Meta/Forms/a.md", marked)]));
    holds(
        &Sandbox::with(&[(".obsidian/a", ""), ("a.md", "")]).messages("site --content . --no-pdf"),
        &["vault", "publish: true"],
    );
}

#[test]
fn a_secret_folder_is_named_and_can_be_published_outright_in_either_unicode_form() {
    let page = ("c/Secret Socie\u{301}te\u{301}s/a.md", "zqxj");
    holds(&Sandbox::with(&[page]).messages("site --content c --no-pdf"), &["withheld", "Secret Socie"]);
    let outright = ("c/runescribe.toml", "publish = ['secret sociétés/']");
    assert!(is_published(&[page, outright]));
    assert!(!is_published(&[page, ("c/runescribe.toml", "publish = ['.']")]));
    assert!(!is_published(&[("c/Secret Sociétés/GM/a.md", "zqxj"), outright]));
}

#[test]
fn a_rebuild_never_goes_from_chosen_pages_to_all() {
    for build in ["site --no-pdf -o output/s", "book --edition elric -o output/b.pdf"] {
        let here = Sandbox::with(&[
            ("runescribe.toml", "content = '.'"),
            ("a.md", "---\npublish: true\n---"),
            ("b.md", "zqxj"),
        ]);
        here.run(build);
        here.write("a.md", "");
        for _ in 0..2 {
            holds(&here.messages(build), &["publish = [\".\"]"]);
            assert_unmarked(&everything_in(&here, "output"));
        }
        here.write("runescribe.toml", "content = '.'\npublish = ['.']");
        holds(&here.messages(build), &["Public: 2 of"]);
    }
}

#[test]
fn a_table_goes_out_where_a_page_or_a_command_uses_it() {
    let table = ("c/tables/rumours.md", "## Open\n- zqxj\n- b");
    assert!(!is_published(&[table, ("c/a.md", "[[rumours]] %% ![[rumours]] %%")]));
    for page in ["![[rumours]]", "![[rumours#Open]]", "![[table:rumours]]"] {
        assert!(
            is_published(&[table, ("c/.obsidian/a", ""), ("c/a.md", &format!("---\npublish: true\n---\n{page}"))]),
            "{page}"
        );
    }
    let here = Sandbox::with(&[
        table,
        ("c/.obsidian/a", ""),
        ("c/plot.md", "- a\n- b"),
        ("c/loot.csv", "a\nb"),
        ("gm/t.md", "- a\n- b"),
    ]);
    holds(&here.run("export rumours --content c --to roll20"), &[MARKER]);
    for table in [
        "c/plot.md",
        "c/loot.csv",
        "plot --content c",
        "gm/t.md",
        "c/../gm/t.md",
        &here.path("gm/t.md").to_string_lossy(),
    ] {
        here.refuses(&format!("export {table} --to roll20"), &["--gm"]);
        here.run(&format!("export {table} --to roll20 --gm"));
    }
}

#[test]
fn what_was_written_for_the_gm_is_not_published_by_a_link_or_an_embed() {
    let here = Sandbox::with(&[("gm/h.toml", "[secret]\nrows = ['zqxj']"), ("book.pdf", "zqxj")]);
    here.write("a.md", "![[g.csv]] ![[g.txt]] ![[g.md]] [[g.pdf]] ![[book.pdf#page=2]] [[book.pdf#page=2]]");
    here.run("npc --content . -o g.csv -o g.txt -o g.md -o g.pdf");
    holds(&here.messages("site --content . --no-pdf"), &["a.md:1: g.csv", "a.md:1: g.txt", "a.md:1: book.pdf#page=2"]);
    assert_unmarked(&everything_in(&here, "output"));
}

#[test]
fn the_gms_site_marks_each_secret_page_callout_and_embed() {
    let here = Sandbox::with(&[
        ("a.md", "![[b]]\n\n> [!dm] Mine\n\n![[table:plots]]\n\n![[c]]"),
        ("b.md", "#secret"),
        ("c.md", "Open"),
        ("gm/h.toml", "[plots]\nrows = ['a']"),
    ]);
    here.run("site --gm --content . --no-pdf");
    assert_eq!(here.read("output/site-gm/campaign/a.html").matches("callout-secret").count(), 3);
    holds(&here.read("output/site-gm/campaign/b.html"), &["class=\"secrecy\""]);
    lacks(&here.read("output/site-gm/campaign/c.html"), &["label secret", "callout-secret"]);
}

#[test]
fn nothing_of_the_gms_is_written_into_a_public_site() {
    let here = Sandbox::new();
    here.run("init");
    here.run("site --no-pdf");
    for line in [
        "site --gm -o output/site",
        "site --gm -o output/site/inner",
        "book --gm -o output/site/gm.pdf",
        "npc --layout sheet -o output/site/a.json",
        "npc --player --split -o output/site",
        "roll secret -o output/site/a.txt",
        "odds rumours -o output/site/a.html",
        "export rumours --gm --to roll20 -o output/site/a.txt",
        "reroll party/hero.toml --only name -o output/site/a.toml",
        "prep gm/the-drowned-bell.toml --player -o output/site/a.toml",
        "fight --against gm/the-drowned-bell.toml#2 -n 5 -o output/site/a.txt",
        "resolve skill 5 -o output/site/a.txt",
        "list creatures -o output/site/a.txt",
        "init output/site",
    ] {
        here.refuses(line, &["public site"]);
    }
    here.run("sheet party/hero.toml -o output/site/hero.pdf");
    here.run("site --no-pdf");
    here.run("npc -o output/all/npcs.pdf");
    here.refuses("site --no-pdf -o output/all", &["npcs.pdf", "GM’s view"]);
}

#[test]
fn a_build_that_is_killed_leaves_only_whole_files_in_the_site_and_the_next_clears_up() {
    let here = Sandbox::new();
    let write = |text: &str| (0..1500).for_each(|at| here.write(&format!("c/n/p{at}.md"), text));
    write("first");
    here.run("site --content c --no-pdf");
    let before = here.files("output/site");
    write(MARKER);
    let mut build = here.command("site --content c --no-pdf").stderr(std::process::Stdio::null()).spawn().unwrap();
    while build.try_wait().unwrap().is_none() && here.path("output").read_dir().unwrap().count() < 2 {}
    build.kill().unwrap();
    build.wait().unwrap();
    for (name, bytes) in here.files("output/site") {
        assert!(before.contains_key(&name), "{name}");
        assert!(!name.ends_with(".html") || bytes.trim_ascii_end().ends_with(b"</html>"), "{name}");
    }
    here.write("output/.runescribe-work-left/1", MARKER);
    std::fs::rename(here.path("c/n"), here.path("c/gm")).unwrap();
    here.run("site --content c --no-pdf");
    assert_unmarked(&everything_in(&here, "output"));
}

#[test]
fn the_engine_gets_only_the_tables_that_something_public_rolls_on() {
    let rules = "[look]\nrows = ['{@zqxj-hidden} {@scars} zqxj-unused', 'b %% zqxj %%']\n[scars]\nrows = ['Shown scar {@inks}']\n\
        [zqxj-unused]\nrows = ['zqxj']\n[motive]\nmore = ['zqxj']\n[[creature.rows]]\nname = 'Zqxj'\nlike = 'Wolf'\n\
        description = '{@zqxj-unused}'\n[[nation.rows]]\nname = 'Ys'\nlike = 'Vilmir'";
    let page = "| 1D2 | Sky |\n|-|-|\n| 1 | Shown sky {@moons} |\n| 2 | {@gm/zqxj} {@nothing} %% zqxj %% |";
    let here = Sandbox::with(&[
        ("zqxj-campaign/rules.toml", rules),
        ("zqxj-campaign/gm/rules.toml", "[zqxj-hidden]\nrows = ['zqxj']"),
        ("zqxj-campaign/gm/zqxj.md", "- zqxj\n- b"),
        ("zqxj-campaign/tables/inks.md", "- Shown ink\n- b"),
        ("zqxj-campaign/tables/moons.md", "- Shown moon\n- b"),
        ("zqxj-campaign/tables/name-ys.md", "- Shown name\n- b"),
        ("zqxj-campaign/tables/name-zqxj.md", "- zqxj\n- b"),
        ("zqxj-campaign/tables/zqxj.md", "- zqxj\n- b"),
        ("zqxj-campaign/sky.md", page),
        ("zqxj-templates/print/theme.toml", "[colors]\naccent = '#000000'"),
    ]);
    let said =
        here.command("site --no-pdf --content zqxj-campaign --templates zqxj-templates").output().unwrap().stderr;
    holds(&String::from_utf8_lossy(&said), &["can roll on:", "Scars", "Inks", "Moons"]);
    let kit = String::from_utf8(kit_in(&here.bytes("output/site/engine/kit.bin"))).unwrap();
    holds(&kit, &["Shown scar", "Shown ink", "Shown sky", "Shown moon", "Shown name", "\"has_commands\":false"]);
    assert_unmarked(&kit.replace(" zqxj-unused", "").to_lowercase());
}
