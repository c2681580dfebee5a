//! Treasure: lots are drawn while they fit what it is to be worth, and coins make up the rest exactly.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::{Goods, Item, Treasure, TreasureOptions, TreasureSize, table_of_size};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::Seed;
use crate::game::content::{Catalog, Coin, Content, Listed, MOST_VALUE};
use crate::game::kinds::Brief;
use crate::game::kinds::demon::{self, Form};
use crate::game::kinds::potion::{self, PotionOptions};
use crate::game::money::Money;
use crate::game::terms::{Edition, Tier};
use crate::table::Roller;
use crate::table::characteristics::Stat::Pow;

/// A lot so heavy fits in no box.
const UNWIELDY_ENC: i32 = 8;
const FEW_BRONZES: i64 = 40;
const MOST_OF_ONE_LOT: i64 = 24;
/// Of each coin but the largest, a treasure holds no more than this.
const MOST_SMALL_COINS: i64 = 1500;
/// A rare coin is used after all if the largest would otherwise number more than this.
const MOST_LARGE_COINS: i64 = 4000;
/// They take up as much room as a thing of 1 ENC.
const COINS_TO_A_HANDFUL: i32 = 60;

impl TreasureOptions {
    pub fn check(&self, content: &Content) -> Result<()> {
        if self.value.is_some_and(|value| value < Money::bronzes(1) || value > Money::bronzes(MOST_VALUE)) {
            return Err(Diagnostic::new(format!(
                "a treasure is worth from 1 to {} bronzes",
                Money::bronzes(MOST_VALUE)
            ))
            .into());
        }
        self.size.iter().try_for_each(|size| content.kinds.treasure.sizes.get(size).map(|_| ()))
    }
}

struct Hoarder<'c> {
    brief: Brief<'c>,
    seed: &'c Seed,
    roller: Roller<'c>,
    /// Its potions are one batch, so that they differ.
    next_potion: Seed,
    items: Vec<Item>,
}

pub fn roll(brief: Brief, options: &TreasureOptions, seed: &Seed) -> Result<Treasure> {
    let Brief { content, edition, .. } = brief;
    let mut roller = brief.roller(seed, "treasure");
    let sizes = &content.kinds.treasure.sizes;
    let could_hold = |size: &Listed<TreasureSize>| {
        options.value.is_some_and(|value| value.whole_bronzes() <= *size.value.range().end())
    };
    let size = match (&options.size, options.value) {
        (Some(size), _) => sizes.get(size)?,
        (None, Some(_)) => {
            sizes.iter().find(could_hold).or(sizes.iter().next_back()).map_or_else(|| sizes.roll(&mut roller), Ok)?
        }
        (None, None) => sizes.roll(&mut roller)?,
    };
    let tag = words::slug(size.name());
    roller.subject.tag(tag.clone());
    let value = options.value.unwrap_or_else(|| Money::bronzes(size.value.roll(&mut roller.rng)));
    let lots = size.items.roll(&mut roller.rng).clamp(0, 100);
    let coinage = content.kinds.treasure.coinages.get(edition.tag())?;
    let in_goods = roller.rng.between(coinage.in_goods.low, coinage.in_goods.high);
    let mut hoarder = Hoarder { brief, seed, roller, next_potion: seed.within("potion"), items: Vec::new() };
    let mut left = value.whole_bronzes() * in_goods / 100;
    left -= hoarder.add_gold_wheel(left)?;
    for lot in 0..lots {
        // Each lot may take up to twice its even share, so that some are prizes and some are trifles.
        left -= hoarder.add_lot(left.min(2 * left / (lots - lot)), &seed.within("lot").after(lot as usize))?;
    }
    if size.most_coins.is_some() {
        hoarder.add_gems(left)?;
    }
    hoarder.items.sort_by_key(|item| Reverse(item.value));
    let goods: Money = hoarder.items.iter().map(|item| item.value).sum();
    hoarder.add_coins([value, goods.times(-1)].into_iter().sum(), coinage.small_change, size.most_coins)?;
    let mut treasure = Treasure { edition, size: tag, items: hoarder.items, ..Treasure::default() };
    tell_story(&mut treasure, brief, seed)?;
    Ok(treasure)
}

