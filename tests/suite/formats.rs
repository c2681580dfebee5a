//! Text, Markdown, HTML and CSV.

use std::io::Read;
use std::process::Stdio;

use runescribe::Thing;

use crate::support::*;

#[test]
fn every_kind_comes_out_in_every_format() {
    let here = Sandbox::new();
    for kind in Thing::kinds() {
        let name = here.one(&format!("{kind} --seed 4"))["name"].clone();
        for format in ["text", "md", "html", "toml", "csv"] {
            holds(&here.run(&format!("{kind} --seed 4 --format {format}")), &[text(&name)]);
        }
    }
}

#[test]
fn a_name_stays_text_in_every_format() {
    let here = Sandbox::with(&[("a.toml", &character("=cmd|<script>*[x](y)\\u001b[31m", [12; 7], ""))]);
    let as_format = |format| here.run(&format!("sheet a.toml --layout roster --format {format}"));
    lacks(&as_format("html"), &["<script>"]);
    lacks(&as_format("text"), &["\u{1b}"]);
    holds(&as_format("md"), &[r"\<script\>\*\[x\]"]);
    holds(&as_format("csv"), &["'=cmd"]);
    assert!(as_format("csv").starts_with('\u{feff}'));
}

#[test]
fn html_stands_alone() {
    let html = Sandbox::new().run("chaos-beast -n 2 --format html");
    holds(&html, &["data:font/woff2", "<svg"]);
    lacks(&html, &["http://", "https://", "<script", "<link"]);
}

#[test]
fn the_players_view_hides_secrets_and_seeds_in_every_format() {
    let here = Sandbox::new();
    for (kind, keys) in [("npc", &["secret", "motive"][..]), ("demon", &["true_name"]), ("chaos-beast", &["weakness"])]
    {
        let thing = here.one(&format!("{kind} --seed nightjar"));
        let hidden: Vec<&str> = keys.iter().map(|key| &text(&thing[key])[..12]).chain(["nightjar"]).collect();
        for format in ["md", "html", "csv"] {
            holds(&here.run(&format!("{kind} --seed nightjar --format {format}")), &hidden);
            lacks(&here.run(&format!("{kind} --seed nightjar --format {format} --player")), &hidden);
        }
        here.run(&format!("{kind} --seed nightjar --layout sheet -o a.pdf"));
        hidden.iter().for_each(|part| lacks(&crate::pdf::text(&here.bytes("a.pdf")), &[&crate::pdf::squeezed(part)]));
    }
    assert!(here.run("npc --format md").starts_with("---\nsecret: true\n---"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let here = Sandbox::new();
    let mut child = here.command("npc -n 2000").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_seed_that_a_spreadsheet_would_take_for_a_date_stays_text() {
    for (seed, cell) in [
        ("1/3", ",'1/3,"),
        ("2024/12", ",'2024/12,"),
        ("may/2", ",'may/2,"),
        ("1/2/3", ",'1/2/3,"),
        ("heron/3", ",heron/3,"),
    ] {
        holds(&Sandbox::new().run(&format!("potion --seed {seed} --format csv")), &[cell]);
    }
}
