//! Adds up each figure from its parts, applies effects to it, and can keep an account of both.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::Target;
use crate::dice::Dice;
use crate::table::Effect;

pub const ANY: RangeInclusive<i32> = 0..=i32::MAX;
const FIXED: &str = "as the file fixes it";

/// Where one figure comes from.
#[derive(Debug, Clone, Serialize)]
pub struct Account {
    pub figure: String,
    pub total: String,
    pub parts: Vec<String>,
}

#[derive(Default)]
pub struct Reckoner {
    /// A figure that a file fixes is final, so these leave it alone.
    pub(super) lasting: Vec<Effect>,
    /// Those that hold only at times, and hold now.
    pub(super) holding: Vec<Effect>,
    pub(super) accounts: Option<Vec<Account>>,
}

fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}

fn owing_to(effect: &Effect, unit: &str) -> String {
    format!("{} from {} {}", effect.change(unit), effect.source, effect.when).trim_end().into()
}

impl Reckoner {
    fn effects(&self, target: Target, is_fixed: bool) -> Vec<&Effect> {
        [target.in_turn(self.lasting.iter().filter(|_| !is_fixed)), target.in_turn(&self.holding)].concat()
    }

    fn keep(&mut self, account: impl FnOnce(&Self) -> Account) {
        if self.accounts.is_some() {
            let account = account(self);
            self.accounts.get_or_insert_default().push(account);
        }
    }

    /// The sum of `parts` within `bounds`, unless the file has `fixed` it; and then the effects.
    pub fn number(
        &mut self,
        target: Target,
        fixed: Option<i32>,
        bounds: RangeInclusive<i32>,
        parts: &[(i32, &str)],
    ) -> i32 {
        let (low, high) = bounds.into_inner();
        let sum = parts.iter().fold(0_i32, |sum, part| sum.saturating_add(part.0));
        let start = fixed.unwrap_or(sum.clamp(low, high));
        let changed =
            self.effects(target, fixed.is_some()).into_iter().fold(start, |sum, effect| effect.on_number(sum));
        let total = changed.clamp(low.min(start), high.max(start));
        self.keep(|reckoner| {
            let part = |(at, &(number, why)): (usize, &(i32, &str))| {
                format!("{} {why}", if at == 0 && number > 0 { number.to_string() } else { signed(number) })
            };
            let mut told: Vec<String> = parts.iter().filter(|part| part.0 != 0).enumerate().map(part).collect();
            told.extend((start != sum).then(|| format!("held to {start}")));
            if fixed.is_some() {
                told = vec![format!("{start} {FIXED}")];
            }
            let effects = reckoner.effects(target, fixed.is_some());
            told.extend(effects.into_iter().map(|effect| owing_to(effect, target.unit())));
            told.extend((total != changed).then(|| format!("held to {total}")));
            Account { figure: target.name(), total: format!("{total}{}", target.unit()), parts: told }
        });
        total
    }

    /// As [`Self::number`], for what `name` has of its own and then `more`.
    pub fn dice(
        &mut self,
        target: Target,
        fixed: Option<&Dice>,
        (name, own): (&str, &Dice),
        more: (&Dice, &str),
    ) -> Dice {
        let start = fixed.cloned().unwrap_or_else(|| own.plus(more.0).tidy());
        let total = self.effects(target, fixed.is_some()).into_iter().fold(start, |sum, effect| effect.on_dice(&sum));
        self.keep(|reckoner| {
            let mut told = vec![fixed.map_or(format!("{name} {own}"), |fixed| format!("{fixed} {FIXED}"))];
            let added = format!("{} {}", more.0.signed().replace('-', "−"), more.1);
            told.extend((fixed.is_none() && !more.0.is_zero()).then_some(added));
            told.extend(reckoner.effects(target, fixed.is_some()).into_iter().map(|effect| owing_to(effect, "")));
            Account { figure: target.name(), total: total.to_string(), parts: told }
        });
        total
    }

    /// A figure that no effect touches.
    pub fn plain<T: Display>(&mut self, figure: &str, fixed: Option<T>, worked_out: T, why: impl Display) -> T {
        let is_fixed = fixed.is_some();
        let total = fixed.unwrap_or(worked_out);
        self.keep(|_| {
            let part = if is_fixed { FIXED.into() } else { why.to_string() };
            Account { figure: figure.into(), total: total.to_string(), parts: vec![part] }
        });
        total
    }

    /// Drops the last account if it has no more to say than the figure itself.
    pub fn unless_obvious(&mut self) {
        self.accounts.iter_mut().for_each(|accounts| _ = accounts.pop_if(|last| last.parts.len() < 2));
    }
}
