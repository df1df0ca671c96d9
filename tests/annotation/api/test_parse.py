import pytest

from parsing.grammar_versions import save, use
from parsing.training import train
from tests.parsing.small_grammars import AMBIGUOUS, CLITICS
from tests.samples import CAT, CORPUS, WIND, store
from treebank.projects import create_project


def parse(team, user=None, **body):
    return team.client(user or team.viewer).post("/api/projects/grove/parse/", body)


def with_grammar(team, text):
    use(version=save(project=team.project, text=text, user=None), user=None)


def arcs(tree):
    return [(word["head"], word["deprel"]) for word in tree["words"]]


def test_labels_and_pins_narrow_the_analyses(team):
    with_grammar(team, AMBIGUOUS)
    free = parse(team, words=["w"] * 3, best=50).json()
    assert free["count"] == {"number": 28, "exact": True}
    assert len({tuple(arcs(tree)) for tree in free["trees"]}) == 28
    assert sorted(own["deprel"] for own in free["choices"][0]) == ["S", "X", "Y"]

    labels, pins = [["S"], ["X"], None], [{"word": 3, "head": 1, "forbid": True}]
    narrow = parse(team, text="w w w", labels=labels, pins=pins, best=50).json()
    assert sorted(map(arcs, narrow["trees"])) == [
        [(0, "S"), (1, "X"), (2, "X")],
        [(0, "S"), (1, "X"), (2, "Y")],
    ]
    assert (narrow["count"]["number"], narrow["count_without_labels"]["number"]) == (2, 20)
    last = narrow["trees"][0]["words"][2]
    assert last["confidence"] == pytest.approx(0.5)
    assert [own["head"] for own in last["alternatives"]] == [2]
    assert parse(team, text="w", count=False).json()["count"] is None


def test_an_unlisted_word_is_offered_the_labels_of_every_unknown_class(team):
    with_grammar(team, "unknown <Adv>, <Pp>\n<Adv>: [circ]\n<Pp>: [aux]\na: [S/(aux|circ)]")
    choices = parse(team, text="a ri").json()["choices"][1]
    assert sorted(own["deprel"] for own in choices) == ["aux", "circ"]


def test_a_word_shows_its_anchor_or_its_back_off(team):
    with_grammar(team, CLITICS)
    (tree,) = parse(team, text="Elle la a bien vue").json()["trees"]
    assert [word["form"] for word in tree["words"]] == ["Elle", "la", "a", "bien vue"]
    assert (tree["words"][1]["head"], tree["words"][1]["anchor"]) == (
        4,
        {"host": 3, "name": "#↙dobj"},
    )
    loose = parse(team, text="elle | la | a | bien vue | zut").json()
    assert (loose["count"]["number"], loose["trees"][0]["words"][4]["backoff"]) == (0, True)


def test_a_version_that_is_not_in_use_is_tried_with_its_own_words(team):
    version = save(project=team.project, text="du: [det]\nbon vent: [det\\S]", user=None)
    (tree,) = parse(team, text="du bon vent", grammar=version.pk, strict=True).json()["trees"]
    assert [word["form"] for word in tree["words"]] == ["du", "bon vent"]


def test_strict_mode_gives_the_refusal_and_its_fragments(team):
    with_grammar(team, CLITICS)
    answer = parse(team, words=["elle", "la", "a", "bien vue", "zut"], strict=True).json()
    assert (answer["trees"], "“zut”, has no type" in answer["refusal"]["message"]) == ([], True)
    assert arcs(answer["refusal"]["fragments"])[4] == (None, "_")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"pins": [{"word": 1, "head": 0}, {"word": 2, "head": 0}]}, "“require head 0 for word 2”"),
        ({"pins": [{"word": 3, "head": 0}]}, "outside the sentence"),
        ({"pins": [{"word": 1}]}, "is empty"),
        ({"pins": [{"word": 1, "deprel": "X"}]}, "Unknown field"),
        ({"labels": [["X"]]}, "each of the 2 words"),
        ({"labels": [[], None]}, "left with no label"),
        ({"labels": [["Z"], None]}, "knows no label 'Z'"),
        ({"words": []}, "1 to 300 words"),
        ({"words": ["w"] * 301}, "no more than 300"),
        ({"words": ["a\tb"]}, "cannot hold a tab"),
        ({"text": "w"}, "Give one of"),
    ],
)
def test_a_bad_request_is_refused_by_name(team, body, message):
    with_grammar(team, AMBIGUOUS)
    answer = parse(team, **{"words": ["w", "w"]} | body)
    assert answer.status_code == 400
    assert message in answer.json()["message"]


def test_only_what_the_user_sees_in_this_project_is_parsed(team):
    with_grammar(team, AMBIGUOUS)
    private = team.correct(team.annotator, team.tree("short", "model"), lemma="x")
    other = create_project(name="other", user=team.viewer)
    store(other, CAT)
    foreign = save(project=other, text=CLITICS, user=None)
    for body in (
        {"tree": private.pk},
        {"sentence": team.sentence("cat").pk},
        {"text": "w", "grammar": foreign.pk},
    ):
        assert parse(team, **body).status_code == 404, body


def test_a_model_parses_a_stored_sentence_whose_tree_is_saved_with_its_pins(team):
    store(team.project, CORPUS, gold=True)
    store(team.project, WIND.replace("= wind", "= again"), name="b.conllu")
    train(project=team.project, user=None)
    source, pins = team.tree("again", "source"), [{"word": 1, "head": 5, "label": "new"}]

    (tree,) = parse(team, sentence=source.sentence_id, pins=pins).json()["trees"]
    assert (arcs(tree)[0], tree["words"][0]["confidence"]) == ((5, "new"), 1)
    assert "\n3-4\tdu\t" in tree["conllu"]
    body = {"parent": source.pk, "conllu": tree["conllu"], "pins": pins}
    saved = team.client(team.annotator).post("/api/trees/", body).json()
    assert saved["pins"] == [pins[0] | {"forbid": False}]
    again = parse(team, team.annotator, tree=saved["id"]).json()
    assert (again["pins"], again["trees"][0]["conllu"]) == (saved["pins"], tree["conllu"])

    with_grammar(team, "root root\ndort: [expl\\root]\nça: [expl]")
    both = parse(team, text="ça dort").json()
    assert (bool(both["model"]), arcs(both["trees"][0])) == (True, [(2, "expl"), (0, "root")])
    assert "With the chosen labels" in (
        team.client(team.viewer)
        .get(f"{team.url('try')}?count&text=a&cut=a&word=Il&word=dort&like=nsubj+root")
        .text
    )
