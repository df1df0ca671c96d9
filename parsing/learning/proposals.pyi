from parsing.chart.lattice import Lattice
from parsing.grammar.lexicon import Lexicon
from parsing.learning.words import Array

class Proposer:
    def __init__(
        self,
        lattice: Lattice,
        starts: Array,
        heads: Array,
        labels: Array,
        odds: Array,
        entry: Array,
        lexicon: Lexicon,
        displacement: Array,
    ) -> None: ...
