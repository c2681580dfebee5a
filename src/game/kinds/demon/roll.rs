//! Rolls a demon, and binds it into its form.

use super::{DemonOptions, FormFigures};
use crate::base::choice::choice;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::{Dice, Rng, Seed};
use crate::game::content::{Content, DemonType, Listed};
use crate::game::kinds::being::{Attack, Being, Binder, Bonus};
use crate::game::kinds::npc::{Armor, Bound, Npc, WeaponKind};
use crate::game::kinds::{Brief, chaos_beast, creature, sigil};
use crate::game::rules::Profile;
use crate::game::terms::{Church, Edition, Tier};
use crate::table::Roller;
use crate::table::characteristics::Stat::{App, Cha, Con, Dex, Int, Pow, Siz, Str};
use crate::table::characteristics::{Characteristics, Stat};

/// With no summoner, the chance to bind is given for this POW.
const USUAL_BINDER: i32 = 16;

choice! {
    pub enum Form {
        Free = "free",
        Weapon = "weapon",
        Armor = "armor" | "armour",
        Door = "door",
        Ring = "ring",
    }
}

impl Form {
    pub fn suits(self, kind: &DemonType) -> bool {
        kind.forms.iter().any(|form| form == self.tag())
    }
}

#[derive(Clone, Copy)]
pub struct DemonRequest<'r> {
    pub kind: Option<Listed<'r, DemonType>>,
    pub form: Option<Form>,
    pub tier: Tier,
    pub master: Option<&'r Npc>,
}

impl<'r> DemonRequest<'r> {
    pub fn new(content: &'r Content, options: &'r DemonOptions) -> Result<Self> {
        let kind = options.kind.as_ref().map(|name| content.demon_types.get(name)).transpose()?;
        if let Some((kind, form)) = kind.zip(options.form).filter(|(kind, form)| !form.suits(kind)) {
            let found = Diagnostic::new(format!(
                "a demon of {} does not take the form “{}”",
                kind.name().to_lowercase(),
                form.tag()
            ));
            return Err(found.hint(format!("it can be {}", words::list(&kind.forms, "or"))).into());
        }
        let master = options.master.as_deref();
        Ok(Self {
            kind,
            form: options.form,
            tier: options.tier.or(master.map(|master| master.tier)).unwrap_or_default(),
            master,
        })
    }

