//! Tera, set up for one kind of output: its templates, its way of escaping, and errors that point into a template.

use tera::{Context, ErrorKind, Tera};

use super::Templates;
use super::filters::{self, Terminal};
use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::words;
use crate::print::MarkupError;

/// A kind of output, and the folder that holds its templates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Medium {
    Text(Terminal),
    Markdown,
    Html,
    Print,
}

impl Medium {
    /// A template in this medium's folder, by its stem.
    pub fn template(self, stem: &str) -> String {
        let (folder, extension) = self.folder_and_extension();
        format!("{folder}/{stem}.{extension}")
    }

    fn folder_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Self::Text(_) => ("text", "txt"),
            Self::Markdown => ("markdown", "md"),
            Self::Html => ("html", "html"),
            Self::Print => ("print", "xml"),
        }
    }
}

pub struct Engine<'t> {
    tera: Tera,
    templates: &'t Templates,
    pub medium: Medium,
    folders: Vec<String>,
}

const MARKER: &str = "<!--@";

impl<'t> Engine<'t> {
    /// `more` names the folders within the medium's own that this job needs.
    pub fn new(templates: &'t Templates, medium: Medium, more: &[&'static str]) -> Result<Self> {
        let own = medium.folder_and_extension().0;
        let folders = ["things".into(), own.into()]
            .into_iter()
            .chain(more.iter().map(|inner| format!("{own}/{inner}")))
            .collect();
        Self::build(templates, medium, folders, |_, text| text.into())
    }

    fn build(
        templates: &'t Templates,
        medium: Medium,
        folders: Vec<String>,
        prepare: impl Fn(&str, &str) -> String,
    ) -> Result<Self> {
        let mut tera = Tera::new();
        tera.autoescape_on([".tera", ".txt", ".md", ".html", ".xml"]);
        tera.set_escape_fn(match medium {
            Medium::Text(_) => |text, out| out.write_all(words::printable(text).as_bytes()),
            Medium::Markdown => |text, out| out.write_all(markdown_escaped(text).as_bytes()),
            Medium::Html | Medium::Print => |text, out| tera::escape_html(&words::printable(text), out),
        });
        filters::register(&mut tera, if let Medium::Text(terminal) = medium { terminal } else { Terminal::default() });
        let sources: Vec<_> = templates
            .within(&folders)
            .filter(|(name, _)| !name.ends_with(".js"))
            .map(|(name, source)| (name, prepare(name, &source.text)))
            .collect();
        let added = tera.add_raw_templates(sources);
        let engine = Self { tera, templates, medium, folders };
        added.map_err(|error| engine.explain(&error))?;
        Ok(engine)
    }

    /// What every template sees.
    pub fn globals(&mut self) -> &mut Context {
        self.tera.global_context()
    }

    pub fn render(&self, template: &str, context: &Context) -> Result<String> {
        self.tera.render(template, context).map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &tera::Error) -> Error {
        let (ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report)) = error.kind() else {
            return Diagnostic::new(error.to_string().trim_start_matches("error: ")).into();
        };
        let found = Diagnostic::new(report.message());
        self.templates
            .source(report.filename())
            .into_iter()
            .fold(found, |found, source| found.at(source, report.span().range.start))
            .into()
    }

    /// Renders box markup and hands it to `read`. If that finds a mistake, the markup is rendered once more with a
    /// comment before each tag that says where the tag was written, and the mistake is reported there.
    pub fn markup<T>(
        &self,
        template: &str,
        context: &Context,
        read: impl Fn(&str) -> std::result::Result<T, MarkupError>,
    ) -> Result<T> {
        let plain = match read(&self.render(template, context)?) {
            Ok(value) => return Ok(value),
            Err(mistake) => mistake.found,
        };
        let traced = || {
            let mut tracing = Self::build(self.templates, self.medium, self.folders.clone(), with_markers).ok()?;
            *tracing.globals() = self.tera.clone().global_context().clone();
            let markup = tracing.render(template, context).ok()?;
            let MarkupError { offset, found } = read(&markup).err()?;
            let marker = markup.get(..offset)?.rsplit_once(MARKER)?.1.split_once("-->")?.0;
            let (name, offset) = marker.rsplit_once(':')?;
            Some(found.at(self.templates.source(name)?, offset.parse().ok()?))
        };
        Err(traced()
            .unwrap_or_else(|| Diagnostic { message: format!("{template}: {}", plain.message), ..plain })
            .into())
    }
}

fn with_markers(name: &str, template: &str) -> String {
    const SKIPPED: [(&str, &str); 5] = [("{{", "}}"), ("{%", "%}"), ("{#", "#}"), ("<!--", "-->"), ("<?", "?>")];
    let (mut marked, mut at) = (String::new(), 0);
    while let Some(next) = template[at..].chars().next() {
        let rest = &template[at..];
        let skipped = SKIPPED
            .iter()
            .find(|(open, _)| rest.starts_with(open))
            .map(|(_, close)| rest.find(close).map_or(rest.len(), |end| end + close.len()));
        if skipped.is_none() && next == '<' {
            marked.push_str(&format!("{MARKER}{name}:{at}-->"));
        }
        let length = skipped.unwrap_or(next.len_utf8());
        marked.push_str(&rest[..length]);
        at += length;
    }
    marked
}

/// Covers CommonMark, tables, and the marks that Obsidian adds.
pub(super) fn markdown_escaped(text: &str) -> String {
    let text = words::printable(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_doubled = || text[at + 1..].starts_with(c) || text[..at].ends_with(c);
        if "\\`*_[]<>&#|~$^{".contains(c) || (matches!(c, '%' | '=') && is_doubled()) {
            escaped.push('\\');
        }
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}
