"""A grammar's senses as the arrays that the tree scorer reads, for a model's classes and labels."""

from collections.abc import Sequence

import numpy as np

from parsing.grammar.automata import Automata
from parsing.grammar.types import Grammar, displaced, governing, is_anchor

# Projective; displaced to either side with the valency indices 1 to 3; and any other index.
FORMS = 8


class Lexicon:
    def __init__(self, grammar: Grammar, classes: Sequence[str], labels: Sequence[str]) -> None:
        self.automata = automata = Automata(grammar.types())
        self.senses = np.zeros((len(classes) + 1, len(labels), FORMS, 2), np.int32)
        self.symbols = np.zeros((len(labels), FORMS, 2), np.int32)
        # Shape (classes, labels): the labels that the grammar gives to each class.
        self.possible = np.zeros((len(classes), len(labels)), bool)
        places = {}
        for number, label in enumerate(labels):
            self.symbols[number, 0, 0] = automata.symbol(label)
            places[label, None] = number, 0
            for form in range(1, FORMS - 1):
                anchor, valency = displaced(label, (form + 1) // 2, governor_first=form % 2 == 0)
                dual = governing(valency).symbol
                self.symbols[number, form] = automata.symbol(anchor), automata.symbol(dual)
                places[anchor, valency] = number, form
        for entry, name in enumerate(classes):
            for head, sense in automata.senses(grammar.classes.get(name, ())).items():
                if head in places:
                    number, form = places[head]
                    self.senses[entry, number, form] = sense
                    self.possible[entry, number] = True
        self.at_root = np.array([label in grammar.roots for label in labels])
        self.below_root = ~self.at_root
        taken = {
            name
            for own in grammar.types()
            for side in (own.left, own.right)
            for argument in side.arguments
            for name in argument.names
            if not is_anchor(name)
        }
        self.below_root |= np.array([label in taken for label in labels])
