"""The gold trees that models learn from and are scored on."""

from collections import defaultdict

from treebank.models import Layer, Pointer, Project


def gold_trees(project: Project) -> dict[str, dict[int, str]]:
    """For each split, the trees by id, in the order of the documents."""
    pointers = Pointer.objects.published().filter(
        layer__project=project, layer__kind=Layer.Kind.GOLD
    )
    rows = pointers.order_by("sentence__document", "sentence__position").values_list(
        "sentence__document__split", "tree", "tree__conllu"
    )
    trees: dict[str, dict[int, str]] = defaultdict(dict)
    for split, pk, conllu in rows.iterator():
        trees[split][pk] = conllu
    return trees
