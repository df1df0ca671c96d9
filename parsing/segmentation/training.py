"""Learns where a treebank departs from the rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from parsing.learning.words import Array
from parsing.segmentation.atoms import LETTERS, Atoms, Splitter
from parsing.segmentation.decision import Decision
from parsing.segmentation.familiarity import Familiarity
from parsing.segmentation.gold import Gold
from parsing.segmentation.languages import guess_language
from parsing.segmentation.rules import PLAIN, Gap
from parsing.segmentation.segmenter import Segmenter, token_question
from parsing.segmentation.tokens import Tokens, fold
from treebank.conll.sentence import Sentence

GAP_PENALTY, END_PENALTY, CONTRACTION_PENALTY = 1.0, 0.7, 2.0
# A kind of gap that departs from the rules less often than this is not worth asking about.
RARE = 0.004
LONGEST_CLITIC = 6
CAUTION, MOST_CAUTION = 300, 3.0


def train(sentences: Sequence[Sentence], language: str) -> Segmenter:
    gold = Gold(sentences)
    segmenter = Segmenter.for_language(language or guess_language(gold.text))
    if not gold.text:
        return segmenter
    segmenter.familiarity, held_out = gold.familiarity()
    contractions = _learn_tokens(segmenter, gold, held_out)
    tokens = Tokens(gold.text, gold.starts, gold.ends, segmenter.rules.role, held_out)

    is_open = tokens.may_end & ~tokens.broken & ~tokens.ruled
    segmenter.possible_ends = _doubtful(tokens.kinds[is_open], gold.firsts[is_open])
    # A few trees come from one text, whose lists and headings say little of the next.
    segmenter.caution = min(CAUTION / int(gold.firsts.sum()), MOST_CAUTION)
    question = tokens.ends_question(segmenter.possible_ends)
    segmenter.ends_sentence = Decision.train(question, gold.firsts, END_PENALTY)

    _learn_contractions(segmenter, gold, tokens, contractions)
    return segmenter


def _learn_tokens(segmenter: Segmenter, gold: Gold, familiarity: Familiarity) -> list[int]:
    """Returns the multi-word tokens that cannot be had by cutting between atoms."""
    inner = {token: gold.inner_cuts(token) for token in gold.words}
    cuts = np.array([*gold.starts.tolist(), *(at for own in inner.values() for at in own)])
    atoms = Atoms(gold.text, Splitter(segmenter.rules, [], []))
    prefixes, suffixes = _clitics(gold.text, np.setdiff1d(cuts, atoms.starts))
    if prefixes or suffixes:
        segmenter.prefixes, segmenter.suffixes = prefixes, suffixes
        atoms = Atoms(gold.text, Splitter(segmenter.rules, prefixes, suffixes))
    words, tokens = np.isin(atoms.starts, cuts), np.isin(atoms.starts, gold.starts)

    segmenter.inner_spaces = _doubtful(atoms.kinds[atoms.spaced], ~words[atoms.spaced])
    question = atoms.question(segmenter.inner_spaces, familiarity)
    # Where spacing is guessed, the rules are seen only when they are wrong to cut at a mark:
    # "e-mail" stays as it was, but "well - known" no longer shows what was right to cut.
    as_written = gold.as_written[np.searchsorted(gold.starts, atoms.starts, "right") - 1]
    marks = np.array([form in ("-", "/") for form in atoms.forms])
    biased = ~as_written & (marks | np.roll(marks, 1)) & (atoms.ruled == Gap.TOKENS)
    segmenter.ends_word = Decision.train(question.at(~biased), words, GAP_PENALTY)
    question = token_question(atoms, question, words).at(as_written)
    segmenter.ends_token = Decision.train(question, tokens, GAP_PENALTY)
    possible = set(atoms.starts.tolist())
    return [token for token, own in inner.items() if not own or not possible.issuperset(own)]


def _clitics(text: str, cuts: Array) -> tuple[list[str], list[str]]:
    """Prefixes and suffixes: of the letters on each side of a cut, those that recur more."""
    letters = re.compile(LETTERS)
    sides = []
    for at in cuts.tolist():
        before, after = text[max(at - 40, 0) : at], text[at : at + 40]
        first = letters.match(before[::-1].translate(PLAIN))
        second = letters.match(after.translate(PLAIN))
        if first and second:
            sides.append((before[-first.end() :].lower(), after[: second.end()].lower()))
    lefts, rights = Counter(left for left, _ in sides), Counter(right for _, right in sides)
    prefixes, suffixes = set(), set()
    for left, right in sides:
        if (lefts[left], -len(left)) > (rights[right], -len(right)):
            prefixes.add(left)
        else:
            suffixes.add(right)
    return (
        sorted(each for each in prefixes if lefts[each] > 1 and len(each) <= LONGEST_CLITIC),
        sorted(each for each in suffixes if rights[each] > 1 and len(each) <= LONGEST_CLITIC),
    )


def _doubtful(kinds: Array, departs: Array) -> Array:
    distinct, numbers = np.unique(kinds, return_inverse=True)
    doubtful: Array = distinct[np.bincount(numbers, departs) > RARE * np.bincount(numbers)]
    return doubtful


def _learn_contractions(
    segmenter: Segmenter, gold: Gold, tokens: Tokens, contractions: list[int]
) -> None:
    if not gold.words:
        # Then its contractions are either one word or, as in CoNLL-X, already spelt out.
        question = tokens.contractions_question(
            segmenter.contractions, segmenter.rules, gold.firsts
        )
        pairs = Counter(pairwise(map(fold, gold.forms)))
        spelt = sum(pairs[words[0], words[1]] for words in segmenter.contractions.values())
        if (question.prior > 0).sum() > max(spelt, 4):
            segmenter.contractions = {}
        return
    readings: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for token in contractions:
        if " " not in gold.forms[token] and all(gold.words[token]):
            readings[fold(gold.forms[token])][tuple(map(str.lower, gold.words[token]))] += 1
    for form, counts in readings.items():
        segmenter.contractions[form] = list(counts.most_common(1)[0][0])
    question = tokens.contractions_question(segmenter.contractions, segmenter.rules, gold.firsts)
    # A sentence that has lost its spacing has lost its contractions too.
    question = question.at(gold.as_written)
    truth = np.isin(tokens.rows, list(gold.words))
    segmenter.is_contraction = Decision.train(question, truth, CONTRACTION_PENALTY)
