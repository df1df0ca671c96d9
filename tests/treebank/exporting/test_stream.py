from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.db import connection

from tests.samples import (
    CAT,
    CONLLX,
    CORPUS,
    END,
    GAPPING,
    UNPARSED,
    WIND,
    chain,
    correct,
    exported,
    store,
)
from tests.team import Team
from treebank.errors import InvalidInput, NotFound
from treebank.exporting import export
from treebank.models import Role, Sentence


def test_each_layer_gives_its_own_trees(project):
    store(project, CAT + END)
    correct(project, "advmod", "obl")
    correct(project, "nmod", "iobj", kind="model")
    gold = CAT.replace("advmod", "obl")
    assert exported(project, "gold") == gold
    assert exported(project, "current") == gold + END
    assert exported(project, "source") == CAT + END
    assert exported(project, "model") == END.replace("nmod", "iobj")


def test_gold_says_how_many_it_left_out(project):
    store(project, CORPUS + UNPARSED, gold=True)
    assert export(project=project, user=None).notices == ["Left out 1 sentence with no gold tree."]


def test_reference_document_is_exported_only_by_name(project):
    store(project, CAT, gold=True)
    store(project, END, "outside.conllu", gold=True, reference=True)
    assert exported(project) == CAT
    assert "outside.conllu" in export(project=project, user=None).notices[0]
    assert exported(project, document="outside.conllu") == END


def test_conllx_comes_back_with_its_projective_columns_and_comments(project):
    store(project, CONLLX, "a.conll", gold=True)
    assert exported(project, "source") == exported(project, format="conllx") == CONLLX
    assert "\t_\tPHead=0|PDeprel=ROOT\n" in exported(project)


def test_preannotated_conllx_gets_an_id_and_a_text_only_as_conllu(db):
    team = Team()
    team.upload("old.conll", chain("a b")[:-1])
    Sentence.objects.filter(document__name="old.conll").update(sent_id="x")
    tree = team.propose("x", [2, 0])
    options = {"layer": "model", "document": "old.conll"}
    header = f"# sent_id = old-{tree.sentence_id}\n# text = a b\n"
    assert exported(team.project, **options) == f"{header}{tree.conllu}\n"
    assert exported(team.project, **options, format="conllx") == f"{tree.conllu}\n"
    assert exported(team.project, "current", document="old.conll") == chain("a b")


def test_conversion_to_conllx_is_valid_and_says_what_it_lost(project):
    store(project, WIND + GAPPING + CAT.replace("\tchat", "\tchat noir"), gold=True)
    result = export(project=project, format="conllx", user=None)
    rows = [line.split("\t") for line in "".join(result.chunks()).split("\n") if line]
    assert len(rows) == 16
    assert all(row[0].isdigit() and row[8:] == ["_", "_"] and " " not in row[1] for row in rows)
    for lost in "comments", "multi-word", "empty nodes", "enhanced", "MISC", "spaces":
        assert lost in result.notices[0]


@pytest.mark.parametrize(
    ("options", "error", "hint"),
    [
        ({"document": "b"}, NotFound, "a.conllu"),
        ({"annotator": "second"}, NotFound, "first"),
        ({"layer": "silver"}, InvalidInput, "gold"),
        ({"format": "xml"}, InvalidInput, "conllx"),
    ],
)
def test_wrong_choice_is_refused_before_streaming(project, options, error, hint):
    store(project, annotator="first")
    with pytest.raises(error, match=hint):
        export(project=project, user=None, **options)


def test_annotator_exports_only_their_own_work(project):
    store(project, annotator="first")
    store(project, annotator="second")
    first = User.objects.get(username="first")
    assert exported(project, annotator="first", user=first) == CORPUS
    with pytest.raises(NotFound, match=r"annotators: first\.$"):
        exported(project, annotator="second", user=first)
    project.memberships.filter(user=first).update(role=Role.CURATOR)
    assert exported(project, annotator="second", user=first) == CORPUS
    with pytest.raises(NotFound):
        exported(project, user=User.objects.create(username="outsider"))


@pytest.mark.django_db(transaction=True)
def test_export_is_one_state_of_the_project(project):
    many = chain("a b") * 2500
    store(project, many, gold=True)
    store(project, CAT, "b.conllu", gold=True)

    def edit():
        correct(project, "advmod", "obl")
        connection.close()

    chunks = export(project=project, user=None).chunks()
    first = next(chunks)
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(edit).result()
    assert first + "".join(chunks) == many + CAT
    assert "\tobl" in exported(project)
