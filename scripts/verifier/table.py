"""The table: what a drawn card does. It knows the sizes of the decks but not their order."""

from reading import Object
from rules import deck_sizes, kind_of

Place = int | None  # A seat, or None for the pot.


class Table:
    """The public state of a game in play."""

    def __init__(self, rules: Object, seats: int, first: int) -> None:
        self.rules = rules
        self.seats = seats
        self.sizes = deck_sizes(rules)
        self.piles: dict[Place, list[int]] = {place: [] for place in (None, *range(seats))}
        self.drawn: list[int] = []
        self.turn = first
        self.direction = 1
        self.owed = 0
        self.misses = [0] * seats
        self.forfeited: set[int] = set()

    def is_over(self) -> bool:
        """Whether every deck is empty."""
        return not any(self.sizes)

    def default_deck(self) -> int:
        """The fullest deck, and the lowest among equals."""
        return self.sizes.index(max(self.sizes))

    def draw(self, deck: int, card: int) -> Object:
        """Play `card` from `deck`, and return the members of `drew` that follow from it."""
        pot_was_empty = not self.piles[None]
        self.sizes[deck] -= 1
        self.drawn.append(card)
        self.piles[self.turn].append(card)
        kind = kind_of(card)
        transfers = []
        for effect in self.rules["cards"].get(str(card), self.rules["effects"][kind]):
            match effect["do"]:
                case "move":
                    transfers += self._move(effect)
                case "draw_again" if pot_was_empty or "if" not in effect:
                    self.owed += effect.get("count", 1)
                case "reverse":
                    self.direction = -self.direction
                case "miss_turn":
                    self.misses[self.turn] += 1
                case "forfeit":
                    self.forfeited.add(self.turn)
        return {"kind": kind, "transfers": transfers, "next": None if self.is_over() else self._advance()}

    def result(self) -> Object:
        """The members of `finished` that follow from the play."""
        scores = [len(self.piles[seat]) for seat in range(self.seats)]
        contenders = [seat for seat in range(self.seats) if seat not in self.forfeited] or list(range(self.seats))
        best = (max if self.rules["winner"] == "most" else min)(scores[seat] for seat in contenders)
        winners = [seat for seat in contenders if scores[seat] == best]
        return {"scores": scores, "winners": winners, "pot_size": len(self.piles[None])}

    def _places(self, name: str) -> list[Place]:
        others: list[Place] = [(self.turn + step) % self.seats for step in range(1, self.seats)]
        leader = max(others, key=lambda seat: len(self.piles[seat]))
        single = {"self": self.turn, "left": others[0], "right": others[-1], "pot": None, "leader": leader}
        return others if name == "others" else [single[name]]

    def _move(self, effect: Object) -> list[Object]:
        [destination] = self._places(effect["to"])
        transfers = []
        for source in self._places(effect["from"]):
            pile = self.piles[source]
            if pile and source != destination:
                cards = pile[-effect.get("count", len(pile)) :]
                del pile[-len(cards) :]
                self.piles[destination] += cards
                transfers.append({"from": source, "to": destination, "cards": cards})
        return transfers

    def _advance(self) -> int:
        if self.owed:
            self.owed -= 1
            return self.turn
        while True:
            self.turn = (self.turn + self.direction) % self.seats
            if not self.misses[self.turn]:
                return self.turn
            self.misses[self.turn] -= 1
