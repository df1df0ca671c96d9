import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.parsing.experiments.runs import finished_run
from tests.team import block
from treebank import jobs
from treebank.models import Document, Job
from treebank.projects import create_project
from treebank.site import urls

MARKUP = '<img/src=x>"'
FOR_CURATORS = ("upload", "document", "details", "add-model", "loop", "grammar-editor")
POST_ONLY = ("train", "preannotate", "correction-rate")


def pages(team):
    """The address of every page of the project. A new page with an id must be added here."""
    job = jobs.enqueue(project=team.project, kind="import", parameters={}, user=team.curator)
    ids = {
        "document": Document.objects.last().pk,
        "sentence": team.project.documents.last().sentences.first().pk,
        "job": job.pk,
        "crossvalidation": finished_run(team.project).pk,
        "lexicon": team.add_lexicon().pk,
        "tag-table": team.add_tag_table().pk,
    }
    for tab in ("", "-diff", "-coverage", "-types"):
        ids[f"grammar{tab}"] = team.model.grammar_id
    return {
        page.name: team.url(page.name, *([ids[page.name]] if page.pattern.converters else []))
        for page in urls.project_pages
    }


def test_every_page_needs_a_login(team):
    for url in [*pages(team).values(), "/admin/", "/admin/tokens/", "/admin/new-project/", "/api/"]:
        assert Client().get(url)["Location"].startswith("/admin/login/"), url


def test_to_an_outsider_no_page_exists(team):
    client = team.client(team.outsider)
    for name, url in pages(team).items():
        assert (client.get(url).status_code, client.post(url).status_code) == (404, 404), name


def test_a_row_does_not_open_under_another_project(team):
    create_project(name="own", user=team.outsider)
    client = team.client(team.outsider)
    for url in pages(team).values():
        if re.search(r"/\d+/$", url):
            assert client.get(url.replace("grove", "own")).status_code == 404, url


def test_a_viewer_reads_but_starts_nothing(team):
    client, addresses = team.client(team.viewer), pages(team)
    for name, url in addresses.items():
        if name not in POST_ONLY:
            assert client.get(url).status_code == (403 if name in FOR_CURATORS else 200), name
    for name in (*FOR_CURATORS, *POST_ONLY, "job"):
        assert client.post(addresses[name]).status_code == 403, name
    assert Job.objects.count() == 2
    assert list(Job.objects.unfinished().values_list("state", flat=True)) == ["queued"]


@pytest.mark.parametrize("value", ["", "x\0", "9" * 30])
@pytest.mark.parametrize("field", ["remove", "activate", "conflict", "ticked", "username", "trees"])
def test_no_page_breaks_on_a_bad_value(team, field, value):
    client = team.client(team.manager)
    for name, url in pages(team).items():
        assert client.post(url, {field: value}, format="multipart").status_code < 500, name


def test_markup_stays_text_and_no_script_is_inline_or_foreign(team):
    team.upload(MARKUP, block(MARKUP, f"{MARKUP} rit", [2, 0]), gold=True)
    tree = team.tree(MARKUP, "gold")
    columns = dict.fromkeys(["lemma", "upos", "feats", "deprel"], MARKUP)
    team.correct(team.manager, tree, word=1, **columns, misc="</textarea><img/src=x>")
    Document.objects.update(licence=MARKUP)
    team.project.description = team.project.language = MARKUP
    team.project.save()
    addresses = pages(team)
    Job.objects.update(step=MARKUP)
    own = f"{addresses['sentence']}?tree={team.tree(MARKUP, team.manager).pk}"
    shown = [url for name, url in addresses.items() if name not in POST_ONLY]

    client = team.client(team.manager)
    for url in [*shown, own, f"{addresses['sentences']}?search={MARKUP}", "/admin/", "/api/"]:
        text = client.get(url).text
        assert "<img/src" not in text, url
        assert not re.search(r'<script(?![^>]* src="/)|<link[^>]* href="(?!/)', text), url
    assert "&lt;img/src=x&gt;" in client.get(own).text


def test_a_member_logs_in_without_being_staff_until_made_inactive(db):
    user = User.objects.create_user("member", password="a long secret")
    login = {"username": "member", "password": "a long secret"}
    client = Client()
    assert client.post("/admin/login/", login)["Location"] == "/admin/"
    User.objects.filter(pk=user.pk).update(is_active=False)
    assert client.get("/admin/").status_code == 302
    assert "Wrong name or password" in Client().post("/admin/login/", login).text


@pytest.mark.parametrize("name", ["a\0", "a" * 1000])
def test_an_impossible_name_is_refused_at_login(db, name):
    assert Client().post("/admin/login/", {"username": name, "password": "x"}).status_code == 200


def test_only_superusers_manage_accounts_and_nobody_deletes_one(team):
    account = f"/admin/auth/user/{team.viewer.pk}"
    managing = ["/admin/auth/user/", "/admin/auth/user/add/", f"{account}/change/"]
    managing += [f"{account}/password/"]
    User.objects.filter(pk=team.manager.pk).update(is_staff=True)
    manager, root = team.client(team.manager), team.client(User.objects.create_superuser("root"))
    for url in managing:
        assert (manager.get(url).status_code, root.get(url).status_code) == (403, 200), url
    assert root.get(f"{account}/delete/").status_code == 403
