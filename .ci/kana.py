"""How the spellings of one Japanese text correspond: historical kana, modern kana, ruby, romaji and sound.

A spelling does not always settle the next one (は is "ha" or "wa"), so some functions return a regular expression
for all that it allows.
"""

import re
import unicodedata

KANJI = "[々一-鿿]"
# A run of kanji with its reading, as in 秋[あき]の田[た]の.
RUBY = re.compile(rf"({KANJI}+)\[([ぁ-ん]+)\]")

# What historical kana may become. The spellings of two kana or more are only those that the hundred use.
MODERN = {
    "は": "は|わ", "ひ": "ひ|い", "ふ": "ふ|う", "へ": "へ|え", "ほ": "ほ|お",
    "ゐ": "い", "ゑ": "え", "を": "を|お", "ぢ": "ぢ|じ", "づ": "づ|ず", "む": "む|ん",
    "つ": "つ|っ", "や": "や|ゃ", "ゆ": "ゆ|ゅ", "よ": "よ|ょ",
    "あふ": "おう", "かふ": "こう", "がふ": "ごう", "たふ": "とう", "にふ": "にふ|にゅう", "けふ": "きょう",
    "てふ": "ちょう", "かう": "こう", "たう": "とう", "だう": "どう", "はう": "わう|おう", "やう": "よう|ょう",
    "いう": "ゆう", "せう": "しょう", "ぜう": "じょう", "でう": "でう|じょう", "んわう": "んのう",
    "くわう": "こう", "くわん": "かん", "だいふ": "だゆう",
}  # fmt: skip
HISTORICAL = re.compile("|".join(sorted(MODERN, key=len, reverse=True)))

ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さ・すせそ", "z": "ざ・ずぜぞ",
    "t": "た・・てと", "d": "だ・・でど", "n": "なにぬねの", "h": "はひ・へほ", "b": "ばびぶべぼ",
    "p": "ぱぴぷぺぽ", "m": "まみむめも", "y": "や・ゆ・よ", "r": "らりるれろ", "w": "わ・・・・",
}  # fmt: skip
GLIDES = {"ky": "き", "gy": "ぎ", "sh": "し", "j": "じ", "ch": "ち", "ny": "に", "hy": "ひ", "my": "み", "ry": "り"}
SYLLABLES = (
    {start + v: kana for start, row in ROWS.items() for v, kana in zip("aiueo", row, strict=True) if kana != "・"}
    | {start + v: kana + small for start, kana in GLIDES.items() for v, small in zip("auo", "ゃゅょ", strict=True)}
    | {"shi": "し", "ji": "じ", "chi": "ち", "tsu": "つ", "fu": "ふ", "n": "ん", "\u0304": "ー", "'": ""}
)
SYLLABLE = re.compile("|".join(sorted(SYLLABLES, key=len, reverse=True)))
DOUBLED = re.compile(r"([kstp])(?=\1)")
KATAKANA = {code: code + ord("ア") - ord("あ") for code in range(ord("ぁ"), ord("ん") + 1)}
# The modern spellings of a sound, and of the words that have one of their own: two particles.
SPELLINGS = str.maketrans({"じ": "[じぢ]", "ず": "[ずづ]", "ー": "[うお]"})
WORDS = {"わ": "は", "お": "[をお]"}
VOICING_MARKS = dict.fromkeys((0x3099, 0x309A))


def unvoiced(kana: str) -> str:
    """Drop spaces and voicing marks, as a grabbing card does."""
    return unicodedata.normalize("NFD", kana.replace(" ", "")).translate(VOICING_MARKS)


def modern_from_historical(kana: str) -> str:
    """Return a pattern for the modern spellings that historical kana allow."""
    return HISTORICAL.sub(lambda found: f"(?:{MODERN[found[0]]})", re.escape(kana))


def modern_from_ruby(ruby: str) -> str:
    """Return a pattern for the modern spellings that ruby allows: its readings are modern, its other kana are not."""
    # The split gives kana, kanji, reading, kana, and so on.
    pieces = RUBY.split(ruby)
    readings = [*pieces[2::3], ""]
    return "".join(modern_from_historical(kana) + read for kana, read in zip(pieces[::3], readings, strict=True))


def sounds(romaji: str) -> list[list[str]]:
    """Turn Hepburn into verses of words, in hiragana by sound. A letter that fits no syllable stays as it is."""
    letters = DOUBLED.sub("っ", unicodedata.normalize("NFD", romaji.lower()))
    kana = SYLLABLE.sub(lambda found: SYLLABLES[found[0]], letters)
    return [re.split("[ -]", verse) for verse in kana.split(" / ")]


def modern_from_romaji(romaji: str) -> str:
    """Return a pattern for the modern spellings that romaji allows."""
    return " ".join(
        "".join(WORDS.get(word) or re.escape(word).translate(SPELLINGS) for word in verse) for verse in sounds(romaji)
    )


def spoken_from_romaji(romaji: str) -> str:
    """Return the katakana that sound as the romaji does, with a space between verses."""
    return " ".join("".join(verse) for verse in sounds(romaji)).translate(KATAKANA)
