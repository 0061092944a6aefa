"""The kinds of card, the presets, and what it takes for rules to be resolved."""

from reading import Object

POEMS = range(1, 101)
TENGU = 101
KINDS = {
    "gentleman": set(),
    "lady": {9, 19, 38, 53, 54, 56, 57, 58, 59, 60, 61, 62, 65, 67, 72, 80, 88, 90, 92},
    "imperial_gentleman": {1, 13, 15, 20, 68, 77, 99, 100},
    "imperial_lady": {2, 89},
    "priest": {8, 12, 21, 47, 66, 69, 70, 82, 85, 86, 87, 95},
    "semimaru": {10},
    "tengu": {TENGU},
}


def _move(source: str, destination: str) -> Object:
    return {"do": "move", "from": source, "to": destination}


_TAKE_POT = _move("pot", "self")
_DISCARD = _move("self", "pot")
_AGAIN = {"do": "draw_again", "if": "pot_empty"}
_OBOUSAN = {
    "gentleman": [],
    "lady": [_TAKE_POT, _AGAIN],
    "imperial_gentleman": [_move("right", "self")],
    "imperial_lady": [_move("left", "self"), _TAKE_POT, _AGAIN],
    "priest": [_DISCARD],
    "semimaru": [_DISCARD, _move("right", "pot"), _move("left", "pot")],
    "tengu": [_move("right", "self"), _move("left", "self"), _TAKE_POT],
}
_CLASSIC = {
    "gentleman": [],
    "lady": [_TAKE_POT],
    "imperial_gentleman": [],
    "imperial_lady": [_TAKE_POT],
    "priest": [_DISCARD],
    "semimaru": [_DISCARD],
    "tengu": [],
}
PRESETS: dict[str, Object] = {
    "obousan": {"tengu": True, "decks": 5, "min_players": 3, "winner": "most", "cards": {}, "effects": _OBOUSAN},
    "classic": {"tengu": False, "decks": 1, "min_players": 2, "winner": "most", "cards": {}, "effects": _CLASSIC},
}


def kind_of(card: int) -> str:
    """A card is a gentleman unless it is listed under another kind."""
    return next((kind for kind, cards in KINDS.items() if card in cards), "gentleman")


def cards_in_play(rules: Object) -> list[int]:
    """The cards that are shuffled, ascending."""
    return [*sorted(rules.get("pack", POEMS)), *([TENGU] if rules["tengu"] else [])]


def deck_sizes(rules: Object) -> list[int]:
    """How many cards each deck is dealt."""
    size, larger = divmod(rules.get("length", len(cards_in_play(rules))), rules["decks"])
    return [size + (deck < larger) for deck in range(rules["decks"])]


def why_unresolved(rules: Object) -> str | None:
    """Say why well-shaped rules do not resolve to themselves, if they do not."""
    for effects in (*rules["effects"].values(), *rules["cards"].values()):
        if effects is None or any(None in effect.values() for effect in effects):
            return "resolved rules hold no null"
        if any(effect["do"] == "draw_again" and effect.get("count") == 1 for effect in effects):
            return "a resolved draw_again has no count of 1"
    in_play = cards_in_play(rules)
    if out := [card for card in rules["cards"] if int(card) not in in_play]:
        return f"card {out[0]} has effects but is not in play"
    if "pack" in rules and (rules["pack"] != sorted(rules["pack"]) or len(rules["pack"]) == len(POEMS)):
        return "a resolved pack is ascending, and leaves a poem out"
    if rules.get("length") == len(in_play):
        return "a resolved length leaves a card undealt"
    derived = next((name for name, preset in PRESETS.items() if rules == preset | {"name": rules["name"]}), "custom")
    return None if rules["name"] == derived else f"the name of these rules is {derived}"
