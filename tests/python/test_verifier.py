"""The Python verifier against the test vectors, the specification's edge cases and a real server."""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import pytest

from audit import audit
from conftest import PATIENCE, ROOT, Server
from deal import deal
from hashing import canonical
from mutations import mutate, rehash
from reading import MAX_BYTES, MAX_VALUES, Object, UnreadableError, read_record
from rules import PRESETS
from shape import is_seed
from table import Table

VECTORS = ROOT / "tests/vectors"
COMMAND = [sys.executable, str(ROOT / "scripts/verifier/verify.py")]
REPORT = ["verdict", "fault", "head", "sealed", "ending"]
STATUS = {"verified": 0, "invalid": 1, "untrusted": 3, "unfinished": 3}
RECORD_TEXT = (VECTORS / "record.json").read_text(encoding="utf-8")
KEY = json.loads(RECORD_TEXT)["signature"]["key"]
HOUSE_RULES = sorted((ROOT / "scripts/rules").glob("*.json"))
MUTATIONS = int(os.environ.get("MEKURI_MUTATIONS", "400"))  # Of each sort. Raise it for a longer search.


def vectors(name: str) -> list[Object]:
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_bytes().splitlines()]


def about(vector: Object) -> str:
    return str(vector["about"])


def encode(value: object) -> bytes:
    return json.dumps(value).encode()


def verify(data: bytes, *options: str, file: str = "-") -> subprocess.CompletedProcess[bytes]:
    """Run the command line. Whatever it is given, it prints only printable ASCII and no traceback."""
    done = subprocess.run([*COMMAND, file, *options], input=data, capture_output=True, timeout=PATIENCE, check=False)
    printed = (done.stdout + done.stderr).decode("ascii")
    assert printed.replace("\n", "").isprintable()
    assert "Traceback" not in printed
    return done


def without_detail(report: Object) -> Object:
    """The members that the format specifies, less the fault's free text."""
    fault = report["fault"] and {name: report["fault"][name] for name in ("seq", "code")}
    return {name: report[name] for name in REPORT} | {"fault": fault}


def our_audit(data: bytes, keys: list[str]) -> Object | None:
    """The report without its free text, or None for an unreadable record."""
    try:
        return without_detail(audit(read_record(data), keys))
    except UnreadableError:
        return None


def resolve(given: str | Object) -> Object:
    """Enough of resolving for the rules in the vectors."""
    if isinstance(given, str):
        return PRESETS[given]
    base = PRESETS[given.get("base", "obousan")]
    return base | given | {"effects": base["effects"] | given.get("effects", {})}


# The vectors


@pytest.mark.parametrize("vector", vectors("audits"), ids=about)
def test_audit_vector(vector: Object) -> None:
    head = ["--head", vector["head"]] if vector["head"] else []
    done = verify(encode(vector["record"]), "--json", "--key", vector["key"], *head)
    report = json.loads(done.stdout)
    assert list(report) == REPORT
    assert report["fault"] is None or report["fault"]["detail"]
    assert {name: without_detail(report)[name] for name in vector["audit"]} == vector["audit"]
    assert done.returncode == STATUS[report["verdict"]]


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [([KEY], "verified"), (["f" * 64, KEY.upper()], "verified"), (["f" * 64], "untrusted"), ([], "untrusted")],
)
def test_whole_record_needs_its_key(keys: list[str], verdict: str) -> None:
    done = verify(b"", *(f"--key={key}" for key in keys), file=str(VECTORS / "record.json"))
    assert done.stdout.decode().startswith(f"{verdict}: ")
    assert done.returncode == STATUS[verdict]


@pytest.mark.parametrize("vector", vectors("deals"), ids=lambda vector: vector["seed"])
def test_deal_vector(vector: Object) -> None:
    for seats, first in vector["first_by_seats"].items():
        assert deal(vector["seed"], resolve(vector["rules"]), int(seats)) == (vector["decks"], first)


@pytest.mark.parametrize("vector", vectors("games"), ids=about)
def test_game_vector(vector: Object) -> None:
    script = vector["script"]
    rules, seats, draws = resolve(script.get("rules", "obousan")), script["players"], script.get("draws", "")
    decks, lot = deal(script["seed"], rules, seats)
    table = Table(rules, seats, script.get("first", lot))
    for index, step in enumerate(vector["steps"]):
        deck = int(draws[index]) if index < len(draws) else table.default_deck()
        card = decks[deck].pop(0)
        assert {"seat": table.turn, "deck": deck, "card": card} | table.draw(deck, card) == step
    assert vector["table"] == {
        "turn": None if table.is_over() else table.turn,
        "drawn": len(table.drawn),
        "decks": table.sizes,
        "hands": [table.piles[seat] for seat in range(seats)],
        "pot": table.piles[None],
    }
    assert vector["result"] == (table.result() if table.is_over() else None)


