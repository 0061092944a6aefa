//! Refusing a pooler that passes one server session from client to client.
//!
//! Our settings would be lost there, among them the one that makes a commit wait for the disk, and would land on others.

use anyhow::ensure;
use tokio_postgres::{Client, Config, SimpleQueryMessage};
use tokio_postgres_rustls::MakeRustlsConnect;

const ROUNDS: usize = 4;

/// Such a pooler hands the same session to two clients in turn, or different sessions to one.
pub async fn refuse_shared_sessions(config: &Config, tls: &MakeRustlsConnect) -> anyhow::Result<()> {
    let connect = async || {
        let (client, connection) = config.connect(tls.clone()).await?;
        tokio::spawn(connection);
        anyhow::Ok(client)
    };
    let (one, other) = (connect().await?, connect().await?);
    let mut seen = Vec::new();
    for _ in 0..ROUNDS {
        seen.push([session_of(&one).await?, session_of(&other).await?]);
    }
    ensure!(
        seen.iter().all(|sessions| *sessions == seen[0] && sessions[0] != sessions[1]),
        "it is behind a pooler in transaction or statement mode, such as PgBouncer with pool_mode=transaction, where \
         a write could be acknowledged before it is on disk; connect directly, or use the pooler's session mode"
    );
    Ok(())
}

/// A simple query, since a prepared one may fail behind such a pooler, and with less to say.
async fn session_of(client: &Client) -> anyhow::Result<Option<String>> {
    let messages = client.simple_query("SELECT pg_backend_pid()").await?;
    Ok(messages.iter().find_map(|message| match message {
        SimpleQueryMessage::Row(row) => row.get(0).map(String::from),
        _ => None,
    }))
}
