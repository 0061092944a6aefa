use std::time::Duration;

use super::*;
use crate::game::{Secret, Status};
use crate::server::live::Refusal;

#[tokio::test]
async fn a_time_out_turns_one_card_when_the_turn_is_up_and_not_before() {
    let world = World::new(false);
    let service = world.boot();
    let (id, _) = service.host(json!({"players": 3, "turn_seconds": 30})).await;
    for (seconds, version) in [(29, 2), (1, 3), (0, 3), (500, 4), (29, 4)] {
        world.wait(seconds);
        service.time_out_turns(Timestamp::EPOCH).await.unwrap();
        assert_eq!(service.version(id).await, version);
    }
}

#[tokio::test]
async fn a_deadline_survives_a_restart_and_every_table_gets_a_full_turn_first() {
    let world = World::new(false);
    let (id, _) = world.boot().host(json!({"players": 3, "turn_seconds": 30})).await;
    world.wait(3600);
    let service = world.boot();
    assert_eq!(service.load(id).await.unwrap().deadline, Some(service.now().plus(Duration::from_secs(30))));
    for (seconds, version) in [(29, 2), (1, 3)] {
        world.wait(seconds);
        service.time_out_turns(Timestamp::EPOCH).await.unwrap();
        assert_eq!(service.version(id).await, version);
    }
}

#[tokio::test]
async fn a_draw_racing_its_own_time_out_turns_one_card() {
    let world = World::new(true);
    let (one, other) = (world.boot(), world.boot());
    let (id, token) = one.host(json!({"players": 3, "turn_seconds": 1})).await;
    let mut draws_that_stood = 0;
    for version in 2..42 {
        world.wait(1);
        let draw = async {
            for _ in 0..version % 4 * 3 {
                one.check_ready().await.unwrap();
            }
            let request = Request::Draw(DrawRequest { expected_version: Some(version), ..DrawRequest::default() });
            one.write(&CLIENT, id, request, token.clone(), None).await
        };
        match tokio::join!(draw, one.time_out_turns(Timestamp::EPOCH), other.time_out_turns(Timestamp::EPOCH)) {
            (Ok(_), Ok(_), Ok(_)) => draws_that_stood += 1,
            (Err(Error::Refused { refusal: Refusal::VersionConflict { .. }, .. }), Ok(_), Ok(_)) => {}
            outcomes => panic!("{outcomes:?}"),
        }
        assert_eq!(one.version(id).await, version + 1);
    }
    assert!((1..40).contains(&draws_that_stood), "the race always went one way");
}

#[tokio::test]
async fn only_quiet_games_are_abandoned_and_only_long_ended_ones_deleted() {
    let (world, limit) = (World::new(false), Duration::from_secs(100));
    let service = world.boot();
    let (quiet, _) = service.host(json!({"players": ["Aki", "Ben", {"role": "open"}]})).await;
    let (busy, token) = service.host(json!({"players": 3})).await;
    world.wait(99);
    service.write(&CLIENT, busy, DRAW, token, None).await.unwrap();
    world.wait(1);
    service.abandon_idle(limit).await.unwrap();
    assert!(service.record(quiet).await.unwrap().0[1].body.contains("\"by\":\"server\""));
    assert_eq!(service.load(busy).await.unwrap().game.status, Status::Playing);

    for (seconds, is_kept) in [(99, true), (1, false)] {
        world.wait(seconds);
        service.delete_old(limit).await.unwrap();
        assert_eq!((service.load(quiet).await.is_ok(), service.load(busy).await.is_ok()), (is_kept, true));
    }
}

#[tokio::test]
async fn a_draws_key_gives_its_first_reply_as_long_as_the_game_is_kept_deadline_included() {
    let world = World::new(false);
    let service = world.boot();
    let (id, token) = service.host(json!({"players": 3, "turn_seconds": 30})).await;
    let first = service.write(&CLIENT, id, DRAW, token.clone(), service.key("k")).await.unwrap();
    let again = async |seconds| {
        world.wait(seconds);
        let service = world.boot();
        service.expire_memos().await.unwrap();
        let again = service.write(&CLIENT, id, DRAW, token.clone(), service.key("k")).await;
        again.ok().map(|again| (again.snapshot.game.version, again.snapshot.deadline))
    };
    assert_eq!(again(10).await, Some((3, first.snapshot.deadline)));
    world.boot().write(&CLIENT, id, Request::Abandon, token.clone(), None).await.unwrap();
    assert_eq!(again(48 * 3600).await, Some((3, first.snapshot.deadline)));
}

#[tokio::test]
async fn a_creations_key_lasts_a_day() {
    let world = World::new(false);
    let service = world.boot();
    let create = async |seconds| {
        world.wait(seconds);
        service.expire_memos().await.unwrap();
        service
            .create(&CLIENT, crate::testing::read(json!({"players": 3})), service.key("k"))
            .await
            .unwrap()
            .is_repeated
    };
    assert_eq!([create(0).await, create(24 * 3600).await, create(1).await], [false, true, false]);
}

#[tokio::test]
async fn a_table_gets_a_full_turn_once_the_store_is_back() {
    let world = World::new(true);
    let service = world.boot();
    let (id, token) = service.host(json!({"players": 3, "turn_seconds": 10})).await;
    world.store.commits_until_failure.store(0, Ordering::Relaxed);
    assert!(matches!(service.write(&CLIENT, id, DRAW, token, None).await, Err(Error::Unavailable(_))));
    for (seconds, version) in [(12, 2), (9, 2), (1, 3)] {
        world.wait(seconds);
        service.time_out_turns(Timestamp::EPOCH).await.unwrap();
        assert_eq!(service.version(id).await, version);
    }
}

#[tokio::test]
async fn with_no_deadline_the_store_is_asked_once_a_second() {
    let world = World::new(false);
    let service = world.boot();
    let next_look = service.time_out_turns(Timestamp::EPOCH).await.unwrap();
    assert_eq!(next_look.since(service.now()), Duration::from_secs(1));
}

#[tokio::test]
async fn after_a_restart_the_clock_goes_on_from_a_live_game_unless_that_is_days_ahead() {
    for (hours, is_followed) in [(1, true), (48, false)] {
        let world = World::new(false);
        let ahead = Timestamp::from(std::time::SystemTime::now()).plus(Duration::from_secs(hours * 3600));
        let keys = Keys::from(&KeyFile::new(Secret([1; 32]), Secret([2; 32])));
        let service =
            Service::new(world.store.clone(), keys, Arc::new(move || ahead), Capacity { writes: 1, watchers: 1 });
        service.host(json!({"players": 3, "turn_seconds": 1})).await;
        let clock = system_clock(&*world.store).await;
        assert_eq!(clock() >= ahead, is_followed);
    }
}
