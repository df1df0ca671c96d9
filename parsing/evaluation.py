"""Scores a parser against gold trees, from their words alone."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from parsing.filling import fill, in_batches
from parsing.pipeline import Parser
from treebank.conll.sentence import DEPREL, FEATS, HEAD, LEMMA, UNSET, UPOS, XPOS, Row, Sentence
from treebank.conll.structure import nonprojective

Scores = dict[str, float | None]


def evaluate(parser: Parser, gold: Iterable[Sentence]) -> Scores:
    """Scores in percent, and None where nothing was there to count. The trees are well formed."""
    counts: Counter[str] = Counter()
    for sentences in in_batches((sentence, len(sentence.rows)) for sentence in gold):
        found = [Sentence([], [row.copy() for row in sentence.words]) for sentence in sentences]
        batch = fill(parser, found)
        first = np.where(batch.possible, batch.probabilities, -1).argmax(axis=1)
        first_labels = (parser.model.labels[label] for label in first[batch.words.is_word])
        counts["fallback"] += int(batch.trees.fallback.sum())
        for sentence, parsed in zip(sentences, found, strict=True):
            words = sentence.words
            _compare(words, parsed.rows, counts)
            counts["label_accuracy"] += sum(word[DEPREL] == next(first_labels) for word in words)

    def share(name: str, whole: str = "words", scale: int = 100) -> float | None:
        return round(scale * counts[name] / counts[whole], 2) if counts[whole] else None

    by_word = ("upos", "xpos", "feats", "lemmas", "uas", "las", "las_full", "label_accuracy")
    return {
        **{name: share(name) for name in by_word},
        "nonprojective_recall": share("recalled", "nonprojective"),
        "nonprojective_precision": share("precise", "found nonprojective"),
        "fallback_share": share("fallback", "sentences"),
        "corrections_per_sentence": share("wrong", "sentences", 1),
        "sentences": counts["sentences"],
        "words": counts["words"],
    }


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
    right_heads, heads = ([int(word[HEAD]) for word in tree] for tree in (gold, found))
    for tree, total, correct in (
        (right_heads, "nonprojective", "recalled"),
        (heads, "found nonprojective", "precise"),
    ):
        for word in nonprojective(tree):
            counts[total] += 1
            counts[correct] += heads[word - 1] == right_heads[word - 1]
