//! The marks by which a GM keeps something from the players. Where a mark might mean secret, it does.

mod asides;

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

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
/// Unlike “secret”, these are seldom a part of the story.
const ROLES: [&str; 6] = ["gm", "gms", "dm", "dms", "spoiler", "spoilers"];
/// A slip in typing one of these still counts in a key or a callout.
const LONG_WORDS: [&str; 3] = ["secret", "secrets", "private"];

/// Whom an output is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Gm,
    Player,
}

/// In lower case, cut at anything but a letter and where capitals start a word, as in `GMNotes`.
fn words_of(name: &str) -> Vec<String> {
    // An emoji has a name in plain letters too, which is no part of the title.
    let plain = |c: char| {
        if c.is_alphabetic() {
            deunicode::deunicode_char(c).unwrap_or(" ")
        } else if is_combining_mark(c) {
            ""
        } else {
            " "
        }
    };
    let letters: Vec<char> = name.chars().take(512).flat_map(|c| plain(c).chars()).collect();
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

/// Whether the title of a file, a callout or a column marks it: “Secret: he lies” and “Map (DM version)” do, and
/// “Ask your GM” does not.
pub fn is_a_secret_title(title: &str) -> bool {
    let words = words_of(title);
    let is_spoken_of = |at: usize| at > 0 && ["the", "a", "your", "our", "no"].contains(&words[at - 1].as_str());
    words.iter().any(|word| is_secret_word(word))
        && (words.iter().enumerate().any(|(at, word)| ROLES.contains(&word.as_str()) && !is_spoken_of(at))
            || title.replace(" - ", ":").split(['(', ')', '[', ']', ':', '–', '—']).any(is_a_label))
}

/// The offset of each `#tag` that marks a secret.
pub fn tags_in(text: &str) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'#', text.as_bytes()).filter(move |&at| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let name =
            after.split(|c: char| c.is_whitespace() || "#[](){}<>,;:!?\"*`|=".contains(c)).next().unwrap_or_default();
        // In a link or an address it names a heading.
        let is_a_place = || {
            before.ends_with(|c: char| c.is_alphanumeric() || "#&/\\=".contains(c))
                || ["[[", "](", "=\"", "='", "]: "].iter().any(|opening| before.ends_with(opening))
                || after.split(['\n', '[', '#']).next().is_some_and(|rest| rest.contains("]]"))
        };
        !name.is_empty() && !is_a_place() && names_a_secret(name)
    })
}

/// The offset, key and value of each of Dataview's fields, such as `secret:: true`.
pub fn fields_in(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    const NEAR: usize = 80;
    memchr::memmem::find_iter(text.as_bytes(), "::").filter_map(move |at| {
        let key = text[text.ceil_char_boundary(at.saturating_sub(NEAR))..at].rsplit(['\n', '[', '(']).next()?;
        Some((at, key, text[at + 2..text.floor_char_boundary(at + NEAR)].split(['\n', ']', ')']).next()?.trim()))
    })
}

/// Where a secret callout is named within a line, however it was mistyped.
pub fn callout_in(line: &str) -> Option<usize> {
    const LONGEST_NAME: usize = 80;
    if line.trim_start().strip_prefix(":::").is_some_and(is_a_mark) {
        return Some(0);
    }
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
            is_a_mark(name) || is_a_secret_title(after.lines().next().unwrap_or_default())
        } else {
            !is_link && (is_quoted || before.ends_with('!')) && is_a_mark(name)
        }
    })
}

/// A text that is not Markdown, as the players may read it. A comment that is never closed runs to its end, a secret
/// callout to the end of its paragraph, and a tag marks all of it.
pub fn public_text(text: &str) -> Cow<'_, str> {
    if !may_hold_marks(text.as_bytes()) {
        return text.into();
    }
    if tags_in(text).next().is_some() || fields_in(text).any(|(_, key, _)| is_a_mark(key)) {
        return "".into();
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

/// Which columns a table's first line marks, unless it starts with a roll and so is no header.
pub fn secret_columns(first_line: &[String]) -> Vec<bool> {
    let is_a_roll = |cell: &&String| cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(['d', 'D']);
    let has_header = first_line.first().filter(is_a_roll).is_none();
    first_line.iter().map(|heading| has_header && is_a_secret_title(heading)).collect()
}

pub fn drop_columns<T>(cells: &mut Vec<T>, is_secret: &[bool]) {
    // A cell beyond the header's is the rest of the last.
    let mut is_secret = is_secret.iter().chain(is_secret.last().into_iter().cycle());
    cells.retain(|_| is_secret.next() != Some(&true));
}

/// A quick test that most texts fail.
pub fn may_hold_marks(text: &[u8]) -> bool {
    memchr::memchr3(b'<', b'>', b'#', text).is_some()
        || ["%%", "[!", "[ !", "![", "::"].iter().any(|mark| memchr::memmem::find(text, mark.as_bytes()).is_some())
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
    fn a_title_is_a_mark_only_where_it_says_so() {
        let marked = [
            "🔒 GM only",
            "Spoilers ⚠️",
            "Secret: he lies",
            "Bob - secrets",
            "Map (DM version)",
            "map-gm",
            "For the GM",
        ];
        marked.iter().for_each(|title| assert!(is_a_secret_title(title), "{title}"));
        for title in ["The Secret Door", "Ask your GM", "Hidden Valley", "Private Baldo", "No spoilers here", ""] {
            assert!(!is_a_secret_title(title), "{title}");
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
