//! Playing many games on many cores, with a progress bar.

use std::num::NonZeroUsize;

use anyhow::Context;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::typed;

#[derive(Args)]
pub struct Cores {
    /// How many cores to use; the result is the same for any [default: all]
    #[arg(long, value_name = "N", value_parser = typed::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
}

impl Cores {
    /// `work` is handed a function to tell how many more of the `total` are done.
    pub fn run<T: Send>(
        &self,
        total: u64,
        unit: &'static str,
        work: impl FnOnce(&(dyn Fn(u64) -> bool + Sync)) -> Option<T> + Send,
    ) -> anyhow::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get)).build()?;
        let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} {msg}, {eta} left")?;
        let bar = ProgressBar::new(total).with_style(style).with_message(unit);
        let done = pool.install(|| {
            work(&|more| {
                bar.inc(more);
                true
            })
        });
        bar.finish_and_clear();
        done.context("the work stopped early")
    }
}
