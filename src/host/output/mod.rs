//! The one place that writes or deletes.
//!
//! Files are staged, and moved into place only when all are ready.

mod bench;
mod edit;
mod folder;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub use edit::Editable;
pub use folder::{SiteFolder, had_chosen_pages};

use super::Disk;
use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::secrecy::View;
use crate::render::seal::is_sealed;
use bench::Bench;

/// Files that are written together or not at all.
pub struct Staging {
    force: bool,
    /// Of what they hold. Nothing in the GM's view is written into a public site.
    view: View,
    staged: Vec<(TempPath, PathBuf)>,
    /// For each folder that is written to and is in a site.
    benches: BTreeMap<PathBuf, Option<Bench>>,
}

impl Staging {
    pub fn new(force: bool, view: View) -> Self {
        Self { force, view, staged: Vec::new(), benches: BTreeMap::new() }
    }

    /// Whether `path` may be written. Ask before doing work that would be wasted.
    pub fn check(&self, path: &Path) -> Result<()> {
        if self.view == View::Gm {
            folder::keep_out_of_public_sites(path)?;
        }
        match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => Err(unwritable(path, "it is not an ordinary file")),
            Ok(_) if !self.force && !is_sealed(&Disk, path) => {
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
        let staged = self.write_beside(&target, bytes, must_last).map_err(|cause| unwritable(path, cause))?;
        self.staged.push((staged, target));
        Ok(())
    }

    fn write_beside(&mut self, path: &Path, bytes: &[u8], must_last: bool) -> io::Result<TempPath> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !self.benches.contains_key(folder) {
            fs::create_dir_all(folder)?;
            self.benches
                .insert(folder.to_owned(), folder::site_holding(folder).map(|site| Bench::beside(&site)).transpose()?);
        }
        let place = self.benches[folder].as_ref().map_or(folder.to_owned(), |bench| bench.path(""));
        let mut file = tempfile::Builder::new().prefix(bench::PREFIX).make_in(place, |path| File::create_new(path))?;
        if let Ok(existing) = fs::metadata(path) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        if must_last {
            file.as_file().sync_data()?;
        }
        Ok(file.into_temp_path())
    }

    pub fn commit(self) -> Result<()> {
        self.staged
            .into_iter()
            .try_for_each(|(staged, path)| staged.persist(&path).map_err(|cause| unwritable(&path, cause.error)))
    }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Diagnostic::new(format!("cannot write {}: {cause}", path.display())).into()
}

pub fn to_file(path: &Path, bytes: &[u8], force: bool, view: View) -> Result<()> {
    let mut staging = Staging::new(force, view);
    staging.check(path)?;
    staging.stage(path, bytes)?;
    staging.commit()
}

/// A reader that has gone away, such as `head`, is no error.
pub fn to_stdout(bytes: &[u8]) -> Result<()> {
    crate::host::terminal::end_progress();
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(Path::new("standard output"), cause)),
        _ => Ok(()),
    }
}