/// Where it lies, which must hold it; and the name and the catch, which must fit the place.
fn tell_story(treasure: &mut Treasure, brief: Brief, seed: &Seed) -> Result<()> {
    let (mut roller, size) = (brief.roller(seed, "story"), &treasure.size);
    // A campaign's new size may have no tables of its own.
    let table = |kind: &str| {
        Some(table_of_size(kind, size))
            .filter(|id| brief.content.tables.0.contains_key(id))
            .unwrap_or(table_of_size(kind, "chest"))
    };
    roller.subject.tag(size.clone());
    roller.subject.tag(
        match treasure.items.iter().map(|item| item.enc + item.coins.unwrap_or(0) as i32 / COINS_TO_A_HANDFUL).sum() {
            ..=4 => "light",
            5..=16 if treasure.items.iter().all(|item| item.enc < UNWIELDY_ENC) => "heavy",
            _ => "bulky",
        },
    );
    let setting = roller.deal(&table("setting"), seed)?;
    roller.subject.take_tags(setting);
    treasure.description = roller.sentence(&setting.text)?;
    let name = match &setting.name {
        Some(name) => roller.write(name)?,
        None => roller.phrase(&table("name"))?,
    };
    treasure.name = words::capitalized(&name);
    treasure.secret = roller.deal_sentence("treasure-catch", seed)?;
    Ok(())
}

impl<'c> Hoarder<'c> {
    fn price(&mut self, name: &str) -> Result<i64> {
        Ok(self.brief.content.kinds.treasure.prices.get(name)?.value.roll(&mut self.roller.rng).max(1))
    }

    /// Returns what it is worth, which is no more than `most`.
    fn add_lot(&mut self, most: i64, seed: &Seed) -> Result<i64> {
        const ATTEMPTS: usize = 6;
        for _ in 0..ATTEMPTS {
            let kind = self.roller.phrase("treasure-lot")?;
            let item = match (kind.as_str(), self.brief.content.kinds.treasure.goods.get(kind.as_str())) {
                (_, Some(goods)) => self.goods(&kind, goods, 0..=most)?,
                ("potion", _) => Some(self.potion()?),
                ("grimoire", _) => Some(self.grimoire(most)?),
                _ => Some(self.demon_bound(seed)?),
            };
            if let Some(value) = item.and_then(|item| self.take(Item { kind, ..item }, most)) {
                return Ok(value);
            }
        }
        Ok(0)
    }

    /// Returns its worth, unless it is worth more than `most` or is there already.
    fn take(&mut self, item: Item, most: i64) -> Option<i64> {
        let value = item.value.whole_bronzes();
        let fits = item.value <= Money::bronzes(most) && self.items.iter().all(|other| other.text != item.text);
        self.items.extend(fits.then_some(item));
        fits.then_some(value)
    }

    /// What the lots have left unspent goes into stones, which weigh less than coins.
    fn add_gems(&mut self, mut left: i64) -> Result<()> {
        const ATTEMPTS: usize = 6;
        for _ in 0..ATTEMPTS {
            let gems = self.goods("gem", &self.brief.content.kinds.treasure.goods["gem"], left..=left)?;
            let gems = gems.filter(|_| left > FEW_BRONZES).map(|gems| Item { kind: "gem".into(), ..gems });
            left -= gems.and_then(|gems| self.take(gems, left)).unwrap_or(0);
        }
        Ok(())
    }

