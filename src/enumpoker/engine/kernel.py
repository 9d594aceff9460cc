"""The only module that touches cffi."""

import os
from array import array
from functools import cache

from enumpoker._kernel import ffi, lib
from enumpoker.engine.plan import Tally
from enumpoker.errors import EnumpokerError, InputError, Refused

INSTRUCTION_SETS = ("portable", "avx2", "avx512")
CACHE_BYTES = 1 << 30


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

    def count(self, first: int, last: int) -> Tally:
        """Tally the indices from `first` up to but not including `last`, without the GIL."""
        keys, key_words, sums, sum_count, visited = self._run(first, last)
        numbers = [
            int.from_bytes(sums[at : at + 16], "little", signed=True)
            for at in range(0, len(sums), 16)
        ]
        tally: Tally = {
            tuple(keys[row * key_words : (row + 1) * key_words]): numbers[
                row * sum_count : (row + 1) * sum_count
            ]
            for row in range(len(keys) // key_words)
        }
        tally[()] = [visited]
        return tally

    def _run(self, first: int, last: int) -> "tuple[array[int], int, bytes, int, int]":
        rows = ffi.new("ep_rows *")
        status = lib.ep_run(
            self._handle, self._build, self._words, len(self._words), first, last, rows
        )
        if status:
            raise _failure(status)
        try:
            keys = array("i", ffi.unpack(rows.keys, 4 * rows.count * rows.key_words))
            sums = ffi.unpack(rows.sums, 16 * rows.count * rows.sum_count)
        finally:
            lib.ep_free_rows(rows)
        return keys, rows.key_words, sums, rows.sum_count, rows.visited


def _failure(status: int) -> EnumpokerError:
    if status == lib.EP_CANCELLED:
        return Cancelled("Stopped before the count was complete.")
    return Refused(f"The kernel failed with status {status}.")
