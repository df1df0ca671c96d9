import copy
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from playwright.sync_api import expect

from parsing import tagsets
from parsing.filling import Filling, fill
from parsing.learning.training import Training
from parsing.parser import Parser
from parsing.setups import settings_of
from parsing.tag_tables import rate_on_gold
from parsing.tagsets.table import read
from tests.parsing import held_out
from tests.parsing.trained import Trained, column, command, sentences_in, typed
from treebank.conll.sentence import UPOS, XPOS, Sentence
from treebank.importing import import_files
from treebank.models import Job

TABLE = "# Mine\nclass\tupos\nOdd\tINTJ\n"
CONLLX = """\
1\tIl\til\tCL\tCLS\t_\t3\tsuj\t_\t_
2\ta\tavoir\tV\tV\t_\t3\taux.tps\t_\t_
3\tri\trire\tV\tVPP\t_\t0\troot\t_\t_
4\t!\t!\tZ\tZ\t_\t3\tponct\t_\t_

"""


@pytest.fixture
def grove(db, tmp_path):
    """Its grammar and table make every full stop an interjection."""
    grove = Trained(tmp_path, [typed("Il dort bien .", upos="PRON VERB ADV PUNCT")])
    grove.use_grammar("<Odd>: [S]\n<Odd> = .")
    (tmp_path / "t.tsv").write_text(TABLE)
    grove.preannotate()
    command("tagset", "upload", "grove", tmp_path / "t.tsv")
    return grove


def test_a_table_corrects_parse_and_preannotate_until_it_is_withdrawn(grove):
    result, (tree,) = grove.preannotate()
    assert column(grove.parse()[0], UPOS)[3] == Sentence.from_block(tree.conllu).rows[3][UPOS]
    assert ("\tINTJ\t" in tree.conllu, tree.derivation["corrected_tags"]) == (True, 1)
    assert "(25.0%)" in result["notices"][-1]
    command("tagset", "use", "grove", "none")
    assert "INTJ" not in grove.preannotate()[1][0].conllu


def test_the_rate_on_a_file_or_on_gold_says_what_the_table_spoils(grove):
    report = json.loads(command("tagset", "rate", "grove", grove.file, "--json")[0])
    assert (report["rate"], report["mended"], report["spoilt"]) == (25, 0, 1)
    assert "upos\t<Odd>\tPUNCT\tINTJ\t1\t0\t1" in command("tagset", "rate", "grove", grove.file)[0]

    gold = typed("Bravo .", upos="INTJ INTJ", head="0 1", deprel="root dep")
    files = [("gold.conllu", io.BytesIO(held_out.file_of([gold]).encode()))]
    import_files(project=grove.project, files=files, gold=True, user=None)
    report = rate_on_gold(project=grove.project, user=None)
    assert (report["rate"], report["mended"], report["spoilt"]) == (50, 1, 0)
    assert "dev split" in report["notices"][0]


def test_a_built_in_table_is_copied_once(team):
    for name in ("TREEBANK+", "fr", "treebank+"):
        notices = command("tagset", "use", "grove", name)[1]
        assert ("do nothing" in notices) == (name == "fr")
    assert [row[:2] for row in command("tagset", "list", "grove")[0].splitlines()] == ["2\t", "1*"]
    assert command("tagset", "download", "grove", 2)[0] == tagsets.text("fr")
    with pytest.raises(CommandError, match=r"Choose among: fr, treebank\+"):
        command("tagset", "use", "grove", "penn")


def test_conllx_in_treebank_plus_is_converted_to_upos(tmp_path):
    (tmp_path / "old.conll").write_text(CONLLX)
    out, err = command("tagset", "convert", "treebank+", tmp_path / "old.conll")
    assert column(sentences_in(out)[0], UPOS) == ["PRON", "AUX", "VERB", "Z"]
    assert "1 word whose XPOS has no rule: Z" in err


