//! Reads the pages that a view has.

use rayon::prelude::*;

use super::{Page, optional};
use crate::base::choice::Choice;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::secrecy::View;
use crate::campaign::{self, Campaign, Note, Uses, Visibility};
use crate::game::content::Content;
use crate::game::terms::Edition;
use crate::render::markdown::{self, Block, FrontMatter, Inline, Parsed, Readers};
use crate::table::OptionalRule;

const BUILT_IN: &str = "content/pages/";

pub fn pages(campaign: &Campaign, view: View, edition: Option<Edition>) -> (Vec<Page>, Error) {
    let own: Vec<&String> = campaign.files.iter().filter(|file| campaign::is_page(file)).collect();
    let mut mistakes = Error::default();
    // All are read first, since one page's mark can decide whether the others are public.
    let notes: Vec<_> = own.par_iter().map(|file| campaign.note(file)).collect();
    let own = own.into_iter().zip(notes).filter_map(|(file, note)| Some((file.as_str(), true, mistakes.note(note)?)));
    let own: Vec<_> = own.collect();

    let rules_off = rules_off(campaign, edition);
    let built_in: Vec<Note> = Content::built_in_files()
        .filter(|source| source.name.starts_with(BUILT_IN))
        .map(|source| Source::new(&source.name, optional::as_played(&source.text, &rules_off)))
        .map(|source| Note { front: FrontMatter::read(&source), source })
        .collect();
    let built_in = built_in.iter().map(|note| (&note.source.name[BUILT_IN.len()..], false, note));

    let is_wanted = |&(file, is_own, note): &(&str, bool, &Note)| {
        (!is_own || view == View::Gm || *campaign.standing(file) == Visibility::Open)
            && !rules_off.iter().any(|rule| note.front.rule.as_deref() == Some(rule.tag()))
            && edition.zip(edition_of(file, is_own, &note.front)).is_none_or(|(wanted, own)| wanted == own)
    };
    let all: Vec<_> = built_in.chain(own).collect();
    let parsed: Vec<_> = all
        .into_par_iter()
        .filter(is_wanted)
        .map(|(file, is_own, note)| page(campaign, file, is_own, note, view))
        .collect();
    (parsed.into_iter().filter_map(|page| mistakes.note(page)).collect(), mistakes)
}

pub fn rules_off(campaign: &Campaign, edition: Option<Edition>) -> Vec<OptionalRule> {
    [&campaign.settings.rules_off()[..], edition.map_or(&[][..], Edition::lacks)].concat()
}

pub fn edition_of(file: &str, is_own: bool, front: &FrontMatter) -> Option<Edition> {
    let named = if is_own { front.edition.as_deref() } else { file.split('/').next() };
    Edition::named(named?)
}

pub fn page(campaign: &Campaign, file: &str, is_own: bool, note: &Note, view: View) -> Result<Page> {
    let Note { source, front } = note;
    let is_secret = |name: &str| campaign.names_a_secret(name, file);
    let is_cut = is_own && view == View::Player;
    let readers = if is_cut { Readers::Players(&is_secret) } else { Readers::Gm { comments: true } };
    let Parsed { mut blocks, cuts } = markdown::parse(source, front.end, readers, is_own && campaign.is_vault())?;
    let title =
        front.title.as_ref().map(|title| if is_cut { campaign.public_text(title, file) } else { title.clone() });
    let heading = match blocks.first() {
        Some(Block::Heading { level: 1, text, .. }) => Some(markdown::plain(text).trim().to_owned())
            .filter(|heading| !heading.is_empty() && title.as_ref().is_none_or(|title| title == heading)),
        _ => None,
    };
    if let (Some(_), Some(Block::Heading { id, .. })) = (&heading, blocks.first()) {
        blocks[0] = Block::Anchor(id.clone());
    }
    let secrecy = match (is_own && view == View::Gm).then(|| campaign.standing(file)) {
        Some(Visibility::Withheld(reason)) => format!("The players do not see this page: {reason}."),
        Some(Visibility::WhereUsed) => "The players see only what a public page embeds of this.".into(),
        Some(Visibility::Open) | None => String::new(),
    };
    Ok(Page {
        title: heading
            .or(title)
            .filter(|title| !title.is_empty() && !title.contains("{{") && !title.contains("<%"))
            .unwrap_or_else(|| campaign::stem(file).to_owned()),
        // Only ours: a GM's front matter belongs to other tools, and they may not expect it to be published.
        summary: front.summary.clone().filter(|_| !is_own).unwrap_or_default(),
        aliases: front.aliases.clone(),
        order: front.order.unwrap_or(i64::MAX),
        url: String::new(),
        insets: Vec::new(),
        file: file.into(),
        edition: edition_of(file, is_own, front),
        source: source.clone(),
        is_own,
        secrecy,
        blocks,
        cuts,
    })
}

/// What a campaign's own pages embed.
pub fn uses(campaign: &Campaign, pages: &[Page]) -> Uses {
    fn add(campaign: &Campaign, from: &str, blocks: &[Block], uses: &mut Uses) {
        markdown::walk(blocks, &mut |block| match block {
            Block::Embed { target, .. } => {
                let name = target.split_once(':').map(|(kind, name)| Uses::key(kind, name));
                uses.names.get_or_insert_default().extend(name);
                uses.files.extend(campaign.find(super::links::split(target).0, from).map(str::to_owned));
            }
            Block::Paragraph(text) => text.iter().for_each(|inline| {
                if let Inline::Footnote { blocks, .. } = inline {
                    add(campaign, from, blocks, uses);
                }
            }),
            _ => {}
        });
    }
    let mut uses = Uses { names: Some(Default::default()), ..Uses::default() };
    pages.iter().filter(|page| page.is_own).for_each(|page| add(campaign, &page.file, &page.blocks, &mut uses));
    uses
}
