//! One suite for both stores. The PostgreSQL half runs with `MEKURI_TEST_DATABASE_URL` set, by
//! `cargo test -- --ignored`.

mod postgres_only;

use futures_util::future::join_all;

use super::*;

macro_rules! on_both_stores {
    ($($test:ident),+ $(,)?) => {
        mod on_sled {
            $(#[tokio::test]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(&super::SledStore::open(folder.path(), super::Opening::Prepare).unwrap()).await;
                assert_eq!(folder.path().join("blobs").read_dir().unwrap().count(), 0, "sled never syncs a blob");
            })+
        }

        mod on_postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL at MEKURI_TEST_DATABASE_URL"]
            async fn $test() {
                super::$test(&super::empty_postgres(stringify!($test)).await.0).await;
            })+
        }
    };
}

on_both_stores!(
    a_log_reads_back_from_any_seq_live_or_ended,
    only_the_expected_version_is_accepted,
    one_of_many_racing_commits_lands,
    a_used_memo_key_stops_the_whole_commit,
    large_events_and_broken_chains_are_kept_exactly,
    the_list_filters_and_pages,
    a_seed_finds_listed_and_sealed_games,
    deadlines_come_due_in_order_and_after_grace,
    deleting_leaves_only_its_own_memo,
    old_memos_expire,
    the_memos_of_play_last_as_long_as_their_game,
    metadata_changes_alone_and_only_from_what_it_was,
    one_game_in_conflict_fails_no_other,
    the_binding_changes_only_from_what_it_was,
);

fn postgres_url() -> String {
    std::env::var("MEKURI_TEST_DATABASE_URL").expect("MEKURI_TEST_DATABASE_URL")
}

