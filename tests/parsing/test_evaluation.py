import copy
import io
import json

import pytest
from django.core.management import CommandError, call_command
from udtools import udeval

from parsing.evaluation import corrections, evaluate
from parsing.filling import fill
from parsing.library import Parser, read_grammar
from parsing.training import train
from tests.parsing import held_out
from tests.parsing.held_out import SEEN, UNSEEN, file_of
from tests.samples import CAT, END, UNPARSED, store
from treebank.conll.sentence import DEPREL, FEATS, FORM, HEAD, Sentence
from treebank.conll.structure import nonprojective
from treebank.projects import create_project

SLOW = {"corrections_per_sentence", "errors_in_least_confident", "right_among_alternatives"}


@pytest.fixture(scope="module")
def parser():
    return Parser(held_out.model())


@pytest.fixture(scope="module")
def scores(parser):
    return evaluate(parser, UNSEEN)


@pytest.fixture(scope="module")
def parsed(parser):
    sentences = copy.deepcopy(UNSEEN)
    fill(parser, sentences)
    return sentences


def heads(sentence):
    return [int(word[HEAD]) for word in sentence.words]


def forms(sentence):
    return [word[FORM] for word in sentence.words]


def test_scores_are_those_of_the_official_scorer(scores, parsed):
    files = [udeval.load_conllu(io.StringIO(file_of(own)), "", {}) for own in (UNSEEN, parsed)]
    official = udeval.evaluate(*files)
    names = {"upos": "UPOS", "xpos": "XPOS", "lemmas": "Lemmas", "uas": "UAS", "las": "LAS"}
    for key, name in names.items():
        assert scores[key] == pytest.approx(100 * official[name].f1, abs=0.006), key
    # It compares the universal features alone.
    assert scores["feats"] <= 100 * official["UFeats"].f1 + 0.006
    assert 0 < scores["las_full"] <= scores["las"] < scores["uas"] < 100


def test_only_full_las_minds_subtypes_and_features_have_no_order(parser, parsed):
    gold = copy.deepcopy(parsed)
    for sentence in gold:
        for word in sentence.words:
            word[DEPREL] += ":other"
            word[FEATS] = "|".join(reversed(word[FEATS].split("|")))
    scores = evaluate(parser, gold, thorough=False)
    assert (scores["las"], scores["las_full"], scores["feats"]) == (100, 0, 100)


def test_nonprojective_arcs_are_scored_on_their_heads(scores, parsed):
    pairs = [(heads(gold), heads(found)) for gold, found in zip(UNSEEN, parsed, strict=True)]
    for key, side in ("nonprojective_recall", 0), ("nonprojective_precision", 1):
        right = [own[0][n - 1] == own[1][n - 1] for own in pairs for n in nonprojective(own[side])]
        assert scores[key] == round(100 * sum(right) / len(right), 2)


def test_labels_of_nonprojective_arcs_are_scored_apart(parser, scores):
    gold = copy.deepcopy(UNSEEN)
    for sentence in gold:
        displaced = nonprojective(heads(sentence))
        for number, word in enumerate(sentence.words, 1):
            if number not in displaced:
                word[DEPREL] = "unheard-of"
    spoilt = evaluate(parser, gold, thorough=False)
    assert spoilt["nonprojective_label_accuracy"] == scores["nonprojective_label_accuracy"] > 0
    assert spoilt["label_accuracy"] < 15 < scores["label_accuracy"]


def test_confidence_finds_errors_better_than_chance(scores):
    assert 30 < scores["errors_in_least_confident"] <= 100
    assert 0 < scores["right_among_alternatives"] < 100


@pytest.mark.parametrize(("rank", "share"), [(2, 100), (3, 0)])
def test_three_alternatives_count_and_no_more(parser, rank, share):
    def with_alternative():
        for sentence in UNSEEN:
            parse = parser.parse(forms(sentence))
            gold = Sentence.from_block(parse.conllu())
            for number, word in enumerate(gold.words, 1):
                options = parse.alternatives[number - 1]
                if len(options) > rank and options[rank].head == int(word[HEAD]):
                    word[DEPREL] = options[rank].label
                    yield gold
                    break

    assert evaluate(parser, with_alternative())["right_among_alternatives"] == share


def test_right_trees_need_no_correction_and_have_no_errors_to_find(parser, parsed):
    scores = evaluate(parser, parsed[:10])
    assert scores["las_full"] == 100
    assert [scores[key] for key in sorted(SLOW)] == [0, None, None]


def test_parsing_again_saves_corrections(scores):
    assert 0 < scores["corrections_per_sentence"] < scores["post_edits_per_sentence"]


def test_without_a_session_each_wrong_word_is_a_correction():
    gold = Sentence.from_block(CAT[:-1]).words
    found = copy.deepcopy(gold)
    found[0][HEAD], found[3][DEPREL] = "3", "obj"
    assert corrections(None, gold, found) == 2


def test_a_quick_evaluation_lacks_only_the_slow_measures(parser, scores):
    assert evaluate(parser, UNSEEN, thorough=False) == scores | dict.fromkeys(SLOW)


def test_a_word_that_is_a_space_is_scored(parser):
    gold = Sentence.from_block(CAT[:-1].replace("\tdéjà\t", "\t\u00a0\t"))
    assert evaluate(parser, [gold])["words"] == 5


def test_a_grammar_alone_is_scored_even_where_it_refuses():
    parser = Parser(grammar=read_grammar("Le: [det]\nchat: [det\\nsubj]"), strict=True)
    scores = evaluate(parser, [Sentence.from_block(CAT[:-1])])
    assert scores["las"] < 100
    assert scores["label_accuracy"] is scores["errors_in_least_confident"] is None


def test_the_command(db, tmp_path, capsys):
    def run(content, *options):
        (path := tmp_path / "gold.conllu").write_text(content)
        call_command("evaluate", "grove", path, *options, stdout=(out := io.StringIO()))
        return out.getvalue()

    project = create_project(name="grove", language="fr", user=None)
    with pytest.raises(CommandError, match="no model yet"):
        run(CAT)
    store(project, file_of(SEEN[:20]), gold=True)
    train(project=project, user=None)

    scores = json.loads(run(CAT + END, "--json"))
    assert set(scores) >= {
        *("upos", "uas", "las", "las_full", "label_accuracy", "nonprojective_recall"),
        *("nonprojective_precision", "fallback_share", "corrections_per_sentence"),
    }
    assert (scores["sentences"], scores["words"]) == (2, 10)
    lines = [line.split() for line in run(CAT + END, "--quick").splitlines()]
    assert ["LAS", f"{scores['las']:.2f}"] in lines
    assert ["Corrections", "a", "sentence", "none"] in lines
    assert "was trained on" not in capsys.readouterr().err
    run(file_of(SEEN[18:22]), "--quick")
    assert "was trained on 2 of these sentences" in capsys.readouterr().err
    with pytest.raises(CommandError, match=r"gold\.conllu, line \d+: .* no gold tree"):
        run(CAT + UNPARSED)
    with pytest.raises(CommandError, match=r"gold\.conllu.*no sentence"):
        run("")
