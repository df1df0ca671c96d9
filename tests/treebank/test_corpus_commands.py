import os

import pytest

from tests.installation import eventually
from tests.samples import CAT, CORPUS, END, UNPARSED, chain
from treebank import bulk


def test_files_go_in_conflict_and_come_out(bosquet):
    path = bosquet.folder / "a.conllu"
    path.write_text(CORPUS + UNPARSED)
    done = bosquet.run("import_corpus", "grove", path, "--as", "gold", "--language", "fr")
    assert (done.stdout, "4 new, 3 made gold" in done.stderr) == ("", True)
    done = bosquet.run("export_corpus", "grove")
    assert (done.stdout, done.stderr) == (CORPUS, "Left out 1 sentence with no gold tree.\n")

    edited = (CORPUS + UNPARSED).replace("advmod", "obl:mod")
    path.write_text(edited)
    bosquet.run("import_corpus", "grove", path)
    heading, ours, theirs = bosquet.run("conflicts", "grove").stdout.splitlines()
    assert heading.startswith("1: a.conllu, sentence cat")
    assert ("advmod" in ours, "obl:mod" in theirs) == (True, True)
    assert bosquet.run("conflicts", "grove", "--keep", "ours", check=False).returncode == 1
    bosquet.run("conflicts", "grove", "1", "--keep", "theirs")
    bosquet.run("export_corpus", "grove", "--out", "out")
    assert (bosquet.folder / "out" / "a.conllu").read_text() == edited


def test_failed_first_import_leaves_no_project(bosquet):
    (bosquet.folder / "a.conllu").write_text(CAT + "1\tx\n")
    (bosquet.folder / "a.md").write_text("Le chat dort.\n")
    for arguments, message in [
        (["a.conllu", "--annotator", "first"], "a.conllu, line 9: found 2 columns"),
        (["a.conllu", "--background"], "a.conllu, line 9: found 2 columns"),
        (["a.md"], "Plain text needs a file whose name ends in .txt"),
        (["absent.conllu"], "Cannot read absent.conllu"),
        (["."], "is a folder"),
    ]:
        done = bosquet.run("import_corpus", "grove", *arguments, check=False)
        assert (done.returncode, message in done.stderr) == (1, True), done.stderr
        for table in "treebank_project", "treebank_job", "auth_user":
            assert bosquet.query(f"SELECT id FROM {table}") == []


def test_killed_import_is_swept_and_does_not_block_its_name(bosquet):
    (bosquet.folder / "b.conllu").write_text(END)
    bosquet.run("import_corpus", "other", "b.conllu")
    # A pipe that stays open holds the import after its first batches.
    path = bosquet.folder / "a.conllu"
    os.mkfifo(path)
    process = bosquet.start("import_corpus", "grove", path, "--as", "gold")

    def sentences():
        return bosquet.query("SELECT count(*) FROM treebank_sentence")[0][0]

    with path.open("w") as pipe:
        pipe.write(chain("a " * 10) * bulk.BATCH * 2)
        pipe.flush()
        eventually(lambda: sentences() > 1)
        bosquet.run("import_corpus", "other", "b.conllu")
        assert sentences() > 1
        assert bosquet.run("export_corpus", "grove").stdout == ""
        process.kill()
        process.wait()
    path.unlink()
    path.write_text(CAT)
    bosquet.run("import_corpus", "grove", path, "--as", "gold")
    assert (bosquet.run("export_corpus", "grove").stdout, sentences()) == (CAT, 2)
    assert not list(bosquet.home.glob("lease-*"))


@pytest.mark.parametrize("name", ["two words", "x" * 101])
def test_bad_project_name_is_refused(module_bosquet, name):
    (module_bosquet.folder / "a.conllu").write_text(CAT)
    done = module_bosquet.run("import_corpus", name, "a.conllu", check=False)
    assert "cannot name a project" in done.stderr
