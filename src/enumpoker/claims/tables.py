"""Tables as they are pasted or saved. Cells are found by their labels, never by position."""

import csv
import re
from collections.abc import Sequence

from enumpoker.claims.labels import own_label, own_labels
from enumpoker.claims.printed import Printed, parse_printed
from enumpoker.errors import InputError, naming
from enumpoker.language.values import Type

MAX_CELLS = 50_000

# The labels of the row, and the table size if the question gives any.
Place = tuple[tuple[str, ...], int | None]
_Line = tuple[int, list[str]]


def read_table(text: str, types: dict[str, Type], sizes: Sequence[int]) -> dict[Place, Printed]:
    """`types` are those of the row labels, and `sizes` the seat counts of the columns."""
    lines = _lines(text)
    if sum(len(cells) for _, cells in lines) > MAX_CELLS:
        raise InputError(f"a table may have at most {MAX_CELLS:,} cells.")
    if types:
        return _cells(lines, types, sizes or [None])
    if not sizes:
        raise InputError("a table needs a question with by, opponents or players; use printed.")
    if len(sizes) > 1 and all(len(cells) <= 2 for _, cells in lines) and len(lines) >= len(sizes):
        down = [(number, [_size_in(cells[0]) or cells[0], *cells[1:]]) for number, cells in lines]
        if {cells[0] for _, cells in down} >= set(map(str, sizes)):
            listed = _cells(down, {"the table size": "number"}, [None])
            return {((), int(row[0])): printed for (row, _), printed in listed.items()}
    # One row of figures, whose label, if it has one, says nothing.
    return _cells([(number, cells[-len(sizes) :]) for number, cells in lines], {}, sizes)


def _lines(text: str) -> list[_Line]:
    """The cells of each line that has any, without ruled lines and empty columns at the edges."""
    numbered = enumerate(text.replace("\ufeff", "").splitlines(), 1)
    kept = [(n, line) for n, line in numbered if re.sub(r'[-\s|:;,+="]|^sep=', "", line)]
    lines = []
    marks = (m for m in "|\t;," if 2 * sum(m in line for _, line in kept) >= len(kept))
    delimiter = next(marks, None)
    for number, line in kept:
        if delimiter in ("|", None):
            cells = (
                line.strip().strip("|").split("|")
                if delimiter
                else re.split(r"\s\s+", line.strip())
            )
        else:
            try:
                (cells,) = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
            except csv.Error as error:
                raise InputError(f"line {number}: {error}.") from None
        cells = [cell.strip().strip("*") for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append((number, cells))
    margin = min(
        (next(at for at, cell in enumerate(cells) if cell) for _, cells in lines), default=0
    )
    return [(number, cells[margin:]) for number, cells in lines]


def _size_in(heading: str) -> str | None:
    found = re.fullmatch(r"\D*?([0-9]{1,2})(?:\.0)?\D*", heading)
    return str(int(found[1])) if found else None


def _is_figure(text: str) -> bool:
    try:
        parse_printed(text)
    except InputError:
        return False
    return True


def _columns(
    heading: _Line | None, count: int, sizes: Sequence[int | None]
) -> list[tuple[int | None, str]]:
    """The table size of each column, and "%" if its heading has one."""
    titles = heading[1][-count:] if heading else [""]
    if count == 1 == len(sizes) and (sizes[0] is None or _size_in(titles[0]) is None):
        return [(sizes[0], "%" * ("%" in titles[0]))]
    found = [_size_in(title) for title in titles]
    if count != len(sizes) or sorted(map(str, found)) != sorted(map(str, sizes)):
        where = f"line {heading[0]}: the columns are {titles}" if heading else "there is no header"
        wanted = (
            "one column" if sizes == [None] else f"the table sizes {', '.join(map(str, sizes))}"
        )
        raise InputError(
            f"{where}, and the rows have {count} figures, but the question has {wanted}."
        )
    return [
        (int(size or 0), "%" * ("%" in title)) for size, title in zip(found, titles, strict=True)
    ]


def _cells(
    lines: list[_Line], types: dict[str, Type], sizes: Sequence[int | None]
) -> dict[Place, Printed]:
    labels = len(types)

    def is_data(cells: list[str]) -> bool:
        """A line with a row's label, or with a figure that could not head a column."""
        if labels and len(cells) > labels and own_label(next(iter(types.values())), cells[0]):
            return True
        figures = [cell for cell in cells[labels:] if _is_figure(cell)]
        return any(not re.fullmatch("[0-9]{1,2}", figure) for figure in figures)

    start = next((at for at, (_, cells) in enumerate(lines) if is_data(cells)), len(lines) - 1)
    if not lines or len(lines[start][1]) <= labels:
        raise InputError(
            "the table has no figures. Separate cells with |, tabs, commas or semicolons."
        )
    count = len(lines[start][1]) - labels
    columns = _columns(lines[start - 1] if start else None, count, sizes)
    table: dict[Place, Printed] = {}
    for number, cells in lines[start:]:
        with naming(f"line {number}"):
            if len(cells) != labels + count:
                raise InputError(
                    f"it has {len(cells)} cells, but the first row has {labels + count}."
                )
            row = own_labels(types, cells[:labels])
            if (row, columns[0][0]) in table:
                raise InputError(f"the row {' '.join(cells[:labels])} is there twice.")
            for (size, unit), cell in zip(columns, cells[labels:], strict=True):
                is_bare = re.fullmatch("[0-9.,]+", cell)
                table[row, size] = parse_printed(cell + unit if is_bare else cell)
    return table
