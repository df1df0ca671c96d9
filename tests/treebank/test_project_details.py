import json

from tests.samples import WIND, store


def test_a_manager_edits_the_language_and_the_description(team):
    client, url = team.client(team.manager), team.url("details")
    assert 'value="fr"' in client.get(url).text
    client.post(url, {"language": "la", "description": "Old letters"}, format="multipart")
    answer = client.patch("/api/projects/grove/", {"description": ""}).json()
    team.project.refresh_from_db()
    assert (answer["language"], team.project.language, team.project.description) == ("la", "la", "")


def test_nobody_else_does_and_the_name_stays(team):
    url = "/api/projects/grove/"
    assert team.client(team.curator).patch(url, {"language": "la"}).status_code == 403
    assert team.client(team.curator).get(team.url("details")).status_code == 403
    for body in ({"name": "copse"}, {"language": "x" * 36}):
        assert team.client(team.manager).patch(url, body).status_code == 400
    team.project.refresh_from_db()
    assert (team.project.name, team.project.language) == ("grove", "fr")


def test_a_download_says_what_conllx_loses(team):
    store(team.project, WIND, gold=True)
    answer = team.client(team.viewer).get("/api/projects/grove/export/?format=conllx")
    assert "multi-word tokens in 1 sentence" in json.loads(answer["Bosquet-Notices"])[-1]
    assert answer.getvalue().count(b"\n\n") == 2
