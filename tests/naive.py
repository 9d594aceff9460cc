"""A slow enumerator, written from the language's description alone.

It imports nothing from enumpoker. Cards are strings, hands are ranked five cards at a time, every
deal is visited, and Python itself evaluates the expression.
"""

import ast
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, total_ordering
from itertools import combinations
from math import prod

RANK = {letter: value for value, letter in enumerate("23456789TJQKA", 2)}
DECK = [rank + suit for rank in RANK for suit in "shdc"]
CATEGORIES = (
    "high_card pair two_pair three_of_a_kind straight flush full_house four_of_a_kind"
    " straight_flush"
).split()
SHAPES = {(4,): 7, (3, 2): 6, (3,): 3, (2, 2): 2, (2,): 1, (): 0}


def split(text):
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def straight_top(ranks):
    ranks = set(ranks) | ({1} if 14 in ranks else set())
    return max((top for top in range(5, 15) if ranks >= set(range(top - 4, top + 1))), default=0)


@cache
def rank_five(cards):
    counts = Counter(RANK[card[0]] for card in cards)
    order = sorted(counts, key=lambda rank: (-counts[rank], -rank))
    flush = len(cards) == 5 and len({card[1] for card in cards}) == 1
    if top := straight_top(counts):
        return (8 if flush else 4, top)
    return (5 if flush else SHAPES[tuple(counts[r] for r in order if counts[r] > 1)], *order)


@cache
def best(cards):
    return max(map(rank_five, combinations(sorted(cards), min(5, len(cards)))))


@total_ordering
class Cards:
    def __init__(self, cards):
        self.cards = frozenset(cards)

    def __add__(self, other):
        return Cards(self.cards | other.cards)

    def __eq__(self, other):
        return best(self.cards) == best(other.cards)

    def __lt__(self, other):
        return best(self.cards) < best(other.cards)

    __hash__ = None

    def count(self, what):
        if isinstance(what, int):
            return sum(RANK[card[0]] == what for card in self.cards)
        if what in DECK:
            return int(what in self.cards)
        return sum(card[0] in what or card[1] in what for card in self.cards)

    def above(self, rank):
        return sum(RANK[card[0]] > rank for card in self.cards)

    by_rank = property(lambda self: Counter(RANK[card[0]] for card in self.cards))
    by_suit = property(lambda self: Counter(card[1] for card in self.cards))
    high = property(lambda self: max(self.by_rank))
    low = property(lambda self: min(self.by_rank))
    ranks = property(lambda self: len(self.by_rank))
    suits = property(lambda self: len(self.by_suit))
    most_of_rank = property(lambda self: max(self.by_rank.values()))
    most_of_suit = property(lambda self: max(self.by_suit.values()))
    paired = property(lambda self: self.ranks < len(self.cards))
    suited = property(lambda self: self.suits == 1)
    rainbow = property(lambda self: self.suits == len(self.cards))
    category = property(lambda self: best(self.cards)[0])

    @property
    def run(self):
        lines = set(self.by_rank), {1 if rank == 14 else rank for rank in self.by_rank}
        return max(
            length
            for line in lines
            for start in line
            for length in range(1, 14)
            if line >= set(range(start, start + length))
        )


@cache
def rival_strengths(board, unseen):
    return [(set(hand), best(board | set(hand))) for hand in combinations(unseen, 2)]


class Street(Cards):
    def __init__(self, hole, board, live):
        super().__init__(hole.cards | board)
        self.hole, self.board, self.live = hole, Cards(board), live

    def hole_cards_in_trips(self):
        return self.category == 3 and self.hole.count(best(self.cards)[1])

    def drawing(self, cards):
        return any(self.by_suit[suit] == cards for suit in self.hole.by_suit)

    def rivals(self):
        everyone = rival_strengths(self.board.cards, self.live - self.board.cards)
        return [strength for hand, strength in everyone if not hand & self.hole.cards]

    set = property(lambda self: self.hole_cards_in_trips() == 2)
    trips = property(lambda self: self.hole_cards_in_trips() == 1)
    flush_draw = property(lambda self: self.drawing(4))
    backdoor_flush_draw = property(lambda self: self.drawing(3))
    hands_beating = property(lambda self: sum(s > best(self.cards) for s in self.rivals()))
    hands_tying = property(lambda self: self.rivals().count(best(self.cards)))
    nuts = property(lambda self: self.hands_beating == 0)

    @property
    def overpair(self):
        return self.category in (1, 2) and self.hole.paired and self.hole.high > self.board.high

    @property
    def top_pair(self):
        hit = self.board.high in self.hole.by_rank
        return self.category in (1, 2) and not self.hole.paired and hit

    @property
    def straight_outs(self):
        if straight_top(self.by_rank):
            return 0
        return sum(
            straight_top([*self.by_rank, rank]) > straight_top([*self.board.by_rank, rank])
            for rank in RANK.values()
        )

    @property
    def cards_playing(self):
        fives = combinations(sorted(self.cards), 5)
        tops = (five for five in fives if rank_five(five) == best(self.cards))
        return min(len(self.hole.cards.intersection(five)) for five in tops)


