//! Finds dice in prose. An expression is rolled whole or not at all.

use std::ops::Range;

use super::Dice;
use super::grammar::{Amount, DEEPEST_BRACKETS, KEEPING, digits, grouped_digits};
use crate::base::words;

/// Before `D4`, these make it the name of a place.
const LABELS: [&str; 24] = [
    "room", "rooms", "area", "areas", "hex", "cell", "door", "map", "level", "square", "grid", "chamber", "location",
    "section", "zone", "site", "page", "module", "handout", "entry", "key", "see", "vitamin", "building",
];
/// Before `D4`, these make it a die even if no noun follows.
const ROLLING: [&str; 16] = [
    "roll", "rolls", "rolling", "rolled", "a", "an", "one", "on", "take", "takes", "lose", "loses", "add", "does",
    "heals", "damage",
];

/// These may follow a figure with no space.
const UNITS: [&str; 10] = ["gp", "sp", "cp", "gb", "lb", "kg", "m", "km", "ft", "hp"];

/// Each expression to be rolled, such as `2d6`, `17+1D6` or `100 × 1D100`, with its place.
pub fn find_dice(text: &str) -> impl Iterator<Item = (Range<usize>, Amount)> {
    // In “1D6/10 m fallen” the stroke means “for each”.
    let is_a_rate = |dice: &Dice| dice.divides() && dice.range().start() == dice.range().end();
    expressions(text).filter(move |(place, amount)| {
        is_whole(&text[..place.start], &text[place.end..])
            && !is_a_label(text, place)
            && !is_a_rate(&amount.dice)
            && !adds_a_fraction(&text[place.clone()])
    })
}

/// The dice that a heading names, without any score that is added to them.
pub fn named_dice(heading: &str) -> Option<Dice> {
    let is_named = |(place, amount): &(Range<usize>, Amount)| {
        amount.scale == 1 && !word_before(&heading[..place.start]).is_some_and(|word| LABELS.contains(&word.as_str()))
    };
    expressions(heading).find(is_named).map(|(_, amount)| amount.dice)
}

fn expressions(text: &str) -> impl Iterator<Item = (Range<usize>, Amount)> {
    // Most prose has no digit at all, and this scan is vectorised.
    let may_hold_dice = text.bytes().fold(false, |found, byte| found | byte.is_ascii_digit() | (byte == b'%'));
    let mut from = if may_hold_dice { 0 } else { text.len() };
    std::iter::from_fn(move || {
        loop {
            let start = from
                + text[from..].bytes().position(|byte| byte.is_ascii_digit() || matches!(byte, b'd' | b'D' | b'('))?;
            let end = start + sum(&text[start..], 0);
            // Brackets around the whole are the sentence's own.
            if end == start || (text[start..].starts_with('(') && end == start + operand(&text[start..], 0)) {
                from = start + 1;
                continue;
            }
            from = end;
            if text[start..end].contains(['d', 'D']) {
                let start = start - own_sign(&text[..start]);
                let suffix = text[end..].split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
                let is_in_a_word = text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                    || !(suffix.is_empty() || UNITS.iter().any(|unit| unit.eq_ignore_ascii_case(suffix)));
                if !is_in_a_word && let Ok(amount) = Amount::read(&text[start..end]) {
                    return Some((start..end, amount));
                }
            }
        }
    })
}

/// The length of the expression with which `text` starts, inside `depth` brackets.
fn sum(text: &str, depth: usize) -> usize {
    let mut end = operand(text, depth);
    while end > 0
        && let Some(length) = next_operand(&text[end..], depth)
    {
        end += length;
    }
    end
}

/// The length of the dice, number or bracket with which `text` starts.
fn operand(text: &str, depth: usize) -> usize {
    if let Some(inside) = text.strip_prefix('(').filter(|_| depth < DEEPEST_BRACKETS) {
        let inside = inside.trim_start_matches(is_space);
        let inside = inside.strip_prefix(is_minus).unwrap_or(inside);
        let after = Some(sum(inside, depth + 1)).filter(|&length| length > 0).map(|length| &inside[length..]);
        let closed = after.and_then(|after| after.trim_start_matches(is_space).strip_prefix(')'));
        return closed.map_or(0, |after| text.len() - after.len());
    }
    let count = digits(text);
    let sides =
        text[count..].strip_prefix(['d', 'D']).map_or(0, |sides| digits(sides).max(sides.starts_with('%').into()));
    if sides > 0 {
        let end = count + 1 + sides;
        let way = KEEPING
            .into_iter()
            .find(|way| text[end..].get(..way.len()).is_some_and(|own| own.eq_ignore_ascii_case(way)));
        return way.map_or(end, |way| end + way.len() + digits(&text[end + way.len()..]));
    }
    let end = grouped_digits(text);
    let decimals = text[end..].strip_prefix('.').map_or(0, digits);
    if end > 0 && decimals > 0 { end + 1 + decimals } else { end }
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}')
}

