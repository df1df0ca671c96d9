"""Anchors in MISC. `Anchor=4:#↙obj` says that word 4 hosts this displaced word."""

import re

from treebank.conll import structure
from treebank.conll.sentence import DEPREL, FORM, HEAD, MISC, UNSET, Row, Sentence

_ANCHOR = re.compile(r"(?:^|\|)Anchor=([0-9]{1,9}):[^|]*")


def drop_anchor(row: Row) -> None:
    row[MISC] = _ANCHOR.sub("", row[MISC]).removeprefix("|") or UNSET


def drop_stale_anchors(sentence: Sentence, before: Sentence) -> None:
    """Drop, in place, the anchors of `before` that a correction has made untrue.

    An anchor that the correction itself wrote stays.
    """
    words, old = sentence.words, before.words
    marks, old_marks = _marks(words), _marks(old)
    known = {(old[word - 1][FORM], mark) for word, mark in old_marks.items()}
    inherited = {word for word, mark in marks.items() if (words[word - 1][FORM], mark) in known}
    for word in inherited:
        if old_marks.get(word) != marks[word] or _ties(words, word) != _ties(old, word):
            drop_anchor(words[word - 1])
    # Arcs and anchors together must stay a projective tree, whichever word was moved.
    for word in inherited & _out_of_place(words) - _out_of_place(old):
        drop_anchor(words[word - 1])


def _marks(words: list[Row]) -> dict[int, str]:
    found = ((word, _ANCHOR.search(row[MISC])) for word, row in enumerate(words, 1))
    return {word: match[0].removeprefix("|") for word, match in found if match}


def _host(row: Row) -> int | None:
    return int(match[1]) if (match := _ANCHOR.search(row[MISC])) else None


def _ties(words: list[Row], word: int) -> list[str]:
    row = words[word - 1]
    host = _host(row) or 0
    return [row[FORM], row[HEAD], row[DEPREL], *(own[FORM] for own in words[host - 1 : host])]


def _out_of_place(words: list[Row]) -> set[int]:
    """The words whose arc, or anchor if they have one, is in a cycle or is not projective."""
    takers = [_host(row) or (int(row[HEAD]) if row[HEAD].isdecimal() else 0) for row in words]
    takers = [taker if taker <= len(words) else 0 for taker in takers]
    # An arc over a word that has no head yet may still turn out projective.
    crossing = structure.nonprojective(takers) if takers.count(0) == 1 else []
    return set(structure.cycle(takers) or crossing)
