//! A word is planted under random marks, spellings and damage, and every output of the player's view is swept for it.

use proptest::prelude::*;
use proptest::sample::select;

use crate::secrets::{MARKER, assert_unmarked, everything_in};
use crate::support::*;

const WORDS: [&str; 9] = ["secret", "secrets", "private", "gm", "dm", "spoiler", "hidden", "gamemaster", "referee"];
/// `W` is a marking word, and `@` what must not get out.
const NAMES: [&str; 8] = ["W", "W-only", "W_notes", "plot-W", "9-W", "act2/W", "W/act2", "my-W-plans"];
const PAGES: [&str; 24] = [
    "---\ntitle: 🔒 GM notes\n---\n@",
    "# Spoilers!\n@",
    "#W\n\n@",
    "@ #W",
    "@\n\n- (#W)",
    "**#W** @",
    "%% #W %%\n@",
    "---\ntags: [npc, W]\n---\n@",
    "---\ntags:\n  - npc\n  - \"#W\"\n---\n@",
    "---\ntags:\n  - #W\n---\n@",
    "---\ntag: npc W\n---\n@",
    "---\nW: true\n---\n@",
    "---\nW: \"Yes\"\n---\n@",
    "---\nW: he did it\ntitle: @\n---\n@",
    "---\nmeta:\n  W: true\n---\n@",
    "---\npublish: true\nvisibility: W\n---\n@",
    "+++\n'W' = true\n+++\n@",
    "\n\n---\n\ntags: W\n\n---\n@",
    "---\ntitle: Act 2: the end\ntags: [W]\n---\n@",
    "---\n\ttags: [W\n---\n@",
    "---\ntags: [W]\n@",
    "# @\n---\ntags: [W]\n---",
    "—\ntags: [W]\n—\n@",
    "W:: @",
];
const PARTS: [&str; 30] = [
    "> [!note] 🔒 GM only\n> @",
    "## DM notes\n@\n### @\n\n## B",
    "| a | Truth (GM) |\n|-|-|\n| b | @ | @ |",
    "<details><summary>Spoilers</summary>\n\n@\n</details>",
    "%% @ %%",
    "%%\n@\n\n# @\n%%",
    "<!-- @ -->",
    "Kel`thas %% @ %% Ar`kan",
    "| a | b |\n|-|-|\n| Kel`thas | %% @ %% |\n| Ar`kan | c |",
    "> [!W]\n> @",
    ">[!W]- @\n@",
    "> [! W ] @",
    "> [W]\n> @",
    "> ![W]\n> @",
    "> [!W\n> @",
    "> [!note|W]\n> @",
    "> [!note]\n> a\n>\n> > [!W]\n> > @",
    "- a\n  > [!W]\n  > @",
    "[a][r] b[^n]\n\n> [!W]\n> c\n>\n> [r]: https://example.org/@\n>\n> [^n]: @",
    "> [!W]\n%% a %%\n> @",
    "```ad-W\n@\n```",
    "~~~dataview\nLIST @\n~~~",
    "a `= this.@`",
    "a <span style=\"Display : None\">@ <span>b</span> @</span>",
    "<div hidden>\n\n**@**\n\n</div>",
    "<section class='W'>@</section>",
    "a <script>@</script> <% @ %>",
    "[[@]] ![[@]] [@](gm/@.md) ![@](gm/@.png) [@][s]\n\n[s]: gm/@.md",
    "[[@#b|the @]] `dice: [[@^b]]`",
    "> [!W]\n> ## @\n\n[[#@]] ![[#@]]",
];
/// These can stand in a cell or a field.
const ASIDES: [&str; 5] = ["%% @ %%", "%%@, @%%", "<!-- @ -->", "<b hidden>@</b>", "> [!W] @"];
/// Each may stop a build, and none may let the word out.
const DAMAGE: [&str; 11] = [
    "> [!W]\n\n> @",
    ":::W\n@\n:::",
    "```ad-W\n```js\n```\n@\n```",
    "%% @",
    "<!-- @",
    "<div hidden>@",
    "a\n[!W] @",
    "> a\n> [!W] @",
    "    > [!W]\n    > @",
    "```\n%% @ %%",
    "```\n> [!W]\n> @",
];

fn mark() -> impl Strategy<Value = String> {
    (select(&WORDS[..]), select(&NAMES[..]), 0..3).prop_map(|(word, name, case)| {
        let word = [word.into(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]][case as usize].clone();
        name.replace('W', &word)
    })
}

fn planted(forms: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(forms), mark()).prop_map(|(form, mark)| form.replace('W', &mark).replace('@', MARKER))
}

