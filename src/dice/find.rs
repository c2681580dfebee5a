//! Finds dice in prose.

use std::ops::Range;

use super::Dice;

/// Each expression such as `2d6` or `1D8+1` that stands as a word of its own, with its place.
pub fn find_dice(text: &str) -> impl Iterator<Item = (Range<usize>, Dice)> {
    let bytes = text.as_bytes();
    // Most prose has no digit at all, and this scan is vectorised.
    let may_hold_dice = bytes.iter().fold(false, |found, byte| found | byte.is_ascii_digit() | (*byte == b'%'));
    let mut from = if may_hold_dice { 0 } else { bytes.len() };
    std::iter::from_fn(move || {
        loop {
            let letter = from
                + bytes[from..]
                    .windows(2)
                    .position(|pair| pair[0] | 0x20 == b'd' && (pair[1].is_ascii_digit() || pair[1] == b'%'))?;
            let start = letter - bytes[from..letter].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            let mut end = start + term(&text[start..]);
            while let Some(length) = next_term(&text[end..]) {
                end += length;
            }
            from = end;
            let stands_alone = !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && !text[end..].starts_with(char::is_alphanumeric);
            if let Some(dice) = text[start..end].parse().ok().filter(|_| stands_alone) {
                return Some((start..end, dice));
            }
        }
    })
}

/// The length of a sign and its term. A dash with spaces around it is more often punctuation than a minus.
fn next_term(text: &str) -> Option<usize> {
    let sign = [" + ", " × ", " x ", " * ", "+", "-", "−", "–", "×", "x", "*"]
        .into_iter()
        .find(|sign| text.starts_with(sign))?;
    let end = sign.len() + Some(term(&text[sign.len()..])).filter(|&length| length > 0)?;
    // 1,000 is not a 1.
    let goes_on = text[end..].starts_with(char::is_alphabetic)
        || text[end..].strip_prefix(',').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    (!goes_on).then_some(end)
}

/// The length of the number or dice with which `text` starts.
fn term(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let count = digits(text);
    match text[count..].strip_prefix(['d', 'D']) {
        Some(sides) if sides.starts_with('%') => count + 2,
        Some(sides) if digits(sides) > 0 => count + 1 + digits(sides),
        _ => count,
    }
}
