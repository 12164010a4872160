"""CSV tables, as people type them and spreadsheets save them."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

from wordref_ros.errors import WordrefError
from wordref_ros.files import reading

_DELIMITERS = ',;\t|'
_HEADER_WITHIN = 50  # rows
_LIKENESS = 0.75  # from which an unknown column is taken for a typo
_CONTROL = re.compile(r'[\0-\x08\x0e-\x1b]')
_FORMULA = re.compile(r"'*\s*[=+\-@]")


@dataclass(frozen=True)
class Row:
    """A row's cells by column, stripped. A missing column reads as empty."""

    table: Path
    number: int  # as a spreadsheet shows it
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, '')

    def file(self, column: str) -> Path | None:
        """Give the file that a cell names, relative to the table; None for an empty cell."""
        if not self[column]:
            return None
        # Windows writes backslashes, and macOS decomposes the accents of names.
        spellings = (self[column], self[column].replace('\\', '/'))
        names = [
            *spellings,
            *(unicodedata.normalize(form, spellings[1]) for form in ('NFC', 'NFD')),
        ]
        for name in (*names, os.path.expanduser(spellings[1])):  # noqa: PTH111
            # Unlike Path.is_file, this also says no to a name that is too long to be one.
            if os.path.isfile(path := self.table.parent / name):  # noqa: PTH113
                return path
        raise self.error(f'no {column} file at {self.table.parent / self[column]}')

    def error(self, cause: object) -> WordrefError:
        """Build an error that names this row."""
        return WordrefError(' '.join(f'{self.table}, row {self.number}: {cause}'.splitlines()))


def read_table(path: Path, columns: Sequence[str], one_of: Sequence[str]) -> list[Row]:
    """Read the rows under a header, wherever it is and whatever separates its cells.

    Args:
        path: A UTF-8 file.
        columns: Those that mean something; others are ignored, unless they look like typos.
        one_of: The header is the first row that has any of these columns.
    """
    lines = io.StringIO(_decode(path), newline='').readlines()
    delimiter, header_row, header = _find_header(path, lines, columns, one_of)
    _check_header(Row(path, header_row, {}), header, columns)
    rows = []
    for number, cells, line in islice(_records(path, lines, delimiter), header_row, None):
        row = Row(path, number, dict(zip(header, cells, strict=False)))
        is_comment = cells and cells[0].startswith('#') and not any(cells[1:])
        if not any(cells) or is_comment or _names(cells)[: len(header)] == header:
            continue
        if (surplus := cells[len(header) :]) and (any(surplus) or _is_split(line, delimiter)):
            raise row.error(
                f'{len(cells)} cells under a header of {len(header)}; '
                f'put quotes round a sentence that holds {delimiter!r}'
            )
        kept = {name: _unguarded(row[name]) for name in header if name in columns}
        if control := _CONTROL.search(''.join(kept.values())):
            raise row.error(f'it holds the control character {control[0]!r}; remove it')
        rows.append(Row(path, number, kept))
    if not rows:
        raise WordrefError(f'{path}: there is no row under the header')
    return rows


def spreadsheet_cell(text: str) -> str:
    """Guard with an apostrophe what a spreadsheet would run as a formula; reading takes it off."""
    return f"'{text}" if _FORMULA.match(text) else text


def _is_split(line: str, delimiter: str) -> bool:
    """Spot a sentence's own comma: a space follows it, and none follows the true separators."""
    spacing = [cell[0] == ' ' for cell in line.split(delimiter)[1:] if cell.strip()]
    return '"' not in line and (True, False) in pairwise(spacing)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _decode(path: Path) -> str:
    try:
        with reading(path):
            return path.read_bytes().decode('utf-8-sig')
    except UnicodeDecodeError as error:
        number = len(error.object[: error.start + 1].splitlines())
        raise Row(path, number, {}).error('not UTF-8 text; save it as "CSV UTF-8"') from error


def _records(path: Path, lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str], str]]:
    """Give each row's number, its cells and its first line."""
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader, number, start = read(lines), 1, 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:  # a cell of several lines, or a quote left open
                next(read(lines[start : reader.line_num], strict=True))
            yield number, [cell.strip() for cell in cells], lines[start]
            number, start = number + 1, reader.line_num
    except csv.Error as error:
        raise Row(path, number, {}).error(f'a quote opens and does not close ({error})') from error


def _find_header(
    path: Path, lines: list[str], columns: Sequence[str], one_of: Sequence[str]
) -> tuple[str, int, list[str]]:
    """Find the row that names the most columns: a title above it may happen to name one."""
    tops = []
    for delimiter in _DELIMITERS:
        with suppress(WordrefError):  # the wrong delimiter can make nonsense of the quotes
            for number, cells, _ in islice(_records(path, lines, delimiter), _HEADER_WITHIN):
                tops.append((delimiter, number, _names(cells)))
    tops.sort(key=lambda top: -len(set(top[2]) & set(columns)))
    candidates = [top for top in tops if set(top[2]) & set(one_of)]
    if not candidates:
        for _, number, names in tops[:1]:
            _check_typos(Row(path, number, {}), set(names) - set(columns), one_of)
        wanted = ' or '.join(map(repr, one_of))
        raise WordrefError(f'{path}: no header row with a column named {wanted}')
    delimiter, number, names = candidates[0]
    while not names[-1]:
        names.pop()
    return delimiter, number, names


def _names(cells: Sequence[str]) -> list[str]:
    return [cell.lower() for cell in cells]


def _check_header(row: Row, header: Sequence[str], columns: Sequence[str]) -> None:
    for name in columns:
        if header.count(name) > 1:
            raise row.error(f'two columns are named {name!r}')
    _check_typos(row, set(header) - set(columns), [name for name in columns if name not in header])


def _check_typos(row: Row, strangers: set[str], absent: Sequence[str]) -> None:
    for name in sorted(strangers):
        if meant := get_close_matches(name, absent, 1, cutoff=_LIKENESS):
            raise row.error(
                f'unknown column {name!r}; did you mean {meant[0]!r}? If not, rename it'
            )
