"""The gold trees that models learn from and are scored on."""

from collections import defaultdict

from treebank.models import Layer, Pointer, Project
from treebank.models.layer import PointerQuerySet


def gold_pointers(project: Project) -> PointerQuerySet:
    return Pointer.objects.published().filter(layer__project=project, layer__kind=Layer.Kind.GOLD)


def gold_trees(project: Project) -> dict[str, dict[int, str]]:
    """For each split, the trees by id, in the order of the documents."""
    pointers = gold_pointers(project).order_by("sentence__document", "sentence__position")
    rows = pointers.values_list("sentence__document__split", "tree", "tree__conllu")
    trees: dict[str, dict[int, str]] = defaultdict(dict)
    for split, pk, conllu in rows.iterator():
        trees[split][pk] = conllu
    return trees
