//! Takes the secrets out of a text before it is parsed, since a comment may span blocks, and a callout may define links
//! for the rest of the page.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag};

use super::parse::OPTIONS;
use super::{Readers, inlines};
use crate::base::diagnostic::{Diagnostic, MOST_REPORTED, Result, Source};
use crate::base::secrecy::{self, Aside, Unclosed};
use crate::base::words;
use crate::table::WITHHELD;

/// Stands for a `|` inside a wikilink, where a table would cut the cell.
pub const PIPE: char = '\u{1f}';
/// A fenced block in any other language is a plugin's, and what it holds was never meant to be read as it stands.
const LANGUAGES: [&str; 30] = [
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "none",
    "code",
    "ascii",
    "md",
    "markdown",
    "toml",
    "yaml",
    "yml",
    "json",
    "csv",
    "ini",
    "xml",
    "html",
    "css",
    "js",
    "javascript",
    "python",
    "py",
    "rust",
    "sh",
    "bash",
    "shell",
    "console",
    "powershell",
    "diff",
];

/// Something that the players' text is without, and that the GM may have meant them to have.
#[derive(Debug, Clone)]
pub struct Cut {
    pub offset: usize,
    pub name: String,
    pub kind: CutKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CutKind {
    Embed,
    /// It had no words but the secret name.
    Link,
    Plugin,
    /// It was marked only by its title, or by a callout that was mistyped.
    Guess,
}

pub struct Prepared {
    pub text: String,
    pub cuts: Vec<Cut>,
    /// For each round of changes: from each of these offsets on, the text before was so many bytes further along.
    shifts: Vec<Vec<(usize, isize)>>,
}

type Rewrite = (Range<usize>, String);

pub(super) fn is_a_plugins(block: &CodeBlockKind) -> bool {
    matches!(block, CodeBlockKind::Fenced(info) if !LANGUAGES.contains(&info.trim().to_lowercase().as_str()))
}

/// From the source of a quote.
pub(super) fn is_secret_callout(quote: &str) -> bool {
    let line = quote.lines().next().unwrap_or_default();
    let is_first = |at: usize| line[..at].matches('>').count() == 1 && !line[..at].contains(char::is_alphanumeric);
    secrecy::callout_in(line).is_some_and(is_first)
}

/// Whether an offset is in code that was meant as code. GMs indent without meaning anything by it, forget to close a
/// fence, and type a backtick for an apostrophe.
pub(super) fn code_in(text: &str) -> impl Fn(usize) -> bool + use<> {
    let is_meant = |(event, range): &(Event, Range<usize>)| match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
            let block = text[range.clone()].trim();
            block.contains('\n') && block.get(..3).is_some_and(|fence| block.ends_with(fence))
        }
        Event::Code(code) => {
            let is_word = |c: char| c.is_alphanumeric();
            let holds_more = |aside: &Aside| aside.whole.len() < code.len();
            !text[range.clone()].contains('\n')
                && !text[..range.start].ends_with(is_word)
                && !text[range.end..].starts_with(is_word)
                && !secrecy::asides(code, None).0.iter().any(holds_more)
        }
        _ => false,
    };
    let has_any = text.contains('`') || text.contains("~~~");
    let events = Parser::new_ext(if has_any { text } else { "" }, OPTIONS).into_offset_iter();
    let code: Vec<Range<usize>> = events.filter(is_meant).map(|(_, range)| range).collect();
    move |at| code.get(code.partition_point(|range| range.end <= at)).is_some_and(|range| range.start <= at)
}

impl Prepared {
    pub fn markdown(source: &Source, start: usize, readers: Readers) -> Result<Self> {
        let mut prepared = Self::from(source, start);
        prepared.take_asides(source, readers, true)?;
        prepared.take_blocks(source, readers)?;
        prepared.take_wikilinks(readers);
        prepared.protect_wikilinks();
        Ok(prepared)
    }

    /// For CSV and lists, where a comment may hold a separator or a line end.
    pub fn plain(source: &Source, readers: Readers) -> Result<Self> {
        let mut prepared = Self::from(source, 0);
        if let Readers::Players(_) = readers {
            prepared.take_asides(source, readers, false)?;
            prepared.take_wikilinks(readers);
        }
        Ok(prepared)
    }

    fn from(source: &Source, start: usize) -> Self {
        Self { text: source.text[start..].to_owned(), cuts: Vec::new(), shifts: vec![vec![(0, start as isize)]] }
    }

    pub fn source_offset(&self, offset: usize) -> usize {
        self.shifts.iter().rev().fold(offset, |offset, shifts| {
            offset.saturating_add_signed(shifts[shifts.partition_point(|&(from, _)| from <= offset).max(1) - 1].1)
        })
    }

