//! Messages, the size of the window, and a count of the work done once it has lasted a second.

use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::base::diagnostic::{Diagnostic, Error, MOST_REPORTED};
use crate::base::progress;
use crate::render::Terminal;

const WIDEST_TEXT: usize = 100;

static BAR: OnceLock<ProgressBar> = OnceLock::new();

pub fn watch_progress() {
    if !std::io::stderr().is_terminal() {
        return;
    }
    progress::WATCHER.get_or_init(|| show_progress);
    let bar = BAR.get_or_init(ProgressBar::hidden);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(1));
        if !bar.is_finished() {
            bar.set_style(
                ProgressStyle::with_template("{spinner} Working, {elapsed} {msg}").expect("the template is fixed"),
            );
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
}

fn show_progress(done: usize, total: usize) {
    if let Some(bar) = BAR.get() {
        bar.set_message(format!("({done} of {total})"));
    }
}

/// Before anything else is written to the terminal.
pub fn end_progress() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}

pub fn report(error: &Error) {
    error.0.iter().for_each(|found| say("error:", AnsiColor::Red, found));
    if error.is_full() {
        tell("There may be more; mend these and run it again.");
    }
}

pub fn warn_of(warnings: &[Diagnostic]) {
    warnings.iter().take(MOST_REPORTED).for_each(warn);
    if warnings.len() > MOST_REPORTED {
        tell(&format!("and {} more warnings", warnings.len() - MOST_REPORTED));
    }
}

pub fn warn(found: &Diagnostic) {
    say("warning:", AnsiColor::Yellow, found);
}

fn say(label: &str, color: AnsiColor, found: &Diagnostic) {
    end_progress();
    let style = color.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#} {found}");
}

/// A word for the GM, apart from the results.
pub fn tell(message: &str) {
    end_progress();
    let _ = writeln!(anstream::stderr(), "{}", crate::base::words::printable(message));
}

pub fn of_output() -> Terminal {
    let color = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    let size = terminal_size::terminal_size_of(std::io::stdout());
    Terminal {
        width: size.map_or(Terminal::default().width, |(width, _)| usize::from(width.0).clamp(30, WIDEST_TEXT)),
        color,
    }
}

pub fn is_output() -> bool {
    std::io::stdout().is_terminal()
}
