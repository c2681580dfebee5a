//! Nation, kindred, sex and age, rolled to fit whatever was asked for.

use super::Maker;
use crate::base::diagnostic::Result;
use crate::base::words;
use crate::dice::Seed;
use crate::game::content::{Content, Kindred, Listed, Nation, Wish};
use crate::game::kinds::Brief;
use crate::game::kinds::npc::request::{NpcRequest, Sorcerer, Trade};
use crate::game::kinds::npc::{Npc, Sex};
use crate::game::rules::classic;
use crate::game::terms::Edition;
use crate::table::{Roller, Subject};

/// From this rank up, a sorcerer is looked for among the sorcerous peoples.
const HIGH_RANK: usize = 3;

impl<'c> Maker<'c> {
    pub(super) fn begin(request: &'c NpcRequest<'c>, seed: &'c Seed) -> Result<Self> {
        let (options, Brief { content, edition, .. }) = (&request.options, request.brief);
        let mut roller = request.brief.roller_for(Subject::default(), seed, "origin");
        let tier = options.tier.unwrap_or_default();
        let tier_rules = content.tier(tier)?;
        let sex = if roller.rng.percent(50) { Sex::Male } else { Sex::Female };
        let ages = if edition == Edition::Classic { &tier_rules.classic_age } else { &tier_rules.elric_age };
        let age = ages.score(&mut roller.rng).max(0) as u32;
        let player_age = tier_rules.player_age.filter(|_| options.pc && edition == Edition::Classic);

        let sorcerer = request.roll_sorcerer(tier_rules, &mut seed.rng("rank"));
        let kindred = if edition == Edition::Elric { kindred(content, request, &mut roller) } else { None };
        let mut trades = request.trades.clone();
        // The rules give the odds of an occupation, so it comes first, and the homeland suits it.
        if edition == Edition::Elric && trades.is_empty() && request.nation.is_none() && kindred.is_none() {
            let mut roller =
                request.brief.roller_for(Subject { anyone: true, ..Subject::default() }, seed, "occupation");
            trades.push(Trade { class: request.roll_occupation(sorcerer, &mut roller)?, variant: None });
        }
        let nation = match (request.nation, kindred) {
            (Some(nation), _) => nation,
            (None, Some(kindred)) => content.nations.get(&kindred.nation)?,
            (None, None) => nation(content, request, &trades, sorcerer, &mut roller)?,
        };
        let native = nation.tongue.as_deref().unwrap_or(classic::COMMON_TONGUE);
        let mut npc = Npc {
            edition,
            tier,
            sex: Some(options.sex.unwrap_or(sex)),
            age: Some(options.age.or(player_age).unwrap_or(age)),
            nation: nation.name().into(),
            archetype: request.archetype.map(|archetype| words::slug(archetype.name())).unwrap_or_default(),
            build: roller.rng.pick(&nation.builds).copied().unwrap_or_default(),
            stature: roller.rng.die(7) - 4,
            tongue: kindred.map_or(native, |kindred| &kindred.entry.tongue).into(),
            ..Npc::default()
        };
        if edition == Edition::Classic {
            npc.tags.clone_from(&nation.row.tags);
        } else {
            npc.kindred = kindred.map_or("Human", Listed::name).into();
            npc.nation = nation.elric.as_deref().unwrap_or(nation.name()).into();
        }
        let (archetype, kindred) =
            (request.archetype.map(|archetype| archetype.entry), kindred.map(|kindred| kindred.entry));
        Ok(Self {
            content,
            own: content.of(edition),
            request,
            seed,
            tier: tier_rules,
            sorcerer,
            archetype,
            nation,
            kindred,
            trades,
            settled: Vec::new(),
            npc,
        })
    }
}