def test_seed_vectors_are_clean_exactly_if_unchanged() -> None:
    for vector in vectors("seeds"):
        assert is_seed(vector["given"]) == (vector["given"] == vector["seed"]), vector


# The command line


@pytest.mark.parametrize("options", [["--key", "abc"], ["--head", "g" * 64], ["--unknown"]])
def test_wrong_command_gets_no_verdict(options: list[str]) -> None:
    done = verify(RECORD_TEXT.encode(), *options)
    assert (done.returncode, done.stdout) == (2, b"")


def test_missing_file_or_directory_is_unreadable(tmp_path: Path) -> None:
    assert verify(b"", file=str(tmp_path / "\x1b[2J")).returncode == 2
    assert verify(b"", file=str(tmp_path)).returncode == 2


def test_closed_pipe_gets_no_verdict() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, str(VECTORS / "record.json")], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_missing_requirement_gets_no_verdict() -> None:
    done = subprocess.run([sys.executable, "-S", *COMMAND[1:], "-"], input=b"", capture_output=True, check=False)
    assert done.returncode == 2
    assert b"requirements.txt" in done.stderr


@pytest.mark.parametrize("member", ["format", "type", "at", "seed", "hash", "\x1b[2J"])
def test_control_characters_are_never_printed(member: str) -> None:
    created = json.loads(RECORD_TEXT)["events"][0] | {member: "\x1b[2J\x7f\x9b\u202e\r"}
    for options in ([], ["--json"]):
        assert verify(encode({"events": [created]}), *options).returncode == (2 if member == "format" else 1)


# Edge cases, each held to the specification and to the server


def edited(old: str, new: str) -> bytes:
    """The example record with one piece of text replaced."""
    assert old in RECORD_TEXT
    return RECORD_TEXT.replace(old, new, 1).encode()


def forged(index: int, **members: object) -> bytes:
    """The example record up to one altered event, hashed again and unsigned."""
    record = {"events": json.loads(RECORD_TEXT)["events"][: index + 1]}
    record["events"][index] |= members
    rehash(record)
    return encode(record)


def with_rules(**members: object) -> bytes:
    return forged(0, rules=PRESETS["obousan"] | {"name": "custom"} | members)


def with_effect(effect: Object) -> bytes:
    return with_rules(cards={"7": [effect]})


def nested(levels: int, core: str = "") -> bytes:
    return ('{"events":' + "[" * (levels - 1) + core + "]" * (levels - 1) + "}").encode()


ORDER = 2**252 + 27742317777372353535851937790883648493
BASE_POINT = bytes.fromhex("58" + "66" * 31)
IDENTITY = bytes.fromhex("01" + "00" * 31)
ORDER_8_POINT = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
# The base point plus the point of order 2.
MIXED_POINT = bytes.fromhex("95" + "99" * 31)


def signed(key: bytes, secret: int, nonce: int = 1, *, residue: int = 0, excess: int = 0) -> bytes:
    """A first event signed with a nonce of 0 or 1, its game id chosen to make the challenge `residue` mod 8."""
    r = BASE_POINT if nonce else IDENTITY
    for game in map(str, range(1000)):
        record = json.loads(forged(0, game=game))
        message = canonical(["mekuri/1 head", game, 1, record["events"][0]["hash"]])
        challenge = int.from_bytes(hashlib.sha512(r + key + message).digest(), "little") % ORDER
        if challenge % 8 == residue:
            break
    s = (nonce + challenge * secret) % ORDER + excess
    return encode(record | {"signature": {"key": key.hex(), "value": (r + s.to_bytes(32, "little")).hex()}})


