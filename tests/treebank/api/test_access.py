import pytest
from django.contrib.auth.models import User
from drf_spectacular.generators import SchemaGenerator
from knox.models import AuthToken
from rest_framework.test import APIClient

from annotation.validation import accept
from tests.parsing.experiments.runs import finished_run
from tests.team import GOLD
from treebank import jobs
from treebank.models import Conflict, Document

LOGIN = {"username": "member", "password": "a long secret"}


def operations(team):
    """Each method and address in the schema, with ids from the team's project."""
    old = team.tree("gold", "gold")
    accept(tree=team.correct(team.curator, old, 1, lemma="a"), replaces=old.pk, user=team.curator)
    team.upload("gold.conllu", GOLD.replace("\tdep\t", "\texpl\t"), gold=True)
    rows = {
        "members": team.viewer.memberships.get(),
        "documents": Document.objects.first(),
        "sentences": old.sentence,
        "trees": old,
        "conflicts": Conflict.objects.get(),
        "jobs": jobs.enqueue(project=team.project, kind="import", parameters={}, user=None),
        "models": team.model,
        "grammars": team.model.grammar,
        "crossvalidations": finished_run(team.project),
        "lexicons": team.add_lexicon(),
        "tag-tables": team.add_tag_table(),
    }
    key = AuthToken.objects.create(team.viewer)[0].token_key
    for path, methods in SchemaGenerator().get_schema(public=True)["paths"].items():
        pk = rows[path.split("/")[2]].pk if "{id}" in path else None
        url = path.format(id=pk, name=team.project.name, token_key=key)
        if url != "/api/login/":
            yield from ((method, url, url != path) for method in methods)


def test_everything_needs_a_login(team):
    for method, url, _ in [*operations(team), ("get", "/api/schema/", False)]:
        answer = getattr(APIClient(), method)(url)
        assert (answer.status_code, answer.data["code"]) == (401, "unauthenticated"), url


def test_to_an_outsider_nothing_exists(team):
    client = team.client(team.outsider)
    for method, url, names_a_row in operations(team):
        answer = getattr(client, method)(url)
        if names_a_row:
            assert (answer.status_code, answer.json()["code"]) == (404, "not_found"), url
        elif method == "get":
            assert answer.json()["results"] == [], url


def test_a_viewer_reads_everything_and_changes_nothing(team):
    client = team.client(team.viewer)
    for method, url, _ in operations(team):
        status = getattr(client, method)(url).status_code
        if method == "get":
            assert status == 200, url
        elif not url.startswith("/api/tokens/"):
            assert status in (400, 403), url


@pytest.mark.parametrize(
    "body",
    ["[]", "7", "null", "{", "[" * 100_000, "9" * 5000, '{"name": "\\u0000"}', '{"\\ud800": 1}'],
    ids=lambda body: body[:20],
)
def test_no_body_breaks_an_endpoint(team, body):
    client = team.client(team.manager)
    for method, url, _ in operations(team):
        if method in ("post", "patch"):
            answer = client.generic(method, url, body, "application/json")
            assert answer.status_code < 500, url
            assert answer.status_code < 400 or answer.json()["message"], url


@pytest.mark.parametrize(
    "query",
    [
        *("page=0", "page=x", f"page={10**30}", "page_size=1001", f"page_size={10**30}"),
        *("project=%00", "search=%00", "document=%00", "state=x"),
    ],
)
def test_a_bad_query_is_refused(team, query):
    answer = team.client(team.viewer).get(f"/api/sentences/?{query}")
    assert (answer.status_code, list(answer.json()["faults"])) == (400, [query.partition("=")[0]])


@pytest.mark.parametrize("url", ["projects/a%00/", f"trees/{10**30}/", "trees/x/", "projects"])
def test_an_unknown_address_gets_the_same_shape_of_error(team, url):
    assert team.client(team.viewer).get(f"/api/{url}").json()["code"] == "not_found"


def test_a_session_needs_its_csrf_token(team):
    client = team.client(team.viewer)
    client.handler.enforce_csrf_checks = True
    assert client.post("/api/projects/", {"name": "forged"}).status_code == 403


def test_a_password_gives_a_token_that_is_stored_hashed_and_can_be_revoked(db):
    User.objects.create_user(**LOGIN)
    answer = APIClient().post("/api/login/", LOGIN).json()
    assert answer["token"] not in str(list(AuthToken.objects.values()))
    script = APIClient(headers={"Authorization": f"Token {answer['token']}"})
    assert script.delete(f"/api/tokens/{answer['token_key']}/").status_code == 204
    assert script.get("/api/projects/").status_code == 401


@pytest.mark.parametrize("token", ["0" * 64, "\xff", "a\0b"])
def test_a_wrong_token_is_refused(db, token):
    assert APIClient().get("/api/jobs/", HTTP_AUTHORIZATION=f"Token {token}").status_code == 401


def test_guessing_passwords_locks_the_api_and_the_login_page_alike(db, settings):
    User.objects.create_user(**LOGIN)
    client = APIClient()
    for _ in range(settings.AXES_FAILURE_LIMIT - 1):
        assert client.post("/api/login/", LOGIN | {"password": "guess"}).status_code == 401
    client.post("/admin/login/", LOGIN | {"password": "guess"}, format="multipart")

    answer = client.post("/api/login/", LOGIN)
    assert (answer.status_code, answer.json()["code"]) == (429, "throttled")
    page = client.post("/admin/login/", LOGIN, format="multipart")
    assert (page.status_code, "Too many failed logins" in page.text) == (429, True)
