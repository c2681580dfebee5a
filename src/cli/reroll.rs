use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::shared::Seeded;
use super::tell;
use crate::campaign::Campaign;
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::generate::npc::{self, Part};
use crate::output;
use crate::thing::Thing;
use crate::{input, saved};

/// Roll one part of a saved character again, and leave the rest of the file as it is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe reroll villain.toml --only name
  runescribe reroll guards.toml --pick 3 --only looks,gear
  runescribe reroll guards.toml --all --only secret -o guards-2.toml")]
pub struct Reroll {
    file: PathBuf,
    /// What to roll again; repeat it, or list several with commas
    #[arg(long, value_name = "PART", required = true, value_delimiter = ',', ignore_case = true)]
    only: Vec<Part>,
    /// Which character, by name or number; repeat it for more
    #[arg(long, value_name = "NAME")]
    pick: Vec<String>,
    /// Every character in the file
    #[arg(long, conflicts_with = "pick")]
    all: bool,
    #[command(flatten)]
    seeded: Seeded,
    /// Write a changed copy, and leave the file alone
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let the copy replace an existing file
    #[arg(long)]
    force: bool,
}

impl Reroll {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let content = campaign.content()?;
        let source = input::text(&self.file, input::LARGEST_SAVE)?;
        let things = saved::parse(&source, &content)?;
        let seed = self.seeded.seed();
        let mut changes = BTreeMap::new();
        for at in self.chosen(&things)? {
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
            changes.insert(at, (&things[at], Thing::Npc(Box::new(after))));
        }
        let path = self.output.as_ref().unwrap_or(&self.file);
        write_back(&source, &changes, path, self.force || self.output.is_none(), &content)?;
        for (before, after) in changes.values().take(24) {
            tell(&if before.name() == after.name() {
                format!("Rerolled {}", before.name())
            } else {
                format!("{} is now {}", before.name(), after.name())
            });
        }
        Ok(())
    }

    fn chosen(&self, things: &[Thing]) -> Result<Vec<usize>> {
        let people: Vec<usize> = (0..things.len()).filter(|&at| matches!(things[at], Thing::Npc(_))).collect();
        if !self.pick.is_empty() {
            saved::pick(things, &self.pick)
        } else if self.all || things.len() == 1 {
            Ok(if people.is_empty() { vec![0] } else { people })
        } else {
            let several = Diagnostic::new(format!("{} holds {} things", self.file.display(), things.len()));
            Err(several
                .hint(format!(
                    "say which with --pick {} or --pick 1, or pass --all",
                    crate::words::shell_quoted(things[0].name())
                ))
                .into())
        }
    }
}

/// Writes `source` with its changes to `path`, once it is sure that the result can be opened.
pub fn write_back(
    source: &Source,
    changes: &BTreeMap<usize, (&Thing, Thing)>,
    path: &Path,
    force: bool,
    content: &Content,
) -> Result<()> {
    let edited = Source::new(path.display().to_string(), saved::with_changes(source, changes)?);
    let is_whole = |reread: Vec<Thing>| {
        changes.iter().all(|(&at, (_, after))| {
            reread.get(at).is_some_and(|thing| {
                thing.name() == after.name() && crate::rules::figures(thing) == crate::rules::figures(after)
            })
        })
    };
    if !saved::parse(&edited, content).is_ok_and(is_whole) {
        return Err(Diagnostic::new(format!("{} would not read back, so nothing was written", edited.name))
            .hint("give a copy the same extension as the file")
            .into());
    }
    output::to_file(path, edited.text.as_bytes(), force)
}
