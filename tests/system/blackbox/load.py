"""Tables that play game after game, and remember what the server promised them."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from .client import NO_REPLY, Client, Reply, Request
from .waiting import wait_for


class Table:
    """The only writer to its games. It sends no `expected_version`, so only its keys keep a retry from doubling."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.writes = 0
        self.draws = 0
        # The hash of each acknowledged event, by game and seq.
        self.promised: dict[str, dict[int, str]] = {}
        self.game: Any = None
        self.token: str | None = None
        self.in_flight: Request | None = None
        self._last: tuple[Request, Reply] | None = None
        self._unchecked: set[str] = set()

    def _next_request(self) -> Request:
        key = f"table-{self.name}-write-{self.writes:08}"
        if self.game and self.game["status"] == "playing":
            return Request("POST", f"/v1/games/{self.game['id']}/draws", token=self.token, key=key)
        # Every other game is sealed.
        seed = {"seed": key} if len(self.promised) % 2 else {}
        return Request("POST", "/v1/games", {"players": 3, **seed}, key=key)

    def write(self, client: Client) -> Reply:
        """Sends the request in flight again, or else the next one."""
        request = self.in_flight = self.in_flight or self._next_request()
        reply = client.send(request)
        if reply.status < 500:
            self._acknowledge(reply.ok())
            self.in_flight, self._last = None, (request, reply)
        return reply

    def _acknowledge(self, answer: Any) -> None:
        game, events = answer["game"], answer.get("events", [])
        if events:
            first, expected = events[0]["seq"], self.game["version"] + 1
            assert first == expected, f"game {game['id']}: a draw became event {first}, not {expected}"
            self.draws += 1
        hashes = self.promised.setdefault(game["id"], {})
        hashes.update({event["seq"]: event["hash"] for event in events} | {game["version"]: game["head"]})
        self._unchecked.add(game["id"])
        self.game, self.token = game, answer.get("token", self.token)
        self.writes += 1

    def settle(self, client: Client) -> None:
        """Retries what got no answer, then checks every game written to since the last time."""
        if self.in_flight:
            self.write(client).ok()
        if self._last:
            request, reply = self._last
            first, again = reply.ok(), client.send(request).ok()
            # After a change of key, a repeated reply is signed by the new one.
            if again["game"]["signature"]["key"] != first["game"]["signature"]["key"]:
                again["game"]["signature"] = first["game"]["signature"]
            assert again == first, f"a retry of {request.path} got another reply"
        while self._unchecked:
            self.check(client, self._unchecked.pop())

    def check(self, client: Client, game: str) -> None:
        """The game has all that was promised and no more, and audits."""
        stored = {event["seq"]: event["hash"] for event in client.events(game)}
        lost = [seq for seq, promised in self.promised[game].items() if stored.get(seq) != promised]
        assert not lost, f"game {game}: the acknowledged events {lost} are lost or changed"
        assert max(stored) == max(self.promised[game]), f"game {game} has events that nobody asked for"
        audit = client.get(f"/v1/games/{game}/audit").ok()
        is_playing = game == self.game["id"] and self.game["status"] == "playing"
        assert (audit["fault"], audit["verdict"]) == (None, "unfinished" if is_playing else "verified"), audit


class Load:
    def __init__(self, tables: int, name: str = "") -> None:
        """Two loads on one store need different names, which go into their idempotency keys."""
        self.tables = [Table(f"{name}{number}") for number in range(tables)]

    @property
    def draws(self) -> int:
        return sum(table.draws for table in self.tables)

    @contextmanager
    def running(self, clients: Sequence[Client]) -> Iterator[None]:
        """Every table has drawn when the block begins. Each plays until it ends, or a write gets no answer or a 5xx."""
        done = threading.Event()

        def play(table: Table, client: Client) -> None:
            try:
                while not done.is_set() and table.write(client).is_ok:
                    pass
            except NO_REPLY:
                pass

        before = [(table, table.draws) for table in self.tables]
        with ThreadPoolExecutor(len(self.tables)) as pool:
            plays = [pool.submit(play, table, clients[n % len(clients)]) for n, table in enumerate(self.tables)]
            try:
                wait_for("every table to draw", lambda: all(table.draws > draws for table, draws in before))
                yield
            finally:
                done.set()
                for each in plays:
                    each.result()

    def play_on(self, draws: int) -> None:
        """Returns when the running tables have made that many more draws."""
        goal = self.draws + draws
        wait_for(f"{draws} more draws", lambda: self.draws >= goal)

    def settle(self, client: Client) -> None:
        for table in self.tables:
            table.settle(client)

    def check_all(self, client: Client) -> None:
        """Settles, and checks that the store holds the acknowledged games and no others."""
        self.settle(client)
        owners = {game: table for table in self.tables for game in table.promised}
        strays = client.listed_games() ^ owners.keys()
        assert not strays, f"games that are missing from the list, or were made twice: {strays}"
        for game, table in owners.items():
            table.check(client, game)
