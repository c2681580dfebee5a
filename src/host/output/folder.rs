//! A site's folder. Its manifest lists the files that runescribe wrote there, and no other file is ever touched.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bench::{self, Bench};
use super::unwritable;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::files::{self, Files};
use crate::campaign::MANIFEST;
use crate::host::Disk;
use crate::render::seal::is_gms_copy;

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    /// The site holds the GM's secrets.
    gm: bool,
    /// Of the campaign's pages, it has only the chosen ones.
    #[serde(default)]
    chosen: bool,
    files: BTreeSet<String>,
}

pub struct SiteFolder {
    root: PathBuf,
    gm: bool,
    old: Manifest,
}

fn manifest_in(folder: &Path) -> Result<Option<Manifest>> {
    let path = folder.join(MANIFEST);
    if !path.exists() {
        return Ok(None);
    }
    let is_inside = |file: &String| {
        !file.starts_with('.') && Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
    };
    let manifest = serde_json::from_slice::<Manifest>(&Disk.bytes(&path, files::LARGEST_SAVE)?)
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

pub fn had_chosen_pages(site: &Path) -> bool {
    manifest_in(site).is_ok_and(|manifest| manifest.is_some_and(|manifest| manifest.chosen))
}

/// The outermost site that `folder` is, or is in.
pub(super) fn site_holding(folder: &Path) -> Option<PathBuf> {
    real_path(folder).ancestors().filter(|folder| folder.join(MANIFEST).exists()).last().map(Path::to_owned)
}

/// A site whose manifest is damaged may be a public one.
pub(super) fn keep_out_of_public_sites(path: &Path) -> Result<()> {
    let is_public =
        |folder: &&Path| manifest_in(folder).map_or(true, |manifest| manifest.is_some_and(|manifest| !manifest.gm));
    real_path(path).ancestors().find(is_public).map_or(Ok(()), |public| {
        Err(Diagnostic::new(format!(
            "{} holds a public site, and the GM’s secrets would be published with it",
            public.display()
        ))
        .hint("write to another folder, or where the command has it, pass --player")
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
        let old = manifest_in(root)?.unwrap_or_default();
        let is_hidden =
            |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_the_gms = |entry: &walkdir::DirEntry| {
            let file = entry.path().strip_prefix(&real).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
            if entry.file_type().is_dir() {
                manifest_in(entry.path()).is_ok_and(|manifest| manifest.is_some_and(|manifest| manifest.gm))
            } else {
                !old.files.contains(&file) && is_gms_copy(&Disk, entry.path())
            }
        };
        let inner = walkdir::WalkDir::new(&real).min_depth(1).max_depth(4).into_iter();
        if let Some(secret) =
            inner.filter_entry(|entry| !is_hidden(entry)).flatten().find(|entry| !gm && is_the_gms(entry))
        {
            return refuse(
                format!("{} is in the GM’s view, and would be published with this site", secret.path().display()),
                "move it, or build into another folder",
            );
        }
        Ok(Self { old, root: root.to_owned(), gm })
    }

    /// Everything is written outside the site before anything in it is replaced, so a failure leaves the old site whole.
    pub fn write(self, files: &BTreeMap<String, Vec<u8>>, has_chosen_pages: bool) -> Result<()> {
        let folders: BTreeSet<&Path> = files
            .keys()
            .chain(&self.old.files)
            .flat_map(|file| Path::new(file).ancestors().skip(1))
            .filter(|folder| *folder != Path::new(""))
            .collect();
        let is_in_the_way =
            |path: &Path| fs::symlink_metadata(self.root.join(path)).is_ok_and(|existing| !existing.is_dir());
        let is_foreign = |file: &&String| {
            fs::symlink_metadata(self.root.join(file))
                .is_ok_and(|existing| !existing.is_file() || !self.old.files.contains(*file))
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
        let manifest = Manifest { gm: self.gm, chosen: has_chosen_pages, files: files.keys().cloned().collect() };
        let real = real_path(&self.root);
        let written = Bench::beside(&real).and_then(|bench| {
            if is_new_folder {
                write_new(&bench, &real, files, &manifest)
            } else {
                self.write_over(&bench, &folders, files, &manifest)
            }
        });
        written.map_err(|cause| unwritable(&self.root, cause))
    }

    fn write_over(
        &self,
        bench: &Bench,
        folders: &BTreeSet<&Path>,
        files: &BTreeMap<String, Vec<u8>>,
        manifest: &Manifest,
    ) -> io::Result<()> {
        let is_changed =
            |(file, bytes): &(&String, &Vec<u8>)| fs::read(self.root.join(file)).map_or(true, |old| old != **bytes);
        let changed: Vec<_> = files.par_iter().filter(is_changed).collect();
        changed
            .par_iter()
            .enumerate()
            .try_for_each(|(at, (_, bytes))| fs::write(bench.path(&at.to_string()), bytes))?;
        let save = |manifest: &Manifest| {
            fs::write(bench.path(MANIFEST), manifest.bytes())
                .and_then(|()| fs::rename(bench.path(MANIFEST), self.root.join(MANIFEST)))
        };
        // This is true of the old site and of the new, in case the rest is cut short.
        save(&Manifest {
            gm: self.old.gm || manifest.gm,
            chosen: self.old.chosen || manifest.chosen,
            files: &self.old.files | &manifest.files,
        })?;
        // What has become secret goes first.
        let stale = self.old.files.difference(&manifest.files).map(|file| self.root.join(file));
        stale.filter(|path| path.is_file()).try_for_each(fs::remove_file)?;
        for folder in folders.iter().rev().map(|folder| self.root.join(folder)).chain([self.root.clone()]) {
            remove_leftovers(&folder);
            // A folder's name can be a secret too. Only an empty one can be removed.
            let _ = (folder != self.root).then(|| fs::remove_dir(folder));
        }
        changed.par_iter().enumerate().try_for_each(|(at, (file, _))| {
            let (staged, path) = (bench.path(&at.to_string()), self.root.join(file));
            fs::rename(&staged, &path).or_else(|_| {
                fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
                fs::rename(&staged, &path)
            })
        })?;
        save(manifest)
    }
}

impl Manifest {
    fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a manifest has only text keys")
    }
}

/// Version 0.1.0 staged files inside the site, as `.runescribe` and six letters, and left them there if it was killed.
fn remove_leftovers(folder: &Path) {
    let is_leftover = |name: &str| {
        name.strip_prefix(bench::PREFIX).is_some_and(|rest| rest.len() == 6 && rest.chars().all(char::is_alphanumeric))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| is_leftover(&entry.file_name().to_string_lossy()))
        .for_each(|entry| _ = fs::remove_file(entry.path()));
}

/// A new site is moved into its place whole.
fn write_new(bench: &Bench, root: &Path, files: &BTreeMap<String, Vec<u8>>, manifest: &Manifest) -> io::Result<()> {
    let site = bench.path("site");
    let folders: BTreeSet<&Path> = files.keys().filter_map(|file| Path::new(file).parent()).collect();
    folders.into_iter().try_for_each(|folder| fs::create_dir_all(site.join(folder)))?;
    files.par_iter().try_for_each(|(file, bytes)| fs::write(site.join(file), bytes))?;
    fs::write(site.join(MANIFEST), manifest.bytes())?;
    fs::rename(site, root)
}
