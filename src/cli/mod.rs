//! The command line: a file for each command, which takes options, calls the library and reports.

mod deliver;
mod generate;
mod list;
mod reroll;
mod roll;
mod settings;
mod sheet;

use std::io::Write;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{Parser, Subcommand};

use crate::diagnostic::{Diagnostic, Result};
use crate::generate::{Order, beast, creature, demon, mishap, npc, potion, treasure};
use generate::Generate;

/// Rolls and prints NPCs, creatures and treasure for Stormbringer and Elric!
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  runescribe npc -n 12 -o output/npcs.pdf
  runescribe sheet --blank -o output/blank.pdf
  runescribe roll 3D6";

#[derive(Subcommand)]
enum Command {
    /// Roll people
    #[command(after_help = "Examples:
  runescribe npc -n 6 --archetype city-guard
  runescribe npc --nation melnibone --sorcerer=4 --tier master -o villain.pdf -o villain.toml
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
    Roll(roll::Roll),
    List(list::List),
}

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Npc(command) => command.run(|options| Order::Npc(Box::new(options))),
        Command::Creature(command) => command.run(Order::Creature),
        Command::ChaosBeast(command) => command.run(Order::ChaosBeast),
        Command::Demon(command) => command.run(Order::Demon),
        Command::Treasure(command) => command.run(Order::Treasure),
        Command::Mishap(command) => command.run(Order::Mishap),
        Command::Potion(command) => command.run(Order::Potion),
        Command::Sheet(command) => command.run(),
        Command::Reroll(command) => command.run(),
        Command::Roll(command) => command.run(),
        Command::List(command) => command.run(),
    };
    exit_code(outcome)
}

fn exit_code(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    error.0.iter().for_each(|found| say("error:", AnsiColor::Red, found));
    if error.is_full() {
        tell("There may be more; mend these and run it again.");
    }
    ExitCode::FAILURE
}

fn warn(found: &Diagnostic) {
    say("warning:", AnsiColor::Yellow, found);
}

fn say(label: &str, color: AnsiColor, found: &Diagnostic) {
    let style = color.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#} {found}");
}

/// A word for the GM, apart from the results.
fn tell(message: &str) {
    let _ = writeln!(anstream::stderr(), "{}", crate::words::printable(message));
}
