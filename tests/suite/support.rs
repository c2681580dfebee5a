//! Runs the program in a folder of its own.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_runescribe");

pub struct Sandbox(tempfile::TempDir);

/// Splits at spaces, but for those between double quotes.
pub fn words(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let is_gap = |c: char| {
        is_quoted ^= c == '"';
        c == ' ' && !is_quoted
    };
    line.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// Every file below a folder, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let files =
            walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        files
            .map(|file| {
                (
                    file.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"),
                    std::fs::read(file.path()).unwrap(),
                )
            })
            .collect()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(words(line)).current_dir(self.0.path()).env("PATH", "").env_remove("CLICOLOR_FORCE");
        command
    }

    fn succeed(&self, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        output
    }

    /// Standard output of a run that must succeed.
    pub fn run(&self, line: &str) -> String {
        String::from_utf8_lossy(&self.succeed(line).stdout).into_owned()
    }

    /// Standard error of a run that must succeed.
    pub fn messages(&self, line: &str) -> String {
        String::from_utf8(self.succeed(line).stderr).unwrap()
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        serde_json::from_str(&self.run(&format!("{line} --format json"))).unwrap()
    }

    pub fn one(&self, line: &str) -> Value {
        self.json(line).swap_remove(0)
    }

    /// The run must fail, without a panic, and say all of `expected`.
    pub fn refuses(&self, line: &str, expected: &[&str]) {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line} gave {}\n{said}", output.status);
        holds(&said, expected);
    }

    /// Starts a server, and waits for it to name its port.
    pub fn serve(&self, line: &str) -> Served {
        let mut child = self.command(line).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| line.split_once("127.0.0.1:")?.1.split('/').next()?.parse().ok());
        std::thread::spawn(|| lines.for_each(drop));
        let served = Served { child, port: port.unwrap_or(0) };
        assert_ne!(served.port, 0, "{line} did not start");
        served
    }
}

pub struct Served {
    child: Child,
    pub port: u16,
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[track_caller]
pub fn holds(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "no “{part}” in:\n{}", text.chars().take(3000).collect::<String>());
    }
}

#[track_caller]
pub fn lacks(text: &str, unwanted: &[&str]) {
    for part in unwanted {
        assert!(!text.contains(part), "“{part}” is in:\n{}", text.chars().take(3000).collect::<String>());
    }
}

/// Calls `check` with each thing of a large batch, one at a time.
pub fn each(line: &str, mut check: impl FnMut(&Value)) {
    let text = Sandbox::new().run(&format!("{line} --format json"));
    let things: Vec<&serde_json::value::RawValue> = serde_json::from_str(&text).unwrap();
    assert!(!things.is_empty());
    things.into_iter().for_each(|thing| check(&serde_json::from_str(thing.get()).unwrap()));
}

#[track_caller]
pub fn int(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not a whole number"))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

pub fn scores<const N: usize>(thing: &Value, names: [&str; N]) -> [i64; N] {
    names.map(|name| int(&thing["characteristics"][name]))
}

pub fn half_up(number: i64) -> i64 {
    (number + 1) / 2
}

/// Within four and a half standard deviations.
#[track_caller]
pub fn assert_rate(what: &str, hits: usize, tries: usize, chance: f64) {
    let (expected, spread) = (tries as f64 * chance, (tries as f64 * chance * (1.0 - chance)).sqrt());
    assert!((hits as f64 - expected).abs() <= 4.5 * spread + 0.5, "{what}: {hits} of {tries}, not about {expected}");
}

/// A classic character with these scores, in the order STR, CON, SIZ, INT, POW, DEX, CHA.
pub fn character(name: &str, scores: [i64; 7], rest: &str) -> String {
    let scores: Vec<String> = ["STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA"]
        .iter()
        .zip(scores)
        .map(|(name, score)| format!("{name} = {score}"))
        .collect();
    format!("name = \"{name}\"\ncharacteristics = {{ {} }}\n{rest}\n", scores.join(", "))
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1981), failure_persistence: None, ..ProptestConfig::default() }
}
