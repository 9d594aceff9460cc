"""Cards as people write them, and as the kernel numbers them.

A card is 16 * suit + rank, with ranks from 0 (the deuce) to 12. A set of cards is a 64-bit mask,
so each suit has a 16-bit lane.
"""

import re
from collections.abc import Iterable

from enumpoker.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "shdc"
SUIT_LANE = 0x1FFF
RANK_COLUMN = 0x0001_0001_0001_0001
DECK = SUIT_LANE * RANK_COLUMN

_PLAIN_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,]+")
_CARD_BY_NAME = {
    (rank + suit).lower(): 16 * s + r for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)
}


def plain_suits(text: str) -> str:
    return text.translate(_PLAIN_SUITS)


def card_letters(text: str) -> str:
    """Spell cards with lower-case ASCII letters alone: "10♠ K♥" becomes "tskh"."""
    text = text.lower().replace("10", "t")
    return text if text.isalnum() else _SEPARATORS.sub("", plain_suits(text))


def parse_cards(text: str) -> tuple[int, ...]:
    """Read cards in the order typed."""
    letters = card_letters(text)
    cards: list[int] = []
    for start in range(0, len(letters), 2):
        name = letters[start : start + 2]
        card = _CARD_BY_NAME.get(name)
        if card is None:
            raise InputError(
                f"{name.capitalize()!r} in {text[:80]!r} is not a card."
                " Write a rank and a suit, such as As, 10h or K♦."
            )
        if card in cards:
            raise InputError(f"{card_name(card)} is used twice in {text[:80]!r}.")
        cards.append(card)
    return tuple(cards)


def card_name(card: int) -> str:
    return RANKS[card & 15] + SUITS[card >> 4]


def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_in(mask: int) -> list[int]:
    """The cards of a mask, highest rank first."""
    cards = []
    while mask:
        cards.append(mask.bit_length() - 1)
        mask ^= 1 << cards[-1]
    return sorted(cards, key=lambda card: (-(card & 15), card))


def mask_name(mask: int) -> str:
    return "".join(map(card_name, cards_in(mask)))
