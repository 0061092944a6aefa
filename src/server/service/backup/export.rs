//! Writing an export, a line at a time.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::FORMAT;
use crate::game::{Hash, Signature};
use crate::server::live::GameId;
use crate::server::service::{Error, chores};
use crate::server::store::Store;
use crate::time::Timestamp;

#[derive(Serialize)]
struct GameLine<'a> {
    game: GameId,
    order: u64,
    listed: bool,
    private: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    aside: &'a str,
    record: RecordPart<'a>,
    #[serde(rename = "receipts")]
    memos: Vec<MemoPart>,
}

#[derive(Serialize)]
struct RecordPart<'a> {
    events: &'a [crate::server::live::Entry],
    signature: Signature,
}

#[derive(Serialize)]
struct MemoPart {
    key: Hash,
    written_at: Timestamp,
    note: String,
}

/// The lines of an export of `games`, each with its line feed. An error ends it, short of its trailer.
pub async fn export<G: Stream<Item = Result<GameId, Error>>>(
    store: Arc<dyn Store>,
    games: G,
) -> Result<impl Stream<Item = Result<String, Error>> + use<G>, Error> {
    let header = json!({"format": FORMAT, "keys": store.binding().await?}).to_string();
    let lines = Box::pin(games.try_filter_map(move |game| {
        let store = store.clone();
        async move { game_line(&*store, game).await.map_err(|error| error.in_game(game)) }
    }));
    let rest = stream::try_unfold(Some((lines, 0_u64, Sha256::new_with_prefix(&header))), async |so_far| {
        let Some((mut lines, games, checksum)) = so_far else { return Ok(None) };
        Ok(Some(match lines.try_next().await? {
            Some(line) => {
                let checksum = checksum.chain_update(&line);
                (line, Some((lines, games + 1, checksum)))
            }
            None => (json!({"games": games, "sha256": Hash(checksum.finalize().into())}).to_string(), None),
        }))
    });
    Ok(stream::iter([Ok(header)]).chain(rest).map_ok(|line| line + "\n"))
}

/// `None` if the game was deleted in the meantime.
async fn game_line(store: &dyn Store, game: GameId) -> Result<Option<String>, Error> {
    let Some(log) = store.read(game, 0).await? else { return Ok(None) };
    // Read after the log, the memos include all of its own, and perhaps some of later writes.
    let memos = store.memos_of(game).await?;
    chores::run(move || {
        let memos = memos.iter().filter(|memo| memo.reply.is_some_and(|reply| reply.version <= log.version));
        let memos =
            memos.map(|memo| MemoPart { key: memo.key, written_at: memo.written_at, note: memo.note() }).collect();
        let record = RecordPart { events: &log.entries, signature: log.signature };
        let line = GameLine {
            game,
            order: log.order,
            listed: log.listed,
            private: &log.private,
            aside: &log.aside,
            record,
            memos,
        };
        serde_json::to_string(&line).map(Some).map_err(|_| Error::Damaged("an event is not JSON".into()))
    })
    .await
}
