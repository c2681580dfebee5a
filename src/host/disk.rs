//! The computer's own files.

use std::io;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::files::{Files, OpenFile, unreadable};

pub struct Disk;

impl Disk {
    pub fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }
}

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new(std::fs::File::open(path)?))
    }

    fn size(&self, path: &Path) -> Option<u64> {
        path.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len())
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn below(&self, folder: &Path, skip: &dyn Fn(&Path) -> bool) -> Result<Vec<String>> {
        let root = folder.canonicalize().map_err(|cause| unreadable(folder, &cause))?;
        if !root.is_dir() {
            return Err(Diagnostic::new(format!("{} is not a folder", folder.display())).into());
        }
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0
                && (entry.file_name().as_encoded_bytes().starts_with(b".")
                    || (entry.file_type().is_dir() && skip(entry.path())))
        };
        let mut files = Vec::new();
        for entry in
            walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry.map_err(|cause| unreadable(folder, &cause))?;
            if entry.file_type().is_file() {
                let parts =
                    entry.path().strip_prefix(&root).unwrap_or(entry.path()).iter().map(|part| part.to_string_lossy());
                files.push(parts.collect::<Vec<_>>().join("/"));
            }
        }
        Ok(files)
    }
}
