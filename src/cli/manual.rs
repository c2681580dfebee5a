//! Shell completions and the man page, both from the commands' own definitions.

use clap::CommandFactory;

use super::Cli;
use crate::base::diagnostic::Result;
use crate::host::output;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe completions bash > runescribe.bash
  runescribe completions powershell > runescribe.ps1")]
pub struct CompletionsCommand {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl CompletionsCommand {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "runescribe", &mut script);
        output::to_stdout(&script)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe man > runescribe.1")]
pub struct ManCommand;

impl ManCommand {
    pub fn run(self) -> Result<()> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let write = || {
            let (mut page, man) = (Vec::new(), clap_mangen::Man::new(root.clone()));
            man.render_title(&mut page)?;
            man.render_name_section(&mut page)?;
            man.render_synopsis_section(&mut page)?;
            man.render_options_section(&mut page)?;
            let named =
                |parent: &str, command: &clap::Command| (format!("{parent}{}", command.get_name()), command.clone());
            let with_its_own = |command| {
                std::iter::once(named("", command)).chain(
                    command.get_subcommands().map(move |inner| named(&format!("{} ", command.get_name()), inner)),
                )
            };
            for (name, command) in root.get_subcommands().flat_map(with_its_own) {
                let (mut part, man) = (Vec::new(), clap_mangen::Man::new(command.clone()));
                man.render_description_section(&mut part)?;
                man.render_synopsis_section(&mut part)?;
                man.render_options_section(&mut part)?;
                let examples = command
                    .get_after_help()
                    .map(|text| text.to_string().replace('-', "\\-").replace("Examples:", ".SS EXAMPLES\n.nf"))
                    .unwrap_or_default();
                let part = String::from_utf8_lossy(&part).replace(".SH DESCRIPTION\n", "").replace(".SH ", ".SS ");
                page.extend(format!(".SH \"RUNESCRIBE {}\"\n{part}{examples}\n.fi\n", name.to_uppercase()).bytes());
            }
            std::io::Result::Ok(page)
        };
        output::to_stdout(&write().expect("writing to memory cannot fail"))
    }
}
