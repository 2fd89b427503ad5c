//! A progress bar on standard error. It is drawn only on a terminal, and leaves no trace.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) fn bar(length: usize, noun: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("[{bar:30}] {pos}/{len} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length as u64).with_style(style.progress_chars("=> "));
    let bar = bar.with_message(noun).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}

/// For work whose length is not known beforehand.
pub(super) fn counter(noun: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} {msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length().with_style(style).with_message(noun).with_finish(ProgressFinish::AndClear)
}
