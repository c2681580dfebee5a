//! Everything that the rules work out from a thing.

use serde::{Deserialize, Serialize};

use crate::base::Named;
use crate::dice::Dice;
use crate::game::money::Money;

/// The rules fill this in. A thing also holds one of its own, with only the figures that a GM has set on purpose,
/// and the rules start from those. A figure that does not apply to a thing stays empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_points: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub major_wound: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage_bonus: Option<Modifier>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missile_bonus: Option<Modifier>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sanity: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub madness_threshold: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub magic_points: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encumbrance: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none", rename = "move")]
    pub movement: Option<i32>,
    /// Bronzes a month.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub income: Option<Money>,
    /// Centimetres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<i32>,
    /// Kilograms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<i32>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub bonuses: Named<i32>,
    /// Elric!'s characteristic rolls.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub rolls: Named<i32>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub skills: Named<i32>,
    /// By the name of the spirit or Lord.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub summoning: Named<i32>,
    /// By weapon.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub attack: Named<i32>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub parry: Named<i32>,
    /// By a being's attack, with the damage bonus.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub damage: Named<Dice>,
    /// By weapon or attack, with the bonus and every effect.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub total_damage: Named<Dice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_armor: Option<Dice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bind_chance: Option<i32>,
    /// A treasure's worth in bronzes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Money>,
}

impl Figures {
    /// Those that a file may state beside a thing's inputs. The rest are stated on each weapon or attack.
    pub const KEYS: [&str; 19] = [
        "hit_points",
        "major_wound",
        "damage_bonus",
        "missile_bonus",
        "sanity",
        "madness_threshold",
        "magic_points",
        "encumbrance",
        "move",
        "income",
        "height",
        "weight",
        "bonuses",
        "rolls",
        "skills",
        "summoning",
        "total_armor",
        "bind_chance",
        "value",
    ];
}

/// Dice that are written with their sign: `+1D4`, `-1D6` or `0`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Modifier(pub Dice);

impl Serialize for Modifier {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl std::fmt::Display for Modifier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.signed())
    }
}

/// The names by which figures know weapons or attacks: a second Dagger is “Dagger (2)”.
pub fn labels<'n>(names: impl IntoIterator<Item = &'n str>) -> Vec<String> {
    let mut uses: Named<usize> = Named::default();
    let label = |name: &str| match *uses.entry(name.to_lowercase()).and_modify(|uses| *uses += 1).or_insert(1) {
        1 => name.to_owned(),
        uses => format!("{name} ({uses})"),
    };
    names.into_iter().map(label).collect()
}

/// “Dagger”, for “Dagger (2)”.
pub fn first_of(label: &str) -> Option<&str> {
    let (name, number) = label.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<usize>().is_ok().then_some(name)
}