def test_classes_in_xpos_are_converted_to_tags(tmp_path):
    sentence = typed("Ferme -la", upos="NOUN PRON", xpos="Vimp Clit-le")
    (tmp_path / "a.conllu").write_text(held_out.file_of([sentence]))
    out, err = command("tagset", "convert", "fr", tmp_path / "a.conllu", "--classes")
    (converted,) = sentences_in(out)
    assert (column(converted, UPOS), column(converted, XPOS)) == (["VERB", "PRON"], ["VIMP", "CLO"])
    assert "(50.0%)" in err


@pytest.mark.parametrize("coarse", [True, False], ids=["CoNLL-X", "XPOS alone"])
def test_a_tagger_of_treebank_plus_gives_upos(coarse):
    fine = {"NOUN": "NC", "VERB": "V", "AUX": "V", "PRON": "CLS", "DET": "DET", "PUNCT": "PONCT"}
    trees = copy.deepcopy(held_out.SEEN[:25])
    for word in (word for tree in trees for word in tree.words):
        word[XPOS] = fine.get(word[UPOS], "ADV")
        word[UPOS] = word[XPOS][:2] if coarse else "_"
    sentence, how = typed("Elle lit un livre ."), Filling(table=read(tagsets.text("treebank+")))
    (derivation,) = fill(Parser(Training(trees).run()), [sentence], how).derivations
    assert column(sentence, XPOS)[::2] == ["CLS", "DET", "PONCT"]
    assert column(sentence, UPOS)[::2] == ["PRON", "DET", "PUNCT"]
    assert derivation["corrected_tags"] == 0


def test_a_curator_manages_tables_in_the_admin(team):
    url, curator = team.url("tag-tables"), team.client(team.curator)
    choice = {"built_in": "fr"}
    assert team.client(team.annotator).post(url, choice, format="multipart").status_code == 403
    assert "fr.tsv" in curator.post(url, choice, format="multipart", follow=True).text
    for text, said in ((TABLE + "N\tNOM", "t.tsv, line 4"), (TABLE, "Now using tag table 2")):
        form = {"file": SimpleUploadedFile("t.tsv", text.encode()), "encoding": "utf-8"}
        assert said in curator.post(url, form, format="multipart", follow=True).text
    assert curator.get(team.url("tag-table", settings_of(team.project).tag_table_id)).text == TABLE
    curator.post(team.url("correction-rate"))
    assert Job.objects.filter(kind="correction_rate").exists()


def test_a_table_is_uploaded_in_a_browser(bosquet, page, tmp_path):
    (file := tmp_path / "mine.tsv").write_text(TABLE)
    password = bosquet.create_user("curator", superuser=True)
    bosquet.run("import_corpus", "grove", held_out.FILES[0])
    page.goto(f"{bosquet.serve().url.rstrip('/')}/admin/projects/grove/settings/tag-tables/")
    page.get_by_label("Username").fill("curator")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/admin/projects/grove/settings/tag-tables/")
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Upload and use").click()
    expect(page.get_by_text("Now using tag table 1")).to_be_visible()


def test_a_curator_manages_tables_through_the_api(team):
    url, curator = "/api/projects/grove/tag-table/", team.client(team.curator)
    assert curator.post(url, {}, format="json").status_code == 400
    first = curator.post(url, {"built_in": "treebank+"}, format="json").json()
    file = {"file": SimpleUploadedFile("t.tsv", TABLE.encode())}
    second = curator.post(url, file, format="multipart").json()
    assert settings_of(team.project).tag_table_id == second["id"]
    assert curator.get(f"/api/tag-tables/{second['id']}/download/").text == TABLE
    curator.patch("/api/projects/grove/settings/", {"tag_table": first["id"]}, format="json")
    assert settings_of(team.project).tag_table.name == "treebank+.tsv"
    assert curator.post("/api/projects/grove/correction-rate/").status_code == 202