/// A session that goes behind the store's back.
async fn postgres_admin() -> tokio_postgres::Client {
    let (client, connection) = tokio_postgres::connect(&postgres_url(), tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}

async fn empty_postgres(schema: &str) -> (PostgresStore, tokio_postgres::Client) {
    let (url, admin) = (postgres_url(), postgres_admin().await);
    let setup = format!("DROP SCHEMA IF EXISTS {schema} CASCADE; CREATE SCHEMA {schema}; SET search_path = {schema}");
    admin.batch_execute(&setup).await.unwrap();
    let separator = if url.contains('?') { '&' } else { '?' };
    let url = format!("{url}{separator}options=-csearch_path%3D{schema}");
    (PostgresStore::open(&url, 4, Opening::Prepare).await.unwrap(), admin)
}

fn id(number: u8) -> GameId {
    GameId::from_random([number; _])
}

fn entries(count: usize) -> Vec<Entry> {
    let bodies: Vec<_> = (1..=count).map(|seq| format!("{{\"seq\":{seq},\"name\":\"桜\"}}")).collect();
    Entry::chain(bodies.iter().map(String::as_str))
}

fn signature(version: u32) -> Signature {
    Signature::from_bytes(&[version as u8; Signature::LEN]).unwrap()
}

fn basis(version: u32, metadata: &str) -> Basis {
    Basis { version, signature: signature(version), metadata: metadata.into() }
}

/// Takes game `number` from one version to another.
fn commit(number: u8, from: u32, to: u32, status: Status) -> Commit {
    Commit {
        follows: (from > 0).then(|| basis(from, "")),
        entries: entries(to as usize).split_off(from as usize),
        signature: signature(to),
        private: "secret".into(),
        metadata: Arc::default(),
        summary: Summary {
            position: Position { order: number.into(), game: id(number) },
            status,
            listed: true,
            found_by_seed: false,
            seed: None,
            deadline: None,
        },
        memos: Memos::default(),
    }
}

/// Of a creation.
fn memo(key: u32, game: u8, written_at: u64) -> FiledMemo {
    let (key, memo) = (Hash::of(key.to_be_bytes()), memo_of_play(key, 0, 1));
    FiledMemo { key, game: id(game), written_at: Timestamp::from_millis(written_at), memo }
}

fn deletion(key: u32, game: u8) -> FiledMemo {
    FiledMemo { memo: memo_of_play(key, 0, 0), ..memo(key, game, 0) }
}

fn filed(filed: impl Into<Vec<FiledMemo>>) -> Memos {
    Memos { filed: filed.into(), ..Memos::default() }
}

fn memo_of_play(key: u32, after: u32, version: u32) -> Memo {
    let deadline = key.is_multiple_of(2).then_some(1_800_000_000_000);
    Memo { key: prefix(Hash::of(key.to_be_bytes())), body: *b"body", after, version, deadline, signature: None }
}

async fn due(store: &dyn Store, within: RangeInclusive<u64>, uptime: u64, limit: usize) -> Vec<GameId> {
    let within = Timestamp::from_millis(*within.start())..=Timestamp::from_millis(*within.end());
    let deadlines = store.deadlines(within.clone(), Duration::from_secs(uptime), limit).await.unwrap();
    assert!(deadlines.iter().all(|(at, _)| within.contains(at)));
    deadlines.into_iter().map(|(_, game)| game).collect()
}

async fn listed(store: &dyn Store, filter: Filter) -> Vec<u64> {
    let limit = if filter.limit == 0 { 100 } else { filter.limit };
    store.list(Filter { limit, ..filter }).await.unwrap().iter().map(|position| position.order).collect()
}

async fn a_log_reads_back_from_any_seq_live_or_ended(store: &dyn Store) {
    assert_eq!(store.read(id(1), 0).await, Ok(None));
    for (from, version, status) in [
        (0, 2, Status::Waiting),
        (2, 3, Status::Playing),
        (3, 7, Status::Playing),
        (7, 50, Status::Playing),
        (50, 51, Status::Playing),
        (51, 53, Status::Finished),
    ] {
        let commit = commit(1, from, version, status);
        store.commit(commit.clone()).await.unwrap();
        for after in (0..=version + 1).chain([u32::MAX]) {
            let entries = entries(version as usize).into_iter().skip(after as usize).collect();
            let expected = Log {
                order: 1,
                listed: true,
                private: "secret".into(),
                metadata: Arc::default(),
                version,
                entries,
                signature: commit.signature,
            };
            assert_eq!(store.read(id(1), after).await, Ok(Some(expected)));
        }
    }
}

async fn only_the_expected_version_is_accepted(store: &dyn Store) {
    assert_eq!(store.commit(commit(1, 2, 3, Status::Playing)).await, Err(StoreError::Conflict));
    store.commit(commit(1, 0, 2, Status::Playing)).await.unwrap();
    store.commit(commit(1, 2, 5, Status::Playing)).await.unwrap();
    for stale in [0, 1, 2, 4, 6] {
        assert_eq!(store.commit(commit(1, stale, 8, Status::Playing)).await, Err(StoreError::Conflict), "{stale}");
    }
    let on_a_lost_branch = Commit {
        follows: Some(Basis { signature: signature(99), ..basis(5, "") }),
        ..commit(1, 5, 6, Status::Playing)
    };
    assert_eq!(store.commit(on_a_lost_branch).await, Err(StoreError::Conflict));
    store.commit(commit(1, 5, 6, Status::Finished)).await.unwrap();
    for stale in [0, 5] {
        assert_eq!(store.commit(commit(1, stale, 8, Status::Playing)).await, Err(StoreError::Conflict), "{stale}");
    }
    assert_eq!(store.read(id(1), 0).await.unwrap().unwrap().entries, entries(6));
}

async fn one_of_many_racing_commits_lands(store: &dyn Store) {
    let landed = async |commits: Vec<Commit>| {
        let outcomes = join_all(commits.into_iter().map(|commit| store.commit(commit))).await;
        assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(()) | Err(StoreError::Conflict))), "{outcomes:?}");
        outcomes.iter().flatten().count()
    };
    for version in 0..5 {
        assert_eq!(landed(vec![commit(1, version, version + 1, Status::Playing); 16]).await, 1);
    }
    let with_one_key = |game| Commit { memos: filed([memo(1, game, 0)]), ..commit(game, 0, 1, Status::Waiting) };
    assert_eq!(landed((2..18).map(with_one_key).collect()).await, 1);
}

