//! The source is as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;

/// From the bottom up.
const FOLDERS: [&str; 11] =
    ["base", "dice", "table", "print", "game", "render", "web", "campaign", "publish", "host", "cli"];

/// Each file below `folder`, without its tests.
fn files(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let read = |file: walkdir::DirEntry| {
        let text = std::fs::read_to_string(file.path()).ok()?;
        let name = file.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        Some((name, text.split("#[cfg(test)]").next().unwrap().to_owned()))
    };
    let files: Vec<_> = walkdir::WalkDir::new(&root).into_iter().filter_map(|file| read(file.unwrap())).collect();
    assert!(!files.is_empty(), "{folder}");
    files
}

fn found<'t>(pattern: &str, text: &'t str) -> Vec<&'t str> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found.get(1).unwrap().as_str()).collect()
}

#[test]
fn each_folder_uses_only_those_below_it() {
    for (at, folder) in FOLDERS.into_iter().enumerate() {
        let below = if folder == "print" { &FOLDERS[..1] } else { &FOLDERS[..at] };
        for (file, text) in files(&format!("src/{folder}")) {
            for used in found(r"crate::(\w+|\{)", &text) {
                assert!(used == folder || below.contains(&used), "{folder}/{file} uses {used}");
            }
        }
    }
}

#[test]
fn only_the_host_touches_the_world_and_only_the_commands_know_clap() {
    let world = r"(std::fs|std::net|std::time|std::env|walkdir|stdout\(\)|stderr\(\)|println!|rand::random|\.(?:exists|is_file|is_dir|canonicalize|metadata)\(\))";
    for folder in FOLDERS {
        for (file, text) in files(&format!("src/{folder}")) {
            assert!(folder == "host" || found(world, &text).is_empty(), "{folder}/{file}: {:?}", found(world, &text));
            assert!(folder == "cli" || !text.contains("clap"), "{folder}/{file} uses clap");
        }
    }
}

#[test]
fn the_files_of_print_import_in_no_circle() {
    let imports = |(file, text): (String, String)| {
        let name = file.trim_end_matches(".rs").split('/').next().unwrap().to_owned();
        let start =
            if file.contains('/') && !file.ends_with("mod.rs") { "crate::print" } else { "(?:super|crate::print)" };
        (name, found(&format!(r"use {start}::(\w+)"), &text).into_iter().map(str::to_owned).collect::<Vec<_>>())
    };
    let mut waiting: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (name, used) in files("src/print").into_iter().map(imports) {
        waiting.entry(name.clone()).or_default().extend(used.into_iter().filter(|used| *used != name));
    }
    while let Some(free) = waiting.iter().find(|(_, used)| used.is_empty()).map(|(name, _)| name.clone()) {
        waiting.remove(&free);
        waiting.values_mut().for_each(|used| _ = used.remove(&free));
    }
    assert_eq!(waiting, BTreeMap::new());
}

#[test]
fn a_name_means_one_type() {
    let mut homes = BTreeMap::new();
    for (file, text) in files("src") {
        for name in found(r"(?m)^ *(?:pub(?:\(\w+\))? )?(?:struct|enum|trait) (\w+)", &text) {
            let first = homes.insert(name.to_owned(), file.clone());
            assert_eq!(first, None, "{name} is also in {file}");
        }
    }
}

#[test]
fn every_line_of_a_template_can_be_read() {
    let is_a_template = |file: &str| [".tera", ".html", ".xml", ".md", ".txt"].iter().any(|end| file.ends_with(end));
    for (file, text) in
        files("templates").into_iter().filter(|(file, _)| is_a_template(file) && !file.starts_with("fonts"))
    {
        // A drawing's path is as long as it is.
        for line in text.lines().filter(|line| !line.contains(" d=\"M") && !line.starts_with("M5")) {
            assert!(line.chars().count() <= 120, "{file}: {line}");
        }
    }
}
