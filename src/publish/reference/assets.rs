//! The pictures and attachments that pages use. No other file of a campaign is published.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::base::diagnostic::{Error, Result};
use crate::base::{parallel, words};
use crate::campaign::{self, Campaign, Picture};
use crate::print::Jpeg;

type Slot = Arc<OnceLock<Result<(String, Picture)>>>;

/// The campaign's files that some text uses.
#[derive(Default)]
pub struct Assets {
    /// By file: each is read once, by whichever page asks first.
    pictures: Mutex<BTreeMap<String, Slot>>,
    /// Files by their URLs.
    attachments: Mutex<BTreeMap<String, String>>,
    /// Those whose contents a page shows, such as tables and saved files.
    embedded: Mutex<BTreeSet<String>>,
}

impl Assets {
    /// The URL and size of a picture, which is now to be published.
    pub(super) fn picture(&self, campaign: &Campaign, file: &str) -> Result<(String, (u32, u32))> {
        let slot =
            self.pictures.lock().unwrap_or_else(PoisonError::into_inner).entry(file.to_owned()).or_default().clone();
        let opened = slot.get_or_init(|| {
            Picture::open(&*campaign.disk, &campaign.path(file))
                .map(|picture| (asset_url(file, picture.extension()), picture))
        });
        opened.as_ref().map(|(url, picture)| (url.clone(), picture.size)).map_err(Error::clone)
    }

    /// The URL of a file that is now to be published as it is.
    pub(super) fn attach(&self, file: &str) -> String {
        let url = asset_url(file, &campaign::extension(file));
        self.attachments.lock().unwrap_or_else(PoisonError::into_inner).insert(url.clone(), file.to_owned());
        url
    }

    pub(super) fn embed(&self, file: &str) {
        self.embedded.lock().unwrap_or_else(PoisonError::into_inner).insert(file.to_owned());
    }

    /// Every file that went out.
    pub(super) fn files(&self) -> BTreeSet<String> {
        let mut files = self.embedded.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        files.extend(
            pictures.iter().filter(|(_, slot)| matches!(slot.get(), Some(Ok(_)))).map(|(file, _)| file.clone()),
        );
        files.extend(self.attachments().into_values());
        files
    }

    /// Calls `each` with every picture and its URL.
    pub fn pictures<T: Send>(&self, each: impl Fn(&str, &Picture) -> Result<T> + Send + Sync) -> Result<Vec<T>> {
        let slots: Vec<Slot> = self.pictures.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect();
        let read: BTreeMap<&str, &Picture> = slots
            .iter()
            .filter_map(|slot| slot.get()?.as_ref().ok())
            .map(|(url, picture)| (url.as_str(), picture))
            .collect();
        parallel::each(read.into_iter().collect(), |(url, picture)| each(url, picture))
    }

    pub fn for_print(&self) -> Result<Vec<(String, Jpeg)>> {
        self.pictures(|url, picture| Ok((url.to_owned(), picture.for_print()?)))
    }

    pub fn attachments(&self) -> BTreeMap<String, String> {
        self.attachments.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn asset_url(file: &str, extension: &str) -> String {
    let name: String = words::slug(campaign::stem(file)).chars().take(60).collect();
    format!("files/{name}-{:08x}.{extension}", crc32fast::hash(file.as_bytes()))
}