    /// A lot comes as near to being within `worth` as it can.
    fn goods(&mut self, id: &str, goods: &Catalog<Goods>, worth: RangeInclusive<i64>) -> Result<Option<Item>> {
        let (least, most) = worth.into_inner();
        let comes_in_lots = id != "curio";
        // A curio is the only one of its kind, so the other treasures of a batch have others.
        let hand = if comes_in_lots { Vec::new() } else { goods.table.hand(id, self.brief.tone, self.seed) };
        let is_own =
            |row: Listed<Goods>| comes_in_lots || hand.iter().any(|&at| std::ptr::eq(&goods.table.rows[at], row.row));
        let is_affordable = |row: Listed<Goods>| *row.value.range().start() <= most;
        let is_worth_having =
            |row: Listed<Goods>| *row.value.range().end() * if comes_in_lots { MOST_OF_ONE_LOT } else { 8 } >= most;
        let row = goods.roll_preferring(&mut self.roller, &[&is_affordable, &is_own, &is_worth_having])?;
        let each = row.value.roll(&mut self.roller.rng).max(1);
        let [least, most] = [least, most].map(|worth| (worth / each).clamp(1, MOST_OF_ONE_LOT));
        let count = if comes_in_lots { self.roller.rng.between(least, most) } else { 1 };
        let name = row.row.name.as_ref().map(|name| self.roller.sentence(name)).transpose()?.unwrap_or_default();
        let is_new = self.items.iter().all(|other| !other.name.starts_with(&name));
        let name = if count > 1 { format!("{name} (lot of {count})") } else { name };
        let (value, enc) = (Money::bronzes(each * count), row.enc * count as i32);
        Ok(Some(Item { name, value, enc, text: self.roller.sentence(&row.row.text)?, ..Item::default() })
            .filter(|_| is_new))
    }

    fn potion(&mut self) -> Result<Item> {
        let potion = potion::roll(self.brief, &PotionOptions::default(), &self.next_potion)?;
        self.next_potion = self.next_potion.after(1);
        Ok(Item {
            name: format!("Potion: {}", potion.name),
            value: potion.price,
            text: format!("{} {}", potion.look, potion.effect),
            ..Item::default()
        })
    }

    fn grimoire(&mut self, most: i64) -> Result<Item> {
        let each = self.price(&format!("{} grimoire", self.brief.edition.tag()))?;
        let known: Vec<String> = match self.brief.edition {
            Edition::Classic => {
                let spirits =
                    self.brief.content.elements.iter().map(|element| format!("{}s", element.spirit.to_lowercase()));
                spirits
                    .chain(
                        self.brief.content.demon_types.names().map(|kind| format!("demons of {}", kind.to_lowercase())),
                    )
                    .collect()
            }
            Edition::Elric => self
                .brief
                .content
                .spells
                .iter()
                .filter(|spell| spell.row.is_played(&self.brief.content.rules_off))
                .map(|spell| spell.name().into())
                .collect(),
        };
        let count = self.roller.rng.between(1, (most / each).clamp(1, 5));
        let taught: Vec<String> = self.roller.rng.shuffled(known).into_iter().take(count as usize).collect();
        let teaches = if self.brief.edition == Edition::Classic { "It teaches the summoning of" } else { "It teaches" };
        let text = format!(
            "{} {teaches} {}.",
            words::capitalized(&self.roller.phrase("grimoire-look")?),
            words::list(&taught, "and")
        );
        Ok(Item {
            name: format!("Grimoire: {}", self.roller.phrase("grimoire-title")?),
            value: Money::bronzes(each * count),
            enc: 2,
            text,
            ..Item::default()
        })
    }

    fn demon_bound(&mut self, seed: &Seed) -> Result<Item> {
        let weight = |form: Form| {
            self.brief.content.kinds.demon.forms.find(form.tag()).map_or(0, |form| form.in_treasure.into())
        };
        let form = self.roller.rng.pick_weighted(Form::ALL.map(|form| (form, weight(form)))).or(Some(Form::Ring));
        let demon =
            demon::DemonRequest { kind: None, form, tier: Tier::Common, master: None }.roll(self.brief, seed)?;
        let value = Money::bronzes(self.price("Demon")? * i64::from(demon.characteristics[Pow]));
        let enc = match form {
            Some(Form::Weapon) => demon.characteristics[crate::table::characteristics::Stat::Siz],
            _ => demon.armor.as_ref().and_then(|armor| armor.enc).unwrap_or(0),
        };
        let (look, bound) = (demon.description.clone(), demon::as_bound(demon));
        let text = format!(
            "{look} It holds {}, {} with POW {}. {} Need: it must {}.",
            words::within_a_sentence(&bound.name),
            words::with_article(&bound.nature),
            bound.characteristics[Pow],
            bound.powers,
            bound.need
        );
        let name =
            words::capitalized(bound.vessel.split_once(' ').map_or(bound.vessel.as_str(), |(_article, noun)| noun));
        Ok(Item {
            name: format!("{name}, demon-bound"),
            value,
            enc,
            text,
            true_name: bound.true_name,
            ..Item::default()
        })
    }

