//! A GM's own file, opened to be changed and put back.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use same_file::Handle;

use super::{Staging, unwritable};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::files::{self, Files};
use crate::base::secrecy::View;
use crate::host::Disk;

pub struct Editable {
    pub path: PathBuf,
    pub source: Source,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

impl Editable {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = Disk.bytes(path, files::LARGEST_SAVE)?;
        let (source, encoding) = files::decoded(path, &bytes);
        Ok(Self { path: path.to_owned(), source, bytes, encoding })
    }

    /// Any other encoding was a guess, so only ASCII is safe to add to it.
    pub fn is_unicode(&self) -> bool {
        [UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
    }

    /// `text` as this file would hold it: in its encoding, and after its byte-order mark.
    pub fn encoded(&self, text: &str) -> Result<Vec<u8>> {
        let mark = &self.bytes[..Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length)];
        let encode = |text: &str| -> Vec<u8> {
            let units = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
            match self.encoding {
                encoding if encoding == UTF_16LE => [mark, &units(u16::to_le_bytes)].concat(),
                encoding if encoding == UTF_16BE => [mark, &units(u16::to_be_bytes)].concat(),
                encoding => [mark, &encoding.encode(text).0].concat(),
            }
        };
        if encode(&self.source.text) != self.bytes {
            let found = Diagnostic::new(format!(
                "{} has bytes that are not text, and an edit would lose them",
                self.source.name
            ));
            let at = self.source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(found.hint("save it again as UTF-8").at(&self.source, at).into());
        }
        Ok(encode(text))
    }

    /// Puts `text` in the file's place, unless it is read-only or has changed since it was read.
    pub fn replace(&self, text: &str) -> Result<()> {
        let failed = |cause: std::io::Error| unwritable(&self.path, cause);
        if self.path.metadata().map_err(failed)?.permissions().readonly() {
            return Err(unwritable(&self.path, "it is read-only"));
        }
        let mut staging = Staging::new(true, View::Gm);
        staging.stage(&self.path, &self.encoded(text)?)?;
        let mut file = File::options().read(true).write(true).open(&self.path).map_err(failed)?;
        // Held until the new file is in place. Some network drives have no locks, and there the comparison must do.
        let _ = file.lock();
        let mut now = Vec::with_capacity(self.bytes.len());
        file.read_to_end(&mut now).map_err(failed)?;
        let locked = Handle::from_file(file).map_err(failed)?;
        if now != self.bytes || !Handle::from_path(&self.path).is_ok_and(|there| there == locked) {
            let found =
                Diagnostic::new(format!("{} changed since it was read, so nothing was written", self.source.name));
            return Err(found.hint("run the command again").into());
        }
        staging.commit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("k.toml");
        std::fs::write(&path, "first").unwrap();
        let file = Editable::open(&path).unwrap();
        std::fs::write(&path, "other").unwrap();
        assert!(file.replace("mine").unwrap_err().to_string().contains("changed since it was read"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "other");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
