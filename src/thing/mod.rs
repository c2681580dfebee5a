//! What generators make and outputs take. A thing holds only its inputs; `rules` works out its [`Figures`].

mod being;
mod figures;
mod finds;
mod gear;
mod npc;
mod public;

use serde::{Deserialize, Serialize};

pub use being::*;
pub use figures::{Figures, Modifier, first_of, labels};
pub use finds::*;
pub use gear::{Armor, Bound, Possession, Weapon, WeaponKind};
pub use npc::*;

/// Values by name, in the order given.
pub type Named<T> = indexmap::IndexMap<String, T, rustc_hash::FxBuildHasher>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    /// Stormbringer, first edition
    #[default]
    #[serde(alias = "stormbringer")]
    #[value(alias = "stormbringer")]
    Classic,
    /// Elric!
    #[value(alias = "elric!")]
    Elric,
}

impl Edition {
    pub const ALL: [Edition; 2] = [Self::Classic, Self::Elric];

    pub fn tag(self) -> &'static str {
        ["classic", "elric"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Common,
    #[default]
    Adventurer,
    Veteran,
    Master,
}

impl Tier {
    pub const ALL: [Tier; 4] = [Self::Common, Self::Adventurer, Self::Veteran, Self::Master];

    pub fn tag(self) -> &'static str {
        ["common", "adventurer", "veteran", "master"][self as usize]
    }
}

/// Rules that a campaign can switch off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename = "Rule")]
pub enum OptionalRule {
    Sanity,
    Encumbrance,
    Income,
    #[serde(alias = "magic", alias = "magic-house-rules")]
    HouseMagic,
}

impl OptionalRule {
    pub fn name(self) -> &'static str {
        ["sanity", "encumbrance", "income", "house-magic"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Thing {
    Npc(Box<Npc>),
    Creature(Box<Being>),
    ChaosBeast(Box<Being>),
    Demon(Box<Being>),
    Treasure(Box<Treasure>),
    Mishap(Box<Mishap>),
    Potion(Box<Potion>),
}

/// Evaluates `$use` for whichever kind `$thing` is. Every kind has a name, seed, command, edition, notes and overrides.
macro_rules! of_any_kind {
    ($thing:expr, $it:ident => $use:expr) => {
        match $thing {
            Thing::Npc($it) => $use,
            Thing::Creature($it) | Thing::ChaosBeast($it) | Thing::Demon($it) => $use,
            Thing::Treasure($it) => $use,
            Thing::Mishap($it) => $use,
            Thing::Potion($it) => $use,
        }
    };
}

impl Thing {
    pub const KINDS: [&str; 7] = ["npc", "creature", "chaos-beast", "demon", "treasure", "mishap", "potion"];
    /// For each kind, the title of a document full of them.
    pub const TITLES: [&str; 7] = [
        "People of the Young Kingdoms",
        "Creatures",
        "Beasts of Chaos",
        "Demons",
        "Treasures",
        "Sorcerous Mishaps",
        "Potions",
    ];

    fn position(&self) -> usize {
        match self {
            Self::Npc(_) => 0,
            Self::Creature(_) => 1,
            Self::ChaosBeast(_) => 2,
            Self::Demon(_) => 3,
            Self::Treasure(_) => 4,
            Self::Mishap(_) => 5,
            Self::Potion(_) => 6,
        }
    }

    pub fn kind(&self) -> &'static str {
        Self::KINDS[self.position()]
    }

    pub fn plural_title(&self) -> &'static str {
        Self::TITLES[self.position()]
    }

    pub fn name(&self) -> &str {
        of_any_kind!(self, it => &it.name)
    }

    pub fn rename(&mut self, name: String) {
        of_any_kind!(self, it => it.name = name);
    }

    pub fn edition(&self) -> Edition {
        of_any_kind!(self, it => it.edition)
    }

    /// The seed, and the command that it goes with.
    pub fn roll(&self) -> (&str, &str) {
        of_any_kind!(self, it => (&it.seed, &it.command))
    }

    pub fn set_roll(&mut self, seed: String, command: String) {
        of_any_kind!(self, it => (it.seed, it.command) = (seed, command));
    }

    pub fn overrides_mut(&mut self) -> &mut Figures {
        of_any_kind!(self, it => &mut it.overrides)
    }

    pub fn being(&self) -> Option<&Being> {
        if let Self::Creature(being) | Self::ChaosBeast(being) | Self::Demon(being) = self { Some(being) } else { None }
    }

    /// Leaves out what belongs to rules that are switched off.
    pub fn play_without(&mut self, rules_off: &[OptionalRule]) {
        match self {
            Self::Npc(npc) => npc.rules_off.extend(rules_off),
            Self::Treasure(treasure) => {
                treasure.rules_off.extend(rules_off.iter().filter(|&&rule| rule == OptionalRule::Encumbrance))
            }
            Self::Creature(being) | Self::ChaosBeast(being) | Self::Demon(being)
                if rules_off.contains(&OptionalRule::Sanity) =>
            {
                being.sanity_loss.clear()
            }
            Self::Mishap(mishap) => mishap.summoned.iter_mut().for_each(|being| being.play_without(rules_off)),
            _ => {}
        }
    }
}
