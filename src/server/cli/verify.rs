//! `mekuri verify`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};

use super::files::{name_of, print, print_json, read_json};
use super::folders::{Contents, Named, values_at};
use super::{WRONG_CALL, complain, typed};
use crate::audit::{Audit, DealKind, ReceiptFinding, Verdict};
use crate::game::{Hash, KeyPrefix, Receipt, Record};
use crate::printable::printable;
use crate::text::Lang;
use crate::words::{Phrase, audit};

#[derive(Args)]
pub struct Options {
    /// Files of one record or of one on each line, folders of them, or - for standard input. One record gets a report,
    /// and several get one line each
    #[arg(value_name = "FILE|DIR", required = true)]
    files: Vec<PathBuf>,
    /// A public key to trust, or its first 20 characters; may be given many times
    #[arg(long, value_name = "HEX")]
    key: Vec<KeyPrefix>,
    /// A hash that someone saw during play, which the log must have
    #[arg(long, value_name = "HASH")]
    head: Option<Hash>,
    /// A reply that was saved during play, or another record of the game, to compare with the record; exit 0 only if
    /// they agree
    #[arg(long, value_name = "FILE")]
    receipt: Option<PathBuf>,
    /// The language of the report: en or ja
    #[arg(long, default_value_t, value_parser = typed::<Lang>)]
    lang: Lang,
    /// Print each audit as the API would, one to a line; with its `file` if there are several
    #[arg(long)]
    json: bool,
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Verified,
    Unproven,
    Invalid,
    Unreadable,
}

#[derive(Serialize)]
struct AuditOfFile<'a> {
    file: &'a str,
    #[serde(flatten)]
    audit: &'a Audit,
}

impl Options {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let worst = match &self.files[..] {
            [path] => match Contents::at(path) {
                Contents::One(record) => self.verify_one(record),
                Contents::Many(records) => self.verify_each(records),
            },
            paths => self.verify_each(values_at(paths)),
        };
        Ok(ExitCode::from(match worst? {
            Standing::Verified => 0,
            Standing::Invalid => 1,
            Standing::Unreadable => WRONG_CALL,
            Standing::Unproven => 3,
        }))
    }

    fn verify_one(&self, (name, value): Named) -> anyhow::Result<Standing> {
        let (record, audit) = self.judge(&name, value)?;
        if self.json { print_json(&audit) } else { print(&audit.report(&record, self.lang)) }?;
        Ok(standing(&audit))
    }

    /// An unreadable file does not stop the others.
    fn verify_each(&self, records: impl Iterator<Item = Named>) -> anyhow::Result<Standing> {
        ensure!(
            self.head.is_none() && self.receipt.is_none(),
            "--head and --receipt are for one game: give one record"
        );
        let (mut standings, mut chosen) = (Vec::new(), 0);
        for (name, value) in records {
            let (file, judged) = (printable(&name), self.judge(&name, value));
            match &judged {
                Ok((_, audit)) if self.json => print_json(&AuditOfFile { file: &file, audit })?,
                Ok((record, audit)) => {
                    print(&format!("{:<11}{file}: {}\n", audit.verdict, audit.report_line(record, self.lang)))?
                }
                Err(error) if self.json => {
                    print_json(&json!({"file": file, "error": printable(&format!("{error:#}"))}))?
                }
                Err(error) => complain(error),
            }
            let standing = judged.as_ref().map_or(Standing::Unreadable, |(_, audit)| standing(audit));
            if standing == Standing::Verified && judged.is_ok_and(|(_, audit)| audit.deal == DealKind::Chosen) {
                chosen += 1;
            }
            standings.push(standing);
        }
        if !self.json {
            let verified = standings.iter().filter(|&&standing| standing == Standing::Verified).count();
            print(&(self.lang.say(Phrase::Tally { verified, of: standings.len(), chosen }) + "\n"))?;
        }
        Ok(standings.into_iter().fold(Standing::Verified, Standing::max))
    }

    fn judge(&self, name: &str, value: anyhow::Result<Value>) -> anyhow::Result<(Record, Audit)> {
        let read = || Record::read(value?).context("this is not a readable record");
        let record = read().with_context(|| name.to_owned())?;
        let receipt = self.receipt.as_deref().map(read_receipt).transpose()?;
        let trusted = KeyPrefix::keys(&self.key, &record, receipt.as_ref());
        let audit = audit(&record, &trusted, self.head).with_receipt(&record, receipt.as_ref(), &trusted);
        Ok((record, audit.in_lang(self.lang)))
    }
}

fn read_receipt(file: &Path) -> anyhow::Result<Receipt> {
    let read = || Receipt::read(read_json(file)?).context("this is not a readable receipt");
    let receipt = read().with_context(|| name_of(file))?;
    if receipt.is_altered() {
        eprintln!("{} has been altered, so only its sound signatures count", printable(&name_of(file)));
    }
    Ok(receipt)
}

fn standing(audit: &Audit) -> Standing {
    let is_borne_out = audit.receipt.as_ref().is_none_or(|check| check.finding == ReceiptFinding::Agrees);
    match audit.verdict {
        Verdict::Verified if is_borne_out => Standing::Verified,
        Verdict::Verified | Verdict::Untrusted | Verdict::Unfinished => Standing::Unproven,
        Verdict::Invalid => Standing::Invalid,
    }
}
