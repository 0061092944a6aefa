//! Writing an export, a line at a time.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::FORMAT;
use crate::game::{GameId, Hash, Signature};
use crate::service::Error;
use crate::service::idempotency::version_of;
use crate::store::{Filter, Position, Store};
use crate::time::Timestamp;

const GAMES_PER_PAGE: usize = 256;

#[derive(Serialize)]
struct GameLine<'a> {
    game: GameId,
    order: u64,
    listed: bool,
    private: &'a str,
    record: RecordPart<'a>,
    receipts: Vec<ReceiptPart>,
}

#[derive(Serialize)]
struct RecordPart<'a> {
    events: &'a [crate::game::Entry],
    signature: Signature,
}

#[derive(Serialize)]
struct ReceiptPart {
    key: Hash,
    written_at: Timestamp,
    note: String,
}

struct Exporter {
    store: Arc<dyn Store>,
    page: std::vec::IntoIter<Position>,
    last: Option<Position>,
    games: u64,
    checksum: Sha256,
}

/// The lines of an export, each with its line feed. An error ends it, short of its trailer.
pub async fn export(store: Arc<dyn Store>) -> Result<impl Stream<Item = Result<String, Error>>, Error> {
    let header = json!({"format": FORMAT, "keys": store.binding().await?}).to_string();
    let exporter = Exporter {
        store,
        page: Vec::new().into_iter(),
        last: None,
        games: 0,
        checksum: Sha256::new_with_prefix(&header),
    };
    let rest = stream::try_unfold(Some(exporter), async |exporter| {
        let Some(mut exporter) = exporter else { return Ok(None) };
        Ok(Some(match exporter.next_line().await? {
            Some(line) => (line, Some(exporter)),
            None => (
                json!({"games": exporter.games, "sha256": Hash(exporter.checksum.finalize().into())}).to_string(),
                None,
            ),
        }))
    });
    Ok(stream::iter([Ok(header)]).chain(rest).map(|line| line.map(|line| line + "\n")))
}

impl Exporter {
    async fn next_line(&mut self) -> Result<Option<String>, Error> {
        loop {
            if self.page.len() == 0 {
                let filter =
                    Filter { with_unlisted: true, before: self.last, limit: GAMES_PER_PAGE, ..Filter::default() };
                self.page = self.store.list(filter).await?.into_iter();
            }
            let Some(position) = self.page.next() else { return Ok(None) };
            self.last = Some(position);
            if let Some(line) = self.game_line(position.game).await.map_err(|error| error.in_game(position.game))? {
                self.games += 1;
                self.checksum.update(&line);
                return Ok(Some(line));
            }
        }
    }

    /// `None` if the game was deleted in the meantime.
    async fn game_line(&self, game: GameId) -> Result<Option<String>, Error> {
        let Some(log) = self.store.read(game, 0).await? else { return Ok(None) };
        // Read after the log, the receipts include all of its own, and perhaps some of later writes.
        let mut receipts = Vec::new();
        for receipt in self.store.receipts_of(game).await? {
            if version_of(&receipt)?.is_some_and(|version| version <= log.version) {
                receipts.push(ReceiptPart { key: receipt.key, written_at: receipt.written_at, note: receipt.note });
            }
        }
        let record = RecordPart { events: &log.entries, signature: log.signature };
        let line = GameLine { game, order: log.order, listed: log.listed, private: &log.private, record, receipts };
        serde_json::to_string(&line).map(Some).map_err(|_| Error::Damaged("an event is not JSON".into()))
    }
}
