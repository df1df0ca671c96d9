"""Writes the parser's findings into CoNLL-U sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from parsing.pipeline import Batch, Parser
from treebank.conll.sentence import FORM, ID, LEMMA, MISC, UNSET, Sentence

T = TypeVar("T")

# Large enough to hide the cost of a call, and small enough that its features stay in the cache.
WORDS_A_BATCH = 4000
# CoNLL-X's projective heads, which describe the old tree.
_PROJECTIVE = re.compile(r"(?:^|\|)(?:PHead|PDeprel)=[^|]*")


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


def fill(parser: Parser, sentences: Sequence[Sentence]) -> Batch:
    """Predict every column from the forms, in place. Comments, tokens and MISC stay.

    Empty nodes and enhanced dependencies go, since they would contradict the new tree.
    """
    trees = [sentence.words for sentence in sentences]
    batch = parser.analyse([[word[FORM] for word in tree] for tree in trees])
    analyses, labels = parser.model.tagset.analyses, parser.model.labels
    found = zip(
        batch.lemmas,
        batch.analyses.tolist(),
        batch.trees.heads.tolist(),
        batch.trees.labels.tolist(),
        strict=True,
    )
    for sentence, tree in zip(sentences, trees, strict=True):
        next(found)  # the root's row
        for word, (lemma, analysis, head, label) in zip(tree, found, strict=False):
            word[LEMMA:MISC] = lemma, *analyses[analysis], str(head), labels[label], UNSET
            if "PHead=" in word[MISC]:
                word[MISC] = _PROJECTIVE.sub("", word[MISC]).removeprefix("|") or UNSET
        if len(tree) < len(sentence.rows):
            sentence.rows = [row for row in sentence.rows if "." not in row[ID]]
    return batch


def identify(sentence: Sentence, sent_id: str) -> None:
    """Add the two comments that valid CoNLL-U needs, where they are missing."""
    if sentence.metadata("sent_id") is None:
        sentence.comments.append("# sent_id = " + re.sub(r"[^\w.-]+", "_", sent_id))
    if sentence.metadata("text") is None:
        sentence.comments.append(f"# text = {sentence.spell()}")
