//! Where results go, and in what form.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::replay::Replayer;
use super::{shared, tell, warn};
use crate::base::choice::Choice;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::{parallel, words};
use crate::campaign::{Campaign, Settings};
use crate::game::batch::Batch;
use crate::game::kinds::Thing;
use crate::host::output::{self, Staging};
use crate::host::{Disk, terminal};
use crate::print::Paper;
use crate::render::{self, Format, LONGEST_FILE_STEM, Layout, Options, Rendered, Templates, Terminal, View};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// A file to write, in the format of its extension; repeat it for more [default: standard output]
    #[arg(short, long, value_name = "FILE", global = true)]
    pub output: Vec<PathBuf>,
    /// The format, where no extension gives it; not every command has them all
    #[arg(long, ignore_case = true, global = true, value_parser = shared::choice::<Format>())]
    pub format: Option<Format>,
    /// Replace files that may hold work of yours
    #[arg(long, global = true)]
    pub force: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Audience {
    /// Show secrets, motives and seeds [default, except for sheets, site, serve, book and export]
    #[arg(long, conflicts_with = "player")]
    pub gm: bool,
    /// Hide whatever only the GM may know
    #[arg(long)]
    pub player: bool,
}

impl Audience {
    pub fn view(&self, usual: View) -> View {
        match (self.gm, self.player) {
            (true, _) => View::Gm,
            (_, true) => View::Player,
            _ => usual,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Looks {
    #[command(flatten)]
    pub audience: Audience,
    /// [default: a4]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Paper>())]
    paper: Option<Paper>,
    /// A set of colours: `plain` is black and white, and uses almost no ink
    #[arg(long)]
    theme: Option<String>,
    /// A folder of your own templates, theme and fonts
    #[arg(long, value_name = "DIR")]
    pub templates: Option<PathBuf>,
}

/// Everything about writing a list of things.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Delivery {
    #[command(flatten)]
    pub to: Destination,
    /// [default: roster; for `sheet`, sheet]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Layout>())]
    pub layout: Option<Layout>,
    #[command(flatten)]
    pub looks: Looks,
    /// A file for each thing, named after it [default: saved files in output/]
    #[arg(long)]
    pub split: bool,
    /// Sheets with form fields to type in
    #[arg(long)]
    pub fillable: bool,
    /// Start each sheet on a fresh leaf, for printing on both sides
    #[arg(long)]
    duplex: bool,
    /// Give every sheet its page for sorcery, even if it is empty
    #[arg(long)]
    magic_page: bool,
}

impl Looks {
    pub fn templates(&self, settings: &Settings) -> Result<Templates> {
        Templates::open(&Disk, self.templates.as_deref().or(settings.templates.as_deref()))
    }

    pub fn options(&self, settings: &Settings, usual_view: View) -> Options {
        Options {
            view: self.audience.view(usual_view),
            paper: self.paper.or(settings.paper).unwrap_or_default(),
            theme: self.theme.clone().or(settings.theme.clone()),
            campaign: settings.asked_for.as_ref().map(|folder| folder.display().to_string()),
            ..Options::default()
        }
    }
}

impl Destination {
    /// Each file's format, or one with no file for standard output.
    pub fn targets(&self, usual: Format) -> Result<Vec<(Option<&Path>, Format)>> {
        if self.output.is_empty() {
            return Ok(vec![(None, self.format.unwrap_or(usual))]);
        }
        self.output
            .iter()
            .map(|path| {
                Ok(if path.as_os_str() == "-" {
                    (None, self.format.unwrap_or(usual))
                } else {
                    (Some(path.as_path()), self.format_of(path)?)
                })
            })
            .collect()
    }

    /// The GM's, if a saved file is among the targets.
    pub fn view_with_saves(&self, view: View) -> View {
        let saves = self.targets(Format::Text).is_ok_and(|targets| targets.iter().any(|target| target.1.is_saved()));
        if saves { View::Gm } else { view }
    }

    fn format_of(&self, path: &Path) -> Result<Format> {
        let by_extension = path.extension().and_then(|extension| Format::named(&extension.to_string_lossy()));
        match (by_extension, self.format) {
            (Some(format), Some(asked)) if format != asked && self.output.len() == 1 => {
                Err(Diagnostic::new(format!("{} is not a name for a .{} file", path.display(), asked.extension()))
                    .hint("leave out --format, or change the extension")
                    .into())
            }
            (Some(format), _) | (None, Some(format)) => Ok(format),
            (None, None) => {
                let unknown = Diagnostic::new(format!("cannot tell the format of {}", path.display()));
                Err(unknown.hint("end it in .pdf, .html, .md, .txt, .json, .toml or .csv, or pass --format").into())
            }
        }
    }

    /// Renders every target, and only then writes any. `render` is told how text should look where it is going.
    pub fn write(
        &self,
        usual: Format,
        view: View,
        render: impl Fn(Format, Terminal) -> Result<Rendered>,
    ) -> Result<()> {
        let targets = self.targets(usual)?;
        let mut staging = Staging::new(self.force, view);
        for &(path, format) in &targets {
            if path.is_none() && format == Format::Pdf && terminal::is_output() {
                return Err(Diagnostic::new("a PDF cannot be shown in a terminal")
                    .hint("name a file, as in -o output/sheets.pdf")
                    .into());
            }
            path.map_or(Ok(()), |path| staging.check(path))?;
        }
        let mut shown = Vec::new();
        for &(path, format) in &targets {
            let Rendered { bytes, warnings } =
                render(format, if path.is_none() { terminal::of_output() } else { Terminal::default() })?;
            warnings.iter().for_each(warn);
            match path {
                Some(path) => staging.stage(path, &bytes)?,
                None => shown = bytes,
            }
        }
        staging.commit()?;
        targets.iter().filter_map(|target| target.0).for_each(|path| tell(&format!("Wrote {}", path.display())));
        output::to_stdout(&shown)
    }
}

impl Delivery {
    pub fn options(&self, settings: &Settings, usual: Layout) -> Result<Options> {
        let wants_sheets = self.fillable || self.magic_page || self.duplex;
        let layout = self.layout.unwrap_or(if wants_sheets { Layout::Sheet } else { usual });
        if wants_sheets && layout != Layout::Sheet {
            return Err(Diagnostic::new("--fillable, --duplex and --magic-page are for --layout sheet").into());
        }
        let options = self.looks.options(settings, View::usual_for(layout));
        Ok(Options { layout, fillable: self.fillable, duplex: self.duplex, magic_page: self.magic_page, ..options })
    }

    /// Whom the files are fit for. `split_as` is the format of `--split` when nothing else gives one.
    pub fn view(&self, settings: &Settings, usual: Layout, split_as: Format) -> Result<View> {
        let view = self.options(settings, usual)?.view;
        if !self.split {
            return Ok(self.to.view_with_saves(view));
        }
        let paths = self.patterns().into_iter().map(|pattern| self.split_path(&pattern, "", split_as));
        Ok(if paths.collect::<Result<Vec<_>>>()?.iter().any(|(_, format)| format.is_saved()) { View::Gm } else { view })
    }

    pub fn deliver(&self, batch: &Batch, campaign: &Campaign, usual: Layout, split_as: Format) -> Result<()> {
        let settings = &campaign.settings;
        let (templates, options) = (self.looks.templates(settings)?, self.options(settings, usual)?);
        let view = self.view(settings, usual, split_as)?;
        if self.looks.audience.player && view == View::Gm {
            warn(
                &Diagnostic::new("JSON and TOML are saved files, so they keep their secrets in spite of --player")
                    .hint("for a player’s own character, use npc --pc"),
            );
        }
        // What a GM typed in a saved file may link to a secret page.
        let replayer = Replayer::new(campaign);
        let render = |batch: &Batch, format: Format, options: &Options| match batch {
            Batch::Listed(things) if options.view == View::Player && !format.is_saved() => {
                let shown = parallel::each(things.to_vec(), |thing| Ok(campaign.shown(thing, options.view, "")))?;
                render::things(&Batch::Listed(&shown), format, &templates, options)
            }
            Batch::Listed(things) if format.medium(options.terminal).is_some() => {
                render::things(&Batch::Listed(&replayer.verified(things)), format, &templates, options)
            }
            _ => render::things(batch, format, &templates, options),
        };
        if self.split {
            let stem = |thing: &Thing| {
                words::file_stem(&campaign.public_text(thing.name(), ""), LONGEST_FILE_STEM, thing.kind())
            };
            return self.split_up(batch, split_as, view, stem, |thing, format| {
                render(&Batch::Listed(&[thing]), format, &options)
            });
        }
        let usual_format = if self.fillable { Format::Pdf } else { Format::Text };
        if self.fillable && self.to.targets(usual_format)?.iter().all(|target| target.1 != Format::Pdf) {
            return Err(Diagnostic::new("only a PDF can be fillable").into());
        }
        self.to.write(usual_format, view, |format, terminal| {
            // From within the pool, the many short parallel steps need not each wake it.
            rayon::scope(|_| render(batch, format, &Options { terminal, ..options.clone() }))
        })
    }

    fn patterns(&self) -> Vec<PathBuf> {
        if self.to.output.is_empty() { vec!["output/".into()] } else { self.to.output.clone() }
    }

    fn split_up(
        &self,
        batch: &Batch,
        usual: Format,
        view: View,
        name_of: impl Fn(&Thing) -> String,
        render: impl Fn(Thing, Format) -> Result<Rendered> + Sync,
    ) -> Result<()> {
        let patterns = &self.patterns();
        let (mut staging, mut stems, mut written) = (Staging::new(self.to.force, view), BTreeSet::new(), Vec::new());
        for chunk in batch.chunks() {
            let mut files = Vec::new();
            for thing in chunk? {
                let name = name_of(&thing);
                let stem =
                    [name.clone(), format!("{name}-{}", stems.len() + 1), format!("{name}--{}", stems.len() + 1)]
                        .into_iter()
                        .find(|stem| stems.insert(stem.clone()));
                for pattern in patterns {
                    let (path, format) = self.split_path(pattern, stem.as_deref().unwrap_or(&name), usual)?;
                    staging.check(&path)?;
                    files.push((path, format, thing.clone()));
                }
            }
            for (path, rendered) in parallel::each(files, |(path, format, thing)| Ok((path, render(thing, format)?)))? {
                rendered.warnings.iter().for_each(warn);
                staging.stage(&path, &rendered.bytes)?;
                written.push(path);
            }
        }
        staging.commit()?;
        written.iter().take(24).for_each(|path| tell(&format!("Wrote {}", path.display())));
        if let Some(more) = written.len().checked_sub(24).filter(|&more| more > 0) {
            tell(&format!("and {more} more"));
        }
        Ok(())
    }

    /// `party.toml` gives `party-NAME.toml`, and a folder gives `NAME.toml` inside it.
    fn split_path(&self, pattern: &Path, name: &str, usual: Format) -> Result<(PathBuf, Format)> {
        let is_folder = Disk.is_folder(pattern) || pattern.to_string_lossy().ends_with(std::path::is_separator);
        // The end of `v1.2` is no extension.
        let is_format = |extension: &&std::ffi::OsStr| extension.to_string_lossy().chars().all(char::is_alphabetic);
        let Some((stem, extension)) =
            pattern.file_stem().zip(pattern.extension().filter(is_format)).filter(|_| !is_folder)
        else {
            let format = self.to.format.unwrap_or(if self.fillable { Format::Pdf } else { usual });
            return Ok((pattern.join(format!("{name}.{}", format.extension())), format));
        };
        Ok((
            pattern.with_file_name(format!("{}-{name}.{}", stem.display(), extension.display())),
            self.to.format_of(pattern)?,
        ))
    }
}
