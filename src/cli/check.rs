use std::path::{Path, PathBuf};

use super::{tell, warn_of};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::campaign::{Campaign, SETTINGS_FILE};
use crate::host::Disk;
use crate::publish::findings;
use crate::render::Templates;

/// Report every problem in a campaign folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe check
  runescribe check my-campaign")]
pub struct CheckCommand {
    /// [default: the one that --content or runescribe.toml names]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A folder of your own templates, to check as well
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
}

impl CheckCommand {
    pub fn run(self, folder: Option<&Path>) -> Result<()> {
        let campaign = Campaign::open(std::sync::Arc::new(Disk), self.folder.as_deref().or(folder))?;
        let own_templates = self.templates.as_deref().or(campaign.settings.templates.as_deref());
        if campaign.root.as_os_str().is_empty() && own_templates.is_none() {
            return Err(Diagnostic::new("there is no campaign to check")
                .hint(format!("name its folder, or put content = \".\" in {SETTINGS_FILE}"))
                .into());
        }
        let found = findings::campaign(&campaign, Templates::open(&Disk, own_templates));
        warn_of(&found.warnings);
        found.mistakes.or(())?;
        tell(&format!(
            "Checked {}: no mistakes, {}.",
            words::counted(campaign.files.len() as i64, "files"),
            words::counted(found.warnings.len() as i64, "warnings")
        ));
        Ok(())
    }
}
