//! The elementals, demons and Virtues that serve a person.

use super::Maker;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::game::content::{DemonType, Element, Listed};
use crate::game::kinds::demon;
use crate::game::kinds::demon::Form;
use crate::game::kinds::npc::{Bound, WeaponKind};
use crate::game::terms::{Church, Tier};
use crate::table::Roller;

#[derive(Clone, Copy)]
enum Servant<'c> {
    Elemental(Listed<'c, Element>),
    /// Of this type, or of any.
    Demon(Option<Listed<'c, DemonType>>),
    Virtue,
}

impl<'c> Maker<'c> {
    pub(super) fn bind_spirits(&mut self) -> Result<()> {
        let mut roller = self.roller("bound");
        let mut forms_taken = Vec::new();
        for servant in self.servants(&mut roller) {
            let bound = match servant {
                Servant::Elemental(element) => self.elemental(element, &mut roller)?,
                Servant::Demon(kind) => self.demon(kind, &mut forms_taken, &mut roller)?,
                Servant::Virtue => {
                    let row = roller.row("virtue")?;
                    let vessel = row.item.as_ref().map(|item| roller.write(item)).transpose()?.unwrap_or_default();
                    Bound {
                        name: row.label().into(),
                        nature: "spirit of Law".into(),
                        vessel,
                        powers: roller.sentence(&row.text)?,
                        effects: roller.effects_with(row),
                        ..Bound::default()
                    }
                }
            };
            self.npc.bound.push(bound);
        }
        Ok(())
    }

    /// What their god gave them, what their blood gave them, and what they have bound for themselves.
    fn servants(&self, roller: &mut Roller) -> Vec<Servant<'c>> {
        let (content, npc) = (self.content, &self.npc);
        let cult = npc.cult.as_ref();
        let of_god = cult.filter(|_| self.is_classic() && npc.is_agent()).and_then(|cult| match cult.church? {
            Church::Law => Some(Servant::Virtue),
            Church::Chaos => Some(Servant::Demon(None)),
            Church::Elements => {
                content.elements.iter().find(|element| element.lord == cult.god).map(Servant::Elemental)
            }
        });
        let of_blood =
            self.kindred.filter(|_| !npc.spells.is_empty()).map_or(0, |kindred| kindred.demons.score(&mut roller.rng));

        let knows = |spirit: &str| {
            npc.sorcery.iter().flat_map(|sorcery| &sorcery.summonings).any(|summoning| summoning.name == spirit)
        };
        let calls_any = npc.can_summon("elemental");
        let elementals =
            content.elements.iter().filter(|element| calls_any || knows(&element.spirit)).map(Servant::Elemental);
        let keeps_demons = cult.is_none_or(|cult| cult.church != Some(Church::Law) || !npc.is_agent());
        let demons = content
            .demon_types
            .iter()
            .filter(|kind| keeps_demons && demon::can_summon(npc, kind.name()))
            .map(|kind| Servant::Demon(Some(kind)));
        let count = self.tier.bound.score(&mut roller.rng).max(npc.sorcery.is_some().into()) as usize;
        let mut known = roller.rng.shuffled(elementals.chain(demons));
        let is_of_their_god = |servant: &Servant| matches!(servant, Servant::Elemental(element) if cult.is_some_and(|cult| cult.god == element.lord));
        known.sort_by_key(|servant| of_god.is_some() || !is_of_their_god(servant));
        let own = known.into_iter().cycle().take(count);
        of_god.into_iter().chain((0..of_blood).map(|_| Servant::Demon(None))).chain(own).collect()
    }

    fn elemental(&self, element: Listed<Element>, roller: &mut Roller<'c>) -> Result<Bound> {
        let mut vessel = String::new();
        for row in roller.rows(&format!("vessel-{}", words::slug(element.name())), self.npc.bound.len() + 1)? {
            vessel = roller.write(&row.text)?;
            if self.npc.bound.iter().all(|bound| bound.vessel != vessel) {
                break;
            }
        }
        let nature = format!("{} elemental", element.name().to_lowercase());
        Ok(Bound { name: element.spirit.clone(), nature, vessel, powers: element.powers.clone(), ..Bound::default() })
    }

    /// It lives in their own weapon or armour if it can and no other does, and else in a ring.
    fn demon(
        &self,
        kind: Option<Listed<'c, DemonType>>,
        forms_taken: &mut Vec<Form>,
        roller: &mut Roller,
    ) -> Result<Bound> {
        let kind = kind.map_or_else(|| self.content.demon_types.roll(roller), Ok)?;
        let has_blade = self.npc.weapons.iter().any(|weapon| weapon.is(WeaponKind::Melee) && !weapon.not_carried);
        let own_gear = [(Form::Weapon, has_blade), (Form::Armor, self.npc.armor.is_some())];
        let form = own_gear
            .into_iter()
            .find(|&(form, has)| has && form.suits(&kind) && !forms_taken.contains(&form))
            .map_or(Form::Ring, |(form, _)| form);
        forms_taken.push(form);
        // The lowest tier has a single power, which keeps the master's stat block short.
        let request =
            demon::DemonRequest { kind: Some(kind), form: Some(form), tier: Tier::Common, master: Some(&self.npc) };
        Ok(demon::as_bound(request.roll(self.request.brief, &self.seed.within("demon").after(self.npc.bound.len()))?))
    }
}
