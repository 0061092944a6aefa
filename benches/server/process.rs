//! Servers as child processes, and what Linux says of them.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

/// On the checkout's disk, because a temporary folder may be in memory, where a sync is free.
pub fn scratch() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder")
}

pub fn binary() -> String {
    std::env::var("MEKURI_BIN").expect("MEKURI_BIN names the server")
}

pub fn compact(store: &[&str]) {
    assert!(
        Command::new(binary()).arg("compact").args(store).stdout(Stdio::null()).status().expect("mekuri").success()
    );
}

pub fn psql(url: &str, query: &str) -> String {
    let answer = Command::new("psql").args(["-At", "-c", query, url]).output().expect("psql");
    assert!(answer.status.success(), "{}", String::from_utf8_lossy(&answer.stderr));
    String::from_utf8_lossy(&answer.stdout).trim().to_owned()
}

/// The URL of an empty database. The one before it goes, so that its upkeep takes no time from the next run.
pub fn new_database() -> String {
    let url = std::env::var("MEKURI_BENCH_DATABASE_URL").expect("MEKURI_BENCH_DATABASE_URL names a database");
    psql(&url, "DROP DATABASE IF EXISTS mekuri_bench WITH (FORCE)");
    psql(&url, "CREATE DATABASE mekuri_bench");
    format!("{}/mekuri_bench", url.rsplit_once('/').expect("a URL").0)
}

fn serving(binary: &str, folder: &Path) -> Command {
    let mut command = Command::new(binary);
    command.args(["--listen", "127.0.0.1:0", "--data"]).arg(folder.join("data"));
    command.stderr(std::fs::File::create(folder.join("log")).expect("a log"));
    command
}

pub struct Server {
    child: Child,
    pub address: SocketAddr,
}

impl Server {
    /// The release build with its default settings, its log included.
    pub fn mekuri(folder: &Path, options: &[&str]) -> Self {
        Self::of(&binary(), folder, options)
    }

    pub fn of(binary: &str, folder: &Path, options: &[&str]) -> Self {
        Self::start(serving(binary, folder).args(options))
    }

    /// The same, on a clock that has passed the life of every memo.
    pub fn mekuri_a_day_later(folder: &Path) -> Self {
        // `faketime` itself would stand between this process and the server.
        let library =
            Command::new("faketime").args(["-m", "now", "printenv", "LD_PRELOAD"]).output().expect("faketime");
        let library = String::from_utf8_lossy(&library.stdout);
        Self::start(serving(&binary(), folder).envs([
            ("LD_PRELOAD", library.trim()),
            ("FAKETIME", "+25h"),
            ("DONT_FAKE_MONOTONIC", "1"),
        ]))
    }

    pub fn bare(part: &str) -> Self {
        Self::start(Command::new(std::env::current_exe().expect("this program")).arg(part))
    }

    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().expect("a server");
        let mut line = String::new();
        BufReader::new(child.stdout.take().expect("its output")).read_line(&mut line).expect("its address");
        Self { child, address: line.trim().trim_start_matches("listening on http://").parse().expect("an address") }
    }

    pub fn cpu_seconds(&self) -> f64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).expect("a running server");
        let after_name = stat.rsplit(") ").next().unwrap_or_default();
        after_name.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<f64>().expect("ticks")).sum::<f64>() / 100.0
    }

    /// `VmRSS` is resident memory now, and `VmHWM` its peak.
    pub fn megabytes(&self, field: &str) -> f64 {
        megabytes(&self.child, field).expect("a running server")
    }
}

fn megabytes(child: &Child, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse::<f64>().ok());
    Some(kibibytes? * 1024.0 / 1e6)
}

/// Waits for a command, which must succeed.
pub fn peak_megabytes(mut child: Child) -> f64 {
    let mut peak = 0.0;
    while let Some(so_far) = megabytes(&child, "VmHWM") {
        peak = so_far;
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().expect("its status").success());
    peak
}

/// As by `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Each file counts for its length or its blocks, whichever is more.
pub fn bytes_on_disk(path: &Path) -> u64 {
    match path.read_dir() {
        Ok(entries) => entries.flatten().map(|entry| bytes_on_disk(&entry.path())).sum(),
        Err(_) => path.metadata().map_or(0, |file| file.len().max(file.blocks() * 512)),
    }
}
