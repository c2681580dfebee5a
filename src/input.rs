//! The one place that reads a GM's files.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::diagnostic::{Diagnostic, Error, Result, Source};

pub const MEBIBYTE: u64 = 1 << 20;
/// For a table, page, plan or template.
pub const LARGEST_TEXT: u64 = 16 * MEBIBYTE;
/// Room for the largest batch that can be saved.
pub const LARGEST_SAVE: u64 = 2048 * MEBIBYTE;

pub fn bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large =
        || Diagnostic::new(format!("{} is larger than the limit of {} MiB", path.display(), limit / MEBIBYTE));
    let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > limit {
        return Err(too_large().into());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, &cause))?;
    if bytes.len() as u64 > limit { Err(too_large().into()) } else { Ok(bytes) }
}

/// The first few lines of a file of any size, or nothing if it cannot be read.
pub fn start(path: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A file's text, in whatever encoding it was saved.
pub fn text(path: &Path, limit: u64) -> Result<Source> {
    Ok(decoded(path, &bytes(path, limit)?).0)
}

pub fn decoded(path: &Path, bytes: &[u8]) -> (Source, &'static encoding_rs::Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    (Source::new(path.display().to_string(), text.into_owned()), encoding)
}

/// The files below `folder`, as paths from it with `/` between their parts, in order. Hidden files and the folders that `skip` names are passed over,
/// and so are symbolic links, which could lead out of the folder.
pub fn files(folder: &Path, skip: impl Fn(&Path) -> bool) -> Result<Vec<String>> {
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
    for entry in walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry.map_err(|cause| unreadable(folder, &cause))?;
        if entry.file_type().is_file() {
            let parts =
                entry.path().strip_prefix(&root).unwrap_or(entry.path()).iter().map(|part| part.to_string_lossy());
            files.push(parts.collect::<Vec<_>>().join("/"));
        }
    }
    Ok(files)
}

fn unreadable(path: &Path, cause: &dyn std::error::Error) -> Error {
    Diagnostic::new(format!("cannot read {}: {cause}", path.display())).into()
}

/// The file of `FILE#NAME`, looked for from `folder`, and the name if there is one. Either may hold a `#` of its own.
pub fn split_reference<'r>(reference: &'r str, folder: &Path) -> (&'r str, &'r str) {
    let mut splits = reference.match_indices('#').map(|(at, _)| (&reference[..at], &reference[at + 1..]));
    let existing =
        std::iter::once((reference, "")).chain(splits.clone().rev()).find(|(file, _)| folder.join(file).is_file());
    existing.or(splits.next()).unwrap_or((reference, ""))
}

/// The last few bytes of a file of any size, or nothing if it cannot be read.
pub fn end(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(length)))?;
        file.take(length).read_to_end(&mut bytes)
    });
    bytes
}