/// A long dash is punctuation.
fn is_minus(c: char) -> bool {
    words::is_dash(c) && !matches!(c, '—' | '―')
}

fn is_operator(c: char) -> bool {
    matches!(c, '+' | '×' | 'x' | 'X' | '*') || is_minus(c)
}

/// The length of an operator and its operand.
fn next_operand(text: &str, depth: usize) -> Option<usize> {
    let operator = text.trim_start_matches(is_space);
    let spaced = operator.strip_prefix(|c| is_operator(c) || matches!(c, '/' | '÷'))?;
    let rest = spaced.trim_start_matches(is_space);
    let after = Some(operand(rest, depth)).filter(|&length| length > 0).map(|length| &rest[length..])?;
    // In “2d6 - 3 of them have bows” and “4 - 2d6 wolves”, the dash is punctuation.
    let is_pause = operator.starts_with(|c| is_minus(c) && c != '−')
        && rest.len() < spaced.len()
        && after.trim_start_matches(is_space).starts_with(char::is_alphabetic);
    // 1D3/1D10 is two losses of Sanity.
    let is_pair = operator.starts_with('/') && rest[..rest.len() - after.len()].contains(['d', 'D']);
    (!is_pause && !is_pair).then_some(text.len() - after.len())
}

/// The length of a minus that belongs to what follows it, as in `-1D6`.
fn own_sign(before: &str) -> usize {
    let stands_free =
        |rest: &&str| rest.is_empty() || rest.ends_with(|c: char| c.is_whitespace() || "([/:".contains(c));
    before.strip_suffix(is_minus).filter(stands_free).map_or(0, |rest| before.len() - rest.len())
}

/// Not if it is part of a sum that cannot be read, such as one that holds a score.
fn is_whole(before: &str, after: &str) -> bool {
    let is_score = |word: &str| (2..=4).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_sign = |c: char| matches!(c, '+' | '−' | '×' | '*' | '÷');
    let ahead = after.trim_start_matches(|c| is_space(c) || c == ')');
    let goes_on = ahead.strip_prefix(|c| is_operator(c) || matches!(c, '/' | '÷')).is_some_and(|rest| {
        let next = rest.trim_start_matches(is_space);
        let is_joined = next.len() == rest.len() || !ahead.starts_with(|c| is_minus(c) && c != '−');

        let is_figure =
            operand(next, 0) > 0 && !(ahead.starts_with('/') && next[..operand(next, 0)].contains(['d', 'D']));
        let word = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let starts_a_word = ahead.starts_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
        is_joined && !starts_a_word && (is_figure || is_score(word) || next.starts_with(['(', '½']))
    });
    let behind = before.trim_end_matches(|c| is_space(c) || c == '(');
    let led_up_to = behind.strip_suffix(|c| is_sign(c) || is_operator(c)).is_some_and(|rest| {
        let last = rest.trim_end_matches(is_space);
        let is_joined = behind.ends_with(is_sign)
            || if behind.ends_with(is_minus) { last.len() == rest.len() } else { last.len() < rest.len() };
        let word = last.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        // “Damage +1D6” is a modifier that stands by itself.
        let is_modifier = behind.ends_with('+') && behind.len() == before.len() && last.len() < rest.len();
        is_joined
            && !is_modifier
            && (is_score(word) || last.ends_with(|c: char| c.is_ascii_digit() || matches!(c, ')' | '½')))
    });
    let is_multiplied = before.strip_suffix('(').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
    !(goes_on || led_up_to || is_multiplied)
}

/// As in “1D8+1/2 db”, where it is half of what follows.
fn adds_a_fraction(written: &str) -> bool {
    written.match_indices('/').any(|(at, _)| {
        let before = written[..at].trim_end_matches(|c: char| c.is_ascii_digit() || is_space(c));
        before.ends_with(|c| c == '+' || is_minus(c))
    })
}

fn word_before(before: &str) -> Option<String> {
    let word = before.trim_end_matches(is_space).rsplit(|c: char| !c.is_alphabetic()).next()?;
    (!word.is_empty()).then(|| word.to_lowercase())
}

