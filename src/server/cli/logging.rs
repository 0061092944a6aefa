//! The server's log: JSON lines.
//!
//! Another thread writes them, so a reader of the log that falls behind loses lines but holds up no game.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc;
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const MAX_WAITING_LINES: usize = 8192;
const PAUSE_BETWEEN_BATCHES: Duration = Duration::from_millis(5);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(1);

/// Dropping it writes what is waiting.
pub struct Log(Option<WorkerGuard>);

impl Drop for Log {
    /// A guard whose reader is stuck says so on standard output, which may be the same full pipe.
    fn drop(&mut self) {
        let (guard, (done, flushed)) = (self.0.take(), mpsc::channel::<()>());
        std::thread::spawn(move || drop((guard, done)));
        let _ = flushed.recv_timeout(PATIENCE_AT_EXIT);
    }
}

/// Lets lines gather after each flush. Waking the writer's thread for every line costs more than writing the line.
struct Batches<W: Write>(BufWriter<W>);

impl<W: Write> Write for Batches<W> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        std::thread::sleep(PAUSE_BETWEEN_BATCHES);
        Ok(())
    }
}

pub fn start(level: LevelFilter, output: impl Write + Send + 'static) -> Log {
    let (writer, guard) = NonBlockingBuilder::default()
        .lossy(true)
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(Batches(BufWriter::new(output)));
    // Other crates print requests and statements, secrets included, or let any client log an error.
    let targets = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_target("actix_server", level.min(LevelFilter::WARN));
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false).with_writer(writer);
    tracing_subscriber::registry().with(lines).with(targets).init();
    Log(Some(guard))
}
