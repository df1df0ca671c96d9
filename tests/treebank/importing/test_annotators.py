import io
import re

import pytest
from django.contrib.auth.models import User

from tests.samples import (
    CAT,
    CORPUS,
    END,
    UNPARSED,
    WIND,
    chain,
    correct,
    everything,
    exported,
    store,
)
from treebank.errors import FileError, Forbidden, InvalidInput
from treebank.importing import import_files
from treebank.models import Document, Pointer, Role, Sentence

WORK = CORPUS.replace("advmod", "obl")


@pytest.mark.parametrize("name", ["a.conllu", "other.conllu"])
def test_trees_become_the_annotators_and_nobody_elses(project, name):
    store(project, gold=True)
    store(project, WORK, name, annotator="first")
    assert exported(project, annotator="first") == WORK
    assert exported(project) == exported(project, "source") == CORPUS
    assert Document.objects.count() == 1


def test_account_without_a_login_and_missing_sentences_are_made(project):
    store(project, annotator="first")
    account = User.objects.get()
    assert not account.has_usable_password()
    assert project.memberships.get(user=account).role == Role.ANNOTATOR
    assert {p.tree.author for p in Pointer.objects.filter(layer__annotator=account)} == {account}
    assert (exported(project, annotator="first"), exported(project)) == (CORPUS, "")


def test_new_sentence_takes_its_place_in_the_document_of_that_name(project):
    store(project, CAT + END)
    store(project, CORPUS, annotator="first")
    source = exported(project, "source")
    assert source.startswith(CAT)
    assert source.endswith(END)
    assert re.findall("sent_id.*", source) == re.findall("sent_id.*", CORPUS)


def test_source_of_a_new_sentence_does_not_give_the_annotators_tree_away(project):
    work = (
        "# text = Il dort\n1\tIl\til\tPRON\tCL\tPerson=3\t2\tnsubj\t2:nsubj\tAnchor=2|Start=0\n"
        "1.1\test\t_\t_\t_\t_\t_\t_\t2:aux\t_\n2\tdort\t_\tVERB\t_\t_\t0\troot\t0:root\t_\n\n"
    )
    store(project, work, annotator="first")
    blank = "\t_" * 7
    bare = f"# text = Il dort\n1\tIl{blank}\tStart=0\n2\tdort{blank}\t_\n\n"
    assert (exported(project, "source"), exported(project, annotator="first")) == (bare, work)
    store(project, work, gold=True)
    assert exported(project) == work


def test_work_without_ids_is_matched_by_text_and_order(project):
    file = chain("oui") + chain("le chat dort") + chain("oui")
    store(project, "# 12 s\n" + file, "first.conll", annotator="first")
    store(project, file.replace("dep", "x"), "second.conll", annotator="second")
    assert Sentence.objects.count() == 3
    assert exported(project, annotator="second") == file.replace("dep", "x")


@pytest.mark.parametrize("ids", [(None, None, None), ("2", "1", "3")])
def test_chance_text_or_id_does_not_match_another_document(project, ids):
    store(project, chain("oui", ids[0] and "1") + chain("il neige", ids[0] and "2"))
    other = "".join(map(chain, ["oui", "quel vent", "on part"], ids))
    assert store(project, other, "b.conllu", annotator="first")["added"] == 3


def test_one_file_may_span_documents(project):
    store(project, CAT + WIND, "a.conllu")
    store(project, END + UNPARSED, "b.conllu")
    assert store(project, WIND + END, "c.conllu", annotator="first")["added"] == 0
    assert exported(project, annotator="first") == WIND + END


def test_other_segmentation_is_a_version_that_only_its_author_has(project):
    store(project, chain("pomme de terre", "1"))
    store(project, chain("pommede terre", "1"), annotator="first")
    source, work = (pointer.tree.version for pointer in Pointer.objects.order_by("pk"))
    assert (work.parent, work.length, source.length) == (source, 2, 3)


def test_same_work_again_changes_nothing_and_spares_later_edits(project):
    store(project, annotator="first")
    correct(project, "advmod", "obl", kind="annotator", annotator=User.objects.get())
    before = everything()
    store(project, annotator="first")
    assert everything() == before


def test_failed_import_leaves_no_account(project):
    before = everything()
    with pytest.raises(FileError):
        store(project, CAT + "1\tx\n", annotator="first")
    assert everything() == before


def test_two_files_cannot_give_one_sentence_two_trees(project):
    store(project)
    files = [(name, io.BytesIO(WORK.encode())) for name in ("b.conllu", "c.conllu")]
    with pytest.raises(InvalidInput, match="repeats sentences"):
        import_files(project=project, files=files, annotator="first", user=None)


def test_curator_cannot_let_an_outsider_in_by_naming_them(project):
    curator = User.objects.create(username="curator")
    User.objects.create(username="outsider")
    project.memberships.create(user=curator, role=Role.CURATOR)
    with pytest.raises(Forbidden):
        store(project, annotator="outsider", user=curator)
