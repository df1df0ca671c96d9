import pytest

from parsing import coverage
from parsing.grammar_versions import save
from parsing.models import Verdict
from tests.parsing.small_grammars import FIRST, SECOND
from tests.samples import CAT, correct, store
from treebank.errors import Cancelled, Forbidden, InvalidInput
from treebank.projects import create_project


@pytest.fixture
def second(db):
    project = create_project(name="wood", user=None)
    store(project, gold=True)
    first = save(project=project, text=FIRST, user=None)
    return save(project=project, text=SECOND, parent=first, user=None)


def names(version, *selection):
    return [str(verdict.tree.sentence) for verdict in coverage.verdicts(version, *selection)]


def test_a_version_gains_and_loses_trees_against_its_parent(second):
    result = coverage.check(version=second, user=None)
    assert result["summary"] == (
        "Grammar 2 licenses 2 of 3 gold trees. Against grammar 1, it gained 1 and lost 1."
    )
    assert {outcome: names(second, outcome) for outcome in coverage.OUTCOMES} == {
        "licensed": ["cat", "wind"],
        "refused": ["end"],
        "undecided": [],
        "gained": ["wind"],
        "lost": ["end"],
    }
    assert "“de”, has no type" in coverage.verdicts(second, "gained").get().parent_reason
    assert (names(second.parent, "licensed"), names(second.parent, "gained")) == (
        ["cat", "end"],
        [],
    )


def test_a_type_leads_to_its_sentences_and_words(second):
    coverage.check(version=second, user=None)
    types = {own.type: own for own in coverage.types(second)}
    assert [types[own].sentences for own in ("[det]", "[case]", "[#en]^↙nmod")] == [2, 1, 0]
    number = types["[det]"].number
    found = coverage.verdicts(second, "", number)
    assert [coverage.words_using(verdict, number) for verdict in found] == [[1], [4]]
    with pytest.raises(InvalidInput, match="numbered 1 to 9"):
        coverage.type_numbered(second, 10)


def test_only_trees_that_are_new_are_judged_again(second):
    assert coverage.check(version=second, user=None)["judged"] == 6
    correct(second.project, "\tadvmod\t", "\tobl\t")
    assert (coverage.counts(second)["unchecked"], names(second)) == (1, ["wind", "end"])
    assert coverage.check(version=second, user=None)["judged"] == 2
    assert names(second, "refused") == ["cat", "end"]


def test_a_stopped_check_shows_nothing_and_its_work_is_reused(second):
    def stop_at_the_parent(step, fraction):
        if step == "Checking grammar 1":
            raise Cancelled

    with pytest.raises(Cancelled):
        coverage.check(version=second, user=None, progress=stop_at_the_parent)
    assert (Verdict.objects.count(), names(second)) == (3, [])
    assert coverage.check(version=second, user=None)["judged"] == 3
    assert coverage.counts(second)["unchecked"] == 0


def test_drafts_and_other_projects_are_not_checked(second, team):
    store(second.project, CAT.replace("cat", "draft"), name="b.conllu")
    assert coverage.check(version=second, user=None)["gold"] == 3
    with pytest.raises(Forbidden):
        coverage.check(version=team.model.grammar, user=team.annotator)
