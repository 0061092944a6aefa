//! What PostgreSQL's rows and files hold, and what comes of changing them behind the store's back.

use tokio_postgres::Client;

use super::*;

#[tokio::test]
#[ignore = "needs PostgreSQL at MEKURI_TEST_DATABASE_URL"]
async fn a_game_with_a_damaged_row_is_listed_and_shows_its_damage() {
    let (store, admin) = empty_postgres("damaged_rows").await;
    // Foreign keys do not stop bit rot.
    admin.batch_execute("SET session_replication_role = replica").await.unwrap();
    let of_game = ["id = 'x'", "list_order = -1", "version = 2", "version = -1", "status = 'x'", "signature = ''"];
    let of_event = ["game = 'x' || seq", "seq = seq + 10", "seq = -seq", "hash = ''", "hash = sha256('')", "body = ''"];
    let mut damages = vec!["DELETE FROM mekuri_games WHERE id = $1".to_owned()];
    damages.extend(of_game.map(|change| format!("UPDATE mekuri_games SET {change} WHERE id = $1")));
    damages.push("DELETE FROM mekuri_events WHERE game = $1".into());
    for seq in 1..=3 {
        let event = format!("WHERE game = $1 AND seq = {seq}");
        damages.push(format!("DELETE FROM mekuri_events {event}"));
        damages.extend(of_event.map(|change| format!("UPDATE mekuri_events SET {change} {event}")));
    }
    for (game, damage) in (1..).zip(&damages) {
        store.commit(with_deadline(commit(game, 0, 3, Status::Playing), 1, 1)).await.unwrap();
        admin.execute(damage, &[&id(game).as_str()]).await.unwrap();
        match store.read(id(game), 0).await {
            Ok(Some(log)) => assert!(!Entry::is_chain(None, &log.entries), "{damage}"),
            other => assert!(matches!(other, Err(StoreError::Damaged(_))), "{damage}"),
        }
    }
    let (mut games, mut filter) = (Vec::new(), Filter { with_unlisted: true, limit: 2, ..Filter::default() });
    while let page @ [.., last] = &store.list(filter).await.unwrap()[..] {
        games.extend(page.iter().map(|position| position.game));
        filter.before = Some(*last);
    }
    games.sort();
    assert_eq!(games, (1..=damages.len() as u8).map(id).collect::<Vec<_>>());
    due(&store, 0..=1, 60, 99).await;
    for game in games {
        store.delete(game, None).await.unwrap();
    }
    assert_eq!(store.list(Filter { before: None, ..filter }).await, Ok(Vec::new()));
}

/// Whether `text` is in the file of any table or index of the session's schema, or of any that it had in `files`.
async fn files_hold(admin: &Client, files: &mut Vec<String>, text: &str) -> bool {
    admin.batch_execute("CHECKPOINT").await.unwrap();
    let paths = "
        SELECT pg_relation_filepath(file) FROM pg_class, unnest(ARRAY[oid, reltoastrelid]) AS file
        WHERE relnamespace = current_schema()::regnamespace AND file <> 0";
    files.extend(admin.query(paths, &[]).await.unwrap().iter().map(|row| row.get::<_, String>(0)));
    let search =
        "SELECT FROM unnest($1::text[]) AS path WHERE position($2 IN pg_read_binary_file(path, 0, 1e8::int, true)) > 0";
    !admin.query(search, &[&*files, &text.as_bytes()]).await.unwrap().is_empty()
}

#[tokio::test]
#[ignore = "needs PostgreSQL at MEKURI_TEST_DATABASE_URL"]
async fn erasing_takes_a_deleted_game_out_of_the_files_or_says_who_prevents_it() {
    let (store, admin) = empty_postgres("erasing").await;
    for (game, name) in [(1, "Semimaru"), (2, "Komachi")] {
        let memos = filed([memo(game.into(), game, 0)]);
        let (entries, private) = (Entry::chain([name]), name.into());
        store.commit(Commit { entries, private, memos, ..commit(game, 0, 1, Status::Playing) }).await.unwrap();
    }
    admin.batch_execute("ANALYZE mekuri_games, mekuri_events").await.unwrap();
    let samples = "SELECT FROM pg_stats WHERE schemaname = 'erasing' AND pg_stats::text LIKE '%Semimaru%'";
    assert!(admin.query(samples, &[]).await.unwrap().is_empty());
    let reader = postgres_admin().await;
    reader.batch_execute("BEGIN ISOLATION LEVEL REPEATABLE READ").await.unwrap();
    let pid: i32 = reader.query_one("SELECT pg_backend_pid()", &[]).await.unwrap().get(0);
    store.delete(id(1), None).await.unwrap();
    let refusal = store.compact().await.unwrap_err().to_string();
    assert!(refusal.contains(&format!("pid {pid} can still read")), "{refusal}");
    let files = &mut Vec::new();
    assert!(files_hold(&admin, files, "Semimaru").await);

    reader.batch_execute("COMMIT").await.unwrap();
    store.compact().await.unwrap();
    assert!(!files_hold(&admin, files, "Semimaru").await && !files_hold(&admin, files, id(1).as_str()).await);
    assert!(files_hold(&admin, files, "Komachi").await);
    assert_eq!(store.read(id(2), 0).await.unwrap().unwrap().entries, Entry::chain(["Komachi"]));
}
