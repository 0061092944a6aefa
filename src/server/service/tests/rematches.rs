use std::time::Duration;

use super::*;

async fn ended(service: &Arc<Service>) -> (GameId, Option<String>) {
    let (id, token) = service.host(json!({"players": 3})).await;
    service.write(&CLIENT, id, Request::Abandon, token.clone(), None).await.unwrap();
    (id, token)
}

async fn game_count(service: &Service) -> usize {
    let all = ListQuery { seed: None, player: None, status: None, with_unlisted: true, cursor: None, limit: 9 };
    service.list(all).await.unwrap().0.len()
}

#[tokio::test]
async fn instances_that_race_make_one_rematch_and_a_third_hears_of_it() {
    let world = World::new(true);
    let [one, other, third] = [(); 3].map(|()| world.boot());
    let (id, token) = ended(&one).await;
    let mut watcher = third.watcher(id, 0);
    let (heard, first, second) = tokio::join!(
        watcher.rematch(Duration::from_secs(30), |_| true),
        one.rematch(&CLIENT, id, None, token.clone(), None),
        other.rematch(&CLIENT, id, None, token, None)
    );
    let (first, second) = (first.unwrap(), second.unwrap());
    assert_eq!((heard.unwrap(), first.token), (Some(second.snapshot.id()), second.token));
    assert_eq!(game_count(&third).await, 2);
}

#[tokio::test]
async fn whichever_write_fails_asking_again_leaves_one_linked_rematch() {
    for (failing, lands) in [(0, false), (0, true), (1, false), (1, true), (2, false), (2, true)] {
        let world = World::new(false);
        let service = world.boot();
        let (id, token) = ended(&service).await;
        world.store.commits_until_failure.store(failing, Ordering::Relaxed);
        *world.store.failure_lands.lock().unwrap() = lands;
        assert!(matches!(
            service.rematch(&CLIENT, id, None, token.clone(), service.key("k")).await,
            Err(Error::Unavailable(_))
        ));

        let next = service.rematch(&CLIENT, id, None, token, service.key("k")).await.unwrap().snapshot.id();
        assert_eq!(world.boot().load(id).await.unwrap().series.rematch, Some(next));
        assert_eq!(game_count(&service).await, 2);
    }
}

#[tokio::test]
async fn a_link_that_outlived_its_rematch_is_mended_by_asking_again() {
    let world = World::new(false);
    let service = world.boot();
    let (id, token) = ended(&service).await;
    let erased = service.rematch(&CLIENT, id, None, token.clone(), None).await.unwrap().snapshot.id();
    world.store.delete(erased, None).await.unwrap();
    let service = world.boot();
    assert_eq!(service.load(id).await.unwrap().series.rematch, Some(erased));
    assert_ne!(service.rematch(&CLIENT, id, None, token, None).await.unwrap().snapshot.id(), erased);
}
