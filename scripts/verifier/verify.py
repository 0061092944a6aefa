"""Audit a mekuri/1 or mekuri/2 game record, as docs/format.md specifies.

Exits 0 if the record is verified, 1 if it is invalid, 3 if it is untrusted or unfinished
or the receipt does not confirm it, and 2 if there is no verdict: a file is unreadable or the command wrong.
"""

import argparse
import json
import os
import re
import sys
import unicodedata

try:
    from audit import audit, is_altered
    from reading import MAX_BYTES, UnreadableError, read_record
    from shape import is_digest
    from signing import read_receipt
    from words import WORDS, describe
except ImportError as missing:
    print(f"{missing}: install the requirements.txt beside this script", file=sys.stderr)
    sys.exit(2)

STDIN, STDOUT = 0, 1
NO_VERDICT, UNPROVEN = 2, 3
STATUS = {"verified": 0, "invalid": 1, "untrusted": UNPROVEN, "unfinished": UNPROVEN}


def read(path: str) -> bytes:
    """Read a file, or as much of it as shows that it is too large."""
    with open(STDIN if path == "-" else path, "rb") as file:
        return file.read(MAX_BYTES + 1)


def hex_argument(text: str) -> str:
    """Accept a hash in either case."""
    if not is_digest(text.lower()):
        raise argparse.ArgumentTypeError("expected 64 hex digits")
    return text.lower()


def key_argument(text: str) -> str:
    """Accept a key, or its start as the page shows it."""
    digits = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))
    if not re.fullmatch("[0-9a-f]{20,64}", digits):
        raise argparse.ArgumentTypeError("expected a key's 64 hex digits, or its first 20")
    return digits


def main() -> int:
    """Run the audit and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    parser.add_argument(
        "--key", metavar="HEX", type=key_argument, action="append", default=[], help="a key to trust, or its start"
    )
    parser.add_argument("--head", metavar="HASH", type=hex_argument, help="the hash of an event seen during play")
    parser.add_argument(
        "--receipt", metavar="FILE", help="a saved reply, or another record, to hold against the record"
    )
    parser.add_argument("--lang", choices=WORDS, default="en", help="the language of the report")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    arguments = parser.parse_args()
    try:
        record = read_record(read(arguments.file))
        saved = None if arguments.receipt is None else read(arguments.receipt)
        given = [] if saved is None else read_receipt(saved)
        report = audit(record, arguments.key, arguments.head, given)
    except (OSError, UnreadableError) as error:
        print(f"unreadable: {error}", file=sys.stderr)
        return NO_VERDICT
    if saved is not None and is_altered(saved):
        print("the receipt's file has been altered, so only its sound signatures count", file=sys.stderr)
    text = json.dumps(report) if arguments.json else describe(report, record, arguments.lang)
    try:
        # Unbuffered, so that a closed pipe or a full disk fails here and not as Python exits.
        os.write(STDOUT, f"{text}\n".encode())
    except OSError as error:
        print(f"cannot write the report: {error}", file=sys.stderr)
        return NO_VERDICT
    status = STATUS[report["verdict"]]
    return status or (UNPROVEN if "receipt" in report and report["receipt"]["finding"] != "agrees" else 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
