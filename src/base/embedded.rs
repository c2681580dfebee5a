//! Files that are built into the binary.

use include_dir::{Dir, DirEntry, File};

use super::diagnostic::Source;

/// Every file below `dir`, with its path from there.
pub fn files(dir: &'static Dir) -> Vec<(String, &'static File<'static>)> {
    let below = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(dir) => files(dir),
        DirEntry::File(file) => vec![(file.path().to_string_lossy().replace('\\', "/"), file)],
    };
    dir.entries().iter().flat_map(below).collect()
}

/// The text files below `dir`, named as if in `folder`.
pub fn texts(dir: &'static Dir, folder: &str) -> impl Iterator<Item = Source> {
    files(dir)
        .into_iter()
        .filter_map(move |(path, file)| Some(Source::new(format!("{folder}/{path}"), file.contents_utf8()?)))
}
