//! What a kind of thing provides.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::options::{Setting, Takes};
use super::{Brief, Thing};
use crate::base::choice::Choice;
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::dice::Seed;
use crate::game::content::{Checker, Content, Loader};
use crate::game::rules::{Profile, Reckoner};
use crate::game::saved::Bounds;
use crate::table::{Effect, OptionalRule, Tone};

#[derive(Debug, Clone, Copy)]
pub struct About {
    /// The command, and `kind` in a file.
    pub name: &'static str,
    /// Of a document full of them.
    pub title: &'static str,
    pub summary: &'static str,
    pub examples: &'static [&'static str],
    /// Its stat block, in `things/`.
    pub template: &'static str,
    pub settings: &'static [Setting],
}

impl About {
    /// Its own, and then those that every kind has.
    pub fn all_settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        const TONE: Setting =
            Setting::new("tone", Takes::Choice(Tone::SPELLINGS), "The voice of the prose").usually("grim");
        self.settings.iter().chain([&TONE])
    }
}

/// Gives one thing, or a pack of them.
pub type Roll<'c, M> = Box<dyn Fn(&Seed) -> Result<Vec<M>> + Send + Sync + 'c>;

/// It is implemented by the kind's options, which have a field for each of its settings.
pub trait Kind: Default + Serialize + DeserializeOwned {
    const ABOUT: About;
    /// Those that every roll needs, and that take long to read; the last needed first.
    const LONG_TABLES: &[&str] = &[];
    type Model: Model;

    /// Those of its tables whose rows hold figures.
    type Tables;

    fn tables(loader: &mut Loader) -> Self::Tables;

    /// Finds whatever in house rules would keep it from being rolled.
    fn check_tables<'c>(_tables: &'c Self::Tables, _checker: &mut Checker<'c, '_>) {}

    /// Refuses options that cannot be met.
    fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Self::Model>>;
}

/// What is saved of a thing. Each also has the fields `name`, `seed`, `command`, `edition` and `overrides`.
pub trait Model {
    /// Keeps only the fields that the players may see, so that any other is the GM's.
    fn keep_public(&mut self);

    /// Every effect on it, each with its source.
    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    /// Ask [`Profile`] instead, which brings the effects.
    fn profile(&self, _reckoner: &mut Reckoner) -> Profile {
        Profile::default()
    }

    /// Brings one from a file of format 1 up to date, and changes no figure.
    fn upgrade(&mut self, _content: &Content) {}

    /// Fills in what a typed one leaves out, and nothing that a rolled one holds.
    fn complete(&mut self, _node: &Node, _content: &Content) -> Result<()> {
        Ok(())
    }

    /// Notes figures that cannot be.
    fn check(&self, _bounds: &mut Bounds, _content: &Content) {}

    /// What is odd in a typed one without being wrong.
    fn doubts(&self, _content: &Content) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Leaves out what belongs to rules that are switched off.
    fn play_without(&mut self, _rules_off: &[OptionalRule]) {}

    /// Things that come with it, each with a block of its own.
    fn followers(&mut self) -> Option<&mut Vec<Thing>> {
        None
    }
}

/// Resets every field of `$it` but these.
macro_rules! keep_only {
    ($it:expr, $kind:ident: $($field:ident)+) => {{
        let whole = std::mem::take($it);
        *$it = $kind { $($field: whole.$field,)+ ..Default::default() };
    }};
}

/// From a list of `Variant(folder::Options)`, makes `Thing`, `KindOptions`, `KindTables` and `KINDS`.
macro_rules! kinds {
    ($($variant:ident($folder:ident::$options:ident),)+) => {
        pub const KINDS: &[About] = &[$($folder::$options::ABOUT),+];

        /// What generators make and outputs take. It holds only its inputs; `rules` works out the rest.
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[serde(tag = "kind", rename_all = "kebab-case")]
        pub enum Thing {
            $($variant(Box<<$folder::$options as Kind>::Model>),)+
        }

        /// A kind of thing with the options that are its own.
        #[derive(Debug, Clone, serde::Serialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum KindOptions {
            $($variant(Box<$folder::$options>),)+
        }

        pub struct KindTables {
            $(pub $folder: <$folder::$options as Kind>::Tables,)+
        }

        impl KindTables {
            pub fn load(loader: &mut Loader) -> Self {
                Self { $($folder: $folder::$options::tables(loader),)+ }
            }

            pub fn check<'c>(&'c self, checker: &mut Checker<'c, '_>) {
                $($folder::$options::check_tables(&self.$folder, checker);)+
            }
        }

        impl Thing {
            pub(crate) fn about(&self) -> About {
                match self { $(Self::$variant(_) => $folder::$options::ABOUT,)+ }
            }

            pub(crate) fn model(&self) -> &dyn Model {
                match self { $(Self::$variant(it) => &**it,)+ }
            }

            pub(crate) fn model_mut(&mut self) -> &mut dyn Model {
                match self { $(Self::$variant(it) => &mut **it,)+ }
            }

            pub fn name(&self) -> &str {
                match self { $(Self::$variant(it) => &it.name,)+ }
            }

            fn name_mut(&mut self) -> &mut String {
                match self { $(Self::$variant(it) => &mut it.name,)+ }
            }

            pub fn edition(&self) -> Edition {
                match self { $(Self::$variant(it) => it.edition,)+ }
            }

            /// The seed, and the command that it goes with.
            pub fn roll(&self) -> (&str, &str) {
                match self { $(Self::$variant(it) => (&it.seed, &it.command),)+ }
            }

            pub(crate) fn set_roll(&mut self, seed: String, command: String) {
                match self { $(Self::$variant(it) => (it.seed, it.command) = (seed, command),)+ }
            }

            pub(crate) fn overrides_mut(&mut self) -> &mut Figures {
                match self { $(Self::$variant(it) => &mut it.overrides,)+ }
            }

            /// The keys in `taken` were the caller's, and are still suggested for a misspelt key.
            pub(crate) fn read(kind: &str, node: &Node, taken: &[&str]) -> Option<Result<Self>> {
                $(if words::same(kind, $folder::$options::ABOUT.name) {
                    return Some(node.read_hinting(taken).map(Self::$variant));
                })+
                None
            }

            /// The same kind of thing with other fields, or an empty one if they cannot be read.
            fn with_fields(&self, fields: serde_json::Value) -> Self {
                match self { $(Self::$variant(_) => Self::$variant(serde_json::from_value(fields).unwrap_or_default()),)+ }
            }
        }

        impl KindOptions {
            /// From a table of options, with `taken` as for a thing.
            fn read(kind: &str, options: &Node, taken: &[&str]) -> Result<Self> {
                $(if words::same(kind, $folder::$options::ABOUT.name) {
                    return options.read_hinting(taken).map(Self::$variant);
                })+
                Err(options.blame(unknown(kind)))
            }

            fn long_tables(&self) -> &'static [&'static str] {
                match self { $(Self::$variant(_) => $folder::$options::LONG_TABLES,)+ }
            }

            fn prepare<'c>(&'c self, brief: Brief<'c>) -> Result<Roll<'c, Thing>> {
                match self {
                    $(Self::$variant(options) => {
                        let roll = options.prepare(brief)?;
                        Ok(Box::new(move |seed| Ok(roll(seed)?.into_iter().map(Box::new).map(Thing::$variant).collect())))
                    })+
                }
            }
        }
    };
}

pub(super) use {keep_only, kinds};
