import pytest

from tests.team import block, queries


def listed(team, user, **filters):
    answer = team.client(user).get("/api/sentences/", filters).json()
    return [sentence["sent_id"] for sentence in answer["results"]]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, ["gold", "clitic", "short", "bare"]),
        ({"project": "other"}, []),
        ({"document": "gold.conllu"}, ["gold"]),
        ({"state": "open"}, ["clitic", "short", "bare"]),
        ({"state": "gold"}, ["gold"]),
        ({"state": "corrected"}, ["short"]),
        ({"state": "preannotated"}, ["clitic"]),
        ({"state": "imported"}, ["bare"]),
        ({"shape": "nonprojective"}, ["clitic"]),
        ({"shape": "faulty"}, ["bare"]),
        ({"search": "VA B"}, ["bare"]),
        ({"search": "éva r"}, ["short"]),
        ({"search": "clitic"}, ["clitic"]),
        ({"search": "%"}, []),
        ({"search": "é.*("}, []),
        ({"page_size": 3, "page": 2}, ["bare"]),
    ],
)
def test_sentences_are_filtered_and_paged(team, filters, expected):
    team.correct(team.annotator, team.tree("short", "model"), head="2")
    assert listed(team, team.curator, **filters) == expected


def test_a_correction_is_seen_by_its_author_and_curators_only(team):
    tree = team.correct(team.annotator, team.tree("short", "model"), form="secret")
    for user, sees in [(team.annotator, True), (team.curator, True), (team.viewer, False)]:
        client = team.client(user)
        sentence = f"/api/sentences/{tree.sentence_id}/"
        assert ("secret" in client.get(sentence).text) == sees
        assert ("person" in client.get(f"{sentence}history/").text) == sees
        assert bool(listed(team, user, state="corrected")) == sees
        assert client.get("/api/projects/grove/counts/").json()["corrected"] == sees
        for view in ("", "svg/", "candidates/"):
            assert client.get(f"/api/trees/{tree.pk}/{view}").status_code == (200 if sees else 404)


def test_history_says_who_made_a_tree_from_what_and_under_which_model(team):
    parent = team.tree("short", "model")
    tree = team.correct(team.annotator, parent, head="2")
    moves = team.client(team.curator).get(f"/api/sentences/{tree.sentence_id}/history/").json()
    assert [move["layer"] for move in moves["results"]] == ["annotator", "model", "source"]
    newest = moves["results"][0]
    assert (newest["by"], newest["new"]["parent"]) == ("annotator", parent.pk)
    assert (newest["new"]["model"], newest["new"]["grammar"]) == (
        parent.model_id,
        parent.grammar_id,
    )


def test_counts_put_each_sentence_in_one_state(team):
    assert team.client(team.viewer).get("/api/projects/grove/counts/").json() == {
        "sentences": 4,
        "gold": 1,
        "corrected": 0,
        "preannotated": 2,
        "imported": 1,
    }


def test_listing_takes_no_query_per_sentence(team):
    client = team.client(team.curator)
    few = queries(lambda: client.get("/api/sentences/"))
    team.upload("more.conllu", *(block(n, "Il rit", [2, 0]) for n in range(30)), gold=True)
    team.correct(team.annotator, team.tree("short", "model"), head="2")
    assert queries(lambda: client.get("/api/sentences/")) == few
