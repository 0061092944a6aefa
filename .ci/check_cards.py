"""Compare the card catalogue with an outside reference.

Usage: python3 .ci/check_cards.py REFERENCE.csv

The reference has the columns number, kind, poet, upper_kana, lower_kana and
kimariji. Prints each difference. Exits 1 if there is any, and 2 if a file
cannot be read.
"""

import argparse
import csv
import json
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

Card = dict[str, str]

CATALOGUE = Path(__file__).resolve().parent.parent / "src/cards/catalogue.json"
POEMS = range(1, 101)
TENGU = 101

# Editions give these poets different titles or characters.
DISPUTED_POETS = {4, 7, 46, 49, 73}
# Poems with two accepted readings: the first is compared as the second.
READINGS = {70: ("いづく", "いづこ"), 74: ("やまおろしよ", "やまおろし")}
# A kimariji may be spelled as written or as pronounced. These kana sound alike
# anywhere; the h-row also softens after the first kana, and "au" becomes "oo".
SAME_SOUND = str.maketrans("をぢづゐゑ", "おじずいえ")
SOFTENED = str.maketrans("はひふへほ", "わいうえお")
VOICING_MARKS = dict.fromkeys((0x3099, 0x309A))


def plain_kana(text: str, number: int) -> str:
    """Drop spaces and voicing marks, and settle on one accepted reading."""
    text = "".join(text.split())
    if number in READINGS:
        text = text.replace(*READINGS[number])
    return unicodedata.normalize("NFD", text).translate(VOICING_MARKS)


def by_sound(text: str, _number: int) -> str:
    """Spell a kimariji so that the usual spellings of one sound agree."""
    softened = text[:1] + text[1:].translate(SOFTENED)
    return softened.translate(SAME_SOUND).replace("あう", "おお")


def verbatim(text: str, _number: int) -> str:
    """Leave the text as it is."""
    return text


NORMAL_FORMS: dict[str, Callable[[str, int], str]] = {
    "kind": verbatim,
    "poet": verbatim,
    "upper_kana": plain_kana,
    "lower_kana": plain_kana,
    "kimariji": by_sound,
}


def differences(ours: list[Card], theirs: list[Card]) -> Iterator[str]:
    """Yield a line for each way in which the two lists disagree."""
    if [int(card["number"]) for card in ours] != [*POEMS, TENGU]:
        yield "the catalogue does not hold cards 1 to 101 in order"
        return
    reference = {int(row["number"]): row for row in theirs}
    for number, card in zip(POEMS, ours, strict=False):
        row = reference.get(number)
        if row is None:
            yield f"{number}: not in the reference"
            continue
        for member, normal in NORMAL_FORMS.items():
            if member == "poet" and number in DISPUTED_POETS:
                continue
            if normal(card[member], number) != normal(row[member], number):
                yield f"{number} {member}: {card[member]}, reference {row[member]}"


def main() -> int:
    """Run the comparison and return the exit status."""
    parser = argparse.ArgumentParser(description="Check the card catalogue.")
    parser.add_argument("reference", type=Path, help="the reference CSV file")
    path: Path = parser.parse_args().reference
    try:
        ours: list[Card] = json.loads(CATALOGUE.read_text(encoding="utf-8"))
        with path.open(encoding="utf-8-sig", newline="") as file:
            theirs: list[Card] = list(csv.DictReader(file, restval=""))
        found = list(differences(ours, theirs))
    except KeyError as error:
        parser.error(f"a card or a row lacks {error}")
    except (OSError, ValueError, csv.Error) as error:
        parser.error(str(error))
    print("\n".join(found) or f"{len(POEMS)} poems agree with the reference")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
