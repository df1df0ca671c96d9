import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.samples import (
    CAT,
    CONLLX,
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
from treebank.changes import change, move
from treebank.conflicts import settle
from treebank.errors import FileError, InvalidInput, StaleRevision
from treebank.exporting import export_folder
from treebank.importing import import_files
from treebank.models import Conflict, Document, Pointer, Sentence, Tree
from treebank.projects import create_project, layer_of

OURS = CORPUS.replace("advmod", "ours")
THEIRS = CORPUS.replace("advmod", "theirs")


@pytest.fixture
def gold(project):
    store(project, gold=True)
    return project


@pytest.fixture
def contested(gold):
    correct(gold, "advmod", "ours")
    store(gold, THEIRS, gold=True)
    return gold


def gold_tree(sent_id="cat"):
    return Pointer.objects.get(layer__kind="gold", sentence__sent_id=sent_id).tree


def open_conflicts():
    return list(Conflict.objects.unsettled().values_list("reason", flat=True))


@pytest.mark.parametrize("as_gold", [False, True])
def test_unchanged_file_changes_nothing(gold, as_gold):
    correct(gold, "advmod", "ours")
    before = everything()
    assert store(gold, gold=as_gold)["unchanged"] == 3
    assert everything() == before


def test_importing_a_draft_again_as_gold_promotes_it(project):
    store(project, CORPUS + UNPARSED)
    store(project, CORPUS + UNPARSED, gold=True)
    assert (exported(project), Tree.objects.count()) == (CORPUS, 4)


def test_revoked_tree_is_not_promoted_again(gold):
    tree = gold_tree()
    with change(project=gold, kind="revoke", author=None) as cs:
        move(cs, layer_of(gold, "gold"), [(tree.sentence_id, tree.pk, None)])
    assert "revoked" in store(gold, gold=True)["notices"][0]
    assert exported(gold) == WIND + END
    store(gold, THEIRS, gold=True)
    assert exported(gold) == THEIRS


def test_marks_change_only_when_given(project):
    store(project, split="test", licence="CC0", reference=True)
    store(project, reference=False)
    marks = Document.objects.values_list("split", "licence", "reference")
    assert marks.get() == ("test", "CC0", False)


def test_outside_change_is_a_revision(gold):
    first = gold_tree()
    assert store(gold, THEIRS, gold=True)["revised"] == 1
    assert exported(gold) == exported(gold, "source") == THEIRS
    assert (gold_tree().parent, gold_tree().version) == (first, first.version)


def test_outside_change_can_be_undone_outside(gold):
    store(gold, THEIRS, gold=True)
    store(gold, CORPUS, gold=True)
    assert (exported(gold), open_conflicts()) == (CORPUS, [])


@pytest.mark.parametrize(("old", "new", "kept"), [("neige", "neigea", 0), ("Il\t_", "Il\til", 1)])
def test_proposal_lasts_as_long_as_the_words_do(project, old, new, kept):
    store(project, UNPARSED)
    proposal = correct(project, "neige\t_", "neige\tneiger", kind="model")
    store(project, UNPARSED.replace(old, new))
    version = Pointer.objects.get(layer__kind="source").tree.version
    assert proposal.version == (version if kept else version.parent)
    assert Pointer.objects.filter(layer__kind="model").count() == kept


@pytest.mark.parametrize("as_gold", [False, True])
def test_own_export_is_no_outside_change(gold, as_gold):
    correct(gold, "advmod", "ours")
    trees = Tree.objects.count()
    assert store(gold, exported(gold), gold=as_gold)["unchanged"] == 3
    assert (Tree.objects.count(), open_conflicts()) == (trees, [])
    assert exported(gold, "source") == OURS


def test_stale_export_never_reverts_newer_gold(gold):
    correct(gold, "advmod", "older")
    stale = exported(gold)
    correct(gold, "older", "ours")
    for file in stale, OURS, stale, CORPUS:
        store(gold, file, gold=True)
        assert (exported(gold), open_conflicts()) == (OURS, [])
    assert "the newer one stays" in store(gold, stale, gold=True)["notices"][0]


def test_stale_export_does_not_revert_a_later_outside_change(gold, tmp_path):
    correct(gold, "advmod", "ours")
    export_folder(project=gold, folder=tmp_path, user=None)
    edited = OURS.replace("\tobl", "\tobl:arg")
    store(gold, edited, gold=True)
    store(gold, (tmp_path / "a.conllu").read_bytes(), gold=True)
    assert (exported(gold), open_conflicts()) == (edited, [])


def test_exported_proposal_does_not_displace_gold(project):
    store(project, CAT)
    correct(project, "advmod", "guess", kind="model")
    proposal = exported(project, "model")
    correct(project, "advmod", "ours")
    store(project, proposal, gold=True)
    assert (exported(project), open_conflicts()) == (CAT.replace("advmod", "ours"), [])


def test_our_change_with_further_edits_is_an_outside_change_only(gold):
    ours = correct(gold, "advmod", "ours")
    both = OURS.replace("dormir", "sommeiller")
    store(gold, both, gold=True)
    assert (exported(gold), open_conflicts(), gold_tree().parent) == (both, [], ours)


@pytest.mark.parametrize("written_back", [False, True])
def test_edit_of_our_tree_is_known_as_such_if_we_wrote_it_there(project, tmp_path, written_back):
    store(project, UNPARSED)
    (tmp_path / "a.conllu").write_text(UNPARSED)
    correct(
        project,
        "_\t_\t_\t_\n2\tneige\t_\t_\t_\t_\t_\t_",
        "2\tnsubj\t_\t_\n2\tneige\t_\t_\t_\t_\t0\troot",
    )
    if written_back:
        export_folder(project=project, folder=tmp_path, user=None)
    store(project, exported(project).replace("nsubj", "expl"), gold=True)
    assert ("expl" in exported(project)) == written_back
    assert open_conflicts() == ([] if written_back else ["both"])


@pytest.mark.parametrize("file", [THEIRS, CORPUS.replace("dormir", "sommeiller")])
def test_change_on_both_sides_is_one_conflict_and_gold_stays(gold, file):
    correct(gold, "advmod", "ours")
    for _ in range(2):
        assert "changed both" in store(gold, file, gold=True)["notices"][0]
        assert (exported(gold), exported(gold, "source")) == (OURS, file)
        assert Conflict.objects.count() == 1


@pytest.mark.parametrize(("keep", "expected"), [("ours", OURS), ("theirs", THEIRS)])
def test_settled_conflict_stays_settled(contested, keep, expected):
    conflict = Conflict.objects.get()
    settle(conflict=conflict, keep=keep, user=None)
    store(contested, THEIRS, gold=True)
    assert (exported(contested), open_conflicts()) == (expected, [])
    with pytest.raises(StaleRevision, match="already settled"):
        settle(conflict=conflict, keep="theirs", user=None)


def test_settling_does_not_overwrite_a_later_correction(contested):
    correct(contested, "\tours", "\tlater")
    with pytest.raises(StaleRevision, match="has changed since"):
        settle(conflict=Conflict.objects.get(), keep="theirs", user=None)
    store(contested, THEIRS, gold=True)
    assert "later" in Conflict.objects.unsettled().get().ours.conllu


def test_newer_file_supersedes_its_conflict(contested):
    store(contested, THEIRS.replace("theirs", "again"), gold=True)
    assert "again" in Conflict.objects.unsettled().get().theirs.conllu
    store(contested, OURS)
    assert (exported(contested), open_conflicts()) == (OURS, [])


@pytest.mark.parametrize("final", [THEIRS, THEIRS.replace("theirs", "again")])
def test_draft_change_waits_until_it_is_imported_as_gold(gold, final):
    assert "--as gold" in store(gold, THEIRS)["notices"][0]
    assert (exported(gold), open_conflicts()) == (CORPUS, ["draft"])
    store(gold, final, gold=True)
    assert (exported(gold), open_conflicts()) == (final, [])


def test_tree_broken_outside_never_becomes_gold(gold):
    store(gold, CORPUS.replace("\t3\tadvmod", "\t4\tadvmod"), gold=True)
    assert (exported(gold), open_conflicts()) == (CORPUS, ["fault"])
    settle(conflict=Conflict.objects.get(), keep="theirs", user=None)
    assert exported(gold) == WIND + END


def test_missing_sentence_is_reported_and_kept_in_place(gold):
    (notice,) = store(gold, CAT + END, gold=True)["notices"]
    assert "missing" in notice
    assert "wind" in notice
    assert exported(gold) == CORPUS


def test_renumbered_sentences_keep_their_identity(project):
    store(project, chain("le chat dort", "1") + chain("il neige", "2"))
    ids = list(Sentence.objects.values_list("pk", flat=True))
    store(project, chain("oui", "1") + chain("le chat dort", "2") + chain("il neige", "3"))
    assert list(Sentence.objects.values_list("pk", "sent_id"))[1:] == [(ids[0], "2"), (ids[1], "3")]


@pytest.mark.parametrize("ids", [("cat", "wind"), (None, None)])
def test_unrelated_file_of_the_same_name_is_refused(gold, ids):
    before = everything()
    other = chain("Nothing here is French", ids[0]) + chain("Quite so", ids[1])
    with pytest.raises(InvalidInput, match=r"ambiguous.*rename"):
        store(gold, other, gold=True)
    assert everything() == before


def test_failure_undoes_order_marks_and_revisions_alike(gold):
    before = everything()
    files = [("a.conllu", END + UNPARSED + CAT.replace("advmod", "x")), ("b.conllu", "1\tx\n")]
    streams = [(name, io.BytesIO(text.encode())) for name, text in files]
    with pytest.raises(FileError):
        import_files(project=gold, files=streams, gold=True, split="test", user=None)
    assert everything() == before


@pytest.mark.parametrize("as_gold", [False, True])
def test_correction_made_during_the_import_is_not_overridden(project, as_gold):
    store(project, gold=as_gold)

    def meddle(step, fraction):
        if step == "Publishing":
            correct(project, "advmod", "ours")

    with pytest.raises(StaleRevision):
        store(project, THEIRS, gold=as_gold, progress=meddle)
    assert (exported(project, "current"), exported(project, "source")) == (OURS, CORPUS)


@pytest.mark.parametrize("again", [False, True])
def test_two_imports_at_once_do_not_add_a_sentence_twice(project, again):
    if again:
        store(project)

    def rival(step, fraction):
        if step == "Publishing":
            store(project, CORPUS + UNPARSED)

    with pytest.raises(StaleRevision, match="Someone else is importing"):
        store(project, CORPUS + UNPARSED, progress=rival)
    assert exported(project, "source") == (CORPUS + UNPARSED if again else "")


def test_what_conllx_cannot_hold_is_not_an_outside_change(project):
    store(project, CONLLX, "a.conll", gold=True)
    ours = correct(project, "vc\t_\tPHead", "xcomp\t_\tSpaceAfter=No|PHead")
    store(project, exported(project, format="conllx"), "a.conll", gold=True)
    assert (gold_tree(""), open_conflicts()) == (ours, [])


TEXTS = ["le chat dort", "il neige fort", "on parle bas", "oui", "tu viens demain", "quel vent"]


@settings(
    max_examples=25, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.data(), st.booleans())
def test_document_follows_its_file_through_insertions_and_moves(db, data, with_ids):
    project = create_project(name=f"grove{Document.objects.count()}", user=None)
    pool = [chain(text, with_ids and f"s{n}") for n, text in enumerate(TEXTS)]
    for count in 2, 4, 6:
        file = "".join(data.draw(st.permutations(pool[:count])))
        assert store(project, file, gold=True)["added"] == 2
        assert exported(project) == file
