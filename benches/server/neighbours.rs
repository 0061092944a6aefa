//! What one greedy client costs the tables that are playing.

use std::time::Duration;

use serde_json::Value;

use crate::client::Client;
use crate::process::{Server, scratch};
use crate::size::fill;
use crate::speed::{HEADING, report};

/// More than the server keeps in memory, so that every page is cold.
const STORED_GAMES: usize = 10_000;
const SPAN: Duration = Duration::from_secs(15);

pub async fn run() {
    let folder = scratch();
    fill(folder.path(), 0..STORED_GAMES, true).await;
    let servers = [Server::mekuri(folder.path(), &["--admin-token", "admin"])];
    let connect = || Client::connect(servers[0].address);
    let beside = async |name, neighbour: &mut dyn Neighbour| {
        tokio::select! {
            () = report(name, &servers, 32, SPAN) => {}
            () = neighbour => {}
        }
    };
    println!("{HEADING}");
    beside("alone", &mut std::future::pending()).await;
    beside("beside lists", &mut Box::pin(lists(connect().await))).await;
    beside("beside exports", &mut Box::pin(exports(connect().await))).await;
    beside("beside 4 MiB audits", &mut Box::pin(audits(connect().await))).await;
}

trait Neighbour: Future<Output = ()> + Unpin {}

impl<F: Future<Output = ()> + Unpin> Neighbour for F {}

async fn lists(mut client: Client) {
    let mut query = String::new();
    loop {
        let page: Value =
            serde_json::from_slice(client.call("GET", &format!("/v1/games{query}"), "", "").await).expect("JSON");
        query = page["next"].as_str().map_or(String::new(), |cursor| format!("?cursor={cursor}"));
    }
}

async fn exports(mut client: Client) {
    loop {
        client.send("GET", "/v1/export", "admin", None, "").await;
        assert!(client.receive().await.starts_with(b"HTTP/1.1 200"));
        while !client.receive().await.ends_with(b"0\r\n\r\n") {}
    }
}

async fn audits(mut client: Client) {
    let body = largest_record(&mut client).await.to_string();
    loop {
        client.call("POST", "/v1/audits", "", &body).await;
    }
}

async fn largest_record(client: &mut Client) -> Value {
    let mut game = client.create("{\"players\":5}").await;
    client.draw(&mut game).await;
    let record: Value =
        serde_json::from_slice(client.call("GET", &format!("{}/record", game.path), "", "").await).expect("JSON");
    crate::costliest::largest_record(&record)
}
