"""The types of categorial dependency grammar, and a grammar as a set of them."""

import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

# A dependent's arrow points down and a governor's up; each is paired with its dual.
DEPENDENT_FIRST, GOVERNOR_LAST, GOVERNOR_FIRST, DEPENDENT_LAST = "↙", "↖", "↗", "↘"
DUAL = {"↙": "↖", "↖": "↙", "↗": "↘", "↘": "↗"}
ON_DEPENDENT = "↙↘"
OPENERS = "↙↗"
MOST_TIERS = 20


class Argument(NamedTuple):
    """A choice of dependents, taken once or as its `times` says: "?", "*" or "+"."""

    names: tuple[str, ...]
    times: str = ""


class Valency(NamedTuple):
    """One end of a discontinuous dependency. Only a governor's may have `times`."""

    arrow: str
    name: str
    times: str = ""

    @property
    def symbol(self) -> str:
        return self.arrow + self.name

    @property
    def label(self) -> str:
        """The name without its index: `↙obj~2` makes a dependency labelled `obj`."""
        label, _, index = self.name.rpartition("~")
        return label if label and index.isdecimal() else self.name


class Side(NamedTuple):
    """The projective dependents on one side of a word."""

    arguments: tuple[Argument, ...] = ()  # the nearest first
    anywhere: tuple[str, ...] = ()

    @property
    def names(self) -> set[str]:
        return set(self.anywhere).union(*(argument.names for argument in self.arguments))


class Type(NamedTuple):
    heads: tuple[str, ...]
    left: Side = Side()
    right: Side = Side()
    potential: tuple[Valency, ...] = ()
    # A tree is built from the lowest tiers that license it.
    tier: int = 0

    @property
    def own_valency(self) -> Valency | None:
        """The valency by which the word depends on its governor, if it is displaced."""
        return next((valency for valency in self.potential if valency.arrow in ON_DEPENDENT), None)


@dataclass
class Grammar:
    words: dict[str, list[Type]] = field(default_factory=dict)
    classes: dict[str, list[Type]] = field(default_factory=dict)
    # The words of each class, and the classes of a word that has no entry.
    members: dict[str, list[str]] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    roots: list[str] = field(default_factory=lambda: ["S"])
    # The labels whose closers take the earliest opener (FC), not the nearest (FA).
    queued: list[str] = field(default_factory=list)
    # Multi-word units that segmentation must not join of its own accord.
    blacklist: list[str] = field(default_factory=list)
    groups: dict[str, list[str]] = field(default_factory=dict)
    glosses: dict[str, str] = field(default_factory=dict)

    def types(self) -> list[Type]:
        return [own for entry in (*self.words.values(), *self.classes.values()) for own in entry]


def normalise(form: str) -> str:
    """A word as a grammar holds it: composed, with straight apostrophes and plain spaces."""
    return " ".join(unicodedata.normalize("NFC", form).replace("’", "'").split())


def class_of(upos: str, xpos: str) -> str:
    return xpos if upos == "_" else upos


def is_anchor(name: str) -> bool:
    return name.startswith("#")


def displaced(label: str, index: int, governor_first: bool) -> tuple[str, Valency]:
    """The anchor and the valency that induction gives to a displaced word."""
    arrow = DEPENDENT_LAST if governor_first else DEPENDENT_FIRST
    return f"#{arrow}{label}", Valency(arrow, label if index == 1 else f"{label}~{index}")


def governing(valency: Valency, times: str = "") -> Valency:
    return Valency(DUAL[valency.arrow], valency.name, times)
