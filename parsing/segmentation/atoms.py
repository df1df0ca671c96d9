"""The pieces that tokens are made of, and the question of what lies between two of them.

An atom is a run of letters, a run of digits or one other character. Letters are parted further
where the rules or the gold trees have had a clitic.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from parsing.learning import spelling
from parsing.learning.words import Array
from parsing.segmentation.decision import Places, Question, prior, templates
from parsing.segmentation.familiarity import Familiarity
from parsing.segmentation.rules import CHARACTER, PLAIN, Gap, Rules
from parsing.segmentation.stretch import SPACE

LONGEST_TOKEN = 1_000
LETTERS = r"[^\W\d_]+"

_ATOM = re.compile(rf"({LETTERS})|\d+|{CHARACTER}")
_WHOLE = bytes([Gap.TOKENS])
_LETTER, _DIGIT = ord("a"), ord("0")

# Nothing is learnt of gaps in general, so what is seen of hyphens leaves commas to the rules.
GAPS = templates(
    "gap",
    """
    -1.form, form, -1.form form, -1.shape shape, -1.suffix2, -1.suffix3, prefix2, -1.length, length
    -2.form -1.spaced, +1.form +1.spaced, -2.form -1.form form, -1.form form +1.form
    -2.shape -1.spaced -1.shape shape, -1.shape shape +1.spaced +1.shape, -2.suffix2 form
    -1.shape +1.spaced +1.shape +1.case, form +1.spaced +1.shape +2.spaced +2.form
    -2.shape -1.spaced +1.spaced +1.shape, -1.shape -1.length +1.spaced +1.shape
    -1.class class, -1.form class, -1.class form, -2.class form, -1.class +1.class
    whole, whole left right, whole left form, whole right -1.form
    """,
)


class Splitter:
    """Parts a run without spaces into atoms, each with the rules' verdict on the gap before it."""

    def __init__(self, rules: Rules, prefixes: Sequence[str], suffixes: Sequence[str]) -> None:
        self.rules = rules
        self.prefixes, self.suffixes = frozenset(prefixes), frozenset(suffixes)
        self.longest = max(map(len, [*prefixes, *suffixes]), default=0)
        self._remembered = lru_cache(1 << 16)(self._split)

    def split(self, runs: Sequence[str]) -> list[tuple[Sequence[str], bytes]]:
        remembered = self._remembered
        return [remembered(run) if len(run) < 40 else self._split_long(run) for run in runs]

    def _split_long(self, run: str) -> tuple[Sequence[str], bytes]:
        starts = range(0, len(run), LONGEST_TOKEN)
        atoms, gaps = zip(
            *(self._split(run[at : at + LONGEST_TOKEN]) for at in starts), strict=True
        )
        return list(chain.from_iterable(atoms)), b"".join(gaps)

    def _split(self, run: str) -> tuple[Sequence[str], bytes]:
        if run < "\u0e00" and run.isalpha() and not self.longest and self.rules.is_simple(run):
            return (run,), _WHOLE
        plain = run.translate(PLAIN)
        gaps = self.rules.gaps(plain)
        starts = {at for at, gap in gaps.items() if gap}
        for atom in _ATOM.finditer(plain):
            start, end = atom.span()
            starts.add(start)
            for size in range(1, min(self.longest + 1, end - start) if atom[1] else 0):
                if run[start : start + size].lower() in self.prefixes:
                    starts.add(start + size)
                if run[end - size : end].lower() in self.suffixes:
                    starts.add(end - size)
        ordered = sorted(starts)
        atoms = [run[start:end] for start, end in pairwise([*ordered, len(run)])]
        return atoms, bytes([gaps.get(at, Gap.NOTHING) for at in ordered])


class Atoms:
    """The atoms of a stretch's text. A row also stands for the gap before its atom."""

    def __init__(self, text: str, splitter: Splitter) -> None:
        self.text = text
        runs, gaps = zip(*splitter.split(text.split()), strict=True)
        self.forms = list(chain.from_iterable(runs))
        self.ruled = np.frombuffer(b"".join(gaps), np.uint8).copy()
        counts = np.fromiter(map(len, runs), np.int64, len(runs))
        self.spaced = np.zeros(len(self.forms), bool)
        self.spaced[np.cumsum(counts) - counts] = True
        sizes = np.fromiter(map(len, self.forms), np.int64, len(self.forms))
        self.ends = np.cumsum(sizes + self.spaced) - 1
        self.starts = self.ends - sizes
        letters = np.frombuffer(f"\n{text}".encode("utf-32-le"), np.uint32)
        # Whether the layout has already ended a sentence there.
        self.broken = self.spaced & (letters[self.starts] != ord(SPACE))
        self.ruled[np.searchsorted(self.starts, splitter.rules.joined(text))] = Gap.NOTHING

        distinct, numbers = np.unique(letters[self.starts + 1], return_inverse=True)
        kinds = np.array([_kind(code) for code in distinct.tolist()], np.uint32)[numbers]
        self.in_letters = (kinds == _LETTER) & (np.roll(kinds, 1) == _LETTER) & ~self.spaced
        self.kinds = (np.roll(kinds, 1) * 1_114_117 + kinds) * 16 + self.spaced * np.uint32(8)
        self.kinds += self.ruled

    def question(self, spaces: Array, familiarity: Familiarity) -> Question:
        """Whether a word ends at each gap, of those that are no space or one of these kinds."""
        is_open = ~self.spaced | (self.ruled < Gap.TOKENS) | np.isin(self.kinds, spaces)
        rows = np.flatnonzero(is_open & ~self.broken)
        columns = spelling.describe(self.forms)
        entries = familiarity.look_up(columns["form"], self.starts).T.copy()
        columns |= {"class": entries[0], "case": entries[1], "gap": self.kinds}
        columns["spaced"] = self.spaced.astype(np.uint32)
        columns |= self._sides(familiarity)
        ruled = self.ruled[rows]
        odds = prior(ruled > Gap.NOTHING) * np.where(ruled == Gap.FIXED, 4, 1)
        return Question(Places(columns, rows), GAPS, odds)

    def _sides(self, familiarity: Familiarity) -> dict[str, Array]:
        """For a gap between letters, the classes of all of them and of those on each side."""
        rows, edges = np.flatnonzero(self.in_letters), np.flatnonzero(~self.in_letters)
        after = np.searchsorted(edges, rows)
        first = self.starts[edges[after - 1]]
        last = self.ends[np.append(edges, len(self.forms))[after] - 1]
        gap = self.starts[rows]
        spans = {"whole": (first, last), "left": (first, gap), "right": (gap, last)}
        columns = {}
        for name, (starts, ends) in spans.items():
            columns[name] = np.zeros(len(self.forms), np.uint32)
            if len(rows):
                forms = spelling.describe(slices(self.text, starts, ends))["form"]
                columns[name][rows] = familiarity.look_up(forms, gap)[:, 0]
        return columns


def slices(text: str, starts: Array, ends: Array) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def _kind(code: int) -> int:
    letter = chr(PLAIN[code])
    return _LETTER if letter.isalpha() else _DIGIT if letter.isdigit() else ord(letter)
