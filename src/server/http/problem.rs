//! The one table of errors, and their form on the wire (RFC 9457).

use std::fmt;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::json::{self, Mistake, ParseError, keyword_enum};
use crate::replay::ReplayError;
use crate::server::limits::Limit;
use crate::server::live::Refusal;
use crate::server::service::Error;
use crate::table::Seat;
use crate::text::{Lang, Name};

pub const MEDIA_TYPE: &str = "application/problem+json";

macro_rules! error_table {
    ($($variant:ident = $word:tt, $status:literal, $title:literal, $advice:literal;)+) => {
        keyword_enum! {
            /// What went wrong, for programs. A code never changes its meaning.
            #[schema(as = ErrorCode)]
            pub enum Code { $($variant = $word,)+ }
        }

        impl Code {
            pub fn status(self) -> u16 {
                [$($status),+][self as usize]
            }

            pub fn title(self) -> &'static str {
                [$($title),+][self as usize]
            }

            pub fn advice(self) -> &'static str {
                [$($advice),+][self as usize]
            }
        }
    };
}

error_table! {
    MalformedJson = "malformed_json", 400, "The body is not JSON", "Send one whole JSON value, with no member given twice.";
    Unauthorized = "unauthorized", 401, "The token is missing or wrong", "Send the right token as \"Authorization: Bearer TOKEN\".";
    Forbidden = "forbidden", 403, "This is not yours to do", "Only the host may start, abandon, ask for a rematch, or free another's seat. A page may post only from an origin that the operator allows.";
    NotFound = "not_found", 404, "There is no such thing", "Check the path and the game's id.";
    MethodNotAllowed = "method_not_allowed", 405, "The path does not take this method", "Use a method from the Allow header.";
    NotYourTurn = "not_your_turn", 409, "It is another seat's turn", "Wait until \"turn\" is a seat that your token draws for.";
    VersionConflict = "version_conflict", 409, "The game has moved on", "Read the game again, and decide afresh.";
    DeckEmpty = "deck_empty", 409, "The deck is empty", "Choose a deck that has cards in \"decks\", or name none.";
    NotStarted = "not_started", 409, "The game has not started", "Fill the open seats, or have the host start it.";
    AlreadyStarted = "already_started", 409, "The game has already started", "It cannot start again, and it takes no more entropy.";
    GameOver = "game_over", 409, "The game is over", "It can still be read, replayed and audited.";
    GameInterrupted = "game_interrupted", 409, "The game was interrupted", "It was restored from a backup, and may have gone further since. It can be read and audited, and its host can ask for a rematch.";
    NotEnded = "not_ended", 409, "The game has not ended", "A rematch follows a game that is finished, abandoned or interrupted.";
    RematchExists = "rematch_exists", 409, "The rematch has other players", "A game has one rematch. Ask for it without \"players\", end it, and ask for its rematch.";
    SeatTaken = "seat_taken", 409, "The seat is not open", "It has someone in it, or is reserved. Choose another seat, or name none.";
    TableFull = "table_full", 409, "The table is full", "No seat is open, or the game has had its 500 joins.";
    TooLarge = "too_large", 413, "The body is too large", "Bodies may have 64 KiB, or 4 MiB where a record is taken.";
    InvalidRequest = "invalid_request", 422, "The request is not valid", "Change what \"detail\" and \"pointer\" name.";
    IdempotencyKeyReused = "idempotency_key_reused", 422, "The key was used with another body", "Use a new key for each new request.";
    UnreadableRecord = "unreadable_record", 422, "This is not a readable record", "Send the file that a game's record route gives.";
    RateLimited = "rate_limited", 429, "Too many requests", "Wait for the seconds in Retry-After.";
    Internal = "internal", 500, "The server failed", "Give the operator the request's id.";
    Overloaded = "overloaded", 503, "The server is too busy", "Nothing was changed. Try again after Retry-After.";
    StoreUnavailable = "store_unavailable", 503, "The store is unavailable", "A write may have landed. Try again with the same Idempotency-Key.";
}

/// An error, with a `detail` that says what to change.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// A path on this server that explains the code.
    #[serde(rename = "type")]
    link: String,
    title: &'static str,
    status: u16,
    pub code: Code,
    /// For people. In a 409 it is in the `lang` asked for, and names the players.
    detail: String,
    #[serde(flatten)]
    pub extra: Box<Extra>,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Extra {
    /// The member or query parameter at fault, as a JSON Pointer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<String>,
    /// The game's version, when a game refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
    /// The seat to draw, when a game in play refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Seat>,
    /// Each deck's size, when a game in play refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<u32>>)]
    decks: Option<Vec<u8>>,
    /// Search the server's log for this to find the failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<String>,
    #[serde(skip)]
    pub retry_after_seconds: Option<u64>,
    /// For the log alone.
    #[serde(skip)]
    pub cause: Option<String>,
}

impl Problem {
    pub fn new(code: Code, detail: impl ToString) -> Self {
        let extra = Extra { retry_after_seconds: matches!(code.status(), 429 | 503).then_some(1), ..Extra::default() };
        let (link, title, status) = (format!("/problems/{code}"), code.title(), code.status());
        Self { link, title, status, code, detail: detail.to_string(), extra: extra.into() }
    }

