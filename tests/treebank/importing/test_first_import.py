import io

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.samples import CAT, CORPUS, END, GAPPING, UNPARSED, chain, everything, exported, store
from treebank import bulk
from treebank.errors import Cancelled, FileError, Forbidden, InvalidInput, NotFound
from treebank.importing import import_files
from treebank.models import Document, Role, Sentence, Tree


def test_gold_comes_back_byte_for_byte(project):
    result = store(project, CORPUS + GAPPING, gold=True)
    assert (result["sentences"], result["words"], result["notices"]) == (4, 21, [])
    assert exported(project) == exported(project, "source") == CORPUS + GAPPING


def test_draft_is_the_default_and_is_not_gold(project):
    store(project)
    assert (exported(project), exported(project, "current")) == ("", CORPUS)


@pytest.mark.parametrize(
    ("faulty", "why"),
    [
        (UNPARSED, "no word has a head"),
        (CAT.replace("\t3\tnsubj", "\t1\tnsubj"), "words 1, 2 form a cycle"),
        (CAT.replace("\t3\tpunct", "\t0\tpunct"), "words 3, 5 are all roots"),
    ],
)
def test_ill_formed_tree_is_reported_and_kept_as_a_draft(project, faulty, why):
    (notice,) = store(project, END + faulty, gold=True)["notices"]
    assert why in notice
    assert "line 9" in notice
    assert (exported(project), exported(project, "source")) == (END, END + faulty)


def test_repeated_id_is_reported_and_both_sentences_are_kept(project):
    twice = CAT + END.replace("= end", "= cat")
    assert "repeated sent_id" in store(project, twice)["notices"][0]
    assert exported(project, "source") == twice


def test_equal_sentences_in_two_files_stay_apart(project):
    store(project, name="a.conllu")
    store(project, name="b.conllu")
    assert exported(project, "source") == CORPUS + CORPUS


def test_tree_says_who_imported_it(project):
    curator = User.objects.create(username="curator")
    project.memberships.create(user=curator, role=Role.CURATOR)
    store(project, END, user=curator, split="dev", licence="CC0", reference=True)
    tree = Tree.objects.get()
    assert (tree.origin, tree.author, tree.nonprojective) == ("import", curator, 1)
    assert tree.change_set.summary == "Imported a.conllu"
    assert Document.objects.values_list("split", "licence", "reference").get() == (
        "dev",
        "CC0",
        True,
    )


def test_importing_takes_a_curator(project):
    member, outsider = (User.objects.create(username=name) for name in ("member", "outsider"))
    project.memberships.create(user=member, role=Role.ANNOTATOR)
    with pytest.raises(Forbidden):
        store(project, user=member)
    with pytest.raises(NotFound):
        store(project, user=outsider)


def test_fault_in_the_last_file_stores_nothing(project):
    before = everything()
    many = chain("a b") * (2 * bulk.BATCH + 1)
    files = [("a.conllu", io.BytesIO(many.encode())), ("b.conllu", io.BytesIO(b"1\tx\n"))]
    with pytest.raises(FileError, match=r"b\.conllu, line 1"):
        import_files(project=project, files=files, gold=True, user=None)
    assert everything() == before


def test_nothing_shows_before_the_end_and_cancelling_stores_nothing(project):
    before = everything()

    def cancel(step, fraction):
        assert Sentence.objects.exists()
        assert exported(project, "source") == ""
        raise Cancelled

    with pytest.raises(Cancelled):
        store(project, gold=True, progress=cancel)
    assert everything() == before


def test_publishing_a_first_import_touches_no_sentence(project):
    queries = CaptureQueriesContext(connection)
    marks = []
    with queries:
        store(project, gold=True, progress=lambda *_: marks.append(len(queries)))
    publication = " ".join(query["sql"] for query in queries[marks[-1] :])
    assert "published_at" in publication
    assert not any(table in publication for table in ("_pointer", "_move", "_sentence", "_tree"))


def test_two_files_of_one_name_are_refused(project):
    files = [("a.conllu", io.BytesIO(text.encode())) for text in (CAT, END)]
    with pytest.raises(InvalidInput, match=r"2 of the files are named a\.conllu"):
        import_files(project=project, files=files, user=None)


@pytest.mark.parametrize(
    "options",
    [
        {"name": ""},
        {"name": "a\nb"},
        {"name": "x" * 256},
        {"split": "other"},
        {"licence": "x" * 201},
        {"gold": True, "annotator": "first"},
        {"annotator": "two words"},
    ],
)
def test_bad_option_is_refused(project, options):
    with pytest.raises(InvalidInput):
        store(project, **options)