    fn add_gold_wheel(&mut self, most: i64) -> Result<i64> {
        let Some(wheel) =
            self.brief.content.coins.iter().find(|coin| coin.unique && coin.worth.whole_bronzes() <= most)
        else {
            return Ok(0);
        };
        let text = words::capitalized(&self.roller.phrase("gold-wheel")?);
        self.items.push(Item {
            name: wheel.called.clone(),
            kind: "curio".into(),
            value: wheel.worth,
            text,
            ..Item::default()
        });
        Ok(wheel.worth.whole_bronzes())
    }

    fn add_coins(&mut self, sum: Money, small_change: i32, most_coins: Option<i64>) -> Result<()> {
        let is_classic = self.brief.edition == Edition::Classic;
        let listed =
            if is_classic { &self.brief.content.coins } else { &self.brief.content.kinds.treasure.elric_coins };
        // The name of one and of several, the worth, and the chance to be found.
        let coin = |coin: Listed<Coin>| {
            let letters = if is_classic { format!(" ({})", coin.name()) } else { String::new() };
            let plural = coin.plural.clone().unwrap_or_else(|| format!("{}s", coin.called));
            ([coin.called.clone(), plural].map(|name| name + &letters), coin.worth, coin.found.unwrap_or(100))
        };
        let mut coins: Vec<_> = listed.iter().filter(|coin| !coin.unique).map(coin).collect();
        if !is_classic {
            coins.insert(0, (["gold bar", "gold bars"].map(String::from), Money::bronzes(self.price("Gold bar")?), 0));
        }
        // From the smallest up, each is there by chance, or because smaller ones would be too many.
        let mut found: Vec<([String; 2], Money)> = Vec::new();
        for (names, worth, chance) in coins.into_iter().rev() {
            let is_needed = found
                .first()
                .is_none_or(|(_, largest)| sum.in_coins_of(*largest).0 > most_coins.unwrap_or(MOST_LARGE_COINS));
            if self.roller.rng.percent(chance) || is_needed {
                found.insert(0, (names, worth));
            }
        }
        let coins = found;
        // A few of some small coins first, and then as few as can make the rest.
        let (mut counts, mut left) = (vec![0; coins.len()], sum);
        for (at, (_, worth)) in coins.iter().enumerate().skip(1).rev() {
            if self.roller.rng.percent(small_change) {
                let most = (left.in_coins_of(*worth).0 / 3)
                    .min(most_coins.map_or(MOST_SMALL_COINS, |most| most / 2))
                    .min(sum.whole_bronzes().isqrt() * 2);
                // Small change comes in whole bronzes' worth, so that the last coins can make up the sum.
                let step = Money::bronzes(1).in_coins_of(*worth).0.max(1);
                counts[at] = self.roller.rng.between(0, most) / step * step;
                left = [left, worth.times(-counts[at])].into_iter().sum();
            }
        }
        for ((name, worth), count) in coins.into_iter().zip(counts) {
            let more;
            (more, left) = left.in_coins_of(worth);
            let count = count + more;
            let name = format!("{} {}", words::grouped(count), name[usize::from(count != 1)]);
            self.items.extend((count > 0).then(|| Item {
                name,
                kind: "coins".into(),
                value: worth.times(count),
                coins: Some(count as u32),
                ..Item::default()
            }));
        }
        Ok(())
    }
}
