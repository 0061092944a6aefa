//! Telling other instances of new versions, by LISTEN and NOTIFY.
//!
//! A transaction that notifies holds a database-wide lock while it commits, which would put all
//! draws in single file. So word goes out after the commit, many games at a time, and may be lost.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::{broadcast, mpsc};
use tokio_postgres::{AsyncMessage, Config};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use crate::game::GameId;

const QUEUE_LENGTH: usize = 4096;
/// Keeps a payload under PostgreSQL's 8,000 bytes.
const CHANGES_PER_NOTICE: usize = 200;
const PAUSE_BETWEEN_NOTICES: Duration = Duration::from_millis(5);
const PAUSE_BEFORE_RECONNECTING: Duration = Duration::from_secs(1);

type Change = (GameId, u32);

pub struct Notifier {
    outgoing: mpsc::Sender<Change>,
    incoming: broadcast::Sender<Change>,
    _task: AbortOnDropHandle<()>,
}

impl Notifier {
    pub fn start(config: Config, tls: MakeRustlsConnect) -> Self {
        let (outgoing, mut unsent) = mpsc::channel(QUEUE_LENGTH);
        let incoming = broadcast::Sender::new(QUEUE_LENGTH);
        let heard = incoming.clone();
        let task = tokio::spawn(async move {
            loop {
                if let Err(error) = relay(&config, tls.clone(), &mut unsent, &heard).await {
                    tracing::debug!(%error, "the connection for notifications was lost");
                }
                tokio::time::sleep(PAUSE_BEFORE_RECONNECTING).await;
            }
        });
        Self { outgoing, incoming, _task: AbortOnDropHandle::new(task) }
    }

    pub fn announce(&self, game: GameId, version: u32) {
        let _ = self.outgoing.try_send((game, version));
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Change> {
        self.incoming.subscribe()
    }
}

async fn relay(
    config: &Config,
    tls: MakeRustlsConnect,
    unsent: &mut mpsc::Receiver<Change>,
    heard: &broadcast::Sender<Change>,
) -> Result<(), tokio_postgres::Error> {
    let (client, mut connection) = config.connect(tls).await?;
    let listen = async {
        let mut messages = stream::poll_fn(|context| connection.poll_message(context));
        while let Some(message) = messages.next().await {
            if let AsyncMessage::Notification(notice) = message? {
                notice.payload().split(' ').filter_map(parse_change).for_each(|change| drop(heard.send(change)));
            }
        }
        Ok(())
    };
    let announce = async {
        client.batch_execute("LISTEN mekuri").await?;
        let notify = client.prepare("SELECT pg_notify('mekuri', $1)").await?;
        let mut changes = Vec::new();
        while unsent.recv_many(&mut changes, CHANGES_PER_NOTICE).await > 0 {
            let words: Vec<_> = changes.drain(..).map(|(game, version)| format!("{game}:{version}")).collect();
            client.execute(&notify, &[&words.join(" ")]).await?;
            if unsent.len() < CHANGES_PER_NOTICE {
                tokio::time::sleep(PAUSE_BETWEEN_NOTICES).await;
            }
        }
        Ok(())
    };
    tokio::select! {
        ended = listen => ended,
        ended = announce => ended,
    }
}

fn parse_change(word: &str) -> Option<Change> {
    let (game, version) = word.split_once(':')?;
    GameId::parse(game).zip(version.parse().ok())
}
