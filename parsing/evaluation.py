"""Scores a parser against gold trees, from their words alone."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from parsing.errors import NoAnalysis, TooAmbiguous
from parsing.filling import fill, in_batches
from parsing.parser import Parser
from parsing.pins import MOST_WORDS, Pin, Require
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


def evaluate(parser: Parser, gold: Iterable[Sentence]) -> Scores:
    """Scores in percent, and None where nothing was there to count. The trees are well formed."""
    counts: Counter[str] = Counter()
    for sentences in in_batches((sentence, len(sentence.rows)) for sentence in gold):
        trees = [sentence.words for sentence in sentences]
        found = [Sentence.from_forms(word[FORM] for word in tree) for tree in trees]
        filled = fill(parser, found)
        for tree, parsed, derivation in zip(trees, found, filled.derivations, strict=True):
            _compare(tree, parsed.rows, counts)
            counts["fallback"] += derivation["fallback"]
            counts["corrections"] += corrections(parser, tree, parsed.rows)
        if parser.model and (labelled := filled.labelled):
            first = np.where(labelled.possible, labelled.probabilities, -1).argmax(axis=1)
            labels = np.array(parser.model.labels)[first[labelled.words.is_word]]
            counts["labelled"] += len(labels)
            counts["first"] += int((labels == [w[DEPREL] for tree in trees for w in tree]).sum())

    def share(name: str, whole: str = "words", scale: int = 100) -> float | None:
        return round(scale * counts[name] / counts[whole], 2) if counts[whole] else None

    by_word = ("upos", "xpos", "feats", "lemmas", "uas", "las", "las_full")
    return {
        **{name: share(name) for name in by_word},
        "label_accuracy": share("first", "labelled"),
        "nonprojective_recall": share("recalled", "nonprojective"),
        "nonprojective_precision": share("precise", "found nonprojective"),
        "fallback_share": share("fallback", "sentences"),
        "corrections_per_sentence": share("corrections", "sentences", 1),
        "post_edits_per_sentence": share("wrong", "sentences", 1),
        "sentences": counts["sentences"],
        "words": counts["words"],
    }


def corrections(parser: Parser, gold: list[Row], found: list[Row]) -> int:
    """How many words an annotator must correct, if each correction is followed by a new parse.

    The annotator reads from the left, and pins the first wrong word and nothing else.
    """
    right = [(word[HEAD], word[DEPREL]) for word in gold]
    arcs = [(word[HEAD], word[DEPREL]) for word in found]
    session = parser.open([word[FORM] for word in gold]) if len(gold) <= MOST_WORDS else None
    pins: list[Pin] = []
    while wrong := [word for word, arc in enumerate(arcs) if arc != right[word]]:
        head, label = right[wrong[0]]
        if not session or len(label.split()) != 1:
            break
        try:
            parse = session.parse([*pins, pin := Require(wrong[0] + 1, int(head), label)])
        except (NoAnalysis, TooAmbiguous):
            break
        pins.append(pin)
        arcs = list(zip(map(str, parse.heads), parse.labels, strict=True))
    # Where the parser can do no more, the rest is corrected by hand.
    return len(pins) + len(wrong)


def _compare(gold: list[Row], found: list[Row], counts: Counter[str]) -> None:
    counts["sentences"] += 1
    counts["words"] += len(gold)
    for right, own in zip(gold, found, strict=True):
        attached = own[HEAD] == right[HEAD]
        exact = attached and own[DEPREL] == right[DEPREL]
        counts["upos"] += own[UPOS] == right[UPOS]
        counts["xpos"] += own[XPOS] == right[XPOS]
        counts["feats"] += own[FEATS] == right[FEATS]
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
