"""The steps from label probabilities to a tree, set up alike for training and for parsing."""

from dataclasses import dataclass
from math import log

import numpy as np

from parsing.chart.forest import Forest
from parsing.chart.lattice import Lattice
from parsing.grammar.lexicon import Lexicon
from parsing.learning import templates
from parsing.learning.attachments import AttachmentSelector
from parsing.learning.features import Features, Templates
from parsing.learning.heads import HeadSelector
from parsing.learning.linear import Linear
from parsing.learning.pairs import Pairs
from parsing.learning.proposals import Proposer
from parsing.learning.scorer import TreeScorer
from parsing.learning.selection import Selection
from parsing.learning.words import Array, Words

# Each step keeps at most so many options a word, and none below its probability.
MOST_HEADS, LEAST_HEAD = 8, 0.001
MOST_ATTACHMENTS, LEAST_PAIR, LEAST_ATTACHMENT = 10, 0.00007, 0.015
LEAST_DISPLACED = 0.01
# Steps of the chart that a sentence may take before it is pruned harder.
BUDGET = 400_000


@dataclass
class Heads:
    """Shape (rows, MOST_HEADS). See `HeadSelector.propose`."""

    heads: Array
    odds: Array

    @classmethod
    def empty(cls, words: Words) -> "Heads":
        shape = len(words), MOST_HEADS
        return cls(np.zeros(shape, np.int32), np.zeros(shape, np.float32))

    def fill(self, selector: HeadSelector, selection: Selection | None, sentences: Array) -> None:
        selector.propose(sentences, selection, self.heads, self.odds, log(LEAST_HEAD))


@dataclass
class Attachments:
    """Shape (rows, MOST_ATTACHMENTS). See `AttachmentSelector.propose`."""

    heads: Array
    labels: Array
    odds: Array

    @classmethod
    def empty(cls, words: Words) -> "Attachments":
        shape = len(words), MOST_ATTACHMENTS
        heads, labels = np.zeros((2, *shape), np.int32)
        return cls(heads, labels, np.zeros(shape, np.float32))

    def fill(self, selector: AttachmentSelector, sentences: Array) -> None:
        selector.propose(sentences, self.heads, self.labels, self.odds)


@dataclass
class Trees:
    # A row's head, label, host and tier, and the place of that attachment among its options.
    table: Array
    fallback: Array  # for each sentence
    # Shaped like `Attachments`: the share of the chart's trees, by weight, that has each option.
    shares: Array | None

    @classmethod
    def empty(cls, words: Words, *, with_shares: bool = False) -> "Trees":
        shares = np.zeros((len(words), MOST_ATTACHMENTS), np.float32) if with_shares else None
        fallback = np.zeros(len(words.starts) - 1, np.uint8)
        return cls(np.zeros((len(words), 5), np.int32), fallback, shares)

    def fill(self, scorer: TreeScorer, sentences: Array) -> None:
        scorer.parse(sentences, self.table, self.fallback, self.shares)

    @property
    def heads(self) -> Array:
        return self.table[:, 0]

    @property
    def labels(self) -> Array:
        return self.table[:, 1]

    @property
    def hosts(self) -> Array:
        return self.table[:, 2]

    @property
    def tiers(self) -> Array:
        return self.table[:, 3]

    @property
    def places(self) -> Array:
        return self.table[:, 4]


def head_selector(
    model: Linear, features: Templates, words: Words, pairs: Pairs, reach: Array
) -> HeadSelector:
    return HeadSelector(model, Features(features, words), pairs, words.starts, reach)


def attachment_selector(
    model: Linear, words: Words, pairs: Pairs, selection: Selection, heads: Heads
) -> AttachmentSelector:
    features = Features(templates.ATTACHMENTS, words)
    return AttachmentSelector(
        model, features, pairs, selection, words.starts, heads.heads, heads.odds, log(LEAST_PAIR)
    )


def tree_features(words: Words) -> list[Features]:
    return [Features(own, words) for own in templates.TREES]


def tree_scorer(
    model: Linear,
    features: list[Features],
    words: Words,
    pairs: Pairs,
    attachments: Attachments,
    lexicon: Lexicon,
    displacement: Array,
    strict: bool = False,
) -> TreeScorer:
    lattice = Lattice()
    lattice.strict = strict
    proposer = Proposer(
        lattice,
        words.starts,
        attachments.heads,
        attachments.labels,
        attachments.odds,
        lexicon.entries(words.forms, words.columns["tag"]),
        lexicon,
        displacement,
    )
    forest = Forest(lattice, lexicon.automata, BUDGET)
    return TreeScorer(
        model,
        features,
        pairs,
        proposer,
        forest,
        LEAST_ATTACHMENT,
        LEAST_DISPLACED,
        lexicon.has_written,
    )
