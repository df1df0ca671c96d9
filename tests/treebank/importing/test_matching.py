from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treebank.importing.matching import Key, match
from treebank.importing.ordering import GAP, arrange


def keys(text):
    """`id:text` or bare texts; after a slash, something that differs only in the annotation."""
    parts = [item.rpartition(":") for item in text.split()]
    return [Key.of(sent_id, rest.partition("/")[0], sent_id + rest) for sent_id, _, rest in parts]


@pytest.mark.parametrize(
    ("stored", "file", "expected"),
    [
        pytest.param("1:un 2:deux", "2:deux 1:un", [1, 0], id="moved with ids"),
        pytest.param("1:un 2:deux", "1:un 2:autre", [0, 1], id="rewritten under its id"),
        pytest.param("1:un 2:deux", "1:zéro 2:un 3:deux", [None, 0, 1], id="renumbered"),
        pytest.param("1:un 1:deux", "1:deux", [1], id="repeated id"),
        pytest.param("1:oui 2:x", "9:oui 1:oui 2:x", [None, 0, 1], id="same text, new id"),
        pytest.param("1:oui 2:x", "2:x 9:oui", [1, None], id="same text elsewhere"),
        pytest.param("oui/a x y", "x y oui/b", [1, 2, None], id="same text elsewhere, no ids"),
        pytest.param("oui x y", "x y oui", [1, 2, 0], id="moved whole without an id"),
        pytest.param("oui x oui", "x oui", [1, 2], id="twins told apart by order"),
        pytest.param("oui/a oui/b", "oui/b", [1], id="twins told apart by their trees"),
        pytest.param("a lechatdort b", "a neuf lechatdors b", [0, None, 1, 2], id="typo, no id"),
        pytest.param("a lechatdort b", "a ilneige b", [0, None, 2], id="replaced, no id"),
    ],
)
def test_sentences_are_matched(stored, file, expected):
    pairs = match(keys(stored), keys(file))
    assert [pairs.get(index) for index in range(len(expected))] == expected


documents = st.lists(st.sampled_from(["a", "b", "a/x", "1:a", "1:b", "2:a"]), max_size=12).map(
    lambda items: keys(" ".join(items))
)


@given(documents)
def test_unchanged_file_matches_itself_in_place(document):
    assert match(document, document) == {index: index for index in range(len(document))}


@given(documents, documents, st.sampled_from([1, 2, GAP]))
def test_any_file_is_matched_one_to_one_and_placed_in_its_order(stored, file, gap):
    pairs = match(stored, file)
    assert len(set(pairs.values())) == len(pairs)
    before = [index * gap for index in range(len(stored))]
    places, moved = arrange(before, pairs, len(file))
    after = [moved.get(index, position) for index, position in enumerate(before)]
    assert all(left < right for left, right in pairwise(places))
    assert all(places[new] == after[old] for new, old in pairs.items())
    assert len({*places, *after}) == len(stored) + len(file) - len(pairs)


def test_insertion_moves_no_other_sentence():
    places, moved = arrange([0, GAP], {1: 0, 3: 1}, 5)
    assert (places[1], places[3], moved) == (0, GAP, {})
