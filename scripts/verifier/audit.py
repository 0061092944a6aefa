"""Audit a readable record: find its first fault and give the verdict."""

from collections.abc import Collection, Sequence

from hashing import digest
from reading import Object, UnreadableError, format_of, read_record
from replay import ENDINGS, FaultError, Replay, refuse, require
from shape import is_digest, is_seed, is_signature, why_misshapen
from signing import DIVERGENT, claimed_keys, most_telling, saved_with, signs, weigh


def audit(record: Object, keys: Collection[str], head: str | None = None, given: Sequence[Object] = ()) -> Object:
    """Return the report: `verdict`, `fault`, `head`, `sealed`, `deal`, `ending`, and `receipt` if there is one.

    Each of `keys` is a key to trust, or the start of one.
    """
    claims = [event if isinstance(event, dict) else {} for event in record["events"]]
    ending = next((event for event in claims if event.get("type") in ENDINGS), {})
    seed = claims[0].get("seed") or ending.get("seed")
    fault = _first_fault(record, seed if is_seed(seed) else None, head)
    receipts = [*saved_with(record), *given]
    trusted = {key for key in claimed_keys([record, *receipts]) if key.startswith(tuple(keys))}
    weighed = most_telling([weigh(receipt, record, trusted, is_sound=fault is None) for receipt in receipts])
    if weighed and weighed["finding"] in DIVERGENT:
        seq = min(weighed["version"], len(claims))
        fault = {"seq": seq, "code": "diverged", "detail": "the receipt shows another history"}
    if fault:
        verdict = "invalid"
    elif record.get("signature") is None or record["signature"]["key"] not in trusted:
        verdict = "untrusted"
    else:
        verdict = "verified" if ending else "unfinished"
    return {
        "verdict": verdict,
        "fault": fault,
        "head": claims[-1]["hash"] if is_digest(claims[-1].get("hash")) else None,
        "sealed": claims[0].get("commitment") is not None,
        "deal": _deal(claims),
        "ending": ending.get("type"),
    } | ({"receipt": weighed} if weighed else {})


def is_altered(saved: bytes) -> bool:
    """Whether a file that is given as a receipt is a record that fails its audit."""
    try:
        record = read_record(saved)
    except UnreadableError:
        return False
    return audit(record | {"receipt": None}, [])["fault"] is not None


def _deal(claims: list[Object]) -> str:
    if claims[0].get("seed") is not None:
        return "chosen"
    return "server" if all(event.get("entropy") is None for event in claims) else "players"


def _first_fault(record: Object, seed: str | None, head: str | None) -> Object | None:
    events = record["events"]
    seq, previous, replay = 0, None, None
    try:
        for seq, event in enumerate(events, 1):
            refuse("shape", why_misshapen(event, format_of(record)))
            _check_link(event, seq, previous)
            if replay is None:
                replay = Replay(event, seed)
            else:
                replay.follow(event)
            previous = event
        if record.get("signature") is not None:
            _check_signature(record["signature"], events[0]["game"], events[-1])
        require(head is None or any(event["hash"] == head for event in events), "diverged", "no event has that hash")
    except FaultError as fault:
        code, detail = fault.args
        return {"seq": seq, "code": code, "detail": detail}
    return None


def _check_link(event: Object, seq: int, previous: Object | None) -> None:
    body = {name: value for name, value in event.items() if name != "hash"}
    require(event["seq"] == seq, "chain", f"it claims to be event {event['seq']}")
    require(event["hash"] == digest([previous and previous["hash"], body]), "chain", "the hash is not the event's")
    # Instants have a fixed width, so they sort as text.
    require(previous is None or previous["at"] <= event["at"], "chain", "it is earlier than the event before")


def _check_signature(signature: Object, game: str, last: Object) -> None:
    require(is_signature(signature), "signature", "the signature is malformed")
    require(
        signs(signature, game, last["seq"], last["hash"]), "signature", "the signature does not verify under its key"
    )
