"""Check the card catalogue against itself, and against an outside reference if one is given.

Usage: python3 .ci/check_cards.py [FOLDER | FOLDER/reference.csv]

The folder holds reference.csv and learning.csv, which have a row for each poem and the columns that
COMPARED names. Prints each fault. Exits 1 if there is any, and 2 if a file cannot be read.
"""

import argparse
import csv
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import kana

Card = dict[str, Any]

CATALOGUE = Path(__file__).resolve().parent.parent / "src/cards/catalogue.json"
POEMS = range(1, 101)
TENGU = 101
PARTS = ("poet", "upper", "lower")
COLOURS = ("blue", "pink", "yellow", "green", "orange")
YEARS = ("born", "died")
VERSES = 5
# For each language of a hook: the spelling that it quotes, how it quotes, and its greatest length.
HOOKS = {"en": ("romaji", '"(.+?)"', 120), "ja": ("modern", "「(.+?)」", 45)}

# Where the catalogue and the reference follow different editions: our words, then the reference's.
VARIANTS = {
    (4, "poet"): ("山部", "山辺"),
    (7, "poet"): ("仲麿", "仲麻呂"),
    (33, "lower_modern"): ("しずごころ", "しずこころ"),
    (44, "upper_modern"): ("おうことの たえてしなくは", "あうことの たえてしなくば"),
    (46, "poet"): ("曽禰", "曾禰"),
    (49, "poet"): ("朝臣", ""),
    (49, "poet_modern"): ("あそん", ""),
    (56, "lower_modern"): ("おうこと", "あうこと"),
    (57, "lower_modern"): ("よわ", "よは"),  # The reference keeps the old spelling here, though not in 68.
    (70, "lower_kana"): ("いづこ", "いづく"),
    (73, "poet"): ("権", "前"),
    (74, "upper_kana"): ("やまおろしよ", "やまおろし"),
    (76, "poet_modern"): ("ほっしょうじの", "ほっしょうじ"),
    (83, "poet_modern"): ("としなり", "しゅんぜい"),
    (89, "poet_modern"): ("しょくし", "しきし"),
    (97, "poet_modern"): ("さだいえ", "ていか"),
}
# Years that the reference gives, and that the catalogue leaves out because they are in doubt.
DOUBTFUL = {(6, "born"), (7, "died"), (74, "born"), (74, "died")}
# Where a grabbing card departs from the lower half: the poem's spelling, then the card's.
TORIFUDA_SPELLINGS = {89: ("よわり", "よはり"), 92: ("かわく", "かはく")}

# A kimariji may be spelled as written or as pronounced. These kana sound alike
# anywhere; the h-row also softens after the first kana, and "au" becomes "oo".
SAME_SOUND = str.maketrans("をぢづゐゑ", "おじずいえ")
SOFTENED = str.maketrans("はひふへほ", "わいうえお")


def by_sound(text: str) -> str:
    """Spell a kimariji so that the usual spellings of one sound agree."""
    softened = text[:1] + text[1:].translate(SOFTENED)
    return softened.translate(SAME_SOUND).replace("あう", "おお")


# For each file of the reference, the members that it has, and the form in which they are compared.
COMPARED: dict[str, dict[str, Callable[[str], str]]] = {
    "reference.csv": {
        "kind": str,
        "poet": str,
        "upper_kana": kana.unvoiced,
        "lower_kana": kana.unvoiced,
        "kimariji": by_sound,
    },
    "learning.csv": {
        "poet_modern": str,
        "upper_modern": str,
        "lower_modern": str,
        "torifuda": str,
        "colour": str,
        "anthology": str.lower,
        "section": str,
        "born": str,
        "died": str,
    },
}


def spelling_faults(card: Card, part: str) -> Iterator[str]:
    """Yield each way in which the spellings of a poet's name, or of half a poem, disagree."""
    ruby, spoken = card["ruby"][part], card["spoken"][part]
    modern, romaji = card[f"{part}_modern"], card[f"{part}_romaji"]
    if kana.RUBY.sub(r"\1", ruby) != card[part]:
        yield f"ruby.{part}: {ruby} does not join to {card[part]}"
    for member, text, pattern in (
        (f"{part}_kana", card[f"{part}_kana"], kana.modern_from_historical),
        (f"ruby.{part}", ruby, kana.modern_from_ruby),
        (f"{part}_romaji", romaji, kana.modern_from_romaji),
    ):
        if not re.fullmatch(pattern(text), modern):
            yield f"{member}: {text} does not read as {modern}"
    # The romaji is held to the modern kana above, and settles what they leave open: particles and long vowels.
    if spoken != kana.spoken_from_romaji(romaji):
        yield f"spoken.{part}: {spoken} does not sound as {romaji}"


