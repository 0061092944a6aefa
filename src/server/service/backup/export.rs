//! Writing an export, a line at a time.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{FORMAT, line};
use crate::game::Hash;
use crate::server::limits::Queue;
use crate::server::live::GameId;
use crate::server::service::Error;
use crate::server::store::Store;

const GAMES_AT_ONCE: usize = 2;

/// The lines of an export of `games`, each with its line feed. An error ends it, short of its trailer.
pub async fn export<G: Stream<Item = Result<GameId, Error>>>(
    store: Arc<dyn Store>,
    games: G,
) -> Result<impl Stream<Item = Result<String, Error>> + use<G>, Error> {
    let header = json!({"format": FORMAT, "keys": store.binding().await?}).to_string();
    let deletions = stream::iter(store.deletions().await?).map(|filed| Ok(line::of_deletion(&filed)));
    let games = games.map_ok(move |game| {
        let store = store.clone();
        Queue::Heavy.run(async move || game_line(&*store, game).await.map_err(|error| error.in_game(game)))
    });
    let lines = Box::pin(games.try_buffered(GAMES_AT_ONCE).try_filter_map(async |line| Ok(line)).chain(deletions));
    let rest = stream::try_unfold(Some((lines, 0_u64, Sha256::new_with_prefix(&header))), async |so_far| {
        let Some((mut lines, count, checksum)) = so_far else { return Ok(None) };
        Ok(Some(match lines.try_next().await? {
            Some(line) => {
                let checksum = checksum.chain_update(&line);
                (line, Some((lines, count + 1, checksum)))
            }
            None => (json!({"lines": count, "sha256": Hash(checksum.finalize().into())}).to_string(), None),
        }))
    });
    Ok(stream::iter([Ok(header)]).chain(rest).map_ok(|line| line + "\n"))
}

/// `None` if the game was deleted in the meantime.
async fn game_line(store: &dyn Store, game: GameId) -> Result<Option<String>, Error> {
    let Some(log) = store.read(game, 0).await? else { return Ok(None) };
    // Read after the log, the memos include all of its own, and perhaps some of later writes.
    let mut memos = store.memos(game).await?;
    memos.of_play.retain(|memo| memo.version <= log.version);
    memos.filed.retain(|filed| (1..=log.version).contains(&filed.memo.version));
    line::of_game(game, &log, &memos).map(Some).map_err(|_| Error::Damaged("an event is not JSON".into()))
}
