"""The shape of each event: all that can be checked without the rest of the log."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any

from reading import FORMAT, Object, quote
from rules import KINDS, deck_sizes

Check = Callable[[Any], bool]


def _instance(kind: type) -> Check:
    return lambda value: isinstance(value, kind)


def _whole(low: int, high: int) -> Check:
    return lambda value: type(value) is int and low <= value <= high


def _one_of(*words: str) -> Check:
    return lambda value: value in words


def _matching(pattern: str) -> Check:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value) is not None


def _nullable(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _list(check: Check, most: int | None = None) -> Check:
    return lambda value: isinstance(value, list) and (most is None or len(value) <= most) and all(map(check, value))


def _object(members: dict[str, Check]) -> Check:
    return lambda value: isinstance(value, dict) and _why_not(members, value) is None


def _text(longest: int) -> Check:
    # Beyond White_Space, `strip` removes only control characters, which are refused anyway.
    return lambda value: (
        isinstance(value, str)
        and 1 <= len(value) <= longest
        and value == unicodedata.normalize("NFC", value.strip())
        and all(unicodedata.category(character) != "Cc" for character in value)
    )


def _is_instant(value: Any) -> bool:
    try:
        written = _matching(r"(?a)\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d\.\d{3}Z")(value)
        return written and datetime.fromisoformat(value).year >= 1970
    except ValueError:
        return False


def _is_effect(value: Any) -> bool:
    # An optional member may be null here: that is a fault of the rules, not of the shape.
    places = ("self", "left", "right", "pot")
    count = _nullable(_whole(1, 101))
    match value:
        case {"do": "move", **rest}:
            members = {"from": _one_of(*places, "others", "leader"), "to": _one_of(*places), "count": count}
        case {"do": "draw_again", **rest}:
            members = {"count": count, "if": _nullable(_one_of("pot_empty"))}
        case {"do": "reverse" | "miss_turn", **rest}:
            members = {}
        case _:
            return False
    return _object(members)(dict.fromkeys(members) | rest)


def _is_cards(value: Any) -> bool:
    is_key = _matching("[1-9][0-9]?|10[01]")
    return isinstance(value, dict) and all(map(is_key, value)) and all(map(_nullable(_EFFECTS), value.values()))


is_digest = _matching("[0-9a-f]{64}")
is_seed = _text(256)
is_signature = _object({"key": is_digest, "value": _matching("[0-9a-f]{128}")})

_SEAT, _DECK, _CARD, _NAME = _whole(0, 49), _whole(0, 9), _whole(1, 101), _text(64)
_ENTROPY = _nullable(_text(256))
_EFFECTS = _list(_is_effect, 8)
_RULES = {
    "name": _instance(str),
    "tengu": _instance(bool),
    "decks": _whole(1, 10),
    "min_players": _whole(2, 50),
    "winner": _one_of("most", "fewest"),
    "effects": _object(dict.fromkeys(KINDS, _EFFECTS)),
    "cards": _is_cards,
}
_COMMON = {"seq": _whole(1, 2**32 - 1), "type": _instance(str), "at": _is_instant, "hash": is_digest}
_DISCLOSED = {"seed": is_seed, "secret": _nullable(is_digest)}
_EVENTS: dict[str, dict[str, Check]] = {
    "created": {
        "format": _one_of(FORMAT),
        "game": _instance(str),
        "rules": _object(_RULES),
        "seats": _list(_object({"name": _nullable(_NAME), "role": _one_of("player", "doll", "open")}), 50),
        "first": _nullable(_SEAT),
        "seed": _nullable(is_seed),
        "commitment": _nullable(is_digest),
        "draws": _list(_DECK),
        "auto_dolls": _instance(bool),
        "turn_seconds": _nullable(_whole(1, 604_800)),
    },
    "joined": {"seat": _SEAT, "name": _NAME, "entropy": _ENTROPY},
    "left": {"seat": _SEAT, "by": _one_of("guest", "host")},
    "started": {"first": _SEAT, "entropy": _ENTROPY},
    "drew": {
        "seat": _SEAT,
        "deck": _DECK,
        "card": _CARD,
        "kind": _one_of(*KINDS),
        "transfers": _list(_object({"from": _nullable(_SEAT), "to": _nullable(_SEAT), "cards": _list(_CARD)})),
        "next": _nullable(_SEAT),
        "by": _one_of("script", "doll", "host", "guest", "timeout"),
        "defaulted": _instance(bool),
    },
    "finished": {
        "scores": _list(_whole(0, 101), 50),
        "winners": _list(_SEAT, 50),
        "pot_size": _whole(0, 101),
        **_DISCLOSED,
    },
    "abandoned": {"by": _one_of("host", "server"), **_DISCLOSED},
}


def why_misshapen(event: object) -> str | None:
    """Say what is wrong with the shape of an event, if anything is."""
    if not isinstance(event, dict) or not _one_of(*_EVENTS)(event.get("type")):
        return "it is not an object of a known type"
    defect = _why_not(_COMMON | _EVENTS[event["type"]], event)
    return defect or (_contradiction(event) if event["type"] == "created" else None)


def _why_not(members: dict[str, Check], value: Object) -> str | None:
    for name, check in members.items():
        if name not in value:
            return f"{name} is missing"
        if not check(value[name]):
            return f"{name} cannot be {quote(value[name])}"
    return next((f"{quote(name)} is not a member" for name in value if name not in members), None)


def _contradiction(created: Object) -> str | None:
    if (created["seed"] is None) == (created["commitment"] is None):
        return "it must have either a seed or a commitment"
    if created["seed"] is None and created["draws"]:
        return "a sealed game has no script"
    if not Counter(created["draws"]) <= Counter(dict(enumerate(deck_sizes(created["rules"])))):
        return "the script takes cards that the decks lack"
    if any((seat["role"] == "open") != (seat["name"] is None) for seat in created["seats"]):
        return "a seat has a name unless it is open"
    if created["first"] is not None and created["first"] >= len(created["seats"]):
        return "first is not one of the seats"
    return None
