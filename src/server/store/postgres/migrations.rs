//! Bringing a database up to this program's format.

use tokio_postgres::{Client, GenericClient};

use super::connect::Connector;
use crate::server::store::Opening;

/// The n-th of these leads to format version n. One that has been released never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("migration_1.sql"),
    include_str!("migration_2.sql"),
    include_str!("migration_3.sql"),
    include_str!("migration_4.sql"),
];

/// "mekuri" in ASCII.
const ADVISORY_LOCK: i64 = 0x6d65_6b75_7269;

pub async fn open(connector: &Connector, opening: Opening) -> anyhow::Result<()> {
    let (mut session, _) = connector.connect().await?;
    match opening {
        Opening::Fill if exists(&session.client).await? => check(&session.client).await,
        Opening::Prepare | Opening::Fill => migrate(&mut session.client).await,
        Opening::AsFound => check(&session.client).await,
    }
}

/// Instances that start together take turns at the lock, and the later finds nothing to do.
async fn migrate(client: &mut Client) -> anyhow::Result<()> {
    let transaction = client.transaction().await?;
    transaction.batch_execute("SET LOCAL statement_timeout = 0").await?;
    let encoding: String = transaction.query_one("SHOW server_encoding", &[]).await?.try_get(0)?;
    anyhow::ensure!(matches!(&*encoding, "UTF8" | "SQL_ASCII"), "its encoding is {encoding}, and names need UTF8");
    transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&ADVISORY_LOCK]).await?;
    transaction
        .batch_execute("CREATE TABLE IF NOT EXISTS mekuri_meta (name text PRIMARY KEY, value text NOT NULL)")
        .await?;
    check_owner(&transaction).await?;
    transaction.batch_execute("INSERT INTO mekuri_meta VALUES ('format', '0') ON CONFLICT DO NOTHING").await?;
    let found = version(&transaction).await?;
    for (version, migration) in (1..).zip(MIGRATIONS).skip(found) {
        transaction.batch_execute(migration).await?;
        if version == 3 {
            super::migration_3::finish(&transaction).await?;
        }
    }
    transaction
        .execute("UPDATE mekuri_meta SET value = $1 WHERE name = 'format'", &[&MIGRATIONS.len().to_string()])
        .await?;
    Ok(transaction.commit().await?)
}

/// Changes nothing, so that a backup never upgrades a store under the servers that use it.
async fn check(client: &Client) -> anyhow::Result<()> {
    anyhow::ensure!(exists(client).await?, "there is no store in it");
    check_owner(client).await?;
    anyhow::ensure!(
        version(client).await? == MIGRATIONS.len(),
        "its format is older; use the mekuri that serves it, or upgrade it with `mekuri serve`"
    );
    Ok(())
}

async fn check_owner(client: &impl GenericClient) -> anyhow::Result<()> {
    let is_hidden: bool = client.query_one("SELECT row_security_active('mekuri_meta')", &[]).await?.try_get(0)?;
    anyhow::ensure!(!is_hidden, "its rows are hidden from this user; connect as the owner of the mekuri tables");
    Ok(())
}

async fn exists(client: &Client) -> anyhow::Result<bool> {
    Ok(client.query_one("SELECT to_regclass('mekuri_meta') IS NOT NULL", &[]).await?.try_get(0)?)
}

async fn version(client: &impl GenericClient) -> anyhow::Result<usize> {
    let stored = client.query_one("SELECT value FROM mekuri_meta WHERE name = 'format'", &[]).await?;
    known_version(stored.try_get(0)?)
}

pub fn known_version(stored: &str) -> anyhow::Result<usize> {
    Ok(crate::server::store::check_version(stored, MIGRATIONS.len() as u32)? as usize)
}
