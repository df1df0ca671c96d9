import json

from tests.parsing.small_grammars import AMBIGUOUS, FIRST, SECOND
from tests.samples import CORPUS


def test_parsing_makes_no_home(bosquet):
    (bosquet.folder / "w.cdg").write_text(AMBIGUOUS)
    assert bosquet.run("grammar", "parse", "w.cdg", "w w", "--count").stdout == "4\n"
    assert not bosquet.home.exists()


def test_a_project_can_begin_with_a_grammar_whose_units_then_cut_its_text(bosquet):
    (bosquet.folder / "bad.cdg").write_text("w: [S")
    assert bosquet.run("grammar", "import", "wood", "bad.cdg", check=False).returncode == 1
    assert not bosquet.query("SELECT name FROM treebank_project")
    bosquet.run("grammar", "import", "wood", "--starter", "fr", "--use")
    (bosquet.folder / "a.txt").write_text("Il rit parce que tu dors.")
    bosquet.run("import_corpus", "wood", "a.txt", "--language=fr")
    assert "\tparce que\t" in bosquet.run("export_corpus", "wood", "--layer=source").stdout


def test_a_grammar_is_kept_compared_and_checked_by_command(bosquet):
    def grammar(action, *args, **options):
        return bosquet.run("grammar", action, "wood", *args, **options)

    (bosquet.folder / "a.conllu").write_text(CORPUS)
    file = bosquet.folder / "g.cdg"
    bosquet.run("import_corpus", "wood", "a.conllu", "--as=gold")
    file.write_text(FIRST, encoding="utf-16")
    assert "g.cdg, line 1, column 1" in grammar("import", file, check=False).stderr
    assert grammar("import", "--encoding=utf-16", file).stdout == "1\n"
    file.write_text(SECOND)
    grammar("import", file, "--use")

    rows = [line.split("\t") for line in grammar("list").stdout.splitlines()]
    assert [(row[0], row[2], row[5]) for row in rows] == [
        ("2", "from 1", "in use"),
        ("1", "-", "-"),
    ]
    assert grammar("export", 1).stdout == FIRST
    assert "\n+<ADP>: [case]\n" in grammar("diff").stdout
    assert json.loads(grammar("coverage", "--json").stdout)["gained"] == 1
    assert grammar("coverage", "--show=lost").stdout.startswith("end\tTu en connais la fin\tWord 5")

    assert "--replaces 2" in grammar("import", "--starter", "fr", "--parent=1", check=False).stderr
    assert "no grammar 9" in grammar("use", 9, check=False).stderr
    grammar("use", "--none")
    assert bosquet.query("SELECT grammar_id FROM parsing_parsersettings") == [(None,)]
