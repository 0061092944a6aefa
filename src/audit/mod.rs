//! Judging a record: whether it is whole, played by the rules, and signed by a trusted key.

mod referee;
mod sequence;
#[cfg(test)]
mod tests;

use serde_json::Value;

use crate::game::{Game, Hash, PublicKey, Record, Signature};
use crate::json::{self, FromJson, keyword_enum};
use crate::text::Seed;
use referee::Referee;

keyword_enum! {
    /// `verified` means signed by a trusted key, played by the rules, and ended: less than fair.
    pub enum Verdict {
        /// There is a fault.
        Invalid = "invalid",
        /// Sound, but unsigned or signed by a key that is not trusted.
        Untrusted = "untrusted",
        /// Sound and trusted, but it stops before the end.
        Unfinished = "unfinished",
        /// Sound, trusted and ended.
        Verified = "verified",
    }
}

keyword_enum! {
    /// Which check failed. Within one event they run in this order.
    pub enum FaultCode {
        /// An event is not in the format.
        Shape = "shape",
        /// The log was changed after it was hashed.
        Chain = "chain",
        /// The game's rules are not sound.
        Rules = "rules",
        /// An event could not have happened where it stands.
        Sequence = "sequence",
        /// The seed is not the one that was promised.
        Commitment = "commitment",
        /// The game did not follow its seed.
        Deal = "deal",
        /// The game did not follow its rules.
        Outcome = "outcome",
        /// This is not the log that was signed.
        Signature = "signature",
        /// The log does not have the head that someone saw.
        Diverged = "diverged",
    }
}

keyword_enum! {
    /// How a log ends.
    pub enum Ending {
        /// The last card was played.
        Finished = "finished",
        /// The game was ended early.
        Abandoned = "abandoned",
    }
}

json::output! {
    /// The first thing wrong with a record.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Fault {
        /// The event's position in the list, from 1.
        pub seq: usize,
        /// Which check failed.
        pub code: FaultCode,
        /// What was expected, and what was found.
        pub detail: String,
    }
}

json::output! {
    /// The judgement of a record. With a fault, `head`, `sealed` and `ending` are only the record's claims.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Audit {
        /// The judgement in a word.
        pub verdict: Verdict,
        /// Null unless the verdict is `invalid`.
        pub fault: Option<Fault>,
        /// The last event's hash.
        pub head: Option<Hash>,
        /// Whether the server picked the seed and kept it secret.
        pub sealed: bool,
        /// Null if the log has no ending event.
        pub ending: Option<Ending>,
        /// The key whose signature is sound, trusted or not; null if there is a fault or no signature.
        pub signed_by: Option<PublicKey>,
    }
}

/// A failed check, before it has a position.
type Finding = (FaultCode, String);

/// Judges a record, and names the first thing that is wrong with it.
///
/// Anyone can sign a log of their own making, so only one that a `trusted` key signed can be
/// [`Verdict::Verified`]. `seen` is a head that someone saw during play, which the log must have.
pub fn audit(record: &Record, trusted: &[PublicKey], seen: Option<Hash>) -> Audit {
    let ending = record.events.iter().find_map(|event| Some((Ending::from_json(&event["type"]).ok()?, event)));
    let revealed = ending.and_then(|(_, event)| Seed::already_clean(&event["seed"]).ok());
    let (signed_by, fault) = match check(record, revealed, seen) {
        Ok(signed_by) => (signed_by, None),
        Err(fault) => (None, Some(fault)),
    };
    let verdict = if fault.is_some() {
        Verdict::Invalid
    } else if !signed_by.is_some_and(|key| trusted.contains(&key)) {
        Verdict::Untrusted
    } else if ending.is_none() {
        Verdict::Unfinished
    } else {
        Verdict::Verified
    };
    Audit {
        verdict,
        fault,
        head: record.events.last().and_then(|event| Hash::from_json(&event["hash"]).ok()),
        sealed: record.events.first().is_some_and(|event| !event["commitment"].is_null()),
        ending: ending.map(|(ending, _)| ending),
        signed_by,
    }
}

fn check(record: &Record, revealed: Option<Seed>, seen: Option<Hash>) -> Result<Option<PublicKey>, Fault> {
    let at = |seq| move |(code, detail)| Fault { seq, code, detail };
    let (first, rest) = record.events.split_first().unwrap_or((&Value::Null, &[]));
    let mut referee = Referee::open(first, record.format, revealed).map_err(at(1))?;
    let mut unseen = seen.filter(|&hash| hash != referee.game.head);
    for (seq, event) in (2..).zip(rest) {
        referee.admit(event).map_err(at(seq))?;
        unseen.take_if(|hash| *hash == referee.game.head);
    }
    let at_end = at(record.events.len());
    let signed_by = check_signature(&record.signature, &referee.game).map_err(at_end)?;
    match unseen {
        Some(hash) => Err(at_end((FaultCode::Diverged, format!("expected an event with the hash {hash}, found none")))),
        None => Ok(signed_by),
    }
}

fn check_signature(value: &Value, game: &Game) -> Result<Option<PublicKey>, Finding> {
    let fault = |detail| (FaultCode::Signature, detail);
    match Option::<Signature>::from_json(value).map_err(|mistake| fault(mistake.at("signature").to_string()))? {
        Some(signature) if !signature.signs(&game.created.game, game.version, game.head) => Err(fault(format!(
            "expected a signature by {} of this log's last event, found one that does not fit it",
            signature.key
        ))),
        signature => Ok(signature.map(|signature| signature.key)),
    }
}