MOVE = {"do": "move", "from": "pot", "to": "self"}
# Each case expects "unreadable", a fault's code, or "sound" for no fault.
EDGES: dict[str, tuple[str, bytes]] = {
    **{
        f"{encoding}{' with a mark' * len(mark)}": ("sound", (mark + RECORD_TEXT).encode(encoding))
        for encoding in ("utf-8", "utf-16-le", "utf-16-be")
        for mark in ("", "\ufeff")
    },
    "utf-32": ("unreadable", RECORD_TEXT.encode("utf-32")),
    "two marks": ("unreadable", f"\ufeff\ufeff{RECORD_TEXT}".encode()),
    "broken utf-8": ("unreadable", b'{"events":["\xff"]}'),
    "half a utf-16 unit": ("unreadable", RECORD_TEXT.encode("utf-16") + b" "),
    "no bytes": ("unreadable", b""),
    "text after the record": ("unreadable", RECORD_TEXT.encode() + b"x"),
    "4 MiB": ("sound", RECORD_TEXT.encode().ljust(MAX_BYTES)),
    "32 levels": ("shape", nested(32)),
    "a number within 32 levels": ("shape", nested(32, "0")),
    "33 levels": ("unreadable", nested(33)),
    "100,000 levels": ("unreadable", nested(100_000)),
    "500,000 values": ("shape", encode({"events": [0] * (MAX_VALUES - 2)})),
    "500,001 values": ("unreadable", encode({"events": [0] * (MAX_VALUES - 1)})),
    "a lone surrogate": ("unreadable", edited('"Aki"', r'"\ud800"')),
    "a lone surrogate in a member's name": ("unreadable", edited('"role"', r'"\udc00"')),
    "a duplicate member": ("unreadable", edited('"seq":1,', r'"seq":1,"\u0073eq":1,')),
    "NaN": ("unreadable", edited('"seq":1,', '"seq":NaN,')),
    "a huge exponent": ("unreadable", edited('"seq":1,', '"seq":1e999,')),
    "a huge integer": ("unreadable", edited('"seq":1,', f'"seq":{"9" * 5000},')),
    "a list": ("unreadable", b"[]"),
    "no events": ("unreadable", b'{"events":[]}'),
    "events as text": ("unreadable", b'{"events":"ab"}'),
    "another top-level member": ("unreadable", edited('{"events"', '{"note":null,"events"')),
    "another format": ("unreadable", b'{"events":[{"format":"mekuri/2"}]}'),
    "a format that is no string": ("shape", forged(0, format=1)),
    "a whole number with an exponent": ("sound", edited('"seq":1,', '"seq":0.10e1,')),
    "a number that rounds to a whole one": ("sound", edited('"seq":1,', '"seq":1.00000000000000000001,')),
    "minus zero": ("sound", edited('"first":0,', '"first":-0.0,')),
    "a number that underflows": ("sound", edited('"first":0,', '"first":1e-999,')),
    "true for 1": ("shape", edited('"seq":1,', '"seq":true,')),
    "a game id that needs escapes": ("sound", forged(0, game='\x00\b\t\n\x1f\x7f"\\/\u2028🌸')),
    "the first instant": ("sound", forged(0, at="1970-01-01T00:00:00.000Z")),
    "the last instant": ("sound", forged(0, at="9999-12-31T23:59:59.999Z")),
    "before 1970": ("shape", forged(0, at="1969-12-31T23:59:59.999Z")),
    "a leap second": ("shape", forged(0, at="2016-12-31T23:59:60.000Z")),
    "hour 24": ("shape", forged(0, at="2026-01-01T24:00:00.000Z")),
    "no such day": ("shape", forged(0, at="2100-02-29T00:00:00.000Z")),
    "a name of 64 code points": ("sound", forged(1, name="🌸" * 64)),
    "a name of 65": ("shape", forged(1, name="a" * 65)),
    "a name that ends in a wide space": ("shape", forged(1, name="a\u3000")),
    "a name that ends in a zero-width space": ("sound", forged(1, name="a\u200b")),
    "no seats": ("rules", forged(0, seats=[])),
    "a script that empties a deck": ("sound", forged(0, seed="42", commitment=None, draws=[0] * 21)),
    "a script that overdraws a deck": ("shape", forged(0, seed="42", commitment=None, draws=[1] * 21)),
    "a script with a missing deck": ("shape", forged(0, seed="42", commitment=None, draws=[5])),
    "a null list in cards": ("rules", with_rules(cards={"7": None})),
    "a null list under a bad key": ("shape", with_rules(cards={"07": None})),
    "a null base": ("shape", with_rules(decks=4, base=None)),
    "the absent Tengu in cards": ("rules", with_rules(tengu=False, cards={"101": []})),
    "nine effects": ("shape", with_rules(cards={"7": [MOVE] * 9})),
    "a null count": ("rules", with_effect(MOVE | {"count": None})),
    "a null if": ("rules", with_effect({"do": "draw_again", "if": None})),
    "a null if on a move": ("shape", with_effect(MOVE | {"if": None})),
    "a null count on a reverse": ("shape", with_effect({"do": "reverse", "count": None})),
    "a move of 1": ("sound", with_effect(MOVE | {"count": 1})),
    "a draw_again of 1": ("rules", with_effect({"do": "draw_again", "count": 1})),
    "a move to the leader": ("shape", with_effect(MOVE | {"to": "leader"})),
    "a card drawn twice, with no seed": ("deal", forged(7, card=32)),
    "a transfer of no cards": ("outcome", forged(6, transfers=[{"from": 0, "to": 1, "cards": []}])),
    "a transfer of 200 cards": ("outcome", forged(6, transfers=[{"from": 0, "to": 1, "cards": [1] * 200}])),
    "500 transfers": ("outcome", forged(6, transfers=[{"from": 0, "to": 1, "cards": [1]}] * 500)),
    "a transfer as a list": ("shape", forged(6, transfers=[[0, 1, [1]]])),
    "a word as an object": ("shape", forged(6, by={"host": None})),
    "a time-out on the dot": ("sound", forged(6, by="timeout", defaulted=True, deck=0, at="2026-01-02T03:04:47.678Z")),
    "an early time-out": ("sequence", forged(6, by="timeout", defaulted=True, deck=0, at="2026-01-02T03:04:47.677Z")),
    "a signature by the secret 1": ("sound", signed(BASE_POINT, 1)),
    "an S that is not reduced": ("signature", signed(BASE_POINT, 1, excess=ORDER)),
    "an R of small order": ("signature", signed(BASE_POINT, 1, nonce=0)),
    "a key of order 1": ("signature", signed(IDENTITY, 0)),
    "a key of order 4": ("signature", signed(bytes(32), 0)),
    "a key of order 8": ("signature", signed(ORDER_8_POINT, 0)),
    "a key that is not canonical": ("signature", signed(bytes.fromhex("ee" + "ff" * 30 + "7f"), 0)),
    "a key off the curve": ("signature", signed(bytes.fromhex("02" + "00" * 31), 0)),
    "a key of mixed order": ("sound", signed(MIXED_POINT, 1)),
    "a signature that needs the cofactor": ("signature", signed(MIXED_POINT, 1, residue=1)),
}


