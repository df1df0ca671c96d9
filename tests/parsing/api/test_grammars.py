from django.core.files.uploadedfile import SimpleUploadedFile

from parsing import coverage
from parsing.grammar import starters
from parsing.models import GrammarVersion
from tests.parsing.small_grammars import FIRST, SECOND
from tests.samples import store


def post(team, user=None, format="json", **body):
    client = team.client(user or team.curator)
    return client.post("/api/grammars/", {"project": "grove", **body}, format=format)


def test_a_version_is_written_used_downloaded_and_compared(team):
    first = post(team, text=FIRST, use=True).json()
    file = SimpleUploadedFile("g.cdg", SECOND.encode("utf-16"))
    second = post(team, format="multipart", file=file, encoding="utf-16", parent=first["id"]).json()
    assert (first["in_use"], second["in_use"], second["parent"]) == (True, False, first["id"])

    client, url = team.client(team.curator), f"/api/grammars/{second['id']}/"
    download = client.get(f"{url}download/")
    assert (download.text, "grove.3.cdg" in download["Content-Disposition"]) == (SECOND, True)
    assert "\n+<ADP>: [case]\n" in client.get(f"{url}diff/").text
    assert client.get(f"{url}diff/?against={second['id']}").text == ""
    assert client.post(f"{url}withdraw/").status_code == 409
    assert client.post(f"{url}use/").status_code == 204
    listed = client.get("/api/grammars/").json()["results"]
    assert [own["number"] for own in listed if own["in_use"]] == [3]


def test_a_fault_has_its_line_and_column(team):
    answer = post(team, text="a: [S]\nb: [S")
    assert (answer.status_code, answer.json()["line"], answer.json()["column"]) == (400, 2, 6)


def test_an_unseen_version_is_a_conflict_that_says_how_to_go_on(team):
    first = post(team, starter="fr").json()
    assert first["text"] == starters.text("fr")
    answer = post(team, text=FIRST)
    assert answer.status_code == 409
    assert f'"replaces": {first["id"]}' in answer.json()["message"]
    assert post(team, text=FIRST, replaces=first["id"]).status_code == 201


def test_others_cannot_write(team):
    statuses = [
        post(team, user, text=FIRST).status_code for user in (team.annotator, team.outsider)
    ]
    assert statuses == [403, 404]
    assert post(team, text=FIRST, starter="fr").status_code == 400


def test_a_check_is_a_job_and_its_findings_are_listed(team):
    store(team.project, gold=True)
    pk = post(team, text=SECOND, parent=post(team, text=FIRST).json()["id"]).json()["id"]
    client, url = team.client(team.curator), f"/api/grammars/{pk}/"
    assert client.get(f"{url}coverage/").json()["unchecked"] == 4
    job = client.post(f"{url}coverage/")
    assert (job.status_code, job.json()["parameters"]) == (202, {"grammar": pk})
    coverage.check(version=GrammarVersion.objects.get(pk=pk), user=None)

    assert client.get(f"{url}coverage/").json() == {
        **{"gold": 4, "unchecked": 0, "licensed": 2, "refused": 2},
        **{"undecided": 0, "gained": 1, "lost": 1},
    }
    (lost,) = client.get(f"{url}verdicts/?outcome=lost").json()["results"]
    assert (lost["sent_id"], lost["licensed"], lost["by_parent"]) == ("end", False, True)
    case = client.get(f"{url}types/").json()["results"][-1]
    assert case == {"number": 9, "entry": "<ADP>", "type": "[case]", "tier": 1, "sentences": 1}
    (using,) = client.get(f"{url}verdicts/?type=9").json()["results"]
    assert (using["sent_id"], using["words"]) == ("wind", [3])
    assert client.get(f"{url}verdicts/?type=10").status_code == 400
