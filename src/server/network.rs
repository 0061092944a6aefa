//! The addresses at which a listening server can be opened.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use serde::Serialize;
use utoipa::ToSchema;

/// Where another device may reach this server.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct NetworkAddress {
    /// With no slash at its end.
    pub url: String,
    /// The network adapter's name, by which a person can tell the Wi-Fi from a VPN.
    pub adapter: String,
}

/// For a browser on this machine. `0.0.0.0` is not an address that every browser will open.
pub fn own_url(mut listening_on: SocketAddr) -> String {
    match listening_on.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => listening_on.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => listening_on.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{listening_on}")
}

/// The likeliest comes first. They are looked up each time, since a laptop moves between networks.
pub fn addresses(listening_on: SocketAddr) -> Vec<NetworkAddress> {
    let mut adapters = Vec::new();
    for adapter in if_addrs::get_if_addrs().unwrap_or_default() {
        // Phones on a local network all have IPv4, and its addresses can be typed.
        if let IpAddr::V4(ip) = adapter.ip()
            && adapter.is_oper_up()
        {
            adapters.push((ip, adapter.name));
        }
    }
    reachable(adapters, listening_on)
}

fn reachable(mut adapters: Vec<(Ipv4Addr, String)>, listening_on: SocketAddr) -> Vec<NetworkAddress> {
    let is_served = |ip: Ipv4Addr| listening_on.ip().is_unspecified() || listening_on.ip() == ip;
    adapters.retain(|&(ip, _)| is_served(ip) && !ip.is_loopback() && !ip.is_link_local());
    // A machine is usually number 1 only on a network that it has made itself, for Docker, WSL or a virtual machine.
    adapters.sort_by_key(|(ip, _)| (ip.octets()[3] == 1, !ip.is_private()));
    let port = listening_on.port();
    adapters.into_iter().map(|(ip, adapter)| NetworkAddress { url: format!("http://{ip}:{port}"), adapter }).collect()
}

#[cfg(test)]
#[test]
fn the_wi_fi_comes_first_and_only_what_is_listened_on_is_offered() {
    let adapters = [
        ([127, 0, 0, 1], "lo"),
        ([172, 17, 0, 1], "docker0"),
        ([169, 254, 3, 4], "unplugged"),
        ([100, 64, 0, 7], "vpn"),
        ([192, 168, 1, 20], "wi-fi"),
    ];
    let offered = |listening_on: &str| -> Vec<_> {
        let adapters = adapters.map(|(ip, name)| (ip.into(), name.into())).into();
        reachable(adapters, listening_on.parse().unwrap()).into_iter().map(|address| address.adapter).collect()
    };
    assert_eq!(offered("0.0.0.0:8080"), ["wi-fi", "vpn", "docker0"]);
    assert_eq!(offered("100.64.0.7:8080"), ["vpn"]);
    assert!(offered("127.0.0.1:8080").is_empty());
}
