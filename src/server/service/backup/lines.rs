//! The lines of an export, checked against its header and its trailer.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Context, ensure};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use sha2::{Digest, Sha256};

use super::{FORMAT, FORMAT_1};
use crate::game::Hash;
use crate::json;
use crate::json::parse::MAX_FILE_BYTES;
use crate::server::service::Keys;

/// A record at its limit, with room for its memos.
const MAX_LINE_BYTES: usize = 2 * MAX_FILE_BYTES;

pub struct Lines {
    text: Box<dyn BufRead>,
    number: u64,
    counted: u64,
    checksum: Sha256,
}

pub struct Line {
    /// Such as "line 7".
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Lines {
    /// Reads no further than the header.
    pub fn open(mut file: impl Read + 'static, keys: &Keys) -> anyhow::Result<Self> {
        let mut start = Vec::new();
        file.by_ref().take(4).read_to_end(&mut start)?;
        // UTF-8 passes through, so that a broken character is refused and not replaced.
        let encoding = json::parse::default_encoding(&start).context("this is not a mekuri export")?;
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding).filter(|&encoding| encoding != UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(true)
            .build(Cursor::new(start).chain(file));
        let mut lines = Self { text: Box::new(BufReader::new(text)), number: 0, counted: 0, checksum: Sha256::new() };
        let header = lines.next_line().context("this is not a mekuri export")?.context("the file is empty")?;
        let value = json::parse(&header.bytes).context(header.name).context("this is not a mekuri export")?;
        let binding: Option<String> = json::object(&value, |members| {
            members.required_with("format", |format| json::word(format, &[(FORMAT, ()), (FORMAT_1, ())]))?;
            members.required("keys")
        })
        .context("this is not an export that this version of mekuri can read")?;
        binding
            .iter()
            .try_for_each(|binding| keys.check_binding(binding))
            .context("the key file does not fit this export")?;
        lines.checksum.update(header.bytes);
        Ok(lines)
    }

    /// `None` after a trailer that fits.
    pub fn next_item(&mut self) -> anyhow::Result<Option<Line>> {
        let last = self.number;
        let line =
            self.next_line()?.with_context(|| format!("it is cut off after line {last}: its last line is missing"))?;
        let may_be_trailer = memchr::memmem::find(&line.bytes, b"\"sha256\"").is_some();
        let value = may_be_trailer.then(|| json::parse(&line.bytes)).transpose().context(line.name.clone())?;
        let Some(trailer) = value.filter(|value| value.get("sha256").is_some()) else {
            self.checksum.update(&line.bytes);
            self.counted += 1;
            return Ok(Some(line));
        };
        let checksum = Hash(self.checksum.clone().finalize().into()).to_string();
        let count = trailer.get("lines").or(trailer.get("games"));
        ensure!(
            count.is_some_and(|count| *count == self.counted) && trailer["sha256"] == checksum,
            "its lines do not fit its checksum"
        );
        ensure!(self.next_line()?.is_none(), "it goes on after its last line, {}", line.name);
        Ok(None)
    }

    /// The next that is not blank, without the white space around it.
    fn next_line(&mut self) -> anyhow::Result<Option<Line>> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() {
            if self.text.by_ref().take((MAX_LINE_BYTES - bytes.len()) as u64).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            self.number += 1;
            ensure!(bytes.len() < MAX_LINE_BYTES, "line {} is longer than 8 MiB, which no game takes", self.number);
        }
        Ok(Some(Line { name: format!("line {}", self.number), bytes: bytes.trim_ascii().into() }))
    }
}
