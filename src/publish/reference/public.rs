//! What of a campaign goes out to the players, and what a build tells the GM of it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use super::{Assets, Page, load};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::secrecy::View;
use crate::base::words;
use crate::campaign::{self, Campaign, Choosing, Reason, SETTINGS_FILE, Uses};
use crate::game::content::Content;
use crate::game::play::rolls::RollTarget;
use crate::render::markdown::PageMark;
use crate::table::{Origin, Tables};

/// What went out is listed in full, and of what did not, only so much.
const MOST_LISTED: usize = 40;

/// A campaign's content as the GM knows it and as the players do, so that a secret can be told from a slip.
pub struct Contents {
    pub view: View,
    whole: Content,
    /// None where it is the same.
    public: Option<Content>,
}

impl Contents {
    pub fn new(campaign: &Campaign, whole: Content, view: View, uses: &Uses) -> Result<Self> {
        let public = campaign.may_change_content().then(|| campaign.content_for(View::Player, uses)).transpose();
        // The GM's view needs it only to mark what is secret.
        let public = if view == View::Gm { public.unwrap_or_default() } else { public? };
        Ok(Self { view, whole, public })
    }

    /// For the GM's view, with nothing to be marked.
    pub fn only(whole: Content) -> Self {
        Self { view: View::Gm, whole, public: None }
    }

    pub fn whole(&self) -> &Content {
        &self.whole
    }

    pub fn public(&self) -> &Content {
        self.public.as_ref().unwrap_or(&self.whole)
    }

    pub fn shown(&self) -> &Content {
        if self.view == View::Gm { &self.whole } else { self.public() }
    }

    pub(super) fn shows_the_whole(&self) -> bool {
        std::ptr::eq(self.shown(), &self.whole) || self.shown().rolls_like(&self.whole)
    }

    pub(super) fn into_shown(self) -> Content {
        self.public.filter(|_| self.view == View::Player).unwrap_or(self.whole)
    }
}

/// What `roll`, `odds` and `export` name, as `view` may know it. Naming a table is a use of it.
pub fn rollable_for(campaign: &Campaign, what: &str, view: View) -> Result<(Content, Tables, RollTarget)> {
    let find = |content: &Content, view: View, uses: &Uses| {
        let (tables, named) = campaign.rollable(what, Path::new(""), content, (view, uses))?;
        Result::Ok((Cow::into_owned(tables), named))
    };
    let whole = campaign.content()?;
    let (all, named) = find(&whole, View::Gm, &Uses::default())?;
    let (View::Player, RollTarget::Table(id)) = (view, &named) else { return Ok((whole, all, named)) };
    let (pages, mistakes) = load::pages(campaign, view, None);
    let mut uses = mistakes.or(load::uses(campaign, &pages))?;
    uses.names.get_or_insert_default().insert(Uses::key("table", id));
    let public = campaign.content_for(view, &uses)?;
    let is_the_gms = |tables: &Tables, id: &str| tables.find(id).is_some_and(|table| table.origin == Origin::Campaign);
    let refusal = match find(&public, view, &uses) {
        Ok((tables, RollTarget::Table(own)))
            if !tables.get(&own)?.is_withheld && is_the_gms(&tables, &own) == is_the_gms(&all, id) =>
        {
            return Ok((public, tables, RollTarget::Table(own)));
        }
        Ok(_) => Diagnostic::new(format!("{what} is secret")),
        Err(mut error) => error.0.swap_remove(0),
    };
    Err(refusal.hint("pass --gm to have it all the same").into())
}

