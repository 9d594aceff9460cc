"""Seeded random questions across the whole language, on decks that dead cards keep small."""

import random
from fractions import Fraction
from itertools import combinations
from math import comb, factorial, prod

from naive import CATEGORIES, DECK, RANK

STREETS = {"flop": "f", "turn": "ft", "river": "ftr"}
GROUP_NUMBERS = ["high", "low", "ranks", "suits", "most_of_rank", "most_of_suit", "run"]
STREET_NUMBERS = {
    "straight_outs": ["flop", "turn"],
    "cards_playing": ["turn", "river"],
    "hands_beating": STREETS,
    "hands_tying": STREETS,
}
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


class Case:
    """A question that takes at most `most_deals` deals, as options and as plain data."""

    def __init__(self, seed, most_deals, deck_sizes, most_unnamed=3, showdown_only=False):
        self.random = random.Random(seed)
        while True:
            self.draw_table(deck_sizes, most_unnamed, showdown_only)
            self.draw_question(showdown_only)
            if most_deals / 300 <= self.deal_count() <= most_deals:
                return

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def draw_deck(self, size):
        suits = self.random.sample("shdc", self.pick(2, 3, 4, 4))
        start = self.random.randrange(13)
        ranks = ("".join(RANK) * 2)[start : start + 13]
        if self.chance(0.3):
            ranks = self.random.sample(ranks, 13)
        if self.chance(0.6):
            return [rank + suit for rank in ranks[: -(-size // len(suits))] for suit in suits]
        cards = [rank + suit for rank in ranks[: max(7, size // 2)] for suit in "shdc"]
        return self.random.sample(cards, min(size, len(cards)))

    def draw_range(self, kind):
        """Gives the text, and the weight of each hand."""
        free = [card for card in self.live if card not in self.board]
        hands = [frozenset(hand) for hand in combinations(free, 2)]
        if kind == "random":
            return "random", dict.fromkeys(hands, 1)
        if kind == "hand":
            hand = self.pick(*hands)
            return "".join(sorted(hand)), {hand: 1}
        classes = {}
        for hand in hands:
            first, second = sorted(hand)
            suits = "" if first[0] == second[0] else "s" if first[1] == second[1] else "o"
            names = {"ranks": first[0] + second[0], "classes": first[0] + second[0] + suits}
            classes.setdefault(names.get(kind, first + second), []).append(hand)
        chosen = self.random.sample(list(classes), self.random.randint(1, min(len(classes), 12)))
        weights = ["1", "0.5", "0.125", "0.3"] if self.chance(0.4) else ["1"]
        weighted = {name: self.pick(*weights) for name in chosen}
        text = ",".join(name if w == "1" else f"{name}:{w}" for name, w in weighted.items())
        return text, {hand: Fraction(w) for name, w in weighted.items() for hand in classes[name]}

    def draw_table(self, deck_sizes, most_unnamed, showdown_only):
        self.live = self.draw_deck(self.random.randint(*deck_sizes))
        self.board = self.random.sample(self.live, self.pick(0, 0, 0, 0, 2, 3, 3, 4, 5))
        names = ["hero", "villain", "button", "blind", "cutoff"]
        names = names[
            : self.pick(2, 2, 3, 3, 4, 5) if showdown_only else self.pick(0, 1, 1, 1, 2, 2, 3)
        ]
        kinds = "random", "hand", "ranks", "classes", "combinations"
        drawn = {name: self.draw_range(self.pick(*kinds)) for name in names}
        self.texts = {name: text for name, (text, _) in drawn.items()}
        self.ranges = {name: weights for name, (_, weights) in drawn.items()}
        most = self.random.randint(0 if names else 2, max(most_unnamed, 2 * (not names)))
        self.sizes = sorted({most, self.random.randint(min(most, max(0, 2 - len(names))), most)})
        self.opponent_text, self.opponent_range = self.draw_range(
            self.pick("random", *kinds[2:], "random")
        )
        self.has_company = len(names) + self.sizes[0] >= 2

    def draw_question(self, showdown_only):
        self.street_sets = set()
        self.streets = self.pick(
            [], ["flop"], ["river"], ["river"], ["turn"], list(STREETS), ["flop", "river"]
        )
        seats = list(self.ranges)
        if showdown_only:
            self.streets = self.pick([], [], ["river"], ["flop"])
            self.expression = f"{self.showdown(seats)} - 2 * {self.showdown(seats)}"
            self.given = self.truth(seats[-1:], 0) if self.chance(0.3) else None
            self.by = [self.number([self.pick(*seats)], 0)] if self.chance(0.5) else []
            return
        self.expression = self.pick(self.truth, self.truth, self.number)(seats, 2, True)
        self.given = self.truth(seats, 1, self.chance(0.4)) if self.chance(0.4) else None
        by = (self.number(seats, 1, True, whole=True) for _ in range(self.pick(0, 0, 1, 1, 2)))
        self.by = list(dict.fromkeys(by))

    def deal_count(self):
        """An upper bound, or 0 if the cards run out."""
        last = max(map(len, self.street_sets), default=0)
        last = (
            3
            if any("r" in streets for streets in self.street_sets)
            else max(last, 2 * ("t" in self.street_sets))
        )
        to_come = max(0, (0, 3, 4, 5)[last] - len(self.board))
        free = len(self.live) - len(self.board)
        if free < to_come + 2 * (len(self.ranges) + self.sizes[-1]):
            return 0
        count = comb(free, to_come) * (1, 1, 8, 20)[min(len(self.street_sets), 3)]
        sizes = [*map(len, self.ranges.values()), *[len(self.opponent_range)] * self.sizes[-1]]
        left = (comb(free - to_come - 2 * at, 2) for at in range(len(sizes)))
        return count * prod(map(min, sizes, left)) / factorial(self.sizes[-1])

    def options(self):
        options = {"seats": self.texts, "given": self.given, "by": self.by}
        options["dead"] = [card for card in DECK if card not in self.live]
        if len(self.ranges) + self.sizes[0]:
            options["players"] = [len(self.ranges) + size for size in self.sizes]
            options["opponent_range"] = self.opponent_text if self.sizes[-1] else None
        return options | {"board": "".join(self.board)}

    def __repr__(self):
        return f"count({self.expression!r}, **{self.options() | {'dead': '...'}}) on {self.live}"

    def street(self, seats, allowed=STREETS):
        street = self.pick(*[name for name in self.streets if name in allowed])
        self.street_sets.add(STREETS[street])
        return f"{self.pick(*seats)}.{street}"

    def group(self, seats):
        if self.streets and (not seats or self.chance(0.25)):
            street = self.pick(*self.streets)
            choices = {"flop": {"flop": "f"}, "turn": {"(flop + turn)": "ft"}}
            choices = choices.get(
                street, {"board": "ftr", "(turn + river)": "tr", "(flop + river)": "fr"}
            )
            text = self.pick(*choices, next(iter(choices)))
            self.street_sets.add(choices[text])
            return text
        if not seats:
            self.street_sets.add("f")
            return "flop"
        if self.streets and self.chance(0.5):
            return self.street(seats)
        if len(set(seats)) > 1 and self.chance(0.2):
            return "({} + {})".format(*self.random.sample(sorted(set(seats)), 2))
        return self.pick(*seats)

    def showdown(self, seats, names=("wins", "ties", "loses", "equity")):
        self.street_sets.add("ftr")
        return f"{self.pick(*seats)}.{self.pick(*names)}"

    def aggregate(self, names, inner):
        variable = self.pick("opp", "player") if "hero" in self.ranges else "player"
        before = set(self.street_sets)
        while variable not in (text := inner([variable] * 3 + list(self.ranges))):
            self.street_sets = set(before)
        return f"{self.pick(*names)}({text})"

    def number(self, seats, depth, across=False, whole=False):
        roll, card = self.random.random(), self.pick(*self.live)
        if across and self.has_company and roll < 0.25:
            return self.aggregate(["count"], lambda inner: self.truth(inner, self.pick(0, 0, 1)))
        if across and self.has_company and roll < 0.45:
            return self.aggregate(
                ["sum", "max", "min"],
                lambda inner: self.number(inner, self.pick(0, 0, 1), whole=whole),
            )
        if (
            across
            and self.has_company
            and seats
            and not whole
            and roll < 0.55
            and "river" in self.streets
        ):
            return self.showdown(seats, ["equity"])
        if depth and self.chance(0.3):
            first, second = (self.number(seats, depth - 1, across, whole) for _ in range(2))
            if self.chance(0.3):
                return f"({first} if {self.truth(seats, 0, across)} else {second})"
            return self.pick(
                f"({first} {self.pick(*'+-*')} {second})",
                f"({first} - {second} * {2 if whole else 0.25})",
            )
        name = self.pick(*STREET_NUMBERS)
        if seats and set(STREET_NUMBERS[name]) & set(self.streets) and self.chance(0.25):
            return f"{self.street(seats, STREET_NUMBERS[name])}.{name}"
        group = self.group(seats)
        if self.chance(0.2):
            rank = f"{self.group(seats)}.{self.pick('high', 'low')}"
            return f"{group}.{self.pick('count', 'above')}({rank})"
        if self.chance(0.3):
            return f'{group}.count("{self.pick(card, card[0], card[1], card[0] + "A")}")'
        return f"{group}.{self.pick(*GROUP_NUMBERS)}"

    def truth(self, seats, depth, across=False):
        roll, compare = self.random.random(), self.pick(*COMPARISONS)
        across = across and self.has_company
        if depth and roll < 0.3:
            first, second = (self.truth(seats, depth - 1, across) for _ in range(2))
            return f"({first} {self.pick('and', 'or', 'and not')} {second})"
        if across and self.chance(0.4):
            return self.aggregate(["any", "all"], lambda inner: self.inner_truth(inner))
        if across and self.streets and self.chance(0.15):
            extreme = self.aggregate(["max", "min"], lambda inner: self.street(inner[:1]))
            other = (
                self.street(seats)
                if seats and self.chance(0.7)
                else self.aggregate(["max", "min"], lambda inner: self.street(inner[:1]))
            )
            return self.pick(f"{extreme} {compare} {other}", f"{other} {compare} {extreme}")
        if across and seats and "river" in self.streets and self.chance(0.3):
            return self.showdown(seats, ["wins", "ties", "loses"])
        if seats and self.streets and self.chance(0.5):
            return self.street_truth(seats, compare)
        if seats and self.chance(0.3):
            cards = [self.random.sample(self.live, 2) for _ in range(3)]
            names = [
                self.pick(a + b, a[0] + b[0], a[0] + b[0] + self.pick(*"so") * (a[0] != b[0]))
                for a, b in cards
            ]
            return f'({self.pick(*seats)} in "{",".join(names)}")'
        if self.chance(0.25):
            return f"{self.group(seats)}.{self.pick('paired', 'suited')}"
        number = self.number(seats, depth, across)
        bound = (
            self.number(seats, 0, across)
            if self.chance(0.3)
            else self.pick(0, 1, 2, 3, 4, 5, RANK[self.live[0][0]])
        )
        return f"({number} {compare} {bound})"

    def inner_truth(self, seats):
        text = self.truth(seats, self.pick(0, 0, 1))
        if self.ranges and "river" in self.streets and self.chance(0.08):
            return f"({text} or {self.showdown(list(self.ranges), ['wins', 'ties'])})"
        return text

    def street_truth(self, seats, compare):
        roll = self.random.random()
        if roll < 0.35:
            return f"({self.street(seats)} {compare} {self.street(seats)})"
        if roll < 0.5:
            return f"({self.street(seats)}.category {compare} {self.pick(*CATEGORIES[:7])})"
        if roll < 0.6:
            hand = self.pick("KKK22", "99887", "5432A", "Th9h8h7h2h")
            return f'({self.street(seats)} {compare} hand("{hand}"))'
        if roll < 0.75 and "flop" in self.streets:
            return (
                f"{self.street(seats, ['flop'])}.{self.pick('flush_draw', 'backdoor_flush_draw')}"
            )
        if roll < 0.8 and "turn" in self.streets:
            return f"{self.street(seats, ['turn'])}.flush_draw"
        return f"{self.street(seats)}.{self.pick('set', 'trips', 'overpair', 'top_pair', 'nuts')}"
