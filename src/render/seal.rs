//! What a file that runescribe wrote says of itself.
//!
//! A PDF or HTML file carries a seal, a checksum of the rest of it, which shows that nobody has changed it since. Only
//! such a file is replaced without `--force`.

use std::path::Path;

use crate::base::files::{self, Files};
use crate::base::secrecy;

const SEAL: &str = "runescribe:";
const SEAL_DIGITS: usize = 8;
/// The seal and any stamp are within this many bytes of the end.
const TAIL: usize = 160;
/// Columns of a CSV file, and lines of a stat block, that only the GM's view has.
const GMS_COLUMNS: [&str; 6] = ["seed", "secret", "gm_notes", "motive", "weakness", "true_name"];
const GMS_LINES: [&str; 3] = ["Wants", "Weakness", "True name"];

#[derive(Debug, Clone, Copy)]
pub enum Stamp {
    GmsView,
    /// Of a campaign's pages, it has only the chosen ones.
    ChosenPages,
}

impl Stamp {
    fn text(self) -> &'static str {
        ["runescribe-gm", "runescribe-chosen"][self as usize]
    }

    pub fn is_on(self, disk: &dyn Files, path: &Path) -> bool {
        find_in_tail(&disk.end(path, TAIL as u64), self.text()).is_some()
    }

    pub fn on_pdf(self, pdf: Vec<u8>) -> Vec<u8> {
        close_seal(with_comment(pdf, self.text()))
    }
}

pub fn seal_html(mut html: Vec<u8>, view: secrecy::View) -> Vec<u8> {
    let stamp = if view == secrecy::View::Gm { format!("<!-- {} -->\n", Stamp::GmsView.text()) } else { String::new() };
    html.extend(format!("{stamp}<!-- {SEAL}00000000 -->\n").bytes());
    close_seal(html)
}

pub fn seal_pdf(pdf: Vec<u8>) -> Vec<u8> {
    close_seal(with_comment(pdf, &format!("{SEAL}00000000")))
}

/// Before `startxref`, where it moves no offset.
fn with_comment(mut pdf: Vec<u8>, comment: &str) -> Vec<u8> {
    let at = find_in_tail(&pdf, "startxref").unwrap_or(pdf.len());
    pdf.splice(at..at, format!("%{comment}\n").bytes());
    pdf
}

/// Whether a file shows what only the GM may know, as far as its start and end tell.
pub fn is_gms_copy(disk: &dyn Files, path: &Path) -> bool {
    let start = || disk.start(path);
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "pdf" | "html" | "htm" => Stamp::GmsView.is_on(disk, path),
        "md" => start().starts_with("---\nsecret: true\n"),
        "toml" => start().contains("\n[[thing]]"),
        "json" => ["\"kind\":", "\"seed\":"].iter().all(|key| start().contains(key)),
        "csv" | "tsv" => start().lines().next().is_some_and(|line| {
            let headings: Vec<&str> = line.split([',', ';', '\t']).map(|heading| heading.trim_matches('"')).collect();
            headings.contains(&"kind") && GMS_COLUMNS.iter().any(|column| headings.contains(column))
        }),
        "txt" | "text" => start().lines().any(|line| {
            let label = line.split_once(": ").map_or("", |(label, _)| label);
            secrecy::is_a_label(label) || GMS_LINES.contains(&label)
        }),
        _ => false,
    }
}

fn find_in_tail(bytes: &[u8], text: &str) -> Option<usize> {
    let start = bytes.len().saturating_sub(TAIL);
    bytes[start..].windows(text.len()).rposition(|window| window == text.as_bytes()).map(|at| start + at)
}

/// Where the seal's digits are, and what they should be.
fn seal_of(bytes: &[u8]) -> Option<(std::ops::Range<usize>, String)> {
    let start = find_in_tail(bytes, SEAL)? + SEAL.len();
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&bytes[..start]);
    checksum.update(bytes.get(start + SEAL_DIGITS..)?);
    Some((start..start + SEAL_DIGITS, format!("{:08x}", checksum.finalize())))
}

fn close_seal(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some((digits, checksum)) = seal_of(&bytes) {
        bytes[digits].copy_from_slice(checksum.as_bytes());
    }
    bytes
}

pub fn is_sealed(disk: &dyn Files, path: &Path) -> bool {
    disk.bytes(path, files::LARGEST_SAVE)
        .is_ok_and(|bytes| seal_of(&bytes).is_some_and(|(digits, checksum)| bytes[digits] == *checksum.as_bytes()))
}
