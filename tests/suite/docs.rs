//! Runs every command that the manual and `--help` show.

use std::path::Path;

use crate::support::*;

fn campaign() -> Sandbox {
    let here = Sandbox::new();
    [
        "init",
        "npc -n 6 --archetype city-guard -o guards.toml",
        "npc --sorcerer -o villain.toml",
        "npc --pc -o hero.json",
    ]
    .iter()
    .for_each(|line| _ = here.run(line));
    here
}

/// Returns how many it ran.
fn run_all<'l>(here: &Sandbox, lines: impl Iterator<Item = &'l str>) -> usize {
    let commands = lines
        .filter_map(|line| line.trim().strip_prefix("runescribe ").or(line.strip_prefix("cargo run --release -- ")));
    let run = |command: &str| match command.split(" #").next().unwrap().split(" > ").next().unwrap() {
        serve if serve.starts_with("serve") => {
            drop(here.serve(&serve.replace("--open", "").replace("8000", "0").replace("my-campaign", ".")))
        }
        command => _ = here.run(&command.replace("check my-campaign", "check .")),
    };
    commands.map(run).count()
}

fn fenced<'t>(page: &'t str, language: &'t str) -> impl Iterator<Item = &'t str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn manual() -> Vec<(std::path::PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    pages
        .filter(|path| path.extension().unwrap() == "md")
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn the_manuals_commands_run() {
    let mut count = 0;
    for (path, page) in manual() {
        // That page starts its own campaign.
        let is_first = path.ends_with("getting-started.md");
        let (here, page) =
            if is_first { (Sandbox::new(), page.replace("init my-campaign", "init")) } else { (campaign(), page) };
        count += run_all(&here, fenced(&page, "sh").flat_map(str::lines));
    }
    assert!(count > 50, "{count}");
}

#[test]
fn the_manuals_files_are_sound() {
    for (page, file) in [
        ("campaigns.md", "rules.toml"),
        ("plans.md", "gm/plan.toml"),
        ("saved-files.md", "typed.toml"),
        ("tables.md", "more.toml"),
    ] {
        let here = campaign();
        here.write(
            file,
            fenced(&manual().into_iter().find(|(path, _)| path.ends_with(page)).unwrap().1, "toml").next().unwrap(),
        );
        holds(&here.messages("check"), &["no mistakes, 0 warnings"]);
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    for (path, page) in manual() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("http") && !["note.md", "map.png"].contains(link))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let bytes = std::fs::read(&target).unwrap_or_else(|_| panic!("{} links to {link}", path.display()));
            assert!(
                heading.is_empty()
                    || String::from_utf8_lossy(&bytes).lines().any(|line| line.starts_with('#')
                        && line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-") == heading),
                "{link}"
            );
        }
    }
}

#[test]
fn every_help_has_examples_that_run() {
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let here = campaign();
        let help = here.run(&format!("{command} -h"));
        let examples = help.split_once("Examples:").unwrap_or_else(|| panic!("{command} has no examples")).1;
        assert!(run_all(&here, examples.lines()) > 0);
        let listed = help
            .lines()
            .skip_while(|line| !["Commands:", "Procedures:"].contains(line))
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = listed
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !["", "help"].contains(name));
        commands.extend(names.map(|name| format!("{command} {name}")));
    }
}

#[test]
fn the_man_page_and_completions_cover_the_commands() {
    let here = Sandbox::new();
    holds(&here.run("man"), &[".TH runescribe 1", "RUNESCRIBE CHAOS-BEAST", "archetype"]);
    ["bash", "zsh", "fish", "powershell"]
        .iter()
        .for_each(|shell| holds(&here.run(&format!("completions {shell}")), &["chaos-beast", "archetype"]));
}
