mod faults;
mod harness;
mod rematches;
mod time;

use std::sync::LazyLock;

use serde_json::json;

use super::*;
use crate::server::live::{DrawRequest, GameId};
use harness::World;

static CLIENT: LazyLock<Client> = LazyLock::new(Client::the_server);
const DRAW: Request = Request::Draw(DrawRequest { deck: None, seat: None, expected_version: None });

#[tokio::test]
async fn past_its_capacity_the_service_is_overloaded_and_then_recovers() {
    let world = World::new(false);
    let service = world.boot();
    let (id, token) = service.host(json!({"players": 3})).await;
    let outcomes =
        futures_util::future::join_all((0..80).map(|_| service.write(&CLIENT, id, DRAW, token.clone(), None))).await;
    let refused = outcomes.iter().filter(|outcome| matches!(outcome, Err(Error::Overloaded))).count() as u32;
    assert!(refused > 0);
    assert_eq!(
        service.write(&CLIENT, id, DRAW, token, None).await.unwrap().snapshot.game.version,
        2 + 80 - refused + 1
    );

    let mut watchers = [0; 3].map(|after| service.watcher(id, after));
    assert_eq!(watchers.each_mut().map(|watcher| watcher.admit().is_ok()), [true, true, false]);
    drop(watchers);
    assert!(service.watcher(id, 0).admit().is_ok());
}

#[tokio::test]
async fn a_write_whose_caller_hangs_up_still_reaches_the_watchers() {
    let world = World::new(false);
    let service = world.boot();
    let (id, token) = service.host(json!({"players": 3})).await;
    assert!(futures_util::FutureExt::now_or_never(service.write(&CLIENT, id, DRAW, token, None)).is_none());
    let news = service.watcher(id, 2).next(9, std::time::Duration::from_secs(30), |news| news).await.unwrap();
    assert_eq!((news.entries.len(), news.snapshot.game.version), (1, 3));
}

#[tokio::test]
async fn the_cache_is_bounded_by_bytes_and_keeps_what_is_watched() {
    let world = World::new(false);
    let service = world.boot();
    let (watched, _) = service.host(json!({"players": 3})).await;
    let _watcher = service.watcher(watched, 2);
    let mut heavy = Snapshot::clone(&service.load(watched).await.unwrap());
    heavy.game.entropies = vec![crate::testing::read(json!("🎴".repeat(256))); 500].into();
    for _ in 0..200 {
        service.cache.slot(create::new_id()).lock().await.unwrap().publish(heavy.clone(), std::time::Instant::now());
    }
    assert!((1..=33).contains(&service.usage().cached_games), "{}", service.usage().cached_games);
    assert!(service.cache.slot(watched).cached().is_some());
}

#[tokio::test]
async fn asking_for_an_unknown_game_leaves_nothing_in_memory() {
    let service = World::new(false).boot();
    let id = create::new_id();
    assert!(matches!(service.watcher(id, 0).next(9, std::time::Duration::ZERO, drop).await, Err(Error::NoSuchGame)));
    assert!(matches!(service.game(&CLIENT, id).await, Err(Error::NoSuchGame)));
    assert!(matches!(service.write(&CLIENT, id, DRAW, None, None).await, Err(Error::NoSuchGame)));
    assert!(service.cache.is_empty());
}

#[tokio::test]
async fn an_instance_with_a_stale_cache_neither_refuses_nor_shows_the_past() {
    let world = World::new(true);
    let (one, other) = (world.boot(), world.boot());
    let (id, _) = one.host(json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 2})).await;
    let guest = other
        .write(&CLIENT, id, Request::Join(crate::testing::read(json!({"name": "Chie"}))), None, None)
        .await
        .unwrap();
    let drawn = one.write(&CLIENT, id, DRAW, guest.token.clone(), one.key("k")).await.unwrap();
    assert_eq!(other.write(&CLIENT, id, DRAW, guest.token, other.key("k")).await.unwrap().entries, drawn.entries);
    assert_eq!(other.version(id).await, 4);
    one.delete(&CLIENT, id, None).await.unwrap();
    assert!(matches!(other.load(id).await, Err(Error::NoSuchGame)));
}
