//! What a server asks of the operating system.

use std::io;
use std::path::Path;

/// Sets up signals and limits, and gives a future that ends on SIGTERM or Ctrl-C.
#[cfg(unix)]
pub fn prepare() -> io::Result<impl Future<Output = ()>> {
    use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
    use tokio::signal::unix::{SignalKind, signal};

    // Every stream holds a file descriptor, and the usual soft limit is 1,024.
    let files = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
    // With a handler, a write past a file size limit fails as any other, and the process lives to say so.
    let _ = signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?;
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn prepare() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// How many connections can be open before the store would find no file descriptor for itself.
pub fn spare_files() -> usize {
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::Nofile).current {
        return usize::try_from(limit - limit / 8).unwrap_or(usize::MAX);
    }
    usize::MAX
}

#[cfg(not(unix))]
pub fn warn_if_others_can_read(_: &Path) {}

#[cfg(unix)]
pub fn warn_if_others_can_read(key_file: &Path) {
    if key_file.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o077 != 0) {
        tracing::warn!("others than its owner can read the key file; run chmod 600 on it");
    }
}
