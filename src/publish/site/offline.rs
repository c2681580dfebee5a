//! What lets a site be installed, and work with no network.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::json;

use super::generator::{ENGINE_FOLDER, FOR_DISK};
use super::{File, SiteBuilder};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::campaign::Picture;

/// It must be at the root, to speak for the whole site.
pub const WORKER: &str = "service-worker.js";
const MANIFEST: &str = "manifest.webmanifest";
/// A larger file, and any download, is stored only once a reader has opened it.
const LARGEST_STORED_UNASKED: usize = 1 << 20;

impl SiteBuilder<'_> {
    pub(super) fn manifest(&self, icon: &[u8]) -> Result<Vec<File>> {
        let picture = Picture::draw_svg(&String::from_utf8_lossy(icon))
            .map_err(|cause| Diagnostic::new(format!("cannot draw html/site/icon.svg: {cause}")))?;

        let manifest = json!({
            "name": self.reference.title,
            "start_url": "index.html",
            "display": "standalone",
            "icons": [
                { "src": "assets/icon.png", "sizes": "192x192", "type": "image/png" },
                { "src": "assets/icon.svg", "sizes": "any", "type": "image/svg+xml" },
            ],
        });
        Ok(vec![(MANIFEST.into(), manifest.to_string().into_bytes()), ("assets/icon.png".into(), picture.bytes)])
    }

    /// It lists every file with its checksum, so that any change to the site is a change to it.
    pub(super) fn service_worker(&self, files: &BTreeMap<String, Vec<u8>>) -> Result<File> {
        let listed = |(path, bytes): (&String, &Vec<u8>)| {
            let group = match path {
                _ if path.strip_prefix(ENGINE_FOLDER).is_some_and(|part| part.starts_with(FOR_DISK)) => "disk",
                _ if path.starts_with(ENGINE_FOLDER) => "engine",
                _ if path.ends_with(".pdf") || bytes.len() > LARGEST_STORED_UNASKED => "large",
                _ => "pages",
            };
            format!("{}:[\"{:08x}\",\"{group}\"],\n", json!(path), crc32fast::hash(bytes))
        };
        let list: String = files.par_iter().map(listed).collect();
        let script = self.templates.bytes(&format!("html/site/{WORKER}"))?;
        Ok((WORKER.into(), [format!("self.runescribeFiles = {{\n{list}}};\n").as_bytes(), script].concat()))
    }
}