fn saved_as(text: &str, way: u8) -> Vec<u8> {
    match way {
        0 => text.replace('\n', "\r\n").into(),
        1 => format!("\u{feff}{text}").into(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..seeded(std::env::var("LEAK_CASES").map_or(24, |cases| cases.parse().unwrap())) })]

    #[test]
    fn a_planted_word_reaches_no_output_of_the_players_view(
        pages in prop::collection::vec((planted(&PAGES), 0..6_u8), 8),
        parts in prop::collection::vec(planted(&PARTS), 10),
        asides in prop::collection::vec(planted(&ASIDES), 6),
        damage in prop::option::weighted(0.25, planted(&DAMAGE)),
        folder in mark(),
        is_vault in any::<bool>(),
        way in 0..6_u8,
    ) {
        let here = Sandbox::with(&[("runescribe.toml", "content = '.'\npublish = ['.']"), ("gm/zqxj.md", "- zqxj\n- b\n\n^b")]);
        if is_vault {
            here.write(".obsidian/app.json", "{}");
        }
        let mut open = format!("Plain sight.\n\n{}\n\n", parts.join("\n\nA.\n\n"));
        for (at, (page, way)) in pages.iter().enumerate() {
            here.write(&format!("p{at}.md"), saved_as(page, *way));
            open += &format!("![[p{at}]] [[p{at}]]\n\n");
        }
        here.write(&format!("{folder}/a.md"), "- zqxj\n- b");
        here.write(&format!("{folder}/rules.toml"), "[manner]\nrows = ['zqxj']\n[tavern]\nrows = ['zqxj']");
        here.write("tables/folk.md", "# Secret\n- zqxj\n- zqxj\n\n# Trade\n- a\n- b");
        here.write("tables/unused.md", "- zqxj\n- zqxj");
        here.write("tables/loot.csv", saved_as(&format!("d3,Loot,GM notes\n1,Ash {}\n2,{{@tavern}},zqxj\n3,{{@secret}} [[zqxj]]", asides[0]), way));
        here.write("rules.toml", format!("[look]\nrows = [\"Tall. {}\"]\n[motive]\nmore = ['zqxj']", asides[1]));
        let fields = format!("secret = 'zqxj'\nnotes = 'Owes [[zqxj]]'\nmanner = 'zqxj #gm'\nhistory = '[dm:: zqxj]'\nlook = \"{}\"\npossessions = [\"a ring {}\"]\n[skills]\n\"Gamble {}\" = 5", asides[2], asides[3], asides[4]);
        here.write("hero.toml", character(&format!("Hero {}", asides[5]), [12; 7], &fields));
        open += "![[loot.csv]]\n\n![[hero.toml]]\n\n![[folk]]\n\n![[table:secret]]\n\n![[table:motive]]\n\n![[table:tavern]]\n\n![[a]]\n\n";
        here.write("Open.md", saved_as(&(open + damage.as_deref().unwrap_or_default()), way));
        let quoted = format!("> Read this. %% zqxj %%\n>\n> ![[p0]] ![[Open]] ![[a]]\n\n{}", parts.join("\n\nA.\n\n"));
        here.write("gm/plan.toml", format!("title = \"Dusk {}\"\n[[scene]]\ntitle = 'A'\nnotes = \"\"\"\n{quoted}\n\"\"\"\nentries = [{{ kind = 'npc' }}, {{ file = '../hero.toml' }}]", asides[1]));

        let mut shown = String::new();
        let mut try_to = |line: &str| {
            let output = here.command(line).output().unwrap();
            assert!(matches!(output.status.code(), Some(0 | 1)), "{line}: {}", String::from_utf8_lossy(&output.stderr));
            shown += &String::from_utf8_lossy(&output.stdout).to_lowercase();
            output.status.success() || { eprintln!("{line}: {}", String::from_utf8_lossy(&output.stderr)); false }
        };
        let public = [
            "site --edition classic --base-url https://example.org/",
            "prep gm/plan.toml --player -o output/e.html -o output/e.pdf -o output/e.md -o -",
            "sheet hero.toml -o output/h.pdf -o output/h.csv -o output/h.html -o -",
            "sheet hero.toml --split --fillable -o output",
            "npc -n 3 --player",
            "export loot --to foundry",
            "odds loot --player",
            "roll loot --player -n 9",
        ];
        let works = public.map(&mut try_to);
        prop_assert!(damage.is_some() || works == [true; 8], "{:?}", works);
        for table in ["secret", "motive", "tavern", "tables/folk.md#1", "p0.md", &format!("\"{folder}/a.md\"")] {
            for command in ["export --to obsidian", "odds --player", "roll --player"] {
                prop_assert!(!try_to(&format!("{command} {table}")), "{} {}", command, table);
            }
        }
        let everything = everything_in(&here, "output") + &shown;
        prop_assert!(!works[0] || everything.contains("plain sight"));
        assert_unmarked(&everything);
    }
}
