"""Writes the parser's findings into CoNLL-U sentences."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from parsing.errors import ContradictoryPins, NoAnalysis, TooAmbiguous
from parsing.grammar.types import class_of
from parsing.learning.tagger import Given
from parsing.learning.tagset import Analysis, Tagset
from parsing.parser import Parser
from parsing.pins import MOST_WORDS, Pin, Require
from parsing.pipeline import Batch, Labelled, Pipeline
from treebank.conll.sentence import (
    COLUMNS,
    DEPREL,
    DEPS,
    FEATS,
    FORM,
    HEAD,
    ID,
    LEMMA,
    MISC,
    UNSET,
    UPOS,
    XPOS,
    Row,
    Sentence,
)
from treebank.errors import InvalidInput

T = TypeVar("T")

KEEPABLE = COLUMNS[LEMMA:DEPS]
# Large enough to hide the cost of a call, and small enough that its features stay in the cache.
WORDS_A_BATCH = 4000
# What MISC says of the old tree: CoNLL-X's projective heads, and anchors.
_OUTDATED = re.compile(r"(?:^|\|)(?:PHead|PDeprel|Anchor)=[^|]*")


@dataclass(frozen=True)
class Filling:
    # Of `KEEPABLE`: the columns whose cells stay where a sentence has them.
    keep: Collection[str] = ()
    # Whether classes go to XPOS and anchors to MISC.
    with_grammar: bool = False

    def __post_init__(self) -> None:
        if unknown := sorted({*self.keep} - {*KEEPABLE}):
            raise InvalidInput(f"Cannot keep {unknown[0]!r}. Choose among: {', '.join(KEEPABLE)}.")


@dataclass
class Filled:
    # For each sentence, as `Parse.derivation` gives it. A tree in fragments has a "refusal" too.
    derivations: Iterable[dict[str, Any]]
    labelled: Labelled | None


def in_batches(items: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Group items, each given with its number of words."""
    batch, words = [], 0
    for item, length in items:
        batch.append(item)
        words += length
        if words >= WORDS_A_BATCH:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


def fill(
    parser: Parser,
    sentences: Sequence[Sentence],
    how: Filling | None = None,
    *,
    confidence: bool = False,
) -> Filled:
    """Predict the columns from the forms, in place. Comments, tokens and MISC stay.

    Empty nodes and enhanced dependencies go, since they would contradict the new tree.
    """
    how = how or Filling()
    trees = [sentence.words for sentence in sentences]
    columns = [COLUMNS.index(name) for name in how.keep]
    kept = [
        (word, column, word[column])
        for tree in (trees if columns else ())
        for word in tree
        for column in columns
        if word[column] != UNSET
    ]
    pins = [_pins(tree, columns) for tree in trees]
    for sentence, tree in zip(sentences, trees, strict=True):
        if len(tree) < len(sentence.rows):
            sentence.rows = [row for row in sentence.rows if "." not in row[ID]]
        for word in tree:
            if len(misc := word[MISC]) > 6 and ("PHead=" in misc or "Anchor=" in misc):
                word[MISC] = _OUTDATED.sub("", misc).removeprefix("|") or UNSET

    filled = Filled([{} for _ in trees], None)
    if pipeline := parser.pipeline:
        given = _given(pipeline.model.tagset, trees, columns)
        forms = [[word[FORM] for word in tree] for tree in trees]
        batch = pipeline.analyse(forms, given, confidence=confidence)
        _write(pipeline, batch, trees)
        filled = Filled(batch.derivations(), batch.labelled)
    # A batch knows nothing of pinned arcs, and only part of what a grammar can say.
    every = parser.grammar or parser.strict or how.with_grammar
    if every or HEAD in columns or DEPREL in columns:
        filled.derivations = [
            _fill_one(parser, tree, own, how) if every or any(map(_is_on_arc, own)) else derivation
            for tree, own, derivation in zip(trees, pins, filled.derivations, strict=True)
        ]
    for word, column, cell in kept:
        word[column] = cell
    return filled


def identify(sentence: Sentence, sent_id: str) -> None:
    """Add the two comments that valid CoNLL-U needs, where they are missing."""
    if sentence.metadata("sent_id") is None:
        sentence.comments.append("# sent_id = " + re.sub(r"[^\w.-]+", "_", sent_id))
    if sentence.metadata("text") is None:
        sentence.comments.append(f"# text = {sentence.spell()}")


def _write(pipeline: Pipeline, batch: Batch, trees: list[list[Row]]) -> None:
    analyses, labels = pipeline.model.tagset.analyses, pipeline.model.labels
    found = zip(
        batch.lemmas,
        batch.analyses.tolist(),
        batch.trees.heads.tolist(),
        batch.trees.labels.tolist(),
        strict=True,
    )
    for tree in trees:
        next(found)  # the root's row
        for word, (lemma, analysis, head, label) in zip(tree, found, strict=False):
            word[LEMMA:MISC] = lemma, *analyses[analysis], str(head), labels[label], UNSET


def _fill_one(parser: Parser, tree: list[Row], pins: list[Pin], how: Filling) -> dict[str, Any]:
    try:
        parse = parser.parse([word[FORM] for word in tree], pins)
    except NoAnalysis as error:
        error.fragments.write(tree, with_grammar=how.with_grammar)
        return {**error.fragments.derivation(), "refusal": str(error)}
    except (ContradictoryPins, TooAmbiguous) as error:
        for word in tree:
            word[HEAD] = word[DEPREL] = word[DEPS] = UNSET
        return {"backoff": [], "anchors": [], "fallback": False, "refusal": str(error)}
    parse.write(tree, with_grammar=how.with_grammar)
    return parse.derivation()


def _pins(tree: list[Row], columns: list[int]) -> list[Pin]:
    pins: list[Pin] = []
    for number, word in enumerate(tree if columns and len(tree) <= MOST_WORDS else (), 1):
        head, label, word_class = (
            word[column] if column in columns and len(word[column].split()) == 1 else UNSET
            for column in (HEAD, DEPREL, UPOS)
        )
        if (head, label, word_class) != (UNSET,) * 3:
            pins.append(
                Require(
                    number,
                    None if head == UNSET else int(head),
                    None if label == UNSET else label,
                    None if word_class == UNSET else word_class,
                )
            )
    return pins


def _is_on_arc(pin: Pin) -> bool:
    return pin.head is not None or pin.label is not None


def _given(tagset: Tagset, trees: list[list[Row]], columns: list[int]) -> Given | None:
    """What the kept tags tell the tagger."""
    if not {UPOS, XPOS, FEATS} & {*columns}:
        return None
    classes = {name: number for number, name in enumerate(tagset.classes)}
    analyses = {analysis: number for number, analysis in enumerate(tagset.analyses)}
    words = [word for tree in trees for word in ([UNSET] * len(COLUMNS), *tree)]
    given = Given(np.ones((len(words), len(classes)), bool), np.full(len(words), -1))
    for row, word in enumerate(words):
        tags = Analysis(*(word[own] if own in columns else UNSET for own in (UPOS, XPOS, FEATS)))
        if (number := classes.get(class_of(tags.upos, tags.xpos))) is not None:
            given.classes[row] = np.arange(len(classes)) == number
            if tags.feats != UNSET:
                given.analyses[row] = analyses.get(tags, -1)
    return given
