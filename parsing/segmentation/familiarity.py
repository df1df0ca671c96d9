"""What the gold trees have shown of a form: its usual class, and whether it needs a capital."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from parsing.learning import rows
from parsing.learning.words import Array

# The case of a form that has only been seen with a small letter inside a sentence.
SMALL_ONLY = 2


@dataclass
class Familiarity:
    forms: Array = field(default_factory=lambda: np.zeros(0, np.uint32))
    # Shape (forms + 1, 2): class and case. The last row, of zeros, is for unknown forms.
    entries: Array = field(default_factory=lambda: np.zeros((1, 2), np.uint32))

    @classmethod
    def count(cls, forms: Array, classes: Array, cases: Array) -> Self:
        """From occurrences. A case is 1 for a small letter, 2 for a capital inside a sentence."""
        pairs, counts = np.unique(forms.astype(np.uint64) << 32 | classes, return_counts=True)
        by_count = pairs[np.argsort(-counts, kind="stable")]
        known, commonest = np.unique(by_count >> 32, return_index=True)
        entries = np.zeros((len(known) + 1, 2), np.uint32)
        entries[:-1, 0] = by_count[commonest] & 0xFFFFFFFF
        numbers = np.searchsorted(known, forms)
        small, capital = (np.bincount(numbers, cases == case, len(known)) for case in (1, 2))
        entries[:-1, 1] = 1 + (small > 0) + 2 * (4 * capital > small)
        return cls(known.astype(np.uint32), entries)

    def look_up(self, forms: Array, offsets: Array) -> Array:
        """Shape (forms, 2). Where each form stands in the text matters only in training."""
        entries: Array = self.entries[self._index.find(forms)]
        return entries

    @cached_property
    def _index(self) -> rows.Index:
        return rows.Index(self.forms)


@dataclass
class HeldOut(Familiarity):
    """Answers for each part of the training text from the other parts, as if it were new."""

    parts: list[tuple[range, Familiarity]] = field(default_factory=list)

    def look_up(self, forms: Array, offsets: Array) -> Array:
        entries = np.zeros((len(forms), 2), np.uint32)
        for part, others in self.parts:
            own = (part.start <= offsets) & (offsets < part.stop)
            entries[own] = others.look_up(forms[own], offsets[own])
        return entries