/// The kindred that was asked for, or that comes with the nation, or else one on a roll of 01.
fn kindred<'c>(content: &'c Content, request: &NpcRequest<'c>, roller: &mut Roller) -> Option<Listed<'c, Kindred>> {
    let homelands = request.archetype.map_or(&[][..], |archetype| &archetype.entry.nations);
    let nation = request.nation.map(Listed::name).or(homelands.first().map(String::as_str));
    let is_open = request.church.is_none() && request.trades.is_empty();
    request.kindred.unwrap_or_else(|| match nation {
        Some(nation) => content.kindreds.iter().find(|kindred| kindred.nation == nation),
        None => (roller.rng.percent(1) && is_open).then(|| {
            content.kindreds.roll_where(roller, |it| it.occupation.is_none() || !request.sorcerer.is_wanted())
        })?,
    })
}

fn nation<'c>(
    content: &'c Content,
    request: &NpcRequest,
    trades: &[Trade],
    sorcerer: Sorcerer,
    roller: &mut Roller<'c>,
) -> Result<Listed<'c, Nation>> {
    let is_classic = request.brief.edition == Edition::Classic;
    let homelands = request.archetype.map_or(&[][..], |archetype| &archetype.entry.nations);
    let is_homeland =
        |nation: Listed<Nation>| homelands.is_empty() || homelands.iter().any(|home| words::same(home, nation.name()));
    let has_trades = |nation: Listed<Nation>| {
        trades.iter().all(|trade| {
            let native = || Subject { tags: vec![words::slug(nation.name()).into()], ..Subject::default() };
            if is_classic { nation.breeds(trade.class.name()) } else { trade.class.row.when.holds(&native()) }
        })
    };
    let worships = |nation: Listed<Nation>| {
        let mut gods = nation.gods.iter().filter_map(|god| content.gods.find(god));
        request.church.is_none()
            || gods.any(|god| Some(god.church) == request.church && request.god.is_none_or(|wanted| wanted.is(god)))
    };
    let has_church = |nation: Listed<Nation>| !request.options.agent || !nation.gods.is_empty();
    let has_sorcerers = |nation: Listed<Nation>| !is_classic || breeds_sorcerer(nation, request, sorcerer);
    let wishes: [Wish<Nation>; 5] = [&is_homeland, &has_trades, &worships, &has_church, &has_sorcerers];
    if is_classic {
        return content.nations.roll_preferring(roller, &wishes);
    }
    let table = content.tables.get("elric-nation")?;
    let fitting = (1..=wishes.len()).rev().find_map(|count| {
        roller.row_where(table, |row| {
            content.nations.find(row.label()).is_some_and(|nation| wishes[..count].iter().all(|wish| wish(nation)))
        })
    });
    content.nations.get(fitting.map_or_else(|| roller.row("elric-nation"), Ok)?.label())
}

fn breeds_sorcerer(nation: Listed<Nation>, request: &NpcRequest, sorcerer: Sorcerer) -> bool {
    let by_trade = |trade: &Trade| trade.class.sorcery > 0;
    let gift_allows = |trade: &Trade| {
        nation.gifted.as_ref().is_none_or(|gifted| gifted.class == trade.class.name() || by_trade(trade))
    };
    match sorcerer {
        Sorcerer::Rank(HIGH_RANK..) => nation.sorcerous && request.trades.iter().all(gift_allows),
        wanted if !wanted.is_wanted() => true,
        _ if nation.sorcerous => request.trades.iter().all(gift_allows),
        _ => nation.only.is_empty() && !nation.gods.is_empty() && request.trades.iter().all(by_trade),
    }
}

impl Nation {
    /// Whether the dice could give this class to one of its people.
    pub(super) fn breeds(&self, class: &str) -> bool {
        let is_special = self.gifted.as_ref().is_some_and(|gifted| gifted.class == class)
            || (self.noble.is_some() && class == crate::game::content::NOBLE);
        is_special
            || ((self.only.is_empty() || self.only.iter().any(|only| only == class))
                && !self.instead.contains_key(class))
    }
}
