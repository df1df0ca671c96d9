from enum import IntEnum

from parsing.chart.lattice import Lattice
from parsing.grammar.automata import Automata

BACKOFF: int
DEFAULT_BUDGET: int

class Outcome(IntEnum):
    PARSED = 0
    NO_ANALYSIS = 1
    TOO_LARGE = 2

class Forest:
    lattice: Lattice
    budget: int
    def __init__(self, lattice: Lattice, automata: Automata, budget: int = ...) -> None: ...
    def parse(self) -> Outcome: ...
