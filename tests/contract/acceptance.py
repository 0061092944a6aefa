"""Where the server and its schemas are known to differ on what they accept, and why. Any other difference fails."""

import re

# Refusals of what a schema allows, by the problem's `detail`.
REFUSED = [
    # It depends on the game, or on an earlier request.
    r"the draws that this game has|/(seat|first): expected a whole number from 0",
    r"/seat: (the host must|seat \d+ has no)|there is no deck|takes no entropy|was used with another body|/cursor: ",
    # It depends on another member.
    r"cannot happen|a chosen seed|players under these rules|is over max|/seed: shorten it|narrows a search by seed",
    r"/name: (this is required|expected a string, found null|an open seat takes no name)|which these rules resolve to",
    r"fewer cards \(\d+\) than decks|the cards in play|expected min, max or both|found none of them",
    # A pattern cannot say which rules go together.
    r"both change .*; choose one of them|names a file, which only",
    # Text is trimmed, normalised and counted in bytes, and a header is ASCII.
    r"remove the control character|characters after trimming|can be seen|1 to 512 bytes|Idempotency-Key needs",
    # No schema can say what is random.
    r"looks like a placeholder",
    # These are spelled as text, in a query if not in a body.
    r"^/expect: (expected an object|in the query)|^/rules: (in the query, )?expected obousan|^/draws\b",
    # Generators would make poor types of a map with a schema for its keys, or of a list of unique items.
    r"^/rules/(cards|effects)/[^/]*: expected (a card's number|one of)|^/expect/(after|cards)/[^/]*: expected a number",
    r"is repeated",
    # A record is a reply too, whose schema leaves room for later members and formats.
    r"is unknown here; signature, events, receipt are allowed|/format: this program knows|^/receipt/",
]

# Acceptances of what a schema forbids, by schemathesis's message.
ACCEPTED = [
    # Any optional member may be null, but generators stumble over a map or an effect's member that may.
    r"(cards|effects|after|receipt|count|if): Incorrect type",
    # A seq is typed as 32 bits with a sign, and read without one.
    r"(after|lastEventId|expected_version): Value greater than maximum|`Last-Event-ID`",
    # The query's `until` outranks the body's, which is then never held against the game.
    r"in body - until: Value greater than maximum",
]


def is_known(patterns: list[str], text: str) -> bool:
    """Tell whether any of the patterns is in the text."""
    return any(re.search(pattern, text) for pattern in patterns)
