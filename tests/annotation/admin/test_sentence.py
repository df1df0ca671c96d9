import re

import pytest

from annotation.admin import sentence
from parsing.candidates import Candidate
from tests.team import block, queries


def address(team, sent_id):
    return team.url("sentence", team.sentence(sent_id).pk)


def opened(team, user, sent_id, query=""):
    """Open a sentence, and return a function that submits its form as a browser would."""
    client, url = team.client(user), address(team, sent_id) + query
    context = client.get(url).context
    fields = {field.name: field.value() or "" for field in context["form"]}
    fields |= {"tree": context["tree"].pk, "conllu": fields["conllu"].replace("\n", "\r\n")}
    return lambda changes: client.post(url, fields | changes, format="multipart", follow=True)


def test_the_page_shows_the_leading_tree_its_back_off_and_the_other_layers(team):
    page = team.client(team.viewer).get(address(team, "clitic"))
    assert page.context["tree"] == team.tree("clitic", "model")
    assert [word["form"] for word in page.context["words"] if word["backoff"]] == ["en"]
    assert "words only, without arcs" in page.text
    assert "proposed by model 1 with grammar 1" in page.text


def test_each_role_gets_only_its_buttons(team):
    for user, saves, accepts in [
        (team.viewer, False, False),
        (team.annotator, True, False),
        (team.curator, True, True),
    ]:
        text = team.client(user).get(address(team, "short")).text
        assert ("Save as my tree" in text, "Accept as gold" in text) == (saves, accepts)
    assert opened(team, team.viewer, "short")({"head-3": "2"}).status_code == 403
    assert opened(team, team.annotator, "short")({"accept": ""}).status_code == 403


def test_a_tree_is_corrected_in_the_table_or_in_the_text(team):
    opened(team, team.annotator, "short")({"head-3": " 2 "})
    assert team.tree("short", team.annotator).conllu == block("short", "Éva rit fort", [2, 0, 2])
    opened(team, team.annotator, "short")({"conllu": block("short", "Éva rit", [2, 0])})
    assert team.tree("short", team.annotator).version.length == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"lemma-1": "typed", "head-3": "three"},
        {"lemma-1": "typed", "head-3": "2\0"},
        {"lemma-1": "typed", "own": "9" * 30},
        {"lemma-1": "typed", "conllu": block("short", "Éva rit", [2, 0])},
    ],
)
def test_a_refused_correction_stays_on_the_page(team, changes):
    page = opened(team, team.annotator, "short")(changes)
    assert page.status_code == 400
    assert 'value="typed"' in page.text
    assert 'role="alert"' in page.text
    assert team.tree("short", team.annotator) is None


def test_the_second_of_two_tabs_keeps_its_work_and_shows_the_first(team):
    first, second = (opened(team, team.annotator, "short") for _ in range(2))
    first({"deprel-3": "first"})
    saved = team.tree("short", team.annotator)

    page = second({"deprel-3": "second"})

    assert page.status_code == 409
    assert 'value="second"' in page.text
    assert ">first</text>" in page.text
    assert f'name="own" value="{saved.pk}"' in page.text
    assert team.tree("short", team.annotator) == saved


def test_accepting_saves_the_edits_and_opens_the_next_sentence_without_gold(team):
    opened(team, team.curator, "short")({"accept": ""})
    page = opened(team, team.curator, "clitic", "?document=new.conllu")(
        {"deprel-2": "nmod", "accept": ""}
    )
    assert page.redirect_chain == [(address(team, "bare") + "?document=new.conllu", 302)]
    assert "nmod" in team.tree("clitic", "gold").conllu
    assert team.tree("short", "gold") == team.tree("short", "model")


def test_accepting_takes_the_tree_that_was_on_screen(team):
    seen, submit = team.tree("short", "model"), opened(team, team.curator, "short")
    team.propose("short", [2, 0, 2])
    submit({"accept": ""})
    assert team.tree("short", "gold") == seen


def test_a_correction_is_kept_when_gold_has_changed_under_it(team):
    late = opened(team, team.curator, "short")
    opened(team, team.manager, "short")({"accept": ""})
    page = late({"deprel-3": "advmod", "accept": ""})
    assert "not the one that you saw" in page.text
    assert "advmod" in team.tree("short", team.curator).conllu
    assert team.tree("short", "gold") == team.tree("short", "model")


def test_gold_is_revoked_and_an_earlier_tree_restored(team):
    first = team.tree("gold", "gold")
    opened(team, team.curator, "gold")({"deprel-1": "nsubj", "accept": ""})
    opened(team, team.curator, "gold")({"revoke": ""})
    assert team.tree("gold", "gold") is None
    opened(team, team.curator, "gold", f"?tree={first.pk}")({"accept": ""})
    assert team.tree("gold", "gold") == first


def test_neighbours_follow_the_filter_across_documents(team):
    client = team.client(team.viewer)
    view = client.get(address(team, "clitic")).context["view"]
    assert (view.previous().sent_id, view.next().sent_id) == ("gold", "short")
    view = client.get(address(team, "clitic"), {"state": "imported"}).context["view"]
    assert (view.previous(), view.next().sent_id) == (None, "bare")


def test_a_colleagues_tree_and_another_sentences_tree_do_not_open(team):
    private = team.correct(team.curator, team.tree("short", "model"), lemma="secret")
    client, url = team.client(team.annotator), address(team, "short")
    assert "secret" not in client.get(url).text
    for tree in (private.pk, team.tree("gold", "gold").pk, "x", "9" * 30):
        assert client.get(url, {"tree": tree}).status_code == 404


def test_a_long_history_takes_no_more_queries(team):
    client, url = team.client(team.curator), address(team, "short")
    tree = team.correct(team.annotator, team.tree("short", "model"), lemma="0")
    few = queries(lambda: client.get(url))
    for number in range(1, 10):
        tree = team.correct(team.annotator, tree, lemma=str(number))
    assert queries(lambda: client.get(url)) == few


def test_only_the_best_labels_of_a_word_are_unfolded(team, monkeypatch):
    labels = [Candidate(f"l{n}", 0.4 / 5**n, possible=True, kept=n < 4) for n in range(6)]
    monkeypatch.setattr(sentence, "candidates_for", lambda tree: (team.model.pk, [labels] * 3))
    page = team.client(team.viewer).get(address(team, "short")).text
    shown, folded = page.split('class="candidates"')[1].split("</details>")[0].split("<details>")
    assert re.findall(r"l\d", shown) == ["l0", "l1", "l2"]
    assert "1 more, 2 pruned" in folded
    assert "l3 <b>0.003</b>" in folded
