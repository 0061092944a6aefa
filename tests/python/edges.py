"""Records at the edges of the specification, each with the answer that it must get."""

import hashlib
import json

from hashing import canonical
from mutations import rehash
from reading import MAX_BYTES, MAX_VALUES, Object
from rules import PRESETS
from verifying import (
    RECORD_TEXT,
    encode,
)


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


def second(**rules: object) -> bytes:
    """The first event in mekuri/2, with changes to its rules."""
    return forged(0, format="mekuri/2", keep_seats=False, rules=PRESETS["obousan"] | {"name": "custom"} | rules)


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
    "another format": ("unreadable", b'{"events":[{"format":"mekuri/3"}]}'),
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
    "a time written again": ("shape", forged(0, at="2026-01-02T03:04:07.678000+00:00")),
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
    "a pack in mekuri/1": ("shape", with_rules(pack=[1, 2, 3, 4])),
    "a length in mekuri/1": ("shape", with_rules(length=30)),
    "a forfeit in mekuri/1": ("shape", with_effect({"do": "forfeit"})),
    "keep_seats in mekuri/1": ("shape", forged(0, keep_seats=False)),
    "mekuri/2 without keep_seats": ("shape", forged(0, format="mekuri/2")),
    "a null keep_seats": ("shape", forged(0, format="mekuri/2", keep_seats=None)),
    "mekuri/2 with nothing new": ("sound", second(name="obousan")),
    "a preset's name on a short game": ("rules", second(name="obousan", length=30)),
    "a card for each deck": ("sound", second(pack=[1, 2, 3, 4])),
    "a deck with no card": ("shape", second(pack=[1, 2, 3])),
    "a colour in a log": ("shape", second(pack="blue")),
    "a null pack": ("shape", second(pack=None, length=30)),
    "only the Tengu": ("shape", second(pack=[], decks=1)),
    "a repeated poem": ("shape", second(pack=[1, 2, 3, 4, 4])),
    "the Tengu in a pack": ("shape", second(pack=[1, 2, 3, 4, 101])),
    "a pack out of order": ("rules", second(pack=[2, 1, 3, 4])),
    "a pack of all hundred": ("rules", second(pack=[*range(1, 101)], length=30)),
    "effects for a card that is out": ("rules", second(pack=[1, 2, 3, 4], cards={"7": []})),
    "a null length": ("shape", second(decks=4, length=None)),
    "a length under the decks": ("shape", second(length=4)),
    "a length of all but one": ("sound", second(length=100)),
    "a length of all the cards": ("rules", second(length=101, decks=4)),
    "a length over the cards": ("shape", second(length=101, tengu=False)),
    "a forfeit": ("sound", second(cards={"7": [{"do": "forfeit"}]})),
    "a null count on a forfeit": ("shape", second(cards={"7": [{"do": "forfeit", "count": None}]})),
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
