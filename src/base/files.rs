//! Files, as the host hands them in.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::diagnostic::{Diagnostic, Error, Result, Source};

pub const MEBIBYTE: u64 = 1 << 20;
/// For a table, page, plan or template.
pub const LARGEST_TEXT: u64 = 16 * MEBIBYTE;
/// Room for the largest batch that can be saved.
pub const LARGEST_SAVE: u64 = 2048 * MEBIBYTE;

pub trait OpenFile: Read + Seek {}

impl<T: Read + Seek> OpenFile for T {}

/// The one way by which anything is read.
pub trait Files: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>>;

    /// None unless it is an ordinary file.
    fn size(&self, path: &Path) -> Option<u64>;

    /// Absolute, with its links followed. None if nothing is there.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    fn is_link(&self, path: &Path) -> bool;

    /// The files below `folder`, as paths from it with `/` between their parts, in order. Hidden files and the folders
    /// that `skip` names are passed over, and so are symbolic links, which could lead out of the folder.
    fn below(&self, folder: &Path, skip: &dyn Fn(&Path) -> bool) -> Result<Vec<String>>;

    fn has(&self, path: &Path) -> bool {
        self.real_path(path).is_some()
    }

    fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let too_large =
            || Diagnostic::new(format!("{} is larger than the limit of {} MiB", path.display(), limit / MEBIBYTE));
        let file = self.open(path).map_err(|cause| unreadable(path, &cause))?;
        let size = self.size(path).unwrap_or(0);
        if size > limit {
            return Err(too_large().into());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, &cause))?;
        if bytes.len() as u64 > limit { Err(too_large().into()) } else { Ok(bytes) }
    }

    /// A file's text, in whatever encoding it was saved.
    fn text(&self, path: &Path, limit: u64) -> Result<Source> {
        Ok(decoded(path, &self.bytes(path, limit)?).0)
    }

    /// The first few lines of a file of any size, or nothing if it cannot be read.
    fn start(&self, path: &Path) -> String {
        let mut bytes = Vec::new();
        let _ = self.open(path).and_then(|file| file.take(4096).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The last few bytes of a file of any size, or nothing if it cannot be read.
    fn end(&self, path: &Path, length: u64) -> Vec<u8> {
        let mut bytes = Vec::new();
        let _ = self.open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(self.size(path).unwrap_or(0).saturating_sub(length)))?;
            file.take(length).read_to_end(&mut bytes)
        });
        bytes
    }

    /// The file of `FILE#NAME`, looked for from `folder`, and the name if there is one. Either may hold a `#` of its own.
    fn split_reference<'r>(&self, reference: &'r str, folder: &Path) -> (&'r str, &'r str) {
        let mut splits = reference.match_indices('#').map(|(at, _)| (&reference[..at], &reference[at + 1..]));
        let is_there = |(file, _): &(&str, &str)| self.size(&folder.join(file)).is_some();
        let existing = std::iter::once((reference, "")).chain(splits.clone().rev()).find(is_there);
        existing.or(splits.next()).unwrap_or((reference, ""))
    }
}

pub fn decoded(path: &Path, bytes: &[u8]) -> (Source, &'static encoding_rs::Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    (Source::new(path.display().to_string(), text.into_owned()), encoding)
}

pub fn unreadable(path: &Path, cause: &dyn std::error::Error) -> Error {
    Diagnostic::new(format!("cannot read {}: {cause}", path.display())).into()
}
