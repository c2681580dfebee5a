//! Results that are not things: rolls, odds, a procedure's working and a fight's outcome.

use serde::Serialize;
use tera::Context;

use super::document::add_looks;
use super::filters::wrapped;
use super::{Engine, Format, Medium, Options, Rendered, Templates, Terminal, csv, seal};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::words;
use crate::dice::{Chance, Odds, probability};
use crate::game::play::rolls::{Rollable, Rolled};

/// A chart with more bars than this gathers neighbouring totals into one.
const MOST_BARS: usize = 100;

pub fn json(value: &impl Serialize) -> Rendered {
    let mut bytes = serde_json::to_vec_pretty(value).expect("results have only text keys");
    bytes.push(b'\n');
    Rendered { bytes, warnings: Vec::new() }
}

pub fn text(text: String) -> Rendered {
    Rendered { bytes: text.into_bytes(), warnings: Vec::new() }
}

/// Each wrapped to the terminal's width.
pub fn lines(lines: &[String], terminal: Terminal) -> String {
    lines.iter().map(|line| wrapped(&words::printable(line), terminal) + "\n").collect()
}

pub fn only(formats: &str) -> crate::base::diagnostic::Error {
    Diagnostic::new(format!("this is written as {formats}")).into()
}

/// A report through the template of that name, in the terminal's folder or HTML's.
pub fn through_template(
    name: &str,
    mut context: Context,
    medium: Medium,
    templates: &Templates,
    options: &Options,
) -> Result<Rendered> {
    let engine = Engine::for_options(templates, medium, options, &["reports"])?;
    if medium == Medium::Html {
        add_looks(&mut context, templates, options)?;
    }
    let page = engine.render(&medium.template(&format!("reports/{name}")), &context)?.into_bytes();
    Ok(Rendered {
        bytes: if medium == Medium::Html { seal::seal_html(page, options.view) } else { page },
        warnings: Vec::new(),
    })
}

pub fn rolls(rolls: &[Rolled], format: Format) -> Result<Rendered> {
    let width = rolls.iter().map(|rolled| rolled.roll.to_string().len()).max().unwrap_or(0);
    let line = |Rolled { roll, text }: &Rolled| {
        if *text == roll.to_string() {
            format!("{roll}\n")
        } else {
            format!("{roll:>width$}  {}\n", words::printable(text))
        }
    };
    let row = |rolled: &Rolled| [rolled.roll.to_string(), csv::as_text(&rolled.text)];
    match format {
        Format::Text => Ok(text(rolls.iter().map(line).collect())),
        Format::Json => Ok(json(&rolls)),
        Format::Csv => Ok(Rendered {
            bytes: csv::table(std::iter::once(["roll".into(), "text".into()]).chain(rolls.iter().map(row)))?,
            warnings: Vec::new(),
        }),
        _ => Err(only("text, JSON or CSV")),
    }
}

#[derive(Serialize)]
struct Likelihood {
    value: serde_json::Value,
    probability: f64,
    /// The exact chance is `ways` in `out_of`. They are text, since they can be too long for a JSON number.
    #[serde(skip_serializing_if = "Option::is_none")]
    ways: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    out_of: Option<String>,
}

impl Likelihood {
    fn new(value: impl Into<serde_json::Value>, chance: &Chance) -> Self {
        /// Longer fractions would make the file a hundred times its size, and tell a reader nothing.
        const LONGEST_EXACT: u64 = 256;
        let exact = |number: &num_bigint::BigUint| (chance.denom().bits() <= LONGEST_EXACT).then(|| number.to_string());
        Self {
            value: value.into(),
            probability: probability(chance),
            ways: exact(chance.numer()),
            out_of: exact(chance.denom()),
        }
    }
}

#[derive(Serialize)]
struct Bar {
    label: String,
    probability: f64,
    /// Of rolling this or less.
    at_most: Option<f64>,
}

/// With `follow`, a table's nested tables are worked through to their results.
pub fn odds(
    rollable: &Rollable,
    follow: bool,
    format: Format,
    templates: &Templates,
    options: &Options,
) -> Result<Rendered> {
    let mut context = Context::new();
    let bars: Vec<Bar> = match *rollable {
        Rollable::Dice(dice) => {
            let odds = Odds::of(dice)?;
            if format == Format::Json {
                return Ok(json(
                    &odds.totals().map(|total| Likelihood::new(total, &odds.chance(total, total))).collect::<Vec<_>>(),
                ));
            }
            context.insert("mean", &((odds.mean() * 1e4).round() / 1e4));
            dice_bars(&odds)
        }
        Rollable::Table(table, tables) => {
            let results = tables.results(table, follow)?;
            if format == Format::Json {
                return Ok(json(
                    &results.iter().map(|(text, chance)| Likelihood::new(text.as_str(), chance)).collect::<Vec<_>>(),
                ));
            }
            results
                .into_iter()
                .map(|(label, chance)| Bar { label, probability: probability(&chance), at_most: None })
                .collect()
        }
    };
    context.insert("title", &rollable.title());
    context.insert("likeliest", &bars.iter().map(|bar| bar.probability).fold(0.0, f64::max));
    context.insert("bars", &bars);
    let medium = format
        .medium(options.terminal)
        .filter(|medium| matches!(medium, Medium::Text(_) | Medium::Html))
        .ok_or_else(|| only("text, HTML or JSON"))?;
    through_template("odds", context, medium, templates, options)
}

fn dice_bars(odds: &Odds) -> Vec<Bar> {
    /// Of a long chart, each tail that holds less than this is one bar.
    const NEGLIGIBLE: f64 = 0.0005;
    let totals: Vec<i64> = odds.totals().collect();
    let at_most = |total: i64| probability(&odds.chance(totals[0], total));
    let ends = [NEGLIGIBLE, 1.0 - NEGLIGIBLE].map(|share| totals.partition_point(|&total| at_most(total) < share));
    let (start, end) =
        if totals.len() > MOST_BARS { (ends[0], (ends[1] + 1).min(totals.len())) } else { (0, totals.len()) };
    let size = if end - start > MOST_BARS { (end - start).div_ceil(MOST_BARS / 3) } else { 1 };
    let groups = [&totals[..start]]
        .into_iter()
        .chain(totals[start..end].chunks(size))
        .chain([&totals[end..]])
        .filter(|group| !group.is_empty());
    let bar = |group: &[i64]| {
        let range = crate::table::Range { low: group[0], high: group[group.len() - 1] };
        Bar {
            label: range.to_string(),
            probability: probability(&odds.chance(range.low, range.high)),
            at_most: Some(at_most(range.high)),
        }
    };
    groups.map(bar).collect()
}
