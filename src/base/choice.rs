//! Enums that a GM names: in a file, on the command line or on a page.

/// One of a choice's values.
#[derive(Debug, Clone, Copy)]
pub struct Spelling {
    pub tag: &'static str,
    pub aliases: &'static [&'static str],
    pub help: &'static str,
}

pub trait Choice: Copy + Send + Sync + 'static {
    const VALUES: &[Self];
    const SPELLINGS: &[Spelling];

    /// In any letter case.
    fn named(name: &str) -> Option<Self> {
        let is_meant = |spelling: &Spelling| {
            spelling.aliases.iter().chain([&spelling.tag]).any(|own| own.eq_ignore_ascii_case(name))
        };
        Self::SPELLINGS.iter().position(is_meant).map(|at| Self::VALUES[at])
    }
}

/// Each value is written `Variant = "tag" | "alias" => "help"`.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[$own:meta])* $value:ident = $tag:literal $(| $alias:literal)* $(=> $help:literal)?,)+
    }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$own])* #[serde(rename = $tag $(, alias = $alias)*)] $value,)+
        }

        #[allow(dead_code, reason = "not every choice is listed or named")]
        impl $name {
            pub const ALL: [Self; [$($tag),+].len()] = [$(Self::$value),+];

            pub fn tag(self) -> &'static str {
                [$($tag),+][self as usize]
            }
        }

        impl $crate::base::choice::Choice for $name {
            const VALUES: &[Self] = &Self::ALL;
            const SPELLINGS: &[$crate::base::choice::Spelling] =
                &[$($crate::base::choice::Spelling { tag: $tag, aliases: &[$($alias),*], help: concat!($($help)?) }),+];
        }
    };
}

pub(crate) use choice;
