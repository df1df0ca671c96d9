"""The columns and links that each stage's output adds for the stages after it."""

import numpy as np

from parsing.learning.spelling import digest
from parsing.learning.tagset import Tagset
from parsing.learning.vocabulary import OutsideLexicon
from parsing.learning.words import Array, Words
from treebank.conll.sentence import UNSET

_MIX = np.uint32(2654435761)


def add_vocabulary(words: Words, entries: Array, outside: OutsideLexicon) -> None:
    words.set(listed=outside.look_up(words.columns["form"]))
    words.set(known=entries[:, 0] * words.is_word, usual=entries[:, 1] * words.is_word)


def add_tags(words: Words, tagset: Tagset, analyses: Array, chances: Array) -> None:
    """From each word's best analysis and its probability for each class."""
    analyses = np.where(words.is_word, analyses, len(tagset.analyses))
    words.set(**{name: values[analyses] for name, values in tagset.columns.items()})
    best, runner_up, doubt = _two_best(chances)
    words.set(
        runner_up=np.where(words.is_word & (doubt > 0.1), runner_up + 1, 0),
        sure=np.digitize(chances[words.rows, best], [0.6, 0.8, 0.95, 0.99]),
    )
    _add_neighbours(words)


def add_lemmas(words: Words, lemmas: list[str]) -> None:
    """A treebank without lemmas gets its forms in their place."""
    hashes = np.fromiter(map(digest, lemmas), np.uint32, len(lemmas))
    words.set(lemma=np.where(hashes == digest(UNSET), words.columns["form"], hashes))


def add_sketch(words: Words, heads: Array, odds: Array) -> None:
    """From each word's likeliest heads and their log probabilities. Tags stand in for labels."""
    words.set(label=words.columns["tag"])
    add_tree(words, heads[:, 0])
    head = words.link("head")
    has_rival = words.is_word & (heads[:, 1] >= 0) & (odds[:, 1] > -2.5)
    words.set_links(rival=np.where(has_rival, words.root + heads[:, 1], head))
    words.set(
        head_side=np.where(head == words.root, 2, head < words.rows),
        firm=np.digitize(odds[:, 0], [-0.5, -0.1]),
    )


def add_parse(words: Words, heads: Array, labels: Array) -> None:
    words.set(label=np.where(words.is_word, labels + 1, 0))
    add_tree(words, heads)


def add_labels(words: Words, probabilities: Array) -> None:
    best, runner_up, doubt = _two_best(probabilities)
    words.set(
        label=np.where(words.is_word, best + 1, 0),
        second_label=np.where(doubt > 0.15, runner_up + 1, 0),
    )


def add_tree(words: Words, heads: Array) -> None:
    """From a tree that is probably close to the right one, and the column "label"."""
    columns = words.columns
    head = np.where(words.is_word, words.root + heads, words.root)
    before = words.is_word & (words.rows < head)
    plain = words.is_word & (columns["stop"] == 0) & (head != words.root)

    def first_child(marked: Array) -> Array:
        found = words.root.copy()
        children = words.rows[marked][::-1]
        found[head[children]] = children
        return found

    children = np.zeros(len(words), np.uint32)
    mixed = columns["label"][plain] * _MIX
    np.bitwise_or.at(children, head[plain], np.uint32(1) << (mixed >> 27))
    marks = (columns["preposition"] | columns["subordinator"]) > 0
    words.set(children=children * _MIX)
    words.set_links(
        head=head,
        first=first_child(plain & before),
        marker=np.where(marks, words.rows, first_child(plain & before & marks)),
        auxiliary=first_child(plain & before & (columns["verb"] > 0)),
        subject=first_child(plain & before & (columns["noun"] > 0)),
        complement=first_child(plain & ~before),
    )


def _two_best(probabilities: Array) -> tuple[Array, Array, Array]:
    """The best outcome, the second, and the second's probability."""
    rows = np.arange(len(probabilities))
    best = probabilities.argmax(axis=1)
    others = probabilities.copy()
    others[rows, best] = 0
    runner_up = others.argmax(axis=1)
    return best, runner_up, others[rows, runner_up]


def _add_neighbours(words: Words) -> None:
    """Words beyond the MEMM's windows that say much about a label."""
    verb, noun, finite, stop, preposition, subordinator, conjunction = (
        words.columns[name] > 0
        for name in ("verb", "noun", "finite", "stop", "preposition", "subordinator", "conjunction")
    )
    # These end a run of determiners and modifiers, so they show what introduces a phrase.
    boundary = verb | noun | stop | preposition | subordinator | conjunction
    verb_before, verb_after = words.previous(verb), words.following(verb)
    clause = words.previous(subordinator | conjunction)
    finite_before, finite_after = words.previous(finite), words.following(finite)
    noun_before = words.previous(noun)
    words.set_links(
        opener=words.previous(boundary),
        closer=words.following(boundary),
        verb_before=verb_before,
        verb_after=verb_after,
        noun_before=noun_before,
        clause=clause,
        stop_before=words.previous(stop),
        stop_after=words.following(stop),
    )
    nouns, verbs = np.cumsum(noun), np.cumsum(finite)
    inflection = words.columns["inflection"]
    words.set(
        verb_gap=np.where(verb_before == words.root, 4, np.minimum(nouns - nouns[verb_before], 3)),
        verb_ahead=np.where(verb_after == words.root, 4, np.minimum(nouns[verb_after] - nouns, 3)),
        clause_verbs=np.minimum(verbs - verbs[clause], 2),
        finite_before=np.minimum(verbs[finite_before] - verbs[words.root], 2),
        finite_after=(finite_after != words.root) + 2 * (clause[finite_after] > words.rows),
        agrees_before=(inflection ^ inflection[noun_before]) & 0xFFFFFF == 0,
        agrees_after=(inflection ^ inflection[verb_after]) & 0xFF00 == 0,
    )
