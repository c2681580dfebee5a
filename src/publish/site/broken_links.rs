//! Checks every link, anchor and asset in the finished files, so that a GM's own templates are checked too.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::campaign::relative_to;

#[derive(Default)]
struct Scanned<'f> {
    ids: FxHashSet<&'f str>,
    links: Vec<&'f str>,
}

/// Text is always escaped, so a bare `="` is the start of an attribute's value, and `url("` of a style sheet's link.
fn scan(text: &str) -> Scanned<'_> {
    let mut scanned = Scanned::default();
    let mut quotes = memchr::memchr_iter(b'"', text.as_bytes());
    while let Some(open) = quotes.next() {
        let before = &text[..open];
        let is_link = before.ends_with(" href=") || before.ends_with(" src=") || before.ends_with("url(");
        if (is_link || before.ends_with(" id="))
            && let Some(close) = quotes.next()
        {
            if is_link {
                scanned.links.push(&text[open + 1..close])
            } else {
                _ = scanned.ids.insert(&text[open + 1..close])
            }
        }
    }
    scanned
}

pub fn links(files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    let texts: Vec<(&String, &Vec<u8>)> = files.iter().collect();
    let scan_one = |&(path, bytes): &(&'_ String, &'_ Vec<u8>)| {
        path.ends_with(".html") || (path.ends_with(".css") && !bytes.is_empty())
    };
    let scanned: FxHashMap<&str, Scanned> = texts
        .par_iter()
        .map(|file| {
            (file.0.as_str(), scan(if scan_one(file) { str::from_utf8(file.1).unwrap_or_default() } else { "" }))
        })
        .collect();
    let broken_in = |&(path, _): &(&String, &Vec<u8>)| {
        let is_sound = |link: &str| {
            let (file, id) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                Some(path.clone())
            } else {
                relative_to(path, file).filter(|_| !file.starts_with('/'))
            };
            file.contains(':')
                || target
                    .and_then(|target| scanned.get(target.as_str()))
                    .is_some_and(|target| id.is_empty() || target.ids.contains(id))
        };
        let broken = scanned[path.as_str()].links.iter().filter(|link| !is_sound(link));
        broken
            .map(|link| Diagnostic::new(format!("{path} links to {link}, which is not in the site")))
            .collect::<Vec<_>>()
    };
    let mut mistakes = Error::default();
    mistakes.add(Error(texts.par_iter().flat_map_iter(broken_in).collect()));
    mistakes.or(())
}
