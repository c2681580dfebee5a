//! Finds gaps, overlaps and names that lead nowhere, across all the content at once.

use super::load::{Loader, rows_of};
use super::{Catalog, Content, EditionContent, Kit, Listed, NO_ARMOR, Occupation};
use crate::base::data::Node;
use crate::base::diagnostic::{Diagnostic, Error, Result};
use crate::base::words;
use crate::game::kinds::being::PowerText;
use crate::game::rules::{Target, target};
use crate::game::terms::{Church, Edition, Tier};
use crate::table::{Effect, Fault, Row, Text, Vocabulary};

/// Tags that the generators give, besides the names of nations, trades and the like.
const TAGS: &[&str] = &[
    "male",
    "female",
    "young",
    "old",
    "godless",
    "agent",
    "sorcerer",
    "armored",
    "winged",
    "healing",
    "poison",
    "enhancer",
    "str",
    "con",
    "siz",
    "int",
    "pow",
    "dex",
    "cha",
    "flesh",
    "mind",
    "magic",
    "location",
    "manifestation",
    "resisted",
    "lasting",
    "test",
    "fumble",
    "servant",
    "rich",
    "slight",
    "light",
    "heavy",
    "bulky",
];
/// The built-in tables whose rows' effects reach a thing.
const TAKE_EFFECTS: &str = "nation archetype kindred classic-class classic-variant elric-occupation affliction history \
    feature barbarian-gift melnibonean-flaw slave-alteration myyrrhn-wings myyrrhn-luck agent-gift champion-gift \
    classic-weapon elric-weapon classic-armor elric-armor spell virtue major-wound creature chaos-faculty demon-power \
    demon-shape beast-body beast-head beast-limb beast-hide beast-voice beast-gait mishap-substance";

pub fn check(content: &Content, loader: &Loader) -> Error {
    let vocabulary = Vocabulary { tables: &content.tables, tags: tags(content, loader) };
    let mut checker = Checker { content, loader, vocabulary, mistakes: Error::default(), row: None };
    checker.tables();
    checker.effects_of_rows();
    checker.people();
    content.kinds.check(&mut checker);
    checker.needs();
    Edition::ALL.into_iter().for_each(|edition| checker.edition(edition));
    checker.mistakes
}

fn tags(content: &Content, loader: &Loader) -> std::collections::BTreeSet<String> {
    let fixed = TAGS
        .iter()
        .copied()
        .chain(Tier::ALL.map(Tier::tag))
        .chain(Church::ALL.map(Church::tag))
        .chain(Edition::ALL.map(Edition::tag));
    let occupations =
        content.editions.iter().flat_map(|edition| edition.occupations.iter().chain(edition.variants.iter()));
    let given = content
        .tables
        .0
        .values()
        .flat_map(|table| &table.rows)
        .flat_map(|row| &row.tags)
        .chain(&loader.tags)
        .map(String::as_str);
    let named = content
        .nations
        .names()
        .chain(content.archetypes.names())
        .chain(occupations.map(|occupation| occupation.entry.trade.as_str()));
    let forms = content.demon_types.iter().flat_map(|kind| &kind.entry.forms).map(String::as_str);
    let parts = ["mishap-flesh-part", "mishap-flesh-extent"]
        .into_iter()
        .filter_map(|id| content.tables.find(id))
        .flat_map(|table| &table.rows)
        .map(Row::label);
    let named = named
        .chain(content.demon_types.names())
        .chain(content.gods.names())
        .chain(forms)
        .chain(content.kinds.treasure.sizes.names())
        .chain(parts);
    fixed.chain(given).map(str::to_owned).chain(named.map(words::slug).filter(|tag| !tag.is_empty())).collect()
}

pub struct Checker<'c, 'a> {
    pub content: &'c Content,
    pub loader: &'c Loader<'a>,
    vocabulary: Vocabulary<'c>,
    mistakes: Error,
    /// The row being checked.
    pub row: Option<&'c Node<'a>>,
}