    pub fn roll(&self, brief: Brief, seed: &Seed) -> Result<Being> {
        let Brief { content, edition, .. } = brief;
        let mut roller = brief.roller(seed, "demon");
        let takes_form = |kind: Listed<DemonType>| self.form.is_none_or(|form| form.suits(&kind));
        let is_known = |kind: Listed<DemonType>| self.master.is_none_or(|master| can_summon(master, kind.name()));
        let kind = self
            .kind
            .map_or_else(|| content.demon_types.roll_preferring(&mut roller, &[&takes_form, &is_known]), Ok)?;
        let listed = |form: Form| content.kinds.demon.forms.get(form.tag());
        let weight = |form| listed(form).map_or(0, |listed| listed.row.weight());
        let forms = Form::ALL.into_iter().filter(|form| form.suits(&kind)).map(|form| (form, weight(form)));
        let form = self.form.or(roller.rng.pick_weighted(forms)).unwrap_or(Form::Free);
        let figures = listed(form)?.entry;
        roller.subject.tag(words::slug(kind.name()));
        roller.subject.tag(form.tag());

        let agent_of_chaos = self.master.is_some_and(|master| {
            master.is_agent() && master.cult.as_ref().is_some_and(|cult| cult.church == Some(Church::Chaos))
        });
        let (name, power) = self
            .master
            .map_or((String::new(), USUAL_BINDER), |master| (master.name.clone(), master.characteristics[Pow]));
        let mut being = Being {
            name: words::capitalized(&roller.phrase("demon-name")?),
            edition,
            tier: Some(self.tier),
            nature: format!("Demon of {}", kind.name().to_lowercase()),
            demon_type: kind.name().to_lowercase(),
            form: form.tag().into(),
            sanity_loss: kind.sanity_loss.clone(),
            need: roller.deal_phrase("demon-need", seed)?,
            true_name: words::capitalized(&roller.phrase("demon-true-name")?),
            binder: Some(Binder { name, power, agent_of_chaos: agent_of_chaos && edition == Edition::Classic }),
            chaos_born: true,
            sigil: sigil::draw(&mut seed.rng("sigil")),
            ..Being::default()
        };
        let total = self.master.map_or(content.tier(self.tier)?.demon_total, |master| master.characteristics.total());
        let share = |size, rng: &mut Rng| scores(edition, total, &kind.favors, size, rng);
        match form {
            Form::Free => {
                being.characteristics = share(figures.size, &mut roller.rng);
                roller.subject.scores = being.characteristics.clone();
                let shape = content.kinds.demon.shapes.roll(&mut roller)?;
                roller.subject.take_tags(shape.row);
                being.description = roller.sentence(&shape.row.text)?;
                chaos_beast::attach(&mut being, shape, content.tier(self.tier)?, &mut roller)?;
                make_fit_to_fight(&mut being, &kind, content);
            }
            Form::Weapon => self.bind_in_weapon(&mut being, content, figures, share, &mut roller)?,
            Form::Armor => {
                being.characteristics = share(figures.size, &mut roller.rng);
                self.bind_in_armor(&mut being, content, figures, &mut roller)?;
            }
            Form::Door | Form::Ring => {
                being.characteristics = share(figures.size, &mut roller.rng);
                being.armor.clone_from(&figures.armor);
                being.vessel = roller.deal_phrase(&format!("demon-{}", form.tag()), seed)?;
                roller.subject.say("vessel", form.tag());
            }
        }
        roller.subject.say("adds", being.adds.clone().unwrap_or_default().to_string());
        being.powers.extend(figures.power.as_ref().map(|text| creature::power(text, &mut roller)).transpose()?);
        if form != Form::Free {
            being.description = roller.deal_sentence("demon-bound-look", seed)?;
        }
        being.powers.extend(chaos_beast::powers(
            &mut roller,
            "demon-power",
            content.tier(self.tier)?.demon_powers as usize,
        )?);
        Ok(being.finished(content, &mut roller.rng))
    }

    /// The summoner's own weapon if they have one that will do, or else any sword, axe or dagger.
    fn bind_in_weapon(
        &self,
        being: &mut Being,
        content: &Content,
        figures: &FormFigures,
        share: impl Fn(Option<i32>, &mut Rng) -> Characteristics,
        roller: &mut Roller,
    ) -> Result<()> {
        let weapons = &content.of(being.edition).weapons;
        let own = self
            .master
            .iter()
            .flat_map(|master| &master.weapons)
            .filter(|weapon| !weapon.not_carried)
            .filter_map(|weapon| weapons.find(&weapon.name));
        let weapon = match own.into_iter().find(|weapon| weapon.kind == WeaponKind::Melee) {
            Some(weapon) => weapon,
            None => weapons.get(&roller.phrase("arms-demon")?)?,
        };
        // The same scale as ENC: 1 for a dagger, 2 for a sword or axe, and 3 for a greatsword.
        being.characteristics = share(figures.size.or(Some(weapon.enc.clamp(1, 3))), &mut roller.rng);
        let extra = figures.added_by(&being.characteristics);
        let noun = words::common_noun(weapon.name());
        let attack =
            figures.attack.iter().map(|(&stat, times)| being.characteristics[stat] * times).sum::<i32>().clamp(25, 95);
        being.attacks.push(Attack {
            name: weapon.name().into(),
            attack,
            dice: weapon.damage.plus(&extra),
            bonus: Bonus::None,
            occasional: true,
            ..Attack::default()
        });
        (being.vessel, being.adds) = (words::with_article(&noun), Some(extra));
        roller.subject.say("vessel", noun);
        roller.subject.say("chance", format!("{attack}%"));
        Ok(())
    }

    fn bind_in_armor(
        &self,
        being: &mut Being,
        content: &Content,
        figures: &FormFigures,
        roller: &mut Roller,
    ) -> Result<()> {
        let worn = self.master.and_then(|master| master.armor.clone());
        let armor = worn.map_or_else(
            || {
                Ok::<_, crate::base::diagnostic::Error>(
                    content.of(being.edition).armor.get(&roller.phrase("armor-demon")?)?.issue(),
                )
            },
            Ok,
        )?;
        let extra = figures.added_by(&being.characteristics);
        (being.vessel, being.adds) = (format!("a suit of {}", words::common_noun(&armor.name)), Some(extra.clone()));
        being.armor = Some(Armor {
            protection: Some(armor.protection.clone().unwrap_or_default().plus(&extra)),
            note: String::new(),
            effects: Vec::new(),
            ..armor
        });
        roller.subject.say("vessel", "armour");
        Ok(())
    }
}

