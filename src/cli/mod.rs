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
mod reroll;
mod resolve;
mod roll;
mod serve;
mod shared;
mod sheet;
mod site;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{Parser, Subcommand};

use crate::campaign::Campaign;
use crate::diagnostic::{Diagnostic, Error, MOST_REPORTED, Result};
use crate::generate::{Order, beast, creature, demon, mishap, npc, potion, treasure};
use crate::progress;
use generate::Generate;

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
    /// Roll people
    #[command(after_help = "Examples:
  runescribe npc -n 6 --archetype city-guard
  runescribe npc --nation melnibone --sorcerer=4 --tier master -o prince.pdf -o prince.toml
  runescribe npc --edition elric --pc -n 5 --split")]
    Npc(Box<Generate<npc::NpcOptions>>),
    /// Roll animals, monsters and elementals
    #[command(after_help = "Examples:
  runescribe creature wolf -n 6
  runescribe creature --habitat marsh --pack")]
    Creature(Generate<creature::CreatureOptions>),
    /// Roll beasts of Chaos
    #[command(after_help = "Examples:
  runescribe chaos-beast
  runescribe chaos-beast -n 4 --tier veteran --layout cards -o beasts.pdf")]
    ChaosBeast(Generate<beast::BeastOptions>),
    /// Roll demons, free or bound
    #[command(after_help = "Examples:
  runescribe demon --type combat --form weapon
  runescribe demon --summoner villain.toml")]
    Demon(Generate<demon::DemonOptions>),
    /// Roll treasure
    #[command(after_help = "Examples:
  runescribe treasure --size hoard
  runescribe treasure --value 5000 --edition elric")]
    Treasure(Generate<treasure::TreasureOptions>),
    /// Roll what happens when sorcery goes wrong
    #[command(after_help = "Examples:
  runescribe mishap --god straasha
  runescribe mishap --summoning -n 3")]
    Mishap(Generate<mishap::MishapOptions>),
    /// Roll healing draughts, poisons and enhancers
    #[command(after_help = "Examples:
  runescribe potion -n 5
  runescribe potion --skill 80 --type poison")]
    Potion(Generate<potion::PotionOptions>),
    Sheet(sheet::Sheet),
    Reroll(reroll::Reroll),
    Prep(prep::Prep),
    Roll(roll::Roll),
    Odds(odds::Odds),
    Resolve(resolve::Resolve),
    Fight(fight::Fight),
    Site(site::Site),
    Serve(serve::Serve),
    Book(book::Book),
    Init(init::Init),
    Check(check::Check),
    List(list::List),
    Copy(copy::Copy),
    Export(export::Export),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    progress::watch();
    let outcome = cli.run();
    progress::end();
    outcome.inspect_err(report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

impl Cli {
    fn run(self) -> Result<()> {
        let folder = self.content.as_deref();
        let campaign = || Campaign::open(folder);
        match self.command {
            Command::Npc(command) => command.run(&campaign()?, |options| Order::Npc(Box::new(options))),
            Command::Creature(command) => command.run(&campaign()?, Order::Creature),
            Command::ChaosBeast(command) => command.run(&campaign()?, Order::ChaosBeast),
            Command::Demon(command) => command.run(&campaign()?, Order::Demon),
            Command::Treasure(command) => command.run(&campaign()?, Order::Treasure),
            Command::Mishap(command) => command.run(&campaign()?, Order::Mishap),
            Command::Potion(command) => command.run(&campaign()?, Order::Potion),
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

fn report(error: &Error) {
    error.0.iter().for_each(|found| say("error:", AnsiColor::Red, found));
    if error.is_full() {
        tell("There may be more; mend these and run it again.");
    }
}

fn warn_of(warnings: &[Diagnostic]) {
    warnings.iter().take(MOST_REPORTED).for_each(warn);
    if warnings.len() > MOST_REPORTED {
        tell(&format!("and {} more warnings", warnings.len() - MOST_REPORTED));
    }
}

fn warn(found: &Diagnostic) {
    say("warning:", AnsiColor::Yellow, found);
}

fn say(label: &str, color: AnsiColor, found: &Diagnostic) {
    progress::end();
    let style = color.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#} {found}");
}

/// A word for the GM, apart from the results.
fn tell(message: &str) {
    progress::end();
    let _ = writeln!(anstream::stderr(), "{}", crate::words::printable(message));
}
