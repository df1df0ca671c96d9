"""Turns the chart's shares into probabilities that match how often an attachment is right."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from parsing.learning.stages import Attachments, Trees
from parsing.learning.words import Array, Words

# With fewer right or wrong options than this, the shares are taken at a discount instead.
LEAST_EXAMPLES = 30


@dataclass
class Calibration:
    # A logistic regression over `_evidence`, with the intercept last.
    weights: list[float]

    @classmethod
    def fit(
        cls, words: Words, attachments: Attachments, trees: Trees, heads: Array, labels: Array
    ) -> Self:
        """`trees` come from a scorer that never saw the right `heads` and `labels`."""
        from sklearn.linear_model import LogisticRegression

        offered = (attachments.heads >= 0) & words.is_word[:, None]
        right = (attachments.heads == heads[:, None]) & (attachments.labels == labels[:, None])
        evidence = _evidence(words, attachments, trees)[offered]
        if np.bincount(right[offered], minlength=2).min() < LEAST_EXAMPLES:
            return cls([0.3, *[0.0] * (evidence.shape[1] - 1), -1.0])
        regression = LogisticRegression(solver="newton-cholesky").fit(evidence, right[offered])
        weights = np.append(regression.coef_, regression.intercept_)
        return cls(weights.round(3).tolist())

    def probabilities(self, words: Words, attachments: Attachments, trees: Trees) -> Array:
        """Shaped like `attachments`: the probability that each option is the right one."""
        weights = np.array(self.weights, np.float32)
        scores = (_evidence(words, attachments, trees) * weights[:-1]).sum(axis=2) + weights[-1]
        chances: Array = (attachments.heads >= 0) / (1 + np.exp(-scores))
        chances /= np.maximum(chances.sum(axis=1, keepdims=True), 1)
        return chances


def _evidence(words: Words, attachments: Attachments, trees: Trees) -> Array:
    """Shape (rows, options, 4)."""
    assert trees.shares is not None
    chart, local = _logit(trees.shares), _logit(np.exp(attachments.odds))
    # The chart knows nothing of pruned options, which a doubtful tag makes likelier to be right.
    sure = words.columns["sure"][:, None].astype(np.float32)
    favourite = trees.shares > 0.5
    return np.stack([chart, local, favourite * sure, favourite], axis=2, dtype=np.float32)


def _logit(chances: Array) -> Array:
    clipped = np.clip(chances, 0, 1)
    logits: Array = np.log((clipped + 0.001) / (1.001 - clipped))
    return logits
