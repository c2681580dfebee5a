//! Takes the names of secret pages out of a text before it is parsed, wherever in it they stand.

use crate::diagnostic::{Diagnostic, Source};
use crate::table::WITHHELD;
use crate::words;

/// Each `[[link]]` to a name that `is_secret` becomes its label, or “…” if the label would give the name away, and each
/// such embed goes. Returns a warning for each “…”.
pub fn secret_links(source: &mut Source, is_secret: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    let (text, mut redacted, mut copied, mut warnings) = (&*source.text, String::new(), 0, Vec::new());
    let mut searched = 0;
    for close in memchr::memmem::find_iter(text.as_bytes(), "]]") {
        let start = std::mem::replace(&mut searched, close + 2);
        let Some(open) =
            text[start..close].rfind("[[").map(|open| start + open).filter(|&open| !text[open..close].contains('\n'))
        else {
            continue;
        };
        let (target, label) = text[open + 2..close].split_once('|').unwrap_or((&text[open + 2..close], ""));
        let name = target.split(['#', '^']).next().unwrap_or(target).trim_end_matches('\\').trim();
        if name.is_empty() || !is_secret(name) {
            continue;
        }
        let is_embed = text[..open].ends_with('!');
        redacted.push_str(&text[copied..open - usize::from(is_embed)]);
        copied = close + 2;
        if is_embed {
            continue;
        }
        let is_safe = !label.trim().is_empty() && !words::key(label).contains(&words::key(super::stem(name)));
        redacted.push_str(if is_safe { label } else { WITHHELD });
        warnings.extend(
            (!is_safe && warnings.len() < crate::diagnostic::MOST_REPORTED).then(|| withheld(name).at(source, open)),
        );
    }
    if copied > 0 {
        source.text = (redacted + &text[copied..]).into();
    }
    warnings
}

pub fn withheld(name: &str) -> Diagnostic {
    Diagnostic::new(format!("“{name}” is secret, so the link is shown as “{WITHHELD}”"))
        .hint("give it words that the players may read, as in [[Page|a stranger]]")
}
