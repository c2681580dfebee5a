//! Reads the pages, and decides which of a campaign's files the players may see.

use clap::ValueEnum;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Page;
use crate::campaign::{self, Campaign, redact};
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::markdown::{self, Block, FrontMatter, Reading};
use crate::render::View;
use crate::thing::Edition;
use crate::words;

const BUILT_IN: &str = "content/pages/";

pub struct Loaded<'c> {
    pub pages: Vec<Page>,
    /// The campaign's files that are secret. Empty in the GM's view.
    pub hidden: FxHashSet<&'c str>,
    pub warnings: Vec<Diagnostic>,
    pub mistakes: Error,
}

struct Unparsed {
    file: String,
    is_own: bool,
    source: Source,
    front: FrontMatter,
}

pub fn pages(campaign: &Campaign, view: View, edition: Option<Edition>) -> Loaded<'_> {
    let is_gm = view == View::Gm;
    let mut hidden: FxHashSet<&str> = campaign
        .files
        .iter()
        .map(String::as_str)
        .filter(|file| !is_gm && campaign::is_in_secret_folder(file))
        .collect();
    let own_files: Vec<&String> = campaign.files.iter().filter(|file| campaign::is_page(file)).collect();
    let read = |file: &String| {
        let source = campaign.read(file)?;
        // What is secret by its folder needs no readable mark.
        let front = FrontMatter::read(&source).or_else(|error| {
            if campaign::is_in_secret_folder(file) { Ok(FrontMatter::default()) } else { Err(error) }
        })?;
        Ok::<_, Error>(Unparsed { file: file.clone(), is_own: true, source, front })
    };
    let mut mistakes = Error::default();
    let own: Vec<Option<Unparsed>> = own_files
        .par_iter()
        .map(|file| read(file))
        .collect::<Vec<_>>()
        .into_iter()
        .map(|page| mistakes.note(page))
        .collect();

    let chosen_folders = campaign
        .settings
        .publish
        .as_ref()
        .map(|folders| folders.iter().map(|folder| folder_prefix(folder)).collect::<Vec<_>>());
    let is_in = |file: &str, folder: &String| format!("{}/", file.to_lowercase()).starts_with(folder);
    let unused =
        chosen_folders.iter().flatten().filter(|folder| !campaign.files.iter().any(|file| is_in(file, folder)));
    let mut warnings: Vec<Diagnostic> = unused
        .map(|folder| Diagnostic::new(format!("runescribe.toml publishes {folder}, which holds nothing")))
        .collect();
    let is_by_invitation = chosen_folders.is_some() || own.iter().flatten().any(|page| page.front.is_published);
    let is_public = |page: &Unparsed| {
        let is_invited =
            page.front.is_published || chosen_folders.iter().flatten().any(|folder| is_in(&page.file, folder));
        !page.front.is_secret
            && !campaign::is_in_secret_folder(&page.file)
            && !campaign::is_secret_table(&page.file)
            && (is_invited || !is_by_invitation)
    };

    let mut unparsed = Vec::new();
    for source in Content::built_in_files() {
        if let Some(file) = source.name.strip_prefix(BUILT_IN).map(str::to_owned) {
            unparsed.extend(mistakes.note(FrontMatter::read(&source)).map(|front| Unparsed {
                file,
                is_own: false,
                front,
                source,
            }));
        }
    }
    for (file, page) in own_files.into_iter().zip(own) {
        match page.filter(|page| is_gm || is_public(page)) {
            Some(page) => unparsed.push(page),
            None => _ = hidden.insert(file),
        }
    }
    for page in unparsed.iter_mut().filter(|page| page.is_own && !is_gm) {
        let is_secret = |name: &str| campaign.names_a_secret(name, &page.file, &|file| !hidden.contains(file));
        let found = redact::secret_links(&mut page.source, is_secret);
        // Its front matter may have held a link too.
        if page.front.end > 0 {
            page.front = mistakes.note(FrontMatter::read(&page.source)).unwrap_or_default();
        }
        warnings.extend(found);
    }
    let rules_off = campaign.settings.rules_off();
    unparsed.retain(|page| !rules_off.iter().any(|rule| page.front.rule.as_deref() == Some(rule.name())));
    unparsed.retain(|page| edition.zip(edition_of(page)).is_none_or(|(wanted, own)| wanted == own));
    let parsed: Vec<_> = unparsed.into_par_iter().map(|page| parse(page, is_gm, campaign.is_vault)).collect();
    let pages = parsed.into_iter().filter_map(|page| mistakes.note(page)).collect();
    Loaded { pages, hidden, warnings, mistakes }
}

/// `./Handouts` as `handouts/`, and the root as nothing.
fn folder_prefix(folder: &str) -> String {
    let path = campaign::relative_to("", folder).unwrap_or_else(|| folder.into()).to_lowercase();
    if path.is_empty() { path } else { path + "/" }
}

fn edition_of(page: &Unparsed) -> Option<Edition> {
    let named = if page.is_own { page.front.edition.as_deref() } else { page.file.split('/').next() };
    Edition::from_str(named?, true).ok()
}

fn parse(page: Unparsed, is_gm: bool, is_vault: bool) -> Result<Page> {
    let edition = edition_of(&page);
    let Unparsed { file, is_own, source, front } = page;
    let mut blocks = markdown::parse(
        &source,
        front.end,
        Reading { secrets: is_gm, comments: is_gm, line_breaks: is_own && is_vault },
    )?;
    let heading = match blocks.first() {
        Some(Block::Heading { level: 1, text, .. }) => Some(markdown::plain(text))
            .filter(|heading| !heading.is_empty() && front.title.as_ref().is_none_or(|title| title == heading)),
        _ => None,
    };
    if let (Some(_), Some(Block::Heading { id, .. })) = (&heading, blocks.first()) {
        blocks[0] = Block::Anchor(id.clone());
    }
    Ok(Page {
        title: heading
            .or(front.title.map(|title| words::without_comments(&title).into_owned()))
            .filter(|title| !title.contains("{{") && !title.contains("<%"))
            .unwrap_or_else(|| campaign::stem(&file).to_owned()),
        // Only ours: a GM's front matter belongs to other tools, and they may not expect it to be published.
        summary: front.summary.filter(|_| !is_own).unwrap_or_default(),
        aliases: front.aliases,
        order: front.order.unwrap_or(i64::MAX),
        url: String::new(),
        insets: Vec::new(),
        file,
        is_own,
        edition,
        source,
        blocks,
    })
}
