import io
import re
import textwrap

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from udtools.validator import Validator

from annotation.validation import accept_many
from parsing.activation import activate
from parsing.learning import archive
from parsing.learning.training import Training
from parsing.models import GrammarVersion, ModelVersion, ParserSettings
from parsing.preannotation import preannotate
from tests.parsing.segmentation.notation import gold as cut_as
from tests.parsing.segmentation.test_training import demo_trees, trained
from tests.samples import CONLLX, CORPUS, correct, everything, exported, store
from treebank.conflicts import settle
from treebank.conll.sentence import Sentence
from treebank.conll.spacing import rebuild
from treebank.errors import FileError, InvalidInput
from treebank.exporting import export_folder
from treebank.jobs import attempt, states
from treebank.models import Conflict, Document, Job, Membership, Role, Tree

TEXT = (
    "Le verger\n\n"
    "Le jardinier taille les pommiers du voisin. A-t-il vu l’orage\u00a0? Il compte 1\u202f200"
    " pommes. «\u00a0Rentrez\u202f!\u00a0» crie M. Roy.\n\n"
    "\tIl ne dit rien. Le vent tourne au nord. Il ne dit rien.\n"
)


@pytest.fixture(scope="module")
def model():
    return Training(demo_trees()[-30:]).run()


def install(project, model):
    version = {"project": project, "number": project.resources.count() // 2 + 1}
    grammar = GrammarVersion.objects.create(**version, kind="grammar", induced=True, text="")
    stored = ModelVersion.objects.create(
        **version,
        kind="model",
        grammar=grammar,
        weights=archive.dump(model),
        trained_on=[],
        sentences=1,
        words=1,
    )
    activate(model=stored, user=None)


def accept_all(project, curator):
    preannotate(project=project, user=None)
    proposed = Tree.objects.filter(origin="model").values_list("pk", flat=True)
    assert not accept_many(project=project, tree_ids=list(proposed), user=curator).skipped


@pytest.fixture
def curator(project, django_user_model):
    user = django_user_model.objects.create_user("curator")
    Membership.objects.create(project=project, user=user, role=Role.CURATOR)
    return user


@pytest.fixture
def annotated(project, model, curator):
    """The text, with a gold tree for each sentence."""
    install(project, model)
    store(project, TEXT, "a.txt")
    accept_all(project, curator)
    return project


def sentences(conllu):
    return [Sentence.from_block(block + "\n") for block in conllu.split("\n\n")[:-1]]


def texts(project, layer="source"):
    return {s.metadata("sent_id"): s.metadata("text") for s in sentences(exported(project, layer))}


def is_valid(conllu, folder):
    (path := folder / "checked.conllu").write_text(conllu)
    return Validator(lang="fr", level=2).validate_files([str(path)]).passed()


def test_text_becomes_draft_sentences(project):
    result = store(project, TEXT, "a.txt", gold=True)
    assert (result["added"], result["gold"], result["faulty"]) == (8, 0, 0)
    assert "rules for fr" in "".join(result["notices"])
    assert texts(project)["a-3"] == "A-t-il vu l’orage ?"
    assert rebuild(sentences(exported(project, "source"))) == TEXT


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (TEXT.replace("\n", "\r\n").encode("utf-8-sig"), "utf-8"),
        (TEXT.replace("\n", "\r").encode(), "utf-8"),
        (TEXT.encode("utf-16"), "utf-16"),
        (TEXT[:-1].encode(), "utf-8"),
    ],
)
def test_text_is_read_however_it_was_saved(project, data, encoding):
    store(project, data, "A.TXT", encoding=encoding)
    assert rebuild(sentences(exported(project, "source"))) == TEXT


def test_refused_text_stores_nothing(project):
    before = everything()
    with pytest.raises(FileError, match=r"a\.txt, line 2.*--encoding"):
        store(project, "Un.\nÉté.".encode("latin-1"), "a.txt")
    with pytest.raises(FileError, match=r"\.txt"):
        store(project, TEXT, "a.md")
    with pytest.raises(InvalidInput, match="no annotator's trees"):
        store(project, TEXT, "a.txt", annotator="second")
    assert everything() == before


def test_trees_named_txt_are_not_taken_for_text(project):
    store(project, CORPUS, "a.txt")
    store(project, CONLLX, "b.txt")
    assert list(Document.objects.order_by("name").values_list("format", flat=True)) == [
        "conllu",
        "conllx",
    ]
    with pytest.raises(FileError, match="tabs"):
        store(project, CONLLX.replace("\t", ";").replace("|", ";_;"), "c.txt")


