"""A table of rules: the tags that go with a grammar's class, and the UPOS that go with an XPOS."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import BinaryIO, NamedTuple

from parsing import tsv
from parsing.grammar.types import normalise
from treebank.conll.sentence import UNSET
from treebank.conll.source import Source
from treebank.errors import FileError, InvalidInput

MOST_BYTES = 2**20
MOST_CASES = 100_000
HEADINGS = ("class", "xpos", "upos", "label", "note")
UNIVERSAL = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)


class Rule(NamedTuple):
    """The tags that a word may have, the usual one first. Where none is listed, any will do."""

    xpos: tuple[str, ...] = ()
    upos: tuple[str, ...] = ()
    line: int = 0


@dataclass
class Table:
    # By the column that they start from, its value, and a label or "".
    rules: dict[tuple[str, str, str], Rule] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len({rule.line for rule in self.rules.values()})

    @property
    def classes(self) -> set[str]:
        return {name for column, name, _ in self.rules if column == "class"}

    def rule(self, column: str, name: str, label: str) -> Rule:
        """The rule for the label, else for the label without its subtype, else for any."""
        for own in (label, label.partition(":")[0], ""):
            if rule := self.rules.get((column, name, own)):
                return rule
        return Rule()


def decode(stream: BinaryIO, name: str, encoding: str = "utf-8") -> str:
    return "".join(tsv.decode(Source(stream, name, encoding), MOST_BYTES))


def read(text: str, name: str = "table") -> Table:
    r"""
    >>> table = read("class\txpos\tupos\n<N>\tNC NPP\tNOUN\n_\tNC\tNOUN")
    >>> table.rule("class", "N", "obj").xpos, table.rule("xpos", "NC", "obj").upos
    (('NC', 'NPP'), ('NOUN',))
    """
    table = Table()
    for line, row in _records(text, name):
        classes, xpos, upos, labels = (_names(row.get(column, "")) for column in HEADINGS[:4])
        if fault := _fault(classes, xpos, upos, labels):
            raise FileError(name, line, fault)
        if classes:
            column, starts = "class", [re.sub(r"^<(.+)>$", r"\1", own) for own in classes]
        else:
            column, starts = "xpos", list(xpos)
        rule = Rule(xpos if classes else (), upos, line)
        for start, label in product(starts, labels or [""]):
            if (earlier := table.rules.setdefault((column, start, label), rule)) is not rule:
                raise FileError(
                    name,
                    line,
                    f"line {earlier.line} already has the rule for the {column} {start}. List all"
                    " its tags in one cell, with spaces between them and the usual one first.",
                )
            if len(table.rules) > MOST_CASES:
                raise FileError(name, line, f"a table may cover {MOST_CASES:,} cases. Shorten it.")
    if not table.rules:
        raise InvalidInput(f"{name} has no rule. Give a line of headings, then one rule a line.")
    return table


def _records(text: str, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    headings: list[str] = []
    for line, cells in tsv.rows([text], name):
        if cells[0].startswith("#"):
            continue
        if len(cells) == 1:
            raise FileError(
                name, line, f"found no tab. {tsv.SAVE_WITH_TABS} A comment starts with #."
            )
        # A second line of headings lets two tables be pasted into one file.
        if not headings or {cell.lower() for cell in cells} <= {*HEADINGS, ""}:
            headings = [cell.lower() for cell in cells]
            for heading in filter(None, headings):
                if heading not in HEADINGS or headings.count(heading) > 1:
                    raise FileError(
                        name,
                        line,
                        f"did not expect {heading!r}. The first line names the columns, once each,"
                        f" among: {', '.join(HEADINGS)}. A comment starts with #.",
                    )
            continue
        for place, cell in enumerate(cells):
            if cell and not any(headings[place : place + 1]):
                raise FileError(
                    name, line, f"{cell!r} is under no heading. Is there one tab too many?"
                )
        yield line, dict(zip(headings, cells, strict=False))


def _names(cell: str) -> tuple[str, ...]:
    return tuple(name for name in normalise(cell).split() if name != UNSET)


def _fault(
    classes: tuple[str, ...], xpos: tuple[str, ...], upos: tuple[str, ...], labels: tuple[str, ...]
) -> str:
    for name in (*classes, *xpos, *upos, *labels):
        if re.search(r"[\w>][,;]", name):
            return f"found {name!r}. Put only spaces between the names in a cell."
    for tag in upos:
        if tag not in UNIVERSAL:
            return f"{tag!r} is no UPOS tag. Choose among: {' '.join(UNIVERSAL)}."
    if not classes and not (xpos and upos):
        return "a rule needs a class, or else both an XPOS and its UPOS. Fill in what is missing."
    return ""
