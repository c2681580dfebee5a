//! A document in any medium: a frame template around any number of parts, each rendered on its own.

use base64::Engine as _;
use tera::Context;

use super::engine::{Engine, Medium};
use super::{Options, Rendered, Templates, View, seal};
use crate::base::diagnostic::Result;
use crate::base::parallel;
use crate::print::Printer;

/// Marks where the parts go in a rendered frame.
const PARTS: &str = "\u{e000}parts\u{e000}";

/// A template, and what it is to show.
pub struct Fragment {
    pub template: String,
    pub context: Context,
}

impl<'t> Engine<'t> {
    /// An engine whose templates all see the options.
    pub fn for_options(
        templates: &'t Templates,
        medium: Medium,
        options: &Options,
        more: &[&'static str],
    ) -> Result<Self> {
        let mut engine = Engine::new(templates, medium, more)?;
        let globals = engine.globals();
        globals.insert("layout", &options.layout);
        globals.insert("paper", &options.paper);
        globals.insert("gm", &(options.view == View::Gm));
        globals.insert("fillable", &options.fillable);
        globals.insert("duplex", &options.duplex);
        globals.insert("magic_page", &options.magic_page);
        Ok(engine)
    }
}

/// `chunks` come one after another, and `part` turns each of a chunk's items into a part, in parallel.
pub fn write<T: Send>(
    engine: &Engine,
    templates: &Templates,
    options: &Options,
    mut frame: Fragment,
    chunks: impl Iterator<Item = Result<Vec<T>>>,
    part: impl Fn(T) -> Result<Fragment> + Send + Sync,
) -> Result<Rendered> {
    if engine.medium == Medium::Print {
        let mut theme = templates.theme(options.theme.as_deref())?;
        theme.pictures.extend(options.pictures.iter().cloned());
        let mut printer = engine.markup(&frame.template, &frame.context, |markup| {
            Printer::new(&theme, markup, options.paper, options.fillable)
        })?;
        for chunk in chunks {
            let strips = parallel::each(chunk?, |item| {
                part(item)
                    .and_then(|part| engine.markup(&part.template, &part.context, |markup| printer.typeset(markup)))
            })?;
            printer.add(strips.into_iter().flatten());
        }
        let printed = printer.finish()?;
        // Someone may type into a form, so it is never ours to replace.
        let bytes = if options.fillable { printed.bytes } else { seal::seal_pdf(printed.bytes) };
        let bytes = if options.view == View::Gm { seal::Stamp::GmsView.on_pdf(bytes) } else { bytes };
        return Ok(Rendered { bytes, warnings: printed.warnings });
    }
    frame.context.insert_value("parts", tera::Value::safe_string(PARTS));
    if engine.medium == Medium::Html {
        add_looks(&mut frame.context, templates, options)?;
    }
    let framed = engine.render(&frame.template, &frame.context)?;
    let (before, after) = framed.rsplit_once(PARTS).unwrap_or((&framed, ""));
    let mut text = before.to_owned();
    for chunk in chunks {
        text.extend(parallel::each(chunk?, |item| {
            part(item).and_then(|part| engine.render(&part.template, &part.context))
        })?);
    }
    text.push_str(after);
    text.truncate(text.trim_end().len());
    text.push('\n');
    Ok(Rendered {
        bytes: if engine.medium == Medium::Html {
            seal::seal_html(text.into_bytes(), options.view)
        } else {
            text.into_bytes()
        },
        warnings: Vec::new(),
    })
}

/// The theme's colours, and the web fonts as `data:` URLs, so that the page stands alone.
pub fn add_looks(context: &mut Context, templates: &Templates, options: &Options) -> Result<()> {
    context.insert("colors", &templates.theme(options.theme.as_deref())?.css_colors());
    let mut fonts = std::collections::BTreeMap::new();
    for name in templates.names() {
        if let Some(file) = name.strip_prefix("html/fonts/") {
            fonts.insert(
                file,
                format!("data:font/woff2;base64,{}", base64::prelude::BASE64_STANDARD.encode(templates.bytes(name)?)),
            );
        }
    }
    context.insert("fonts", &fonts);
    Ok(())
}
