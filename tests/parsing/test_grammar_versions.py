import threading

import pytest
from django.db import connection

from parsing import grammar_versions
from parsing.errors import GrammarError
from parsing.grammar import comparison
from parsing.grammar_versions import StaleGrammar, ids_in_use, save, use, withdraw
from parsing.models import GrammarVersion
from parsing.setups import setup_of
from tests.parsing.small_grammars import AMBIGUOUS, FIRST, SECOND
from treebank.errors import Forbidden, InvalidInput, NotFound, StaleRevision
from treebank.projects import create_project


def saved(team, text, **options):
    return save(**{"project": team.project, "text": text, "user": team.curator} | options)


def test_a_file_from_windows_is_the_same_version(team):
    first = saved(team, FIRST)
    assert saved(team, "\ufeff" + FIRST.replace("\n", "\r\n").rstrip()) == first
    assert (first.number, first.induced, first.author) == (2, False, team.curator)


def test_a_fault_is_placed_and_nothing_is_stored(team):
    with pytest.raises(GrammarError, match=r"mine\.cdg, line 2, column 6"):
        saved(team, "a: [S]\nb: [S", name="mine.cdg")
    assert not GrammarVersion.objects.filter(induced=False).exists()


def test_the_second_of_two_editors_must_have_seen_the_first(team):
    parent = saved(team, FIRST)
    theirs = saved(team, SECOND, parent=parent, user=team.manager)
    with pytest.raises(StaleGrammar, match="Grammar 3, saved by manager"):
        saved(team, AMBIGUOUS, parent=parent)
    assert saved(team, AMBIGUOUS, parent=parent, replaces=theirs.pk).parent == parent


def test_a_training_does_not_make_an_edit_stale(team):
    parent = saved(team, FIRST)
    induced = {"kind": "grammar", "number": 3, "induced": True, "text": SECOND}
    GrammarVersion.objects.create(project=team.project, **induced)
    assert saved(team, SECOND, parent=parent).number == 4


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time.")
def test_of_simultaneous_edits_one_is_saved(transactional_db):
    project = create_project(name="race", user=None)
    parent = save(project=project, text=FIRST, user=None)
    gate, outcomes = threading.Barrier(4), []

    def edit(word):
        gate.wait()
        try:
            save(project=project, text=f"{word}: [S]", parent=parent, user=None)
            outcomes.append("saved")
        except StaleGrammar:
            outcomes.append("stale")
        finally:
            connection.close()

    threads = [threading.Thread(target=edit, args=[word]) for word in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(outcomes) == ["saved", "stale", "stale", "stale"]


def test_a_parent_belongs_to_the_same_project(team):
    other = create_project(name="other", user=team.curator)
    with pytest.raises(NotFound):
        saved(team, FIRST, project=other, parent=team.model.grammar)


def test_only_curators_write_and_choose(team):
    version = saved(team, FIRST)
    with pytest.raises(Forbidden):
        saved(team, SECOND, parent=version, user=team.annotator)
    for service in (use, withdraw):
        with pytest.raises(Forbidden):
            service(version=version, user=team.annotator)


def test_the_chosen_version_parses_until_it_is_withdrawn(team):
    first = saved(team, FIRST)
    second = saved(team, AMBIGUOUS, parent=first)
    use(version=second, user=team.curator)
    assert setup_of(team.project).parser.open(["w", "w"]).count().number == 4
    with pytest.raises(StaleRevision):
        withdraw(version=first, user=team.curator)
    assert ids_in_use([team.project]) == {second.pk}
    withdraw(version=second, user=team.curator)
    assert ids_in_use([team.project]) == set()
    with pytest.raises(InvalidInput, match="is induced"):
        use(version=team.model.grammar, user=team.curator)


def test_a_diff_marks_the_pieces_that_changed(team):
    first = saved(team, "<N>: [S]\n<N> = chat, vent\n")
    second = saved(team, "<N>: [S]\n<N> = chat, fin, vent\n", parent=first)
    assert grammar_versions.diff(first, second).splitlines()[2:] == [
        *("@@ -1,2 +1,2 @@", " <N>: [S]", "-<N> = chat, vent", "+<N> = chat, fin, vent")
    ]
    added = comparison.compare(first.text, second.text)[0].lines[-1]
    assert [piece for piece, is_new in added.pieces if is_new] == ["fin"]
    assert grammar_versions.diff(first, first) == ""


def test_long_texts_are_compared_unless_they_differ_all_over():
    lines = [f"w{n}: [S]\n" for n in range(30_000)]
    assert len(comparison.compare("".join(lines), "".join(lines[1:-1]))) == 2
    with pytest.raises(InvalidInput, match="Download both"):
        comparison.compare("".join(lines), "".join(lines[::2]))
