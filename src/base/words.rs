//! English, and the matching of names as people type them.

use std::borrow::Cow;

use deunicode::AsciiChars;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

fn plain_letters(name: &str) -> impl Iterator<Item = u8> {
    name.ascii_chars().flatten().flat_map(str::bytes).map(|byte| byte.to_ascii_lowercase())
}

fn key_letters(name: &str) -> impl Iterator<Item = u8> {
    plain_letters(name).filter(u8::is_ascii_alphanumeric)
}

/// A name without its case, accents, spaces and punctuation.
pub fn key(name: &str) -> String {
    key_letters(name).map(char::from).collect()
}

pub fn same(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        let letters = |name| str::bytes(name).filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
        return letters(one).eq(letters(other));
    }
    key_letters(one).eq(key_letters(other))
}

/// Keys are spelt `armor` and `color`, and may be typed the British way.
pub fn same_key(key: &str, typed: &str) -> bool {
    same(key, typed)
        || (key.contains("or") && typed.len() > key.len() && same(key, &typed.to_lowercase().replace("our", "or")))
}

/// A listed name within a sentence: `Sea axe` loses its capital, and `Lormyrian axe` keeps it.
pub fn common_noun(name: &str) -> String {
    let is_national = name
        .split_once(' ')
        .is_some_and(|(first, _)| first.ends_with("ian") && first != "Barbarian" || first.ends_with("éan"));
    if is_national { name.into() } else { name.to_lowercase() }
}

/// A name whose “The” has lost its capital.
pub fn within_a_sentence(name: &str) -> String {
    name.strip_prefix("The ").map_or(name.into(), |rest| format!("the {rest}"))
}

/// A typed number without the marks between its thousands.
pub fn ungrouped(number: &str) -> String {
    number.replace(|c: char| matches!(c, ',' | '_') || c.is_whitespace(), "")
}

/// `Pan Tang` as `pan-tang`: for ids, tags and file names.
pub fn slug(name: &str) -> String {
    let mut slug = String::with_capacity(name.len());
    for byte in plain_letters(name).filter(|&byte| byte != b'\'') {
        if byte.is_ascii_alphanumeric() {
            slug.push(byte.into());
        } else if !slug.is_empty() && !slug.ends_with('-') {
            slug.push('-');
        }
    }
    slug.truncate(slug.trim_end_matches('-').len());
    slug
}

/// A slug that any system takes for a file's name, or `kind` and what is left of it.
pub fn file_stem(name: &str, longest: usize, kind: &str) -> String {
    let slug: String = slug(name).chars().take(longest).collect();
    let is_port = |port: &str| slug.strip_prefix(port).is_some_and(|digit| matches!(digit.as_bytes(), [b'0'..=b'9']));
    match slug.as_str() {
        "" => kind.into(),
        // Windows keeps these for its devices, whatever the extension.
        name if ["con", "prn", "aux", "nul"].contains(&name) || is_port("com") || is_port("lpt") => {
            format!("{kind}-{slug}")
        }
        _ => slug,
    }
}

/// A web address in the ASCII that sitemaps and PDFs ask for. What is already encoded stays as it is.
pub fn address(url: &str) -> String {
    const UNFIT: &AsciiSet =
        &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');
    utf8_percent_encode(url, UNFIT).to_string()
}

/// Up to three of `valid` that `name` could be a slip for, best first.
pub fn nearest<'a>(name: &str, valid: &[&'a str]) -> Vec<&'a str> {
    let typed = key(&shorten(name));
    let likeness = |candidate: &str| {
        let candidate = key(candidate);
        let edited = strsim::normalized_damerau_levenshtein(&typed, &candidate);
        let within =
            typed.len() > 2 && candidate.len() > 2 && (candidate.contains(&typed) || typed.starts_with(&candidate));
        if within { edited.max(0.7) } else { edited }
    };
    let mut near: Vec<(f64, &str)> =
        valid.iter().map(|&name| (likeness(name), name)).filter(|near| near.0 >= 0.5).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = near.first().map_or(0.0, |near| near.0);
    near.into_iter().take_while(|near| near.0 > best - 0.2).take(3).map(|near| near.1).collect()
}

/// Enough of a user's text to recognise it in a message.
pub fn shorten(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// Text without the control characters that a terminal would obey and XML forbids. Line ends stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unfit = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    // Every unfit character starts with one of these bytes, and a scan that never stops early is vectorised.
    let may_be_unfit = text
        .bytes()
        .fold(false, |found, byte| found | (byte < 0x20) | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xef));
    if !may_be_unfit || !text.contains(unfit) {
        return text.into();
    }
    let stand_in = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.replace("\r\n", "\n").chars().map(|c| if unfit(c) { stand_in(c) } else { c }).collect()
}

/// `a, b and c`.
pub fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Whether `text` starts with a vowel sound, and so follows "an".
pub fn takes_an(text: &str) -> bool {
    let start: String = plain_letters(text).take(8).map(char::from).collect();
    let digits: String = start.chars().take_while(char::is_ascii_digit).collect();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| start.starts_with(prefix));
    let silent_h = starts(&["hour", "honest", "honor", "honour", "heir"]);
    let consonant = starts(&[
        "one ", "one-", "once", "eu", "ewe", "unic", "unif", "unio", "uniq", "unit", "univ", "use", "usu", "uten",
    ]);
    silent_h || (starts(&["a", "e", "i", "o", "u", "8"]) && !consonant) || digits == "11" || digits == "18"
}

pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if takes_an(noun) { "an" } else { "a" })
}

/// `1 day` or `12 days`, from either form of the unit.
pub fn counted(count: i64, unit: &str) -> String {
    format!("{} {}{}", grouped(count), unit.trim_end_matches('s'), if count == 1 { "" } else { "s" })
}

pub fn title_case(text: &str) -> String {
    const SMALL: [&str; 15] =
        ["a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "unto", "with"];
    let word =
        |(at, word): (usize, &str)| if at > 0 && SMALL.contains(&word) { word.to_owned() } else { capitalized(word) };
    text.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// `12345` as `12,345`.
pub fn grouped(number: i64) -> String {
    let mut digits = number.unsigned_abs().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    if number < 0 { format!("-{digits}") } else { digits }
}

/// `--name value`, quoted for a POSIX shell where it needs to be.
pub fn option(name: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_quoted(value))
}

pub fn shell_quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_/=.,:+".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Any dash or minus sign that people type or paste.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_whatever_their_case_accents_or_hyphens() {
        assert!(same("Melniboné", "MELNIBONE"));
        assert!(same("Pan Tang", "pan-tang"));
        assert!(!same("Oin", "Org"));
        assert_eq!(slug("Ship’s mate, Źdźisław"), "ships-mate-zdzislaw");
    }

    #[test]
    fn a_slip_finds_its_name_and_nonsense_finds_none() {
        let nations = ["Vilmir", "Ilmiora", "Org"];
        assert_eq!(nearest("vilmer", &nations), ["Vilmir"]);
        assert!(nearest("zzzz", &nations).is_empty());
    }

    #[test]
    fn the_article_follows_the_sound() {
        for noun in ["owl", "hour", "8-day fast", "11-year oath", "unicorn"].map(with_article) {
            assert_eq!(noun.starts_with("an "), !noun.ends_with("unicorn"), "{noun}");
        }
        assert_eq!(with_article("one-eyed man"), "a one-eyed man");
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, -12345, 1_000_000].map(grouped), ["0", "999", "1,000", "-12,345", "1,000,000"]);
    }
}
