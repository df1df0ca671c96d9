"""What is known of each form, from the training trees and from an outside lexicon."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from parsing.learning.rows import Index
from parsing.learning.spelling import describe, digest
from parsing.learning.words import Array


@dataclass
class Vocabulary:
    """Each form's set of classes, and its commonest analysis."""

    forms: Array  # hashes
    # Both end with the entry for an unknown form.
    known: Array
    usual: Array

    @classmethod
    def count(cls, forms: Array, analyses: Array, class_of: Array) -> Self:
        distinct, form, totals = np.unique(forms, return_inverse=True, return_counts=True)
        pairs, counts = np.unique(form * len(class_of) + analyses, return_counts=True)
        owner, analysis = np.divmod(pairs, len(class_of))
        usual = np.zeros(len(distinct) + 1, np.uint32)
        rarest_first = np.argsort(counts, kind="stable")
        usual[owner[rarest_first]] = analysis[rarest_first] + 1
        known = np.zeros(len(distinct) + 1, np.uint32)
        np.bitwise_or.at(known, owner, np.uint32(1) << (class_of[analysis] % 31).astype(np.uint32))
        # The top bit marks a form that is too rare for its classes to be all known.
        known[:-1] |= (totals < 3).astype(np.uint32) << 31
        return cls(distinct, known, usual)

    @cached_property
    def _index(self) -> Index:
        return Index(self.forms)

    def look_up(self, forms: Array) -> Array:
        """Shape (forms, 2): the columns "known" and "usual"."""
        found = self._index.find(forms)
        return np.stack([self.known[found] * np.uint32(2654435761), self.usual[found]], axis=1)


@dataclass
class OutsideLexicon:
    """Its classes need not be the treebank's: the tagger learns what each set of them suggests."""

    forms: Array  # hashes
    classes: Array  # a hash of each form's set, then 0 for an unknown form

    @classmethod
    def collect(cls, entries: Iterable[tuple[str, str]]) -> Self:
        listed = list(entries)
        forms = describe([form for form, _ in listed])["form"].astype(np.uint64)
        pairs = np.unique(forms << 32 | np.array([digest(own) for _, own in listed], np.uint64))
        distinct, owner = np.unique((pairs >> 32).astype(np.uint32), return_inverse=True)
        classes = np.zeros(len(distinct) + 1, np.uint32)
        np.add.at(classes, owner, pairs.astype(np.uint32))
        return cls(distinct, classes)

    @cached_property
    def _index(self) -> Index:
        return Index(self.forms)

    def look_up(self, forms: Array) -> Array:
        found: Array = self.classes[self._index.find(forms)]
        return found
