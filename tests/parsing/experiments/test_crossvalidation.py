import copy
import json

import pytest

from parsing.alpha import Alpha
from parsing.evaluation import evaluate
from parsing.experiments import tables
from parsing.experiments.crossvalidation import crossvalidate
from parsing.experiments.folds import Fold, deal
from parsing.filling import fill
from parsing.parser import Parser
from parsing.pipeline import Pipeline
from tests.parsing.experiments.runs import report
from tests.parsing.held_out import SEEN, UNSEEN, model
from treebank.conll.sentence import DEPREL, FORM, HEAD
from treebank.conll.structure import nonprojective
from treebank.errors import Cancelled


def score(*folds, **options):
    return crossvalidate([Fold(SEEN, own) for own in folds], lambda *_: model(), **options)


def timeless(report):
    rows = [row | {"milliseconds_per_sentence": None} for row in report["table2"]]
    return report | {"table2": rows, "folds": None}


def percent(marks):
    return round(100 * sum(marks) / len(marks), 2)


def is_projective(sentence):
    return not nonprojective([int(word[HEAD]) for word in sentence.words])


def test_the_first_label_scores_as_in_evaluate():
    scores = evaluate(Parser(model()), UNSEEN, thorough=False)
    accuracy = report()["table1"]["memm"]["label_accuracy"]
    assert accuracy["all"] == scores["label_accuracy"]
    assert accuracy["nonprojective"] == scores["nonprojective_label_accuracy"]
    assert (report()["sentences"], report()["words"]) == (scores["sentences"], scores["words"])


def test_tagging_once_gives_the_trees_of_a_parser_set_to_each_alpha():
    for row in report()["table2"]:
        parser = Parser(model(), alpha=Alpha(row["alpha"], row["alpha_long"]))
        assert row["first"].items() <= evaluate(parser, UNSEEN, thorough=False).items()


def test_sentences_and_labels_are_counted_as_by_hand():
    parsed = copy.deepcopy(UNSEEN)
    fill(Parser(model()), parsed)
    pairs = [list(zip(a.words, b.words, strict=True)) for a, b in zip(UNSEEN, parsed, strict=True)]
    right = [all(gold[DEPREL] == own[DEPREL] for gold, own in pair) for pair in pairs]
    kinds = list(zip(right, map(is_projective, UNSEEN), strict=True))
    assert report()["table1"]["tree"]["sentence_accuracy"] == {
        "all": percent(right),
        "projective": percent([own for own, projective in kinds if projective]),
        "nonprojective": percent([own for own, projective in kinds if not projective]),
    }
    words = [word for pair in pairs for word in pair]
    for row in report()["labels"]:
        arcs = [
            a[HEAD : DEPREL + 1] == b[HEAD : DEPREL + 1]
            for a, b in words
            if a[DEPREL] == row["label"]
        ]
        assert (row["words"], row["las_full"]) == (len(arcs), percent(arcs) if arcs else None)


def test_recall_is_that_of_the_labels_that_a_parser_keeps():
    point = report()["figure4"][6]
    forms = [[word[FORM] for word in tree.words] for tree in UNSEEN]
    labelled = Pipeline(model(), alpha=Alpha(point["alpha"])).label(forms)
    rows = labelled.kept[labelled.words.is_word]
    kept = [{model().labels[number] for number in row.nonzero()[0]} for row in rows]
    gold = [word[DEPREL] for tree in UNSEEN for word in tree.words]
    assert point["recall"] == percent([a in b for a, b in zip(gold, kept, strict=True)])
    assert point["labels_per_word"] == round(sum(map(len, kept)) / len(kept), 2)


def test_the_curve_rises_from_the_first_label():
    counts, recalls = zip(*tables.points(report()), strict=True)
    assert (counts[0], recalls[0]) == (1, report()["table1"]["memm"]["label_accuracy"]["all"])
    assert (list(counts), list(recalls)) == (sorted(counts), sorted(recalls))
    assert recalls[-1] > recalls[0]


def test_the_best_tree_beats_the_first_and_gains_from_more_labels():
    rows = [row for row in report()["table2"] if row["alpha_long"] is None]
    assert all(row["first"]["las_full"] < row["best"]["las_full"] for row in rows)
    assert rows[0]["best"]["las_full"] < rows[-1]["best"]["las_full"] < rows[-1]["recall"]


def test_folds_add_up_by_words_and_the_figures_repeat():
    assert timeless(score(UNSEEN[:10], UNSEEN[10:])) == timeless(json.loads(json.dumps(report())))


def test_a_label_that_no_model_saw_is_never_right_and_stays_text():
    gold = copy.deepcopy(UNSEEN[:5])
    for tree in gold:
        for word in tree.words:
            word[DEPREL] = "\x1b[2Jnew"
    found = score(gold)
    assert found["table1"]["memm"]["label_accuracy"]["all"] == found["figure4"][-1]["recall"] == 0
    assert all(row["best"]["las_full"] == 0 < row["best"]["uas"] for row in found["table2"])
    assert found["labels"][0]["precision"] is None
    assert "'\\x1b[2Jnew'" in tables.by_label(found).text()


def test_projective_trees_leave_the_nonprojective_cells_empty():
    found = score(list(filter(is_projective, UNSEEN))[:5])
    assert found["table1"]["memm"]["sentence_accuracy"]["nonprojective"] is None
    assert tables.table1(found).rows[0][3] == "–"
    assert "non-projective" not in tables.plot(found)


@pytest.mark.parametrize("alpha", [Alpha(0.3), Alpha(0.0), Alpha(0.3, 0.5)])
def test_the_alpha_in_use_has_one_row(alpha):
    rows = score(UNSEEN[:3], alpha=alpha)["table2"]
    assert [(row["alpha"], row["alpha_long"]) for row in rows if row["in_use"]] == [alpha]
    assert len({(row["alpha"], row["alpha_long"]) for row in rows}) == len(rows)


def test_each_fold_trains_once_on_its_own_trees_and_progress_can_stop_it():
    folds, learnt, heard = deal(UNSEEN[:9], 3), [], []

    def learn(sentences, progress):
        progress("Training", 0.5)
        learnt.append(sentences)
        return model()

    def listen(step, done):
        heard.append(done)
        if step == "Fold 3 of 3: training":
            raise Cancelled

    with pytest.raises(Cancelled):
        crossvalidate(folds, learn, progress=listen)
    assert learnt == [fold.learnt for fold in folds[:2]]
    assert heard == sorted(set(heard))
    assert 2 / 3 < heard[-1] < 1