class Seat(Cards):
    def __init__(self, cards, deal):
        super().__init__(cards)
        self.deal = deal

    def on(self, streets):
        return Street(self, self.deal.cards_of(streets), self.deal.live)

    def is_in(self, text):
        return any(self.is_hand(name) for name in text.split(","))

    def is_hand(self, name):
        if len(name) == 4:
            return self.cards == set(split(name))
        same_ranks = sorted(card[0] for card in self.cards) == sorted(name[:2])
        return same_ranks and name[2:] in ("", "s" if self.suited else "o")

    flop = property(lambda self: self.on("f"))
    turn = property(lambda self: self.on("ft"))
    river = property(lambda self: self.on("ftr"))
    wins = property(lambda self: self.equity == 1)
    ties = property(lambda self: 0 < self.equity < 1)
    loses = property(lambda self: self.equity == 0)

    @property
    def equity(self):
        board = self.deal.cards_of("ftr")
        strengths = [best(seat.cards | board) for seat in self.deal.seats]
        if best(self.cards | board) < max(strengths):
            return Fraction(0)
        return Fraction(1, strengths.count(max(strengths)))


class Deal:
    def __init__(self, streets, named, unnamed, live):
        self.streets, self.live = streets, live
        self.named = {name: Seat(hand, self) for name, hand in named.items()}
        self.seats = [*self.named.values(), *(Seat(hand, self) for hand in unnamed)]

    def cards_of(self, streets):
        return frozenset(card for street in streets for card in self.streets[street])

    def names(self):
        groups = {"flop": "f", "turn": "t", "river": "r", "board": "ftr"}
        return {
            **{name: Cards(self.cards_of(streets)) for name, streets in groups.items()},
            **self.named,
            "each_player": self.seats,
            "each_opp": [seat for seat in self.seats if seat is not self.named.get("hero")],
        }


CONSTANTS = {
    **{name: value for value, name in enumerate(CATEGORIES)},
    **{letter: RANK[letter] for letter in "TJQKA"},
    "Fraction": Fraction,
    "count": sum,
    "hand": lambda text: Cards(
        split(text) if text[1] in "shdc" else map(str.__add__, text, "shdcs")
    ),
}


class ToPython(ast.NodeTransformer):
    def visit_Constant(self, node):
        is_decimal = isinstance(node.value, float)
        return ast.parse(f"Fraction('{node.value}')").body[0].value if is_decimal else node

    def visit_Compare(self, node):
        self.generic_visit(node)
        if isinstance(node.ops[0], ast.In) and isinstance(node.comparators[0], ast.Constant):
            return ast.Call(ast.Attribute(node.left, "is_in"), node.comparators, [])
        return node

    def visit_Call(self, node):
        self.generic_visit(node)
        name = getattr(node.func, "id", None)
        if name not in ("any", "all", "count", "sum", "max", "min") or len(node.args) > 1:
            return node
        inner = ast.unparse(node.args[0])
        seat = "opp" if "opp" in inner else "player"
        return ast.parse(f"{name}([{inner} for {seat} in each_{seat}])").body[0].value


def compiled(text):
    return compile(ast.unparse(ToPython().visit(ast.parse(text, mode="eval"))), text, "eval")


def named_hands(ranges, deck):
    if not ranges:
        yield {}, 1, deck
        return
    (name, weights), *others = ranges
    for hand, weight in weights.items():
        if hand <= deck:
            for rest, rest_weight, left in named_hands(others, deck - hand):
                yield {name: hand, **rest}, weight * rest_weight, left


def unnamed_hands(hands, count, deck):
    if not count:
        yield ()
        return
    for at, hand in enumerate(hands):
        if hand <= deck:
            for rest in unnamed_hands(hands[at + 1 :], count - 1, deck - hand):
                yield hand, *rest


def boards(street_sets, known, deck):
    """Streets that are always used together are dealt as one set, in one arbitrary order."""
    last = max(("ftr".index(street) for streets in street_sets for street in streets), default=-1)
    places = [(at, street) for at, street in enumerate("ffftr") if "ftr".index(street) <= last]
    together = defaultdict(list)
    for at, street in places[len(known) :]:
        together[tuple(street in streets for streets in street_sets)].append(at)

    def fill(groups, cards, deck):
        if not groups:
            yield {s: [cards[at] for at, street in places if street == s] for s in "ftr"}, deck
            return
        for chosen in combinations(sorted(deck), len(groups[0])):
            placed = dict(zip(groups[0], chosen, strict=True))
            yield from fill(groups[1:], cards | placed, deck - set(chosen))

    return fill(list(together.values()), dict(enumerate(known)), deck)


def enumerate_question(case, unnamed):
    """Gives {by values: (count, total)}. Ranges map sets of two cards to weights."""
    measure, given = compiled(case.expression), compiled(case.given or "True")
    by = [compiled(text) for text in case.by]
    rows = defaultdict(lambda: [0, 0])
    live = frozenset(case.live)
    for streets, deck in boards(list(case.street_sets), case.board, live - set(case.board)):
        for named, named_weight, left in named_hands(list(case.ranges.items()), deck):
            for hands in unnamed_hands(list(case.opponent_range), unnamed, left):
                names = CONSTANTS | Deal(streets, named, hands, live).names()
                if eval(given, names):
                    weight = named_weight * prod(case.opponent_range[hand] for hand in hands)
                    row = rows[tuple(int(eval(each, names)) for each in by)]
                    row[0] += weight * eval(measure, names)
                    row[1] += weight
    return {key: tuple(row) for key, row in rows.items()}
