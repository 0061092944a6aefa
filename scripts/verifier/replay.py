"""Follow a game event by event, checking that each could happen and came out as the rules say."""

from datetime import datetime, timedelta

from deal import deal
from hashing import digest
from reading import Object, quote
from rules import cards_in_play, why_unresolved
from table import Table

ENDINGS = ("finished", "abandoned")


class FaultError(Exception):
    """A failed check. Its arguments are the fault's code and detail."""


def require(holds: object, code: str, detail: str) -> None:
    """End the audit with a fault unless a condition holds."""
    if not holds:
        raise FaultError(code, detail)


def refuse(code: str, defect: str | None) -> None:
    """End the audit with a fault if there is a defect."""
    if defect is not None:
        raise FaultError(code, defect)


class Replay:
    """A game rebuilt from well-shaped events. Without a seed, the cards are those that the events claim."""

    def __init__(self, created: Object, seed: str | None) -> None:
        require(created["type"] == "created", "sequence", "the first event is not created")
        self.created = created
        self.rules = created["rules"]
        self.roles = {number: seat["role"] for number, seat in enumerate(created["seats"])}
        refuse("rules", why_unresolved(self.rules))
        require(len(self.roles) >= self.rules["min_players"], "rules", "there are fewer seats than min_players")
        self.decks: list[list[int]] | None = None
        self.lot: int | None = None
        if seed is not None:
            self.decks, self.lot = deal(seed, self.rules, len(self.roles))
        self.kept: set[int] = set()
        self.entropies: list[str] = []
        self.table: Table | None = None
        self.turn_began = datetime.fromisoformat(created["at"])
        self.ended = False

    def follow(self, event: Object) -> None:
        """Check and apply an event after the first."""
        kind, due = event["type"], self._due()
        require(kind != "created", "sequence", "the game is already created")
        require(not self.ended, "sequence", "the game has already ended")
        # These are the only events that can be due, and they happen at no other time.
        automatic = event["by"] if kind == "drew" else kind
        claimed = automatic if automatic in ("finished", "script", "doll") else None
        require(claimed == due, "sequence", f"due is {due or 'nothing'}, not {claimed or kind}")
        match kind:
            case "joined":
                require(self.roles.get(event["seat"]) == "open", "sequence", "that is not an open seat")
                self._take_entropy(event)
                self.roles[event["seat"]] = "guest"
            case "left":
                require(self.roles.get(event["seat"]) == "guest", "sequence", "that is not a guest's seat")
                self.roles[event["seat"]] = "open"
                if self.created.get("keep_seats"):
                    self.kept.add(event["seat"])
            case "started":
                self._start(event)
            case "drew":
                self._draw(event)
            case _:
                self._end(event)
        if kind in ("started", "drew"):
            self.turn_began = datetime.fromisoformat(event["at"])

    def _due(self) -> str | None:
        """`finished`, or the `by` of the draw that is due, or nothing."""
        if self.table is None:
            return None
        if self.table.is_over():
            return "finished"
        if len(self.table.drawn) < len(self.created["draws"]):
            return "script"
        is_doll = self.roles[self.table.turn] in ("doll", "open") and self.table.turn not in self.kept
        return "doll" if self.created["auto_dolls"] and is_doll else None

    def _take_entropy(self, event: Object) -> None:
        if event["entropy"] is not None:
            require(self.created["seed"] is None, "sequence", "a chosen seed takes no entropy")
            require(self.table is None, "sequence", "entropy comes after the start")
            self.entropies.append(event["entropy"])

    def _start(self, event: Object) -> None:
        first, named = event["first"], self.created["first"]
        require(self.table is None, "sequence", "the game has already started")
        require(first in self.roles, "sequence", "first is not one of the seats")
        require(named in (None, first), "sequence", f"the host named seat {named} to go first")
        self._take_entropy(event)
        require(named is not None or self.lot in (None, first), "deal", f"the lot falls on seat {self.lot}")
        self.table = Table(self.rules, len(self.roles), first)

    def _draw(self, event: Object) -> None:
        table, deck, card = self.table, event["deck"], event["card"]
        if table is None:
            raise FaultError("sequence", "the game has not started")
        require(event["seat"] == table.turn, "sequence", f"seat {table.turn} is to draw")
        require(deck < len(table.sizes) and table.sizes[deck], "sequence", f"there is no card in deck {deck}")
        require(self._may_draw(event, table), "sequence", f"this draw cannot be by {event['by']}")
        require(not event["defaulted"] or deck == table.default_deck(), "sequence", "that is not the default deck")
        if self.decks is None:
            require(card in cards_in_play(self.rules) and card not in table.drawn, "deal", f"no deck has card {card}")
        else:
            top = self.decks[deck].pop(0)
            require(card == top, "deal", f"the top of deck {deck} is card {top}")
        _compare(event, table.draw(deck, card))

    def _may_draw(self, event: Object, table: Table) -> bool:
        """Whether `by` is allowed, given that the draw is due exactly if it claims to be."""
        match event["by"]:
            case "script":
                return not event["defaulted"] and event["deck"] == self.created["draws"][len(table.drawn)]
            case "doll":
                return bool(event["defaulted"])
            case "timeout":
                seconds, waited = self.created["turn_seconds"], datetime.fromisoformat(event["at"]) - self.turn_began
                return bool(event["defaulted"]) and seconds is not None and waited >= timedelta(seconds=seconds)
            case by:
                return bool(by == ("guest" if self.roles[table.turn] == "guest" else "host"))

    def _end(self, event: Object) -> None:
        seed, secret = self.created["seed"], event["secret"]
        if seed is None:
            opens = secret is not None and digest(["mekuri/1 commitment", secret]) == self.created["commitment"]
            require(opens, "commitment", "the secret does not give the commitment")
            seed = digest(["mekuri/1 seed", secret, *self.entropies])
        else:
            require(secret is None, "commitment", "a chosen seed has no secret")
        require(event["seed"] == seed, "commitment", f"the seed is {quote(seed)}")
        if self.table is not None and event["type"] == "finished":
            _compare(event, self.table.result())
        self.ended = True


def _compare(event: Object, outcome: Object) -> None:
    for name, value in outcome.items():
        require(event[name] == value, "outcome", f"the rules give {quote(value)} as {name}")