async fn a_used_memo_key_stops_the_whole_commit(store: &dyn Store) {
    store.commit(Commit { memos: filed([memo(1, 1, 5)]), ..commit(1, 0, 1, Status::Playing) }).await.unwrap();
    let again = Commit { memos: filed([memo(2, 1, 6), memo(1, 1, 6)]), ..commit(1, 1, 2, Status::Finished) };
    assert_eq!(store.commit(again).await, Err(StoreError::Conflict));
    assert_eq!(store.read(id(1), 0).await.unwrap().unwrap().version, 1);
    assert_eq!(store.memos(id(1)).await, Ok(filed([memo(1, 1, 5)])));
    assert_eq!(store.filed_memo(memo(1, 1, 5).key).await, Ok(Some(memo(1, 1, 5))));
    assert_eq!(listed(store, Filter { status: Some(Status::Playing), ..Filter::default() }).await, [1]);
}

async fn large_events_and_broken_chains_are_kept_exactly(store: &dyn Store) {
    let noise: String = (0..8000_u32).map(|number| Hash::of(number.to_be_bytes()).to_string()).collect();
    let sound = Entry::chain([&*noise, &*noise]);
    let broken = vec![sound[0].clone(), Entry { hash: Hash([0; 32]), ..sound[1].clone() }];
    for (game, log) in [(1, sound), (2, broken)] {
        store.commit(Commit { entries: log[..1].into(), ..commit(game, 0, 1, Status::Playing) }).await.unwrap();
        store.commit(Commit { entries: log[1..].into(), ..commit(game, 1, 2, Status::Finished) }).await.unwrap();
        assert!(store.read(id(game), 0).await.unwrap().unwrap().entries == log);
    }
}

async fn the_list_filters_and_pages(store: &dyn Store) {
    for game in 1..=6 {
        let mut commit = commit(game, 0, 1, Status::Playing);
        commit.summary.listed = game != 4;
        store.commit(commit).await.unwrap();
    }
    store.commit(commit(2, 1, 2, Status::Finished)).await.unwrap();
    store.commit(commit(5, 1, 2, Status::Abandoned)).await.unwrap();
    let all = Filter::default();
    assert_eq!(listed(store, all).await, [6, 5, 3, 2, 1]);
    assert_eq!(listed(store, Filter { with_unlisted: true, limit: 3, ..all }).await, [6, 5, 4]);
    assert_eq!(listed(store, Filter { status: Some(Status::Playing), ..all }).await, [6, 3, 1]);
    assert_eq!(
        listed(store, Filter { before: Some(Position { order: 5, game: id(5) }), limit: 2, ..all }).await,
        [3, 2]
    );
    assert_eq!(
        listed(store, Filter { before: Some(Position { order: u64::MAX, game: id(5) }), limit: 1, ..all }).await,
        [6]
    );
}

async fn a_seed_finds_listed_and_sealed_games(store: &dyn Store) {
    for (game, seed, listed, found_by_seed) in
        [(1, "a", true, false), (2, "a", false, false), (3, "a", false, true), (4, "b", true, false)]
    {
        let mut commit = commit(game, 0, 1, Status::Finished);
        commit.summary = Summary { seed: Some(Hash::of(seed)), listed, found_by_seed, ..commit.summary };
        store.commit(commit).await.unwrap();
    }
    let by_seed = Filter { seed: Some(Hash::of("a")), ..Filter::default() };
    assert_eq!(listed(store, by_seed).await, [3, 1]);
    assert_eq!(listed(store, Filter { with_unlisted: true, ..by_seed }).await, [3, 2, 1]);
    assert_eq!(listed(store, Filter { status: Some(Status::Playing), ..by_seed }).await, [0; 0]);
}

