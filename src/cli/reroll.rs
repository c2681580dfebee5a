use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::shared::{self, Seeded};
use super::tell;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::files::Files;
use crate::base::secrecy::View;
use crate::campaign::Campaign;
use crate::game::kinds::Thing;
use crate::game::kinds::npc::{self, Part};
use crate::game::saved;
use crate::host::Disk;
use crate::host::output::{self, Editable};
use crate::table::Tone;

/// Roll one part of a saved character again, and leave the rest of the file as it is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe reroll villain.toml --only name
  runescribe reroll guards.toml --pick 3 --only looks,gear
  runescribe reroll guards.toml --all --only secret -o guards-2.toml")]
pub struct RerollCommand {
    /// A saved file, or FILE#NAME for one character in it
    file: String,
    /// What to roll again; repeat it, or list several with commas
    #[arg(long, value_name = "PART", required = true, value_delimiter = ',', ignore_case = true, value_parser = shared::choice::<Part>())]
    only: Vec<Part>,
    /// Which character, by name or number; repeat it for more
    #[arg(long, value_name = "NAME")]
    pick: Vec<String>,
    /// Every character in the file
    #[arg(long, conflicts_with = "pick")]
    all: bool,
    /// The voice of the prose [default: grim]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Tone>())]
    tone: Option<Tone>,
    #[command(flatten)]
    seeded: Seeded,
    /// Write a changed copy, and leave the file alone
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let the copy replace an existing file
    #[arg(long)]
    force: bool,
}

impl RerollCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let mut content = shared::content(campaign, View::Gm)?;
        content.tone = self.tone.unwrap_or(content.tone);
        let (path, name) = Disk.split_reference(&self.file, Path::new(""));
        let file = Editable::open(Path::new(path))?;
        let things = shared::warned(|warnings| saved::parse(&file.source, &content, warnings))?;
        let seed = self.seeded.seed();
        let mut changes = BTreeMap::new();
        for at in self.chosen(&things, name)? {
            let Thing::Npc(before) = &things[at] else {
                return Err(Diagnostic::new(format!(
                    "{} is a {}, and only people have parts to reroll",
                    things[at].name(),
                    things[at].kind()
                ))
                .into());
            };
            let after = self
                .only
                .iter()
                .try_fold((**before).clone(), |person, &part| npc::reroll(&content, &person, part, &seed.after(at)))?;
            changes.extend((after != **before).then(|| (at, Thing::Npc(Box::new(after)))));
        }
        let text = saved::with_changes(&file.source, file.is_unicode(), &things, &changes, &content)?;
        let written = match &self.output {
            Some(copy) => self.write_copy(&file, &text, copy)?,
            None if text == file.source.text => {
                tell(&format!("Nothing changed, so {path} is as it was."));
                return Ok(());
            }
            None => file.replace(&text).map(|()| file.path.as_path())?,
        };
        for (before, after) in changes.iter().map(|(&at, after)| (things[at].name(), after.name())).take(24) {
            tell(&if before == after { format!("Rerolled {before}") } else { format!("{before} is now {after}") });
        }
        tell(&format!("Wrote {}", written.display()));
        Ok(())
    }

    fn write_copy<'p>(&self, file: &Editable, text: &str, copy: &'p Path) -> Result<&'p Path> {
        let is_json = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        if is_json(copy) != is_json(&file.path) {
            let found = Diagnostic::new(format!("{} would not read back, so nothing was written", copy.display()));
            return Err(found.hint("give a copy the same extension as the file").into());
        }
        output::to_file(copy, &file.encoded(text)?, self.force, View::Gm).map(|()| copy)
    }

    fn chosen(&self, things: &[Thing], name: &str) -> Result<Vec<usize>> {
        let picked: Vec<String> = self.pick.iter().cloned().chain((!name.is_empty()).then(|| name.into())).collect();
        let people: Vec<usize> = (0..things.len()).filter(|&at| matches!(things[at], Thing::Npc(_))).collect();
        if !picked.is_empty() {
            saved::pick(things, &picked)
        } else if self.all || things.len() == 1 {
            Ok(if people.is_empty() { vec![0] } else { people })
        } else {
            let several = Diagnostic::new(format!("{} holds {} things", self.file, things.len()));
            Err(several
                .hint(format!(
                    "say which with --pick {} or --pick 1, or pass --all",
                    crate::base::words::shell_quoted(things[0].name())
                ))
                .into())
        }
    }
}
