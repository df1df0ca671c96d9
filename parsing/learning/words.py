"""A batch of sentences as columns of numbers, which every model reads and adds to."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parsing.learning import spelling

Array = NDArray[Any]


class Words:
    """One row for each word, and before each sentence a row for its root.

    A column holds an attribute, such as "suffix2" or "tag". A link holds another row of the same
    sentence, such as "-1" or "head", or the root's row where there is no such word.
    """

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self.forms = list(chain.from_iterable(("", *forms) for forms in sentences))
        sizes = np.array([len(forms) + 1 for forms in sentences], np.int32)
        # Sentence s has the rows from starts[s], its root, up to starts[s + 1].
        self.starts = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
        self.sentence = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self.root = self.starts[self.sentence]
        self.end = self.starts[self.sentence + 1]
        self.rows = np.arange(len(self.forms), dtype=np.int32)
        self.is_word = self.rows != self.root
        self.columns: dict[str, Array] = spelling.describe(self.forms)
        self._links: dict[str, Array] = {"": self.rows}

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def sentences(self) -> Array:
        return np.arange(len(self.starts) - 1, dtype=np.int32)

    @property
    def lengths(self) -> Array:
        """For each row, the number of words in its sentence."""
        return self.end - self.root - 1

    def rows_of(self, sentences: Array) -> Array:
        """The rows of the words of these sentences."""
        chosen = np.zeros(len(self.starts), bool)
        chosen[sentences] = True
        rows: Array = self.rows[chosen[self.sentence] & self.is_word]
        return rows

    def set(self, **columns: Array) -> None:
        for name, values in columns.items():
            self.columns[name] = values.astype(np.uint32, copy=False)

    def set_links(self, **links: Array) -> None:
        self._links = {path: rows for path, rows in self._links.items() if "." not in path}
        for name, rows in links.items():
            self._links[name] = rows.astype(np.int32, copy=False)

    def link(self, path: str) -> Array:
        """Where a path of links, such as "head.-1", leads from each row."""
        if path not in self._links:
            first, _, rest = path.partition(".")
            if rest:
                self._links[path] = self.link(rest)[self.link(first)]
            else:
                self._links[path] = self._within(self.rows + int(path))
        return self._links[path]

    def previous(self, marked: Array) -> Array:
        """The nearest marked row to the left of each row."""
        return self._within(np.maximum.accumulate(self.rows * marked)[self.link("-1")])

    def following(self, marked: Array) -> Array:
        """The nearest marked row to the right of each row."""
        found = np.where(marked, self.rows, np.int32(len(self)))
        return self._within(np.append(np.minimum.accumulate(found[::-1])[-2::-1], len(self)))

    def _within(self, rows: Array) -> Array:
        return np.where((rows > self.root) & (rows < self.end), rows, self.root).astype(np.int32)
