"""The Python verifier against a real server: fresh records, edge cases and mutations."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import pytest

from conftest import PATIENCE, Server
from edges import EDGES
from mutations import mutate
from reading import FORMATS, Object
from verifying import (
    HOUSE_RULES,
    MUTATIONS,
    encode,
    our_audit,
    verify,
    without_detail,
)


class Game:
    """A game on the server, with the tokens of all who play in it."""

    def __init__(self, server: Server, **settings: object) -> None:
        reply = server.post("/v1/games", settings)
        self.server = server
        self.path = f"/v1/games/{reply['game']['id']}"
        self.host: str = reply["token"]
        self.guests: dict[int, str] = {}

    def act(self, action: str, token: str | None = None, **body: object) -> Any:
        return self.server.post(f"{self.path}/{action}", body, token or self.host)

    def join(self, **body: object) -> int:
        reply = self.server.post(f"{self.path}/join", body)
        self.guests[reply["seat"]] = reply["token"]
        return int(reply["seat"])

    def leave(self, seat: int) -> None:
        self.act("leave", self.guests.pop(seat))

    def record(self) -> Object:
        return dict(self.server.get(f"{self.path}/record"))

    def play(self, draws: int = 101) -> Object:
        """Draw for whoever's turn it is, picking a deck every other time, and return the record."""
        for count in range(draws):
            table = self.server.get(self.path)["table"]
            if table["turn"] is None:
                break
            pick = {"deck": 0} if count % 2 and table["decks"][0] else {}
            self.act("draws", self.guests.get(table["turn"]), **pick)
        return self.record()


def seats(*roles: str) -> list[Object]:
    return [{"role": role} | ({} if role == "open" else {"name": f"くま {n}"}) for n, role in enumerate(roles)]


def play_with_guests(server: Server) -> Object:
    game = Game(server, players=seats("player", "open", "doll", "open"), auto_start=False)
    game.leave(game.join(name="Chie", entropy="plum"))
    guest = game.join(name=" Rene\u0301e ", entropy="桜")
    game.act("start", entropy="pine")
    game.play(4)
    game.join(name="Ben")
    game.leave(guest)
    return game.play()


def play_until_time_out(server: Server) -> Object:
    game = Game(server, players=seats("player", "player", "doll"), turn_seconds=1)
    deadline = time.monotonic() + PATIENCE
    while not any(event.get("by") == "timeout" for event in game.record()["events"]):
        assert time.monotonic() < deadline, "no turn timed out"
        time.sleep(0.1)
    game.act("abandon")
    return game.record()


def abandon_before_start(server: Server) -> Object:
    game = Game(server, players=seats("player", "open", "open"), auto_start=False)
    game.join(name="Chie", entropy="plum")
    game.act("abandon")
    return game.record()


def play_with_a_kept_seat(server: Server) -> Object:
    rules = {"pack": "pink", "length": 18, "decks": 2, "effects": {"lady": [{"do": "forfeit"}]}}
    game = Game(server, players=seats("open", "doll", "open"), rules=rules, first=0, keep_seats=True)
    seat = game.join(name="Chie", entropy="plum")
    game.act("start")
    game.leave(seat)
    game.play(1)
    game.join(name="Dai")
    return game.play()


PLAYS: dict[str, Callable[[Server], Object]] = {
    "sealed": lambda server: Game(server, players=["Aki", "Ben", "Chie"]).play(),
    "chosen": lambda server: Game(server, players=seats("player", "doll", "doll"), seed="百人一首").play(),
    "scripted": lambda server: Game(server, players=["A", "B", "C"], seed=42, first=1, draws=[4, 4, 0, 3] * 9).play(),
    "dolls by hand": lambda server: Game(
        server, players=seats("player", "doll"), rules="classic", auto_dolls=False
    ).play(),
    "guests": play_with_guests,
    "a kept seat": play_with_a_kept_seat,
    "short and scripted": lambda server: Game(server, players=3, seed=7, rules="quick", draws=[4, 1] * 6).play(),
    "short and unfinished": lambda server: Game(server, players=3, rules="green").play(9),
    "time-out": play_until_time_out,
    "abandoned before the start": abandon_before_start,
    "unfinished": lambda server: Game(server, players=["Aki", "Ben", "Chie"]).play(12),
}


@pytest.fixture(scope="module")
def keys(server: Server) -> list[str]:
    return [entry["key"] for entry in server.get("/v1/keys")["keys"]]


@pytest.fixture(scope="module")
def records(server: Server) -> dict[str, Object]:
    played = {name: play(server) for name, play in PLAYS.items()}
    for path in HOUSE_RULES:
        rules = json.loads(path.read_bytes())
        played[path.stem] = Game(server, players=seats("player", *["doll"] * 4), seed=path.stem, rules=rules).play()
    return played


def server_audit(server: Server, data: bytes) -> Object | None:
    status, report = server.request("POST", "/v1/audits", data)
    assert status in (200, 400, 422), report
    return without_detail(report) if status == 200 else None


@pytest.mark.parametrize("name", [*PLAYS, *(path.stem for path in HOUSE_RULES)])
def test_fresh_record(server: Server, keys: list[str], records: dict[str, Object], name: str) -> None:
    data, seen = encode(records[name]), records[name]["events"][1]["hash"]
    done = verify(data, "--json", "--head", seen, *(f"--key={key}" for key in keys))
    report = json.loads(done.stdout)
    assert report["verdict"] == ("unfinished" if "unfinished" in name else "verified"), report
    assert without_detail(report) == server_audit(server, data)


def test_fresh_records_hold_every_kind_of_event(records: dict[str, Object]) -> None:
    events = [event for record in records.values() for event in record["events"]]
    assert len({event["type"] for event in events}) == 7
    assert {event["format"] for event in events if event["type"] == "created"} == set(FORMATS)
    assert {event["by"] for event in events if event["type"] == "drew"} == {
        "script",
        "doll",
        "host",
        "guest",
        "timeout",
    }


@pytest.mark.parametrize("name", EDGES)
def test_server_agrees_on_edge(server: Server, keys: list[str], name: str) -> None:
    _, data = EDGES[name]
    assert server_audit(server, data) == our_audit(data, keys)


@pytest.mark.parametrize("hash_again", [False, True], ids=["as edited", "hashed again"])
def test_server_agrees_on_mutations(
    server: Server, keys: list[str], records: dict[str, Object], hash_again: bool, tmp_path: Path
) -> None:
    disagreements, codes = [], set()
    for number in range(MUTATIONS):
        random = Random(f"{number} {hash_again}")
        name = random.choice([*PLAYS, random.choice(HOUSE_RULES).stem])
        change, record = mutate(records[name], random, hash_again=hash_again)
        data = encode(record)
        ours, theirs = our_audit(data, keys), server_audit(server, data)
        if ours != theirs:
            # The mutations are seeded but sealed games are not, so keep the evidence.
            kept = tmp_path / f"{number}.json"
            kept.write_bytes(data)
            disagreements.append(f"{kept}, {name}: {change}\n  ours:   {ours}\n  server: {theirs}")
        if ours and ours["fault"]:
            codes.add(ours["fault"]["code"])
    assert not disagreements, "\n".join(disagreements)
    later = {"rules", "sequence", "commitment", "deal", "outcome"} if hash_again else set()
    assert codes >= {"shape", "chain", "signature"} | later