impl<'c, 'a> Checker<'c, 'a> {
    pub fn report(&mut self, found: Diagnostic) {
        // Tags come from the catalogs, so they cannot be judged until those are read.
        if !self.loader.mistakes.0.is_empty() && matches!(found.unknown_name(), Some(("tag", _))) {
            return;
        }
        self.mistakes.add(match self.row {
            Some(row) => row.place_of(&found).blame(found),
            None => found.into(),
        });
    }

    pub fn expect<T>(&mut self, found: Result<T>) {
        found.err().into_iter().flat_map(|error| error.0).for_each(|found| self.report(found));
    }

    pub fn names<'n, T>(&mut self, catalog: &Catalog<T>, names: impl IntoIterator<Item = &'n String>) {
        // A catalog that could not be read is empty, and would make every mention of it look like a mistake.
        names.into_iter().filter(|_| !catalog.table.rows.is_empty()).for_each(|name| self.expect(catalog.get(name)));
    }

    pub fn texts<'t>(&mut self, texts: impl IntoIterator<Item = &'t Text>) {
        let found: Vec<Diagnostic> = texts.into_iter().flat_map(|text| self.vocabulary.check_text(text)).collect();
        found.into_iter().for_each(|found| self.report(found));
    }

    pub fn effects(&mut self, effects: &[Effect]) {
        let content = self.content;
        let own = self.row.and_then(|row| row.get("attack")?.get("name")?.text());
        for effect in effects {
            let of_means = || target::unknown_means(effect, &[content.means(), Vec::from_iter(own)].concat());
            let found =
                target::fault(effect, content.skill_names()).or_else(|| (!effect.with.is_empty()).then(of_means)?);
            found.into_iter().for_each(|found| self.report(found));
        }
    }

    pub fn powers<'p>(&mut self, powers: impl IntoIterator<Item = &'p PowerText>) {
        for power in powers {
            self.texts([&power.text]);
            self.effects(&power.effects);
        }
    }

    /// A GM's own table may be rolled from any of those that take effects.
    fn effects_of_rows(&mut self) {
        for (id, node) in self.loader.nodes.iter().filter(|(id, _)| !self.loader.replaced.contains(id)) {
            let rows = self.content.tables.find(id).into_iter().flat_map(|table| &table.rows).zip(rows_of(node));
            for (row, node) in rows.filter(|(row, _)| !row.effects.is_empty()) {
                self.row = Some(node);
                self.effects(&row.effects);
                let takes_hit_points = row.effects.iter().any(|effect| Target::CurrentHitPoints.is_touched_by(effect));
                if takes_hit_points && Content::source_of(id).is_some() && id != "major-wound" {
                    let found =
                        Diagnostic::new("only a row of “major-wound” takes current hit points").about("effects");
                    self.report(found.hint("write “hit points” to change the full figure"));
                }
                if Content::source_of(id).is_some() && !TAKE_EFFECTS.split_whitespace().any(|taker| taker == id) {
                    let found =
                        Diagnostic::new(format!("effects would do nothing in the table “{id}”")).about("effects");
                    self.report(found.hint(format!("they work in {}", TAKE_EFFECTS.replace(' ', ", "))));
                }
            }
        }
    }

    fn kit(&mut self, kit: &[Kit]) {
        self.texts(kit.iter().map(|item| &item.name));
        if kit.iter().any(|item| item.enc < 0) {
            self.report(Diagnostic::new("“enc” cannot be below 0").about("enc"));
        }
    }

    /// Each is in the catalog, or is a table of such names.
    fn loadouts<'n, T>(&mut self, catalog: &Catalog<T>, names: impl IntoIterator<Item = &'n String>) {
        let tables = &self.content.tables;
        self.names(catalog, names.into_iter().filter(|name| *name != NO_ARMOR && !tables.0.contains_key(*name)));
    }

    pub fn node_of<T>(&self, catalog: &Catalog<T>) -> Option<&'c Node<'a>> {
        let (id, _) = self.content.tables.0.iter().find(|(_, table)| table.is(&catalog.table))?;
        self.loader.nodes.get(id)
    }

    pub fn each<T>(&mut self, catalog: &'c Catalog<T>, mut check: impl FnMut(&mut Self, Listed<'c, T>)) {
        let rows = self.node_of(catalog).map_or(&[][..], rows_of);
        for (listed, row) in catalog.iter().zip(rows) {
            self.row = Some(row);
            check(self, listed);
        }
    }

    fn tables(&mut self) {
        let endless = self.content.tables.endless();
        for (id, node) in &self.loader.nodes {
            let mut faults = self
                .content
                .tables
                .find(id)
                .filter(|table| {
                    !(self.loader.replaced.contains(id) || (table.title.is_empty() && table.rows.is_empty()))
                })
                .map(|table| self.vocabulary.check(table))
                .unwrap_or_default();
            if endless.contains(&id.as_str()) && !self.loader.replaced.contains(id) {
                faults.push(Fault {
                    row: None,
                    found: Diagnostic::new(format!("every row of {id} leads into a loop, so a roll never ends")),
                });
            }
            for Fault { row, found } in faults {
                self.row = Some(row.and_then(|at| rows_of(node).get(at)).unwrap_or(node));
                self.report(found);
            }
        }
    }

    fn people(&mut self) {
        let content = self.content;
        let (classic, elric) = (content.of(Edition::Classic), content.of(Edition::Elric));
        self.each(&content.nations, |check, nation| {
            let classes = nation.only.iter().chain(nation.instead.keys()).chain(nation.instead.values());
            check.names(&classic.occupations, classes.chain(nation.gifted.iter().map(|gifted| &gifted.class)));
            check.names(&classic.skills, nation.skills.keys());
            check.names(&content.gods, &nation.gods);
            check.names(&content.nations, &nation.names);
            check.names(&content.coins, &nation.noble_income);
        });
        self.each(&content.archetypes, |check, archetype| {
            check.names(&content.nations, &archetype.nations);
            check.names(&classic.skills, archetype.skills.keys());
            check
                .loadouts(&classic.weapons, archetype.weapons.iter().filter(|name| elric.weapons.find(name).is_none()));
            check.loadouts(&classic.armor, &archetype.armor);
            for (edition, name) in [(classic, &archetype.classic), (elric, &archetype.elric)] {
                check.names(
                    &edition.occupations,
                    Some(name).filter(|name| !name.is_empty() && edition.variants.find(name).is_none()),
                );
            }
            check.kit(&archetype.kit);
            check.texts(&archetype.abilities);
        });
        self.each(&content.kindreds, |check, kindred| {
            check.names(&content.nations, [&kindred.nation]);
            check.names(&elric.occupations, &kindred.occupation);
            check.names(&elric.skills, &kindred.skills);
            check.names(&content.spells, &kindred.innate);
            check.loadouts(&elric.weapons, &kindred.weapon);
            check.loadouts(&elric.armor, &kindred.armor);
            check.kit(&kindred.kit);
            check.texts(kindred.abilities.iter().chain(&kindred.lucky));
        });
        self.each(&content.elements, |check, element| check.names(&content.gods, [&element.lord]));
    }

    fn edition(&mut self, edition: Edition) {
        let own = self.content.of(edition);
        for occupations in [&own.occupations, &own.variants] {
            self.each(occupations, |check, occupation| check.occupation(own, &occupation));
        }
        self.each(&own.weapons, |check, weapon| check.names(&own.weapons, &weapon.fallback));
        self.each(&own.skills, |check, skill| {
            skill.specialty.iter().for_each(|id| check.expect(check.content.tables.get(id)))
        });
    }

    fn occupation(&mut self, own: &EditionContent, occupation: &Occupation) {
        let rich = occupation.rich_armor.as_ref();
        self.names(
            &own.skills,
            occupation
                .skills
                .keys()
                .chain(&occupation.main)
                .chain(&occupation.picks)
                .chain(rich.map(|rich| &rich.roll)),
        );
        self.names(&own.occupations, Some(&occupation.of).filter(|class| !class.is_empty()));
        self.names(&self.content.spells, &occupation.spells);
        self.names(&self.content.coins, &occupation.income);
        self.loadouts(&own.weapons, occupation.weapons.iter().map(|slot| &slot.of));
        self.loadouts(&own.armor, occupation.armor.iter().chain(rich.map(|rich| &rich.of)));
        self.kit(&occupation.kit);
    }
}
