//! Going through a whole store, and telling its sound games from its damaged ones.

use std::sync::Arc;

use futures_util::{Stream, TryStreamExt, stream};

use crate::game::Record;
use crate::server::limits::cores;
use crate::server::live::GameId;
use crate::server::service::{Error, Keys, Snapshot};
use crate::server::store::{Filter, Position, Store};
use crate::words::audit;

const GAMES_PER_PAGE: usize = 256;

/// A game with the number of its events, or with what is wrong with it.
pub type Judged = (GameId, Result<u32, String>);

/// Every game, newest first.
pub fn all_games(store: Arc<dyn Store>) -> impl Stream<Item = Result<GameId, Error>> {
    let pages = stream::try_unfold((store, None), async |(store, before): (Arc<dyn Store>, Option<Position>)| {
        let page =
            store.list(Filter { with_unlisted: true, before, limit: GAMES_PER_PAGE, ..Filter::default() }).await?;
        let games = |page: Vec<Position>| stream::iter(page.into_iter().map(|position| Ok(position.game)));
        Ok::<_, Error>(page.last().copied().map(|last| (games(page), (store, Some(last)))))
    });
    pages.try_flatten()
}

/// Audits every game, on every core.
pub async fn check(
    store: Arc<dyn Store>,
    keys: Keys,
) -> anyhow::Result<impl Stream<Item = Result<Judged, Error>> + use<>> {
    if let Some(binding) = store.binding().await? {
        keys.check_binding(&binding).map_err(|error| error.context("the key file does not fit this store"))?;
    }
    let keys = Arc::new(keys);
    let judgements = all_games(store.clone()).map_ok(move |game| {
        let (store, keys) = (store.clone(), keys.clone());
        async move {
            match judge(&*store, keys, game).await {
                Ok(events) => Ok(Some((game, Ok(events)))),
                Err(Error::Damaged(cause)) => Ok(Some((game, Err(cause)))),
                Err(Error::NoSuchGame) => Ok(None),
                Err(error) => Err(error),
            }
        }
    });
    Ok(judgements.try_buffered(2 * cores()).try_filter_map(async |judged| Ok(judged)))
}

async fn judge(store: &dyn Store, keys: Arc<Keys>, game: GameId) -> Result<u32, Error> {
    let log = store.read(game, 0).await?.ok_or(Error::NoSuchGame)?;
    store.memos(game).await?;
    let work = move || {
        let snapshot = Snapshot::from_log(game, None, log, &keys)?;
        let record = Record::from_log(&snapshot.tail, snapshot.signature);
        check_play(&record.map_err(|cause| Error::Damaged(cause.to_string()))?).map(|()| snapshot.game.version)
    };
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string())))
}

pub(super) fn check_play(record: &Record) -> Result<(), Error> {
    let fault = audit(record, &[], None).fault;
    fault.map_or(Ok(()), |fault| {
        Err(Error::Damaged(format!("a {} fault at event {}: {}", fault.code, fault.seq, fault.detail)))
    })
}
