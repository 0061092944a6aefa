use proptest::prelude::*;

use super::*;
use crate::audit::Verdict;
use crate::game::Secret;
use crate::server::live::Entry;
use crate::server::store::{Filter, Log};
use crate::testing::{any_rules, read, seeded};

/// Plays a short game in which write `failing` fails, retrying as a careful client would.
async fn play_through_a_failure(failing: i64, lands: bool, restarts: bool) -> Vec<String> {
    let world = World::new(false);
    world.store.commits_until_failure.store(failing, Ordering::Relaxed);
    *world.store.failure_lands.lock().unwrap() = lands;
    let mut service = world.boot();
    let setup =
        json!({"players": ["Aki", {"role": "doll"}, {"role": "open"}], "seed": "42", "first": 0, "auto_start": false});
    let join = Request::Join(read(json!({"name": "Chie"})));
    let requests = [
        join,
        Request::Start(None),
        DRAW,
        Request::Leave { seat: Some(2), expected_version: None },
        DRAW,
        Request::Abandon,
    ];
    let (mut game, mut acknowledged, mut failures) = (None::<Written>, Vec::new(), 0);
    for (step, request) in [None].into_iter().chain(requests.map(Some)).enumerate() {
        let written = loop {
            let key = service.key(&step.to_string());
            let outcome = match (&game, request.clone()) {
                (Some(game), Some(request)) => {
                    service.write(&CLIENT, game.snapshot.id(), request, game.token.clone(), key).await
                }
                _ => service.create(&CLIENT, read(setup.clone()), key).await,
            };
            match outcome {
                Err(Error::Unavailable(_)) => failures += 1,
                outcome => break outcome.unwrap(),
            }
            if restarts {
                service = world.boot();
            }
            if let (Some(game), false) = (&game, lands) {
                assert_eq!(
                    service.version(game.snapshot.id()).await as usize,
                    acknowledged.len(),
                    "a failed write showed"
                );
            }
        };
        acknowledged.extend(written.entries.clone());
        game.get_or_insert(written);
    }
    let id = game.unwrap().snapshot.id();
    assert_eq!(failures, i32::from((0..7).contains(&failing)));
    assert_eq!(world.boot().record(id).await.unwrap().0, acknowledged);
    assert_eq!(service.audit(id).await.verdict, Verdict::Verified);
    assert_eq!(world.store.list(Filter { with_unlisted: true, limit: 9, ..Filter::default() }).await.unwrap().len(), 1);
    acknowledged.iter().skip(1).map(|entry| entry.body.to_string()).collect()
}

#[tokio::test]
async fn whichever_write_fails_the_game_comes_out_the_same() {
    let unharmed = play_through_a_failure(-1, false, false).await;
    for failing in 0..=7 {
        for (lands, restarts) in [(false, false), (false, true), (true, false), (true, true)] {
            assert_eq!(play_through_a_failure(failing, lands, restarts).await, unharmed, "write {failing}");
        }
    }
}

#[tokio::test]
async fn a_log_altered_in_the_store_is_not_verified_and_gets_no_new_signature() {
    let rename = |log: &mut Log| log.entries[0].body = log.entries[0].body.replace("Aki", "Eve").into();
    let tamperings: [harness::Tampering; 4] = [
        Box::new(rename),
        Box::new(move |log| {
            rename(log);
            log.entries = Entry::chain(log.entries.clone().iter().map(|entry| &*entry.body));
        }),
        Box::new(|log| log.version -= u32::from(log.entries.pop().is_some())),
        Box::new(|log| {
            let game = snapshot::fold(None, &log.entries).unwrap();
            log.signature = Keys::from(&KeyFile::new(Secret([3; 32]), Secret([4; 32]))).sign(&game);
        }),
    ];
    for (tampering, verdict) in
        tamperings.into_iter().zip([Verdict::Invalid, Verdict::Invalid, Verdict::Invalid, Verdict::Untrusted])
    {
        let world = World::new(false);
        let (id, token) = world.boot().host(json!({"players": ["Aki", "Ben", "Chie"]})).await;
        *world.store.tampering.lock().unwrap() = Some(tampering);
        let service = world.boot();
        assert_eq!(service.audit(id).await.verdict, verdict);
        assert!(matches!(service.write(&CLIENT, id, Request::Abandon, token, None).await, Err(Error::Damaged(_))));
    }
}

