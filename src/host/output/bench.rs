//! Where the files of a site are written before they are moved into it, so that it never holds half of one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub(super) const PREFIX: &str = ".runescribe";
const BENCH_PREFIX: &str = ".runescribe-work-";
/// Locked for as long as its build runs.
const LOCK: &str = "lock";

pub(super) struct Bench {
    _lock: File,
    folder: TempDir,
}

impl Bench {
    /// `site` is a real path. Only one that cannot be reached from its parent, such as a mount, has its bench inside.
    pub fn beside(site: &Path) -> io::Result<Self> {
        let parent = site.parent().unwrap_or(site);
        fs::create_dir_all(parent)?;
        let outside = Self::within(parent).and_then(|bench| {
            if site.exists() {
                let (from, to) = (bench.path("probe"), site.join(BENCH_PREFIX));
                fs::create_dir(&from).and_then(|()| fs::rename(&from, &to)).and_then(|()| fs::remove_dir(&to))?;
            }
            Ok(bench)
        });
        outside.or_else(|_| Self::within(site))
    }

    /// It first clears away what builds that were killed have left.
    fn within(parent: &Path) -> io::Result<Self> {
        let is_idle = |bench: &Path| !File::open(bench.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_err());
        let entries = fs::read_dir(parent)?.flatten();
        for left in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(BENCH_PREFIX)) {
            if is_idle(&left.path()) {
                let _ = fs::remove_dir_all(left.path());
            }
        }
        let folder = tempfile::Builder::new().prefix(BENCH_PREFIX).tempdir_in(parent)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // Some network drives have no locks, and the build is sound without one.
        let _ = lock.lock();
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