/// Marks and settings that the GM should look at, in either view.
pub(super) fn warnings(campaign: &Campaign) -> Vec<Diagnostic> {
    let idle = |entry| Diagnostic::new(format!("{SETTINGS_FILE} publishes {entry}, which holds nothing"));
    let unreadable = |file: &String| {
        let Reason::Mark(PageMark::Unreadable, offset) = campaign.reason_to_withhold(file)? else { return None };
        let found = Diagnostic::new("the front matter cannot be read, so the page is withheld")
            .hint("it stands between two lines of ---, and a value that holds a colon, # or braces needs quotes");
        Some(found.at(&campaign.note(file).ok()?.source, *offset))
    };
    let pages = campaign.files.iter().filter(|file| campaign::is_page(file));
    campaign.idle_entries().map(idle).chain(pages.filter_map(unreadable)).collect()
}

/// What a build in the player's view let out, and what it kept back.
#[derive(Default)]
pub struct Disclosure {
    pub choosing: Option<Choosing>,
    all_pages: usize,
    pages: Vec<String>,
    attachments: BTreeSet<String>,
    rules: BTreeSet<String>,
    folders: Vec<String>,
    files: Vec<String>,
    embeds: Vec<String>,
}

impl Disclosure {
    pub(super) fn new(
        campaign: &Campaign,
        pages: &[Page],
        assets: &Assets,
        content: &Content,
        embeds: Vec<String>,
    ) -> Self {
        let own_pages = || campaign.files.iter().filter(|file| campaign::is_page(file));
        let marked = |file: &String| match campaign.reason_to_withhold(file)? {
            Reason::Folder(_) | Reason::NotChosen | Reason::Template => None,
            reason @ Reason::Mark(PageMark::Secret | PageMark::Unreadable, offset) => {
                let place = campaign.note(file).ok()?.source.place(*offset);
                Some(format!("{file}:{}: {reason}: {}", place.line, words::shorten(place.excerpt.trim())))
            }
            reason => Some(format!("{file}: {reason}")),
        };
        let left_out = content.left_out.iter().filter_map(|name| campaign.file_at(Path::new(name)));
        let unchosen = left_out.filter(|file| !campaign.is_withheld(file));
        Self {
            choosing: campaign.choosing(),
            all_pages: own_pages().count(),
            pages: pages.iter().filter(|page| page.is_own).map(|page| page.file.clone()).collect(),
            attachments: assets.files(),
            rules: content.files.clone(),
            folders: campaign.secret_folders().into_iter().map(str::to_owned).collect(),
            files: unchosen
                .map(|file| format!("{file}: its changes to the rules are not listed under publish"))
                .chain(own_pages().filter_map(marked))
                .collect(),
            embeds,
        }
    }
}

impl fmt::Display for Disclosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list<'l>(
            f: &mut fmt::Formatter,
            heading: &str,
            all: impl IntoIterator<Item = &'l String>,
            most: usize,
        ) -> fmt::Result {
            let mut all = all.into_iter().peekable();
            if all.peek().is_some() {
                f.write_str(heading)?;
            }
            all.by_ref().take(most).try_for_each(|line| write!(f, "\n  {line}"))?;
            match all.count() {
                0 => Ok(()),
                more => write!(f, "\n  and {more} more"),
            }
        }
        let all_pages = words::counted(self.all_pages as i64, "pages");
        write!(f, "Public: {} of the campaign’s {all_pages}", self.pages.len())?;
        list(f, "", &self.pages, usize::MAX)?;
        list(f, "\nAttachments and tables that went out with them:", &self.attachments, usize::MAX)?;
        list(f, "\nHouse rules that show in the rules:", &self.rules, usize::MAX)?;
        let outright = if self.choosing.is_some() { "" } else { ", beside \".\"" };
        let folders = format!("\nFolders withheld for their names (to publish one, list it under publish{outright}):");
        list(f, &folders, &self.folders, usize::MAX)?;
        list(f, "\nFiles withheld:", &self.files, MOST_LISTED)?;
        list(f, "\nWithheld from public pages:", &self.embeds, MOST_LISTED)?;
        self.choosing.iter().try_for_each(|choosing| write!(f, "\n{}", choosing.advice()))
    }
}
