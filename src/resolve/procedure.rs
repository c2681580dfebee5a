//! The procedures, as commands.

use super::{harm, magic, skills, summoning, world};

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Procedure {
    #[command(after_help = "Examples:
  runescribe resolve skill 65
  runescribe resolve skill Climb --modifier -20 --character party/hero.toml")]
    Skill(skills::Skill),
    #[command(after_help = "Examples:
  runescribe resolve resistance 14 11")]
    Resistance(skills::Resistance),
    #[command(after_help = "Examples:
  runescribe resolve improve 45 --int 14
  runescribe resolve improve Climb --character party/hero.toml --write")]
    Improve(skills::Improve),
    #[command(after_help = "Examples:
  runescribe resolve train 30 --weeks 4")]
    Train(skills::Train),
    #[command(after_help = "Examples:
  runescribe resolve wound 1D8+1 --hit-points 12 --armor 1D6-1")]
    Wound(harm::Blow),
    #[command(after_help = "Examples:
  runescribe resolve first-aid 40 --lost 6")]
    FirstAid(harm::FirstAid),
    #[command(after_help = "Examples:
  runescribe resolve fall 9 --hit-points 12")]
    Fall(harm::Fall),
    #[command(after_help = "Examples:
  runescribe resolve fire --torch --pow 11")]
    Fire(harm::Fire),
    #[command(after_help = "Examples:
  runescribe resolve disease --severe --con 12 --pow 11")]
    Disease(harm::Disease),
    #[command(after_help = "Examples:
  runescribe resolve sanity 1/1D8 --sanity 55")]
    Sanity(harm::Sanity),
    #[command(after_help = "Examples:
  runescribe resolve summon sylph --skill 60
  runescribe resolve summon demon --edition elric --skill 70 --pow 18 --named")]
    Summon(summoning::Summon),
    #[command(after_help = "Examples:
  runescribe resolve bind demon --pow 18 --against 14")]
    Bind(summoning::Bind),
    #[command(after_help = "Examples:
  runescribe resolve cast heal --pow 17")]
    Cast(magic::Cast),
    /// Call for divine intervention on Elan
    #[command(after_help = "Examples:
  runescribe resolve intervention --elan 34")]
    Intervention,
    #[command(after_help = "Examples:
  runescribe resolve invocation 60")]
    Invocation(magic::Invocation),
    #[command(after_help = "Examples:
  runescribe resolve agent 5 --pow 16 --cha 13")]
    Agent(magic::Agent),
    /// How a stranger takes to someone, by their CHA or APP
    #[command(after_help = "Examples:
  runescribe resolve reaction --cha 15")]
    Reaction,
    /// Half an hour in a battle
    #[command(after_help = "Examples:
  runescribe resolve mass-combat --pow 12 --hit-points 13 --armor 1D8-1")]
    MassCombat,
    #[command(after_help = "Examples:
  runescribe resolve naval 72 --navigate 65 --pow 12")]
    Naval(world::Naval),
    #[command(after_help = "Examples:
  runescribe resolve travel 240 --by horse --terrain hills")]
    Travel(world::Travel),
    #[command(after_help = "Examples:
  runescribe resolve load 15 --str 14")]
    Load(world::Load),
    #[command(after_help = "Examples:
  runescribe resolve income priest --int 14 --months 3")]
    Income(world::Income),
}