/// Gives it its type's skill and hide, and moves points to STR and SIZ until its blows have no penalty.
fn make_fit_to_fight(demon: &mut Being, kind: &DemonType, content: &Content) {
    for attack in &mut demon.attacks {
        attack.attack = attack.attack.saturating_add(kind.attack).clamp(0, 95);
        attack.parry = kind.parries.then_some(attack.attack).or(attack.parry);
    }
    let middle = |dice: &Dice| dice.range().start() + dice.range().end();
    let own = demon.armor.as_ref().and_then(|armor| armor.protection.as_ref()).map_or(0, middle);
    if let Some(hide) = kind.hide.as_ref().filter(|hide| middle(hide) > own) {
        let armor = demon.armor.get_or_insert_with(|| Armor { name: "Unearthly substance".into(), ..Armor::default() });
        armor.protection = Some(hide.clone());
    }
    chaos_beast::outgrow_penalty(demon, content, |scores| {
        let spare = scores.0.iter_mut().filter(|(stat, score)| ![Str, Siz, Pow].contains(stat) && **score > 1);
        spare.map(|(_, score)| score).max().into_iter().for_each(|score| *score -= 1);
    });
}

/// The name of the skill that summons a type of demon.
pub fn summoning_name(kind: &str) -> String {
    format!("{kind} demon")
}

pub fn can_summon(master: &Npc, kind: &str) -> bool {
    let knows = master
        .sorcery
        .iter()
        .flat_map(|sorcery| &sorcery.summonings)
        .any(|summoning| summoning.name == summoning_name(kind));
    knows || master.can_summon("demon")
}

/// POW is 3D8, and the other scores share what is left of `total`.
fn scores(edition: Edition, total: i32, favors: &[Stat], size: Option<i32>, rng: &mut Rng) -> Characteristics {
    let charm = if edition == Edition::Classic { Cha } else { App };
    let open: Vec<Stat> =
        [Str, Con, Siz, Int, Dex, charm].into_iter().filter(|&stat| stat != Siz || size.is_none()).collect();
    let mut scores: Characteristics = open
        .iter()
        .map(|&stat| (stat, 1))
        .chain([(Pow, Dice::new(3, 8).score(rng))])
        .chain(size.map(|size| (Siz, size)))
        .collect();
    let is_favored = |stat| favors.contains(&stat) || (stat == App && favors.contains(&Cha));
    let shares: Vec<i32> = open.iter().map(|&stat| rng.die(4) + if is_favored(stat) { 12 } else { 2 }).collect();
    let (left, whole) = ((total - scores.total()).max(0), shares.iter().sum::<i32>());
    open.iter().zip(&shares).for_each(|(&stat, share)| scores[stat] += left * share / whole);
    open.iter().take((total - scores.total()).max(0) as usize).for_each(|&stat| scores[stat] += 1);
    scores
}

/// A demon as a line on its master's sheet.
pub fn as_bound(demon: Being) -> Bound {
    let Profile { strikes, figures, .. } = Profile::of(&demon);
    let fighting = strikes.iter().filter(|strike| strike.count > 0).map(|strike| {
        format!(
            "{} {}%, {}; {} hit points.",
            strike.label,
            strike.attack,
            strike.damage,
            figures.hit_points.unwrap_or(0)
        )
    });
    let weapon =
        demon.attacks.first().filter(|_| demon.is_gear()).map(|attack| attack.name.clone()).unwrap_or_default();
    let effects = demon.powers.iter().flat_map(|power| power.effects.clone()).collect();
    let powers: Vec<String> =
        fighting.chain(demon.powers.iter().map(|power| format!("{}: {}", power.name, power.text))).collect();
    let Being { name, nature, vessel, form, adds, characteristics, need, true_name, .. } = demon;
    Bound {
        name,
        nature: nature.to_lowercase(),
        vessel,
        form,
        adds,
        weapon,
        effects,
        characteristics,
        powers: powers.join(" "),
        need,
        true_name,
    }
}
