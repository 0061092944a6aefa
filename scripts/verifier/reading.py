"""Turn the bytes of a file into a record, or refuse them as unreadable."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NoReturn

Object = dict[str, Any]

FORMATS = ("mekuri/1", "mekuri/2")
MAX_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 32
MAX_VALUES = 500_000
MAX_OBJECTS = 65_000
SURROGATE = re.compile("[\ud800-\udfff]")


class UnreadableError(Exception):
    """The file is not a record, and gets no verdict."""


def quote(value: object) -> str:
    """Show a value from a record briefly, in printable ASCII."""
    text = json.dumps(value)
    return text if len(text) <= 120 else text[:117] + "..."


def parse(data: bytes) -> Any:
    """Parse a file. Whole numbers become `int`, however they are written."""
    if len(data) > MAX_BYTES:
        raise UnreadableError("it is larger than 4 MiB")
    try:
        value = json.loads(
            _decode(data), parse_int=_number, parse_float=_number, parse_constant=_constant, object_pairs_hook=_object
        )
    except ValueError as error:
        raise UnreadableError(f"it is not JSON: {error}") from error
    except RecursionError as error:
        raise UnreadableError(f"it nests deeper than {MAX_DEPTH}") from error
    kinds = Counter(_kinds(value, level=1))
    if kinds[dict] > MAX_OBJECTS:
        raise UnreadableError(f"it holds more than {MAX_OBJECTS:,} objects")
    if kinds.total() > MAX_VALUES:
        raise UnreadableError(f"it holds more than {MAX_VALUES:,} values")
    return value


def read_record(data: bytes) -> Object:
    """Parse a record, which is no more than a list of events in a known format, and perhaps a signature."""
    return as_record(parse(data))


def as_record(record: Any) -> Object:
    """Refuse a value that is no record. Its receipt is left for `signing` to read."""
    if not isinstance(record, dict) or record.keys() - {"events", "signature", "receipt"}:
        raise UnreadableError("it is not an object of events, signature and receipt")
    if not isinstance(record.get("events"), list) or not record["events"]:
        raise UnreadableError("it has no list of events")
    if (name := format_of(record)) not in FORMATS:
        raise UnreadableError(f"its format is {quote(name)}, not {' or '.join(FORMATS)}")
    return record


def format_of(record: Object) -> str:
    """The format that the first event names. One that names none will fail as a misshapen event."""
    match record["events"][0]:
        case {"format": str(name)}:
            return name
    return FORMATS[0]


def _decode(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16")
    if 0 in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    return data.decode("utf-8-sig")


def _number(text: str) -> int | float:
    number = float(text)
    if math.isinf(number):
        raise UnreadableError("a number is too large for a double")
    return int(number) if number.is_integer() else number


def _constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _object(members: list[tuple[str, Any]]) -> Object:
    found = dict(members)
    if len(found) < len(members):
        raise UnreadableError("an object has a duplicate member")
    return found


def _kinds(value: object, level: int) -> Iterator[type]:
    """Give the type of a value and of all within it, refusing deep nesting and lone surrogates on the way."""
    yield type(value)
    if isinstance(value, str) and SURROGATE.search(value):
        raise UnreadableError("a string has a lone surrogate")
    if not isinstance(value, dict | list):
        return
    if level > MAX_DEPTH:
        raise UnreadableError(f"it nests deeper than {MAX_DEPTH}")
    if isinstance(value, dict) and any(map(SURROGATE.search, value)):
        raise UnreadableError("a member's name has a lone surrogate")
    for item in value.values() if isinstance(value, dict) else value:
        yield from _kinds(item, level + 1)
