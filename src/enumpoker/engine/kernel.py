"""The only module that touches cffi."""

import os
from array import array
from functools import cache
from typing import NamedTuple

from enumpoker._kernel import ffi, lib
from enumpoker.engine.plan import Tally
from enumpoker.errors import Disagreement, EnumpokerError, InputError, Refused

INSTRUCTION_SETS = ("portable", "avx2", "avx512")
CACHE_BYTES = 1 << 30
_ROWS_POINTER = ffi.typeof("ep_rows *")


class Rows(NamedTuple):
    """A chunk's rows, one after another in two flat lists."""

    keys: "array[int]"
    key_words: int
    sums: list[int]
    sum_count: int
    visited: int
    covered: int


class Cancelled(EnumpokerError):
    """A chunk was stopped by `Workspace.cancel`, and counted nothing."""


def fingerprint() -> str:
    """A digest of the kernel's source, the same for every compiler and instruction set."""
    return str(ffi.string(lib.ep_fingerprint()).decode())


@cache
def instruction_sets() -> tuple[str, ...]:
    """The builds that this processor can run, slowest first."""
    return INSTRUCTION_SETS[: lib.ep_best_build() + 1]


def instruction_set() -> str:
    """The build in use: the fastest, unless ENUMPOKER_ISA names another."""
    usable = instruction_sets()
    name = os.environ.get("ENUMPOKER_ISA") or usable[-1]
    if name not in usable:
        raise InputError(f"ENUMPOKER_ISA is {name!r}, but this machine runs {', '.join(usable)}.")
    return name


def strength(cards: int) -> int:
    """The strength of the best five cards of a mask; a better hand has a greater one."""
    return int(lib.ep_strength(cards))


@cache
def constant(name: str) -> int:
    """A constant of the kernel's public header, without its prefix."""
    return int(getattr(lib, "EP_" + name))


class Workspace:
    """Runs chunks of one plan, from any number of threads, which share its cache of graphs."""

    def __init__(self, words: bytes, cache_bytes: int = CACHE_BYTES) -> None:
        self._words = words
        self._build = INSTRUCTION_SETS.index(instruction_set())
        handle = lib.ep_open(cache_bytes)
        if not handle:
            raise _failure(lib.EP_NO_MEMORY)
        self._handle = ffi.gc(handle, lib.ep_close)

    def cancel(self) -> None:
        """Make every running and later chunk raise `Cancelled` within milliseconds."""
        lib.ep_cancel(self._handle)

    def rows(self, first: int, last: int) -> Rows:
        """Counts the indices from `first` up to but not including `last`, without the GIL."""
        rows = ffi.new(_ROWS_POINTER)
        words = self._words
        if status := lib.ep_run(self._handle, self._build, words, len(words), first, last, rows):
            raise _failure(status)
        try:
            keys = array("i", ffi.unpack(rows.keys, 4 * rows.count * rows.key_words))
            halves = ffi.unpack(rows.sums, 16 * rows.count * rows.sum_count)
        finally:
            lib.ep_free_rows(rows)
        sums, highs = array("Q", halves)[::2].tolist(), array("q", halves)[1::2]
        if any(highs):
            sums = [low + (high << 64) for low, high in zip(sums, highs, strict=True)]
        covered = rows.covered[0] + (rows.covered[1] << 64)
        return Rows(keys, rows.key_words, sums, rows.sum_count, rows.visited, covered)

    def count(self, first: int, last: int) -> Tally:
        keys, width, sums, count, visited, covered = self.rows(first, last)
        tally: Tally = {
            tuple(keys[row * width : (row + 1) * width]): sums[row * count : (row + 1) * count]
            for row in range(len(keys) // width)
        }
        tally[()] = [visited, covered if visited else 0]
        return tally


def _failure(status: int) -> EnumpokerError:
    if status == lib.EP_CANCELLED:
        return Cancelled("Stopped before the count was complete.")
    messages = {
        lib.EP_NO_MEMORY: "There is not enough memory for this question.",
        lib.EP_TOO_HARD: "The unnamed seats' hands form a graph that is too hard to count."
        " Seat fewer, or use ranges that do not tell suited from offsuit.",
        lib.EP_TOO_MANY_OUTCOMES: "The question has too many different outcomes to tally.",
    }
    if status in messages:
        return Refused(messages[status])
    return Disagreement("The kernel rejected its plan. This is a fault in enumpoker.")
