import pytest

from parsing.experiments.folds import deal
from treebank.conll.sentence import Sentence
from treebank.errors import InvalidInput


def sentences(*texts):
    return [Sentence.from_forms(text.split()) for text in texts]


def texts(trees):
    return [tree.spell() for tree in trees]


OTHERS = sentences(*(f"phrase {number}" for number in range(20)))


def test_each_tree_is_scored_once_and_learnt_from_in_every_other_fold():
    folds = deal(OTHERS, 3)
    assert sorted(text for fold in folds for text in texts(fold.scored)) == sorted(texts(OTHERS))
    assert [len(fold.scored) for fold in folds] == [7, 7, 6]
    for fold in folds:
        assert sorted(texts(fold.learnt + fold.scored)) == sorted(texts(OTHERS))


@pytest.mark.parametrize("copy", ["L' été dort .", "l’ ÉTÉ dort", "L'e\u0301te\u0301 dort !"])
def test_no_model_learns_from_a_copy_of_what_it_scores(copy):
    first, second, outside = sentences("L' été dort .", copy, copy)
    folds = deal([first, *OTHERS, second], 4, reference=[outside, *sentences("autre chose")])
    for fold in folds:
        scored = sum(tree is first or tree is second for tree in fold.scored)
        learnt = sum("dort" in text for text in texts(fold.learnt))
        assert (scored, learnt) in [(2, 0), (0, 3)]
        assert "autre chose" in texts(fold.learnt)
    assert [len(fold.scored) for fold in folds] == [6, 6, 5, 5]


def test_marks_alone_and_accents_still_tell_sentences_apart():
    assert len(deal(sentences("...", "?", "a", "à"), 4)) == 4


@pytest.mark.parametrize(
    ("given", "count", "message"),
    [
        (["a", "b", "c", "A"], 4, "there are 3 to score. Add gold trees, or ask for 3 folds."),
        (["a", "a"], 2, r"there is 1 to score. Add gold trees\.$"),
        (["a", "b"], 1, "Ask for 2 to 100 folds, not 1"),
        (["a", "b"], 101, "Ask for 2 to 100 folds"),
    ],
)
def test_too_few_sentences_or_folds_are_refused(given, count, message):
    with pytest.raises(InvalidInput, match=message):
        deal(sentences(*given), count, reference=OTHERS)
