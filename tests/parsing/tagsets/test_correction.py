import pytest

from parsing import tagsets
from parsing.filling import Filling, fill
from parsing.grammar import reading, starters
from parsing.parser import Parser
from parsing.tagsets.classes import Classes
from parsing.tagsets.correction import correct
from parsing.tagsets.table import read
from tests.parsing import held_out
from tests.parsing.trained import column, typed
from treebank.conll.sentence import FEATS, UPOS, XPOS

TABLE = read(
    """class\txpos\tupos\tlabel
N Ntime\tNC\tNOUN
V\tV VS\tVERB AUX
Vimp\tVIMP\tVERB
Aux\tV\tAUX
Expletive\t_\t_
_\tNC\tNOUN
_\tV VS VIMP\tVERB AUX
_\tV\tAUX\taux
"""
)
GRAMMAR = reading.read(
    r"""
<PN>: [pred]
<Det>: [det]
<N>: [det\obj]
<V>: [pred\S/obj?]
<Aux>: [pred\S/aux]
<Vpp>: [aux]
<PN> = il
<Det> = la
<N> = ferme
<V> = ferme, a
<Aux> = a
<Vpp> = dormi
"""
)


@pytest.mark.parametrize(
    ("before", "classes", "frozen", "after", "corrections"),
    [
        ("NOUN NC dep", "Vimp", [], "VERB VIMP", 2),
        ("AUX VS dep", "V", [], "AUX VS", 0),
        ("ADJ ADJ dep", "N Ntime", [], "NOUN NC", 2),
        ("ADJ ADJ dep", "N V", [], "ADJ ADJ", 0),
        ("VERB V dep", "N Expletive", [], "VERB V", 0),
        ("VERB V dep", "N Unlisted", [], "VERB V", 0),
        ("VERB _ dep", "N", [XPOS], "NOUN _", 1),
        ("VERB V dep", "N", [UPOS], "VERB V", 0),
        ("ADJ V dep", "N", [XPOS], "VERB V", 1),
        ("N NC dep", "", [], "NOUN NC", 0),
        ("_ V root", "", [], "VERB V", 0),
        ("_ V aux:pass", "V", [], "AUX V", 0),
    ],
)
def test_a_tag_changes_only_where_there_is_no_doubt(before, classes, frozen, after, corrections):
    upos, xpos, label = before.split()
    (word,) = typed("w", upos=upos, xpos=xpos, deprel=label).rows
    changes = correct(TABLE, word, classes.split(), frozen)
    assert word[UPOS:FEATS] == after.split()
    assert sum(change.is_correction for change in changes) == corrections


@pytest.mark.parametrize(
    ("text", "heads", "labels", "classes"),
    [
        ("Il ferme la ferme", "2 0 4 2", "pred S det obj", "PN V Det N"),
        ("Il a dormi", "2 0 2", "pred S aux", "PN Aux Vpp"),
        ("Il a la dormi", "2 0 4 2", "pred S det obj", "PN V Det -"),
        ("Il a la Ferme", "2 0 4 2", "pred S det obj", "PN V Det -"),
        ("Il ferme tout", "2 0 2", "nsubj root obj", "PN N|V -"),
    ],
)
def test_the_tree_chooses_among_the_classes_of_the_lexicon(text, heads, labels, classes):
    found = Classes(GRAMMAR).in_tree(typed(text, head=heads, deprel=labels).rows)
    assert ["|".join(own) or "-" for own in found] == classes.split()


def test_a_corrected_word_gets_the_features_of_its_new_class_unless_its_tag_is_kept():
    parser = Parser(held_out.model(), reading.read("<N>: [S]\n<N> = dort\nil: [S]"))
    plain, corrected, kept = (typed("Il dort .", upos="_ VERB _") for _ in range(3))
    fill(parser, [plain])
    (derivation,) = fill(parser, [corrected], Filling(table=TABLE)).derivations
    assert (plain.rows[1][UPOS], "VerbForm" in plain.rows[1][FEATS]) == ("VERB", True)
    assert corrected.rows[1][UPOS:FEATS] == ["NOUN", "_"]
    assert ("VerbForm" in corrected.rows[1][FEATS], derivation["corrected_tags"]) == (False, 1)
    (derivation,) = fill(parser, [kept], Filling(["upos"], table=TABLE)).derivations
    assert (kept.rows[1][UPOS], derivation["corrected_tags"]) == ("VERB", 0)


@pytest.mark.parametrize(("keep", "tag"), [((), "VERB"), (("head", "deprel"), "NOUN")])
def test_only_a_checked_tree_overrules_a_tag_that_the_lexicon_allows(keep, tag):
    arcs = {"head": "2 0 4 2", "deprel": "pred S det obj"}
    sentence = typed("Il a la ferme", upos="_ NOUN _ VERB", **arcs)
    fill(Parser(grammar=GRAMMAR), [sentence], Filling(keep, table=TABLE))
    assert column(sentence, UPOS)[1::2] == ["VERB", tag]


def test_the_starter_grammar_alone_tags_the_papers_sentence():
    sentence = typed("Il ferme les yeux , aveuglé .")
    parser = Parser(grammar=reading.read(starters.text("fr")))
    fill(parser, [sentence], Filling(table=read(tagsets.text("fr"))))
    assert column(sentence, XPOS)[:5] == ["CLS", "V", "DET", "NC", "PONCT"]
    assert column(sentence, UPOS)[:5] == ["PRON", "VERB", "DET", "NOUN", "PUNCT"]
