import pytest

from tests.samples import exported, store
from treebank.errors import FileError
from treebank.exporting import export_folder
from treebank.projects import create_project

pytestmark = pytest.mark.long


def test_every_treebank_comes_back_byte_for_byte(project, corpora, tmp_path):
    paths = sorted(corpora.glob("*/*.conll*"))
    assert paths
    for path in paths:
        data = path.read_bytes()
        assert store(project, data, path.name, gold=True)["notices"] == []
        for layer in "source", "gold":
            assert exported(project, layer, document=path.name).encode() == data
        again = store(project, data, path.name, gold=True)
        assert again["unchanged"] == again["sentences"]
    export_folder(project=project, folder=tmp_path, user=None)
    assert all((tmp_path / path.name).read_bytes() == path.read_bytes() for path in paths)


def test_two_annotators_meet_on_the_same_sentences(project, corpora):
    for name, added in ("odin", 240), ("thor", 0):
        paths = sorted((corpora / "NDT-two-annotators").glob(f"{name}-*"))
        results = [store(project, path.read_bytes(), path.name, annotator=name) for path in paths]
        assert sum(result["added"] for result in results) == added
        work = exported(project, annotator=name, format="conllx")
        assert work.encode() == b"".join(path.read_bytes() for path in paths)


def test_no_validator_case_is_changed_in_silence(db, corpora):
    paths = sorted((corpora / "UD-format-cases").glob("*/*.conllu"))
    assert paths
    for number, path in enumerate(paths):
        project = create_project(name=f"case{number}", user=None)
        try:
            notices = store(project, path.read_bytes(), gold=True)["notices"]
        except FileError:
            assert path.parent.name != "valid"
            continue
        if exported(project, "source").encode() != path.read_bytes():
            assert path.parent.name != "valid"
            assert any("sentence" not in notice for notice in notices), path
