"""A grammar's senses as the arrays that the tree scorer reads, for a model's classes and labels."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parsing.grammar.automata import Head
from parsing.grammar.dictionary import Dictionary, Entry
from parsing.grammar.types import (
    DEPENDENT_LAST,
    Argument,
    Grammar,
    Side,
    Type,
    displaced,
    governing,
)

# Projective; displaced to either side with the valency indices 1 to 3; and any other index.
FORMS = 8


class Lexicon:
    """Entry c is that of class c, and the root's row has the next. Written words' entries follow.

    There is one label more than the model has, which stands for any other that a pin asks for.
    """

    def __init__(
        self,
        classes: Sequence[str],
        labels: Sequence[str],
        *,
        induced: Grammar | None = None,
        written: Grammar | None = None,
    ) -> None:
        grammars = [_with_induced_anchors(written)] if written else []
        # The tagger gives a word's class here, not the induced grammar's word lists.
        grammars += [replace(induced, members={}, unknown=[])] if induced else []
        self.has_written, self._classes = written is not None, classes
        self._dictionary = dictionary = Dictionary(*grammars)
        self.automata = automata = dictionary.automata
        self.symbols = np.zeros((len(labels) + 1, FORMS, 2), np.int32)
        self._places: dict[Head, tuple[int, int]] = {}
        for number, label in enumerate(labels):
            self.symbols[number, 0, 0] = automata.symbol(label)
            self._places[label, None] = number, 0
            for form in range(1, FORMS - 1):
                anchor, valency = displaced(label, (form + 1) // 2, governor_first=form % 2 == 0)
                dual = governing(valency).symbol
                self.symbols[number, form] = automata.symbol(anchor), automata.symbol(dual)
                self._places[anchor, valency] = number, form

        entries = [dictionary.entry(dictionary.of_class(name)) for name in classes]
        self.senses = self._tabulate([*entries, dictionary.entry([])])
        self._numbers: dict[Entry, int] = {}
        self._lock = threading.Lock()
        # Shape (classes, labels). A class that the grammar lacks may have any label.
        self.possible = np.asarray(self.senses[: len(classes), :-1].any(axis=(2, 3)))
        self.possible[~self.possible.any(axis=1)] = True
        self.at_root = np.array([label in dictionary.roots for label in labels])
        sides = {side for own in grammars[-1].types() for side in (own.left, own.right)}
        taken = set[str]().union(*(side.names for side in sides))
        self.below_root = ~self.at_root | [label in taken for label in labels]

    def has_class(self, name: str) -> bool:
        return bool(self._dictionary.of_class(name))

    def entries(self, forms: Sequence[str], tags: NDArray[Any]) -> NDArray[Any]:
        """The entry of each word, given the number of its class."""
        if not self.has_written:
            return tags.view(np.int32)
        dictionary, names = self._dictionary, [*self._classes, ""]
        entries = [
            dictionary.entry(dictionary.sources(form, [names[tag]]))
            for form, tag in zip(forms, tags.tolist(), strict=True)
        ]
        with self._lock:
            if new := [entry for entry in dict.fromkeys(entries) if entry not in self._numbers]:
                self._numbers |= {entry: n for n, entry in enumerate(new, len(self.senses))}
                self.senses = np.concatenate([self.senses, self._tabulate(new)])
        return np.array([self._numbers[entry] for entry in entries], np.int32)

    def written_labels(self, forms: Sequence[str], tags: NDArray[Any]) -> NDArray[Any]:
        """Shape (words, labels): those that the written grammar gives to each word."""
        dictionary, names = self._dictionary, [*self._classes, ""]
        labels = np.zeros((len(forms), len(self.symbols) - 1), bool)
        for row, form, tag in zip(labels, forms, tags.tolist(), strict=True):
            sources = [own for own in dictionary.sources(form, [names[tag]]) if own.rank == 0]
            heads = dictionary.entry(sources).senses.keys() & self._places.keys()
            row[[self._places[head][0] for head in heads]] = True
        return labels

    def _tabulate(self, entries: Sequence[Entry]) -> NDArray[Any]:
        senses = np.zeros((len(entries), len(self.symbols), FORMS, 2), np.int32)
        for table, entry in zip(senses, entries, strict=True):
            for head, sense in entry.senses.items():
                if head in self._places:
                    table[self._places[head]] = sense
        return senses


def _with_induced_anchors(grammar: Grammar) -> Grammar:
    """Name each anchor after its valency, so that written and induced words can host each other."""

    def own_anchor(own: Type) -> tuple[str, ...]:
        valency = own.own_valency
        if valency is None:
            return own.heads
        return (displaced(valency.label, 1, valency.arrow == DEPENDENT_LAST)[0],)

    renamed: dict[str, dict[str, None]] = defaultdict(dict)
    for own in grammar.types():
        if own.own_valency:
            for anchor in own.heads:
                renamed[anchor][own_anchor(own)[0]] = None

    def rename(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(new for name in names for new in renamed.get(name, [name]))

    def rename_side(side: Side) -> Side:
        arguments = (Argument(rename(names), times) for names, times in side.arguments)
        return Side(tuple(arguments), rename(side.anywhere))

    def rename_all(entries: dict[str, list[Type]]) -> dict[str, list[Type]]:
        return {
            key: [
                own._replace(
                    heads=own_anchor(own), left=rename_side(own.left), right=rename_side(own.right)
                )
                for own in types
            ]
            for key, types in entries.items()
        }

    return replace(grammar, words=rename_all(grammar.words), classes=rename_all(grammar.classes))
