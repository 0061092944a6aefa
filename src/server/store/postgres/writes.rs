//! Commits as the arrays that `commit.sql` takes.

use std::collections::HashSet;

use itertools::Itertools;
use tokio_postgres::types::ToSql;

use super::batcher::Call;
use super::memos;
use super::pool::Pool;
use super::rows::{bigint, game_id};
use super::session::Value;
use crate::server::store::{Commit, Memo, Result, StoreError};

pub struct PendingCommit {
    pub commit: Commit,
    /// The whole log, if it has ended. Only the last entry is then a row.
    pub pack: Option<Vec<u8>>,
}

impl PendingCommit {
    fn id(&self) -> &str {
        self.commit.summary.position.game.as_str()
    }

    fn event_rows(&self) -> impl Iterator<Item = (&str, i64, &[u8], &str)> {
        let numbered = (i64::from(self.commit.previous_version()) + 1..).zip(&self.commit.entries);
        let packed = if self.pack.is_some() { self.commit.entries.len().saturating_sub(1) } else { 0 };
        numbered.skip(packed).map(|(seq, entry)| (self.id(), seq, &entry.hash.0[..], &*entry.body))
    }
}

impl Call for PendingCommit {
    type Answer = ();

    async fn run(pool: &Pool, calls: &[Self]) -> Result<Vec<Result<()>>> {
        // In one order, so that no two instances wait for each other's rows.
        let writes = calls.iter().sorted_by_key(|write| write.id()).collect_vec();
        if writes.array_windows().any(|[one, next]| one.id() == next.id()) {
            return Err(StoreError::Conflict);
        }
        let events: (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = writes.iter().flat_map(|write| write.event_rows()).collect();
        let memos = memos::columns(writes.iter().flat_map(|write| &write.commit.memos.filed));
        let columns = game_columns(&writes);
        let mut values: Vec<Value> = columns.iter().map(|column| &**column as Value).collect();
        values
            .extend::<[Value; 8]>([&events.0, &events.1, &events.2, &events.3, &memos.0, &memos.1, &memos.2, &memos.3]);
        let rows = pool.write(include_str!("commit.sql"), &values).await?;
        let landed: HashSet<_> = rows.iter().flat_map(|row| game_id(row, "id")).collect();
        let outcome = |write: &Self| landed.contains(&write.commit.game()).then_some(()).ok_or(StoreError::Conflict);
        Ok(calls.iter().map(outcome).collect())
    }
}

type Column<'a> = Box<dyn ToSql + Send + Sync + 'a>;

fn game_columns<'a>(writes: &[&'a PendingCommit]) -> [Column<'a>; 17] {
    macro_rules! columns {
        ($write:ident, $commit:ident => $($value:expr),+) => {
            [$(Box::new(writes.iter().map(|&$write| { let $commit = &$write.commit; let _ = $commit; $value }).collect_vec())),+]
        };
    }
    columns!(write, commit =>
        write.id(),
        i64::from(commit.previous_version()),
        commit.follows.as_ref().map(|basis| basis.signature.to_bytes()),
        commit.follows.as_ref().map(|basis| &*basis.metadata),
        i64::from(commit.version()),
        commit.signature.to_bytes(),
        &*commit.metadata,
        Memo::encode_all(&commit.memos.of_play),
        commit.summary.status.word(),
        commit.summary.seed.as_ref().map(|seed| &seed.0[..]),
        commit.summary.deadline.map(|(at, _)| bigint(at.millis())),
        commit.summary.deadline.map(|(_, turn)| i64::from(turn.0)),
        bigint(commit.summary.position.order),
        commit.summary.listed,
        commit.summary.found_by_seed,
        commit.follows.is_none().then_some(&*commit.private),
        write.pack.as_deref()
    )
}
