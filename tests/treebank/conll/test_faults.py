from itertools import product

import pytest

from treebank.conll import structure
from treebank.conll.faults import examine


@pytest.mark.parametrize(
    ("heads", "labels", "fault"),
    [
        ("2 0 2", "a b c", ""),
        ("_ _ _", "_ _ _", "no word has a head"),
        ("2 0 _", "a b c", "word 3 has no head"),
        ("2 0 2", "_ b _", "words 1, 3 have no label"),
        ("0 0 2", "a b c", "words 1, 2 are all roots"),
        ("2 3 1", "a b c", "words 1, 2, 3 form a cycle"),
        ("1 0 2", "a b c", "word 1 is its own head"),
        ("2 0 4", "a b c", "word 3 has head 4, which is no word of the sentence"),
    ],
)
def test_fault_names_the_words(heads, labels, fault):
    assert examine(heads.split(), labels.split())[0] == fault


@pytest.mark.parametrize("length", range(1, 6))
def test_one_pass_check_agrees_with_the_definitions(length):
    for heads in product(range(length + 1), repeat=length):
        expected = not structure.cycle(heads) and not structure.nonprojective(heads)
        assert structure.is_projective_tree(heads) == expected, heads
