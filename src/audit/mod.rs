//! Judging a record: whether it is whole, played by the rules, and signed by a trusted key.

mod fault;
mod parting;
mod receipt;
mod referee;
mod sequence;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde_json::Value;

use crate::game::{Dealer, Game, Hash, PublicKey, Record, Signature};
use crate::json::{FromJson, keyword_enum};
use crate::text::Seed;
pub use fault::{Clue, Fault, FaultCode};
pub use parting::Parting;
pub use receipt::{ReceiptCheck, ReceiptFinding};
use referee::Referee;

keyword_enum! {
    /// `verified` means that the game ended, followed its rules, and was signed with a trusted public key. That does
    /// not prove that it was fair.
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
    /// How a log ends.
    pub enum Ending {
        /// The last card was played.
        Finished = "finished",
        /// The game was ended early.
        Abandoned = "abandoned",
    }
}

keyword_enum! {
    /// Who could have picked the deal. With `chosen`, whoever made the game picked it. With `server`, only the server's
    /// operator could have. With `players`, nobody did, if you trust whoever added the last entropy.
    pub enum DealKind {
        /// The first event has a seed.
        Chosen = "chosen",
        /// Sealed, with no entropy.
        Server = "server",
        /// Sealed, with entropy.
        Players = "players",
    }
}

/// The result of checking a record. If there is a fault, `head`, `sealed`, `deal` and `ending` are only what the record
/// claims.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Audit {
    /// The result of the audit.
    pub verdict: Verdict,
    /// Null unless the verdict is `invalid`.
    #[cfg_attr(feature = "server", schema(required))]
    pub fault: Option<Fault>,
    /// The last event's hash.
    #[cfg_attr(feature = "server", schema(required))]
    pub head: Option<Hash>,
    /// Whether the server picked the seed and kept it secret.
    pub sealed: bool,
    /// Who could have picked the deal.
    pub deal: DealKind,
    /// The same in sentences for people, in the `lang` asked for. It names whoever added the last entropy. Null if
    /// there is a fault.
    #[cfg_attr(feature = "server", schema(required))]
    pub deal_text: Option<String>,
    /// Null if the log has no ending event.
    #[cfg_attr(feature = "server", schema(required))]
    pub ending: Option<Ending>,
    /// The key whose signature is sound, trusted or not; null if there is a fault or no signature.
    #[cfg_attr(feature = "server", schema(required))]
    pub signed_by: Option<PublicKey>,
    /// Only if a receipt was given, or saved with the record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<ReceiptCheck>,
    /// `None` if there is a fault.
    #[serde(skip)]
    pub(crate) dealer: Option<Dealer>,
    /// Whether the log had to have a head that someone saw.
    #[serde(skip)]
    pub(crate) sought_head: bool,
    /// Whether a server made it, with its own keys for the trusted ones.
    #[serde(skip)]
    pub(crate) is_servers_own: bool,
}

/// A failed check, before it has a position.
type Finding = (FaultCode, String);

/// What [`audit`](crate::audit()) finds, before it has any words.
pub fn judge(record: &Record, trusted: &[PublicKey], seen: Option<Hash>) -> Audit {
    let ending = ending(record);
    let revealed = ending.and_then(|(_, event)| Seed::already_clean(&event["seed"]).ok());
    let (signed_by, dealer, fault) = match check(record, revealed, seen) {
        Ok((signed_by, dealer)) => (signed_by, Some(dealer), None),
        Err(fault) => (None, None, Some(fault)),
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
    let mut audit = Audit {
        verdict,
        fault,
        head: record.events.last().and_then(|event| Hash::from_json(&event["hash"]).ok()),
        sealed: record.events.first().is_some_and(|event| !event["commitment"].is_null()),
        deal: claimed_deal(record),
        deal_text: None,
        dealer,
        ending: ending.map(|(ending, _)| ending),
        signed_by,
        receipt: None,
        sought_head: seen.is_some(),
        is_servers_own: false,
    };
    audit.hold_against(record, record.receipt.as_ref(), trusted);
    audit
}

/// The first event that claims to end the game, however misshapen.
fn ending(record: &Record) -> Option<(Ending, &Value)> {
    record.events.iter().find_map(|event| Some((Ending::from_json(&event["type"]).ok()?, event)))
}

fn claimed_deal(record: &Record) -> DealKind {
    if !record.events[0]["seed"].is_null() {
        DealKind::Chosen
    } else if record.events.iter().all(|event| event["entropy"].is_null()) {
        DealKind::Server
    } else {
        DealKind::Players
    }
}

/// Gives a sound record's signer and dealer.
fn check(record: &Record, revealed: Option<Seed>, seen: Option<Hash>) -> Result<(Option<PublicKey>, Dealer), Fault> {
    let (first, rest) = record.events.split_first().unwrap_or((&Value::Null, &[]));
    let mut referee =
        Referee::open(first, record.format, revealed).map_err(|finding| Fault::of_event(record, 1, finding, None))?;
    let mut unseen = seen.filter(|&hash| hash != referee.game.head);
    for (seq, event) in (2..).zip(rest) {
        referee.admit(event).map_err(|finding| Fault::of_event(record, seq, finding, Some(&referee)))?;
        unseen.take_if(|hash| *hash == referee.game.head);
    }
    let at_end = |finding| Fault::of_record(record, record.events.len(), finding);
    let signed_by = check_signature(&record.signature, &referee.game).map_err(at_end)?;
    if let Some(hash) = unseen {
        let fault = at_end((FaultCode::Diverged, format!("expected an event with the hash {hash}, found none")));
        return Err(Fault { clue: Some(Clue::UnknownHead), ..fault });
    }
    Ok((signed_by, referee.game.dealer))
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
