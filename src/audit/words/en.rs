//! English.

use super::Label as L;
use super::Words::{self, *};
use crate::audit::{Ending, FaultCode, ReceiptCheck, ReceiptFinding, Verdict};

pub fn say(words: Words) -> String {
    let fixed = match words {
        Sound { verdict: Verdict::Verified, .. } => "played by the rules, ended, and signed by a key that you trust",
        Sound { verdict: Verdict::Unfinished, .. } => {
            "sound and signed by a key that you trust, but it stops before the game's end"
        }
        Sound { is_signed: true, .. } => "played by the rules, but signed by a key that you have not trusted",
        Sound { is_signed: false, .. } => "played by the rules, but unsigned, so anyone could have made it up",
        Meaning(FaultCode::Shape) => "an event is not in the format",
        Meaning(FaultCode::Chain) => "the log was changed after it was hashed",
        Meaning(FaultCode::Rules) => "the game's rules are not sound",
        Meaning(FaultCode::Sequence) => "an event could not have happened where it stands",
        Meaning(FaultCode::Commitment) => "the seed is not the one that was promised",
        Meaning(FaultCode::Deal) => "the game did not follow its seed",
        Meaning(FaultCode::Outcome) => "the game did not follow its rules",
        Meaning(FaultCode::Signature) => "this is not the log that was signed",
        Meaning(FaultCode::Diverged) => "this is not the log that was seen during play",

        Fault { meaning, seq, draw: Some(draw) } => return format!("At draw {draw} (event {seq}), {meaning}."),
        Fault { meaning, seq, draw: None } => return format!("At event {seq}, {meaning}."),
        FirstFault { seq, draw: Some(draw) } => return format!("The first fault is in draw {draw} (event {seq})."),
        FirstFault { seq, draw: None } => return format!("The first fault is in event {seq}."),
        FaultAt { code, seq, draw: Some(draw) } => return format!("{code}, at event {seq}, which is draw {draw}"),
        FaultAt { code, seq, draw: None } => return format!("{code}, at event {seq}"),
        WrongCard { found, expected, deck } => {
            return format!("The record shows card {found}, but the top card of {deck} should have been {expected}.");
        }
        FalseSeed => "The seed at the end of the record is not the one that was promised at the start.",
        RespelledTime => {
            "A program read its time, `at`, as a date and wrote it again in another way, as generated clients can. \
             That alone is no sign of cheating: download the record again, and save it as it comes."
        }

        Label(L::Game) => "game",
        Label(L::Players) => "players",
        Label(L::Result) => "result",
        Label(L::Events) => "events",
        Label(L::Deal) => "deal",
        Label(L::Head) => "head",
        Label(L::SeenHead) => "seen head",
        Label(L::Receipt) => "receipt",
        Label(L::SignedBy) => "signed by",
        Label(L::Fault) => "fault",
        Label(L::Cause) => "cause",
        Label(L::Detail) => "detail",
        Events { count, ending: Some(Ending::Finished) } => return format!("{count}; finished"),
        Events { count, ending: Some(Ending::Abandoned) } => return format!("{count}; abandoned, so it has no result"),
        Events { count, ending: None } => return format!("{count}; not ended"),
        Deal { is_sealed: true, has_ended: true } => {
            "sealed; the secret fits its commitment, so the deal did not change during play"
        }
        Deal { is_sealed: true, has_ended: false } => "still sealed, so the cards could not be checked against it",
        Deal { is_sealed: false, .. } => "from a chosen seed, so anyone could have known the cards",
        HeadFound => "found in the log",
        Receipt(check) => return receipt(check),
        NoResult => "No result.",

        Proves { verdict: Verdict::Verified, is_sealed: true } => {
            "This proves that the key's holder signed these very draws, that each followed the rules, and that the \
             deal was fixed before the first card."
        }
        Proves { verdict: Verdict::Verified, is_sealed: false } => {
            "This proves that the key's holder signed these very draws, and that each followed the rules and the seed."
        }
        Proves { verdict: Verdict::Unfinished, .. } => {
            "This proves that the key's holder signed these very draws, and that each followed the rules."
        }
        Proves { verdict: Verdict::Untrusted, .. } => "This proves only that the record does not contradict itself.",
        Proves { verdict: Verdict::Invalid, .. } => "This proves that the record cannot be believed as it is.",
        DoesNotProve { verdict: Verdict::Verified, is_sealed: true } => {
            "It does not prove who sat behind a name, which deck they meant, or that the server's operator did not \
             look at the cards."
        }
        DoesNotProve { verdict: Verdict::Verified, is_sealed: false } => {
            "It does not prove who sat behind a name, which deck they meant, or that nobody looked the cards up."
        }
        DoesNotProve { verdict: Verdict::Unfinished, .. } => {
            "It does not prove how the game ended, or that it went no further."
        }
        DoesNotProve { verdict: Verdict::Untrusted, .. } => "It does not prove that the game was ever played.",
        DoesNotProve { verdict: Verdict::Invalid, .. } => {
            "It does not prove who changed it, or that the game was unfair. Ask the server for the record again."
        }
        ProvesTwoHistories => {
            "This proves that the server signed two histories of one game. Anyone can check that with these two files."
        }
        DoesNotProveWhich => {
            "It does not prove why: a server that is restored from an old backup, and plays on, does the same."
        }
        HowToTrust(key) => {
            return format!(
                "Anyone can sign with a key of their own. Compare this one with the key in a\n\
                 reply that you kept from the game, or with the server's /v1/keys.\n\
                 If it is the same, trust it by adding:\n  --key {key}"
            );
        }
        NotToBeBelieved => "This record is invalid, so all of the above is only what it claims.",
        Tally { verified, of } => return format!("{verified} of {of} records verified"),
    };
    fixed.into()
}

fn receipt(ReceiptCheck { finding, game, version, .. }: &ReceiptCheck) -> String {
    match finding {
        ReceiptFinding::Forged => "shows nothing: its signature does not fit it".into(),
        ReceiptFinding::OtherGame => format!("shows nothing: it is for another game, {game}"),
        ReceiptFinding::Unchecked => "signed, but not held against a record that has a fault".into(),
        ReceiptFinding::Foreign => "shows nothing: its key is neither the record's nor one that you trust".into(),
        ReceiptFinding::Agrees => format!("agrees: the record is unchanged up to event {version}"),
        ReceiptFinding::StopsShort => {
            format!("the record stops short of its event {version}: it was saved earlier, or has lost events")
        }
        ReceiptFinding::TwoHistories => format!("proves two histories, which part at or before event {version}"),
        ReceiptFinding::Disagrees => format!("disagrees at event {version}, and its server did not sign this record"),
    }
}
