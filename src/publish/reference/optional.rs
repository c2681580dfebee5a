//! The parts of a built-in page that belong to an optional rule: `{if sanity: these words|or these}` within a line, and
//! whole lines between `{if sanity}` and `{end}`.

use crate::base::choice::Choice;
use crate::table::OptionalRule;

pub fn as_played(page: &str, rules_off: &[OptionalRule]) -> String {
    let (mut played, mut is_left_out) = (String::with_capacity(page.len()), false);
    for line in page.split_inclusive('\n') {
        let marker = line.trim().strip_prefix('{').and_then(|inside| inside.strip_suffix('}'));
        match marker.and_then(|marker| OptionalRule::named(marker.strip_prefix("if ")?)) {
            Some(rule) => is_left_out = rules_off.contains(&rule),
            None if marker == Some("end") => is_left_out = false,
            None if is_left_out => {}
            None => push_line(line, rules_off, &mut played),
        }
    }
    played
}

fn push_line(mut rest: &str, rules_off: &[OptionalRule], played: &mut String) {
    while let Some((before, mut inside)) = rest.split_once('{') {
        played.push_str(before);
        rest = inside;
        let Some((rule, (texts, after))) = OptionalRule::opening(&mut inside).zip(inside.split_once('}')) else {
            played.push('{');
            continue;
        };
        let (with, without) = texts.split_once('|').unwrap_or((texts, ""));
        played.push_str(if rules_off.contains(&rule) { without } else { with });
        rest = after;
    }
    played.push_str(rest);
}
