//! Box markup to PDF. Knows nothing of the game.
//!
//! A fragment of markup becomes a tree (`markup`), is measured (`measure`, `paragraph`, `shaping`) and drawn onto one
//! tall strip for each top-level block (`draw`). `pages` cuts strips into columns and pages, and `pdf` writes them.
//! Only the cutting is sequential.

mod cascade;
mod draw;
mod fonts;
mod markup;
mod measure;
mod mistake;
mod ops;
mod pages;
mod palette;
mod paragraph;
mod pdf;
mod setup;
mod shaping;
mod strip;
mod style;
mod theme;
mod typesetter;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

pub use mistake::MarkupError;
pub use setup::Paper;
pub use strip::Strip;
pub use theme::{Jpeg, Theme};

use crate::base::diagnostic::{Diagnostic, Result};
use pages::{Pager, PrintedPage};
use setup::Setup;
use typesetter::Typesetter;

pub struct Printed {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Diagnostic>,
}

/// One document in the making: `typeset` fragments on any thread, `add` them in order, and `finish`.
pub struct Printer<'t> {
    theme: &'t Theme,
    setup: Setup,
    /// Each holds a cache of shaped words, so they are lent out rather than made anew.
    idle: Mutex<Vec<Typesetter<'t>>>,
    pager: Pager,
    /// Pages that cite a page number, which may still lie ahead.
    waiting: Vec<PrintedPage>,
    painter: pdf::Painter,
    painted: Vec<pdf::Painted>,
}

impl<'t> Printer<'t> {
    /// `document` is a `<document>` element, which sets up the pages.
    pub fn new(
        theme: &'t Theme,
        document: &str,
        paper: Paper,
        fillable: bool,
    ) -> std::result::Result<Self, MarkupError> {
        let setup = Setup::parse(document, paper, fillable)?;
        let mut typesetter = Typesetter::new(theme);
        typesetter.margins(&setup, 1, "")?;
        Ok(Self {
            theme,
            idle: Mutex::new(vec![typesetter]),
            pager: Pager::default(),
            waiting: Vec::new(),
            painter: pdf::Painter::default(),
            painted: Vec::new(),
            setup,
        })
    }

    fn with_typesetter<T>(&self, work: impl FnOnce(&mut Typesetter<'t>) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let lent = idle().pop();
        let mut typesetter = lent.unwrap_or_else(|| Typesetter::new(self.theme));
        let done = work(&mut typesetter);
        idle().push(typesetter);
        done
    }

    /// Lays out a `<body>` element.
    pub fn typeset(&self, fragment: &str) -> std::result::Result<Vec<Strip>, MarkupError> {
        self.with_typesetter(|typesetter| typesetter.strips(fragment, &self.setup))
    }

    /// Full pages are painted at once, so that memory does not grow with the layout of the whole document.
    pub fn add(&mut self, strips: impl IntoIterator<Item = Strip>) {
        self.pager.queue(strips);
        let (waiting, ready): (Vec<PrintedPage>, _) =
            self.pager.pages(&self.setup, false).into_iter().partition(PrintedPage::cites_pages);
        self.waiting.extend(waiting);
        self.paint(ready);
    }

    fn paint(&mut self, pages: Vec<PrintedPage>) {
        let painted: Vec<_> = pages
            .into_par_iter()
            .map(|page| {
                let page =
                    self.with_typesetter(|typesetter| typesetter.furnish(page, &self.setup, &self.pager.anchors));
                self.painter.paint(&page, &self.setup)
            })
            .collect();
        self.painted.extend(painted);
    }

    pub fn finish(mut self) -> Result<Printed> {
        let mut last = std::mem::take(&mut self.waiting);
        last.extend(self.pager.pages(&self.setup, true));
        self.paint(last);
        self.painted.sort_by_key(|page| page.number);

        let mut typesetters = self.idle.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut used = shaping::Used::default();
        typesetters.iter_mut().for_each(|typesetter| used.absorb(typesetter.take_used()));
        let warnings = used.warning().into_iter().collect();
        let parts = pdf::Parts {
            setup: &self.setup,
            theme: self.theme,
            used,
            pages: self.painted,
            painter: self.painter,
            pager: self.pager,
        };
        Ok(Printed { bytes: pdf::write(parts)?, warnings })
    }
}
