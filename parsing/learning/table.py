"""The features that a model knows, with a row of weights for each."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from parsing.learning import rows
from parsing.learning.words import Array


def number_features(keys: Array, counted: Array) -> tuple[Array, Array]:
    """The keys that recur in the `counted` rows, and `keys` as positions among them."""
    distinct, counts = np.unique(keys[counted], return_counts=True)
    known = distinct[counts >= min(2, counts.max())]
    return known, rows.Index(known).find(keys)


@dataclass
class Table:
    keys: Array
    weights: Array  # shape (keys, outcomes), in half precision

    @classmethod
    def trimmed(cls, keys: Array, weights: Array, least: float) -> Self:
        """Without the features whose weights are all below `least`, which cost time for nothing."""
        strength = np.abs(weights).max(axis=1)
        kept = strength >= min(least, strength.max())
        return cls(keys[kept], weights[kept].astype(np.float16))

    @cached_property
    def _loaded(self) -> tuple[rows.Index, Array]:
        return rows.Index(self.keys), self.weights.astype(np.float32)

    def score(self, keys: Array) -> Array:
        """Shape (words, outcomes), from each word's keys."""
        index, weights = self._loaded
        scores: Array = rows.score(weights, index.find(keys))
        return scores
