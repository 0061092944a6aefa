"""The shape of each event: all that can be checked without the rest of the log."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from reading import FORMATS, Object, quote
from rules import KINDS, cards_in_play, deck_sizes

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


def _object(members: dict[str, Check], **optional: Check) -> Check:
    def check(value: Any) -> bool:
        if not isinstance(value, dict):
            return False
        return _why_not(members | {name: optional[name] for name in optional.keys() & value.keys()}, value) is None

    return check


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


def _is_first_effect(value: Any) -> bool:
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


def _is_second_effect(value: Any) -> bool:
    return value == {"do": "forfeit"} or _is_first_effect(value)


def _is_pack(value: Any) -> bool:
    return _list(_whole(1, 100))(value) and 0 < len(value) == len(set(value))


def _rules(is_effect: Check, **optional: Check) -> Check:
    effects, is_key = _list(is_effect, 8), _matching("[1-9][0-9]?|10[01]")

    def is_cards(value: Any) -> bool:
        return isinstance(value, dict) and all(map(is_key, value)) and all(map(_nullable(effects), value.values()))

    members = {
        "name": _instance(str),
        "tengu": _instance(bool),
        "decks": _whole(1, 10),
        "min_players": _whole(2, 50),
        "winner": _one_of("most", "fewest"),
        "effects": _object(dict.fromkeys(KINDS, effects)),
        "cards": is_cards,
    }
    return _object(members, **optional)


is_digest = _matching("[0-9a-f]{64}")
is_seq = _whole(1, 2**32 - 1)
is_seed = _text(256)
is_signature = _object({"key": is_digest, "value": _matching("[0-9a-f]{128}")})

_SEAT, _DECK, _CARD, _NAME = _whole(0, 49), _whole(0, 9), _whole(1, 101), _text(64)
_ENTROPY = _nullable(_text(256))
_COMMON = {"seq": is_seq, "type": _instance(str), "at": _is_instant, "hash": is_digest}
_DISCLOSED = {"seed": is_seed, "secret": _nullable(is_digest)}
_FIRST: dict[str, dict[str, Check]] = {
    "created": {
        "format": _one_of(FORMATS[0]),
        "game": _instance(str),
        "rules": _rules(_is_first_effect),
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
_SECOND = _FIRST | {
    "created": {
        **_FIRST["created"],
        "format": _one_of(FORMATS[1]),
        "rules": _rules(_is_second_effect, pack=_is_pack, length=_whole(1, 101)),
        "keep_seats": _instance(bool),
    }
}
_EVENTS = dict(zip(FORMATS, (_FIRST, _SECOND), strict=True))


def why_misshapen(event: object, format_name: str) -> str | None:
    """Say what is wrong with the shape of an event, if anything is."""
    types = _EVENTS[format_name]
    if not isinstance(event, dict) or not _one_of(*types)(event.get("type")):
        return "it is not an object of a known type"
    defect = _why_rewritten(event.get("at")) or _why_not(_COMMON | types[event["type"]], event)
    return defect or (_contradiction(event) if event["type"] == "created" else None)


def _why_rewritten(at: Any) -> str | None:
    """A client that parses times writes them back in its own way, which is an accident and not a forgery."""
    try:
        instant = datetime.fromisoformat(at)
        written = instant.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    except (TypeError, ValueError, OverflowError):
        return None
    if instant.tzinfo is None or written == at:
        return None
    return (
        f"at is {quote(at)}, which a log writes as {quote(written)}: a program has probably read the time and"
        " written it its own way, so save the record again exactly as the server sends it"
    )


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
    rules = created["rules"]
    if not rules["decks"] <= sum(deck_sizes(rules)) <= len(cards_in_play(rules)):
        return "it deals fewer cards than decks, or more than are in play"
    if not Counter(created["draws"]) <= Counter(dict(enumerate(deck_sizes(rules)))):
        return "the script takes cards that the decks lack"
    if any((seat["role"] == "open") != (seat["name"] is None) for seat in created["seats"]):
        return "a seat has a name unless it is open"
    if created["first"] is not None and created["first"] >= len(created["seats"]):
        return "first is not one of the seats"
    return None
