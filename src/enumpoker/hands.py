"""Sets of two-card hands, and weighted ranges of them.

A set of hands is a symmetric 64 x 64 bit matrix in one integer: the hand of cards a and b sets
bits 64a + b and 64b + a. Unions, card removal and suit swaps are then a few integer operations.
"""

from functools import cache
from typing import NamedTuple

from enumpoker.cards import DECK, RANK_COLUMN, SUIT_LANE

_FIRST_COLUMN = sum(1 << 64 * card for card in range(64))
_ROW = (1 << 64) - 1


def hand(first: int, second: int) -> int:
    return 1 << 64 * first + second | 1 << 64 * second + first


@cache
def starting_hand(high: int, low: int, suited: bool) -> int:
    """Every combination of two ranks (0 to 12), suited or not. A pair is never suited."""
    hands = 0
    for first in range(4):
        for second in range(4):
            if (first == second) == suited and (high, first) != (low, second):
                hands |= hand(16 * first + high, 16 * second + low)
    return hands


ALL_HANDS = sum((DECK & ~(1 << card)) << 64 * card for card in range(64) if DECK >> card & 1)


def touching(cards: int) -> int:
    """Every hand that holds one of the cards of a mask."""
    hands = cards * _FIRST_COLUMN
    while cards:
        card = cards.bit_length() - 1
        hands |= _ROW << 64 * card
        cards ^= 1 << card
    return hands & ALL_HANDS


class Range(NamedTuple):
    """Hands with exact weights: a hand in layer (w, hands) weighs w / denominator.

    Layers are disjoint, not empty, and sorted by weight. Weights are positive integers that share
    no factor with the denominator, so equal ranges compare equal.
    """

    layers: tuple[tuple[int, int], ...]
    denominator: int = 1

    @property
    def hands(self) -> int:
        return sum(hands for _, hands in self.layers)

    @property
    def combinations(self) -> int:
        return self.hands.bit_count() // 2


RANDOM = Range(((1, ALL_HANDS),))
