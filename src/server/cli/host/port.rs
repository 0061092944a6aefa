//! Finding a port. It is kept from one start to the next, since browsers keep their games by address.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use anyhow::bail;

use crate::server::cli::serve;

pub const USUAL: u16 = 8080;
const PORTS_TRIED: u16 = 200;
const FILE: &str = "port";
const MOMENT: Duration = Duration::from_millis(100);

pub fn last_used(folder: &Path) -> Option<u16> {
    fs::read_to_string(folder.join(FILE)).ok()?.trim().parse().ok()
}

pub fn remember(folder: &Path, port: u16) -> io::Result<()> {
    fs::write(folder.join(FILE), format!("{port}\n"))
}

/// After a double click on the start file, the other host may be only a moment ahead of this one.
pub fn of_running_host(folder: &Path) -> anyhow::Result<u16> {
    for _ in 0..50 {
        std::thread::sleep(MOMENT);
        if let Some(port) = last_used(folder).filter(|&port| is_answered(port)) {
            return Ok(port);
        }
    }
    bail!("mekuri is already running, but does not answer; close its window and start again")
}

/// On the first free port from `first`.
pub fn listen_from(first: u16) -> anyhow::Result<TcpListener> {
    let last = first.saturating_add(PORTS_TRIED);
    for port in (first..=last).filter(|&port| !is_answered(port)) {
        if let Ok(listener) = serve::listen((Ipv4Addr::UNSPECIFIED, port).into()) {
            return Ok(listener);
        }
    }
    bail!("no port from {first} to {last} is free; name another with --port")
}

/// Listening can succeed although another program has the port on `localhost` alone, and it would get our browser.
fn is_answered(port: u16) -> bool {
    let localhost: [SocketAddr; 2] = [(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()];
    localhost.iter().any(|address| TcpStream::connect_timeout(address, MOMENT).is_ok())
}
