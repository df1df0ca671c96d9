from html import escape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from parsing import coverage
from parsing.grammar_versions import newest_written, save
from parsing.setups import settings_of
from tests.parsing.small_grammars import AMBIGUOUS, FIRST, SECOND
from tests.samples import store

MARKUP = '"</textarea><img/src=x>": [S]\n'


def submit(team, query="", **fields):
    url = team.url("grammar-editor") + query
    return team.client(team.curator).post(url, fields, format="multipart")


def test_an_induced_version_is_edited_into_the_one_in_use(team):
    query = f"?parent={team.model.grammar_id}"
    assert "dort: [" in team.client(team.curator).get(team.url("grammar-editor") + query).text
    submit(team, query, text=FIRST.replace("\n", "\r\n"), use="")
    version = settings_of(team.project).grammar
    assert (version.text, version.parent) == (FIRST, team.model.grammar)


def test_a_fault_in_a_file_brings_its_text_into_the_editor(team):
    answer = submit(team, file=SimpleUploadedFile("g.cdg", b"a: [S]\nb: [S"))
    assert answer.status_code == 400
    assert "g.cdg, line 2, column 6" in answer.text
    assert "\na: [S]\nb: [S</textarea>" in answer.text


@pytest.mark.parametrize("text", ["", "a: [S\0]", "a: [S]\n\n\nb", "% nothing"])
def test_a_refused_text_stays_on_the_page(team, text):
    answer = submit(team, text=text)
    assert (answer.status_code, f"\n{text}</textarea>" in answer.text) == (400, True)


def test_a_file_never_takes_the_place_of_typed_text(team):
    answer = submit(team, text="a: [S]", file=SimpleUploadedFile("g.cdg", FIRST.encode()))
    assert "\na: [S]</textarea>" in answer.text
    assert newest_written(team.project) is None


def test_the_second_editor_sees_the_changes_of_the_first(team):
    parent = save(project=team.project, text=FIRST, user=None)
    theirs = save(project=team.project, text=SECOND, parent=parent, user=team.manager)
    answer = submit(team, f"?parent={parent.pk}", text=AMBIGUOUS, replaces=parent.pk)
    assert answer.status_code == 409
    assert escape(AMBIGUOUS) in answer.text
    assert "&lt;ADP&gt;" in answer.text
    assert f'name="replaces" value="{theirs.pk}"' in answer.text
    submit(team, f"?parent={parent.pk}", text=AMBIGUOUS, replaces=theirs.pk)
    assert newest_written(team.project).text == AMBIGUOUS


def test_lost_trees_come_first_and_a_type_leads_to_its_sentences(team):
    store(team.project, gold=True)
    first = save(project=team.project, text=FIRST, user=None)
    second = save(project=team.project, text=SECOND, parent=first, user=None)
    client, url = team.client(team.viewer), team.url("grammar-coverage", second.pk)
    assert "4 gold trees have not been checked" in client.get(url).text
    assert client.post(url, {"check": ""}, format="multipart").status_code == 403
    coverage.check(version=second, user=None)
    assert "Word 5, “fin”" in client.get(url).text
    assert f'{url}?type=9">1<' in client.get(team.url("grammar-types", second.pk)).text
    page = client.get(f"{url}?type=9").text
    assert ("On parle du vent" in page, "Le chat dort" in page) == (True, False)


def test_markup_in_a_grammar_stays_text(team):
    version = save(project=team.project, text=MARKUP, user=None)
    urls = [team.url(name, version.pk) for name in ("grammar", "grammar-diff", "grammar-types")]
    urls += [f"{team.url('grammar-editor')}?parent={version.pk}"]
    urls += [f"{team.url('try')}?grammar={version.pk}&strict=true&text=<img/src=x>|b"]
    for url in urls:
        page = team.client(team.curator).get(url).text
        assert ("<img/src" in page, "src=x&gt;" in page) == (False, True), url


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("pin=word%3D1%26head%3D2&pin=word%3D2%26head%3D1", "they make a cycle"),
        ("pin=word%3Dx", "Enter a whole number"),
        ("new-word=1&new-head=9", "outside the sentence"),
        ("labels-1=Z", "knows no label"),
        ("like=X", "each of the 2 words"),
        ("best=0", "greater than or equal to 1"),
        ("word=%00", "Word 3 cannot hold"),
    ],
)
def test_a_trial_explains_what_it_cannot_do(team, query, message):
    version = save(project=team.project, text=AMBIGUOUS, user=None)
    url = f"{team.url('try')}?grammar={version.pk}&text=w+w&cut=w+w&word=w&word=w&{query}"
    assert message in team.client(team.viewer).get(url).text


def test_a_trial_says_when_there_is_nothing_to_parse_with(team):
    assert "write a grammar" in team.client(team.viewer).get(team.url("try")).text
