"""Every error that enumpoker raises on purpose, with the exit status that it gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class EnumpokerError(Exception):
    """The message is complete and meant for the user."""

    exit_status = 2


class InputError(EnumpokerError, ValueError):
    """Something typed or saved cannot be read, or asks for the impossible."""


class Refused(EnumpokerError):
    """A sound question that is past a limit of size, memory or time."""


class TooSlow(Refused):
    """The estimate is past the time limit."""


class Disagreement(EnumpokerError):
    """Two exact methods gave different answers."""

    exit_status = 3


class Unavailable(EnumpokerError):
    """A store or a cluster cannot be used, so no question can go on."""


class DamagedStore(Unavailable):
    """A store cannot be trusted."""

    exit_status = 3


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Makes the input errors of a block start by saying where they are."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def in_option(option: str, read: Callable[[str], T], text: str) -> T:
    """`naming` for one call. It costs nothing unless the call fails, which short calls notice."""
    try:
        return read(text)
    except InputError:
        with naming(option):
            raise


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" for the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower()[:100], spellings, n=1)
    return f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""
