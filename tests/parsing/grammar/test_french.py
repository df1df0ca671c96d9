"""The starter grammar of French."""

from pathlib import Path

import pytest

from parsing.grammar import starters
from parsing.grammar.types import DUAL
from parsing.grammar.units import Units
from parsing.library import NoAnalysis, Parser, read_grammar
from treebank.errors import NotFound

AMBIGUOUS = "ambiguous with its labels"


def examples():
    text = Path(__file__).with_name("french.txt").read_text(encoding="utf-8")
    for section in text.split("\n= ")[1:]:
        topic, *lines = section.strip().splitlines()
        for sentence, arcs in zip(lines[::2], lines[1::2], strict=True):
            heads, labels = zip(*(arc.split(":") for arc in arcs.split()), strict=True)
            yield pytest.param(topic, sentence, [*map(int, heads)], labels, id=sentence)


@pytest.fixture(scope="module")
def french():
    return Parser(grammar=read_grammar(starters.text("fr")), strict=True)


@pytest.fixture(scope="module")
def open_sentence(french):
    units = Units(french.grammar)
    return lambda sentence: french.open(units.join(sentence.split()))


@pytest.mark.parametrize(("topic", "sentence", "heads", "labels"), list(examples()))
def test_its_labels_give_a_sentence_its_tree(open_sentence, topic, sentence, heads, labels):
    analyses = open_sentence(sentence).analyses(labels=[[label] for label in labels])
    found = [parse.heads for parse in analyses]
    assert found.index(heads) == (topic == AMBIGUOUS)


@pytest.mark.parametrize(
    ("sentence", "labels", "heads", "counts"),
    [
        (
            "Il ferme les yeux , aveuglé .",
            "pred S det a-obj @cm modif @fs",
            "2 0 4 2 6 1 2",
            (19, 2),
        ),
        ("Y avez -vous pensé ?", "clit-3d-obj S pred aux @fs", "4 0 2 2 2", (6, 1)),
    ],
)
def test_labels_cut_the_analyses_of_the_papers_sentences(
    grammar_parse, sentence, labels, heads, counts
):
    free = grammar_parse(starters.text("fr"), sentence)
    chosen = grammar_parse(starters.text("fr"), sentence, "--labels", labels)
    assert (free.heads[0], free.labels[0]) == (chosen.heads[0], chosen.labels[0]) == (heads, labels)
    assert (len(free.heads), len(chosen.heads)) == counts


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Elle lui la a donnée .", "Elle la lui a donnée ."),
        ("Il le me prête .", "Il me le prête ."),
        ("Il lui le donne .", "Il le lui donne ."),
        ("Je en lui ai parlé .", "Je lui en ai parlé ."),
        ("Il le ne mange pas .", "Il ne le mange pas ."),
        ("Il a le mangé .", "Il l' a mangé ."),
        ("Je le veux manger .", "Je veux le manger ."),
        ("Il le regarde Paul .", "Il regarde Paul ."),
        ("Il dort Paul .", "Il voit Paul ."),
        ("Il ne pas dort .", "Il ne dort pas ."),
        ("Chat le dort .", "Le chat dort ."),
        ("Le le chat dort .", "Le chat dort ."),
        ("Il il dort .", "Il dort ."),
        ("Dort il ?", "Dort -il ?"),
        ("-il dort .", "Il dort ."),
        ("Il a mange .", "Il a mangé ."),
        ("Il veut dort .", "Il veut dormir ."),
        ("Il dort et .", "Il dort et rit ."),
        ("Il parle avec .", "Il parle avec moi ."),
        ("Marie est grande que Paul .", "Marie est aussi grande que Paul ."),
        ("Le chat Paul voit dort .", "Le chat que Paul voit dort ."),
        ("Je crois que .", "Je crois que tu dors ."),
        ("Il dort . la nuit", "Il dort la nuit ."),
        ("Il mange très .", "Il mange très vite ."),
    ],
)
def test_an_ungrammatical_sentence_is_refused_and_its_mended_form_is_not(
    open_sentence, wrong, right
):
    with pytest.raises(NoAnalysis):
        open_sentence(wrong).parse()
    assert open_sentence(right).count().number


def test_every_label_has_a_gloss(french):
    assert sorted(french.grammar.glosses) == french.dictionary.labels


def test_every_name_is_both_given_and_taken_and_every_class_has_words(french):
    types = french.grammar.types()
    given = {head for own in types for head in own.heads}
    assert given == {"S"}.union(*(own.left.names | own.right.names for own in types))
    valencies = {(valency.arrow, valency.name) for own in types for valency in own.potential}
    assert valencies == {(DUAL[arrow], name) for arrow, name in valencies}
    assert set(french.grammar.classes) == set(french.grammar.members)


def test_an_unknown_starter_is_answered_with_those_that_exist():
    with pytest.raises(NotFound, match="Choose among: fr"):
        starters.text("../fr")


def test_a_unit_that_was_left_in_pieces_still_parses(french):
    labels = [[label] for label in ["pred", "S", "circ", "compos", "pred", "conj"]]
    session = french.open(["Il", "rit", "parce", "que", "tu", "dors"])
    assert session.parse(labels=labels).heads == [2, 0, 2, 3, 6, 4]


def test_a_sentence_with_too_many_arcs_gets_a_spanning_tree_outside_strict_mode(french):
    assert Parser(grammar=french.grammar).parse(["chat"] * 300).fallback
