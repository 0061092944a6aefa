"""From a seed to the decks and the lot."""

import hashlib
from itertools import islice

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

from reading import Object
from rules import cards_in_play, deck_sizes


def deal(seed: str, rules: Object, seats: int) -> tuple[list[list[int]], int]:
    """Return the decks, each from its top, and the seat on which the lot falls."""
    key = hashlib.sha256(b"mekuri/1 deal\n" + seed.encode()).digest()
    # The library takes the block counter and the nonce as one string of 16 bytes.
    stream = Cipher(algorithms.ChaCha20(key, bytes(16)), mode=None).encryptor()

    def below(bound: int) -> int:
        while True:
            word = int.from_bytes(stream.update(bytes(4)), "little")
            if word < 2**32 - 2**32 % bound:
                return word % bound

    cards = cards_in_play(rules)
    for i in range(len(cards) - 1, 0, -1):
        j = below(i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    shuffled = iter(cards)
    return [list(islice(shuffled, size)) for size in deck_sizes(rules)], below(seats)
