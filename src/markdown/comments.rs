//! Takes `%% … %%` and `<!-- … -->` out of the text before it is parsed, since either may span blocks.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::diagnostic::{Diagnostic, Result, Source};

/// Stands for a `|` inside a wikilink, where a table would cut the cell.
pub const PIPE: char = '\u{1f}';

pub struct Prepared {
    pub text: String,
    /// From each of these offsets in `text` on, the source is so many bytes further along.
    shifts: Vec<(usize, isize)>,
}

impl Prepared {
    /// `shown` keeps each comment's text, between brackets.
    pub fn new(source: &Source, start: usize, shown: bool) -> Result<Self> {
        let whole = &*source.text;
        let mut prepared = Self { text: String::with_capacity(whole.len() - start), shifts: vec![(0, start as isize)] };
        let mut from = start;
        for (comment, inside) in comments(source, start)? {
            prepared.text.push_str(&whole[from..comment.start]);
            from = comment.end;
            if shown {
                prepared.text.extend(["\u{2039}", &whole[inside].replace("%%", "").replace("<!--", ""), "\u{203a}"]);
            } else {
                // A comment on lines of its own goes with its line end: a blank line would end a secret callout early.
                let line_start = prepared.text.trim_end_matches([' ', '\t']);
                let line_end = whole[from..].trim_start_matches([' ', '\t', '\r']);
                if (line_start.is_empty() || line_start.ends_with('\n')) && line_end.starts_with('\n') {
                    prepared.text.truncate(line_start.len());
                    from = whole.len() - line_end.len() + 1;
                }
            }
            prepared.shifts.push((prepared.text.len(), from as isize - prepared.text.len() as isize));
        }
        prepared.text.push_str(&whole[from..]);
        prepared.protect_wikilinks();
        Ok(prepared)
    }

    fn protect_wikilinks(&mut self) {
        if !self.text.contains("[[") {
            return;
        }
        let protected = self.text.split_inclusive("]]").map(|piece| {
            match piece.rfind("[[").filter(|&open| piece.ends_with("]]") && !piece[open..].contains('\n')) {
                Some(open) => {
                    format!("{}{}", &piece[..open], piece[open..].replace('|', PIPE.encode_utf8(&mut [0; 4])))
                }
                None => piece.to_owned(),
            }
        });
        self.text = protected.collect();
    }

    pub fn source_offset(&self, offset: usize) -> usize {
        let shift = self.shifts[self.shifts.partition_point(|&(from, _)| from <= offset).max(1) - 1].1;
        offset.saturating_add_signed(shift)
    }
}

/// Each comment, and the text inside it.
fn comments(source: &Source, start: usize) -> Result<Vec<(Range<usize>, Range<usize>)>> {
    let text = &source.text[start..];
    let mut marks: Vec<(usize, &str)> = ["%%", "<!--", "-->"]
        .into_iter()
        .flat_map(|mark| memchr::memmem::find_iter(text.as_bytes(), mark).map(move |at| (at, mark)))
        .collect();
    if marks.iter().all(|&(_, mark)| mark == "-->") {
        return Ok(Vec::new());
    }
    marks.sort_unstable();
    // An indented block is not counted as code: GMs indent without meaning anything by it.
    let is_code =
        |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
    let code: Vec<Range<usize>> =
        Parser::new(text).into_offset_iter().filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect();
    let in_code =
        |at: usize| code.get(code.partition_point(|range| range.end <= at)).is_some_and(|range| range.start <= at);
    let mut marks = marks.into_iter().filter(|&(at, _)| !in_code(at)).map(|(at, mark)| (start + at, mark));

    let mut found = Vec::new();
    while let Some((open, opener)) = marks.find(|&(_, mark)| mark != "-->") {
        let closer = if opener == "%%" { "%%" } else { "-->" };
        let Some((close, _)) = marks.find(|&(at, mark)| mark == closer && at >= open + opener.len()) else {
            let unclosed = Diagnostic::new(format!("this {opener} is never closed, so it is unclear what is secret"));
            return Err(unclosed.hint(format!("end the comment with {closer}")).at(source, open).into());
        };
        found.push((open..close + closer.len(), open + opener.len()..close));
    }
    Ok(found)
}
