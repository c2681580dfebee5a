//! The one place that writes or deletes.
//!
//! Files are staged beside their destinations and moved into place only when all are ready. A PDF or HTML file carries
//! a seal, a checksum of the rest of it, which shows that runescribe wrote it and that nobody has changed it since.
//! Only such a file is replaced without `--force`.

mod folder;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub use folder::{MANIFEST, SiteFolder, keep_out_of_public_sites};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::input;

const SEAL: &str = "runescribe:";
const SEAL_DIGITS: usize = 8;
/// The seal is within this many bytes of the end.
const TAIL: usize = 96;

pub fn seal_html(mut html: Vec<u8>) -> Vec<u8> {
    html.extend(format!("<!-- {SEAL}00000000 -->\n").bytes());
    close_seal(html)
}

/// The seal is a comment before `startxref`, where it moves no offset.
pub fn seal_pdf(mut pdf: Vec<u8>) -> Vec<u8> {
    let at = find_in_tail(&pdf, "startxref").unwrap_or(pdf.len());
    pdf.splice(at..at, format!("%{SEAL}00000000\n").bytes());
    close_seal(pdf)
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

fn is_sealed(path: &Path) -> bool {
    input::bytes(path, input::LARGEST_SAVE)
        .is_ok_and(|bytes| seal_of(&bytes).is_some_and(|(digits, checksum)| bytes[digits] == *checksum.as_bytes()))
}

/// Files that are written together or not at all.
pub struct Staging {
    force: bool,
    staged: Vec<(TempPath, PathBuf)>,
}

impl Staging {
    pub fn new(force: bool) -> Self {
        Self { force, staged: Vec::new() }
    }

    /// Whether `path` may be written. Ask before doing work that would be wasted.
    pub fn check(&self, path: &Path) -> Result<()> {
        match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => Err(unwritable(path, "it is not an ordinary file")),
            Ok(_) if !self.force && !is_sealed(path) => {
                let refusal = Diagnostic::new(format!("{} already exists, and may hold work of yours", path.display()));
                Err(refusal.hint("choose another name, or pass --force to replace it").into())
            }
            _ => Ok(()),
        }
    }

    pub fn stage(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        // Through a symbolic link, it is the file behind it that is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // What cannot be made again must reach the disk before the old copy is gone.
        let must_last = self.force && target.exists();
        let staged = stage(&target, bytes, must_last).map_err(|cause| unwritable(path, cause))?;
        self.staged.push((staged, target));
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        self.staged
            .into_iter()
            .try_for_each(|(staged, path)| staged.persist(&path).map_err(|cause| unwritable(&path, cause.error)))
    }
}

fn stage(path: &Path, bytes: &[u8], must_last: bool) -> io::Result<TempPath> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.exists() {
        fs::create_dir_all(folder)?;
    }
    let mut file = tempfile::Builder::new().prefix(".runescribe").make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(path) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    if must_last {
        file.as_file().sync_data()?;
    }
    Ok(file.into_temp_path())
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Diagnostic::new(format!("cannot write {}: {cause}", path.display())).into()
}

pub fn to_file(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    let mut staging = Staging::new(force);
    staging.check(path)?;
    staging.stage(path, bytes)?;
    staging.commit()
}

/// A reader that has gone away, such as `head`, is no error.
pub fn to_stdout(bytes: &[u8]) -> Result<()> {
    crate::progress::end();
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(Path::new("standard output"), cause)),
        _ => Ok(()),
    }
}
