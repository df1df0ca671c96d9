"""The chart against a plain enumeration, on seeded random grammars, scores and pins."""

from random import Random

import numpy as np
import pytest

from parsing.chart.spanning import best_tree
from parsing.errors import ContradictoryPins, TooAmbiguous
from parsing.exhaustive import Analyses
from parsing.grammar.dictionary import Dictionary
from parsing.parse import Count
from parsing.parser import Parser
from parsing.pins import Forbid, Pins, Require
from parsing.weaving import Weave
from tests.parsing.chart import oracle
from treebank.conll.structure import nonprojective

CASES_A_SEED = 40


def random_pins(random, length):
    pins = []
    for _ in range(random.choice([0, 0, 1, 2, 3])):
        head, label = random.randint(0, length), random.choice([*oracle.LABELS, "S"])
        given = random.choice([{"head": head}, {"label": label}, {"head": head, "label": label}])
        pins.append(random.choice([Require, Forbid, Forbid])(random.randint(1, length), **given))
    return pins


def obeys(heads, labels, pins):
    return all(
        (pin.head in (None, heads[pin.word - 1]) and pin.label in (None, labels[pin.word - 1]))
        != pin.forbids
        for pin in pins
    )


def cases(seed, longest=5):
    random = Random(seed)
    for _ in range(CASES_A_SEED):
        words = random.choices(oracle.WORDS, k=min(random.randint(1, longest + 2), longest))
        yield oracle.random_grammar(random), words, random_pins(random, len(words))


def compare(seed, longest, refused=None):
    """Returns how many analyses were non-projective. `refused` collects cases past the limits."""
    crossing = 0
    for grammar, words, pins in cases(seed, longest):
        expected = {own for own in oracle.analyses(grammar, words) if obeys(*own, pins)}
        try:
            checked = Pins(pins, len(words))
        except ContradictoryPins:
            assert not expected
            continue
        dictionary, size = Dictionary(grammar), len(words) + 1
        table = np.random.default_rng(seed).normal(size=(size, size, len(dictionary.labels)))
        table = table.astype(np.float32)
        try:
            analyses = Analyses(Weave(dictionary, words, checked, scorer=lambda _, own=table: own))
            found = list(analyses)
        except TooAmbiguous:
            if refused is None:
                raise
            refused.append(grammar)
            continue
        scores = {
            (heads, labels): sum(
                float(table[word, head, dictionary.labels.index(label)])
                for word, (head, label) in enumerate(zip(heads, labels, strict=True), 1)
            )
            for heads, labels in expected
        }

        arcs = [(tuple(parse.heads), tuple(parse.labels)) for parse in found]
        assert arcs == sorted(expected, key=scores.get, reverse=True), (grammar, words, pins)
        assert [parse.score for parse in found] == pytest.approx([scores[own] for own in arcs])
        assert analyses.count() == Count(len(expected))
        crossing += sum(bool(nonprojective(heads)) for heads, _ in arcs)
    return crossing


@pytest.mark.parametrize("seed", range(8))
def test_the_set_count_and_order_of_analyses_are_those_of_enumeration(seed):
    crossing = sum(compare(10 * seed + offset, longest=5) for offset in range(3))
    assert crossing > 20


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_the_same_on_many_longer_sentences(seed):
    refused = []
    assert sum(compare(1000 + 10 * seed + offset, 6, refused) for offset in range(10)) > 0
    assert len(refused) <= 10 * CASES_A_SEED / 100


@pytest.mark.parametrize("seed", range(10))
def test_outside_strict_mode_any_pins_that_a_tree_can_obey_are_obeyed(seed):
    for grammar, words, pins in cases(seed):
        # A label that no pin names is always at hand.
        required = {pin.word: pin.label for pin in pins if pin.label and not pin.forbids}
        labels = [required.get(word, "dep") for word in range(1, len(words) + 1)]
        is_possible = any(obeys(heads, labels, pins) for heads in oracle.trees(len(words)))
        if not is_possible:
            with pytest.raises(ContradictoryPins):
                Parser(grammar=grammar).parse(words, pins)
            continue
        parse = Parser(grammar=grammar).parse(words, pins)
        assert tuple(parse.heads) in oracle.trees(len(words))
        assert obeys(parse.heads, parse.labels, pins), (grammar, words, pins)
        assert not parse.fallback
        licensed = {own for own in oracle.analyses(grammar, words) if obeys(*own, pins)}
        if licensed:
            assert (tuple(parse.heads), tuple(parse.labels)) in licensed
            assert not parse.backoff


@pytest.mark.parametrize("seed", range(5))
def test_shares_are_those_of_the_weighted_trees(seed):
    grammar = oracle.Grammar(words={"w": [_ANY_TREE._replace(heads=(head,)) for head in "Sa"]})
    table = np.random.default_rng(seed).normal(size=(6, 6, 2)).astype(np.float32)
    weave = Weave(Dictionary(grammar), ["w"] * 5, Pins([], 5), scorer=lambda _: table)
    analyses = Analyses(weave)
    parses = list(analyses)
    weights = np.exp([parse.score for parse in parses])
    for word, attachments in enumerate(analyses.attachments()):
        for head, _, share in attachments:
            having = [parse.heads[word] == head for parse in parses]
            assert share == pytest.approx(weights[having].sum() / weights.sum(), abs=1e-5)


_EITHER_SIDE = oracle.Side(anywhere=("a",))
_ANY_TREE = oracle.Type((), _EITHER_SIDE, _EITHER_SIDE)


@pytest.mark.parametrize("length", range(1, 7))
def test_the_spanning_tree_is_the_best_with_one_root(length):
    random, words = np.random.default_rng(length), range(1, length + 1)
    every = np.array(oracle.trees(length))
    for _ in range(100):
        scores = random.normal(size=(length + 1, length + 1)).astype(np.float32)
        assert best_tree(scores) == every[scores[words, every].sum(axis=1).argmax()].tolist()
