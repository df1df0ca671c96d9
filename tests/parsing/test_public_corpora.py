"""Models of public treebanks, on their dev files or on a tenth of their trees."""

from functools import cache

import numpy as np
import pytest
from udtools.validator import Validator

from benchmarks.corpora import blank, load, save, score
from parsing.evaluation import evaluate
from parsing.learning.training import Training
from parsing.parser import Parser
from tests.parsing.chart.test_against_brute_force import obeys
from tests.parsing.held_out import forms_of, pins_of

pytestmark = pytest.mark.long

SEQUOIA, LATIN = "UD_French-Sequoia", "UD_Latin-Perseus"
TREEBANKS = [
    *(SEQUOIA, "SUD_French-Sequoia", "UD_French-ParisStories", LATIN, "UD_English-EWT"),
    *("UD_Arabic-PUD", "UD_Vietnamese-VTB", "NDT-two-annotators"),
]


@cache
def trained(folder):
    """A parser, and trees that it never saw."""
    files = {path.stem.rpartition("-")[2]: path for path in sorted(folder.glob("*.conll*"))}
    seen = load(files.get("train") or next(iter(files.values())))
    if "train" in files and "dev" in files:
        unseen = load(files["dev"])
    else:
        unseen = seen[9::10]
        del seen[9::10]
    return Parser(Training(seen).run()), unseen


@pytest.mark.parametrize("name", TREEBANKS)
def test_the_chart_gives_each_unseen_tree_that_is_pinned(corpora, name):
    parser, unseen = trained(corpora / name)
    assert unseen
    for sentence in unseen:
        parse = parser.parse(forms_of(sentence), pins := pins_of(sentence))
        assert obeys(parse.heads, parse.labels, pins), sentence.comments
        assert not parse.fallback, sentence.comments


def test_confidence_points_to_errors_and_alternatives_mend_them(corpora):
    scores = evaluate(*trained(corpora / SEQUOIA))
    assert scores["errors_in_least_confident"] >= 65
    assert scores["right_among_alternatives"] >= 65


@pytest.mark.parametrize("name", [SEQUOIA, LATIN])
def test_confidence_is_calibrated(corpora, name):
    parser, unseen = trained(corpora / name)
    words = []
    for sentence in unseen:
        parse = parser.parse(forms_of(sentence))
        arcs = zip(pins_of(sentence), parse.heads, parse.labels, parse.confidence, strict=True)
        words += [(sure, (pin.head, pin.label) == (head, label)) for pin, head, label, sure in arcs]
    tenths = np.array_split(np.array(sorted(words, key=lambda own: own[0])), 10)
    assert np.mean([abs(np.subtract(*own.mean(axis=0))) for own in tenths]) < 0.05


def test_latin_gets_nonprojective_arcs_from_the_chart(corpora):
    scores = evaluate(*trained(corpora / LATIN), thorough=False)
    assert scores["nonprojective_recall"] >= 25
    assert scores["nonprojective_precision"] >= 35
    assert scores["fallback_share"] < 1


def test_preannotation_through_the_database_is_accurate_and_valid(bosquet, corpora):
    train, dev = (next((corpora / SEQUOIA).glob(f"*-{own}.conllu")) for own in ("train", "dev"))
    bosquet.run("import_corpus", "p", train, "--as", "gold")
    bosquet.run("import_corpus", "p", save(blank(load(dev)), bosquet.folder / "words.conllu"))
    bosquet.run("train", "p")
    bosquet.run("preannotate", "p")
    proposed = bosquet.folder / "proposed.conllu"
    proposed.write_text(bosquet.run("export_corpus", "p", "--layer", "model").stdout)
    assert score(dev, proposed)["LAS"] >= 87.5
    assert Validator(lang="fr", level=2).validate_files([str(proposed)]).passed()
