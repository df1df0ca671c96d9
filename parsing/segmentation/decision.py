"""A yes-or-no question, on which gold trees may overrule the rules.

It is a logistic regression whose score starts from the rules' answer instead of zero. The penalty
on its weights thus pulls it toward the rules, and with no example it is the rules.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, cast

import numpy as np

from parsing.learning import rows
from parsing.learning.features import Templates
from parsing.learning.words import Array, Words

Columns = dict[str, Array]


@dataclass
class Places:
    """Some rows of a table, from which templates look at the rows around."""

    columns: Columns
    rows: Array
    _links: dict[str, Array] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    def link(self, offset: str) -> Array:
        if offset not in self._links:
            last = len(self.columns["form"]) - 1
            self._links[offset] = (self.rows + int(offset or 0)).clip(0, last).astype(np.int32)
        return self._links[offset]


@dataclass
class Question:
    places: Places
    templates: Templates
    # The rules' answer at each place, as log odds.
    prior: Array

    def keys(self) -> Array:
        # Templates ask no more of words than places have.
        return self.templates.keys(cast(Words, self.places))

    def at(self, wanted: Array) -> "Question":
        """Only at the rows of the table that are `wanted`."""
        kept = wanted[self.places.rows]
        places = Places(self.places.columns, self.places.rows[kept])
        return Question(places, self.templates, self.prior[kept])


@dataclass
class Decision:
    keys: Array = field(default_factory=lambda: np.zeros(0, np.uint32))
    weights: Array = field(default_factory=lambda: np.zeros((0, 1), np.float16))

    @classmethod
    def train(cls, question: Question, truth: Array, penalty: float) -> Self:
        """`truth` has the answer for every row of the table."""
        from scipy.optimize import minimize
        from scipy.sparse import csr_array
        from scipy.special import expit

        answers = truth[question.places.rows]
        if np.array_equal(answers, question.prior > 0):
            return cls()
        keys = question.keys()
        known, numbers = np.unique(keys.ravel(), return_inverse=True)
        starts = np.arange(0, keys.size + 1, keys.shape[1])
        # Frequent features take smaller steps, which makes the search several times shorter.
        scale = (np.bincount(numbers) / 100 + 1) ** -0.5
        features = csr_array((scale[numbers], numbers, starts), (len(keys), len(known)))
        signs, penalties = np.where(answers, -1.0, 1.0), penalty * scale**2

        def loss(weights: Array) -> tuple[float, Array]:
            against = signs * (question.prior + features @ weights)
            pull = penalties * weights
            total = np.logaddexp(0, against).sum() + (pull * weights).sum() / 2
            return total, features.T @ (signs * expit(against)) + pull

        options = {"maxiter": 40, "maxcor": 5, "ftol": 1e-4}
        found = minimize(loss, np.zeros(len(known)), jac=True, method="L-BFGS-B", options=options)
        weights = found.x * scale
        kept = np.abs(weights) > 0.005
        return cls(known[kept], weights[kept, None].astype(np.float16))

    def odds(self, question: Question) -> Array:
        if not len(self.keys) or not len(question.places):
            return question.prior
        index, weights = self._loaded
        learnt = rows.score(weights, index.find(question.keys()))[:, 0]
        odds: Array = question.prior + learnt
        return odds

    @cached_property
    def _loaded(self) -> tuple[rows.Index, Array]:
        return rows.Index(self.keys), self.weights.astype(np.float32)


def prior(answers: Array, confidence: float = 3) -> Array:
    return np.where(answers, confidence, -confidence).astype(np.float32)


def templates(shared: str, text: str) -> Templates:
    """`shared` alone, and with each template of `text`."""
    own = filter(str.strip, text.replace("\n", ",").split(","))
    return Templates(",".join([shared, *(f"{shared} {each}" for each in own)]))
