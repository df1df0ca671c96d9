"""Which classes of a written grammar a word can be in, given its place in a tree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parsing.grammar.types import ON_DEPENDENT, Grammar, Type, is_anchor, normalise
from treebank.conll.sentence import DEPREL, FORM, HEAD, ID, UNSET, Row


class Use(NamedTuple):
    """What one type lets a word be, and govern."""

    labels: frozenset[str]
    dependents: frozenset[str]


class Classes:
    """`UNSET` stands for a word's own entry, which has no class."""

    def __init__(self, grammar: Grammar) -> None:
        self._listed: dict[str, dict[str, set[Use]]] = defaultdict(dict)
        for form, types in grammar.words.items():
            self._listed[form][UNSET] = _uses(types)
        for name, forms in grammar.members.items():
            uses = _uses(grammar.classes.get(name, ()))
            for form in forms:
                self._listed[form][name] = uses
        self._labels = {label for use in _uses(grammar.types()) for label in use.labels}

    def listed(self, form: str) -> dict[str, set[Use]]:
        form = normalise(form)
        return self._listed.get(form) or self._listed.get(form.lower()) or {}

    def in_tree(self, tree: Sequence[Row]) -> list[list[str]]:
        """For each word, those of its classes in the lexicon that fit its label and dependents."""
        dependents = defaultdict(set)
        for word in tree:
            dependents[word[HEAD]].add(word[DEPREL])
        # Otherwise there is no tree, or it is in another scheme than the grammar's.
        is_own = bool(dependents["0"] & self._labels)
        classes: list[list[str]] = []
        for word in tree:
            if word[ID] != "1" and normalise(word[FORM]) not in self._listed:
                classes.append([])  # “Le Monde” is no use of “monde”
            elif is_own:
                classes.append(self._fitting(word, dependents[word[ID]]))
            else:
                classes.append(list(self.listed(word[FORM])))
        return classes

    def _fitting(self, word: Row, dependents: set[str]) -> list[str]:
        uses = [
            (name, use)
            for name, own in self.listed(word[FORM]).items()
            for use in own
            if word[DEPREL] in use.labels
        ]
        whole = [(name, use) for name, use in uses if dependents <= use.dependents]
        return list(dict(whole or uses))


def _uses(types: Iterable[Type]) -> set[Use]:
    uses = set()
    for own in types:
        labels = [own.own_valency.label] if own.own_valency else own.heads
        near = [name for name in own.left.names | own.right.names if not is_anchor(name)]
        far = [valency.label for valency in own.potential if valency.arrow not in ON_DEPENDENT]
        uses.add(Use(frozenset(labels), frozenset(near + far)))
    return uses
