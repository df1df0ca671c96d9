"""The paper's maximum entropy Markov model, which gives each word a probability for each label."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from parsing.learning import rows as kernels
from parsing.learning.table import Table
from parsing.learning.words import Array

EPOCHS = 8
INVERSE_PENALTY = 0.5
LEAST_WEIGHT = 0.03
# The weight of a label that training never saw.
_NEVER = -20.0


@dataclass
class Memm:
    table: Table
    # Shape (labels + 1, labels): the weights of the previous label, and last of having none.
    transitions: Array

    @classmethod
    def train(
        cls, known: Array, features: Array, previous: Array, gold: Array, labels: int
    ) -> Self:
        """Fit P(label | previous label, sentence) to words given by their `features`."""
        # Only training needs these two, and they take a second to import.
        from scipy.sparse import csr_matrix
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        active = np.column_stack([features, len(known) + previous]).astype(np.int32)
        present = active >= 0
        ends = np.append(0, np.cumsum(present.sum(axis=1))).astype(np.int32)
        shape = (len(gold), len(known) + labels + 1)
        matrix = csr_matrix((np.ones(ends[-1], np.float32), active[present], ends), shape)

        weights = np.zeros((shape[1], labels), np.float32)
        bias = np.full(labels, _NEVER, np.float32)
        seen = np.unique(gold)
        bias[seen] = 0
        if len(seen) > 1:
            regression = LogisticRegression(
                C=INVERSE_PENALTY, solver="saga", max_iter=EPOCHS, tol=0, random_state=0
            )
            with warnings.catch_warnings():
                # Stopping early is meant, and so is a small treebank with nearly a label a word.
                warnings.simplefilter("ignore", ConvergenceWarning)
                warnings.filterwarnings("ignore", "The number of unique classes")
                regression.fit(matrix, gold)
            # With two labels there is one row of weights, for the second against the first.
            fitted = seen[-len(regression.coef_) :]
            weights[:, fitted] = regression.coef_.T
            bias[fitted] = regression.intercept_
        table = Table.trimmed(known, weights[: len(known)], LEAST_WEIGHT)
        return cls(table, weights[len(known) :] + bias)

    @cached_property
    def _factors(self) -> Array:
        shifted: Array = self.transitions - self.transitions.max(axis=1, keepdims=True)
        return np.exp(shifted)

    def predict(self, keys: Array, starts: Array) -> Array:
        """Shape (rows, labels): each word's probabilities, summed over the labels before it."""
        scores = self.table.score(keys)
        kernels.forward(scores, self._factors, starts)
        return scores
