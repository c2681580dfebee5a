//! Words of the game that every kind of thing uses.

use crate::base::choice::choice;
use crate::table::OptionalRule;

choice! {
    #[derive(Default)]
    pub enum Edition {
        #[default]
        Classic = "classic" | "stormbringer" => "Stormbringer, first edition",
        Elric = "elric" | "elric!" => "Elric!",
    }
}

choice! {
    #[derive(Default)]
    pub enum Tier {
        Common = "common",
        #[default]
        Adventurer = "adventurer",
        Veteran = "veteran",
        Master = "master",
    }
}

choice! {
    #[derive(Default)]
    pub enum Church {
        Law = "law",
        Chaos = "chaos",
        #[default]
        Elements = "elements",
    }
}

impl Edition {
    /// The optional rules that it never has.
    pub fn lacks(self) -> &'static [OptionalRule] {
        if self == Self::Elric { &[OptionalRule::Sanity] } else { &[] }
    }

    pub fn money_unit(self) -> &'static str {
        ["GB", "bronzes"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Stormbringer", "Elric!"][self as usize]
    }
}
