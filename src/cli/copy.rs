use std::path::{Path, PathBuf};

use super::tell;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::campaign::Campaign;
use crate::game::content::Content;
use crate::host::output;
use crate::render::{Templates, View};

const NAMED_ROWS: &str = "\
# Rows are matched to the built-in ones by name, so keep only the rows and fields that you change.
# A new name adds a row, and remove = true takes one out.
";
const PLAIN_ROWS: &str =
    "# This takes the place of the built-in table. To add to that instead, call your rows `more`.\n";

/// Copy a built-in table or template out, to change it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe copy motive
  runescribe copy print/theme.toml
  runescribe copy nation -o -")]
pub struct CopyCommand {
    /// A table's id (see `list tables`) or a template's name (see `list templates`)
    name: String,
    /// [default: tables/ID.toml in the campaign, or NAME in the folder of templates]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that is already there
    #[arg(long)]
    force: bool,
}

impl CopyCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let (usual, bytes, advice) =
            if self.name.contains(['/', '\\', '.']) { self.template(campaign)? } else { self.table(campaign)? };
        let advice = advice.filter(|_| self.output.is_none());
        let path = self.output.unwrap_or(usual);
        if path == Path::new("-") {
            return output::to_stdout(&bytes);
        }
        output::to_file(&path, &bytes, self.force, View::Player)?;
        tell(&format!("Wrote {}{}", path.display(), advice.unwrap_or_default()));
        Ok(())
    }

    fn template(&self, campaign: &Campaign) -> Result<(PathBuf, Vec<u8>, Option<&'static str>)> {
        let name = self.name.replace('\\', "/");
        let name = name.strip_prefix("templates/").unwrap_or(&name);
        let folder = campaign.settings.templates.as_deref();
        let advice = folder
            .is_none()
            .then_some("\nTo use it, pass --templates templates, or put templates = \"templates\" in runescribe.toml.");
        Ok((folder.unwrap_or(Path::new("templates")).join(name), Templates::built_in().bytes(name)?.to_vec(), advice))
    }

    fn table(&self, campaign: &Campaign) -> Result<(PathBuf, Vec<u8>, Option<&'static str>)> {
        let tables = Content::built_in().tables;
        let has_names = tables.get(&self.name)?.rows.iter().all(|row| row.name.is_some());
        let id = tables.0.keys().find(|id| words::same(id, &self.name)).unwrap_or(&self.name);
        let toml = Content::source_of(id)
            .ok_or_else(|| Diagnostic::new(format!("{id} is drawn from the table of gods")).hint("copy god"))?;
        let advice = campaign
            .root
            .as_os_str()
            .is_empty()
            .then_some("\nTo use it, pass --content . or put content = \".\" in runescribe.toml.");
        let text = format!("{}{toml}", if has_names { NAMED_ROWS } else { PLAIN_ROWS });
        Ok((campaign.path(&format!("tables/{id}.toml")), text.into_bytes(), advice))
    }
}
