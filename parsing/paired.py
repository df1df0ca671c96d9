"""Whether one parser is clearly worse than another on the same gold trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from parsing.filling import fill, in_batches
from parsing.learning.words import Array
from parsing.parser import Parser
from treebank.conll.sentence import DEPREL, FORM, HEAD, Row, Sentence

# A difference is clear if it has this many points of LAS, and chance gives it this seldom.
MARGIN = 1.0
SIGNIFICANCE = 0.05
# With fewer sentences, no outcome of the test is that rare.
LEAST_SENTENCES = 5
SHUFFLES = 10_000


def right_arcs(parser: Parser, gold: Sequence[Sentence]) -> Array:
    """For each sentence, how many words get the right head and label. LAS ignores subtypes."""

    def arc(word: Row) -> tuple[str, str]:
        return word[HEAD], word[DEPREL].partition(":")[0]

    counts = []
    for trees in in_batches((sentence.words, len(sentence.rows)) for sentence in gold):
        found = [Sentence.from_forms(word[FORM] for word in tree) for tree in trees]
        fill(parser, found)
        counts += [
            sum(arc(right) == arc(own) for right, own in zip(tree, parsed.rows, strict=True))
            for tree, parsed in zip(trees, found, strict=True)
        ]
    return np.array(counts)


def las(right: Array, gold: Sequence[Sentence]) -> float:
    return round(100 * int(right.sum()) / sum(len(sentence.words) for sentence in gold), 2)


@dataclass(frozen=True)
class Comparison:
    sentences: int
    las: float
    rival_las: float
    # One-sided: how often chance would favour the winner as much.
    p: float

    @classmethod
    def of(cls, right: Array, rival_right: Array, gold: Sequence[Sentence]) -> Self:
        return cls(len(gold), las(right, gold), las(rival_right, gold), chance(right - rival_right))

    @property
    def clearly_worse(self) -> bool:
        return self.p < SIGNIFICANCE and self.las <= self.rival_las - MARGIN

    @property
    def clearly_better(self) -> bool:
        return self.p < SIGNIFICANCE and self.las >= self.rival_las + MARGIN


def chance(differences: Array) -> float:
    """A paired randomisation test: each sentence's two scores are swapped, or not, at random.

    The unit is the sentence, because the errors within one go together.

    >>> chance(np.array([0, 0, 0])), round(chance(np.array([3, 1, 2, 5, 1])), 2)
    (1.0, 0.03)
    """
    random = np.random.default_rng(0)
    totals = np.zeros(SHUFFLES, np.int64)
    for size, count in zip(*np.unique(np.abs(differences), return_counts=True), strict=True):
        totals += size * (2 * random.binomial(count, 0.5, SHUFFLES) - count)
    return (1 + int((totals >= abs(differences.sum())).sum())) / (1 + SHUFFLES)
