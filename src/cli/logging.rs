//! The server's log: JSON lines on standard error.
//!
//! Lines gather in a bounded buffer that a thread empties now and then. So a request costs no
//! system call, and a reader of the log that falls behind loses lines but holds up no game.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const MAX_WAITING_BYTES: usize = 2 << 20;
const INTERVAL: Duration = Duration::from_millis(20);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Buffer(Mutex<Vec<u8>>);

impl Write for &Buffer {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut waiting = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if waiting.len() < MAX_WAITING_BYTES {
            waiting.extend_from_slice(line);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let lines = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        io::stderr().write_all(&lines)
    }
}

/// Dropping it writes what is waiting.
pub struct Log {
    stop: mpsc::Sender<()>,
    stopped: mpsc::Receiver<()>,
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.stopped.recv_timeout(PATIENCE_AT_EXIT);
    }
}

pub fn start(level: LevelFilter) -> io::Result<Log> {
    let buffer = Arc::new(Buffer::default());
    // Other crates print requests and statements, secrets included, or let any client log an error.
    let targets = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_target("actix_server", level.min(LevelFilter::WARN));
    let lines =
        tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false).with_writer(buffer.clone());
    tracing_subscriber::registry().with(lines).with(targets).init();

    let ((stop, stopping), (done, stopped)) = (mpsc::channel(), mpsc::channel());
    std::thread::Builder::new().name("log".into()).spawn(move || {
        while stopping.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let _ = (&*buffer).flush();
        }
        let _ = (&*buffer).flush();
        done.send(())
    })?;
    Ok(Log { stop, stopped })
}
