from collections.abc import Sequence

from parsing.learning.words import Array

class Index:
    def __init__(self, keys: Array) -> None: ...
    def find(self, keys: Array) -> Array: ...

def score(weights: Array, features: Array) -> Array: ...
def forward(scores: Array, transitions: Array, starts: Array) -> None: ...

class Analyses:
    def __init__(
        self,
        first: Sequence[int] | Array,
        first_trait: Sequence[int] | Array,
        traits: Sequence[int] | Array,
    ) -> None: ...
    def choose(self, scores: Array, bias: Array) -> Array: ...
    def learn(
        self,
        weights: Array,
        bias: Array,
        history: Array,
        features: Array,
        order: Array,
        gold_class: Array,
        gold: Array,
        rate: float,
        dropout: float,
        seed: int,
    ) -> None: ...
