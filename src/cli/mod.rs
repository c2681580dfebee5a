//! The command line: a file for each command, which takes options, calls the library and reports.

mod book;
mod check;
mod copy;
mod deliver;
mod export;
mod fight;
mod generate;
mod init;
mod list;
mod manual;
mod odds;
mod prep;
mod procedures;
mod replay;
mod reroll;
mod resolve;
mod roll;
mod serve;
mod shared;
mod sheet;
mod site;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::diagnostic::Result;
use crate::campaign::Campaign;
use crate::host::Disk;
use crate::host::terminal::{self, report, tell, warn, warn_of};

/// Rolls and prints NPCs, creatures and treasure for Stormbringer and Elric!
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// A campaign folder: house rules, tables and notes of your own
    #[arg(long, global = true, value_name = "DIR", help_heading = "Campaign")]
    content: Option<PathBuf>,
}

const EXAMPLES: &str = "Examples:
  runescribe npc -n 12 -o output/npcs.pdf
  runescribe sheet --blank -o output/blank.pdf
  runescribe serve --open";

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Generate(Box<generate::GenerateCommand>),
    Sheet(sheet::SheetCommand),
    Reroll(reroll::RerollCommand),
    Prep(prep::PrepCommand),
    Roll(roll::RollCommand),
    Odds(odds::OddsCommand),
    Resolve(resolve::ResolveCommand),
    Fight(fight::FightCommand),
    Site(site::SiteCommand),
    Serve(serve::ServeCommand),
    Book(book::BookCommand),
    Init(init::InitCommand),
    Check(check::CheckCommand),
    List(list::ListCommand),
    Copy(copy::CopyCommand),
    Export(export::ExportCommand),
    Completions(manual::CompletionsCommand),
    Man(manual::ManCommand),
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    terminal::watch_progress();
    let outcome = cli.run();
    terminal::end_progress();
    outcome.inspect_err(report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

impl Cli {
    fn run(self) -> Result<()> {
        let folder = self.content.as_deref();
        let campaign = || Campaign::open(std::sync::Arc::new(Disk), folder);
        match self.command {
            Command::Generate(command) => command.run(&campaign()?),
            Command::Sheet(command) => command.run(&campaign()?),
            Command::Reroll(command) => command.run(&campaign()?),
            Command::Prep(command) => command.run(&campaign()?),
            Command::Roll(command) => command.run(&campaign()?),
            Command::Odds(command) => command.run(&campaign()?),
            Command::Resolve(command) => command.run(&campaign()?),
            Command::Fight(command) => command.run(&campaign()?),
            Command::Site(command) => command.run(campaign()?),
            Command::Book(command) => command.run(campaign()?),
            Command::List(command) => command.run(&campaign()?),
            Command::Copy(command) => command.run(&campaign()?),
            Command::Export(command) => command.run(&campaign()?),
            Command::Serve(command) => command.run(folder),
            Command::Init(command) => command.run(folder),
            Command::Check(command) => command.run(folder),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
