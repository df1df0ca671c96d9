"""Finds a word's types in one grammar, or in a written one that outranks an induced one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from parsing.grammar.automata import Automata, Head, Sense
from parsing.grammar.types import (
    DUAL,
    ON_DEPENDENT,
    OPENERS,
    Grammar,
    Type,
    Valency,
    is_anchor,
    normalise,
)

# Added to the tiers of a grammar that another outranks.
OUTRANKED = 100


@dataclass(frozen=True)
class Source:
    """Where some of a word's types come from: its own entry, or one of its classes."""

    rank: int  # of the grammar
    name: str
    is_class: bool


@dataclass(eq=False)
class Entry:
    """All the types of a word."""

    types: dict[Source, list[Type]]
    senses: dict[Head, Sense]

    @cached_property
    def labels(self) -> list[str]:
        every = (valency.label if valency else name for name, valency in self.senses)
        return list(dict.fromkeys(every))

    @cached_property
    def takes(self) -> tuple[set[str], set[str]]:
        """The dependents that it can have on its left, and on its right."""
        left, right = set[str](), set[str]()
        for types in self.types.values():
            for own in types:
                left |= own.left.names
                right |= own.right.names
        return left, right

    @cached_property
    def governs(self) -> list[Valency]:
        every = {
            Valency(arrow, name)
            for types in self.types.values()
            for own in types
            for arrow, name, _ in own.potential
            if arrow not in ON_DEPENDENT
        }
        return sorted(every)


class Dictionary:
    def __init__(self, *grammars: Grammar) -> None:
        self.grammars = grammars
        self.automata = Automata(own for grammar in grammars for own in grammar.types())
        self.roots = list(dict.fromkeys(root for grammar in grammars for root in grammar.roots))
        self.queued = {label for grammar in grammars for label in grammar.queued}
        self._entries: dict[tuple[Source, ...], Entry] = {}

    @cached_property
    def labels(self) -> list[str]:
        """Every label that a word can have."""
        types = [own for grammar in self.grammars for own in grammar.types()]
        local = {head for own in types for head in own.heads if not is_anchor(head)}
        distant = {valency.label for own in types if (valency := own.own_valency)}
        return sorted({*local, *distant, *self.roots})

    @cached_property
    def _listed(self) -> list[dict[str, list[Source]]]:
        """For each grammar, the sources of each word that it lists."""
        every: list[dict[str, list[Source]]] = []
        for rank, grammar in enumerate(self.grammars):
            sources = defaultdict(list)
            for form in grammar.words:
                sources[form].append(Source(rank, form, False))
            for name, forms in grammar.members.items():
                source = Source(rank, name, True)
                for form in forms:
                    sources[form].append(source)
            every.append(sources)
        return every

    def sources(self, form: str, guessed: Iterable[str] = ()) -> list[Source]:
        """From the word's entries and the classes that a tagger `guessed`.

        A capitalised word with no entry takes that of its lower case, and `<NOUN>` stands for any
        word of that class.
        """
        form, found = normalise(form), []
        if form.startswith("<") and form.endswith(">"):
            guessed = [*guessed, form[1:-1]]
        for rank, (grammar, listed) in enumerate(zip(self.grammars, self._listed, strict=True)):
            own = listed.get(form) or listed.get(form.lower()) or []
            own = own + [Source(rank, name, True) for name in guessed if name in grammar.classes]
            found += own or [Source(rank, name, True) for name in grammar.unknown]
        return list(dict.fromkeys(found))

    def of_class(self, name: str) -> list[Source]:
        ranked = enumerate(self.grammars)
        return [Source(rank, name, True) for rank, grammar in ranked if name in grammar.classes]

    def entry(self, sources: Iterable[Source]) -> Entry:
        key = tuple(sources)
        if key not in self._entries:
            types = {source: self._types(source) for source in key}
            senses = self.automata.senses(own for listed in types.values() for own in listed)
            self._entries[key] = Entry(types, senses)
        return self._entries[key]

    def _types(self, source: Source) -> list[Type]:
        grammar = self.grammars[source.rank]
        written = (grammar.classes if source.is_class else grammar.words).get(source.name, [])
        usable = filter(None, (self._without_loop(own) for own in written))
        if source.rank:
            return [own._replace(tier=own.tier + OUTRANKED) for own in usable]
        return list(usable)

    def _without_loop(self, own: Type) -> Type | None:
        """Under FA, an opener before its dual in one potential would make the word its own head."""
        if not (valency := own.own_valency) or valency.label in self.queued:
            return own
        place, potential = own.potential.index(valency), []
        for other_place, other in enumerate(own.potential):
            is_dual = other.symbol == DUAL[valency.arrow] + valency.name
            if not is_dual or (place < other_place) != (valency.arrow in OPENERS):
                potential.append(other)
            elif other.times in ("", "+"):
                return None
        return own._replace(potential=tuple(potential))
