"""Saved replies, held against a record."""

import json
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from conftest import ROOT, Server
from hashing import canonical
from mutations import rehash
from reading import Object
from verifying import RECORD_TEXT, encode, verify, without_detail

OURS, THEIRS = (Ed25519PrivateKey.from_private_bytes(bytes([byte] * 32)) for byte in (1, 2))
EVENTS = json.loads(RECORD_TEXT)["events"]
GAME = EVENTS[0]["game"]


def public(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def signature(key: Ed25519PrivateKey, game: str, seq: int, head: str) -> Object:
    return {"key": public(key), "value": key.sign(canonical(["mekuri/1 head", game, seq, head])).hex()}


def record(events: list[Object] = EVENTS, key: Ed25519PrivateKey | None = OURS) -> Object:
    chain = {"events": json.loads(json.dumps(events))}
    rehash(chain)
    return chain | {"signature": key and signature(key, GAME, len(events), chain["events"][-1]["hash"])}


def receipt(version: int = 9, head: str | None = None, game: str = GAME, key: Ed25519PrivateKey = OURS) -> Object:
    head = head or EVENTS[version - 1]["hash"]
    return {"id": game, "version": version, "head": head, "signature": signature(key, game, version, head)}


def kept(*games: Object) -> Object:
    return {"format": "mekuri-receipts/1", "game": games[-1], "earlier": list(games[:-1])}


OTHER = "f" * 64
FIXTURES = ROOT / "tests/fixtures/receipts-1"
# A record and a reply, then the finding, the event at fault and the exit status.
CASES: dict[str, tuple[Object, Object, str, int | None, int]] = {
    "a game": (record(), receipt(), "agrees", None, 0),
    "a reply that holds a game": (record(), {"game": receipt(), "events": []}, "agrees", None, 0),
    "an edited reply": (record(), receipt() | {"version": 8}, "forged", None, 3),
    "another game": (record(), receipt(game="other"), "other_game", None, 3),
    "a stranger's key": (record(), receipt(head=OTHER, key=THEIRS), "foreign", None, 3),
    "a broken record": (record([*EVENTS[:6], EVENTS[6] | {"next": None}]), receipt(), "unchecked", 7, 1),
    "a record cut short": (record(EVENTS[:8]), receipt(), "stops_short", None, 3),
    "another hash": (record(), receipt(head=OTHER), "two_histories", 9, 1),
    "an event after the end": (record(), receipt(500, OTHER), "two_histories", len(EVENTS), 1),
    "an unsigned record": (record(key=None), receipt(head=OTHER), "disagrees", 9, 1),
    "a stranger's record": (record(key=THEIRS), receipt(head=OTHER), "disagrees", 9, 1),
    "several that agree": (record(), kept(receipt(2), receipt(20), receipt()), "agrees", None, 0),
    "a doubt among agreements": (record(), kept(receipt(2, key=THEIRS), receipt()), "foreign", None, 3),
    "the first of two doubts": (record(), kept(receipt(game="other"), receipt(key=THEIRS)), "other_game", None, 3),
    "another history among doubts and agreements": (
        record(),
        kept(receipt(2), receipt(game="other"), receipt(12, OTHER), receipt(10, OTHER), receipt(20)),
        "two_histories",
        12,
        1,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_finding(name: str, tmp_path: Path) -> None:
    given, reply, finding, seq, status = CASES[name]
    (tmp_path / "reply").write_bytes(encode(reply))
    options = ["--key", public(OURS), "--receipt", str(tmp_path / "reply")]
    report, done = json.loads(verify(encode(given), "--json", *options).stdout), verify(encode(given), *options)
    assert (report["receipt"]["finding"], report["fault"] and report["fault"]["seq"]) == (finding, seq)
    assert done.returncode == status
    assert f"receipt: {finding}: ".encode() in done.stdout
    saved_together = verify(encode(given | {"receipt": reply}), "--key", public(OURS))
    assert (saved_together.returncode, saved_together.stdout) == (status, done.stdout)


def test_of_agreements_the_furthest_is_reported() -> None:
    report = verify(encode(record() | {"receipt": kept(receipt(2), receipt(20), receipt())}), "--json")
    assert json.loads(report.stdout)["receipt"]["version"] == 20


@pytest.mark.parametrize(
    ("name", "other", "finding"),
    [
        ("first-history", None, "agrees"),
        ("both-histories", None, "two_histories"),
        ("first-history", "first-history", "agrees"),
        ("first-history", "both-histories", "two_histories"),
    ],
)
def test_files_that_the_page_saved(name: str, other: str | None, finding: str) -> None:
    options = ["--receipt", str(FIXTURES / f"{other}.json")] if other else []
    done = verify(b"", "--json", *options, file=str(FIXTURES / f"{name}.json"))
    assert json.loads(done.stdout)["receipt"]["finding"] == finding


@pytest.mark.parametrize("name", CASES)
def test_server_agrees(server: Server, name: str, tmp_path: Path) -> None:
    given, reply, *_ = CASES[name]
    (tmp_path / "reply").write_bytes(encode(reply))
    ours = json.loads(verify(encode(given), "--json", "--receipt", str(tmp_path / "reply")).stdout)
    theirs = server.post("/v1/audits", given | {"receipt": reply})
    assert without_detail(ours) == without_detail(theirs)
    assert ours["receipt"].items() <= theirs["receipt"].items()


@pytest.mark.parametrize(
    "reply",
    [
        b"",
        b"[]",
        b'{"game": null}',
        encode(receipt() | {"head": 1}),
        encode(record(key=None)),
        encode(kept(*[receipt()] * 18)),
        encode(kept(receipt()) | {"format": "mekuri-receipts/2"}),
    ],
    ids=range(7),
)
def test_what_is_no_receipt_gets_no_verdict(reply: bytes, tmp_path: Path) -> None:
    (tmp_path / "reply").write_bytes(reply)
    done = verify(encode(record()), "--receipt", str(tmp_path / "reply"))
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"receipt" in done.stderr
