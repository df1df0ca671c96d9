import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import IntegrityError

from parsing.models import LexiconVersion
from parsing.outside_lexicon import add_lexicon, outside_entries
from parsing.parser import Parser
from parsing.setups import setup_of
from parsing.training import train
from tests.parsing import held_out
from tests.parsing.trained import column, command
from treebank.conll.sentence import FORM, UPOS
from treebank.importing import import_files
from treebank.projects import create_project


def upload(text="ortho\tphon\tcgram\nchat\tSa\tNOM\n", name="lexique.tsv"):
    return {"file": SimpleUploadedFile(name, text.encode()), "class_column": "cgram"}


def test_versions_are_uploaded_chosen_and_downloaded_by_command(team, tmp_path):
    for name, text in (("a.mlex", "chat\tnc\tchat\tms\n"), ("b.tsv", "dort\tv\nchat\tn\n")):
        (tmp_path / name).write_text(text)
        assert "Train again" in command("lexicon", "upload", "grove", tmp_path / name)[1]
    assert outside_entries(team.project) == [("chat", "n"), ("dort", "v")]
    command("lexicon", "use", "grove", 1)
    rows = [line.split("\t") for line in command("lexicon", "list", "grove")[0].splitlines()]
    assert [(row[0], *row[2:]) for row in rows] == [("2", "2", "b.tsv"), ("1*", "1", "a.mlex")]
    assert command("lexicon", "download", "grove")[0] == "chat\tnc\n"
    assert "lexicon 2" in command("lexicon", "upload", "grove", tmp_path / "b.tsv")[1]
    command("lexicon", "use", "grove", "none")
    assert outside_entries(team.project) == []
    with pytest.raises(CommandError, match="It has: 1, 2"):
        command("lexicon", "use", "grove", 3)
    with pytest.raises(IntegrityError, match="immutable"):
        LexiconVersion.objects.update(size=0)


def test_a_curator_manages_it_in_the_admin(team):
    url, curator = team.url("lexicons"), team.client(team.curator)

    def post(client, form):
        return client.post(url, {"encoding": "utf-8", **form}, format="multipart", follow=True)

    assert post(team.client(team.annotator), upload()).status_code == 403
    assert "line 1: found no tab" in post(curator, upload("chat,NOM")).text
    assert "&lt;b&gt;.tsv" in post(curator, upload(name="<b>.tsv")).text
    pk = LexiconVersion.objects.get().pk
    assert team.client(team.viewer).get(team.url("lexicon", pk)).text == "chat\tNOM\n"
    assert team.client(team.outsider).get(team.url("lexicon", pk)).status_code == 404
    for choice, entries in (("", []), (pk, [("chat", "NOM")])):
        post(curator, {"use": choice})
        assert outside_entries(team.project) == entries


def test_a_curator_manages_it_through_the_api(team):
    url, curator = "/api/projects/grove/lexicon/", team.client(team.curator)
    assert team.client(team.annotator).post(url, upload(), format="multipart").status_code == 403
    pk = curator.post(url, upload(), format="multipart").json()["id"]
    assert [row["size"] for row in curator.get("/api/lexicons/").json()["results"]] == [1]
    assert curator.get(f"/api/lexicons/{pk}/download/").text == "chat\tNOM\n"
    for choice, entries in ((None, []), (pk, [("chat", "NOM")])):
        curator.patch("/api/projects/grove/settings/", {"lexicon": choice}, format="json")
        assert outside_entries(team.project) == entries

    create_project(name="own", user=team.outsider)
    outsider = team.client(team.outsider)
    assert outsider.get(f"/api/lexicons/{pk}/download/").status_code == 404
    taken = outsider.patch("/api/projects/own/settings/", {"lexicon": pk}, format="json")
    assert taken.status_code == 404


def test_the_tagger_learns_what_its_classes_suggest(db):
    project = create_project(name="grove", language="fr", user=None)
    files = [("gold.conllu", io.BytesIO(held_out.file_of(held_out.SEEN).encode()))]
    import_files(project=project, files=files, gold=True, user=None)
    words = [word for tree in held_out.TREES for word in tree.words]
    text = "".join(f"{word[FORM]}\t{word[UPOS][::-1]}\n" for word in words)
    add_lexicon(project=project, name="a.tsv", stream=io.BytesIO(text.encode()), user=None)
    train(project=project, user=None)

    def errors(model):
        batch = Parser(model).pipeline.analyse([column(tree, FORM) for tree in held_out.UNSEEN])
        found = batch.analyses[batch.labelled.words.is_word]
        gold = [tag for tree in held_out.UNSEEN for tag in column(tree, UPOS)]
        return sum(model.tagset.analyses[n].upos != tag for n, tag in zip(found, gold, strict=True))

    assert errors(setup_of(project).parser.model) < 0.7 * errors(held_out.model())


@pytest.mark.long
def test_a_million_entries_are_stored_and_trained_with(bosquet):
    spell = str.maketrans("0123456789", "abcdefghij")
    lines = (f"{str(n).translate(spell)}\tc{n % 30}\n" for n in range(10**6))
    (bosquet.folder / "big.tsv").write_text("".join(lines))
    bosquet.run("import_corpus", "grove", held_out.FILES[0], "--as", "gold")
    assert "1,000,000 pairs" in bosquet.run("lexicon", "upload", "grove", "big.tsv").stderr
    bosquet.run("train", "grove")
    assert (
        json.loads(bosquet.run("evaluate", "grove", held_out.FILES[0], "--json").stdout)["upos"]
        > 90
    )
