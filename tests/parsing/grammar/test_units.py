import pytest

from parsing.grammar.reading import read
from parsing.grammar.units import Units

GRAMMAR = r"""
    <P>: [circ/prepos]
    <P> = à côté, à côté de, bien que, d'abord, est-ce que, l'
    parce que: [circ/conj]
    blacklist Bien que
"""


@pytest.mark.parametrize(
    ("tokens", "words"),
    [
        ("il part parce que", "il|part|parce que"),
        ("à côté de lui", "à côté de|lui"),
        ("à côté , de", "à côté|,|de"),
        ("À CÔTÉ parce que", "À CÔTÉ|parce que"),
        ("à à côté", "à|à côté"),
        ("parce", "parce"),
        ("d' abord", "d'abord"),
        ("d ’ abord", "d’abord"),
        ("Est -ce que tu", "Est-ce que|tu"),
        ("Est-ce que", "Est-ce que"),
        ("par ce que", "par|ce|que"),
        ("l' eau", "l'|eau"),
        ("sait bien que", "sait|bien|que"),
    ],
)
def test_the_longest_unit_that_is_not_blacklisted_is_joined(tokens, words):
    assert Units(read(GRAMMAR)).join(tokens.split()) == words.split("|")


def test_the_command_parses_a_unit_as_one_word_unless_it_is_blacklisted(grammar_parse):
    grammar = "pomme de terre: [S]\npomme: [S/attr]\nde: [attr/prepos]\nterre: [prepos]\n"
    assert grammar_parse(grammar, "Pomme de terre").column(1) == ["Pomme de terre"]
    assert grammar_parse(grammar + "blacklist pomme de terre", "Pomme de terre").heads == ["0 1 2"]
