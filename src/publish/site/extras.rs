//! All of the site that is not a page of the reference: decks, downloads, styles and scripts, and files for hosts.

use std::collections::BTreeMap;

use serde::Serialize;
use tera::{Context, Value};

use super::{File, SiteBuilder};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{parallel, words};
use crate::dice::Seed;
use crate::game::batch::Batch;
use crate::game::kinds::{Generator, Order};
use crate::game::terms::Edition;
use crate::publish::book;
use crate::publish::reference::edition_name;
use crate::render::{self, Options};

const CARDS_IN_A_DECK: usize = 48;
const SCRIPTS: &str = "html/site/";
const WEB_FONTS: &str = "html/fonts/";
/// The sitemap protocol's limit.
const MOST_IN_A_SITEMAP: usize = 50_000;

#[derive(Serialize)]
struct Download {
    title: String,
    file: String,
    about: &'static str,
    kilobytes: usize,
}

#[derive(Clone, Copy)]
enum Printable {
    Book,
    Screen(Edition),
    Sheet(Edition, bool),
}

impl SiteBuilder<'_> {
    /// A page for each generator, with results rolled in advance.
    pub(super) fn decks(&self) -> Result<Vec<File>> {
        let decks: Vec<(&str, &str)> =
            crate::game::kinds::KINDS.iter().map(|about| (about.name, about.title)).collect();
        let deck = |(kind, title): (&str, &str)| {
            let order = Order::new(kind, Default::default())?;
            let mut cards = Vec::new();
            for edition in self.reference.editions() {
                let generator = Generator::new(&self.reference.content, edition, &order)?;
                let batch = Batch::rolled(
                    &generator,
                    Seed::new(&format!("deck-{}", edition.tag())),
                    CARDS_IN_A_DECK / self.reference.editions().len(),
                )?;
                for thing in batch.to_vec()? {
                    cards.push(Value::from(vec![
                        edition_name(Some(edition)).into(),
                        Value::safe_string(&render::inset(&self.engine, &[self.options.view.of(thing)])?),
                    ]));
                }
            }
            let mut context = Context::new();
            context.insert("kind", kind);
            context.insert("decks", &decks);
            context.insert("editions", &self.reference.edition_names());
            context.insert_value("cards", cards.into());
            self.render("deck", &format!("generators/{kind}.html"), title, context)
        };
        let mut files = parallel::each(decks.clone(), deck)?;
        let mut context = Context::new();
        context.insert("decks", &decks);
        files.push(self.render("generators", "generators/index.html", "Generators", context)?);
        Ok(files)
    }

    pub(super) fn downloads(&self) -> Result<(Vec<File>, Vec<Diagnostic>)> {
        if !self.site.has_pdfs {
            return Ok(Default::default());
        }
        let of_edition =
            |edition| [Printable::Screen(edition), Printable::Sheet(edition, false), Printable::Sheet(edition, true)];
        let wanted = std::iter::once(Printable::Book)
            .chain(self.reference.editions().into_iter().flat_map(of_edition))
            .collect();
        let (mut files, mut warnings, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        for (title, about, pdf) in parallel::each(wanted, |printable| self.print(printable))? {
            let file = format!("{}.pdf", words::slug(&title));
            files.push((format!("downloads/{file}"), pdf.bytes));
            listed.push(Download { title, file, about, kilobytes: files[files.len() - 1].1.len().div_ceil(1000) });
            warnings.extend(pdf.warnings);
        }
        let mut context = Context::new();
        context.insert("downloads", &listed);
        files.push(self.render("downloads", "downloads/index.html", "Downloads", context)?);
        Ok((files, warnings))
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
            let script = name
                .strip_prefix(SCRIPTS)
                .filter(|file| file.ends_with(".js") && (self.site.is_served || !file.starts_with("serve")));
            let font = name.strip_prefix(WEB_FONTS).inspect(|&file| _ = fonts.insert(file, file));
            if let Some(file) = script.or(font).or(name.strip_prefix("fonts/").filter(|file| file.ends_with("OFL.txt")))
            {
                files.push((format!("assets/{file}"), self.templates.bytes(name)?.to_vec()));
            }
        }
        let mut context = Context::new();
        context.insert("fonts", &fonts);
        context.insert("colors", &self.templates.theme(self.options.theme.as_deref())?.css_colors());
        for file in ["site.css", "icon.svg"] {
            files.push((
                format!("assets/{file}"),
                self.engine.render(&format!("{SCRIPTS}{file}"), &context)?.into_bytes(),
            ));
        }
        if self.site.is_served {
            let mut context = Context::new();
            context.insert("forms", &super::forms::forms(&self.reference.content));
            context.insert(
                "editions",
                &self
                    .reference
                    .editions()
                    .into_iter()
                    .map(|edition| (edition, edition_name(Some(edition))))
                    .collect::<Vec<_>>(),
            );
            files.push(self.render("generator", super::GENERATOR_PAGE, "Roll your own", context)?);
        }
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