@pytest.mark.parametrize("name", EDGES)
def test_edge_follows_the_specification(name: str) -> None:
    expected, data = EDGES[name]
    report = our_audit(data, [])
    assert expected == ("unreadable" if report is None else report["fault"]["code"] if report["fault"] else "sound")


def test_file_over_4_mib_is_unreadable() -> None:
    done = verify(RECORD_TEXT.encode().ljust(MAX_BYTES + 1), "--json")
    assert (done.returncode, done.stdout) == (2, b"")


# A real server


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
            events = self.record()["events"]
            if events[-1]["type"] == "finished":
                break
            last = next(event for event in reversed(events) if event["type"] in ("started", "drew"))
            taken = sum(event.get("deck") == 0 for event in events)
            pick = {"deck": 0} if count % 2 and taken < 10 else {}
            self.act("draws", self.guests.get(last.get("next", last.get("first"))), **pick)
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


PLAYS: dict[str, Callable[[Server], Object]] = {
    "sealed": lambda server: Game(server, players=["Aki", "Ben", "Chie"]).play(),
    "chosen": lambda server: Game(server, players=seats("player", "doll", "doll"), seed="百人一首").play(),
    "scripted": lambda server: Game(server, players=["A", "B", "C"], seed=42, first=1, draws=[4, 4, 0, 3] * 9).play(),
    "dolls by hand": lambda server: Game(
        server, players=seats("player", "doll"), rules="classic", auto_dolls=False
    ).play(),
    "guests": play_with_guests,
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
    assert report["verdict"] == ("unfinished" if name == "unfinished" else "verified"), report
    assert without_detail(report) == server_audit(server, data)


def test_fresh_records_hold_every_kind_of_event(records: dict[str, Object]) -> None:
    events = [event for record in records.values() for event in record["events"]]
    assert len({event["type"] for event in events}) == 7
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
