//! The procedures, as commands.

use crate::base::diagnostic::Result;
use crate::dice::Dice;
use crate::game::play::procedures::{MOST_PRAISE, Numbers, Referee, Rite, Working};
use crate::table::characteristics::Stat::{Cha, Con, Dex, Int, Pow, Siz, Str};

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Procedure {
    /// A skill roll, with the edition's criticals and fumbles
    #[command(after_help = "Examples:
  runescribe resolve skill 65
  runescribe resolve skill Climb --modifier -20 --character party/hero.toml")]
    Skill {
        /// A chance, a multiple such as POWx3, or a character's skill or weapon
        skill: String,
        /// Added to the chance
        #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-1000..=1000))]
        modifier: i32,
    },
    /// One force against another
    #[command(after_help = "Examples:
  runescribe resolve resistance 14 11")]
    Resistance {
        /// A number, or one of the character's characteristics
        active: String,
        passive: String,
    },
    /// Experience after an adventure, for a skill or a characteristic
    #[command(after_help = "Examples:
  runescribe resolve improve 45 --int 14
  runescribe resolve improve Climb --character party/hero.toml --write")]
    Improve {
        /// A chance, or a character's skill, weapon ("Broadsword", "Broadsword parry") or characteristic
        skill: String,
    },
    /// Weeks of practice under a master
    #[command(after_help = "Examples:
  runescribe resolve train 30 --weeks 4")]
    Train {
        /// A chance, or a character's skill or weapon
        skill: String,
        #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=520))]
        weeks: u32,
    },
    /// A blow, through armour to the wound and its care
    #[command(after_help = "Examples:
  runescribe resolve wound 1D8+1 --hit-points 12 --armor 1D6-1")]
    Wound {
        /// A number or dice, with the damage bonus
        #[arg(allow_hyphen_values = true)]
        damage: Dice,
        #[arg(long)]
        critical: bool,
        /// From a demon weapon or a thing of Chaos
        #[arg(long)]
        magical: bool,
        /// The First Aid or Physik skill of whoever tends it within the hour
        #[arg(long, value_name = "N", value_parser = figure())]
        first_aid: Option<i32>,
    },
    /// Tend a wound; give --lost for what a fumble costs
    #[command(after_help = "Examples:
  runescribe resolve first-aid 40 --lost 6")]
    FirstAid {
        /// The healer's chance [default: the character's First Aid or Physik]
        skill: Option<String>,
    },
    /// A fall
    #[command(after_help = "Examples:
  runescribe resolve fall 9 --hit-points 12")]
    Fall {
        #[arg(value_parser = |text: &str| text.parse::<f64>().ok().filter(|metres| (0.0..=10_000.0).contains(metres)).ok_or("give metres from 0 to 10000"))]
        metres: f64,
        /// Into water or onto something soft
        #[arg(long)]
        soft: bool,
    },
    /// The touch of a flame
    #[command(after_help = "Examples:
  runescribe resolve fire --torch --pow 11")]
    Fire {
        /// It is a blow from a torch, which does damage of its own
        #[arg(long)]
        torch: bool,
    },
    /// Exposure to a disease, and its course
    #[command(after_help = "Examples:
  runescribe resolve disease --severe --con 12 --pow 11")]
    Disease {
        #[arg(long)]
        severe: bool,
    },
    /// A shock to Sanity, and any madness that follows
    #[command(after_help = "Examples:
  runescribe resolve sanity 1/1D8 --sanity 55")]
    Sanity {
        /// The losses, as in 1/1D8, or a sight from the table sanity-loss
        sight: String,
        /// Starting SAN, half of which lost at once brings madness [default: the character's, or current SAN]
        #[arg(long, value_name = "N", value_parser = figure())]
        starting: Option<i32>,
        /// SAN already lost in the last ten minutes
        #[arg(long, value_name = "N", default_value = "0", value_parser = figure())]
        recent: i32,
    },
    /// A summoning, and the mishap if it goes wrong
    #[command(after_help = "Examples:
  runescribe resolve summon sylph --skill 60
  runescribe resolve summon demon --edition elric --skill 70 --pow 18 --named")]
    Summon {
        /// elemental, demon, elemental-lord, beast-lord, law-lord, chaos-lord, spirit or creature; or a name, such as sylph, combat or Arioch
        what: String,
        /// The summoning skill [default: the character's]
        #[arg(long, value_name = "N", value_parser = figure())]
        skill: Option<i32>,
        /// Classic: a demon in minutes. Elric!: an instant summoning
        #[arg(long, visible_alias = "instant")]
        quick: bool,
        /// Elric!: the true name is known, or the spirit is a particular one
        #[arg(long)]
        named: bool,
        /// Elric!: the demon's breed is known
        #[arg(long)]
        breed: bool,
        /// Elric!: the bonus for verses in praise of a Beast or Plant Lord, up to 10
        #[arg(long, value_name = "N", default_value = "0", value_parser = clap::value_parser!(i32).range(0..=i64::from(MOST_PRAISE)))]
        praise: i32,
        /// Classic: lives offered to a Lord of Chaos
        #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(i32).range(1..=10_000))]
        sacrifices: i32,
        /// Whose mishap it would be [default: the character's god]
        #[arg(long)]
        god: Option<String>,
    },
    /// Bind what has been summoned
    #[command(after_help = "Examples:
  runescribe resolve bind demon --pow 18 --against 14")]
    Bind {
        /// elemental or demon
        what: String,
        /// Its POW [default: 3D8]
        #[arg(long, value_name = "POW", value_parser = figure())]
        against: Option<i32>,
        /// Classic: how many elementals of this element are bound already
        #[arg(long, value_name = "N", default_value = "0", value_parser = figure())]
        already: i32,
        /// Elric!: the summoning was a critical
        #[arg(long)]
        critical: bool,
    },
    /// Cast a spell of Elric!
    #[command(after_help = "Examples:
  runescribe resolve cast heal --pow 17")]
    Cast {
        /// Which spell, for its cost and effect
        spell: Option<String>,
    },
    /// Call for divine intervention on Elan
    #[command(after_help = "Examples:
  runescribe resolve intervention --elan 34")]
    Intervention,
    /// Invoke a Lord of the Higher Worlds, in Elric!
    #[command(after_help = "Examples:
  runescribe resolve invocation 60")]
    Invocation {
        /// The score with that force [default: the character's highest]
        #[arg(value_parser = figure())]
        allegiance: Option<i32>,
        #[arg(long)]
        champion: bool,
    },
    /// Offer POW to become an Agent
    #[command(after_help = "Examples:
  runescribe resolve agent 5 --pow 16 --cha 13")]
    Agent {
        /// How much POW is given up
        #[arg(value_parser = figure())]
        sacrifice: i32,
    },
    /// How a stranger takes to someone, by their CHA or APP
    #[command(after_help = "Examples:
  runescribe resolve reaction --cha 15")]
    Reaction,
    /// Half an hour in a battle
    #[command(after_help = "Examples:
  runescribe resolve mass-combat --pow 12 --hit-points 13 --armor 1D8-1")]
    MassCombat,
    /// Ship against ship
    #[command(after_help = "Examples:
  runescribe resolve naval 72 --navigate 65 --pow 12")]
    Naval {
        /// The enemy commander's Navigate + POW
        #[arg(value_parser = figure())]
        against: i32,
        /// The attacking commander's Navigate [default: the character's]
        #[arg(long, value_name = "N", value_parser = figure())]
        navigate: Option<i32>,
    },
    /// How long a journey takes
    #[command(after_help = "Examples:
  runescribe resolve travel 240 --by horse --terrain hills")]
    Travel {
        #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        km: u32,
        /// walking, forced-march, horse or ship
        #[arg(long, default_value = "walking", visible_alias = "mode")]
        by: String,
        /// forest, hills, mountains, marsh, desert or snow; of several, the worst counts
        #[arg(long, value_delimiter = ',')]
        terrain: Vec<String>,
    },
    /// What a load does to movement
    #[command(after_help = "Examples:
  runescribe resolve load 15 --str 14")]
    Load {
        /// The ENC carried [default: the character's]
        #[arg(value_parser = figure())]
        enc: Option<i32>,
        /// Coins in a purse, besides
        #[arg(long, value_name = "N", default_value = "0")]
        coins: u32,
    },
    /// What someone earns
    #[command(after_help = "Examples:
  runescribe resolve income priest --int 14 --months 3")]
    Income {
        /// A rank or a class, such as beggar, priest or melnibonean-noble [default: the character's]
        rank: Option<String>,
        #[arg(long, value_name = "N", default_value = "1", value_parser = figure())]
        months: i32,
    },
}

