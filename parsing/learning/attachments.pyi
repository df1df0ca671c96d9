from parsing.learning.features import Features
from parsing.learning.linear import Linear
from parsing.learning.pairs import Pairs
from parsing.learning.selection import Selection
from parsing.learning.words import Array

class AttachmentSelector:
    def __init__(
        self,
        model: Linear,
        features: Features,
        pairs: Pairs,
        selection: Selection,
        starts: Array,
        heads: Array,
        head_odds: Array,
        least_prior: float,
    ) -> None: ...
    def learn(self, sentences: Array, heads: Array, labels: Array) -> None: ...
    def propose(self, sentences: Array, heads: Array, labels: Array, odds: Array) -> None: ...