def test_written_grammar_gives_its_units(project):
    text = "pomme de terre: [S]\nbien que: [S]\nblacklist bien que\n"
    grammar = GrammarVersion.objects.create(
        project=project, number=1, kind="grammar", induced=False, text=text
    )
    ParserSettings.objects.create(project=project, grammar=grammar)
    store(project, "Je sais bien que la pomme de terre cuit.", "a.txt")
    forms = re.findall(r"^\d+\t([^\t]+)", exported(project, "source"), re.MULTILINE)
    assert forms == ["Je", "sais", "bien", "que", "la", "pomme de terre", "cuit", "."]


def test_preannotated_text_is_valid(annotated, tmp_path):
    assert is_valid(exported(annotated, "model"), tmp_path)
    assert not is_valid(exported(annotated, "source"), tmp_path)


def test_new_model_cuts_only_new_sentences_its_own_way(annotated, model, monkeypatch):
    other = trained("fr", "Le {} de l’{} va au bois.", "Le|{}|de|l’{}|va|au|bois|.")
    monkeypatch.setattr(model, "segmenter", other)
    install(annotated, model)
    before, source = everything(), exported(annotated, "source")
    assert store(annotated, TEXT, "a.txt")["unchanged"] == 8
    assert everything() == before

    result = store(annotated, TEXT + "\nIl va au lac.\n\n", "a.txt")
    assert (result["added"], result["unchanged"], result["conflicts"]) == (1, 8, 0)
    assert exported(annotated, "source").count("\tau\t") == 2
    assert exported(annotated, "source").count("\tà\t") == source.count("\tà\t") == 1


def test_edits_leave_other_sentences_their_ids_and_trees(annotated):
    gold, before = exported(annotated), texts(annotated)
    edited = TEXT.replace("Il compte", "Il pleut. Il compte").replace(
        " Le vent tourne au nord.", ""
    )
    result = store(annotated, edited, "a.txt")
    assert [result[key] for key in ("added", "missing", "revised", "conflicts")] == [1, 1, 0, 0]
    assert texts(annotated) == before | {"a-9": "Il pleut."}
    assert list(texts(annotated))[3] == "a-9"
    assert exported(annotated) == gold
    stable = everything()
    store(annotated, edited, "a.txt")
    assert everything() == stable


def test_wrapping_a_text_changes_no_sentence(annotated):
    gold = exported(annotated)
    wrapped = "\n\n".join(textwrap.fill(each, 40) for each in TEXT.split("\n\n")) + "\n"
    result = store(annotated, wrapped, "a.txt")
    assert (result["unchanged"], result["conflicts"], exported(annotated)) == (8, 0, gold)
    assert rebuild(sentences(exported(annotated, "source"))) == wrapped


def test_reworded_sentence_keeps_its_gold_until_the_conflict_is_settled(annotated):
    gold, edited = exported(annotated), TEXT.replace("les pommiers", "les poiriers")
    assert store(annotated, edited, "a.txt")["conflicts"] == 1
    store(annotated, edited, "a.txt")
    assert (exported(annotated), Conflict.objects.unsettled().count()) == (gold, 1)
    store(annotated, TEXT, "a.txt")
    assert (exported(annotated), Conflict.objects.unsettled().count()) == (gold, 0)
    store(annotated, edited, "a.txt")
    settle(conflict=Conflict.objects.unsettled().get(), keep="theirs", user=None)
    assert "a-2" not in texts(annotated, "gold")
    assert "poiriers" in texts(annotated, "current")["a-2"]


def test_blank_line_cuts_a_sentence(project):
    store(project, "Les pommiers du verger Le jardinier les taille en mars. Il pleut.\n", "a.txt")
    store(
        project, "Les pommiers du verger\n\nLe jardinier les taille en mars. Il pleut.\n", "a.txt"
    )
    assert list(texts(project).values()) == [
        "Les pommiers du verger",
        "Le jardinier les taille en mars.",
        "Il pleut.",
    ]


def test_another_text_under_the_same_name_is_refused(annotated):
    with pytest.raises(InvalidInput, match="ambiguous"):
        store(annotated, "Tout autre chose. Sans aucun rapport.", "a.txt")


