"""Scores a parser against gold trees, from their words alone."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from parsing.errors import ContradictoryPins, NoAnalysis, TooAmbiguous
from parsing.filling import fill, in_batches
from parsing.learning.words import Array
from parsing.parser import Parser, Session
from parsing.pins import MOST_WORDS, Pin, Require
from parsing.pipeline import Labelled
from treebank.conll.sentence import (
    DEPREL,
    FEATS,
    FORM,
    HEAD,
    LEMMA,
    UNSET,
    UPOS,
    XPOS,
    Row,
    Sentence,
)
from treebank.conll.structure import nonprojective

Scores = dict[str, float | None]

# An annotator who is short of time reads this share of the words, and so many alternatives to each.
DOUBTFUL = 0.2
OFFERED = 3


def evaluate(parser: Parser, gold: Iterable[Sentence], *, thorough: bool = True) -> Scores:
    """Scores in percent, and None where nothing was there to count. The trees are well formed.

    Only if `thorough` are corrections and confidence measured, which parse each sentence again.
    """
    counts: Counter[str] = Counter()
    # Each word's confidence, and whether it is wrong.
    doubts: list[tuple[float, bool]] = []
    for sentences in in_batches((sentence, len(sentence.rows)) for sentence in gold):
        trees = [sentence.words for sentence in sentences]
        found = [Sentence.from_forms(word[FORM] for word in tree) for tree in trees]
        filled = fill(parser, found)
        if parser.model and filled.labelled:
            first = first_labels(filled.labelled)[filled.labelled.words.is_word]
            _compare_labels(trees, [parser.model.labels[own] for own in first], counts)
        for tree, parsed, derivation in zip(trees, found, filled.derivations, strict=True):
            _compare(tree, parsed.rows, counts)
            counts["fallback"] += derivation["fallback"]
            if thorough:
                forms = [word[FORM] for word in tree]
                fits = len(forms) <= MOST_WORDS and all(map(str.strip, forms))
                session = parser.open(forms) if fits else None
                counts["corrected"] += 1
                counts["corrections"] += corrections(session, tree, parsed.rows)
                if session and parser.model:
                    doubts += _doubts(session, tree, counts)

    def share(name: str, whole: str = "words", scale: int = 100) -> float | None:
        return ratio(counts[name], counts[whole], scale)

    by_word = ("upos", "xpos", "feats", "lemmas", "uas", "las", "las_full")
    return {
        **{name: share(name) for name in by_word},
        "label_accuracy": share("first", "labelled"),
        "nonprojective_label_accuracy": share("nonprojective first", "nonprojective labelled"),
        "nonprojective_recall": share("recalled", "nonprojective"),
        "nonprojective_precision": share("precise", "found nonprojective"),
        "fallback_share": share("fallback", "sentences"),
        "corrections_per_sentence": share("corrections", "corrected", 1),
        "post_edits_per_sentence": share("wrong", "sentences", 1),
        "errors_in_least_confident": errors_in_least_confident(doubts),
        "right_among_alternatives": share("offered", "in need of an alternative"),
        "sentences": counts["sentences"],
        "words": counts["words"],
    }


def ratio(part: float, whole: float, scale: int = 100) -> float | None:
    return round(scale * part / whole, 2) if whole else None


def first_labels(labelled: Labelled) -> Array:
    """For each row, the number of the likeliest label among those that its classes may take."""
    first: Array = np.where(labelled.possible, labelled.probabilities, -1).argmax(axis=1)
    return first


def corrections(session: Session | None, gold: list[Row], found: list[Row]) -> int:
    """How many words an annotator must correct, if each correction is followed by a new parse.

    The annotator reads from the left, and pins the first wrong word and nothing else.
    """
    right = [(word[HEAD], word[DEPREL]) for word in gold]
    arcs = [(word[HEAD], word[DEPREL]) for word in found]
    pins: list[Pin] = []
    while wrong := [word for word, arc in enumerate(arcs) if arc != right[word]]:
        head, label = right[wrong[0]]
        if not session or len(label.split()) != 1:
            break
        try:
            parse = session.parse([*pins, pin := Require(wrong[0] + 1, int(head), label)])
        except (ContradictoryPins, NoAnalysis, TooAmbiguous):
            break
        pins.append(pin)
        arcs = list(zip(map(str, parse.heads), parse.labels, strict=True))
    # Where the parser can do no more, the rest is corrected by hand.
    return len(pins) + len(wrong)


def errors_in_least_confident(doubts: Sequence[tuple[float, bool]]) -> float | None:
    """The share of the wrong words that the `DOUBTFUL` share of all words holds.

    Words that tie at the limit count in proportion, so that a flat confidence scores as chance.

    >>> errors_in_least_confident([(0.1, True), (0.9, True), *[(0.9, False)] * 3])
    50.0
    >>> errors_in_least_confident([(0.9, True), *[(0.9, False)] * 4])
    20.0
    """
    words = Counter(confidence for confidence, _ in doubts)
    errors = Counter(confidence for confidence, wrong in doubts if wrong)
    room, held = DOUBTFUL * len(doubts), 0.0
    for confidence, count in sorted(words.items()):
        read = min(count, room)
        held += errors[confidence] * read / count
        room -= read
    return ratio(held, errors.total())


def _doubts(session: Session, gold: list[Row], counts: Counter[str]) -> list[tuple[float, bool]]:
    try:
        parse = session.parse()
    except (NoAnalysis, TooAmbiguous):
        return []
    doubts = []
    for word, confidence in enumerate(parse.confidence):
        right = int(gold[word][HEAD]), gold[word][DEPREL]
        if wrong := (parse.heads[word], parse.labels[word]) != right:
            offered = [(own.head, own.label) for own in parse.alternatives[word][:OFFERED]]
            counts["in need of an alternative"] += 1
            counts["offered"] += right in offered
        doubts.append((confidence, wrong))
    return doubts


def _compare_labels(trees: list[list[Row]], first: list[str], counts: Counter[str]) -> None:
    labels = iter(first)
    for tree in trees:
        right = [word[DEPREL] == next(labels) for word in tree]
        counts["labelled"] += len(right)
        counts["first"] += sum(right)
        for number in nonprojective([int(word[HEAD]) for word in tree]):
            counts["nonprojective labelled"] += 1
            counts["nonprojective first"] += right[number - 1]


def _compare(gold: list[Row], found: list[Row], counts: Counter[str]) -> None:
    counts["sentences"] += 1
    counts["words"] += len(gold)
    for right, own in zip(gold, found, strict=True):
        attached = own[HEAD] == right[HEAD]
        exact = attached and own[DEPREL] == right[DEPREL]
        counts["upos"] += own[UPOS] == right[UPOS]
        counts["xpos"] += own[XPOS] == right[XPOS]
        counts["feats"] += {*own[FEATS].split("|")} == {*right[FEATS].split("|")}
        counts["lemmas"] += right[LEMMA] in (own[LEMMA], UNSET)
        counts["uas"] += attached
        # As in the CoNLL 2018 shared task, LAS ignores subtypes.
        counts["las"] += attached and own[DEPREL].split(":")[0] == right[DEPREL].split(":")[0]
        counts["las_full"] += exact
        counts["wrong"] += not exact
    right_heads = [int(word[HEAD]) for word in gold]
    heads = [0 if word[HEAD] == UNSET else int(word[HEAD]) for word in found]
    for tree, total, correct in (
        (right_heads, "nonprojective", "recalled"),
        (heads, "found nonprojective", "precise"),
    ):
        for word in nonprojective(tree):
            counts[total] += 1
            counts[correct] += heads[word - 1] == right_heads[word - 1]
