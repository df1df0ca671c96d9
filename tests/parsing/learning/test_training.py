import pytest

from parsing.learning.training import Training
from parsing.parser import Parser
from tests.parsing.held_out import SEEN, UNSEEN, forms_of
from treebank.conll.sentence import HEAD, LEMMA, UNSET, Sentence


@pytest.mark.parametrize(("untagged", "gaps"), [(40, {False}), (60, {True})])
def test_empty_cells_are_predicted_only_where_every_tree_has_them(untagged, gaps):
    trees = [Sentence.from_block(sentence.block()) for sentence in SEEN[:60]]
    for word in (word for tree in trees[:untagged] for word in tree.words):
        word[LEMMA:HEAD] = [UNSET] * (HEAD - LEMMA)
    parser = Parser(Training(trees).run())
    parses = [parser.parse(forms_of(sentence)) for sentence in [*SEEN[:20], *UNSEEN[:20]]]
    assert {lemma == UNSET for parse in parses for lemma in parse.lemmas} == gaps
    assert {upos == UNSET for parse in parses for upos, _, _ in parse.tags} == gaps
