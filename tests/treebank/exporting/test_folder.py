import pytest

from tests.samples import CAT, CONLLX, CORPUS, END, UNPARSED, WIND, correct, exported, store
from tests.treebank.conll.untidy import QUOTED, UNTIDY
from treebank.conflicts import settle
from treebank.errors import InvalidInput
from treebank.exporting import export_folder
from treebank.models import Conflict


def write(project, folder, **options):
    return export_folder(project=project, folder=folder, user=None, **options)


def files(folder):
    return {path.name: path.read_bytes().decode() for path in folder.iterdir()}


@pytest.fixture
def folder(project, tmp_path):
    """A working copy of two files that have been imported as gold."""
    for name, text in {"a.conllu": CAT, "b.conllu": WIND + END}.items():
        (tmp_path / name).write_text(text)
        store(project, text, name, gold=True)
    return tmp_path


SAVED = {
    **{notice: (text, "utf-8") for notice, text in UNTIDY.items()},
    "clean": (QUOTED, "utf-8"),
    "latin-1": (QUOTED, "latin-1"),
    "utf-16": (QUOTED.replace("\n", "\r\n"), "utf-16"),
}


@pytest.mark.parametrize(("text", "encoding"), SAVED.values(), ids=SAVED)
def test_one_corrected_arc_changes_one_line(project, tmp_path, text, encoding):
    path = tmp_path / "a.conllu"
    path.write_bytes(text.encode(encoding))
    store(project, path.read_bytes(), gold=True, encoding=encoding)
    correct(project, "advmod", "obl")
    write(project, tmp_path)
    after = path.read_bytes().decode(encoding)
    lines = zip(text.splitlines(keepends=True), after.splitlines(keepends=True), strict=True)
    (changed,) = [new for old, new in lines if old != new]
    assert "\tobl\t" in changed
    assert store(project, path.read_bytes(), encoding=encoding)["unchanged"] == 4


def test_file_without_a_last_line_end_can_grow(project, tmp_path):
    (tmp_path / "a.conllu").write_text(CAT[:-2])
    store(project, CAT[:-2])
    store(project, CAT + END)
    write(project, tmp_path)
    assert files(tmp_path) == {"a.conllu": CAT + END}


def test_new_folder_gets_each_file_as_it_was_saved_but_source_is_plain(project, tmp_path):
    windows = "\ufeff" + (CAT + UNPARSED).replace("\n", "\r\n")
    store(project, windows, gold=True)
    store(project, CONLLX, "x.conll")
    write(project, tmp_path / "new" / "current")
    write(project, tmp_path / "source", layer="source")
    assert files(tmp_path / "new" / "current") == {"a.conllu": windows, "x.conll": CONLLX}
    assert files(tmp_path / "source") == {"a.conllu": CAT + UNPARSED, "x.conll": CONLLX}


def test_conversion_never_replaces_the_original(project, folder):
    before = files(folder)
    write(project, folder, format="conllx")
    assert files(folder).items() > before.items()
    assert files(folder)["a.conllx"].startswith("1\tLe\t")


@pytest.mark.parametrize(
    "edited",
    [(WIND + END).replace("obl", "x"), WIND, END + WIND, WIND + END + UNPARSED, "notes", ""],
)
def test_change_that_was_not_imported_stops_every_file(project, folder, edited):
    correct(project, "advmod", "obl:mod")
    (folder / "b.conllu").write_text(edited)
    before = files(folder)
    with pytest.raises(InvalidInput, match=r"b\.conllu.*not imported"):
        write(project, folder)
    assert files(folder) == before


def test_own_earlier_exports_are_overwritten(project, folder):
    correct(project, "advmod", "first")
    write(project, folder)
    correct(project, "nmod", "downloaded")
    (folder / "b.conllu").write_text(exported(project, document="b.conllu"))
    correct(project, "first", "second")
    correct(project, "downloaded", "second")
    write(project, folder)
    assert "".join(text for _, text in sorted(files(folder).items())) == exported(project)


def test_imported_deletion_is_written_back_with_a_notice(project, folder):
    (folder / "b.conllu").write_text(END)
    store(project, END, "b.conllu")
    assert "had 1 sentence and now has 2" in write(project, folder)["notices"][0]


def test_draft_change_is_not_lost_until_someone_decides_so(project, folder):
    draft = CAT.replace("advmod", "obl")
    (folder / "a.conllu").write_text(draft)
    store(project, draft)
    with pytest.raises(InvalidInput, match="bosquet conflicts grove"):
        write(project, folder)
    assert files(folder)["a.conllu"] == draft
    settle(conflict=Conflict.objects.get(), keep="ours", user=None)
    write(project, folder)
    assert files(folder)["a.conllu"] == CAT


@pytest.mark.parametrize("name", ["../up.conllu", "sub/a.conllu", "..", ".", "a\\b"])
def test_file_stays_in_the_folder_whatever_its_name(project, tmp_path, name):
    store(project, name=name)
    write(project, tmp_path / "out")
    assert list(files(tmp_path / "out").values()) == [CORPUS]
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_names_that_would_collide_are_refused(project, folder):
    store(project, name="A.conllu")
    with pytest.raises(InvalidInput, match="would both be written"):
        write(project, folder)


def test_character_outside_the_files_encoding_stops_every_file(project, folder):
    store(project, UNPARSED.encode("latin-1"), "c.conllu", encoding="latin-1")
    correct(project, "advmod", "obl")
    correct(project, "neige\t_", "neige\tœ", kind="source")
    before = files(folder)
    with pytest.raises(InvalidInput, match="has no 'œ'"):
        write(project, folder)
    assert files(folder) == before


def test_replaced_file_keeps_its_permissions(project, folder):
    (folder / "a.conllu").chmod(0o640)
    correct(project, "advmod", "obl")
    write(project, folder)
    assert (folder / "a.conllu").stat().st_mode & 0o777 == 0o640


def test_folder_that_is_a_file_is_refused(project, folder):
    with pytest.raises(InvalidInput, match="Cannot write"):
        write(project, folder / "a.conllu")
