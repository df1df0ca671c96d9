from parsing.learning.features import Features
from parsing.learning.linear import Linear
from parsing.learning.pairs import Pairs
from parsing.learning.selection import Selection
from parsing.learning.words import Array

class HeadSelector:
    def __init__(
        self, model: Linear, features: Features, pairs: Pairs, starts: Array, reach: Array
    ) -> None: ...
    def learn(self, sentences: Array, gold: Array) -> None: ...
    def propose(
        self, sentences: Array, selection: Selection | None, heads: Array, odds: Array, least: float
    ) -> None: ...
    def last_odds(self) -> Array: ...
