"""Rewriting a file so that only the lines whose content changes differ.

The reader drops what editors and spreadsheets leave in a file. Writing all of it clean would
bury one corrected arc in a diff of every line.
"""

from collections.abc import Iterable, Iterator
from itertools import islice


def patch(
    blocks: Iterable[str], old: Iterable[tuple[int, str]], raw: Iterator[str], line_end: str
) -> Iterator[str]:
    """The text of `blocks`, spelt as in the old file where the same sentence has the same line.

    `old` is the old file's blocks, each with its line number, and `raw` its lines as saved.
    """
    earlier = _spellings(iter(old), raw)
    # What the old file left out at its end, which is needed only if more follows.
    owed = ""
    for block in blocks:
        before, spelt, after = next(earlier, ("", {}, line_end))
        lines = [spelt.get(line) or line + line_end for line in block.split("\n")[:-1]]
        text = "".join(line + _missing_end(line, line_end) for line in lines[:-1]) + lines[-1]
        if after:
            text += _missing_end(text, line_end) + after
        yield owed + before + text
        owed = _missing_end(text, line_end) + ("" if after else line_end)


def _spellings(
    old: Iterator[tuple[int, str]], raw: Iterator[str]
) -> Iterator[tuple[str, dict[str, str], str]]:
    """For each sentence: the blank lines before it, how its lines are spelt, and those after."""
    current = next(old, None)
    before = "".join(islice(raw, current[0] - 1)) if current else ""
    while current:
        (start, block), current = current, next(old, None)
        lines = block.split("\n")[:-1]
        spelt = dict(zip(lines, islice(raw, len(lines)), strict=False))
        yield (
            before,
            spelt,
            "".join(islice(raw, current[0] - start - len(lines) if current else None)),
        )
        before = ""


def _missing_end(text: str, line_end: str) -> str:
    return "" if text.endswith(("\n", "\r")) else line_end
