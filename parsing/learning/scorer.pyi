from collections.abc import Sequence

from parsing.chart.forest import Forest
from parsing.chart.ranking import Ranking
from parsing.learning.features import Features
from parsing.learning.linear import Linear
from parsing.learning.pairs import Pairs
from parsing.learning.proposals import Proposer
from parsing.learning.words import Array

class TreeScorer:
    ranking: Ranking
    def __init__(
        self,
        model: Linear,
        features: Sequence[Features],
        pairs: Pairs,
        proposer: Proposer,
        forest: Forest,
        least: float,
        least_displaced: float,
        has_written: bool,
    ) -> None: ...
    def learn(self, sentences: Array, heads: Array, labels: Array, margin: float) -> None: ...
    def closest(self, sentences: Array, heads: Array, labels: Array, trees: Array) -> None: ...
    def parse(
        self, sentences: Array, trees: Array, fallback: Array, shares: Array | None
    ) -> None: ...
    def read(self, rank: int, trees: Array) -> float: ...
