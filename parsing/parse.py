"""One analysis of a sentence, as the parser gives it to its callers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from treebank.conll.sentence import (
    DEPREL,
    DEPS,
    FEATS,
    HEAD,
    LEMMA,
    MISC,
    UNSET,
    UPOS,
    XPOS,
    Row,
    Sentence,
)


class Attachment(NamedTuple):
    head: int
    label: str
    probability: float


class Anchor(NamedTuple):
    host: int
    name: str


class Count(NamedTuple):
    number: int
    # False past the limits of the chart or of enumeration: there are at least `number`.
    exact: bool = True

    def __str__(self) -> str:
        return f"{'' if self.exact else 'at least '}{self.number}"


@dataclass
class Parse:
    """Lists have an entry for each word, and words count from 1. Tags need a model."""

    words: Sequence[str]
    # None only among the fragments of a sentence that has no analysis.
    heads: list[int | None]
    labels: list[str]
    # The grammatical class under which each word was parsed, or "_".
    classes: list[str]
    anchors: dict[int, Anchor] = field(default_factory=dict)
    # The words that fit none of their types.
    backoff: list[int] = field(default_factory=list)
    # True for a plain spanning tree, given when the sentence was too large for the chart.
    fallback: bool = False
    score: float = 0

    lemmas: list[str] = field(default_factory=list)
    # UPOS, XPOS and FEATS.
    tags: list[tuple[str, str, str]] = field(default_factory=list)
    # The probability that a word's head and label are both right, and its next best attachments.
    confidence: list[float] = field(default_factory=list)
    alternatives: list[list[Attachment]] = field(default_factory=list)

    def derivation(self) -> dict[str, Any]:
        """What is stored beside a tree that the parser made."""
        return {
            "backoff": self.backoff,
            "anchors": [[word, anchor.host] for word, anchor in self.anchors.items()],
            "fallback": self.fallback,
            "confidence": [round(chance, 3) for chance in self.confidence],
        }

    def write(self, rows: Sequence[Row], *, with_grammar: bool = False) -> None:
        """Set the columns that were predicted. `with_grammar` adds classes and anchors."""
        for index, row in enumerate(rows):
            head = self.heads[index]
            row[HEAD], row[DEPREL], row[DEPS] = UNSET, self.labels[index], UNSET
            if head is not None:
                row[HEAD] = str(head)
            if self.tags:
                row[LEMMA] = self.lemmas[index]
                row[UPOS], row[XPOS], row[FEATS] = self.tags[index]
            if with_grammar:
                if self.classes[index] != UNSET:
                    row[XPOS] = self.classes[index]
                misc = [
                    own for own in row[MISC].split("|") if own != UNSET and own[:7] != "Anchor="
                ]
                if anchor := self.anchors.get(index + 1):
                    misc.append(f"Anchor={anchor.host}:{anchor.name}")
                row[MISC] = "|".join(misc) or UNSET

    def conllu(self, *, with_grammar: bool = True) -> str:
        """The word lines of the sentence."""
        sentence = Sentence.from_forms(self.words)
        self.write(sentence.rows, with_grammar=with_grammar)
        return sentence.block()