impl Procedure {
    /// Whether it can do lasting harm.
    pub fn harms(&self) -> bool {
        matches!(
            self,
            Self::Wound { .. } | Self::Fall { .. } | Self::Fire { .. } | Self::Disease { .. } | Self::MassCombat
        )
    }

    pub fn teaches(&self) -> bool {
        matches!(self, Self::Improve { .. } | Self::Train { .. })
    }

    pub fn run(&self, mut referee: Referee) -> Result<Working> {
        match self {
            Self::Skill { skill, modifier } => referee.skill(skill, *modifier),
            Self::Resistance { active, passive } => referee.resistance(active, passive),
            Self::Improve { skill } => referee.improve(skill),
            Self::Train { skill, weeks } => referee.train(skill, *weeks),
            Self::Wound { damage, critical, magical, first_aid } => {
                referee.blow(damage, *critical, *magical, *first_aid)
            }
            Self::FirstAid { skill } => referee.first_aid(skill.as_deref()),
            Self::Fall { metres, soft } => referee.fall(*metres, *soft),
            Self::Fire { torch } => referee.fire(*torch),
            Self::Disease { severe } => referee.disease(*severe),
            Self::Sanity { sight, starting, recent } => referee.sanity(sight, *starting, *recent),
            Self::Summon { what, skill, quick, named, breed, praise, sacrifices, god } => referee.summon(&Rite {
                what,
                skill: *skill,
                quick: *quick,
                named: *named,
                breed: *breed,
                praise: *praise,
                sacrifices: *sacrifices,
                god: god.clone(),
            }),
            Self::Bind { what, against, already, critical } => referee.bind(what, *against, *already, *critical),
            Self::Cast { spell } => referee.cast(spell.as_deref()),
            Self::Intervention => referee.intervention(),
            Self::Invocation { allegiance, champion } => referee.invocation(*allegiance, *champion),
            Self::Agent { sacrifice } => referee.agent(*sacrifice),
            Self::Reaction => referee.reaction(),
            Self::MassCombat => referee.mass_combat(),
            Self::Naval { against, navigate } => referee.naval(*against, *navigate),
            Self::Travel { km, by, terrain } => referee.travel(*km, by, terrain),
            Self::Load { enc, coins } => referee.load(*enc, *coins),
            Self::Income { rank, months } => referee.income(rank.as_deref(), *months),
        }?;
        Ok(referee.finish())
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Numbers, in place of a character’s own")]
pub struct NumberOptions {
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    str: Option<i32>,
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    con: Option<i32>,
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    int: Option<i32>,
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    pow: Option<i32>,
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    siz: Option<i32>,
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    dex: Option<i32>,
    /// Or APP
    #[arg(long, global = true, value_name = "N", alias = "app", value_parser = figure())]
    cha: Option<i32>,
    /// When unhurt
    #[arg(long, global = true, value_name = "N", alias = "hp", value_parser = figure())]
    hit_points: Option<i32>,
    /// Hit points already lost
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    lost: Option<i32>,
    /// What the armour stops, as in 1D6-1
    #[arg(long, global = true, value_name = "DICE", alias = "armour")]
    armor: Option<Dice>,
    /// The armour is plate
    #[arg(long, global = true)]
    plate: bool,
    /// Current SAN
    #[arg(long, global = true, value_name = "N", alias = "san", value_parser = figure())]
    sanity: Option<i32>,
    #[arg(long, global = true, value_name = "N", value_parser = figure())]
    elan: Option<i32>,
    /// Apply the character's effects that hold at this time, as in --when darkness or --when "hell's armor=3"
    #[arg(long, global = true, value_name = "WORDS")]
    when: Vec<String>,
    /// Leave out effects that usually hold, as in --unless helm
    #[arg(long, global = true, value_name = "WORDS")]
    unless: Vec<String>,
}

impl NumberOptions {
    pub fn numbers(&self) -> Numbers {
        let scores = [
            (Str, self.str),
            (Con, self.con),
            (Siz, self.siz),
            (Int, self.int),
            (Pow, self.pow),
            (Dex, self.dex),
            (Cha, self.cha),
        ];
        let scores = scores.into_iter().filter_map(|(stat, score)| Some((stat, score?))).collect();
        let Self { hit_points, lost, plate, sanity, elan, .. } = *self;
        Numbers {
            scores,
            hit_points,
            lost,
            armor: self.armor.clone(),
            plate,
            sanity,
            elan,
            when: self.when.clone(),
            unless: self.unless.clone(),
        }
    }
}

/// For options: any number that the rules could need, and none that could overflow.
fn figure() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(0..=10_000)
}
