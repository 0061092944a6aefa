"""What a signature and a receipt show."""

from collections.abc import Collection

from hashing import canonical, verifies
from reading import Object, UnreadableError, parse
from replay import ENDINGS
from shape import is_digest, is_seq, is_signature


def signs(signature: Object, game: str, seq: int, head: str) -> bool:
    """Whether a well-formed signature covers a game's log up to one event."""
    message = canonical(["mekuri/1 head", game, seq, head])
    return verifies(bytes.fromhex(signature["key"]), bytes.fromhex(signature["value"]), message)


def read_receipt(data: bytes) -> Object:
    """Find the game in a saved reply."""
    try:
        reply = parse(data)
    except UnreadableError as error:
        raise UnreadableError(f"the receipt: {error}") from error
    match reply:
        case {"game": dict(game)} | dict(game) if (
            isinstance(game.get("id"), str)
            and is_seq(game.get("version"))
            and is_digest(game.get("head"))
            and is_signature(game.get("signature"))
        ):
            return game
    raise UnreadableError("the receipt is not a reply with a game's id, version, head and signature")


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
