mod faults;
mod harness;
mod rematches;
mod time;

use serde_json::json;

use super::*;
use crate::server::live::{DrawRequest, GameId};
use harness::World;

const DRAW: Request = Request::Draw(DrawRequest { deck: None, seat: None, expected_version: None });

#[tokio::test]
async fn past_its_capacity_the_service_is_overloaded_and_then_recovers() {
    let world = World::new(false);
    let service = world.boot();
    let (id, token) = service.host(json!({"players": 3})).await;
    let outcomes = futures_util::future::join_all((0..80).map(|_| service.write(id, DRAW, token.clone(), None))).await;
    let refused = outcomes.iter().filter(|outcome| matches!(outcome, Err(Error::Overloaded))).count() as u32;
    assert!(refused > 0);
    assert_eq!(service.write(id, DRAW, token, None).await.unwrap().snapshot.game.version, 2 + 80 - refused + 1);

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
    assert!(futures_util::FutureExt::now_or_never(service.write(id, DRAW, token, None)).is_none());
    let news = service.watcher(id, 2).next(9, std::time::Duration::from_secs(30), |news| news).await.unwrap();
    assert_eq!((news.entries.len(), news.snapshot.game.version), (1, 3));
}

#[tokio::test]
async fn the_cache_is_bounded_and_keeps_what_is_watched() {
    let world = World::new(false);
    let service = world.boot();
    let (watched, _) = service.host(json!({"players": 3})).await;
    let (unwatched, _) = service.host(json!({"players": 3})).await;
    let _watcher = service.watcher(watched, 2);
    for _ in 0..20_000 {
        // Twice, since the cache lets no game that is used once push an older one out.
        let id = GameId::from_random(random());
        service.cache.slot(id);
        service.cache.slot(id);
    }
    assert!(service.load().cached_games < 5000);
    assert_eq!([watched, unwatched].map(|id| service.cache.slot(id).cached().is_some()), [true, false]);
}

#[tokio::test]
async fn an_instance_with_a_stale_cache_neither_refuses_nor_shows_the_past() {
    let world = World::new(true);
    let (one, other) = (world.boot(), world.boot());
    let (id, _) = one.host(json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 2})).await;
    let guest =
        other.write(id, Request::Join(crate::testing::read(json!({"name": "Chie"}))), None, None).await.unwrap();
    let drawn = one.write(id, DRAW, guest.token.clone(), one.key("k")).await.unwrap();
    assert_eq!(other.write(id, DRAW, guest.token, other.key("k")).await.unwrap().entries, drawn.entries);
    assert_eq!(other.version(id).await, 4);
    one.delete(id, None).await.unwrap();
    assert!(matches!(other.game(id).await, Err(Error::NoSuchGame)));
}
