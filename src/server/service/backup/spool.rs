//! Games that have passed their audit, kept in a nameless file until all the others have too.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use anyhow::Context;
use serde_bytes::Bytes;

use crate::game::{Hash, Signature};
use crate::server::live::GameId;
use crate::server::store::packing::{SummaryRow, append, decode_log, encode_log};
use crate::server::store::{Commit, FiledMemo, Memo, Memos};
use crate::time::Timestamp;

type Row<'a> = (SummaryRow, [&'a str; 3], [&'a Bytes; 2], Vec<Memo>, Vec<([u8; 32], u64, Memo)>);

pub struct Spool {
    file: BufWriter<File>,
    games: u64,
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: BufWriter::new(tempfile::tempfile()?), games: 0 })
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// Takes a game from [`encode`].
    pub fn push(&mut self, game: &[u8]) -> io::Result<()> {
        self.games += 1;
        self.file.write_all(&game.len().to_ne_bytes())?;
        self.file.write_all(game)
    }

    /// Each for [`decode`].
    pub fn read(&mut self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        self.file.rewind()?;
        let mut file = BufReader::new(self.file.get_ref());
        Ok((0..self.games).map(move |_| {
            let mut length = [0; _];
            file.read_exact(&mut length)?;
            let mut bytes = vec![0; usize::from_ne_bytes(length)];
            file.read_exact(&mut bytes).map(|()| bytes)
        }))
    }
}

pub fn encode(game: Commit) -> anyhow::Result<Vec<u8>> {
    let (id, log) = (game.game(), encode_log(&game.entries).context("its log cannot be packed")?);
    let signature = game.signature.to_bytes();
    let filed = game.memos.filed.iter().map(|filed| (filed.key.0, filed.written_at.millis(), filed.memo)).collect();
    let row: Row = (
        game.summary.into(),
        [id.as_str(), &game.private, &game.metadata],
        [Bytes::new(&signature), Bytes::new(&log)],
        game.memos.of_play,
        filed,
    );
    Ok(append(&row, Vec::new()))
}

pub fn decode(bytes: &[u8]) -> anyhow::Result<Commit> {
    let read = || {
        let (summary, [game, private, metadata], [signature, log], of_play, filed): Row =
            postcard::from_bytes(bytes).ok()?;
        let game = GameId::parse(game)?;
        let file =
            |(key, millis, memo)| FiledMemo { key: Hash(key), game, written_at: Timestamp::from_millis(millis), memo };
        Some(Commit {
            follows: None,
            entries: decode_log(log).ok()?,
            signature: Signature::from_bytes(signature)?,
            private: private.into(),
            metadata: metadata.into(),
            summary: summary.of(game)?,
            memos: Memos { of_play, filed: filed.into_iter().map(file).collect() },
        })
    };
    read().context("its temporary file cannot be read")
}
