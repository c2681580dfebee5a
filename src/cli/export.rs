use std::path::{Path, PathBuf};

use super::{shared, tell};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::secrecy::View;
use crate::campaign::Campaign;
use crate::game::play::rolls::RollTarget;
use crate::host::output;
use crate::publish::reference;
use crate::render::export::{self, Tool};

/// Write a table in the form that another tool imports
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe export nation --to foundry -o output/nation.json
  runescribe export tables/rumours.md --to roll20
  runescribe export fumble-melee --to obsidian -o output/fumbles.md")]
pub struct ExportCommand {
    /// A table's id or a file, as for `roll`
    table: String,
    #[arg(long, value_name = "TOOL", ignore_case = true, value_parser = shared::choice::<Tool>())]
    to: Tool,
    /// Allow a secret table, and mark the export as the GM's where the tool can
    #[arg(long, conflicts_with = "player")]
    gm: bool,
    /// Leave out whatever only the GM may know [default]
    #[arg(long)]
    player: bool,
    /// [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that is already there
    #[arg(long)]
    force: bool,
}

impl ExportCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let view = if self.gm { View::Gm } else { View::Player };
        let (_, tables, RollTarget::Table(id)) = reference::rollable_for(campaign, &self.table, view)? else {
            return Err(Diagnostic::new("only a table can be exported, and these are dice").into());
        };
        let exported = export::table(tables.get(&id)?, &tables, self.to, self.gm)?;
        let Some(path) = self.output.filter(|path| path != Path::new("-")) else {
            return output::to_stdout(&exported.bytes);
        };
        output::to_file(&path, &exported.bytes, self.force, view)?;
        tell(&format!("Wrote {}", path.display()));
        Ok(())
    }
}
