"""Every method against a slower, independent one, on seeded random questions.

ENUMPOKER_SEEDS=first:last runs other seeds, as scripts/slow-checks does.
"""

import os

import pytest
from naive import enumerate_question
from random_questions import Case

import enumpoker
from enumpoker.engine import kernel

METHODS = ("auto", "walk", "matchings", "sweep", "patterns")
SEEDS = range(*map(int, os.environ.get("ENUMPOKER_SEEDS", "0:150").split(":")))
CANNOT_BE_DEALT = "no deal meets|cannot all be dealt|used twice|can be dealt"


def counted(case, method):
    """{(by values, players): (count, total)}; or None if the method does not apply."""
    try:
        table = enumpoker.table(case.expression, method=method, threads=1, **case.options())
    except enumpoker.Refused as refusal:
        if method in ("auto", "walk") and "could pass" not in str(refusal):
            raise
        return None
    except enumpoker.InputError as error:
        assert any(cause in str(error) for cause in CANNOT_BE_DEALT.split("|")), case
        return {}
    return {
        (*map(row.numbers.get, case.by), row.numbers.get("players", 0)): (row.count, row.total)
        for row in table
    }


def assert_all_methods_give(expected, case):
    for method in METHODS:
        assert counted(case, method) in (expected, None), (method, case)


@pytest.mark.parametrize("showdown_only", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_methods_equal_the_naive_enumerator(seed, showdown_only):
    case = Case(seed, 3000, (8, 16), most_unnamed=1 if showdown_only else 3, showdown_only=showdown_only)
    expected = {
        (*key, len(case.ranges) + size): row
        for size in case.sizes
        for key, row in enumerate_question(case, size).items()
    }
    assert_all_methods_give(expected, case)


@pytest.mark.parametrize("showdown_only", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_methods_equal_the_walk_on_larger_decks(seed, showdown_only, monkeypatch):
    case = Case(seed, 2e7, (16, 44), most_unnamed=1 if showdown_only else 7, showdown_only=showdown_only)
    expected = counted(case, "walk")
    builds = kernel.instruction_sets()
    monkeypatch.setenv("ENUMPOKER_ISA", builds[seed % len(builds)])
    assert_all_methods_give(expected, case)
