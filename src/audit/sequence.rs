//! Whether an event can happen where it stands. Each refusal is a `sequence` fault's detail.

use std::fmt::Display;

use crate::game::{DrawnBy, Drew, Due, Event, Fact, Game, Role, Status};
use crate::table::Seat;
use crate::time::Timestamp;

pub fn check(game: &Game, event: &Event) -> Result<(), String> {
    let found = event.fact.type_name();
    if game.status.has_ended() {
        return Err(format!("expected nothing after the game was {}, found a {found} event", game.status));
    }
    match (&event.fact, game.due()) {
        (Fact::Finished(_), Some(Due::Finish)) => Ok(()),
        (_, Some(Due::Finish)) => Err(format!("expected a finished event after the last card, found {found}")),
        (Fact::Drew(drew), due) => check_draw(game, drew, due, event.at),
        (_, Some(_)) => Err(format!("expected the draw that a script or a doll owed, found a {found} event")),
        (Fact::Created(_), None) => Err("expected one created event, found a second".into()),
        (Fact::Finished(_), None) => Err("expected more draws, found a finished event before the last card".into()),
        (Fact::Abandoned(_), None) => Ok(()),
        (Fact::Left(left), None) => check_role(game, left.seat, Role::Guest),
        (Fact::Joined(joined), None) => {
            check_role(game, joined.seat, Role::Open)?;
            check_entropy(game, joined.entropy.is_some())
        }
        (Fact::Started(_), None) if game.status != Status::Waiting => Err("expected one start, found a second".into()),
        (Fact::Started(started), None) => {
            role_of(game, started.first)?;
            same("the first player", game.created.first.unwrap_or(started.first), started.first)?;
            check_entropy(game, started.entropy.is_some())
        }
    }
}

fn check_draw(game: &Game, drew: &Drew, due: Option<Due>, at: Timestamp) -> Result<(), String> {
    let table = game.in_play().ok_or("expected the game to start first, found a draw")?;
    let (seat, deck) = (drew.play.seat, drew.play.deck);
    same("the seat to draw", table.turn().unwrap_or(seat), seat)?;
    table.decks.drawable(deck.get().into()).map_err(|bad| format!("expected a deck with cards, but {bad}"))?;
    let (by, defaulted) = match due {
        Some(Due::ScriptDraw(scripted)) => {
            same("the scripted deck", scripted, deck)?;
            (DrawnBy::Script, false)
        }
        Some(_) => (DrawnBy::Doll, true),
        None if drew.by == DrawnBy::Timeout => match game.deadline() {
            None => return Err("expected no time-out in a game without turn_seconds, found one".into()),
            Some(deadline) if at < deadline => {
                return Err(format!("expected no time-out before {deadline}, found one at {at}"));
            }
            Some(_) => (DrawnBy::Timeout, true),
        },
        None if game.role(seat) == Some(Role::Guest) => (DrawnBy::Guest, drew.defaulted),
        None => (DrawnBy::Host, drew.defaulted),
    };
    same("who made this draw", by, drew.by)?;
    same("whether this draw is defaulted", defaulted, drew.defaulted)?;
    if defaulted { same("the default deck", table.decks.default_deck().unwrap_or(deck), deck) } else { Ok(()) }
}

fn role_of(game: &Game, seat: Seat) -> Result<Role, String> {
    game.role(seat).ok_or_else(|| format!("expected one of the {} seats, found seat {seat}", game.seats.len()))
}

fn check_role(game: &Game, seat: Seat, role: Role) -> Result<(), String> {
    same(&format!("the role of seat {seat}"), role, role_of(game, seat)?)
}

fn check_entropy(game: &Game, is_given: bool) -> Result<(), String> {
    let is_taken = game.is_sealed() && game.status == Status::Waiting;
    if is_given && !is_taken {
        return Err("expected no entropy with a chosen seed or after the start, found some".into());
    }
    Ok(())
}

fn same<T: PartialEq + Display>(what: &str, expected: T, found: T) -> Result<(), String> {
    if expected == found { Ok(()) } else { Err(format!("{what}: expected {expected}, found {found}")) }
}
