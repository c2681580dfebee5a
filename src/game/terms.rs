//! Words of the game that every kind of thing uses.

use crate::base::choice::choice;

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
    pub fn title(self) -> &'static str {
        ["Stormbringer", "Elric!"][self as usize]
    }
}
