//! What generators make and outputs take. A thing holds only its inputs; `rules` works out its [`Figures`].

mod figures;
mod gear;
mod npc;

use serde::{Deserialize, Serialize};

pub use figures::{Figures, Modifier};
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

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Thing {
    Npc(Box<Npc>),
}

impl Thing {
    pub const KINDS: [&str; 1] = ["npc"];

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Npc(_) => "npc",
        }
    }

    /// The title of a document full of things of this kind.
    pub fn plural_title(&self) -> &'static str {
        match self {
            Self::Npc(_) => "People of the Young Kingdoms",
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Npc(npc) => &npc.name,
        }
    }

    /// The seed, and the command that it goes with.
    pub fn roll(&self) -> (&str, &str) {
        match self {
            Self::Npc(npc) => (&npc.seed, &npc.command),
        }
    }

    pub fn overrides_mut(&mut self) -> &mut Figures {
        match self {
            Self::Npc(npc) => &mut npc.overrides,
        }
    }

    /// The one step between a thing and the players: it removes whatever only the GM may know.
    pub fn redact(&mut self) {
        let secrets = match self {
            Self::Npc(npc) => {
                let true_names = npc.bound.iter_mut().map(|bound| &mut bound.true_name);
                true_names
                    .chain([&mut npc.seed, &mut npc.command, &mut npc.motive, &mut npc.secret, &mut npc.gm_notes])
                    .collect::<Vec<_>>()
            }
        };
        secrets.into_iter().for_each(String::clear);
    }
}