    /// `changes` are in order, and do not overlap.
    fn change(&mut self, changes: Vec<Rewrite>) {
        if changes.is_empty() {
            return;
        }
        let (mut text, mut shifts, mut from) = (String::with_capacity(self.text.len()), vec![(0, 0)], 0);
        for (range, new) in changes {
            text.extend([&self.text[from..range.start], &new]);
            from = range.end;
            shifts.push((text.len(), from as isize - text.len() as isize));
        }
        self.text = text + &self.text[from..];
        self.shifts.push(shifts);
    }

    fn take_asides(&mut self, source: &Source, readers: Readers, has_code: bool) -> Result<()> {
        let text = &self.text;
        if !text.contains("%%") && !text.contains('<') {
            return Ok(());
        }
        let is_code = has_code.then(|| code_in(text));
        let (asides, unclosed) = secrecy::asides(text, is_code.as_ref().map(|is_code| is_code as _));
        if let Some(Unclosed { at, opener, closer }) = unclosed {
            let opener = words::shorten(&opener);
            let found = Diagnostic::new(format!("this {opener} is never closed, so it is unclear what is secret"));
            return Err(found.hint(format!("end it with {closer}")).at(source, self.source_offset(at)).into());
        }
        let (mut changes, mut from, mut is_line_empty) = (Vec::new(), 0, true);
        for Aside { mut whole, inside } in asides {
            if let Readers::Gm { comments: true } = readers {
                let inside = text[inside].replace("%%", "").replace("<!--", "");
                changes.push((whole, format!("\u{2039}{inside}\u{203a}")));
                continue;
            }
            // A comment on lines of its own goes with its line end: a blank line would end a secret callout early.
            let before = text[from..whole.start].trim_end_matches([' ', '\t']);
            let after = text[whole.end..].trim_start_matches([' ', '\t', '\r']);
            is_line_empty = before.ends_with('\n') || (before.is_empty() && is_line_empty);
            if is_line_empty && after.starts_with('\n') {
                whole = from + before.len()..text.len() - after.len() + 1;
            }
            from = whole.end;
            changes.push((whole, String::new()));
        }
        self.change(changes);
        Ok(())
    }

