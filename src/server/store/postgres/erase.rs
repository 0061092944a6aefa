//! Getting deleted rows out of the tables' files.

use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use tokio_postgres::Client;

const TABLES: [&str; 3] = ["mekuri_games", "mekuri_events", "mekuri_filed_memos"];
/// Longer than a statement of ours, and than a standby takes by default to say what it still needs.
const PATIENCE: Duration = Duration::from_secs(12);

/// Whoever may still read rows that were deleted before transaction `$1`. A session with a database and no user is
/// autovacuum's, which holds nothing back.
const READERS: &str = "
    SELECT reader FROM (
        SELECT 'the session with pid ' || pid, greatest(age(backend_xid), age(backend_xmin)) FROM pg_stat_activity
        WHERE pid <> pg_backend_pid() AND usename IS NOT NULL
            AND (backend_xid IS NOT NULL OR datname IS NULL OR datname = current_database())
        UNION ALL SELECT 'the replication slot ' || slot_name, age(xmin) FROM pg_replication_slots
        UNION ALL SELECT 'the prepared transaction ' || gid, age(transaction) FROM pg_prepared_xacts
        UNION ALL SELECT 'vacuum_defer_cleanup_age', current_setting('vacuum_defer_cleanup_age', true)::int
    ) AS readers (reader, age)
    WHERE age > age($1::text::xid)";

pub async fn rewrite_tables(client: &Client) -> anyhow::Result<()> {
    client.batch_execute("SET statement_timeout = 0; RESET enable_seqscan").await?;
    wait_for_readers(client).await?;
    for table in TABLES {
        let before = file_of(client, table).await?;
        client.batch_execute(&format!("VACUUM (FULL, ANALYZE) {table}")).await?;
        // For anyone else, VACUUM only warns.
        ensure!(file_of(client, table).await? != before, "only the owner of {table} can rewrite it");
    }
    // An older format let ANALYZE sample names. Those rows are deleted too, but only the database's owner can do this.
    Ok(client.batch_execute("VACUUM FULL pg_catalog.pg_statistic").await?)
}

/// VACUUM FULL would copy, and say nothing of it, the deleted rows that anyone may still read.
async fn wait_for_readers(client: &Client) -> anyhow::Result<()> {
    let now: String = client.query_one("SELECT (txid_current() % 4294967296)::text", &[]).await?.try_get(0)?;
    let began = Instant::now();
    while let Some(row) = client.query(READERS, &[&now]).await?.first() {
        if began.elapsed() > PATIENCE {
            bail!("{} can still read deleted games; end it, and erase again", row.try_get::<_, &str>(0)?);
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    Ok(())
}

async fn file_of(client: &Client, table: &str) -> anyhow::Result<u32> {
    Ok(client.query_one("SELECT pg_relation_filenode($1::text::regclass)", &[&table]).await?.try_get(0)?)
}