#[derive(Clone, Debug)]
enum Happening {
    Join(Option<u32>, bool),
    Leave(Option<u32>),
    Start,
    Draw(Option<u32>),
    Wait(u64),
    Restart,
}

fn any_happening() -> impl Strategy<Value = Happening> {
    prop_oneof![
        3 => (prop::option::of(0..5_u32), any::<bool>()).prop_map(|(seat, entropy)| Happening::Join(seat, entropy)),
        2 => prop::option::of(0..5_u32).prop_map(Happening::Leave),
        1 => Just(Happening::Start),
        12 => prop::option::of(0..6_u32).prop_map(Happening::Draw),
        4 => (0..50_u64).prop_map(Happening::Wait),
        1 => Just(Happening::Restart),
    ]
}

async fn live_through(setup: serde_json::Value, happenings: Vec<(Happening, prop::sample::Index)>) {
    let world = World::new(false);
    let mut service = world.boot();
    let (id, host) = service.host(setup).await;
    let mut tokens = vec![host.clone()];
    for (happening, caller) in happenings {
        let request = match happening {
            Happening::Join(seat, entropy) => {
                Request::Join(read(json!({"name": "N", "seat": seat, "entropy": entropy.then_some("e")})))
            }
            Happening::Leave(seat) => Request::Leave { seat, expected_version: None },
            Happening::Start => Request::Start(None),
            Happening::Draw(deck) => Request::Draw(DrawRequest { deck, ..DrawRequest::default() }),
            Happening::Wait(seconds) => {
                world.wait(seconds);
                service.time_out_turns(Timestamp::EPOCH).await.unwrap();
                continue;
            }
            Happening::Restart => {
                let before = service.load(id).await.unwrap();
                service = world.boot();
                assert_eq!(service.load(id).await.unwrap().game, before.game);
                continue;
            }
        };
        let before = service.version(id).await;
        match service.write(&CLIENT, id, request, caller.get(&tokens).clone(), None).await {
            Ok(written) => tokens.extend(written.token.map(Some)),
            Err(Error::Refused { .. } | Error::WrongToken) => assert_eq!(service.version(id).await, before),
            Err(error) => panic!("{error}"),
        }
    }
    let midway = service.audit(id).await;
    assert!(midway.fault.is_none(), "{:?}", midway.fault);
    let _ = service.write(&CLIENT, id, Request::Abandon, host, None).await;
    assert_eq!(service.audit(id).await.verdict, Verdict::Verified);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_run_of_joins_leaves_draws_time_outs_and_restarts_audits(
        rules in any_rules(),
        roles in prop::collection::vec(prop::sample::select(&["player", "doll", "open", "open"]), 3..6),
        (auto_start, auto_dolls, is_sealed) in any::<(bool, bool, bool)>(),
        happenings in prop::collection::vec((any_happening(), any::<prop::sample::Index>()), 0..200),
    ) {
        let players: Vec<_> = roles.iter().map(|&role| json!({"role": role, "name": (role != "open").then_some("N")})).collect();
        let setup = json!({
            "players": players, "rules": rules, "seed": (!is_sealed).then_some("s"),
            "turn_seconds": 30, "auto_start": auto_start, "auto_dolls": auto_dolls,
        });
        tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(live_through(setup, happenings));
    }
}

#[tokio::test]
async fn games_that_do_not_exist_take_no_room_in_the_cache() {
    let service = World::new(false).boot();
    let nowhere = || GameId::from_random(random());
    assert!(matches!(service.load(nowhere()).await, Err(Error::NoSuchGame)));
    assert!(matches!(service.write(&CLIENT, nowhere(), DRAW, None, None).await, Err(Error::NoSuchGame)));
    assert!(matches!(
        service.watcher(nowhere(), 0).next(1, Default::default(), |news| news).await,
        Err(Error::NoSuchGame)
    ));
    assert_eq!(service.usage().cached_games, 0);
}
