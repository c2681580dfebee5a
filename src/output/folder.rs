//! A site's folder. Its manifest lists the files that runescribe wrote there, and no other file is ever touched.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{stage, unwritable};
use crate::diagnostic::{Diagnostic, Result};
use crate::{batch, input};

pub const MANIFEST: &str = ".runescribe-site.json";

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    /// The site holds the GM's secrets.
    gm: bool,
    files: BTreeSet<String>,
}

pub struct SiteFolder {
    root: PathBuf,
    gm: bool,
    old: BTreeSet<String>,
}

fn manifest_in(folder: &Path) -> Result<Option<Manifest>> {
    let path = folder.join(MANIFEST);
    if !path.exists() {
        return Ok(None);
    }
    let is_inside = |file: &String| {
        !file.starts_with('.') && Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
    };
    let manifest = serde_json::from_slice::<Manifest>(&input::bytes(&path, input::LARGEST_SAVE)?)
        .ok()
        .filter(|manifest| manifest.files.iter().all(is_inside));
    manifest.map(Some).ok_or_else(|| {
        Diagnostic::new(format!("{} is damaged, so it is unclear which files are ours", path.display()))
            .hint("build into a new folder")
            .into()
    })
}

/// Where a path leads once its links are followed, even if its end does not exist yet.
fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let existing = absolute
        .ancestors()
        .find_map(|start| Some(start.canonicalize().ok()?.join(absolute.strip_prefix(start).ok()?)));
    existing.unwrap_or(absolute)
}

/// For anything that holds the GM's secrets.
pub fn keep_out_of_public_sites(path: &Path) -> Result<()> {
    let is_public =
        |folder: &&Path| manifest_in(folder).is_ok_and(|manifest| manifest.is_some_and(|manifest| !manifest.gm));
    real_path(path).ancestors().find(is_public).map_or(Ok(()), |public| {
        Err(Diagnostic::new(format!(
            "{} holds a public site, and the GM’s secrets would be published with it",
            public.display()
        ))
        .hint("write to another folder")
        .into())
    })
}

impl SiteFolder {
    /// Checks that a site may be built in `root`. `sources` are the folder that it is built from, and the pages read there.
    pub fn open(root: &Path, gm: bool, sources: Option<(&Path, &[String])>) -> Result<Self> {
        let refuse = |reason: String, hint: &str| Err(Diagnostic::new(reason).hint(hint).into());
        let real = real_path(root);
        if real.exists() && !real.is_dir() {
            return Err(unwritable(root, "it is not a folder"));
        }
        if let Some((folder, files)) = sources.map(|(folder, files)| (real_path(folder), files))
            && (folder.starts_with(&real)
                || (real.starts_with(&folder) && files.iter().any(|file| folder.join(file).starts_with(&real))))
        {
            return refuse(
                format!("{} is the campaign’s folder, or holds Markdown that is read as its content", root.display()),
                "build into a folder of its own, such as output/site",
            );
        }
        if gm {
            keep_out_of_public_sites(root)?;
        }
        let inner = walkdir::WalkDir::new(&real)
            .min_depth(1)
            .max_depth(3)
            .into_iter()
            .filter_entry(|entry| entry.file_type().is_dir() && entry.file_name() != ".git");
        if !gm
            && let Some(secret) = inner.flatten().find(|entry| {
                manifest_in(entry.path()).is_ok_and(|manifest| manifest.is_some_and(|manifest| manifest.gm))
            })
        {
            return refuse(
                format!("{} holds a GM’s site, which would be published with this one", secret.path().display()),
                "name another folder",
            );
        }
        Ok(Self { old: manifest_in(root)?.unwrap_or_default().files, root: root.to_owned(), gm })
    }

    /// Everything is staged before anything is replaced, so a failure leaves the old site whole.
    pub fn write(self, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
        let folders: BTreeSet<&Path> = files
            .keys()
            .chain(&self.old)
            .flat_map(|file| Path::new(file).ancestors().skip(1))
            .filter(|folder| *folder != Path::new(""))
            .collect();
        let is_in_the_way =
            |path: &Path| fs::symlink_metadata(self.root.join(path)).is_ok_and(|existing| !existing.is_dir());
        let is_foreign = |file: &&String| {
            fs::symlink_metadata(self.root.join(file))
                .is_ok_and(|existing| !existing.is_file() || !self.old.contains(*file))
        };
        let is_new_folder = !self.root.exists();
        let foreign = folders
            .iter()
            .copied()
            .find(|folder| is_in_the_way(folder))
            .or_else(|| files.keys().filter(|_| !is_new_folder).find(is_foreign).map(Path::new));
        if let Some(foreign) = foreign {
            let found = Diagnostic::new(format!(
                "{} is in the way, and runescribe did not write it",
                self.root.join(foreign).display()
            ));
            return Err(found.hint("move it, or build into another folder").into());
        }
        let manifest = |files: BTreeSet<String>| {
            serde_json::to_vec_pretty(&Manifest { gm: self.gm, files }).expect("a manifest has only text keys")
        };
        let listed = manifest(files.keys().cloned().collect());
        if is_new_folder {
            return self.write_new(files, &listed).map_err(|cause| unwritable(&self.root, cause));
        }

        let is_changed =
            |&(file, bytes): &(&String, &Vec<u8>)| fs::read(self.root.join(file)).map_or(true, |old| old != *bytes);
        let stage_one = |(file, bytes): (&String, &Vec<u8>)| {
            let path = self.root.join(file);
            is_changed(&(file, bytes))
                .then(|| Ok((stage(&path, bytes, false).map_err(|cause| unwritable(&path, cause))?, path)))
                .transpose()
        };
        let staged = batch::each(files.iter().collect(), stage_one)?;
        // Listing both old and new first means that no file of ours is left unlisted if the rest is cut short.
        self.save_manifest(&manifest(files.keys().chain(&self.old).cloned().collect()))?;
        batch::each(staged.into_iter().flatten().collect(), |(staged, path)| {
            staged.persist(&path).map_err(|cause| unwritable(&path, cause.error))
        })?;
        for path in self
            .old
            .iter()
            .filter(|&file| !files.contains_key(file))
            .map(|file| self.root.join(file))
            .filter(|path| path.is_file())
        {
            fs::remove_file(&path).map_err(|cause| unwritable(&path, cause))?;
        }
        // A folder's name can be a secret too. Only an empty one can be removed.
        folders.iter().rev().for_each(|folder| _ = fs::remove_dir(self.root.join(folder)));
        self.save_manifest(&listed)
    }

    /// A new site is written beside its place and moved there whole.
    fn write_new(&self, files: &BTreeMap<String, Vec<u8>>, manifest: &[u8]) -> std::io::Result<()> {
        use rayon::prelude::*;
        let real = real_path(&self.root);
        let parent = real.parent().unwrap_or(&real);
        fs::create_dir_all(parent)?;
        let staged = tempfile::Builder::new().prefix(".runescribe").tempdir_in(parent)?;
        let site = staged.path().join("site");
        files
            .keys()
            .filter_map(|file| Path::new(file).parent())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .try_for_each(|folder| fs::create_dir_all(site.join(folder)))?;
        files.par_iter().try_for_each(|(file, bytes)| fs::write(site.join(file), bytes))?;
        fs::write(site.join(MANIFEST), manifest)?;
        fs::rename(site, &real)
    }

    fn save_manifest(&self, bytes: &[u8]) -> Result<()> {
        let path = self.root.join(MANIFEST);
        stage(&path, bytes, false)
            .and_then(|staged| Ok(staged.persist(&path)?))
            .map_err(|cause| unwritable(&path, cause))
    }
}
