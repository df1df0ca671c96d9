import pytest
from django.apps import apps
from django.db import IntegrityError, transaction

from tests.samples import CAT, END, UNPARSED, store
from treebank.models import (
    Document,
    Layer,
    Move,
    Pointer,
    Resource,
    SentenceVersion,
    Tree,
)
from treebank.projects import layer_of


@pytest.fixture
def trees(project):
    store(project, CAT + END + UNPARSED, gold=True)
    return list(Tree.objects.order_by("pk"))


def refused(write, why=None):
    with pytest.raises(IntegrityError, match=why), transaction.atomic():
        write()


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Tree, {"conllu": ""}),
        (SentenceVersion, {"text": ""}),
        (Move, {"old": None}),
        (Layer, {"annotator": None}),
        (Resource, {"number": 2}),
    ],
)
def test_history_refuses_update(project, trees, model, change):
    Resource.objects.create(project=project, kind="model", number=1)
    refused(lambda: model.objects.update(**change), "immutable")


def test_model_of_another_app_can_declare_itself_immutable(project, trees):
    grammars, models, candidates = (
        apps.get_model("parsing", name).objects
        for name in ("GrammarVersion", "ModelVersion", "LabelCandidates")
    )
    version = {"project": project, "number": 1}
    grammar = grammars.create(kind="grammar", induced=True, **version)
    model = models.create(
        kind="model", grammar=grammar, trained_on=[], sentences=1, words=1, **version
    )
    candidates.create(version=trees[0].version, model=model, change_set=trees[0].change_set)
    refused(lambda: grammars.update(text="x"), "immutable")
    refused(lambda: models.update(words=2), "immutable")
    refused(lambda: candidates.update(packed=b"x"), "immutable")


def test_nothing_cites_a_row_of_another_sentence(project, trees):
    cat, end, _ = trees
    own = {"sentence": cat.sentence, "change_set": cat.change_set}
    layer = layer_of(project, "model")
    for write in (
        lambda: Tree.objects.create(version=end.version, origin="import", **own),
        lambda: Pointer.objects.create(layer=layer, tree=end, **own),
        lambda: Pointer.objects.filter(sentence=cat.sentence).update(tree=end),
        lambda: Move.objects.create(layer=layer, old=cat, new=end, **own),
        lambda: Move.objects.create(layer=layer, old=end, new=cat, **own),
    ):
        refused(write, "another sentence")


def test_gold_never_points_to_a_faulty_tree(project, trees):
    faulty, gold = trees[2], layer_of(project, "gold")
    own = {"sentence": faulty.sentence, "change_set": faulty.change_set}
    refused(lambda: Pointer.objects.create(layer=gold, tree=faulty, **own), "well formed")
    refused(lambda: Pointer.objects.filter(tree=faulty).update(layer=gold), "well formed")


def test_choices_are_checked(project, trees):
    cat = trees[0]
    own = {"sentence": cat.sentence, "version": cat.version, "change_set": cat.change_set}
    refused(lambda: Document.objects.update(format="xml"))
    refused(lambda: Document.objects.update(split="other"))
    refused(lambda: Layer.objects.create(project=project, kind="other"))
    refused(lambda: Resource.objects.create(project=project, kind="other", number=1))
    refused(lambda: Tree.objects.create(origin="other", **own))
    refused(lambda: Tree.objects.create(origin="person", **own))


def test_triggers_outlive_migrations(bosquet):
    bosquet.run("migrate")
    bosquet.run("migrate", "treebank", "zero")
    bosquet.run("migrate")
    (bosquet.folder / "a.conllu").write_text(CAT)
    bosquet.run("import_corpus", "grove", "a.conllu")
    with pytest.raises(Exception, match="treebank_tree is immutable"):
        bosquet.query("UPDATE treebank_tree SET conllu = ''")
