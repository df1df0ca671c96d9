import re

from tests.team import block, queries


def test_the_list_is_filtered_and_its_links_keep_the_filter(team):
    team.propose("short", [2, 0, 2])
    page = team.client(team.viewer).get(team.url("sentences"), {"shape": "nonprojective"})
    assert [sentence.sent_id for sentence in page.context["view"].page] == ["clitic"]
    assert team.url("sentence", team.sentence("clitic").pk) + "?shape=nonprojective" in page.text


def test_a_bad_filter_says_so_and_lists_nothing(team):
    page = team.client(team.viewer).get(team.url("sentences"), {"search": "a\0", "page": "x"})
    assert "Null characters" in page.text
    assert not page.context["view"].page


def test_accept_all_takes_the_page_as_it_was_drawn(team):
    client, url = team.client(team.curator), team.url("sentences")
    shown = re.findall(r'name="shown" value="(\d+)"', client.get(url).text)
    team.propose("bare", [2, 0, 2])
    team.correct(team.annotator, team.tree("short", "model"), head="2")

    page = client.post(url, {"shown": shown, "all": ""}, format="multipart", follow=True)

    assert "Accepted 1 tree as gold." in page.text
    assert "Left short: Someone" in page.text
    assert [bool(team.tree(n, "gold")) for n in ("clitic", "short", "bare")] == [True, False, False]


def test_only_ticked_trees_are_accepted(team):
    client, url = team.client(team.curator), team.url("sentences")
    shown = [team.tree(name, "model").pk for name in ("clitic", "short")]
    page = client.post(url, {"shown": shown}, format="multipart", follow=True)
    assert "Tick the sentences" in page.text
    client.post(url, {"shown": shown, "ticked": shown[1:]}, format="multipart")
    assert [bool(team.tree(name, "gold")) for name in ("clitic", "short")] == [False, True]


def test_the_list_takes_no_query_per_sentence(team):
    client, url = team.client(team.curator), team.url("sentences")
    few = queries(lambda: client.get(url))
    team.upload("more.conllu", *(block(n, "Il rit", [2, 0]) for n in range(60)), gold=True)
    team.correct(team.annotator, team.tree("short", "model"), head="2")
    assert queries(lambda: client.get(url)) == few