fn with_deadline(mut commit: Commit, at: u64, turn: u32) -> Commit {
    commit.summary.deadline = Some((Timestamp::from_millis(at), TurnSeconds(turn)));
    commit
}

async fn deadlines_come_due_in_order_and_after_grace(store: &dyn Store) {
    for (game, at, turn) in [(1, 300, 1), (2, 100, 60), (3, 200, 1)] {
        store.commit(with_deadline(commit(game, 0, 1, Status::Playing), at, turn)).await.unwrap();
    }
    assert_eq!(due(store, 0..=99, 60, 9).await, []);
    assert_eq!(due(store, 0..=300, 60, 9).await, [id(2), id(3), id(1)]);
    assert_eq!(due(store, 0..=300, 59, 1).await, [id(3)]);
    assert_eq!(due(store, 200..=299, 60, 9).await, [id(3)]);
    store.commit(with_deadline(commit(3, 1, 2, Status::Playing), 900, 1)).await.unwrap();
    store.commit(commit(2, 1, 2, Status::Abandoned)).await.unwrap();
    assert_eq!(due(store, 0..=899, 60, 9).await, [id(1)]);
}

async fn deleting_leaves_only_its_own_memo(store: &dyn Store) {
    for (game, status) in [(1, Status::Playing), (2, Status::Finished), (3, Status::Playing)] {
        let mut commit = with_deadline(commit(game, 0, 3, status), 1, 1);
        (commit.summary.seed, commit.memos) = (Some(Hash::of("a")), filed([memo(game.into(), game, 0)]));
        store.commit(commit).await.unwrap();
    }
    store.delete(id(1), None).await.unwrap();
    store.delete(id(2), Some(deletion(9, 2))).await.unwrap();
    assert_eq!(store.delete(id(1), None).await, Err(StoreError::Conflict));
    assert_eq!((store.read(id(1), 0).await, store.read(id(2), 0).await), (Ok(None), Ok(None)));
    assert_eq!(store.commit(commit(1, 3, 4, Status::Playing)).await, Err(StoreError::Conflict));
    assert_eq!(listed(store, Filter::default()).await, [3]);
    assert_eq!(listed(store, Filter { seed: Some(Hash::of("a")), ..Filter::default() }).await, [3]);
    assert_eq!(due(store, 0..=9, 60, 9).await, [id(3)]);
    assert_eq!(store.filed_memo(memo(1, 1, 0).key).await, Ok(None));
    assert_eq!(store.memos(id(2)).await, Ok(filed([deletion(9, 2)])));
    store.file(deletion(10, 7)).await.unwrap();
    assert_eq!(store.file(deletion(10, 7)).await, Err(StoreError::Conflict));
    let mut deletions = store.deletions().await.unwrap();
    deletions.sort_by_key(|filed| filed.game);
    assert_eq!(deletions, [deletion(9, 2), deletion(10, 7)]);

    store.commit(commit(1, 0, 1, Status::Playing)).await.unwrap();
    assert_eq!(store.read(id(1), 0).await.unwrap().unwrap().entries, entries(1));
    store.commit(commit(2, 0, 1, Status::Playing)).await.unwrap();
    assert_eq!(store.delete(id(2), Some(deletion(9, 2))).await, Err(StoreError::Conflict), "a retry, after an import");
}

async fn old_memos_expire(store: &dyn Store) {
    let memos = filed(Vec::from_iter((0..600).map(|key| memo(key, 1, key.into()))));
    store.commit(Commit { memos, ..commit(1, 0, 1, Status::Playing) }).await.unwrap();
    store.expire_filed_memos(Timestamp::from_millis(599)).await.unwrap();
    assert_eq!(store.memos(id(1)).await, Ok(filed([memo(599, 1, 599)])));
    assert_eq!(store.filed_memo(memo(598, 1, 0).key).await, Ok(None));
}

