//! A command for each kind of thing, made from the kind's own settings.

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use serde_json::{Map, Value};

use super::deliver::Delivery;
use super::shared::{self, Seeded};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::campaign::Campaign;
use crate::game::batch::Batch;
use crate::game::content::{Content, Listing};
use crate::game::kinds::options::{ANY_RANK, Setting, Takes};
use crate::game::kinds::{About, Generator, KINDS, Order};
use crate::game::terms::Edition;
use crate::render::Format;

pub struct GenerateCommand {
    kind: &'static str,
    options: Map<String, Value>,
    wanted: HowMany,
    seeded: Seeded,
    delivery: Delivery,
}

#[derive(Args)]
struct HowMany {
    /// How many
    #[arg(short = 'n', long, default_value = "1", value_parser = shared::count)]
    count: usize,
    /// [default: classic]
    #[arg(long, ignore_case = true, value_parser = shared::choice::<Edition>())]
    edition: Option<Edition>,
}

impl GenerateCommand {
    pub fn order(
        &self,
        campaign: &Campaign,
        content: &Content,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Order, Edition)> {
        let mut order = Order::new(self.kind, self.options.clone())?;
        let of_summoner = campaign.saved(Path::new(""), content).attach_summoner(&mut order, warnings)?;
        Ok((order, campaign.settings.edition(self.wanted.edition.or(of_summoner))))
    }

    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let (settings, layout) = (&campaign.settings, campaign.settings.layout.unwrap_or_default());
        let content = shared::content(campaign, self.delivery.view(settings, layout, Format::Toml)?)?;
        let (order, edition) = shared::warned(|warnings| self.order(campaign, &content, warnings))?;
        let generator = Generator::new(&content, edition, &order)?;
        let batch = Batch::rolled(&generator, self.seeded.seed(), self.wanted.count)?;
        self.delivery.deliver(&batch, campaign, layout, Format::Toml)
    }
}

fn help(setting: &Setting) -> String {
    let see = |listing: Listing| format!(" (see `list {}`)", listing.tag());
    let more = match setting.takes {
        Takes::Name(listing, _) => see(listing),
        Takes::Cult => see(Listing::Gods),
        Takes::Texts => "; repeat it for more".into(),
        _ => String::new(),
    };
    let edition = setting.edition.map_or(String::new(), |edition| format!(" ({} only)", edition.title()));
    let usual = if setting.usual.is_empty() { String::new() } else { format!(" [default: {}]", setting.usual) };
    format!("{}{more}{edition}{usual}", setting.help)
}

fn argument(setting: &Setting) -> Arg {
    let named = Arg::new(setting.name).help(help(setting));
    let named = if setting.is_positional { named } else { named.long(setting.name).visible_aliases(setting.aliases) };
    let placeholder =
        if setting.placeholder.is_empty() { setting.name.to_uppercase() } else { setting.placeholder.into() };
    let valued = named.clone().value_name(placeholder);
    let amount = |text: &str| crate::base::words::ungrouped(text).parse::<f64>();
    match setting.takes {
        Takes::Nothing => named.action(ArgAction::SetTrue),
        Takes::Texts => valued.action(ArgAction::Append).value_delimiter(','),
        Takes::Number => valued.value_parser(clap::value_parser!(i32)),
        Takes::Money => valued.value_parser(amount),
        Takes::Choice(spellings) => valued.value_parser(shared::one_of(spellings)).ignore_case(true),
        Takes::Rank => valued.num_args(0..=1).default_missing_value(ANY_RANK),
        Takes::Text | Takes::Name(..) | Takes::Cult | Takes::SavedFile => valued,
    }
}

fn given(setting: &Setting, matches: &ArgMatches) -> Option<(String, Value)> {
    let name = setting.name;
    let value = match setting.takes {
        Takes::Nothing => matches.get_flag(name).into(),
        Takes::Texts => matches.get_many::<String>(name)?.cloned().collect(),
        Takes::Number => (*matches.get_one::<i32>(name)?).into(),
        Takes::Money => matches.get_one::<f64>(name)?.to_string().into(),
        _ => matches.get_one::<String>(name)?.clone().into(),
    };
    Some((name.into(), value))
}

fn command(about: &About) -> Command {
    let example = |rest: &&str| format!("\n  runescribe {} {rest}", about.name).trim_end().to_owned();
    let command = HowMany::augment_args(Command::new(about.name)).args(about.all_settings().map(argument));
    Delivery::augment_args(Seeded::augment_args(command))
        .about(about.summary)
        .long_about(None)
        .after_help(format!("Examples:{}", about.examples.iter().map(example).collect::<String>()))
}

impl Subcommand for GenerateCommand {
    fn augment_subcommands(program: Command) -> Command {
        program.subcommands(KINDS.iter().map(command))
    }

    fn augment_subcommands_for_update(program: Command) -> Command {
        Self::augment_subcommands(program)
    }

    fn has_subcommand(name: &str) -> bool {
        KINDS.iter().any(|about| about.name == name)
    }
}

impl FromArgMatches for GenerateCommand {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let chosen = KINDS.iter().find_map(|about| Some((about, matches.subcommand_matches(about.name)?)));
        let (about, matches) = chosen.ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        Ok(Self {
            kind: about.name,
            options: about.all_settings().filter_map(|setting| given(setting, matches)).collect(),
            wanted: HowMany::from_arg_matches(matches)?,
            seeded: Seeded::from_arg_matches(matches)?,
            delivery: Delivery::from_arg_matches(matches)?,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}
