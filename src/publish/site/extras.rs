//! All of the site that is not a page of the reference: downloads, styles and scripts, and files for hosts.

use std::collections::BTreeMap;

use serde::Serialize;
use tera::Context;

use super::{File, SiteBuilder};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{parallel, words};

use crate::game::terms::Edition;
use crate::publish::book;
use crate::publish::reference::edition_name;
use crate::render::{self, Options};

const SCRIPTS: &str = "html/site/";
const WEB_FONTS: &str = "html/fonts/";
/// The sitemap protocol's limit.
const MOST_IN_A_SITEMAP: usize = 50_000;

#[derive(Serialize)]
pub struct Download {
    pub title: String,
    pub file: String,
    pub about: &'static str,
    /// What else a search finds it by.
    pub words: &'static str,
    kilobytes: usize,
}

#[derive(Default)]
pub struct Downloads {
    pub files: Vec<File>,
    pub listed: Vec<Download>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
enum Printable {
    Book,
    Screen(Edition),
    Sheet(Edition, bool),
}

impl SiteBuilder<'_> {
    pub(super) fn downloads(&self) -> Result<Downloads> {
        if !self.site.has_pdfs {
            return Ok(Default::default());
        }
        let of_edition =
            |edition| [Printable::Screen(edition), Printable::Sheet(edition, false), Printable::Sheet(edition, true)];
        let wanted = std::iter::once(Printable::Book)
            .chain(self.reference.editions().into_iter().filter(|_| self.reference.has_rules).flat_map(of_edition))
            .collect();
        let (mut files, mut warnings, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        for (printable, (title, about, pdf)) in parallel::each(wanted, |it| Ok((it, self.print(it)?)))? {
            let words = match printable {
                Printable::Book => "rulebook",
                Printable::Screen(_) => "gm",
                Printable::Sheet(..) => "character",
            };
            let file = format!("{}.pdf", words::slug(&title));
            files.push((format!("downloads/{file}"), pdf.bytes));
            listed.push(Download {
                title,
                file,
                about,
                words,
                kilobytes: files[files.len() - 1].1.len().div_ceil(1000),
            });
            warnings.extend(pdf.warnings);
        }
        let mut context = Context::new();
        context.insert("downloads", &listed);
        files.push(self.render("downloads", "downloads/index.html", "Downloads", context)?);
        Ok(Downloads { files, listed, warnings })
    }

    fn print(&self, printable: Printable) -> Result<(String, &'static str, render::Rendered)> {
        let (content, name) = (&self.reference.content, |edition| edition_name(Some(edition)));
        Ok(match printable {
            Printable::Book => (
                "The book".into(),
                "Every page of this site, set for print.",
                book::book(self.reference, self.templates, self.options)?,
            ),
            Printable::Screen(edition) => (
                format!("{} screen", name(edition)),
                "The tables most used in play.",
                book::screen(content, edition, self.templates, self.options)?,
            ),
            Printable::Sheet(edition, fillable) => {
                let pdf = render::blank_sheets(
                    content,
                    edition,
                    1,
                    self.templates,
                    &Options { fillable, magic_page: true, ..self.options.clone() },
                )?;
                let (kind, about) = if fillable {
                    ("fillable", "To type into and save.")
                } else {
                    ("blank", "To print and fill in by hand.")
                };
                (format!("{} {kind} sheet", name(edition)), about, pdf)
            }
        })
    }

    pub(super) fn assets(&self) -> Result<Vec<File>> {
        let mut files = Vec::new();
        let mut fonts = BTreeMap::new();
        for name in self.templates.names() {
            let script =
                name.strip_prefix(SCRIPTS).filter(|file| file.ends_with(".js") && *file != super::offline::WORKER);
            let font = name.strip_prefix(WEB_FONTS).inspect(|&file| _ = fonts.insert(file, file));
            if let Some(file) = script.or(font).or(name.strip_prefix("fonts/").filter(|file| file.ends_with("OFL.txt")))
            {
                files.push((format!("assets/{file}"), self.templates.bytes(name)?.to_vec()));
            }
        }
        let mut context = Context::new();
        context.insert("fonts", &fonts);
        context.insert("colors", &self.templates.theme(self.options.theme.as_deref())?.css_colors());
        let asset = |file| {
            Result::Ok((
                format!("assets/{file}"),
                self.engine.render(&format!("{SCRIPTS}{file}"), &context)?.into_bytes(),
            ))
        };
        let icon = asset("icon.svg")?;
        files.extend(self.manifest(&icon.1)?.into_iter().chain([icon, asset("site.css")?]));
        Ok(files)
    }

    /// With a base URL, a sitemap and a 404 page. A host shows that page at any path, so its links are absolute.
    pub(super) fn for_hosts(&self, files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<File>> {
        let Some(base) =
            self.site.base_url.as_ref().map(|url| format!("{}/", words::address(url.trim().trim_end_matches('/'))))
        else {
            return Ok(Vec::new());
        };
        let mut context = Context::new();
        context.insert("root", &base);
        context.insert(
            "pages",
            &files.keys().filter(|file| file.ends_with(".html")).take(MOST_IN_A_SITEMAP).collect::<Vec<_>>(),
        );
        Ok(vec![
            ("sitemap.xml".into(), self.engine.render("html/site/sitemap.xml", &context)?.into_bytes()),
            self.render("missing", "404.html", "Not on this plane", context)?,
        ])
    }
}
