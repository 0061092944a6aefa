//! `mekuri verify`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::files::{name_of, print, print_json, read_json};
use crate::audit::{Audit, Ending, FaultCode, Verdict, audit};
use crate::game::{Hash, PublicKey, Record};
use crate::printable::shortened;

#[derive(Args)]
pub struct Options {
    /// The record, or - for standard input
    file: PathBuf,
    /// A public key to trust; may be given many times
    #[arg(long, value_name = "HEX")]
    key: Vec<PublicKey>,
    /// A hash that someone saw during play, which the log must have
    #[arg(long, value_name = "HASH")]
    head: Option<Hash>,
    /// Print the audit as the API would
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let read = || Record::read(read_json(&self.file)?).context("this is not a readable record");
        let record = read().with_context(|| name_of(&self.file))?;
        let audit = audit(&record, &self.key, self.head);
        if self.json { print_json(&audit) } else { print(&self.explain(&audit, &record)) }?;
        Ok(ExitCode::from(match audit.verdict {
            Verdict::Verified => 0,
            Verdict::Invalid => 1,
            Verdict::Untrusted | Verdict::Unfinished => 3,
        }))
    }

    fn explain(&self, audit: &Audit, record: &Record) -> String {
        if let Some(fault) = &audit.fault {
            let meaning = match fault.code {
                FaultCode::Shape => "an event is not in the format",
                FaultCode::Chain => "the log was changed after it was hashed",
                FaultCode::Rules => "the game's rules are not sound",
                FaultCode::Sequence => "an event could not have happened where it stands",
                FaultCode::Commitment => "the seed is not the one that was promised",
                FaultCode::Deal => "the game did not follow its seed",
                FaultCode::Outcome => "the game did not follow its rules",
                FaultCode::Signature => "this is not the log that was signed",
                FaultCode::Diverged => "the log does not have the head that you gave",
            };
            return format!(
                "invalid: {meaning}\n  fault      {}, at event {}\n  detail     {}\n",
                fault.code, fault.seq, fault.detail
            );
        }
        let headline = match (audit.verdict, audit.signed_by) {
            (Verdict::Verified, _) => "played by the rules, ended, and signed by a key that you trust",
            (Verdict::Unfinished, _) => "sound and signed by a key that you trust, but it stops before the game's end",
            (_, Some(_)) => "played by the rules, but signed by a key that you have not trusted",
            (_, None) => "played by the rules, but unsigned, so anyone could have made it up",
        };
        let deal = match (audit.sealed, audit.ending) {
            (true, Some(_)) => "sealed; the secret fits its commitment, so the deal did not change during play",
            (true, None) => "still sealed, so the cards could not be checked against it",
            (false, _) => "from a chosen seed, so anyone could have known the cards",
        };
        let ending = match audit.ending {
            Some(Ending::Finished) => "finished",
            Some(Ending::Abandoned) => "abandoned, so it has no result",
            None => "not ended",
        };
        let fields = [
            ("game", Some(shortened(record.events[0]["game"].as_str().unwrap_or_default()))),
            ("events", Some(format!("{}; {ending}", record.events.len()))),
            ("deal", Some(deal.into())),
            ("head", audit.head.map(|head| head.to_string())),
            ("seen head", self.head.map(|_| "found in the log".into())),
            ("signed by", audit.signed_by.map(|key| key.to_string())),
        ];
        let lines = fields.into_iter().filter_map(|(label, value)| Some(format!("  {label:<11}{}\n", value?)));
        let advice = audit.signed_by.filter(|_| audit.verdict == Verdict::Untrusted).map(|key| {
            format!(
                "\nAnyone can sign with a key of their own. Compare this one with the server's /v1/keys,\n\
                 or with a reply that you kept from the game. If it is there, trust it by adding:\n  --key {key}\n"
            )
        });
        format!("{}: {headline}\n{}", audit.verdict, lines.chain(advice).collect::<String>())
    }
}
