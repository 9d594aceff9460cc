"""Tables as they are pasted or saved. Cells are found by their labels, never by position."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from enumpoker.claims.labels import LabelType, own_label, own_labels, size_in
from enumpoker.claims.printed import Printed, parse_printed
from enumpoker.errors import InputError, naming

MAX_CELLS = 50_000
_BBCODE = {"[td]": "|", "[th]": "|"}

# The labels of the row, and the table size if the question gives any.
Place = tuple[tuple[str, ...], int | None]
_Line = tuple[int, list[str]]


def read_table(
    text: str, types: Mapping[str, LabelType], sizes: Sequence[int], noun: str = "opponents"
) -> dict[Place, Printed]:
    """`types` are those of the row labels. `sizes` are the columns' counts of `noun`."""
    lines = _lines(text)
    if sum(len(cells) for _, cells in lines) > MAX_CELLS:
        raise InputError(f"a table may have at most {MAX_CELLS:,} cells.")
    if sizes:
        _check_noun(lines, noun)
    if types:
        return _cells(lines, types, sizes or [None])
    if not sizes:
        raise InputError("a table needs a question with by, opponents or players; use printed.")
    for at, (_, cells) in enumerate(lines[:-1]):
        titles = cells[-len(sizes) :]
        if len(lines) - at == 2 and sorted(size_in(t) or 0 for t in titles) == sorted(sizes):
            # One row of figures across.
            return _cells(lines, {}, sizes, start=at + 1)
    down = _cells(lines, {"seat count": "table size"}, [None])
    return {((), int(row[0])): printed for (row, _), printed in down.items()}


def _check_noun(lines: list[_Line], noun: str) -> None:
    """Three players are two opponents, but people also say one for the other."""
    other = "players" if noun == "opponents" else "opponents"
    heading = rf"(?:[0-9]+ ?|(?:number|no\.?|#) of )?{other}?"
    for number, cells in lines:
        if found := next((c for c in cells if re.fullmatch(heading, c.lower())), None):
            raise InputError(
                f"line {number}: it says {found!r}, but the question counts {noun}. Ask with"
                f" {other}, or change the headings."
            )


def _lines(text: str) -> list[_Line]:
    """The cells of each line that has any, without ruled lines, fences and an empty margin."""
    text = re.sub(
        r"(?i)\[/?(?:table|tr|td|th|b)\]", lambda tag: _BBCODE.get(tag[0].lower(), ""), text
    )
    numbered = enumerate(text.replace("\ufeff", "").splitlines(), 1)
    kept = [(n, line) for n, line in numbered if re.sub(r'[-\s|:;,+="]|^sep=|^```.*', "", line)]
    marks = (m for m in "|\t;," if 2 * sum(m in line for _, line in kept) >= len(kept))
    delimiter, lines = next(marks, None), []
    for number, line in kept:
        with naming(f"line {number}"):
            cells = [cell.strip().strip("*") for cell in _split(line, delimiter)]
        while cells and not cells[-1]:
            cells.pop()
        lines += [(number, cells)] if cells else []
    margin = min((next(at for at, cell in enumerate(row) if cell) for _, row in lines), default=0)
    return [(number, cells[margin:]) for number, cells in lines]


def _split(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return re.split(r"\s\s+", line.strip())
    if delimiter == "|":
        return line.strip().removeprefix("|").split("|")
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{error}.") from None


def _is_figure(text: str) -> bool:
    try:
        parse_printed(text)
    except InputError:
        return False
    return True


def _first_row(lines: list[_Line], types: Mapping[str, LabelType]) -> int:
    """The first line with a row's label and a figure, or a figure that could not head a column."""
    label_type = next(iter(types.values()))
    for at, (_, cells) in enumerate(lines):
        figures = [cell for cell in cells if _is_figure(cell)]
        if own_label(label_type, cells[0]) and set(cells[1:]) & set(figures):
            return at
        if len(cells) > len(types) and any(size_in(figure) is None for figure in figures):
            return at
    raise InputError("it has no figures. Separate cells with |, tabs, commas or semicolons.")


def _label_columns(rows: list[list[str]], types: Mapping[str, LabelType]) -> list[int]:
    """For each kind of label in turn, the first column that mostly has such labels."""
    free, chosen = list(range(len(rows[0]))), []
    for type_ in types.values():
        fitting = (
            c for c in free if 2 * sum(bool(own_label(type_, r[c])) for r in rows) > len(rows)
        )
        chosen.append(next(fitting, free[0]))
        free.remove(chosen[-1])
    return chosen


def _sizes_of(titles: list[str], sizes: Sequence[int | None]) -> Sequence[int | None]:
    found = [size_in(title) for title in titles]
    if len(titles) == 1 == len(sizes) and None in (sizes[0], found[0]):
        return sizes
    if Counter(found) != Counter(sizes):
        have = f"the columns are {titles}" if any(titles) else "there is no header"
        wanted = "one column" if None in sizes else f"the table sizes {', '.join(map(str, sizes))}"
        raise InputError(f"{have}, but the question has {wanted}.")
    return found


def _cells(
    lines: list[_Line], types: Mapping[str, LabelType], sizes: Sequence[int | None], start: int = 0
) -> dict[Place, Printed]:
    start = start or _first_row(lines, types)
    heading, body = lines[start - 1][1] if start else [], lines[start:]
    width = max(len(heading), len(body[0][1]))
    if len(heading) >= len(types) + len(sizes) > 1:
        width = len(heading)
    # A header may leave out the corner above the labels.
    heading = [""] * (width - len(heading)) + heading
    for number, cells in body:
        if len(cells) > width:
            raise InputError(
                f"line {number}: it has {len(cells)} cells, but the table has {width} columns."
                " If commas separate the cells, a number with a comma needs quotes."
            )
    rows = [cells + [""] * (width - len(cells)) for _, cells in body]
    labels = _label_columns(rows, types)
    # A column of remarks has neither a table size above it nor a cell that starts like a figure.
    figures = [
        column
        for column in range(width)
        if column not in labels
        and (
            size_in(heading[column]) is not None
            or any(re.match(r"\W*\d", row[column]) for row in rows)
        )
    ]
    column_sizes = _sizes_of([heading[column] for column in figures], sizes)
    # A unit in the title or the corner is for all columns.
    titles = [cell for _, cells in lines[:start] for cell in cells]
    shared = " ".join(title for title in titles if title not in [heading[c] for c in figures])
    table: dict[Place, Printed] = {}
    for (number, _), cells in zip(body, rows, strict=True):
        with naming(f"line {number}"):
            row = own_labels(types, [cells[column] for column in labels])
            for column, size in zip(figures, column_sizes, strict=True):
                if (row, size) in table:
                    raise InputError(f"the row {' '.join(row)} is there twice.")
                if not (cell := cells[column]):
                    raise InputError(f"cell {column + 1} is empty or missing.")
                unit = re.search(
                    r"(?i)(?<![0-9])(?<![0-9] )(%|percent)", f"{shared} {heading[column]}"
                )
                in_percent = unit and re.fullmatch("[0-9.,]+", cell)
                table[row, size] = parse_printed(cell + "%" if in_percent else cell)
    return table
