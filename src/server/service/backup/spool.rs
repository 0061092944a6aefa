//! Games that have passed their audit, kept in a nameless file until all the others have too.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use anyhow::Context;

use crate::server::store::Commit;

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

    /// Takes a game from [`Commit::to_bytes`].
    pub fn push(&mut self, game: &[u8]) -> io::Result<()> {
        self.games += 1;
        self.file.write_all(&game.len().to_ne_bytes())?;
        self.file.write_all(game)
    }

    pub fn into_games(self) -> io::Result<impl Iterator<Item = anyhow::Result<Commit>>> {
        let mut file = BufReader::new(self.file.into_inner()?);
        file.rewind()?;
        Ok((0..self.games).map(move |_| {
            let mut length = [0; _];
            file.read_exact(&mut length)?;
            let mut bytes = vec![0; usize::from_ne_bytes(length)];
            file.read_exact(&mut bytes)?;
            Commit::from_bytes(&bytes).context("its temporary file cannot be read")
        }))
    }
}