/// A lone `D4` may be a room on a map. It is a die if something is rolled or counted with it.
fn is_a_label(text: &str, place: &Range<usize>) -> bool {
    let written = &text[place.clone()];
    let is_lone = written.strip_prefix(['d', 'D']).is_some_and(|sides| digits(sides) == sides.len());
    let counts_something =
        text[place.end..].strip_prefix(is_space).is_some_and(|rest| rest.starts_with(char::is_lowercase));
    written.starts_with(['d', 'D'])
        && word_before(&text[..place.start]).is_some_and(|word| {
            LABELS.contains(&word.as_str())
                || (is_lone && written.starts_with('D') && !counts_something && !ROLLING.contains(&word.as_str()))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<(&str, f64, f64)> {
        let ends = |(place, Amount { dice, scale }): (Range<usize>, Amount)| {
            (&text[place], *dice.range().start() as f64 / scale as f64, *dice.range().end() as f64 / scale as f64)
        };
        find_dice(text).map(ends).collect()
    }

    #[test]
    fn an_expression_is_found_whole() {
        for (before, written, after, low, high) in [
            ("Roll ", "2D6+6", " for each.", 8.0, 18.0),
            ("aged ", "17+1D6", ".", 18.0, 23.0),
            ("", "300+5D100", " bronzes", 305.0, 800.0),
            ("has ", "100 × 1D100", "", 100.0, 10_000.0),
            ("has ", "10,000 x 1D100", ", or less", 10_000.0, 1_000_000.0),
            ("", "-1D6", "", -6.0, -1.0),
            ("INT ", "−1D4", ", POW", -4.0, -1.0),
            ("STR +", "1D10", "", 1.0, 10.0),
            ("within ", "1D20 × 1.5", " m", 1.5, 30.0),
            ("", "0.5 × 1D4 − 0.25", "", 0.25, 1.75),
            ("does ", "1D4+2 -1D6", "", -3.0, 5.0),
            ("", "2d6 - 1", ".", 1.0, 11.0),
            ("", "2d6", " - 3 of them have bows", 2.0, 12.0),
            ("4 - ", "2d6", " wolves", 2.0, 12.0),
            ("Cold—", "1D6", " damage", 1.0, 6.0),
            ("loses 0/", "1D8", " SAN", 1.0, 8.0),
            ("fire (", "1D6", "/round)", 1.0, 6.0),
            ("", "(2D6+6) × 10", "", 80.0, 180.0),
            ("worth ", "2 × (1D6+1)", ".", 4.0, 14.0),
            ("gems (", "(1d4+4)x100", " each)", 500.0, 800.0),
            ("", "((1D4 - 1) x 2 + 1) x 1.5", " m", 1.5, 10.5),
            ("", "1D100/2", "", 1.0, 50.0),
            ("", "(1D6+1) ÷ 2", "", 1.0, 4.0),
            ("", "4d6kh3", "", 3.0, 18.0),
            ("", "2d6 x100", "gp", 200.0, 1200.0),
            ("a drop of ", "1D6", "m.", 1.0, 6.0),
            ("", "4D6DL1+2", "", 5.0, 20.0),
            ("", "2d20kl", ", twice", 1.0, 20.0),
            ("Roll a ", "D20", ".", 1.0, 20.0),
            ("There are ", "D4", " rats", 1.0, 4.0),
        ] {
            assert_eq!(found(&format!("{before}{written}{after}")), [(written, low, high)]);
        }
        assert_eq!(found("1D3/1D10").len(), 2);
    }

    #[test]
    fn a_part_of_a_sum_or_of_a_name_is_not_rolled() {
        for text in [
            "INT × 1D100",
            "1D100 x INT",
            "CON+1D6",
            "POW-1D6",
            "1D8 + DB",
            "1D6 + ½ DB",
            "1d8+1/2 db",
            "(2D6+6) × INT",
            "2 × (1D6+STR)",
            "3 × (1D6+1",
            "2(1D6)",
            "1D6/10 m fallen",
            "1D6/0",
            "1D6 × 1D6",
            "4d6kh5",
            "4d6r1",
            "R2D2",
            "The key is in room D4.",
            "Area d6 holds a well",
            "Rooms D4-D6 are flooded",
            "Stairs lead down to D12, and on",
        ] {
            assert_eq!(found(text), [], "{text}");
        }
    }
}
