//! The threads and the progress bar of the commands that play many matches.

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, Result};

/// The flag of every command that plays many matches.
#[derive(clap::Args)]
pub struct JobsArgs {
    /// How many matches to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
}

impl JobsArgs {
    /// Creates the threads on which matches will be played. It must come before any parallel work.
    pub fn init_thread_pool(&self) -> Result {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        pool.build_global().map_err(|cause| Failure::new(format!("cannot start the threads: {cause}")))
    }
}

/// Returns a bar that counts matches on standard error. It is shown only on a terminal.
pub fn bar(matches: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    ProgressBar::new(matches)
        .with_style(style.expect("the template is valid"))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
