//! Telling other instances of new versions, by LISTEN and NOTIFY.
//!
//! A transaction that notifies holds a database-wide lock while it commits, which would put all
//! draws in single file. So word goes out after the commit, many games at a time, and may be lost.
//!
//! Any role may listen and notify, so a notice is encrypted, with a key that only the tables' owner can read.
//!
//! The session for this is always open, so it is also the one that notices a failover.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use tokio::sync::{broadcast, mpsc};
use tokio_util::task::AbortOnDropHandle;

use super::ledger::Ledger;
use super::pool::Pool;
use super::session::{Notifications, Session};
use crate::server::live::GameId;

/// The version that stands for a deletion.
pub const DELETED: u32 = u32::MAX;

const QUEUE_LENGTH: usize = 4096;
/// Keeps a payload under PostgreSQL's 8,000 bytes.
const CHANGES_PER_NOTICE: usize = 100;
const PAUSE_BETWEEN_NOTICES: Duration = Duration::from_millis(5);
const PAUSE_BEFORE_RECONNECTING: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_secs(1);

type Change = (GameId, u32);

pub struct Notifier {
    outgoing: mpsc::Sender<Change>,
    incoming: broadcast::Sender<Change>,
    _task: AbortOnDropHandle<()>,
}

impl Notifier {
    pub async fn start(pool: Pool, ledger: Arc<Ledger>) -> anyhow::Result<Self> {
        let rows = pool.read("SELECT value FROM mekuri_meta WHERE name = 'notices'", &[]).await?;
        let key = rows.first().and_then(|row| const_hex::decode(row.try_get::<_, &str>(0).ok()?).ok());
        let key = key.and_then(|key| RandomizedNonceKey::new(&AES_256_GCM, &key).ok());
        let key = NoticeKey(key.context("the row notices of mekuri_meta cannot be read")?);
        let (outgoing, unsent) = mpsc::channel(QUEUE_LENGTH);
        let incoming = broadcast::Sender::new(QUEUE_LENGTH);
        let task = tokio::spawn(Relay { pool, ledger, key, heard: incoming.clone() }.run(unsent));
        Ok(Self { outgoing, incoming, _task: AbortOnDropHandle::new(task) })
    }

    pub fn announce(&self, game: GameId, version: u32) {
        let _ = self.outgoing.try_send((game, version));
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Change> {
        self.incoming.subscribe()
    }
}

struct NoticeKey(RandomizedNonceKey);

impl NoticeKey {
    fn encrypt(&self, text: String) -> anyhow::Result<String> {
        let mut bytes = text.into_bytes();
        let nonce = self.0.seal_in_place_append_tag(Aad::empty(), &mut bytes)?;
        Ok(const_hex::encode([&nonce.as_ref()[..], &bytes].concat()))
    }

    fn decrypt(&self, payload: &str) -> Option<String> {
        let mut bytes = const_hex::decode(payload).ok()?;
        let (nonce, sealed) = bytes.split_first_chunk_mut::<NONCE_LEN>()?;
        String::from_utf8(self.0.open_in_place(Nonce::from(&*nonce), Aad::empty(), sealed).ok()?.into()).ok()
    }
}

struct Relay {
    pool: Pool,
    ledger: Arc<Ledger>,
    key: NoticeKey,
    heard: broadcast::Sender<Change>,
}

impl Relay {
    async fn run(self, mut unsent: mpsc::Receiver<Change>) {
        let mut is_first_try = true;
        loop {
            if let Ok((mut session, notifications)) = self.join().await {
                if !is_first_try {
                    tracing::info!("the database is back");
                    self.pool.retire_sessions();
                }
                let error = tokio::select! {
                    () = self.listen(notifications) => anyhow::anyhow!("the connection was closed"),
                    Err(error) = announce(&mut session, &self.key, &mut unsent) => error,
                };
                tracing::warn!(cause = format!("{error:#}"), "looking for the database again");
                self.pool.retire_sessions();
            }
            is_first_try = false;
            tokio::time::sleep(PAUSE_BEFORE_RECONNECTING).await;
        }
    }

    async fn join(&self) -> anyhow::Result<(Session, Notifications)> {
        let (mut session, notifications) = self.pool.take_session().await?;
        check_writable(&mut session).await?;
        session.query("LISTEN mekuri", &[]).await?;
        self.ledger.report_losses(&mut session).await?;
        Ok((session, notifications))
    }

    async fn listen(&self, mut notifications: Notifications) {
        while let Some(payload) = notifications.recv().await {
            for (game, version) in self.key.decrypt(&payload).unwrap_or_default().split(' ').filter_map(parse_change) {
                if version == DELETED {
                    self.ledger.note_deletion(game);
                }
                let _ = self.heard.send((game, version));
            }
        }
    }
}

async fn announce(session: &mut Session, key: &NoticeKey, unsent: &mut mpsc::Receiver<Change>) -> anyhow::Result<()> {
    let mut changes = Vec::new();
    let mut heartbeat = tokio::time::interval(HEARTBEAT);
    heartbeat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = heartbeat.tick() => check_writable(session).await?,
            1.. = unsent.recv_many(&mut changes, CHANGES_PER_NOTICE) => {
                let words: Vec<_> = changes.drain(..).map(|(game, version)| format!("{game}:{version}")).collect();
                session.query("SELECT pg_notify('mekuri', $1)", &[&key.encrypt(words.join(" "))?]).await?;
                if unsent.len() < CHANGES_PER_NOTICE {
                    tokio::time::sleep(PAUSE_BETWEEN_NOTICES).await;
                }
            }
        }
    }
}

async fn check_writable(session: &mut Session) -> anyhow::Result<()> {
    ensure!(!session.is_read_only().await?, "it is read-only");
    Ok(())
}

fn parse_change(word: &str) -> Option<Change> {
    let (game, version) = word.split_once(':')?;
    GameId::parse(game).zip(version.parse().ok())
}