def poem_faults(card: Card) -> Iterator[str]:
    """Yield what is wrong with the members that the Tengu lacks."""
    texts = {member: card[member] for member in ("english", "meaning_ja", "anthology", "section")}
    texts |= {f"note.{language}": card["note"][language] for language in ("en", "ja")}
    for member, text in texts.items():
        if not text or text != text.strip():
            yield f"{member}: empty, or padded with spaces"
    for part, verses in (("upper", 3), ("lower", 2)):
        if len(card[part].split(" ")) != verses:
            yield f"{part}: not {verses} verses"
    if len(card["gloss"]) != VERSES or not all(phrase.strip() for phrase in card["gloss"]):
        yield "gloss: not a phrase for each verse"
    printed = kana.unvoiced(card["lower_kana"]).replace(*TORIFUDA_SPELLINGS.get(card["number"], ("", "")))
    if card["torifuda"] != printed:
        yield f"torifuda: {card['torifuda']}, but the lower half gives {printed}"
    years = [card[member] for member in YEARS if card[member] is not None]
    if not all(isinstance(year, int) for year in years) or years != sorted(years):
        yield "born, died: not years in order"
    names = [*card["aliases"], *(card[f"poet{form}"] for form in ("", "_modern", "_romaji"))]
    if not all(names) or len(set(names)) != len(names):
        yield "aliases: an empty or repeated name"


def letters(text: str) -> str:
    """Drop what separates words and verses, and the capitals."""
    return re.sub("[ /]", "", text.lower())


def hook_faults(card: Card, poems: list[Card]) -> Iterator[str]:
    """Yield a line for each hook that does not lead from this poem's opening, and no other's, to its ending."""
    for language, (spelling, quotation, longest) in HOOKS.items():
        hook = card["hook"][language]
        # The halves share one iterator, so the lower must be quoted after the upper.
        quotes = map(letters, re.findall(quotation, hook))
        for half in ("upper", "lower"):
            texts = [(poem, letters(poem[f"{half}_{spelling}"])) for poem in poems]
            if not any([poem for poem, text in texts if text.startswith(quote)] == [card] for quote in quotes):
                yield f"hook.{language}: does not quote enough of the {half} half to tell it from the others"
        if len(hook) > longest:
            yield f"hook.{language}: over {longest} characters"


def own_faults(cards: list[Card]) -> Iterator[str]:
    """Yield a line for each fault that takes no reference to see."""
    for card in cards:
        is_poem = card["number"] != TENGU
        faults = [fault for part in (PARTS if is_poem else PARTS[:1]) for fault in spelling_faults(card, part)]
        if is_poem:
            faults += poem_faults(card)
            faults += hook_faults(card, cards[: len(POEMS)])
        if list(card) != list(cards[0]):
            faults.append("members: not those of the first card")
        yield from (f"{card['number']} {fault}" for fault in faults)
    colours = Counter(card["colour"] for card in cards[: len(POEMS)])
    if colours != dict.fromkeys(COLOURS, len(POEMS) // len(COLOURS)):
        yield f"not twenty poems to a colour: {dict(colours)}"


def differences(cards: list[Card], path: Path, members: dict[str, Callable[[str], str]]) -> Iterator[str]:
    """Yield a line for each way in which the poems disagree with one file of the reference."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {int(row["number"]): row for row in csv.DictReader(file, restval="")}
    for number, card in zip(POEMS, cards, strict=False):
        row = rows.get(number)
        if row is None:
            yield f"{number}: not in {path.name}"
            continue
        for member, normal in members.items():
            theirs = "" if (number, member) in DOUBTFUL else row[member]
            ours = "" if card[member] is None else str(card[member])
            variant = ours.replace(*VARIANTS.get((number, member), ("", "")))
            if normal(theirs) not in (normal(ours), normal(variant)):
                yield f"{number} {member}: {ours}, but {path.name} has {theirs or 'none'}"


def all_faults(cards: list[Card], reference: Path | None) -> Iterator[str]:
    """Yield a line for each fault. The reference is a folder, or the reference.csv in one."""
    if [card["number"] for card in cards] != [*POEMS, TENGU]:
        yield "the catalogue does not hold cards 1 to 101 in order"
        return
    yield from own_faults(cards)
    if reference is not None:
        first = reference / "reference.csv" if reference.is_dir() else reference
        for path, members in zip((first, first.with_name("learning.csv")), COMPARED.values(), strict=True):
            yield from differences(cards, path, members)


def main() -> int:
    """Run the checks and return the exit status."""
    parser = argparse.ArgumentParser(description="Check the card catalogue.")
    parser.add_argument("reference", type=Path, nargs="?", help="the reference's folder, or its reference.csv")
    reference: Path | None = parser.parse_args().reference
    try:
        found = list(all_faults(json.loads(CATALOGUE.read_text(encoding="utf-8")), reference))
    except KeyError as error:
        parser.error(f"a card or a row lacks {error}")
    except (AttributeError, TypeError) as error:
        parser.error(f"a member has the wrong type: {error}")
    except (OSError, ValueError, csv.Error) as error:
        parser.error(str(error))
    scope = "and agree with the reference" if reference else "(no reference was given)"
    print("\n".join(found) or f"{len(POEMS)} poems are consistent {scope}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
