"""Why a sentence's arcs are no well-formed tree."""

from collections.abc import Sequence
from functools import lru_cache

from treebank.conll import structure
from treebank.conll.sentence import DEPREL, HEAD, UNSET, Sentence


def fault(sentence: Sentence) -> str:
    """Empty for a tree with one root in which every word has a head and a label."""
    words = sentence.words
    return examine([word[HEAD] for word in words], [word[DEPREL] for word in words])[0]


def examine(heads: Sequence[str], labels: Sequence[str]) -> tuple[str, int]:
    """The fault of these HEAD and DEPREL columns and, if none, their non-projective arcs.

    >>> examine(["2", "1", "0"], ["det", "nsubj", "root"])
    ('words 1, 2 form a cycle', 0)
    """
    if UNSET in heads:
        return _lacking(heads, "head"), 0
    known = places(len(heads))
    try:
        numbers = list(map(known.__getitem__, heads))
    except KeyError as error:
        head = error.args[0]
        return f"word {heads.index(head) + 1} has head {head}, which is no word of the sentence", 0
    if numbers.count(0) > 1:
        return f"{_words([n for n, head in enumerate(numbers, 1) if not head])} are all roots", 0
    crossing = 0
    if not structure.is_projective_tree(numbers):
        if cycle := structure.cycle(numbers):
            return f"{_words(cycle)} {'form a cycle' if cycle[1:] else 'is its own head'}", 0
        crossing = len(structure.nonprojective(numbers))
    if UNSET in labels:
        return _lacking(labels, "label"), 0
    return "", crossing


@lru_cache(maxsize=256)
def places(length: int) -> dict[str, int]:
    """Each way to write a head in a sentence of `length` words. `int` would take 07 and ٧ too."""
    return {str(number): number for number in range(length + 1)}


def _lacking(column: Sequence[str], what: str) -> str:
    words = [number for number, cell in enumerate(column, 1) if cell == UNSET]
    if len(words) == len(column):
        return f"no word has a {what}"
    return f"{_words(words)} {'have' if words[1:] else 'has'} no {what}"


def _words(numbers: list[int]) -> str:
    shown = ", ".join(map(str, numbers[:10])) + ("…" if numbers[10:] else "")
    return f"words {shown}" if numbers[1:] else f"word {shown}"