    pub fn at(code: Code, mistake: &Mistake) -> Self {
        let mut problem = Self::new(code, mistake);
        problem.extra.pointer = Some(mistake.pointer.clone()).filter(|pointer| !pointer.is_empty());
        problem
    }

    /// For a server that a proxy has put under a path.
    pub fn put_under(&mut self, prefix: &str) {
        self.link.insert_str(0, prefix);
    }

    pub fn internal(cause: impl ToString) -> Self {
        Self::new(Code::Internal, "the server could not answer; give the operator this request's id").caused_by(cause)
    }

    pub fn no_such_route() -> Self {
        Self::new(Code::NotFound, "there is nothing at this path; /docs lists the routes, which begin with /v1")
    }

    pub fn overloaded() -> Self {
        Error::Overloaded.into()
    }

    /// The operator may be told what the log is told.
    pub fn for_operator(error: Error) -> Self {
        let mut problem = Self::from(error);
        if let Some(cause) = problem.extra.cause.as_ref().filter(|_| problem.code == Code::StoreUnavailable) {
            problem.detail = format!("the store is not answering: {cause}");
        }
        problem
    }

    fn caused_by(mut self, cause: impl ToString) -> Self {
        self.extra.cause = Some(cause.to_string());
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if let Some(seconds) = self.extra.retry_after_seconds {
            response.insert_header((header::RETRY_AFTER, seconds));
        }
        if self.code == Code::Unauthorized {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.content_type(MEDIA_TYPE).body(json::compact(self) + "\n")
    }
}

impl From<Mistake> for Problem {
    fn from(mistake: Mistake) -> Self {
        Self::at(Code::InvalidRequest, &mistake)
    }
}

impl From<ParseError> for Problem {
    fn from(error: ParseError) -> Self {
        Self::new(Code::MalformedJson, format!("cannot read the body: {error}"))
    }
}

impl From<ReplayError> for Problem {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Script(mistake) => mistake.into(),
            ReplayError::Record(mistake) => Self::at(Code::UnreadableRecord, &mistake),
        }
    }
}

impl From<Limit> for Problem {
    fn from(limit: Limit) -> Self {
        Error::from(limit).into()
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::in_lang(error, Lang::En)
    }
}

impl Problem {
    fn of_refusal(refusal: Refusal, players: &[Name], lang: Lang) -> Self {
        let code = match refusal {
            Refusal::Invalid(mistake) => return mistake.into(),
            Refusal::HostOnly(_) => Code::Forbidden,
            Refusal::NotStarted => Code::NotStarted,
            Refusal::AlreadyStarted | Refusal::EntropyTooLate => Code::AlreadyStarted,
            Refusal::GameOver => Code::GameOver,
            Refusal::VersionConflict { .. } => Code::VersionConflict,
            Refusal::OtherSeatsTurn { .. } | Refusal::GuestsTurn(_) => Code::NotYourTurn,
            Refusal::DeckEmpty(_) => Code::DeckEmpty,
            Refusal::Interrupted => Code::GameInterrupted,
            Refusal::NotEnded => Code::NotEnded,
            Refusal::RematchExists => Code::RematchExists,
            Refusal::SeatTaken(_) | Refusal::SeatReserved(_) => Code::SeatTaken,
            Refusal::TableFull | Refusal::AllReserved | Refusal::TooManyJoins(_) => Code::TableFull,
        };
        Self::new(code, refusal.explain(players, lang))
    }

    /// Only a game's refusal has words in more than one language.
    pub fn in_lang(error: Error, lang: Lang) -> Self {
        match error {
            Error::NoSuchGame => Self::new(Code::NotFound, error),
            Error::NoToken | Error::WrongToken | Error::Stranger | Error::NoReservation | Error::NotAtTheTable => {
                Self::new(Code::Unauthorized, error)
            }
            Error::Invalid(mistake) => mistake.into(),
            Error::KeyReused => Self::new(Code::IdempotencyKeyReused, error),
            Error::Overloaded | Error::DiskNearlyFull => Self::new(Code::Overloaded, error),
            Error::RateLimited { rule, wait } => {
                let seconds = wait.as_secs() + 1;
                let mut problem = Self::new(Code::RateLimited, format!("{rule}; wait {seconds} s"));
                problem.extra.retry_after_seconds = Some(seconds);
                problem
            }
            Error::Unavailable(cause) => {
                let detail = "the store is not answering; try again later, with the same Idempotency-Key for a write";
                Self::new(Code::StoreUnavailable, detail).caused_by(cause)
            }
            Error::Damaged(_) => {
                Self::new(Code::Internal, format!("{error}; its audit may say more, and the operator should know"))
                    .caused_by(error)
            }
            Error::Refused { refusal, players, version, table } => {
                let mut problem = Self::of_refusal(refusal, &players, lang);
                problem.extra.version = Some(version);
                if let Some(table) = table {
                    (problem.extra.turn, problem.extra.decks) = (table.turn, Some(table.decks));
                }
                problem
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_list_every_code_with_its_status() {
        let docs = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/api-reference.md")).unwrap();
        for &(word, code) in Code::WORDS {
            assert!(docs.contains(&format!("| {} | `{word}` |", code.status())), "docs/api-reference.md lacks {word}");
        }
    }
}
