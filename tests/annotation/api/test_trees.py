import pytest

from tests.team import block


def save(team, **body):
    body = {"parent": team.tree("short", "model").pk} | body
    return team.client(team.annotator).post("/api/trees/", body)


def test_a_correction_may_be_changes_to_words(team):
    answer = save(team, words=[{"id": 3, "head": 2, "deprel": "advmod"}, {"id": 1, "head": None}])
    assert answer.status_code == 201
    tree = answer.json()
    assert [(word["head"], word["deprel"]) for word in tree["words"]] == [
        (None, "dep"),
        (0, "root"),
        (2, "advmod"),
    ]
    assert (tree["author"], tree["fault"]) == ("annotator", "word 1 has no head")


def test_a_correction_may_be_conllu_with_any_line_ends(team):
    conllu = block("short", "Éva rit fort", [2, 0, 2])
    assert save(team, conllu=conllu.replace("\n", "\r\n")).json()["conllu"] == conllu


def test_a_stale_save_gets_the_current_tree(team):
    first = save(team, words=[{"id": 3, "head": 2}]).json()
    second = save(team, words=[{"id": 3, "deprel": "advmod"}])
    assert (second.status_code, second.json()["code"]) == (409, "stale")
    assert second.json()["current"] == first
    assert save(team, words=[{"id": 3, "deprel": "x"}], replaces=first["id"]).status_code == 201


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "either"),
        ({"words": [], "conllu": "x"}, "either"),
        ({"conllu": "1\tÉva"}, "line 1"),
        ({"conllu": "\n"}, "empty"),
        ({"conllu": ["x"]}, "conllu"),
        ({"conllu": "a\0"}, "conllu"),
        ({"words": "all"}, "words"),
        ({"words": [7]}, "words.0"),
        ({"words": [{"id": 1, "label": "obj"}]}, "Unknown field 'label'"),
        ({"words": [{"id": 1, "lemma": "a\0"}]}, "words.0.lemma"),
        ({"words": [{"id": 1, "lemma": "a\n2"}]}, "line break"),
        ({"words": [{"id": 9, "head": 1}]}, "no word 9"),
        ({"words": [{"id": 1, "head": 9}]}, "9"),
        ({"words": [{"id": 1, "head": 10**30}]}, "words.0.head"),
        ({"words": [], "parent": 10**30}, "parent"),
        ({"words": [], "replaces": {"id": 1}}, "replaces"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(team, body, cause):
    answer = save(team, **body)
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert cause in answer.json()["message"]
    assert team.tree("short", team.annotator) is None


def test_only_a_curator_accepts_and_revokes(team):
    tree = team.tree("short", "model")
    for action, gold in [("accept", tree), ("revoke", None)]:
        url = f"/api/trees/{tree.pk}/{action}/"
        assert team.client(team.annotator).post(url).status_code == 403
        assert team.client(team.curator).post(url).status_code == 204
        assert team.tree("short", "gold") == gold
    again = team.client(team.curator).post(url)
    assert (again.status_code, again.json()["current"]) == (409, None)


def test_bulk_acceptance_says_what_it_skipped(team):
    good, bare = team.tree("short", "model").pk, team.tree("bare", "source").pk
    answer = team.client(team.curator).post("/api/projects/grove/accept/", {"trees": [good, bare]})
    assert answer.json() == {
        "accepted": [good],
        "skipped": [{"tree": bare, "reason": "It is no well-formed tree: no word has a head."}],
    }


def test_a_tree_downloads_as_svg(team):
    url = f"/api/trees/{team.tree('clitic', 'model').pk}/svg/"
    answer = team.client(team.viewer).get(url, headers={"Accept": "image/svg+xml"})
    assert answer["Content-Disposition"] == 'attachment; filename="clitic.svg"'
    assert 'class="arc discontinuous"' in answer.text
    assert 'class="anchor"' in answer.text


@pytest.mark.parametrize("method", ["put", "patch", "delete"])
def test_trees_and_sentences_cannot_be_changed_in_place(team, method):
    tree, send = team.tree("gold", "gold"), getattr(team.client(team.manager), method)
    assert send(f"/api/trees/{tree.pk}/").status_code == 405
    assert send(f"/api/sentences/{tree.sentence_id}/").status_code == 405
