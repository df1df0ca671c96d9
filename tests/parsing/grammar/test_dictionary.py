import pytest

from parsing.library import Parser, Require, read_grammar

GRAMMAR = r"""
    unknown <Open>
    <Open>: [open]
    <Listed>: [listed]
    <Listed> = été, l'eau, both
    both: [own]
    Été: [name]
    v: [(open|listed|own|name)\S]
"""


def labels(word, pins=()):
    session = Parser(grammar=read_grammar(GRAMMAR), strict=True).open([word, "v"])
    return {parse.labels[0] for parse in session.analyses(pins)}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("both", {"own", "listed"}),
        ("new", {"open"}),
        ("ÉTÉ", {"listed"}),
        ("Été", {"name"}),
        ("e\u0301te\u0301", {"listed"}),
        ("L’eau", {"listed"}),
        ("<Listed>", {"listed"}),
    ],
)
def test_a_word_has_the_types_of_its_entry_and_its_classes(word, expected):
    assert labels(word) == expected


def test_a_pinned_class_outranks_the_lists():
    assert labels("both", [Require(1, word_class="Open")]) == {"open"}


def test_a_lower_tier_comes_first_and_a_higher_one_still_counts():
    grammar = read_grammar("v: [S/(a|b)]\ntier 2\nw: [a]\ntier 1\nw: [b]")
    analyses = Parser(grammar=grammar, strict=True).open(["v", "w"]).analyses()
    assert [parse.labels[1] for parse in analyses] == ["b", "a"]