@pytest.mark.parametrize("layer", ["current", "source", "gold"])
def test_export_goes_beside_the_text(annotated, tmp_path, layer):
    (tmp_path / "a.txt").write_text(TEXT)
    export_folder(project=annotated, folder=tmp_path, layer=layer, user=None)
    assert (tmp_path / "a.txt").read_text() == TEXT
    assert (tmp_path / "a.txt.conllu").read_text() == exported(annotated, layer)


def test_text_and_its_trees_can_both_be_edited(annotated, tmp_path):
    path = tmp_path / "a.txt.conllu"
    export_folder(project=annotated, folder=tmp_path, user=None)
    result = store(annotated, path.read_text(), path.name, gold=True)
    assert (result["unchanged"], Document.objects.count()) == (8, 1)
    path.write_text(edited := re.sub(r"\tverger\t[^\t]+", "\tverger\tLEMMA", path.read_text()))
    assert store(annotated, edited, path.name, gold=True)["gold"] == 1
    assert store(annotated, TEXT, "a.txt")["unchanged"] == 8
    correct(annotated, "LEMMA", "verger")
    export_folder(project=annotated, folder=tmp_path, user=None)
    assert path.read_text() == edited.replace("LEMMA", "verger")
    assert not Conflict.objects.exists()


def test_words_corrected_in_the_trees_stay(annotated):
    old = next(s for s in sentences(exported(annotated)) if s.metadata("sent_id") == "a-1")
    new = "# newpar\n# sent_id = a-1\n" + cut_as("Le verger", "Le verger").block()
    new = new.replace("\t_\t_\t_\t_\n", "\t0\troot\t_\t_\n")
    edited = exported(annotated).replace(old.block(), new)
    store(annotated, exported(annotated), "a.txt.conllu", gold=True)
    store(annotated, edited, "a.txt.conllu", gold=True)
    assert store(annotated, TEXT, "a.txt")["unchanged"] == 8
    assert exported(annotated) == edited
    assert "1\tLe verger\t" in exported(annotated, "source")


@pytest.mark.parametrize("as_gold", [False, True])
@pytest.mark.parametrize("name", ["a.conllu", "a.conll"])
def test_accepted_trees_that_gained_comments_come_back(
    project, model, curator, tmp_path, name, as_gold
):
    bare = [Sentence.from_forms(text.split()) for text in ("Il dort .", "Elle lit .", "Il dort .")]
    (path := tmp_path / name).write_text(original := "".join(f"{s.block()}\n" for s in bare))
    install(project, model)
    store(project, original, name)
    accept_all(project, curator)
    export_folder(project=project, folder=tmp_path, user=None)
    gold = exported(project)
    assert ("# sent_id" in path.read_text()) == (name == "a.conllu")
    for content in path.read_text(), original, path.read_text():
        result = store(project, content, name, gold=as_gold)
        assert (result["unchanged"], result["conflicts"], exported(project)) == (3, 0, gold)


@pytest.mark.parametrize("through", ["admin", "api"])
def test_text_is_uploaded(project, curator, client, through):
    client.force_login(curator, "django.contrib.auth.backends.ModelBackend")
    file = SimpleUploadedFile("a.txt", TEXT.encode())
    if through == "api":
        client.post("/api/projects/grove/import/", {"files": [file]})
    else:
        form = {"uploads": [file], "gold": "draft", "encoding": "utf-8"}
        client.post(reverse("upload", args=["grove"]), form)
    attempt.perform(states.claim(Job.objects.get().pk, lease=60))
    assert len(texts(project)) == 8


def test_language_option_applies_to_the_same_import(bosquet):
    (bosquet.folder / "a.conllu").write_text(CORPUS)
    (bosquet.folder / "b.txt").write_text("Venez-vous ?")
    bosquet.run("import_corpus", "grove", "a.conllu")
    bosquet.run("import_corpus", "grove", "b.txt", "--language", "fr")
    assert "\t-vous\t" in bosquet.run("export_corpus", "grove", "--layer", "source").stdout


def test_parse_segments_a_text_and_stores_nothing(project, model, tmp_path):
    install(project, model)
    (path := tmp_path / "a.txt").write_text(TEXT)
    before, output = everything(), io.StringIO()
    call_command("parse", "grove", path, stdout=output)
    assert is_valid(output.getvalue(), tmp_path)
    assert rebuild(sentences(output.getvalue())) == TEXT
    assert everything() == before
