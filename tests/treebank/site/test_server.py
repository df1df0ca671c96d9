"""What `serve` does by default, and behind a proxy."""

import http.client
from urllib.parse import urlsplit

import pytest

from tests.installation import log_in

LOGIN = "/admin/login/"


def get(server, path, **headers):
    """The response to one request, with no redirection followed."""
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


@pytest.fixture(scope="module")
def server(module_bosquet):
    return module_bosquet.serve("--no-worker")


def test_a_new_server_listens_on_loopback_and_says_how_to_get_an_account(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert "bosquet createsuperuser" in server.output


def test_pages_need_a_login_and_static_files_no_collecting(server):
    assert get(server, "/admin/").headers["Location"].startswith(LOGIN)
    assert get(server, "/api/projects/").status == 401
    assert get(server, "/static/bosquet/admin.css").status == 200


def test_errors_give_nothing_away(server):
    assert "DEBUG" not in get(server, "/no/such/page").text
    assert get(server, LOGIN, Host="treebank.example").status == 400
    server.expect("BOSQUET_ALLOWED_HOSTS")
    assert "Traceback" not in server.output


def test_wrong_passwords_lock_only_their_own_account(module_bosquet, server):
    passwords = {name: module_bosquet.create_user(name) for name in ("forgetful", "curator")}
    for _ in range(5):
        assert not log_in(server, "forgetful", "wrong")
    assert not log_in(server, "forgetful", passwords["forgetful"])
    assert log_in(server, "curator", passwords["curator"])

    module_bosquet.run("axes_reset")
    assert log_in(server, "forgetful", passwords["forgetful"])


def test_only_the_named_proxy_can_vouch_for_tls(bosquet):
    public = {"Host": "treebank.example", "X_Forwarded_Proto": "https"}
    bosquet.env["BOSQUET_ALLOWED_HOSTS"] = "treebank.example"

    proxied = bosquet.serve("--no-worker", env={"BOSQUET_TLS_PROXY": "127.0.0.1"})
    page = get(proxied, LOGIN, **public)
    assert page.status == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"]

    elsewhere = bosquet.serve("--no-worker", env={"BOSQUET_TLS_PROXY": "127.0.0.2"})
    redirection = get(elsewhere, LOGIN, **public)
    assert redirection.headers["Location"] == f"https://treebank.example{LOGIN}"
