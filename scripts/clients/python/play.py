"""A host, two guests and a doll play a sealed game, which is followed by long poll.

pip install -r requirements.txt && ./generate.sh && python play.py http://127.0.0.1:8080
"""

import sys
from collections.abc import Iterator
from typing import TypeVar
from uuid import uuid4

from mekuri_client import AuthenticatedClient, Client
from mekuri_client.api.audits import audit_game
from mekuri_client.api.games import create_game
from mekuri_client.api.play import draw, join
from mekuri_client.api.watching import get_events
from mekuri_client.models import (
    AbandonedEvent,
    CreatedEvent,
    DrawRequest,
    DrewEvent,
    FinishedEvent,
    JoinedEvent,
    JoinRequest,
    LeftEvent,
    NewGame,
    NewSeat,
    Problem,
    StartedEvent,
    Table,
)

Event = CreatedEvent | JoinedEvent | LeftEvent | StartedEvent | DrewEvent | FinishedEvent | AbandonedEvent
T = TypeVar("T")


def accepted(reply: T | Problem | None) -> T:
    """Give a reply's body, or exit with its problem."""
    if reply is None:
        sys.exit("the reply has a status that the OpenAPI document lacks")
    if isinstance(reply, Problem):
        sys.exit(f"{reply.code}: {reply.detail}")
    return reply


def describe(event: Event) -> str | None:
    """Put an event into words. Each branch sees the members of its own type alone."""
    if event.type_ == "created":
        return f"{len(event.seats)} seats, commitment {event.commitment}"
    if event.type_ == "joined":
        return f"{event.name} takes seat {event.seat}"
    if event.type_ == "started":
        return f"seat {event.first} goes first"
    if event.type_ == "drew":
        return f"seat {event.seat} turns card {event.card} ({event.kind}), by {event.by}"
    if event.type_ == "finished":
        return f"scores {' '.join(map(str, event.scores))}, seed {event.seed}"
    return None


def follow(game_id: str, client: Client) -> Iterator[Event]:
    """Yield each event once, waiting for the next, until the game ends."""
    after = 0
    while True:
        for event in accepted(get_events.sync(game_id, client=client, after=after, wait=30)).events:
            yield event
            if event.type_ == "finished" or event.type_ == "abandoned":
                return
            after = event.seq


def main(url: str) -> int:
    """Play the game, and return 0 if its audit says `verified`."""
    anyone = Client(url)
    seats = NewGame(players=["Aki", NewSeat(role="open"), NewSeat(role="open"), NewSeat(name="Daruma", role="doll")])
    created = accepted(create_game.sync(client=anyone, body=seats))
    game = created.game
    host = AuthenticatedClient(url, created.token)

    guests = {}
    for name in ("Ben", "Chie"):
        seated = accepted(join.sync(game.id, client=anyone, body=JoinRequest(name=name, entropy=str(uuid4()))))
        guests[seated.seat] = AuthenticatedClient(url, seated.token)
        game = seated.game  # The last join starts it.

    for event in follow(game.id, anyone):
        if line := describe(event):
            print(f"{event.seq}. {line}")
        # Draw once the log has caught up with the last reply.
        if event.seq == game.version and isinstance(game.table, Table) and game.table.turn is not None:
            deck = next(deck for deck, size in enumerate(game.table.decks) if size > 0)
            body = DrawRequest(deck=deck, expected_version=game.version)
            drawer = guests.get(game.table.turn, host)
            game = accepted(draw.sync(game.id, client=drawer, body=body, idempotency_key=str(uuid4()))).game

    audit = accepted(audit_game.sync(game.id, client=anyone, head=game.head))
    print(f"game {game.id}: {audit.verdict}")
    return 0 if audit.verdict == "verified" else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"))
