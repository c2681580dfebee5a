use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::tell;
use crate::base::diagnostic::Result;
use crate::base::files::Files;
use crate::base::secrecy::View;
use crate::base::{embedded, words};
use crate::host::Disk;
use crate::host::output::Staging;

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/campaign");

/// Start a campaign folder, with examples to change and an adventure to run
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe init my-campaign
  runescribe init")]
pub struct InitCommand {
    /// Files that are already there are left alone [default: the current folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl InitCommand {
    pub fn run(self, folder: Option<&Path>) -> Result<()> {
        let root = self.folder.as_deref().or(folder).unwrap_or(Path::new(""));
        let (mut staging, mut lines) = (Staging::new(false, View::Gm), Vec::new());
        for (name, file) in embedded::files(&STARTER) {
            let path = root.join(name);
            let is_there = Disk.has(&path) || Disk.is_link(&path);
            if !is_there {
                staging.check(&path)?;
                staging.stage(&path, file.contents())?;
            }
            lines.push(format!("{} {}", if is_there { "Kept your" } else { "Wrote" }, path.display()));
        }
        staging.commit()?;
        let step_in = if root.as_os_str().is_empty() {
            String::new()
        } else {
            format!("\n  cd {}", words::shell_quoted(&root.to_string_lossy()))
        };
        tell(&format!(
            "{}\n\nTry:{step_in}\n  runescribe prep gm/the-drowned-bell.toml -o output/evening.pdf\n  runescribe serve --open",
            lines.join("\n")
        ));
        Ok(())
    }
}
