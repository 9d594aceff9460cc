"""From a question to its plans, and from their tallies to its table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from enumpoker.engine.layout import Roots
from enumpoker.engine.plan import COVERED, VISITED, Calculation, Tally
from enumpoker.engine.planner import QUICK_SECONDS, Part, mentioned_seats, plan_parts, seconds
from enumpoker.engine.seating import (
    Seating,
    given_ranges,
    range_seats,
    read_expression,
    seat_table,
)
from enumpoker.errors import InputError, Refused, naming
from enumpoker.language import attributes, operators
from enumpoker.language.nodes import BOARD, ONE, POT, Group, Node, hole
from enumpoker.language.parser import Expression
from enumpoker.language.values import Value
from enumpoker.question import Question
from enumpoker.results import Exact, Row, Seat, Table, whole_if_possible


class Reading(NamedTuple):
    """A question that has passed every check."""

    question: Question
    seating: Seating
    seats: tuple[Seat, ...]
    given: Node
    by: dict[str, Value]  # a histogram's expression comes last
    measure: Value | None


class _Sums(NamedTuple):
    sums: Sequence[Exact]
    method: str


def as_key(option: str, text: str, operand: Value | Group) -> Value:
    if isinstance(operand, Group) and operand.size == 2 and operand.seats:
        return attributes.starting_hand(operand)
    if isinstance(operand, Group) and operand.size < 5:
        raise InputError(
            f"{option}: {text!r} is a group of cards. Ask for something of it, such as .high;"
            " the deals command lists cards."
        )
    return operators.ordered(operand)


def as_condition(text: str | None, names: Sequence[str]) -> tuple[Node, list[Expression]]:
    if text is None:
        return ONE, []
    expression = read_expression("given", text, names)
    with naming("given"):
        return operators.truth(expression.value), [expression]


_SHOWDOWN = Expression(Group(), frozenset(), frozenset((BOARD,)), True)


def read(question: Question) -> Reading:
    texts = given_ranges(question)
    names = [name for name in texts if name not in ("hero", "villain")]
    given, expressions = as_condition(question.given, names)
    keys = [("by", text) for text in question.by]
    if question.kind == "histogram":
        keys.append(("expression", question.expression))
    by, measure = {}, None
    for option, text in keys:
        if text in by or text in ("seat", "opponents", "players", "id"):
            raise InputError(f"{option}: there is already a column called {text!r}.")
        expressions.append(read_expression(option, text, names))
        by[text] = as_key(option, text, expressions[-1].value)
    if question.kind == "equity":
        expressions.append(_SHOWDOWN)
    elif question.kind == "count":
        expressions.append(read_expression("expression", question.expression, names))
        try:
            measure = operators.number(expressions[-1].value)
        except InputError as error:
            raise InputError(
                f"expression: {error} Compare it with something, or ask for its histogram."
            ) from None
    return Reading(question, *seat_table(question, texts, expressions), given, by, measure)


def prepare(question: Question) -> Calculation:
    """Checks and plans a question. Nothing is counted yet."""
    reading = read(question)
    by = tuple([value.node for value in reading.by.values()])
    roots = Roots(reading.given, by, (reading.measure.node,) if reading.measure else ())
    sources = [(0, 1)]
    if question.kind == "equity":
        requests, sources = _plan_equity(reading, roots)
    else:
        requests = [plan_parts(reading.seating, roots, question.method)]
    plans = tuple([part.plan for parts in requests for part in parts])
    return Calculation(plans, lambda tallies: _table(reading, requests, sources, tallies))


@lru_cache(maxsize=256)
def _showdowns(*seats: str) -> tuple[Node, ...]:
    names = "equity", "wins", "ties"
    return tuple(attributes.showdown(hole(seat), name).node for seat in seats for name in names)


def _plan_equity(reading: Reading, roots: Roots) -> tuple[list[list[Part]], list[tuple[int, int]]]:
    """Asks about all seats at once, or else about each different seat on its own.

    Also gives, for each seat, the request that has its sums, and where among them they start.
    """
    seating, method = reading.seating, reading.question.method
    seats = range_seats(len(reading.question.ranges))
    options = []
    try:
        together = plan_parts(seating, roots._replace(measures=_showdowns(*seats)), method)
        options.append(([together], [(0, 1 + 3 * place) for place in range(len(seats))]))
        if (
            seconds(together) < QUICK_SECONDS
            or len(seats) == 1
            or method not in ("auto", "matchings")
        ):
            return options[0]
    except Refused:
        if method not in ("auto", "matchings"):
            raise
    first_alike: dict[object, str] = {}
    alike = [
        first_alike.setdefault(
            seat if seat in mentioned_seats(roots) else seating.named[seat], seat
        )
        for seat in seats
    ]
    asked = list(first_alike.values())
    try:
        apart = [plan_parts(seating, roots._replace(measures=_showdowns(s)), method) for s in asked]
        options.append((apart, [(asked.index(seat), 1) for seat in alike]))
    except Refused:
        if not options:
            raise
    return min(options, key=lambda option: sum(map(seconds, option[0])))


def _divided(number: Exact, scale: int) -> Exact:
    return whole_if_possible(number if scale == 1 else Fraction(number, scale))


def _table(
    reading: Reading,
    requests: list[list[Part]],
    sources: list[tuple[int, int]],
    tallies: Sequence[Tally],
) -> Table:
    remaining = iter(tallies)
    answers: list[dict[tuple[int, ...], _Sums]] = []
    covered: Exact = 0
    visited = 0
    for parts in requests:
        answers.append({})
        for part, tally in zip(parts, remaining, strict=False):
            method = part.plan.method
            answers[-1] |= {key: _Sums(sums, method) for key, sums in part.cells(tally) if sums[0]}
            if method == "walk":
                covered += tally[()][COVERED] * part.scale
                visited += tally[()][VISITED]
    if not answers[0]:
        raise _nothing_dealt(reading)

    question, measure = reading.question, reading.measure
    signs = [-1 if value.best_first else 1 for value in reading.by.values()]
    keys = list(answers[0])
    if len(keys) > 1:
        keys.sort(key=lambda key: _order(key, signs, question.kind == "histogram"))
    totals: dict[tuple[int, ...], Exact] = {}
    if question.kind == "histogram":
        for key in keys:
            totals[key[:-1]] = totals.get(key[:-1], 0) + answers[0][key].sums[0]
    rows = []
    for key in keys:
        labels, numbers = _labels(reading, key)
        for place, (request, first) in enumerate(sources, 1):
            sums, method = answers[request][key]
            total = whole_if_possible(sums[0])
            if question.kind == "equity":
                share, wins, ties = sums[first : first + 3]
                row = Row(
                    {"seat": str(place), **labels},
                    {"seat": place, **numbers},
                    _divided(share, POT),
                    total,
                    (method,),
                    whole_if_possible(wins),
                    whole_if_possible(ties),
                )
            elif measure:
                row = Row(labels, numbers, _divided(sums[first], measure.scale), total, (method,))
            else:
                row = Row(labels, numbers, total, whole_if_possible(totals[key[:-1]]), (method,))
            rows.append(row)
    is_probability = question.kind != "equity" and (not measure or measure.type == "truth value")
    return Table(
        question, tuple(rows), is_probability, reading.seats, whole_if_possible(covered), visited
    )


def _order(key: tuple[int, ...], signs: list[int], is_histogram: bool) -> list[int]:
    """By the `by` values, then the table size, then a histogram's own value."""
    values = [sign * value for sign, value in zip(signs, key[1:], strict=True)]
    values.insert(len(values) - is_histogram, key[0])
    return values


def _labels(reading: Reading, key: tuple[int, ...]) -> tuple[dict[str, str], dict[str, Exact]]:
    labels, numbers = {}, {}
    for (text, value), raw in zip(reading.by.items(), key[1:], strict=True):
        labels[text] = value.label(raw)
        if (number := value.number(raw)) is not None:
            numbers[text] = number
    players = len(reading.seats) + key[0]
    if reading.question.opponents:
        labels["opponents"], numbers["opponents"] = str(players - 1), players - 1
    if reading.question.players:
        labels["players"], numbers["players"] = str(players), players
    return labels, numbers


def _nothing_dealt(reading: Reading) -> InputError:
    question = reading.question
    ranges = [f"{seat.name} {seat.range}" for seat in reading.seats if seat.combinations < 100]
    if question.opponent_range:
        ranges.append(f"opponent_range {question.opponent_range}")
    clash = f"cannot all be dealt from the cards that are left: {'; '.join(ranges)[:300]}"
    if question.given is None:
        return InputError(f"The ranges {clash}.")
    also = f" Or else the ranges {clash}." if len(ranges) > 1 or question.opponent_range else ""
    return InputError(f"given: no deal meets the condition {question.given[:200]!r}.{also}")
