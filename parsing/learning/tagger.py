"""A log-linear tagger for a word's class, XPOS and features."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from parsing.learning.table import Table
from parsing.learning.tagset import Tagset
from parsing.learning.words import Array

EPOCHS = 8
RATE = 0.25
DROPOUT = 0.2
LEAST_WEIGHT = 0.05


class Given(NamedTuple):
    """What is known of words before they are tagged."""

    classes: Array  # shape (rows, classes): those that each word may be in
    analyses: Array  # or -1


@dataclass
class Tagger:
    table: Table
    bias: Array  # for each analysis

    @classmethod
    def train(cls, tagset: Tagset, known: Array, features: Array, gold: Array, rows: Array) -> Self:
        """Learn from `rows`. `features` holds each row's positions among the `known` keys."""
        random = np.random.default_rng(0)
        weights = np.zeros((len(known), tagset.outcomes), np.float32)
        history = np.full(len(known), 1, np.float32)
        bias = np.zeros(len(tagset.analyses), np.float32)
        classes = tagset.class_of[gold]
        for epoch in range(EPOCHS):
            order = random.permutation(rows)
            rate = RATE * (1 - epoch / EPOCHS / 1.5)
            tagset.chooser.learn(
                weights, bias, history, features, order, classes, gold, rate, DROPOUT, epoch
            )
        return cls(Table.trimmed(known, weights, LEAST_WEIGHT), bias)

    def tag(self, tagset: Tagset, keys: Array, given: Given | None = None) -> tuple[Array, Array]:
        """Each word's best analysis, and its probability for each class."""
        scores = self.table.score(keys)
        if given:
            scores[:, : len(tagset.classes)] -= 1000 * ~given.classes
        best = tagset.chooser.choose(scores, self.bias)
        if given:
            best = np.where(given.analyses < 0, best, given.analyses)
        return best, scores[:, : len(tagset.classes)]
