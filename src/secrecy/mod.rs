//! The marks by which a GM keeps something from the players. Where a mark might mean secret, it does.

mod asides;

use std::borrow::Cow;

pub use asides::{Aside, Unclosed, asides};

/// The one list that marks a folder, a tag, a key or a callout.
const WORDS: [&str; 15] = [
    "secret",
    "secrets",
    "private",
    "gm",
    "gms",
    "dm",
    "dms",
    "gamemaster",
    "gamemasters",
    "dungeonmaster",
    "referee",
    "spoiler",
    "spoilers",
    "hidden",
    "confidential",
];
/// These say nothing of their own beside one of the words, as in “for the GM’s eyes only”.
const FILLERS: [&str; 12] = ["only", "note", "notes", "stuff", "info", "eyes", "for", "the", "top", "my", "s", "alert"];
/// A slip in typing one of these still counts in a key or a callout.
const LONG_WORDS: [&str; 3] = ["secret", "secrets", "private"];

/// Whom an output is for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    Gm,
    Player,
}

/// In lower case, cut at anything but a letter and where capitals start a word, as in `GMNotes`.
fn words_of(name: &str) -> Vec<String> {
    let letters: Vec<char> = deunicode::deunicode_with_tofu_cow(name, " ").chars().take(512).collect();
    let mut words = vec![String::new()];
    for (at, c) in letters.iter().enumerate() {
        let is_lower = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(char::is_ascii_lowercase);
        let starts_word = c.is_ascii_uppercase() && (is_lower(at.checked_sub(1)) || is_lower(Some(at + 1)));
        if starts_word || !c.is_ascii_alphabetic() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| c.is_ascii_alphabetic()) {
            word.push(c.to_ascii_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    // “Game Master”, “G.M.” and “GMs” are each one word.
    let mut joined: Vec<String> = Vec::new();
    for word in words {
        match joined.last_mut() {
            Some(last) if WORDS.contains(&format!("{last}{word}").as_str()) => last.push_str(&word),
            _ => joined.push(word),
        }
    }
    joined
}

fn is_secret_word(word: &str) -> bool {
    let is_filler = |rest: &str| rest.is_empty() || FILLERS.contains(&rest);
    WORDS.iter().any(|known| word.strip_prefix(known).is_some_and(is_filler) || word.strip_prefix("top") == Some(known))
}

/// Whether any whole word of a folder's or a tag's name marks it.
pub fn names_a_secret(name: &str) -> bool {
    let has_word = |name: &str| words_of(name).iter().any(|word| is_secret_word(word));
    has_word(name) || (name.contains(char::is_uppercase) && has_word(&name.to_lowercase()))
}

/// The same for a key or a callout, where a slip of the fingers must not publish anything.
pub fn is_a_mark(name: &str) -> bool {
    let is_slip = |word: &String| LONG_WORDS.iter().any(|known| strsim::damerau_levenshtein(known, word) == 1);
    names_a_secret(name) || words_of(name).iter().any(is_slip)
}

/// Whether a title says that it is secret and says nothing else: “GM notes”, but not “The Secret Door”.
pub fn is_a_label(title: &str) -> bool {
    let words = words_of(title);
    words.iter().any(|word| is_secret_word(word))
        && words.iter().all(|word| is_secret_word(word) || FILLERS.contains(&word.as_str()))
}

/// Where a secret callout is named within a line, however it was mistyped.
pub fn callout_in(line: &str) -> Option<usize> {
    const LONGEST_NAME: usize = 80;
    line.match_indices('[').map(|(at, _)| at).find(|&at| {
        let (before, inside) = (&line[..at], &line[at + 1..]);
        let inside = &inside[..inside.floor_char_boundary(LONGEST_NAME)];
        let (name, after) = inside.split_once(']').unwrap_or((inside, ""));
        let is_link = before.ends_with('[') || name.contains('[') || after.starts_with(['(', '[']);
        let is_quoted = before
            .trim_end_matches([' ', '\t', '*', '_', '\\'])
            .strip_suffix('>')
            .is_some_and(|rest| rest.is_empty() || rest.ends_with([' ', '\t', '>']));
        if name.trim_start().starts_with('!') {
            is_a_mark(name) || is_a_label(after.lines().next().unwrap_or_default())
        } else {
            !is_link && (is_quoted || before.ends_with('!')) && is_a_mark(name)
        }
    })
}

/// A text that is not Markdown, as the players may read it. A comment that is never closed runs to its end, and a secret
/// callout to the end of its paragraph.
pub fn public_text(text: &str) -> Cow<'_, str> {
    if !may_hold_marks(text.as_bytes()) {
        return text.into();
    }
    let (found, unclosed) = asides(text, None);
    let end = unclosed.map_or(text.len(), |unclosed| unclosed.at);
    let (mut plain, mut from) = (String::new(), 0);
    for whole in found.into_iter().map(|aside| aside.whole).chain(std::iter::once(end..text.len())) {
        plain.push_str(&text[from..whole.start]);
        from = whole.end;
        if !whole.is_empty() && !text[from..].starts_with(char::is_alphanumeric) {
            plain.truncate(plain.trim_end_matches(' ').len());
        }
    }
    let (mut public, mut is_in_callout) = (String::new(), false);
    for line in plain.split_inclusive('\n') {
        is_in_callout &= !line.trim().is_empty();
        match callout_in(line) {
            _ if is_in_callout => {}
            Some(at) => {
                is_in_callout = true;
                public.push_str(line[..at].trim_end_matches([' ', '\t', '>', '!', '*', '\\']));
            }
            None => public.push_str(line),
        }
    }
    if public == text { text.into() } else { public.trim().to_owned().into() }
}

/// A quick test that most texts fail.
pub fn may_hold_marks(text: &[u8]) -> bool {
    memchr::memchr2(b'<', b'>', text).is_some()
        || ["%%", "[!", "[ !", "!["].iter().any(|mark| memchr::memmem::find(text, mark.as_bytes()).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_word_marks_a_name() {
        let marked = [
            "gm",
            "GM Secrets",
            "99 - DM notes",
            "Private (do not read)",
            "GM’s Eyes",
            "GMs",
            "GMNotes",
            "gmnotes",
            "gm_only",
            "plot/secret",
            "G.M.",
            "Game Master",
            "SeCrEt",
            "🔒Secrets",
            "act2secret",
            "TopSecret",
        ];
        marked.iter().for_each(|name| assert!(names_a_secret(name), "{name}"));
        for name in ["Secretary", "Privateers", "Admiralty", "Dogma", "Fragments", "Game Trail", "Primates", "Gmork"] {
            assert!(!names_a_secret(name), "{name}");
        }
    }

    #[test]
    fn plain_text_loses_only_what_is_marked() {
        for (typed, public) in [
            ("Tall %% a spy %%, and thin.", "Tall, and thin."),
            ("Tall <!-- a\nspy --> and thin", "Tall and thin"),
            ("Tall %% a spy", "Tall"),
            ("Tall.\n> [!gm] A spy\n> for Jagreen\n\nThin.", "Tall.\n\nThin."),
            ("Tall <span hidden>spy</span>", "Tall"),
            ("POW < 10, 50% of <b>them</b> [secret]", "POW < 10, 50% of <b>them</b> [secret]"),
        ] {
            assert_eq!(public_text(typed), public);
        }
    }
}
