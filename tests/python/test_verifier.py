"""The Python verifier against the test vectors and the specification's edge cases."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from audit import audit
from deal import deal
from edges import EDGES, edited
from reading import MAX_BYTES, Object
from shape import is_seed
from table import Table
from verifying import (
    COMMAND,
    KEY,
    RECORD_TEXT,
    REPORT,
    STATUS,
    VECTORS,
    about,
    encode,
    our_audit,
    resolve,
    vectors,
    verify,
    without_detail,
)
from words import describe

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
    [
        ([KEY], "verified"),
        (["f" * 64, KEY.upper()], "verified"),
        (["fec1 4286 73f6 afe8 9264"], "verified"),
        (["fec1 4286 73f6 afe8 9265"], "untrusted"),
        (["f" * 64], "untrusted"),
        ([], "untrusted"),
    ],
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


@pytest.mark.parametrize(("lang", "words"), [("en", "if you trust the host,"), ("ja", "ホストを信頼できるなら")])
def test_second_line_says_who_could_have_picked_the_deal(lang: str, words: str) -> None:
    line = verify(RECORD_TEXT.encode(), "--lang", lang).stdout.decode().splitlines()[1]
    assert line.startswith("deal:   players: ")
    assert words in line


def test_guest_who_added_the_last_chance_is_named_safely() -> None:
    record = json.loads(RECORD_TEXT)
    record["events"][5]["entropy"] = None
    record["events"][3]["name"] = "くま\u202e"
    report = audit(json.loads(RECORD_TEXT), [])
    assert "if you trust くま\\u{202e} (seat 2)," in describe(report, record, "en")


def test_altered_record_is_not_taken_for_a_receipt_in_silence() -> None:
    for receipt, is_altered in [(RECORD_TEXT, False), (RECORD_TEXT.replace("Aki", "Eve"), True)]:
        done = verify(receipt.encode(), "--receipt", "-", file=str(VECTORS / "record.json"))
        assert (b"has been altered" in done.stderr) == is_altered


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


# Edge cases


@pytest.mark.parametrize("name", EDGES)
def test_edge_follows_the_specification(name: str) -> None:
    expected, data = EDGES[name]
    report = our_audit(data, [])
    assert expected == ("unreadable" if report is None else report["fault"]["code"] if report["fault"] else "sound")


@pytest.mark.parametrize("at", ["2026-01-02T03:04:07.678000+00:00", "2026-01-02T12:04:07.678+09:00"])
def test_rewritten_time_is_explained(at: str) -> None:
    done = verify(edited('"2026-01-02T03:04:07.678Z"', f'"{at}"'))
    assert done.returncode == 1
    assert b'a log writes as "2026-01-02T03:04:07.678Z"' in done.stdout


def test_file_over_4_mib_is_unreadable() -> None:
    done = verify(RECORD_TEXT.encode().ljust(MAX_BYTES + 1), "--json")
    assert (done.returncode, done.stdout) == (2, b"")
