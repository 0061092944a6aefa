"""Audit a mekuri/1 or mekuri/2 game record, as docs/format.md specifies.

Exits 0 if the record is verified, 1 if it is invalid, 3 if it is untrusted or unfinished
or the receipt does not confirm it, and 2 if there is no verdict: a file is unreadable or the command wrong.
"""

import argparse
import json
import os
import sys

try:
    from audit import audit
    from reading import MAX_BYTES, Object, UnreadableError, read_record
    from shape import is_digest
    from signing import read_receipt
except ImportError as missing:
    print(f"{missing}: install the requirements.txt beside this script", file=sys.stderr)
    sys.exit(2)

STDIN, STDOUT = 0, 1
NO_VERDICT, UNPROVEN = 2, 3
VERDICTS = {
    "verified": (0, "a trusted key signed a game that followed its rules"),
    "invalid": (1, "event {seq}, {code}: {detail}"),
    "untrusted": (UNPROVEN, "the log is consistent, but no key given with --key signed it"),
    "unfinished": (UNPROVEN, "a trusted key signed the log, but the game has not ended"),
}
FINDINGS = {
    "forged": "its signature does not fit it, so it proves nothing",
    "other_game": "it is for another game",
    "foreign": "its key is neither trusted nor the record's, so it proves nothing",
    "unchecked": "the record has a fault of its own, so the two were not compared",
    "stops_short": "the record stops before event {version}, which the receipt shows",
    "agrees": "the record agrees with it up to event {version}",
    "two_histories": "two histories were signed, which differ at or before event {version}",
    "disagrees": "the record differs at or before event {version}, and only the receipt is vouched for",
}


def read(path: str) -> bytes:
    """Read a file, or as much of it as shows that it is too large."""
    with open(STDIN if path == "-" else path, "rb") as file:
        return file.read(MAX_BYTES + 1)


def hex_argument(text: str) -> str:
    """Accept a key or a hash in either case."""
    if not is_digest(text.lower()):
        raise argparse.ArgumentTypeError("expected 64 hex digits")
    return text.lower()


def describe(report: Object) -> str:
    """Put a report into words."""
    _, meaning = VERDICTS[report["verdict"]]
    words = (
        f"{report['verdict']}: {meaning.format_map(report['fault'] or {})}\n"
        f"head:   {report['head'] or 'none'}\n"
        f"sealed: {'yes' if report['sealed'] else 'no'}\n"
        f"ending: {report['ending'] or 'none'}"
    )
    if receipt := report.get("receipt"):
        words += f"\nreceipt: {receipt['finding']}: {FINDINGS[receipt['finding']].format_map(receipt)}"
    return words


def main() -> int:
    """Run the audit and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    parser.add_argument("--key", metavar="HEX", type=hex_argument, action="append", default=[], help="a key to trust")
    parser.add_argument("--head", metavar="HASH", type=hex_argument, help="the hash of an event seen during play")
    parser.add_argument(
        "--receipt", metavar="FILE", help="a saved reply, or another record, to hold against the record"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    arguments = parser.parse_args()
    try:
        record = read_record(read(arguments.file))
        given = [] if arguments.receipt is None else read_receipt(read(arguments.receipt))
        report = audit(record, arguments.key, arguments.head, given)
    except (OSError, UnreadableError) as error:
        print(f"unreadable: {error}", file=sys.stderr)
        return NO_VERDICT
    try:
        # Unbuffered, so that a closed pipe or a full disk fails here and not as Python exits.
        os.write(STDOUT, f"{json.dumps(report) if arguments.json else describe(report)}\n".encode())
    except OSError as error:
        print(f"cannot write the report: {error}", file=sys.stderr)
        return NO_VERDICT
    status, _ = VERDICTS[report["verdict"]]
    return status or (UNPROVEN if "receipt" in report and report["receipt"]["finding"] != "agrees" else 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