    /// Secret callouts and sections, plugins' blocks, and Markdown's own links to secrets.
    fn take_blocks(&mut self, source: &Source, readers: Readers) -> Result<()> {
        let text = &self.text;
        let mut offset = 0;
        let named = text.split_inclusive('\n').filter_map(|line| {
            offset += line.len();
            Some(offset - line.len() + secrecy::callout_in(line)?)
        });
        let callouts: Vec<usize> = named.collect();
        let may_hold_more = || ["```", "~~~", "](", "]:"].iter().any(|mark| text.contains(mark));
        let has_section = || text.lines().any(|line| line.trim_start().starts_with('#') && secrecy::is_a_label(line));
        if callouts.is_empty() && !(matches!(readers, Readers::Players(_)) && (may_hold_more() || has_section())) {
            return Ok(());
        }
        let (mut changes, mut cuts, mut strays) = (Vec::<Rewrite>::new(), Vec::new(), Vec::new());
        // The level of the secret heading whose section is being cut, and how deep the events are nested.
        let (mut section, mut depth) = (None, 0);
        for (event, mut range) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
            let Event::Start(tag) = event else { continue };
            if let (Tag::Heading { level, .. }, Some((cut, _)), 1) = (&tag, changes.last_mut(), depth)
                && section.take_if(|section| level <= section).is_some()
            {
                cut.end = range.start;
            }
            let (offset, written) = (range.start, &text[range.clone()]);
            let first_line = written.lines().next().unwrap_or_default().trim();
            let line_end = || if written.ends_with('\n') { "\n" } else { "" }.to_owned();
            let mut cut = |name: &str, kind| cuts.push(Cut { offset, name: name.into(), kind });
            let new = match &tag {
                _ if changes.last().is_some_and(|(last, _)| offset < last.end) => continue,
                Tag::Heading { level, .. } if depth == 1 && secrecy::is_a_label(first_line) => {
                    cut(first_line, CutKind::Guess);
                    (section, range.end) = (Some(*level), text.len());
                    String::new()
                }
                Tag::BlockQuote(_) if is_secret_callout(written) => {
                    let kind = first_line.split_once("[!").and_then(|(_, rest)| rest.split(']').next());
                    if !kind.is_some_and(secrecy::names_a_secret) {
                        cut(first_line, CutKind::Guess);
                    }
                    // A blank line has come between it and its text.
                    let is_empty =
                        written.trim() == first_line && first_line.trim_end_matches(['+', '-']).ends_with(']');
                    let next = text[range.end..].trim_start().lines().next().unwrap_or_default();
                    strays.extend((is_empty && next.starts_with('>') && !next.contains("[!")).then_some(offset));
                    line_end()
                }
                Tag::CodeBlock(kind) if is_a_plugins(kind) => {
                    // A block within it has closed it early.
                    let opens_another =
                        |line: &str| line.strip_prefix("```").is_some_and(|info| info.starts_with(char::is_alphabetic));
                    let is_cut_short = !first_line.starts_with("````")
                        && first_line.starts_with('`')
                        && written.lines().skip(1).any(opens_another);
                    strays.extend((is_cut_short && secrecy::is_a_mark(first_line)).then_some(offset));
                    cut(first_line, CutKind::Plugin);
                    line_end()
                }
                Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }
                    if !matches!(link_type, LinkType::WikiLink { .. }) =>
                {
                    let label = written.rfind("](").or(written.rfind("][")).and_then(|end| written.get(1..end));
                    let is_embed = matches!(tag, Tag::Image { .. });
                    let label = label.filter(|label| !label.contains('[')).unwrap_or_default();
                    let Some(new) = stand_in(&inlines::target_of(dest_url), label, is_embed, readers, cut) else {
                        continue;
                    };
                    new
                }
                _ => continue,
            };
            changes.push((range, new));
        }
        // Text that names a secret callout without being one was surely meant to be.
        let is_cut = |at: usize| {
            changes
                .get(changes.partition_point(|(range, _)| range.end <= at))
                .is_some_and(|(range, _)| range.start <= at)
        };
        let uncut: Vec<usize> = callouts.into_iter().filter(|&at| !is_cut(at)).collect();
        let is_code = code_in(if uncut.is_empty() { "" } else { text });
        if let Some(stray) = strays.into_iter().chain(uncut.into_iter().filter(|&at| !is_code(at))).min() {
            return Err(Diagnostic::new(
                "it is unclear where this secret callout starts or ends, so nothing was published",
            )
            .hint("after a blank line, start it with > [!secret] and put > before each of its lines")
            .at(source, self.source_offset(stray))
            .into());
        }
        if let Readers::Players(_) = readers {
            self.note(cuts);
            self.change(changes);
        }
        Ok(())
    }

    /// Wherever they stand: in HTML, in code and in Dice Roller's formulas too.
    fn take_wikilinks(&mut self, readers: Readers) {
        let (text, mut changes, mut cuts) = (&self.text, Vec::new(), Vec::new());
        for link in wikilinks(text) {
            let inside = &text[link.start + 2..link.end - 2];
            let (target, label) = inside.split_once('|').unwrap_or((inside, ""));
            let is_embed = text[..link.start].ends_with('!');
            let cut = |name: &str, kind| cuts.push(Cut { offset: link.start, name: name.into(), kind });
            let new = stand_in(target, label, is_embed, readers, cut);
            changes.extend(new.map(|new| (link.start - usize::from(is_embed)..link.end, new)));
        }
        self.note(cuts);
        self.change(changes);
    }

    fn note(&mut self, cuts: Vec<Cut>) {
        for cut in cuts.into_iter().take(MOST_REPORTED) {
            self.cuts.push(Cut { offset: self.source_offset(cut.offset), ..cut });
        }
    }

    fn protect_wikilinks(&mut self) {
        let protect = |link: Range<usize>| {
            let written = Some(&self.text[link.clone()]).filter(|written| written.contains('|'))?;
            Some((link, written.replace('|', PIPE.encode_utf8(&mut [0; 4]))))
        };
        self.change(wikilinks(&self.text).filter_map(protect).collect());
    }
}

fn wikilinks(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut searched = 0;
    memchr::memmem::find_iter(text.as_bytes(), "]]").filter_map(move |close| {
        let start = std::mem::replace(&mut searched, close + 2);
        let open = start + text[start..close].rfind("[[")?;
        (!text[open..close].contains('\n')).then_some(open..close + 2)
    })
}

/// What takes the place of a link or an embed, if it leads to a secret: its label, unless that would give the name away.
fn stand_in(
    target: &str,
    label: &str,
    is_embed: bool,
    readers: Readers,
    mut cut: impl FnMut(&str, CutKind),
) -> Option<String> {
    let Readers::Players(is_secret) = readers else { return None };
    let name = target.split(['#', '^']).next().unwrap_or(target).trim_end_matches('\\').trim();
    if name.is_empty() || super::is_external(name) || !is_secret(name) {
        return None;
    }
    let file = name.rsplit('/').next().unwrap_or(name);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    Some(if is_embed {
        cut(name, CutKind::Embed);
        String::new()
    } else if label.trim().is_empty() || words::key(label).contains(&words::key(stem)) {
        cut(name, CutKind::Link);
        WITHHELD.into()
    } else {
        label.into()
    })
}

/// A short text that is not Markdown, such as a field of a saved file, as the players may read it.
pub fn public_text(text: &str, is_secret: &dyn Fn(&str) -> bool) -> String {
    let mut prepared = Prepared { text: secrecy::public_text(text).into_owned(), cuts: Vec::new(), shifts: Vec::new() };
    prepared.take_wikilinks(Readers::Players(is_secret));
    prepared.text
}
