"""Small forgeries of a record, for comparing two verifiers."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from typing import Any

from hashing import digest
from reading import Object

Location = tuple[str | int, ...]

ODD_VALUES: list[Any] = [None, True, False, 0, 1, -1, 1.5, 10, 50, 101, 102, 2**32, "", "x", [], [0], {}, "f" * 64]
# A word is most plausibly mistaken for another of its own group.
WORDS = [
    ["created", "joined", "left", "started", "drew", "finished", "abandoned"],
    ["script", "doll", "host", "guest", "timeout", "server"],
    ["player", "doll", "open", "guest"],
    ["gentleman", "lady", "imperial_gentleman", "imperial_lady", "priest", "semimaru", "tengu"],
    ["move", "draw_again", "reverse", "miss_turn", "forfeit"],
    ["self", "left", "right", "pot", "others", "leader"],
    ["obousan", "classic", "custom"],
    ["most", "fewest"],
    ["mekuri/1", "mekuri/2"],
]
NEW_MEMBERS = ["count", "if", "base", "seed", "pack", "length", "keep_seats", "7", "07", "101", "102"]


def rehash(record: Object) -> None:
    """Hash the chain again in place, as a forger would."""
    previous = None
    for event in record["events"]:
        if isinstance(event, dict):
            event.pop("hash", None)
            previous = event["hash"] = digest([previous, event])


def mutate(record: Object, random: Random, *, hash_again: bool) -> tuple[str, Object]:
    """Return a description of one change, and a copy of the record with it."""
    forged = json.loads(json.dumps(record))
    *route, last = location = _pick(forged, random)
    parent = forged
    for step in route:
        parent = parent[step]
    roll = random.random()
    if roll < 0.05:
        del parent[last]
        change = "removed"
    else:
        parent[last] = random.choice(ODD_VALUES if roll < 0.25 else _near(parent[last], random))
        change = f"= {json.dumps(parent[last])}"
    forged = json.loads(json.dumps(forged))  # Shares nothing with ODD_VALUES.
    if hash_again:
        rehash(forged)
    if digest(forged) == digest(record):
        return mutate(record, random, hash_again=hash_again)
    return f"{location} {change}", forged


def _pick(record: Object, random: Random) -> Location:
    """Pick a type of event, then a member, then a value within it, so that draws do not crowd out all else."""
    if random.random() < 0.03:
        return random.choice(list(_locations(record["signature"], ("signature",))))
    events = record["events"]
    kind = random.choice([*sorted({event["type"] for event in events}), random.choice(events)["type"]])
    index = random.choice([index for index, event in enumerate(events) if event["type"] == kind])
    if random.random() < 0.05:
        return "events", index
    name = "rules" if kind == "created" and random.random() < 0.3 else random.choice(sorted(events[index]))
    return random.choice(list(_locations(events[index][name], ("events", index, name))))


def _locations(value: object, here: Location) -> Iterator[Location]:
    yield here
    if isinstance(value, dict | list):
        for step, item in sorted(value.items()) if isinstance(value, dict) else enumerate(value):
            yield from _locations(item, (*here, step))


def _near(value: Any, random: Random) -> list[Any]:
    """Values that look enough like `value` to reach the later checks."""
    match value:
        case bool():
            return [not value]
        case int():
            return [value + 1, value - 1, value // 2, None]
        case list():
            return [value[1:], value[::-1], value + value[-1:], [*value, 0]]
        case dict():
            return [
                value | {name: random.choice([None, True, 1, 2, 30, [], [*range(1, 31)], "pot_empty", "blue"])}
                for name in NEW_MEMBERS
            ]
        case None:
            return [0, 1, 2, "plum", "f" * 64]
        case str() if len(value) == 24 and value.endswith("Z"):
            instants = (datetime.fromisoformat(value) + timedelta(seconds=shift) for shift in (-1, -0.001, 0.001, 60))
            return [instant.isoformat(timespec="milliseconds").replace("+00:00", "Z") for instant in instants]
    others = [word for group in WORDS if value in group for word in group if word != value]
    return others or [value[::-1], value[::-1], value.upper(), f" {value}", f"{value}e\u0301", f"\x1b{value}", None]
