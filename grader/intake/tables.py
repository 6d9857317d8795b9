"""Reads the cells of a CSV file or a workbook, as text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.intake import limits
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.text import decode

Cells = tuple[str, ...]

_HEADER_WITHIN = 50  # rows


@dataclass(frozen=True)
class Spreadsheet:
    where: str  # the file, and the sheet if it has several
    rows: tuple[Cells, ...]
    header: int | None  # the index of the row of column names
    delimiter: str = ","

    def error(self, row: int, problem: Message) -> UserError:
        return UserError(self.at(row, problem))

    def at(self, row: int, problem: Message) -> Message:
        return say("table.at", file=self.where, row=row + 1, problem=problem)


def read_tables(path: Path, rate: Callable[[Cells], int], verbatim: bool = False) -> list[Spreadsheet]:
    """One table per visible sheet. `rate` counts the known column names in a row.

    Spaces before a quoted cell are ignored, as people type them, unless `verbatim` is set.
    """
    if path.stat().st_size > limits.TABLE_BYTES:
        raise _too_large(path)
    data = path.read_bytes()
    if zipfile.is_zipfile(io.BytesIO(data)):
        sheets = dict(_sheets(path, data))
        return [
            Spreadsheet(f"{path} ({title})" if len(sheets) > 1 else str(path), rows, _header(rows, rate)[1])
            for title, rows in sheets.items()
        ]
    text = decode(data, keep_line_ends=True)
    if text is None or "\0" in text:
        raise UserError(say("table.format", file=str(path)))
    delimiter = max(
        ",;\t|", key=lambda each: _header(list(islice(_rows(text, each, verbatim), _HEADER_WITHIN)), rate)[0]
    )
    rows = tuple(islice(_rows(text, delimiter, verbatim), limits.TABLE_ROWS + 1))
    if len(rows) > limits.TABLE_ROWS:
        raise _too_large(path)
    return [Spreadsheet(str(path), rows, _header(rows, rate)[1], delimiter)]


def _rows(text: str, delimiter: str, verbatim: bool) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TABLE_BYTES))
    spaced = not verbatim and f'{delimiter} "' in text
    return map(tuple, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=spaced))


def _header(rows: Sequence[Cells], rate: Callable[[Cells], int]) -> tuple[int, int | None]:
    """The best rating among the first rows, and the first row that has it."""
    ratings = [rate(row) for row in rows[:_HEADER_WITHIN]]
    best = max(ratings, default=0)
    return best, ratings.index(best) if best else None


def _sheets(path: Path, data: bytes) -> Iterator[tuple[str, tuple[Cells, ...]]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(info.file_size for info in archive.infolist()) > 5 * limits.TABLE_BYTES:
                raise _too_large(path)
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    rows = [tuple(map(_text, row[:500])) for row in sheet.iter_rows(values_only=True)]
                    if any(map(any, rows[limits.TABLE_ROWS :])):
                        raise _too_large(path)
                    yield sheet.title, tuple(rows[: limits.TABLE_ROWS])
    except UserError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise UserError(say("table.format", file=str(path))) from error


def _text(value: object) -> str:
    return (
        "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)
    )


def _too_large(path: Path) -> UserError:
    size = limits.TABLE_BYTES // limits.MB
    return UserError(say("table.too-large", file=str(path), size=size, rows=limits.TABLE_ROWS))
