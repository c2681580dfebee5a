//! A count of the work done, shown on a terminal once the work has lasted a second.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Until this is called, the rest of the module does nothing.
pub fn watch() {
    if !std::io::stderr().is_terminal() {
        return;
    }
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

pub fn report(done: usize, total: usize) {
    if let Some(bar) = BAR.get() {
        bar.set_message(format!("({done} of {total})"));
    }
}

/// Before anything else is written to the terminal.
pub fn end() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}
