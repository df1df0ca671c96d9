"""Parses one sentence on request, under pins and chosen labels. Nothing is stored."""

import io
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib.auth.models import User

from parsing.errors import NoAnalysis, TooAmbiguous
from parsing.grammar.units import Units
from parsing.models import GrammarVersion
from parsing.parse import Count, Parse
from parsing.setups import Setup, active_model, load_grammar, settings_of, setup_of
from treebank.conll.anchors import drop_anchor
from treebank.conll.sentence import FORM, ID, Sentence
from treebank.conll.source import Source
from treebank.conll.spacing import tokens_of
from treebank.errors import InvalidInput
from treebank.models import Project, Role
from treebank.projects import require_role

if TYPE_CHECKING:
    from parsing.parser import Labels, Parser, Session
    from parsing.pins import Pin

MOST_WORDS = 300
MOST_CHARACTERS = 10_000
MOST_TREES = 50
MOST_PINS = 2000
LIKELY_LABELS = 6


class Choice(NamedTuple):
    label: str
    # The model's, if there is one and it knows the label.
    probability: float | None


@dataclass
class Answer:
    setup: Setup
    sentence: Sentence
    # Best first. There is none only with a `refusal`.
    trees: list[Parse] = field(default_factory=list)
    refusal: NoAnalysis | None = None
    # For each word, the labels worth offering.
    choices: list[list[Choice]] = field(default_factory=list)
    # Of the analyses without back-off. None if not asked for, or too many to count.
    count: Count | None = None
    count_without_labels: Count | None = None

    def written(self, parse: Parse) -> Sentence:
        """The sentence with this tree. Comments, tokens and the kept tags stay."""
        from parsing.keeping import kept_cells, restore

        rows = [row.copy() for row in self.sentence.rows if "." not in row[ID]]
        result, how = Sentence(self.sentence.comments, rows), self.setup.filling
        for row in rows:
            drop_anchor(row)
        parse.write(result.words, with_grammar=how.with_grammar)
        tags = [name for name in how.keep if name not in ("head", "deprel")]
        restore(result.words, kept_cells(self.sentence.words, tags))
        return result


def setup_for(
    project: Project, grammar: GrammarVersion | None = None, strict: bool | None = None
) -> Setup:
    """The project's own, but with any version for its written grammar, or in the other mode."""
    setup = Setup(active_model(project), settings_of(project)) if grammar else setup_of(project)
    settings = copy(setup.settings)
    settings.grammar = grammar or settings.grammar
    settings.strict = settings.strict if strict is None else strict
    return replace(setup, settings=settings)


def split(setup: Setup, text: str) -> list[str]:
    """The words of a typed sentence: between its bars if it has any, else as an import cuts it."""
    from parsing.text_readers import read_text

    if "|" in text:
        return [" ".join(word.split()) for word in text.split("|") if word.strip()]
    source = Source(io.BytesIO(" ".join(text.split()).encode()), "the sentence", "utf-8")
    blocks = (conllu for _, conllu, _ in read_text(setup.settings.project, source, ()))
    tokens = [own for block in blocks for own in tokens_of(Sentence.from_block(block))]
    # The text was cut for the grammar in use, which may not be the one that is tried.
    grammar = setup.settings.grammar and load_grammar(setup.settings.grammar)
    whole = {*chain(grammar.words, *grammar.members.values())} if grammar else set()
    words = [
        row[FORM]
        for token, parts in tokens
        for row in ([token] if token[FORM].lower() in whole and not setup.model else parts)
    ]
    return Units(grammar).join(words) if grammar else words


def ask(
    *,
    setup: Setup,
    sentence: Sentence,
    pins: Sequence[Mapping[str, Any]] = (),
    labels: "Labels" = (),
    best: int = 1,
    count: bool = True,
    user: User | None,
) -> Answer:
    """`pins` are as `Pin.to_data` gives them. Those that contradict each other are refused."""
    from parsing.pins import from_data

    require_role(user, setup.settings.project, Role.VIEWER)
    words = [row[FORM] for row in sentence.words]
    _check_words(words)
    parser, own_pins = setup.parser, list(map(from_data, pins))
    _check_labels(parser, labels)
    session, answer = parser.open(words), Answer(setup, sentence)
    try:
        answer.trees.extend(islice(session.analyses(own_pins, labels), best))
    except NoAnalysis as refusal:
        answer.refusal = refusal
    except TooAmbiguous:
        if not answer.trees:
            raise
    answer.choices = _choices(
        parser, answer.refusal.fragments if answer.refusal else answer.trees[0]
    )
    if count:
        answer.count = answer.count_without_labels = _count(session, own_pins, labels)
        if any(labels):
            answer.count_without_labels = _count(session, own_pins, ())
    return answer


def described(parse: Parse) -> list[dict[str, Any]]:
    """What a tree says of each word."""
    return [
        {
            "id": index + 1,
            "form": form,
            "head": parse.heads[index],
            "deprel": parse.labels[index],
            "word_class": parse.classes[index],
            "confidence": parse.confidence[index] if parse.confidence else None,
            "alternatives": parse.alternatives[index] if parse.alternatives else [],
            "backoff": index + 1 in parse.backoff,
            "anchor": parse.anchors.get(index + 1),
        }
        for index, form in enumerate(parse.words)
    ]


def _check_words(words: list[str]) -> None:
    if not 1 <= len(words) <= MOST_WORDS:
        raise InvalidInput(
            f"A sentence parsed on request has 1 to {MOST_WORDS} words, and this one has"
            f" {len(words):,}."
        )
    for number, word in enumerate(words, 1):
        if any(separator in word for separator in "\t\n\r\0"):
            raise InvalidInput(f"Word {number} cannot hold a tab or a line break.")


def _check_labels(parser: "Parser", labels: "Labels") -> None:
    known = {*(parser.model.labels if parser.model else ())}
    known.update(parser.written.labels if parser.written else ())
    for word, chosen in enumerate(labels, 1):
        if unknown := sorted({*(chosen or ())} - known):
            raise InvalidInput(
                f"Word {word}: the parser knows no label {unknown[0]!r}. Choose another, or"
                " require this one with a pin."
            )


def _count(session: "Session", pins: list["Pin"], labels: "Labels") -> Count | None:
    try:
        return session.count(pins, labels)
    except TooAmbiguous:
        return None


def _choices(parser: "Parser", parse: Parse) -> list[list[Choice]]:
    """The model's likeliest labels for each word, then any other that the written grammar gives."""
    from parsing.licensing import labels_of

    chances: list[dict[str, float]] = [{} for _ in parse.words]
    if pipeline := parser.pipeline:
        rows = pipeline.label([parse.words]).probabilities[1:].tolist()
        chances = [dict(zip(pipeline.model.labels, row, strict=True)) for row in rows]
    choices = []
    for word, own in zip(described(parse), chances, strict=True):
        labels = sorted(own, key=own.__getitem__, reverse=True)[:LIKELY_LABELS]
        if parser.written:
            # An unlisted word may have any of the unknown classes, not only that of this tree.
            allowed = [
                *labels_of(parser.written, word["form"], [word["word_class"]]),
                *labels_of(parser.written, word["form"], []),
            ]
            found = [word["deprel"], *(other.label for other in word["alternatives"])]
            labels += [label for label in found if label in allowed] + allowed
        choices.append([Choice(label, own.get(label)) for label in dict.fromkeys(labels)])
    return choices
