use std::path::Path;

use tera::Context;

use super::deliver::{Destination, Looks};
use super::shared::{self, Seeded};
use crate::base::diagnostic::Result;
use crate::base::files::Files;
use crate::campaign::Campaign;
use crate::game::kinds::Thing;
use crate::game::play::fight::{self, Opening, Side};
use crate::host::Disk;
use crate::publish::evening::{Evening, Overrides, Stance};
use crate::publish::reference::Contents;
use crate::render::{Format, Medium, View, reports};

/// Play a fight many times over, and report how it goes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  runescribe fight party/hero.toml --against guards.toml#1
  runescribe fight party/hero.toml --against guards.toml --ambush party --log
  runescribe fight --against gm/the-drowned-bell.toml#2")]
pub struct FightCommand {
    /// The party: saved files, each as FILE or FILE#NAME [default: the plan's party]
    #[arg(value_name = "FILE")]
    party: Vec<String>,
    /// Their foes: saved files, or a scene as PLAN#SCENE
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    against: Vec<String>,
    /// How many fights
    #[arg(short = 'n', long, default_value_t = fight::USUAL_FIGHTS, value_parser = shared::count)]
    count: usize,
    /// Tell one fight, blow by blow
    #[arg(long, conflicts_with = "count")]
    log: bool,
    /// Everyone with a missile weapon uses it once before the sides close
    #[arg(long)]
    volley: bool,
    /// The side that lies in ambush
    #[arg(long, value_name = "SIDE", ignore_case = true, num_args = 0..=1, default_missing_value = "foes", value_parser = shared::choice::<Side>())]
    ambush: Option<Side>,
    #[command(flatten)]
    seeded: Seeded,
    #[command(flatten)]
    to: Destination,
    #[command(flatten)]
    looks: Looks,
}

impl FightCommand {
    pub fn run(self, campaign: &Campaign) -> Result<()> {
        let (contents, here) = (Contents::only(shared::content(campaign, View::Gm)?), Path::new(""));
        let content = contents.whole();
        let open = |references: &[String]| {
            shared::warned(|warnings| campaign.saved(here, content).open_all(references, warnings))
        };
        let (mut party, mut foes) = (open(&self.party)?, Vec::new());
        let mut opening = Opening { volley: self.volley, ambush: self.ambush };
        for reference in &self.against {
            let (path, name) = Disk.split_reference(reference, here);
            if !campaign.is_plan(Path::new(path)) {
                foes.extend(open(std::slice::from_ref(reference))?);
                continue;
            }
            let evening =
                Evening::roll(Path::new(path), campaign, &contents, Overrides { party, ..Overrides::default() })?;
            let scene = evening.scene(name)?;
            party = evening.party.iter().chain(scene.on_side(Stance::Ally)).cloned().collect();
            foes.extend(scene.on_side(Stance::Foe).cloned());
            opening = Opening {
                volley: opening.volley || scene.opening.volley,
                ambush: opening.ambush.or(scene.opening.ambush),
            };
        }
        let view = self.looks.audience.view(View::Gm);
        let muster = |things: Vec<Thing>| {
            fight::muster(&things.into_iter().map(|thing| view.of(thing)).collect::<Vec<_>>(), content)
        };
        let (party, foes, seed) = (muster(party), muster(foes), self.seeded.seed());
        let fight = fight::Fight::new(&party, &foes, opening, content)?;
        if self.log {
            return self.to.write(Format::Text, view, |format, terminal| match format {
                Format::Text => Ok(reports::text(reports::lines(&fight.tell(&seed)?, terminal))),
                Format::Json => Ok(reports::json(&fight.tell(&seed)?)),
                _ => Err(reports::only("text or JSON")),
            });
        }
        let report = fight.simulate(self.count, &seed)?;
        let (templates, options) =
            (self.looks.templates(&campaign.settings)?, self.looks.options(&campaign.settings, View::Gm));
        self.to.write(Format::Text, view, |format, terminal| match format {
            Format::Text => {
                let mut context = Context::new();
                context.insert("report", &report);
                reports::through_template("fight", context, Medium::Text(terminal), &templates, &options)
            }
            Format::Json => Ok(reports::json(&[&report])),
            _ => Err(reports::only("text or JSON")),
        })
    }
}