async fn the_memos_of_play_last_as_long_as_their_game(store: &dyn Store) {
    let keyed = |memo: Memo, status| Commit {
        memos: Memos { of_play: vec![memo], ..Memos::default() },
        ..commit(1, memo.after, memo.version, status)
    };
    store.commit(commit(1, 0, 1, Status::Playing)).await.unwrap();
    let mut memos = vec![memo_of_play(0, 1, 1)];
    memos.extend((1..200).map(|key| memo_of_play(key, key, key + 1)));
    for &memo in &memos {
        store.commit(keyed(memo, Status::Playing)).await.unwrap();
    }
    for (used, status) in [(0, Status::Playing), (1, Status::Playing), (199, Status::Finished)] {
        assert_eq!(store.commit(keyed(memo_of_play(used, 200, 201), status)).await, Err(StoreError::Conflict));
    }
    for memo in [memo_of_play(200, 200, 201), memo_of_play(201, 201, 201)] {
        store.commit(keyed(memo, Status::Finished)).await.unwrap();
        memos.push(memo);
    }
    assert_eq!(store.commit(keyed(memo_of_play(60, 201, 201), Status::Finished)).await, Err(StoreError::Conflict));
    store.expire_filed_memos(Timestamp::from_millis(u64::MAX)).await.unwrap();
    assert_eq!(store.memos(id(1)).await.unwrap().of_play, memos);
    assert_eq!(store.read(id(1), 0).await.unwrap().unwrap().entries, entries(201));

    store.delete(id(1), None).await.unwrap();
    assert_eq!(store.memos(id(1)).await, Ok(Memos::default()));
}

async fn metadata_changes_alone_and_only_from_what_it_was(store: &dyn Store) {
    let long = "桜".repeat(6000);
    let change = |from, to, status, old: &str, new: &str| {
        store.commit(Commit { follows: Some(basis(from, old)), metadata: new.into(), ..commit(1, from, to, status) })
    };
    let stored = async || store.read(id(1), 0).await.unwrap().map(|log| (log.basis(), log.entries));
    store.commit(Commit { metadata: "a".into(), ..commit(1, 0, 2, Status::Playing) }).await.unwrap();
    change(2, 2, Status::Playing, "a", &long).await.unwrap();
    assert_eq!(change(2, 3, Status::Playing, "a", "a").await, Err(StoreError::Conflict));
    change(2, 3, Status::Finished, &long, &long).await.unwrap();
    assert_eq!(stored().await, Some((basis(3, &long), entries(3))));
    for (old, new) in [(&*long, "b"), ("b", "")] {
        change(3, 3, Status::Finished, old, new).await.unwrap();
        assert_eq!(stored().await, Some((basis(3, new), entries(3))));
    }
}

async fn one_game_in_conflict_fails_no_other(store: &dyn Store) {
    let create =
        |game, key| store.commit(Commit { memos: filed([memo(key, game, 0)]), ..commit(game, 0, 1, Status::Playing) });
    let failures = |outcomes: Vec<Result<()>>| {
        (1..).zip(outcomes).filter_map(|(game, it)| Some((game, it.err()?))).collect::<Vec<_>>()
    };
    create(30, 7).await.unwrap();
    assert_eq!(failures(join_all((1..=20).map(|game| create(game, game.into()))).await), [(7, StoreError::Conflict)]);
    let draws = (1..=20).map(|game| store.commit(commit(game, 1, 2, Status::Playing)));
    assert_eq!(failures(join_all(draws).await), [(7, StoreError::Conflict)]);
    assert_eq!(store.read(id(20), 0).await.unwrap().unwrap().entries, entries(2));
}

async fn the_binding_changes_only_from_what_it_was(store: &dyn Store) {
    assert_eq!(store.binding().await, Ok(None));
    store.bind(None, "one".into()).await.unwrap();
    assert_eq!(store.bind(None, "other".into()).await, Err(StoreError::Conflict));
    assert_eq!(store.bind(Some("stale".into()), "other".into()).await, Err(StoreError::Conflict));
    store.bind(Some("one".into()), "two".into()).await.unwrap();
    assert_eq!(store.binding().await, Ok(Some("two".into())));
}
