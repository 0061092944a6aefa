"""What a signature and a receipt show."""

from collections.abc import Collection
from typing import Any

from hashing import canonical, verifies
from reading import Object, UnreadableError, as_record, parse, quote
from replay import ENDINGS
from shape import is_digest, is_seq, is_signature

RECEIPTS = "mekuri-receipts/1"
MAX_EARLIER = 16
DIVERGENT = ("two_histories", "disagrees")


def signs(signature: Object, game: str, seq: int, head: str) -> bool:
    """Whether a well-formed signature covers a game's log up to one event."""
    message = canonical(["mekuri/1 head", game, seq, head])
    return verifies(bytes.fromhex(signature["key"]), bytes.fromhex(signature["value"]), message)


def claimed_keys(signed: list[Object]) -> list[str]:
    """The keys that records and games say they are signed by."""
    return [each["signature"]["key"] for each in signed if is_signature(each.get("signature"))]


def read_receipt(data: bytes) -> list[Object]:
    """Find the signed games in a saved reply, or in a record."""
    try:
        saved = parse(data)
        if not isinstance(saved, dict) or "events" not in saved or "game" in saved:
            return _replies(saved)
        record = as_record(saved)
        first, last = (event if isinstance(event, dict) else {} for event in (saved["events"][0], saved["events"][-1]))
        own = {"id": first.get("game"), "version": len(record["events"]), "head": last.get("hash")}
        own["signature"] = record.get("signature")
        if games := saved_with(record) + ([own] if _is_signed_game(own) else []):
            return games
        raise UnreadableError("it is a record that is not signed")
    except UnreadableError as error:
        raise UnreadableError(f"the receipt: {error}") from error


def saved_with(record: Object) -> list[Object]:
    """Find the signed games in a record's own receipt."""
    return [] if record.get("receipt") is None else _replies(record["receipt"])


def _replies(saved: Any) -> list[Object]:
    games: list[Any] = []
    match saved:
        case {"format": str(name)} if name.startswith("mekuri-receipts/"):
            if name != RECEIPTS:
                raise UnreadableError(f"a receipt's format is {quote(name)}, not {RECEIPTS}")
            if not isinstance(saved.get("earlier"), list) or len(saved["earlier"]) > MAX_EARLIER:
                raise UnreadableError(f"a receipt's earlier is not a list of at most {MAX_EARLIER}")
            games += saved["earlier"]
    match saved:
        case {"game": dict(game)} | game:
            games.append(game)
    if not all(map(_is_signed_game, games)):
        raise UnreadableError("a receipt is a reply with a game's id, version, head and signature")
    return games


def _is_signed_game(game: object) -> bool:
    return (
        isinstance(game, dict)
        and isinstance(game.get("id"), str)
        and is_seq(game.get("version"))
        and is_digest(game.get("head"))
        and is_signature(game.get("signature"))
    )


def most_telling(checks: list[Object]) -> Object | None:
    """The first that shows another history, else the first that does not agree, else the one that reaches furthest."""
    divergent = [check for check in checks if check["finding"] in DIVERGENT]
    doubtful = [check for check in checks if check["finding"] != "agrees"]
    furthest = sorted(checks, key=lambda check: -check["version"])
    return next(iter(divergent + doubtful + furthest), None)


def weigh(receipt: Object, record: Object, trusted: Collection[str], *, is_sound: bool) -> Object:
    """Return the report's `receipt`. Only a sound record can be held against one."""
    game, version, head, key = receipt["id"], receipt["version"], receipt["head"], receipt["signature"]["key"]
    events, signature = record["events"], record.get("signature")
    signer = signature["key"] if isinstance(signature, dict) and is_signature(signature) else None
    if not signs(receipt["signature"], game, version, head):
        finding, key = "forged", None
    elif not isinstance(events[0], dict) or events[0].get("game") != game:
        finding = "other_game"
    elif not is_sound:
        finding = "unchecked"
    elif key not in trusted and key != signer:
        finding = "foreign"
    elif version <= len(events) and events[version - 1]["hash"] == head:
        finding = "agrees"
    elif version > len(events) and events[-1]["type"] not in ENDINGS:
        finding = "stops_short"
    else:
        finding = "two_histories" if signer == key or signer in trusted else "disagrees"
    return {"finding": finding, "game": game, "version": version, "head": head, "signed_by": key}
